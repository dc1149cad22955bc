//! Wording that helps with a misspelt name.

use unicode_script::{Script, UnicodeScript};

/// The name in `known` that `name` is most likely a slip for, if any is close enough.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and no one mistypes a name this long.
    if name.len() > 256 {
        return None;
    }
    let wanted = plain(name);
    let allowed = (wanted.chars().count() / 3).max(1);
    let distances = known.into_iter().filter(|known| known.len() <= 2 * name.len() + 8).filter_map(|known| {
        let candidate = plain(known);
        let (short, long) = if candidate.len() < wanted.len() { (&candidate, &wanted) } else { (&wanted, &candidate) };
        let distance = edit_distance(&wanted, &candidate);
        let is_part = short.len() >= 4 && (long.starts_with(short.as_str()) || long.ends_with(short.as_str()));
        let is_close = distance <= allowed && distance < long.chars().count();
        (is_close || is_part || look_alike(name, known)).then_some((distance, known))
    });
    distances.min().map(|(_, known)| known)
}

/// `Top Speed`, `top-speed` and `TOP_SPEED` are one name.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| !c.is_whitespace() && !matches!(c, '_' | '-')).flat_map(char::to_lowercase).collect()
}

/// Ids often share long beginnings and endings, which add nothing to the distance and most of its cost.
fn edit_distance(a: &str, b: &str) -> usize {
    let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = a.chars().zip(b.chars()).map_while(shared).sum();
    let (a, b) = (&a[start..], &b[start..]);
    let end: usize = a.chars().rev().zip(b.chars().rev()).map_while(shared).sum();
    strsim::osa_distance(&a[..a.len() - end], &b[..b.len() - end])
}

/// Finds the nearest of many names, many times over, at a cost that does not grow with their number.
pub struct Suggester<'a> {
    known: Vec<&'a str>,
    /// Each name by its plain form, and by that reversed. They are sorted when first needed.
    indexes: Option<[Vec<(String, &'a str)>; 2]>,
    /// How many more names may be compared in searches of the whole list.
    comparisons_left: usize,
}

impl<'a> Suggester<'a> {
    const MAX_COMPARISONS: usize = 20_000;
    const NEIGHBOURS: usize = 2;

    pub fn new(known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { known: known.into_iter().collect(), indexes: None, comparisons_left: Self::MAX_COMPARISONS }
    }

    pub fn nearest(&mut self, name: &str) -> Option<&'a str> {
        if let Some(left) = self.comparisons_left.checked_sub(self.known.len()) {
            self.comparisons_left = left;
            return nearest(name, self.known.iter().copied());
        }
        // One slip leaves the start or the end of a name as it should be.
        let keys: [fn(&str) -> String; 2] = [plain, |name| plain(name).chars().rev().collect()];
        let indexes = self.indexes.get_or_insert_with(|| {
            keys.map(|key| {
                let mut index: Vec<_> = self.known.iter().map(|name| (key(name), *name)).collect();
                index.sort_unstable();
                index
            })
        });
        let neighbours = indexes.iter().zip(keys).flat_map(|(index, key)| {
            let key = key(name);
            let at = index.partition_point(|(other, _)| *other < key);
            &index[at.saturating_sub(Self::NEIGHBOURS)..index.len().min(at + Self::NEIGHBOURS)]
        });
        nearest(name, neighbours.map(|(_, name)| *name))
    }
}

/// A label for `name`. Where the two look the same, it names the character that differs.
pub fn did_you_mean(name: &str, nearest: &str) -> String {
    match hidden_difference(name, nearest) {
        Some(difference) => format!("did you mean {nearest:?}? {difference}"),
        None => format!("did you mean {nearest:?}?"),
    }
}

/// What a name looks like: letters that are drawn alike become one, and invisible ones go.
pub fn appearance(name: &str) -> String {
    let is_invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    unicode_security::skeleton(name).filter(|c| !is_invisible(c)).collect()
}

fn look_alike(a: &str, b: &str) -> bool {
    !(a.is_ascii() && b.is_ascii()) && appearance(a) == appearance(b)
}

/// For two names that look the same, a sentence that names a character in which they differ.
pub fn hidden_difference(this: &str, that: &str) -> Option<String> {
    if !look_alike(this, that) {
        return None;
    }
    let only_in = |a: &str, b: &str| a.chars().find(|c| !c.is_ascii() && !b.contains(*c));
    match (only_in(this, that), only_in(that, this)) {
        (Some(c), _) => Some(format!("This one has {}", character(c))),
        (None, Some(c)) => Some(format!("That one has {}", character(c))),
        (None, None) => None,
    }
}

/// Names a character that may be mistaken for another, or not seen at all.
pub fn character(c: char) -> String {
    let code = format!("U+{:04X}", u32::from(c));
    match c.script() {
        _ if c.is_whitespace() => format!("a special space ({code})"),
        Script::Inherited if !matches!(c, '\u{200c}' | '\u{200d}') => format!("a separate accent ({code})"),
        _ if c.escape_debug().len() > 1 => format!("an invisible character ({code})"),
        Script::Common | Script::Unknown => format!("the character `{c}` ({code})"),
        script => format!("the {} letter `{c}` ({code})", script.full_name()),
    }
}

/// `a, b and c`, cut short when there are many.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    const MAX_SHOWN: usize = 24;
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(MAX_SHOWN).map(|item| item.to_string()).collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} {conjunction} {last}", shown.join(", ")) }
}

/// `"a" -> "b" -> "a"`, with the middle of a long path left out.
pub fn path<'a>(ids: impl IntoIterator<Item = &'a str>) -> String {
    let mut steps: Vec<_> = ids.into_iter().map(|id| format!("{id:?}")).collect();
    if steps.len() > 12 {
        let hidden = 6..steps.len() - 4;
        steps.splice(hidden.clone(), [format!("({} more)", hidden.len())]);
    }
    steps.join(" -> ")
}
