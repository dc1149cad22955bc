//! One made-up kind in two releases, the second of which also has a side section.

use rkyv::{Archive, Deserialize, Serialize};

use super::convert_each;
use crate::bundle::container::{PackedSection, assemble};
use crate::bundle::kind::{Listed, Stored};
use crate::bundle::section::{Names, pack, pack_side};
use crate::bundle::tables::{Reader, Tables};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::{Bundle, Error};

#[derive(Archive, Serialize, Deserialize)]
pub struct First {
    totals: Vec<u64>,
}

#[derive(Archive, Serialize)]
pub struct Second {
    ranks: u32,
    totals: Vec<u64>,
}

impl From<First> for Second {
    fn from(first: First) -> Self {
        Self { ranks: 1, totals: first.totals }
    }
}

impl Verify for ArchivedFirst {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedSecond {
    fn verify(&self, _: &Verifier) -> Verified {
        require(!self.totals.is_empty(), "it has no levels")
    }
}

kind! { OldCurve { section: "curves", noun: "curve", record: First } }
kind! {
    NewCurve { section: "curves", noun: "curve", record: Second, version: 2, earlier: [1 => convert_each::<First, _, _>] }
}
side_section! { Prestige { section: "curves.prestige", data: Second, version: 2 } }

macro_rules! listed {
    ($($section:ident = $slot:literal),*) => {
        $(impl Listed for $section {
            const SLOT: usize = $slot;
            const PATH: &str = "";
        })*
    };
}
listed!(OldCurve = 0, NewCurve = 1, Prestige = 2);

const OLD_RUNTIME: &[Reader] = &[Reader::of::<OldCurve>()];
const NEW_RUNTIME: &[Reader] = &[Reader::of::<NewCurve>(), Reader::of::<Prestige>()];

fn hero<K: Stored<Shared = ()>>(record: K::Record) -> PackedSection {
    pack::<K>(Names::new(["hero"].into_iter(), [("player", 0)].into_iter()), &[record], ()).unwrap()
}

fn open(sections: &[&PackedSection], runtime: &'static [Reader]) -> Result<Bundle, Error> {
    Tables::open(Box::new(assemble(sections)), runtime).map(Bundle::new)
}

#[test]
fn a_later_runtime_opens_both_versions() {
    let old = hero::<OldCurve>(First { totals: vec![0, 10] });
    let new = hero::<NewCurve>(Second { ranks: 3, totals: vec![0, 10] });
    let in_old_runtime: OldCurve = open(&[&old], OLD_RUNTIME).unwrap().lookup("hero").unwrap();
    assert_eq!(in_old_runtime.bundle().id(in_old_runtime.handle()), Ok(in_old_runtime.id()));
    for (section, ranks) in [(old, 1), (new, 3)] {
        let curve: NewCurve = open(&[&section], NEW_RUNTIME).unwrap().lookup("player").unwrap();
        assert_eq!((curve.id(), curve.0.ranks.to_native(), curve.0.totals[1].to_native()), ("hero", ranks, 10));
        assert_eq!(curve.bundle().id(curve.handle()), Ok("hero"));
    }
}

#[test]
fn an_upgraded_section_is_verified() {
    let refusal = open(&[&hero::<OldCurve>(First { totals: vec![] })], NEW_RUNTIME).unwrap_err();
    assert_eq!(refusal.to_string(), "the bundle is damaged in curve \"hero\": it has no levels");
}

#[test]
fn an_earlier_runtime_names_the_one_that_is_needed() {
    let new = hero::<NewCurve>(Second { ranks: 3, totals: vec![0] });
    assert!(matches!(open(&[&new], OLD_RUNTIME), Err(Error::NeedsNewerRuntime { needs, .. }) if needs == "0.2.0"));
}

#[test]
fn a_side_section_may_be_absent_and_is_verified_when_present() {
    let curves = hero::<OldCurve>(First { totals: vec![0] });
    assert!(open(&[&curves], NEW_RUNTIME).unwrap().shared::<Prestige>().is_none());

    let side = pack_side::<Prestige>(Second { ranks: 7, totals: vec![0] }).unwrap();
    assert_eq!(open(&[&curves, &side], NEW_RUNTIME).unwrap().shared::<Prestige>().unwrap().ranks, 7);

    let empty = pack_side::<Prestige>(Second { ranks: 7, totals: vec![] }).unwrap();
    assert!(matches!(open(&[&curves, &empty], NEW_RUNTIME), Err(Error::Damaged { .. })));
}
