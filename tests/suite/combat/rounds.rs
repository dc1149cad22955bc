//! Blasts, swings, piercing, bouncing, homing, submunitions and teams, among bodies.

use fwc_runtime::Rng;
use fwc_runtime::combat::{
    Bodies, BodyId, Contact, Duel, FeelProfile, Look, Ray, Scene, Shared, Standing, Target, WeaponEvent,
};
use fwc_tests::get;
use glam::DVec3;

use super::random::yard;
use super::{Fight, assert_near, impacts, patch};

const EYE: [f64; 3] = [0.0, 1.0, 0.0];
const BLAST: &str = r#"(damage: (type: "kinetic", base: 100, knockback: 10), shares: [(0.5, 1), (2, 0.4), (4, 0.1)])"#;

/// Dummies of radius 0.5, each tagged with its place in the list.
struct Crowd {
    fight: Fight,
    feel: FeelProfile,
    standing: Vec<Standing>,
}

impl Crowd {
    fn new(gun: &str, places: &[[f64; 2]]) -> Self {
        Self::with(&[&patch("weapons", "gun", gun)], places)
    }

    fn with(overlays: &[&str], places: &[[f64; 2]]) -> Self {
        let body = patch("targets", "dummy", "body: (radius: 0.5, bottom: 0, top: 2)");
        let mut fight = Fight::new(&[overlays, &[&body]].concat());
        let dummy: Target = get(&fight.bundle, "dummy");
        let place = |(&[x, z], tag): (&[f64; 2], u64)| {
            let mut one = Standing::new(fight.arena.add(dummy.handle()).unwrap(), dummy.body(), [x, 0.0, z]);
            one.tag = Some(tag);
            one
        };
        let standing = places.iter().zip(0..).map(place).collect();
        Self { feel: get(&fight.bundle, "feel"), fight, standing }
    }

    /// One shot along +Z and the next `seconds`, with a floor and a wall at z = 8.
    fn fire(&mut self, seconds: f64) -> Vec<WeaponEvent> {
        self.fight.tap();
        self.wait(seconds)
    }

    fn wait(&mut self, seconds: f64) -> Vec<WeaponEvent> {
        self.fight.tick_in(seconds, Look::new(EYE, 0.0, 0.0), &mut yard(&self.feel, &self.standing))
    }

    fn damage(&self) -> Vec<f64> {
        let lost = |one: &Standing| 1000.0 - self.fight.arena.health(one.target).unwrap();
        self.standing.iter().map(|one| (lost(one) * 1e6).round() / 1e6).collect()
    }
}

fn mine(more: &str) -> String {
    format!("delivery: InPlace, damage: None, blasts: [{}]", BLAST.replace("shares", &format!("{more} shares")))
}

#[test]
fn a_blast_reaches_every_body_of_a_crowd_nearest_first_by_its_share() {
    let mut rng = Rng::from_seed(3);
    let places: Vec<_> = (0..300).map(|_| [rng.unit(), rng.unit()].map(|unit| 10.0 * unit - 5.0)).collect();
    let mut crowd = Crowd::new(&mine(""), &places);
    let hits = impacts(&crowd.fire(0.0));
    for (&[x, z], damage) in places.iter().zip(crowd.damage()) {
        let wanted = match x.hypot(z) - 0.5 {
            ..=0.5 => 100.0,
            miss @ ..=2.0 => 100.0 - 40.0 * (miss - 0.5),
            miss @ ..=4.0 => 40.0 - 15.0 * (miss - 2.0),
            _ => 0.0,
        };
        assert!((damage - wanted).abs() < 1e-5, "{damage} at {x}, {z}");
    }
    assert!(hits.len() > 100 && hits.is_sorted_by(|a, b| a.falloff >= b.falloff));
    let far = hits.last().unwrap().blow.unwrap();
    let [x, z] = places[far.tag.unwrap() as usize];
    assert!(DVec3::from(far.impulse).distance(DVec3::new(x, 0.0, z).normalize() * far.base / 10.0) < 1e-9);

    let mut few = Crowd::new(&mine("max_targets: 40,"), &places);
    let tags = |hits: &[fwc_runtime::combat::Impact]| hits.iter().map(|hit| hit.blow.unwrap().tag).collect::<Vec<_>>();
    assert_eq!(tags(&impacts(&few.fire(0.0))), tags(&hits[..40]));
}

