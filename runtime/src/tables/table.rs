use super::format::{v1, v2};
use super::value::Value;
use crate::bundle::upgrade::convert_each;
use crate::{Bundle, Error, Handle, Kind};

kind! {
    /// The rows of one declared table. The extra fields of a built-in kind are a table too, named
    /// as in `"weapons.custom"`, with a row for each definition. Generated accessors read the rows.
    Table {
        section: "tables", noun: "table", record: v2::TableRecord,
        version: 2, earlier: [1 => convert_each::<v1::TableRecord, _, _>],
    }
}

// For generated accessors and for tools.
#[doc(hidden)]
impl Table {
    /// Finds the table that generated code was written for.
    ///
    /// # Errors
    /// The bundle has no such table, or its schema has changed since the code was generated.
    pub fn with_layout(bundle: &Bundle, name: &str, layout: u64) -> Result<Self, Error> {
        let table: Self = bundle.lookup(name)?;
        if table.0.layout != layout {
            return Err(Error::StaleCode { what: format!("table {name:?}") });
        }
        Ok(table)
    }

    /// Every row, in id order. Allocates nothing.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Value<'_>> + DoubleEndedIterator + Clone {
        (0..self.0.rows.to_native() as usize).map(|row| Value::new(self.bundle(), &self.0, row))
    }

    /// The row at `index` in id order. Allocates nothing.
    #[inline]
    pub fn row(&self, index: usize) -> Option<Value<'_>> {
        if index < self.0.rows.to_native() as usize { Some(Value::new(self.bundle(), &self.0, index)) } else { None }
    }

    /// In a table of extra fields, the row of one definition. Allocates nothing.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the handle came from another bundle.
    #[inline]
    pub fn row_of<K: Kind>(&self, handle: Handle<K>) -> Result<Value<'_>, Error> {
        self.row(self.bundle().link(handle)?.index()).ok_or(Error::ForeignHandle { kind: K::NOUN })
    }

    /// Each former id of a row, with the id that it now leads to. Allocates nothing.
    pub fn former_ids(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.names.former()
    }

    /// Looks a row up by its id or a former one. It is a binary search over text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn lookup(&self, id: &str) -> Result<Value<'_>, Error> {
        let row = self.0.names.find(id).and_then(|index| self.row(index as usize));
        row.ok_or_else(|| Error::UnknownId { kind: "row", id: id.into() })
    }
}
