//! Values that come from outside the graph.

use super::definition::{ORIGIN, POSITION, Socket, node, shared, socket, vec3};
use super::{Build, Call, Family, Node, SocketType, Stage, State, Value};
use crate::effects::front::codes;
use crate::effects::ir::{Attribute, Builder, Float, Inherit, Input, Matrix, Space, Vector};

const NAME: Socket = socket("name", SocketType::Name, "Its name.");

pub(super) fn sources() -> Family {
    let read = |name, about, kind, state| node(name, about).built(kind, Build::Read(state));
    let stepped = |name, about, kind, state| node(name, about).only(Stage::Update).built(kind, Build::Read(state));
    let nodes = vec![
        node("Constant", "A constant. Writing the number, list or colour by itself does the same.")
            .takes(&[socket("value", SocketType::Anything, "The value.")])
            .value(SocketType::Anything, |c| c.value("value")),
        node("Parameter", "One of the effect's parameters. The game can change it at any time, and no shader is rebuilt.")
            .takes(&[NAME])
            .value(SocketType::Shared, parameter),
        node("Attribute", "One of the particle's attributes. An update reads it as it was before the step.")
            .takes(&[NAME])
            .built(SocketType::Shared, Build::Attribute),
        node("Subgraph", "The result of a subgraph. Each use has its own random values.")
            .takes(&[
                socket("id", SocketType::Name, "The id of the subgraph."),
                socket("inputs", SocketType::Inputs, "A value for each of its inputs, by name.").optional(),
            ])
            .built(SocketType::Anything, Build::Subgraph),
        read("Position", "The particle's position in metres. In a spawn graph, that graph's own `position`.", SocketType::Vec3, State::Position),
        read("Velocity", "The attribute `velocity`, in metres per second.", SocketType::Vec3, State::velocity()),
        node("Heading", "The unit direction in which the particle last moved. It stays when the particle stops.")
            .after_birth()
            .built(SocketType::Vec3, Build::Read(State::Heading)),
        read("Lifetime", "Seconds from the particle's birth to its death.", SocketType::Float, State::Lifetime),
        node("Age", "Seconds since the particle's birth.").after_birth().float(|c| c.ir.input(Input::Age)),
        node("LifeRatio", "0 at the particle's birth, rising to 1 at its death.").after_birth().float(|c| life_ratio(c.ir)),
        node("Id", "The particle's number in order of birth, from 0. It wraps at 16,777,216.").float(|c| c.ir.input(Input::Id)),
        node("BurstIndex", "The particle's place in its burst, from 0. In a stream it is 0.").only(Stage::Spawn).float(|c| c.ir.input(Input::BurstIndex)),
        node("BurstCount", "How many particles its burst has. In a stream it is 1.").only(Stage::Spawn).float(|c| c.ir.input(Input::BurstCount)),
        node("Dt", "The length of this step in seconds.").only(Stage::Update).float(|c| c.ir.input(Input::Dt)),
        node("Time", "The effect's clock in seconds. It returns to 0 about once an hour, at a multiple of 2π, so `Sin` of a whole multiple of it stays continuous.")
            .float(|c| c.ir.input(Input::Time)),
        stepped("NextPosition", "The position at the end of this step, after `colliders`.", SocketType::Vec3, State::NextPosition),
        stepped("NextVelocity", "The velocity at the end of this step, after `forces` and `colliders`.", SocketType::Vec3, State::NextVelocity),
        stepped("Collided", "Whether one of the graph's `colliders` was struck in this step.", SocketType::Bool, State::Collided),
        node("CameraDistance", "Metres from the camera.").only(Stage::Render).takes(&[POSITION]).float(|c| {
            let position = c.context.graph_to_world().apply_to_point(c.vector("position"));
            (position - c.context.camera().translation()).length()
        }),
        node("Pixels", "The `size` that covers this many pixels of the screen, at any distance.")
            .only(Stage::Render)
            .takes(&[
                shared("pixels", "A size in pixels."),
                vec3("position", "Where it is measured. By default, where the shape or that point of a strip is drawn.").optional(),
            ])
            .vector(SocketType::Shared, |c| {
                let position = c.given_vector("position").or(c.context.drawn_at);
                let world = c.context.graph_to_world().apply_to_point(position.unwrap_or_else(|| c.ir.vector(ORIGIN)));
                let depth = -Matrix::input(c.ir, Input::View).apply_to_point(world)[2];
                let metres = c.ir.input(Input::PixelScale(0)) + c.ir.input(Input::PixelScale(1)) * depth.max(0.0);
                c.vector("pixels") * metres.over(c.ir.input(Input::EmitterScale))
            }),
        surface("Uv", "The texture coordinate: (0, 0) at a quad's top left. On a strip, u runs from head to tail.", SocketType::Vec2, Input::Uv),
        node("Along", "0 at the head of a beam, ribbon or trail, rising to 1 at its tail. Use it in `size` to taper one.")
            .only(Stage::Render)
            .float(|c| c.ir.input(Input::Along)),
        node("StripDistance", "Metres from the head of a beam, ribbon or trail. Use it as u, so that a texture repeats by length and does not stretch.")
            .only(Stage::Render)
            .float(|c| c.ir.input(Input::StripDistance)),
        surface("VertexPosition", "The point on the particle's shape, in the shape's local space.", SocketType::Vec3, Input::VertexPosition),
        surface("VertexNormal", "The shape's normal, in its local space.", SocketType::Vec3, Input::VertexNormal),
        surface("VertexColor", "A model's vertex colour; white for other shapes.", SocketType::Color, Input::VertexColor),
        surface("WorldPosition", "The position in the world of the pixel being drawn.", SocketType::Vec3, Input::WorldPosition),
    ];
    Family { title: "Sources", about: "Values that come from the particle, the effect or the view.", nodes }
}

