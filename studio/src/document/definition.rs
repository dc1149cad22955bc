//! One effect or subgraph with all that it inherits, and the one place where changes to it are written.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use fwc_compiler::analysis::forms::{HEADER_FIELDS, Outline, Schema, Writing};
use fwc_compiler::analysis::{DefinitionName, Dialect, Editor};

use super::{Bytes, Text, rewrite};
use crate::tree::{Literal, Step, Tree, field, key};

pub struct Definition {
    pub name: DefinitionName,
    /// After inheritance and patches.
    pub value: Literal,
    /// Where changes go: its last patch, or else the definition itself.
    pub file: PathBuf,
    /// What is written there.
    own: Literal,
    /// The rest of its lineage, merged.
    inherited: Option<Literal>,
    /// The rest of its lineage one by one, each with its name for people.
    ancestors: Vec<(String, Literal)>,
    path: [Step; 2],
    text: Text,
    dialect: Dialect,
    schema: Schema,
}

/// Where a value comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin<'a> {
    Own,
    InheritedFrom(&'a str),
    Overrides(&'a str),
}

/// From the top of a file to a definition.
pub fn path_of(kind: &str, id: &str) -> [Step; 2] {
    [field(kind), key(id)]
}

impl Definition {
    pub fn open(
        schema: &Schema,
        kind: &str,
        outline: &Outline,
        read: &mut dyn FnMut(&Path) -> Result<Bytes>,
    ) -> Result<Self> {
        let mut parse = |Writing { file, dialect, id }: &Writing| {
            let name = file.display();
            let dialect = dialect.with_context(|| format!("{id:?} is in the sheet {name}, so change it there"))?;
            let text = Text::decode(&read(file)?).with_context(|| format!("cannot read {name}"))?;
            let value = schema.read(&text.text, dialect, &path_of(kind, id)).filter(|it| it.as_entries().is_some());
            let value =
                value.with_context(|| format!("{name} has a mistake; fix it in a text editor to go on here"))?;
            anyhow::Ok((value, text, dialect))
        };
        let (last, earlier) = outline.lineage.split_last().context("it is written nowhere")?;
        let mut ancestors = Vec::new();
        for writing in earlier {
            let (mut value, ..) = parse(writing)?;
            HEADER_FIELDS.iter().for_each(|name| value.set(name, None));
            let is_patched = writing.id == last.id;
            ancestors.push((if is_patched { writing.file.display().to_string() } else { writing.id.clone() }, value));
        }
        let (own, text, dialect) = parse(last)?;
        let inherited = ancestors.iter().map(|(_, value)| value.clone()).reduce(|under, over| merge(&under, &over));
        Ok(Self {
            name: DefinitionName { kind: kind.into(), id: outline.id.clone() },
            value: inherited.as_ref().map_or_else(|| own.clone(), |inherited| merge(inherited, &own)),
            file: last.file.clone(),
            own,
            inherited,
            ancestors,
            path: path_of(kind, &last.id),
            text,
            dialect,
            schema: schema.clone(),
        })
    }

    /// What is written for it, as the file has it.
    pub fn source(&self) -> &str {
        let text = &self.text.text;
        let range = Editor::new(text, self.dialect).range(&self.path).unwrap_or_default();
        &text[text[..range.start].rfind('\n').map_or(0, |end| end + 1)..range.end]
    }

    pub fn origin(&self, path: &[Step]) -> Origin<'_> {
        let path = overridable(path);
        let has_it = self.inherited.as_ref().is_some_and(|inherited| inherited.at(path).is_some());
        match self.ancestors.iter().rfind(|(_, value)| has_it && value.at(path).is_some()) {
            None => Origin::Own,
            Some((name, _)) if self.own.at(path).is_none() && self.value.at(path).is_some() => {
                Origin::InheritedFrom(name)
            }
            Some((name, _)) => Origin::Overrides(name),
        }
    }

    /// Its file, once it has this value.
    pub fn with_value(&self, value: &Literal) -> Result<Vec<u8>> {
        match &self.inherited {
            Some(inherited) => self.with_own(&overrides(inherited, Some(&self.own), Some(&self.value), value)),
            None => self.with_own(value),
        }
    }

    /// Its file, with a copy of an inherited value that no longer follows the parent.
    pub fn with_override(&self, path: &[Step]) -> Result<Vec<u8>> {
        let (path, mut own) = (overridable(path), self.own.clone());
        own.put(path, self.value.at(path).context("there is nothing to override")?.clone());
        self.with_own(&own)
    }

    /// Its file, with a value inherited again.
    pub fn without_override(&self, path: &[Step]) -> Result<Vec<u8>> {
        let (mut path, mut own) = (overridable(path), self.own.clone());
        // Groups that were there only to hold it go too.
        while let Some((step, above)) = path.split_last() {
            if let (Some(group), Step::Field(name) | Step::Key(name)) = (own.at_mut(above), step) {
                group.set(name, None);
            }
            if own.at(above).is_none_or(|group| !group.children().is_empty()) {
                break;
            }
            path = overridable(above);
        }
        self.with_own(&own)
    }

    /// Its file, with the definitions of a kind changed.
    pub fn with_definitions(&self, kind: &str, change: impl FnOnce(&mut Literal)) -> Result<Vec<u8>> {
        let path = [field(kind)];
        let old = self.schema.read(&self.text.text, self.dialect, &path);
        let mut new = old.clone().unwrap_or(Literal::Map(Vec::new()));
        change(&mut new);
        self.with(&path, &old.unwrap_or(Literal::None), &new)
    }

    fn with_own(&self, own: &Literal) -> Result<Vec<u8>> {
        self.with(&self.path, &self.own, own)
    }

    /// The new text is read back, so that a fault in rewriting can never damage a file.
    fn with(&self, path: &[Step], old: &Literal, new: &Literal) -> Result<Vec<u8>> {
        let text = rewrite(&self.text.text, self.dialect, path, old, new);
        let says_it = |text: &String| self.schema.read(text, self.dialect, path).is_some_and(|read| read.is_same(new));
        let refusal =
            || anyhow!("that change cannot be written into {}; make it in a text editor", self.file.display());
        Ok(self.text.encode(&text.filter(says_it).ok_or_else(refusal)?))
    }
}

