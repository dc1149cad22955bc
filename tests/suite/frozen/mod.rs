//! Files from each released format version. When one of these tests fails, the code is wrong, and never the files.
//! A result that was corrected on purpose is listed in `differences/`.

mod differences;
mod first_module;
mod names;

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use differences::Differences;
use fwc_compiler::Compiler;
use fwc_runtime::Bundle;
use fwc_runtime::render::ShaderTier;
use fwc_tests::built;
use fwc_tests::frozen::{Glimpse, facts, facts_from_save, folder, glimpses, read_bundle, save_files};
use fwc_tests::gpu::{Setup, Stage};
use fwc_tests::playthrough::PARTS;

struct Game {
    version: u32,
    name: &'static str,
    folder: PathBuf,
    /// As it was frozen.
    bundle: Bundle,
    /// Its content, compiled today.
    rebuilt: Bundle,
}

/// For each version: the sample game, and the game that has generated code.
static VERSIONS: LazyLock<Vec<[Game; 2]>> = LazyLock::new(|| {
    let versions = (1..).take_while(|version| *version == 1 || folder(*version, "").exists());
    versions.map(|version| ["sample", "generated"].map(|game| Game::open(version, game))).collect()
});

impl Game {
    fn open(version: u32, name: &'static str) -> Self {
        let folder = folder(version, name);
        let bundle = Bundle::open(read_bundle(&folder).unwrap()).unwrap();
        Self { version, name, bundle, rebuilt: built(&Compiler::new([folder.join("content")]).build()), folder }
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    /// A later release may find more facts than were recorded. `bundle` and `how` are as in `differences.rs`.
    #[track_caller]
    fn assert_met(&self, found: &[String], bundle: &str, how: &str) {
        let is_about_a_save = |fact: &str| fact.starts_with("when saved, ") || fact.starts_with("10 s later, ");
        let recorded = self.text("facts.txt");
        let mut wanted: Vec<_> = recorded.lines().filter(|fact| how == "played" || is_about_a_save(fact)).collect();
        assert!(!wanted.is_empty());

        let holds: HashSet<_> = found.iter().map(String::as_str).collect();
        let differences = Differences::read(self.version, [self.name, bundle, how]);
        let mut wrong = Vec::new();
        for fact in &differences.removed {
            if holds.contains(fact.as_str()) || !wanted.contains(&fact.as_str()) {
                wrong.push(format!("listed as changed, but it holds or was never recorded: {fact}"));
            }
        }
        wanted.retain(|fact| !differences.removed.iter().any(|removed| removed == fact));
        wanted.extend(differences.added.iter().map(String::as_str));
        wrong.extend(wanted.iter().filter(|fact| !holds.contains(*fact)).map(|fact| format!("- {fact}")));
        if !wrong.is_empty() {
            let new = found.iter().filter(|fact| !wanted.contains(&fact.as_str()));
            wrong.extend(new.map(|fact| format!("+ {fact}")));
            panic!("facts of version {} differ\n[{} {bundle} {how}]\n{}", self.version, self.name, wrong.join("\n"));
        }
    }

    #[track_caller]
    fn assert_draws_as_it_did(&self, setup: &Setup) {
        let (found, recorded) = (glimpses(&self.bundle, setup), self.text("pictures.jsonl"));
        let recorded: Vec<Glimpse> = recorded.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(found.len(), recorded.len());
        for (found, recorded) in found.iter().zip(&recorded) {
            assert!(recorded.lit > 0 && recorded.resembles(found), "{found:?} was {recorded:?}");
        }
    }
}

#[test]
fn each_bundle_holds_and_plays_what_it_did() {
    VERSIONS.iter().flatten().for_each(|game| game.assert_met(&facts(&game.bundle), "frozen", "played"));
}

#[test]
fn each_game_s_content_builds_and_means_what_it_did() {
    VERSIONS.iter().flatten().for_each(|game| game.assert_met(&facts(&game.rebuilt), "rebuilt", "played"));
}

#[test]
fn each_save_restores_whole_into_the_old_bundle_and_the_rebuilt_one() {
    for [game, _] in &*VERSIONS {
        let bundles = [("frozen", &game.bundle), ("rebuilt", &game.rebuilt)];
        for ((which, bundle), nth) in bundles.into_iter().flat_map(|bundle| [(bundle, 0), (bundle, 1)]) {
            let mut found = Vec::new();
            for part in PARTS {
                let (format, file) = &save_files(part)[nth];
                if let Ok(save) = fs::read(game.folder.join(file)) {
                    let restored = (part.restore)(bundle, *format, &save);
                    found.extend(facts_from_save(&mut *restored.unwrap_or_else(|error| panic!("{file}: {error}"))));
                }
            }
            game.assert_met(&found, which, "restored");
        }
    }
}

#[test]
fn the_tools_describe_every_definition_of_each_bundle() {
    for Game { bundle, rebuilt, .. } in VERSIONS.iter().flatten() {
        let contents = fwc_compiler::contents(bundle);
        assert_eq!(contents, fwc_compiler::contents(rebuilt));
        for (kind, ids) in contents {
            ids.iter().for_each(|id| assert!(fwc_compiler::describe(bundle, &kind, id).is_some(), "{kind}/{id}"));
        }
    }
}

#[test]
fn each_bundle_s_wgsl_draws_what_it_did() {
    VERSIONS
        .iter()
        .flatten()
        .for_each(|game| game.assert_draws_as_it_did(&Setup { trusted: false, ..Setup::default() }));
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "needs Vulkan")]
fn each_bundle_s_spirv_draws_what_it_did() {
    let setup = Setup::default();
    assert_eq!(setup.gpu.device.adapter_info().backend, wgpu::Backend::Vulkan, "only Vulkan takes SPIR-V");
    assert_eq!(Stage::new(&VERSIONS[0][1].bundle, &setup).renderer.shader_tier(), ShaderTier::SpirV);
    VERSIONS.iter().flatten().for_each(|game| game.assert_draws_as_it_did(&setup));
}
