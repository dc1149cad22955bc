//! Weapons: the definition here, and the state that fires it in the modules below.
//!
//! A tick goes from event to event, each at its own microsecond (`tick.rs`). The `mechanism` says when the
//! next shot or reload is due, and the rounds in the `air` say when they next move. A shot then becomes
//! rays, swings or projectiles (`firing.rs`, `flight.rs`), and those become hits and blasts (`impacts.rs`).
//! The `scheduler` interleaves the ticks of several weapons.

mod air;
mod events;
mod figures;
mod firing;
mod flight;
mod funds;
mod handling;
mod impacts;
mod mechanism;
mod nearby;
mod parts;
mod payload;
mod placeholder;
mod rates;
mod rule;
mod scheduler;
mod snapshot;
mod state;
mod tick;
mod tunable;

pub use air::Projectile;
pub use events::{Blow, Counters, Explosion, Impact, Shot, WeaponEvent};
pub use handling::{Angles, Stance};
pub use mechanism::{Action, ReloadState};
pub use parts::{
    Affects, Ballistics, Bounce, Charge, ComboStrike, Delivery, Falloff, Feedback, FireMode, Fuse, Homing, Magazine,
    Pierce, Recoil, Spread, Submunitions,
};
pub use payload::{Blast, Payload};
pub use scheduler::{Turn, WeaponScheduler};
pub use snapshot::WeaponSnapshot;
pub use state::WeaponState;
pub use tick::Shared;
pub use tunable::{WeaponNumber, WeaponNumbers};

use super::format::{
    ArchivedDeliveryRecord, ArchivedExtrasRecord, ArchivedFireModeRecord, ArchivedFuseRecord, ArchivedMagazineRecord,
    ArchivedMechanismRecord, ArchivedPayloadRecord, ArchivedProjectileRecord, ArchivedReserveRecord, WeaponParts,
    WeaponRecord, upgrade_weapons,
};
use super::limits::MAX_IN_FLIGHT;
use super::{DamageType, Dose, Pool};
use crate::Handle;
use crate::assets::{Model, Transform};

kind! {
    /// A gun, a blade, an ability or anything else that attacks. A [`WeaponState`] fires it.
    Weapon {
        section: "weapons", noun: "weapon", record: WeaponRecord, shared: WeaponParts,
        version: 2, earlier: [1 => upgrade_weapons],
    }
}

/// Its stored parts.
impl Weapon {
    #[inline]
    fn mechanism(&self) -> &ArchivedMechanismRecord {
        &self.0.shared().mechanisms[self.0.mechanism.to_native() as usize]
    }

    #[inline]
    fn delivery_record(&self) -> &ArchivedDeliveryRecord {
        &self.0.shared().deliveries[self.0.delivery.to_native() as usize]
    }

    #[inline]
    fn damage_record(&self) -> Option<&ArchivedPayloadRecord> {
        self.0.shared().damages.get(self.0.damage.to_native() as usize)
    }

    #[inline]
    fn magazine_record(&self) -> Option<&ArchivedMagazineRecord> {
        self.0.shared().magazines.get(self.0.magazine.to_native() as usize)
    }
}

/// Every value is in the unit that content uses, and no call allocates.
impl Weapon {
    /// What players see.
    pub fn name(&self) -> &str {
        if self.mechanism().is_named { self.0.shared().names.get(self.0.link().index()) } else { self.id() }
    }

    /// The fastest that it fires.
    pub fn rounds_per_minute(&self) -> f64 {
        self.0.rounds_per_minute.into()
    }

    /// What one pull of the trigger does.
    pub fn fire_mode(&self) -> FireMode {
        match &self.mechanism().fire_mode {
            ArchivedFireModeRecord::Single => FireMode::Single,
            ArchivedFireModeRecord::Auto => FireMode::Auto,
            ArchivedFireModeRecord::Burst { count, repeat, pause } => {
                FireMode::Burst { count: (*count).into(), pause: pause.into(), repeat: *repeat }
            }
            ArchivedFireModeRecord::Charge(charge) => FireMode::Charge(Charge {
                time: charge.time.into(),
                min_time: charge.min_time.into(),
                damage_scale: charge.damage_scale.into(),
                speed_scale: charge.speed_scale.into(),
                auto_release: charge.auto_release,
            }),
        }
    }

