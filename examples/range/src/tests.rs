use std::time::{Duration, SystemTime};

use fwc_compiler::Compiler;
use fwc_runtime::Bundle;
use fwc_runtime::combat::{Ray, WeaponEvent};
use fwc_tests::{assert_current, built, repository};
use glam::DVec3;

use crate::content::{self, models};
use crate::game::{Game, Happening};
use crate::reload::BundleFile;
use crate::script::{self, FRAME};
use crate::show::Show;
use crate::walls::Walls;

const RANGE_DAY: &str = include_str!("../range_day.script");

fn bundle() -> Bundle {
    Bundle::open(content::BUNDLE).unwrap()
}

/// The sample game under a mod.
fn modded(ron: &str) -> Bundle {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mod.ron"), ron).unwrap();
    let cache = concat!(env!("OUT_DIR"), "/fwc-cache");
    built(&Compiler::new([repository("content"), folder.path().into()]).cache(cache).build())
}

fn played(mut game: Game, script: &str) -> Game {
    script::play(script, &mut game, |_| {}).unwrap();
    game
}

fn state(game: &Game) -> String {
    script::state(game).unwrap()
}

#[test]
fn the_script_plays_every_part_of_the_range_to_the_recorded_state() {
    let (mut game, mut show) = (Game::new(&bundle()).unwrap(), Show::new(&bundle()).unwrap());
    let mut seen = std::collections::BTreeSet::new();
    let mut harmful = std::collections::BTreeSet::new();
    script::play(RANGE_DAY, &mut game, |game| {
        show.tick(FRAME, game).unwrap();
        seen.extend(game.happenings.iter().filter_map(|happening| match happening {
            Happening::Weapon(WeaponEvent::Shot(shot)) => shot.effect.and(Some("muzzle flash")),
            Happening::Weapon(WeaponEvent::Trace { effect, .. }) => effect.and(Some("tracer")),
            Happening::Weapon(WeaponEvent::Impact(impact)) => impact.effect.and(Some("sparks")),
            Happening::Weapon(WeaponEvent::Blast(blast)) => blast.effect.and(Some("blast")),
            Happening::LevelGained(_) => Some("level"),
            Happening::MissionCompleted => Some("mission"),
            _ => None,
        }));
        let hurts = |happening: &Happening| {
            matches!(happening, Happening::Weapon(WeaponEvent::Impact(impact)) if impact.hit.is_some())
        };
        if game.happenings.iter().any(hurts) {
            harmful.insert(game.gun.weapon().id().to_owned());
        }
        let is_burning = game.arena.targets().any(|target| game.arena.status(target, game.content.burning).is_some());
        let now = [
            (is_burning, "burning"),
            (game.clock.hit_stop_left() > 0.0, "hit-stop"),
            (game.clock.shake_left() > 0.0, "shake"),
            (game.gear.is_some() && game.gun.counters().shots > 0, "generated gun"),
        ];
        seen.extend(now.into_iter().filter_map(|(holds, what)| holds.then_some(what)));
    })
    .unwrap();
    assert_eq!(
        Vec::from_iter(seen),
        [
            "blast",
            "burning",
            "generated gun",
            "hit-stop",
            "level",
            "mission",
            "muzzle flash",
            "shake",
            "sparks",
            "tracer"
        ],
        "{}",
        state(&game)
    );
    for weapon in ["cutlass", "cinder_grenade", "gull_rocket", "hull_torch"] {
        assert!(harmful.contains(weapon), "only {harmful:?} hit anything");
    }
    assert_current("examples/range/range_day.state", &state(&game));

    // Once nothing is burning or lying about, only the campfires and torches are left.
    (game.standing, game.prizes, game.happenings) = Default::default();
    (0..600).for_each(|_| show.tick(0.1, &game).unwrap());
    assert_eq!(show.world.instance_count(), 6);
}

#[test]
fn the_crew_hides_behind_the_barricades_and_shoots_back() {
    let barricades = Walls::new(&[bundle().lookup(models::RANGE_BARRICADES).unwrap()]);
    let (mut game, mut show) = (Game::new(&bundle()).unwrap(), Show::new(&bundle()).unwrap());
    let (mut in_view, mut longest) = ([0; 3], 0);
    script::play("420 spar\n60 walk -1 0\n240", &mut game, |game| {
        show.tick(FRAME, game).unwrap();
        let crew = game.crew.as_ref().unwrap();
        for (one, frames) in game.standing.iter().filter(|one| crew.member(one.target).is_some()).zip(&mut in_view) {
            let head = DVec3::from(one.feet).with_y(one.body.shape.top - 0.1);
            *frames = if barricades.is_clear(game.eye.origin.into(), head) { *frames + 1 } else { 0 };
            longest = longest.max(*frames);
        }
    })
    .unwrap();
    assert!((30..=180).contains(&longest), "one was in view for {longest} frames");
    let crew = game.crew.as_ref().unwrap();
    assert!(crew.squad.members().iter().all(|member| member.weapon().counters().shots > 0));
    assert!(game.health_share(crew.player) < 1.0);

    let ahead = "120 look 0 1.4 -7 fire";
    assert_eq!(state(&played(game.retuned(&bundle()).unwrap(), ahead)), state(&played(game.clone(), ahead)));
    let over = played(game, "1 spar");
    assert!(over.crew.is_none() && over.arena.targets().count() == 3);
}

