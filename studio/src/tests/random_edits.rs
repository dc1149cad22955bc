//! Random edits, and then their undos.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use eframe::egui::{Key, PointerButton, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use fwc_compiler::Compiler;
use fwc_compiler::analysis::Analysis;
use fwc_compiler::analysis::forms::Outline;
use fwc_runtime::Rng;
use tempfile::TempDir;

use super::{SPARKS, Session};
use crate::document::{Definition, Files};
use crate::graph::offers::{Seed, offers};
use crate::graph::{self, Scope, wiring};
use crate::library::{EFFECTS, Library, SUBGRAPHS};
use crate::parts;
use crate::timeline::lanes;
use crate::tree::{Literal, Step, Tree, field, joined, key, number};

const EDITS_OF_EACH: usize = 12;

fn pick<'a, T>(rng: &mut Rng, among: &'a [T]) -> Option<&'a T> {
    among.get(rng.next_u64() as usize % among.len().max(1))
}

/// Changes `value` as a control would. Returns whether that may take comments with it.
fn edit(library: &Library, definition: &Definition, value: &mut Literal, rng: &mut Rng) -> Option<bool> {
    let old = &definition.value;
    let all: Vec<_> = parts::all(old).collect();
    let (sort, part) = (rng.next_u64() % 12, pick(rng, &all));
    match (sort, part) {
        (0, Some((group, name, _))) => return parts::duplicate(value, group, name).map(|_| false),
        (1, Some((group, name, _))) => {
            parts::remove(value, group, name);
            return Some(true);
        }
        (2, Some((group, name, _))) => {
            return parts::rename(library, value, &[field(group), key(name)], &format!("{name} \"é\""))
                .ok()
                .map(|()| false);
        }
        (3, Some(_)) => {
            let all = lanes::lanes(old);
            let owner = &pick(rng, &all)?.owner;
            return lanes::add(value, owner, pick(rng, &lanes::additions(old, owner))?, 0.25).map(|_| false);
        }
        _ => {}
    }
    if part.is_none() && definition.name.kind == EFFECTS {
        return None;
    }
    let stage = field(pick(rng, &["spawn", "update", "render"])?);
    let path: Vec<Step> = part.map_or(Vec::new(), |(group, name, _)| joined(&[field(group), key(name)], [stage]));
    let (scope, graph) = (Scope::new(library, old, &path)?, value.at_mut(&path)?);
    let mut inputs = Vec::new();
    scope.walk(&mut |address, input| inputs.push((address.to_vec(), input.port.clone(), input.value.clone())));
    inputs.retain(|(_, port, _)| port.takes_wires() && !port.label.contains(' '));
    let (address, port, held) = pick(rng, &inputs)?;
    match (sort, held) {
        (4 | 5, Some(held)) => {
            graph::set(graph, address, Some(pick(rng, &offers(&scope, port, Seed::Kept(held)))?.value.clone()))
        }
        (6 | 7, _) => {
            *graph = wiring::connect(&scope, &pick(rng, &inputs).filter(|it| it.2.is_some())?.0, None, address).ok()?
        }
        (8, Some(_)) => {
            *graph = wiring::delete(&scope, address, port);
            return Some(true);
        }
        (9, Some(_)) if wiring::name_at(address).is_none() => wiring::disconnect(graph, address, port),
        (_, None | Some(Literal::Number(_))) => {
            graph::set(graph, address, Some(number((rng.next_u64() % 2000) as f64 / 8.0 - 50.0)))
        }
        _ => return None,
    }
    Some(false)
}

fn comments(bytes: &[u8]) -> Vec<String> {
    str::from_utf8(bytes).unwrap().lines().filter_map(|line| Some(line.split_once("// ")?.1.to_owned())).collect()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().into(), fs::read(path).unwrap())).collect()
}

