//! The analysis layer, which the language server, `fwc uses` and `fwc rename` all call.

mod completion;
mod edits;
mod fixes;
mod hover;
mod navigation;
mod rename;
mod rename_tables;
mod renamed_sample;
mod typing;

use std::path::{Path, PathBuf};

use fwc_compiler::analysis::{Analysis, DefinitionName, Edit};
use fwc_compiler::{Compiler, Disk, Memory, Sources};

/// Marks the cursor in a test's text.
const CURSOR: char = '‸';

/// What most tests refer to.
const BASE: (&str, &str) = (
    "content/base.ron",
    r#"(
    damage_types: { "fire": (), "frost": () },
    constants: { "ten": (value: 10) },
    items: { "gem": (external: true), "template": (abstract: true) },
    weapons: {
        "rifle": (rounds_per_minute: 600, damage: (type: "fire", base: 20), fire_mode: Auto, delivery: Hitscan(max_range: 9)),
    },
)"#,
);

/// Files in memory, with the cursor in one of them.
struct Game {
    analysis: Analysis,
    memory: Memory,
    path: PathBuf,
    text: String,
    offset: usize,
}

impl Game {
    /// A path's first part is its content folder.
    fn new(files: &[(&str, &str)]) -> Self {
        let (memory, mut folders) = (Memory::default(), Vec::new());
        for (path, text) in files {
            memory.insert(path, text.replace(CURSOR, ""));
            folders.extend(path.split('/').next().filter(|folder| !folders.contains(folder)));
        }
        let (path, text) = files.iter().find(|(_, text)| text.contains(CURSOR)).unwrap_or(&files[0]);
        let analysis = Analysis::new(Compiler::new(folders).sources(memory.clone()));
        Self {
            analysis,
            memory,
            path: path.into(),
            text: text.replace(CURSOR, ""),
            offset: text.find(CURSOR).unwrap_or(0),
        }
    }

    /// `BASE`, and one more file, which is JSON if it starts with a brace.
    fn with(text: &str) -> Self {
        Self::new(&[BASE, (if text.starts_with('{') { "content/a.json" } else { "content/a.ron" }, text)])
    }
}

fn name(text: &str) -> DefinitionName {
    let (kind, id) = text.split_once('/').unwrap();
    DefinitionName { kind: kind.into(), id: id.into() }
}

fn applied(text: &str, edits: &[Edit]) -> String {
    let mut text = text.to_owned();
    for edit in edits.iter().rev() {
        text.replace_range(edit.location.range(), &edit.text);
    }
    text
}

/// Every file of the sample game, under `content`.
fn sample_files() -> Vec<(PathBuf, Vec<u8>)> {
    let folder = fwc_tests::repository("content");
    let mut names = Disk.list(&folder).unwrap();
    names.sort();
    names.iter().map(|name| (Path::new("content").join(name), std::fs::read(folder.join(name)).unwrap())).collect()
}

fn is_ron_or_json(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "ron" || ending == "json")
}
