//! Nodes that take a velocity and give it back changed, and those that move by it.

use super::definition::{
    AXIS, CENTER, DT, NodeBuilder, POSITION, Socket, UP, VELOCITY, direction, float, node, shared, socket, vec3,
};
use super::lattice::Fractal;
use super::noise::{FREQUENCY, SEED};
use super::{Call, Family, Node, Role, SocketType, Stage};
use crate::effects::ir::{Float, Vector};

const TIME: Socket = float("time", "Seconds.").or_node("Time");
pub(super) const FROM_VELOCITY: Socket =
    vec3("from_velocity", "The velocity at the start of the step.").or_node("Velocity");

fn force(name: &'static str, about: &'static str, sockets: &[Socket]) -> NodeBuilder {
    node(name, about).role(Role::Force).takes(sockets).takes(&[VELOCITY, DT])
}

fn accelerating(builder: NodeBuilder, acceleration: for<'a> fn(&Call<'_, 'a>) -> Vector<'a>) -> Node {
    builder.vec3(move |c| c.vector("velocity") + acceleration(c) * c.float("dt"))
}

/// The share of a speed that is left after the step.
fn kept<'a>(c: &Call<'_, 'a>) -> Float<'a> {
    (-(c.float("k") * c.float("dt"))).exp()
}

/// Moving by the mean of the two velocities is exact under gravity, at any frame rate.
pub(crate) fn advance<'a>(position: Vector<'a>, before: Vector<'a>, after: Vector<'a>, dt: Float<'a>) -> Vector<'a> {
    position + (before + after) * (dt * 0.5)
}

