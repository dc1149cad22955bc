//! Lowering an effect's emitters. Reactions tie them together, so they go through each stage side by side.

use fwc_runtime::effects::format::{
    CauseRecord, EmitterRecord, Flow, LayoutRecord, LookRecord, MAX_INHERITED, MAX_SIMULATION_TEXTURES, MAX_STEP,
    MAX_STRIDE, MAX_TIME, TABLE_WIDTH, TimelineRecord, TrailRecord, Trigger, max_slots,
};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::effects::{EffectDef, EmitterDef, OverflowDef, ReportDef, SpaceDef};

use super::back::{Behavior, Shader, SimulateShader, Storage};
use super::capacity::{self, Demand};
use super::codes::{CONFLICTING_SETTINGS, GPU_ONLY, LOW_CAPACITY, UNBOUNDED_LIFETIME, UNKNOWN_CAPACITY};
use super::effects::Pools;
use super::front::codes::{ATTRIBUTE_WIDTH, UNKNOWN_ATTRIBUTE};
use super::front::{CheckedEmitter, EmitterContext, GraphBudget, Parameters, check_emitter};
use super::ir::{Attribute, EmitterPrograms, Input, Output, Program, Space};
use super::layout::{Needs, lay_out};
use super::looks::{LookDef, warn_unbounded};
use super::parts::{Part, find_multiplier};
use super::reach::Reach;
use super::reactions::Reaction;
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::prelude::*;

/// An emitter whose graphs have been checked.
pub struct EmitterDraft<'a> {
    pub looks: Vec<LookDef<'a>>,
    def: &'a EmitterDef,
    at: Place<'a>,
    rate_scale: Option<u32>,
    graphs: Option<CheckedEmitter>,
}

impl<'a> EmitterDraft<'a> {
    pub fn new<'c: 'a>(
        def: &'a EmitterDef,
        part: usize,
        at: Place<'a>,
        parameters: &Parameters,
        budget: &GraphBudget,
        cx: &mut Context<'c>,
    ) -> Self {
        let looks = LookDef::of_emitter(def, part, at, cx);
        let space = if def.space == SpaceDef::Local { Space::Local } else { Space::World };
        let context = EmitterContext { parameters, space, budget };
        let graphs: Vec<_> = looks.iter().map(LookDef::graph).collect();
        let graphs = check_emitter(&def.spawn, &def.update, &graphs, &context, at, cx);
        Self {
            looks,
            def,
            at,
            rate_scale: find_multiplier(parameters, def.rate_scale.as_deref(), at.field("rate_scale"), cx),
            graphs,
        }
    }
}

impl EmitterDraft<'_> {
    fn trail(&self) -> Option<TrailRecord> {
        self.def.trail.as_ref().map(|trail| TrailRecord { seconds: trail.seconds.0 as f32, segments: trail.segments })
    }

    fn lay_out(&self, programs: &EmitterPrograms, triggers: &[Trigger], cx: &mut Context) -> Option<LayoutRecord> {
        let ribbon = self.looks.iter().zip(&programs.renders).find(|(look, _)| look.is_ribbon());
        let measures = [Input::Along, Input::Uv(0), Input::StripDistance];
        let measures_ribbon = ribbon.is_some_and(|(_, render)| measures.into_iter().any(|input| render.reads(input)));
        let reports = !self.def.report.is_empty();
        let layout = lay_out(
            programs,
            &Needs { ribbon: ribbon.is_some(), measures_ribbon, reports, trail: self.trail(), triggers },
        );
        let limits = [
            (16 * layout.stride as usize, 16 * MAX_STRIDE as usize, "bytes for each particle"),
            (programs.table.len(), (TABLE_WIDTH * TABLE_WIDTH) as usize, "floats for the models that it spawns on"),
            (programs.textures.len(), MAX_SIMULATION_TEXTURES, "textures in its spawn and update graphs"),
        ];
        if let Some((count, most, what)) = limits.into_iter().find(|(count, most, _)| count > most) {
            cx.error(LIMIT_EXCEEDED, self.at.key(), format!("an emitter may use {most} {what}, but this uses {count}"));
            return None;
        }
        Some(layout)
    }

    /// `radius` gives a look's bounds from how far it is drawn from its particle.
    fn lower_looks(
        &self,
        programs: &EmitterPrograms,
        reach: &Reach,
        storage: &Storage,
        radius: impl Fn(f32) -> f32,
        pools: &mut Pools,
        cx: &mut Context,
    ) -> Option<Vec<LookRecord>> {
        let mut records = Vec::new();
        for ((look, render), &extent) in self.looks.iter().zip(&programs.renders).zip(&reach.extents) {
            let (mut record, metres) = look.lower(render, extent, storage, pools, cx)?;
            record.radius = Some(radius(metres)).filter(|radius| radius.is_finite());
            records.push(record);
        }
        let matters = !records.is_empty() || !self.def.reactions.is_empty();
        let travel = (matters && !reach.travel.is_finite()).then_some("how far its particles travel");
        if let (None, Some(unknown)) =
            (self.def.bounds, travel.or(reach.extents.iter().find_map(|extent| extent.unknown)))
        {
            warn_unbounded(self.at, unknown, cx);
        }
        Some(records)
    }
}

