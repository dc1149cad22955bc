//! A weapon's tick: from the trigger to the hit.

use glam::DVec3;

use super::events::count;
use super::flight::{Fate, FlightRule, RANGE_TOLERANCE};
use super::handling::scatter;
use super::{Impact, Projectile, ReloadState, Shot, WeaponEvent, WeaponState};
use crate::combat::arena::Strike;
use crate::combat::{Arena, Contact, Look, Ray, Scene};
use crate::time::micros;
use crate::{Error, Rng};

/// What a weapon acts on during one call.
struct World<'a, S: ?Sized, E> {
    scene: &'a mut S,
    arena: &'a mut Arena,
    rng: &'a mut Rng,
    tell: E,
}

impl WeaponState {
    /// Lets `dt` seconds of world time pass: aim settles, the reload and projectiles move on, and
    /// then it fires along `look` whatever shots are due. A negative or non-finite `dt` counts as
    /// zero. Allocates nothing.
    ///
    /// # Errors
    /// The arena belongs to another bundle, as after retuning only one of the two. Nothing is changed.
    #[inline(always)]
    pub fn tick(
        &mut self,
        dt: f64,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        arena: &mut Arena,
        rng: &mut Rng,
        mut on_event: impl FnMut(WeaponEvent),
    ) -> Result<(), Error> {
        self.check_bundle(arena)?;
        let dt = micros(dt);
        self.handling.tick(&self.rule.handling, dt);
        if let Some(rounds) = self.mechanism.advance_reload(&self.rule.mechanism, dt) {
            count(&mut self.counters.reloads, 1u8);
            on_event(WeaponEvent::Reloaded { rounds });
        }
        if !self.projectiles.is_empty() {
            self.fly(dt, &mut World { scene, arena, rng, tell: &mut on_event });
        }
        let mut time = self.mechanism.time_in_hand(dt);
        if self.mechanism.is_due(&self.rule.mechanism, time) {
            time = self.fire_due(time, &look.checked(), &mut World { scene, arena, rng, tell: on_event });
        }
        self.mechanism.clock = time.min(self.rule.mechanism.interval);
        Ok(())
    }

