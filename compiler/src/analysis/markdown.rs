//! Writing authors' text into Markdown so that it stays text.

/// A run of backticks that is longer than any in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// `text` as code within a line.
pub fn code_span(text: &str) -> String {
    let (fence, space) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", text.replace(char::is_control, " "))
}

pub fn code_block(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}text\n{text}\n{fence}")
}

/// fwc's own descriptions are Markdown. Those in a game's schemas are not.
pub fn description(text: &str, is_built_in: bool) -> String {
    if is_built_in {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>#|~&!".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Joins those that are not empty.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
