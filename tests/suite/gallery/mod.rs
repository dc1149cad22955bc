//! Tests of gallery.
