//! The trigger, the cadence and the magazine, as a state machine. Times are microseconds.
//!
//! [`Mechanism::next`] says what it will do next and how soon. A tick lets that time pass, takes the step,
//! and asks again, so no step depends on where a tick ends.

use super::rule::{Cadence, Hold, Rule};
use crate::combat::limits::NEVER;
use crate::time::seconds;

/// Games read input once a frame, so a press can be late or early by this much: one frame at 20 Hz.
pub(super) const INPUT_GRACE: u64 = 50_000;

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

/// Where an attack stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// None is under way.
    #[default]
    Idle,
    /// The trigger is held, and the shot is growing.
    Charging,
    /// It has started, and its shot is yet to come.
    WindingUp,
    /// The beam is on.
    Beaming,
    /// Its shot is over, and the next attack cannot start yet.
    Recovering,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    FinishReload,
    DryPull,
    /// The trigger asks for a shot that a pool cannot pay for.
    Refuse,
    /// As `Refuse`, but the pool will soon be able to, so the shot waits.
    AwaitPool,
    Start,
    /// A charge or a wind-up is over.
    Continue,
    Fire,
    Cancel,
}

/// The time until the weapon's pools can pay for a shot, and until it has a round to reload with.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Waits {
    pub shot: u64,
    pub spare_round: u64,
}

/// How strong one shot is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Strength {
    /// Multiplies damage.
    pub power: f64,
    pub speed: f64,
    /// Multiplies costs: a beam's seconds, or else 1.
    pub cost: f64,
    pub charge: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Mechanism {
    pub held: bool,
    /// A press that has not been answered. It outlives a release, so a quick tap is never lost.
    pub pull: bool,
    /// Whether the game has been told that this pull cannot fire.
    pub refusal_told: bool,
    pub burst_left: u8,
    /// The time until the rate of fire, or a pool that it awaits, allows another attack.
    pub wait: u64,
    /// The time until the last attack's recovery is over.
    pub recovery: u64,
    pub since_shot: u64,
    /// Never `Recovering`, which is `Idle` with some `recovery` left.
    pub action: Action,
    /// The time spent in `action`.
    pub elapsed: u64,
    /// How far the attack under way was charged.
    pub charge: f64,
    /// The latest strike of the combo.
    pub strike: Option<u8>,
    /// `None` for no magazine.
    pub loaded: Option<u32>,
    /// `None` for one that never runs out. For a pool, its level at the latest tick.
    pub reserve: Option<u32>,
    pub reload: ReloadState,
    pub progress: u64,
}

impl Mechanism {
    pub fn new(rule: &Rule) -> Self {
        Self {
            since_shot: NEVER,
            loaded: (rule.cadence.capacity > 0).then_some(rule.cadence.capacity),
            reserve: rule.weapon().magazine().and_then(|magazine| magazine.reserve),
            ..Self::default()
        }
    }

    /// Keeps what it can under a changed rule. A weapon that was ready stays ready. Returns the
    /// rounds that no longer fit in the magazine.
    pub fn fit(&mut self, old_interval: u64, cadence: &Cadence) -> u32 {
        if self.wait > 0 {
            let moved = self.wait.saturating_add(cadence.interval).saturating_sub(old_interval);
            self.wait = moved.min(INPUT_GRACE.max(cadence.interval + cadence.burst_pause));
        }
        self.burst_left = self.burst_left.min(cadence.burst_count);
        self.strike = self.strike.filter(|strike| *strike < cadence.combo_length);
        let can_go_on = match self.action {
            Action::Charging => matches!(cadence.hold, Hold::Charge { .. }),
            Action::Beaming => cadence.hold == Hold::Beam,
            _ => true,
        };
        if !can_go_on {
            self.begin(Action::Idle);
        }
        let excess = self.loaded.map_or(0, |loaded| loaded.saturating_sub(cadence.capacity));
        self.loaded = self.loaded.map(|loaded| loaded - excess);
        excess
    }

    #[inline]
    pub fn set_trigger(&mut self, down: bool) {
        self.pull |= down && !self.held;
        self.refusal_told &= down;
        self.held = down;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.loaded == Some(0)
    }

    /// Answers a new press at the start of a tick of `dt`. One during a reload counts only if the reload is about to end.
    #[inline]
    pub fn accept_pull(&mut self, cadence: &Cadence, dt: u64) {
        if !self.pull {
            return;
        }
        if self.reload != ReloadState::Idle {
            self.pull = self.reload_left(cadence) <= INPUT_GRACE.max(dt);
        } else if self.action == Action::Beaming {
            self.pull = false;
        } else if self.burst_left == 0 && !self.is_empty() {
            self.burst_left = cadence.burst_count;
        }
    }

