//! A card for each effect and each art pack.

use fwc_runtime::Bundle;
use fwc_runtime::assets::{ArtPack, Projection, TileMap};
use fwc_runtime::effects::Effect;
use serde_json::{Value, json};

use super::about;
use crate::figures::number;
use crate::terminal::counted;

/// Those of effects and of packs. Without pictures, the cards still have their facts.
pub fn galleries(bundle: &Bundle, wants_pictures: bool) -> [Value; 2] {
    let effects = bundle.all().map(|effect: Effect| {
        let length = effect.duration().map_or("endless".into(), |seconds| format!("{seconds:.2} s"));
        let particles = match effect.capacity() {
            0 => None,
            1 => Some(counted(1, "particle")),
            count => Some(format!("{} particles", number(count.into()))),
        };
        card(effect.id(), about([particles, Some(length)]))
    });
    let packs = bundle.all().map(|pack: ArtPack| {
        let projection = match pack.projection() {
            Projection::TopDown => "top-down",
            Projection::Isometric => "isometric",
            _ => "3D",
        };
        let has_map = pack.legends().any(|legend| TileMap::sample(&legend).is_some());
        card(pack.id(), about([Some(projection.into()), (!has_map).then(|| "its legend has no sample map".into())]))
    });
    let cards: [Vec<_>; 2] = [effects.collect(), packs.collect()];
    let has_cards = cards.iter().any(|cards| !cards.is_empty());
    let mut galleries = cards.map(|cards| json!({ "pictures": cards, "omitted": null }));
    if wants_pictures && has_cards {
        add_pictures(bundle, &mut galleries);
    }
    galleries
}

fn card(name: &str, about: String) -> Value {
    json!({ "name": name, "about": about, "image": null })
}

fn add_pictures(bundle: &Bundle, galleries: &mut [Value; 2]) {
    #[cfg(feature = "graphics")]
    let added = super::pictures::add(bundle, galleries);
    #[cfg(not(feature = "graphics"))]
    let added = crate::no_graphics::add_pictures(bundle, galleries);
    if let Err(failure) = added {
        warning!("the report has no pictures: {failure}");
        for gallery in galleries {
            gallery["omitted"] =
                "There are no pictures, since the machine that made this had no graphics adapter.".into();
        }
    }
}
