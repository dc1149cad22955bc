//! A squad that takes cover and shoots back. fwc decides; this file walks the members and gives them bodies.

use std::f64::consts::FRAC_PI_2;

use fwc_runtime::Bundle;
use fwc_runtime::combat::{
    Arena, Bodies, BodyId, Contact, FeelProfile, Look, Ray, Scene, Standing, TargetId, WeaponEvent,
};
use fwc_runtime::missions::SpawnPoints;
use fwc_runtime::squads::{Cover, CoverMap, Enemy, Member, Squad, SquadEvent, SquadState, Surroundings};
use glam::DVec3;

use crate::Result;
use crate::content::{cover_maps, models, spawn_points, squads, targets};
use crate::walls::Walls;

/// A crouching body is this much of its height.
const CROUCH: f64 = 0.58;
const CHEST_HEIGHT: f64 = 1.4;
/// From a cover point along its barricade, to well past the end.
const WAY_ROUND: f64 = 1.7;

/// Where the crew fights.
#[derive(Clone)]
pub struct Field {
    squad: Squad,
    entrances: SpawnPoints,
    cover: Cover,
    /// Nothing else stands between the crew and the player, so sight lines need test only these.
    pub barricades: Walls,
    waypoints: Vec<DVec3>,
}

impl Field {
    pub fn load(bundle: &Bundle) -> Result<Self> {
        let map: CoverMap = bundle.lookup(cover_maps::RANGE)?;
        let waypoints = map.points().flat_map(|point| {
            let along = DVec3::from(Look::new(point.position, point.facing + FRAC_PI_2, 0.0).direction());
            [-WAY_ROUND, WAY_ROUND].map(|metres| DVec3::from(point.position) + along * metres)
        });
        Ok(Self {
            squad: bundle.lookup(squads::SPARRING_CREW)?,
            entrances: bundle.lookup(spawn_points::BEHIND_THE_BALES)?,
            cover: Cover::new(map.points())?,
            barricades: Walls::new(&[bundle.lookup(models::RANGE_BARRICADES)?]),
            waypoints: waypoints.collect(),
        })
    }

    /// One step of a walk, by way of a barricade's end if need be. A real game asks its navigation mesh.
    fn step(&self, from: DVec3, to: DVec3, stride: f64) -> DVec3 {
        if self.barricades.can_walk(from, to) {
            return from.move_towards(to, stride);
        }
        let length = |via: &DVec3| {
            let further = if self.barricades.can_walk(*via, to) { 0.0 } else { 2.0 * WAY_ROUND };
            from.distance(*via) + via.distance(to) + further
        };
        let open = self.waypoints.iter().copied().filter(|via| *via != from && self.barricades.can_walk(from, *via));
        from.move_towards(open.min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(from), stride)
    }
}

/// One bout against the crew.
#[derive(Clone)]
pub struct Crew {
    pub squad: SquadState,
    /// Each member's place in the arena, and the player's.
    targets: Vec<TargetId>,
    pub player: TargetId,
}

impl Crew {
    pub fn call_out(field: &Field, arena: &mut Arena, seed: u64) -> Result<Self> {
        let player = arena.add(field.squad.bundle().find(targets::CREW)?)?;
        let mut crew = Self { squad: SquadState::new(&field.squad, None, seed), targets: Vec::new(), player };
        for (tag, entrance) in (0..field.squad.size() as u64).zip(field.entrances.points().cycle()) {
            let index = crew.squad.add(tag, entrance.position)?;
            let profile = crew.squad.members()[index].role().target().ok_or("a role of the crew has no `target`")?;
            crew.targets.push(arena.add(profile)?);
        }
        Ok(crew)
    }

    pub fn member(&self, target: TargetId) -> Option<&Member> {
        self.squad.members().get(self.targets.iter().position(|one| *one == target)?)
    }

    pub fn is_beaten(&self, arena: &Arena) -> bool {
        self.targets.iter().all(|target| arena.health(*target).is_none())
    }

    /// Takes everyone who is left out of the arena.
    pub fn dismiss(self, arena: &mut Arena) {
        self.targets.into_iter().chain([self.player]).for_each(|target| _ = arena.remove(target));
    }

    /// Walks each member, tells it its health, and adds its body to `standing`.
    pub fn walk(&mut self, dt: f64, field: &Field, arena: &Arena, standing: &mut Vec<Standing>) -> Result {
        for (member, &target) in self.squad.members_mut().iter_mut().zip(&self.targets) {
            member
                .set_health(arena.health(target).zip(arena.max_health(target)).map_or(0.0, |(left, full)| left / full));
            let Some(profile) = arena.profile(target) else { continue };
            if let Some(destination) = member.destination() {
                let stride = member.role().speed() * dt;
                member.set_position(field.step(member.position().into(), destination.into(), stride).into())?;
            }
            let mut body = field.squad.bundle().get(profile)?.body();
            if member.is_crouching() {
                body.shape.top *= CROUCH;
                body.shape.head_above *= CROUCH;
            }
            standing.push(Standing::new(target, body, member.position()));
        }
        Ok(())
    }

    /// The crew hears the player's shots, and ducks those that come close.
    pub fn hear(&mut self, event: WeaponEvent, feet: DVec3) -> Result {
        match event {
            WeaponEvent::Shot(_) => self.squad.tell(self.enemy(feet), 0.8)?,
            WeaponEvent::Trace { from, to, .. } => self.squad.incoming_fire(from, to),
            WeaponEvent::Blast(blast) => self.squad.incoming_fire(blast.point, blast.point),
            _ => {}
        }
        Ok(())
    }

    /// Lets the crew think and fire at the player, whose feet are at `feet`.
    pub fn fight(
        &mut self,
        dt: f64,
        (field, walls): (&Field, &Walls),
        (feel, feet): (&FeelProfile, DVec3),
        arena: &mut Arena,
        mut on_event: impl FnMut(WeaponEvent),
    ) -> Result {
        let profile = arena.profile(self.player).ok_or("the player is gone")?;
        let player = [Standing::new(self.player, field.squad.bundle().get(profile)?.body(), feet.into())];
        let mut scene = (Bodies::new(feel, &player), Sight { walls, barricades: &field.barricades });
        let enemies = [self.enemy(feet)];
        Ok(self.squad.tick(dt, Surroundings::new(&field.cover, &enemies).arena(arena), &mut scene, |event| {
            if let SquadEvent::Weapon { event, .. } = event {
                on_event(event);
            }
        })?)
    }

    fn enemy(&self, feet: DVec3) -> Enemy {
        Enemy::new(BodyId::Target(self.player), feet.with_y(CHEST_HEIGHT).into())
    }
}

struct Sight<'a> {
    walls: &'a Walls,
    barricades: &'a Walls,
}

impl Scene for Sight<'_> {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        self.walls.cast(ray)
    }

    fn is_clear(&mut self, from: [f64; 3], to: [f64; 3]) -> bool {
        self.barricades.is_clear(from.into(), to.into())
    }
}
