//! What a host that draws by itself is given.

use crate::Handle;
use crate::effects::Effect;
use crate::media::{Geometry, Model, Texture};

/// One look of one emitter or standalone mesh, over all the instances of its effect.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// The effect.
    pub effect: Handle<Effect>,
    /// The name of the emitter or mesh, as authored. Use it to pick a material of your own.
    pub name: &'a str,
    /// What to draw for each particle.
    pub shape: Shape<'a>,
    /// How it meets what is behind it.
    pub blend: Blend,
    /// How a strip turns about its own length.
    pub facing: Facing,
    /// Whether to draw it over the scene, whatever is in front of it.
    pub on_top: bool,
    /// The textures that its render graph samples.
    pub textures: &'a [Handle<Texture>],
    /// Never empty. Far to near across instances if the look is sorted, and otherwise in no set order.
    pub particles: &'a [Particle],
}

/// The geometry of a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// A square from -0.5 to 0.5 in X and Y that faces +Z.
    Quad,
    /// A built-in shape, such as a sphere or a ring.
    Mesh(&'a Geometry),
    /// A model.
    Model(Handle<Model>),
    /// Trails, ribbons or beams: a band from each particle to its [`Particle::previous`].
    Strip,
    /// A box from -0.5 to 0.5 on each axis, which paints the scene inside it from its +Y side.
    Decal,
}

/// How a strip turns about its own length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facing {
    /// It faces the camera.
    Camera,
    /// It faces along the third of each joint's [`Particle::axes`].
    Direction,
    /// Its width lies along the second of each joint's [`Particle::axes`].
    Fixed,
}

/// How a [`Batch`] meets what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it by its alpha.
    Over,
    /// Adds its colour times its alpha.
    Add,
    /// Darkens it by its colour.
    Multiply,
    /// Replaces it and writes depth.
    Solid,
}

/// One particle, one standalone mesh or one joint of a strip, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Metres.
    pub position: [f32; 3],
    /// Where its shape's X, Y and Z axes point, each as long as its size on that axis.
    pub axes: [[f32; 3]; 3],
    /// Metres. A strip's width is the first.
    pub size: [f32; 3],
    /// Linear, with straight alpha: the render graph's colour at the middle of the shape, with white
    /// textures and full light.
    pub color: [f32; 4],
    /// Seconds since its birth.
    pub age: f32,
    /// Seconds from its birth to its natural death.
    pub lifetime: f32,
    /// Its place in its instance's order of births.
    pub id: u32,
    /// In a strip, the index in the batch of the next joint towards the tail.
    pub previous: Option<u32>,
}

impl Particle {
    /// From its shape's frame to the world, column-major.
    pub fn transform(&self) -> [[f32; 4]; 4] {
        let column = |[x, y, z]: [f32; 3], w| [x, y, z, w];
        [column(self.axes[0], 0.0), column(self.axes[1], 0.0), column(self.axes[2], 0.0), column(self.position, 1.0)]
    }
}
