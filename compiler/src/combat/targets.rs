use fwc_runtime::combat::Target;
use fwc_schemas::combat::TargetDef;

use crate::prelude::*;

pub struct Targets;

impl Kind for Targets {
    type Def = TargetDef;
    type Target = Target;
    type Lowered = ();

    fn lower(_: &TargetDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Target>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Target) -> Json {
        json!({})
    }
}
