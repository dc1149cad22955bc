//! What a round does where it lands: its hit, its blasts and its submunitions.

use glam::DVec3;

use super::air::{DelayedBlast, Round};
use super::events::count;
use super::firing::{Firing, stream};
use super::handling::Scatter;
use super::nearby::Nearby;
use super::rule::Rule;
use super::{Blow, Counters, Explosion, Impact, Payload, Weapon, WeaponEvent, WeaponState};
use crate::combat::arena::{Cause, Strike, Struck};
use crate::combat::limits::{MAX_BASE, MAX_IN_FLIGHT, NEVER, bounded_micros, clamp_to};
use crate::combat::{Arena, ArenaEvent, Contact, Crit, DamageType, Dose, HitReport, Ray, Scene, TargetId};
use crate::time::{micros, seconds};
use crate::{Error, Handle, Rng};

/// A round or a blast meeting something.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub contact: Contact,
    pub point: DVec3,
    /// The unit vector that it arrived along.
    pub direction: DVec3,
    /// Metres that the round has travelled.
    pub distance: f64,
}

impl Meeting {
    /// `contact` on `ray`, for a round that had `travelled` so far before it.
    #[inline]
    pub fn along(ray: &Ray, contact: Contact, travelled: f64) -> Self {
        let point = ray.at(contact.distance).into();
        Self { contact, point, direction: ray.direction.into(), distance: travelled + contact.distance }
    }

    /// The unit vector that the surface faces along.
    pub fn normal(&self) -> DVec3 {
        self.contact.normal.and_then(|normal| DVec3::from(normal).try_normalize()).unwrap_or(-self.direction)
    }

    /// Just off the surface, so that what starts here does not meet it again.
    pub fn lifted_point(&self) -> DVec3 {
        const LIFT: f64 = 1e-3;
        self.point + self.normal() * LIFT
    }
}

/// The numbers of a [`Payload`], unpacked, and whose it is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Load {
    weapon: Handle<Weapon>,
    blast: Option<u8>,
    damage_type: Handle<DamageType>,
    base: f64,
    health_share: f64,
    shield_pierce: f64,
    knockback: f64,
    /// Whether `base` is all that it does to a target.
    is_plain: bool,
}

impl Load {
    pub fn new(weapon: &Weapon, blast: Option<u8>, payload: &Payload, base: f64) -> Self {
        Self {
            weapon: weapon.handle(),
            blast,
            damage_type: payload.damage_type(),
            base,
            health_share: payload.health_share(),
            shield_pierce: payload.shield_pierce(),
            knockback: payload.knockback(),
            is_plain: payload.health_share() == 0.0 && payload.statuses().len() + payload.build_up().len() == 0,
        }
    }
}

/// A [`Load`] arriving at a body.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    round: Round,
    meeting: Meeting,
    /// The falloff, or the blast's share.
    share: f64,
    load: &'a Load,
    projectile: Option<u64>,
}

