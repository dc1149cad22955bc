//! Content compiled from memory and played through the runtime's public API. It is one binary
//! because each costs a link.

mod analysis;
mod assets;
mod combat;
mod effects;
mod embedding;
mod expectations;
mod frozen;
mod gallery;
mod graphs;
mod hardening;
mod languages;
mod loot;
mod manual;
mod missions;
mod pipeline;
mod progression;
mod routines;
mod sources;
mod squads;
mod tables;

#[global_allocator]
static ALLOCATOR: fwc_tests::allocations::Counting = fwc_tests::allocations::Counting;
