//! Names that content may use today stay its own.

use fwc_tests::{codes, compile_files};

/// The kinds of the first release. This list never grows.
const RESERVED: &str = "art_modes art_packs currencies damage_tables damage_types drafts effects encounters \
    equipment_slots expectations feel_profiles flags gear_catalogs gear_scores hit_zones \
    inventories item_kinds items legends loot_tables meters missions models pity_counters \
    quality_tiers resistance_classes resistance_matrices signals skill_trees spawn_points \
    stage_tracks stats statuses subgraphs targets textures unlocks weapons xp_curves";

fn table(name: &str) -> Vec<&'static str> {
    let schema =
        serde_json::json!({ "x-fwc-table": name, "type": "object", "properties": { "speed": { "type": "number" } } });
    let rows = format!(r#"({name}: {{ "row": (speed: 1) }})"#);
    codes(&compile_files(&[("content/own.schema.json", schema.to_string()), ("content/rows.ron", rows)]))
}

#[test]
fn a_kind_that_was_added_later_yields_to_a_game_s_table_of_its_name() {
    let schema = serde_json::from_str::<serde_json::Value>(&fwc_compiler::schema()).unwrap();
    let kinds = schema["properties"].as_object().unwrap().keys().map(String::as_str).filter(|key| *key != "$schema");
    for kind in kinds.chain(RESERVED.split(' ')).chain(["vehicles"]) {
        let is_reserved = RESERVED.split(' ').any(|reserved| reserved == kind);
        assert_eq!(table(kind), if is_reserved { &["bad-table-schema"][..] } else { &[] }, "{kind}");
    }
}
