//! Measured duels against a plain game loop: fixed frames, the public `Bodies`, and a finger on the trigger.

use fwc_runtime::combat::{
    Arena, ArenaEvent, Bodies, Contact, Crit, Delivery, Duel, DuelEnd, FireMode, Look, Ray, Stance, Standing, Target,
    Weapon, WeaponEvent, WeaponState,
};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::get;

use super::{cases, game, patch};

const DT: f64 = 0.02;

struct Terms {
    distance: f64,
    pitch: f64,
    height: f64,
    from_hip: bool,
    patience: f64,
}

/// The seconds and the shots that the kill took.
fn play(bundle: &Bundle, terms: &Terms, seed: u64) -> Option<[f64; 2]> {
    let (weapon, target): (Weapon, Target) = (get(bundle, "gun"), get(bundle, "dummy"));
    let mut arena = Arena::new(&get(bundle, "pve"), 1);
    let feet = [0.0, 0.0, terms.distance + target.body().shape.radius];
    let standing = [Standing::new(arena.add(target.handle()).unwrap(), target.body(), feet)];
    let floor = |ray: &Ray| {
        let along = -ray.origin[1] / ray.direction[1];
        (0.0..=ray.length).contains(&along).then(|| Contact::surface(along).facing([0.0, 1.0, 0.0]))
    };
    let mut scene = (Bodies::new(&get(bundle, "feel"), &standing), floor);
    let (mut gun, mut rng) = (WeaponState::new(&weapon), Rng::from_seed(1000 + seed));
    let look = Look::new([0.0, terms.height, 0.0], 0.0, terms.pitch);
    let mut stance = Stance::default();
    stance.ads = !terms.from_hip;
    gun.set_stance(stance);
    gun.tick(1.0, look, &mut scene, &mut arena, &mut rng, |_| {}).unwrap();

    let (mut kill, mut shots) = (None, 0);
    for frame in 0..(terms.patience / DT) as u32 {
        let start = f64::from(frame) * DT;
        if weapon.fire_mode() == FireMode::Single {
            gun.set_trigger(false);
        }
        gun.set_trigger(true);
        gun.tick(DT, look, &mut scene, &mut arena, &mut rng, |event| {
            if let WeaponEvent::Impact(impact) = event
                && let Some(hit) = impact.hit
                && kill.is_none()
            {
                shots = shots.max(impact.shot);
                kill = hit.killed.then_some(start + impact.at);
            }
        })
        .unwrap();
        arena.tick(DT, |event| {
            if matches!(event, ArenaEvent::Pulse(pulse) if pulse.killed) {
                kill.get_or_insert(start + DT);
            }
        });
        if let Some(seconds) = kill {
            return Some([seconds, shots as f64]);
        }
    }
    None
}

