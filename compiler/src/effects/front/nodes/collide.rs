//! Colliders, which sweep the particle's whole step so that no speed passes through, and kill volumes.

use super::definition::{
    CENTER, DT, NodeBuilder, ORIGIN, POSITION, Socket, UP, VELOCITY, direction, float, node, socket, vec3,
};
use super::forces::{FROM_VELOCITY, advance};
use super::{Call, Family, Node, Role, SocketType, Stage, Value};
use crate::effects::ir::{Bool, Float, Matrix, Query, Vector};

const POINT: Socket = vec3("point", "Any point on the plane.").or(ORIGIN);
const NORMAL: Socket = direction("normal", "The direction that the plane faces.").or(UP);
const RADIUS: Socket = float("radius", "The sphere's radius in metres.").not_negative().or(&[1.0]);
const HALF_EXTENTS: Socket =
    vec3("half_extents", "Metres from the box's centre to its faces.").not_negative().or(&[0.5, 0.5, 0.5]);
const ROTATION: Socket = socket("rotation", SocketType::Mat3, "Turns the box.").optional();
const OUTSIDE: Socket = socket("outside", SocketType::Flag, "Whether to test for outside instead.");

const RESPONSE: [Socket; 8] = [
    float("restitution", "Bounciness: the fraction of its speed that a particle keeps.").between(0.0, 1.0).or(&[0.5]),
    float("friction", "At 0 a particle slides freely. At 1 it stays still on a 45 degree slope.")
        .not_negative()
        .or(&[0.2]),
    float("particle_radius", "Metres that the particle keeps from the surface.").not_negative().or(&[0.0]),
    VELOCITY,
    vec3("position", "Where the step would end. By default, where `velocity` leads.").optional(),
    vec3("from", "Where the step starts.").or_node("Position"),
    FROM_VELOCITY,
    DT,
];

/// Slower touches are resting or sliding, and are not a `hit`. In metres per second.
const SOFTEST_HIT: f32 = 0.02;

/// One step of a particle, as a straight line.
struct Sweep<'a> {
    from: Vector<'a>,
    to: Vector<'a>,
    radius: Float<'a>,
}

/// Where a sweep first meets a solid. A sweep that starts inside meets the nearest face at once.
struct Contact<'a> {
    found: Bool<'a>,
    /// The share of the step that has gone by.
    fraction: Float<'a>,
    point: Vector<'a>,
    normal: Vector<'a>,
}

type Solid = for<'a> fn(&Call<'_, 'a>, &Sweep<'a>) -> Contact<'a>;

fn collider(builder: NodeBuilder, shape: &[Socket], solid: Solid) -> Node {
    let outputs = [
        ("velocity", SocketType::Vec3),
        ("position", SocketType::Vec3),
        ("hit", SocketType::Bool),
        ("normal", SocketType::Vec3),
    ];
    builder.role(Role::Collider).takes(shape).takes(&RESPONSE).outputs(outputs, move |c| respond(c, solid))
}

pub(super) fn colliders() -> Family {
    let nodes = vec![
        collider(node("CollidePlane", "Bounces off an endless plane, by default the ground."), &[POINT, NORMAL], plane),
collider(node("CollideSphere", "Bounces off a solid sphere."), &[RADIUS, CENTER], sphere),
collider(node("CollideBox", "Bounces off a solid box."), &[HALF_EXTENTS, CENTER, ROTATION], cuboid),
collider(
    node("CollideDepth", "Bounces off whatever the last view showed, by its depth buffer. It misses what is off screen or hidden, and does nothing in a simulation on the CPU.").only(Stage::Update),
    &[float("thickness", "Metres behind a surface that still count as inside it.").not_negative().or(&[0.3])],
    scene,
),
    ];
    Family {
        title: "Colliders",
        about: "A collider tests the particle's whole step, so fast particles cannot pass through it. A particle that starts inside is moved to its surface. \
                In an update graph's `colliders`, each takes the velocity and position of the one before; list floors before the walls that stand on them. \
                `hit` is true for a strike, but not while a particle rests or slides.",
        nodes,
    }
}

fn respond<'a>(c: &mut Call<'_, 'a>, solid: Solid) -> [Value<'a>; 4] {
    let (before, after, dt) = (c.vector("from_velocity"), c.vector("velocity"), c.float("dt"));
    let from = c.vector("from");
    let to = c.given_vector("position").unwrap_or_else(|| advance(from, before, after, dt));
    let Contact { found, fraction, point, normal } = solid(c, &Sweep { from, to, radius: c.float("particle_radius") });
    let touches = found & (to - point).dot(normal).less(0.0);

    // Along the normal the particle bounces at the speed it had on contact, and the forces act on for
    // the rest of the step. That is what makes a bounce as high at any frame rate.
    let (rise_before, rise_after) = (before.dot(normal), after.dot(normal));
    let impact = (-fraction.mix(rise_before, rise_after)).max(0.0);
    let pull = (rise_before - rise_after).max(0.0);
    let rebound = impact * c.float("restitution").saturate();
    let left = 1.0 - fraction;
    // A hop that the forces would undo within a step or two is rest.
    let hops = rebound.greater(pull);
    let rise = hops.select(rebound - pull * left, 0.0);
    let height = hops.select((rebound + rise) * (left * dt * 0.5), 0.0);

    // Friction takes from the sliding speed in proportion to the push along the normal.
    let sliding = after.across(normal);
    let grip = (rise - rise_after).max(0.0) * c.float("friction").max(0.0);
    let slip = (1.0 - grip / sliding.length().max(1e-9)).max(0.0);

    let velocity = (sliding * slip + normal * rise).when(touches, after);
    let position = (point + (to - point).across(normal) * slip + normal * height).when(touches, to);
    let hit = touches & impact.greater(SOFTEST_HIT);
    c.context.hits.push(hit);
    [
        velocity.zip(after, Float::deflected_from).into(),
        position.zip(to, Float::deflected_from).into(),
        hit.into(),
        normal.when(touches, normal * 0.0).into(),
    ]
}

