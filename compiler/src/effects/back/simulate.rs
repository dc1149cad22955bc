//! An emitter's compute shader.

use fwc_shaders::{COMMON, PARTICLE, REACT, SIMULATE};

use super::dialect::Stage;
use super::{Kernel, Storage, join};
use crate::effects::ir::{Attribute, EmitterPrograms, Program};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SimulateShader {
    spawn: Program,
    update: Program,
    storage: Storage,
    /// The first float of each inherited attribute.
    inherits: Vec<u16>,
    inherited_floats: u16,
    /// Where the parent's velocity lies among the inherited floats.
    inherited_velocity: Option<u16>,
    replace_oldest: bool,
    fed_by_reactions: bool,
}

impl SimulateShader {
    pub fn new(programs: &EmitterPrograms, storage: &Storage, replace_oldest: bool, fed_by_reactions: bool) -> Self {
        let inherits = &programs.inherits;
        let velocity = inherits.iter().find(|inherit| inherit.name == Attribute::VELOCITY && inherit.width == 3);
        Self {
            spawn: programs.spawn.clone(),
            update: programs.update.clone(),
            storage: storage.clone(),
            inherits: inherits.iter().map(|inherit| inherit.offset).collect(),
            inherited_floats: inherits.last().map_or(0, |last| last.floats().end),
            inherited_velocity: velocity.map(|velocity| velocity.offset),
            replace_oldest,
            fed_by_reactions,
        }
    }

    pub(super) fn kernel(&self) -> Kernel<'_> {
        Kernel::Simulate {
            spawn: self.spawn.without_hints(),
            update: self.update.without_hints(),
            attribute_floats: self.storage.attribute_floats as usize,
            inherits: &self.inherits,
        }
    }

    pub(super) fn wgsl(&self) -> String {
        let Self { storage, replace_oldest, fed_by_reactions, .. } = self;
        let graphs = format!(
            "fn spawn_graph(p: ptr<function, Particle>, part: Part, inheritance: Inheritance) {{\n{}}}\n\n\
             fn update_graph(p: ptr<function, Particle>, part: Part, dt: f32) -> Outcome {{\n    var out: Outcome;\n{}    return out;\n}}\n\n\
             const REPLACE_OLDEST: bool = {replace_oldest};\nconst FED_BY_REACTIONS: bool = {fed_by_reactions};\nconst INHERITED: u32 = {}u;",
            Stage::Spawn(&self.inherits).body(&self.spawn),
            Stage::Update.body(&self.update),
            self.inherited_floats.max(1),
        );
        let mut react = String::new();
        if *fed_by_reactions {
            react = [&turn_inherited_velocity(self.inherited_velocity), REACT].join("\n");
        }
        join(&[&graphs, &storage.reading(), &storage.writing(&self.update), &react, SIMULATE, PARTICLE, COMMON])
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