    /// Fires one round at once, whatever the trigger and the cadence say, as for a shot that a
    /// script or a server has decided on. Returns false when the weapon is empty or reloading.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    pub fn fire_now(
        &mut self,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        arena: &mut Arena,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) -> Result<bool, Error> {
        self.check_bundle(arena)?;
        let fires = self.mechanism.reload == ReloadState::Idle && !self.mechanism.is_empty();
        if fires {
            self.shoot(&look.checked(), &mut World { scene, arena, rng, tell: on_event });
            self.mechanism.clock = 0;
        }
        Ok(fires)
    }

    #[inline]
    fn check_bundle(&self, arena: &Arena) -> Result<(), Error> {
        if arena.bundle() == self.weapon.bundle() { Ok(()) } else { Err(Error::ForeignHandle { kind: "weapon" }) }
    }

    /// Spends the `time` in hand on shots, and returns the rest. Most ticks do not get here.
    #[inline(never)]
    fn fire_due(
        &mut self,
        mut time: u64,
        look: &Look,
        world: &mut World<impl Scene + ?Sized, impl FnMut(WeaponEvent)>,
    ) -> u64 {
        if self.mechanism.reload != ReloadState::Idle {
            self.mechanism.pull = false;
            return time;
        }
        if self.mechanism.is_empty() {
            self.dry_pull(&mut world.tell);
            return time;
        }
        if self.mechanism.pull && self.mechanism.burst_left == 0 {
            self.mechanism.burst_left = self.rule.mechanism.burst_count;
        }
        let mut fired = 0;
        while time >= self.rule.mechanism.interval
            && fired < self.rule.mechanism.max_shots_per_tick
            && self.mechanism.wants_to_fire(&self.rule.mechanism)
        {
            if self.mechanism.is_empty() {
                self.dry_pull(&mut world.tell);
                break;
            }
            self.shoot(look, world);
            fired += 1;
            time -= self.rule.mechanism.interval;
            self.mechanism.pull = false;
            if self.mechanism.burst_left > 0 {
                self.mechanism.count_burst(&self.rule.mechanism, &mut time);
            }
        }
        time
    }

    fn dry_pull(&mut self, tell: &mut impl FnMut(WeaponEvent)) {
        (self.mechanism.pull, self.mechanism.burst_left) = (false, 0);
        if !std::mem::replace(&mut self.mechanism.dry_pull_told, true) {
            count(&mut self.counters.dry_pulls, 1u8);
            tell(WeaponEvent::DryPull);
        }
        if self.rule.mechanism.auto_reload && self.mechanism.start_reload(&self.rule.mechanism) {
            tell(WeaponEvent::ReloadStarted);
        }
    }

    /// `look` has been checked.
    #[inline(always)]
    fn shoot(&mut self, look: &Look, world: &mut World<impl Scene + ?Sized, impl FnMut(WeaponEvent)>) {
        // Both are read before the kick, so a round never takes its own recoil.
        let (axis, cone) = (self.handling.axis(look), self.cone());
        let kick = self.handling.kick(&self.rule.handling, &self.weapon, world.rng);
        self.mechanism.spend_round();
        count(&mut self.counters.shots, 1u8);
        let (effect, shake) = (self.rule.feedback.muzzle, self.rule.feedback.shake);
        (world.tell)(WeaponEvent::Shot(Shot {
            origin: look.origin,
            direction: axis.into(),
            cone,
            kick,
            effect,
            shake,
        }));
        for _ in 0..self.rule.pellets {
            count(&mut self.counters.pellets, 1u8);
            let direction = scatter(axis, cone, world.rng);
            match self.rule.flight {
                None => self.trace(&Ray::new(look.origin, direction.into(), self.rule.range), world),
                Some(flight) => (world.tell)(self.launch(&flight, look.origin, direction)),
            }
        }
    }

    #[inline(always)]
    fn trace(&mut self, ray: &Ray, world: &mut World<impl Scene + ?Sized, impl FnMut(WeaponEvent)>) {
        let contact = world.scene.ray(ray).and_then(Contact::checked);
        let contact = contact.filter(|contact| contact.distance <= ray.length + RANGE_TOLERANCE);
        let to = ray.at(contact.map_or(ray.length, |contact| contact.distance));
        (world.tell)(WeaponEvent::Trace { from: ray.origin, to, effect: self.rule.feedback.tracer });
        if let Some(contact) = contact {
            self.land(ray, &contact, None, world);
        }
    }

    fn launch(&mut self, flight: &FlightRule, origin: [f64; 3], direction: DVec3) -> WeaponEvent {
        if self.projectiles.len() >= flight.max_in_flight {
            count(&mut self.counters.dropped, 1u8);
            return WeaponEvent::Dropped;
        }
        let projectile = Projectile::new(self.counters.pellets, origin, direction * flight.speed);
        self.projectiles.push(projectile);
        WeaponEvent::Launched { projectile, effect: self.rule.feedback.tracer }
    }

    fn fly(&mut self, dt: u64, world: &mut World<impl Scene + ?Sized, impl FnMut(WeaponEvent)>) {
        let Some(flight) = self.rule.flight else { return };
        let mut projectiles = std::mem::take(&mut self.projectiles);
        projectiles.retain_mut(|projectile| {
            match projectile.fly(&flight, self.rule.range, dt, world.scene) {
                Fate::Flying => return true,
                Fate::Expired => (world.tell)(WeaponEvent::Expired(*projectile)),
                Fate::Met(ray, contact) => self.land(&ray, &contact, Some(projectile), world),
            }
            false
        });
        self.projectiles = projectiles;
    }

    #[inline(always)]
    fn land(
        &mut self,
        ray: &Ray,
        contact: &Contact,
        projectile: Option<&Projectile>,
        world: &mut World<impl Scene + ?Sized, impl FnMut(WeaponEvent)>,
    ) {
        let distance = projectile.map_or(0.0, |projectile| projectile.distance) + contact.distance;
        let falloff = self.rule.falloff.as_ref().map_or(1.0, |falloff| falloff.scale(distance));
        let strike = Strike {
            damage_type: self.rule.damage_type,
            base: self.rule.damage * falloff,
            zone: contact.zone,
            crit: contact.crit,
            source: self.source,
        };
        let struck = contact.target.and_then(|target| world.arena.strike(target, &strike, world.rng));
        let hit = struck.as_ref().map(|struck| struck.report);
        (world.tell)(WeaponEvent::Impact(Impact {
            point: ray.at(contact.distance),
            normal: contact.normal.unwrap_or(ray.direction.map(|along| -along)),
            distance,
            falloff,
            hit,
            projectile: projectile.map(|projectile| projectile.id),
            effect: self.rule.feedback.impact,
            hit_stop: hit.map_or(0.0, |_| self.rule.feedback.hit_stop),
        }));
        if let Some(struck) = struck {
            count(&mut self.counters.hits, 1u8);
            count(&mut self.counters.crits, struck.report.zone.crit);
            count(&mut self.counters.kills, struck.report.killed);
            let tell = |event| (world.tell)(WeaponEvent::Arena(event));
            world.arena.afflict(&strike, &struck, self.weapon.statuses(), world.rng, tell);
        }
    }
}
