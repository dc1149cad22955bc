//! Numbers, choices, colours, curves and inheritance.

use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use super::{SPARKS, Session, number_in};

#[test]
fn a_drag_rewrites_one_number_and_is_one_step_of_undo() {
    let mut session = Session::new(SPARKS);
    session.drag("rate", vec2(60.0, 0.0));
    assert_eq!(session.on_disk("a.ron"), SPARKS);
    let dragged = session.saved("a.ron");
    assert!((250.0..450.0).contains(&number_in(&dragged, SPARKS, ("rate: 200", "rate: #"))));

    session.click(&["Undo", "Save"]);
    assert_eq!(session.on_disk("a.ron"), SPARKS);
    assert!(!session.studio().files.can_undo());
    session.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(session.saved("a.ron"), dragged);
}

#[test]
fn a_control_has_the_unit_and_keeps_to_the_range_of_its_field() {
    let mut session = Session::new(SPARKS);
    assert_eq!(session.harness.get_by_label("spawn velocity speed").value().unwrap(), "3 m/s");
    session.type_into("spawn velocity angle", "500");
    session.drag("update forces force 2 k", vec2(-400.0, 0.0));
    session.type_into("spawn lifetime 2", "0,9");
    session.type_into("rate", "inf");
    session.click(&["blend", "Additive"]);
    let expected = SPARKS
        .replace("ConeBurst(3)", "ConeBurst(speed: 3, angle: 180)")
        .replace("Drag(2)", "Drag(0)")
        .replace("0.30, 0.6", "0.30, 0.9")
        .replace("                    ),\n", "                    ),\n                    blend: Additive,\n");
    assert_eq!(session.saved("a.ron"), expected);
}

#[test]
fn saving_takes_a_number_that_is_still_being_typed() {
    let mut session = Session::new(SPARKS);
    session.click(&["rate"]);
    session.harness.event(eframe::egui::Event::Text("75".into()));
    assert_eq!(session.saved("a.ron"), SPARKS.replace("200", "75"));
}

#[test]
fn json_is_saved_as_json() {
    const JSON: &str = r##"{
  // A comment.
  "effects": { "a": { "emitters": { "Dots": {
    "rate": 5,
    "spawn": { "lifetime": 2, "position": { "Disc": 1 } },
    "render": { "color": "#ff0000" }
  } } } }
}"##;
    let mut session = Session::with_files(&[("a.json", JSON.as_bytes())], None);
    session.click(&["Node for spawn lifetime"]);
    session.enter("random");
    session.click(&["More of spawn position"]);
    session.type_into("spawn position inner", "0.5");
    session.click(&["Add to update forces", "Gravity"]);
    let expected = JSON
        .replace(r#""lifetime": 2"#, r#""lifetime": { "Random": [1.4, 2.6] }"#)
        .replace(r#""Disc": 1"#, r#""Disc": { "outer": 1, "inner": 0.5 }"#)
        .replace("0000\" }\n", "0000\" },\n    \"update\": { \"forces\": [\"Gravity\"] }\n");
    assert_eq!(session.saved("a.json"), expected);
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_endings() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "\r").into_bytes(),
    ];
    let expected = SPARKS.replace("0000\")]),\n", "0000\")]),\n                        intensity: 3,\n");
    for form in forms {
        let mut session = Session::with_files(&[("a.ron", &form(SPARKS))], None);
        session.type_into("render intensity", "3");
        session.shortcut(Key::S);
        assert_eq!(std::fs::read(session.path("a.ron")).unwrap(), form(&expected));
    }
}

#[test]
fn a_curves_keys_are_dragged_added_smoothed_and_deleted() {
    let mut session = Session::new(SPARKS);
    // The plot is 60 points from 0 to 0.1.
    session.drag("render size keys key 2", vec2(0.0, -30.0));
    assert_eq!(session.saved("a.ron"), SPARKS.replace("(1, 0)]", "(1, 0.05)]"));
    session.click(&["render size keys", "render size keys key 2", "Smooth"]);
    assert_eq!(session.saved("a.ron"), SPARKS.replace("(1, 0)]", "(0.5, 0.05, Smooth), (1, 0.05)]"));
    session.harness.key_press(Key::Escape);
    session.drag("render size keys key 1", vec2(280.0, 0.0));
    session.click_at(session.at("render size keys key 3"), PointerButton::Secondary);
    assert_eq!(session.saved("a.ron"), SPARKS.replace("(0, 0.1), (1, 0)]", "(0.5, 0.1), (0.5, 0.05, Smooth)]"));
}

#[test]
fn a_gradients_stop_can_be_brighter_than_white() {
    let mut session = Session::new(SPARKS);
    session.click(&["render color stops stop 1"]);
    session.type_into("sRGB", "00ff00");
    assert_eq!(session.saved("a.ron"), SPARKS.replace("#ffc060", "#00ff00"));
    session.click_at(
        session.harness.get_by_role_and_label(eframe::egui::Role::Slider, "Glow").rect().right_center()
            - vec2(1.0, 0.0),
        PointerButton::Primary,
    );
    assert_eq!(session.saved("a.ron"), SPARKS.replace("\"#ffc060\"", "[0, 32, 0, 1]"));

    // A new stop has the colour that was there.
    session.harness.key_press(Key::Escape);
    session.click(&["render color stops"]);
    assert_eq!(session.saved("a.ron"), SPARKS.replace("\"#ffc060\"", "[0, 32, 0, 1]), (0.5, [0.5, 16, 0, 0.5]"));
}

#[test]
fn an_inherited_value_is_overridden_in_the_child_and_reset() {
    const CHILD: &str = "(effects: { \"fast\": (extends: \"grinder\") })\n";
    let mut session = Session::with_files(&[("a.ron", SPARKS.as_bytes()), ("b.ron", CHILD.as_bytes())], None);
    let with = |overrides: &str| CHILD.replace(") }", &format!(", emitters: {{ \"sparks\": ({overrides}) }}) }}"));
    assert!(session.says("come from grinder"));
    session.type_into("spawn velocity speed", "9");
    assert_eq!(session.saved("b.ron"), with("spawn: (velocity: ConeBurst(9))"));
    session.click(&["Options of rate", "Override", "Options of spawn velocity speed", "Reset to grinder"]);
    assert_eq!(session.saved("b.ron"), with("rate: 200"));
    session.click(&["Options of update", "Remove", "Options of rate", "Reset to grinder"]);
    assert_eq!(session.saved("b.ron"), with("update: None"));
    session.click(&["Options of update", "Reset to grinder"]);
    assert_eq!(session.saved("b.ron"), CHILD);
    assert_eq!(session.on_disk("a.ron"), SPARKS);
}

#[test]
fn with_a_mod_changes_go_to_its_patch() {
    const PATCH: &str = r#"(effects: { "grinder": (patch: true, emitters: { "sparks": (rate: Times(2)) }) })"#;
    let mut session = Session::with_files(&[("a.ron", SPARKS.as_bytes()), (".mod/a.ron", PATCH.as_bytes())], None);
    session.type_into("rate", "3");
    session.type_into("update forces force 2 k", "4");
    let expected = PATCH.replace("Times(2)", "Times(3), update: (forces: [Gravity, Drag(4)])");
    assert_eq!((session.saved(".mod/a.ron"), session.on_disk("a.ron")), (expected, SPARKS.into()));
}
