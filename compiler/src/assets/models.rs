use fwc_runtime::assets::Model;
use fwc_schemas::assets::ModelDef;

use crate::prelude::*;

pub struct Models;

impl Kind for Models {
    type Def = ModelDef;
    type Target = Model;
    type Lowered = ();

    fn lower(_: &ModelDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Model>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Model) -> Json {
        json!({})
    }
}
