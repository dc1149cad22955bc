//! Tests of loot.