/// Each attribute that an emitter inherits must come from some parent, at the right width.
pub fn check_inheritance(drafts: &[EmitterDraft], reactions: &[Reaction], cx: &mut Context) {
    for (child, draft) in drafts.iter().enumerate() {
        let causes = || reactions.iter().filter(|reaction| reaction.child == child);
        let Some(graphs) = &draft.graphs else { continue };
        if causes().any(|cause| drafts[cause.parent].graphs.is_none()) {
            continue;
        }
        let floats: usize = graphs.inherits().iter().map(|inherit| usize::from(inherit.width)).sum();
        if floats > MAX_INHERITED {
            cx.error(
                LIMIT_EXCEEDED,
                draft.at.field("spawn"),
                format!("an emitter may inherit {MAX_INHERITED} floats, but this inherits {floats}"),
            );
        }
        for inherit in graphs.inherits() {
            let (name, wanted) = (&inherit.name, usize::from(inherit.width));
            let widths: Vec<_> = causes()
                .filter_map(|cause| Some((cause, drafts[cause.parent].graphs.as_ref()?.attribute_width(name)?)))
                .collect();
            if widths.is_empty()
                && let Some(cause) = causes().next()
            {
                cx.warning(
                    UNKNOWN_ATTRIBUTE,
                    draft.at.field("spawn"),
                    format!(
                        "this graph inherits {name:?}, but no parent has that attribute, so it always takes the default"
                    ),
                )
                .also(cause.at.field("emitter"), "a reaction that feeds it");
            }
            for (cause, width) in widths.into_iter().filter(|(_, width)| *width != wanted) {
                cx.error(
                    ATTRIBUTE_WIDTH,
                    cause.at.field("emitter"),
                    format!(
                        "this emitter inherits {name:?} with a width of {wanted}, but here it has a width of {width}"
                    ),
                )
                .also(draft.at.field("spawn"), "inherited in this graph");
            }
        }
    }
}

/// What the emitters of one effect are lowered from. Drafts, parts and reactions count in authored order.
pub struct EmitterSet<'r, 'a> {
    pub def: &'a EffectDef,
    pub drafts: &'r [EmitterDraft<'a>],
    pub parts: &'r [Part<'a>],
    pub reactions: &'r [Reaction<'a>],
    /// Parents first: the order of the records.
    pub order: &'r [usize],
    pub parameters: &'r Parameters,
    /// Its events count emitters in the records' order.
    pub timeline: &'r TimelineRecord,
}

/// A lowered emitter, and what its children need to know of it.
struct Lowered {
    record: EmitterRecord,
    reach: Reach,
    /// The shortest and longest life.
    life: [u64; 2],
    /// How far from the root a particle can get.
    range: f32,
}

