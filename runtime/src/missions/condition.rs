//! Conditions as flat tables, shared by prerequisites and phases.
//!
//! A group's row comes before its members' rows, which are one deeper. Only single tests are
//! negated, so a row that holds never makes the whole table fail. An empty table holds.

use super::format::{ArchivedRow, ArchivedTest};
use super::{Flag, Mission, Signal, Unlock};
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::{Bundle, Handle};

/// The deepest that a row can be.
pub const MAX_DEPTH: u8 = 62;
/// The most rows in one condition of a phase, which is read once for each of its timers.
pub const MAX_PHASE_ROWS: usize = 1024;

#[inline]
pub(super) fn verify(rows: &[ArchivedRow], check: &Verifier) -> Verified {
    let mut allowed = 0..=0;
    for row in rows {
        require(allowed.contains(&row.depth) && row.depth <= MAX_DEPTH, "a condition is not a tree")?;
        allowed = 1..=row.depth + u8::from(matches!(row.test, ArchivedTest::Group(_)));
        match &row.test {
            ArchivedTest::Done(mission) => mission.verify(check)?,
            ArchivedTest::Flag(flag) => flag.verify(check)?,
            ArchivedTest::Unlocked(unlock) => unlock.verify(check)?,
            ArchivedTest::AtLeast(signal, _) | ArchivedTest::AtMost(signal, _) | ArchivedTest::Gained(signal, _) => {
                signal.verify(check)?;
            }
            ArchivedTest::Group(_) | ArchivedTest::Level(_) | ArchivedTest::Manual | ArchivedTest::Timer(_) => {}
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
    /// At least this many hold: more than one, and fewer than all.
    Quorum(u32, Vec<Prerequisite>),
    /// This does not hold. It is never around a list or another `Not`.
    Not(Box<Prerequisite>),
    /// The mission has been completed.
    Done(Handle<Mission>),
    /// The flag is set.
    Flag(Handle<Flag>),
    /// The unlock has been granted.
    Unlocked(Handle<Unlock>),
    /// The player is at this level or above.
    Level(u32),
    /// The signal is at this value or above.
    AtLeast(Handle<Signal>, i64),
    /// The signal is at this value or below.
    AtMost(Handle<Signal>, i64),
}

impl Prerequisite {
    pub(super) fn read(rows: &[ArchivedRow], bundle: &Bundle) -> Self {
        let Some((row, inside)) = rows.split_first() else { return Self::All(Vec::new()) };
        let plain = match row.test {
            ArchivedTest::Group(need) => {
                let members = inside.chunk_by(|_, next| next.depth > row.depth + 1);
                let members: Vec<_> = members.map(|member| Self::read(member, bundle)).collect();
                match need.to_native() {
                    need if need as usize == members.len() => Self::All(members),
                    1 => Self::Any(members),
                    need => Self::Quorum(need, members),
                }
            }
            ArchivedTest::Done(mission) => Self::Done(bundle.handle(mission)),
            ArchivedTest::Flag(flag) => Self::Flag(bundle.handle(flag)),
            ArchivedTest::Unlocked(unlock) => Self::Unlocked(bundle.handle(unlock)),
            ArchivedTest::Level(level) => Self::Level(level.into()),
            ArchivedTest::AtLeast(signal, bound) => Self::AtLeast(bundle.handle(signal), bound.to_native() as i64),
            ArchivedTest::AtMost(signal, bound) => Self::AtMost(bundle.handle(signal), bound.to_native() as i64),
            ArchivedTest::Manual | ArchivedTest::Timer(_) | ArchivedTest::Gained(..) => Self::Any(Vec::new()),
        };
        if row.negated { Self::Not(Box::new(plain)) } else { plain }
    }
}
