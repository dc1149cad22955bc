//! From a render graph and the settings beside it to a look.

use fwc_runtime::effects::format::{Blend, LookRecord, Shape};
use fwc_schemas::effects::graph::RenderGraph;
use fwc_schemas::effects::{BlendDef, EmitterDef, MeshDef, ShapeDef};

use super::back::{DrawShader, Primitive, Shader, Storage, Style};
use super::codes::{CONFLICTING_SETTINGS, NOTHING_SHOWN, UNKNOWN_BOUNDS};
use super::effects::Pools;
use super::front::{Geometry, RenderSource};
use super::ir::{Input, Output, Query, RenderPrograms};
use super::reach::Extent;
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
    on_top: bool,
    is_standalone: bool,
    /// Its layer, its part in authored order, and 0 for a trail or 1 for what is drawn over that.
    pub rank: (i8, usize, u8),
    /// Where the settings are.
    at: Place<'a>,
}

impl<'a> LookDef<'a> {
    /// The particle's own look, then its trail's.
    pub fn of_emitter(def: &'a EmitterDef, part: usize, at: Place<'a>, cx: &mut Context) -> Vec<Self> {
        let own = def.render.as_ref().map(|graph| {
            let EmitterDef { blend, sort, two_sided, cast_shadows, on_top, layer, .. } = *def;
            Self {
                graph,
                shape: Some(&def.shape),
                blend,
                sort,
                two_sided,
                cast_shadows,
                on_top,
                is_standalone: false,
                rank: (layer, part, 1),
                at,
            }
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
                on_top: def.on_top,
                is_standalone: false,
                rank: (def.layer, part, 0),
                at: at.field("trail"),
            }
        });
        if own.is_none() && trail.is_none() && def.reactions.is_empty() && def.report.is_empty() {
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
        if def.spawn.end.is_some() && !matches!(def.shape, ShapeDef::Beam { .. } | ShapeDef::Ribbon) {
            cx.error(
                CONFLICTING_SETTINGS,
                at.field("spawn").field("end").key(),
                "only a beam or a ribbon has an `end`",
            )
            .help("set the emitter's `shape`; a trail takes its `end` in its own render graph");
        }
        own.into_iter().chain(trail).inspect(|look| look.check(cx)).collect()
    }