impl EmitterSet<'_, '_> {
    pub fn lower(&self, pools: &mut Pools, cx: &mut Context) -> Option<Vec<EmitterRecord>> {
        let mut done: Vec<Option<Lowered>> = Vec::new();
        for &emitter in self.order {
            let lowered = self.lower_one(emitter, &done, pools, cx);
            done.push(lowered);
        }
        let mut done: Vec<_> = done.into_iter().collect::<Option<_>>()?;
        let capacities = self.capacities(&done, cx)?;
        for (lowered, capacity) in done.iter_mut().zip(capacities) {
            lowered.record.capacity = capacity;
        }
        Some(done.into_iter().map(|lowered| lowered.record).collect())
    }

    fn position(&self, emitter: usize) -> usize {
        self.order.iter().take_while(|&&other| other != emitter).count()
    }

    fn lower_one(
        &self,
        emitter: usize,
        done: &[Option<Lowered>],
        pools: &mut Pools,
        cx: &mut Context,
    ) -> Option<Lowered> {
        let draft @ EmitterDraft { def, at, .. } = &self.drafts[emitter];
        let (mut programs, triggers) = self.programs(emitter, cx)?;
        let causes = self.reactions.iter().filter(|reaction| reaction.child == emitter);
        let parents: Vec<_> =
            causes.map(|cause| Some((cause, done[self.position(cause.parent)].as_ref()?))).collect::<Option<_>>()?;
        let causes = parents.iter().map(|(cause, parent)| {
            cause.cause(
                self.position(cause.parent),
                seconds(parent.life[1]),
                inherited_words(&programs, &parent.record),
                cx,
            )
        });
        let causes: Vec<CauseRecord> = causes.collect::<Option<_>>()?;
        programs.max_burst = self.max_burst(emitter, &programs, &causes);
        let reaches: Vec<_> = parents.iter().map(|(_, parent)| &parent.reach).collect();
        let life = self.life(&programs, &reaches, *at, cx)?;

        let layout = draft.lay_out(&programs, &triggers, cx)?;
        if layout.link.is_some() && !parents.is_empty() && self.flows(emitter).next().is_some() {
            cx.error(
                CONFLICTING_SETTINGS,
                at.field("shape"),
                "a ribbon may be fed by reactions or by the timeline, but not by both",
            );
        }
        let (local_space, trail) = (def.space == SpaceDef::Local, draft.trail());
        let behavior = Behavior {
            replace_oldest: def.overflow == Some(OverflowDef::ReplaceOldest),
            fed_by_reactions: !causes.is_empty(),
            reports_collisions: def.report.contains(&ReportDef::Collision),
            reports_deaths: def.report.contains(&ReportDef::Death),
        };
        let storage = Storage::new(&layout, programs.spawn.fixed(Output::Lifetime), trail, local_space);
        let (shader, numbers) = SimulateShader::new(&programs, &storage, behavior);
        let shader = pools.shader(Shader::Simulate(shader));

        // Gravity and the like do not shrink with the emitter.
        let (part, reach) = (&self.parts[emitter], programs.reach(self.parameters, &reaches));
        let scale = part.greatest_scale().max(1.0);
        let birthplace = parents.iter().map(|(_, parent)| parent.range).fold(part.offset(), f32::max);
        let authored = def.bounds.map(|bounds| bounds.0 as f32);
        let range = birthplace + scale * authored.unwrap_or(reach.travel);
        let radius = |extent: f32| if authored.is_some() { range } else { range + scale * extent };
        let looks = draft.lower_looks(&programs, &reach, &storage, radius, pools, cx)?;

        let reads = |program: &Program| {
            program.inputs().any(|input| matches!(input, Input::EmitterVelocity(_) | Input::EmitterSpin(_)))
        };
        // The motion may be multiplied by 0.
        let reads_motion = [&programs.spawn, &programs.update]
            .into_iter()
            .chain(programs.renders.iter().map(|render| &render.vertex))
            .any(|program| reads(program) && reads(&program.folded()));
        let follows_motion = authored.is_none() && reads_motion;
        let longest_life = life[1] + def.trail.as_ref().map_or(0, |trail| micros(trail.seconds.0));
        // Ages are summed in floats, so they may lag the clock a little. A ring that takes part in a
        // reaction is stepped once more after its last death, to forget that event.
        let hold = longest_life
            + longest_life / 500
            + 1000
            + if triggers.is_empty() && causes.is_empty() { 0 } else { MAX_STEP };
        let record = EmitterRecord {
            capacity: 0,
            hold,
            longest_life,
            prewarm: micros(def.prewarm.0),
            prewarm_at: 0,
            rate_scale: draft.rate_scale,
            local_space,
            replace_oldest: behavior.replace_oldest,
            reports_collisions: behavior.reports_collisions,
            reports_deaths: behavior.reports_deaths,
            collides_with_depth: programs.update.queries().next().is_some(),
            max_burst: programs.max_burst,
            surface: programs.surface,
            textures: programs.textures,
            layout,
            trail,
            shader,
            numbers,
            table: programs.table,
            causes,
            looks,
            follows_motion: follows_motion || parents.iter().any(|(_, parent)| parent.record.follows_motion),
        };
        Some(Lowered { record, reach, life, range })
    }

