//! Smooth random fields.

use super::definition::{Socket, float, node, shared, socket};
use super::lattice::Fractal;
use super::{Call, Family, SocketType};
use crate::effects::front::codes;
use crate::effects::ir::Vector;

pub(super) const SEED: Socket = float("seed", "Any number; each gives an unrelated field.").or(&[0.0]);
pub(super) const FREQUENCY: Socket =
    float("frequency", "Cycles per metre, or per unit of the input.").not_negative().or(&[1.0]);
/// No component of the curl passes this, so that the bounds of an effect can be derived.
const CURL_LIMIT: f32 = 3.0;

const FRACTAL: [Socket; 5] = [
    FREQUENCY,
    socket("octaves", SocketType::Whole(1, 6), "Layers of finer detail. Each costs as much as the first.").or(&[1.0]),
    float("lacunarity", "How much finer each layer is.").not_negative().or(&[2.0]),
    float("gain", "The strength of each layer relative to the one before.").not_negative().or(&[0.5]),
    SEED,
];

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Noise", "Gradient noise from -1 to 1. With one octave it is 0 at whole multiples of 1 / `frequency`.")
            .takes(&[shared("p", "Where to read it: one to three floats.").or_node("Position")])
            .takes(&FRACTAL)
            .float(|c| {
                let p = point(c, 1);
                fractal(c).at::<1>(p)[0].value
            }),
        node("CurlNoise", "A swirling, divergence-free flow with a speed of about 1, so particles do not bunch up. It has as many components as `p`.")
            .takes(&[shared("p", "Where to read it: two or three floats.").or_node("Position")])
            .takes(&FRACTAL)
            .vector(SocketType::Shared, |c| {
                let p = point(c, 2);
                let curl = if p.len() == 2 {
                    let slope = fractal(c).at::<1>(p)[0].slope;
                    Vector::of(&[slope[1], -slope[0]]) * 0.7
                } else {
                    let slopes = fractal(c).at::<3>(p).map(|field| field.slope);
                    Vector::from_fn(3, |i| slopes[(i + 2) % 3][(i + 1) % 3] - slopes[(i + 1) % 3][(i + 2) % 3]) * 0.5
                };
                curl.map(|part| part.clamp(-CURL_LIMIT, CURL_LIMIT))
            }),
    ];
    Family { title: "Noise", about: "Smooth random fields, the same for every particle.", nodes }
}

fn point<'a>(c: &mut Call<'_, 'a>, narrowest: usize) -> Vector<'a> {
    let p = c.vector("p");
    if (narrowest..=3).contains(&p.len()) {
        return p;
    }
    let message = format!("`p` of {} takes {narrowest} to 3 floats, but this has {}", c.node.name, p.len());
    c.reject(codes::TYPE_MISMATCH, "p", message);
    c.ir.vector(&[0.0; 2])
}

fn fractal<'a>(c: &Call<'_, 'a>) -> Fractal<'a> {
    let plain = Fractal::new(c.float("frequency"), c.float("seed").hash_key(), c.whole("octaves"));
    Fractal { lacunarity: c.float("lacunarity"), gain: c.float("gain"), ..plain }
}
