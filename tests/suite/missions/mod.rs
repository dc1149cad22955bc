//! Missions, encounters, stages, and the proof.

mod accidents;
mod counters;
mod drops;
mod faults;
mod frame_rates;
mod game;
mod injection;
mod meddling;
mod missions;
mod mistakes;
mod oracle;
mod patches;
mod phases;
mod proof;
mod routes;
mod sample;
mod saves;
mod scale;
mod set_pieces;
mod stages;
mod supplies;
