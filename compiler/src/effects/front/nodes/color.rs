//! Colours, and masks that cut them to shape.

use super::definition::{COLOR, UV, float, node, socket};
use super::lattice::Fractal;
use super::light::{NORMAL, towards_camera};
use super::{Call, Family, SocketType, Stage};
use crate::effects::ir::{Float, Input, Vector};

const LUMINANCE: &[f32] = &[0.2126, 0.7152, 0.0722];

pub(super) fn colors() -> Family {
    let nodes = vec![
        node("CombineColor", "A colour with the given alpha.")
            .takes(&[
                socket("rgb", SocketType::Rgb, "Its own alpha, if it has one, is dropped."),
                float("alpha", "0 is transparent and 1 is opaque.").or(&[1.0]),
            ])
            .vector(SocketType::Color, |c| c.vector("rgb").extend(c.float("alpha"))),
        node("SplitColor", "Splits a colour into its RGB and its alpha.")
            .takes(&[socket("color", SocketType::Color, "")])
            .outputs([("rgb", SocketType::Vec3), ("alpha", SocketType::Float)], |c| {
                [c.vector("color").to_width(3).into(), c.vector("color")[3].into()]
            }),
        node("Fade", "A colour with its alpha multiplied.")
            .takes(&[socket("color", SocketType::Color, ""), float("alpha", "")])
            .vector(SocketType::Color, |c| masked(c, c.float("alpha"))),
        node("HslAdjust", "Shifts a colour's hue and scales its saturation and lightness.")
            .takes(&[
                socket("color", SocketType::Color, ""),
                float("hue", "Degrees round the colour wheel: 120 takes red to green.").or(&[0.0]),
                float("saturation", "A factor; 0 is grey.").not_negative().or(&[1.0]),
                float("lightness", "A factor; 0 is black.").not_negative().or(&[1.0]),
            ])
            .vector(SocketType::Color, hsl_adjust),
        node("Blend", "Lays one colour over another, as an image editor's layers do.")
            .takes(&[
                socket("base", SocketType::Color, "The lower layer."),
                socket("top", SocketType::Color, "The upper layer. Its alpha is its strength."),
                socket("mode", SocketType::Choice(&["Normal", "Add", "Multiply", "Screen"]), ""),
            ])
            .vector(SocketType::Color, blend),
    ];
    Family {
        title: "Colour",
        about: "Colours are linear, with straight alpha, and may pass 1. `\"#rrggbb\"` and `\"#rrggbbaa\"` are sRGB, as a colour picker gives them.",
        nodes,
    }
}

fn masked<'a>(c: &Call<'_, 'a>, mask: Float<'a>) -> Vector<'a> {
    let color = c.vector("color");
    color.to_width(3).extend(color[3] * mask)
}

fn hsl_adjust<'a>(c: &mut Call<'_, 'a>) -> Vector<'a> {
    let color = c.vector("color");
    // HSL ends at white, so a brighter colour is scaled down to it and back.
    let peak = color.to_width(3).reduce(Float::max).max(1.0);
    let rgb = color.to_width(3).map(|part| part / peak);
    let (most, least) = (rgb.reduce(Float::max), rgb.reduce(Float::min));
    let (chroma, lightness) = (most - least, (most + least) * 0.5);
    let room = |lightness: Float<'a>| 1.0 - (lightness * 2.0 - 1.0).abs();

    let sextant =
        |channel: usize| (rgb[(channel + 1) % 3] - rgb[(channel + 2) % 3]) / chroma.max(1e-6) + 2.0 * channel as f32;
    let hue = most.at_most(rgb[0]).select(sextant(0), most.at_most(rgb[1]).select(sextant(1), sextant(2)));
    let turn = hue * (1.0 / 6.0) + c.float("hue") * (1.0 / 360.0);
    let saturation = (chroma / room(lightness).max(1e-6) * c.float("saturation")).saturate();
    let lightness = (lightness * c.float("lightness")).saturate();

    let pure =
        Vector::from_fn(3, |channel| (((turn - channel as f32 / 3.0).fract() * 6.0 - 3.0).abs() - 1.0).saturate());
    (((pure - 0.5) * (saturation * room(lightness)) + lightness) * peak).extend(color[3])
}

fn blend<'a>(c: &mut Call<'_, 'a>) -> Vector<'a> {
    let (below, above) = (c.vector("base")[3], c.vector("top")[3]);
    let (base, top) = (c.vector("base").to_width(3), c.vector("top").to_width(3));
    let both = match c.text("mode") {
        "Add" => base + top,
        "Multiply" => base * top,
        "Screen" => base + top - base * top,
        _ => top,
    };
    let alpha = above.mix(below, 1.0);
    base.mix(top.mix(both, below), above.over(alpha)).extend(alpha)
}

pub(super) fn masks() -> Family {
    let nodes = vec![
        node("RoundClip", "Fades a quad to a soft round spot.")
            .takes(&[COLOR, float("inner", "The fraction of the radius that stays opaque: near 1 for a hard edge.").between(0.0, 1.0).or(&[0.0]), UV])
            .vector(SocketType::Color, |c| {
                let distance = (c.vector("uv") * 2.0 - 1.0).length();
                masked(c, distance.smoothstep(c.ir.float(1.0), c.float("inner").min(0.999)))
            }),
        node("Dissolve", "Erodes alpha in noisy patches, which differ for each particle.")
            .takes(&[
                COLOR,
                float("amount", "0 is whole and 1 is gone.").or_node("LifeRatio"),
                float("scale", "Patches across the surface.").not_negative().or(&[4.0]),
                float("edge", "How soft the holes' edges are.").between(0.0, 1.0).or(&[0.1]),
                UV,
            ])
            .vector(SocketType::Color, |c| {
                let point = c.vector("uv") + Vector::of(&[c.random(0), c.random(1)]) * 64.0;
                let height = Fractal::new(c.float("scale"), c.ir.uint(0), 2).at::<1>(point)[0].value * 0.75 + 0.5;
                let edge = c.float("edge").max(1e-4);
                let level = c.float("amount").mix(-edge, 1.0);
                masked(c, (height.saturate() - level).smoothstep(c.ir.float(0.0), edge))
            }),
        node("LightnessMask", "Makes the dark parts of a colour transparent, for images on a black background.")
            .takes(&[socket("color", SocketType::Color, ""), float("from", "The luminance that becomes transparent.").or(&[0.0]), float("to", "The luminance that stays opaque.").or(&[1.0])])
            .vector(SocketType::Color, |c| {
                let luminance = c.vector("color").to_width(3).dot(c.ir.vector(LUMINANCE));
                masked(c, luminance.smoothstep(c.float("from"), c.float("to")))
            }),
        node("Fresnel", "0 where a surface faces the camera, rising to 1 at its rim.")
            .only(Stage::Render)
            .takes(&[float("power", "Greater makes the rim thinner.").not_negative().or(&[3.0]), NORMAL])
            .float(|c| (1.0 - c.vector("normal").normalize().dot(towards_camera(c)).abs()).saturate().positive_pow(c.float("power"))),
        node("DepthFade", "0 where the particle meets the scene, rising to 1 in front of it. Multiply alpha by it for soft particles.")
            .only(Stage::Render)
            .takes(&[float("distance", "Metres over which it fades.").not_negative().or(&[0.5])])
            .float(|c| (c.ir.input(Input::DepthGap) * (c.ir.float(1.0) / c.float("distance").max(1e-6))).saturate()),
    ];
    Family { title: "Masks", about: "These shape a colour's alpha, or give a factor to do so with.", nodes }
}
