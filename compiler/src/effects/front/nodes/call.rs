//! What a node is given when it is built: its checked inputs and the graph around it.

use foldhash::HashMap;

use super::{Node, Stage, Surface, Value};
use crate::diagnostics::Code;
use crate::diagnostics::suggest::nearest;
use crate::effects::front::{Parameters, TextureInfo};
use crate::effects::ir::{Bool, Builder, Float, Id, Inherit, Input, Matrix, Space, Uint, Vector};

/// The graph that a node is being built into.
pub(crate) struct GraphContext<'a> {
    pub(crate) ir: &'a Builder,
    /// `None` while a subgraph is checked by itself.
    pub(crate) stage: Option<Stage>,
    pub(crate) space: Space,
    pub(crate) parameters: Option<&'a Parameters>,
    pub(crate) inherits: Vec<Inherit>,
    /// The `hit` of every collider so far.
    pub(crate) hits: Vec<Bool<'a>>,
    /// The texture in each slot.
    pub(crate) textures: Vec<TextureInfo>,
    /// Coordinates that lie in one cell of a sheet, with that cell's rectangle.
    pub(super) cells: HashMap<[Id; 2], Vector<'a>>,
    /// Whether any node has made a matrix that may be a reflection.
    pub(crate) has_reflection: bool,
    /// Where the shape is drawn, as far as a render graph has said by now.
    pub(crate) drawn_at: Option<Vector<'a>>,
}

impl<'a> GraphContext<'a> {
    pub(crate) fn new(ir: &'a Builder, stage: Option<Stage>, space: Space, parameters: Option<&'a Parameters>) -> Self {
        GraphContext {
            ir,
            stage,
            space,
            parameters,
            inherits: Vec::new(),
            hits: Vec::new(),
            textures: Vec::new(),
            cells: HashMap::default(),
            has_reflection: false,
            drawn_at: None,
        }
    }

    pub(crate) fn emitter_matrix(&self) -> Matrix<'a> {
        Matrix::input(self.ir, Input::EmitterMatrix)
    }

    fn is_local(&self) -> bool {
        self.stage == Some(Stage::Spawn) || self.space == Space::Local
    }

    /// From the frame that this graph's positions are in to the world.
    pub(crate) fn graph_to_world(&self) -> Matrix<'a> {
        if self.is_local() { self.emitter_matrix() } else { Matrix::identity(self.ir) }
    }

    fn world_to_graph(&self) -> Matrix<'a> {
        if self.is_local() { self.emitter_matrix().inverse() } else { Matrix::identity(self.ir) }
    }

    pub(super) fn direction_from_world(&self, direction: Vector<'a>) -> Vector<'a> {
        self.world_to_graph().apply(direction)
    }

    pub(super) fn point_from_world(&self, point: Vector<'a>) -> Vector<'a> {
        self.world_to_graph().apply_to_point(point)
    }

    /// The camera's pose in the world.
    pub(crate) fn camera(&self) -> Matrix<'a> {
        Matrix::input(self.ir, Input::InverseView)
    }
}

/// A texture that a graph samples.
#[derive(Clone)]
pub(crate) struct TextureSlot<'a> {
    pub(crate) slot: u16,
    /// The part to use, as u, v, width and height.
    pub(crate) region: Option<Vector<'a>>,
}

#[derive(Clone)]
pub(crate) enum Argument<'a> {
    Value(Value<'a>),
    Text(String),
    Texture(TextureSlot<'a>),
    Surface(Surface),
}

/// A mistake that only the node itself can see.
pub(crate) struct NodeError {
    pub(crate) code: Code,
    pub(crate) socket: usize,
    /// Which of the input's values, when it has several.
    pub(crate) nth: usize,
    pub(crate) message: String,
    pub(crate) label: Option<String>,
    pub(crate) help: Option<String>,
}

impl NodeError {
    /// Offers the nearest of `known`, or else gives `help`.
    pub(super) fn suggest<'k>(&mut self, name: &str, known: impl IntoIterator<Item = &'k str>, help: &str) {
        self.label = nearest(name, known).map(|near| format!("did you mean {near:?}?"));
        self.help = self.label.is_none().then(|| help.to_owned());
    }
}

