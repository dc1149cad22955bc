//! A rehearsal of a later release that gives XP curves a new layout, and still opens today's.

use rkyv::rancor::Failure;
use rkyv::{Archive, Serialize};

use super::*;
use crate::bundle::container::assemble;
use crate::bundle::entry::Entry;
use crate::bundle::kind::Listed;
use crate::bundle::section::{Names, pack};
use crate::bundle::verify::{Verified, require};
use crate::progression::XpCurve;
use crate::progression::format::XpCurveRecord;

#[derive(Archive, Serialize)]
struct RecordWithPrestige {
    prestige_ranks: u32,
    totals: Vec<u64>,
}

impl Verify for ArchivedRecordWithPrestige {
    fn verify(&self, _: &Verifier) -> Verified {
        require(!self.totals.is_empty(), "it has no levels")
    }
}

struct LaterCurve;

impl Listed for LaterCurve {
    const SLOT: usize = SLOTS - 1;
    const PATH: &str = "";
}

impl Stored for LaterCurve {
    const SECTION: &str = XpCurve::SECTION;
    const NOUN: &str = XpCurve::NOUN;
    const VERSION: u16 = 2;
    const NEEDS_RUNTIME: [u16; 3] = [9, 0, 0];
    const EARLIER: &[EarlierLayout] = &[EarlierLayout { version: 1, upgrade }];
    type Record = RecordWithPrestige;
    type Shared = ();

    fn wrap(_: Entry<Self>) -> Self {
        Self
    }
}

fn upgrade(bytes: &[u8]) -> Option<AlignedVec> {
    let old = rkyv::access::<Root<XpCurve>, Failure>(bytes).ok()?;
    let records = old.records.iter().map(|old| RecordWithPrestige {
        prestige_ranks: 0,
        totals: old.totals.iter().map(|total| total.to_native()).collect(),
    });
    let names = rkyv::deserialize::<Names, Failure>(&old.names).ok()?;
    rkyv::to_bytes::<Failure>(&Section { names, records: records.collect(), shared: () }).ok()
}

fn bundle_of<K: Stored<Shared = ()>>(record: K::Record) -> Owner {
    let names = Names::new(["hero"].into_iter(), [("player", 0)].into_iter());
    Box::new(assemble(&[&pack::<K>(names, &[record], ()).unwrap()]))
}

const LATER_RUNTIME: &[&[Reader]] = &[&[Reader::of::<LaterCurve>()]];

#[test]
fn a_later_runtime_opens_both_versions() {
    let today = bundle_of::<XpCurve>(XpCurveRecord { start_level: 1, totals: vec![0, 10] });
    let later = bundle_of::<LaterCurve>(RecordWithPrestige { prestige_ranks: 3, totals: vec![0, 10] });
    for (bundle, prestige_ranks) in [(today, 0), (later, 3)] {
        let tables = Tables::open_with(bundle, LATER_RUNTIME).unwrap();
        let curve = &tables.records::<LaterCurve>()[0];
        assert_eq!((curve.prestige_ranks.to_native(), curve.totals[1].to_native()), (prestige_ranks, 10));
        assert_eq!(tables.section::<LaterCurve>().unwrap().names.find("player"), Some(0));
    }
}

#[test]
fn today_s_runtime_names_the_one_that_the_later_version_needs() {
    let later = bundle_of::<LaterCurve>(RecordWithPrestige { prestige_ranks: 3, totals: vec![0] });
    assert!(matches!(Tables::open(later), Err(Error::NeedsNewerRuntime { needs, .. }) if needs == "9.0.0"));
}
