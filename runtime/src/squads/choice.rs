//! Choosing where to hide.

use std::f64::consts::PI;

use glam::DVec2;

use super::format::{ArchivedWeightsRecord, MAX_CANDIDATES};
use super::{Cover, CoverPoint, Member, Threat};
use crate::combat::Scene;
use crate::ground::{distance, flat, heading, raised, shifted};
use crate::time::seconds;

/// A walk is blocked by whatever stands this high.
const KNEE_HEIGHT: f64 = 0.4;
/// The game finds the way, so a walk that is not straight is guessed to be this much longer.
const DETOUR_SCALE: f64 = 1.5;
const DETOUR_METRES: f64 = 2.0;
/// When it runs for the nearest safe point, these count as so many metres more: one that is held, one that a few steps
/// by the enemy would uncover, and one that hides it from none of its threats.
const TAKEN_METRES: f64 = 2.0;
const SHALLOW_METRES: f64 = 6.0;
const UNHIDDEN_METRES: f64 = 2.0;
/// Shares of the same threats may be added up in another order.
const SAME_HIDING: f64 = 1e-9;

/// How well a place hides a member that crouches there.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Hiding {
    /// The share of its threats, by confidence, that could see no part of it.
    pub share: f64,
    /// Whether its middle is hidden from every threat that is fresh.
    pub is_safe: bool,
}

pub(super) fn hiding(member: &Member, position: [f64; 3], scene: &mut (impl Scene + ?Sized)) -> Hiding {
    let head = raised(position, member.role.record().crouch_height.into());
    let radius = member.rules().cover.body_radius.to_native();
    let (mut hidden, mut total, mut is_safe) = (0.0, 0.0, true);
    for threat in member.threats() {
        total += threat.confidence;
        if scene.is_clear(threat.position, head) {
            is_safe &= !is_fresh(member, threat);
            continue;
        }
        let side = (flat(head) - flat(threat.position)).normalize_or_zero().perp() * radius;
        if !scene.is_clear(threat.position, shifted(head, side))
            && !scene.is_clear(threat.position, shifted(head, -side))
        {
            hidden += threat.confidence;
        }
    }
    Hiding { share: if total > 0.0 { hidden / total } else { 0.0 }, is_safe }
}

fn is_fresh(member: &Member, threat: &Threat) -> bool {
    threat.age <= member.rules().senses.fresh_age.to_native()
}

/// Whether a place would still hide the member if its fresh threats drifted to either side.
fn is_deep(member: &Member, position: [f64; 3], scene: &mut (impl Scene + ?Sized)) -> bool {
    let head = raised(position, member.role.record().crouch_height.into());
    let drift = member.rules().cover.enemy_drift.to_native();
    member.threats().iter().filter(|threat| is_fresh(member, threat)).all(|threat| {
        let side = (flat(head) - flat(threat.position)).normalize_or_zero().perp() * drift;
        !scene.is_clear(shifted(threat.position, side), head) && !scene.is_clear(shifted(threat.position, -side), head)
    })
}

/// Where the member could stand to see `threat` from `point`: there itself, or a step to either side.
pub(super) fn peek_spot(
    member: &Member,
    point: CoverPoint,
    threat: &Threat,
    scene: &mut (impl Scene + ?Sized),
) -> Option<[f64; 3]> {
    let role = member.role.record();
    if scene.is_clear(raised(point.position, role.eye_height.into()), threat.position) {
        return Some(point.position);
    }
    let along = heading(point.facing).perp();
    let step = role.peek_distance.to_native();
    let room = step + member.rules().cover.body_radius.to_native();
    let knee = raised(point.position, KNEE_HEIGHT);
    for way in [along, -along] {
        let spot = shifted(point.position, way * step);
        if scene.is_clear(raised(spot, role.eye_height.into()), threat.position)
            && scene.is_clear(knee, shifted(knee, way * room))
        {
            return Some(spot);
        }
    }
    None
}

/// One member's look at the points around it. The member knows of at least one threat.
pub(super) struct Search<'a> {
    pub members: &'a [Member],
    pub member: &'a Member,
    pub cover: &'a Cover,
    pub weights: &'a ArchivedWeightsRecord,
    /// How well its own point hides it.
    pub own_hiding: Hiding,
    /// Whether its own point counts as taken.
    pub is_flushed: bool,
    /// Whether it would give its point up to someone from another squad.
    pub gives_way: bool,
    /// The score that a point must gain, to be worth a move for no more hiding.
    pub margin: f64,
}

