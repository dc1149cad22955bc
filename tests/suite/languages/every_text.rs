//! The sample game is given a locale that translates each text as its own key. Playing it must then show every key.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fwc_compiler::{Compiler, Disk, Sources};
use fwc_runtime::assets::{ArtMode, ArtPack};
use fwc_runtime::combat::{DamageType, Meter, Pool, ResistanceClass, Stat, Status, Target, Weapon};
use fwc_runtime::locales::{HasName, Locale};
use fwc_runtime::loot::{Currency, EquipmentSlot, GearCatalog, Item, ItemKind};
use fwc_runtime::missions::{Encounter, Mission, Unlock};
use fwc_runtime::progression::{Draft, SkillTree};
use fwc_runtime::routines::{Need, Place, Station};
use fwc_runtime::{Bundle, Kind, Rng};
use fwc_tests::{built, repository};
use serde_json::Value;

use super::po;
use super::updating::msgfmt;

/// The disk, and a folder `pack` that holds one PO file.
struct WithPack(std::sync::Arc<std::sync::Mutex<String>>);

impl Sources for WithPack {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if folder == "pack" { Ok(vec!["qps.po".into()]) } else { Disk.list(folder) }
    }

    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        if path.starts_with("pack") { Ok(self.0.lock().unwrap().clone().into()) } else { Disk.read(path, max_bytes) }
    }
}

/// The bundle, and each key with its source. A translation is `«key|source»`.
static MARKED: LazyLock<(Bundle, Vec<(String, String)>)> = LazyLock::new(|| {
    let pack = std::sync::Arc::new(std::sync::Mutex::new(String::new()));
    let mut compiler =
        Compiler::new([repository("content"), "pack".into()]).sources(WithPack(pack.clone())).list_texts();
    let template = compiler.build().update_translations("qps", b"", true).unwrap().text;
    msgfmt(&template);
    let value = |line: &str| serde_json::from_str::<String>(&line[line.find('"').unwrap()..]).unwrap();
    let lines: Vec<_> = template.lines().collect();
    let entries = lines.windows(2).filter(|pair| pair[0].starts_with("msgctxt"));
    let texts: Vec<_> = entries.map(|pair| (value(pair[0]), value(pair[1]))).collect();
    let marked: Vec<_> = texts.iter().map(|(key, source)| format!("«{key}|{source}»")).collect();
    let entries = texts.iter().zip(&marked).filter(|((key, _), _)| !key.ends_with(".name_order"));
    *pack.lock().unwrap() =
        po("qps", &entries.map(|((key, source), marked)| [&**key, source, marked]).collect::<Vec<_>>());
    (built(&compiler.rebuild(&["pack/qps.po"])), texts)
});

fn names<K: Kind + HasName>(bundle: &Bundle, locale: &Locale) -> Vec<String> {
    bundle.all::<K>().map(|definition| locale.name(&definition).to_owned()).collect()
}

