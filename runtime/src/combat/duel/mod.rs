//! Time to kill, measured by playing the fight.
//!
//! The target's body stands on level `ground`. The shooter finds where to `aim` with trial rounds, and then plays the
//! `fight`. Where chance has a part, a `summary` of many seeded fights stands in for one.

mod aim;
mod fight;
mod ground;
mod summary;

pub use fight::{DuelEnd, DuelReport};
pub use summary::{Distribution, DuelSummary};

use self::fight::{Fight, Tally};
use self::ground::Ground;
use super::limits::MAX_NUMBER;
use super::{
    Arena, Crit, DamageTable, Delivery, Dose, Look, Payload, Target, TargetId, Weapon, WeaponNumber, WeaponNumbers,
    WeaponState, Zone,
};
use crate::{Error, Rng};

/// Time to kill by formula: equal hits at a steady rate.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TimeToKill {
    /// The damage of one hit.
    pub damage: f64,
    /// The shots that it takes. `None` when no number of them kills.
    pub shots: Option<u64>,
    /// Seconds from the first shot to the last.
    pub seconds: Option<f64>,
}

impl TimeToKill {
    /// For hits of `damage`, `interval` seconds apart, on a target with `health`.
    pub fn new(damage: f64, health: f64, interval: f64) -> Self {
        // The tolerance keeps an exact multiple from costing one more shot.
        let shots = (health.max(0.0) / damage - 1e-9).ceil().max(0.0);
        let shots = (damage > 0.0 && shots < u64::MAX as f64).then_some(shots as u64);
        let seconds = shots.map(|shots| shots.saturating_sub(1) as f64 * interval.max(0.0));
        Self { damage, shots, seconds: seconds.filter(|seconds| seconds.is_finite()) }
    }
}

/// One weapon against one target that stands still on level ground. Change the public fields, then ask.
///
/// The shooter aims perfectly, allows for gravity and masters the recoil, but pellets spread as they do in the game,
/// and can miss the target's body. The shooter fires as soon as the weapon and its pools allow, charges fully, and
/// reloads as soon as the weapon is empty.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Duel {
    /// The weapon's numbers, for a rolled item. At first, as authored.
    pub numbers: WeaponNumbers,
    /// The statuses that a rolled item adds to each hit. At first, none.
    pub extra_statuses: Vec<Dose>,
    /// Metres from the muzzle to the target's edge. At first, 0.
    pub distance: f64,
    /// The zone that is aimed at. At first, the default zone. A pellet that strays between the head and the rest of
    /// the body counts where it lands. Any other zone has no shape, and takes every pellet that hits.
    pub zone: Option<Zone>,
    /// At first, [`Crit::Never`]. The formula takes [`Crit::Rolled`] for that too.
    pub crits: Crit,
    /// Whether the sights stay down. At first `false`: they are already up, if that tightens the spread.
    pub from_hip: bool,
    /// The seed of every chance in [`simulate`](Self::simulate), and the first seed of [`measure`](Self::measure).
    /// At first, 0.
    pub seed: u64,
    /// The standard error at which [`measure`](Self::measure) stops, as a share of the mean. At first, 0.02.
    pub tolerance: f64,
    weapon: Weapon,
    target: Target,
    table: DamageTable,
}

impl Duel {
    /// `weapon` against `target`, under `table`.
    ///
    /// # Errors
    /// They are not all from one bundle.
    pub fn new(weapon: &Weapon, target: &Target, table: &DamageTable) -> Result<Self, Error> {
        table.bundle().link(weapon.handle()).and(table.bundle().link(target.handle()))?;
        Ok(Self {
            numbers: weapon.numbers(),
            extra_statuses: Vec::new(),
            distance: 0.0,
            zone: None,
            crits: Crit::Never,
            from_hip: false,
            seed: 0,
            tolerance: 0.02,
            weapon: weapon.clone(),
            target: target.clone(),
            table: table.clone(),
        })
    }

    fn arena(&self) -> (Arena, TargetId) {
        let mut arena = Arena::with_identity(&self.table, 1, 0);
        let target = arena.add(self.target.handle()).expect("`new` checked the bundle");
        (arena, target)
    }

