//! The `effects` kind: each is lowered by itself, and linking compiles every distinct shader once.

use std::sync::Arc;

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{EffectRecord, Shape, SharedRecord};
use fwc_schemas::effects::EffectDef;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::back::{self, Pieces, Shader, ShaderCache, SharedShader};
use super::nesting::flatten;
use super::shapes::BuiltIn;
use crate::diagnostics::codes::{INTERNAL, LIMIT_EXCEEDED};
use crate::pipeline::Member;
use crate::prelude::*;
use crate::rust_names::{ITEM_ATTRIBUTES, id_constants, part_modules};

/// What compiling a shader counts for towards `Limits::effect_operations`, beside its graphs.
const OPERATIONS_IN_SHADER: usize = 500;

pub struct Effects;

/// An effect whose record counts shaders and shapes from its own lists, not yet from the bundle's.
pub struct LoweredEffect {
    pub record: EffectRecord,
    pub pools: Pools,
    /// What it counts for towards `Limits::effect_operations`.
    pub operations: usize,
}

/// Shaders and shapes, each held once.
pub struct Pools {
    cache: Arc<ShaderCache>,
    shaders: IndexSet<SharedShader>,
    shapes: IndexSet<BuiltIn>,
}

impl Pools {
    pub fn new(cx: &Context) -> Self {
        Self { cache: cx.kept(), shaders: IndexSet::new(), shapes: IndexSet::new() }
    }

    pub fn shader(&mut self, shader: Shader) -> u32 {
        self.shaders.insert_full(self.cache.share(shader)).0 as u32
    }

    pub fn shape(&mut self, shape: BuiltIn) -> u32 {
        self.shapes.insert_full(shape).0 as u32
    }

    /// A shader like one of these, which reads its parameters from `floats` further on.
    pub fn shift_parameters(&mut self, shader: u32, floats: u32) -> u32 {
        if floats == 0 {
            return shader;
        }
        let mut shifted = self.shaders[shader as usize].shader().clone();
        shifted.shift_parameters(floats as u16);
        self.shader(shifted)
    }

    /// The effect's record, counting from these pools.
    pub fn adopt(&mut self, effect: &LoweredEffect) -> EffectRecord {
        let shaders = effect.pools.shaders.iter().map(|shader| self.shaders.insert_full(shader.clone()).0 as u32);
        let shaders: Vec<_> = shaders.collect();
        let mut record = effect.record.clone();
        for emitter in &mut record.emitters {
            emitter.shader = shaders[emitter.shader as usize];
        }
        for look in record.looks_mut() {
            look.shader = shaders[look.shader as usize];
            if let Shape::Mesh(shape) | Shape::Decal(shape) = &mut look.shape {
                *shape = self.shape(effect.pools.shapes[*shape as usize]);
            }
        }
        record
    }
}

/// `None` after reporting that `operations` is past the limit.
fn check_operations(operations: usize, members: &[Member<Effects>], cx: &mut Context) -> Option<()> {
    let (limit, counted) = (cx.limits().effect_operations, cx.max_operations_counted());
    if operations <= limit {
        return Some(());
    }
    let amount = if operations > counted { format!("more than {counted}") } else { operations.to_string() };
    let message =
        format!("all the effects together have {amount} operations, and the limit is {limit} (`effect_operations`)");
    cx.error(LIMIT_EXCEEDED, members.first()?.at.key(), message)
        .help("if there are meant to be so many, raise it in the `limits` of fwc.ron");
    None
}

impl Kind for Effects {
    type Def = EffectDef;
    type Target = Effect;
    type Lowered = LoweredEffect;

    /// A part's record and numbers. Effects share shaders, so those count towards `effect_operations`.
    fn baked_bytes(def: &EffectDef) -> usize {
        (def.emitters.len() + def.meshes.len() + def.effects.len()) * (8 << 10)
    }

    fn lower(def: &EffectDef, at: Place, cx: &mut Context) -> Option<LoweredEffect> {
        super::lower::lower(def, at, cx)
    }

    fn link(cx: &mut Context) -> Option<Linked<Effect>> {
        let members: Vec<_> = cx.all::<Self>().collect();
        // Lowering has left effects out if it stopped counting.
        if !cx.has_operations_left() {
            check_operations(usize::MAX, &members, cx)?;
        }
        let mut pools = Pools::new(cx);
        let (records, operations) = flatten(&members, &mut pools, cx);
        check_operations(operations + OPERATIONS_IN_SHADER * pools.shaders.len(), &members, cx)?;
        let looks = || records.iter().flat_map(EffectRecord::looks);
        let sort = looks().any(|look| look.sorted).then(|| pools.shader(Shader::Sort));
        let collides = records.iter().flat_map(|record| &record.emitters).any(|emitter| emitter.collides_with_depth);
        let depth = (collides || looks().any(|look| look.reads_depth || look.reads_color))
            .then(|| [false, true].map(|multisampled| pools.shader(Shader::DepthCopy { multisampled })));

        pools.cache.forget_unused();

        let distinct: Vec<_> = pools.shaders.iter().collect();
        let compiled: Vec<_> = distinct.par_iter().map(|shader| shader.compiled(cx)).collect();
        let (mut shaders, mut pieces) = (Vec::new(), Pieces::default());
        for (&shader, compiled) in distinct.iter().zip(compiled) {
            match compiled {
                Ok(compiled) => shaders.push(pieces.add_shader(compiled)),
                Err(reason) => {
                    let uses = |member: &&Member<Self>| {
                        member.lowered.is_some_and(|effect| effect.pools.shaders.contains(shader))
                    };
                    let user = members.iter().find(uses).or(members.first())?;
                    cx.error(INTERNAL, user.at.key(), format!("a shader of {:?} is not valid: {reason}", user.id));
                }
            }
        }
        if shaders.len() < distinct.len() || records.len() < members.len() {
            return None;
        }
        let meshes = pools.shapes.iter().map(|shape| shape.geometry()).collect();
        cx.linked::<Self>(&records, SharedRecord { shaders, pieces: pieces.finish(), meshes, sort, depth })
    }

    fn describe(effect: &Effect) -> Json {
        super::describe::describe(effect)
    }

    fn generate(_: &Bundle, cx: &mut Context, rust: &mut String) {
        let (members, mut pools) = (cx.all::<Self>().collect::<Vec<_>>(), Pools::new(cx));
        flatten(&members, &mut pools, cx);
        *rust +=
            &back::kernels_module(pools.shaders.iter().filter_map(|shared| shared.shader().kernel()), ITEM_ATTRIBUTES);
    }

    fn generate_parts(bundle: &Bundle, rust: &mut String) {
        part_modules(bundle, Effect::id, rust, |effect, rust| {
            let parameters = effect.parameters().map(|parameter| parameter.name);
            id_constants(rust, "::fwc_runtime::effects::Parameter", parameters, "        ");
            *rust += "        pub mod emitters {\n";
            let emitters = effect.emitters().map(|(name, _)| name);
            id_constants(rust, "::fwc_runtime::effects::Emitter", emitters, "            ");
            *rust += "        }\n";
            if effect.cues().len() > 0 {
                *rust += "        pub mod cues {\n";
                id_constants(rust, "::fwc_runtime::effects::Cue", effect.cues().map(|(name, _)| name), "            ");
                *rust += "        }\n";
            }
        });
    }
}
