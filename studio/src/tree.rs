//! Reading and changing a definition in memory. Controls change this tree, and `document` writes the difference.

pub use fwc_compiler::analysis::{Literal, Step};

pub type Entries = Vec<(String, Literal)>;

pub trait Tree {
    fn as_number(&self) -> Option<f64>;
    /// One number, or a list of nothing else.
    fn as_numbers(&self) -> Option<Vec<f64>>;
    /// Text, or a variant with nothing in it.
    fn as_word(&self) -> Option<&str>;
    /// A variant's name, and what is in it.
    fn as_variant(&self) -> Option<(&str, &Literal)>;
    fn as_items(&self) -> Option<&[Literal]>;
    fn items_mut(&mut self) -> Option<&mut Vec<Literal>>;
    fn as_entries(&self) -> Option<&Entries>;
    fn entries_mut(&mut self) -> Option<&mut Entries>;
    /// A field or a key. One that is written as `None` is not there.
    fn get(&self, key: &str) -> Option<&Literal>;
    fn get_mut(&mut self, key: &str) -> Option<&mut Literal>;
    /// Replaces, adds or removes a field or a key.
    fn set(&mut self, key: &str, value: Option<Literal>);
    fn at(&self, path: &[Step]) -> Option<&Literal>;
    fn at_mut(&mut self, path: &[Step]) -> Option<&mut Literal>;
    /// Sets the value at a path, and makes the groups that lead to it.
    fn put(&mut self, path: &[Step], value: Literal);
    fn remove(&mut self, path: &[Step]) -> Option<Literal>;
    /// What is one step inside it.
    fn children(&self) -> Vec<(Step, &Literal)>;
    /// Whether the two mean the same, whatever their brackets, quotes and order of keys.
    fn is_same(&self, other: &Literal) -> bool;
    fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Literal));

    fn word(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_word()
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_number()
    }

    /// The items of the list in a field. None if there is no such list.
    fn list(&self, key: &str) -> &[Literal] {
        self.get(key).and_then(Tree::as_items).unwrap_or_default()
    }

    /// The entries of the map in a field.
    fn map(&self, key: &str) -> impl Iterator<Item = (&str, &Literal)> {
        let entries = self.get(key).and_then(Tree::as_entries).into_iter().flatten();
        entries.filter(|(_, value)| *value != Literal::None).map(|(key, value)| (key.as_str(), value))
    }
}

