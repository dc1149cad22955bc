//! Quality tiers, and choosing one from frame times.

use rkyv::rancor::{Panic, ResultExt};

use super::World;
use super::format::TierRecord;
use crate::{Bundle, Error};

kind! {
    /// How much of every effect to show.
    QualityTier { section: "quality_tiers", noun: "quality tier", record: TierRecord }
}

impl QualityTier {
    /// Its place among the tiers: a higher rank costs more.
    pub fn rank(&self) -> u32 {
        self.0.rank.to_native()
    }

    /// A copy of its record in native types.
    #[doc(hidden)]
    pub fn unpack(&self) -> TierRecord {
        rkyv::deserialize::<TierRecord, Panic>(&*self.0).always_ok()
    }
}

impl World {
    /// Plays at this tier from now on; `None` shows everything. Particles that are alive stay, and no
    /// pipeline is built. Allocates nothing.
    pub fn set_quality(&mut self, tier: Option<&QualityTier>) {
        self.budget.tier = tier.map_or(TierRecord::FULL, QualityTier::unpack);
    }
}

/// Frames above this share of the target count as slow, and those below the other as having time to spare.
const SLOW: f64 = 1.1;
const SPARE: f64 = 0.7;
/// Seconds of slow frames before stepping down.
const PATIENCE: f64 = 1.0;
/// Seconds of spare time before stepping up: at first, and at most.
const CAUTION: [f64; 2] = [4.0, 128.0];

/// Proposes a quality tier from frame times.
///
/// It steps down after about a second of frames 10% over the target, and up after four seconds of
/// frames 30% under it. A lone hitch moves nothing. Each time that a step up has to be taken back, it
/// waits twice as long before trying again, so it does not flap between two tiers.
#[derive(Clone, Debug)]
pub struct Governor {
    /// By rank.
    tiers: Vec<QualityTier>,
    current: usize,
    target: f64,
    slow: f64,
    spare: f64,
    caution: f64,
    /// Seconds since the last step, if it was up.
    since_raised: Option<f64>,
}

impl Governor {
    /// Starts at the bundle's highest tier, aiming at frames of `target` seconds. It allocates.
    ///
    /// # Errors
    /// The bundle has no quality tier, or the target is not a finite time above zero.
    pub fn new(bundle: &Bundle, target: f64) -> Result<Self, Error> {
        if !(target.is_finite() && target > 0.0) {
            return Err(Error::InvalidArgument { reason: "the target frame time must be finite and above zero" });
        }
        let mut tiers: Vec<QualityTier> = bundle.all().collect();
        tiers.sort_by_key(QualityTier::rank);
        let current =
            tiers.len().checked_sub(1).ok_or(Error::InvalidArgument { reason: "the bundle has no quality tier" })?;
        Ok(Self { tiers, current, target, slow: 0.0, spare: 0.0, caution: CAUTION[0], since_raised: None })
    }

    /// The tier that it proposes now.
    pub fn tier(&self) -> &QualityTier {
        &self.tiers[self.current]
    }

    /// Goes on from a tier that the player or a saved setting chose.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the tier is from another bundle.
    pub fn start_from(&mut self, tier: &QualityTier) -> Result<(), Error> {
        self.current =
            self.tiers.iter().position(|own| own == tier).ok_or(Error::ForeignHandle { kind: "quality tier" })?;
        self.slow = 0.0;
        self.spare = 0.0;
        self.caution = CAUTION[0];
        self.since_raised = None;
        Ok(())
    }

    /// Takes the seconds of work in one frame, leaving out any wait for the display. Returns a tier when
    /// its proposal changes. A time that is not finite or not above zero is passed over. Allocates nothing.
    pub fn observe(&mut self, frame_time: f64) -> Option<&QualityTier> {
        if !(frame_time.is_finite() && frame_time > 0.0) {
            return None;
        }
        // A frame counts for the time that it was shown, but a hitch for only a little.
        let shown = frame_time.max(self.target).min(PATIENCE / 8.0);
        let load = frame_time / self.target;
        self.slow = (self.slow + if load > SLOW { shown } else { -shown }).max(0.0);
        self.spare = (self.spare + if load < SPARE { shown } else { -8.0 * shown }).max(0.0);
        self.since_raised = self.since_raised.map(|since| since + shown);
        if self.slow >= PATIENCE && self.current > 0 {
            let taken_back = self.since_raised.take().is_some_and(|since| since < 10.0 * PATIENCE);
            self.caution = if taken_back { (2.0 * self.caution).min(CAUTION[1]) } else { CAUTION[0] };
            self.current -= 1;
        } else if self.spare >= self.caution && self.current + 1 < self.tiers.len() {
            self.since_raised = Some(0.0);
            self.current += 1;
        } else {
            self.slow = self.slow.min(PATIENCE);
            self.spare = self.spare.min(self.caution);
            return None;
        }
        self.slow = 0.0;
        self.spare = 0.0;
        Some(self.tier())
    }
}
