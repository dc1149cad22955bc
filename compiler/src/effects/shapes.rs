//! The built-in meshes. Each is 1 m across, and its front faces wind counter-clockwise.

use std::f32::consts::{PI, TAU};

use fwc_runtime::effects::format::GeometryRecord;
use glam::{Vec2, Vec3, vec2, vec3};

/// Sides of a ring or a cylinder.
const SIDES: u32 = 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    Octagon,
    Box,
    Sphere { detail: u8 },
    Ring { inner_bits: u32 },
    Cylinder,
}

impl BuiltIn {
    pub fn geometry(self) -> GeometryRecord {
        let mut mesh = GeometryRecord::default();
        match self {
            Self::Octagon => octagon(&mut mesh),
            Self::Box => cube(&mut mesh),
            Self::Sphere { detail: detail @ ..=1 } => faceted_ball(&mut mesh, detail),
            Self::Sphere { detail } => grid(&mut mesh, [4 << detail, 2 << detail], |uv| {
                let (width, height) = libm::sincosf(uv.y * PI);
                let normal = around(uv.x) * width + Vec3::Y * height;
                (0.5 * normal, normal)
            }),
            Self::Ring { inner_bits } => {
                let inner = f32::from_bits(inner_bits);
                grid(&mut mesh, [SIDES, 1], |uv| (around(-uv.x) * 0.5 * (1.0 + (inner - 1.0) * uv.y), Vec3::Y));
            }
            Self::Cylinder => {
                grid(&mut mesh, [SIDES, 1], |uv| (0.5 * around(uv.x) + Vec3::Y * (0.5 - uv.y), around(uv.x)))
            }
        }
        mesh
    }
}

/// A level direction, some turns round from +Z towards +X.
fn around(turns: f32) -> Vec3 {
    let (x, z) = libm::sincosf(turns.fract() * TAU);
    vec3(x, 0.0, z)
}

fn add_vertex(mesh: &mut GeometryRecord, position: Vec3, normal: Vec3, uv: Vec2) {
    mesh.vertices
        .push([position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y, 1.0, 1.0, 1.0, 1.0]);
}

/// A sheet whose front has u running right and v running down. `surface` gives a position and a normal.
fn grid(mesh: &mut GeometryRecord, [columns, rows]: [u32; 2], surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
    let (first, width) = (mesh.vertices.len() as u32, columns + 1);
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
        let (position, normal) = surface(uv);
        add_vertex(mesh, position, normal, uv);
        if row < rows && column < columns {
            mesh.indices.extend([0, width, 1, 1, width, width + 1].map(|corner| first + row * width + column + corner));
        }
    }
}

/// It holds the circle that fits in a quad, and has that quad's uv.
fn octagon(mesh: &mut GeometryRecord) {
    let cut = 0.5 * (std::f32::consts::SQRT_2 - 1.0);
    for (x, y) in
        [(0.5, cut), (cut, 0.5), (-cut, 0.5), (-0.5, cut), (-0.5, -cut), (-cut, -0.5), (cut, -0.5), (0.5, -cut)]
    {
        add_vertex(mesh, vec3(x, y, 0.0), Vec3::Z, vec2(0.5 + x, 0.5 - y));
    }
    mesh.indices.extend((1..7).flat_map(|corner| [0, corner, corner + 1]));
}

fn cube(mesh: &mut GeometryRecord) {
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z };
        grid(mesh, [1, 1], |uv| (0.5 * normal + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y), normal));
    }
}

/// An icosahedron with flat faces, each split in four `splits` times.
fn faceted_ball(mesh: &mut GeometryRecord, splits: u8) {
    let corner =
        |step: i32| (2.0 * around(step as f32 / 10.0) + if step % 2 == 0 { Vec3::Y } else { Vec3::NEG_Y }).normalize();
    let faces = (0..10).step_by(2).flat_map(|step| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|next| corner((step + next) % 10));
        [[Vec3::Y, a, c], [a, b, c], [c, b, d], [b, Vec3::NEG_Y, d]]
    });
    let mut faces: Vec<_> = faces.collect();
    for _ in 0..splits {
        let split = |&[a, b, c]: &[Vec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        faces = faces.iter().flat_map(split).collect();
    }
    for [a, b, c] in faces {
        let normal = (b - a).cross(c - a).normalize();
        let middle = (libm::atan2f(normal.x, normal.z) / TAU).rem_euclid(1.0);
        for point in [a, b, c] {
            // Measured from the face's middle, so that no face spans the seam. A pole has no turn of its own.
            let turn = libm::atan2f(point.x, point.z) / TAU - middle;
            let u = middle + if point.y.abs() == 1.0 { 0.0 } else { turn - turn.round() };
            mesh.indices.push(mesh.vertices.len() as u32);
            add_vertex(mesh, 0.5 * point, normal, vec2(u, libm::acosf(point.y) / PI));
        }
    }
}
