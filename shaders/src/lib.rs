//! The WGSL that fwc joins to the code it generates for effects.
