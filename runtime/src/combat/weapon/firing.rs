//! Getting a pellet to what it hits: along a ray, in a swing, or as a projectile.

use std::sync::Arc;

use glam::DVec3;

use super::air::{Air, Passed, Round};
use super::impacts::Meeting;
use super::nearby::Nearby;
use super::rule::{Rule, Stage, Travel};
use super::{Affects, Counters, WeaponEvent};
use crate::Rng;
use crate::combat::{Arena, BodyId, Contact, Dose, Ray, Scene};

/// Lets a contact at the very end of a weapon's range count, despite rounding.
pub(super) const RANGE_TOLERANCE: f64 = 1e-6;

/// What the game has said of whoever holds a weapon.
#[derive(Debug, Clone, Default)]
pub(super) struct Holder {
    pub source: Option<u64>,
    pub team: Option<u32>,
    pub lock: Option<BodyId>,
    pub extra_statuses: Arc<[Dose]>,
}

impl Holder {
    #[inline]
    fn is(&self, body: &Contact) -> bool {
        body.tag.is_some() && body.tag == self.source
    }

    #[inline]
    pub fn affects(&self, affects: Affects, body: &Contact) -> bool {
        let is_ally = || self.is(body) || body.team.is_some() && body.team == self.team;
        match affects {
            Affects::All => true,
            Affects::Others => !self.is(body),
            Affects::Enemies => !is_ally(),
            Affects::Allies => is_ally(),
        }
    }

    /// Whether a pellet goes through what it has met as if it were not there.
    #[inline]
    pub fn ignores(&self, stage: &Stage, passed: &[BodyId], contact: &Contact) -> bool {
        let Some(body) = contact.body() else { return contact.is_obstacle && stage.passes_obstacles };
        self.is(contact) || !self.affects(stage.affects, contact) || passed.contains(&body)
    }
}

/// A weapon's rounds, and what they act on during one call.
pub(super) struct Firing<'a, S: ?Sized, E> {
    pub rule: &'a Rule,
    pub holder: &'a Holder,
    pub air: &'a mut Air,
    pub counters: &'a mut Counters,
    pub seed: u64,
    pub hit_rng: &'a mut Rng,
    pub scene: &'a mut S,
    pub arena: Option<&'a mut Arena>,
    /// The start of the tick on the arena's clock.
    pub arena_start: u64,
    /// Microseconds into the tick.
    pub offset: u64,
    pub tell: E,
}

/// The random sequence for one shot or one round of a weapon.
#[inline]
pub(super) fn stream(seed: u64, number: u64) -> Rng {
    Rng::from_seed(Rng::from_seed(seed.wrapping_add(number)).next_u64())
}

