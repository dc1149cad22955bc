use fwc_runtime::missions::Mission;
use fwc_schemas::missions::MissionDef;

use crate::prelude::*;

pub struct Missions;

impl Kind for Missions {
    type Def = MissionDef;
    type Target = Mission;
    type Lowered = ();

    fn lower(_: &MissionDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Mission>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Mission) -> Json {
        json!({})
    }
}