pub(super) fn family() -> Family {
    let nodes = vec![
        accelerating(
            force(
                "Gravity",
                "A steady acceleration in any direction.",
                &[direction("acceleration", "Metres per second squared.").or(&[0.0, -9.81, 0.0])],
            ),
            |c| c.vector("acceleration"),
        ),
        force(
            "Drag",
            "Air resistance: the speed falls by a factor of e every 1 / `k` seconds.",
            &[float("k", "Its strength, per second.").not_negative().or(&[1.0])],
        )
        .vec3(|c| c.vector("velocity") * kept(c)),
        accelerating(
            force(
                "PointForce",
                "Pulls towards a point; a negative strength pushes away.",
                &[
                    float("strength", "The acceleration. With a falloff, this is its value at one metre.").or(&[1.0]),
                    CENTER,
                    socket(
                        "falloff",
                        SocketType::Choice(&["Constant", "Inverse", "InverseSquare"]),
                        "How it weakens with distance.",
                    ),
                    float("core", "The radius within which the force stops growing, in metres.")
                        .not_negative()
                        .or(&[0.1]),
                    POSITION,
                ],
            ),
            point_force,
        ),
        accelerating(
            force(
                "Vortex",
                "Drives particles around an axis, anticlockwise when it points at you.",
                &[
                    float("strength", "The acceleration around the axis.").or(&[1.0]),
                    float("inward", "The acceleration towards the axis.").or(&[0.0]),
                    AXIS,
                    CENTER,
                    POSITION,
                ],
            ),
            |c| {
                let axis = c.direction("axis");
                let outward = (c.vector("position") - c.vector("center")).across(axis).normalize();
                axis.cross(outward) * c.float("strength") - outward * c.float("inward")
            },
        ),
        accelerating(
            force(
                "Turbulence",
                "Pushes by three noise fields, one for each axis.",
                &[
                    vec3("amplitude", "The greatest acceleration; a third of it is typical.").or(&[1.0]),
                    FREQUENCY,
                    socket("octaves", SocketType::Whole(1, 8), "Layers of finer detail.").or(&[1.0]),
                    vec3("scroll", "How fast the fields drift, in metres per second.").or(&[0.13, 0.4, 0.21]),
                    SEED,
                    TIME,
                    POSITION,
                ],
            ),
            |c| {
                let fractal = Fractal::new(c.float("frequency"), c.float("seed").hash_key(), c.whole("octaves"));
                let point = c.vector("position") - c.vector("scroll") * c.float("time");
                Vector::of(&fractal.at::<3>(point).map(|field| field.value)) * c.vector("amplitude")
            },
        ),
        force(
            "Wind",
            "Carries particles along with moving air. Particles that are faster than the air slow down.",
            &[
                direction("air", "The air's velocity in metres per second.").or(&[1.0, 0.0, 0.0]),
                float("k", "How readily a particle follows, as in `Drag`.").not_negative().or(&[1.0]),
                float("gust", "How much the air's speed varies: 1 is from calm to double.").not_negative().or(&[0.0]),
                float("gust_frequency", "Gusts per second.").not_negative().or(&[0.5]),
                TIME,
            ],
        )
        .vec3(|c| {
            let gusts =
                Fractal::new(c.float("gust_frequency"), c.ir.uint(0), 2).at::<1>(c.float("time").into())[0].value;
            (c.vector("air") * (gusts * c.float("gust") + 1.0)).mix(c.vector("velocity"), kept(c))
        }),
        force(
            "PullToSphere",
            "Draws particles onto the surface of a sphere, from outside or inside. They keep their speed along it.",
            &[
                float("radius", "Metres.").not_negative().or(&[1.0]),
                CENTER,
                float("speed", "How fast they approach, in metres per second.").not_negative().or(&[5.0]),
                float("strength", "The greatest acceleration.").not_negative().or(&[20.0]),
                POSITION,
            ],
        )
        .vec3(pull_to_sphere),
        force("LimitSpeed", "Limits the speed.", &[float("max", "Metres per second.").not_negative()]).vec3(|c| {
            let (velocity, max) = (c.vector("velocity"), c.float("max").max(0.0));
            // The clamp changes nothing, but shows the limit to the analysis of bounds.
            (velocity * (max / velocity.length().max(1e-9)).min(1.0)).map(|part| part.clamp(-max, max))
        }),
        node(
            "IntegrateMotion",
            "Where the particle is after the step. An update graph that gives no `position` uses this.",
        )
        .only(Stage::Update)
        .takes(&[
            vec3("velocity", "The velocity at the end of the step.").or_node("Velocity"),
            vec3(
                "from_velocity",
                "The velocity at the start of the step, if it differs. The particle moves by their mean.",
            )
            .optional(),
            POSITION,
            DT,
        ])
        .vec3(|c| {
            let after = c.vector("velocity");
            advance(c.vector("position"), c.given_vector("from_velocity").unwrap_or(after), after, c.float("dt"))
        }),
        node("Integrate", "`value` plus `rate` times the step's length.")
            .only(Stage::Update)
            .takes(&[shared("value", "The value so far."), shared("rate", "Its change per second."), DT])
            .vector(SocketType::Shared, |c| c.vector("value") + c.vector("rate") * c.float("dt")),
    ];
    Family {
        title: "Forces",
        about: "A force takes a velocity and gives it back changed. In an update graph's `forces`, each takes the result of the one before.",
        nodes,
    }
}

fn point_force<'a>(c: &Call<'_, 'a>) -> Vector<'a> {
    let inward = c.vector("center") - c.vector("position");
    let distance = inward.length().max(c.float("core").max(1e-3));
    let strength = match c.text("falloff") {
        "Inverse" => c.float("strength") / distance,
        "InverseSquare" => c.float("strength") / (distance * distance),
        _ => c.float("strength"),
    };
    inward.normalize() * strength
}

fn pull_to_sphere<'a>(c: &mut Call<'_, 'a>) -> Vector<'a> {
    let (offset, velocity, dt) = (c.vector("position") - c.vector("center"), c.vector("velocity"), c.float("dt"));
    let (outward, gap) = (offset.direction_or(c.ir.vector(UP)), c.float("radius") - offset.length());
    // No faster than it can stop from, with strength to spare, and never past the surface within a step or two.
    let approach = c.float("speed").min((gap.abs() * c.float("strength")).sqrt()).min(gap.abs() / (dt * 2.0).max(0.05));
    let most = c.float("strength") * dt;
    let pulled = velocity + outward * (approach * gap.side() - velocity.dot(outward)).clamp(-most, most);
    // The pull never makes a particle faster than this, which the analysis of bounds cannot see by itself.
    pulled.zip(velocity, |pulled, before| {
        pulled.deflected_from(pulled.clamp(before.min(-c.float("speed")), before.max(c.float("speed"))))
    })
}
