//! Random points in and on shapes, each even over its volume or area.

use super::definition::{AXIS, CENTER, ORIGIN, Socket, UP, float, node, socket, vec3};
use super::random::{on_cap, on_circle};
use super::surface::mesh_point;
use super::{Call, Family, SocketType};
use crate::effects::ir::{Float, Matrix, Vector};

const RADIUS: Socket = float("radius", "Metres.").not_negative().or(&[1.0]);
const SURFACE: Socket = socket("surface", SocketType::Flag, "Only on its surface.");
const SIDE: Socket = socket("surface", SocketType::Flag, "Only on its curved side.");

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Box", "A point in a box.")
            .takes(&[
                vec3("size", "Its full width, height and depth in metres.").not_negative().or(&[1.0, 1.0, 1.0]),
                SURFACE,
                CENTER,
            ])
            .vec3(|c| in_box(c) + c.vector("center")),
        node("Sphere", "A point in a sphere.").takes(&[RADIUS, SURFACE, CENTER]).vec3(|c| {
            let depth = unless_surface(c, c.random(2).positive_pow(1.0 / 3.0).within(0.0, 1.0));
            on_cap(c, c.ir.float(-1.0)) * (depth * c.float("radius")) + c.vector("center")
        }),
        node("Cylinder", "A point in a cylinder whose middle is `center`.")
            .takes(&[RADIUS, float("length", "Metres along the axis.").not_negative().or(&[1.0]), SIDE, CENTER, AXIS])
            .vec3(|c| {
                let radius = unless_surface(c, c.random(1).sqrt()) * c.float("radius");
                around_axis(c, radius, (c.random(2) - 0.5) * c.float("length"))
            }),
        node("Cone", "A point in a cone whose base is at `center` and whose tip is along the axis.")
            .takes(&[RADIUS, float("height", "Metres from base to tip.").not_negative().or(&[1.0]), SIDE, CENTER, AXIS])
            .vec3(|c| {
                let from_tip =
                    c.random(2).positive_pow(if c.flag("surface") { 0.5 } else { 1.0 / 3.0 }).within(0.0, 1.0);
                let radius = unless_surface(c, c.random(1).sqrt()) * from_tip * c.float("radius");
                around_axis(c, radius, (1.0 - from_tip) * c.float("height"))
            }),
        node("Torus", "A point in a torus.")
            .takes(&[
                float("major", "Metres from the centre to the middle of the tube.").not_negative().or(&[1.0]),
                float("minor", "The tube's radius in metres.").not_negative().or(&[0.25]),
                SURFACE,
                CENTER,
                AXIS,
            ])
            .vec3(|c| {
                let major = c.float("major");
                let section = on_circle(c.random(1)) * (unless_surface(c, c.random(2).sqrt()) * c.float("minor"));
                // The outside of the ring is the longer way round, so it gets more than half of the points.
                let stays = (c.random(3) * major * 2.0).less(major + section[0]);
                around_axis(c, major + stays.select(section[0], -section[0]), section[2])
            }),
        node("Disc", "A point on a flat disc or ring that faces along the axis.")
            .takes(&[
                float("outer", "Its radius in metres.").not_negative().or(&[1.0]),
                float("inner", "The radius of its hole.").not_negative().or(&[0.0]),
                CENTER,
                AXIS,
            ])
            .vec3(|c| {
                let (inner, outer) = (c.float("inner"), c.float("outer"));
                around_axis(c, c.random(1).mix(inner * inner, outer * outer).sqrt(), c.ir.float(0.0))
            }),
        node("Line", "A point on a straight line.")
            .takes(&[vec3("a", "One end.").or(ORIGIN), vec3("b", "The other end.").or(UP)])
            .positional()
            .vec3(|c| c.vector("a").mix(c.vector("b"), c.random(0))),
        mesh_point(),
    ];
    Family {
        title: "Shapes",
        about: "A random point for a spawn graph's `position`, uniformly distributed over the shape's volume or area.",
        nodes,
    }
}

fn unless_surface<'a>(c: &Call<'_, 'a>, depth: Float<'a>) -> Float<'a> {
    if c.flag("surface") { c.ir.float(1.0) } else { depth }
}

/// The turn that takes +Y to the node's `axis`.
pub(super) fn axis_frame<'a>(c: &Call<'_, 'a>) -> Matrix<'a> {
    let axis = c.direction("axis");
    let (x, z) = axis.frame();
    Matrix::of(&[x, axis, z])
}

/// A point at a random angle (draw 0) round the node's `axis` and `center`.
fn around_axis<'a>(c: &Call<'_, 'a>, radius: Float<'a>, height: Float<'a>) -> Vector<'a> {
    axis_frame(c).apply(on_circle(c.random(0)) * radius + c.ir.vector(UP) * height) + c.vector("center")
}

fn in_box<'a>(c: &Call<'_, 'a>) -> Vector<'a> {
    let size = c.vector("size");
    let inside = Vector::from_fn(3, |axis| c.random(axis) - 0.5);
    if !c.flag("surface") {
        return inside * size;
    }
    let areas = Vector::from_fn(3, |axis| (size[(axis + 1) % 3] * size[(axis + 2) % 3]).abs());
    let pick = c.random(3) * (areas[0] + areas[1] + areas[2]);
    let (before_y, before_z) = (pick.less(areas[0]), pick.less(areas[0] + areas[1]));
    let on_face = [before_y, !before_y & before_z, !before_z];
    Vector::from_fn(3, |axis| on_face[axis].select(inside[axis].side() * 0.5, inside[axis])) * size
}
