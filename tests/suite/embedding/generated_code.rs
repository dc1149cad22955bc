use fwc_compiler::{Build, Compiler, Memory};
use fwc_runtime::{Bundle, Error};
use fwc_tests::{allocations, assert_current, built, repository};

use super::content::{effects, items, match_, vehicles};

/// The game in `game/`, with one text replaced in its files.
fn build(from: &str, to: &str) -> Build {
    let memory = Memory::default();
    for path in std::fs::read_dir(repository("tests/suite/embedding/game")).unwrap().map(|entry| entry.unwrap().path())
    {
        memory.insert(
            std::path::Path::new("game").join(path.file_name().unwrap()),
            std::fs::read_to_string(&path).unwrap().replace(from, to),
        );
    }
    Compiler::new(["game"]).sources(memory).generate_rust().build()
}

fn game() -> Bundle {
    built(&build("", ""))
}

#[test]
fn the_module_is_current() {
    let build = build("", "");
    built(&build);
    assert_current("tests/suite/embedding/content.rs", build.rust().unwrap());
}

#[test]
fn any_id_gets_a_name_that_resolves() {
    let bundle = game();
    let names = [items::FN, items::SELF, items::N9_LIVES, items::EPEE, items::HUO_QIU, items::FIRE_BALL, items::PANIC];
    let ids = names.map(|name| bundle.id(bundle.find(name).unwrap()).unwrap());
    assert_eq!(ids, ["fn", "Self", "9 lives", "epee", "火球", "fire_ball", "\"; panic!(); //"]);
}

