//! From a render graph and the settings beside it to a look.

use fwc_runtime::effects::format::{Blend, LookRecord, Shape};
use fwc_schemas::effects::graph::RenderGraph;
use fwc_schemas::effects::{BlendDef, EmitterDef, MeshDef, ShapeDef};

use super::back::{DrawShader, Primitive, Shader, Storage, Style};
use super::codes::{CONFLICTING_SETTINGS, NOTHING_SHOWN, UNKNOWN_BOUNDS};
use super::effects::Pools;
use super::front::{Geometry, RenderSource};
use super::ir::{Input, Output, RenderPrograms};
use super::shapes::BuiltIn;
use crate::media::models::Models;
use crate::prelude::*;

/// One look as authored, on an emitter, a trail or a mesh.
#[derive(Clone, Copy)]
pub struct LookDef<'a> {
    graph: &'a RenderGraph,
    /// `None` for a trail.
    shape: Option<&'a ShapeDef>,
    blend: BlendDef,
    sort: Option<bool>,
    two_sided: Option<bool>,
    cast_shadows: bool,
    /// Its layer, its part in authored order, and 0 for a trail or 1 for what is drawn over that.
    pub rank: (i8, usize, u8),
    /// Where the settings are.
    at: Place<'a>,
}

impl<'a> LookDef<'a> {
    /// The particle's own look, then its trail's.
    pub fn of_emitter(def: &'a EmitterDef, part: usize, at: Place<'a>, cx: &mut Context) -> Vec<Self> {
        let own = def.render.as_ref().map(|graph| {
            let EmitterDef { blend, sort, two_sided, cast_shadows, layer, .. } = *def;
            Self { graph, shape: Some(&def.shape), blend, sort, two_sided, cast_shadows, rank: (layer, part, 1), at }
        });
        let trail = def.trail.as_ref().map(|trail| {
            let (graph, blend, cast_shadows) = (&trail.render, trail.blend, trail.cast_shadows);
            Self {
                graph,
                shape: None,
                blend,
                sort: None,
                two_sided: None,
                cast_shadows,
                rank: (def.layer, part, 0),
                at: at.field("trail"),
            }
        });
        if own.is_none() && trail.is_none() && def.reactions.is_empty() {
            cx.error(NOTHING_SHOWN, at.key(), "this emitter's particles are not drawn and cause nothing")
                .help("give it a `render` graph, a `trail` or `reactions`");
        } else if own.is_none() {
            for setting in ["shape", "blend", "sort", "two_sided", "cast_shadows"]
                .into_iter()
                .filter(|setting| at.field(setting).is_written())
            {
                cx.error(
                    CONFLICTING_SETTINGS,
                    at.field(setting).key(),
                    format!("`{setting}` belongs to the emitter's `render` graph, and it has none"),
                );
            }
        }
        own.into_iter().chain(trail).inspect(|look| look.check(cx)).collect()
    }

    pub fn of_mesh(def: &'a MeshDef, part: usize, at: Place<'a>, cx: &mut Context) -> Self {
        let MeshDef { blend, two_sided, cast_shadows, layer, .. } = *def;
        let look = Self {
            graph: &def.render,
            shape: Some(&def.shape),
            blend,
            sort: Some(false),
            two_sided,
            cast_shadows,
            rank: (layer, part, 1),
            at,
        };
        if look.is_ribbon() {
            cx.error(
                CONFLICTING_SETTINGS,
                at.field("shape"),
                "a ribbon joins particles, so only an emitter can have one",
            );
        }
        look.check(cx);
        look
    }

    pub fn is_ribbon(&self) -> bool {
        matches!(self.shape, Some(ShapeDef::Ribbon))
    }

