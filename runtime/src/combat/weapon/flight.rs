//! Projectiles in the air. They move in fixed steps from the moment of their launch, so an arc and its
//! time are the same at any frame rate.

use std::f64::consts::PI;

use glam::DVec3;

use super::air::{Flight, Passed, Round, Waiting};
use super::events::count;
use super::firing::{Firing, RANGE_TOLERANCE, rest_of, stream};
use super::handling::Scatter;
use super::impacts::Meeting;
use super::rule::Stage;
use super::{Bounce, Fuse, Homing, Projectile, WeaponEvent};
use crate::combat::limits::{MAX_IN_FLIGHT, NEVER};
use crate::combat::scene::MAX_COORDINATE;
use crate::combat::{BodyId, Contact, Ray, Scene};
use crate::time::{micros, seconds};

#[derive(Debug, Clone, Copy)]
pub(super) struct FlightRule {
    pub speed: f64,
    pub max_in_flight: Option<usize>,
    pub gravity: f64,
    pub drag: f64,
    pub radius: f64,
    pub lifetime: u64,
    pub step: u64,
    pub acceleration: f64,
    pub homing: Option<Homing>,
    pub bounce: Option<Bounce>,
    pub fuse: Fuse,
}

/// How one step's sweep came out.
enum Sweep {
    Clear,
    Deflected,
    Stopped,
}

