//! Normals, and shading by the host's light.

use super::definition::{COLOR, NodeBuilder, Socket, UV, float, node, socket, vec3};
use super::{Call, Family, Node, SocketType, Stage};
use crate::effects::ir::{Float, Input, Matrix, Vector};

pub(super) const NORMAL: Socket = vec3("normal", "The surface's normal in the world.").or_node("SurfaceNormal");
const EMISSION: Socket =
    socket("emission", SocketType::Rgb, "Light that the surface gives off by itself.").or(&[0.0, 0.0, 0.0]);

fn shaded(name: &'static str, about: &'static str) -> NodeBuilder {
    node(name, about).only(Stage::Render)
}

/// `falloff` turns the cosine of the angle to the light into its strength.
fn lit(builder: NodeBuilder, falloff: for<'a> fn(Float<'a>) -> Float<'a>) -> Node {
    builder.takes(&[COLOR, NORMAL, EMISSION]).vector(SocketType::Color, move |c| {
        let cosine = c.vector("normal").normalize().dot(c.ir.input3(Input::LightDirection));
        shade(c, c.ir.input3(Input::LightColor) * (falloff(cosine) * c.ir.input(Input::Shadow)))
    })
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
                socket("color", SocketType::Rgb, "A sample of a texture that is not sRGB."),
                float("strength", "Scales the bumps.").or(&[1.0]),
            ])
            .vec3(|c| {
                let bump = c.vector("color") * 2.0 - 1.0;
                surface_frame(c).apply((bump.to_width(2) * c.float("strength")).extend(bump[2])).normalize()
            }),
        lit(shaded("Lambert", "Diffuse shading by the game's light, shadows and ambient light."), |cosine| {
            cosine.max(0.0)
        }),
        lit(
            shaded("HalfLit", "Half-Lambert shading: light wraps around to the far side, as it does in smoke."),
            |cosine| {
                let wrapped = cosine * 0.5 + 0.5;
                wrapped * wrapped
            },
        ),
        shaded("Ambient", "A colour lit by the game's ambient light only.")
            .takes(&[COLOR, EMISSION])
            .vector(SocketType::Color, |c| shade(c, c.ir.vector(&[0.0]))),
    ];
    Family { title: "Light", about: "A colour that passes through none of these is unlit.", nodes }
}
