//! The one integration test binary. Each test runs the real `custodian` in a temporary project.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod changing;
mod harness;
mod reading;
mod reviewing;
