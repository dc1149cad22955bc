//! Textures, models and art packs.

mod damaged_models;
mod gltf;
mod models;
mod samples;
mod textures;