    /// The numbers that the weapon has, with no recoil.
    fn own_numbers(&self) -> WeaponNumbers {
        let mut numbers = self.weapon.numbers();
        for (number, value) in self.numbers.replaced().chain([(WeaponNumber::Recoil, 0.0)]) {
            _ = numbers.set(number, value);
        }
        numbers
    }

    fn gun(&self) -> WeaponState {
        let mut gun = WeaponState::with_numbers(&self.weapon, self.own_numbers()).expect("they are the weapon's own");
        _ = gun.set_extra_statuses(self.extra_statuses.iter().copied());
        gun
    }

    /// One pellet's damage after falloff and zone, and that of its blasts, at the weapon's rate of fire. Both count a
    /// full charge, the mean of a combo's strikes, table, armour and any damage cap. It leaves out everything else that
    /// [`simulate`](Self::simulate) counts, so it is right only for the plainest weapons. Allocates nothing.
    pub fn formula(&self) -> TimeToKill {
        let numbers = self.own_numbers();
        let interval = 60.0 / numbers.value(WeaponNumber::RoundsPerMinute);
        let figures = self.weapon.figures(numbers);
        let damage = |payload: Payload<'_>, scale: f64| {
            let is_harmful = self.table.bundle().get(payload.damage_type()).is_ok_and(|kind| !kind.heals());
            let base = payload.base() * figures.damage_ratio() + payload.health_share() * self.target.health();
            match self.table.matchup(payload.damage_type(), self.target.resistance(), self.target.armor()) {
                Ok(matchup) if is_harmful => {
                    let damage = base * figures.shot_scale() * figures.attack_scale() * scale * matchup.net();
                    self.target.damage_cap().map_or(damage, |cap| damage.min(cap))
                }
                _ => 0.0,
            }
        };
        let crit = if self.crits == Crit::Always { Crit::Always } else { Crit::Never };
        let zones = self.target.hit_zones();
        let zone = zones.map_or(1.0, |zones| zones.resolve(self.zone, crit, &mut Rng::from_seed(0)).multiplier);
        let falloff = self.weapon.falloff().map_or(1.0, |falloff| falloff.scale(self.distance));
        let is_in_place = self.weapon.delivery() == Delivery::InPlace;
        let mut total = 0.0;
        if is_in_place || figures.is_in_range(self.distance) {
            total += self.weapon.payload().map_or(0.0, |payload| damage(payload, zone * falloff));
            for blast in self.weapon.blasts() {
                total += damage(blast.payload(), blast.share(if is_in_place { self.distance } else { 0.0 }));
            }
        }
        TimeToKill::new(total, self.target.health(), interval)
    }

    /// What all the blasts of one round deal to the target's shield and health, when it lands `miss` metres
    /// from the target's edge. Statuses' pulses and submunitions are left out. Allocates.
    pub fn blast_damage(&self, miss: f64) -> f64 {
        let (mut arena, target) = self.arena();
        let mut gun = self.gun();
        let mut ground = Ground::new(self, target, miss);
        let mut rng = Rng::from_seed(self.seed);
        let mut tally = Tally::default();
        gun.detonate(ground.muzzle(), &mut ground, &mut arena, &mut rng, |event| tally.add_shot(&event, 0));
        while gun.has_live_rounds() {
            gun.tick(MAX_NUMBER, Look::default(), &mut ground, &mut arena, &mut rng, |event| {
                tally.add_shot(&event, 0);
            })
            .expect("`new` checked the bundle");
        }
        tally.hit_damage
    }

    /// Plays one fight through the game's own code. It goes from one event to the next, so no frame rate colours the
    /// result. Numbers that the weapon lacks, and statuses that it would refuse, are passed over. Allocates.
    pub fn simulate(&self) -> DuelReport {
        Fight::new(self).play(self.seed)
    }

    /// Plays the fight once if chance has no part in it. Otherwise plays it with one seed after another, until the
    /// means are known to the [`tolerance`](Self::tolerance), or a limit that follows from that is reached: at 0.02,
    /// 1,000 fights or 200,000 pellets, pulses and projectile steps. Allocates.
    pub fn measure(&self) -> DuelSummary {
        summary::measure(self)
    }
}
