//! Nothing that builds, and no input, gives a panic or a number that is not finite.

use fwc_runtime::Rng;
use fwc_runtime::combat::{Bodies, BodyId, Contact, FrameClock, Look, Ray, Stance, Standing, Target, WeaponState};
use fwc_tests::{codes, compile_files, get, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::saves::{load, mid_fight, play, save};
use super::{BASE, Fight};

/// Each `low|usual|high` is a number with the ends of its range.
const EXTREMES: &str = r#"
    damage_tables: { "pve": (patch: true, default_multiplier: 0|1|1e9, armor: (half_value: 5e-324|100|1e9, max_mitigation: 0|0.9|1)) },
    hit_zones: { "humanoid": (patch: true, crit_chance: 0|0.5|1, crit_multiplier: 0|2|1e9, zones: { "body": (multiplier: 0|1|1e9) }) },
    statuses: {
        "burn": (patch: true, duration: 0|3|4, interval: 0.1|1|1e9, magnitude: 0|4|1e9, stacking: Stack(add: 1|2|1000000)),
        "shred": (patch: true, duration: 0|2|1e9, magnitude: -1e9|-5|1e9, chance: 0|0.5|1),
    },
    meters: { "heat": (threshold: 5e-324|50|1e9, fed_by: { "kinetic": 0|1|1e9 }, decay: 0|1|1e9, decay_delay: 0|1|1e9, status: "shred") },
    pools: { "fuel": (capacity: 9|99|1e9, refill: 0|9|1e9, refill_delay: 0|1|1e9, lockout: 0|0.5|1) },
    targets: { "dummy": (
        shield: (resistance: "plate", capacity: 5e-324|50|1e9, refill: 0|5|1e9, refill_delay: 0|1|1e9),
        patch: true, health: 5e-324|100|1e9, armor: 0|50|1e9, meters: ["heat"], body: (radius: 5e-324|1|1e9, bottom: 0, top: 5e-324|2|1e9),
        interceptors: (damage_cap: 0|50|1e9, one_shot_protection: (leave: 5e-324|0.1|0.8, grace: 0|1|1e9, cooldown: 0|1|1e9)),
    ) },
    feel_profiles: { "feel": (
        patch: true, max_frame: 1e-6|0.1|10, time_scales: { "wheel": 0|0.5|1e9 }, shake_decay: 0|1|1e9, shake_amplitude: 0|1|1e9,
        aim: (reach: 5e-324|600|1e9, open_distance: 5e-324|140|1e9, segment_padding: 0|0.15|1e9),
    ) },
    weapons: {
        "ray": (abstract: true, delivery: Hitscan(max_range: 1e-6|50|1e9)),
        "slow": (abstract: true, delivery: Projectile(speed: 1e-6|40|1e9, lifetime: 1e-6|1|100, step: 0.5|1|10, gravity: 0|9|1e5, drag: 0|1|1e5, max_in_flight: 1|9|256,
            acceleration: 0|1|1e5, homing: (turn_rate: 0|90|1e9, delay: 0|1|1e9), bounce: (count: 1|2|256, speed_scale: 0|0.5|1), fuse: Impact|Timed)),
        "blade": (abstract: true, delivery: Melee(reach: 1e-6|9|1e9, arc: 0|90|360, max_targets: 1|2|4096)),
        "bow": (abstract: true, fire_mode: Charge(time: 1e-6|1|1e9, damage_scale: 0|2|1000, speed_scale: 0|2|1000)),
        "fast": (abstract: true, delivery: Projectile(speed: 1e-6|40|1e9, lifetime: 1e-5, step: 1e-6, radius: 0|1|1e9, max_in_flight: 1|9|256)),
        "burst": (abstract: true, fire_mode: Burst(count: 1|3|64, pause: 0|0.2|1e9)),
        "single": (abstract: true, fire_mode: Single),
        "auto": (abstract: true, fire_mode: Auto),
        "odd": (
            extends: ["gun", "blade"|"ray"|"slow"|"fast", "bow"|"single"|"burst"|"auto"],
            rounds_per_minute: 0.001|600|1e6, pellets: 1|2|5, max_shots_per_tick: 1|4|16,
            damage: (base: 1e-6|10|1e9, statuses: { "burn": (chance_scale: 0|1|1000, duration_scale: 0|1|9, magnitude_scale: 0|1|1000) }),
            blasts: [(damage: (type: "fire", base: 0|9|1e9, health_share: 0|1|1000, shield_pierce: 0|0.5|1, knockback: -1e9|1|1e9,
                build_up: { "heat": 0|1|1e9 }, statuses: { "burn": (share_of_hit: 0|1|1000) }), shares: [( 0 , 1|1|1000 ), ( 0|9|1e9 , 0|1|1000 )], delay: 0|1e-6|0.1 )],
            wind_up: 0|0|0.1|1e9, recovery: 0|0|0.1|1e9, costs: { "fuel": 5e-324|1|9 }, pierce: (count: 1|2|256, damage_scale: 0|0.5|1),
            magazine: (capacity: 1|5|1000000000, reload: 0|1|1e9, reserve: 0|9|1000000000),
            falloff: (start: 0|5, end: 5|20|1e9, end_scale: 0|0.5|1), feedback: (shake: 0|1|1000, hit_stop: 0|0.1|10),
            handling: (
                ads_time: 0.001|0.2|1e9,
                spread: (base: 0|1|90, per_shot: 0|1|360, recover_rate: 0|1|1e9, recover_delay: 0|1|1e9, ads: 0|1|1000, moving: 0|1|1000),
                recoil: (pitch: -360|1|360, random_cone: 0|1|360, camera_share: 0|0.5|1, recover_rate: 0|9|1e9, ads_scale: 0|1|1000),
            ),
        ),
    },
"#;

/// `choose` is told how many choices there are.
fn pick(mut choose: impl FnMut(usize) -> usize) -> String {
    let word = |word: &str| {
        let options = word.trim_end_matches([',', ')', ']']);
        let all: Vec<_> = options.split('|').collect();
        format!("{}{} ", all[choose(all.len())], &word[options.len()..])
    };
    EXTREMES.split_whitespace().map(word).collect()
}

fn any_number() -> impl Strategy<Value = f64> {
    let odd = vec![0.0, -1.0, 5e-324, 1e-6, 1e9, 1e300, f64::MAX, f64::MIN, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    prop_oneof![2 => 0.0..0.3, 1 => select(odd)]
}

#[track_caller]
fn assert_finite(value: impl std::fmt::Debug) {
    let text = format!("{value:?}");
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

#[test]
fn no_definition_and_no_input_gives_a_panic_or_a_number_that_is_not_finite() {
    let frames = prop::collection::vec((prop::array::uniform4(any_number()), any::<u8>()), 40);
    proptest!(seeded(100), |(seed in any::<u64>(), frames in frames)| {
        let mut rng = Rng::from_seed(seed);
        let mut fight = Fight::new(&[&pick(|count| rng.below(count as u64) as usize)]);
        fight.gun = WeaponState::new(&get(&fight.bundle, "odd"));
        let (feel, target) = (get(&fight.bundle, "feel"), fight.target);
        let (mut clock, body) = (FrameClock::new(&feel), get::<Target>(&fight.bundle, "dummy").body());
        for ([dt, a, b, c], keys) in frames {
            let (key, mut stance) = (|bit: u8| keys >> bit & 1 == 1, Stance::default());
            (stance.ads, stance.moving) = (key(0), key(1));
            fight.gun.set_stance(stance);
            fight.gun.set_trigger(key(2) || key(3));
            match keys >> 4 {
                0 => _ = fight.gun.reload(),
                1 => _ = fight.gun.interrupt_reload(),
                2 => fight.gun.cancel_reload(),
                3 => fight.arena.set_health(target, a).unwrap(),
                4 => fight.arena.set_max_health(target, a).unwrap(),
                5 => fight.arena.set_armor(target, a).unwrap(),
                6 => clock.set_scale(feel.time_scale("wheel").unwrap(), a).unwrap(),
                7 => clock.shake(a),
                8 => clock.hit_stop(a),
                _ => {}
            }
            fight.gun.set_lock(Some(BodyId::Target(target)));
            let all = [Standing::new(target, body, [b, -1.0, 5.0])];
            let mut scene = (Bodies::new(&feel, &all), |_: &Ray| key(0).then(|| Contact::target(c, target)));
            let aim = feel.aim(Look::new([c, 0.0, b], a, b), [a, c, 0.0], &mut scene);
            let look = if key(1) { aim.look } else { Look::new([a, b, c], c, a) };
            assert_finite((aim, clock.tick(dt), clock.shake_offset(&mut fight.rng), clock.snapshot()));
            assert_finite((fight.wait(dt), fight.tick_in(dt, look, &mut scene)));
            assert_finite((fight.gun.cone(), fight.gun.reload_fraction(), fight.arena.meters(target).next()));
        }
        assert_finite((fight.gun.snapshot(), fight.arena.snapshot(), fight.gun.weapon().sustained_rate()));
        let saved = save(&fight);
        prop_assert_eq!(save(&load(&fight.bundle, &saved).unwrap().unwrap()), saved);
    });
}

#[test]
fn every_number_past_its_range_is_reported_by_the_compiler() {
    let usual = pick(|count| count / 2);
    let words: Vec<_> = usual.split(' ').collect();
    let numbers = words
        .iter()
        .enumerate()
        .filter(|(_, word)| word.starts_with(|first: char| first.is_ascii_digit() || first == '-'));
    let mut count = 0;
    for (index, word) in numbers {
        let mut words = words.clone();
        let wrong = format!(
            "{}{}",
            ["-2000000000", "2000000000"][index % 2],
            &word[word.trim_end_matches([',', ')', ']']).len()..]
        );
        words[index] = &wrong;
        let build = compile_files(&[("content/a.ron", BASE), ("mod/a.ron", &format!("({})", words.join(" ")))]);
        assert_eq!(codes(&build), ["out-of-range"], "{} {wrong}", words[index - 1]);
        count += 1;
    }
    assert!(count > 60);
}

fn number_paths(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| number_paths(value, format!("{path}/{key}"), all))
        }
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(value, at)| number_paths(value, format!("{path}/{at}"), all))
        }
        Value::Number(_) | Value::Null => all.push(path),
        _ => {}
    }
}

#[test]
fn a_save_with_any_one_number_altered_is_refused_or_plays_on() {
    let fight = mid_fight();
    let (good, mut paths, mut outcomes) = (save(&fight), Vec::new(), [0; 2]);
    number_paths(&good, String::new(), &mut paths);
    for path in paths {
        for value in [json!(0), json!(255), json!(u32::MAX), json!(u64::MAX), json!(-1e30), json!(1e308)] {
            let mut bad = good.clone();
            *bad.pointer_mut(&path).unwrap() = value;
            let Some(loaded) = load(&fight.bundle, &bad) else { continue };
            outcomes[usize::from(loaded.is_ok())] += 1;
            if let Ok(mut fight) = loaded {
                (0..30).for_each(|frame| _ = play(&mut fight, frame));
                assert_finite((fight.wait(1e300), fight.tick(1e300), fight.gun.snapshot(), fight.arena.snapshot()));
            }
        }
    }
    assert!(outcomes.iter().all(|count| *count > 50), "{outcomes:?}");
}
