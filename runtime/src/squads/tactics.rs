//! What a member does each time that its squad thinks: it looks, chooses cover, and hides or peeks.

use super::choice::{Hiding, Search, hiding, peek_spot};
use super::member::Plan;
use super::{Activity, Cover, CoverPoint, Enemy, Member, Threat};
use crate::Rng;
use crate::combat::{BodyId, Scene};
use crate::ground::{distance, is_position};

/// A member that gains less than this many metres on its point is not getting there.
const PROGRESS: f64 = 0.05;

impl Member {
    /// Lets the time between two thoughts pass.
    pub(super) fn grow_older(&mut self) {
        let rules = self.role.squad.record();
        let (dt, plan) = (rules.think_interval.to_native(), &mut self.plan);
        for wait in [
            &mut plan.stance_left,
            &mut plan.until_search,
            &mut plan.until_flush,
            &mut plan.until_attack,
            &mut plan.suppressed_for,
        ] {
            *wait = wait.saturating_sub(dt);
        }
        self.memory.pass(dt, &rules.senses);
        self.memory.sort(self.position);
    }

    /// The only place where an enemy's true position is read. Tells `on_new` of those that it did not know of.
    pub(super) fn look(
        &mut self,
        enemies: &[Enemy],
        scene: &mut (impl Scene + ?Sized),
        mut on_new: impl FnMut(BodyId),
    ) {
        let (eye, range) = (self.eye(), self.rules().senses.sight_range.to_native());
        for enemy in enemies {
            let is_seen = distance(eye, enemy.position) <= range
                && is_position(enemy.position)
                && scene.is_clear(eye, enemy.position);
            if is_seen && self.learn(Threat::fresh(enemy, 1.0, true)) {
                on_new(enemy.id);
            }
        }
    }

    /// Drops its plans, since it is down or knows of no enemy.
    pub(super) fn stand_down(&mut self) {
        self.cease_fire();
        let activity = if self.is_down() { Activity::Down } else { Activity::Idle };
        self.plan = Plan { activity, suppressed_for: self.plan.suppressed_for, ..Plan::default() };
        self.memory.clear();
    }

    /// Notes whether it is exposed, and whether it is getting to its point.
    pub(super) fn take_stock(&mut self, scene: &mut (impl Scene + ?Sized)) {
        let (eye, dt) = (self.eye(), self.rules().think_interval.to_native());
        let recent = self.rules().cover.search_interval.to_native().max(dt);
        let mut threats = self.threats().iter().filter(|threat| threat.age <= recent);
        let is_exposed = threats.any(|threat| threat.is_in_sight() || scene.is_clear(threat.position, eye));
        self.plan.has_fallen_back &= self.is_retreating();
        let plan = &mut self.plan;
        plan.exposed_for = if is_exposed { plan.exposed_for.saturating_add(dt) } else { 0 };
        let Some(point) = plan.point else { return };
        let left = distance(self.position, point.position);
        if plan.peek.is_some() || plan.closest.is_none_or(|closest| left < closest - PROGRESS) {
            plan.closest = Some(left);
            plan.stalled_for = 0;
        } else {
            plan.stalled_for = plan.stalled_for.saturating_add(dt);
        }
    }

    /// Whether it has stopped getting nearer to its point, because it is there or the game cannot walk it there.
    pub(super) fn is_stalled(&self) -> bool {
        self.plan.stalled_for > self.rules().cover.search_interval.to_native()
    }

    fn is_in_cover(&self) -> bool {
        let radius = self.rules().cover.arrival_radius.to_native();
        self.plan.point.is_some_and(|point| distance(self.position, point.position) <= radius)
    }

