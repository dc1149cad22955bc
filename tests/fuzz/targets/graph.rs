//! The effect compiler, from graphs to SPIR-V.
#![no_main]

fwc_fuzz::fuzz!(Sources::of_sample_effects);
