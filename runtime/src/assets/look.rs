//! How a kind looks in a pack.

use super::format::{ArchivedArtRecord, ArchivedLookRecord};
use super::{Model, Region, Texture, index};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

use crate::{Bundle, Handle};

/// A way that something in a map faces. A map's rows run from north to south, along +Z.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facing {
    /// +Z: towards the next row.
    South,
    /// +X: towards the next column.
    East,
    /// -Z.
    North,
    /// -X.
    West,
}

impl Facing {
    /// The turn about +Y from south, in degrees.
    pub fn degrees(self) -> f32 {
        90.0 * f32::from(self as u8)
    }
}

/// What to draw for a kind.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// The art.
    pub art: Art,
    /// Degrees to turn a model about +Y. It is 0 when the pack has art for this facing.
    pub turn: f32,
    /// A position among [`ArtPack::host_models`](super::ArtPack::host_models). Draw that model if it
    /// has loaded, and `art` in its place if not.
    pub host_model: Option<usize>,
}

/// One piece of a pack's art. It holds no text.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Art {
    /// A coloured character.
    #[non_exhaustive]
    Glyph {
        /// The character.
        glyph: char,
        /// Linear RGBA.
        color: [f32; 4],
        /// The rest of the cell, in linear RGBA. It may be transparent.
        background: [f32; 4],
    },
    /// A region of an atlas, or an animated strip.
    Sprite(Sprite),
    /// A model that faces +Z.
    #[non_exhaustive]
    Model {
        /// The model.
        model: Handle<Model>,
        /// The one mesh to draw, in its own space, as a position among [`Model::meshes`]. `None` for the whole model.
        mesh: Option<usize>,
        /// The animation to play, as a position among [`Model::clips`].
        clip: Option<usize>,
    },
    /// Nothing at all.
    Invisible,
}

/// One or more frames side by side in a texture.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The atlas.
    pub texture: Handle<Texture>,
    /// All the frames.
    pub strip: Region,
    /// How many there are.
    pub frames: u32,
    /// Frames a second.
    pub fps: f32,
}

impl Sprite {
    /// The frame that shows after `seconds`, going round for ever. Allocates nothing.
    pub fn frame_at(&self, seconds: f64) -> Region {
        let frames = self.frames.max(1);
        let frame = ((seconds * f64::from(self.fps)).floor() as i64).rem_euclid(frames.into()) as u32;
        let mut region = self.strip;
        region.pixels[2] /= frames;
        region.uv[2] /= frames as f32;
        region.pixels[0] = region.pixels[0].saturating_add(frame * region.pixels[2]);
        region.uv[0] += frame as f32 * region.uv[2];
        region
    }
}

impl ArchivedLookRecord {
    pub(super) fn appearance(&self, facing: Option<Facing>, bundle: &Bundle) -> Appearance {
        let (art, turn) = match facing.and_then(|facing| self.facings[facing as usize].as_ref()) {
            Some(own) => (own, 0.0),
            None => (&self.art, facing.map_or(0.0, Facing::degrees)),
        };
        Appearance { art: art.get(bundle), turn, host_model: index(&self.host_model) }
    }
}

impl ArchivedArtRecord {
    fn get(&self, bundle: &Bundle) -> Art {
        match self {
            Self::Glyph { glyph, color, background } => Art::Glyph {
                glyph: glyph.to_native(),
                color: color.map(f32::from),
                background: background.map(f32::from),
            },
            Self::Sprite { texture, pixels, frames, fps } => Art::Sprite(Sprite {
                texture: bundle.handle(*texture),
                strip: bundle.record(*texture).region(pixels.map(u32::from)),
                frames: frames.to_native(),
                fps: fps.to_native(),
            }),
            Self::Model { model, mesh, clip } => {
                Art::Model { model: bundle.handle(*model), mesh: index(mesh), clip: index(clip) }
            }
            Self::Invisible => Art::Invisible,
        }
    }
}

impl Verify for ArchivedLookRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let is_near = self.effect_offset.iter().all(|metres| metres.to_native().abs() <= 1e9);
        require(is_near && (1e-4..=1e4).contains(&self.effect_scale.to_native()), "an effect's place is out of range")?;
        self.effect.verify(check)?;
        self.facings.iter().try_for_each(|art| art.verify(check)).and(self.art.verify(check))
    }
}

impl Verify for ArchivedArtRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        match self {
            Self::Glyph { color, background, .. } => {
                let mut channels = color.iter().chain(background);
                require(channels.all(|channel| (0.0..=1.0).contains(&channel.to_native())), "a colour is out of range")
            }
            Self::Sprite { texture, pixels, frames, fps } => {
                texture.verify(check)?;
                let pixels = pixels.map(u32::from);
                require(check.records::<Texture>()[texture.index()].holds(pixels), "a sprite is outside its texture")?;
                let divides = pixels[2].is_multiple_of(frames.to_native());
                require(divides && fps.to_native().is_finite(), "a sprite's frames do not fit")
            }
            Self::Model { model, mesh, clip } => {
                model.verify(check)?;
                let model = &check.records::<Model>()[model.index()];
                require(index(mesh).is_none_or(|mesh| mesh < model.meshes.len()), "a look has no such mesh")?;
                require(index(clip).is_none_or(|clip| clip < model.clips.len()), "a look has no such clip")
            }
            Self::Invisible => Ok(()),
        }
    }
}
