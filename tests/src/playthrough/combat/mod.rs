mod fight;
mod survey;

use fwc_runtime::Kind;
use fwc_runtime::combat::{
    DamageTable, DamageType, FeelProfile, HitZones, Meter, Pool, ResistanceClass, ResistanceMatrix, Stat, Status,
    Target, Weapon,
};

use super::Part;

const KINDS: &[&str] = &[
    Stat::NAME,
    ResistanceClass::NAME,
    DamageType::NAME,
    DamageTable::NAME,
    ResistanceMatrix::NAME,
    HitZones::NAME,
    Status::NAME,
    Meter::NAME,
    Target::NAME,
    Pool::NAME,
    Weapon::NAME,
    FeelProfile::NAME,
];

pub const PART: Part = Part::new::<fight::Fight>("combat", KINDS, survey::survey);
