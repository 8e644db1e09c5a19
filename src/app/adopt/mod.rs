//! Importing and linking.
