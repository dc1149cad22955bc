//! What is recorded of a game when a format version is frozen, for every later release to meet.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use fwc_runtime::Bundle;
use fwc_runtime::effects::{Effect, Pose};
use glam::vec3;
use lzma_rust2::{LzipOptions, LzipReader, LzipWriter};
use serde::{Deserialize, Serialize};

use crate::gpu::{Camera, Setup, Stage};
pub use crate::playthrough::record::{SAVED_AT, facts, facts_from_save, save_files};

/// A game's folder.
pub fn folder(version: u32, game: &str) -> PathBuf {
    crate::repository(&format!("tests/frozen/{version}/{game}"))
}

/// In lzip's format, which makes shaders a tenth of their size.
const BUNDLE_FILE: &str = "bundle.fwb.lz";

/// Stores a game's bundle.
pub fn write_bundle(game: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = LzipWriter::new(File::create(game.join(BUNDLE_FILE))?, LzipOptions::with_preset(6));
    file.write_all(bytes)?;
    file.finish().map(drop)
}

/// The bytes that were stored.
pub fn read_bundle(game: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    LzipReader::new(&*std::fs::read(game.join(BUNDLE_FILE))?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Three pictures of an effect, summed up so roughly that any GPU gives nearly the same.
#[derive(Debug, Serialize, Deserialize)]
pub struct Glimpse {
    /// The effect's id.
    pub effect: String,
    /// How many pixels are not black.
    pub lit: u32,
    /// Their mean column and row, and their mean red, green and blue.
    pub mean: [u32; 5],
}

impl Glimpse {
    /// Whether the two differ by no more than drivers do.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_near = |(a, b): (&u32, u32)| a.abs_diff(b) <= 4 + 400 / (1 + self.lit);
        self.effect == other.effect
            && self.lit.abs_diff(other.lit) <= 8 + self.lit / 20
            && self.mean.iter().zip(other.mean).all(is_near)
    }
}

/// Draws each effect while it moves, with a light, shadows and the scene's depth.
pub fn glimpses(bundle: &Bundle, setup: &Setup) -> Vec<Glimpse> {
    let mut stage = Stage::new(bundle, &Setup { format: wgpu::TextureFormat::Rgba8UnormSrgb, ..setup.clone() });
    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    let (sun, map) = (vec3(4.0, 8.0, 3.0), Stage::attachment(&stage.gpu, [128; 2], Stage::DEPTH, 1, usage));
    let light = Camera::flat(sun, 5.0);
    let glimpse = |effect: Effect| {
        let distance = effect.radius().map_or(12.0, |radius| (1.5 * radius).clamp(1.5, 12.0));
        stage.camera = Camera::perspective(vec3(0.2, 0.5, 1.0) * distance, vec3(0.0, 0.15, 0.0) * distance, 1.0);
        let instance = stage.world.fire(effect.handle(), Pose::IDENTITY).unwrap();
        let (mut lit, mut sums) = (0, [0; 5]);
        for (seconds, across) in [(0.04, 0.05), (0.26, 0.3), (0.9, 0.5)] {
            _ = stage.world.set_pose(instance, Pose::at([across, 0.0, 0.0]));
            stage.step(seconds);
            stage.cast_shadows(&light, &map);
            // The first picture leaves the solid looks' depth for the second to fade against.
            stage.picture();
            let depth = stage.depth.clone();
            let view = stage.camera.view().light(sun.into(), [1.0; 3]).scene_depth(&depth);
            let view = view.shadow_map(&map, (light.projection * light.view).to_cols_array_2d());
            let picture = stage.picture_of(&view, Some(1.0));
            for [x, y] in picture.lit() {
                let [red, green, blue, _] = picture.0[(x, y)].0.map(u32::from);
                sums.iter_mut().zip([x, y, red, green, blue]).for_each(|(sum, value)| *sum += value);
                lit += 1;
            }
        }
        stage.world.despawn(instance);
        Glimpse { effect: effect.id().into(), lit, mean: sums.map(|sum| sum / lit.max(1)) }
    };
    bundle.all().map(glimpse).collect()
}
