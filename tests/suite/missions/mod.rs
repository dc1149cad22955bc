//! Missions, encounters, stages, and the proof.

mod brute_force;
mod game;
mod injection;
mod meddling;
mod mistakes;
mod phases;
mod proof;
mod quests;
mod random_campaigns;
mod sample;
mod saves;
mod scale;
mod set_pieces;
mod stages;