#[test]
fn undoing_random_edits_leaves_every_sample_file_as_it_was() {
    let (folder, mut sample) =
        (TempDir::new().unwrap(), contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../content/effects")));
    let heirs = r#"(effects: { "x1": (extends: "campfire"), "x2": (extends: ["x1", "explosion"], seed: 2) })"#;
    sample.insert("heirs.ron".into(), heirs.into());
    sample.insert(
        "heirs.json".into(),
        r#"{ "effects": { "x3": { "extends": "fireworks" }, "x4": { "extends": "fountain" } } }"#.into(),
    );
    sample.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());

    let mut analysis = Analysis::new(Compiler::new([folder.path()]));
    let (library, mut files, mut rng) = (Library::gather(&mut analysis, None), Files::default(), Rng::from_seed(23));
    let mut history = Vec::new();
    let all = [EFFECTS, SUBGRAPHS].into_iter().flat_map(|kind| library.outlines(kind).iter().map(move |it| (kind, it)));
    for (kind, outline @ Outline { id, .. }) in all {
        let open =
            |files: &mut Files| Definition::open(&library.schema, kind, outline, &mut |path| files.read(path)).unwrap();
        let mut definition = open(&mut files);
        for _ in 0..EDITS_OF_EACH {
            let mut value = definition.value.clone();
            let Some(may_lose_comments) = edit(&library, &definition, &mut value, &mut rng) else { continue };
            let (before, after) = (files.read(&definition.file).unwrap(), definition.with_value(&value));
            let after = after.unwrap_or_else(|error| panic!("{error}\n{:?}\n{value:?}", definition.value));
            let kept = comments(&after);
            assert!(may_lose_comments || comments(&before).iter().all(|it| kept.contains(it)), "{id} lost a comment");
            if *before != after {
                files.edit(&definition.file, after.into(), None).unwrap();
                files.end_step();
                history.push((definition.file.clone(), before));
            }
            definition = open(&mut files);
            assert!(definition.value.is_same(&value), "{id}");
        }
        // The compiler reads the text with its own parser, and inherits by its own rule.
        analysis.set_bytes(&definition.file, Some(files.read(&definition.file).unwrap().to_vec()));
        let resolved = analysis.value(&definition.name, &[]).unwrap().value;
        ["extends", "abstract", "was"].into_iter().for_each(|name| definition.value.set(name, None));
        assert!(
            resolved.as_ref().is_some_and(|it| it.is_same(&definition.value)),
            "{}\n{resolved:?}",
            definition.source()
        );
    }
    files.save().unwrap();
    let edited = contents(folder.path());
    let untouched: Vec<_> = sample.keys().filter(|name| edited[*name] == sample[*name]).collect();
    assert!(history.len() > 200 && untouched == ["quality.ron"], "{} edits missed {untouched:?}", history.len());

    for (path, before) in history.into_iter().rev() {
        files.undo(&mut None);
        assert_eq!(files.read(&path).unwrap(), before);
    }
    files.save().unwrap();
    assert!(contents(folder.path()) == sample);
}

#[test]
fn undoing_random_clicks_and_drags_leaves_the_file_as_it_was() {
    let (mut session, mut rng) = (Session::new(SPARKS), Rng::from_seed(5));
    // These lead away from the effect, or open a question that wants typing.
    let is_avoided = |label: &str| {
        ["View", "New", "Rename", "Name", "Stage", "Text", "Options of whole", "effects/", "Undo"]
            .iter()
            .any(|it| label.starts_with(it))
    };
    for step in 0..90 {
        let controls = session.harness.query_all_by(|node| {
            matches!(node.role(), Role::Button | Role::SpinButton | Role::ComboBox | Role::CheckBox)
                && !is_avoided(&node.label().unwrap_or_default())
        });
        let places: Vec<_> =
            controls.filter(|it| !it.accesskit_node().is_disabled()).map(|it| session.place_of(&it)).collect();
        let [from, to] = [(); 2].map(|()| *pick(&mut rng, &places).unwrap());
        match step % 3 {
            0 => session.drag_between(from, from + vec2(45.0, -20.0)),
            1 => session.drag_between(from, to),
            _ => {
                session.click_at(from, PointerButton::Primary);
                // Where a menu or a search has just opened.
                session.click_at(from + vec2(0.0, 20.0 + (rng.next_u64() % 90) as f32), PointerButton::Primary);
                session.harness.key_press(Key::Escape);
            }
        }
        assert!(!session.says("cannot be written"), "at step {step}");
    }
    session.shortcut(Key::S);
    let mut undos = 0;
    while session.studio().files.can_undo() {
        session.studio().files.undo(&mut None);
        undos += 1;
    }
    assert!(undos > 12 && session.on_disk("a.ron") != SPARKS, "{undos}");
    session.settle();
    assert_eq!(session.saved("a.ron"), SPARKS);
}
