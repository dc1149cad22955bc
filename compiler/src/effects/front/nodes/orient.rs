//! Orientations for a render graph.

use super::definition::{POSITION, UP, direction, float, node, socket, vec3};
use super::{Call, Family, SocketType, Stage};
use crate::effects::ir::{Matrix, Space, Vector};

pub(super) fn family() -> Family {
    let nodes = vec![
        node("LookAtCamera", "Turns a shape's +Z to the camera. A quad with no `orientation` does this already.")
            .only(Stage::Render)
            .takes(&[
                float("roll", "Degrees anticlockwise, as seen.").or(&[0.0]),
                direction("axis", "Locks the shape's +Y to this direction, so that it turns only about it, as for flames and beams.").optional(),
                socket("facing", SocketType::Choice(&["Parallel", "Point"]), "Parallel to the screen, or towards the camera's position."),
                POSITION,
            ])
            .matrix(SocketType::Mat3, look_at_camera),
        node("AlignToVelocity", "Aligns one of a shape's axes with its velocity, and turns its face to the camera. A particle that stops keeps its direction.")
            .only(Stage::Render)
            .takes(&[
                float("stretch", "Lengthens the shape by this fraction for each metre per second of speed.").not_negative().or(&[0.0]),
                socket("axis", SocketType::Choice(&["Y", "X", "Z"]), "The axis that points along the velocity."),
                socket("flip", SocketType::Flag, "Point it backwards."),
                vec3("velocity", "The motion to follow.").or_node("Velocity"),
                vec3("heading", "The direction to keep when there is no motion.").or_node("Heading"),
                POSITION,
            ])
            .matrix(SocketType::Mat3, align_to_velocity),
    ];
    Family {
        title: "Orient",
        about: "Values for a render graph's `orientation`. A quad lies in XY and faces +Z.",
        nodes,
    }
}

/// The camera's right, up or back direction, in the graph's frame.
fn camera_axis<'a>(c: &Call<'_, 'a>, column: usize) -> Vector<'a> {
    let axis = c.context.camera().linear().columns[column];
    match c.context.space {
        Space::World => axis.map(|part| part.within(-1.0, 1.0)),
        Space::Local => c.context.direction_from_world(axis).normalize(),
    }
}

fn to_camera<'a>(c: &Call<'_, 'a>) -> Vector<'a> {
    (c.context.point_from_world(c.context.camera().translation()) - c.vector("position"))
        .direction_or(camera_axis(c, 2))
}

/// The right and forward directions of a shape whose up is fixed and which faces `toward` as nearly as it can.
fn swivel<'a>(up: Vector<'a>, toward: Vector<'a>) -> (Vector<'a>, Vector<'a>) {
    let right = up.cross(toward).direction_or(up.frame().0);
    (right, right.cross(up).map(|part| part.within(-1.0, 1.0)))
}

fn look_at_camera<'a>(c: &mut Call<'_, 'a>) -> Matrix<'a> {
    let parallel = c.text("facing") == "Parallel";
    let toward = if parallel { camera_axis(c, 2) } else { to_camera(c) };
    let columns = if c.given("axis").is_some() {
        let (right, forward) = swivel(c.direction("axis"), toward);
        [right, c.direction("axis"), forward]
    } else if parallel {
        [camera_axis(c, 0), camera_axis(c, 1), toward]
    } else {
        let right = camera_axis(c, 1).cross(toward).direction_or(camera_axis(c, 0));
        [right, toward.cross(right), toward]
    };
    Matrix::of(&columns).rolled(c.float("roll"))
}

fn align_to_velocity<'a>(c: &mut Call<'_, 'a>) -> Matrix<'a> {
    let velocity = c.vector("velocity");
    let along = velocity.direction_or(c.vector("heading").direction_or(c.ir.vector(UP)));
    let along = if c.flag("flip") { -along } else { along };
    let (right, forward) = swivel(along, to_camera(c));
    let along = along * (velocity.length() * c.float("stretch") + 1.0);
    Matrix::of(&match c.text("axis") {
        "X" => [along, -right, forward],
        "Y" => [right, along, forward],
        _ => [-right, forward, along],
    })
}
