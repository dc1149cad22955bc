//! Primitives become one indexed triangle list for each mesh.

use fwc_runtime::assets::format::{MAX_TRIANGLES, MAX_VERTICES, Placement};
use fwc_runtime::assets::{Geometry, Vertex};
use glam::{DMat4, DVec3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root, Skin};

use super::accessor::Accessors;
use super::material::Material;
use super::scene::{PosedMesh, Scene, affine};
use super::{Document, GltfError, follow, malformed, within_limit};

/// Little-endian vertices, little-endian indices, and the matrix of each copy.
pub type BakedMesh = (Vec<u8>, Vec<u8>, Vec<[[f32; 4]; 4]>);

/// One for each of the scene's meshes.
pub fn bake_meshes(document: &Document, scene: &Scene, buffers: &[&[u8]]) -> Result<Vec<BakedMesh>, GltfError> {
    let root = &document.root;
    geometry_bytes(root, scene)?;
    let baker = Baker { document, root, scene, accessors: Accessors::new(document, buffers) };
    let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let (mut meshes, mut vertices) = (Vec::new(), 0);
    for posed in &scene.meshes {
        let within = |error: GltfError| error.within("mesh", posed.mesh, root.meshes[posed.mesh].name.as_deref());
        let baked = baker.mesh(posed).map_err(within)?;
        let placements = scene.placements(posed, &baker.accessors).map_err(within)?;
        // Flat normals may have added to what the file declares.
        vertices += baked.vertices.len() as u64 * placements.len() as u64;
        within_limit(vertices, MAX_VERTICES, "vertices")?;
        meshes.push((bytes(bytemuck::cast_slice(Vertex::bytes(&baked.vertices))), bytes(&baked.indices), placements));
    }
    Ok(meshes)
}

/// The size of every copy of every mesh, if that is within the limits. It goes by the counts that the file
/// declares, before anything is allocated for them.
pub fn geometry_bytes(root: &Root, scene: &Scene) -> Result<usize, GltfError> {
    let count = |index: Option<Index<Accessor>>| Some(root.accessors.get(index?.value())?.count.0);
    let (mut vertices, mut triangles, mut placements, mut split) = (0u64, 0u64, 0u64, 0u64);
    for posed in &scene.meshes {
        let copies = scene.copies(posed).max(1);
        placements = placements.saturating_add(copies);
        for primitive in &root.meshes[posed.mesh].primitives {
            let points = count(attribute(primitive, Semantic::Positions)).unwrap_or(0);
            let corners = count(primitive.indices).unwrap_or(points);
            let faces = if primitive.mode == Valid(Mode::Triangles) { corners / 3 } else { corners.saturating_sub(2) };
            vertices = vertices.saturating_add(points.saturating_mul(copies));
            triangles = triangles.saturating_add(faces.saturating_mul(copies));
            if attribute(primitive, Semantic::Normals).is_none() {
                split = split.saturating_add(faces.saturating_mul(3).saturating_sub(points).saturating_mul(copies));
            }
        }
    }
    within_limit(vertices, MAX_VERTICES, "vertices")?;
    within_limit(triangles, MAX_TRIANGLES, "triangles")?;
    within_limit(placements, MAX_VERTICES / 4, "instances")?;
    let vertices = (vertices + split).min(MAX_VERTICES as u64);
    Ok(vertices as usize * size_of::<Vertex>() + triangles as usize * size_of::<[u32; 3]>())
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

struct Baker<'a> {
    document: &'a Document<'a>,
    root: &'a Root,
    scene: &'a Scene<'a>,
    accessors: Accessors<'a>,
}

