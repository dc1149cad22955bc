//! Visual effects.

mod effect;

pub use effect::Effect;

area!(Effects: Effect);
