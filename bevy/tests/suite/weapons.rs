//! Weapons and targets as components.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_fwc::prelude::*;
use bevy_fwc::runtime::Rng;
use bevy_fwc::runtime::combat::{self as runtime, Bodies, Look, Standing, WeaponState};
use bevy_fwc::{Pools, SavedAs};

use crate::content::{targets, weapons};
use crate::game::{GAME, Game, at, bundle};

/// The damage of two seconds of the shotgun, from (0, 1, 0) at a giant 8 m away, by the runtime alone.
fn shotgun_damage() -> f64 {
    let bundle = bundle(GAME);
    let giant = bundle.lookup(targets::GIANT).unwrap();
    let mut arena = runtime::Arena::new(&bundle.lookup("pve").unwrap(), 1);
    let id = arena.add(giant.handle()).unwrap();
    let standing = [Standing::new(id, giant.body(), [0.0, 0.0, -8.0])];
    let (mut gun, mut rng) = (WeaponState::new(&bundle.lookup(weapons::SHOTGUN).unwrap()), Rng::from_seed(0));
    gun.set_trigger(true);
    for _ in 0..200 {
        let look = Look::along([0.0, 1.0, 0.0], [0.0, 0.0, -1.0]);
        arena.tick(0.01, |_| {});
        gun.tick(0.01, look, &mut Bodies::padded(0.0, &standing), &mut arena, &mut rng, |_| {}).unwrap();
    }
    assert!((1..gun.counters().pellets).contains(&gun.counters().hits), "some pellets hit, and some miss");
    giant.health() - arena.health(id).unwrap()
}

#[test]
fn a_fight_equals_the_runtimes_at_any_frame_rate_schedule_and_scale() {
    let expected = shotgun_damage();
    let plugin = || FwcPlugin::new(GAME);
    for (plugin, frames, units) in [
        (plugin(), 20, 1.0),
        (plugin(), 250, 1.0),
        (plugin().with_gameplay_in(FixedUpdate), 50, 1.0),
        (plugin().with_gameplay_in(Update).in_3d(64.0), 100, 64.0),
    ] {
        let mut game = Game::server(plugin);
        let player = game.add(at(0.0, 0.0, units));
        let weapon = Weapon::new(weapons::SHOTGUN).with_muzzle(Vec3::NEG_Z * units);
        let gun = game.add((weapon, at(0.0, units, 0.0), ChildOf(player)));
        let giant = game.add((Target::new(targets::GIANT), at(0.0, 0.0, -8.0 * units)));
        game.step(0.0);
        game.set_trigger(gun, true);
        (0..frames).for_each(|_| game.step(2.0 / f64::from(frames)));
        assert_eq!(game.damage(giant), expected, "in {frames} frames");
    }
}

#[test]
fn a_shots_effects_are_as_old_as_the_shot_however_long_the_frame() {
    for (frames, seconds) in [(1, 0.23), (23, 0.01)] {
        let mut game = Game::server(FwcPlugin::new(GAME));
        let gun = game.add(Weapon::new("rifle"));
        game.set_trigger(gun, true);
        (0..frames).for_each(|_| game.step(seconds));
        // Each flash has its cue at 0.1 s, so that of the shot at 0.2 s is still to come.
        let cues = game.take::<EffectMessage>().into_iter().filter(|it| matches!(it.event, WorldEvent::Cue(..)));
        assert_eq!(cues.map(|cue| cue.entity).collect::<Vec<_>>(), [Some(gun); 2], "in {frames} frames");
    }
}

#[test]
fn nothing_fires_while_virtual_time_is_paused() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0)));
    let giant = game.add((Target::new("giant"), at(0.0, 0.0, -8.0)));
    game.set_trigger(gun, true);
    game.step(0.15);
    game.resource_mut::<Time<Virtual>>().pause();
    game.run(20);
    assert_eq!(game.damage(giant), 20.0);
    game.resource_mut::<Time<Virtual>>().unpause();
    game.step(0.1);
    assert_eq!(game.damage(giant), 30.0);
}

#[test]
fn a_trigger_that_is_pulled_in_a_pause_waits_for_its_end() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0)));
    let giant = game.add((Target::new("giant"), at(0.0, 0.0, -8.0)));
    game.resource_mut::<Time<Virtual>>().pause();
    game.shoot(gun);
    assert_eq!(game.damage(giant), 0.0);
    game.resource_mut::<Time<Virtual>>().unpause();
    game.run(5);
    assert_eq!(game.damage(giant), 10.0);
}

