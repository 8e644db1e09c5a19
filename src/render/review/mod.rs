//! Findings and changes, in each format.
