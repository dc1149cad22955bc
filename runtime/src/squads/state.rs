//! A squad in the field.
//!
//! It thinks at fixed intervals of its own, and its weapons play between those moments. A tick is cut at each of them,
//! so nothing depends on where a tick ends.

use std::sync::Arc;

use glam::DVec3;

use super::tactics::{call_out, seek_cover};
use super::{Activity, Cover, Enemy, Member, Role, Squad};
use crate::combat::limits::bounded_micros;
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::combat::{Arena, BodyId, Scene, Shared, WeaponEvent, WeaponScheduler, WeaponState};
use crate::ground::{checked, raised};
use crate::time::seconds;
use crate::{Adjustment, Error, Rng};

/// The most of one tick that is played, in microseconds.
const LONGEST_TICK: u64 = 60_000_000;
/// Members weigh each other's points and lines of fire, which takes time by the square of their number.
pub(super) const MAX_MEMBERS: usize = 256;

/// What a squad can use and see during one tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Surroundings<'a> {
    /// Where it can hide.
    pub cover: &'a Cover,
    /// Whom it looks for. A member learns where one is only by having a clear line to it, so leave out any that the
    /// game's own rules hide, as by darkness.
    pub enemies: &'a [Enemy],
    /// The arena that takes its hits. With none, each impact only reports its [`Blow`](crate::combat::Blow).
    pub arena: Option<&'a mut Arena>,
}

impl<'a> Surroundings<'a> {
    /// With no arena.
    pub fn new(cover: &'a Cover, enemies: &'a [Enemy]) -> Self {
        Self { cover, enemies, arena: None }
    }

    /// The same, with an arena.
    #[must_use]
    pub fn arena(self, arena: &'a mut Arena) -> Self {
        Self { arena: Some(arena), ..self }
    }
}

/// Something that one member did during a tick. `member` is its index.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "boxing an impact would allocate in a frame")]
pub enum SquadEvent {
    /// It saw an enemy that it did not know of.
    #[non_exhaustive]
    Spotted {
        /// Who saw it.
        member: usize,
        /// Whom it saw.
        enemy: BodyId,
    },
    /// It began to do something else.
    #[non_exhaustive]
    Began {
        /// Who.
        member: usize,
        /// What it does now.
        activity: Activity,
    },
    /// Its weapon did something.
    #[non_exhaustive]
    Weapon {
        /// Whose weapon.
        member: usize,
        /// What it did. Its `at` is seconds into the squad's tick.
        event: WeaponEvent,
    },
}

/// One squad's members and their weapons. Only making one, adding a member and snapshots allocate. Rolling back with
/// `clone_from` allocates nothing while the number of members stays the same.
#[derive(Debug)]
pub struct SquadState {
    pub(super) squad: Squad,
    pub(super) team: Option<u32>,
    pub(super) members: Reserved<Vec<Member>>,
    pub(super) rng: Rng,
    pub(super) until_think: u64,
    /// Where its latest tick ended on the arena's clock.
    pub(super) arena_time: u64,
    pub(super) adjustments: Arc<[Adjustment]>,
    scheduler: WeaponScheduler,
}

clone_by_field!(SquadState { squad, team, members, rng, until_think, arena_time, adjustments, scheduler });

impl SquadState {
    /// A squad with no members yet. Their weapons are on `team`. `seed` decides their timing and their spread.
    pub fn new(squad: &Squad, team: Option<u32>, seed: u64) -> Self {
        let mut rng = Rng::from_seed(seed);
        Self {
            squad: squad.clone(),
            team,
            members: Reserved::new(0),
            // Squads that start together then think in different frames.
            until_think: 1 + rng.below(squad.record().think_interval.into()),
            rng,
            arena_time: 0,
            adjustments: Default::default(),
            scheduler: WeaponScheduler::new(0),
        }
    }

    /// The squad's definition.
    pub fn squad(&self) -> &Squad {
        &self.squad
    }

