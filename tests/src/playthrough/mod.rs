//! Plays everything in any bundle, saves and restores each state, and says what happened in plain lines.
//!
//! The frozen files record those lines. So a line, and the script behind it, never changes: something new gets a
//! new line or a new [`Part`], with an `Rng` of its own. `tests/replay` includes this module, so it uses only the
//! runtime and serde.

/// Adds one line to a list of facts.
macro_rules! fact {
    ($facts:expr, $($line:tt)*) => { $facts.push(format!($($line)*)) };
}

mod assets;
mod combat;
mod effects;
mod loot;
mod missions;
mod progression;
pub mod record;
mod routines;
mod squads;
mod tables;

use std::error::Error;
use std::fmt::Display;
use std::ops::Range;

use fwc_runtime::combat::{Modifier, Stat};
use fwc_runtime::{Bundle, Handle, Kind};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Seconds in a frame.
pub const FRAME: f64 = 0.1;

/// Every area of the runtime.
pub const PARTS: &[Part] = &[
    assets::PART,
    effects::PART,
    combat::PART,
    loot::PART,
    progression::PART,
    missions::PART,
    tables::PART,
    squads::PART,
    routines::PART,
];

/// One area, and how to play it.
pub struct Part {
    /// The area's name.
    pub name: &'static str,
    /// The sections that it is about.
    pub kinds: &'static [&'static str],
    /// Reads every definition.
    pub survey: fn(&Bundle, &mut Facts),
    /// Makes a state for every definition that has one.
    pub start: fn(&Bundle) -> Box<dyn Session>,
    /// Continues from what [`Session::save`] wrote.
    pub restore: fn(&Bundle, Format, &[u8]) -> Restored,
}

/// Lines that a person can check against the content.
pub type Facts = Vec<String>;

type Restored = Result<Box<dyn Session>, Box<dyn Error>>;

/// How a game might write its saves.
#[derive(Debug, Clone, Copy)]
pub enum Format {
    /// Finds fields and variants by name.
    Json,
    /// Finds them by position.
    Postcard,
}

/// A part that is being played.
pub trait Session {
    /// Plays these frames of the script.
    fn play(&mut self, frames: Range<u32>);
    /// Where play stands.
    fn facts(&self) -> Facts;
    /// Every state's snapshot.
    fn save(&self, format: Format) -> Vec<u8>;
}

/// A part's script. It passes over whatever a bundle lacks or refuses.
trait Player: Sized + 'static {
    type Save: Serialize + DeserializeOwned;
    fn new(bundle: &Bundle) -> Self;
    fn frame(&mut self, frame: u32);
    fn report(&self, facts: &mut Facts);
    fn snapshot(&self) -> Self::Save;
    fn restore(bundle: &Bundle, save: Self::Save) -> Result<Self, fwc_runtime::Error>;
}

impl Part {
    const fn new<P: Player>(name: &'static str, kinds: &'static [&str], survey: fn(&Bundle, &mut Facts)) -> Self {
        Self { name, kinds, survey, start: |bundle| Box::new(P::new(bundle)), restore: restore::<P> }
    }

    /// Surveys a bundle and plays it for a moment, with a save in the middle. Fails if that does not restore.
    pub fn exercise(&self, bundle: &Bundle) -> Result<(), Box<dyn Error>> {
        (self.survey)(bundle, &mut Facts::new());
        let mut session = (self.start)(bundle);
        session.play(0..36);
        self.carry_on(&*session, bundle, 36)
    }

    /// Saves, restores and plays on from `frame`.
    pub fn carry_on(&self, session: &dyn Session, bundle: &Bundle, frame: u32) -> Result<(), Box<dyn Error>> {
        let mut restored = (self.restore)(bundle, Format::Postcard, &session.save(Format::Postcard))?;
        restored.play(frame..frame + 2);
        restored.facts();
        Ok(())
    }
}

fn restore<P: Player>(bundle: &Bundle, format: Format, bytes: &[u8]) -> Restored {
    let save = match format {
        Format::Json => serde_json::from_slice(bytes)?,
        Format::Postcard => postcard::from_bytes(bytes)?,
    };
    Ok(Box::new(P::restore(bundle, save)?))
}

impl<P: Player> Session for P {
    fn play(&mut self, frames: Range<u32>) {
        frames.for_each(|frame| self.frame(frame));
    }

    fn facts(&self) -> Facts {
        let mut facts = Facts::new();
        self.report(&mut facts);
        facts
    }

    fn save(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Json => serde_json::to_vec(&self.snapshot()).unwrap(),
            Format::Postcard => postcard::to_allocvec(&self.snapshot()).unwrap(),
        }
    }
}

/// Every definition of a kind, after a line that lists them and their former ids.
fn every<K: Kind>(bundle: &Bundle, facts: &mut Facts) -> Vec<K> {
    let former = bundle.former_ids::<K>().map(|(former, current)| format!("{former} (now {current})"));
    let ids = bundle.handles::<K>().map(|handle| id(bundle, handle).to_owned());
    fact!(facts, "{}: {}", K::NAME, list(ids.chain(former)));
    bundle.all().collect()
}

fn id<K: Kind>(bundle: &Bundle, handle: Handle<K>) -> &str {
    bundle.id(handle).expect("a bundle gives out only its own handles")
}

/// `none` for an empty list, or for `None`.
fn list(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

fn ids<K: Kind>(bundle: &Bundle, handles: impl IntoIterator<Item = Handle<K>>) -> String {
    list(handles.into_iter().map(|handle| id(bundle, handle)))
}

fn modifiers(bundle: &Bundle, modifiers: impl Iterator<Item = (Handle<Stat>, Modifier)>) -> String {
    list(modifiers.map(|(stat, by)| format!("{} {:+.4} x{:.4}", id(bundle, stat), by.add, by.multiply)))
}

/// Each of some things by turns.
fn turn<T>(mut things: impl ExactSizeIterator<Item = T>, turn: u32) -> Option<T> {
    things.nth((turn as usize).checked_rem(things.len())?)
}

fn restore_each<S, T>(
    snapshots: &[S],
    bundle: &Bundle,
    restore: fn(&Bundle, &S) -> Result<T, fwc_runtime::Error>,
) -> Result<Vec<T>, fwc_runtime::Error> {
    snapshots.iter().map(|snapshot| restore(bundle, snapshot)).collect()
}
