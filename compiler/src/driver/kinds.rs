//! The list of content kinds.

use std::sync::{Arc, LazyLock};

use fwc_runtime::format::{BuiltFor, PackedSection, PlatformRecord, pack_side};
use fwc_schemas::{ConstantDef, Definition};

use crate::diagnostics::Code;
use crate::pipeline::{Context, KindList, OwnKinds, Registry};
use crate::{
    assets, combat, constants, effects, expectations, locales, loot, missions, progression, routines, squads, tables,
};

static KINDS: KindList = KindList {
    areas: &[
        assets::AREA,
        effects::AREA,
        combat::AREA,
        loot::AREA,
        progression::AREA,
        missions::AREA,
        squads::AREA,
        routines::AREA,
        expectations::AREA,
        constants::AREA,
        tables::AREA,
        locales::AREA,
    ],
    constants: ConstantDef::KIND,
    declare: tables::declare,
    shared_sections: &[tables::link, locales::link, link_platform],
};

fn link_platform(cx: &mut Context) -> Option<PackedSection> {
    pack_side::<BuiltFor>(PlatformRecord { name: cx.platform()?.name().into() })
}

/// The registry of a game that declares nothing of its own.
pub static BUILT_IN: LazyLock<Arc<Registry>> = LazyLock::new(|| Registry::new(&KINDS, OwnKinds::default()));

/// The JSON Schema of a content file, as JSON text. [`Build::schema`](crate::Build::schema) adds a
/// game's own tables.
pub fn schema() -> String {
    BUILT_IN.file_schema()
}

/// Every code that a diagnostic can have.
pub fn codes() -> impl Iterator<Item = &'static Code> {
    BUILT_IN.codes.iter().copied()
}
