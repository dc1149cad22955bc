//! The node catalogue. Each node is defined once, here, with its inputs, its documentation and the
//! IR that it builds; the checker, the JSON Schema and the node reference all read that definition.

mod call;
mod collide;
mod color;
mod curves;
// The editor reads the catalogue.
#[doc(hidden)]
mod definition;
mod forces;
mod lattice;
mod launch;
mod light;
mod logic;
mod math;
mod matrices;
mod noise;
mod orient;
mod random;
mod shapes;
mod sources;
mod surface;
mod textures;
mod value;

use std::sync::LazyLock;

use foldhash::HashMap;

pub(crate) use call::{Argument, Call, GraphContext, TextureSlot};
pub(crate) use definition::{Build, State};
pub use definition::{Fallback, Node, Role, Socket, SocketType, Stage, Stages};
pub(crate) use forces::advance;
pub(crate) use surface::Surface;
pub(crate) use value::Value;

/// Nodes that are documented together.
#[doc(hidden)]
pub struct Family {
    pub title: &'static str,
    pub(crate) about: &'static str,
    pub nodes: Vec<Node>,
}

/// The whole catalogue.
pub static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    vec![
        sources::sources(),
        sources::emitter(),
        random::family(),
        math::arithmetic(),
        math::functions(),
        math::shaping(),
        logic::family(),
        curves::family(),
        noise::family(),
        shapes::family(),
        launch::family(),
        forces::family(),
        collide::colliders(),
        collide::kill_volumes(),
        textures::family(),
        color::colors(),
        color::masks(),
        light::family(),
        orient::family(),
        matrices::family(),
    ]
});

pub(crate) fn all() -> impl Iterator<Item = &'static Node> {
    FAMILIES.iter().flat_map(|family| &family.nodes)
}

/// The node with this name.
pub fn find(name: &str) -> Option<&'static Node> {
    static BY_NAME: LazyLock<HashMap<&str, &Node>> = LazyLock::new(|| all().map(|node| (node.name, node)).collect());
    BY_NAME.get(name).copied()
}
