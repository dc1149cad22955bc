//! Attacks against targets that have several properties at once.

use std::cmp::Ordering;

use rkyv::string::ArchivedString;

use super::format::{ArchivedVerdictMultipliersRecord, MatrixRecord};
use crate::{Error, Handle};

kind! {
    /// How categories of attack fare against a target's properties. It stands apart from
    /// [`DamageTable`](super::DamageTable): multiply a hit's base by its result.
    ResistanceMatrix { section: "resistance_matrices", noun: "resistance matrix", record: MatrixRecord }
}

/// What each [`Verdict`] is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct VerdictMultipliers {
    /// For a default of [`Verdict::Immune`]. An immune property always gives 0.
    pub immune: f64,
    /// For each property that resists.
    pub resist: f64,
    /// For each property that is normal.
    pub normal: f64,
    /// For each property that is vulnerable.
    pub vulnerable: f64,
}

impl From<&ArchivedVerdictMultipliersRecord> for VerdictMultipliers {
    #[inline]
    fn from(record: &ArchivedVerdictMultipliersRecord) -> Self {
        Self {
            immune: record.immune.into(),
            resist: record.resist.into(),
            normal: record.normal.into(),
            vulnerable: record.vulnerable.into(),
        }
    }
}

/// How an attack fares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It does nothing.
    Immune,
    /// It does less than usual.
    Resist,
    /// It does as usual.
    Normal,
    /// It does more than usual.
    Vulnerable,
}

pub(super) const VERDICTS: [Verdict; 4] = [Verdict::Immune, Verdict::Resist, Verdict::Normal, Verdict::Vulnerable];

impl VerdictMultipliers {
    fn of(&self, verdict: Verdict) -> f64 {
        [self.immune, self.resist, self.normal, self.vulnerable][verdict as usize]
    }
}

/// A category of attack in one [`ResistanceMatrix`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Category {
    matrix: Handle<ResistanceMatrix>,
    /// `None` for one that the matrix does not know.
    index: Option<u32>,
}

/// A property of a target in one [`ResistanceMatrix`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Property {
    matrix: Handle<ResistanceMatrix>,
    /// `None` for one that no category lists.
    index: Option<u32>,
}

/// The result of one attack on one target.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Resistance {
    /// What to multiply the damage by.
    pub multiplier: f64,
    /// How that compares with the normal multiplier.
    pub verdict: Verdict,
}

impl ResistanceMatrix {
    /// Looks a category up by name. Do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], unless the matrix has a verdict for unknown categories.
    pub fn category(&self, name: &str) -> Result<Category, Error> {
        let index = position(&self.0.categories, name, self.0.unknown_category.is_none(), "attack category")?;
        Ok(Category { matrix: self.handle(), index })
    }

    /// Looks a property up by name. Do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], if the matrix declares its `property_ids` and this is not one.
    pub fn property(&self, name: &str) -> Result<Property, Error> {
        let index = position(&self.0.properties, name, self.0.refuses_other_properties, "target property")?;
        Ok(Property { matrix: self.handle(), index })
    }

    /// Multiplies the verdicts of every property that the category lists. Allocates nothing.
    ///
    /// # Errors
    /// The category or a property came from another matrix.
    pub fn resolve(&self, category: Category, properties: &[Property]) -> Result<Resistance, Error> {
        if category.matrix != self.handle() || properties.iter().any(|property| property.matrix != self.handle()) {
            return Err(Error::InvalidArgument { reason: "the category and properties must come from this matrix" });
        }
        let worth = self.multipliers();
        let plain = |verdict| Ok(Resistance { multiplier: worth.of(verdict), verdict });
        let Some(row) = category.index else { return plain(self.unknown_category().unwrap_or(Verdict::Normal)) };
        let mut product = None;
        for column in properties.iter().filter_map(|property| property.index) {
            let found = self.0.cells.binary_search_by_key(&(row, column), |cell| (cell[0].into(), cell[1].into()));
            match found.map(|at| VERDICTS[self.0.cells[at][2].to_native() as usize]) {
                Ok(Verdict::Immune) => return Ok(Resistance { multiplier: 0.0, verdict: Verdict::Immune }),
                Ok(verdict) => product = Some(f64::MAX.min(product.unwrap_or(1.0) * worth.of(verdict))),
                Err(_) => {}
            }
        }
        let Some(multiplier) = product else { return plain(self.default_verdict()) };
        let verdict = match multiplier.partial_cmp(&worth.normal) {
            Some(Ordering::Greater) => Verdict::Vulnerable,
            Some(Ordering::Less) => Verdict::Resist,
            _ => Verdict::Normal,
        };
        Ok(Resistance { multiplier, verdict })
    }

    /// The verdict when a category lists none of a target's properties.
    pub fn default_verdict(&self) -> Verdict {
        VERDICTS[usize::from(self.0.default)]
    }

    /// The verdict for a category that the matrix does not know. `None` when that is an error.
    pub fn unknown_category(&self) -> Option<Verdict> {
        self.0.unknown_category.as_ref().map(|at| VERDICTS[usize::from(*at)])
    }

    /// What each verdict is worth.
    pub fn multipliers(&self) -> VerdictMultipliers {
        VerdictMultipliers::from(&self.0.multipliers)
    }

    /// The name of every category that it knows, sorted.
    pub fn categories(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.categories.iter().map(ArchivedString::as_str)
    }

    /// The only properties that it accepts, sorted. `None` when it accepts any.
    pub fn declared_properties(&self) -> Option<impl ExactSizeIterator<Item = &str>> {
        self.0.refuses_other_properties.then(|| self.0.properties.iter().map(ArchivedString::as_str))
    }

    /// Every category and property that has a verdict, sorted.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = (&str, &str, Verdict)> {
        self.0.cells.iter().map(|cell| {
            let [row, column, verdict] = cell.map(|at| at.to_native() as usize);
            (self.0.categories[row].as_str(), self.0.properties[column].as_str(), VERDICTS[verdict])
        })
    }
}

fn position(sorted: &[ArchivedString], name: &str, must_exist: bool, kind: &'static str) -> Result<Option<u32>, Error> {
    match sorted.binary_search_by(|known| known.as_str().cmp(name)) {
        Err(_) if must_exist => Err(Error::UnknownId { kind, id: name.into() }),
        found => Ok(found.ok().map(|index| index as u32)),
    }
}
