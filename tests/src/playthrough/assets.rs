use std::hint::black_box;

use fwc_runtime::assets::{
    Account, Art, ArtMode, ArtPack, Facing, Legend, MapScene, Model, PackChoices, PackChoicesSnapshot, Projection,
    Texture, TileMap,
};
use fwc_runtime::{Bundle, Error, Kind};

use super::{Facts, Part, Player, every, id, list, turn};

pub const PART: Part =
    Part::new::<Chooser>("assets", &[Texture::NAME, Model::NAME, Legend::NAME, ArtPack::NAME, ArtMode::NAME], survey);

fn survey(bundle: &Bundle, facts: &mut Facts) {
    every::<Texture>(bundle, facts).iter().for_each(|texture| survey_texture(texture, facts));
    every::<Model>(bundle, facts).iter().for_each(|model| survey_model(model, facts));
    for legend in every::<Legend>(bundle, facts) {
        black_box(legend.kinds().map(|(_, kind)| legend.role(kind)).collect::<Vec<_>>());
        fact!(facts, "legend {}: {}", legend.id(), list(legend.kinds().map(|(name, _)| name)));
    }
    every::<ArtPack>(bundle, facts).iter().for_each(|pack| survey_pack(pack, facts));
    for mode in every::<ArtMode>(bundle, facts) {
        let (name, is_free) = (mode.name(), mode.is_usable(&Account::default()));
        fact!(facts, "art mode {}: {name}, {:?}, free {is_free}", mode.id(), mode.projection());
    }
}

fn survey_texture(texture: &Texture, facts: &mut Facts) {
    let (id, width, height, mips) = (texture.id(), texture.width(), texture.height(), texture.mip_count());
    let middle = &texture.mip(0)[4 * (height / 2 * width + width / 2) as usize..][..4];
    let last = texture.mip(mips - 1).len();
    fact!(facts, "texture {id}: {width} x {height}, {mips} mips, the last of {last} bytes, {middle:?} in the middle");
    let regions = list(texture.regions().map(|(name, region)| format!("{name} {:?}", region.pixels)));
    let (is_srgb, wrap, filter) = (texture.is_srgb(), texture.wrap(), texture.filter());
    fact!(facts, "texture {id}: sRGB {is_srgb}, {wrap:?}, {filter:?}, regions {regions}");
}

fn survey_model(model: &Model, facts: &mut Facts) {
    let (id, triangles, radius) = (model.id(), model.geometry().indices.len() / 3, model.radius());
    let clips = list(model.clips().map(|clip| format!("{} {:.2} s", list(clip.name()), clip.duration())));
    fact!(
        facts,
        "model {id}: {} meshes, {triangles} triangles, radius {radius:.3}, clips {clips}",
        model.meshes().len()
    );
    let nodes = model.nodes().filter_map(|node| Some(format!("{} {:.2?}", node.name()?, node.transform().position)));
    fact!(facts, "model {id}: nodes {}", list(nodes));
}

fn survey_pack(pack: &ArtPack, facts: &mut Facts) {
    let bundle = pack.bundle();
    let (name, projection, is_free) = (pack.name(), pack.projection(), pack.is_unlocked(&Account::default()));
    fact!(facts, "art pack {}: {name}, {projection:?}, free {is_free}", pack.id());
    black_box((pack.entitlement(), pack.host_models().collect::<Vec<_>>()));
    for legend in pack.legends() {
        let looks = legend.kinds().map(|(name, kind)| {
            match pack.appearance(kind, Some(Facing::East)).map(|appearance| appearance.art) {
                Ok(Art::Glyph { glyph, .. }) => format!("{name} {glyph}"),
                Ok(Art::Sprite(sprite)) => format!("{name} {:?}", sprite.frame_at(0.3).pixels),
                Ok(Art::Model { model, .. }) => format!("{name} {}", id(bundle, model)),
                _ => format!("{name} unseen"),
            }
        });
        fact!(facts, "art pack {} shows {}: {}", pack.id(), legend.id(), list(looks));
        let mut scene = MapScene::default();
        if TileMap::sample(&legend).is_some_and(|map| scene.arrange(&map, pack).is_ok()) {
            let (tiles, effects) = (scene.tiles().len(), scene.effects().len());
            fact!(facts, "art pack {} arranges {}: {tiles} tiles, {effects} effects", pack.id(), legend.id());
        }
    }
}

struct Chooser {
    bundle: Bundle,
    choices: PackChoices,
}

impl Player for Chooser {
    type Save = PackChoicesSnapshot;

    fn new(bundle: &Bundle) -> Self {
        Self { bundle: bundle.clone(), choices: PackChoices::default() }
    }

    fn frame(&mut self, frame: u32) {
        if let Some(pack) = turn(self.bundle.all(), frame) {
            self.choices.choose(&pack);
        }
    }

    fn report(&self, facts: &mut Facts) {
        let mut account = Account::default();
        (account.lifetime_credits, account.subscription_tier) = (u64::MAX, u32::MAX);
        for projection in [Projection::TopDown, Projection::Isometric, Projection::ThreeD] {
            let pack = self.choices.active(&self.bundle, projection, &account);
            fact!(facts, "{projection:?} is drawn with {}", list(pack.as_ref().map(ArtPack::id)));
        }
    }

    fn snapshot(&self) -> PackChoicesSnapshot {
        self.choices.snapshot()
    }

    fn restore(bundle: &Bundle, save: PackChoicesSnapshot) -> Result<Self, Error> {
        Ok(Self { bundle: bundle.clone(), choices: PackChoices::restore(&save)? })
    }
}
