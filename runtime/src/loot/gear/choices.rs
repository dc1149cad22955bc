//! Everything that a roll decides. A piece of gear's stats and name follow from this and its catalog.

use crate::loot::format::{
    ArchivedAffixRecord, ArchivedGearCatalogRecord, ArchivedMakerRecord, ArchivedPartRecord, ArchivedPins,
    ArchivedRollRecord, ArchivedUniqueRecord, MAX_AFFIX_STATS, MAX_AFFIXES, MAX_SLOTS, NO_MEMBER, Pins,
};

/// Positions in a catalog. A maker or a part is [`NO_MEMBER`] where a patch has left the gear without one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Choices {
    pub level: u32,
    pub maker: u16,
    pub base: u16,
    pub rarity: u16,
    pub unique: u16,
    pub parts: [u16; MAX_SLOTS],
    affix_count: u8,
    affixes: [u16; MAX_AFFIXES],
    fractions: [Fractions; MAX_AFFIXES],
}

impl Choices {
    #[inline]
    pub fn at_level(level: u32) -> Self {
        Self {
            level,
            maker: NO_MEMBER,
            base: 0,
            rarity: 0,
            unique: NO_MEMBER,
            parts: [NO_MEMBER; MAX_SLOTS],
            affix_count: 0,
            affixes: [NO_MEMBER; MAX_AFFIXES],
            fractions: [Fractions(0); MAX_AFFIXES],
        }
    }

    pub fn without_affixes(self) -> Self {
        let Self { affix_count, affixes, fractions, .. } = Self::at_level(self.level);
        Self { affix_count, affixes, fractions, ..self }
    }

    #[inline]
    pub fn affix_positions(&self) -> &[u16] {
        &self.affixes[..self.affix_count.into()]
    }

    #[inline]
    pub fn has_affix(&self, affix: usize) -> bool {
        // All are compared at once, since a loop's length would be mispredicted.
        self.affixes.iter().fold(false, |found, held| found | (*held == affix as u16))
    }

    /// There are fewer than [`MAX_AFFIXES`] so far.
    #[inline]
    pub fn push_affix(&mut self, affix: usize, fractions: Fractions) {
        let next = usize::from(self.affix_count);
        self.affixes[next] = affix as u16;
        self.fractions[next] = fractions;
        self.affix_count += 1;
    }

    /// Its affixes, in the order drawn.
    #[inline]
    pub fn affixes<'a>(
        &'a self,
        catalog: &'a ArchivedGearCatalogRecord,
    ) -> impl ExactSizeIterator<Item = RolledAffix<'a>> + Clone {
        let affixes = self.affix_positions().iter().zip(&self.fractions);
        affixes.map(|(affix, fractions)| RolledAffix {
            record: &catalog.affixes[usize::from(*affix)],
            fractions: *fractions,
        })
    }

    /// The part in each slot of its base.
    #[inline]
    pub fn parts<'a>(
        &'a self,
        catalog: &'a ArchivedGearCatalogRecord,
    ) -> impl Iterator<Item = Option<&'a ArchivedPartRecord>> + Clone {
        let slots = catalog.bases[usize::from(self.base)].slots.len();
        self.parts[..slots].iter().map(|part| catalog.parts.get(usize::from(*part)))
    }

    #[inline]
    pub fn maker<'a>(&self, catalog: &'a ArchivedGearCatalogRecord) -> Option<&'a ArchivedMakerRecord> {
        catalog.makers.get(usize::from(self.maker))
    }

    pub fn unique<'a>(&self, catalog: &'a ArchivedGearCatalogRecord) -> Option<&'a ArchivedUniqueRecord> {
        catalog.uniques.get(usize::from(self.unique))
    }
}

/// How far up its range each stat of one affix landed, from 0 to 1. A single stat takes all 64 bits, as an `f64`.
/// Several take 16 bits each, which keeps gear small enough to copy.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fractions(u64);

/// The fraction of a stat whose range is a single value.
pub(super) const MIDDLE: f64 = 0.5;

/// Even, so that [`MIDDLE`] is exact.
const PACKED_ONE: f64 = 65_534.0;

const _: () = assert!(MAX_AFFIX_STATS * 16 <= 64);

impl Fractions {
    #[inline]
    pub fn new(affix: &ArchivedAffixRecord, mut fraction: impl FnMut(&ArchivedRollRecord) -> f64) -> Self {
        if let [only] = &affix.rolls[..] {
            return Self(fraction(only).to_bits());
        }
        let mut bits = 0;
        for (index, roll) in affix.rolls.iter().enumerate() {
            bits |= ((fraction(roll) * PACKED_ONE + 0.5) as u64) << (16 * index);
        }
        Self(bits)
    }
}

#[derive(Clone, Copy)]
pub(super) struct RolledAffix<'a> {
    pub record: &'a ArchivedAffixRecord,
    pub fractions: Fractions,
}

impl<'a> RolledAffix<'a> {
    /// Each of its changes, with how far up its range that landed.
    #[inline]
    pub fn rolls(self) -> impl Iterator<Item = (&'a ArchivedRollRecord, f64)> + Clone {
        let (bits, is_single) = (self.fractions.0, self.record.rolls.len() == 1);
        self.record.rolls.iter().enumerate().map(move |(index, roll)| {
            let fraction =
                if is_single { f64::from_bits(bits) } else { f64::from((bits >> (16 * index)) as u16) / PACKED_ONE };
            (roll, fraction)
        })
    }
}

#[allow(missing_docs)]
impl Pins {
    pub const NONE: Self = Self { maker: NO_MEMBER, base: NO_MEMBER, rarity: NO_MEMBER, unique: NO_MEMBER };

    #[inline]
    pub fn maker(self) -> Option<usize> {
        member(self.maker)
    }

    #[inline]
    pub fn base(self) -> Option<usize> {
        member(self.base)
    }

    #[inline]
    pub fn rarity(self) -> Option<usize> {
        member(self.rarity)
    }

    #[inline]
    pub fn unique(self) -> Option<usize> {
        member(self.unique)
    }
}

#[allow(missing_docs)]
impl ArchivedPins {
    #[inline]
    pub fn to_native(&self) -> Pins {
        Pins {
            maker: self.maker.into(),
            base: self.base.into(),
            rarity: self.rarity.into(),
            unique: self.unique.into(),
        }
    }
}

#[inline]
fn member(position: u16) -> Option<usize> {
    (position != NO_MEMBER).then_some(position.into())
}