fn surface(name: &'static str, about: &'static str, kind: SocketType, input: fn(u8) -> Input) -> Node {
    let width = match kind {
        SocketType::Vec2 => 2,
        SocketType::Vec3 => 3,
        _ => 4,
    };
    node(name, about).only(Stage::Render).vector(kind, move |c| Vector::from_fn(width, |i| c.ir.input(input(i as u8))))
}

fn life_ratio(ir: &Builder) -> Float<'_> {
    (ir.input(Input::Age) / ir.input(Input::Lifetime).max(1e-6)).saturate()
}

fn parameter<'a>(c: &mut Call<'_, 'a>) -> Value<'a> {
    let (name, Some(parameters)) = (c.text("name"), c.context.parameters) else {
        return Value::Unknown;
    };
    match parameters.list.iter().find(|parameter| parameter.name == name) {
        Some(found) => {
            Vector::from_fn(found.default.len(), |i| c.ir.input(Input::Parameter(found.offset + i as u16))).into()
        }
        None if parameters.was_refused(name) => Value::Unknown,
        None => {
            let known = parameters.list.iter().map(|parameter| parameter.name.as_str());
            c.reject(codes::UNKNOWN_PARAMETER, "name", format!("this effect has no parameter named {name:?}")).suggest(
                name,
                known,
                "declare it in the effect's `parameters`",
            );
            Value::Unknown
        }
    }
}

pub(super) fn emitter() -> Family {
    let nodes = vec![
        node("WorldMatrix", "The emitter's pose: from its local space to the world.")
            .matrix(SocketType::Mat4, |c| c.context.emitter_matrix()),
        node("InverseWorldMatrix", "From the world to the emitter's local space.")
            .matrix(SocketType::Mat4, |c| c.context.emitter_matrix().inverse()),
        node("EmitterPosition", "Where the emitter is, in this graph's space.").vec3(|c| {
            let in_world = c.context.stage != Some(Stage::Spawn) && c.context.space == Space::World;
            if in_world { c.context.emitter_matrix() } else { Matrix::identity(c.ir) }.translation()
        }),
        node(
            "ObjectVelocity",
            "The emitter's own velocity in metres per second. Add it to the spawn velocity so that particles inherit the emitter's motion.",
        )
        .vec3(|c| c.context.direction_from_world(c.ir.input3(Input::EmitterVelocity))),
        node("ObjectAngularVelocity", "The emitter's angular velocity. The vector points along the axis of rotation, and its length is in degrees per second.").vec3(
            |c| {
                let spin = c.ir.input3(Input::EmitterSpin);
                c.context.direction_from_world(spin).normalize() * spin.length().degrees()
            },
        ),
        node("PointVelocity", "The velocity of a point fixed to a moving, spinning body.")
            .takes(&[
                vec3("offset", "The point, from the body's centre.").or(ORIGIN),
                vec3("velocity", "The body's velocity.").or_node("ObjectVelocity"),
                vec3("spin", "The body's spin in degrees per second.").or_node("ObjectAngularVelocity"),
            ])
            .vec3(|c| c.vector("velocity") + c.vector("spin").map(Float::radians).cross(c.vector("offset"))),
        node("Inherited", "An attribute of the particle whose reaction spawned this one.")
            .only(Stage::Spawn)
            .takes(&[NAME, shared("default", "The value when there is no such parent. It also sets the number of components.")])
            .vector(SocketType::Shared, inherited),
    ];
    Family {
        title: "Emitter",
        about: "The emitter's pose and motion. Velocities are given in the space of the graph that reads them.",
        nodes,
    }
}

fn inherited<'a>(c: &mut Call<'_, 'a>) -> Vector<'a> {
    let (name, mut default) = (c.text("name"), c.vector("default"));
    if name == Attribute::VELOCITY {
        if !matches!(default.len(), 1 | 3) {
            c.reject(codes::ATTRIBUTE_WIDTH, "default", "a velocity is a vec3".to_owned());
            return default;
        }
        default = default.to_width(3);
    }
    let inherits = &mut c.context.inherits;
    let index = inherits.iter().position(|inherit| inherit.name == name).unwrap_or_else(|| {
        inherits.push(Inherit::after(inherits, name, default.len()));
        inherits.len() - 1
    });
    let Inherit { offset, width, .. } = inherits[index];
    if usize::from(width) != default.len() {
        let message = format!("{name:?} is inherited as {} floats here and as {width} elsewhere", default.len());
        c.reject(codes::ATTRIBUTE_WIDTH, "default", message);
        return default;
    }
    let mut value = Vector::from_fn(default.len(), |i| c.ir.input(Input::Inherited(offset + i as u16)));
    if name == Attribute::VELOCITY {
        value = c.context.direction_from_world(value);
    }
    value.when(c.ir.input(Input::Inherits(index as u16)).greater(0.5), default)
}