#[test]
fn a_wall_stops_a_blast_unless_it_goes_through_cover() {
    for (more, behind) in [("", 0.0), ("stopped_by_cover: false,", 40.0)] {
        let blast = BLAST.replace("shares", &format!("{more} shares"));
        let mut crowd = Crowd::new(&format!("blasts: [{blast}]"), &[[2.5, 7.999], [0.0, 10.499]]);
        crowd.fire(0.0);
        assert_eq!(crowd.damage(), [40.0, behind]);
    }
}

#[test]
fn a_blast_takes_table_and_armour_but_no_zone_even_in_a_scene_that_only_casts_rays() {
    let zones = patch("hit_zones", "humanoid", r#"crit_chance: 1, zones: { "body": (multiplier: 0.5) }"#);
    let gun = patch("weapons", "gun", &format!("damage: None, blasts: [{BLAST}]"));
    let mut fight = Fight::new(&[&zones, &gun, &patch("targets", "dummy", "armor: 100")]);
    fight.tap();
    fight.tick(0.0);
    assert_eq!(fight.health(), 950.0);

    let duel = Duel::new(fight.gun.weapon(), &get(&fight.bundle, "dummy"), fight.arena.table()).unwrap();
    for (miss, damage) in [(0.0, 50.0), (0.5, 50.0), (1.25, 35.0), (4.0, 5.0), (4.001, 0.0)] {
        assert_near(duel.blast_damage(miss), damage);
    }
}

#[test]
fn a_delayed_blast_hits_whoever_is_there_when_it_goes_off() {
    let mut crowd = Crowd::new(&mine("delay: 2,"), &[[0.0, 0.0], [0.0, -30.0]]);
    assert!(impacts(&crowd.fire(1.9)).is_empty() && crowd.fight.gun.has_live_rounds());
    (crowd.standing[0].feet, crowd.standing[1].feet) = (crowd.standing[1].feet, crowd.standing[0].feet);
    assert!(matches!(crowd.wait(1.0)[0], WeaponEvent::Blast(blast) if blast.at == 0.1 && blast.radius == 4.0));
    assert_eq!((crowd.damage(), crowd.fight.gun.has_live_rounds()), (vec![0.0, 100.0], false));
}

#[test]
fn teams_decide_whom_pellets_and_blasts_hit() {
    // The holder, an ally, an enemy, and someone with no team.
    let places = [[0.0, 0.0], [0.0, 0.6], [0.0, 0.8], [0.0, 1.0]];
    for (affects, by_blast, by_pellet) in [
        ("All", [1, 1, 1, 1], [0, 1, 0, 0]),
        ("Others", [0, 1, 1, 1], [0, 1, 0, 0]),
        ("Enemies", [0, 0, 1, 1], [0, 0, 1, 0]),
        ("Allies", [1, 1, 0, 0], [0, 1, 0, 0]),
    ] {
        for (gun, wanted) in [(mine(""), by_blast), ("pellets: 1".into(), by_pellet)] {
            let mut crowd = Crowd::new(&format!("affects: {affects}, {gun}"), &places);
            crowd.standing.iter_mut().zip([1, 1, 2]).for_each(|(one, team)| one.team = Some(team));
            crowd.fight.gun.set_source(Some(0));
            crowd.fight.gun.set_team(Some(1));
            crowd.fire(0.0);
            assert!(crowd.damage().iter().map(|damage| i32::from(*damage > 0.0)).eq(wanted), "{affects}: {gun}");
        }
    }
}

#[test]
fn a_swing_hits_what_is_ahead_and_then_the_nearest_in_its_arc() {
    // Ahead, near on one side, far on the other, outside the arc, behind, and out of reach.
    let places = [[0.0, 2.4], [0.8, 0.9], [-1.2, 1.4], [1.2, 0.3], [0.0, -1.0], [1.0, 2.5]];
    for (max_targets, wanted) in [(1, [1, 0, 0, 0, 0, 0]), (2, [1, 1, 0, 0, 0, 0]), (9, [1, 1, 1, 0, 0, 0])] {
        let mut crowd =
            Crowd::new(&format!("delivery: Melee(reach: 2, arc: 100, max_targets: {max_targets})"), &places);
        crowd.fire(0.0);
        assert_eq!(crowd.damage(), wanted.map(|hits| 10.0 * f64::from(hits)));
    }
    let mut walled = Crowd::new("delivery: Melee(reach: 12, arc: 100, max_targets: 9)", &[[0.0, 9.0], [2.0, 7.0]]);
    walled.fire(0.0);
    assert_eq!(walled.damage(), [0.0, 10.0]);
}

#[test]
fn a_round_pierces_each_body_once_even_in_a_scene_that_only_casts_rays() {
    let places = [[0.0, 2.0], [0.0, 2.3], [0.0, 4.0], [0.0, 6.0]];
    for delivery in
        ["Hitscan(max_range: 50)", "Projectile(speed: 5, lifetime: 9)", "Projectile(speed: 2000, lifetime: 1)"]
    {
        let gun = format!("delivery: {delivery}, pierce: (count: 2, damage_scale: 0.5)");
        let mut crowd = Crowd::new(&gun, &places);
        let hits = impacts(&crowd.fire(2.0));
        assert_eq!(crowd.damage(), [10.0, 5.0, 2.5, 0.0], "{delivery}");
        assert!(hits[..2].iter().all(|hit| hit.projectile.is_none()));
        assert_near(hits[2].distance, 3.5);

        let mut plain = Crowd::new(&gun, &[places[0], places[2], places[3]]);
        let mut bodies = Bodies::new(&plain.feel, &plain.standing);
        plain.fight.tap();
        plain.fight.tick_in(2.0, Look::new(EYE, 0.0, 0.0), &mut |ray: &Ray| bodies.ray(ray));
        assert_eq!(plain.damage(), [10.0, 5.0, 2.5], "{delivery}");
    }
}

#[test]
fn only_some_weapons_pass_an_obstacle() {
    for delivery in ["Hitscan(max_range: 50)", "Projectile(speed: 50, lifetime: 1)"] {
        for (passes, damage) in [(false, 0.0), (true, 10.0)] {
            let mut crowd = Crowd::new(&format!("delivery: {delivery}, passes_obstacles: {passes}"), &[[0.0, 5.0]]);
            let fence = |ray: &Ray| Some(Contact::obstacle(2.0 - ray.origin[2])).filter(|it| it.distance >= 0.0);
            let mut scene = (Bodies::new(&crowd.feel, &crowd.standing), fence);
            crowd.fight.tap();
            crowd.fight.tick_in(1.0, Look::new(EYE, 0.0, 0.0), &mut scene);
            assert_eq!(crowd.damage(), [damage]);
        }
    }
}

#[test]
fn a_round_inside_its_minimum_range_does_nothing() {
    for (z, damage) in [(3.4, 0.0), (3.5, 110.0)] {
        let mut crowd = Crowd::new(&format!("min_range: 3, blasts: [{BLAST}]"), &[[0.0, z]]);
        crowd.fire(0.0);
        assert_eq!(crowd.damage(), [damage]);
    }
}

#[test]
fn a_fuse_says_when_a_projectile_goes_off() {
    let blast_of = |flight: &str| {
        let gun = format!("damage: None, blasts: [{BLAST}], delivery: Projectile(step: 0.01, lifetime: 2, {flight})");
        let blast = Crowd::new(&gun, &[]).fire(9.0).into_iter().find_map(|event| match event {
            WeaponEvent::Blast(blast) => Some([blast.at, blast.point[2]]),
            _ => None,
        });
        blast.map(|numbers| numbers.map(|number| (number * 10.0).round() / 10.0))
    };
    assert_eq!(blast_of("speed: 10"), Some([0.8, 8.0]));
    assert_eq!(blast_of("speed: 1"), None);
    assert_eq!(blast_of("speed: 1, fuse: ImpactOrTimed"), Some([2.0, 2.0]));
    assert_eq!(blast_of("speed: 10, fuse: ImpactOrTimed"), Some([0.8, 8.0]));
    assert_eq!(blast_of("speed: 10, fuse: Timed"), Some([2.0, 8.0]), "it lies at the wall");
    assert_eq!(blast_of("speed: 10, fuse: Timed, bounce: (count: 1, speed_scale: 0.5)"), Some([2.0, 2.0]));
}

#[test]
fn a_bouncing_round_loses_height_and_ends_at_the_contact_after_its_last_bounce() {
    let gun =
        "delivery: Projectile(speed: 1, lifetime: 9, gravity: 10, step: 0.001, bounce: (count: 2, speed_scale: 0.5))";
    let events = Crowd::new(gun, &[]).fire(9.0);
    let rises = events.iter().filter_map(|event| match event {
        WeaponEvent::Bounced { projectile, .. } => Some((projectile.velocity[1] * 10.0).round() / 10.0),
        _ => None,
    });
    // A fall of 1 m ends at 4.47 m/s.
    assert_eq!(rises.collect::<Vec<_>>(), [2.2, 1.1]);
    assert!(matches!(events.last(), Some(WeaponEvent::Impact(last)) if last.projectile == Some(1)));
}

#[test]
fn a_homing_round_turns_no_faster_than_its_rate_toward_the_lock_that_it_left_with() {
    let gun = "delivery: Projectile(speed: 5, lifetime: 4, step: 0.01, homing: (turn_rate: 90, delay: 0.2))";
    let mut crowd = Crowd::new(gun, &[[7.0, 2.0], [-7.0, 2.0]]);
    crowd.fight.gun.set_lock(Some(BodyId::Tag(0)));
    crowd.fire(0.705);
    crowd.fight.gun.set_lock(Some(BodyId::Tag(1)));
    let [x, _, z] = crowd.fight.gun.projectiles()[0].velocity;
    assert_near(x.atan2(z).to_degrees(), 45.0);
    assert_near(x.hypot(z), 5.0);
    crowd.wait(4.0);
    assert_eq!(crowd.damage(), [10.0, 0.0]);
    crowd.fight.gun.set_lock(None);
    crowd.fire(4.0);
    assert_eq!(crowd.damage(), [10.0, 0.0]);
}

#[test]
fn a_lock_has_a_range_and_an_inaccuracy() {
    let hits = |homing: &str| {
        let gun = format!("delivery: Projectile(speed: 20, lifetime: 0.5, homing: (turn_rate: 900, {homing}))");
        let mut crowd = Crowd::new(&gun, &[[3.0, 4.0]]);
        crowd.fight.gun.set_lock(Some(BodyId::Tag(0)));
        (0..50).for_each(|_| _ = crowd.fire(1.0));
        crowd.fight.gun.counters().hits
    };
    assert_eq!(["lock_range: 5", "lock_range: 4.9", "inaccuracy: 0.4"].map(hits), [50, 0, 50]);
    assert!((5..45).contains(&hits("inaccuracy: 2")));
}

#[test]
fn submunitions_scatter_out_of_the_surface_and_split_again() {
    let weapons = r#"weapons: {
        "gun": (patch: true, damage: None, submunitions: (weapon: "bomblet", count: 5, cone: 30)),
        "bomblet": (
            rounds_per_minute: 1, fire_mode: Single, delivery: Projectile(speed: 1, lifetime: 1, fuse: Timed),
            submunitions: (weapon: "shard", count: 3, cone: 0),
        ),
        "shard": (rounds_per_minute: 1, fire_mode: Single, delivery: Hitscan(max_range: 1), damage: (type: "fire", base: 2)),
    }"#;
    let mut crowd = Crowd::with(&[weapons], &[]);
    crowd.fire(0.5);
    let bomblets = crowd.fight.gun.projectiles();
    assert_eq!(bomblets.iter().map(|one| one.id).collect::<std::collections::HashSet<_>>().len(), 5);
    assert!(bomblets.iter().all(|one| -one.velocity[2] >= 30f64.to_radians().cos()));
    assert_eq!(crowd.wait(1.0).iter().filter(|event| matches!(event, WeaponEvent::Trace { .. })).count(), 15);

    let (weapon, bundle) = (crowd.fight.gun.weapon(), &crowd.fight.bundle);
    assert_eq!((weapon.shot_damage(5.0), bundle.id(weapon.damage_type())), (30.0, Ok("fire")));
    let mut duel = Duel::new(weapon, &get(bundle, "dummy"), crowd.fight.arena.table()).unwrap();
    duel.distance = 5.0;
    // They scatter out of the body and fly on away from it.
    assert_eq!((duel.simulate().shots, duel.simulate().hit_damage), (None, 0.0));
}