    /// The births that the timeline gives an emitter.
    fn flows(&self, emitter: usize) -> impl Iterator<Item = Flow> {
        let position = self.position(emitter);
        self.timeline.events.iter().filter(move |event| event.emitter as usize == position).map(|event| event.flow)
    }

    /// A bound on bursts is needed only to derive ranges from `BurstIndex` and `BurstCount`. An authored capacity raises it for the game's own.
    fn max_burst(&self, emitter: usize, programs: &EmitterPrograms, causes: &[CauseRecord]) -> u32 {
        if !programs.spawn.reads(Input::BurstIndex) && !programs.spawn.reads(Input::BurstCount) {
            return u32::MAX;
        }
        let bursts = self.flows(emitter).map(|flow| if let Flow::Burst { max, .. } = flow { max } else { 1 });
        bursts.chain(causes.iter().map(|cause| cause.count)).chain(self.drafts[emitter].def.capacity).fold(1, u32::max)
    }

    /// Its programs, keeping the attributes that its children inherit, and the triggers of its reactions.
    fn programs(&self, emitter: usize, cx: &mut Context) -> Option<(EmitterPrograms, Vec<Trigger>)> {
        let own = || self.reactions.iter().filter(|reaction| reaction.parent == emitter);
        let inherits =
            own().filter_map(|reaction| self.drafts[reaction.child].graphs.as_ref()).flat_map(CheckedEmitter::inherits);
        let EmitterDraft { def, at, graphs, .. } = &self.drafts[emitter];
        let reported = (!def.report.is_empty()).then_some(Attribute::VELOCITY);
        let programs =
            graphs.as_ref()?.finish(&inherits.map(|inherit| inherit.name.as_str()).chain(reported).collect::<Vec<_>>());

        let reactions =
            own().filter(|reaction| reaction.trigger() == Trigger::Collision).map(|reaction| reaction.at.field("on"));
        let report = def.report.contains(&ReportDef::Collision).then(|| at.field("report"));
        for place in reactions.chain(report).filter(|_| !programs.collides) {
            cx.error(CONFLICTING_SETTINGS, place, "this emitter's particles never collide")
                .help("add `colliders` to its update graph");
        }
        if programs.update.queries().next().is_some() {
            cx.warning(GPU_ONLY, at.field("update"), "`CollideDepth` reads the GPU's depth buffer, so particles that are simulated on the CPU will not collide")
        .help("give them another collider, such as `CollidePlane`, and list `gpu-only` under `allow` in fwc.ron");
        }
        Some((programs, own().map(Reaction::trigger).collect()))
    }

