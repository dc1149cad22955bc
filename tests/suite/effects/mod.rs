//! Tests of effects.

mod tiers;
