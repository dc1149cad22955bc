//! An emitter's compute shader.

use fwc_runtime::effects::format::MAX_SIMULATION_TEXTURES;
use fwc_shaders::{ANGLES, COLLIDE, COMMON, NUMBERS, PARTICLE, REACT, RIBBON, SAMPLING, SIMULATE, VIEW};

use super::dialect::Stage;
use super::storage::Slot;
use super::{Kernel, Storage, Wgsl, numbers_binding, textures};
use crate::effects::ir::{Attribute, EmitterPrograms, Program};

/// The settings of an emitter that its shader depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Behavior {
    pub replace_oldest: bool,
    pub fed_by_reactions: bool,
    pub reports_collisions: bool,
    pub reports_deaths: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SimulateShader {
    pub(super) spawn: Program,
    pub(super) update: Program,
    slot: Slot,
    /// The first float of each inherited attribute.
    inherits: Vec<u16>,
    inherited_floats: u16,
    /// Where the parent's velocity lies among the inherited floats.
    inherited_velocity: Option<u16>,
    /// Where its own lies among the attributes.
    velocity: Option<u16>,
    textures: usize,
    behavior: Behavior,
}

impl SimulateShader {
    /// The shader, and the numbers that it and its kernel load.
    pub fn new(programs: &EmitterPrograms, storage: &Storage, behavior: Behavior) -> (Self, Vec<u32>) {
        let inherits = &programs.inherits;
        let velocity = |among: &[Attribute]| {
            among.iter().find(|it| it.name == Attribute::VELOCITY && it.width == 3).map(|it| it.offset)
        };
        let ([spawn, update], numbers) =
            Program::separate_numbers([&programs.spawn, &programs.update], &storage.settings(0));
        let shader = Self {
            spawn,
            update,
            slot: storage.slot.clone(),
            inherits: inherits.iter().map(|inherit| inherit.offset).collect(),
            inherited_floats: inherits.last().map_or(0, |last| last.floats().end),
            inherited_velocity: velocity(inherits),
            velocity: velocity(&programs.attributes),
            textures: programs.textures.len(),
            behavior,
        };
        (shader, numbers)
    }

    pub(super) fn kernel(&self) -> Kernel<'_> {
        Kernel::Simulate {
            spawn: self.spawn.without_hints(),
            update: self.update.without_hints(),
            attribute_floats: self.slot.attribute_floats as usize,
            inherits: &self.inherits,
        }
    }

    pub(super) fn wgsl(&self) -> Wgsl {
        let (slot, Behavior { replace_oldest, fed_by_reactions, .. }) = (&self.slot, self.behavior);
        let graphs = format!(
            "fn spawn_graph(p: ptr<function, Particle>, part: Part, inheritance: Inheritance) {{\n{}}}\n\n\
             fn update_graph(p: ptr<function, Particle>, part: Part, dt: f32) -> Outcome {{\n    var out: Outcome;\n{}    return out;\n}}\n\n\
             const REPLACE_OLDEST: bool = {replace_oldest};\nconst FED_BY_REACTIONS: bool = {fed_by_reactions};\nconst INHERITED: u32 = {}u;",
            Stage::Spawn(&self.inherits).body(&self.spawn),
            Stage::Update.body(&self.update),
            self.inherited_floats.max(1),
        );
        let mut generated = vec![graphs, self.reporting(), slot.reading(), slot.writing(&self.update)];
        generated.extend([textures(self.textures, 1, 3), numbers_binding(1, 3 + 2 * MAX_SIMULATION_TEXTURES)]);
        let mut templates = vec![SIMULATE, PARTICLE, NUMBERS, ANGLES, COMMON];
        if fed_by_reactions {
            generated.push(turn_inherited_velocity(self.inherited_velocity));
            templates.push(REACT);
        }
        if self.update.queries().next().is_some() {
            generated.push("@group(0) @binding(3) var<uniform> view: View;\n".into());
            templates.extend([COLLIDE, VIEW]);
        }
        templates.extend(slot.ribbon.map(|_| RIBBON));
        templates.extend((self.textures > 0).then_some(SAMPLING));
        Wgsl { generated: generated.join("\n"), templates }
    }

    /// What `report` needs.
    fn reporting(&self) -> String {
        let events = [(self.behavior.reports_collisions, " | COLLIDED"), (self.behavior.reports_deaths, " | DIED")];
        let events: String = events.iter().filter(|(is_reported, _)| *is_reported).map(|&(_, event)| event).collect();
        let floats =
            self.velocity.map(|first| [0, 1, 2].map(|axis| format!("p.attributes[{}]", first + axis)).join(", "));
        format!(
            "const REPORTS: u32 = 0u{events};\n\nfn velocity_of(p: Particle) -> vec3<f32> {{\n    return vec3({});\n}}\n",
            floats.as_deref().unwrap_or("0.0")
        )
    }
}

/// Spawn graphs take a parent's velocity in the world, and a parent may keep it in its own frame.
fn turn_inherited_velocity(velocity: Option<u16>) -> String {
    let body = velocity.map(|velocity| {
        let [x, y, z] = [0, 1, 2].map(|index| format!("(*inheritance).values[{}]", velocity + index));
        format!("    let turned = place_direction(pose, vec3({x}, {y}, {z}));\n    {x} = turned.x;\n    {y} = turned.y;\n    {z} = turned.z;\n")
    });
    format!(
        "fn turn_inherited_velocity(inheritance: ptr<function, Inheritance>, pose: Pose) {{\n{}}}\n",
        body.unwrap_or_default()
    )
}
