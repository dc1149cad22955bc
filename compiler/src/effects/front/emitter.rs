//! Joins an emitter's graphs through its attributes, and drops the attributes that nothing reads.

use fwc_schemas::effects::graph::{SpawnGraph, UpdateGraph};
use fwc_schemas::effects::limits::MAX_PARTICLES;

use super::checker::Checker;
use super::render::RenderSource;
use super::{GraphBudget, Library, Parameters, TextureInfo, render, spawn, update};
use crate::effects::front::nodes::{GraphContext, Stage, State, Value};
use crate::effects::ir::{Attribute, Builder, EmitterPrograms, Id, Inherit, Input, Op, Output, Program, Space, Vector};
use crate::prelude::Place;

/// The hidden attribute behind the `Heading` node. No authored name can be mistaken for it in a
/// graph, since that node reads it by its own route.
pub(super) const HEADING: &str = "(heading)";
/// The hidden attribute behind a spawn graph's `end`: from the particle to that point.
pub(super) const SPAN: &str = "(span)";

/// What all of an emitter's graphs share.
#[derive(Clone, Copy)]
pub struct EmitterContext<'a> {
    /// The effect's parameters.
    pub parameters: &'a Parameters,
    /// The frame of its particles.
    pub space: Space,
    /// What the effect's graphs have used.
    pub budget: &'a GraphBudget,
}

impl<'a> EmitterContext<'a> {
    pub(super) fn context(&self, ir: &'a Builder, stage: Stage) -> GraphContext<'a> {
        GraphContext::new(ir, Some(stage), self.space, Some(self.parameters))
    }
}

/// The attributes that the graphs so far have written.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) attributes: Vec<Attribute>,
    /// Written, but by something with a mistake, so their widths are unknown.
    pub(super) broken: Vec<String>,
    /// Those that the spawn and update graphs sample.
    pub(super) textures: Vec<TextureInfo>,
}

impl Layout {
    pub(super) fn find(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find(name).is_some() || self.broken.iter().any(|broken| broken == name)
    }

    /// Adds an attribute as wide as its first value, and returns the outputs that write that.
    pub(super) fn add(&mut self, name: &str, value: &Value<'_>) -> Vec<(Output, Id)> {
        let Some(numbers) = value.numbers() else {
            self.broken.push(name.to_owned());
            return Vec::new();
        };
        self.attributes.push_mut(Attribute::after(&self.attributes, name, numbers.len())).write(numbers)
    }

    /// Lets a graph that runs after the particle's birth read it.
    pub(super) fn provide<'a>(&self, checker: &mut Checker<'_, '_, 'a>, position: Vector<'a>) {
        let ir = checker.context.ir;
        checker.provide(State::Position, position.into());
        checker.provide(State::Lifetime, ir.input(Input::Lifetime).into());
        checker.provide(State::Heading, ir.vector(&[0.0, 1.0, 0.0]).into());
        for attribute in &self.attributes {
            let state =
                if attribute.name == HEADING { State::Heading } else { State::Attribute(attribute.name.clone()) };
            checker.provide(state, attribute.read(ir).into());
        }
        for name in &self.broken {
            checker.provide(State::Attribute(name.clone()), Value::Unknown);
        }
    }
}

/// The three components of an output such as `Output::Position`.
pub(super) fn components(output: fn(u8) -> Output, value: Vector<'_>) -> Vec<(Output, Id)> {
    (0..).zip(value.iter()).map(|(index, part)| (output(index), part.id())).collect()
}

/// An emitter without mistakes, which still has all of its attributes.
#[derive(Clone, Debug)]
pub struct CheckedEmitter(EmitterPrograms);

/// Checks an emitter's graphs. `at` is the emitter, which has the fields `spawn` and `update`.
/// `None` means that a mistake has been reported.
pub fn check_emitter<'s>(
    spawn: &'s SpawnGraph,
    update: &'s UpdateGraph,
    looks: &[RenderSource<'s>],
    emitter: &EmitterContext,
    at: Place<'s>,
    cx: &mut dyn Library<'s>,
) -> Option<CheckedEmitter> {
    let mut layout = Layout::default();
    let born = spawn::compile(spawn, update::sets_velocity(update), emitter, &mut layout, at.field("spawn"), cx);
    let stepped = update::compile(update, emitter, &mut layout, at.field("update"), cx);
    let renders: Vec<_> = looks.iter().map(|look| render::compile(look, Some(&layout), emitter, cx)).collect();
    let (born, update) = (born?, stepped?);

    // An attribute that only the update writes starts at zero.
    let attribute_floats = layout.attributes.last().map_or(0, |last| last.floats().end);
    let ir = Builder::default();
    let mut outputs = ir.import(&born.program, |_, _| None);
    let unwritten = (0..attribute_floats).map(Output::Attribute).filter(|&output| !born.program.writes(output));
    outputs.extend(unwritten.map(|output| (output, ir.float(0.0).id())));
    Some(CheckedEmitter(EmitterPrograms {
        spawn: ir.finish(outputs),
        collides: update.writes(Output::Hit),
        update,
        renders: renders.into_iter().collect::<Option<_>>()?,
        attributes: layout.attributes,
        attribute_floats: attribute_floats.into(),
        inherits: born.inherits,
        table: born.table,
        textures: layout.textures.iter().map(|texture| texture.link).collect(),
        surface: born.surface,
        max_burst: MAX_PARTICLES,
        space: emitter.space,
    }))
}

