//! `check`, `diff`, `log` and merging.
