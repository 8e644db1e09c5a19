//! Sizes past which a command refuses at once.

pub(crate) const FILE_BYTES: u64 = 64 << 20;
pub(crate) const STORE_FILES: usize = 20_000;
pub(crate) const NESTING: usize = 128;
