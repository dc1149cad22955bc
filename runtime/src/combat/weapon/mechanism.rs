//! The trigger, the cadence and the magazine. Times are microseconds.

use super::{Weapon, WeaponNumber, WeaponNumbers};
use crate::time::micros;

/// Where a reload stands. Only an idle weapon fires.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ReloadState {
    /// None is under way.
    #[default]
    Idle,
    /// One is making progress.
    Reloading,
    /// One is on hold, with its progress kept.
    Interrupted,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct MechanismRule {
    pub interval: u64,
    pub burst_pause: u64,
    pub reload: u64,
    /// 0 for no magazine.
    pub capacity: u32,
    /// 0 for no bursts.
    pub burst_count: u8,
    pub max_shots_per_tick: u8,
    pub is_automatic: bool,
    pub auto_reload: bool,
}

impl MechanismRule {
    pub fn new(weapon: &Weapon, numbers: &WeaponNumbers) -> Self {
        Self {
            interval: micros(60.0 / numbers.value(WeaponNumber::RoundsPerMinute)),
            burst_pause: micros(weapon.0.burst_pause.into()),
            reload: micros(numbers.value(WeaponNumber::Reload)),
            capacity: numbers.value(WeaponNumber::Capacity) as u32,
            burst_count: weapon.0.burst_count,
            max_shots_per_tick: weapon.0.max_shots_per_tick,
            is_automatic: weapon.0.is_automatic,
            auto_reload: weapon.0.auto_reload,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mechanism {
    pub held: bool,
    /// A press that has not been answered. It outlives a release, so a quick tap is never lost.
    pub pull: bool,
    pub dry_pull_told: bool,
    pub burst_left: u8,
    /// Time saved up toward the next shot.
    pub clock: u64,
    /// What is left of the pause after a burst. The clock waits for it.
    pub pause: u64,
    /// `None` for no magazine.
    pub loaded: Option<u32>,
    /// `None` for one that never runs out.
    pub reserve: Option<u32>,
    pub reload: ReloadState,
    pub progress: u64,
}

impl Mechanism {
    pub fn new(weapon: &Weapon, rule: &MechanismRule) -> Self {
        Self {
            clock: rule.interval,
            loaded: (rule.capacity > 0).then_some(rule.capacity),
            reserve: weapon.magazine().and_then(|magazine| magazine.reserve),
            ..Self::default()
        }
    }

    /// Keeps what it can under a changed rule. A weapon that was ready stays ready.
    pub fn fit(&mut self, old_interval: u64, rule: &MechanismRule) {
        self.clock = if self.clock >= old_interval { rule.interval } else { self.clock.min(rule.interval) };
        self.pause = self.pause.min(rule.burst_pause);
        self.burst_left = self.burst_left.min(rule.burst_count);
        self.loaded = self.loaded.map(|loaded| loaded.min(rule.capacity));
    }

    #[inline]
    pub fn set_trigger(&mut self, down: bool) {
        self.pull |= down && !self.held;
        self.dry_pull_told &= down;
        self.held = down;
    }

    #[inline]
    pub fn wants_to_fire(&self, rule: &MechanismRule) -> bool {
        self.burst_left > 0 || self.pull || rule.is_automatic && self.held
    }

    /// Whether the trigger has anything to answer, with `time` in hand: a press, a shot or an empty magazine.
    #[inline]
    pub fn is_due(&self, rule: &MechanismRule, time: u64) -> bool {
        self.pull
            || self.reload == ReloadState::Idle
                && (time >= rule.interval || self.is_empty())
                && self.wants_to_fire(rule)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.loaded == Some(0)
    }

    /// The clock after `dt`, before any cap. The pause after a burst takes its share first.
    #[inline]
    pub fn time_in_hand(&mut self, mut dt: u64) -> u64 {
        if self.pause > 0 {
            let paused = self.pause.min(dt);
            (self.pause, dt) = (self.pause - paused, dt - paused);
        }
        self.clock.saturating_add(dt)
    }

    /// Counts one shot of a burst. After the last, the pause begins out of the `time` in hand.
    #[inline]
    pub fn count_burst(&mut self, rule: &MechanismRule, time: &mut u64) {
        self.burst_left -= 1;
        if self.burst_left == 0 {
            let passed = rule.burst_pause.min(*time);
            *time -= passed;
            self.pause = rule.burst_pause - passed;
        }
    }

    #[inline]
    pub fn spend_round(&mut self) {
        self.loaded = self.loaded.map(|loaded| loaded.saturating_sub(1));
        self.dry_pull_told = false;
    }

    pub fn start_reload(&mut self, rule: &MechanismRule) -> bool {
        let has_room = self.loaded.is_some_and(|loaded| loaded < rule.capacity);
        let starts = self.reload == ReloadState::Idle && has_room && self.reserve != Some(0);
        if starts {
            *self = Self { reload: ReloadState::Reloading, progress: 0, burst_left: 0, pull: false, ..*self };
        }
        starts
    }

    /// Moves the reload on, if it stands at `from`.
    pub fn switch_reload(&mut self, from: ReloadState, to: ReloadState) -> bool {
        let switches = self.reload == from;
        if switches {
            self.reload = to;
        }
        switches
    }

    #[inline]
    pub fn end_reload(&mut self) {
        (self.reload, self.progress) = (ReloadState::Idle, 0);
    }

    /// The rounds that moved in, if the reload finished.
    #[inline]
    pub fn advance_reload(&mut self, rule: &MechanismRule, dt: u64) -> Option<u32> {
        if self.reload != ReloadState::Reloading || dt == 0 {
            return None;
        }
        self.progress = self.progress.saturating_add(dt);
        let loaded = self.loaded.filter(|_| self.progress >= rule.reload)?;
        let rounds = (rule.capacity - loaded).min(self.reserve.unwrap_or(u32::MAX));
        self.loaded = Some(loaded + rounds);
        self.reserve = self.reserve.map(|reserve| reserve - rounds);
        self.end_reload();
        Some(rounds)
    }

    /// The time until it could next fire, or its reload ends. `None` when waiting will not help.
    pub fn wait(&self, rule: &MechanismRule) -> Option<u64> {
        match self.reload {
            ReloadState::Reloading => Some(rule.reload.saturating_sub(self.progress).max(1)),
            ReloadState::Idle if !self.is_empty() => Some(self.pause + (rule.interval - self.clock)),
            _ => None,
        }
    }
}
