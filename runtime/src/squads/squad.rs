//! A squad's definition, and its roles.

use super::format::{
    ArchivedRoleRecord, ArchivedSquadRecord, ArchivedWeightsRecord, MAX_CANDIDATES, MAX_THREATS, MIN_THINK_INTERVAL,
    SquadRecord,
};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::limits::{AMOUNT, MAX_MICROS, SHARE};
use crate::combat::{Target, Weapon};
use crate::{Error, Handle, Name};

kind! {
    /// How a group of enemies or allies fights: its roles, senses and use of cover.
    Squad { section: "squads", noun: "squad", record: SquadRecord, version: 2 }
}

impl Verify for ArchivedSquadRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let Self { senses, cover, suppression, .. } = self;
        let amounts = [
            senses.sight_range,
            senses.callout_range,
            cover.search_radius,
            cover.switch_margin,
            cover.arrival_radius,
            cover.body_radius,
            cover.enemy_drift,
            suppression.near_miss,
        ];
        let shares = [senses.min_confidence, senses.callout_confidence, suppression.per_shot, suppression.pinned_at];
        let times = [
            self.think_interval,
            senses.memory,
            senses.target_age,
            senses.fresh_age,
            cover.search_interval,
            cover.exposure_limit,
            cover.longest_dash,
            suppression.drain,
        ];
        verify_numbers(&amounts, &shares, &times)?;
        require(self.think_interval >= MIN_THINK_INTERVAL, "it thinks too often")?;
        require(senses.max_threats <= MAX_THREATS && cover.candidates <= MAX_CANDIDATES, "a count is too large")?;
        self.roles.verify(check)
    }
}

impl Verify for ArchivedRoleRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let amounts = [
            self.speed,
            self.eye_height,
            self.crouch_height,
            self.preferred_range,
            self.fire_range,
            self.flank_angle,
            self.peek_distance,
        ];
        let times = [self.hold_time, self.peek_time, self.fire_interval];
        verify_numbers(&amounts, &[self.retreat_below, self.hold_variation], &times)?;
        for weights in [&self.weights, &self.retreat_weights, &self.exposed_weights] {
            let ArchivedWeightsRecord { hidden, range, flank, near, retreat, taken, detour, no_shot } = *weights;
            verify_numbers(&[hidden, range, flank, near, retreat, taken, detour, no_shot], &[], &[])?;
        }
        require(self.count > 0, "a role has a count of 0")?;
        self.weapon.verify(check)?;
        self.target.verify(check)
    }
}

fn verify_numbers(
    amounts: &[rkyv::Archived<f64>],
    shares: &[rkyv::Archived<f64>],
    times: &[rkyv::Archived<u64>],
) -> Verified {
    let is_sound = amounts.iter().all(|amount| AMOUNT.contains(&amount.to_native()))
        && shares.iter().all(|share| SHARE.contains(&share.to_native()))
        && times.iter().all(|time| *time <= MAX_MICROS);
    require(is_sound, "a number is out of range")
}

impl Squad {
    /// How many members it takes to fill each role once over.
    pub fn size(&self) -> usize {
        self.0.roles.iter().fold(0, |size, role| size.saturating_add(role.count.to_native() as usize))
    }

    /// Its roles, as declared.
    pub fn roles(&self) -> impl ExactSizeIterator<Item = Role> + Clone {
        (0..self.0.roles.len()).map(|index| Role { squad: self.clone(), index })
    }

    /// Looks a role up by its id, or a former one. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`] when the squad has no such role.
    pub fn role(&self, id: impl Name<Role>) -> Result<Role, Error> {
        let index = self.0.renames.position(id.text(), self.0.roles.iter().map(|role| &*role.id));
        let index = index.ok_or_else(|| Error::UnknownId { kind: "role", id: id.text().into() })?;
        Ok(Role { squad: self.clone(), index })
    }

    /// The role that is dealt to the member with this index. Roles go in order, each `count` times, and then start
    /// again. `None` only for a squad that has been [removed](super::SquadState::is_removed).
    pub fn role_for(&self, member: usize) -> Option<Role> {
        let mut place = member.checked_rem(self.size())?;
        for (index, role) in self.0.roles.iter().enumerate() {
            match place.checked_sub(role.count.to_native() as usize) {
                Some(rest) => place = rest,
                None => return Some(Role { squad: self.clone(), index }),
            }
        }
        None
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedSquadRecord {
        &self.0
    }
}

/// One part that members of a [`Squad`] play. Cloning allocates nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Role {
    pub(super) squad: Squad,
    index: usize,
}

impl Role {
    /// The id that the author gave it.
    pub fn id(&self) -> &str {
        &self.record().id
    }

    /// The weapon that its members are given.
    pub fn weapon(&self) -> Handle<Weapon> {
        self.squad.bundle().handle(self.record().weapon)
    }

    /// What the game should add to its arena for each member, if the author said.
    pub fn target(&self) -> Option<Handle<Target>> {
        self.record().target.as_ref().map(|target| self.squad.bundle().handle(*target))
    }

    /// Metres a second at which the game should walk its members.
    pub fn speed(&self) -> f64 {
        self.record().speed.into()
    }

    #[doc(hidden)]
    #[inline]
    pub fn record(&self) -> &ArchivedRoleRecord {
        &self.squad.0.roles[self.index]
    }
}
