//! An input is the name of one of a game's files, a line feed, and what that file now holds. One compiler rebuilds
//! for every input, as `fwc watch` does.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use fwc_compiler::{Build, Compiler, Memory, Severity};
use fwc_runtime::effects::Effect;
use fwc_runtime::{Bundle, Rng};

use super::{Target, mutate};
use crate::playthrough::PARTS;

type Files = BTreeMap<String, Vec<u8>>;

const LONGEST_SEED: usize = 12 << 10;
const EFFECT_FILE: &str = "game/edited.ron";

/// A file is refused with a diagnostic that can be shown, or builds a bundle that plays.
pub struct Sources {
    files: Files,
    seeds: Vec<(String, Vec<u8>)>,
    memory: Memory,
    compiler: Compiler,
    /// The last input's file, which has since been put back.
    mended: Option<String>,
    unedited: Bundle,
}

impl Sources {
    /// Any file of the sample game. Its effects, which are slow to compile, are each a light.
    pub fn of_sample_game() -> Self {
        let mut files = sample_files();
        files.retain(|_, bytes| !has_effects(bytes));
        let effects = crate::sample_game().bundle().unwrap().all::<Effect>();
        let light = r#"(lights: { "glow": (intensity: 1, range: 1) })"#;
        let lights: String = effects.map(|effect| format!("{:?}: {light},\n", effect.id())).collect();
        files.insert(EFFECT_FILE.into(), format!("(effects: {{\n{lights}}})").into());
        files.insert("game/fwc.ron".into(), r#"(exclude: ["drafts/*"], limits: (drops_per_roll: 1000))"#.into());
        let seeds = files.clone().into_iter().filter(|(_, bytes)| bytes.len() < LONGEST_SEED).collect();
        Self::new(files, seeds)
    }

    /// One file of effects, beside the sample game's subgraphs, textures and models.
    pub fn of_sample_effects() -> Self {
        let (effects, mut files): (Files, Files) =
            sample_files().into_iter().partition(|(_, bytes)| has_effects(bytes));
        files.retain(|name, _| {
            name.starts_with("game/art/") && !name.ends_with("packs.ron") || name.ends_with("shared.ron")
        });
        files.insert(EFFECT_FILE.into(), Vec::new());
        let texts = effects.into_iter().filter(|(name, _)| name.ends_with(".ron"));
        let texts: Vec<_> = texts.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
        let seeds = texts.iter().flat_map(|text| lone_emitters(text)).chain(texts.iter().cloned());
        let seeds = seeds.map(|text| (EFFECT_FILE.into(), text.into())).collect();
        Self::new(files, seeds)
    }

    fn new(files: Files, seeds: Vec<(String, Vec<u8>)>) -> Self {
        let memory = Memory::default();
        files.iter().for_each(|(name, bytes)| memory.insert(name, &**bytes));
        let mut compiler = Compiler::new(["game"]).sources(memory.clone()).threads(NonZeroUsize::MIN);
        let build = compiler.build();
        let unedited = build.bundle().unwrap_or_else(|| panic!("{}", build.diagnostics()[0])).clone();
        Self { files, seeds, memory, compiler, mended: None, unedited }
    }

    /// Plays the parts whose kinds the file mentions. Any file may hold rows of a table.
    fn play(&self, bundle: &Bundle, text: &[u8]) {
        let text = String::from_utf8_lossy(text);
        let is_edited = |kinds: &[&str]| kinds.iter().any(|kind| text.contains(kind)) || kinds == ["tables"];
        let parts = PARTS.iter().filter(|part| *bundle != self.unedited && is_edited(part.kinds));
        parts.for_each(|part| super::exercise(part, bundle).unwrap());
    }
}

/// With no lines of comment, where a change would test nothing.
fn sample_files() -> Files {
    let file = |path: &std::path::Path| {
        let name = path.strip_prefix(crate::repository("content")).unwrap().to_str().unwrap().replace('\\', "/");
        let bytes = match String::from_utf8(std::fs::read(path).unwrap()) {
            Ok(text) => {
                text.split_inclusive('\n').filter(|line| !line.trim().starts_with("//")).collect::<String>().into()
            }
            Err(binary) => binary.into_bytes(),
        };
        (format!("game/{name}"), bytes)
    };
    crate::sample_game().dependencies().map(file).collect()
}

fn has_effects(file: &[u8]) -> bool {
    str::from_utf8(file).is_ok_and(|text| text.contains("\n    effects: {") || text.contains("\"effects\": {"))
}

/// An effect for each emitter of a file that is indented as the sample game is. Those compile quickest.
fn lone_emitters(text: &str) -> impl Iterator<Item = String> {
    let blocks = text.split("\n                \"").filter_map(|rest| rest.split_once("\n                ),"));
    let emitters = blocks.map(|(block, _)| block).filter(|block| block.contains("spawn:"));
    emitters.map(|emitter| format!("(effects: {{ \"e\": (emitters: {{\n\"{emitter}\n)}})}})"))
}

fn assert_explained(build: &Build) {
    for diagnostic in build.diagnostics() {
        let shown = diagnostic.to_string();
        assert!(diagnostic.code != "internal", "{shown}");
    }
    assert_eq!(build.bundle().is_some(), build.count(Severity::Error) == 0);
}

impl Target for Sources {
    fn seeds(&self) -> Vec<Vec<u8>> {
        self.seeds.iter().map(|(name, bytes)| [name.as_bytes(), b"\n", bytes].concat()).collect()
    }

    fn mutate(&self, input: &mut Vec<u8>, rng: &mut Rng) {
        let Some(name_end) = input.iter().position(|byte| *byte == b'\n') else { return };
        let mut file = input.split_off(name_end + 1);
        if str::from_utf8(&file).is_ok() {
            mutate::text(&mut file, rng)
        } else {
            mutate::binary(&mut file, rng)
        }
        input.append(&mut file);
    }

    fn run(&mut self, input: &[u8]) -> bool {
        let mut halves = input.splitn(2, |byte| *byte == b'\n');
        let name = String::from_utf8_lossy(halves.next().unwrap_or_default()).into_owned();
        let Some((original, edited)) = self.files.get(&name).zip(halves.next()) else { return false };
        self.memory.insert(&name, edited);
        let changed: Vec<_> = self.mended.replace(name.clone()).into_iter().chain([name.clone()]).collect();
        let build = self.compiler.rebuild(&changed);
        self.memory.insert(&name, &**original);

        assert_explained(&build);
        build.bundle().inspect(|bundle| self.play(bundle, edited)).is_some()
    }
}
