//! Every weapon fires at every target by turns.

use fwc_runtime::combat::{
    Arena, ArenaSnapshot, Contact, DamageType, Dose, FrameClock, FrameClockSnapshot, Hit, Look, Modifier, Ray, Stance,
    Stat, StatSheet, StatSheetSnapshot, Target, TargetId, TimerId, Timers, TimersSnapshot, WeaponNumber,
    WeaponSnapshot, WeaponState,
};
use fwc_runtime::{Bundle, Error, Rng};
use serde::{Deserialize, Serialize};

use crate::playthrough::{FRAME, Facts, Player, id, list, restore_each, turn};

/// For timers, and for modifiers of stats.
const ROOM: usize = 16;
/// Metres to every target.
const DISTANCE: f64 = 12.0;

pub struct Fight {
    bundle: Bundle,
    rng: Rng,
    guns: Vec<WeaponState>,
    /// `None` without a damage table.
    arena: Option<Arena>,
    targets: Vec<TargetId>,
    clocks: Vec<FrameClock>,
    timers: Timers,
    last_timer: Option<TimerId>,
    sheet: StatSheet,
}

#[derive(Serialize, Deserialize)]
pub struct Save {
    rng: Rng,
    guns: Vec<WeaponSnapshot>,
    arena: Option<ArenaSnapshot>,
    targets: Vec<TargetId>,
    clocks: Vec<FrameClockSnapshot>,
    timers: TimersSnapshot,
    last_timer: Option<TimerId>,
    sheet: StatSheetSnapshot,
}

impl Fight {
    fn shoot(&mut self, frame: u32) {
        let Some(arena) = &mut self.arena else { return };
        for (gun, nth) in self.guns.iter_mut().zip(0..) {
            let beat = frame + 7 * nth;
            let mut stance = Stance::default();
            (stance.ads, stance.moving) = (beat % 50 > 20, beat % 30 > 20);
            gun.set_stance(stance);
            gun.set_trigger(beat % 5 < 3);
            match beat % 40 {
                30 => _ = gun.reload(),
                33 => _ = gun.interrupt_reload(),
                35 => _ = gun.resume_reload(),
                39 if gun.reserve() == Some(0) => gun.add_reserve(50),
                _ => {}
            }
            let target = turn(self.targets.iter(), beat / 10);
            let mut scene = |ray: &Ray| {
                let distance = (DISTANCE + ray.origin[2]) / -ray.direction[2];
                target.filter(|_| (0.0..=ray.length).contains(&distance)).map(|it| Contact::target(distance, *it))
            };
            let look = Look::along([0.0; 3], [0.0, 0.0, -1.0]);
            gun.tick(FRAME, look, &mut scene, arena, &mut self.rng, |_| {}).unwrap();
        }
    }

    fn afflict(&mut self, frame: u32) {
        let (Some(arena), bundle, rng) = (&mut self.arena, &self.bundle, &mut self.rng) else { return };
        if let Some(&target) = turn(self.targets.iter(), frame) {
            if let Some(status) = turn(bundle.handles(), frame / 3) {
                _ = arena.apply(target, Dose::new(status), Some(frame.into()), rng);
            }
            if let Some(meter) = turn(bundle.handles(), frame) {
                _ = arena.build_up(target, meter, 15.0, rng, |_| {});
            }
            if let Some(damage) = turn(bundle.handles::<DamageType>(), frame) {
                _ = arena.hit(target, &Hit::new(damage, 5.0), rng, |_| {});
            }
        }
        arena.tick(FRAME, |_| {});
        for target in &mut self.targets {
            if let (Some(0.0), Some(profile)) = (arena.health(*target), arena.profile(*target)) {
                arena.remove(*target);
                *target = arena.add(profile).unwrap_or(*target);
            }
        }
    }

    fn keep_time(&mut self, frame: u32) {
        for clock in &mut self.clocks {
            let feel = clock.profile().clone();
            if let Some(scale) = turn(feel.time_scales(), frame / 7).and_then(|(name, _)| feel.time_scale(name).ok()) {
                clock.set_scale(scale, f64::from(frame % 3) / 2.0).unwrap();
            }
            if frame % 10 == 9 {
                clock.hit_stop(0.15);
                clock.shake(0.5);
            }
            clock.run_frame(FRAME, |_, _, _| {});
            clock.shake_offset(&mut self.rng);
        }
        if frame.is_multiple_of(4) {
            self.last_timer = Some(self.timers.after(f64::from(frame % 7) / 2.0, frame.into()));
        }
        self.timers.tick(FRAME, |_| {});
        if let Some(stat) = turn(self.bundle.handles(), frame) {
            self.sheet.set((frame % 5).into(), stat, Modifier::new(2.0, 1.25), Some(0.75)).unwrap();
        }
        self.sheet.tick(FRAME);
    }
}

