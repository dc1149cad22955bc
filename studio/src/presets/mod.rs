//! Effects to start from. This folder is content that builds, and needs no textures. `thumbnails` draws its pictures.

use eframe::egui::{ColorImage, Context, Id, TextureHandle, TextureOptions};
use fwc_compiler::analysis::Dialect;
use fwc_compiler::analysis::forms::Schema;

use crate::document::path_of;
use crate::library::EFFECTS;
use crate::tree::{Literal, Tree};

pub struct Preset {
    pub id: &'static str,
    pub about: &'static str,
    /// A RON file with this one effect.
    pub text: &'static str,
    /// Whether its first emitter works alone, and so can be added to another effect.
    pub lends_emitter: bool,
    png: &'static [u8],
}

macro_rules! preset {
    ($id:literal, $lends_emitter:literal, $about:literal) => {
        Preset {
            id: $id,
            about: $about,
            text: include_str!(concat!($id, ".ron")),
            lends_emitter: $lends_emitter,
            png: include_bytes!(concat!($id, ".png")),
        }
    };
}

pub static PRESETS: [Preset; 10] = [
    preset!("plain", true, "One stream of white spots, to make anything of."),
    preset!("sparks", true, "Streaks that fly, fall and bounce."),
    preset!("fire", true, "Flames that rise and cool, with a flickering light."),
    preset!("smoke", true, "Puffs that swell, drift and fray."),
    preset!("swirl", true, "Motes that circle as they rise."),
    preset!("blast", true, "One burst of fire and sparks, with a ring and a flash."),
    preset!("comets", true, "Particles with trails."),
    preset!("firework", false, "A rocket that bursts into stars when it dies."),
    preset!("lightning", true, "Crooked beams between two points."),
    preset!("snow", true, "Flakes that fall over an area."),
];

impl Preset {
    pub fn thumbnail(&self, context: &Context) -> Option<TextureHandle> {
        let id = Id::unique(("thumbnail", self.id));
        context.data(|data| data.get_temp(id)).or_else(|| {
            let picture = image::load_from_memory(self.png).ok()?.into_rgba8();
            let picture =
                ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture);
            let texture = context.load_texture(self.id, picture, TextureOptions::LINEAR);
            context.data_mut(|data| data.insert_temp(id, texture.clone()));
            Some(texture)
        })
    }

    pub fn first_emitter(&self, schema: &Schema) -> Option<(String, Literal)> {
        let effect = schema.read(self.text, Dialect::Ron, &path_of(EFFECTS, self.id))?;
        effect.map("emitters").next().map(|(name, emitter)| (name.into(), emitter.clone()))
    }
}
