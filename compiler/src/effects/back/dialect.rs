//! How the templates spell what programs read and write.

use super::{Dialect, Sampling, write_wgsl};
use crate::effects::ir::{Input, Output, Program, Query};

/// Where a program runs. Each has its own local names: see the functions that wrap them.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    /// With the first float of each inherited attribute.
    Spawn(&'a [u16]),
    Update,
    Vertex,
    Fragment,
}

impl Stage<'_> {
    /// A program's statements, after the values that they share.
    pub fn body(self, program: &Program) -> String {
        let shared = |is_read: fn(Input) -> bool, line| if program.inputs().any(is_read) { line } else { "" };
        let matrix =
            shared(|input| matches!(input, Input::EmitterMatrix(_)), "    let emitter = pose_matrix(part.pose);\n");
        let tangent = shared(|input| matches!(input, Input::Tangent(_)), "    let tangent = tangent_of(surface);\n");
        format!("{matrix}{tangent}{}", write_wgsl(program, &self))
    }

    fn particle(self) -> &'static str {
        if matches!(self, Self::Vertex) { "p" } else { "(*p)" }
    }
}

fn component(vector: &str, index: impl Into<usize>) -> String {
    format!("{vector}.{}", ["x", "y", "z", "w"][index.into()])
}

fn element(matrix: &str, index: u8) -> String {
    component(&format!("{matrix}[{}]", index / 3), index % 3)
}

impl Dialect for Stage<'_> {
    fn input(&self, input: Input) -> String {
        let p = self.particle();
        let corner = if matches!(self, Self::Fragment) { "surface.corner" } else { "corner" };
        match input {
            Input::Position(index) => component(&format!("{p}.position"), index),
            Input::Age => format!("{p}.age"),
            Input::Lifetime => format!("{p}.lifetime"),
            Input::Id => format!("f32({p}.id & 0xffffffu)"),
            Input::Seed => format!("{p}.seed"),
            Input::Attribute(float) => format!("{p}.attributes[{float}]"),
            Input::Inherited(float) => format!("inheritance.values[{float}]"),
            Input::Inherits(index) => {
                let float = if let Self::Spawn(inherits) = self { inherits[usize::from(index)] } else { 0 };
                format!("f32((inheritance.given >> {float}u) & 1u)")
            }
            Input::BurstIndex => "inheritance.burst.x".into(),
            Input::BurstCount => "inheritance.burst.y".into(),
            Input::PixelScale(index) => component("view.pixel_scale", index),
            Input::StripDistance => format!("{corner}.metres"),
            Input::Dt => "dt".into(),
            Input::Parameter(float) => component(&format!("frame_floats(part.parameters + {}u)", float / 4), float % 4),
            Input::EmitterMatrix(index) => element("emitter", index),
            Input::EmitterScale => "part.pose.scale".into(),
            Input::EmitterVelocity(index) => component("part.velocity", index),
            Input::EmitterSpin(index) => component("part.spin", index),
            Input::Time => "part.time".into(),
            Input::View(index) => element("view.view_from_world", index),
            Input::InverseView(index) => element("view.world_from_view", index),
            Input::LightDirection(index) => component("view.light_direction", index),
            Input::LightColor(index) => component("view.light_color", index),
            Input::AmbientColor(index) => component("view.ambient_color", index),
            Input::VertexPosition(index) => component(&format!("{corner}.position"), index),
            Input::VertexNormal(index) => component(&format!("{corner}.normal"), index),
            Input::VertexColor(index) => component(&format!("{corner}.color"), index),
            Input::Uv(index) => component(&format!("{corner}.uv"), index),
            Input::Along => format!("{corner}.along"),
            Input::Varying(index) => format!("surface.values[{index}]"),
            Input::WorldPosition(index) => component("surface.world", index),
            Input::Normal(index) => component("surface.normal", index),
            Input::Tangent(index) => component("tangent", index),
            Input::Shadow => "sunlight(surface.world)".into(),
            Input::DepthGap => "depth_gap(surface)".into(),
        }
    }

    fn store(&self, output: Output, value: &str) -> String {
        let place = match output {
            Output::Position(index) => component("(*p).position", index),
            Output::Lifetime => "(*p).lifetime".into(),
            Output::Attribute(float) => format!("(*p).attributes[{float}]"),
            Output::Kill => "out.kill".into(),
            Output::Hit => "out.hit".into(),
            Output::Center(index) => component("out.center", index),
            Output::Basis(index) => element("out.basis", index),
            Output::Size(index) => component("out.size", index),
            Output::Vertex(index) => component("out.vertex", index),
            Output::Varying(index) => format!("out.values[{index}]"),
            Output::Color(index) => component("out.color", index),
            Output::Roll => "out.roll".into(),
            Output::Additivity => "out.additivity".into(),
            Output::AlphaThreshold => "out.alpha_threshold".into(),
            Output::ShadowThreshold => "out.shadow_threshold".into(),
        };
        format!("{place} = {value};")
    }

    fn sample(&self, slot: u16, uv: &str) -> String {
        match self {
            Self::Fragment => format!("textureSample(texture_{slot}, sampler_{slot}, {uv})"),
            _ => format!("textureSampleLevel(texture_{slot}, sampler_{slot}, {uv}, 0.0)"),
        }
    }

    fn has_slopes(&self) -> bool {
        matches!(self, Self::Fragment)
    }

    fn sample_with(&self, slot: u16, uv: &str, sampling: &Sampling) -> String {
        match (&sampling.bounds, &sampling.slopes) {
            (Some(bounds), Some([du, dv])) => format!("sample_{slot}_within({uv}, {du}, {dv}, {bounds})"),
            (Some(bounds), None) => format!("sample_{slot}_within({uv}, vec2(0.0), vec2(0.0), {bounds})"),
            (None, Some([du, dv])) => {
                format!(
                    "textureSampleGrad(texture_{slot}, sampler_{slot}, {uv}, vec2<f32>({du}.x, {dv}.x), vec2<f32>({du}.y, {dv}.y))"
                )
            }
            (None, None) => self.sample(slot, uv),
        }
    }

    fn query(&self, query: Query, point: &str) -> String {
        match query {
            Query::SceneColor => format!("scene_color_at(surface, {point}.xy)"),
            Query::SceneSurface => format!("scene_surface({point})"),
            Query::LambertLight => format!("point_light(surface, {point}, LAMBERT)"),
            Query::HalfLambertLight => format!("point_light(surface, {point}, HALF_LAMBERT)"),
            Query::AxialLight => format!("point_light(surface, {point}, ONE_OF_SIX)"),
        }
    }

    fn table(&self, index: &str) -> String {
        format!("table({index})")
    }
}
