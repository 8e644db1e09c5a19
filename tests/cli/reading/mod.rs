//! `read`, `search`, `show`, `list` and `status`.
