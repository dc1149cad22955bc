use fwc_runtime::combat::Weapon;
use fwc_schemas::combat::WeaponDef;

use crate::prelude::*;

pub struct Weapons;

impl Kind for Weapons {
    type Def = WeaponDef;
    type Target = Weapon;
    type Lowered = ();

    fn lower(_: &WeaponDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Weapon>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Weapon) -> Json {
        json!({})
    }
}