    /// The most shots in one tick: the author's limit, or else enough for a tick of 0.1 s and at least 4.
    pub fn max_shots_per_tick(&self) -> u32 {
        self.shot_limit(self.rounds_per_minute())
    }

    /// The `max_shots_per_tick` that the author wrote.
    #[doc(hidden)]
    pub fn authored_shot_limit(&self) -> Option<u32> {
        self.mechanism().max_shots_per_tick.as_ref().map(|max| (*max).into())
    }

    /// How a pellet gets to what it hits.
    pub fn delivery(&self) -> Delivery {
        match self.delivery_record() {
            ArchivedDeliveryRecord::Hitscan { .. } => Delivery::Hitscan,
            ArchivedDeliveryRecord::Beam { .. } => Delivery::Beam,
            ArchivedDeliveryRecord::InPlace => Delivery::InPlace,
            ArchivedDeliveryRecord::Melee { max_targets, sweep } => {
                Delivery::Melee { arc: sweep.arc.into(), max_targets: max_targets.to_native().into() }
            }
            ArchivedDeliveryRecord::Projectile(projectile) => Delivery::Projectile {
                ballistics: Ballistics::from(&projectile.ballistics),
                max_in_flight: match projectile.max_in_flight.as_ref() {
                    Some(max) => max.to_native().into(),
                    None => self.room(&self.numbers()).projectiles.min(MAX_IN_FLIGHT) as u32,
                },
                drops_rounds: projectile.max_in_flight.is_some(),
                acceleration: projectile.acceleration.into(),
                homing: projectile.homing.as_deref().map(|homing| Homing {
                    turn_rate: homing.turn_rate.into(),
                    delay: homing.delay.into(),
                    lock_range: homing.lock_range.as_ref().map(f64::from),
                    inaccuracy: homing.inaccuracy.into(),
                }),
                bounce: projectile.bounce.as_deref().map(|bounce| Bounce {
                    count: bounce.count.to_native().into(),
                    speed_scale: bounce.speed_scale.into(),
                }),
                fuse: match projectile.fuse {
                    ArchivedFuseRecord::Impact => Fuse::Impact,
                    ArchivedFuseRecord::Timed => Fuse::Timed,
                    ArchivedFuseRecord::ImpactOrTimed => Fuse::ImpactOrTimed,
                },
            },
        }
    }

    fn projectile(&self) -> Option<&ArchivedProjectileRecord> {
        match self.delivery_record() {
            ArchivedDeliveryRecord::Projectile(projectile) => Some(projectile),
            _ => None,
        }
    }

    fn extras(&self) -> Option<&ArchivedExtrasRecord> {
        self.mechanism().extras.as_deref()
    }

    /// The most metres that a pellet travels, or a swing reaches. A projectile with no `max_range`
    /// gives a billion, and a weapon that goes off in place gives 0.
    pub fn range(&self) -> f64 {
        match self.delivery_record() {
            ArchivedDeliveryRecord::Hitscan { range } | ArchivedDeliveryRecord::Beam { range } => range.into(),
            ArchivedDeliveryRecord::Melee { sweep, .. } => sweep.reach.into(),
            ArchivedDeliveryRecord::Projectile(projectile) => projectile.range.into(),
            ArchivedDeliveryRecord::InPlace => 0.0,
        }
    }

    /// The metres that a pellet must travel before it does anything.
    pub fn min_range(&self) -> f64 {
        self.extras().map_or(0.0, |extras| extras.min_range.into())
    }

    /// The pellets of one shot.
    pub fn pellets(&self) -> u32 {
        self.mechanism().pellets.into()
    }