impl Tree for Literal {
    fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { number.as_f64() } else { None }
    }

    fn as_numbers(&self) -> Option<Vec<f64>> {
        match self.as_items() {
            Some([]) => None,
            Some(items) => items.iter().map(Tree::as_number).collect(),
            None => Some(vec![self.as_number()?]),
        }
    }

    fn as_word(&self) -> Option<&str> {
        if let Self::Text(word) | Self::Variant(word, None) = self { Some(word) } else { None }
    }

    fn as_variant(&self) -> Option<(&str, &Literal)> {
        if let Self::Variant(name, Some(inside)) = self { Some((name, inside)) } else { None }
    }

    fn as_items(&self) -> Option<&[Literal]> {
        if let Self::List(items) | Self::Tuple(items) = self { Some(items) } else { None }
    }

    fn items_mut(&mut self) -> Option<&mut Vec<Literal>> {
        if let Self::List(items) | Self::Tuple(items) = self { Some(items) } else { None }
    }

    fn as_entries(&self) -> Option<&Entries> {
        if let Self::Fields(entries) | Self::Map(entries) = self { Some(entries) } else { None }
    }

    fn entries_mut(&mut self) -> Option<&mut Entries> {
        if let Self::Fields(entries) | Self::Map(entries) = self { Some(entries) } else { None }
    }

    fn get(&self, key: &str) -> Option<&Literal> {
        let (_, value) = self.as_entries()?.iter().find(|(name, _)| name == key)?;
        (*value != Self::None).then_some(value)
    }

    fn get_mut(&mut self, key: &str) -> Option<&mut Literal> {
        let (_, value) = self.entries_mut()?.iter_mut().find(|(name, _)| name == key)?;
        (*value != Self::None).then_some(value)
    }

    fn set(&mut self, key: &str, value: Option<Literal>) {
        let Some(entries) = self.entries_mut() else { return };
        match (entries.iter().position(|(name, _)| name == key), value) {
            (Some(index), Some(value)) => entries[index].1 = value,
            (Some(index), None) => drop(entries.remove(index)),
            (None, Some(value)) => entries.push((key.into(), value)),
            (None, None) => {}
        }
    }

    fn at(&self, path: &[Step]) -> Option<&Literal> {
        path.iter().try_fold(self, |value, step| match step {
            Step::Field(key) | Step::Key(key) => value.get(key),
            Step::Item(index) => value.as_items()?.get(*index),
            Step::Variant(wanted) => value.as_variant().filter(|(name, _)| name == wanted).map(|(_, inside)| inside),
        })
    }

    fn at_mut(&mut self, path: &[Step]) -> Option<&mut Literal> {
        path.iter().try_fold(self, |value, step| match (step, value) {
            (Step::Field(key) | Step::Key(key), value) => value.get_mut(key),
            (Step::Item(index), value) => value.items_mut()?.get_mut(*index),
            (Step::Variant(wanted), Self::Variant(name, inside)) if name == wanted => inside.as_deref_mut(),
            _ => None,
        })
    }

    fn put(&mut self, path: &[Step], value: Literal) {
        let Some((step, rest)) = path.split_first() else { return *self = value };
        if let Some(child) = self.at_mut(&path[..1]) {
            return child.put(rest, value);
        }
        let mut child = Self::None;
        child.put(rest, value);
        match step {
            Step::Field(key) | Step::Key(key) if self.as_entries().is_some() => self.set(key, Some(child)),
            Step::Field(key) => *self = Self::Fields(vec![(key.clone(), child)]),
            Step::Key(key) => *self = Self::Map(vec![(key.clone(), child)]),
            Step::Variant(name) => *self = Self::Variant(name.clone(), Some(child.into())),
            Step::Item(_) if *self == Self::None => *self = Self::List(vec![child]),
            // Anything but a list, such as an `Edit` of an inherited one, is left as it is.
            Step::Item(_) => self.items_mut().into_iter().zip([child]).for_each(|(items, child)| items.push(child)),
        }
    }

    fn remove(&mut self, path: &[Step]) -> Option<Literal> {
        let removed = self.at(path)?.clone();
        let (step, above) = path.split_last()?;
        match step {
            Step::Field(key) | Step::Key(key) => self.at_mut(above)?.set(key, None),
            Step::Item(index) => drop(self.at_mut(above)?.items_mut()?.remove(*index)),
            Step::Variant(_) => return None,
        }
        Some(removed)
    }

    fn children(&self) -> Vec<(Step, &Literal)> {
        match self {
            Self::List(items) | Self::Tuple(items) => (0..).map(Step::Item).zip(items).collect(),
            Self::Fields(entries) => entries.iter().map(|(key, value)| (field(key), value)).collect(),
            Self::Map(entries) => entries.iter().map(|(name, value)| (key(name), value)).collect(),
            Self::Variant(name, Some(inside)) => vec![(Step::Variant(name.clone()), inside)],
            _ => Vec::new(),
        }
    }

    fn is_same(&self, other: &Literal) -> bool {
        if let (Some(ours), Some(theirs)) = (self.as_items(), other.as_items()) {
            return ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| ours.is_same(theirs));
        }
        if let (Some(ours), Some(theirs)) = (self.as_entries(), other.as_entries()) {
            let has = |(key, value): &(String, Self)| theirs.iter().any(|(name, it)| name == key && it.is_same(value));
            return ours.len() == theirs.len() && ours.iter().all(has);
        }
        match (self, other) {
            (Self::Number(ours), Self::Number(theirs)) => ours.as_f64() == theirs.as_f64(),
            (Self::Variant(name, Some(ours)), Self::Variant(same, Some(theirs))) => {
                name == same && ours.is_same(theirs)
            }
            _ => self == other || self.as_word().is_some() && self.as_word() == other.as_word(),
        }
    }

    fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Literal)) {
        visit(self);
        match self {
            Self::List(items) | Self::Tuple(items) => items.iter_mut().for_each(|item| item.visit_mut(visit)),
            Self::Fields(entries) | Self::Map(entries) => entries.iter_mut().for_each(|(_, it)| it.visit_mut(visit)),
            Self::Variant(_, Some(inside)) => inside.visit_mut(visit),
            _ => {}
        }
    }
}

/// The step after the last item of any list, where `Tree::put` adds one.
pub const END: Step = Step::Item(usize::MAX);

pub fn field(name: &str) -> Step {
    Step::Field(name.into())
}

pub fn key(name: &str) -> Step {
    Step::Key(name.into())
}

pub fn joined(path: &[Step], more: impl IntoIterator<Item = Step>) -> Vec<Step> {
    path.iter().cloned().chain(more).collect()
}

/// The field, key or variant that a step names.
pub fn name_of(step: &Step) -> Option<&str> {
    match step {
        Step::Field(name) | Step::Key(name) | Step::Variant(name) => Some(name),
        Step::Item(_) => None,
    }
}

/// A whole number is written without a point, as people write it.
pub fn number(value: f64) -> Literal {
    let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
    let fraction = serde_json::Number::from_f64(value).filter(|_| !is_whole);
    Literal::Number(fraction.unwrap_or((value as i64).into()))
}

/// One number by itself, or several as a list.
pub fn numbers(values: &[f64]) -> Literal {
    if let [only] = values { number(*only) } else { Literal::List(values.iter().copied().map(number).collect()) }
}

pub fn tuple(values: &[f64]) -> Literal {
    Literal::Tuple(values.iter().copied().map(number).collect())
}

pub fn text(text: &str) -> Literal {
    Literal::Text(text.into())
}

pub fn word(name: &str) -> Literal {
    Literal::Variant(name.into(), None)
}

pub fn variant(name: &str, inside: Literal) -> Literal {
    Literal::Variant(name.into(), Some(inside.into()))
}

pub fn fields<'a>(entries: impl IntoIterator<Item = (&'a str, Literal)>) -> Literal {
    Literal::Fields(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// To a power of ten that is no more than `step`, so that a drag writes `0.35` and not `0.3499871`.
pub fn rounded(value: f64, step: f64) -> f64 {
    let decimals = (-step.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

/// `base`, or else the first of `base_2`, `base_3` and so on that is free.
pub fn unused_name(base: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = base.rsplit_once('_').filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(base, |(stem, _)| stem);
    let names = [base.to_owned()].into_iter().chain((2..).map(|count| format!("{stem}_{count}")));
    names.into_iter().find(|name| !is_taken(name)).unwrap_or_default()
}
