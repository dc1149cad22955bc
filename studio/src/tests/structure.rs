//! Parts, presets, textures, the timeline and the canvas.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, PointerButton, vec2};
use fwc_compiler::Compiler;
use fwc_runtime::assets::Texture;
use fwc_runtime::effects::Effect;

use super::{SPARKS, Session, number_in};

const TIMED: &str = r##"(effects: { "a": (
    parameters: { "level": (default: 1, min: 0, max: 2) },
    emitters: {
        // Goes up.
        "shell": (
            spawn: (lifetime: Parameter("level")),
            reactions: [(on: Death, emitter: "stars", burst: 5)],
        ),
        // Come down.
        "stars": (
            burst: 3, // A few at once.
            spawn: (lifetime: 1),
            render: (color: "#ffffff"),
        ),
    },
    meshes: { "ring": (start: 0.2, duration: 0.6, render: (color: "#ffffff")) },
    timeline: (
        duration: 2,
        events: [Burst(emitter: "shell", time: 0.5, count: 1)],
        tracks: [Scale(of: "stars", keys: [(time: 0, value: 1), (time: 1, value: 2)])],
    ),
)})
"##;

#[test]
fn a_rename_reaches_everything_that_names_a_part_a_parameter_or_an_effect() {
    let outer = r#"(effects: { "outer": (effects: { "inner": (effect: "a") }) })"#;
    let heir = r#"(effects: { "heir": (extends: "a", emitters: { "stars": (burst: 9) }) })"#;
    let mut session = Session::with_files(
        &[("a.ron", TIMED.as_bytes()), ("b.ron", outer.as_bytes()), ("c.ron", heir.as_bytes())],
        None,
    );
    session.click(&["Options of part stars", "Rename…"]);
    session.enter("ring");
    assert!(session.says("already in use"));
    session.enter("embers");
    session.click(&["Whole a", "Options of parameters level", "Rename…"]);
    session.enter("fuse");
    let renamed = TIMED.replace("\"stars\"", "\"embers\"").replace("level", "fuse");
    assert_eq!(session.saved("a.ron"), renamed);
    assert_eq!(session.on_disk("c.ron"), heir.replace("stars", "embers"));

    session.click(&["Options of whole a", "Rename…"]);
    session.enter("rocket");
    assert_eq!(session.saved("b.ron"), outer.replace("\"a\"", "\"rocket\""));
    assert!(session.has("Whole rocket") && session.on_disk("a.ron").contains(r#"was: ["a"]"#));
    session.shortcut(Key::Z);
    assert!(session.has("Whole a"));
    assert_eq!((session.saved("a.ron"), session.on_disk("b.ron")), (renamed, outer.into()));
}

#[test]
fn a_part_is_duplicated_and_deleted_with_its_comments_events_and_tracks() {
    let mut session = Session::new(TIMED);
    session.click(&["Options of part stars", "Duplicate"]);
    let stars = &TIMED[TIMED.find("        \"stars\"").unwrap()..TIMED.find("    },\n    meshes").unwrap()];
    let track = r#"Scale(of: "stars", keys: [(time: 0, value: 1), (time: 1, value: 2)])"#;
    let copy = |text: &str| text.replace("stars", "stars_2");
    let doubled =
        TIMED.replace(stars, &format!("{stars}{}", copy(stars))).replace(track, &format!("{track}, {}", copy(track)));
    let reaction = r#"(on: Death, emitter: "stars", burst: 5)"#;
    assert_eq!(session.saved("a.ron"), doubled.replace(reaction, &format!("{reaction}, {}", copy(reaction))));

    session.click(&["Options of part stars_2", "Delete"]);
    assert_eq!(session.saved("a.ron"), TIMED);
    session.click(&["Options of part shell", "Delete"]);
    let left = session.saved("a.ron");
    assert!(
        !left.contains("shell") && !left.contains("Goes up") && !left.contains("events") && left.contains("Come down"),
        "{left}"
    );
}

#[test]
fn an_effect_is_made_from_nothing() {
    let mut session = Session::with_files(&[], None);
    session.click(&["Start from a preset", "Preset plain", "Add", "Light", "Add", "Mesh", "Add", "Emitter snow"]);
    session.click(&["Options of whole plain", "Rename…"]);
    session.enter("blizzard");
    assert!(!session.saved("effects/plain.ron").contains("was"));
    let build = Compiler::new([session.folder.path()]).build();
    let parts = build.bundle().unwrap().lookup::<Effect>("blizzard").unwrap().unpack().parts;
    assert_eq!(parts.iter().map(|part| part.name.as_str()).collect::<Vec<_>>(), ["spots", "flakes", "mesh", "light"]);

    (0..5).for_each(|_| session.shortcut(Key::Z));
    session.shortcut(Key::S);
    assert!(!session.path("effects/plain.ron").exists() && session.has("Start from a preset"));
}

#[test]
fn what_a_plus_adds_builds_as_it_is() {
    let mut session = Session::new(TIMED);
    session.click(&["Part stars", "Add to trail", "Add to update colliders", "CollidePlane", "Add", "Light", "More"]);
    session.click(&["Add to flicker", "Add to lane light", "Animate intensity", "Add to lane cues", "Add a cue"]);
    session.click(&["Part shell", "Add to reactions", "Add to lane shell", "Add a stream"]);
    session.click(&["Whole a", "Add to parameters", "More", "Add to levels of detail"]);
    let text = session.saved("a.ron");
    for added in
        ["trail", "CollidePlane", "flicker", "Intensity", "Cue", "burst: 20", "Play", "\"parameter\"", "distance"]
    {
        assert!(text.contains(added), "{added}\n{text}");
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_picture_becomes_the_selected_parts_texture() {
    let mut session = Session::new(SPARKS);
    let presets = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/presets");
    for (name, words) in [("fire.ron", "is not a picture"), ("fire.png", "Added the texture")] {
        session.harness.input_mut().dropped_files.push(Arc::new(Dropped(presets.join(name))));
        session.settle();
        assert!(session.says(words) && !session.path("textures").exists());
    }
    assert!(session.saved("a.ron").contains(r##"color: Multiply(Texture("fire"), ColorRamp([(0, "#ffc060")"##));
    let build = Compiler::new([session.folder.path()]).build();
    assert_eq!(build.bundle().unwrap().lookup::<Texture>("fire").unwrap().width(), 240);
}

#[test]
fn bursts_clips_and_keys_are_dragged_along_the_timeline() {
    let mut session = Session::new(TIMED);
    let second = session.at("scale mark 2").x - session.at("scale mark 1").x;
    let mut expected = TIMED.to_owned();
    for (mark, seconds, old, new) in [
        ("shell mark 1", 0.25, "time: 0.5,", "time: 0.75,"),
        ("ring mark 1", 0.2, "start: 0.2", "start: 0.4"),
        ("ring mark 1 end", 0.3, "duration: 0.6", "duration: 0.9"),
        ("ring mark 1 start", -0.1, "start: 0.4, duration: 0.9", "start: 0.3, duration: 1"),
        ("scale mark 1", 1.5, "(time: 0,", "(time: 0.999,"),
        ("End of the timeline", -0.5, "duration: 2", "duration: 1.5"),
    ] {
        session.drag(mark, vec2(seconds * second, 0.0));
        expected = expected.replace(old, new);
        assert_eq!(session.saved("a.ron"), expected, "{mark}");
    }

    // An emitter's own burst has no time, so it becomes an event.
    session.drag("stars mark 1", vec2(0.4 * second, 0.0));
    let expected = expected.replace("burst: 3, //", "//");
    let event = ("count: 1)]", r#"count: 1), Burst(emitter: "stars", time: #, count: 3)]"#);
    assert_eq!(number_in(&session.saved("a.ron"), &expected, event), 0.4);
    session.click(&["Delete", "Add to lane level", "Animate it"]);
    session.type_into("value", "2");
    assert!(
        session
            .saved("a.ron")
            .contains(r#"Parameter(of: "level", keys: [(time: 0, value: 1), (time: 0.5, value: 2)])"#)
    );
}

#[test]
fn nodes_are_found_wired_shared_and_deleted_on_the_canvas() {
    let mut session = Session::new(SPARKS);
    session.click(&["Render", "More of node render", "Add node"]);
    session.enter("wave");
    assert!(session.saved("a.ron").contains(r#"nodes: { "wave": Wave }"#));
    session.drag_between(session.at("wave output"), session.at("render roll input"));
    assert_eq!(
        session.saved("a.ron"),
        SPARKS.replace("0000\")]),\n", "0000\")]),\n                        roll: Wave,\n")
    );

    // A node with two uses needs a name.
    session.drag_between(session.at("render intensity input"), session.at("Ramp output"));
    let shared = session.saved("a.ron");
    for line in [r#"size: "ramp","#, r#"intensity: "ramp","#, r#"nodes: { "ramp": Ramp([(0, 0.1), (1, 0)]) },"#] {
        assert!(shared.contains(line), "{shared}");
    }
    // Pulling a wire off loses no node.
    session.drag("render color input", vec2(400.0, 0.0));
    assert!(session.saved("a.ron").contains(r#""color_ramp": ColorRamp("#));
    session.click_at(session.at("Node ramp"), PointerButton::Secondary);
    session.click(&["Delete"]);
    assert!(!session.saved("a.ron").contains("\"ramp\""));
}

#[test]
fn a_wrong_wire_is_refused_and_an_error_is_shown_on_its_node() {
    let text = SPARKS.replace("size: Ramp([(0, 0.1), (1, 0)])", "size: Abs(Sqrt(Age)), roll: Negate(1)");
    let mut session = Session::new(&text);
    session.click(&["Render"]);
    for (from, to, reason) in [
        ("ColorRamp output", "render roll input", "roll takes a float, but this is a colour"),
        // `Negate` would take it, but then give a colour to `roll`.
        ("ColorRamp output", "Negate x input", "roll takes a float"),
        ("Abs output", "Sqrt x input", "its own result"),
    ] {
        session.drag_between(session.at(from), session.at(to));
        assert!(session.says(reason) && !session.studio().files.can_undo(), "{from} to {to}");
    }
    session.change_on_disk("a.ron", &text.replace("Age", "Dt"));
    assert!(session.says("Node Sqrt: Dt works only in update graphs") && session.has("Node Abs"));
}
