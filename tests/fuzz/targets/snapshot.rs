//! Restoring a save, and playing on.
#![no_main]

fwc_fuzz::fuzz!(Saves::of_sample_game);
