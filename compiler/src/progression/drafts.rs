//! Run drafts.

use fwc_runtime::progression::Draft;
use fwc_runtime::progression::format::{DraftRecord, OfferRecord};
use fwc_schemas::progression::DraftDef;

use crate::combat::stats::{describe_modifiers, lower_modifiers};
use crate::loot::{alias, describe_formers, former_ids, members, name_record, renames};
use crate::prelude::*;

pub struct Drafts;

impl Kind for Drafts {
    type Def = DraftDef;
    type Target = Draft;
    type Lowered = DraftRecord;

    fn lower(def: &DraftDef, at: Place, cx: &mut Context) -> Option<DraftRecord> {
        let offers = members(&def.offers, at.field("offers"), cx, |id, offer, _, cx| OfferRecord {
            id: id.into(),
            name: name_record(&offer.name),
            max_stacks: offer.max_stacks.unwrap_or(u32::MAX),
            modifiers: lower_modifiers(&offer.modifiers, cx),
        });
        let draw = alias::table(def.offers.values().map(|offer| offer.weight.0).enumerate());
        let renames = renames(former_ids(&def.offers, at.field("offers"), |offer| &offer.was), cx);
        Some(DraftRecord { offers, draw, choices: def.choices, renames })
    }

    fn link(cx: &mut Context) -> Option<Linked<Draft>> {
        cx.as_lowered::<Self>()
    }

    fn describe(draft: &Draft) -> Json {
        let offers = draft.offers().map(|offer| {
            let description = json!({
                "name": offer.name(),
                "weight": offer.weight(),
                "max_stacks": offer.max_stacks(),
                "modifiers": describe_modifiers(draft.bundle(), offer.modifiers()),
                "was": describe_formers(&draft.record().renames, offer.id()),
            });
            (offer.id().to_owned(), description)
        });
        json!({ "offers": offers.collect::<Json>(), "choices": draft.choices() })
    }
}
