//! The tree of nodes in its rest pose.

use fwc_runtime::assets::format::NodeRecord;
use glam::{DMat4, DQuat, DVec3, DVec4, Vec3};
use gltf::json::{Index, Node, Root, Skin};

use super::{GltfError, follow, label, malformed, within_limit};

const MAX_NODES: usize = 65_536;
/// Far beyond any model, and small enough that no product of a matrix's entries overflows.
const MAX_ENTRY: f64 = 1e12;

pub struct Scene<'a> {
    root: &'a Root,
    parents: Vec<Option<u32>>,
    /// Each node's matrix in model space.
    pub matrices: Vec<DMat4>,
    /// For each mesh, the nodes of the default scene that show it.
    pub users: Vec<Vec<usize>>,
    scale: DMat4,
}

impl<'a> Scene<'a> {
    pub fn new(root: &'a Root, scale: f64) -> Result<Self, GltfError> {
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
            if !matrix.to_cols_array().iter().all(|entry| entry.abs() <= MAX_ENTRY) {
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

        let mut users = vec![Vec::new(); root.meshes.len()];
        for (index, mesh) in nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.mesh?))) {
            follow(&root.meshes, mesh, "mesh")?;
            users[mesh.value()].extend(is_shown[index].then_some(index));
        }
        Ok(Self { root, parents, matrices: matrices.into_iter().flatten().collect(), users, scale })
    }

    /// The skin that poses a mesh.
    pub fn skin(&self, mesh: usize) -> Option<Index<Skin>> {
        self.users[mesh].iter().find_map(|node| self.root.nodes[*node].skin)
    }

    /// How many times the model shows a mesh.
    pub fn copies(&self, mesh: usize) -> usize {
        if self.root.nodes.is_empty() || self.skin(mesh).is_some() { 1 } else { self.users[mesh].len() }
    }

    /// The matrices of those copies, for each mesh.
    pub fn placements(&self) -> impl Iterator<Item = Vec<[[f32; 4]; 4]>> {
        self.users.iter().enumerate().map(|(mesh, users)| match self.skin(mesh) {
            // Its joints have put it in model space, and glTF ignores a skinned node's own transform.
            Some(_) => vec![narrow(DMat4::IDENTITY)],
            None if self.root.nodes.is_empty() => vec![narrow(self.scale)],
            None => users.iter().map(|node| narrow(self.matrices[*node])).collect(),
        })
    }

    pub fn nodes(&self) -> Vec<NodeRecord> {
        let record = |(index, node): (usize, &Node)| NodeRecord {
            name: node.name.clone().unwrap_or_default(),
            parent: self.parents[index],
            mesh: node.mesh.map(|mesh| mesh.value() as u32),
            matrix: narrow(self.matrices[index]),
        };
        self.root.nodes.iter().enumerate().map(record).collect()
    }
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
    let rotation = DVec4::from(node.rotation.unwrap_or_default().0.map(f64::from));
    node.matrix.map(affine).unwrap_or_else(|| {
        DMat4::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            DQuat::from_vec4(rotation.normalize_or(DVec4::W)),
            node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        )
    })
}

fn narrow(matrix: DMat4) -> [[f32; 4]; 4] {
    matrix.to_cols_array_2d().map(|column| column.map(|entry| entry as f32))
}
