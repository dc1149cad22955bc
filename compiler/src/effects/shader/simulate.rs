//! An emitter's compute shader.

use fwc_shaders::{COMMON, PARTICLE, REACT, SIMULATE};

use super::dialect::Stage;
use super::{Source, Storage};
use crate::effects::graph::{EmitterPrograms, Inherit};

pub fn simulate(programs: &EmitterPrograms, storage: &Storage, replace_oldest: bool, fed_by_reactions: bool) -> Source {
    let inherited = programs.inherits.last().map_or(1, |last| last.floats().end);
    let graphs = format!(
        "fn spawn_graph(p: ptr<function, Particle>, part: Part, inheritance: Inheritance) {{\n{}}}\n\n\
         fn update_graph(p: ptr<function, Particle>, part: Part, dt: f32) -> Outcome {{\n    var out: Outcome;\n{}    return out;\n}}\n\n\
         const REPLACE_OLDEST: bool = {replace_oldest};\nconst FED_BY_REACTIONS: bool = {fed_by_reactions};\nconst INHERITED: u32 = {inherited}u;",
        Stage::Spawn(&programs.inherits).body(&programs.spawn),
        Stage::Update.body(&programs.update),
    );
    let react =
        if fed_by_reactions { [&turn_inherited_velocity(&programs.inherits), REACT].join("\n") } else { String::new() };
    Source::join(&[&graphs, &storage.reading(), &storage.writing(&programs.update), &react, SIMULATE, PARTICLE, COMMON])
        .with_kernel(programs.rust())
}

/// Spawn graphs take a parent's velocity in the world, and a parent may keep it in its own frame.
fn turn_inherited_velocity(inherits: &[Inherit]) -> String {
    let velocity = inherits.iter().find(|inherit| inherit.name == "velocity" && inherit.width == 3);
    let body = velocity.map(|velocity| {
        let [x, y, z] = [0, 1, 2].map(|index| format!("(*inheritance).values[{}]", velocity.offset + index));
        format!("    let turned = place_direction(pose, vec3({x}, {y}, {z}));\n    {x} = turned.x;\n    {y} = turned.y;\n    {z} = turned.z;\n")
    });
    format!(
        "fn turn_inherited_velocity(inheritance: ptr<function, Inheritance>, pose: Pose) {{\n{}}}\n",
        body.unwrap_or_default()
    )
}
