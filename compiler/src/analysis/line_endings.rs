//! Keeping the carriage returns that end a line by themselves, which the compiler reads as line feeds.

use crate::syntax::edit::Splice;

/// A file's text with its own line endings. Its offsets are those of the text that the compiler reads.
pub fn written_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Gives the lines in each splice the endings that `written` has from there on, or else its last one.
pub fn keep_line_endings(splices: &mut [Splice], written: &str) {
    if line_endings(written).all(|ending| ending != "\r") {
        return;
    }
    let last = line_endings(written).last().unwrap_or("\r");
    for splice in splices.iter_mut().filter(|splice| splice.text.contains('\n')) {
        let mut endings = line_endings(written.get(splice.range.start..).unwrap_or_default());
        let mut text = String::new();
        for (index, line) in splice.text.replace("\r\n", "\n").split('\n').enumerate() {
            if index > 0 {
                text += endings.next().unwrap_or(last);
            }
            text += line;
        }
        splice.text = text;
    }
}

fn line_endings(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(['\r', '\n']).filter_map(|(at, ending)| match ending {
        "\r" if text[at..].starts_with("\r\n") => Some("\r\n"),
        "\n" if text[..at].ends_with('\r') => None,
        _ => Some(ending),
    })
}