    /// Adds a member with [the next role](Squad::role_for), and returns its index, which never changes. `tag` is the
    /// game's own number for it. Give its body in the scene the same [tag](crate::combat::Contact::tag), so that it
    /// does not shoot itself.
    ///
    /// # Errors
    /// The position is not finite, the squad has 256 members, or it is [removed](Self::is_removed).
    pub fn add(&mut self, tag: u64, position: [f64; 3]) -> Result<usize, Error> {
        let role = self.squad.role_for(self.members.len());
        self.add_as(&role.ok_or(Error::InvalidArgument { reason: "the squad has no roles" })?, tag, position)
    }

    /// As [`add`](Self::add), with a role that the game chooses.
    ///
    /// # Errors
    /// As for [`add`](Self::add), or the role is of another squad.
    pub fn add_as(&mut self, role: &Role, tag: u64, position: [f64; 3]) -> Result<usize, Error> {
        if role.squad != self.squad {
            return Err(Error::InvalidArgument { reason: "the role is of another squad" });
        }
        if self.members.len() == MAX_MEMBERS {
            return Err(Error::InvalidArgument { reason: "a squad has at most 256 members" });
        }
        let position = checked(position)?;
        let weapon = self.issue_weapon(role, tag);
        self.push(Member::new(role.clone(), tag, position, weapon));
        Ok(self.members.len() - 1)
    }

    pub(super) fn issue_weapon(&mut self, role: &Role, tag: u64) -> WeaponState {
        let mut weapon = WeaponState::new(&self.squad.bundle().view(role.record().weapon));
        weapon.set_source(Some(tag));
        weapon.set_team(self.team);
        weapon.set_seed(self.rng.next_u64());
        weapon
    }

    pub(super) fn push(&mut self, member: Member) {
        self.members.push(member);
        self.scheduler = WeaponScheduler::new(self.members.len());
    }

    /// Its members, in the order added. Those that are down keep their place.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Its members, to tell them their positions and health.
    pub fn members_mut(&mut self) -> &mut [Member] {
        &mut self.members
    }

    /// The cover points that its members hold, for [`Cover::mark_held`].
    pub fn held_points(&self) -> impl Iterator<Item = [f64; 3]> {
        self.members.iter().filter_map(|member| Some(member.plan.point?.position))
    }

    /// [Tells](Member::tell) every member where an enemy is.
    ///
    /// # Errors
    /// The position is not finite. Nothing is changed.
    pub fn tell(&mut self, enemy: Enemy, confidence: f64) -> Result<(), Error> {
        self.members.iter_mut().try_for_each(|member| member.tell(enemy, confidence))
    }

    /// Makes every member forget an enemy, as when it has died.
    pub fn forget(&mut self, enemy: BodyId) {
        self.members.iter_mut().for_each(|member| member.memory.forget(enemy));
    }