#[test]
fn the_runtime_gives_every_text_that_is_listed() {
    let (bundle, texts) = &*MARKED;
    let locale = &Locale::new(bundle, "qps");
    let mut shown = [
        names::<ArtMode>,
        names::<ArtPack>,
        names::<DamageType>,
        names::<Meter>,
        names::<Pool>,
        names::<ResistanceClass>,
        names::<Stat>,
        names::<Status>,
        names::<Target>,
        names::<Weapon>,
        names::<Currency>,
        names::<EquipmentSlot>,
        names::<Item>,
        names::<ItemKind>,
        names::<Need>,
        names::<Place>,
        names::<Station>,
        names::<Unlock>,
        names::<Mission>,
    ]
    .map(|names| names(bundle, locale))
    .concat();
    shown.extend(bundle.all::<Item>().map(|item| locale.description(&item).into()));
    for mission in bundle.all::<Mission>() {
        shown.push(locale.description(&mission).into());
        shown.extend(mission.objectives().map(|objective| locale.text(&objective).into()));
    }
    for encounter in bundle.all::<Encounter>() {
        shown.extend(encounter.phases().map(|phase| locale.text(&phase).into()));
    }
    for tree in bundle.all::<SkillTree>() {
        shown.extend(tree.skills().map(|skill| locale.name(&skill).into()));
        shown.extend(tree.synergies().map(|synergy| locale.name(&synergy).into()));
    }
    for draft in bundle.all::<Draft>() {
        shown.extend(draft.offers().map(|offer| locale.name(&offer).into()));
    }
    shown.retain(|text| !text.is_empty());

    let is_built_in = |key: &str| bundle.find::<fwc_runtime::tables::Table>(key.split('/').next().unwrap()).is_err();
    let listed = texts
        .iter()
        .filter(|(key, _)| is_built_in(key) && !key.starts_with("gear_catalogs/") && !key.contains(".custom."));
    let listed: BTreeSet<_> = listed.map(|(key, source)| format!("«{key}|{source}»")).collect();
    assert!(listed.len() > 50);
    let differences: Vec<_> = listed.symmetric_difference(&shown.into_iter().collect()).cloned().collect();
    assert_eq!(differences, [""; 0]);
}

#[test]
fn every_word_of_a_gear_name_is_translated() {
    let (bundle, _) = &*MARKED;
    let locale = Locale::new(bundle, "qps");
    let sources = |marked: &str| {
        let words = marked.split('«').skip(1).map(|word| word.split_once('|').unwrap().1.split('»').next().unwrap());
        words.collect::<Vec<_>>().join(" ")
    };
    let mut rng = Rng::from_seed(1);
    assert!(bundle.all::<GearCatalog>().len() > 0);
    for catalog in bundle.all::<GearCatalog>() {
        for level in (1..=50).cycle().take(2000) {
            let gear = catalog.roll(level, &mut rng);
            assert_eq!(sources(&locale.gear_name(&gear).to_string()), gear.name().to_string());
            assert_eq!(sources(locale.description(&gear)), gear.description());
        }
    }
}

#[test]
fn inspecting_a_definition_shows_each_of_its_translations() {
    let (bundle, texts) = &*MARKED;
    let locale = Locale::new(bundle, "qps");
    let mut all = String::new();
    for (kind, ids) in fwc_compiler::contents(bundle) {
        all.extend(ids.iter().map(|id| fwc_compiler::describe_in(bundle, &kind, id, &locale).unwrap()));
    }
    let keys = texts.iter().map(|(key, _)| key).filter(|key| !key.ends_with(".name_order"));
    assert_eq!(keys.filter(|key| !all.contains(&format!("«{key}|"))).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_field_that_says_players_see_it_is_marked() {
    fn visit(schema: &Value, unmarked: &mut Vec<String>) {
        let description = schema["description"].as_str().unwrap_or_default();
        let is_text = schema["type"] == "string" || schema["type"][0] == "string";
        if is_text
            && ["players see", "gear's name", "tooltip"].iter().any(|words| description.contains(words))
            && schema["x-text"].is_null()
        {
            unmarked.push(description.into());
        }
        schema.as_object().into_iter().flat_map(|fields| fields.values()).for_each(|inner| visit(inner, unmarked));
        schema.as_array().into_iter().flatten().for_each(|inner| visit(inner, unmarked));
    }
    let mut unmarked = Vec::new();
    visit(&serde_json::from_str(&fwc_compiler::schema()).unwrap(), &mut unmarked);
    assert_eq!(unmarked, [""; 0]);
}

#[test]
fn the_sample_game_s_german_is_valid_and_used() {
    msgfmt(&std::fs::read_to_string(repository("content/de.po")).unwrap());
    let bundle = built(fwc_tests::sample_game());
    let locale = Locale::new(&bundle, "de-AT");
    assert_eq!(locale.name(&fwc_tests::get::<Weapon>(&bundle, "ember_rifle")), "Glutgewehr");
    assert!(locale.coverage() > 0.5, "{}", locale.coverage());
}