impl Baker<'_> {
    fn mesh(&self, posed: &PosedMesh) -> Result<Geometry, GltfError> {
        let joints = posed.skin.map(|skin| self.joint_matrices(skin)).transpose()?;
        let mut baked = Geometry::default();
        for primitive in &self.root.meshes[posed.mesh].primitives {
            // glTF says to pass over a primitive with no positions.
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let positions = self.accessors.floats(positions, 3)?;
            let mut triangles = self.triangles(primitive, positions.len())?;
            let mut vertices = self.vertices(primitive, &positions)?;
            self.morph(primitive, posed.weights, &mut vertices)?;
            if let Some(joints) = &joints {
                self.pose(primitive, joints, &mut vertices, &mut triangles)?;
            }
            if attribute(primitive, Semantic::Normals).is_none() {
                flatten(&mut vertices, &mut triangles);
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

    fn vertices(&self, primitive: &Primitive, positions: &[[f32; 3]]) -> Result<Vec<Vertex>, GltfError> {
        let count = positions.len();
        let normals = self.floats::<3>(primitive, Semantic::Normals, 3, count)?;
        let uvs = self.floats(primitive, Semantic::TexCoords(0), 2, count)?;
        let colors = self.floats::<4>(primitive, Semantic::Colors(0), 3, count)?;
        let material = Material::new(self.document, primitive.material)?;
        let vertex = |index: usize| Vertex {
            position: positions[index],
            normal: unit(normals.as_ref().map_or(DVec3::Y, |normals| wide(normals[index]))),
            uv: uvs.as_ref().map_or([0.0; 2], |uvs| material.uv(uvs[index])),
            color: material.color(colors.as_ref().map_or([1.0; 4], |colors| colors[index])),
        };
        let vertices: Vec<_> = (0..count).map(vertex).collect();
        if !vertices.iter().flat_map(|vertex| vertex.uv).all(f32::is_finite) {
            return malformed("a texture's transform is out of range");
        }
        Ok(vertices)
    }

    /// Adds the morph targets at their default weights.
    fn morph(&self, primitive: &Primitive, weights: &[f32], vertices: &mut [Vertex]) -> Result<(), GltfError> {
        let targets = primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0);
        let mut normals = Vec::new();
        for (target, &weight) in targets {
            if let Some(index) = target.positions {
                let offsets = one_each(self.accessors.floats::<3>(index, 3)?, &Semantic::Positions, vertices.len())?;
                for (vertex, offset) in vertices.iter_mut().zip(offsets) {
                    vertex.position = (Vec3::from(vertex.position) + Vec3::from(offset) * weight).into();
                }
            }
            if let Some(index) = target.normals {
                let offsets = one_each(self.accessors.floats::<3>(index, 3)?, &Semantic::Normals, vertices.len())?;
                normals.resize(vertices.len(), DVec3::ZERO);
                for (sum, offset) in normals.iter_mut().zip(offsets) {
                    *sum += wide(offset) * f64::from(weight);
                }
            }
        }
        for (vertex, offset) in vertices.iter_mut().zip(normals) {
            vertex.normal = unit(wide(vertex.normal) + offset);
        }
        Ok(())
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
    fn pose(
        &self,
        primitive: &Primitive,
        matrices: &[DMat4],
        vertices: &mut [Vertex],
        triangles: &mut [[u32; 3]],
    ) -> Result<(), GltfError> {
        let (mut joints, mut weights) = (Vec::new(), Vec::new());
        for set in 0.. {
            let Some(index) = attribute(primitive, Semantic::Joints(set)) else { break };
            let Some(set_weights) = self.floats::<4>(primitive, Semantic::Weights(set), 4, vertices.len())? else {
                break;
            };
            let set_joints = self.accessors.indices::<4>(index, matrices.len(), "joint")?;
            joints.push(one_each(set_joints, &Semantic::Joints(set), vertices.len())?);
            weights.push(set_weights);
        }
        if joints.is_empty() {
            return malformed("a skinned primitive has no joints or no weights");
        }
        let mut is_mirrored = Vec::with_capacity(vertices.len());
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let influences = joints.iter().flat_map(|set| set[index]).zip(weights.iter().flat_map(|set| set[index]));
            let total: f64 = influences.clone().map(|(_, weight)| f64::from(weight)).sum();
            let shares = influences.map(|(joint, weight)| matrices[joint as usize] * (f64::from(weight) / total));
            let placement =
                Placement::new(if total > 0.0 { shares.sum() } else { matrices[joints[0][index][0] as usize] });
            *vertex = placement.apply(*vertex);
            is_mirrored.push(placement.mirrors);
        }
        for triangle in triangles {
            if triangle.iter().filter(|&&corner| is_mirrored[corner as usize]).count() >= 2 {
                triangle.swap(1, 2);
            }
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

fn wide(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

fn unit(vector: DVec3) -> [f32; 3] {
    vector.normalize_or(DVec3::Y).as_vec3().into()
}

/// Gives each triangle its own normal, as glTF asks of a primitive that has none. A vertex is copied for each further
/// direction that its triangles face.
fn flatten(vertices: &mut Vec<Vertex>, triangles: &mut [[u32; 3]]) {
    let mut is_taken = vec![false; vertices.len()];
    let mut copies = foldhash::HashMap::default();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| wide(vertices[index as usize].position));
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        let direction = (normal * 1e4).round().as_ivec3().to_array();
        for corner in triangle {
            let index = *corner as usize;
            *corner = *copies.entry((index, direction)).or_insert_with(|| {
                let vertex = Vertex { normal: unit(normal), ..vertices[index] };
                if std::mem::replace(&mut is_taken[index], true) {
                    vertices.push(vertex);
                    return vertices.len() as u32 - 1;
                }
                vertices[index] = vertex;
                index as u32
            });
        }
    }
}
