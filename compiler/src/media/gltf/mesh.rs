//! Primitives become one indexed triangle list for each mesh.

use fwc_runtime::assets::format::{MAX_TRIANGLES, MAX_VERTICES, Placement};
use fwc_runtime::assets::{Geometry, Vertex};
use glam::{DMat4, DVec3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Mesh, Root, Skin};

use super::accessor::Accessors;
use super::scene::{Scene, affine};
use super::{GltfError, follow, malformed, within_limit};

/// The little-endian vertices and indices of each mesh.
pub fn bake_meshes(root: &Root, scene: &Scene, buffers: &[&[u8]]) -> Result<Vec<[Vec<u8>; 2]>, GltfError> {
    geometry_bytes(root, scene)?;
    let baker = Baker { root, scene, accessors: Accessors::new(root, buffers) };
    let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut meshes = Vec::new();
    for (index, mesh) in root.meshes.iter().enumerate() {
        let baked =
            baker.mesh(mesh, scene.skin(index)).map_err(|fault| fault.within("mesh", index, mesh.name.as_deref()))?;
        meshes.push([bytes(bytemuck::cast_slice(Vertex::bytes(&baked.vertices))), bytes(&baked.indices)]);
    }
    Ok(meshes)
}

/// The size of every copy of every mesh, if that is within the limits. It goes by the counts that the file
/// declares, before anything is allocated for them.
pub fn geometry_bytes(root: &Root, scene: &Scene) -> Result<usize, GltfError> {
    let count = |index: Option<Index<Accessor>>| Some(root.accessors.get(index?.value())?.count.0);
    let (mut vertices, mut triangles) = (0u64, 0u64);
    for (index, mesh) in root.meshes.iter().enumerate() {
        let copies = scene.copies(index).max(1) as u64;
        for primitive in &mesh.primitives {
            let points = count(attribute(primitive, Semantic::Positions)).unwrap_or(0);
            let corners = count(primitive.indices).unwrap_or(points);
            let faces = if primitive.mode == Valid(Mode::Triangles) { corners / 3 } else { corners.saturating_sub(2) };
            vertices = vertices.saturating_add(points.saturating_mul(copies));
            triangles = triangles.saturating_add(faces.saturating_mul(copies));
        }
    }
    within_limit(vertices, MAX_VERTICES, "vertices")?;
    within_limit(triangles, MAX_TRIANGLES, "triangles")?;
    Ok(vertices as usize * size_of::<Vertex>() + triangles as usize * size_of::<[u32; 3]>())
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

struct Baker<'a> {
    root: &'a Root,
    scene: &'a Scene<'a>,
    accessors: Accessors<'a>,
}

