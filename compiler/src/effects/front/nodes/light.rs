//! Normals, and shading by the host's light.

use super::definition::{COLOR, NodeBuilder, Socket, UV, float, node, socket, vec3};
use super::{Call, Family, Node, SocketType, Stage};
use crate::effects::ir::{Float, Input, Matrix, Op, Query, Vector};

pub(super) const NORMAL: Socket = vec3("normal", "The surface's normal in the world.").or_node("SurfaceNormal");
const EMISSION: Socket =
    socket("emission", SocketType::Rgb, "Light that the surface gives off by itself.").or(&[0.0, 0.0, 0.0]);

fn shaded(name: &'static str, about: &'static str) -> NodeBuilder {
    node(name, about).only(Stage::Render)
}

/// `falloff` turns the cosine of the angle to the light into its strength.
fn lit(builder: NodeBuilder, point_lights: Query, falloff: for<'a> fn(Float<'a>) -> Float<'a>) -> Node {
    builder.takes(&[COLOR, NORMAL, EMISSION]).vector(SocketType::Color, move |c| {
        let normal = c.vector("normal").normalize();
        let sun = c.ir.input3(Input::LightColor)
            * (falloff(normal.dot(c.ir.input3(Input::LightDirection))) * c.ir.input(Input::Shadow));
        shade(c, sun + c.ir.query(point_lights, normal).to_width(3))
    })
}

/// Each map says how the smoke looks when lit from one side. A light's shares of the six sides add up to 1.
fn six_way<'a>(c: &mut Call<'_, 'a>) -> Vector<'a> {
    let frame = surface_frame(c).columns;
    let axes = [frame[0], frame[1], -frame[2]];
    let (positive, negative) = (c.vector("right_top_back"), c.vector("left_bottom_front"));
    let sun = c.ir.input3(Input::LightColor) * c.ir.input(Input::Shadow);
    let mut light = c.ir.vector(&[0.0; 3]);
    for (direction, map) in (0..3).flat_map(|axis| [(axes[axis], positive[axis]), (-axes[axis], negative[axis])]) {
        let cosine = direction.dot(c.ir.input3(Input::LightDirection)).max(0.0);
        let direct = sun * (cosine * cosine) + c.ir.query(Query::AxialLight, direction).to_width(3);
        light = light + (direct + c.ir.input3(Input::AmbientColor) * (1.0 / 6.0)) * map;
    }
    let color = c.vector("color");
    (color.to_width(3) * light + c.vector("emission")).extend(color[3])
}

/// A value with every sample of an sRGB texture in it put back as the file has it.
fn as_stored<'a>(c: &Call<'_, 'a>, value: Vector<'a>) -> Vector<'a> {
    let is_srgb =
        |texel| matches!(c.ir.op(texel), Op::Sample { slot, .. } if c.context.textures[usize::from(slot)].is_srgb);
    let ids: Vec<_> = value.iter().map(|part| part.id()).collect();
    let ids = c.ir.substitute(&ids, |id, op| match op {
        Op::Channel(texel, 0..3) if is_srgb(texel) => {
            let light = Float::new(c.ir, id);
            Some(light.at_most(0.003_130_8).select(light * 12.92, light.positive_pow(1.0 / 2.4) * 1.055 - 0.055).id())
        }
        Op::Channel(texel, _) if matches!(c.ir.op(texel), Op::Curve { .. }) => None,
        Op::Channel(..) | Op::Smooth(_) => Some(id),
        _ => None,
    });
    Vector::from_fn(ids.len(), |index| Float::new(c.ir, ids[index]))
}

fn shade<'a>(c: &Call<'_, 'a>, direct: Vector<'a>) -> Vector<'a> {
    let color = c.vector("color");
    (color.to_width(3) * (direct + c.ir.input3(Input::AmbientColor)) + c.vector("emission")).extend(color[3])
}

pub(super) fn towards_camera<'a>(c: &Call<'_, 'a>) -> Vector<'a> {
    (c.context.camera().translation() - c.ir.input3(Input::WorldPosition)).normalize()
}

/// From the surface's frame (right, up, out) to the world.
fn surface_frame<'a>(c: &Call<'_, 'a>) -> Matrix<'a> {
    let out = c.ir.input3(Input::Normal).normalize();
    let right = c.ir.input3(Input::Tangent).across(out).normalize();
    Matrix::of(&[right, out.cross(right), out])
}

pub(super) fn family() -> Family {
    let nodes = vec![
        shaded("SurfaceNormal", "The normal of the particle's shape, in the world.")
            .vec3(|c| c.ir.input3(Input::Normal).normalize()),
        shaded(
            "SphericalNormal",
            "The normal of a sphere that fills the quad, so that a flat sprite is lit as if it were round.",
        )
        .takes(&[UV])
        .vec3(|c| {
            let flat = (c.vector("uv") - 0.5) * c.ir.vector(&[2.0, -2.0]);
            surface_frame(c).apply(flat.extend((1.0 - flat.dot(flat)).sqrt())).normalize()
        }),
        shaded("NormalMap", "The normal that a tangent-space normal map gives. Green is up.")
            .takes(&[
                socket(
                    "color",
                    SocketType::Rgb,
                    "A sample of the map. It is read as the file has it, whatever the texture's `color_space`.",
                ),
                float("strength", "Scales the bumps.").or(&[1.0]),
            ])
            .vec3(|c| {
                let bump = as_stored(c, c.vector("color")) * 2.0 - 1.0;
                surface_frame(c).apply((bump.to_width(2) * c.float("strength")).extend(bump[2])).normalize()
            }),
        lit(
            shaded("Lambert", "Diffuse shading by the game's light, its shadows, ambient light and point lights."),
            Query::LambertLight,
            |cosine| cosine.max(0.0),
        ),
        lit(
            shaded("HalfLit", "Half-Lambert shading: light wraps around to the far side, as it does in smoke."),
            Query::HalfLambertLight,
            |cosine| {
                let wrapped = cosine * 0.5 + 0.5;
                wrapped * wrapped
            },
        ),
        shaded("SixWay", "Lights smoke from two textures that hold how it looks when lit from each of six sides.")
            .takes(&[
                socket(
                    "right_top_back",
                    SocketType::Rgb,
                    "Its brightness when lit from the right, from above and from behind.",
                ),
                socket("left_bottom_front", SocketType::Rgb, "The same from the left, from below and from the front."),
                COLOR,
                EMISSION,
            ])
            .vector(SocketType::Color, six_way),
        shaded("Ambient", "A colour lit by the game's ambient light only.")
            .takes(&[COLOR, EMISSION])
            .vector(SocketType::Color, |c| shade(c, c.ir.vector(&[0.0]))),
    ];
    Family { title: "Light", about: "A colour that passes through none of these is unlit.", nodes }
}
