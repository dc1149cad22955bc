//! Tests of progression.
