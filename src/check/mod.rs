//! Rules that validate a store.
