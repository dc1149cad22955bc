use fwc_compiler::{Build, Compiler, Memory};
use fwc_runtime::tables::Any;
use fwc_tests::{allocations, assert_current, built};
use schemars::generate::SchemaSettings;
use serde_json::json;

use super::rust_types;

/// Compiled and linted with the tests.
mod content {
    include!("content.rs");
}

const ROUTES: &str = r##"{
  "x-fwc-table": "routes",
  "required": ["path", "tree", "nest"],
  "properties": {
    "path": { "prefixItems": [{ "type": "string" }], "minItems": 1, "items": { "properties": { "x": { "type": "integer" } } } },
    "tree": { "prefixItems": [{ "type": "integer" }, { "items": { "$ref": "#/properties/tree" } }], "minItems": 2 },
    "nest": { "items": { "$ref": "#/properties/nest" } }
  }
}"##;

fn build() -> Build {
    let [mend, zap] = rust_types::rows();
    let memory = Memory::default();
    memory.insert("game/spells.schema.json", rust_types::schema(SchemaSettings::draft2020_12()).to_string());
    memory.insert("game/spells.json", json!({ "spells": { "mend": mend, "zap": zap } }).to_string());
    memory.insert("game/charms.schema.json", include_str!("tools/pydantic.json").replace("spells", "charms"));
    memory.insert(
        "game/charms.ron",
        r#"(charms: { "pet": (name: "Pet", tier: 2, does: Summon(who: "cat"), point: [3], loose: (hue: "red"), script: (say: "a", otherwise: (say: "b"))) })"#,
    );
    memory.insert("game/routes.schema.json", ROUTES);
    memory.insert(
        "game/routes.ron",
        r#"(routes: { "a": (path: ["home", (x: 1), (x: 2)], tree: (1, [(2, [])]), nest: [[], [[]]]) })"#,
    );
    Compiler::new(["game"]).sources(memory).generate_rust().build()
}

#[test]
fn the_module_is_current() {
    let build = build();
    built(&build);
    assert_current("tests/suite/tables/content.rs", build.rust().unwrap());
}

#[test]
fn variants_read_back_as_enums_without_allocating() {
    use content::spells::{Aim, Cost, Effect, MEND, Sound, Table, Variant, ZAP};
    let table = Table::open(&built(&build())).unwrap();
    let allocated = allocations::during(|| {
        let (mend, zap) = (table.lookup(MEND).unwrap(), table.lookup(ZAP).unwrap());
        assert!(matches!((mend.does(), zap.does()), (Effect::Heal { amount: 3 }, Effect::Nothing)));
        let then = [0, 1, 2, 3].map(|n| mend.then().get(n).unwrap());
        let [Effect::Nothing, Effect::Push(1.5, 2.5), Effect::Say("hi"), Effect::Twice(outer)] = then else { panic!() };
        let Effect::Twice(inner) = outer.get() else { panic!() };
        assert!(matches!(inner.get(), Effect::Within(range) if range.to() == 2.5));
        assert!(matches!((mend.aim(), zap.aim()), (Aim::Cone { angle: 0.5 }, Aim::Ring { from: 1.5, to: 2.5 })));
        assert!(matches!((mend.sound(), zap.sound()), (Sound::Tone { c: (440, true) }, Sound::Silent)));
        assert!(matches!((mend.cost(), zap.cost()), (Cost::ManaHealth { mana: 1, health: 2 }, Cost::Integer(4))));
        assert!(matches!(
            (mend.variant(), zap.variant()),
            (Variant::Thrown { metres: 7.5, .. }, Variant::Touch { .. })
        ));
        assert_eq!((mend.id(), mend.at(), mend.by_level().get("20")), ("mend", (0.5, 1.5, "hand"), Some(1.5)));
        assert!(mend.gaps().iter().eq([Some(1), None, Some(3)]));
        assert!(matches!(zap.extra(), Some(Any::Text("x"))));
    });
    assert_eq!(allocated.calls, 0);
}

#[test]
fn defaults_other_fields_and_types_that_contain_themselves_read_back() {
    use content::charms::{Does, PET, Table};
    let table = Table::open(&built(&build())).unwrap();
    let pet = table.lookup(PET).unwrap();
    assert!(matches!(pet.does(), Does::Summon { who: "cat", amount: 1 }));
    assert_eq!((pet.point(), pet.charges(), pet.owner()), (Some((3.0, 0.0)), Some(5), None));
    assert!(matches!(pet.loose().unwrap().other_fields().get("hue"), Some(Any::Text("red"))));
    assert_eq!(pet.script().unwrap().otherwise().unwrap().say(), "b");
}

#[test]
fn tuples_that_rust_cannot_spell_are_structs() {
    let table = content::routes::Table::open(&built(&build())).unwrap();
    let route = table.lookup("a").unwrap();
    assert_eq!(route.path().item_0(), "home");
    assert!(route.path().rest().map(|stop| stop.x()).eq([Some(1), Some(2)]));
    assert_eq!(route.tree().item_1().get(0).unwrap().item_0(), 2);
    assert!(matches!(route.nest(), Any::List(lists) if lists.len() == 2));
}