impl CheckedEmitter {
    /// What its spawn graph's `Inherited` nodes ask of a parent.
    pub fn inherits(&self) -> &[Inherit] {
        &self.0.inherits
    }

    /// How many floats an attribute has, if it exists.
    pub fn attribute_width(&self, name: &str) -> Option<usize> {
        self.0.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| attribute.width.into())
    }

    /// Drops the attributes that nothing reads, except those in `keep`, and packs the rest.
    pub fn finish(&self, keep: &[&str]) -> EmitterPrograms {
        let all = &self.0;
        let mut attributes: Vec<Attribute> = Vec::new();
        let mut moved = vec![None; all.attribute_floats];
        for (old, _) in all.attributes.iter().zip(self.live(keep)).filter(|(_, is_live)| *is_live) {
            let new = attributes.push_mut(Attribute::after(&attributes, &old.name, old.width.into()));
            for (old, new) in old.floats().zip(new.floats()) {
                moved[usize::from(old)] = Some(new);
            }
        }
        let moved = |float: u16| moved[usize::from(float)];
        let pack = |program: &Program| {
            program.only(|output| !matches!(output, Output::Attribute(float) if moved(float).is_none())).rewritten(
                |ir, op| match op {
                    // An outline may read what no picture does, such as the heading of a shape of size 0.
                    Op::Input(Input::Attribute(float)) => {
                        Some(moved(float).map_or(ir.float(0.0), |float| ir.input(Input::Attribute(float))).id())
                    }
                    _ => None,
                },
                |output| match output {
                    Output::Attribute(float) => Output::Attribute(moved(float).unwrap_or(float)),
                    _ => output,
                },
            )
        };
        let (mut spawn, mut update) = (pack(&all.spawn), pack(&all.update));
        let slots = Program::pack_textures(&mut [&mut spawn, &mut update]);
        EmitterPrograms {
            table: if spawn.reads_table() { all.table.clone() } else { Vec::new() },
            surface: all.surface.filter(|_| spawn.reads_table()),
            textures: slots.iter().map(|&slot| all.textures[usize::from(slot)]).collect(),
            max_burst: all.max_burst,
            spawn,
            update,
            renders: all.renders.iter().map(|render| render.map_particle_programs(pack)).collect(),
            attribute_floats: attributes.iter().map(|attribute| usize::from(attribute.width)).sum(),
            attributes,
            inherits: all.inherits.clone(),
            collides: all.collides,
            space: all.space,
        }
    }

    /// For each attribute, whether a picture, the motion or another live attribute depends on it.
    fn live(&self, keep: &[&str]) -> Vec<bool> {
        let all = &self.0;
        let is_read = |attribute: &Attribute, inputs: &[Input]| {
            attribute.floats().any(|float| inputs.contains(&Input::Attribute(float)))
        };
        let drawn: Vec<_> = all.renders.iter().flat_map(|render| render.vertex.inputs()).collect();
        let mut live: Vec<bool> = all
            .attributes
            .iter()
            .map(|attribute| keep.contains(&attribute.name.as_str()) || is_read(attribute, &drawn))
            .collect();
        loop {
            let is_dead = |float| {
                all.attributes.iter().zip(&live).any(|(attribute, live)| !live && attribute.floats().contains(&float))
            };
            let update = all.update.only(|output| !matches!(output, Output::Attribute(float) if is_dead(float)));
            let read: Vec<_> = update.inputs().collect();
            let grown: Vec<bool> =
                all.attributes.iter().zip(&live).map(|(attribute, &live)| live || is_read(attribute, &read)).collect();
            if grown == live {
                return live;
            }
            live = grown;
        }
    }
}
