use fwc_runtime::effects::Effect;
use fwc_schemas::effects::EffectDef;

use crate::prelude::*;

pub struct Effects;

impl Kind for Effects {
    type Def = EffectDef;
    type Target = Effect;
    type Lowered = ();

    fn lower(_: &EffectDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Effect>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Effect) -> Json {
        json!({})
    }
}
