//! Node graphs: how particles are born, move and look.

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::{Definition, Dynamic};

/// A value in a graph: a number, `true` or `false`, a list that makes a vector, a colour such as
/// `"#ff8040"`, the name of a node, or a node.
///
/// The compiler checks it against the node catalogue, and publishes a schema made from that.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct NodeInput(pub Dynamic);

impl JsonSchema for NodeInput {
    fn schema_name() -> Cow<'static, str> {
        "NodeInput".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "x-dynamic": true })
    }
}

/// Values by name.
pub type NamedInputs = IndexMap<String, NodeInput>;

/// Runs once for each particle, at its birth, in the emitter's own frame.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnGraph {
    /// Nodes with names, for wiring one value to several inputs.
    #[serde(default)]
    pub nodes: NamedInputs,
    /// Where the particle starts, in metres. By default, at the emitter.
    pub position: Option<NodeInput>,
    /// The far end of a `Beam`, or the far edge of a `Ribbon`, in metres. It keeps its offset from the particle.
    pub end: Option<NodeInput>,
    /// How long the particle lives, in seconds.
    pub lifetime: NodeInput,
    /// Its starting velocity in metres a second. This is the attribute `velocity`, and turns with the emitter.
    pub velocity: Option<NodeInput>,
    /// Values of one to four floats that the particle carries. Those that nothing reads are not stored.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 32))]
    pub attributes: NamedInputs,
}

/// Runs for each particle on every step: `velocity`, `forces`, `position` and `colliders` in that order.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateGraph {
    /// Nodes with names, for wiring one value to several inputs.
    #[serde(default)]
    pub nodes: NamedInputs,
    /// The velocity that `forces` start from, in metres a second. By default, the particle's own.
    pub velocity: Option<NodeInput>,
    /// Force nodes. Each changes the velocity that the one before it gave.
    #[serde(default)]
    pub forces: Vec<NodeInput>,
    /// Where the step ends before any collision, in metres. By default the particle moves by its velocity.
    pub position: Option<NodeInput>,
    /// Collider nodes. Each changes the position and velocity that the one before it gave.
    #[serde(default)]
    pub colliders: Vec<NodeInput>,
    /// New values for attributes. The rest keep theirs.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 32))]
    pub attributes: NamedInputs,
    /// A condition that ends the particle's life early.
    pub kill: Option<NodeInput>,
    /// The condition that starts collision reactions. By default, that any collider was struck.
    pub hit: Option<NodeInput>,
}

/// How a particle looks.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RenderGraph {
    /// Nodes with names, for wiring one value to several inputs.
    #[serde(default)]
    pub nodes: NamedInputs,
    /// Its linear colour and alpha.
    pub color: NodeInput,
    /// Multiplies the colour but not the alpha. Above 1 it glows, where the host has bloom.
    pub intensity: Option<NodeInput>,
    /// Metres across: one float, width and height, or all three axes. By default 1. A strip's width is the first.
    pub size: Option<NodeInput>,
    /// Degrees about the shape's own Z: anticlockwise, for a quad that faces the camera. A strip rolls about its length.
    pub roll: Option<NodeInput>,
    /// A mat3 that turns the shape. By default a quad faces the camera and other shapes are not turned. A strip's width lies along its Y axis.
    pub orientation: Option<NodeInput>,
    /// Where it is drawn, in metres. By default, where the particle is.
    pub position: Option<NodeInput>,
    /// The far end of a beam, or the far edge of a ribbon or trail, in metres in the same space as `position`.
    pub end: Option<NodeInput>,
    /// A direction that a strip turns its face to, such as `[0, 1, 0]` for a track on the ground. By default, the camera.
    pub facing: Option<NodeInput>,
    /// A mat4 in place of `position` and `orientation`.
    pub transform: Option<NodeInput>,
    /// Where each vertex goes in the shape's own frame, before `size`. By default `VertexPosition`.
    pub vertex: Option<NodeInput>,
    /// From 0, which covers the scene, to 1, which adds to it. By default the blend mode says.
    pub additivity: Option<NodeInput>,
    /// Pixels whose alpha is below this are not drawn.
    pub alpha_threshold: Option<NodeInput>,
    /// Pixels whose alpha is below this cast no shadow.
    pub shadow_threshold: Option<NodeInput>,
}

/// A value that the game or the timeline can change while the effect plays.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ParameterDef {
    /// Its value until it is set. This gives its width, too.
    pub default: Literal,
    /// Lower values are raised to this. One number serves every component.
    pub min: Option<Literal>,
    /// Higher values are lowered to this. A parameter that affects lifetimes, rates, speeds or sizes needs a range, so that capacity and bounds can be derived.
    pub max: Option<Literal>,
}

/// A number, a vector or a colour.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Literal {
    /// One float.
    Number(#[schemars(range(min = -1e9, max = 1e9))] f32),
    /// One to four floats.
    Vector(#[schemars(length(min = 1, max = 4), inner(range(min = -1e9, max = 1e9)))] Vec<f32>),
    /// An sRGB colour, `"#rrggbb"` or `"#rrggbbaa"`, which is four floats.
    Color(String),
}

/// A piece of graph that any effect can use, through the `Subgraph` node.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SubgraphDef {
    /// What each use supplies. Its nodes wire to these by name.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub inputs: IndexMap<String, SubgraphInput>,
    /// Nodes with names, for wiring one value to several inputs.
    #[serde(default)]
    pub nodes: NamedInputs,
    /// Its result.
    pub output: Option<NodeInput>,
    /// Results with names, read as `"node.name"`. Without `output`, the first is its result.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub outputs: NamedInputs,
}

impl Definition for SubgraphDef {
    const KIND: &'static str = "subgraphs";
    const NOUN: &'static str = "subgraph";
}

/// One input of a subgraph.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SubgraphInput {
    /// What it accepts. By default anything, and then a wrong type is reported inside the subgraph.
    pub r#type: Option<ValueType>,
    /// Its value when a use leaves it out. Without one, it is required.
    pub default: Option<NodeInput>,
}

/// The type of a value in a graph.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub enum ValueType {
    /// One float.
    Float,
    /// Two floats.
    Vec2,
    /// Three floats.
    Vec3,
    /// Four floats.
    Color,
    /// A condition.
    Bool,
    /// A rotation or scale.
    Mat3,
    /// A whole transform.
    Mat4,
}
