//! An effect's definition, and the names inside it.

use rkyv::rancor::{Panic, ResultExt};

use super::format::{EffectRecord, NEVER, SharedRecord, upgrade};
use crate::time::seconds;
use crate::{Error, Handle, Name};

kind! {
    /// Emitters, meshes and lights, and the timeline that drives them. A [`World`](super::World) plays it.
    Effect {
        section: "effects", noun: "effect", record: EffectRecord, shared: SharedRecord,
        version: 2, earlier: [1 => upgrade::section]
    }
}

/// One parameter of one effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub(crate) effect: Handle<Effect>,
    pub(crate) index: u32,
}

/// One emitter of one effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emitter {
    pub(crate) effect: Handle<Effect>,
    pub(crate) index: u32,
}

/// A named moment in one effect's timeline, which [`WorldEvent::Cue`](super::WorldEvent::Cue) reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue {
    pub(crate) effect: Handle<Effect>,
    pub(crate) index: u32,
}

impl Emitter {
    /// The effect that it belongs to, whose [`Effect::emitters`] has its name.
    pub fn effect(self) -> Handle<Effect> {
        self.effect
    }
}

impl Cue {
    /// The effect that it belongs to, whose [`Effect::cues`] has its name.
    pub fn effect(self) -> Handle<Effect> {
        self.effect
    }
}

/// What a tool needs to show a parameter. Only the first `width` numbers of each array count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParameterInfo<'a> {
    /// For [`World::set_parameter`](super::World::set_parameter).
    pub parameter: Parameter,
    /// As authored.
    pub name: &'a str,
    /// How many numbers it has, from 1 to 4.
    pub width: usize,
    /// Its value in a new instance.
    pub default: [f32; 4],
    /// The least that each number can be.
    pub min: [f32; 4],
    /// The most that each number can be.
    pub max: [f32; 4],
    /// Whether a track drives it, so that the game cannot.
    pub tracked: bool,
}

impl Effect {
    /// Seconds from the start of playing until its last particle can have gone. `None` if it loops or never ends.
    pub fn duration(&self) -> Option<f64> {
        (self.0.duration != NEVER).then(|| seconds(self.0.duration.to_native()))
    }

    /// The seconds in a lap, if its timeline loops.
    pub fn period(&self) -> Option<f64> {
        self.0.timeline.looping.then(|| seconds(self.0.timeline.length.to_native()))
    }

    /// The most seconds that any of its particles can live, with its trail. An endless effect is steady after about this long.
    pub fn longest_life(&self) -> f64 {
        seconds(self.0.emitters.iter().map(|emitter| emitter.longest_life.to_native()).max().unwrap_or(0))
    }

    /// Nothing of a still, unscaled instance is drawn more than this many metres from its root. It errs on the
    /// large side. `None` if the compiler could not bound it.
    pub fn radius(&self) -> Option<f32> {
        let looks = self.0.emitters.iter().flat_map(|emitter| emitter.looks.iter());
        let mut radii = looks.chain(self.0.meshes.iter().map(|mesh| &mesh.look)).map(|look| look.radius.as_ref());
        radii.try_fold(0.0, |most: f32, radius| Some(most.max(radius?.to_native())))
    }

    /// The most particles that one instance holds.
    pub fn capacity(&self) -> u32 {
        self.0.emitters.iter().map(|emitter| emitter.capacity.to_native()).sum()
    }

    /// Its parameters, in authored order. Allocates nothing.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = ParameterInfo<'_>> {
        self.0.parameters.iter().enumerate().map(|(index, record)| ParameterInfo {
            parameter: Parameter { effect: self.handle(), index: index as u32 },
            name: &record.name,
            width: record.width.to_native() as usize,
            default: record.default.map(f32::from),
            min: record.min.map(f32::from),
            max: record.max.map(f32::from),
            tracked: !record.track.is_empty(),
        })
    }

    /// The parameter of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn parameter(&self, name: impl Name<Parameter>) -> Result<Parameter, Error> {
        let name = name.text();
        let found = self.parameters().find(|info| info.name == name);
        found.map(|info| info.parameter).ok_or_else(|| Error::UnknownId { kind: "parameter", id: name.into() })
    }

    /// Its emitters and their names. Each comes before those that its reactions feed. Allocates nothing.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = (&str, Emitter)> {
        let parts = self.0.parts[..self.0.emitters.len()].iter().enumerate();
        parts.map(|(index, part)| (part.name.as_str(), Emitter { effect: self.handle(), index: index as u32 }))
    }

    /// The emitter of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn emitter(&self, name: impl Name<Emitter>) -> Result<Emitter, Error> {
        let name = name.text();
        let found = self.emitters().find(|(candidate, _)| *candidate == name);
        found.map(|(_, emitter)| emitter).ok_or_else(|| Error::UnknownId { kind: "emitter", id: name.into() })
    }

    /// The cues of its timeline and their names, each once. Allocates nothing.
    pub fn cues(&self) -> impl ExactSizeIterator<Item = (&str, Cue)> {
        let names = self.0.cues.iter().enumerate();
        names.map(|(index, name)| (name.as_str(), Cue { effect: self.handle(), index: index as u32 }))
    }

    /// The cue of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn cue(&self, name: impl Name<Cue>) -> Result<Cue, Error> {
        let name = name.text();
        let found = self.cues().find(|(candidate, _)| *candidate == name);
        found.map(|(_, cue)| cue).ok_or_else(|| Error::UnknownId { kind: "cue", id: name.into() })
    }

    /// Whether the game is told of any of its particles' events.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn has_reports(&self) -> bool {
        self.0.emitters.iter().any(|emitter| emitter.reports_collisions || emitter.reports_deaths)
    }

    /// A copy of its record in native types.
    #[doc(hidden)]
    pub fn unpack(&self) -> EffectRecord {
        rkyv::deserialize::<EffectRecord, Panic>(&*self.0).always_ok()
    }
}