impl Baker<'_> {
    fn mesh(&self, mesh: &Mesh, skin: Option<Index<Skin>>) -> Result<Geometry, GltfError> {
        let joints = skin.map(|skin| self.joint_matrices(skin)).transpose()?;
        let mut baked = Geometry::default();
        for primitive in &mesh.primitives {
            // glTF says to pass over a primitive with no positions.
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let positions = self.accessors.floats(positions, 3)?;
            let triangles = self.triangles(primitive, positions.len())?;
            let mut vertices = self.vertices(primitive, &positions, &triangles)?;
            if let Some(joints) = &joints {
                self.pose(primitive, joints, &mut vertices)?;
            }
            let first = baked.vertices.len() as u32;
            baked.indices.extend(triangles.as_flattened().iter().map(|index| first + index));
            baked.vertices.append(&mut vertices);
        }
        Ok(baked)
    }

    fn triangles(&self, primitive: &Primitive, vertices: usize) -> Result<Vec<[u32; 3]>, GltfError> {
        let corners = match primitive.indices {
            Some(indices) => self.accessors.indices::<1>(indices, vertices, "vertex")?.into_flattened(),
            None => (0..vertices as u32).collect(),
        };
        let runs = corners.array_windows();
        Ok(match primitive.mode {
            Valid(Mode::Triangles) => match corners.as_chunks() {
                (triangles, []) => triangles.to_vec(),
                _ => return malformed(format!("{} corners do not make whole triangles", corners.len())),
            },
            Valid(Mode::TriangleStrip) => {
                runs.enumerate().map(|(n, &[a, b, c])| if n % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
            }
            Valid(Mode::TriangleFan) => runs.map(|&[_, b, c]| [b, c, corners[0]]).collect(),
            Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip) => Vec::new(),
            _ => return malformed("a primitive has a mode that glTF does not define"),
        })
    }

    fn vertices(
        &self,
        primitive: &Primitive,
        positions: &[[f32; 3]],
        triangles: &[[u32; 3]],
    ) -> Result<Vec<Vertex>, GltfError> {
        let count = positions.len();
        let normals = match self.floats(primitive, Semantic::Normals, 3, count)? {
            Some(normals) => normals.into_iter().map(|normal| Vec3::from(normal).as_dvec3()).collect(),
            None => generate_normals(positions, triangles),
        };
        let uvs = self.floats(primitive, Semantic::TexCoords(0), 2, count)?;
        let colors = self.floats::<4>(primitive, Semantic::Colors(0), 3, count)?;
        let material = primitive.material.map(|index| follow(&self.root.materials, index, "material")).transpose()?;
        let base = material.map_or([1.0; 4], |material| material.pbr_metallic_roughness.base_color_factor.0);
        let base = base.map(|channel| channel.clamp(0.0, 1.0));
        let vertex = |index: usize| Vertex {
            position: positions[index],
            normal: normals[index].normalize_or(DVec3::Y).as_vec3().into(),
            uv: uvs.as_ref().map_or([0.0; 2], |uvs| uvs[index]),
            color: colors.as_ref().map_or(base, |colors| std::array::from_fn(|n| base[n] * colors[index][n])),
        };
        Ok((0..count).map(vertex).collect())
    }

    /// An optional attribute, which must have a value for each vertex.
    fn floats<const N: usize>(
        &self,
        primitive: &Primitive,
        semantic: Semantic,
        least: usize,
        count: usize,
    ) -> Result<Option<Vec<[f32; N]>>, GltfError> {
        let values = attribute(primitive, semantic.clone()).map(|index| self.accessors.floats(index, least));
        values.map(|values| one_each(values?, &semantic, count)).transpose()
    }

    fn joint_matrices(&self, skin: Index<Skin>) -> Result<Vec<DMat4>, GltfError> {
        let skin = follow(&self.root.skins, skin, "skin")?;
        let inverses = skin.inverse_bind_matrices.map(|index| self.accessors.floats(index, 16)).transpose()?;
        if inverses.as_ref().is_some_and(|inverses| inverses.len() < skin.joints.len()) {
            return malformed("the skin has fewer bind matrices than joints");
        }
        let matrix = |(position, &joint)| {
            follow(&self.root.nodes, joint, "node")?;
            let inverse = inverses.as_ref().map_or(DMat4::IDENTITY, |inverses: &Vec<_>| affine(inverses[position]));
            Ok(self.scene.matrices[joint.value()] * inverse)
        };
        skin.joints.iter().enumerate().map(matrix).collect()
    }

    /// Moves skinned vertices to where the joints hold them at rest.
    fn pose(&self, primitive: &Primitive, matrices: &[DMat4], vertices: &mut [Vertex]) -> Result<(), GltfError> {
        let weights = self.floats::<4>(primitive, Semantic::Weights(0), 4, vertices.len())?;
        let (Some(joints), Some(weights)) = (attribute(primitive, Semantic::Joints(0)), weights) else {
            return malformed("a skinned primitive has no joints or no weights");
        };
        let joints = self.accessors.indices::<4>(joints, matrices.len(), "joint")?;
        let joints = one_each(joints, &Semantic::Joints(0), vertices.len())?;
        for ((vertex, joints), weights) in vertices.iter_mut().zip(joints).zip(weights) {
            let weights = weights.map(f64::from);
            let total: f64 = weights.iter().sum();
            let shares = joints.iter().zip(weights).map(|(joint, weight)| matrices[*joint as usize] * (weight / total));
            let matrix = if total > 0.0 { shares.sum() } else { matrices[joints[0] as usize] };
            *vertex = Placement::new(matrix).apply(*vertex);
        }
        Ok(())
    }
}

fn one_each<T>(values: Vec<T>, semantic: &Semantic, count: usize) -> Result<Vec<T>, GltfError> {
    if values.len() != count {
        return malformed(format!("{} has {} values for {count} vertices", semantic.to_string(), values.len()));
    }
    Ok(values)
}

/// Weighted by area: smooth where triangles share a vertex, and flat where they do not.
fn generate_normals(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Vec<DVec3> {
    let mut normals = vec![DVec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| Vec3::from(positions[index as usize]).as_dvec3());
        triangle.iter().for_each(|index| normals[*index as usize] += (b - a).cross(c - a));
    }
    normals
}
