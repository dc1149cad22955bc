//! Opens and plays fwc bundles.
