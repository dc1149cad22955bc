//! Textures, models and art packs.

mod damaged_models;
pub mod gltf;
mod models;
mod pack_errors;
mod packs;
mod samples;
mod textures;
