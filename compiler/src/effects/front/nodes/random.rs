//! Random values: hashes of the particle's seed and the node's place in its graph.

use std::f32::consts::TAU;

use super::definition::{Socket, float, node, shared, socket};
use super::{Call, Family, SocketType, Stage};
use crate::effects::front::codes;
use crate::effects::ir::{Float, Input, Vector};

const PER_STEP: Socket = socket(
    "per_step",
    SocketType::Flag,
    "Whether to pick a new value in every step. By default a particle keeps one value for life.",
);

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Random", "A uniform random value from `min` up to `max`. Each component is independent, so for a random blend of two colours, use one `Random` as the `t` of `Mix`.")
            .takes(&[shared("min", "The lower limit.").or(&[0.0]), shared("max", "The upper limit.").or(&[1.0]), PER_STEP])
            .positional()
            .vector(SocketType::Shared, |c| {
                let (min, max) = (c.vector("min"), c.vector("max"));
                Vector::from_fn(min.len(), |i| draw(c, i).mix(min[i], max[i]))
            }),
        node("RandomLifetime", "A uniform random number of seconds, always above zero.")
            .takes(&[float("min", "The shortest life in seconds.").not_negative(), float("max", "The longest life in seconds.").not_negative()])
            .float(|c| c.random(0).mix(c.float("min"), c.float("max")).max(1e-3)),
        node("NormalRandom", "A normally distributed random value, limited to four standard deviations so that bounds can be derived.")
            .takes(&[
                shared("mean", "The mean.").or(&[0.0]),
                shared("deviation", "The standard deviation.").not_negative().or(&[1.0]),
                PER_STEP,
            ])
            .positional()
            .vector(SocketType::Shared, |c| {
                let (mean, deviation) = (c.vector("mean"), c.vector("deviation"));
                let bell = Vector::from_fn(mean.len(), |i| {
                    let radius = ((1.0 - draw(c, 2 * i)).ln() * -2.0).sqrt();
                    (radius * (draw(c, 2 * i + 1) * TAU).cos()).clamp(-4.0, 4.0)
                });
                mean + bell * deviation
            }),
        node("RandomDirection", "A uniformly distributed unit vector.").vec3(|c| on_cap(c, c.ir.float(-1.0))),
        node("Hash", "Numbers from 0 up to 1 that depend only on `seed` and `salt`, so they agree between graphs and particles.")
            .takes(&[
                shared("seed", "Any value, such as `Id` or a whole-numbered cell."),
                socket("salt", SocketType::Whole(0, 65535), "Picks one of many unrelated hashes.").or(&[0.0]),
                socket("width", SocketType::Whole(1, 4), "How many numbers to give.").or(&[1.0]),
            ])
            .vector(SocketType::Shared, |c| {
                let salt = (c.float("salt") + 1.0).to_index().scramble();
                let mixed = c.vector("seed").iter().fold(salt, |mixed, part| (mixed ^ part.hash_key()).scramble());
                Vector::from_fn(c.whole("width") as usize, |i| (mixed + i as u32).scramble().unit())
            }),
    ];
    Family {
        title: "Random",
        about: "A random node has one value for each particle, the same on the GPU and the CPU. To use one value twice, name the node and refer to it twice.",
        nodes,
    }
}

fn draw<'a>(c: &mut Call<'_, 'a>, index: usize) -> Float<'a> {
    if !c.flag("per_step") {
        return c.random(index);
    }
    if c.context.stage == Some(Stage::Spawn) {
        c.reject(codes::WRONG_GRAPH, "per_step", "a spawn graph runs once, so it has no steps".to_owned());
    }
    (c.random_bits(index) ^ c.ir.input(Input::Age).bits()).scramble().unit()
}

/// A unit vector, even over the part of the sphere whose Y is at least `lowest`. It uses draws 0 and 1.
pub(super) fn on_cap<'a>(c: &Call<'_, 'a>, lowest: Float<'a>) -> Vector<'a> {
    let y = c.random(0).mix(1.0, lowest);
    let ring = on_circle(c.random(1)) * (1.0 - y * y).sqrt();
    Vector::of(&[ring[0], y, ring[2]])
}

/// The unit vector in the XZ plane at a fraction of a full turn.
pub(super) fn on_circle(turn: Float<'_>) -> Vector<'_> {
    let angle = turn * TAU;
    Vector::of(&[angle.cos(), turn.ir().float(0.0), angle.sin()])
}
