//! Compiles fwc content into validated bundles.
