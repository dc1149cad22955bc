//! The `effects` kind: each is lowered by itself, and linking compiles every distinct shader once.

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{EffectRecord, Shape, SharedRecord};
use fwc_schemas::effects::EffectDef;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::shader::{self, Source};
use super::shapes::BuiltIn;
use crate::diagnostics::codes::{INTERNAL, LIMIT_EXCEEDED};
use crate::pipeline::Member;
use crate::prelude::*;
use crate::rust_names::{id_constants, part_modules};

pub struct Effects;

/// An effect whose record counts shaders and shapes from its own lists, not yet from the bundle's.
pub struct LoweredEffect {
    pub record: EffectRecord,
    pub pools: Pools,
    /// What it counts for towards `Limits::effect_operations`.
    pub operations: usize,
}

/// Shaders and shapes, each held once.
#[derive(Default)]
pub struct Pools {
    shaders: IndexSet<Source>,
    shapes: IndexSet<BuiltIn>,
}

impl Pools {
    pub fn shader(&mut self, source: Source) -> u32 {
        self.shaders.insert_full(source).0 as u32
    }

    pub fn shape(&mut self, shape: BuiltIn) -> u32 {
        self.shapes.insert_full(shape).0 as u32
    }

    /// The effect's record, counting from these pools.
    fn adopt(&mut self, effect: &LoweredEffect) -> EffectRecord {
        let known = |source: &Source, pools: &Self| pools.shaders.get_index_of(source).map(|index| index as u32);
        let shaders: Vec<_> = effect
            .pools
            .shaders
            .iter()
            .map(|source| known(source, self).unwrap_or_else(|| self.shader(source.clone())))
            .collect();
        let mut record = effect.record.clone();
        record.emitters.iter_mut().for_each(|emitter| emitter.shader = shaders[emitter.shader as usize]);
        let looks = record.emitters.iter_mut().flat_map(|emitter| &mut emitter.looks);
        for look in looks.chain(record.meshes.iter_mut().map(|mesh| &mut mesh.look)) {
            look.shader = shaders[look.shader as usize];
            if let Shape::Mesh(shape) = &mut look.shape {
                *shape = self.shape(effect.pools.shapes[*shape as usize]);
            }
        }
        record
    }
}

/// A short line can repeat a large effect. Lowering stops at the limit, but counts only what this build has redone.
fn check_operations(members: &[Member<Effects>], cx: &mut Context) -> Option<()> {
    let limit = cx.limits().effect_operations;
    let operations: usize = members.iter().filter_map(|member| member.lowered).map(|effect| effect.operations).sum();
    if operations <= limit && cx.has_operations_left() {
        return Some(());
    }
    let message = format!("all the effects together have more than {limit} operations (`effect_operations`)");
    cx.error(LIMIT_EXCEEDED, members.first()?.at.key(), message)
        .help("if there are meant to be so many, raise it in the `limits` of fwc.ron");
    None
}

impl Kind for Effects {
    type Def = EffectDef;
    type Target = Effect;
    type Lowered = LoweredEffect;

    /// Even the plainest emitter or mesh has this much in shaders.
    fn baked_bytes(def: &EffectDef) -> usize {
        (def.emitters.len() + def.meshes.len()) * (128 << 10)
    }

    fn lower(def: &EffectDef, at: Place, cx: &mut Context) -> Option<LoweredEffect> {
        super::lower::lower(def, at, cx)
    }

    fn link(cx: &mut Context) -> Option<Linked<Effect>> {
        let members: Vec<_> = cx.all::<Self>().collect();
        check_operations(&members, cx)?;
        let mut pools = Pools::default();
        let records: Vec<_> =
            members.iter().filter_map(|member| member.lowered).map(|effect| pools.adopt(effect)).collect();
        let looks = || records.iter().flat_map(EffectRecord::looks);
        let sort = looks().any(|look| look.sorted).then(|| pools.shader(shader::sort()));
        let depth = looks()
            .any(|look| look.reads_depth)
            .then(|| [false, true].map(|multisampled| pools.shader(shader::depth_copy(multisampled))));

        let sources: Vec<_> = pools.shaders.iter().collect();
        let compiled: Vec<_> = sources.par_iter().map(|source| shader::compile(source, cx)).collect();
        for (source, fault) in
            sources.iter().zip(&compiled).filter_map(|(source, compiled)| Some((source, compiled.as_ref().err()?)))
        {
            let uses =
                |member: &&Member<Self>| member.lowered.is_some_and(|effect| effect.pools.shaders.contains(*source));
            let user = members.iter().find(uses).or(members.first())?;
            cx.error(INTERNAL, user.at.key(), format!("a shader of {:?} is not valid: {fault}", user.id));
        }
        let shaders = compiled.into_iter().collect::<Result<_, _>>().ok().filter(|_| records.len() == members.len())?;
        let meshes = pools.shapes.iter().map(|shape| shape.geometry()).collect();
        cx.linked::<Self>(&records, SharedRecord { shaders, meshes, sort, depth })
    }

    fn describe(effect: &Effect) -> Json {
        super::describe::describe(effect)
    }

    fn generate(_: &Bundle, cx: &mut Context, rust: &mut String) {
        let shaders = cx.all::<Self>().filter_map(|member| member.lowered).flat_map(|effect| &effect.pools.shaders);
        *rust += &super::graph::kernels_module(shaders.filter_map(|shader| shader.kernel.as_deref()));
    }

    fn generate_parts(bundle: &Bundle, rust: &mut String) {
        part_modules(bundle, Effect::id, rust, |effect, rust| {
            let parameters = effect.parameters().map(|parameter| parameter.name);
            id_constants(rust, "::fwc_runtime::effects::Parameter", parameters, "        ");
            *rust += "        pub mod emitters {\n";
            let emitters = effect.emitters().map(|(name, _)| name);
            id_constants(rust, "::fwc_runtime::effects::Emitter", emitters, "            ");
            *rust += "        }\n";
        });
    }
}