fn random_game(rng: &mut Rng) -> (Bundle, String) {
    let mut pick = |options: &[&'static str]| options[rng.below(options.len() as u64) as usize];
    let gun = [
        pick(&["rounds_per_minute: 310", "rounds_per_minute: 700"]),
        pick(&["fire_mode: Auto", "fire_mode: Single", "fire_mode: Burst(count: 3, pause: 0.33, repeat: true)"]),
        pick(&["pellets: 1", "pellets: 1", "pellets: 4"]),
        pick(&[
            "delivery: Hitscan(max_range: 100)",
            "delivery: Projectile(speed: 60, lifetime: 0.6, step: 0.02)",
            "delivery: Projectile(speed: 30, lifetime: 1, gravity: 9.81, step: 0.02)",
        ]),
        pick(&[
            "damage: (base: 13)",
            r#"damage: (base: 9, statuses: { "burn": (chance_scale: 0.2, magnitude_scale: 4) })"#,
        ]),
        pick(&["magazine: None", "magazine: (capacity: 6, reload: 0.71)"]),
        pick(&["falloff: None", "falloff: (start: 5, end: 25, end_scale: 0.5)"]),
        pick(&[
            "handling: ()",
            "handling: (spread: (base: 4, ads: 0.6))",
            "handling: (spread: (base: 0.5, per_shot: 0.6, max: 3.5, recover_rate: 2, ads: 0.8))",
        ]),
    ]
    .join(", ");
    let target = pick(&[
        "armor: 0",
        "armor: 40",
        r#"shield: (resistance: "plate", capacity: 30, refill: 9, refill_delay: 0.5)"#,
    ]);
    let bundle = game(&[
        &patch("weapons", "gun", &gun),
        &patch(
            "targets",
            "dummy",
            &format!("health: 97, body: (radius: 0.4, bottom: 0, top: 1.8, head_above: 1.4), {target}"),
        ),
        &patch("hit_zones", "humanoid", pick(&["crit_chance: 0", "crit_chance: 0.25, crit_multiplier: 2"])),
        &patch("statuses", "burn", "interval: 0.27"),
    ]);
    (bundle, format!("{gun} against {target}"))
}

fn duel(bundle: &Bundle, distance: f64) -> Duel {
    let mut duel = Duel::new(&get(bundle, "gun"), &get(bundle, "dummy"), &get(bundle, "pve")).unwrap();
    duel.distance = distance;
    duel
}

#[test]
fn the_means_and_their_spread_are_those_of_many_plain_fights() {
    let mut left_to_chance = 0;
    for case in 0..cases(24) {
        let mut rng = Rng::from_seed(case);
        let (bundle, words) = random_game(&mut rng);
        let (distance, is_head, from_hip) =
            ([2.0, 7.0, 12.0][rng.below(3) as usize], rng.below(3) == 0, rng.below(2) == 0);
        let mut duel = duel(&bundle, distance);
        duel.crits = Crit::Rolled;
        duel.from_hip = from_hip;
        duel.zone = get::<Target>(&bundle, "dummy").body().head_zone.filter(|_| is_head);
        let summary = duel.measure();
        assert_eq!(summary.end, DuelEnd::Killed, "{words}");

        let pitch = match get::<Weapon>(&bundle, "gun").delivery() {
            Delivery::Projectile { ballistics, .. } => {
                (ballistics.gravity * distance / ballistics.speed.powi(2)).asin() / 2.0
            }
            _ => 0.0,
        };
        let terms = Terms { distance, pitch, height: if is_head { 1.6 } else { 0.7 }, from_hip, patience: 600.0 };
        let count = if summary.is_exact { 4 } else { 120 };
        let fights: Vec<_> = (0..count).map(|seed| play(&bundle, &terms, seed).unwrap()).collect();
        for (figure, (measured, slack)) in
            [(summary.seconds.unwrap(), 2.0 * DT), (summary.shots.unwrap(), 0.0)].into_iter().enumerate()
        {
            let values = fights.iter().map(|fight| fight[figure]);
            let mean = values.clone().sum::<f64>() / count as f64;
            let deviation = (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count as f64).sqrt();
            let error =
                deviation.max(measured.deviation) * (1.0 / count as f64 + 1.0 / f64::from(summary.fights)).sqrt();
            let what = format!("case {case}, {words}, at {distance} m: {measured:?}, not {mean} and {deviation}");
            assert!((measured.mean - mean).abs() <= 4.0 * error + slack, "{what}");
            assert!((measured.deviation - deviation).abs() <= 0.5 * deviation + 0.05 * mean, "{what}");
            assert!(!summary.is_exact || deviation < 1e-9, "{what}");
        }
        left_to_chance += u64::from(!summary.is_exact);
    }
    assert!((cases(24) / 2..cases(24)).contains(&left_to_chance), "{left_to_chance}");
}

#[test]
fn a_lob_is_in_range_just_where_some_pitch_takes_it_to_the_target() {
    let lob =
        "rounds_per_minute: 20, delivery: Projectile(speed: 15, lifetime: 5, gravity: 9.81), damage: (base: 1000)";
    let bundle = game(&[&patch("weapons", "gun", lob)]);
    let height = get::<Target>(&bundle, "dummy").body().shape.head_above / 2.0;
    for (distance, is_in_range) in [(5.0, true), (21.0, true), (23.0, true), (25.0, false), (100.0, false)] {
        let throw = |step: u32| {
            let terms = Terms { distance, pitch: f64::from(step) * 0.03, height, from_hip: true, patience: 2.9 };
            play(&bundle, &terms, 0)
        };
        assert_eq!((0..45).any(|step| throw(step).is_some()), is_in_range, "{distance}");
        let wanted = if is_in_range { DuelEnd::Killed } else { DuelEnd::OutOfRange };
        assert_eq!(duel(&bundle, distance).measure().end, wanted, "{distance}");
    }
}

#[test]
fn a_rare_event_is_not_taken_for_none() {
    // One hit in fifty kills within a second, and otherwise it takes 25.
    let gun = r#"rounds_per_minute: 60, damage: (base: 40, statuses: { "burn": (chance_scale: 0.02, magnitude_scale: 900) })"#;
    let shots = duel(&game(&[&patch("weapons", "gun", gun), &patch("statuses", "burn", "interval: 0.5")]), 0.0)
        .measure()
        .shots
        .unwrap();
    let wanted = (1.0 - 0.98f64.powi(25)) / 0.02;
    assert!((shots.mean - wanted).abs() < 4.0 * shots.error && shots.error < 0.021 * wanted, "{shots:?}");
}