impl<S: Scene + ?Sized, E: FnMut(WeaponEvent)> Firing<'_, S, E> {
    /// Ends the round `id` where it met something. `projectile` is its id if it was one.
    #[inline(always)]
    pub fn stop(&mut self, round: Round, id: u64, meeting: &Meeting, projectile: Option<u64>) {
        self.strike(round, meeting, projectile);
        if self.rule.stage(round.stage).goes_off {
            self.go_off_at(round, id, *meeting);
        }
    }

    /// A pellet's own hit.
    #[inline(always)]
    pub fn strike(&mut self, round: Round, meeting: &Meeting, projectile: Option<u64>) {
        let stage = self.rule.stage(round.stage);
        let share = stage.falloff.as_ref().map_or(1.0, |falloff| falloff.scale(meeting.distance));
        match &stage.load {
            Some(load) if meeting.distance >= stage.min_range && meeting.contact.body().is_some() => {
                let arrival = || Arrival { round, meeting: *meeting, share, load, projectile };
                if !self.land_plainly(&arrival()) {
                    self.land(&arrival());
                }
            }
            _ => {
                let impact = Impact { projectile, effect: stage.feedback.impact, ..self.impact(round, meeting, share) };
                (self.tell)(WeaponEvent::Impact(impact));
            }
        }
    }

    /// An impact that has done nothing yet.
    #[inline(always)]
    fn impact(&self, round: Round, meeting: &Meeting, share: f64) -> Impact {
        Impact {
            at: seconds(self.offset),
            shot: round.shot,
            point: meeting.point.into(),
            normal: meeting.contact.normal.unwrap_or((-meeting.direction).into()),
            distance: meeting.distance,
            falloff: share,
            blow: None,
            hit: None,
            projectile: None,
            effect: None,
            hit_stop: 0.0,
        }
    }

    #[inline(always)]
    fn blow(&self, &Arrival { round, meeting, share, load, .. }: &Arrival) -> Blow {
        let (contact, scale) = (meeting.contact, share * round.power);
        let is_own_hit = round.stage == 0 && load.blast.is_none();
        let base = if is_own_hit { load.base } else { load.base * self.rule.damage_ratio };
        Blow {
            at: seconds(self.offset),
            target: contact.target,
            tag: contact.tag,
            source: self.holder.source,
            damage_type: load.damage_type,
            base: (base * scale * contact.multiplier).min(MAX_BASE),
            health_share: load.health_share * scale * contact.multiplier,
            shield_pierce: load.shield_pierce,
            zone: if load.blast.is_some() { None } else { contact.zone },
            crit: if load.blast.is_some() { Crit::Never } else { contact.crit },
            impulse: (meeting.direction * (load.knockback * scale)).into(),
            scale,
            weapon: load.weapon,
            blast: load.blast,
        }
    }

    /// The commonest case of [`land`](Self::land), in line. Returns whether this was it.
    #[inline(always)]
    fn land_plainly(&mut self, arrival: &Arrival) -> bool {
        if !arrival.load.is_plain || !self.holder.extra_statuses.is_empty() {
            return false;
        }
        let blow = self.blow(arrival);
        let (Some(arena), Some(target)) = (self.arena.as_deref_mut(), blow.target) else { return false };
        let strike = strike_of(&blow, self.arena_start + self.offset);
        let Some(report) = arena.strike_plainly(target, &strike, self.hit_rng) else { return false };
        self.counters.count_hit(&report);
        self.tell_of_blow(arrival, blow, Some(report));
        true
    }

    #[inline(never)]
    fn land(&mut self, arrival: &Arrival) {
        let (blow, moment) = (self.blow(arrival), self.arena_start + self.offset);
        let dealt = match (self.arena.as_deref_mut(), blow.target) {
            (Some(arena), Some(target)) => deal_damage(arena, target, &blow, moment, self.hit_rng),
            _ => None,
        };
        self.tell_of_blow(arrival, blow, dealt.as_ref().map(|(_, struck)| struck.report));
        if let (Some((strike, struck)), Some(arena)) = (&dealt, self.arena.as_deref_mut())
            && let Some(payload) = payload_of(self.rule, &blow)
        {
            let aftermath = Aftermath { payload, extra_statuses: &self.holder.extra_statuses, scale: blow.scale };
            let tell = |event| (self.tell)(WeaponEvent::Arena(event));
            aftermath.apply(arena, strike, struck, self.counters, self.hit_rng, tell);
        }
    }

    #[inline(always)]
    fn tell_of_blow(&mut self, arrival: &Arrival, blow: Blow, hit: Option<HitReport>) {
        let &Arrival { round, meeting, share, projectile, .. } = arrival;
        let feedback = &self.rule.stage(round.stage).feedback;
        let effect = if blow.blast.is_some() { None } else { feedback.impact };
        let mut impact = Impact { blow: Some(blow), hit, projectile, effect, ..self.impact(round, &meeting, share) };
        // A target that has left the arena is a wall, unless the game knows it by a tag.
        if hit.is_some() || blow.tag.is_some() || self.arena.is_none() {
            count(&mut self.counters.hits, 1u8);
            impact.hit_stop = feedback.hit_stop;
        }
        (self.tell)(WeaponEvent::Impact(impact));
    }

    /// Sets off the blasts and submunitions of a round that met something, unless it is inside its minimum range.
    #[inline(never)]
    pub fn go_off_at(&mut self, round: Round, id: u64, meeting: Meeting) {
        if meeting.distance >= self.rule.stage(round.stage).min_range {
            self.go_off(round, id, meeting.lifted_point(), meeting.normal(), meeting.distance, Some(&meeting));
        }
    }

    /// Sets them off at `point`. Submunitions scatter about the unit vector `axis`.
    #[inline(never)]
    pub fn go_off(
        &mut self,
        round: Round,
        id: u64,
        point: DVec3,
        axis: DVec3,
        distance: f64,
        struck: Option<&Meeting>,
    ) {
        /// Keeps submunitions' ids apart from those of pellets, which count up from 1.
        const SUBMUNITION: u64 = 1 << 63;
        self.set_off_blasts(round, point, distance, struck);
        let Some(submunitions) = self.rule.stage(round.stage).weapon.submunitions() else { return };
        let mut rng = stream(!self.seed, id);
        let scatter = Scatter::new(axis, submunitions.cone.to_radians());
        for _ in 0..submunitions.count {
            let id = rng.next_u64() | SUBMUNITION;
            let direction = scatter.draw(&mut rng);
            self.deliver(Round { stage: round.stage + 1, ..round }, id, point, direction, 1.0);
        }
    }

    pub fn set_off_blasts(&mut self, round: Round, point: DVec3, distance: f64, struck: Option<&Meeting>) {
        for (blast, index) in self.rule.stage(round.stage).weapon.blasts().zip(0..) {
            let delay = micros(blast.delay());
            let waiting = DelayedBlast { round, blast: index, point, distance, due: self.offset + delay };
            if delay == 0 {
                self.explode(&waiting, struck);
            } else if self.air.blasts.len() < MAX_IN_FLIGHT {
                self.air.add_blast(waiting);
            } else {
                count(&mut self.counters.dropped, 1u8);
                (self.tell)(WeaponEvent::Dropped);
            }
        }
    }

    pub fn set_off_delayed_blast(&mut self, index: usize) {
        let waiting = self.air.blasts[index];
        self.air.blasts[index].due = NEVER;
        self.explode(&waiting, None);
    }

    /// The body that the round `struck` is at the blast's centre, whatever the scene says.
    #[inline(never)]
    fn explode(&mut self, source: &DelayedBlast, struck: Option<&Meeting>) {
        let &DelayedBlast { round, point: center, distance, .. } = source;
        let weapon = &self.rule.stage(round.stage).weapon;
        let Some(blast) = weapon.blasts().nth(source.blast.into()) else { return };
        let at = seconds(self.offset);
        (self.tell)(WeaponEvent::Blast(Explosion {
            at,
            point: center.into(),
            radius: blast.radius(),
            weapon: weapon.handle(),
            blast: source.blast,
            effect: blast.effect(),
        }));

        let load = Load::new(weapon, Some(source.blast), &blast.payload(), blast.payload().base());
        let mut targets_left = blast.max_targets().unwrap_or(u32::MAX);
        let mut reach = |firing: &mut Self, meeting: &Meeting, miss: f64| {
            let share = blast.share(miss);
            if share > 0.0 && firing.holder.affects(blast.affects(), &meeting.contact) {
                firing.land(&Arrival { round, meeting: *meeting, share, load: &load, projectile: None });
                targets_left -= 1;
            }
            targets_left > 0
        };
        let struck_body = struck.and_then(|meeting| meeting.contact.body());
        if let Some(meeting) = struck.filter(|_| struck_body.is_some())
            && !reach(self, meeting, 0.0)
        {
            return;
        }
        let mut nearby = Nearby::new(center, blast.radius());
        while let Some(overlap) = nearby.next(self.scene) {
            if overlap.contact.body() == struck_body
                || blast.is_stopped_by_cover() && !self.scene.is_clear(center.into(), overlap.point)
            {
                continue;
            }
            let point = DVec3::from(overlap.point);
            let meeting = Meeting {
                contact: overlap.contact,
                point,
                direction: (point - center).normalize_or(DVec3::Y),
                distance,
            };
            if !reach(self, &meeting, overlap.contact.distance) {
                break;
            }
        }
    }
}

