//! Random points on a model, from a table that is baked into the emitter.

use glam::Vec3;

use super::definition::{CENTER, float, node, socket};
use super::{Argument, Call, Node, SocketType, Stage, Value};
use crate::effects::front::library::Mesh;
use crate::effects::ir::{Float, Vector};

/// Position, normal, uv and colour, as the runtime's `Vertex` has them.
const VERTEX_FLOATS: u32 = 12;
/// The share of the area before a triangle, and its three vertices.
const TRIANGLE_FLOATS: u32 = 4;

/// Where a model lies in the baked table: its vertices, and then its triangles.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    first_vertex: u32,
    first_triangle: u32,
    triangles: u32,
    /// The greatest distance of a vertex from the model's origin.
    radius: f32,
}

impl Surface {
    /// Appends a mesh to the table. `None` if it has no area.
    pub(crate) fn bake(mesh: &Mesh, table: &mut Vec<f32>) -> Option<Self> {
        let position = |index: u32| Vec3::from_slice(&mesh.vertices[index as usize]);
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| position(index).as_dvec3());
            (b - a).cross(c - a).length()
        };
        let total: f64 = mesh.triangles.iter().map(area).sum();
        if !total.is_normal() {
            return None;
        }
        let first_vertex = table.len() as u32;
        table.extend(mesh.vertices.as_flattened());
        let mut surface = Self { first_vertex, first_triangle: table.len() as u32, triangles: 0, radius: 0.0 };
        let mut before = 0.0;
        for triangle in mesh.triangles.iter().filter(|triangle| area(triangle) > 0.0) {
            table.push((before / total) as f32);
            table.extend(triangle.map(|index| index as f32));
            before += area(triangle);
            surface.triangles += 1;
            surface.radius =
                triangle.iter().fold(surface.radius, |radius, &index| radius.max(position(index).length()));
        }
        Some(surface)
    }
}

pub(super) fn mesh_point() -> Node {
    let outputs = [
        ("position", SocketType::Vec3),
        ("normal", SocketType::Vec3),
        ("uv", SocketType::Vec2),
        ("color", SocketType::Color),
    ];
    node("MeshPoint", "A point on a model, with the normal, texture coordinate and vertex colour there. The model is at rest, unless the game gives its vertices with `World::set_mesh_vertices`.")
        .only(Stage::Spawn)
        .takes(&[socket("model", SocketType::Model, "The model."), float("scale", "Multiplies its size.").not_negative().or(&[1.0]), CENTER])
        .outputs(outputs, build)
}

fn build<'a>(c: &mut Call<'_, 'a>) -> [Value<'a>; 4] {
    let Some(&Argument::Surface(surface)) = c.all("model").next() else {
        return std::array::from_fn(|_| Value::Unknown);
    };
    let read = |triangle: Float<'a>, float: u32| {
        (triangle.to_index() * TRIANGLE_FLOATS + (surface.first_triangle + float)).look_up()
    };
    let mut triangle = c.ir.float(0.0);
    for step in (0..surface.triangles.next_power_of_two().ilog2()).rev() {
        let candidate = (triangle + (1 << step) as f32).min((surface.triangles - 1) as f32);
        triangle = read(candidate, 0).at_most(c.random(0)).select(candidate, triangle);
    }
    let starts = [1, 2, 3].map(|corner| read(triangle, corner).to_index() * VERTEX_FLOATS);
    let (out, across) = (c.random(1).sqrt(), c.random(2));
    let blend = |first: u32, width: usize| {
        let [a, b, c] = starts.map(|start| {
            Vector::from_fn(width, |axis| (start + (surface.first_vertex + first + axis as u32)).look_up())
        });
        a.mix(b.mix(c, across), out)
    };
    let position = blend(0, 3).map(|part| part.within(-surface.radius, surface.radius));
    let color = blend(8, 4).map(|part| part.within(0.0, 1.0));
    [
        (position * c.float("scale") + c.vector("center")).into(),
        blend(3, 3).normalize().into(),
        blend(6, 2).into(),
        color.into(),
    ]
}
