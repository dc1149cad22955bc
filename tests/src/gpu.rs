//! A device with no window.