#[test]
fn the_crew_can_be_beaten() {
    let mut game = played(Game::new(&bundle()).unwrap(), "1 spar");
    let crew = game.crew.clone().unwrap();
    for target in Vec::from_iter(game.arena.targets().filter(|target| crew.member(*target).is_some())) {
        game.arena.set_health(target, 0.0).unwrap();
    }
    let game = played(game, "2");
    assert!(matches!(game.happenings[0], Happening::BoutEnded { is_won: true }));
    assert_eq!(game.experience.total(), 3 * 40);
}

#[test]
fn the_tin_man_drops_a_unique_rifle_that_sets_fire() {
    let game = played(Game::new(&bundle()).unwrap(), RANGE_DAY);
    assert_eq!(game.gear.as_ref().unwrap().unique(), Some("last_ember"));
    let game = played(game, "60 look 0 1 -1\n1 fire\n5");
    assert!(game.arena.targets().any(|target| game.arena.status(target, game.content.burning).is_some()));
}

#[test]
fn reloading_unrelated_content_at_every_line_changes_nothing() {
    // Each new id sorts first, so every handle moves.
    let other = modded(
        r#"(
            weapons: { "aaa": (extends: "rifle") },
            targets: { "aaa": (extends: "scavenger") },
            statuses: { "aaa": (extends: "burning") },
            missions: { "aaa": (title: "Another") },
            effects: { "ablaze": (patch: true, emitters: { "flames": (rate: 5) }) },
        )"#,
    );
    let mut game = Game::new(&bundle()).unwrap();
    for (line, bundle) in RANGE_DAY.lines().zip([other, bundle()].iter().cycle()) {
        game = played(game.retuned(bundle).unwrap(), line);
    }
    assert_eq!(state(&game), state(&played(Game::new(&bundle()).unwrap(), RANGE_DAY)));
}

#[test]
fn a_reload_keeps_the_fight_and_brings_in_the_new_numbers() {
    let game = played(Game::new(&bundle()).unwrap(), "130 look 0 1 -1\n1 fire\n30");
    let wounded = game.standing[1].target;
    assert_eq!(game.arena.health(wounded), Some(90.0 - 20.0));

    let stronger = modded(
        r#"(
            weapons: { "rifle": (patch: true, damage: (base: 21)) },
            targets: { "straw_man": (patch: true, custom: (xp: 77)) },
        )"#,
    );
    let retuned = game.retuned(&stronger).unwrap();
    assert_eq!(state(&retuned), state(&game));
    let retuned = played(retuned, "1 fire");
    assert_eq!(retuned.arena.health(wounded), Some(90.0 - 20.0 - 21.0));
    let retuned = played(retuned, "30 fire");
    assert_eq!((retuned.arena.health(wounded), retuned.experience.total()), (None, 77));
}

#[test]
fn a_bundle_of_another_game_is_refused() {
    let other = fwc_tests::bundle(r#"(items: { "gem": () })"#);
    let error = Game::new(&bundle()).unwrap().retuned(&other).err().unwrap();
    assert_eq!(error.to_string(), r#"no mission is named "range_day""#);
}

#[test]
fn each_change_to_the_file_is_noticed_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("content.fwb");
    let write = |bytes: &[u8], seconds| {
        std::fs::write(&path, bytes).unwrap();
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    };
    let mut file = BundleFile::new(path.clone());
    for (seconds, bytes, expected) in [(1, content::BUNDLE, Some(bundle())), (2, b"junk", None)] {
        write(bytes, seconds);
        assert!(file.has_changed());
        assert_eq!(file.open().ok(), expected);
        assert!(!file.has_changed());
    }
}

#[test]
fn the_rack_keeps_a_gun_until_its_level() {
    let held = |script| played(Game::new(&bundle()).unwrap(), script).gun.weapon().id().to_owned();
    assert_eq!([held("1 take 1"), held("1 take 3"), held("1 take 99")], ["sidearm", "rifle", "rifle"]);
}

#[test]
fn rays_stop_at_the_ground_and_not_at_the_sky() {
    let walls = Walls::new(&[bundle().lookup(models::FOUNDRY_YARD).unwrap()]);
    let cast = |y, length| walls.cast(&Ray::new([1.0, 2.0, 3.0], [0.0, y, 0.0], length));
    assert_eq!(cast(-1.0, 9.0).map(|ground| (ground.distance, ground.normal)), Some((2.0, Some([0.0, 1.0, 0.0]))));
    assert_eq!((cast(-1.0, 1.0), cast(1.0, 99.0)), (None, None));
}

#[test]
fn a_script_may_be_saved_on_windows_and_its_mistakes_are_located() {
    let game = Game::new(&bundle()).unwrap();
    assert_eq!(
        state(&played(game.clone(), "\u{feff}3 fire # now\r\n\r\n2 walk 1 0\r\n")),
        state(&played(game.clone(), "3 fire\n2 walk 1 0"))
    );
    for (script, expected) in [
        ("1\n2 jump", "line 2: `jump` is not look, walk, take, fire, sights, reload or spar"),
        ("1 look 0 NaN 0", "line 1: `look` lacks a number"),
        ("fire", "line 1: it must start with a count of frames, up to 65535"),
    ] {
        assert_eq!(script::play(script, &mut game.clone(), |_| {}).unwrap_err().to_string(), expected);
    }
}

/// This crate is where the sample game's kernels are compiled.
#[test]
fn the_sample_effects_play_alike_on_the_cpu_and_the_gpu() {
    fwc_tests::gpu::assert_cpu_agrees_with_gpu(&bundle(), content::KERNELS);
}
