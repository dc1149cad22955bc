//! The examples of `docs/squads.md`.

use std::error::Error;

use fwc_runtime::combat::{BodyId, WeaponEvent};
use fwc_runtime::squads::{Cover, CoverBox, CoverMap, Enemy, SquadEvent, SquadState, Surroundings};
use fwc_tests::yard::{Wall, Yard};
use fwc_tests::{built, rendered};

use crate::loot::manual::{assert_rust_is_tested, compile_page};

const PAGE: &str = include_str!("../../../docs/squads.md");

#[test]
fn the_examples_build_and_are_those_run_here() {
    assert_eq!(rendered(&compile_page(PAGE)), "");
    assert_rust_is_tested(PAGE, include_str!("manual.rs"));
}

#[test]
fn fighting() -> Result<(), Box<dyn Error>> {
    let bundle = built(&compile_page(PAGE));
    let mut level = Yard::new([Wall::new(-4.0, 0.0, [4.0, 1.2, 0.5]), Wall::new(4.0, 0.0, [3.0, 2.5, 3.0])]);
    let (dt, player_chest, mut shots) = (0.05, [0.0, 1.4, 10.0], 0);
    // While loading.
    let map: CoverMap = bundle.lookup("yard")?;
    let cover = Cover::new(map.points())?;
    let mut squad = SquadState::new(&bundle.lookup("raiders")?, None, 7);
    for tag in 0..3 {
        squad.add(tag, [tag as f64, 0.0, -5.0])?;
    }

    for _ in 0..200 {
        // In each frame.
        for member in squad.members_mut() {
            if let Some(destination) = member.destination() {
                member.set_position(level.step(member.position(), destination, member.role().speed() * dt))?;
            }
        }
        let enemies = [Enemy::new(BodyId::Tag(100), player_chest)];
        squad.tick(dt, Surroundings::new(&cover, &enemies), &mut level, |event| {
            if let SquadEvent::Weapon { event: WeaponEvent::Shot(_), .. } = event {
                shots += 1;
            }
        })?;
    }
    assert!(shots > 5 && squad.members().iter().all(|member| member.cover_point().is_some()));

    let is_walkable = |position: [f64; 3]| position[2] < 20.0;
    let wreck = CoverBox::new([0.0, 0.0, 20.0], [4.0, 1.4, 2.0], 0.0);
    let more = map.rule().points(&[wreck])?.into_iter().filter(|point| is_walkable(point.position));
    let cover = Cover::new(map.points().chain(more))?;
    assert_eq!(cover.points().len(), map.points().len() + 1);
    Ok(())
}
