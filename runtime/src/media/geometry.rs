//! Triangles as a GPU takes them.

use glam::{DMat3, DMat4, DVec3, Vec3};

/// The most vertices in a model's meshes, and the most once its nodes have placed them.
pub const MAX_VERTICES: usize = 1 << 22;
/// As [`MAX_VERTICES`], for triangles.
pub const MAX_TRIANGLES: usize = 1 << 23;

/// One corner of a triangle: twelve floats with no padding.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In metres.
    pub position: [f32; 3],
    /// Of unit length.
    pub normal: [f32; 3],
    /// The first set of texture coordinates, with (0, 0) at the top left.
    pub uv: [f32; 2],
    /// Linear RGBA: the painted colour times its material's base colour.
    pub color: [f32; 4],
}

impl Vertex {
    /// Vertices as the contents of a vertex buffer. Allocates nothing.
    pub fn bytes(vertices: &[Self]) -> &[u8] {
        // SAFETY: a vertex is `repr(C)` and all floats, so it has no padding and each of its bytes is initialised.
        unsafe { std::slice::from_raw_parts(vertices.as_ptr().cast(), size_of_val(vertices)) }
    }

    pub(crate) fn of([x, y, z, nx, ny, nz, u, v, color @ ..]: [f32; 12]) -> Self {
        Self { position: [x, y, z], normal: [nx, ny, nz], uv: [u, v], color }
    }
}

/// A triangle list. Front faces wind counter-clockwise.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Geometry {
    /// The contents of a vertex buffer. Allocates nothing.
    pub fn vertex_bytes(&self) -> &[u8] {
        Vertex::bytes(&self.vertices)
    }

    /// The contents of a 32-bit index buffer. Allocates nothing.
    pub fn index_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.indices)
    }

    pub(super) fn append(&mut self, vertices: &[u8], indices: &[u8], matrix: [[f32; 4]; 4]) {
        let placement = Placement::new(DMat4::from_cols_array_2d(&matrix.map(|column| column.map(f64::from))));
        let (first_vertex, first_index) = (self.vertices.len() as u32, self.indices.len());
        self.vertices.extend(read_vertices(vertices).map(|vertex| placement.apply(vertex)));
        self.indices.extend(read_indices(indices).map(|index| first_vertex + index));
        if placement.mirrors {
            self.indices[first_index..].chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        }
    }
}

/// Moves vertices by a matrix.
pub struct Placement {
    points: DMat4,
    normals: DMat3,
    /// Whether it turns triangles inside out.
    pub mirrors: bool,
}

impl Placement {
    /// Any affine matrix will do, even one with no inverse.
    pub fn new(matrix: DMat4) -> Self {
        let linear = DMat3::from_mat4(matrix);
        let (x, y, z) = (linear.x_axis, linear.y_axis, linear.z_axis);
        let mirrors = linear.determinant() < 0.0;
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        Self { points: matrix, normals: if mirrors { -cofactors } else { cofactors }, mirrors }
    }

    /// The vertex in its new place.
    pub fn apply(&self, vertex: Vertex) -> Vertex {
        let [position, normal] = [vertex.position, vertex.normal].map(|vector| Vec3::from(vector).as_dvec3());
        Vertex {
            position: self.points.transform_point3(position).as_vec3().into(),
            normal: (self.normals * normal).normalize_or(DVec3::Y).as_vec3().into(),
            ..vertex
        }
    }
}

pub(super) fn read_vertices(bytes: &[u8]) -> impl ExactSizeIterator<Item = Vertex> + Clone {
    let vertices = bytes.as_chunks::<{ size_of::<Vertex>() }>().0.iter();
    vertices.map(|bytes| Vertex::of(bytemuck::cast::<_, [[u8; 4]; 12]>(*bytes).map(f32::from_le_bytes)))
}

pub(super) fn read_indices(bytes: &[u8]) -> impl ExactSizeIterator<Item = u32> + Clone {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}
