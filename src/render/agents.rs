//! The text of `done`.
