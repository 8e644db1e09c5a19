//! Personal preferences.