impl<S: Scene + ?Sized, E: FnMut(WeaponEvent)> Firing<'_, S, E> {
    /// Sends the round `id` along the unit vector `direction`. `speed` multiplies a projectile's.
    #[inline(always)]
    pub fn deliver(&mut self, round: Round, id: u64, origin: DVec3, direction: DVec3, speed: f64) {
        let stage = self.rule.stage(round.stage);
        if matches!(stage.travel, Travel::Ray) && stage.pierce.is_none() {
            self.trace(round, id, &Ray::new(origin.into(), direction.into(), stage.range));
        } else {
            self.deliver_otherwise(round, id, origin, direction, speed);
        }
    }

    /// Out of line, so that a plain ray keeps its numbers in registers.
    #[inline(never)]
    fn deliver_otherwise(&mut self, round: Round, id: u64, origin: DVec3, direction: DVec3, speed: f64) {
        let stage = self.rule.stage(round.stage);
        let ray = Ray::new(origin.into(), direction.into(), stage.range);
        match &stage.travel {
            Travel::Ray => self.trace_piercing(round, id, ray),
            Travel::Swing { cos_half_arc, max_targets } => self.swing(round, id, &ray, *cos_half_arc, *max_targets),
            Travel::Flight(flight) => self.launch(round, id, flight, origin, direction * (flight.speed * speed)),
            Travel::InPlace => self.go_off(round, id, origin, direction, 0.0, None),
        }
    }

    /// The nearest thing along `ray` that the round does not go through.
    #[inline(always)]
    fn cast(&mut self, stage: &Stage, ray: &Ray, passed: &[BodyId]) -> Option<Contact> {
        let skip = |contact: &Contact| self.holder.ignores(stage, passed, contact);
        let mut contact = self.scene.ray(ray)?.checked()?;
        if skip(&contact) {
            std::hint::cold_path();
            contact = self.scene.ray_past(ray, &skip)?.checked()?;
        }
        (contact.distance <= ray.length + RANGE_TOLERANCE).then_some(contact)
    }

    /// Casts `ray` and tells the game of its path.
    #[inline(always)]
    fn trace_segment(&mut self, stage: &Stage, ray: &Ray, passed: &[BodyId]) -> Option<Contact> {
        let contact = self.cast(stage, ray, passed);
        let to = ray.at(contact.map_or(ray.length, |contact| contact.distance));
        (self.tell)(WeaponEvent::Trace { from: ray.origin, to, effect: stage.feedback.tracer });
        contact
    }

    #[inline(always)]
    fn trace(&mut self, round: Round, id: u64, ray: &Ray) {
        if let Some(contact) = self.trace_segment(self.rule.stage(round.stage), ray, &[]) {
            self.stop(round, id, &Meeting::along(ray, contact, 0.0), None);
        }
    }

    #[inline(never)]
    fn trace_piercing(&mut self, mut round: Round, id: u64, mut ray: Ray) {
        let stage = self.rule.stage(round.stage);
        let Some(pierce) = stage.pierce else { return };
        let mut passed = Passed::NONE;
        let mut travelled = 0.0;
        for pierced in 0..=pierce.count {
            let Some(contact) = self.trace_segment(stage, &ray, passed.bodies()) else { return };
            let meeting = Meeting::along(&ray, contact, travelled);
            match contact.body() {
                Some(body) if pierced < pierce.count => passed.push(body),
                _ => return self.stop(round, id, &meeting, None),
            }
            self.strike(round, &meeting, None);
            round.power *= pierce.damage_scale;
            travelled = meeting.distance;
            ray = rest_of(&ray, contact.distance);
        }
    }

    /// Hits what is straight ahead, where the scene gives a zone, and then the nearest bodies in the arc.
    #[inline(never)]
    fn swing(&mut self, round: Round, id: u64, ray: &Ray, cos_half_arc: f64, max_targets: u32) {
        let stage = self.rule.stage(round.stage);
        let (origin, facing) = (DVec3::from(ray.origin), DVec3::from(ray.direction));
        let mut first = self.cast(stage, ray, &[]).map(|contact| Meeting::along(ray, contact, 0.0));
        let ahead = first.and_then(|meeting| meeting.contact.body());
        if let Some(meeting) = &first {
            self.strike(round, meeting, None);
        }

        let mut hits = u32::from(ahead.is_some());
        let mut nearby = Nearby::new(origin, stage.range);
        while hits < max_targets
            && let Some(overlap) = nearby.next(self.scene)
        {
            let toward = DVec3::from(overlap.point) - origin;
            let level = toward.with_y(0.0).try_normalize().zip(facing.with_y(0.0).try_normalize());
            let is_in_arc = level.is_none_or(|(toward, facing)| toward.dot(facing) >= cos_half_arc - RANGE_TOLERANCE);
            if !is_in_arc
                || self.holder.ignores(stage, ahead.as_slice(), &overlap.contact)
                || !self.scene.is_clear(ray.origin, overlap.point)
            {
                continue;
            }
            let meeting = Meeting {
                contact: overlap.contact,
                point: overlap.point.into(),
                direction: toward.normalize_or(facing),
                distance: overlap.contact.distance,
            };
            self.strike(round, &meeting, None);
            first.get_or_insert(meeting);
            hits += 1;
        }

        match first {
            _ if !stage.goes_off => {}
            Some(meeting) => self.go_off_at(round, id, meeting),
            None => self.go_off(round, id, ray.at(ray.length).into(), facing, ray.length, None),
        }
    }
}

/// What is left of `ray` after `distance` metres.
pub(super) fn rest_of(ray: &Ray, distance: f64) -> Ray {
    Ray::new(ray.at(distance), ray.direction, (ray.length - distance).max(0.0))
}