#[test]
fn a_body_is_scaled_with_its_entity() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    // Beside, at the edge of, under and over the body, and on its head.
    let aims =
        [(0.45, 1.0, 0.0), (0.4, 1.0, 10.0), (0.0, 0.2, 0.0), (0.0, 1.9, 0.0), (0.0, 1.4, 10.0), (0.0, 1.6, 30.0)];
    for scale in [Vec3::ONE, Vec3::splat(0.5), Vec3::splat(3.0), vec3(-2.0, 0.5, 1.0)] {
        for (x, y, damage) in aims {
            let parent = game.add(at(0.0, 0.0, -8.0).with_scale(scale));
            let giant = game.add((Target::new("giant"), ChildOf(parent)));
            let gun = game.add((Weapon::new("rifle"), at(x * scale.x, y * scale.y, 0.0)));
            game.shoot(gun);
            assert_eq!(game.damage(giant), damage, "at ({x}, {y}) of a body scaled by {scale}");
            game.despawn(parent);
            game.despawn(gun);
        }
    }
}

#[test]
fn a_kill_is_told_once_with_its_killer_and_the_dead_stop_no_shots() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let player = game.add(Target::new("bandit"));
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0), ChildOf(player)));
    let [near, far] = [-4.0, -8.0].map(|z| game.add((Target::new("bandit"), at(0.0, 0.0, z))));
    game.set_trigger(gun, true);
    game.run(25);
    assert_eq!([player, near, far].map(|target| game.damage(target)), [0.0, 100.0, 30.0]);
    let kills: Vec<_> = game.take::<Killed>().iter().map(|kill| (kill.target, kill.by)).collect();
    assert_eq!(kills, [(near, Some(player))]);
    let struck: Vec<_> = game.take::<WeaponMessage>().iter().filter_map(|message| message.struck).collect();
    assert_eq!(struck, [[near; 10].as_slice(), &[far; 3]].concat());

    game.set_trigger(gun, false);
    let id = game.get::<TargetState>(far).unwrap().id().unwrap();
    game.resource_mut::<Arena>().set_health(id, 0.0).unwrap();
    game.run(2);
    let kills: Vec<_> = game.take::<Killed>().iter().map(|kill| (kill.target, kill.by)).collect();
    assert_eq!(kills, [(far, None)]);
}

#[test]
fn a_status_has_its_effect_while_it_lasts_and_its_kill_is_credited() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let gun = game.add((Weapon::new("torch"), at(0.0, 1.0, 0.0)));
    let bandit = game.add((Target::new("bandit"), at(0.0, 0.0, -4.0)));
    game.shoot(gun);
    game.run(25);
    assert_eq!(game.instance_count(), 1, "only the flames are left");
    game.run(30);
    assert_eq!(game.instance_count(), 0);
    assert_eq!(game.take::<Killed>()[0].by, Some(gun));
    let told = game.take::<TargetMessage>();
    assert!(told.iter().all(|message| message.target == bandit));
    assert!(matches!(told[0].event, ArenaEvent::Applied(_)));
    assert_eq!(told.iter().filter(|message| matches!(message.event, ArenaEvent::Pulse(_))).count(), 4);
}

#[test]
fn a_homing_rocket_carries_its_trail_to_what_it_is_locked_on() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let giant = game.add((Target::new("giant"), at(8.0, 0.0, -8.0)));
    let mut weapon = Weapon::new("rocket");
    weapon.lock = Some(giant);
    let gun = game.add((weapon, at(0.0, 1.0, 0.0)));
    game.shoot(gun);
    assert_eq!(game.instance_count(), 1);
    game.run(50);
    assert_eq!((game.damage(giant).round(), game.instance_count()), (40.0, 0));

    // The trail and the blast.
    let ended = game.take::<EffectMessage>();
    assert_eq!(ended.iter().filter(|message| matches!(message.event, WorldEvent::Drained(_))).count(), 2);
}

#[test]
fn shots_pass_through_allies() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let squad = game.add((Team(1), Transform::IDENTITY));
    let gun = game.add((Weapon::new("shotgun"), at(0.0, 1.0, 0.0), ChildOf(squad)));
    let ally = game.add((Target::new("giant"), at(0.0, 0.0, -1.0), ChildOf(squad)));
    let enemy = game.add((Target::new("giant"), at(0.0, 0.0, -3.0), Team(2)));
    game.shoot(gun);
    assert_eq!([ally, enemy].map(|target| game.damage(target)), [0.0, 60.0]);
}

