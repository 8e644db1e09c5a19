//! What hooks and write contracts need.
