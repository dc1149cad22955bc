//! The `encounter` suite.