    #[inline]
    pub fn reload_left(&self, cadence: &Cadence) -> u64 {
        match self.reload {
            ReloadState::Reloading => cadence.reload.saturating_sub(self.progress),
            _ => NEVER,
        }
    }

    /// The time until its next step, and that step. The time is `NEVER` when only input can bring one.
    #[inline(always)]
    pub fn next(&self, rule: &Rule, waits: Waits) -> (u64, Step) {
        let cadence = &rule.cadence;
        if self.reload != ReloadState::Idle {
            return (self.reload_left(cadence), Step::FinishReload);
        }
        if self.action != Action::Idle {
            return self.next_in_attack(rule);
        }
        let is_asked = self.pull || self.burst_left > 0;
        if !(is_asked || self.held && cadence.fires_while_held) {
            return (NEVER, Step::Start);
        }
        let is_news = is_asked || !self.refusal_told;
        if self.is_empty() {
            let can_reload = cadence.auto_reload && (rule.reserve_pool.is_some() || self.reserve != Some(0));
            let reloads_in = if can_reload { waits.spare_round } else { NEVER };
            return (if is_news { 0 } else { reloads_in }, Step::DryPull);
        }
        let ready = self.until_ready(cadence);
        if !is_news || waits.shot <= ready {
            return (ready.max(waits.shot), Step::Start);
        }
        // It decides when it is ready, since another weapon may draw on the pool at any moment until then.
        (ready, if waits.shot > ready + INPUT_GRACE { Step::Refuse } else { Step::AwaitPool })
    }

    fn next_in_attack(&self, rule: &Rule) -> (u64, Step) {
        let left = |time: u64| time.saturating_sub(self.elapsed);
        match (self.action, rule.cadence.hold) {
            (Action::Charging, Hold::Charge { time, min_time, auto_release, .. }) => {
                // A new press means that the trigger was released in between.
                if self.held && !self.pull {
                    (if auto_release { left(time) } else { NEVER }, Step::Continue)
                } else {
                    (0, if self.elapsed < min_time { Step::Cancel } else { Step::Continue })
                }
            }
            (Action::Beaming, _) if self.held => (left(rule.cadence.interval), Step::Fire),
            (Action::Beaming, _) => (0, if self.elapsed == 0 { Step::Cancel } else { Step::Fire }),
            _ => (left(rule.attack(self.strike).wind_up), Step::Continue),
        }
    }

    /// Whether the next shot belongs to the attack under way: a burst, or a beam that stays on.
    #[inline]
    fn continues_attack(&self, cadence: &Cadence) -> bool {
        match cadence.hold {
            Hold::Beam => self.since_shot == 0 && self.wait == 0,
            _ => self.burst_left > 0 && self.burst_left < cadence.burst_count,
        }
    }

    /// The time until its cadence and recovery allow a start.
    #[inline]
    pub fn until_ready(&self, cadence: &Cadence) -> u64 {
        if self.recovery > self.wait && !self.continues_attack(cadence) { self.recovery } else { self.wait }
    }

    #[inline(always)]
    pub fn pass(&mut self, dt: u64) {
        self.wait = self.wait.saturating_sub(dt);
        self.recovery = self.recovery.saturating_sub(dt);
        self.since_shot = self.since_shot.saturating_add(dt);
        if self.action != Action::Idle {
            self.elapsed = self.elapsed.saturating_add(dt);
        }
        if self.reload == ReloadState::Reloading {
            self.progress = self.progress.saturating_add(dt);
        }
    }

    #[inline]
    fn begin(&mut self, action: Action) {
        self.action = action;
        self.elapsed = 0;
    }

    /// Takes [`Step::Start`]. Returns whether a new action began. If it is still idle, it fires at once.
    #[inline]
    pub fn start(&mut self, rule: &Rule) -> bool {
        let cadence = &rule.cadence;
        self.pull = false;
        if cadence.is_instant {
            return false;
        }
        if self.continues_attack(cadence) {
            if cadence.hold == Hold::Beam {
                self.begin(Action::Beaming);
            }
            return false;
        }
        self.burst_left = cadence.burst_count;
        if cadence.combo_length > 0 {
            let in_time = self.since_shot <= rule.attack(self.strike).recovery + cadence.combo_window;
            self.strike = Some(match self.strike {
                Some(last) if in_time => (last + 1) % cadence.combo_length,
                _ => 0,
            });
        }
        self.go_on(rule)
    }

