//! Reviewing: `check`, `diff`, `log`, and merging.

mod branch;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod log;
pub(crate) mod merging;
mod project;
pub(crate) mod view;
