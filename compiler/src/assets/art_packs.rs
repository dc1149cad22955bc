//! Art packs, with the proof that each covers its legends, and the modes that draw them.

use fwc_runtime::assets::format::{ArtModeRecord, ArtPackRecord, CoverageRecord, EntitlementRecord, ProjectionRecord};
use fwc_runtime::assets::{ArtMode, ArtPack, Entitlement};
use fwc_schemas::assets::{ArtModeDef, ArtPackDef, EntitlementDef, ProjectionDef};
use indexmap::IndexSet;

use super::legends::UNKNOWN_SCENE_KIND;
use super::looks;
use crate::prelude::*;

codes! {
    /// An art pack has no look for a kind of one of its legends. Add one, even if it is `(art: Invisible)`.
    MISSING_LOOK = "missing-look";
    /// No art pack has this mode's projection, so no player could use the mode.
    MODE_WITHOUT_PACK = "mode-without-pack";
}

pub struct ArtPacks;

impl Kind for ArtPacks {
    type Def = ArtPackDef;
    type Target = ArtPack;
    type Lowered = ArtPackRecord;

    fn lower(def: &ArtPackDef, at: Place, cx: &mut Context) -> Option<ArtPackRecord> {
        let mut host_models = IndexSet::new();
        let looks = def
            .looks
            .iter()
            .map(|(kind, look)| looks::lower(look, &mut host_models, at.field("looks").field(kind), cx));
        let looks: Vec<_> = looks.collect();
        Some(ArtPackRecord {
            coverage: coverage(def, at, cx)?,
            looks: looks.into_iter().collect::<Option<_>>()?,
            name: def.name.as_deref().unwrap_or(cx.id()).into(),
            projection: projection(def.projection),
            order: def.order,
            entitlement: match &def.entitlement {
                EntitlementDef::Free => EntitlementRecord::Free,
                EntitlementDef::Grant(grant) => EntitlementRecord::Grant(grant.clone()),
                EntitlementDef::Credits(credits) => EntitlementRecord::Credits(*credits),
                EntitlementDef::Subscription(tier) => EntitlementRecord::Subscription(*tier),
            },
            host_models: host_models.into_iter().collect(),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<ArtPack>> {
        cx.as_lowered::<Self>()
    }

    fn describe(pack: &ArtPack) -> Json {
        json!({
            "name": pack.name(),
            "projection": format!("{:?}", pack.projection()),
            "order": pack.order(),
            "entitlement": match pack.entitlement() {
                Entitlement::Grant(grant) => json!({ "Grant": grant }),
                Entitlement::Credits(credits) => json!({ "Credits": credits }),
                Entitlement::Subscription(tier) => json!({ "Subscription": tier }),
                other => json!(format!("{other:?}")),
            },
            "legends": pack.legends().map(|legend| legend.id().to_owned()).collect::<Vec<_>>(),
            "looks": looks::describe(pack),
        })
    }
}

fn coverage(def: &ArtPackDef, at: Place, cx: &mut Context) -> Option<Vec<CoverageRecord>> {
    let legends: Vec<_> = def.legends.iter().map(|legend| Some((legend, cx.def(legend)?))).collect::<Option<_>>()?;
    let kinds: IndexSet<_> =
        legends.iter().flat_map(|(_, (legend, _))| legend.kinds.keys().map(String::as_str)).collect();
    let mut missing: IndexSet<_> = kinds.iter().copied().filter(|kind| !def.looks.contains_key(*kind)).collect();
    for name in def.looks.keys().filter(|name| !kinds.contains(name.as_str())) {
        let message = format!("none of this pack's legends has a kind named {name:?}");
        let finding = cx.error(UNKNOWN_SCENE_KIND, at.field("looks").field(name).key(), message);
        // A misspelt look is one mistake, and not also a missing one.
        if let Some(meant) = suggest::nearest(name, missing.iter().copied()) {
            finding.suggest(name, [meant]);
            missing.shift_remove(meant);
        } else {
            finding.suggest(name, kinds.iter().copied());
        }
    }
    for kind in missing {
        let message = format!("the art pack {:?} has no look for {kind:?}", cx.id());
        let finding = cx.error(MISSING_LOOK, at.key(), message);
        if let Some((id, (_, legend_at))) = legends.iter().find(|(_, (legend, _))| legend.kinds.contains_key(kind)) {
            finding.also(legend_at.field("kinds").field(kind).key(), format!("a kind of the legend {id:?}"));
        }
    }
    let covered = legends.into_iter().map(|(id, (legend, _))| {
        let looks = legend.kinds.keys().map(|kind| def.looks.get_index_of(kind).map(|index| index as u32));
        Some(CoverageRecord { legend: cx.link(id), looks: looks.collect::<Option<_>>()? })
    });
    covered.collect()
}

fn projection(def: ProjectionDef) -> ProjectionRecord {
    match def {
        ProjectionDef::TopDown => ProjectionRecord::TopDown,
        ProjectionDef::Isometric => ProjectionRecord::Isometric,
        ProjectionDef::ThreeD => ProjectionRecord::ThreeD,
    }
}

pub struct ArtModes;

impl Kind for ArtModes {
    type Def = ArtModeDef;
    type Target = ArtMode;
    type Lowered = ArtModeRecord;

    fn lower(def: &ArtModeDef, _: Place, cx: &mut Context) -> Option<ArtModeRecord> {
        Some(ArtModeRecord {
            name: def.name.as_deref().unwrap_or(cx.id()).into(),
            projection: projection(def.projection),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<ArtMode>> {
        cx.as_lowered::<Self>()
    }

    fn check(cx: &mut Context) {
        if cx.count::<ArtModeDef>() == 0 || !cx.is_sound() {
            return;
        }
        let packs = cx.all::<ArtPacks>().filter_map(|pack| pack.def);
        for (at, mode) in cx.all::<Self>().filter_map(|mode| Some((mode.at, mode.def?))) {
            if !packs.clone().any(|pack| pack.projection == mode.projection) {
                let message = format!("no art pack has the projection `{:?}`", mode.projection);
                cx.error(MODE_WITHOUT_PACK, at.field("projection"), message);
            }
        }
    }

    fn describe(mode: &ArtMode) -> Json {
        json!({ "name": mode.name(), "projection": format!("{:?}", mode.projection()) })
    }
}
