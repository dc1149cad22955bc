//! How a node and its inputs are declared.

use super::{Call, Value};
use crate::effects::ir::{Attribute, Bool, Float, Matrix, Vector};

/// Which of an emitter's graphs is being compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Spawn,
    Update,
    Render,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Stage::Spawn => "spawn",
            Stage::Update => "update",
            Stage::Render => "render",
        }
    }
}

/// The graphs that a node may be used in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stages {
    All,
    AfterBirth,
    Only(Stage),
}

impl Stages {
    pub fn allows(self, stage: Stage) -> bool {
        match self {
            Stages::All => true,
            Stages::AfterBirth => stage != Stage::Spawn,
            Stages::Only(only) => stage == only,
        }
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Stages::All => "any",
            Stages::AfterBirth => "update and render",
            Stages::Only(stage) => stage.name(),
        }
    }
}

/// What an input accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SocketType {
    Float,
    Vec2,
    Vec3,
    /// Three floats; with two, the depth is the width.
    Size,
    /// Four floats; three get an alpha of 1.
    Color,
    /// Three floats; four lose their alpha.
    Rgb,
    /// One to four floats, as many as the node's other inputs of this kind.
    Shared,
    Bool,
    Mat3,
    Mat4,
    Matrix,
    Anything,
    /// A whole number in this range, known when compiling.
    Whole(u32, u32),
    /// A condition known when compiling.
    Flag,
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    Name,
    /// A list of `(time, value)` keys whose values are of the given kind.
    Keys(&'static SocketType),
    /// The id of a texture.
    Texture,
    /// The id of a model.
    Model,
    /// The inputs of a subgraph, by name.
    Inputs,
}

impl SocketType {
    /// The name of the type in the node reference.
    pub fn label(self) -> String {
        match self {
            SocketType::Float => "float",
            SocketType::Vec2 => "vec2",
            SocketType::Vec3 | SocketType::Size => "vec3",
            SocketType::Color => "colour",
            SocketType::Rgb => "rgb",
            SocketType::Shared => "T",
            SocketType::Bool => "bool",
            SocketType::Mat3 => "mat3",
            SocketType::Mat4 => "mat4",
            SocketType::Matrix => "matrix",
            SocketType::Anything => "any",
            SocketType::Whole(least, most) => return format!("{least} to {most}"),
            SocketType::Flag => "flag",
            SocketType::Choice(words) => return words.join(", "),
            SocketType::Name => "name",
            SocketType::Keys(_) => "keys",
            SocketType::Texture => "texture id",
            SocketType::Model => "model id",
            SocketType::Inputs => "map",
        }
        .to_owned()
    }
}