impl<S: Scene + ?Sized, E: FnMut(WeaponEvent)> Firing<'_, S, E> {
    /// Plays the projectile steps and delayed blasts that rank below `end`. Returns the rank of the next in this tick.
    #[inline(never)]
    pub fn run_air(&mut self, end: u64) -> u64 {
        while let Some((due, waiting)) = self.air.pop_before(end / 2) {
            self.offset = due;
            match waiting {
                Waiting::Projectile(index) => self.step_projectile(index as usize),
                Waiting::Blast(index) => self.set_off_delayed_blast(index as usize),
            }
        }
        self.air.next_in_tick().map_or(NEVER, |due| 2 * due + 1)
    }

    #[inline(never)]
    pub fn launch(&mut self, round: Round, id: u64, rule: &FlightRule, origin: DVec3, velocity: DVec3) {
        let is_over_limit = round.stage == 0 && rule.max_in_flight.is_some_and(|max| self.air.own_rounds >= max);
        if is_over_limit || self.air.projectiles.len() >= MAX_IN_FLIGHT {
            count(&mut self.counters.dropped, 1u8);
            return (self.tell)(WeaponEvent::Dropped);
        }
        let projectile =
            Projectile { id, position: origin.into(), velocity: velocity.into(), distance: 0.0, age: 0, owed: 0 };
        let flight = Flight {
            round,
            due: self.offset + rule.step,
            lock: rule.homing.and_then(|homing| self.lock_from(origin, &homing)),
            pierced: 0,
            bounced: 0,
            is_resting: false,
            passed: Passed::NONE,
        };
        self.air.add_projectile(projectile, flight);
        (self.tell)(WeaponEvent::Launched { projectile, effect: self.rule.stage(round.stage).feedback.tracer });
    }

    /// The holder's lock, if it is near enough to `origin`.
    fn lock_from(&mut self, origin: DVec3, homing: &Homing) -> Option<BodyId> {
        let lock = self.holder.lock?;
        let Some(range) = homing.lock_range else { return Some(lock) };
        (origin.distance(self.scene.locate(lock)?.into()) <= range).then_some(lock)
    }

    fn step_projectile(&mut self, index: usize) {
        let stage = self.rule.stage(self.air.flights[index].round.stage);
        let Some(rule) = stage.flight() else { return self.air.end_projectile(index) };
        self.air.projectiles[index].owed = 0;
        if !self.air.flights[index].is_resting {
            let travel = self.accelerate(index, rule) * seconds(rule.step);
            match self.sweep(index, stage, rule, travel) {
                Sweep::Stopped => return self.air.end_projectile(index),
                Sweep::Deflected => {}
                Sweep::Clear => {
                    let projectile = &mut self.air.projectiles[index];
                    projectile.position = (DVec3::from(projectile.position) + travel).into();
                    projectile.distance += travel.length();
                }
            }
        }

        let projectile = &mut self.air.projectiles[index];
        projectile.age = projectile.age.saturating_add(rule.step);
        let projectile = *projectile;
        if projectile.age < rule.lifetime && projectile.distance < stage.range {
            let due = self.offset + rule.step;
            self.air.flights[index].due = due;
            return self.air.schedule(due, Waiting::Projectile(index as u32));
        }
        self.air.end_projectile(index);
        (self.tell)(WeaponEvent::Expired(projectile));
        if rule.fuse != Fuse::Impact && stage.goes_off {
            let heading = DVec3::from(projectile.velocity).normalize_or(DVec3::Y);
            let round = self.air.flights[index].round;
            self.go_off(round, projectile.id, projectile.position.into(), heading, projectile.distance, None);
        }
    }

    /// Applies one step of steering, thrust, drag and gravity, and returns the new velocity.
    fn accelerate(&mut self, index: usize, rule: &FlightRule) -> DVec3 {
        let dt = seconds(rule.step);
        let projectile = &mut self.air.projectiles[index];
        let mut velocity = DVec3::from(projectile.velocity);
        if let Some(homing) = rule.homing
            && projectile.age >= micros(homing.delay)
            && let Some(lock) = self.air.flights[index].lock
            && let Some(goal) = self.scene.locate(lock)
        {
            let mut toward = DVec3::from(goal) - DVec3::from(projectile.position);
            if homing.inaccuracy > 0.0 {
                // The same draws at every step give the round one error for its whole flight.
                let mut rng = stream(self.seed.rotate_left(32), projectile.id);
                toward += Scatter::new(DVec3::Y, PI).draw(&mut rng) * (homing.inaccuracy * libm::cbrt(rng.unit()));
            }
            velocity = steer(velocity, toward, homing.turn_rate.to_radians() * dt);
        }
        if rule.acceleration > 0.0 {
            velocity += velocity.normalize_or_zero() * (rule.acceleration * dt);
        }
        velocity = velocity * (1.0 - rule.drag * dt).max(0.0) - DVec3::Y * (rule.gravity * dt);
        projectile.velocity = velocity.into();
        velocity
    }

    /// Deals with everything that the projectile meets on the way along `travel`.
    fn sweep(&mut self, index: usize, stage: &Stage, rule: &FlightRule, travel: DVec3) -> Sweep {
        let Some(direction) = travel.try_normalize() else { return Sweep::Clear };
        let Projectile { id, position, distance: mut travelled, .. } = self.air.projectiles[index];
        let mut ray = Ray::new(position, direction.into(), travel.length());
        while let Some(contact) = self.first_contact(index, stage, rule, &ray) {
            let meeting = Meeting::along(&ray, contact, travelled);
            if meeting.distance > stage.range + RANGE_TOLERANCE {
                break;
            }
            let flight = &mut self.air.flights[index];
            let round = flight.round;
            let can_bounce = rule.bounce.is_some_and(|bounce| u32::from(flight.bounced) < bounce.count);
            let Some(body) = contact.body() else {
                if flight.bounced > 0 && meeting.normal().dot(direction) >= 0.0 {
                    // It is leaving the wall that it bounced off, and still touches it.
                    break;
                }
                if can_bounce || rule.fuse == Fuse::Timed {
                    return self.deflect(index, rule, &meeting, can_bounce);
                }
                self.stop(round, id, &meeting, Some(id));
                return Sweep::Stopped;
            };
            flight.passed.push(body);
            if let Some(pierce) = stage.pierce.filter(|pierce| u32::from(flight.pierced) < pierce.count) {
                flight.pierced += 1;
                flight.round.power *= pierce.damage_scale;
                self.strike(round, &meeting, None);
                travelled = meeting.distance;
                ray = rest_of(&ray, contact.distance);
            } else if rule.fuse == Fuse::Timed {
                self.strike(round, &meeting, None);
                return self.deflect(index, rule, &meeting, can_bounce);
            } else {
                self.stop(round, id, &meeting, Some(id));
                return Sweep::Stopped;
            }
        }
        Sweep::Clear
    }

    fn first_contact(&mut self, index: usize, stage: &Stage, rule: &FlightRule, ray: &Ray) -> Option<Contact> {
        let passed = self.air.flights[index].passed.bodies();
        let skip = |contact: &Contact| self.holder.ignores(stage, passed, contact);
        let mut contact = self.scene.sweep(ray, rule.radius)?.checked()?;
        if skip(&contact) {
            contact = self.scene.sweep_past(ray, rule.radius, &skip)?.checked()?;
        }
        (contact.is_padded || contact.distance <= ray.length + RANGE_TOLERANCE).then_some(contact)
    }

    /// Bounces the projectile off what it met, or else leaves it lying there.
    fn deflect(&mut self, index: usize, rule: &FlightRule, meeting: &Meeting, can_bounce: bool) -> Sweep {
        let (projectile, flight) = (&mut self.air.projectiles[index], &mut self.air.flights[index]);
        let normal = meeting.normal();
        let velocity = match rule.bounce {
            Some(bounce) if can_bounce => DVec3::from(projectile.velocity).reflect(normal) * bounce.speed_scale,
            _ => DVec3::ZERO,
        };
        flight.bounced += u16::from(can_bounce);
        flight.is_resting = !can_bounce;
        projectile.position = meeting.lifted_point().into();
        projectile.velocity = velocity.into();
        projectile.distance = meeting.distance;
        (self.tell)(WeaponEvent::Bounced { projectile: *projectile, normal: normal.into() });
        Sweep::Deflected
    }
}

/// Turns `velocity` toward `toward` by at most `max_turn` radians, and keeps its speed.
fn steer(velocity: DVec3, toward: DVec3, max_turn: f64) -> DVec3 {
    let toward = toward.clamp(DVec3::splat(-MAX_COORDINATE), DVec3::splat(MAX_COORDINATE));
    let (Some(heading), Some(wanted)) = (velocity.try_normalize(), toward.try_normalize()) else { return velocity };
    let (sin, cos) = libm::sincos(max_turn.min(PI));
    if heading.dot(wanted) >= cos {
        return wanted * velocity.length();
    }
    let side =
        wanted.reject_from_normalized(heading).try_normalize().unwrap_or_else(|| heading.any_orthonormal_vector());
    (heading * cos + side * sin).normalize() * velocity.length()
}