#[test]
fn parameters_and_emitters_have_names_that_survive_a_rebuild() {
    use effects::type_::{EMITTERS, RIM_LIGHT, SELF, emitters};
    let effect =
        built(&build(r#""Self": (default"#, r#""new": (default: 9), "Self": (default"#)).lookup(effects::TYPE).unwrap();
    let defaults = [EMITTERS, SELF, RIM_LIGHT].map(|name| {
        let parameter = effect.parameter(name).unwrap();
        effect.parameters().find(|info| info.parameter == parameter).unwrap().default[0]
    });
    assert_eq!(defaults, [1.0, 2.0, 3.0]);
    assert_eq!(effect.emitter(emitters::N9_LIVES), effect.emitter("9 lives"));
}

#[test]
fn names_and_tables_survive_a_rebuild_that_adds_and_renames() {
    let rebuilt = built(&build(r#""fn": ()"#, r#""aaa": (), "function": (was: ["fn"])"#));
    assert_eq!(rebuilt.id(rebuilt.find(items::FN).unwrap()), Ok("function"));
    let table = vehicles::Table::open(&rebuilt).unwrap();
    assert_eq!(rebuilt.id(table.lookup(vehicles::BUGGY).unwrap().fuel().unwrap()), Ok("diesel"));
}

#[test]
fn every_type_of_field_reads_back_without_allocating() {
    let bundle = game();
    let (table, extras) = (vehicles::Table::open(&bundle).unwrap(), items::Custom::open(&bundle).unwrap());
    let allocated = allocations::during(|| {
        let buggy = table.lookup("kart").unwrap();
        assert_eq!(
            (buggy.id(), buggy.name(), buggy.top_speed(), buggy.class()),
            ("buggy", "Buggy", 31.5, vehicles::Weight::Light)
        );
        assert_eq!(
            (buggy.seats(), buggy.amphibious(), buggy.type_(), buggy.engine().power(), buggy.engine().wear()),
            (2, false, Some("open"), 1.0, None)
        );
        assert_eq!(table.row(buggy.index()), Some(buggy));
        let spares = buggy.spares().unwrap();
        assert!(spares.iter().map(|(name, part)| (name, part.power())).eq([("axle", 3.0), ("wheel", 1.0)]));
        assert_eq!(["wheel", "door"].map(|key| spares.get(key).map(vehicles::Part::wear)), [Some(Some(0.5)), None]);

        let barge = buggy.tows().unwrap();
        assert_eq!(
            (barge.name(), barge.top_speed(), barge.class().as_str(), barge.engine().power()),
            ("Barge; flat", 1.25, "heavy duty", 1200.5)
        );
        assert!(barge.crew().iter().map(match_::Row::rank).eq([Some(1), None]));
        let ferry = table.lookup(vehicles::FERRY).unwrap();
        assert_eq!(
            (ferry.name(), ferry.seats(), ferry.amphibious(), ferry.torque().unwrap().sample(1.25)),
            ("Ferry", 12, true, 3.5)
        );

        let diesel = extras.of(buggy.fuel().unwrap()).unwrap();
        assert_eq!((diesel.icon(), diesel.carrier()), ("can.png", Some(barge)));
        assert_eq!(extras.of(bundle.find(items::EPEE).unwrap()).unwrap().icon(), "crate.png");
    });
    assert_eq!(allocated.calls, 0);
}

#[test]
fn a_name_that_is_taken_gains_an_underscore() {
    let table = vehicles::Table::open(&game()).unwrap();
    let buggy = table.lookup(vehicles::BUGGY).unwrap();
    assert_eq!((buggy.index(), buggy.index_(), buggy.row()), (1, Some(7), vehicles::Row_::Back));
}

#[test]
fn fields_with_one_ref_have_one_type() {
    let table = vehicles::Table::open(&game()).unwrap();
    let buggy = table.lookup(vehicles::BUGGY).unwrap();
    let parts: [vehicles::Part; 2] = [buggy.engine(), buggy.spares().unwrap().get("axle").unwrap()];
    assert_eq!(parts.map(vehicles::Part::power), [1.0, 3.0]);
    assert!(buggy.pulls().iter().eq([buggy.class(), vehicles::Weight::HeavyDuty]));
}

#[test]
fn curves_and_gradients_are_baked() {
    let table = vehicles::Table::open(&game()).unwrap();
    let buggy = table.lookup(vehicles::BUGGY).unwrap();
    let (torque, grip, exhaust) = (buggy.torque().unwrap(), buggy.grip().unwrap(), buggy.exhaust().unwrap());
    assert_eq!(
        [-1.0, 0.15, 0.3, 9.0, f64::NAN, f64::INFINITY].map(|x| torque.sample(x)),
        [100.0, 250.0, 400.0, 50.0, 100.0, 50.0]
    );
    assert_eq!(
        [0.0, 1.0, 1.5, 3.0].map(|x| grip.sample(x)),
        [0.0, 1.0, 1.0, 5.0],
        "it passes through its keys and never overshoots"
    );
    assert_eq!(grip.sample(0.5), 0.625);
    let [red, green, blue, alpha] = exhaust.sample(0.5);
    assert_eq!((red, green, alpha), (0.5, 0.0, 0.5));
    assert!((blue - 0.2159 / 2.0).abs() < 1e-4, "#80 is 0.2159 in linear light, and not {}", blue * 2.0);
}

#[test]
fn accessors_refuse_a_bundle_with_another_layout() {
    let reordered = built(&build(r#"["light", "heavy duty""#, r#"["heavy duty", "light""#));
    assert!(matches!(vehicles::Table::open(&reordered), Err(Error::StaleCode { .. })));
    assert!(items::Custom::open(&reordered).is_err(), "it hands out rows of the changed table");
    assert!(match_::Table::open(&reordered).is_ok());
    assert!(
        vehicles::Table::open(&built(&build("\"maximum\": 5000", "\"maximum\": 99"))).is_ok(),
        "a range is no part of the layout"
    );
    let foreign = reordered.find(items::DIESEL).unwrap();
    assert!(matches!(items::Custom::open(&game()).unwrap().of(foreign), Err(Error::ForeignHandle { .. })));
}

#[test]
fn tables_are_listed_described_and_in_the_schema() {
    let build = build("", "");
    let bundle = built(&build);
    assert_eq!(
        fwc_compiler::contents(&bundle).iter().map(|(kind, _)| kind.as_str()).collect::<Vec<_>>(),
        ["effects", "items", "match", "vehicles"]
    );
    let describe = |kind, id| fwc_compiler::describe(&bundle, kind, id).unwrap();
    assert!(describe("items", "diesel").ends_with(r#""custom":{"icon":"can.png","carrier":"barge"}}"#));
    assert!(describe("vehicles", "buggy").contains(r#""fuel":"diesel","tows":"barge","crew":["rookie"]"#));

    let validator = jsonschema::validator_for(&serde_json::from_str(&build.schema().unwrap()).unwrap()).unwrap();
    let accepts = |text: &str| validator.is_valid(&serde_json::from_str(text).unwrap());
    assert!(accepts(
        r#"{ "vehicles": { "a": { "extends": "buggy", "torque": [[0, 1]] } }, "items": { "b": { "custom": { "icon": "x" } } } }"#
    ));
    assert!(!accepts(r#"{ "vehicles": { "a": { "name": "A" } } }"#));
    assert!(!accepts(r#"{ "vehicles": { "a": { "extends": "buggy", "name": "lower case" } } }"#));
    assert!(!accepts(r#"{ "items": { "b": { "custom": { "ikon": "x" } } } }"#));
}
