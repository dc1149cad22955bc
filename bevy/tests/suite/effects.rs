//! An effect component's life.

use bevy::prelude::*;
use bevy_fwc::EffectInstance;
use bevy_fwc::prelude::*;
use bevy_fwc::runtime::effects::{Effect, Instance, InstanceStatus};

use crate::game::{GAME, Game, PATCHED};

fn instance(game: &Game, entity: Entity) -> Option<Instance> {
    game.get::<EffectInstance>(entity).unwrap().get()
}

fn status(game: &Game, entity: Entity) -> InstanceStatus {
    game.resource::<Effects>().status(instance(game, entity).unwrap()).unwrap()
}

#[test]
fn a_one_shot_tells_of_its_cue_and_its_end_and_despawns() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let (pop, kept) = (game.add(ParticleEffect::new("pop").despawn_when_done()), game.add(ParticleEffect::new("pop")));
    game.run(8);
    let own = instance(&game, pop).unwrap();
    game.run(8);
    assert!(game.get_entity(pop).is_err());
    assert_eq!((status(&game, kept), game.instance_count()), (InstanceStatus::Drained, 1));

    let bang = game.resource::<Content>().lookup::<Effect>("pop").unwrap().cue("bang").unwrap();
    let told: Vec<_> =
        game.take::<EffectMessage>().iter().filter(|it| it.entity == Some(pop)).map(|it| it.event).collect();
    assert_eq!(told, [WorldEvent::Cue(own, bang), WorldEvent::Finished(own), WorldEvent::Drained(own)]);
}

#[test]
fn it_is_stopped_played_and_finished() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let entity = game.add(ParticleEffect::new("stream").stopped());
    let mut after = |command: fn(&mut ParticleEffect), frames| {
        command(&mut game.get_mut(entity).unwrap());
        game.run(frames);
        status(&game, entity)
    };
    assert_eq!(after(|_| {}, 3), InstanceStatus::Ready);
    assert_eq!(after(ParticleEffect::play, 3), InstanceStatus::Playing);
    assert_eq!(after(ParticleEffect::finish, 1), InstanceStatus::Finished);
    assert_eq!(after(ParticleEffect::retrigger, 1), InstanceStatus::Playing);
    assert_eq!(after(ParticleEffect::finish, 20), InstanceStatus::Drained);
    assert_eq!(after(ParticleEffect::stop, 1), InstanceStatus::Ready);
}

#[test]
fn its_instance_goes_with_the_component_unless_it_lingers() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let [despawned, removed, replaced] = [(); 3].map(|()| game.add(ParticleEffect::new("stream")));
    let lingering = game.add(ParticleEffect::new("stream").lingering());
    game.run(5);
    let old = [despawned, removed, replaced, lingering].map(|entity| instance(&game, entity).unwrap());
    game.despawn(despawned);
    game.despawn(lingering);
    game.entity_mut(removed).remove::<ParticleEffect>();
    game.entity_mut(replaced).insert(ParticleEffect::new("dart"));
    game.run(2);
    assert_eq!(old.map(|instance| game.resource::<Effects>().contains(instance)), [false, false, false, true]);
    game.run(15);
    assert_eq!((game.instance_count(), status(&game, replaced)), (1, InstanceStatus::Finished));
}

#[test]
fn a_clone_plays_an_instance_of_its_own() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let original = game.add(ParticleEffect::new("stream"));
    game.run(1);
    let clone = game.entity_mut(original).clone_and_spawn();
    game.run(1);
    assert_eq!((game.instance_count(), status(&game, clone)), (2, InstanceStatus::Playing));
}

#[test]
fn an_unknown_id_harms_nothing_and_starts_when_content_has_it() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let effect = game.add(ParticleEffect::new("afterthought"));
    let misspelt = game.add(ParticleEffect::new("card").with("tnit", 1.0).with("tint", f32::NAN));
    let (weapon, target) = (game.add(Weapon::new("axe")), game.add(Target::new("archer")));
    let exist = |game: &Game| {
        let has_weapon = game.get::<Weapon>(weapon).unwrap().state().is_some();
        [instance(game, effect).is_some(), has_weapon, game.get::<TargetState>(target).unwrap().id().is_some()]
    };
    game.run(2);
    assert_eq!(exist(&game), [false; 3]);
    assert!(instance(&game, misspelt).is_some());
    game.replace_bundle(PATCHED);
    game.run(1);
    assert_eq!(exist(&game), [true; 3]);

    game.replace_bundle(GAME);
    game.run(1);
    assert_eq!((instance(&game, effect), game.get::<TargetState>(target).unwrap().id()), (None, None));
    assert!(game.get::<Weapon>(weapon).unwrap().state().unwrap().is_removed());
    assert!(game.take::<Killed>().is_empty());
}
