//! Bad input and long play, across every area.

mod fuzzing;
mod playthrough;
