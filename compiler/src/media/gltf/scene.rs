//! The tree of nodes in its rest pose.

use foldhash::HashMap;
use fwc_runtime::assets::format::NodeRecord;
use glam::{DMat4, DQuat, DVec3, DVec4, Vec3};
use gltf::json::{Accessor, Index, Node, Root, Skin};
use serde_json::Value as Json;

use super::accessor::Accessors;
use super::{Document, GltfError, follow, label, malformed, within_limit};

const MAX_NODES: usize = 65_536;
/// Far beyond any model, and small enough that no product of a matrix's entries overflows.
const MAX_ENTRY: f64 = 1e12;

/// A mesh as some nodes show it. Nodes that give one mesh different skins or morph weights need a copy each.
pub struct PosedMesh<'a> {
    pub mesh: usize,
    pub skin: Option<Index<Skin>>,
    pub weights: &'a [f32],
    /// The nodes of the default scene that show it.
    users: Vec<usize>,
}

pub struct Scene<'a> {
    root: &'a Root,
    json: &'a Json,
    parents: Vec<Option<u32>>,
    /// Each node's matrix in model space.
    pub matrices: Vec<DMat4>,
    /// The file's meshes in order, and then the further copies.
    pub meshes: Vec<PosedMesh<'a>>,
    /// Each node's place among those.
    mesh_of: Vec<Option<u32>>,
    scale: DMat4,
}

impl<'a> Scene<'a> {
    pub fn new(document: &'a Document, scale: f64) -> Result<Self, GltfError> {
        let root = &document.root;
        let nodes = &root.nodes;
        within_limit(nodes.len() as u64, MAX_NODES, "nodes")?;
        let name = |index: usize| label("node", index, nodes[index].name.as_deref());
        let parents = parents(nodes)?;
        let scale = DMat4::from_scale(DVec3::splat(scale));

        // A file with no scene is a library of nodes, and all of them count.
        let mut is_shown = vec![root.scenes.is_empty(); nodes.len()];
        if !root.scenes.is_empty() {
            for &top in &follow(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes {
                follow(nodes, top, "node")?;
                is_shown[top.value()] = true;
            }
        }

        let mut matrices = vec![None; nodes.len()];
        let tops = (0..nodes.len()).filter(|index| parents[*index].is_none());
        let mut pending: Vec<_> = tops.map(|index| (index, scale)).collect();
        while let Some((index, parent)) = pending.pop() {
            let matrix = parent * local_matrix(&nodes[index]);
            if !is_in_range(matrix) {
                return malformed(format!("the transform of {} is out of range", name(index)));
            }
            matrices[index] = Some(matrix);
            for child in children(&nodes[index]).map(|child| child.value()) {
                is_shown[child] |= is_shown[index];
                pending.push((child, matrix));
            }
        }
        if let Some(index) = matrices.iter().position(Option::is_none) {
            return malformed(format!("the parents of {} go round in a circle", name(index)));
        }

        let (meshes, mesh_of) = pose_meshes(root, &is_shown)?;
        let matrices = matrices.into_iter().flatten().collect();
        Ok(Self { root, json: &document.json, parents, matrices, meshes, mesh_of, scale })
    }

    /// How many times the model shows a mesh.
    pub fn copies(&self, mesh: &PosedMesh) -> u64 {
        if self.root.nodes.is_empty() || mesh.skin.is_some() {
            return 1;
        }
        mesh.users.iter().map(|&node| self.instance_count(node).unwrap_or(1)).fold(0, u64::saturating_add)
    }

    /// The matrices of those copies.
    pub fn placements(&self, mesh: &PosedMesh, accessors: &Accessors) -> Result<Vec<[[f32; 4]; 4]>, GltfError> {
        // Its joints have put it in model space, and glTF ignores a skinned node's own transform.
        if mesh.skin.is_some() {
            return Ok(vec![narrow(DMat4::IDENTITY)]);
        }
        if self.root.nodes.is_empty() {
            return Ok(vec![narrow(self.scale)]);
        }
        let mut placements = Vec::new();
        for &node in &mesh.users {
            for instance in self.instances(node, accessors)? {
                let matrix = self.matrices[node] * instance;
                if !is_in_range(matrix) {
                    return malformed("the transform of an instance is out of range");
                }
                placements.push(narrow(matrix));
            }
        }
        Ok(placements)
    }

    /// An accessor of a node's `EXT_mesh_gpu_instancing`.
    fn instancing(&self, node: usize, attribute: &str) -> Option<Index<Accessor>> {
        let index =
            self.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][attribute].as_u64()?;
        Some(Index::new(index.try_into().unwrap_or(u32::MAX)))
    }

    fn instance_count(&self, node: usize) -> Option<u64> {
        let index =
            ["TRANSLATION", "ROTATION", "SCALE"].iter().find_map(|attribute| self.instancing(node, attribute))?;
        Some(self.root.accessors.get(index.value()).map_or(0, |accessor| accessor.count.0))
    }

