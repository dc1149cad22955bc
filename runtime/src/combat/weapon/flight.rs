//! Projectiles in the air. They move in fixed steps, so an arc is the same at any frame rate.

use glam::DVec3;

use super::Ballistics;
use crate::combat::{Contact, Ray, Scene};
use crate::time::{micros, seconds};

/// Lets a contact at the very end of a weapon's range count, despite rounding.
pub(super) const RANGE_TOLERANCE: f64 = 1e-6;

/// A projectile in the air.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Projectile {
    /// Tells it from the weapon's other projectiles, in events and across snapshots.
    pub id: u64,
    /// Where its latest step ended.
    pub position: [f64; 3],
    /// Metres a second.
    pub velocity: [f64; 3],
    /// Metres travelled along its path.
    pub distance: f64,
    /// Microseconds of flight, in whole steps.
    age: u64,
    /// Microseconds since its latest step.
    owed: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct FlightRule {
    pub speed: f64,
    pub max_in_flight: usize,
    gravity: f64,
    drag: f64,
    radius: f64,
    lifetime: u64,
    step: u64,
}

impl FlightRule {
    pub fn new(ballistics: &Ballistics, speed: f64, max_in_flight: u32) -> Self {
        let Ballistics { gravity, drag, radius, lifetime, step, .. } = *ballistics;
        Self {
            speed,
            max_in_flight: max_in_flight as usize,
            gravity,
            drag,
            radius,
            lifetime: micros(lifetime),
            step: micros(step),
        }
    }
}

pub(super) enum Fate {
    Flying,
    Expired,
    /// The step on which it met something, and what.
    Met(Ray, Contact),
}

impl Projectile {
    pub(super) fn new(id: u64, position: [f64; 3], velocity: DVec3) -> Self {
        Self { id, position, velocity: velocity.into(), distance: 0.0, age: 0, owed: 0 }
    }

    /// Seconds since it was launched.
    pub fn age(&self) -> f64 {
        seconds(self.age.saturating_add(self.owed))
    }

    /// Where to draw it: [`position`](Self::position), carried on by the time since that step.
    pub fn drawn_at(&self) -> [f64; 3] {
        (DVec3::from(self.position) + DVec3::from(self.velocity) * seconds(self.owed)).into()
    }

    pub(super) fn is_valid(&self) -> bool {
        let mut numbers = self.position.iter().chain(&self.velocity).chain([&self.distance]);
        numbers.all(|number| number.abs() <= 1e30) && self.distance >= 0.0
    }

    /// Microseconds until its next step.
    pub(super) fn wait(&self, rule: &FlightRule) -> u64 {
        rule.step.saturating_sub(self.owed).max(1)
    }

    pub(super) fn fly(&mut self, rule: &FlightRule, range: f64, dt: u64, scene: &mut (impl Scene + ?Sized)) -> Fate {
        self.owed = self.owed.saturating_add(dt);
        while self.owed >= rule.step {
            self.owed -= rule.step;
            match self.step(rule, range, scene) {
                Fate::Flying => {}
                end => {
                    self.owed = 0;
                    return end;
                }
            }
        }
        Fate::Flying
    }

    fn step(&mut self, rule: &FlightRule, range: f64, scene: &mut (impl Scene + ?Sized)) -> Fate {
        let dt = seconds(rule.step);
        let velocity = DVec3::from(self.velocity) * (1.0 - rule.drag * dt).max(0.0) - DVec3::Y * (rule.gravity * dt);
        self.velocity = velocity.into();
        let travel = velocity * dt;
        let length = travel.length();
        if let Some(direction) = travel.try_normalize() {
            let ray = Ray::new(self.position, direction.into(), length);
            if let Some(contact) = scene.sweep(&ray, rule.radius).and_then(Contact::checked)
                && (contact.is_padded || contact.distance <= length + RANGE_TOLERANCE)
                && self.distance + contact.distance <= range + RANGE_TOLERANCE
            {
                return Fate::Met(ray, contact);
            }
        }
        self.position = (DVec3::from(self.position) + travel).into();
        self.distance += length;
        self.age = self.age.saturating_add(rule.step);
        if self.age >= rule.lifetime || self.distance >= range { Fate::Expired } else { Fate::Flying }
    }
}
