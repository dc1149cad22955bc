//! What a program reads from its host and hands back. Each is one scalar.

use serde::Serialize;

use super::op::Type;

/// A value that the host of a program supplies: an `f32`, except [`Input::Seed`].
///
/// The number in a variant is a component. Matrices count `column * 3 + row` over four columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub enum Input {
    /// The particle's position in the space that it is simulated in.
    Position(u8),
    /// Seconds since birth. An update sees the age at the end of its step.
    Age,
    /// Seconds from birth to death.
    Lifetime,
    /// The particle's place in birth order, wrapping at 2^24.
    Id,
    /// The `u32` that all of a particle's random values come from.
    Seed,
    /// A float of the particle's packed attributes.
    Attribute(u16),
    /// A float of the values that a birth takes from its parent.
    Inherited(u16),
    /// 1 if the parent has the inherited attribute with this index, otherwise 0.
    Inherits(u16),
    /// The particle's place in its burst, from 0.
    BurstIndex,
    /// How many particles its burst has. 1 in a stream.
    BurstCount,
    /// The step in seconds. It may be 0, and differs for a newborn.
    Dt,
    /// A float of the instance's packed parameters.
    Parameter(u16),
    /// The emitter's pose, from its own frame to the world.
    EmitterMatrix(u8),
    /// The emitter's scale, which is the same along every axis.
    EmitterScale,
    /// The emitter's velocity in the world, in metres a second.
    EmitterVelocity(u8),
    /// The emitter's angular velocity in the world, in radians a second.
    EmitterSpin(u8),
    /// The shader clock in seconds.
    Time,
    /// From the world to the camera, which looks down -Z.
    View(u8),
    /// From the camera to the world.
    InverseView(u8),
    /// A pixel's height in metres at the camera, and its growth for each metre of depth.
    PixelScale(u8),
    /// The unit direction towards the host's light.
    LightDirection(u8),
    /// The linear colour of the host's light.
    LightColor(u8),
    /// The linear colour of the host's ambient light.
    AmbientColor(u8),
    /// The position on the mesh, in the mesh's own space.
    VertexPosition(u8),
    /// The mesh's normal, in the mesh's own space.
    VertexNormal(u8),
    /// The mesh's linear colour and alpha.
    VertexColor(u8),
    /// The texture coordinate, with v = 0 at the top.
    Uv(u8),
    /// 0 at the head of a strip and 1 at its tail.
    Along,
    /// Metres from the head of a strip.
    StripDistance,
    /// A value that the vertex program wrote to [`Output::Varying`].
    Varying(u16),
    /// The fragment's position in the world.
    WorldPosition(u8),
    /// The surface's normal in the world, of any length.
    Normal(u8),
    /// The direction of growing u in the world, of any length.
    Tangent(u8),
    /// 1 where the host's light reaches the fragment, 0 in shadow.
    Shadow,
    /// Metres from the fragment back to the host's scene.
    DepthGap,
}

/// A value that a program hands back: an `f32`, except [`Output::Kill`] and [`Output::Hit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub enum Output {
    /// The particle's new position.
    Position(u8),
    /// Seconds from birth to death.
    Lifetime,
    /// A float of the particle's packed attributes.
    Attribute(u16),
    /// Whether the particle dies in this step.
    Kill,
    /// Whether the particle struck something in this step.
    Hit,
    /// Where the particle is drawn, in the world.
    Center(u8),
    /// Orientation times size, `column * 3 + row`. A vertex lands at `Center + Basis * Vertex`.
    Basis(u8),
    /// The particle's size along each of its own axes, in metres.
    Size(u8),
    /// The vertex in the mesh's own space.
    Vertex(u8),
    /// A strip's turn about its length, in radians.
    Roll,
    /// A value that the fragment program reads as [`Input::Varying`].
    Varying(u16),
    /// Linear colour with straight alpha.
    Color(u8),
    /// 0 blends over the scene, 1 adds to it.
    Additivity,
    /// Alpha below this is not drawn.
    AlphaThreshold,
    /// Alpha below this casts no shadow.
    ShadowThreshold,
}

/// How often a value changes, from the rarest to the most frequent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rate {
    /// Part of the code.
    Constant,
    /// Known when compiling, but it follows from an author's numbers, so it is stored as data.
    Fixed,
    Frame,
    Instance,
    Particle,
    /// Across a particle's surface, and known to both the vertex and the fragment stage.
    Surface,
    Fragment,
}

impl Input {
    pub(crate) fn rate(self) -> Rate {
        use Input::*;
        match self {
            View(_) | InverseView(_) | PixelScale(_) | LightDirection(_) | LightColor(_) | AmbientColor(_) => {
                Rate::Frame
            }
            Time | Dt | Parameter(_) | EmitterMatrix(_) | EmitterScale | EmitterVelocity(_) | EmitterSpin(_) => {
                Rate::Instance
            }
            Position(_) | Age | Lifetime | Id | Seed | Attribute(_) | Inherited(_) | Inherits(_) | BurstIndex
            | BurstCount => Rate::Particle,
            VertexPosition(_) | VertexNormal(_) | VertexColor(_) | Uv(_) | Along | StripDistance => Rate::Surface,
            Varying(_) | WorldPosition(_) | Normal(_) | Tangent(_) | Shadow | DepthGap => Rate::Fragment,
        }
    }

    pub(super) fn ty(self) -> Type {
        match self {
            Input::Seed => Type::Uint,
            _ => Type::Float,
        }
    }
}
