//! Meshes, and the nodes and clips that a game finds by name.

use std::fmt;

use super::format::{
    ArchivedClipRecord, ArchivedMeshRecord, ArchivedModelRecord, ArchivedNodeRecord, ModelRecord, NodeRecord,
};
use super::geometry::{Geometry, MAX_TRIANGLES, MAX_VERTICES, Vertex, read_indices, read_vertices};
use super::transform::Transform;
use super::{index, unknown};
use crate::Error;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// A glTF model in its rest pose.
    Model { section: "models", noun: "model", record: ModelRecord }
}

impl ModelRecord {
    /// As [`Model::geometry`].
    pub fn geometry(&self) -> Geometry {
        let mut geometry = Geometry::default();
        for mesh in &self.meshes {
            mesh.placements.iter().for_each(|matrix| geometry.append(&mesh.vertices, &mesh.indices, *matrix));
        }
        geometry
    }
}

impl NodeRecord {
    /// As [`Node::transform`].
    pub fn transform(&self) -> Transform {
        Transform::of(self.matrix)
    }
}

impl Verify for ArchivedModelRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let (mut vertices, mut triangles) = (0u64, 0u64);
        for record in self.meshes.iter() {
            let mesh = Mesh(record);
            let is_whole = record.vertices.len() % size_of::<Vertex>() == 0 && record.indices.len() % 12 == 0;
            require(is_whole, "a mesh ends inside a vertex or a triangle")?;
            let count = mesh.vertices().len();
            require(mesh.indices().all(|index| (index as usize) < count), "a triangle has no such vertex")?;
            require(mesh.placements().all(is_finite), "a mesh's place is not finite")?;
            let copies = record.placements.len() as u64;
            vertices = vertices.saturating_add(copies * count as u64);
            triangles = triangles.saturating_add(copies * (mesh.indices().len() / 3) as u64);
        }
        require(vertices <= MAX_VERTICES as u64 && triangles <= MAX_TRIANGLES as u64, "it is too large")?;
        for node in self.nodes.iter().map(Node) {
            require(node.parent().is_none_or(|parent| parent < self.nodes.len()), "a node has no such parent")?;
            require(node.mesh().is_none_or(|mesh| mesh < self.meshes.len()), "a node has no such mesh")?;
            require(is_finite(node.matrix()), "a node's place is not finite")?;
        }
        let sizes = self.clips.iter().map(|clip| clip.duration).chain([self.radius]);
        require(sizes.map(f32::from).all(|size| (0.0..f32::INFINITY).contains(&size)), "a size is out of range")?;
        require(self.bounds.as_flattened().iter().all(|bound| bound.to_native().is_finite()), "it has no bounds")
    }
}

fn is_finite(matrix: [[f32; 4]; 4]) -> bool {
    matrix.as_flattened().iter().all(|value| value.is_finite())
}

impl Model {
    /// Its whole scene as one triangle list in model space. Allocates it, so call this while loading.
    pub fn geometry(&self) -> Geometry {
        let mut geometry = Geometry::default();
        for mesh in self.meshes() {
            mesh.placements().for_each(|matrix| geometry.append(mesh.vertex_bytes(), mesh.index_bytes(), matrix));
        }
        geometry
    }

    /// The distance from its origin to its farthest vertex, in metres.
    pub fn radius(&self) -> f32 {
        self.0.radius.to_native()
    }

    /// The lowest and the highest corner of the box around it, in metres.
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        self.0.bounds.map(|corner| corner.map(f32::from))
    }

    /// Its meshes, in the file's order. Allocates nothing.
    pub fn meshes(&self) -> impl ExactSizeIterator<Item = Mesh<'_>> + Clone {
        self.0.meshes.iter().map(Mesh)
    }

    /// Its objects, empties and bones, in the file's order. Allocates nothing.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> + Clone {
        self.0.nodes.iter().map(Node)
    }

    /// Its animations, in the file's order. Allocates nothing.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = Clip<'_>> + Clone {
        self.0.clips.iter().map(Clip)
    }

    /// The first node of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates. List the node under the model's
    /// `requires` to have the build rule that out.
    pub fn node(&self, name: &str) -> Result<Node<'_>, Error> {
        self.nodes().find(|node| node.name() == Some(name)).ok_or_else(|| unknown("node", name))
    }

    /// The first clip of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// As for [`node`](Self::node).
    pub fn clip(&self, name: &str) -> Result<Clip<'_>, Error> {
        self.clips().find(|clip| clip.name() == Some(name)).ok_or_else(|| unknown("clip", name))
    }
}

/// A triangle list of a [`Model`], in its own space. None of its methods allocates.
#[derive(Clone, Copy)]
pub struct Mesh<'a>(&'a ArchivedMeshRecord);

/// An object, empty or bone of a [`Model`]. None of its methods allocates.
#[derive(Clone, Copy)]
pub struct Node<'a>(&'a ArchivedNodeRecord);

/// An animation of a [`Model`]. The bundle has its name and length; the host's animation system plays it.
#[derive(Clone, Copy)]
pub struct Clip<'a>(&'a ArchivedClipRecord);

impl fmt::Debug for Mesh<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Mesh").field(&self.0.name.as_str()).finish()
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(&self.0.name.as_str()).finish()
    }
}

impl fmt::Debug for Clip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Clip").field(&self.0.name.as_str()).finish()
    }
}

/// A part with no name is stored with an empty one.
fn name(stored: &str) -> Option<&str> {
    if stored.is_empty() { None } else { Some(stored) }
}

impl<'a> Mesh<'a> {
    /// The name that the artist gave it, if any.
    pub fn name(self) -> Option<&'a str> {
        name(&self.0.name)
    }

    /// Its corners.
    pub fn vertices(self) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        read_vertices(self.vertex_bytes())
    }

    /// Three for each triangle, counter-clockwise.
    pub fn indices(self) -> impl ExactSizeIterator<Item = u32> + Clone {
        read_indices(self.index_bytes())
    }

    /// The contents of a vertex buffer: little-endian [`Vertex`] values.
    pub fn vertex_bytes(self) -> &'a [u8] {
        &self.0.vertices
    }

    /// The contents of an index buffer: little-endian `u32` values.
    pub fn index_bytes(self) -> &'a [u8] {
        &self.0.indices
    }

    /// A column-major matrix into model space for each time that the scene shows it.
    pub fn placements(self) -> impl ExactSizeIterator<Item = [[f32; 4]; 4]> + Clone {
        self.0.placements.iter().map(|matrix| matrix.map(|column| column.map(f32::from)))
    }
}

impl<'a> Node<'a> {
    /// The name that the artist gave it, if any.
    pub fn name(self) -> Option<&'a str> {
        name(&self.0.name)
    }

    /// Its parent's position among [`Model::nodes`].
    pub fn parent(self) -> Option<usize> {
        index(&self.0.parent)
    }

    /// Its mesh's position among [`Model::meshes`].
    pub fn mesh(self) -> Option<usize> {
        index(&self.0.mesh)
    }

    /// Where it rests in model space, with its parents applied, as a column-major matrix.
    pub fn matrix(self) -> [[f32; 4]; 4] {
        self.0.matrix.map(|column| column.map(f32::from))
    }

    /// The same as a position, rotation and scale.
    pub fn transform(self) -> Transform {
        Transform::of(self.matrix())
    }
}

impl<'a> Clip<'a> {
    /// The name that the artist gave it, if any.
    pub fn name(self) -> Option<&'a str> {
        name(&self.0.name)
    }

    /// The time of its last key, in seconds.
    pub fn duration(self) -> f32 {
        self.0.duration.to_native()
    }
}