impl Search<'_> {
    /// The point that it should move to, if there is one.
    pub fn run(&self, scene: &mut (impl Scene + ?Sized)) -> Option<CoverPoint> {
        let Self { member, cover, .. } = *self;
        let (rule, own) = (&member.rules().cover, member.plan.point);
        let own_index = own.and_then(|own| cover.index_at(own.position));
        let center = self.center();
        let to_beat = own.map_or(f64::NEG_INFINITY, |own| {
            let is_taken = self.is_flushed || self.is_held(own, own_index.filter(|_| self.gives_way), 1);
            let score = self.score(own, self.own_hiding.share, is_taken, self.is_detour(own, scene), center);
            score - self.no_shot_cost(own, scene) + self.margin
        });
        let dash = member.role.speed() * seconds(rule.longest_dash.to_native().saturating_sub(member.plan.exposed_for));
        let must_move = !self.own_hiding.is_safe || self.is_flushed && member.is_stalled();

        let mut best: Option<(f64, CoverPoint)> = None;
        // For when it must move and no good point is within a dash.
        let mut refuge: Option<((bool, f64), CoverPoint)> = None;
        let mut found = [0; MAX_CANDIDATES as usize];
        let found = &mut found[..rule.candidates.to_native() as usize];
        for &index in cover.nearest(member.position, rule.search_radius.into(), found) {
            let point = cover.points()[index];
            let straight = distance(member.position, point.position);
            if straight > dash && (best.is_some() || !must_move) {
                break;
            }
            if Some(index) == own_index {
                continue;
            }
            let hiding = hiding(member, point.position, scene);
            let hidden = hiding.share;
            if hidden == 0.0 {
                continue;
            }
            let hides_more = hidden > self.own_hiding.share + SAME_HIDING;
            let (is_taken, is_detour) = (self.is_held(point, Some(index), 0), self.is_detour(point, scene));
            let walk = if is_detour { straight * DETOUR_SCALE + DETOUR_METRES } else { straight };
            let is_deep = hiding.is_safe && is_deep(member, point.position, scene);
            if must_move && (hiding.is_safe || hides_more) {
                let cost = walk
                    + TAKEN_METRES * f64::from(is_taken)
                    + SHALLOW_METRES * f64::from(!is_deep)
                    + UNHIDDEN_METRES * (1.0 - hidden);
                let rank = (hiding.is_safe, -cost);
                if refuge.is_none_or(|(best, _)| rank > best) {
                    refuge = Some((rank, point));
                }
            }
            if walk > dash || !is_deep || hidden < self.own_hiding.share - SAME_HIDING {
                continue;
            }
            let can_win = |score: f64| (hides_more || score >= to_beat) && best.is_none_or(|(best, _)| score > best);
            let score = self.score(point, hidden, is_taken, is_detour, center);
            // Looking for a shot takes several rays.
            if can_win(score) {
                let score = score - self.no_shot_cost(point, scene);
                if can_win(score) {
                    best = Some((score, point));
                }
            }
        }
        best.map(|(_, point)| point).or(refuge.map(|(_, point)| point))
    }

    fn score(&self, point: CoverPoint, hidden: f64, is_taken: bool, is_detour: bool, center: DVec2) -> f64 {
        let (role, threats) = (self.member.role.record(), self.member.threats());
        let radius = self.member.rules().cover.search_radius.to_native().max(1e-9);
        let preferred = role.preferred_range.to_native();
        let nearest = threats.iter().map(|threat| distance(threat.position, point.position)).fold(f64::MAX, f64::min);
        let strongest = flat(threats[0].position);
        let (to_center, to_point) = (center - strongest, flat(point.position) - strongest);
        let angle = libm::atan2(to_center.perp_dot(to_point).abs(), to_center.dot(to_point));
        let weights = self.weights;
        let terms = [
            (weights.hidden, hidden),
            (weights.range, 1.0 - (nearest - preferred).abs() / preferred.max(1.0)),
            (weights.flank, 1.0 - (angle - role.flank_angle.to_native()).abs() / PI),
            (weights.near, 1.0 - distance(self.member.position, point.position) / radius),
            (weights.retreat, nearest / radius),
        ];
        let gains: f64 = terms.iter().map(|(weight, term)| weight.to_native() * term.clamp(0.0, 1.0)).sum();
        gains - weights.taken.to_native() * f64::from(is_taken) - weights.detour.to_native() * f64::from(is_detour)
    }

    /// The `no_shot` weight, unless a peek from there would let it fire at its strongest threat.
    fn no_shot_cost(&self, point: CoverPoint, scene: &mut (impl Scene + ?Sized)) -> f64 {
        let (member, weight) = (self.member, self.weights.no_shot.to_native());
        let threat = &member.threats()[0];
        if weight == 0.0 || member.role.record().hold_cover {
            return 0.0;
        }
        let has_shot =
            member.can_reach(point.position, threat.position) && peek_spot(member, point, threat, scene).is_some();
        if has_shot { 0.0 } else { weight }
    }

    fn is_detour(&self, point: CoverPoint, scene: &mut (impl Scene + ?Sized)) -> bool {
        !scene.is_clear(raised(self.member.position, KNEE_HEIGHT), raised(point.position, KNEE_HEIGHT))
    }

    /// Whether anyone else holds it. `own_marks` of the cover's marks on it are this member's.
    fn is_held(&self, point: CoverPoint, index: Option<usize>, own_marks: u8) -> bool {
        let mut mates = self.members.iter().filter(|mate| !std::ptr::eq(*mate, self.member));
        index.is_some_and(|index| self.cover.holders(index) > own_marks)
            || mates.any(|mate| mate.plan.point.is_some_and(|held| held.position == point.position))
    }

    fn center(&self) -> DVec2 {
        let standing = self.members.iter().filter(|member| !member.is_down());
        standing.clone().map(|member| flat(member.position)).sum::<DVec2>() / standing.count().max(1) as f64
    }
}