/// A blow as far as health. `None` when the arena refuses it.
#[inline(always)]
fn deal_damage(
    arena: &mut Arena,
    target: TargetId,
    blow: &Blow,
    moment: u64,
    rng: &mut Rng,
) -> Option<(Strike, Struck)> {
    let mut base = blow.base;
    if blow.health_share > 0.0 {
        base = (base + blow.health_share * arena.max_health(target)?).min(MAX_BASE);
    }
    let strike = Strike { base, ..strike_of(blow, moment) };
    let struck = arena.strike(target, &strike, rng)?;
    Some((strike, struck))
}

#[inline(always)]
fn strike_of(blow: &Blow, moment: u64) -> Strike {
    let Blow { damage_type, base, zone, crit, source, shield_pierce, .. } = *blow;
    Strike { damage_type, base, zone, has_zone: blow.blast.is_none(), crit, source, shield_pierce, moment }
}

/// What follows a blow's damage.
struct Aftermath<'a> {
    payload: Payload<'a>,
    extra_statuses: &'a [Dose],
    scale: f64,
}

impl Aftermath<'_> {
    #[inline(always)]
    fn apply(
        &self,
        arena: &mut Arena,
        strike: &Strike,
        struck: &Struck,
        counters: &mut Counters,
        rng: &mut Rng,
        mut tell: impl FnMut(ArenaEvent),
    ) {
        counters.count_hit(&struck.report);
        let doses = self.payload.statuses().chain(self.extra_statuses.iter().copied());
        arena.afflict(strike, struck, doses, rng, &mut tell);
        for feed in self.payload.record.build_up.iter() {
            let cause = Cause { source: strike.source, moment: strike.moment };
            arena.feed(struck.report.target, feed.0, feed.1 * self.scale, cause, rng, &mut tell);
        }
    }
}

