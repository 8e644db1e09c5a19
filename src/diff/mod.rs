//! Changes by entry.
