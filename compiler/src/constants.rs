//! Named numbers. The engine works them out wherever `Const` stands; the bundle holds them for the game to read too.

use fwc_runtime::constants::Constant;
use fwc_runtime::constants::format::ConstantRecord;
use fwc_schemas::ConstantDef;

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[row::<Constants>()], codes: &[] };

struct Constants;

impl Kind for Constants {
    type Def = ConstantDef;
    type Target = Constant;
    type Lowered = ConstantRecord;

    fn lower(def: &ConstantDef, _: Place, _: &mut Context) -> Option<ConstantRecord> {
        Some(ConstantRecord { value: def.value })
    }

    fn link(cx: &mut Context) -> Option<Linked<Constant>> {
        cx.as_lowered::<Self>()
    }

    fn describe(constant: &Constant) -> Json {
        json!({ "value": constant.value() })
    }
}