    pub fn graph(&self) -> RenderSource<'a> {
        RenderSource { graph: self.graph, geometry: self.geometry(), at: self.at.field("render") }
    }

    fn geometry(&self) -> Geometry {
        match self.shape {
            Some(ShapeDef::Quad | ShapeDef::Octagon) => Geometry::Quad,
            Some(ShapeDef::Ribbon) | None => Geometry::Strip,
            Some(_) => Geometry::Mesh,
        }
    }

    fn check(&self, cx: &mut Context) {
        let (render, blend) = (self.at.field("render"), self.blend);
        let mut refuse = |is_wrong: bool, place: Place, message: String| {
            if is_wrong && place.is_written() {
                cx.error(CONFLICTING_SETTINGS, place.key(), message);
            }
        };
        let mixes = matches!(blend, BlendDef::Blend | BlendDef::Additive);
        refuse(
            !mixes,
            render.field("additivity"),
            format!("`additivity` needs `blend: Blend` or `Additive`, not `{blend:?}`"),
        );
        refuse(
            blend == BlendDef::AlphaHash,
            render.field("alpha_threshold"),
            "`AlphaHash` chooses its own threshold in each pixel".into(),
        );
        refuse(
            !self.cast_shadows,
            render.field("shadow_threshold"),
            "`shadow_threshold` does nothing without `cast_shadows: true`".into(),
        );
        refuse(
            self.is_ribbon() && self.sort == Some(true),
            self.at.field("sort"),
            "a ribbon is drawn in the order of birth, and cannot be sorted".into(),
        );
    }

    /// The look with no `radius` or `order` yet, and the radius of its shape.
    pub fn lower(
        &self,
        programs: &RenderPrograms,
        storage: &Storage,
        pools: &mut Pools,
        cx: &mut Context,
    ) -> Option<(LookRecord, f32)> {
        let mut built_in = |shape: BuiltIn, is_open| (Shape::Mesh(pools.shape(shape)), 1.0, is_open);
        let (shape, radius, is_open) = match self.shape {
            None => (Shape::Trail, 1.0, true),
            Some(ShapeDef::Quad) => (Shape::Quad, 1.0, true),
            Some(ShapeDef::Ribbon) => (Shape::Ribbon, 1.0, true),
            Some(ShapeDef::Octagon) => built_in(BuiltIn::Octagon, true),
            Some(ShapeDef::Box) => built_in(BuiltIn::Box, false),
            Some(&ShapeDef::Sphere { detail }) => built_in(BuiltIn::Sphere { detail }, false),
            Some(ShapeDef::Ring { inner }) => built_in(BuiltIn::Ring { inner_bits: (inner.0 as f32).to_bits() }, true),
            Some(ShapeDef::Cylinder) => built_in(BuiltIn::Cylinder, true),
            Some(ShapeDef::Model(reference)) => {
                let model = cx.lowered::<Models>(reference)?;
                if model.meshes.iter().all(|mesh| mesh.indices.is_empty() || mesh.placements.is_empty()) {
                    cx.error(
                        NOTHING_SHOWN,
                        self.at.field("shape").inner(),
                        format!("the model {:?} has no triangles to draw", reference.id()),
                    );
                }
                (Shape::Model(cx.link(reference)), model.radius.max(1.0), false)
            }
        };
        let blend = match self.blend {
            BlendDef::Additive if !programs.fragment.writes(Output::Additivity) => Blend::Add,
            BlendDef::Additive | BlendDef::Blend => Blend::Over,
            BlendDef::Multiply => Blend::Multiply,
            BlendDef::AlphaTest | BlendDef::AlphaHash | BlendDef::Opaque => Blend::Solid,
        };
        let sorted = self.sort.unwrap_or(blend == Blend::Over && self.geometry() != Geometry::Strip);
        let primitive = match shape {
            Shape::Quad => Primitive::Quad,
            Shape::Ribbon => Primitive::Ribbon,
            Shape::Trail => Primitive::Trail,
            Shape::Mesh(_) | Shape::Model(_) => Primitive::Mesh,
        };
        let style = Style { primitive, blend: self.blend, sorted, casts_shadows: self.cast_shadows };
        let record = LookRecord {
            shader: pools.shader(Shader::Draw(DrawShader::new(programs, storage, style))),
            shape,
            blend,
            sorted,
            two_sided: self.two_sided.unwrap_or(is_open),
            casts_shadows: self.cast_shadows,
            reads_depth: programs.fragment.reads(Input::DepthGap),
            order: 0,
            textures: programs.textures.clone(),
            radius: None,
        };
        Some((record, radius))
    }
}

/// Warns that a part will never be culled.
pub fn warn_unbounded(at: Place, reason: &str, cx: &mut Context) {
    cx.warning(
        UNKNOWN_BOUNDS,
        at.key(),
        format!("this is drawn even when out of view, because the compiler cannot tell {reason}"),
    )
    .help("give it `bounds`, a radius in metres; or give the parameters that it reads a `min` and `max`");
}
