//! Saving a squad, and restoring it under patched content.

use super::format::{MIN_THINK_INTERVAL, SquadRecord};
use super::member::Plan;
use super::save::v2;
use super::state::MAX_MEMBERS;
use super::{Activity, CoverPoint, Member, Role, Squad, SquadState, Threat};
use crate::combat::limits::{END_OF_TIME, SHARE};
use crate::combat::{BodyId, WeaponState};
use crate::ground::is_position;
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Rng};

/// A [`SquadState`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct SquadSnapshot(v2::SquadSnapshot);

save_versions!(SquadSnapshot: 2 => v2::SquadSnapshot);

impl SquadState {
    /// Captures the state, naming definitions by id. Cover is saved by its position and facing, so the level's
    /// [`Cover`](super::Cover) may change. Allocates.
    pub fn snapshot(&self) -> SquadSnapshot {
        SquadSnapshot(v2::SquadSnapshot {
            version: Version,
            squad: self.squad.id().into(),
            team: self.team,
            rng: self.rng.seed(),
            until_think: self.until_think,
            arena_time: self.arena_time,
            members: self.members.iter().map(save_member).collect(),
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one. A member whose role is gone is dealt another.
    /// One whose role has another weapon now is given that. A squad that is gone has no members.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when the snapshot holds values that play could not have produced.
    pub fn restore(bundle: &Bundle, snapshot: &SquadSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        if saved.members.len() > MAX_MEMBERS || saved.arena_time > END_OF_TIME || !saved.members.iter().all(is_valid) {
            return Err(Error::bad_snapshot("a number in the squad is out of range"));
        }
        let mut adjustments = Adjustments::default();
        let empty = || SquadRecord { think_interval: MIN_THINK_INTERVAL, ..SquadRecord::default() };
        let squad: Squad = bundle.lookup_or_empty(&saved.squad, &mut adjustments, empty)?;
        let mut state = Self::new(&squad, saved.team, 0);
        state.rng = Rng::from_seed(saved.rng);
        state.until_think = saved.until_think.clamp(1, squad.record().think_interval.into());
        state.arena_time = saved.arena_time;
        for (index, member) in saved.members.iter().enumerate() {
            let kept = squad.role(&member.role).ok();
            let Some(role) = kept.clone().or_else(|| squad.role_for(index)) else {
                adjustments.add("member", &member.role, Change::Removed, 1);
                continue;
            };
            adjustments.add("role", &member.role, Change::Reset, kept.is_none().into());
            let member = state.restore_member(member, role, &mut adjustments)?;
            state.push(member);
        }
        state.adjustments = adjustments[..].into();
        Ok(state)
    }

    fn restore_member(
        &mut self,
        saved: &v2::Member,
        role: Role,
        adjustments: &mut Adjustments,
    ) -> Result<Member, Error> {
        let bundle = self.squad.bundle();
        let mut weapon = WeaponState::restore(bundle, &saved.weapon)?;
        let mut plan = restore_plan(saved);
        if weapon.is_removed() || bundle.find(&saved.issued).ok() != Some(role.weapon()) {
            adjustments.add("weapon", weapon.weapon().id(), Change::Reset, 1);
            weapon = self.issue_weapon(&role, saved.tag);
            plan.shots_left = 0;
            plan.until_trigger = None;
        }
        for Adjustment { kind, id, change, count } in weapon.adjustments() {
            adjustments.add(kind, id, *change, *count);
        }

        // Waits that a patch has shortened take effect now.
        let (rules, part) = (self.squad.record(), role.record());
        plan.suppressed_for = plan.suppressed_for.min(rules.suppression.drain.into());
        plan.until_search = plan.until_search.min(rules.cover.search_interval.into());
        plan.until_flush = plan.until_flush.min(rules.cover.exposure_limit.into());
        plan.until_attack = plan.until_attack.min(part.fire_interval.into());
        plan.stance_left = plan.stance_left.min(part.peek_time.to_native().max(2 * part.hold_time.to_native()));

        let mut member = Member { health: saved.health, plan, ..Member::new(role, saved.tag, saved.position, weapon) };
        for &v2::Threat { enemy, position, age, trust, is_firsthand } in &saved.threats {
            let enemy = match enemy {
                v2::Body::Target(target) => BodyId::Target(target),
                v2::Body::Tag(tag) => BodyId::Tag(tag),
            };
            let threat = Threat { enemy, position, confidence: trust, is_firsthand, age, trust };
            if !member.memory.recall(threat, &rules.senses) {
                adjustments.add("threat", self.squad.id(), Change::Reduced, 1);
            }
        }
        Ok(member)
    }

    /// Whether its squad was gone from the content that it was restored under. [`squad`](Self::squad) is then an empty
    /// one with the same id.
    pub fn is_removed(&self) -> bool {
        self.squad.bundle().is_placeholder()
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

fn is_valid(saved: &v2::Member) -> bool {
    let places = [Some(saved.position), saved.peek, saved.aim];
    places.into_iter().flatten().all(is_position)
        && saved.point.is_none_or(|(position, facing)| CoverPoint::new(position, facing).is_valid())
        && saved.threats.iter().all(|threat| is_position(threat.position) && SHARE.contains(&threat.trust))
        && saved.closest.is_none_or(f64::is_finite)
        && SHARE.contains(&saved.health)
}

fn save_member(member: &Member) -> v2::Member {
    let plan = &member.plan;
    let threats = member.threats().iter().map(|threat| v2::Threat {
        enemy: match threat.enemy {
            BodyId::Target(target) => v2::Body::Target(target),
            BodyId::Tag(tag) => v2::Body::Tag(tag),
        },
        position: threat.position,
        age: threat.age,
        trust: threat.trust,
        is_firsthand: threat.is_firsthand,
    });
    v2::Member {
        role: member.role.id().into(),
        issued: member.role.squad.bundle().id_of(member.role.record().weapon).into(),
        weapon: member.weapon.snapshot(),
        tag: member.tag,
        position: member.position,
        health: member.health,
        threats: threats.collect(),
        activity: match plan.activity {
            Activity::Idle => v2::Activity::Idle,
            Activity::Moving => v2::Activity::Moving,
            Activity::Hiding => v2::Activity::Hiding,
            Activity::Peeking => v2::Activity::Peeking,
            Activity::WithoutCover => v2::Activity::WithoutCover,
            Activity::Down => v2::Activity::Down,
        },
        is_crouching: plan.is_crouching,
        point: plan.point.map(|point| (point.position, point.facing)),
        peek: plan.peek,
        aim: plan.aim,
        stance_left: plan.stance_left,
        until_search: plan.until_search,
        until_flush: plan.until_flush,
        until_attack: plan.until_attack,
        until_trigger: plan.until_trigger,
        shots_left: plan.shots_left,
        exposed_for: plan.exposed_for,
        stalled_for: plan.stalled_for,
        closest: plan.closest,
        suppressed_for: plan.suppressed_for,
        has_fallen_back: plan.has_fallen_back,
    }
}

fn restore_plan(saved: &v2::Member) -> Plan {
    Plan {
        activity: match saved.activity {
            v2::Activity::Idle => Activity::Idle,
            v2::Activity::Moving => Activity::Moving,
            v2::Activity::Hiding => Activity::Hiding,
            v2::Activity::Peeking => Activity::Peeking,
            v2::Activity::WithoutCover => Activity::WithoutCover,
            v2::Activity::Down => Activity::Down,
        },
        is_crouching: saved.is_crouching,
        point: saved.point.map(|(position, facing)| CoverPoint::new(position, facing)),
        peek: saved.peek,
        aim: saved.aim,
        stance_left: saved.stance_left,
        until_search: saved.until_search,
        until_flush: saved.until_flush,
        until_attack: saved.until_attack,
        until_trigger: saved.until_trigger,
        shots_left: saved.shots_left,
        exposed_for: saved.exposed_for,
        stalled_for: saved.stalled_for,
        closest: saved.closest,
        suppressed_for: saved.suppressed_for,
        has_fallen_back: saved.has_fallen_back,
    }
}