#[test]
fn weapons_tick_in_parallel_with_no_arena_and_report_the_game_s_tags_and_multipliers() {
    let fight = Fight::with_gun(
        r#"falloff: (start: 0, end: 20, end_scale: 0), damage: (knockback: 4, statuses: { "burn": () })"#,
    );
    let body = get::<Target>(&fight.bundle, "dummy").body();
    let feel = get(&fight.bundle, "feel");
    let shoot = |tag: u64| {
        let (mut gun, mut blows) = (fight.gun.clone(), Vec::new());
        let mut standing = [Standing::tagged(tag, body, [0.0, 0.0, 10.0 + body.shape.radius])];
        standing[0].multiplier = tag as f64;
        gun.set_trigger(true);
        let (mut scene, mut rng) = (Bodies::new(&feel, &standing), Rng::from_seed(tag));
        let hear = |event| blows.extend(impacts(&[event]).iter().filter_map(|impact| impact.blow));
        gun.tick_with(0.15, Look::new(EYE, 0.0, 0.0), &mut scene, Shared::default(), &mut rng, hear).unwrap();
        assert!(gun.statuses_of(&blows[0]).eq([fight.dose("burn")]));
        assert_eq!(gun.counters().hits, 2);
        blows.iter().map(|blow| (blow.at, blow.tag, blow.target, blow.base, blow.impulse)).collect::<Vec<_>>()
    };
    std::thread::scope(|threads| {
        for (tag, thread) in [1, 3].map(|tag| (tag, threads.spawn(move || shoot(tag)))) {
            let wanted = [0.0, 0.1].map(|at| (at, Some(tag), None, 5.0 * tag as f64, [0.0, 0.0, 2.0]));
            assert_eq!(thread.join().unwrap(), wanted);
        }
    });
}

#[test]
fn a_contact_s_multiplier_reaches_the_arena_and_a_bad_one_is_harmless() {
    let mut fight = Fight::new(&[]);
    for (multiplier, damage) in [(2.5, 25.0), (0.0, 0.0), (-1.0, 0.0), (f64::NAN, 0.0)] {
        let mut contact = Contact::target(1.0, fight.target);
        contact.multiplier = multiplier;
        fight.tap();
        let events = fight.tick_in(0.1, Look::default(), &mut |_: &Ray| Some(contact));
        assert_eq!(impacts(&events)[0].hit.unwrap().damage, damage);
    }
}