/// The nearest value around `path` that a child can write by itself. A list is inherited whole.
fn overridable(path: &[Step]) -> &[Step] {
    let path = path.split(|step| matches!(step, Step::Item(_))).next().unwrap_or_default();
    &path[..path.iter().rposition(|step| !matches!(step, Step::Variant(_))).map_or(0, |last| last + 1)]
}

/// Inheritance, on values as they are written. `Times` and `Plus` stay in place, to be edited as they are.
fn merge(under: &Literal, over: &Literal) -> Literal {
    if let (Some(_), Some(entries)) = (under.as_entries(), over.as_entries()) {
        let mut merged = under.clone();
        for (key, value) in entries {
            let value = under.get(key).map_or_else(|| value.clone(), |under| merge(under, value));
            merged.set(key, (value != Literal::None).then_some(value));
        }
        return merged;
    }
    match (under.as_variant(), over.as_variant()) {
        (Some((name, under)), Some((same, over))) if name == same => {
            Literal::Variant(name.into(), Some(merge(under, over).into()))
        }
        _ => over.clone(),
    }
}

/// What must be merged over `inherited` to give `new`. Where `new` is as `old` was, it stays as `own` has it.
fn overrides(inherited: &Literal, own: Option<&Literal>, old: Option<&Literal>, new: &Literal) -> Literal {
    if let (Some((name, inherited)), Some((same, inside))) = (inherited.as_variant(), new.as_variant())
        && name == same
    {
        let step = [Step::Variant(name.into())];
        let [own, old] = [own, old].map(|value| value?.at(&step));
        return Literal::Variant(name.into(), Some(overrides(inherited, own, old, inside).into()));
    }
    let (Some(parents), Some(entries)) = (inherited.as_entries(), new.as_entries()) else { return new.clone() };
    let mut written = Vec::new();
    for (key, value) in entries {
        let [own, old] = [own, old].map(|group| group?.get(key));
        let value = match inherited.get(key) {
            None => Some(value.clone()),
            Some(_) if old == Some(value) => own.cloned(),
            Some(inherited) if inherited.is_same(value) => None,
            Some(inherited) => Some(overrides(inherited, own, old, value)),
        };
        written.extend(value.map(|value| (key.clone(), value)));
    }
    let is_removed = |key: &&String| inherited.get(key).is_some() && new.get(key).is_none();
    written.extend(parents.iter().map(|(key, _)| key).filter(is_removed).map(|key| (key.clone(), Literal::None)));
    if matches!(new, Literal::Map(_)) { Literal::Map(written) } else { Literal::Fields(written) }
}
