//! Other forms of memory, as plans.
