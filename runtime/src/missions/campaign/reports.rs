//! What the game tells a campaign, and can read back.

use super::Campaign;
use super::watch::Topic;
use crate::combat::Target;
use crate::loot::Item;
use crate::missions::format::ArchivedSource;
use crate::missions::{CampaignRefusal, Flag, Signal, Unlock};
use crate::{Error, Handle};

impl Campaign {
    /// Reports that this player killed a target.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn kill(&mut self, target: Handle<Target>) -> Result<(), Error> {
        self.state.credit(&self.bundle, Topic::Killed(self.bundle.link(target)?), 1, None);
        Ok(())
    }

    /// Reports that another member of the party killed a target, `distance` metres from this
    /// player. It counts for objectives whose `party_radius` reaches that far.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn party_kill(&mut self, target: Handle<Target>, distance: f64) -> Result<(), Error> {
        self.state.credit(&self.bundle, Topic::Killed(self.bundle.link(target)?), 1, Some(distance));
        Ok(())
    }

    /// Reports that the player gained items, from any source, mission rewards included.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn collect(&mut self, item: Handle<Item>, count: u32) -> Result<(), Error> {
        self.state.gain(&self.bundle, self.bundle.link(item)?, count);
        Ok(())
    }

    /// Reports that the player used, sold or dropped items. Only `HandIn` objectives depend on it. The campaign
    /// takes what they hand in by itself, so do not report that.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn lose(&mut self, item: Handle<Item>, count: u32) -> Result<(), Error> {
        self.state.lose(&self.bundle, self.bundle.link(item)?, count);
        Ok(())
    }

    /// How many of an item the player has, going by the reports and what has been handed in.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn held(&self, item: Handle<Item>) -> Result<u64, Error> {
        Ok(self.state.items[self.bundle.link(item)?.index()].held)
    }

    /// Sets a signal: a metric, a count, or an event's running total. Counts and totals stop at 0. An `Accumulated`
    /// signal jumps to the value, held between 0 and its `max`, and grows on from there.
    ///
    /// # Errors
    /// The signal is `Mapped` or a `Counter`, the value is not finite, or the handle is from another bundle.
    pub fn set_signal(&mut self, signal: Handle<Signal>, value: f64) -> Result<(), CampaignRefusal> {
        let signal = self.bundle.link(signal)?;
        if !value.is_finite() {
            return Err(Error::InvalidArgument { reason: "a signal's value must be finite" }.into());
        }
        if let ArchivedSource::Mapped { .. } | ArchivedSource::Counter = self.bundle.record(signal).source {
            return Err(CampaignRefusal::NotExternal);
        }
        self.state.set_signal(&self.bundle, signal, value);
        self.state.is_touched[signal.index()] = true;
        self.state.set_course(signal, None);
        Ok(())
    }

    /// Adds to a signal: 1 when an event happens, or -1 when one of a count is gone.
    ///
    /// # Errors
    /// As for [`set_signal`](Self::set_signal).
    pub fn add_to_signal(&mut self, signal: Handle<Signal>, amount: f64) -> Result<(), CampaignRefusal> {
        self.set_signal(signal, self.signal(signal)? + amount)
    }

    /// A signal's value.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn signal(&self, signal: Handle<Signal>) -> Result<f64, Error> {
        Ok(self.state.signals[self.bundle.link(signal)?.index()])
    }

    /// Sets or clears a flag that is declared `external`.
    ///
    /// # Errors
    /// The flag is not external, or the handle is from another bundle.
    pub fn set_flag(&mut self, flag: Handle<Flag>, value: bool) -> Result<(), CampaignRefusal> {
        let flag = self.bundle.link(flag)?;
        if !self.bundle.record(flag).external {
            return Err(CampaignRefusal::NotExternal);
        }
        self.state.next_serial();
        self.state.set_flag(flag, value, None);
        Ok(())
    }

    /// Whether a flag is set. One from another bundle is not.
    pub fn is_set(&self, flag: Handle<Flag>) -> bool {
        self.bundle.link(flag).is_ok_and(|flag| self.state.flags[flag.index()].is_set)
    }

    /// Grants an unlock that is declared `external`.
    ///
    /// # Errors
    /// The unlock is not external, or the handle is from another bundle.
    pub fn unlock(&mut self, unlock: Handle<Unlock>) -> Result<(), CampaignRefusal> {
        let unlock = self.bundle.link(unlock)?;
        if !self.bundle.record(unlock).external {
            return Err(CampaignRefusal::NotExternal);
        }
        self.state.unlock(unlock);
        Ok(())
    }

    /// Whether an unlock has been granted. One from another bundle has not.
    pub fn is_unlocked(&self, unlock: Handle<Unlock>) -> bool {
        self.bundle.link(unlock).is_ok_and(|unlock| self.state.unlocks[unlock.index()])
    }

    /// Reports the player's level, for `Level` prerequisites.
    pub fn set_level(&mut self, level: u32) {
        if std::mem::replace(&mut self.state.level, level) != level {
            self.state.wake(Topic::Level);
        }
    }

    /// The level last reported.
    pub fn level(&self) -> u32 {
        self.state.level
    }
}
