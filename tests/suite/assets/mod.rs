//! Textures, models and art packs.

mod damaged_models;
mod exported_models;
pub mod gltf;
mod image_formats;
mod models;
mod pack_errors;
mod packs;
mod samples;
mod textures;
