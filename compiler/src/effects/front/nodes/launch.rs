//! Starting velocities.

use super::definition::{AXIS, CENTER, POSITION, Socket, UP, direction, float, node};
use super::random::on_cap;
use super::shapes::axis_frame;
use super::{Call, Family};
use crate::effects::ir::Float;

const SPEED: [Socket; 2] = [
    float("speed", "Metres per second.").or(&[1.0]),
    float("max_speed", "If given, the speed is a uniform random value from `speed` up to this.").optional(),
];

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Directed", "Straight along a direction.")
            .takes(&SPEED)
            .takes(&[direction("direction", "The direction. Its length does not matter.").or(UP)])
            .vec3(|c| c.direction("direction") * speed(c)),
        node("ConeBurst", "A uniformly random direction within a cone.")
            .takes(&SPEED)
            .takes(&[
                float("angle", "Degrees from the axis to the cone's side: 90 is a hemisphere and 180 is every direction.")
                    .between(0.0, 180.0)
                    .or(&[30.0]),
                AXIS,
            ])
            .vec3(|c| axis_frame(c).apply(on_cap(c, c.float("angle").clamp(0.0, 180.0).radians().cos())) * speed(c)),
        node(
            "Radial",
            "Away from a point; a negative speed goes towards it. A particle exactly at that point gets a random direction.",
        )
        .takes(&SPEED)
        .takes(&[CENTER, POSITION])
        .vec3(|c| (c.vector("position") - c.vector("center")).direction_or(on_cap(c, c.ir.float(-1.0))) * speed(c)),
        node("Tangent", "Around an axis, anticlockwise when the axis points at you.")
            .takes(&SPEED)
            .takes(&[AXIS, CENTER, POSITION])
            .vec3(|c| c.direction("axis").cross(c.vector("position") - c.vector("center")).normalize() * speed(c)),
    ];
    Family {
        title: "Launch",
        about: "A starting value for a spawn graph's `velocity`. Use `Add` to combine several.",
        nodes,
    }
}

fn speed<'a>(c: &Call<'_, 'a>) -> Float<'a> {
    c.given_vector("max_speed").map_or(c.float("speed"), |max| c.random(2).mix(c.float("speed"), max[0]))
}
