//! Textures, models and art packs.

mod compression;
mod damaged_models;
mod exported_models;
pub mod gltf;
mod image_formats;
mod model_pictures;
mod models;
mod pack_errors;
mod packs;
mod samples;
mod textures;
