//! Sizes past which a command refuses at once.

pub(crate) const FILE_BYTES: u64 = 64 << 20;
pub(crate) const STORE_FILES: usize = 20_000;
pub(crate) const NESTING: usize = 128;
pub(crate) const ADDED_BYTES: usize = 64 << 10;
/// One hook event, MCP message or viewer request.
pub(crate) const MESSAGE_BYTES: usize = 16 << 20;
pub(crate) const LOCK_SECONDS: u64 = 30;
