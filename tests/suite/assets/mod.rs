//! Textures, models and art packs.

mod damaged_models;
pub mod gltf;
mod models;
mod samples;
mod textures;
