//! Plays each case of the gameplay vectors through the public API.

mod encounter;
