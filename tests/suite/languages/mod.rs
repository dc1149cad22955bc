//! Translations: PO files into the bundle, and texts out of a `Locale`.

mod every_text;
mod mistakes;
mod playing;
mod updating;

use std::fmt::Write;

use fwc_compiler::{Build, Compiler, Memory};

const GAME: &str = r#"(
    items: {
        "gem": (name: "Gem", description: "Worth {count} coins.", external: true),
        "ore": (external: true),
    },
    quests: { "rescue": (title: "Rescue", lines: [(id: "hello", say: "Hello"), (say: "Bye")]) },
)"#;

const QUESTS: &str = r#"{
  "x-fwc-table": "quests",
  "properties": {
    "title": { "type": "string", "x-text": true, "description": "Shown in\nthe log." },
    "hint": { "type": "string", "x-text": true, "default": "Ask around." },
    "lines": { "items": { "properties": { "id": { "type": "string" }, "say": { "x-text": true } } } }
  }
}"#;

/// A PO file with these entries: `msgctxt`, `msgid` and `msgstr`.
fn po(language: &str, entries: &[[&str; 3]]) -> String {
    let mut text = format!("msgid \"\"\nmsgstr \"\"\n\"Language: {language}\\n\"\n");
    for [context, source, translation] in entries {
        _ = write!(text, "\nmsgctxt {context:?}\nmsgid {source:?}\nmsgstr {translation:?}\n");
    }
    text
}

/// Builds `GAME` and `files`, which may replace it. A path's first part is its content folder.
fn build<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Build {
    let memory = Memory::default();
    memory.insert("content/game.ron", GAME);
    memory.insert("content/quests.schema.json", QUESTS);
    let mut folders = vec!["content"];
    for (path, bytes) in files {
        memory.insert(path, bytes.as_ref());
        folders.extend(path.split('/').next().filter(|folder| !folders.contains(folder)));
    }
    Compiler::new(folders).sources(memory).list_texts().build()
}