impl Player for Fight {
    type Save = Save;

    fn new(bundle: &Bundle) -> Self {
        let mut guns: Vec<_> = bundle.all().map(|weapon| WeaponState::new(&weapon)).collect();
        if let Some(gun) = guns.first_mut() {
            let mut numbers = gun.numbers();
            _ = numbers.set(WeaponNumber::Damage, 33.0).and_then(|()| gun.set_numbers(numbers));
            gun.set_source(Some(7));
        }
        let mut arena =
            bundle.all().next().map(|table| Arena::with_identity(&table, bundle.handles::<Target>().len() + 1, 0));
        let targets = bundle.handles().filter_map(|target| arena.as_mut()?.add(target).ok()).collect();
        Self {
            bundle: bundle.clone(),
            rng: Rng::from_seed(1),
            guns,
            arena,
            targets,
            clocks: bundle.all().map(|feel| FrameClock::new(&feel)).collect(),
            timers: Timers::new(ROOM),
            last_timer: None,
            sheet: StatSheet::new(bundle, ROOM),
        }
    }

    fn frame(&mut self, frame: u32) {
        self.shoot(frame);
        self.afflict(frame);
        self.keep_time(frame);
    }

    fn report(&self, facts: &mut Facts) {
        let bundle = &self.bundle;
        for gun in &self.guns {
            let (id, counted, flying) = (gun.weapon().id(), gun.counters(), gun.projectiles().len());
            let (shots, hits, crits, kills) = (counted.shots, counted.hits, counted.crits, counted.kills);
            fact!(facts, "{id} has had {shots} shots, {hits} hits, {crits} crits, {kills} kills; {flying} in flight");
            let (loaded, reserve, reload) = (list(gun.loaded()), list(gun.reserve()), gun.reload_state());
            let (cone, pitch) = (gun.cone(), gun.aim_offset().pitch);
            fact!(facts, "{id} holds {loaded} and {reserve}, {reload:?}; cone {cone:.6}, pitch {pitch:.6}");
        }
        for (arena, target) in self.arena.iter().flat_map(|arena| arena.targets().map(move |target| (arena, target))) {
            let statuses = arena
                .statuses(target)
                .map(|it| format!("{} x{} {:.1} s", id(bundle, it.status), it.stacks, it.remaining));
            let meters = arena.meters(target).map(|(meter, level)| format!("{} {level:.3}", id(bundle, meter)));
            let (profile, health) = (id(bundle, arena.profile(target).unwrap()), arena.health(target).unwrap());
            fact!(facts, "{profile} has health {health:.6}; statuses {}; meters {}", list(statuses), list(meters));
        }
        for clock in &self.clocks {
            let (id, world, shake) = (clock.profile().id(), clock.elapsed().world, clock.shake_left());
            fact!(facts, "clock {id} is at {world:.6} s, scale {:.4}, shake {shake:.4}", clock.scale());
        }
        fact!(facts, "the last timer has {} s left", list(self.last_timer.and_then(|id| self.timers.remaining(id))));
        let stats = bundle.all::<Stat>().map(|it| format!("{} {:.4}", it.id(), self.sheet.value(it.handle()).unwrap()));
        fact!(facts, "the sheet has {}", list(stats));
    }

    fn snapshot(&self) -> Save {
        Save {
            rng: self.rng.clone(),
            guns: self.guns.iter().map(WeaponState::snapshot).collect(),
            arena: self.arena.as_ref().map(Arena::snapshot),
            targets: self.targets.clone(),
            clocks: self.clocks.iter().map(FrameClock::snapshot).collect(),
            timers: self.timers.snapshot(),
            last_timer: self.last_timer,
            sheet: self.sheet.snapshot(),
        }
    }

    fn restore(bundle: &Bundle, save: Save) -> Result<Self, Error> {
        Ok(Self {
            bundle: bundle.clone(),
            rng: save.rng,
            guns: restore_each(&save.guns, bundle, WeaponState::restore)?,
            arena: save.arena.map(|arena| Arena::restore(bundle, &arena)).transpose()?,
            targets: save.targets,
            clocks: restore_each(&save.clocks, bundle, FrameClock::restore)?,
            timers: Timers::restore(&save.timers)?,
            last_timer: save.last_timer,
            sheet: StatSheet::restore(bundle, &save.sheet)?,
        })
    }
}
