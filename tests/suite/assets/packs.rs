use std::sync::LazyLock;

use fwc_runtime::assets::{
    Account, Art, ArtMode, ArtPack, Facing, Legend, MapScene, PackChoices, Projection, Role, Tile, TileMap,
};
use fwc_runtime::{Bundle, Error};
use fwc_tests::{allocations, built, get};
use glam::{Quat, Vec3};

use super::pack_errors::compile;

const CONTENT: &str = r##"(
    legends: {
        "cave": (
            kinds: {
                "floor": (symbols: ".·"),
                "wall": (symbols: "#"),
                "torch": (symbols: "t", over: "wall", effect: "flame"),
                "lava": (symbols: "~", over: "floor", hazard: "lava"),
                "rat": (symbols: "r", over: "floor", role: Actor),
            },
            sample: ["#t#", "r~"],
        ),
        "town": (kinds: { "road": (symbols: ".") }),
    },
    art_modes: { "flat": (projection: TopDown), "deep": (projection: Isometric) },
    art_packs: {
        "plain": (projection: TopDown, legends: ["cave"], order: 1, looks: {
            "floor": (art: Glyph(glyph: "·", color: "#ff0000", background: "#000000")),
            "wall": (art: Sprite(texture: "atlas", region: "stone"), east: Glyph(glyph: "|", color: "#ffffff")),
            "torch": (art: Invisible, effect_offset: (0.1, 0.5, 0.4), effect_scale: 2),
            "lava": (art: Invisible),
            "rat": (art: Sprite(texture: "atlas", region: "walk", frames: 3, fps: 2)),
        }),
        "earned": (extends: "plain", order: 2, entitlement: Credits(100)),
        "gilded": (extends: "plain", order: 0, entitlement: Subscription(2)),
        "carved": (extends: "plain", projection: Isometric, entitlement: Grant("founder"), looks: {
            "torch": (effect: "ghost_flame"),
            "rat": (art: Model(model: "kit", node: "body", clip: "Walk"), host_model: "creatures/rat"),
        }),
    },
)"##;

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| built(&compile(CONTENT)));

fn cave() -> Legend {
    get(&BUNDLE, "cave")
}

fn scene(rows: &[&str], pack: &str) -> MapScene {
    let mut scene = MapScene::default();
    scene.arrange(&TileMap::from_rows(&cave(), rows).unwrap(), &get(&BUNDLE, pack)).unwrap();
    scene
}

fn tile_of(scene: &MapScene, kind: &str) -> Tile {
    *scene.tiles().iter().find(|tile| tile.kind == cave().kind(kind).unwrap()).unwrap()
}

#[test]
fn tiles_come_row_by_row_and_from_the_bottom_of_each_cell() {
    let (scene, legend) = (scene(&["#t", " ·r", "~"], "plain"), cave());
    let name = |tile: &Tile| legend.kinds().nth(tile.kind.index()).unwrap().0;
    let tiles: Vec<_> = scene.tiles().iter().map(|tile| (tile.cell, tile.layer, name(tile))).collect();
    let expected = [
        ([0, 0], 0, "wall"),
        ([1, 0], 0, "wall"),
        ([1, 0], 1, "torch"),
        ([1, 1], 0, "floor"),
        ([2, 1], 0, "floor"),
        ([2, 1], 1, "rat"),
        ([0, 2], 0, "floor"),
        ([0, 2], 1, "lava"),
    ];
    assert_eq!(tiles, expected);
    assert_eq!(tile_of(&scene, "rat").role, Role::Actor);
    let effects = scene.effects().iter();
    let effects: Vec<_> = effects.map(|it| (it.tile, BUNDLE.id(it.effect).unwrap(), it.is_hazard)).collect();
    assert_eq!(effects, [(2, "flame", false), (7, "lava", true)]);
    assert_eq!(scene.effects()[1].pose.position, [0.0, 0.0, 2.0]);
}