    pub fn of_mesh(def: &'a MeshDef, part: usize, at: Place<'a>, cx: &mut Context) -> Self {
        let MeshDef { blend, two_sided, cast_shadows, on_top, layer, .. } = *def;
        let look = Self {
            on_top,
            is_standalone: true,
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
            Some(ShapeDef::Ribbon) => Geometry::Ribbon,
            Some(ShapeDef::Beam { .. }) => Geometry::Beam,
            None => Geometry::Trail,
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
        let is_decal = matches!(self.shape, Some(ShapeDef::Decal));
        refuse(
            is_decal && !mixes && blend != BlendDef::Multiply,
            self.at.field("blend"),
            "a decal lies on the scene, so it cannot be solid".into(),
        );
        refuse(
            is_decal && self.cast_shadows,
            self.at.field("cast_shadows"),
            "a decal lies on the scene, so it casts no shadow".into(),
        );
        refuse(
            self.is_ribbon() && self.sort == Some(true),
            self.at.field("sort"),
            "a ribbon is drawn in the order of birth, and cannot be sorted".into(),
        );
    }

    /// Warns of what the shape ignores.
    fn check_unused(&self, programs: &RenderPrograms, cx: &mut Context) {
        let (geometry, render) = (self.geometry(), self.at.field("render"));
        let faces_camera =
            geometry == Geometry::Quad && self.graph.orientation.is_none() && self.graph.transform.is_none();
        let mut warn = |is_unused: bool, place: Place, message: &str, help: &str| {
            if is_unused && place.is_written() {
                cx.warning(CONFLICTING_SETTINGS, place.key(), message).help(help);
            }
        };

        warn(
            !geometry.is_strip() && (programs.reads(Input::Along) || programs.reads(Input::StripDistance)),
            render,
            "`Along` and `StripDistance` are always 0 on this shape",
            "only a beam, a ribbon or a trail has a length; use `Uv` or `LifeRatio`",
        );
        warn(
            self.two_sided == Some(false)
                && (geometry.is_strip() || matches!(self.shape, Some(ShapeDef::Quad | ShapeDef::Decal))),
            self.at.field("two_sided"),
            "this shape is always drawn from both sides",
            "remove it",
        );
        warn(
            self.is_standalone && faces_camera && !programs.vertex.reads(Input::EmitterMatrix(1)),
            self.at.field("rotation"),
            "a quad faces the camera, so `rotation` does not turn it",
            "give the render graph `orientation: Scale(1)` to hold it in the mesh's own frame, or a `roll` to turn it on the screen",
        );
        let height = programs
            .outline
            .as_ref()
            .map(|outline| [0, 1].map(|axis| outline.only(|output| output == Output::Size(axis)).ops));
        warn(
            geometry.is_strip() && height.is_some_and(|[width, height]| width != height),
            render.field("size"),
            "a strip has only a width, so the rest of this size is not used",
            "give one number",
        );
        if self.blend_mode(programs) == Blend::Solid
            && programs.fragment.queries().any(|query| query == Query::SceneColor)
        {
            cx.error(
                CONFLICTING_SETTINGS,
                self.at.field("blend"),
                "only a look that blends can use `SceneColor`, and this one is solid",
            )
            .help("use `blend: Blend`");
        }
    }

    fn blend_mode(&self, programs: &RenderPrograms) -> Blend {
        match self.blend {
            BlendDef::Additive if !programs.fragment.writes(Output::Additivity) => Blend::Add,
            BlendDef::Additive | BlendDef::Blend => Blend::Over,
            BlendDef::Multiply => Blend::Multiply,
            BlendDef::AlphaTest | BlendDef::AlphaHash | BlendDef::Opaque => Blend::Solid,
        }
    }

    /// The shape, its radius, and whether its back can be seen.
    fn shape(&self, pools: &mut Pools, cx: &mut Context) -> Option<(Shape, f32, bool)> {
        let mut built_in = |shape: BuiltIn, is_open| (Shape::Mesh(pools.shape(shape)), 1.0, is_open);
        Some(match self.shape {
            None => (Shape::Trail, 1.0, true),
            Some(ShapeDef::Quad) => (Shape::Quad, 1.0, true),
            Some(ShapeDef::Ribbon) => (Shape::Ribbon, 1.0, true),
            Some(&ShapeDef::Beam { segments }) => (Shape::Beam(segments), 1.0, true),
            Some(ShapeDef::Decal) => (Shape::Decal(pools.shape(BuiltIn::Box)), 1.0, true),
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
        })
    }

    /// The look with no `radius` or `order` yet, and how far it is drawn from its particle.
    pub fn lower(
        &self,
        programs: &RenderPrograms,
        extent: Extent,
        storage: &Storage,
        pools: &mut Pools,
        cx: &mut Context,
    ) -> Option<(LookRecord, f32)> {
        self.check_unused(programs, cx);
        let (shape, radius, is_open) = self.shape(pools, cx)?;
        let primitive = match shape {
            Shape::Quad => Primitive::Quad,
            Shape::Ribbon => Primitive::Ribbon,
            Shape::Trail => Primitive::Trail,
            Shape::Beam(_) => Primitive::Beam,
            Shape::Decal(_) => Primitive::Decal,
            Shape::Mesh(_) | Shape::Model(_) => Primitive::Mesh,
        };
        let blend = self.blend_mode(programs);
        let sorted = self.sort.unwrap_or(blend == Blend::Over && !shape.is_strip());
        let two_sided = primitive == Primitive::Decal || self.two_sided.unwrap_or(is_open);
        let culls_back_faces = primitive == Primitive::Mesh && !two_sided && extent.may_mirror;
        let Self { cast_shadows: casts_shadows, on_top, .. } = *self;
        let style = Style { primitive, blend: self.blend, sorted, casts_shadows, on_top, culls_back_faces };
        let beam_segments = if let Shape::Beam(segments) = shape { segments } else { 0 };
        let (shader, numbers) = DrawShader::new(programs, storage, style, beam_segments);
        let record = LookRecord {
            shader: pools.shader(Shader::Draw(shader)),
            numbers: numbers.shader,
            kernel_numbers: numbers.kernel,
            shape,
            blend,
            sorted,
            two_sided: two_sided || culls_back_faces,
            casts_shadows,
            reads_depth: primitive == Primitive::Decal || programs.fragment.reads(Input::DepthGap),
            reads_color: programs.fragment.queries().any(|query| query == Query::SceneColor),
            is_lit: programs.fragment.queries().any(Query::is_light),
            on_top,
            facing: programs.facing,
            order: 0,
            textures: programs.textures.clone(),
            radius: None,
        };
        Some((record, radius * extent.metres))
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