    /// Moves to the attack's next action, in the order charge, wind-up, beam. Returns whether there is one.
    #[inline]
    pub fn go_on(&mut self, rule: &Rule) -> bool {
        let hold = rule.cadence.hold;
        if let (Action::Charging, Hold::Charge { time, .. }) = (self.action, hold) {
            self.charge = (self.elapsed as f64 / time as f64).min(1.0);
        }
        let next = if self.action == Action::Idle && matches!(hold, Hold::Charge { .. }) {
            Action::Charging
        } else if self.action != Action::WindingUp && rule.attack(self.strike).wind_up > 0 {
            Action::WindingUp
        } else if hold == Hold::Beam {
            Action::Beaming
        } else {
            Action::Idle
        };
        self.begin(next);
        next != Action::Idle
    }

    /// Takes a shot out of the attack under way.
    #[inline]
    pub fn fire(&mut self, rule: &Rule) -> Strength {
        let cadence = &rule.cadence;
        let attack = rule.attack(self.strike);
        let beam_time = self.elapsed.min(cadence.interval);
        let strength = strength(cadence.hold, attack.power, self.charge, beam_time);
        self.burst_left = self.burst_left.saturating_sub(1);
        if self.burst_left > 0 {
            self.wait = cadence.interval;
        } else {
            // The rate of fire counts from one attack's start to the next one's.
            let spent = if cadence.hold == Hold::Beam { beam_time } else { attack.wind_up };
            self.wait = (cadence.interval + cadence.burst_pause).saturating_sub(spent);
            self.recovery = attack.recovery;
        }
        self.begin(Action::Idle);
        self.spend_round();
        strength
    }

    /// Takes a shot that the game has forced: fully charged, or a whole interval of a beam.
    pub fn fire_forced(&mut self, cadence: &Cadence) -> Strength {
        self.wait = self.wait.max(cadence.interval);
        self.spend_round();
        if self.is_empty() {
            self.begin(Action::Idle);
        }
        strength(cadence.hold, 1.0, 1.0, cadence.interval)
    }

    #[inline]
    fn spend_round(&mut self) {
        self.loaded = self.loaded.map(|loaded| loaded.saturating_sub(1));
        self.refusal_told = false;
        self.since_shot = 0;
    }

    /// Ends the attack under way with no shot.
    pub fn cancel(&mut self) {
        self.begin(Action::Idle);
        self.burst_left = 0;
        self.strike = None;
    }

    /// Drops a pull that cannot fire. Returns whether the game has yet to be told.
    pub fn refuse(&mut self) -> bool {
        self.pull = false;
        self.burst_left = 0;
        !std::mem::replace(&mut self.refusal_told, true)
    }

    pub fn start_reload(&mut self, cadence: &Cadence) -> bool {
        let has_room = self.loaded.is_some_and(|loaded| loaded < cadence.capacity);
        if self.reload != ReloadState::Idle || !has_room || self.reserve == Some(0) {
            return false;
        }
        self.cancel();
        self.pull = false;
        self.reload = ReloadState::Reloading;
        self.progress = 0;
        true
    }

    /// As `start_reload`, for a dry pull. One straight after the last shot counts from that shot, as
    /// if the trigger had stayed down.
    pub fn start_auto_reload(&mut self, cadence: &Cadence) -> bool {
        let starts = cadence.auto_reload && self.start_reload(cadence);
        if starts && self.since_shot <= INPUT_GRACE {
            self.progress = self.since_shot;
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

    pub fn end_reload(&mut self) {
        self.reload = ReloadState::Idle;
        self.progress = 0;
    }

    /// Returns the rounds that moved in.
    pub fn finish_reload(&mut self, cadence: &Cadence) -> u32 {
        let room = cadence.capacity.saturating_sub(self.loaded.unwrap_or(0));
        let rounds = room.min(self.reserve.unwrap_or(u32::MAX));
        self.loaded = self.loaded.map(|loaded| loaded + rounds);
        self.reserve = self.reserve.map(|reserve| reserve - rounds);
        self.end_reload();
        rounds
    }
}

#[inline]
fn strength(hold: Hold, power: f64, charge: f64, beam_time: u64) -> Strength {
    let plain = Strength { power, speed: 1.0, cost: 1.0, charge: 0.0 };
    match hold {
        Hold::Nothing => plain,
        Hold::Beam => Strength { power: power * seconds(beam_time), cost: seconds(beam_time), ..plain },
        Hold::Charge { damage_scale, speed_scale, .. } => {
            let blend = |scale: f64| 1.0 + (scale - 1.0) * charge;
            Strength { power: power * blend(damage_scale), speed: blend(speed_scale), charge, ..plain }
        }
    }
}
