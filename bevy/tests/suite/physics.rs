//! A game's own colliders.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_fwc::prelude::*;
use bevy_fwc::{HitZone, Hittable, Obstacle};

use crate::game::{GAME, Game, at};

/// A sphere of this radius.
#[derive(Component)]
struct Ball(f32);

#[derive(SystemParam)]
struct Balls<'w, 's>(Query<'w, 's, (Entity, &'static Ball, &'static GlobalTransform)>);

impl Physics for Balls<'_, '_> {
    fn cast(&mut self, ray: Ray3d, length: f32, radius: f32, accepts: &dyn Fn(Entity) -> bool) -> Option<PhysicsHit> {
        let hits = self.0.iter().filter(|(entity, ..)| accepts(*entity)).filter_map(|(entity, ball, transform)| {
            let (center, reach) = (transform.translation(), ball.0 + radius);
            let nearest = (center - ray.origin).dot(*ray.direction);
            let half = (reach * reach - ray.get_point(nearest).distance_squared(center)).sqrt();
            let distance = (nearest - half).max(0.0);
            (nearest + half >= 0.0 && distance <= length).then(|| PhysicsHit {
                entity,
                distance,
                normal: ray.get_point(distance) - center,
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap(&mut self, center: Vec3, radius: f32, found: &mut dyn FnMut(Entity, Vec3)) {
        for (entity, ball, transform) in &self.0 {
            let nearest = transform.translation().move_towards(center, ball.0);
            if nearest.distance(center) <= radius {
                found(entity, nearest);
            }
        }
    }
}

fn game() -> Game {
    Game::server(FwcPlugin::new(GAME).with_physics::<Balls>())
}

fn impacts(game: &mut Game) -> Vec<(Option<Entity>, Vec3, Vec3)> {
    let space = *game.resource::<Space>();
    let impact = |message: WeaponMessage| match message.event {
        WeaponEvent::Impact(impact) => {
            Some((message.struck, space.to_world(impact.point), space.to_world(impact.normal).normalize()))
        }
        _ => None,
    };
    game.take().into_iter().filter_map(impact).collect()
}

#[test]
fn a_wall_stops_a_shot_in_any_units_and_the_shooters_own_collider_does_not() {
    for units in [1.0, 64.0] {
        let mut game = Game::server(FwcPlugin::new(GAME).in_3d(units).with_physics::<Balls>());
        let player = game.add((Ball(units), at(0.0, units, 0.0)));
        let gun = game.add((Weapon::new("rifle"), ChildOf(player)));
        let bandit = game.add((Target::new("bandit"), at(0.0, 0.0, -8.0 * units)));
        let wall = game.add((Ball(units), at(0.0, units, -4.0 * units)));
        game.shoot(gun);
        let [(struck, point, normal)] = impacts(&mut game)[..] else { panic!("one shot has one impact") };
        assert!(
            point.abs_diff_eq(vec3(0.0, 1.0, -3.0) * units, 1e-3) && normal.abs_diff_eq(Vec3::Z, 1e-3),
            "{point} {normal}"
        );
        assert_eq!((struck, game.damage(bandit)), (None, 0.0));

        game.entity_mut(wall).insert(at(0.0, units, -12.0 * units));
        game.shoot(gun);
        assert_eq!(game.damage(bandit), 10.0);
    }
}

#[test]
fn a_targets_shape_is_its_colliders_or_its_body_and_never_both() {
    let mut game = game();
    let giant = game.add((Target::new("giant").with_colliders(), at(0.0, 0.0, -8.0)));
    game.add((Ball(0.2), at(0.0, 3.0, 0.0), ChildOf(giant)));
    game.add((Ball(0.2), at(0.0, 4.0, 0.0), HitZone("head".into()), ChildOf(giant)));
    let guns = [1.0, 3.0, 4.0].map(|y| game.add((Weapon::new("rifle"), at(0.0, y, 0.0))));
    let damages = |game: &mut Game| {
        guns.map(|gun| {
            let before = game.get::<TargetState>(giant).unwrap().health();
            game.shoot(gun);
            before - game.get::<TargetState>(giant).unwrap().health()
        })
    };
    game.run(1);
    assert_eq!(damages(&mut game), [0.0, 10.0, 30.0]);
    game.entity_mut(giant).insert(Target::new("giant"));
    assert_eq!(damages(&mut game), [10.0, 0.0, 0.0]);
}

#[test]
fn a_blast_hits_a_body_once_at_its_nearest_collider_unless_it_has_cover() {
    let mut game = game();
    let gun = game.add(Weapon::new("rocket"));
    game.add((Ball(0.1), at(0.0, 0.0, -5.1)));
    let [open, covered] = [1.0, -1.0].map(|side| {
        let giant = game.add((Target::new("giant").with_colliders(), at(0.0, 0.0, -5.0)));
        for x in [3.5, 2.5, 3.0] {
            game.add((Ball(0.5), at(side * x, 0.0, 0.2), ChildOf(giant)));
        }
        giant
    });
    game.add((Ball(0.5), at(-1.0, 0.0, -5.0)));
    game.shoot(gun);
    game.run(20);
    // It is 2 m from the blast, which deals 40 at its centre and nothing at 4 m.
    assert_eq!([open, covered].map(|target| game.damage(target).round()), [20.0, 0.0]);
}

#[test]
fn a_fence_stops_only_some_weapons_and_a_crate_is_told_of_its_blow() {
    let mut game = game();
    game.add((Ball(0.5), Obstacle, at(0.0, 0.0, -2.0)));
    let chest = game.add((Ball(0.5), Hittable, at(0.0, 0.0, -4.0)));
    for (weapon, expected) in [("rifle", None), ("laser", Some(chest))] {
        let gun = game.add(Weapon::new(weapon));
        game.shoot(gun);
        assert_eq!(impacts(&mut game)[0].0, expected, "{weapon}");
    }
}
