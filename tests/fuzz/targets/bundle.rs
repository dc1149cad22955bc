//! Opening a bundle whose checksums were repaired, and playing whatever opens.
#![no_main]

fwc_fuzz::fuzz!(ForgedBundles::of_sample_game);