#[test]
fn a_torch_faces_the_room_and_its_flame_turns_with_it() {
    let rooms = [
        (["###", "#t#", "#.#"], Facing::South, [1.1, 0.5, 1.4]),
        (["###", "#t.", "###"], Facing::East, [1.4, 0.5, 0.9]),
        (["#.#", "#t#", "###"], Facing::North, [0.9, 0.5, 0.6]),
        (["###", ".t#", "###"], Facing::West, [0.6, 0.5, 1.1]),
    ];
    for (rows, facing, position) in rooms {
        let scene = scene(&rows, "carved");
        let (torch, flame) = (tile_of(&scene, "torch"), scene.effects()[0]);
        assert_eq!((torch.facing, torch.appearance.turn), (Some(facing), facing.degrees()));
        assert_eq!((BUNDLE.id(flame.effect).unwrap(), flame.pose.scale), ("ghost_flame", 2.0));
        assert!(Vec3::from(flame.pose.position).abs_diff_eq(position.into(), 1e-6), "{facing:?}");
        let ahead = Quat::from_rotation_y(facing.degrees().to_radians()) * Vec3::Z;
        assert!((Quat::from_array(flame.pose.rotation) * Vec3::Z).abs_diff_eq(ahead, 1e-6), "{facing:?}");
    }
    assert_eq!(tile_of(&scene(&["#t#"], "carved"), "torch").facing, None);
}

#[test]
fn a_flame_rises_northwards_in_a_top_down_pack() {
    let rotation = Quat::from_array(scene(&["t."], "plain").effects()[0].pose.rotation);
    assert!((rotation * Vec3::Y).abs_diff_eq(Vec3::NEG_Z, 1e-6));
}

#[test]
fn art_for_a_facing_takes_the_place_of_turning() {
    let [east, west] = ["#.", ".#"].map(|row| tile_of(&scene(&[row], "plain"), "wall").appearance);
    assert!(matches!((east.art, east.turn), (Art::Glyph { glyph: '|', background: [0.0, 0.0, 0.0, 0.0], .. }, 0.0)));
    assert!(matches!((west.art, west.turn), (Art::Sprite(_), 270.0)));
}

#[test]
fn a_strip_goes_round_its_frames() {
    let Art::Sprite(rat) = tile_of(&scene(&["r"], "plain"), "rat").appearance.art else { panic!("not a sprite") };
    assert_eq!([0.0, 0.49, 0.5, 1.0, 1.5, -0.1].map(|time| rat.frame_at(time).pixels[0]), [8, 8, 16, 24, 8, 24]);
    assert_eq!(rat.frame_at(0.5).uv, [0.5, 0.0, 0.25, 1.0]);
    assert_eq!(rat.frame_at(f64::NAN).pixels, [8, 0, 8, 8]);
}

#[test]
fn a_model_is_the_placeholder_of_one_that_the_game_loads() {
    let pack: ArtPack = get(&BUNDLE, "carved");
    let rat = pack.appearance(cave().kind("rat").unwrap(), None).unwrap();
    assert!(matches!(rat.art, Art::Model { mesh: Some(0), clip: Some(1), .. }));
    assert_eq!(pack.host_models().nth(rat.host_model.unwrap()), Some("creatures/rat"));
}

#[test]
fn changing_the_map_or_the_pack_allocates_nothing() {
    let (mut map, mut scene) = (TileMap::sample(&cave()).unwrap(), MapScene::default());
    let [plain, carved] = ["plain", "carved"].map(|id| get::<ArtPack>(&BUNDLE, id));
    let floor = cave().kind_of('.');
    scene.arrange(&map, &plain).unwrap();
    assert_eq!((scene.tiles().len(), scene.effects().len()), (8, 2));
    let allocated = allocations::during(|| {
        map.set([1, 1], floor).unwrap();
        scene.arrange(&map, &carved).unwrap();
    });
    assert_eq!((allocated.calls, scene.tiles().len(), scene.effects().len()), (0, 7, 1));
}

#[test]
fn what_does_not_belong_together_is_refused() {
    let (town, plain) = (get::<Legend>(&BUNDLE, "town"), get::<ArtPack>(&BUNDLE, "plain"));
    let (mut map, mut scene) = (TileMap::new(&cave(), 2, 2).unwrap(), scene(&["."], "plain"));
    assert!(matches!(TileMap::from_rows(&cave(), &["#?"]), Err(Error::UnknownId { .. })));
    assert!(TileMap::new(&cave(), 4097, 1).is_err());
    assert!(map.set([2, 0], None).is_err());
    assert!(map.set([0, 0], town.kind_of('.')).is_err());
    assert!(plain.appearance(town.kind("road").unwrap(), None).is_err());
    assert!(scene.arrange(&TileMap::from_rows(&town, &[".."]).unwrap(), &plain).is_err());
    let other = built(&compile(&CONTENT.replace("order: 2", "order: 3")));
    assert!(matches!(scene.arrange(&map, &get(&other, "plain")), Err(Error::ForeignHandle { .. })));
    assert_eq!((scene.tiles().len(), TileMap::sample(&town)), (1, None));
}