impl WeaponState {
    /// The statuses that one of this weapon's blows applies: its payload's, and then the weapon's extra ones.
    pub fn statuses_of(&self, blow: &Blow) -> impl Iterator<Item = Dose> {
        let own = self.payload_of(blow).into_iter().flat_map(|payload| payload.statuses());
        own.chain(self.holder.extra_statuses.iter().copied())
    }

    /// What one of this weapon's blows carries. `None` for another weapon's blow.
    pub fn payload_of(&self, blow: &Blow) -> Option<Payload<'_>> {
        payload_of(&self.rule, blow)
    }

    /// Applies a blow that this weapon reported in a tick with no arena, just as a tick with one would
    /// have. Deal a frame's blows in the order of their `at`, and tick the arena afterwards. Allocates nothing.
    ///
    /// # Errors
    /// The blow is another weapon's, the target is not in the arena, or the arena is from another bundle.
    pub fn deal(
        &mut self,
        blow: &Blow,
        target: TargetId,
        arena: &mut Arena,
        on_event: impl FnMut(ArenaEvent),
    ) -> Result<HitReport, Error> {
        let Some(payload) = payload_of(&self.rule, blow) else {
            return Err(Error::InvalidArgument { reason: "the blow must come from this weapon" });
        };
        if arena.bundle() != self.rule.weapon().bundle() {
            return Err(Error::ForeignHandle { kind: "weapon" });
        }
        let moment = arena.now() + bounded_micros(blow.at);
        let Some((strike, struck)) = deal_damage(arena, target, blow, moment, &mut self.hit_rng) else {
            return Err(arena.fault(target, blow.damage_type));
        };
        let scale = clamp_to(blow.scale, 0.0..=MAX_BASE);
        let aftermath = Aftermath { payload, extra_statuses: &self.holder.extra_statuses, scale };
        aftermath.apply(arena, &strike, &struck, &mut self.counters, &mut self.hit_rng, on_event);
        Ok(struck.report)
    }
}

fn payload_of<'a>(rule: &'a Rule, blow: &Blow) -> Option<Payload<'a>> {
    let weapon = &rule.stages().find(|stage| stage.weapon.handle() == blow.weapon)?.weapon;
    match blow.blast {
        Some(index) => weapon.blasts().nth(index.into()).map(|blast| blast.payload()),
        None => weapon.payload(),
    }
}
