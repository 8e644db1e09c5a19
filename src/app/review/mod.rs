//! Checking, comparing and merging.