fn account(grants: &[&str], lifetime_credits: u64, subscription_tier: u32) -> Account {
    let mut account = Account::default();
    account.grants = grants.iter().map(ToString::to_string).collect();
    (account.lifetime_credits, account.subscription_tier) = (lifetime_credits, subscription_tier);
    account
}

#[test]
fn an_account_unlocks_packs_and_their_modes() {
    let unlocked = |account: Account| {
        let packs = BUNDLE.all::<ArtPack>().filter(|it| it.is_unlocked(&account)).map(|it| it.id().to_owned());
        let modes = BUNDLE.all::<ArtMode>().filter(|it| it.is_usable(&account)).map(|it| it.id().to_owned());
        packs.chain(modes).collect::<Vec<_>>()
    };
    assert_eq!(unlocked(account(&["backer"], 99, 1)), ["plain", "flat"]);
    assert_eq!(unlocked(account(&[], 100, 2)), ["earned", "gilded", "plain", "flat"]);
    assert_eq!(unlocked(account(&["founder"], 0, 3)), ["carved", "gilded", "plain", "deep", "flat"]);
}

#[test]
fn a_locked_or_unknown_choice_gives_way_to_the_first_unlocked_pack() {
    let active = |choices: &PackChoices, projection, account| {
        choices.active(&BUNDLE, projection, &account).map_or(String::new(), |pack| pack.id().into())
    };
    let mut choices = PackChoices::default();
    for id in ["plain", "earned", "carved"] {
        choices.choose(&get(&BUNDLE, id));
    }
    let saved = serde_json::to_string(&choices.snapshot()).unwrap();
    let choices = restored(&saved).unwrap();
    assert_eq!(active(&choices, Projection::TopDown, account(&[], 100, 2)), "earned");
    assert_eq!(active(&choices, Projection::TopDown, account(&[], 0, 2)), "gilded");
    assert_eq!(active(&choices, Projection::TopDown, account(&[], 0, 0)), "plain");
    assert_eq!(active(&choices, Projection::Isometric, account(&["founder"], 0, 0)), "carved");
    assert_eq!(active(&choices, Projection::Isometric, account(&[], 0, 0)), "");
    let retired = restored(&saved.replace("earned", "retired")).unwrap();
    assert_eq!(active(&retired, Projection::TopDown, account(&[], 100, 0)), "plain");
}

fn restored(saved: &str) -> Result<PackChoices, Error> {
    PackChoices::restore(&serde_json::from_str(saved).unwrap())
}

#[test]
fn choices_from_a_later_release_are_refused() {
    let saved = |version: u32| format!(r#"{{ "version": {version}, "chosen": [["TopDown", "earned"]] }}"#);
    assert!(restored(&saved(1)).is_ok());
    assert!(serde_json::from_str::<fwc_runtime::assets::PackChoicesSnapshot>(&saved(2)).is_err());
}

#[test]
fn a_saved_choice_follows_a_rename() {
    let mut choices = PackChoices::default();
    choices.choose(&get(&BUNDLE, "earned"));
    let renamed = built(&compile(&CONTENT.replace(r#""earned": ("#, r#""veteran": (was: ["earned"], "#)));
    assert_eq!(choices.active(&renamed, Projection::TopDown, &account(&[], 100, 0)).unwrap().id(), "veteran");
}

#[test]
fn each_example_in_the_manual_builds_alone() {
    let page = std::fs::read_to_string(fwc_tests::repository("docs/packs.md")).unwrap();
    let examples = page.split("```ron\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    assert_eq!(examples.map(|ron| fwc_tests::rendered(&fwc_tests::compile(ron))).collect::<Vec<_>>(), [""; 3]);
}
