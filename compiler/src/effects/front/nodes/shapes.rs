//! Random points in and on shapes, each even over its volume or area.

use glam::Vec3;

use super::definition::{AXIS, CENTER, ORIGIN, Socket, UP, float, node, socket, vec3};
use super::random::{on_cap, on_circle};
use super::{Argument, Call, Family, SocketType, Stage, Surface, Value};
use crate::effects::ir::{Float, Matrix, Vector};

const RADIUS: Socket = float("radius", "Metres.").not_negative().or(&[1.0]);
const SURFACE: Socket = socket("surface", SocketType::Flag, "Only on its surface.");
const SIDE: Socket = socket("surface", SocketType::Flag, "Only on its curved side.");

/// A triangle in the table: the share of the area before it, three positions and three normals.
const TRIANGLE_FLOATS: u32 = 19;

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
        node("MeshPoint", "A point on a model at rest, and the normal there.")
            .only(Stage::Spawn)
            .takes(&[
                socket("model", SocketType::Model, "The model."),
                float("scale", "Multiplies its size.").not_negative().or(&[1.0]),
                CENTER,
            ])
            .outputs([("position", SocketType::Vec3), ("normal", SocketType::Vec3)], mesh_point),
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

/// Appends triangles, each three positions and three normals, to the table. `None` if they have no area.
pub(crate) fn bake_surface(triangles: &[[[f32; 3]; 6]], table: &mut Vec<f32>) -> Option<Surface> {
    let area = |triangle: &[[f32; 3]; 6]| {
        let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(triangle[corner]).as_dvec3());
        (b - a).cross(c - a).length()
    };
    let total: f64 = triangles.iter().map(area).sum();
    if !total.is_normal() {
        return None;
    }
    let mut surface = Surface { start: table.len() as u32, triangles: 0, radius: 0.0 };
    let mut before = 0.0;
    for triangle in triangles.iter().filter(|triangle| area(triangle) > 0.0) {
        table.push((before / total) as f32);
        table.extend(triangle.as_flattened());
        before += area(triangle);
        surface.triangles += 1;
        surface.radius =
            triangle[..3].iter().fold(surface.radius, |radius, &corner| radius.max(Vec3::from(corner).length()));
    }
    Some(surface)
}

fn mesh_point<'a>(c: &mut Call<'_, 'a>) -> [Value<'a>; 2] {
    let Some(&Argument::Surface(surface)) = c.all("model").next() else {
        return [Value::Unknown, Value::Unknown];
    };
    let read =
        |triangle: Float<'a>, float: u32| (triangle.to_index() * TRIANGLE_FLOATS + (surface.start + float)).look_up();
    let mut triangle = c.ir.float(0.0);
    for step in (0..surface.triangles.next_power_of_two().ilog2()).rev() {
        let candidate = (triangle + (1 << step) as f32).min((surface.triangles - 1) as f32);
        triangle = read(candidate, 0).at_most(c.random(0)).select(candidate, triangle);
    }
    let (out, across) = (c.random(1).sqrt(), c.random(2));
    let blend = |first: u32| {
        let corner = |corner: u32| Vector::from_fn(3, |axis| read(triangle, first + corner * 3 + axis as u32));
        corner(0).mix(corner(1).mix(corner(2), across), out)
    };
    let position = blend(1).map(|part| part.within(-surface.radius, surface.radius));
    [(position * c.float("scale") + c.vector("center")).into(), blend(10).normalize().into()]
}
