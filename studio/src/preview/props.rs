//! Things to stand beside an effect: for scale, for soft particles and decals, and for `CollideDepth` to strike.

use std::f32::consts::{PI, TAU};

use fwc_runtime::Bundle;
use fwc_runtime::assets::{Model, Vertex};
use glam::{Affine3A, Quat, Vec3};

use crate::stage::scenery::{QUAD, SceneryMesh};

const GREY: [f32; 4] = [0.16, 0.17, 0.19, 1.0];

#[derive(Clone, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    /// Of its base.
    pub position: [f64; 3],
}

#[derive(Clone, PartialEq)]
pub enum PropKind {
    /// 1.8 m tall.
    Figure,
    Box,
    Ball,
    Wall,
    Ramp,
    /// One of the game's own, by its id.
    Model(String),
}

impl PropKind {
    pub const BUILT_IN: [Self; 5] = [Self::Figure, Self::Box, Self::Ball, Self::Wall, Self::Ramp];

    pub fn name(&self) -> &str {
        match self {
            Self::Figure => "Figure, 1.8 m",
            Self::Box => "Box",
            Self::Ball => "Ball",
            Self::Wall => "Wall",
            Self::Ramp => "Ramp",
            Self::Model(id) => id,
        }
    }
}

impl Prop {
    /// Where it is clear of an effect at the origin. A model is put there, since effects attach to it.
    pub fn new(kind: PropKind, floor: f32) -> Self {
        let [x, z] = match kind {
            PropKind::Figure => [-1.2, 0.0],
            PropKind::Box | PropKind::Ramp => [1.2, 0.0],
            PropKind::Ball => [0.8, 0.8],
            PropKind::Wall => [0.0, -1.5],
            PropKind::Model(_) => return Self { kind, position: [0.0; 3] },
        };
        Self { kind, position: [x, crate::tree::rounded(floor.into(), 0.01), z] }
    }

    pub fn mesh(&self, bundle: &Bundle) -> SceneryMesh {
        let placed = |size: [f32; 3], [x, y]: [f32; 2], tilt: f32| {
            Affine3A::from_scale_rotation_translation(size.into(), Quat::from_rotation_z(tilt), Vec3::new(x, y, 0.0))
        };
        let mut vertices = match &self.kind {
            PropKind::Box => cube(placed([1.0; 3], [0.0, 0.5], 0.0)),
            PropKind::Ball => ball(placed([1.0; 3], [0.0, 0.5], 0.0)),
            PropKind::Wall => cube(placed([4.0, 2.5, 0.2], [0.0, 1.25], 0.0)),
            PropKind::Ramp => cube(placed([2.0, 0.1, 1.5], [0.0, 0.45], 0.45)),
            PropKind::Figure => {
                let limbs = [-1.0, 1.0].map(|side| {
                    [
                        placed([0.17, 0.98, 0.18], [0.1 * side, 0.49], 0.03 * side),
                        placed([0.11, 0.72, 0.12], [0.27 * side, 1.14], 0.14 * side),
                    ]
                });
                let trunk = [placed([0.42, 0.76, 0.26], [0.0, 1.2], 0.0), placed([0.2, 0.25, 0.22], [0.0, 1.675], 0.0)];
                limbs.into_iter().flatten().chain(trunk).flat_map(ball).collect()
            }
            PropKind::Model(id) => bundle.lookup::<Model>(id).map_or(Vec::new(), |model| {
                let geometry = model.geometry();
                geometry.indices.iter().map(|index| geometry.vertices[*index as usize]).collect()
            }),
        };
        for vertex in &mut vertices {
            vertex.position = [0, 1, 2].map(|axis| vertex.position[axis] + self.position[axis] as f32);
        }
        SceneryMesh::untextured(vertices)
    }
}

fn vertex(placement: Affine3A, position: Vec3, normal: Vec3) -> Vertex {
    let normal = placement.matrix3.inverse().transpose() * normal;
    Vertex {
        position: placement.transform_point3(position).into(),
        normal: normal.normalize().into(),
        uv: [0.0; 2],
        color: GREY,
    }
}

/// 1 m across, before it is placed.
fn cube(placement: Affine3A) -> Vec<Vertex> {
    let face = |normal: Vec3| {
        let (across, along) = (Vec3::new(normal.y, normal.z, normal.x), Vec3::new(normal.z, normal.x, normal.y));
        QUAD.map(|corner| {
            vertex(placement, normal / 2.0 + across * (corner.x - 0.5) + along * (corner.y - 0.5), normal)
        })
    };
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(face).collect()
}

fn ball(placement: Affine3A) -> Vec<Vertex> {
    const STEPS: u8 = 20;
    let patch = |(column, row): (u8, u8)| {
        QUAD.map(|corner| {
            let (around, down) = ((f32::from(column) + corner.x) * TAU, (f32::from(row) + corner.y) * PI);
            let normal = Quat::from_rotation_y(around / f32::from(STEPS))
                * Quat::from_rotation_x(down / f32::from(STEPS))
                * Vec3::Y;
            vertex(placement, normal / 2.0, normal)
        })
    };
    (0..STEPS).flat_map(|column| (0..STEPS).map(move |row| (column, row))).flat_map(patch).collect()
}
