//! A pack's looks, with every region, node and clip resolved.

use fwc_runtime::Bundle;
use fwc_runtime::assets::format::{ArtRecord, LookRecord};
use fwc_runtime::assets::{Art, ArtPack, Facing};
use fwc_schemas::Ref;
use fwc_schemas::assets::{ArtDef, LookDef, ModelDef};
use indexmap::IndexSet;

use crate::color::parse_color;
use crate::diagnostics::codes::WRONG_TYPE;
use crate::media::{decimal, models, textures};
use crate::prelude::*;

codes! {
    /// A strip's region cannot be cut into its number of frames at whole pixels.
    UNEVEN_FRAMES = "uneven-frames";
    /// A model has no animation of this name. It may have been renamed, or left out of the export.
    UNKNOWN_CLIP = "unknown-clip";
    /// A look names a node that is an empty or a bone, so there would be nothing to draw.
    NODE_WITHOUT_MESH = "node-without-mesh";
}

const FACINGS: [(&str, Facing); 4] =
    [("south", Facing::South), ("east", Facing::East), ("north", Facing::North), ("west", Facing::West)];

pub fn lower(def: &LookDef, host_models: &mut IndexSet<String>, at: Place, cx: &mut Context) -> Option<LookRecord> {
    let variants = [&def.south, &def.east, &def.north, &def.west];
    Some(LookRecord {
        facings: std::array::from_fn(|index| art(variants[index].as_ref()?, at.field(FACINGS[index].0), cx)),
        art: art(&def.art, at.field("art"), cx)?,
        host_model: def.host_model.clone().map(|name| host_models.insert_full(name).0 as u32),
        effect: def.effect.as_ref().map(|effect| cx.link(effect)),
        effect_offset: def.effect_offset.map(|metres| metres.0 as f32),
        effect_scale: def.effect_scale.0 as f32,
    })
}

fn art(def: &ArtDef, at: Place, cx: &mut Context) -> Option<ArtRecord> {
    Some(match def {
        ArtDef::Glyph { glyph, color: foreground, background } => ArtRecord::Glyph {
            glyph: glyph.chars().next()?,
            color: color(foreground, at.field("color"), cx),
            background: background.as_ref().map_or([0.0; 4], |text| color(text, at.field("background"), cx)),
        },
        ArtDef::Sprite { texture, region, frames, fps } => {
            let pixels @ [.., width, _] = textures::region(texture, region, at.field("region"), cx)?.pixels;
            if !width.is_multiple_of(*frames) {
                let message =
                    format!("the region {region:?} is {width} pixels wide, which is not {frames} equal frames");
                cx.error(UNEVEN_FRAMES, at.field("frames"), message);
            }
            ArtRecord::Sprite { texture: cx.link(texture), pixels, frames: *frames, fps: fps.0 as f32 }
        }
        ArtDef::Model { model, node, clip } => ArtRecord::Model {
            model: cx.link(model),
            mesh: node.as_ref().and_then(|node| mesh_of(model, node, at.field("node"), cx)),
            clip: clip.as_ref().and_then(|clip| clip_index(model, clip, at.field("clip"), cx)),
        },
        ArtDef::Invisible => ArtRecord::Invisible,
    })
}

fn color(text: &str, at: Place, cx: &mut Context) -> [f32; 4] {
    parse_color(text).unwrap_or_else(|| {
        cx.error(WRONG_TYPE, at, format!("{text:?} is not a colour")).label("write \"#rrggbb\" or \"#rrggbbaa\"");
        [0.0; 4]
    })
}

fn mesh_of(model: &Ref<ModelDef>, node: &str, at: Place, cx: &mut Context) -> Option<u32> {
    let mesh = models::node(model, node, at, cx)?.mesh;
    if mesh.is_none() {
        cx.error(NODE_WITHOUT_MESH, at, format!("the node {node:?} of the model {model:?} has no mesh"));
    }
    mesh
}

fn clip_index(model: &Ref<ModelDef>, clip: &str, at: Place, cx: &mut Context) -> Option<u32> {
    let names = cx.lowered::<models::Models>(model)?.clips.iter().map(|clip| clip.name.as_str());
    let index = names.clone().position(|name| name == clip);
    if index.is_none() {
        cx.error(UNKNOWN_CLIP, at, format!("the model {model:?} has no clip named {clip:?}")).suggest(clip, names);
    }
    index.map(|index| index as u32)
}

/// Each kind's look, by the kind's name.
pub fn describe(pack: &ArtPack) -> Json {
    let (bundle, record, mut looks) = (pack.bundle(), pack.record(), serde_json::Map::new());
    for (legend, coverage) in pack.legends().zip(record.coverage.iter()) {
        for ((name, kind), look) in legend.kinds().zip(coverage.looks.iter()) {
            let stored = &record.looks[look.to_native() as usize];
            let art = |facing| pack.appearance(kind, facing).ok().and_then(|found| describe_art(found.art, bundle));
            let mut look = json!({ "art": art(None) });
            for (field, facing) in FACINGS.into_iter().filter(|(_, facing)| stored.facings[*facing as usize].is_some())
            {
                look[field] = json!(art(Some(facing)));
            }
            look["host_model"] =
                json!(stored.host_model.as_ref().and_then(|index| pack.host_models().nth(index.to_native() as usize)));
            look["effect"] = json!(super::id_of(bundle, stored.effect.as_ref()));
            look["effect_offset"] = json!(stored.effect_offset.map(|metres| decimal(metres.into())));
            look["effect_scale"] = json!(decimal(stored.effect_scale.into()));
            looks.insert(name.into(), look);
        }
    }
    looks.into()
}

fn describe_art(art: Art, bundle: &Bundle) -> Option<Json> {
    Some(match art {
        Art::Glyph { glyph, color, background, .. } => {
            json!({ "Glyph": { "glyph": glyph, "color": color.map(decimal), "background": background.map(decimal) } })
        }
        Art::Sprite(sprite) => json!({ "Sprite": {
            "texture": bundle.id(sprite.texture).ok()?,
            "region": textures::describe_region(sprite.strip),
            "frames": sprite.frames,
            "fps": decimal(sprite.fps),
        } }),
        Art::Model { model, mesh, clip, .. } => {
            let model = bundle.get(model).ok()?;
            let clip = clip.and_then(|clip| model.clips().nth(clip)?.name());
            json!({ "Model": { "model": model.id(), "mesh": mesh, "clip": clip } })
        }
        _ => json!("Invisible"),
    })
}
