//! When a member fires, and where it points its weapon.

use super::{Activity, Member, Threat};
use crate::combat::{Delivery, Look, ReloadState, Scene, Stance};
use crate::ground::{distance, flat};

/// The trigger is worked at most this often, in microseconds, which bounds the work of a tick.
const SHORTEST_WAIT: u64 = 1000;

impl Member {
    /// Whether nothing about itself keeps it from firing.
    pub(super) fn may_fire(&self) -> bool {
        let is_ready = self.weapon.reload_state() == ReloadState::Idle && self.weapon.loaded() != Some(0);
        is_ready && !self.is_pinned() && !self.is_retreating()
    }

    pub(super) fn can_reach(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        distance(from, to) <= self.role.record().fire_range.to_native().min(self.weapon.weapon().range())
    }

    /// The first threat that is recent, within range and in plain view, with no mate in the way.
    pub(super) fn choose_target(&self, members: &[Self], scene: &mut (impl Scene + ?Sized)) -> Option<Threat> {
        if !self.may_fire() {
            return None;
        }
        let (eye, max_age) = (self.eye(), self.rules().senses.target_age.to_native());
        let target = self.threats().iter().find(|threat| {
            threat.age <= max_age
                && self.can_reach(eye, threat.position)
                && scene.is_clear(eye, threat.position)
                && !members.iter().any(|mate| self.would_hit(mate, threat.position))
        });
        target.copied()
    }

    fn would_hit(&self, mate: &Self, target: [f64; 3]) -> bool {
        let line = flat(target) - flat(self.position);
        let offset = flat(mate.position) - flat(self.position);
        let share = offset.dot(line) / line.length_squared();
        if mate.is_down() || !(share > 0.0 && share < 1.0) {
            return false;
        }
        let radius = self.rules().cover.body_radius.to_native();
        let height = self.eye()[1] + (target[1] - self.eye()[1]) * share;
        offset.distance(line * share) < 1.5 * radius && (mate.position[1]..mate.eye()[1] + radius).contains(&height)
    }

    /// Starts an attack, keeps one up, or breaks it off and sees to the magazine.
    pub(super) fn engage(&mut self, target: Option<Threat>) {
        let is_moving = self.plan.activity == Activity::Moving;
        let is_aiming = target.is_some() && !is_moving;
        let crouching = self.plan.is_crouching;
        self.weapon.set_stance(Stance { ads: is_aiming, crouching, moving: is_moving, airborne: false });
        self.plan.aim = target.or(self.threats().first().copied()).map(|threat| threat.position);
        let Some(target) = target else {
            self.cease_fire();
            return self.top_up();
        };
        // A lock follows the enemy itself, so it takes a sighting.
        self.weapon.set_lock(target.is_in_sight().then_some(target.enemy));
        if self.plan.until_attack == 0 && !self.is_attacking() {
            let role = self.role.record();
            self.plan.until_attack = role.fire_interval.into();
            self.plan.shots_left = role.shots.into();
            self.work_trigger();
        }
    }

    /// Reloads when it is empty, or when it is out of the fight with under half a magazine.
    pub(super) fn top_up(&mut self) {
        let Some((loaded, magazine)) = self.weapon.loaded().zip(self.weapon.weapon().magazine()) else { return };
        let is_safe = matches!(self.plan.activity, Activity::Hiding | Activity::Idle) && self.plan.exposed_for == 0;
        let is_low = loaded == 0 || is_safe && loaded < magazine.capacity / 2;
        if is_low || self.weapon.reload_state() == ReloadState::Interrupted {
            self.weapon.reload();
        }
    }

    /// Carries an attack on, whatever the weapon's fire mode, and says when to do so again.
    pub(super) fn work_trigger(&mut self) {
        let wait = if self.plan.shots_left > 0 { self.weapon.operate() } else { None };
        self.plan.until_trigger = wait.map(|wait| wait.max(SHORTEST_WAIT));
        if wait.is_none() {
            self.plan.shots_left = 0;
            self.weapon.set_trigger(false);
        }
    }

    pub(super) fn is_attacking(&self) -> bool {
        self.plan.until_trigger.is_some() || self.weapon.burst_left() > 0
    }

    pub(super) fn cease_fire(&mut self) {
        if self.is_attacking() {
            self.weapon.interrupt();
            self.weapon.set_trigger(false);
            self.plan.shots_left = 0;
            self.plan.until_trigger = None;
        }
    }

    /// From its eye to what it aims at, raised so that a falling round comes down there.
    pub(super) fn firing_look(&self) -> Look {
        let eye = self.eye();
        let Some(aim) = self.plan.aim.filter(|_| self.is_attacking()) else { return Look::new(eye, 0.0, 0.0) };
        let mut way = [aim[0] - eye[0], aim[1] - eye[1], aim[2] - eye[2]];
        if let Delivery::Projectile { ballistics, homing: None, .. } = self.weapon.weapon().delivery()
            && ballistics.gravity > 0.0
        {
            let (squared, gravity, run) = (ballistics.speed * ballistics.speed, ballistics.gravity, distance(eye, aim));
            let root = squared * squared - gravity * (gravity * run * run + 2.0 * way[1] * squared);
            // The lower of the two arcs. Out of reach, it throws as far as it can.
            way[1] = if root >= 0.0 { (squared - root.sqrt()) / gravity } else { run };
        }
        Look::along(eye, way)
    }
}