    /// What a pellet does to the body that it strikes. `None` when only its blasts or submunitions do anything.
    #[inline]
    pub fn payload(&self) -> Option<Payload<'_>> {
        self.damage_record().map(|record| Payload::new(record, self.bundle()))
    }

    /// The damage of one pellet, before falloff, zone, table and armour, and without its blasts.
    /// A beam's is by the second.
    pub fn damage(&self) -> f64 {
        self.payload().map_or(0.0, |payload| payload.base())
    }

    /// The type of its own damage, or else of its first blast, or else of its submunitions.
    pub fn damage_type(&self) -> Handle<DamageType> {
        self.bundle().handle(self.mechanism().damage_type)
    }

    /// The statuses that each pellet applies to the body that it strikes, in order.
    pub fn statuses(&self) -> impl ExactSizeIterator<Item = Dose> {
        let records = self.damage_record().map_or(&[][..], |damage| &damage.statuses);
        records.iter().map(|dose| Dose::from_record(dose, self.bundle()))
    }

    /// The blasts of each pellet, in the order written.
    pub fn blasts(&self) -> impl ExactSizeIterator<Item = Blast<'_>> {
        let records = self.extras().map_or(&[][..], |extras| &extras.blasts);
        records.iter().map(|record| Blast::new(record, self.bundle()))
    }

    /// What each pellet splits into.
    pub fn submunitions(&self) -> Option<Submunitions> {
        let record = self.extras()?.submunitions.as_deref()?;
        let weapon = self.bundle().handle(record.weapon);
        Some(Submunitions { weapon, count: record.count.into(), cone: record.cone.into() })
    }

    /// How a pellet goes through bodies.
    pub fn pierce(&self) -> Option<Pierce> {
        let record = self.extras()?.pierce.as_deref()?;
        Some(Pierce { count: record.count.to_native().into(), damage_scale: record.damage_scale.into() })
    }

    /// Whom its pellets hit. They never hit the holder.
    pub fn affects(&self) -> Affects {
        self.extras().map_or(Affects::All, |extras| Affects::from(&extras.affects))
    }

    /// Whether its rays and projectiles go through the walls that the scene calls obstacles.
    pub fn passes_obstacles(&self) -> bool {
        self.extras().is_some_and(|extras| extras.passes_obstacles)
    }

    /// Seconds from the start of an attack to its shot.
    pub fn wind_up(&self) -> f64 {
        self.extras().map_or(0.0, |extras| extras.wind_up.into())
    }

    /// Seconds after a shot in which no attack can start.
    pub fn recovery(&self) -> f64 {
        self.extras().map_or(0.0, |extras| extras.recovery.into())
    }

    /// The strikes of its combo in turn. Empty when it has none.
    pub fn combo(&self) -> impl ExactSizeIterator<Item = ComboStrike> {
        let combo = self.extras().and_then(|extras| extras.combo.as_deref());
        combo.map_or(&[][..], |combo| &combo.strikes).iter().map(|strike| ComboStrike {
            damage_scale: strike.damage_scale.into(),
            wind_up: strike.wind_up.into(),
            recovery: strike.recovery.into(),
        })
    }

    /// Seconds after a strike's recovery in which the next attack continues the combo.
    pub fn combo_window(&self) -> Option<f64> {
        Some(self.extras()?.combo.as_deref()?.window.into())
    }

    /// What each shot takes from each pool. A beam's costs are by the second.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = (Handle<Pool>, f64)> {
        let costs = self.extras().map_or(&[][..], |extras| &extras.costs);
        costs.iter().map(|cost| (self.bundle().handle(cost.0), cost.1.into()))
    }

    /// `None` for a weapon that never runs dry.
    pub fn magazine(&self) -> Option<Magazine> {
        let record = self.magazine_record()?;
        let (reserve, pool) = match record.reserve {
            ArchivedReserveRecord::Unlimited => (None, None),
            ArchivedReserveRecord::Rounds(rounds) => (Some(rounds.into()), None),
            ArchivedReserveRecord::Pool(pool) => (None, Some(self.bundle().handle(pool))),
        };
        Some(Magazine { capacity: record.capacity.into(), reload: record.reload.into(), reserve, pool })
    }

    /// Whether pulling the trigger on an empty magazine starts a reload.
    pub fn auto_reload(&self) -> bool {
        self.mechanism().auto_reload
    }

    /// How damage fades with distance.
    pub fn falloff(&self) -> Option<Falloff> {
        self.mechanism().falloff.as_deref().map(Falloff::from)
    }

    /// The cone that pellets scatter in.
    pub fn spread(&self) -> Option<Spread> {
        self.mechanism().spread.as_deref().map(Spread::from)
    }

    /// How kicks are varied, shared out and recovered from.
    pub fn recoil(&self) -> Option<Recoil> {
        self.mechanism().recoil.as_deref().map(|kick| Recoil::from(&kick.recoil))
    }

    /// The pitch and yaw of each shot's kick in turn, in degrees. The last one repeats.
    pub fn recoil_pattern(&self) -> impl ExactSizeIterator<Item = [f64; 2]> {
        self.mechanism().recoil.as_deref().map_or(&[][..], |kick| &kick.pattern).iter().map(|kick| kick.map(f64::from))
    }

    /// Seconds to raise or lower the sights.
    pub fn ads_time(&self) -> f64 {
        self.mechanism().ads_time.into()
    }

    /// Its effects, shake and hit-stop.
    pub fn feedback(&self) -> Feedback {
        self.mechanism().feedback.as_deref().map_or_else(Feedback::default, |feedback| {
            let [muzzle, tracer, impact] = [&feedback.muzzle, &feedback.tracer, &feedback.impact]
                .map(|effect| effect.as_ref().map(|effect| self.bundle().handle(*effect)));
            Feedback { muzzle, tracer, impact, shake: feedback.shake.into(), hit_stop: feedback.hit_stop.into() }
        })
    }

    /// Its model.
    pub fn model(&self) -> Option<Handle<Model>> {
        Some(self.bundle().handle(*self.mechanism().feedback.as_deref()?.model.as_ref()?))
    }

    /// The node of its model that shots leave from: its name, and its rest pose in the model's space.
    pub fn muzzle_node(&self) -> Option<(&str, Transform)> {
        self.mechanism()
            .feedback
            .as_deref()?
            .muzzle_node
            .as_ref()
            .map(|node| (node.0.as_str(), Transform::from(&node.1)))
    }

    /// Its tunable numbers, to replace some and pass to [`WeaponState::with_numbers`].
    pub fn numbers(&self) -> WeaponNumbers {
        WeaponNumbers::authored(|number| match number {
            WeaponNumber::RoundsPerMinute => Some(self.rounds_per_minute()),
            WeaponNumber::Damage => self.tunable_damage(),
            WeaponNumber::Pellets => Some(self.pellets().into()),
            WeaponNumber::Range => Some(self.range()).filter(|range| *range > 0.0),
            WeaponNumber::Speed => self.projectile().map(|projectile| projectile.ballistics.speed.into()),
            WeaponNumber::Capacity => self.magazine().map(|magazine| magazine.capacity.into()),
            WeaponNumber::Reload => self.magazine().map(|magazine| magazine.reload),
            WeaponNumber::Spread => Some(self.spread().map_or(0.0, |spread| spread.base)),
            WeaponNumber::Recoil => Some(1.0),
            WeaponNumber::AdsTime => Some(self.ads_time()),
        })
    }

    /// The first base damage above zero, of its own damage and then its blasts.
    fn tunable_damage(&self) -> Option<f64> {
        let payloads = self.payload().into_iter().chain(self.blasts().map(|blast| blast.payload()));
        payloads.map(|payload| payload.base()).find(|base| *base > 0.0)
    }
}
