//! The playthrough that is recorded when a format version is frozen.

use fwc_runtime::Bundle;

use super::{Facts, Format, PARTS, Part, Session};

/// The frame before which the saves are made.
pub const SAVED_AT: u32 = 134;

/// Each way of saving a part, and its file within a game's folder.
pub fn save_files(part: &Part) -> [(Format, String); 2] {
    [(Format::Json, "json"), (Format::Postcard, "postcard")]
        .map(|(format, ending)| (format, format!("saves/{}.{ending}", part.name)))
}

/// Where a session stands when it is saved, and after playing on from there.
pub fn facts_from_save(session: &mut dyn Session) -> Facts {
    let saved = session.facts().into_iter().map(|fact| format!("when saved, {fact}"));
    session.play(SAVED_AT..SAVED_AT + 100);
    saved.chain(session.facts().into_iter().map(|fact| format!("10 s later, {fact}"))).collect()
}

/// What a bundle holds, and what comes of playing it.
pub fn facts(bundle: &Bundle) -> Facts {
    let mut facts = Facts::new();
    for part in PARTS {
        (part.survey)(bundle, &mut facts);
        let mut session = (part.start)(bundle);
        session.play(0..SAVED_AT);
        facts.extend(facts_from_save(&mut *session));
    }
    facts
}