/// What stands in for an input that the author left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fallback {
    Required,
    /// The node does without it.
    Absent,
    Numbers(&'static [f32]),
    Flag(bool),
    Word(&'static str),
    /// A node that needs no inputs.
    Node(&'static str),
}

impl Fallback {
    /// As an author would write it.
    pub fn spelling(self) -> Option<String> {
        match self {
            Fallback::Required | Fallback::Absent => None,
            Fallback::Numbers([number]) => Some(number.to_string()),
            Fallback::Numbers(numbers) => {
                Some(format!("[{}]", numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(", ")))
            }
            Fallback::Flag(flag) => Some(flag.to_string()),
            Fallback::Word(word) | Fallback::Node(word) => Some(word.to_owned()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Socket {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: SocketType,
    pub fallback: Fallback,
    /// The least and the most that a fixed number may be. One that is worked out while playing is not checked.
    pub range: [f32; 2],
    /// Whether one number in place of the vector is likely a mistake.
    pub(crate) is_direction: bool,
}

pub(crate) const fn socket(name: &'static str, kind: SocketType, about: &'static str) -> Socket {
    let fallback = match kind {
        SocketType::Choice(words) => Fallback::Word(words[0]),
        SocketType::Flag => Fallback::Flag(false),
        _ => Fallback::Required,
    };
    let range = match kind {
        SocketType::Whole(least, most) => [least as f32, most as f32],
        _ => [f32::NEG_INFINITY, f32::INFINITY],
    };
    Socket { name, about, kind, fallback, range, is_direction: false }
}

pub(super) const fn float(name: &'static str, about: &'static str) -> Socket {
    socket(name, SocketType::Float, about)
}

pub(super) const fn vec3(name: &'static str, about: &'static str) -> Socket {
    socket(name, SocketType::Vec3, about)
}

pub(super) const fn direction(name: &'static str, about: &'static str) -> Socket {
    Socket { is_direction: true, ..vec3(name, about) }
}

pub(super) const fn shared(name: &'static str, about: &'static str) -> Socket {
    socket(name, SocketType::Shared, about)
}

impl Socket {
    pub(super) const fn falling_back(self, fallback: Fallback) -> Socket {
        Socket { fallback, ..self }
    }

    pub(super) const fn or(self, numbers: &'static [f32]) -> Socket {
        self.falling_back(Fallback::Numbers(numbers))
    }

    pub(super) const fn or_node(self, name: &'static str) -> Socket {
        self.falling_back(Fallback::Node(name))
    }

    pub(super) const fn optional(self) -> Socket {
        self.falling_back(Fallback::Absent)
    }

    pub(super) const fn between(self, least: f32, most: f32) -> Socket {
        Socket { range: [least, most], ..self }
    }

    pub(super) const fn not_negative(self) -> Socket {
        self.between(0.0, f32::INFINITY)
    }

    /// Its type and range, as the node reference gives them.
    pub fn label(&self) -> String {
        match (self.kind, self.range) {
            (SocketType::Whole(..), _) | (_, [f32::NEG_INFINITY, _]) => self.kind.label(),
            (kind, [least, f32::INFINITY]) => format!("{}, at least {least}", kind.label()),
            (kind, [least, most]) => format!("{}, {least} to {most}", kind.label()),
        }
    }
}

pub(super) const ORIGIN: &[f32] = &[0.0, 0.0, 0.0];
pub(super) const UP: &[f32] = &[0.0, 1.0, 0.0];
pub(super) const CENTER: Socket = vec3("center", "Its centre, in metres.").or(ORIGIN);
pub(super) const AXIS: Socket = direction("axis", "Its axis. The length does not matter.").or(UP);
pub(super) const POSITION: Socket = vec3("position", "The particle's position.").or_node("Position");
pub(super) const VELOCITY: Socket = vec3("velocity", "The velocity so far, in metres per second.").or_node("Velocity");
pub(super) const DT: Socket = float("dt", "The step in seconds.").or_node("Dt");
pub(super) const UV: Socket = socket("uv", SocketType::Vec2, "The texture coordinate.").or_node("Uv");
pub(super) const COLOR: Socket =
    socket("color", SocketType::Color, "The colour to start from.").or(&[1.0, 1.0, 1.0, 1.0]);

/// Something that the emitter knows about a particle and that its graphs both write and read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State {
    Position,
    Lifetime,
    Attribute(String),
    Heading,
    NextPosition,
    NextVelocity,
    Collided,
}

impl State {
    pub(crate) fn velocity() -> State {
        State::Attribute(Attribute::VELOCITY.to_owned())
    }
}

type Code = dyn for<'a> Fn(&mut Call<'_, 'a>) -> Value<'a> + Send + Sync;

pub(crate) enum Build {
    Code(Box<Code>),
    /// The graph supplies the value.
    Read(State),
    /// The graph supplies the attribute that the first input names.
    Attribute,
    Subgraph,
}

/// Which of an update graph's lists a node may stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Force,
    Collider,
}

pub struct Node {
    pub name: &'static str,
    pub about: &'static str,
    pub sockets: Vec<Socket>,
    /// The type of the result, or of each named output. The first output is the default one.
    pub outputs: Vec<(&'static str, SocketType)>,
    pub stages: Stages,
    pub role: Role,
    /// Whether `Node(a, b)` fills the inputs in order. Otherwise all of it goes to the first input.
    pub positional: bool,
    /// Whether values past the last input are more of the same.
    pub variadic: bool,
    pub(crate) build: Build,
}

impl Node {
    /// The node and its inputs. Those that must be named when they are given end in a colon.
    pub(crate) fn signature(&self) -> String {
        let colon = |index| if self.positional || index == 0 { "" } else { ":" };
        let mut inputs: Vec<_> =
            self.sockets.iter().enumerate().map(|(index, socket)| format!("{}{}", socket.name, colon(index))).collect();
        inputs.extend(self.variadic.then(|| "..".to_owned()));
        if inputs.is_empty() { self.name.to_owned() } else { format!("{}({})", self.name, inputs.join(", ")) }
    }

    pub fn socket(&self, name: &str) -> Option<usize> {
        self.sockets.iter().position(|socket| socket.name == name)
    }
}

/// A node that lacks only what it builds.
pub(super) struct NodeBuilder(Node);

pub(super) fn node(name: &'static str, about: &'static str) -> NodeBuilder {
    NodeBuilder(Node {
        name,
        about,
        sockets: Vec::new(),
        outputs: Vec::new(),
        stages: Stages::All,
        role: Role::Plain,
        positional: false,
        variadic: false,
        build: Build::Subgraph,
    })
}

macro_rules! typed_builds {
    ($($method:ident: $symbol:ident),*) => {$(
        pub(super) fn $method(
            self,
            kind: SocketType,
            code: impl for<'a> Fn(&mut Call<'_, 'a>) -> $symbol<'a> + Send + Sync + 'static,
        ) -> Node {
            self.value(kind, move |call| code(call).into())
        }
    )*};
}

impl NodeBuilder {
    pub(super) fn takes(mut self, sockets: &[Socket]) -> NodeBuilder {
        self.0.sockets.extend(sockets);
        let required = self.0.sockets.iter().filter(|socket| socket.fallback == Fallback::Required);
        self.0.positional |= required.count() > 1;
        self
    }

    pub(super) fn positional(mut self) -> NodeBuilder {
        self.0.positional = true;
        self
    }

    pub(super) fn variadic(mut self) -> NodeBuilder {
        self.0.variadic = true;
        self.positional()
    }

    pub(super) fn only(mut self, stage: Stage) -> NodeBuilder {
        self.0.stages = Stages::Only(stage);
        self
    }

    pub(super) fn role(mut self, role: Role) -> NodeBuilder {
        self.0.role = role;
        self.only(Stage::Update)
    }

    pub(super) fn after_birth(mut self) -> NodeBuilder {
        self.0.stages = Stages::AfterBirth;
        self
    }

    pub(super) fn built(self, kind: SocketType, build: Build) -> Node {
        Node { outputs: vec![("", kind)], build, ..self.0 }
    }

    pub(super) fn value(
        self,
        kind: SocketType,
        code: impl for<'a> Fn(&mut Call<'_, 'a>) -> Value<'a> + Send + Sync + 'static,
    ) -> Node {
        self.built(kind, Build::Code(Box::new(code)))
    }

    typed_builds!(vector: Vector, matrix: Matrix);

    pub(super) fn float(self, code: impl for<'a> Fn(&mut Call<'_, 'a>) -> Float<'a> + Send + Sync + 'static) -> Node {
        self.value(SocketType::Float, move |call| code(call).into())
    }

    pub(super) fn vec3(self, code: impl for<'a> Fn(&mut Call<'_, 'a>) -> Vector<'a> + Send + Sync + 'static) -> Node {
        self.vector(SocketType::Vec3, code)
    }

    pub(super) fn bool(self, code: impl for<'a> Fn(&mut Call<'_, 'a>) -> Bool<'a> + Send + Sync + 'static) -> Node {
        self.value(SocketType::Bool, move |call| code(call).into())
    }

    /// A node with several named outputs.
    pub(super) fn outputs<const N: usize>(
        self,
        outputs: [(&'static str, SocketType); N],
        code: impl for<'a> Fn(&mut Call<'_, 'a>) -> [Value<'a>; N] + Send + Sync + 'static,
    ) -> Node {
        let names = outputs.map(|(name, _)| name);
        let node = self.value(SocketType::Anything, move |call| {
            Value::Outputs(names.iter().map(|name| name.to_string()).zip(code(call)).collect())
        });
        Node { outputs: outputs.to_vec(), ..node }
    }
}
