use fwc_compiler::{Compiler, Memory, contents, describe, former_ids};
use fwc_runtime::progression::XpCurve;
use fwc_tests::{built, compile_files, get, rendered, repository, sample_game};
use serde_json::json;

use super::described;

const BASE: &str = r#"(xp_curves: {
    "hero": (max_level: 3, growth: Linear(step: 10, rate: 5), was: ["player"]),
    "pet": (extends: "hero", max_level: 2),
})"#;

#[test]
fn a_patched_parent_reaches_its_children() {
    let patch =
        r#"{ "xp_curves": { "hero": { "patch": true, "was": ["avatar"], "growth": { "Linear": { "step": 100 } } } } }"#;
    let bundle = built(&compile_files(&[("zbase/a.ron", BASE), ("mod/a.json", patch)]));
    assert_eq!(described(&bundle, "xp_curves", "hero")["totals"], json!([0, 100, 205]));
    assert_eq!(described(&bundle, "xp_curves", "pet")["totals"], json!([0, 100]));
    assert_eq!(["player", "avatar"].map(|former| get::<XpCurve>(&bundle, former).id().to_owned()), ["hero"; 2]);
}

#[test]
fn two_mods_conflict_only_on_the_same_field() {
    let one = "(xp_curves: {\n    \"hero\": (patch: true, max_level: 4, growth: Linear(step: 1)),\n})";
    let two = "(xp_curves: {\n    \"hero\": (patch: true, max_level: 5, growth: Linear(rate: 1)),\n})";
    let mut files = vec![("base/a.ron", BASE), ("hard_mode/a.ron", one), ("long_game/a.ron", two)];
    let build = compile_files(&files);
    assert_eq!(described(&built(&build), "xp_curves", "hero")["totals"], json!([0, 1, 3, 6, 10]));
    insta::assert_snapshot!(rendered(&build));
    files.push(("long_game/fwc.ron", r#"(allow: ["patch-conflict"])"#));
    assert_eq!(rendered(&compile_files(&files)), "");
}

#[test]
fn every_kind_of_the_sample_game_can_be_patched_and_given_a_former_id() {
    let (memory, game) = (Memory::default(), built(sample_game()));
    sample_game().dependencies().for_each(|path| memory.insert(path, std::fs::read(path).unwrap()));
    let firsts: Vec<_> = contents(&game).into_iter().map(|(kind, ids)| (kind, ids[0].clone())).collect();
    let patches = firsts.iter().map(|(kind, id)| (kind, json!({ id: { "patch": true, "was": ["a former id"] } })));
    memory.insert("mod/a.json", serde_json::Value::from_iter(patches).to_string());
    let modded = built(&Compiler::new([repository("content"), "mod".into()]).sources(memory).build());
    assert!(firsts.len() > 30);
    for (kind, id) in firsts {
        assert_eq!(describe(&modded, &kind, "a former id"), describe(&game, &kind, &id), "{kind}");
        assert!(former_ids(&modded, &kind).contains(&("a former id".into(), id)), "{kind}");
    }
}

#[test]
fn mistakes() {
    let patch = r#"(xp_curves: {
    "hero": (max_level: 4),
    "pat": (patch: true, max_level: 4),
    "mount": (extends: "player", was: ["pet", "player"]),
})"#;
    insta::assert_snapshot!(rendered(&compile_files(&[("base/a.ron", BASE), ("mod/a.ron", patch)])));
}