    /// [Suppresses](Member::suppress) each member that a round passed close to, on its way from `from` to `to`.
    /// For a blast, pass its centre as both.
    pub fn incoming_fire(&mut self, from: [f64; 3], to: [f64; 3]) {
        let (from, path) = (DVec3::from(from), DVec3::from(to) - DVec3::from(from));
        let near_miss = self.squad.record().suppression.near_miss.to_native();
        for member in self.members.iter_mut() {
            let body = DVec3::from(raised(member.position, member.role.record().crouch_height.into())) - from;
            let share = (body.dot(path) / path.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            if body.distance(path * share) <= near_miss {
                member.suppress();
            }
        }
    }

    /// Lets `dt` seconds of world time pass. Members look, decide and fire, each at its own moment in that time, so the
    /// same surroundings give the same result at any frame rate. Tick the arena first, as for a weapon.
    ///
    /// A negative or non-finite `dt` counts as zero, and one of over a minute as a minute. Allocates nothing.
    ///
    /// # Errors
    /// The arena belongs to another bundle than a member's weapon. Nothing is changed.
    pub fn tick(
        &mut self,
        dt: f64,
        surroundings: Surroundings<'_>,
        scene: &mut (impl Scene + ?Sized),
        mut on_event: impl FnMut(SquadEvent),
    ) -> Result<(), Error> {
        let Surroundings { cover, enemies, mut arena } = surroundings;
        let dt = bounded_micros(dt).min(LONGEST_TICK);
        let mut arena_start = 0;
        if let Some(arena) = &mut arena {
            let mut weapons = self.members.iter().map(|member| &member.weapon);
            if weapons.any(|weapon| weapon.weapon().bundle() != arena.table().bundle() && !weapon.is_removed()) {
                return Err(Error::ForeignHandle { kind: "squad" });
            }
            arena_start = arena.begin_weapon_tick(&mut self.arena_time, dt);
        }
        let mut passed = 0;
        while passed < dt {
            let triggers = self.members.iter().filter_map(|member| member.plan.until_trigger);
            let part = triggers.fold(self.until_think.min(dt - passed), u64::min);
            self.scheduler.begin_part(part, arena_start + passed, self.members.len());
            self.play_weapons(seconds(passed), arena.as_deref_mut(), scene, &mut on_event)?;
            passed += part;
            for member in self.members.iter_mut() {
                member.plan.until_trigger = member.plan.until_trigger.map(|wait| wait - part);
                if member.plan.until_trigger == Some(0) {
                    member.work_trigger();
                }
            }
            self.until_think -= part;
            if self.until_think == 0 {
                self.until_think = self.squad.record().think_interval.into();
                self.think(cover, enemies, scene, &mut on_event);
            }
        }
        Ok(())
    }

    /// Plays the part of a tick that the scheduler has been given, which begins `start` seconds into it.
    fn play_weapons(
        &mut self,
        start: f64,
        mut arena: Option<&mut Arena>,
        scene: &mut (impl Scene + ?Sized),
        on_event: &mut impl FnMut(SquadEvent),
    ) -> Result<(), Error> {
        while let Some(turn) = self.scheduler.next_turn() {
            let index = turn.index();
            let member = &mut self.members[index];
            let (look, shared) = (member.firing_look(), Shared { arena: arena.as_deref_mut(), pools: None });
            let shots_left = &mut member.plan.shots_left;
            member.weapon.take_turn(turn, look, scene, shared, &mut self.rng, |event| {
                if let WeaponEvent::Shot(_) = event {
                    *shots_left = shots_left.saturating_sub(1);
                }
                on_event(SquadEvent::Weapon { member: index, event: delayed(event, start) });
            })?;
        }
        Ok(())
    }

    fn think(
        &mut self,
        cover: &Cover,
        enemies: &[Enemy],
        scene: &mut (impl Scene + ?Sized),
        on_event: &mut impl FnMut(SquadEvent),
    ) {
        let members = &mut self.members[..];
        for (index, member) in members.iter_mut().enumerate() {
            member.grow_older();
            if !member.is_down() {
                member.look(enemies, scene, |enemy| on_event(SquadEvent::Spotted { member: index, enemy }));
            }
        }
        for index in 0..members.len() {
            if members[index].plan.until_search == 0 && !members[index].is_down() {
                call_out(members, index);
            }
        }
        for index in 0..members.len() {
            let before = members[index].activity();
            act(members, index, cover, scene, &mut self.rng);
            let activity = members[index].activity();
            if activity != before {
                on_event(SquadEvent::Began { member: index, activity });
            }
        }
    }
}

fn act(members: &mut [Member], index: usize, cover: &Cover, scene: &mut (impl Scene + ?Sized), rng: &mut Rng) {
    let member = &mut members[index];
    if member.is_down() {
        return member.stand_down();
    }
    if member.threats().is_empty() {
        member.stand_down();
        return member.engage(None);
    }
    member.take_stock(scene);
    seek_cover(members, index, cover, scene, rng);
    let member = &mut members[index];
    if member.plan.until_search == 0 {
        member.plan.until_search = member.rules().cover.search_interval.into();
    }
    member.take_stance(scene, rng);
    let target = members[index].choose_target(members, scene);
    members[index].engage(target);
}

fn delayed(mut event: WeaponEvent, by: f64) -> WeaponEvent {
    match &mut event {
        WeaponEvent::Shot(shot) => shot.at += by,
        WeaponEvent::Blast(blast) => blast.at += by,
        WeaponEvent::Impact(impact) => {
            impact.at += by;
            if let Some(blow) = &mut impact.blow {
                blow.at += by;
            }
        }
        _ => {}
    }
    event
}
