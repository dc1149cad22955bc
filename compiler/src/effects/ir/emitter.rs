//! An emitter's graphs as programs, with the attributes that pass between them.

use fwc_runtime::assets::Texture;
use fwc_runtime::effects::format::{Facing, SurfaceRecord};
use fwc_runtime::format::Link;

use super::{Builder, Id, Input, Output, Program, Vector};

/// The frame that an emitter's particles are simulated in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// They stay behind when the emitter moves.
    World,
    /// They move with the emitter.
    Local,
}

/// A named run of floats among those that a particle carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    /// As authored.
    pub name: String,
    /// Its first float.
    pub offset: u16,
    /// From 1 to 4.
    pub width: u8,
}

/// An attribute that a spawn graph asks of its parent. The offset counts [`Input::Inherited`] floats.
pub type Inherit = Attribute;

impl Attribute {
    /// The attribute that forces and colliders change.
    pub(crate) const VELOCITY: &str = "velocity";

    pub(crate) fn after(others: &[Attribute], name: &str, width: usize) -> Attribute {
        Attribute {
            name: name.to_owned(),
            offset: others.last().map_or(0, |last| last.floats().end),
            width: width as u8,
        }
    }

    /// Its place among the packed floats.
    pub fn floats(&self) -> std::ops::Range<u16> {
        self.offset..self.offset + u16::from(self.width)
    }

    pub(crate) fn read<'a>(&self, ir: &'a Builder) -> Vector<'a> {
        Vector::from_fn(self.width.into(), |index| ir.input(Input::Attribute(self.offset + index as u16)))
    }

    pub(crate) fn write(&self, value: Vector<'_>) -> Vec<(Output, Id)> {
        self.floats().zip(value.iter()).map(|(float, part)| (Output::Attribute(float), part.id())).collect()
    }
}

/// An emitter's graphs as programs.
#[derive(Clone, Debug)]
pub struct EmitterPrograms {
    /// Writes position, lifetime and every attribute.
    pub spawn: Program,
    /// Writes only what it changes.
    pub update: Program,
    /// One for each look, in order.
    pub renders: Vec<RenderPrograms>,
    /// What a particle carries besides its position, age, lifetime, id and seed.
    pub attributes: Vec<Attribute>,
    /// How many floats those take.
    pub attribute_floats: usize,
    /// What the spawn program asks of a parent.
    pub inherits: Vec<Inherit>,
    /// Baked data that the spawn program reads.
    pub table: Vec<f32>,
    /// Whether the update writes [`Output::Hit`].
    pub collides: bool,
    /// The texture in each slot of the spawn and update programs.
    pub(crate) textures: Vec<Link<Texture>>,
    /// The model whose vertices start the table.
    pub(crate) surface: Option<SurfaceRecord>,
    /// The greatest [`Input::BurstCount`].
    pub(crate) max_burst: u32,
    pub(crate) space: Space,
}

/// A render graph as programs. Their outputs are in the world, whatever the emitter's space.
#[derive(Clone, Debug)]
pub struct RenderPrograms {
    /// Writes `Center`, `Basis`, `Size`, `Vertex` and the varyings.
    pub vertex: Program,
    /// Writes `Color` and, where the graph gives them, `Additivity` and the thresholds.
    pub fragment: Program,
    /// How many floats pass between the two. Each is the same all over a particle.
    pub varyings: usize,
    /// `Center`, `Basis`, `Size` and `Color` at the middle of a fully lit, untextured particle, for hosts that draw by themselves.
    pub particle: Program,
    /// The texture in each slot.
    pub textures: Vec<Link<Texture>>,
    /// The shape in the particle's own frame, for bounds: `Center` is its offset from the particle, and
    /// `Basis` and `Vertex` are there only if authored. `None` if it is not placed relative to the particle.
    pub(crate) outline: Option<Program>,
    pub(crate) facing: Facing,
    /// Whether it leaves each vertex where the shape has it.
    pub(crate) keeps_shape: bool,
    /// Whether it is drawn anywhere but at its particle.
    pub(crate) moves_center: bool,
    pub(crate) orientation_may_mirror: bool,
}

impl RenderPrograms {
    /// Whether either stage reads this input.
    pub(crate) fn reads(&self, input: Input) -> bool {
        self.vertex.reads(input) || self.fragment.reads(input)
    }

    /// The same, with `f` applied to each program that reads the particle.
    pub(crate) fn map_particle_programs(&self, f: impl Fn(&Program) -> Program) -> RenderPrograms {
        RenderPrograms {
            vertex: f(&self.vertex),
            particle: f(&self.particle),
            outline: self.outline.as_ref().map(&f),
            ..self.clone()
        }
    }
}
