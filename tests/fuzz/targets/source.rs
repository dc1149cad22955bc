//! The source reader (RON, JSON, CSV, schemas, settings and assets), and every check after it.
#![no_main]

fwc_fuzz::fuzz!(Sources::of_sample_game);
