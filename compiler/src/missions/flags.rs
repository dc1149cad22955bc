use fwc_runtime::missions::Flag;
use fwc_schemas::missions::FlagDef;

use crate::prelude::*;

pub struct Flags;

impl Kind for Flags {
    type Def = FlagDef;
    type Target = Flag;
    type Lowered = ();

    fn lower(_: &FlagDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Flag>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Flag) -> Json {
        json!({})
    }
}