    /// Each copy of a node's mesh, in the node's own space.
    fn instances(&self, node: usize, accessors: &Accessors) -> Result<Vec<DMat4>, GltfError> {
        let Some(count) = self.instance_count(node) else { return Ok(vec![DMat4::IDENTITY]) };
        let read = |attribute: &str, width: usize, default: [f32; 4]| match self.instancing(node, attribute) {
            Some(index) => accessors.floats::<4>(index, width),
            None => Ok(vec![default; count as usize]),
        };
        let translations = read("TRANSLATION", 3, [0.0; 4])?;
        let (rotations, scales) = (read("ROTATION", 4, [0.0, 0.0, 0.0, 1.0])?, read("SCALE", 3, [1.0; 4])?);
        if rotations.len() != translations.len() || scales.len() != translations.len() {
            return malformed("the attributes of a node's instances differ in length");
        }
        let matrix = |index: usize| {
            compose(Vec3::from_slice(&translations[index]), rotations[index], Vec3::from_slice(&scales[index]))
        };
        Ok((0..translations.len()).map(matrix).collect())
    }

    pub fn nodes(&self) -> Vec<NodeRecord> {
        let record = |(index, node): (usize, &Node)| NodeRecord {
            name: node.name.clone().unwrap_or_default(),
            parent: self.parents[index],
            mesh: self.mesh_of[index],
            matrix: narrow(self.matrices[index]),
        };
        self.root.nodes.iter().enumerate().map(record).collect()
    }
}

/// Each distinct pose of each mesh, and each node's place among them.
fn pose_meshes<'a>(root: &'a Root, is_shown: &[bool]) -> Result<(Vec<PosedMesh<'a>>, Vec<Option<u32>>), GltfError> {
    let at_rest = |mesh: usize| {
        let weights = root.meshes[mesh].weights.as_deref().unwrap_or_default();
        PosedMesh { mesh, skin: None, weights, users: Vec::new() }
    };
    let mut meshes: Vec<_> = (0..root.meshes.len()).map(at_rest).collect();
    let mut mesh_of = vec![None; root.nodes.len()];
    let mut known = HashMap::default();
    for (index, node) in root.nodes.iter().enumerate() {
        let Some(mesh) = node.mesh else { continue };
        follow(&root.meshes, mesh, "mesh")?;
        let mut place = mesh.value();
        if is_shown[index] {
            let weights = node.weights.as_deref().unwrap_or(at_rest(place).weights);
            let key = (place, node.skin.map(|skin| skin.value()), bytemuck::cast_slice::<f32, u32>(weights));
            place = *known.entry(key).or_insert_with(|| {
                let posed = PosedMesh { mesh: place, skin: node.skin, weights, users: Vec::new() };
                if meshes[place].users.is_empty() {
                    meshes[place] = posed;
                    return place;
                }
                meshes.push(posed);
                meshes.len() - 1
            });
            meshes[place].users.push(index);
        }
        mesh_of[index] = Some(place as u32);
    }
    Ok((meshes, mesh_of))
}

fn is_in_range(matrix: DMat4) -> bool {
    matrix.to_cols_array().iter().all(|entry| entry.abs() <= MAX_ENTRY)
}

fn children(node: &Node) -> impl Iterator<Item = Index<Node>> {
    node.children.iter().flatten().copied()
}

fn parents(nodes: &[Node]) -> Result<Vec<Option<u32>>, GltfError> {
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in children(node) {
            let name = follow(nodes, child, "node")?.name.as_deref();
            if parents[child.value()].replace(index as u32).is_some() {
                return malformed(format!("{} has two parents", label("node", child.value(), name)));
            }
        }
    }
    Ok(parents)
}

/// glTF's matrices are affine, so the last row is not read.
pub fn affine(columns: [f32; 16]) -> DMat4 {
    glam::DAffine3::from_mat4(DMat4::from_cols_array(&columns.map(f64::from))).into()
}

fn local_matrix(node: &Node) -> DMat4 {
    let (translation, scale) =
        (node.translation.map_or(Vec3::ZERO, Vec3::from), node.scale.map_or(Vec3::ONE, Vec3::from));
    node.matrix.map(affine).unwrap_or_else(|| compose(translation, node.rotation.unwrap_or_default().0, scale))
}

fn compose(translation: Vec3, rotation: [f32; 4], scale: Vec3) -> DMat4 {
    let rotation = DQuat::from_vec4(DVec4::from(rotation.map(f64::from)).normalize_or(DVec4::W));
    DMat4::from_scale_rotation_translation(scale.as_dvec3(), rotation, translation.as_dvec3())
}

fn narrow(matrix: DMat4) -> [[f32; 4]; 4] {
    matrix.to_cols_array_2d().map(|column| column.map(|entry| entry as f32))
}
