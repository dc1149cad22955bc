use fwc_runtime::assets::Texture;
use fwc_schemas::assets::TextureDef;

use crate::prelude::*;

pub struct Textures;

impl Kind for Textures {
    type Def = TextureDef;
    type Target = Texture;
    type Lowered = ();

    fn lower(_: &TextureDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Texture>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Texture) -> Json {
        json!({})
    }
}