fn plane<'a>(c: &Call<'_, 'a>, sweep: &Sweep<'a>) -> Contact<'a> {
    let normal = c.direction("normal");
    let level = c.vector("point").dot(normal) + sweep.radius;
    let (start, end) = ((sweep.from.dot(normal) - level).max(0.0), sweep.to.dot(normal) - level);
    let fraction = (start / (start - end).max(1e-9)).saturate();
    let point = sweep.from.mix(sweep.to, fraction).across(normal) + normal * level;
    Contact { found: c.ir.bool(true), fraction, point, normal }
}

fn sphere<'a>(c: &Call<'_, 'a>, sweep: &Sweep<'a>) -> Contact<'a> {
    let (center, radius) = (c.vector("center"), c.float("radius") + sweep.radius);
    let (start, step) = (sweep.from - center, sweep.to - sweep.from);
    let (closing, clearance) = (-start.dot(step), start.dot(start) - radius * radius);
    let discriminant = closing * closing - step.dot(step) * clearance;
    let time = clearance.max(0.0) / (closing + discriminant.sqrt()).max(1e-12);
    let found = clearance.at_most(0.0) | (discriminant.greater(0.0) & time.at_most(1.0));
    let fraction = time.min(1.0);
    let normal = (start + step * fraction).direction_or(c.ir.vector(UP));
    Contact { found, fraction, point: center + normal * radius, normal }
}

/// The surface that is seen where the step ends, taken as a plane.
fn scene<'a>(c: &Call<'_, 'a>, sweep: &Sweep<'a>) -> Contact<'a> {
    let seen = c.ir.query(Query::SceneSurface, c.context.graph_to_world().apply_to_point(sweep.to));
    // Its length turns the world's metres into the graph's.
    let direction = c.context.direction_from_world(seen.to_width(3));
    let normal = direction.normalize();
    let end = -(seen[3] * direction.length()) - sweep.radius;
    let start = end + (sweep.from - sweep.to).dot(normal);
    let found = direction.length().greater(0.0) & end.less(0.0) & start.greater(-c.float("thickness") - sweep.radius);
    let fraction = (start / (start - end).max(1e-12)).saturate();
    Contact { found, fraction, point: sweep.from.mix(sweep.to, fraction) - normal * start.min(0.0), normal }
}

fn box_rotation<'a>(c: &Call<'_, 'a>) -> Matrix<'a> {
    c.given("rotation").and_then(Value::matrix).unwrap_or_else(|| Matrix::identity(c.ir))
}

fn cuboid<'a>(c: &Call<'_, 'a>, sweep: &Sweep<'a>) -> Contact<'a> {
    let (center, half, rotation) = (c.vector("center"), c.vector("half_extents") + sweep.radius, box_rotation(c));
    let start = rotation.transpose().apply(sweep.from - center);
    let step = rotation.transpose().apply(sweep.to - sweep.from);
    let side = start.map(Float::side);

    // For each axis: when the particle comes between its two faces, or, if it is between them already,
    // how deep it is, as a negative number. The greatest names the face that it meets.
    let entry = Vector::from_fn(3, |axis| {
        let gap = start[axis].abs() - half[axis];
        gap.greater(0.0).select(gap / (-(step[axis] * side[axis])).max(1e-12), gap)
    });
    let exit = Vector::from_fn(3, |axis| (half[axis] - start[axis] * step[axis].side()) / step[axis].abs().max(1e-12));
    let latest = entry.reduce(Float::max);
    let found = latest.at_most(exit.reduce(Float::min).min(1.0));
    let (is_x, is_y) = (latest.at_most(entry[0]), latest.at_most(entry[1]));
    let on_face = [is_x & !is_y, is_y, !(is_x | is_y)];

    let fraction = latest.saturate();
    let point =
        Vector::from_fn(3, |axis| on_face[axis].select(side[axis] * half[axis], start[axis] + step[axis] * fraction));
    let normal = Vector::from_fn(3, |axis| on_face[axis].select(side[axis], 0.0));
    Contact { found, fraction, point: rotation.apply(point) + center, normal: rotation.apply(normal) }
}

pub(super) fn kill_volumes() -> Family {
    let flipped = |c: &Call<'_, '_>| c.flag("outside");
    let nodes = vec![
        node("InSphere", "Whether a point is inside a sphere.").takes(&[RADIUS, CENTER, OUTSIDE, POSITION]).bool(
            move |c| {
                let inside = (c.vector("position") - c.vector("center")).length().less(c.float("radius"));
                if flipped(c) { !inside } else { inside }
            },
        ),
        node("InBox", "Whether a point is inside a box.")
            .takes(&[HALF_EXTENTS, CENTER, ROTATION, OUTSIDE, POSITION])
            .bool(move |c| {
                let offset = box_rotation(c).transpose().apply(c.vector("position") - c.vector("center"));
                let inside = (offset.map(Float::abs) - c.vector("half_extents")).reduce(Float::max).less(0.0);
                if flipped(c) { !inside } else { inside }
            }),
        node("BehindPlane", "Whether a point is behind a plane, by default below the ground.")
            .takes(&[POINT, NORMAL, POSITION])
            .bool(|c| (c.vector("position") - c.vector("point")).dot(c.vector("normal")).less(0.0)),
    ];
    Family { title: "Kill volumes", about: "Conditions for an update graph's `kill`.", nodes }
}
