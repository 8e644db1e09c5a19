//! The local viewer.