    fn life(&self, programs: &EmitterPrograms, parents: &[&Reach], at: Place, cx: &mut Context) -> Option<[u64; 2]> {
        let lifetime = programs.lifetime(self.parameters, parents);
        let at = at.field("spawn").field("lifetime");
        if !lifetime.hi.is_finite() {
            cx.error(UNBOUNDED_LIFETIME, at, "the compiler cannot tell how long these particles may live")
                .help("give the parameters that it reads a `min` and `max`, or put it through `Clamp`");
            return None;
        }
        if f64::from(lifetime.hi) > seconds(MAX_TIME) * 1.0001 {
            cx.error(
                UNBOUNDED_LIFETIME,
                at,
                format!("a particle may live {} s, but these may live {} s", seconds(MAX_TIME), lifetime.hi),
            );
            return None;
        }
        let shortest = if programs.update.writes(Output::Kill) { 0.0 } else { lifetime.lo.min(lifetime.hi) };
        Some([shortest, lifetime.hi].map(|life| micros(life.into())))
    }

    fn capacities(&self, emitters: &[Lowered], cx: &mut Context) -> Option<Vec<u32>> {
        let demands = (0..).zip(emitters).zip(self.order).map(|((position, lowered), &emitter)| Demand {
            events: self.timeline.events.iter().filter(|event| event.emitter == position).copied().collect(),
            rate_scale: lowered
                .record
                .rate_scale
                .map_or(1.0, |float| self.parameters.range(float as u16).hi.max(0.0).into()),
            prewarm: lowered.record.prewarm,
            causes: &lowered.record.causes,
            life: lowered.life,
            hold: lowered.record.hold,
            capacity: self.drafts[emitter].def.capacity,
        });
        let demands: Vec<_> = demands.collect();
        let mut capacities: Vec<Option<u32>> = Vec::new();
        for (position, (demand, &emitter)) in demands.iter().zip(self.order).enumerate() {
            let parents_are_known = demand.causes.iter().all(|cause| capacities[cause.parent as usize].is_some());
            let needed = capacity::derive(position, &demands, self.timeline) * f64::from(self.def.overlap);
            let stride = emitters[position].record.layout.stride;
            capacities.push(
                parents_are_known.then(|| choose_capacity(&self.drafts[emitter], demand, needed, stride, cx)).flatten(),
            );
        }
        capacities.into_iter().collect()
    }
}

fn choose_capacity(draft: &EmitterDraft, demand: &Demand, needed: f64, stride: u32, cx: &mut Context) -> Option<u32> {
    let EmitterDraft { def, at, .. } = draft;
    let capacity = match def.capacity {
        Some(capacity) => {
            if needed.is_finite() && needed > f64::from(capacity) && def.overflow.is_none() {
                cx.warning(
                    LOW_CAPACITY,
                    at.field("capacity"),
                    format!("this emitter can need {needed} slots, so with {capacity} some births may be dropped"),
                )
                .help("leave `capacity` out to have it derived, or set `overflow` to say that this is meant");
            }
            f64::from(capacity)
        }
        None if needed.is_finite() && needed > 0.0 => needed,
        None => {
            let (reason, help) = if needed == 0.0 {
                (
                    "nothing makes it give birth",
                    "give it a `rate`, a `burst`, an event or a reaction; if the game emits on it, give it a `capacity`",
                )
            } else if demand.rate_scale.is_infinite() {
                ("its `rate_scale` has no `max`", "give that parameter a `max`, or the emitter a `capacity`")
            } else {
                ("a rate per metre depends on how fast the game moves it", "give it a `capacity`")
            };
            cx.error(
                UNKNOWN_CAPACITY,
                at.key(),
                format!("the compiler cannot tell how many particles this emitter holds: {reason}"),
            )
            .help(help);
            return None;
        }
    };
    let most = max_slots(stride);
    if capacity > f64::from(most) {
        cx.error(
            LIMIT_EXCEEDED,
            at.key(),
            format!("an emitter may hold {most} particles of {} bytes, but this needs {capacity}", 16 * stride),
        );
        return None;
    }
    Some(capacity as u32)
}

/// For each float that `programs` inherit, the parent's word that has it, or 0.
fn inherited_words(programs: &EmitterPrograms, parent: &EmitterRecord) -> Vec<u32> {
    let words = programs.inherits.iter().flat_map(|inherit| {
        let source = parent.layout.attributes.iter().find(|attribute| attribute.name == inherit.name);
        (0..u32::from(inherit.width)).map(move |float| source.map_or(0, |source| source.word + float))
    });
    words.collect()
}