/// The accessors panic when a node asks for an input that it did not declare, or as another kind.
/// No content can cause that, and the tests build every node.
pub(crate) struct Call<'c, 'a> {
    pub(crate) ir: &'a Builder,
    pub(crate) context: &'c mut GraphContext<'a>,
    pub(crate) node: &'static Node,
    /// Each with the index of its socket. Values have been fitted to their sockets.
    pub(crate) arguments: &'c [(usize, Argument<'a>)],
    /// Tells this use of a node from every other, for random values.
    pub(crate) salt: u32,
    pub(crate) fault: Option<NodeError>,
}

impl<'c, 'a> Call<'c, 'a> {
    fn index(&self, name: &str) -> usize {
        self.node.socket(name).expect("the node declares this input")
    }

    /// Everything given for an input: nothing, one argument, or several for keys and variadic inputs.
    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &'c Argument<'a>> + use<'c, 'a> {
        let index = self.index(name);
        self.arguments.iter().filter(move |(socket, _)| *socket == index).map(|(_, argument)| argument)
    }

    pub(super) fn values(&self, name: &str) -> impl Iterator<Item = &'c Value<'a>> + use<'c, 'a> {
        self.all(name).filter_map(|argument| match argument {
            Argument::Value(value) => Some(value),
            _ => None,
        })
    }

    pub(super) fn given(&self, name: &str) -> Option<&'c Value<'a>> {
        self.values(name).next()
    }

    pub(super) fn given_vector(&self, name: &str) -> Option<Vector<'a>> {
        self.given(name)?.numbers()
    }

    pub(super) fn given_text(&self, name: &str) -> Option<&'c str> {
        match self.all(name).next()? {
            Argument::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn value(&self, name: &str) -> Value<'a> {
        self.given(name).expect("the input has a value").clone()
    }

    pub(super) fn vector(&self, name: &str) -> Vector<'a> {
        self.given_vector(name).expect("the input is a vector")
    }

    pub(super) fn float(&self, name: &str) -> Float<'a> {
        self.vector(name)[0]
    }

    /// A vector of any length as a unit vector. Zero gives +Y.
    pub(super) fn direction(&self, name: &str) -> Vector<'a> {
        self.vector(name).direction_or(self.ir.vector(super::definition::UP))
    }

    pub(super) fn bool(&self, name: &str) -> Bool<'a> {
        self.value(name).bool().expect("the input is a condition")
    }

    pub(super) fn matrix(&self, name: &str) -> Matrix<'a> {
        self.value(name).matrix().expect("the input is a matrix")
    }

    pub(super) fn whole(&self, name: &str) -> u32 {
        self.float(name).known().expect("the input is fixed") as u32
    }

    pub(super) fn flag(&self, name: &str) -> bool {
        self.bool(name).known().expect("the input is fixed")
    }

    pub(super) fn text(&self, name: &str) -> &'c str {
        self.given_text(name).expect("the input is a word")
    }

    /// Bits that belong to this particle, this node and `draw`.
    pub(super) fn random_bits(&self, draw: usize) -> Uint<'a> {
        let salt = self.salt.wrapping_add((draw as u32).wrapping_mul(0x9e37_79b9));
        (self.ir.seed() ^ salt).scramble()
    }

    /// A number from 0 up to 1 that belongs to this particle, this node and `draw`.
    pub(super) fn random(&self, draw: usize) -> Float<'a> {
        self.random_bits(draw).unit()
    }

    /// Reports a mistake in an input. Whatever the node then returns is ignored.
    pub(super) fn reject(&mut self, code: Code, name: &str, message: String) -> &mut NodeError {
        let socket = self.index(name);
        self.fault.insert(NodeError { code, socket, nth: 0, message, label: None, help: None })
    }
}
