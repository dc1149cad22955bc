//! Conditions as flat tables, shared by prerequisites and phases.
//!
//! A group's row comes before its members' rows, which are one deeper. Only single tests are
//! negated, so a row that holds never makes the whole table fail. An empty table holds.

use rkyv::{Archive, Deserialize, Serialize};

use super::{Flag, Mission, Signal, Unlock};
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::{Bundle, Handle};

/// The deepest that a row can be.
pub const MAX_DEPTH: u8 = 62;
/// The most rows in one condition of a phase, which is read once for each of its timers.
pub const MAX_PHASE_ROWS: usize = 1024;

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
#[allow(missing_docs)]
pub struct Row {
    pub test: Test,
    pub negated: bool,
    pub depth: u8,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
#[allow(missing_docs)]
pub enum Test {
    /// At least this many members hold.
    Group(u32),
    Done(Link<Mission>),
    Flag(Link<Flag>),
    Unlocked(Link<Unlock>),
    Level(u32),
    Manual,
    /// Microseconds since the phase was entered.
    Timer(u64),
    AtLeast(Link<Signal>, f64),
    AtMost(Link<Signal>, f64),
    /// The signal has risen this much since the phase was entered.
    Gained(Link<Signal>, f64),
}

pub(super) fn verify(rows: &[ArchivedRow], check: &Verifier) -> Verified {
    let mut allowed = 0..=0;
    for row in rows {
        require(allowed.contains(&row.depth) && row.depth <= MAX_DEPTH, "a condition is not a tree")?;
        allowed = 1..=row.depth + u8::from(matches!(row.test, ArchivedTest::Group(_)));
        match &row.test {
            ArchivedTest::Done(mission) => mission.verify(check)?,
            ArchivedTest::Flag(flag) => flag.verify(check)?,
            ArchivedTest::Unlocked(unlock) => unlock.verify(check)?,
            test => test.signal().map_or(Ok(()), |signal| signal.verify(check))?,
        }
    }
    Ok(())
}

/// Reads a table from its last row to its first. `passes` answers for each row that is not a group.
pub(super) fn holds(rows: &[ArchivedRow], mut passes: impl FnMut(&ArchivedRow) -> bool) -> bool {
    let mut held_at_depth = [0u32; MAX_DEPTH as usize + 2];
    for row in rows.iter().rev() {
        let depth = usize::from(row.depth);
        let row_holds = match row.test {
            ArchivedTest::Group(need) => std::mem::take(&mut held_at_depth[depth + 1]) >= need.to_native(),
            _ => passes(row),
        };
        held_at_depth[depth] += u32::from(row_holds);
    }
    rows.is_empty() || held_at_depth[0] > 0
}

impl ArchivedTest {
    pub(super) fn signal(&self) -> Option<Link<Signal>> {
        match self {
            Self::AtLeast(signal, _) | Self::AtMost(signal, _) | Self::Gained(signal, _) => Some(*signal),
            _ => None,
        }
    }
}

/// What must hold to accept a mission, as a tree for tools and journals to show.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prerequisite {
    /// Every one holds. An empty list always does.
    All(Vec<Prerequisite>),
    /// At least one holds.
    Any(Vec<Prerequisite>),
    /// This does not hold. It is never around `All`, `Any` or another `Not`.
    Not(Box<Prerequisite>),
    /// The mission has been completed.
    Done(Handle<Mission>),
    /// The flag is set.
    Flag(Handle<Flag>),
    /// The unlock has been granted.
    Unlocked(Handle<Unlock>),
    /// The player is at this level or above.
    Level(u32),
}

impl Prerequisite {
    pub(super) fn read(rows: &[ArchivedRow], bundle: &Bundle) -> Self {
        let Some((row, inside)) = rows.split_first() else { return Self::All(Vec::new()) };
        let plain = match row.test {
            ArchivedTest::Group(need) => {
                let members = inside.chunk_by(|_, next| next.depth > row.depth + 1);
                let members: Vec<_> = members.map(|member| Self::read(member, bundle)).collect();
                if need.to_native() as usize == members.len() { Self::All(members) } else { Self::Any(members) }
            }
            ArchivedTest::Done(mission) => Self::Done(bundle.handle(mission)),
            ArchivedTest::Flag(flag) => Self::Flag(bundle.handle(flag)),
            ArchivedTest::Unlocked(unlock) => Self::Unlocked(bundle.handle(unlock)),
            ArchivedTest::Level(level) => Self::Level(level.into()),
            _ => Self::Any(Vec::new()),
        };
        if row.negated { Self::Not(Box::new(plain)) } else { plain }
    }
}
