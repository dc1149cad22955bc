//! A campaign as a component.

use bevy::prelude::*;
use bevy_fwc::prelude::*;
use bevy_fwc::runtime::missions::MissionStatus;

use crate::content::missions;
use crate::game::{GAME, Game, at};

#[test]
fn a_mission_spawns_its_enemies_plays_its_cue_and_counts_its_players_kills() {
    let mut game = Game::server(FwcPlugin::new(GAME));
    let content = game.resource::<Content>().clone();
    let hunt = content.find(missions::HUNT).unwrap();
    let [player, rival] = [(); 2].map(|()| game.add((Campaign::new(&content), Transform::IDENTITY)));
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0), ChildOf(player)));
    game.get_mut::<Campaign>(player).unwrap().accept(hunt).unwrap();
    game.run(10);
    assert_eq!(game.instance_count(), 1, "the cue's effect");

    let told: Vec<_> =
        game.take::<CampaignMessage>().into_iter().filter(|message| message.campaign == player).collect();
    assert!(told.iter().any(|message| message.event == CampaignEvent::MissionAccepted(hunt)));
    let spawns = told.iter().filter_map(|message| match &message.event {
        CampaignEvent::Spawn(spawn) => Some(spawn),
        _ => None,
    });
    let [spawn] = spawns.collect::<Vec<_>>()[..] else { panic!("the wave is one bandit") };
    let place = game.resource::<Space>().spawn_transform(spawn.point().unwrap());
    assert!(place.translation == vec3(0.0, 0.0, -5.0) && place.forward().abs_diff_eq(Vec3::X, 1e-6));

    game.get_mut::<Campaign>(rival).unwrap().accept(hunt).unwrap();
    game.add((Target::new(content.id(spawn.target().unwrap()).unwrap()), place));
    game.add((Target::new("bandit"), at(0.0, 0.0, -9.0)));
    game.set_trigger(gun, true);
    game.run(45);
    let statuses = [player, rival].map(|entity| game.get::<Campaign>(entity).unwrap().status(hunt).unwrap());
    assert_eq!(statuses, [MissionStatus::Ready, MissionStatus::Active]);

    game.get_mut::<Campaign>(player).unwrap().turn_in(hunt, |_, _| true).unwrap();
    game.run(1);
    assert!(
        game.take::<CampaignMessage>().iter().any(|message| message.event == CampaignEvent::MissionCompleted(hunt))
    );
}
