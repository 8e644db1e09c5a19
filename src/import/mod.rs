//! Turns other forms of memory into changes to a draft.

pub(crate) mod format;
