//! Choosing what a particle stores, and where.

use fwc_runtime::effects::format::{AttributeRecord, LayoutRecord, TrailRecord, Trigger};

use super::back::FIRST_ATTRIBUTE;
use super::ir::{EmitterPrograms, Input, Output};

/// What an emitter does that its programs do not show.
pub struct Needs<'a> {
    pub ribbon: bool,
    /// Whether its ribbon reads `Along`, u or `StripDistance`.
    pub measures_ribbon: bool,
    pub reports: bool,
    pub trail: Option<TrailRecord>,
    /// Those of its own reactions.
    pub triggers: &'a [Trigger],
}

/// A field is stored only if something reads it after the particle's birth.
pub fn lay_out(programs: &EmitterPrograms, needs: &Needs) -> LayoutRecord {
    let is_read =
        |input| programs.update.reads(input) || programs.renders.iter().any(|render| render.vertex.reads(input));
    let reacts = !needs.triggers.is_empty();
    let mut words = FIRST_ATTRIBUTE + programs.attribute_floats as u32;
    let mut store = |is_needed: bool, width: u32| {
        if !is_needed {
            return None;
        }
        words += width;
        Some(words - width)
    };
    // Those that change in every step come first, beside the attributes, so that a step writes few groups of words.
    let ended = store(reacts || needs.trail.is_some(), 1);
    let events = store(reacts || needs.reports, 1);
    let origin = store(needs.triggers.iter().any(|trigger| matches!(trigger, Trigger::Birth | Trigger::Life)), 4);
    let lifetime = store(programs.spawn.fixed(Output::Lifetime).is_none(), 1);
    let seed = store(reacts || is_read(Input::Seed), 1);
    let id = store(reacts || needs.ribbon || is_read(Input::Id), 1);
    let link = store(needs.ribbon, 1);
    let attributes = programs.attributes.iter().map(|attribute| AttributeRecord {
        name: attribute.name.clone(),
        word: FIRST_ATTRIBUTE + u32::from(attribute.offset),
        width: attribute.width.into(),
    });
    let ribbon = needs.measures_ribbon.then_some(words.div_ceil(4));
    let stride =
        words.div_ceil(4) + u32::from(needs.measures_ribbon) + needs.trail.map_or(0, |trail| trail.segments + 1);
    LayoutRecord { stride, lifetime, id, seed, link, ended, events, origin, ribbon, attributes: attributes.collect() }
}
