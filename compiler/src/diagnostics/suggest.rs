//! Wording that helps with a misspelt name.

/// The name in `known` that `name` is most likely a slip for, if any is close enough.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and no one mistypes a name this long.
    if name.len() > 256 {
        return None;
    }
    let plain = |text: &str| -> String {
        text.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
    };
    let wanted = plain(name);
    let allowed = (wanted.chars().count() / 3).max(1);
    let distances = known.into_iter().filter(|known| known.len() <= 2 * name.len() + 8).filter_map(|known| {
        let candidate = plain(known);
        let (short, long) = if candidate.len() < wanted.len() { (&candidate, &wanted) } else { (&wanted, &candidate) };
        let distance = strsim::osa_distance(&wanted, &candidate);
        let is_part = short.len() >= 4 && (long.starts_with(short.as_str()) || long.ends_with(short.as_str()));
        (distance <= allowed && distance < long.chars().count() || is_part).then_some((distance, known))
    });
    distances.min().map(|(_, known)| known)
}

/// `a, b and c`, cut short when there are many.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    const MOST: usize = 24;
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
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
