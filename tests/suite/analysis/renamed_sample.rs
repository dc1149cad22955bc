//! Mentions and renames in the sample game, with the build as the oracle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fwc_compiler::analysis::{Analysis, DefinitionName, Mention, Role};
use fwc_compiler::{Build, Compiler, Location, Memory, contents, describe, locale_listing};
use fwc_runtime::Bundle;
use fwc_tests::{built, rendered, sample_game};

use super::{is_ron_or_json, sample_files};

/// It sorts before every letter, so an id that gains it keeps its place in the bundle.
const MARK: &str = "!";

fn sample() -> (Analysis, Memory) {
    let memory = Memory::default();
    sample_files().into_iter().for_each(|(path, bytes)| memory.insert(path, bytes));
    (Analysis::new(Compiler::new(["content"]).sources(memory.clone())), memory)
}

fn names(analysis: &mut Analysis) -> Vec<DefinitionName> {
    let mut names = Vec::new();
    for kind in Vec::from_iter(analysis.kinds().into_iter().map(String::from)) {
        names.extend(analysis.ids(&kind).into_iter().map(|id| DefinitionName { kind: kind.clone(), id: id.into() }));
    }
    names
}

/// Every definition as the bundle holds it, without the marks.
fn described(bundle: &Bundle, has_locales: bool) -> Vec<String> {
    let mut all = Vec::new();
    for (kind, ids) in contents(bundle).into_iter().chain(locale_listing(bundle).filter(|_| has_locales)) {
        let line = |id: &String| format!("{kind}/{id}: {}", describe(bundle, &kind, id).unwrap()).replace(MARK, "");
        all.extend(ids.iter().map(line));
    }
    all
}

#[track_caller]
fn assert_is_the_sample_game(build: &Build, has_locales: bool) {
    let [renamed, original] = [build, sample_game()].map(|build| described(&built(build), has_locales));
    assert_eq!(renamed.len(), original.len());
    renamed.iter().zip(&original).for_each(|(renamed, original)| assert_eq!(renamed, original));
}

/// The sample game, with the mark in each of these mentions.
fn build_with_marks<'a>(mentions: impl Iterator<Item = &'a Mention>) -> Build {
    let mut quotes: BTreeMap<&Path, BTreeSet<usize>> = BTreeMap::new();
    for Mention { location, .. } in mentions {
        quotes.entry(location.file()).or_default().insert(location.range().end - 1);
    }
    let memory = Memory::default();
    for (path, mut bytes) in sample_files() {
        for quote in quotes.get(&*path).into_iter().flatten().rev() {
            bytes.splice(quote..quote, MARK.bytes());
        }
        memory.insert(path, bytes);
    }
    // The translations keep their keys, so too little is translated.
    Compiler::new(["content"]).sources(memory).forgive("expectation-broken").build()
}

#[test]
fn the_mentions_are_the_references_that_the_build_follows() {
    let (mut analysis, _) = sample();
    let mut mentions = Vec::new();
    for name in names(&mut analysis) {
        let mut own = analysis.mentions(&name);
        own.retain(|mention| mention.role != Role::Translation);
        if own.iter().all(|mention| is_ron_or_json(mention.location.file())) {
            mentions.extend(own);
        }
    }
    // None is missed, since the game is the same when they all change.
    assert_is_the_sample_game(&build_with_marks(mentions.iter()), false);

    // None is plain text, since each is an error when it changes alone. The build reads an id in a graph or in a `By`
    // only while it lowers a definition, which it does not do after another error.
    mentions.retain(|mention| mention.role != Role::Definition);
    let line = |location: &Location| (location.file().to_owned(), location.line());
    let broken = build_with_marks(mentions.iter());
    let errors = broken.diagnostics().iter().filter(|diagnostic| diagnostic.code == "unknown-id");
    let mut errors: Vec<(PathBuf, _)> = errors.map(|diagnostic| line(&diagnostic.location)).collect();
    for mention in &mentions {
        let is_in_graph = mention.within.as_ref().is_some_and(|it| ["effects", "subgraphs"].contains(&&*it.kind));
        match errors.iter().position(|error| *error == line(&mention.location)) {
            Some(index) => _ = errors.swap_remove(index),
            None => assert!(is_in_graph || mention.path.ends_with("By.input"), "{mention:?}"),
        }
    }
    assert!(mentions.len() > 400, "{}", mentions.len());
}

/// Some of the definitions, one after another. With `FWC_EVERY_RENAME`, all of them.
#[test]
fn renamed_content_builds_to_the_same_game() {
    let (mut analysis, memory) = sample();
    let step = if std::env::var_os("FWC_EVERY_RENAME").is_some() { 1 } else { 25 };
    let names = Vec::from_iter(names(&mut analysis).into_iter().step_by(step));
    // A mistake elsewhere is no obstacle to a rename, and spares this test the mission proof after each one.
    let mistake = Path::new("content/mistake.ron");
    analysis.set_text(mistake, Some(r#"(currencies: { "mistake": (no_such_field: 1) })"#));
    let mut renamed = 0;
    for name in names.iter().filter(|name| name.to_string() != "stats/armor") {
        let rename = analysis.rename(name, &format!("{}{MARK}", name.id));
        let rename = rename.unwrap_or_else(|error| panic!("{name}: {error:#?}"));
        assert!(rename.warnings.is_empty(), "{name}: {:#?}", rename.warnings);
        if rename.cells.is_empty() {
            renamed += 1;
            for file in rename.files {
                memory.insert(&file.path, file.after);
                analysis.mark_changed(&file.path);
            }
        }
    }
    analysis.set_text(mistake, None);
    assert_eq!(rendered(analysis.check()), rendered(sample_game()));
    assert_is_the_sample_game(analysis.check(), true);
    eprintln!("{renamed} of {} definitions were renamed", names.len());
    assert!(renamed * 4 > names.len() * 3);
}