#[test]
fn a_holders_weapons_share_its_pools() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let pools = Pools::new(game.resource::<Content>());
    let player = game.add((pools, Transform::IDENTITY));
    let guns = [game.add((Weapon::new("laser"), ChildOf(player))), game.add(Weapon::new("laser").held_by(player))];
    guns.into_iter().for_each(|gun| game.set_trigger(gun, true));
    game.run(20);
    assert_eq!(guns.map(|gun| game.get::<Weapon>(gun).unwrap().state().unwrap().counters().shots), [2, 1]);
}

#[test]
fn the_arena_holds_the_targets_that_exist() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0)));
    let [kept, despawned, removed] = [-4.0, -5.0, -6.0].map(|z| game.add((Target::new("bandit"), at(0.0, 0.0, z))));
    game.shoot(gun);
    game.despawn(despawned);
    game.entity_mut(removed).remove::<Target>();
    game.entity_mut(kept).insert(Disabled);
    game.shoot(gun);
    assert_eq!((game.resource::<Arena>().targets().count(), game.damage(kept)), (1, 10.0));

    game.entity_mut(kept).remove::<Disabled>().insert(Target::new("giant"));
    game.run(1);
    assert_eq!(game.resource::<Arena>().targets().count(), 1);
    assert_eq!(game.get::<TargetState>(kept).unwrap().health(), 100_000.0);
}

#[test]
fn a_save_is_restored_over_a_running_game() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0)));
    let bandit = game.add((Target::new("bandit"), at(0.0, 0.0, -4.0)));
    game.shoot(gun);
    let (arena, weapon) =
        (game.resource::<Arena>().snapshot(), game.get::<Weapon>(gun).unwrap().state().unwrap().snapshot());
    let id = game.get::<TargetState>(bandit).unwrap().id().unwrap();
    (0..3).for_each(|_| game.shoot(gun));

    game.despawn(gun);
    game.despawn(bandit);
    let content = game.resource::<Content>().clone();
    game.insert_resource(Arena(runtime::Arena::restore(&content, &arena).unwrap()));
    let gun = game.add((Weapon::from_state(WeaponState::restore(&content, &weapon).unwrap()), at(0.0, 1.0, 0.0)));
    let bandit = game.add((Target::new("bandit"), TargetState::restored(id), at(0.0, 0.0, -4.0)));
    game.shoot(gun);
    assert_eq!((game.damage(bandit), game.get::<Weapon>(gun).unwrap().state().unwrap().loaded()), (20.0, Some(28)));
}

#[test]
fn a_saved_status_credits_its_holders_successor_and_never_a_stranger() {
    for (has_successor, fires_again) in [(true, false), (false, false), (true, true)] {
        let mut game = Game::server(FwcPlugin::new(GAME));
        let torch = game.add((Weapon::new("torch"), at(0.0, 1.0, 0.0)));
        let bandit = game.add((Target::new("bandit"), at(0.0, 0.0, -4.0)));
        game.shoot(torch);
        let (arena, id) = (game.resource::<Arena>().snapshot(), game.get::<TargetState>(bandit).unwrap().id().unwrap());

        // `torch` now stands for whichever entity has the same bits in a later run.
        game.despawn(bandit);
        let restored = runtime::Arena::restore(game.resource::<Content>(), &arena).unwrap();
        game.insert_resource(Arena(restored));
        game.add((Target::new("bandit"), TargetState::restored(id), at(0.0, 0.0, -4.0)));
        let successor = has_successor.then(|| game.add(SavedAs(torch)));
        if fires_again {
            game.shoot(torch);
        }
        game.run(60);
        let killers: Vec<_> = game.take::<Killed>().iter().map(|kill| kill.by).collect();
        assert_eq!(killers, [if fires_again { Some(torch) } else { successor }]);
    }
}

#[test]
fn a_dead_target_that_is_restored_in_place_does_not_die_again() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let bandit = game.add(Target::new("bandit"));
    game.run(1);
    let id = game.get::<TargetState>(bandit).unwrap().id().unwrap();
    game.resource_mut::<Arena>().set_health(id, 0.0).unwrap();
    game.run(1);
    game.entity_mut(bandit).insert(TargetState::restored(id));
    game.run(2);
    assert_eq!((game.take::<Killed>().len(), game.damage(bandit)), (1, 100.0));
}
