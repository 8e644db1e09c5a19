//! Tests of adopting.