    /// Hides, starts a peek or ends one.
    pub(super) fn take_stance(&mut self, scene: &mut (impl Scene + ?Sized), rng: &mut Rng) {
        let role = self.role.record();
        let (peek_time, hold_time) = (role.peek_time.to_native(), role.hold_time.to_native() as f64);
        let variation = role.hold_variation.to_native();
        let mut hold = || (hold_time * (1.0 + variation * (2.0 * rng.unit() - 1.0))) as u64;
        let may_peek = !role.hold_cover && self.may_fire();
        let is_in_cover = self.is_in_cover();
        match (self.plan.point, self.plan.activity) {
            (None, _) => self.plan.activity = Activity::WithoutCover,
            (Some(_), Activity::Peeking) if self.plan.stance_left > 0 && may_peek => {}
            (Some(_), Activity::Peeking) => {
                self.plan.peek = None;
                self.plan.activity = Activity::Hiding;
                self.plan.stance_left = hold();
            }
            (Some(point), Activity::Hiding) if is_in_cover => {
                if self.plan.stance_left == 0 && may_peek && self.plan.exposed_for == 0 {
                    self.plan.peek = self.threats().iter().find_map(|threat| peek_spot(self, point, threat, scene));
                    self.plan.stance_left = if self.plan.peek.is_some() { peek_time } else { hold() };
                }
                if self.plan.peek.is_some() {
                    self.plan.activity = Activity::Peeking;
                }
            }
            // It is stepping back from a peek.
            (Some(_), Activity::Hiding) if self.plan.stance_left > 0 && !self.is_stalled() => {}
            (Some(_), _) if is_in_cover => {
                self.plan.activity = Activity::Hiding;
                self.plan.stance_left = hold();
            }
            (Some(_), Activity::Moving) => {}
            (point, _) => self.move_to(point),
        }
        self.plan.is_crouching = self.plan.activity == Activity::Hiding;
    }

    fn move_to(&mut self, point: Option<CoverPoint>) {
        self.plan = Plan { activity: Activity::Moving, point, peek: None, closest: None, stalled_for: 0, ..self.plan };
    }
}

/// The member at `index` tells its mates what it has seen since it last did.
pub(super) fn call_out(members: &mut [Member], index: usize) {
    let rules = members[index].rules();
    let recent = rules.cover.search_interval.to_native().max(rules.think_interval.into());
    let (range, trust) = (rules.senses.callout_range.to_native(), rules.senses.callout_confidence.to_native());
    if trust == 0.0 {
        return;
    }
    let (before, rest) = members.split_at_mut(index);
    let Some((caller, after)) = rest.split_first_mut() else { return };
    for threat in caller.threats().iter().filter(|threat| threat.is_firsthand && threat.age <= recent) {
        for mate in before.iter_mut().chain(&mut *after) {
            if distance(caller.position, mate.position) <= range {
                mate.learn(Threat { trust, is_firsthand: false, ..*threat });
            }
        }
    }
}

/// The member at `index` keeps its point, or takes a better one.
pub(super) fn seek_cover(
    members: &mut [Member],
    index: usize,
    cover: &Cover,
    scene: &mut (impl Scene + ?Sized),
    rng: &mut Rng,
) {
    let member = &members[index];
    let (plan, role, rule) = (&member.plan, member.role.record(), &member.rules().cover);
    let is_peeking = plan.activity == Activity::Peeking;
    if plan.until_search > 0 && (plan.exposed_for == 0 || is_peeking) {
        return;
    }
    let own_hiding = plan.point.map_or(Hiding::default(), |point| hiding(member, point.position, scene));
    let is_unreachable = plan.activity == Activity::Moving && member.is_stalled();
    let is_overexposed = plan.exposed_for >= rule.exposure_limit.to_native().max(1) && !is_peeking;
    let is_nearly_safe = own_hiding.is_safe && !member.is_stalled();
    let is_flushed = plan.until_flush == 0 && (is_unreachable || is_overexposed && !is_nearly_safe);
    // A member that changed its mind in the open would stay in the open.
    let is_settled = plan.activity == Activity::Hiding && plan.exposed_for == 0;
    if own_hiding.is_safe && !is_settled && !is_flushed {
        return;
    }
    let is_retreating = member.is_retreating();
    let weights = match (is_flushed && is_overexposed, is_retreating) {
        (true, _) => &role.exposed_weights,
        (false, true) => &role.retreat_weights,
        (false, false) => &role.weights,
    };
    let margin = if is_retreating && !plan.has_fallen_back { 0.0 } else { rule.switch_margin.into() };
    // If two who took one point at one moment both gave way, they could meet again at the next.
    let gives_way = rng.below(2) == 0;
    let better = Search { members, member, cover, weights, own_hiding, is_flushed, gives_way, margin }.run(scene);
    let exposure_limit = rule.exposure_limit.to_native();

    let member = &mut members[index];
    member.plan.has_fallen_back = is_retreating;
    if is_flushed {
        member.plan.until_flush = exposure_limit;
    }
    if better.is_some() || own_hiding.share == 0.0 && !own_hiding.is_safe && member.plan.point.is_some() {
        member.move_to(better);
    }
}
