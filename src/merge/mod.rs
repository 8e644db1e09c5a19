//! Three-way merge by entry.
