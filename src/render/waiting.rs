//! The text of `wait`.
