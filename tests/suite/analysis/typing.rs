//! Content as it is while someone types it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fwc_compiler::analysis::Analysis;
use fwc_compiler::{Compiler, Memory};
use fwc_runtime::Rng;
use fwc_tests::{codes, compile, rendered};

use super::{BASE, is_ron_or_json, sample_files};

/// Every question that an editor asks unprompted.
fn ask_everything(analysis: &mut Analysis, path: &Path, offset: usize) {
    analysis.complete(path, offset);
    analysis.outline(path);
    analysis.swatches(path);
    analysis.hover(path, offset);
    analysis.definition(path, offset);
    analysis.fixes(path, 0..offset);
}

/// As in the server, every keystroke is taken in, some ask for completions, and a check follows when the typist pauses.
/// With `FWC_KEYSTROKES_PER_CHECK=1`, both follow every one.
#[test]
fn the_sample_game_typed_a_character_at_a_time_ends_on_the_build() {
    let keystrokes_per_pause: u64 = std::env::var("FWC_KEYSTROKES_PER_CHECK").map_or(4000, |it| it.parse().unwrap());
    let keystrokes_per_completion = keystrokes_per_pause.div_ceil(40);
    let (typed, others): (Vec<_>, Vec<_>) = sample_files().into_iter().partition(|(path, _)| is_ron_or_json(path));
    let memory = Memory::default();
    others.into_iter().for_each(|(path, bytes)| memory.insert(path, bytes));
    let mut analysis = Analysis::new(Compiler::new(["content"]).sources(memory));
    let mut rng = Rng::from_seed(22);
    for (path, bytes) in &typed {
        let text = str::from_utf8(bytes).unwrap();
        for (start, character) in text.char_indices() {
            let end = start + character.len_utf8();
            analysis.set_text(path, Some(&text[..end]));
            if rng.below(keystrokes_per_completion) == 0 {
                analysis.complete(path, end);
            }
            if rng.below(keystrokes_per_pause) == 0 {
                ask_everything(&mut analysis, path, end);
                assert!(!codes(analysis.check()).contains(&"internal"), "{}", &text[..end]);
            }
        }
    }
    assert_eq!(rendered(analysis.check()), rendered(fwc_tests::sample_game()));
    assert!(analysis.check().bytes() == fwc_tests::sample_game().bytes());
}

/// Typed into the middle of a file, with checks cancelled at random points.
#[test]
fn after_every_keystroke_the_diagnostics_are_those_of_a_clean_build() {
    let typed = r#""é😀": (extends: "rifle", fire_mode: Burst(count: 2), /* x */ damage: (base: Const("ten"))),"#;
    let (path, start) = (Path::new(BASE.0), BASE.1.find("\"rifle\"").unwrap());
    let memory = Memory::default();
    memory.insert(
        "content/uses.ron",
        r#"(weapons: { "heir": (extends: "rifle") }, loot_tables: { "t": (drop: Item("gem")) })"#,
    );
    let cancel = Arc::new(AtomicBool::new(false));
    let (flag, rng) = (cancel.clone(), std::sync::Mutex::new(Rng::from_seed(1)));
    let compiler = Compiler::new(["content"]).sources(memory.clone()).on_progress(move |_| {
        flag.fetch_or(rng.lock().unwrap().below(4) == 0, Ordering::Relaxed);
    });
    let (mut analysis, mut cancelled) = (Analysis::new(compiler), 0);
    for end in (1..=typed.len()).filter(|end| typed.is_char_boundary(*end)) {
        let text = format!("{}{}\n        {}", &BASE.1[..start], &typed[..end], &BASE.1[start..]);
        analysis.set_text(path, Some(&text));
        cancel.store(false, Ordering::Relaxed);
        cancelled += usize::from(analysis.check_unless(&cancel).is_none());
        ask_everything(&mut analysis, path, start + end);

        memory.insert(path, text.as_str());
        let clean = Compiler::new(["content"]).sources(memory.clone()).build();
        assert_eq!(rendered(analysis.check()), rendered(&clean));
        assert!(analysis.check().bytes() == clean.bytes());
        assert_eq!(codes(&clean), if end == typed.len() { &[][..] } else { &["syntax"] }, "{}", rendered(&clean));
        assert!(analysis.ids("weapons").contains(&"rifle"), "{text}");
    }
    assert!(cancelled > 10, "{cancelled}");
}

#[test]
fn a_cancelled_check_of_a_file_that_only_moved_loses_no_warning() {
    let text = r#"(stats: { "Armour": () }, statuses: { "s": (duration: 1, magnitude: 1, effect: Stat("Armour")) })"#;
    let path = Path::new("content/a.ron");
    let mut analysis = Analysis::new(Compiler::new(["content"]).sources(Memory::default()));
    analysis.set_text(path, Some(&format!("{}{text}", "\n".repeat(200))));
    assert_eq!(codes(analysis.check()), ["has-no-effect"]);
    analysis.set_text(path, Some(text));
    assert!(analysis.check_unless(&Arc::new(AtomicBool::new(true))).is_none());
    assert_eq!(rendered(analysis.check()), rendered(&fwc_tests::compile_files(&[("content/a.ron", text)])));
}

#[test]
fn a_half_typed_definition_leaves_the_others_checked() {
    let build = compile(
        r#"(
            items: {
                "before": (mass: -1),
                "broken": (name: "unclosed, tags: [
                "heir": (extends: "broken"),
                "after": (mas: 1),
            },
            loot_tables: { "t": (drop: All([Item("broken"), Item("nothing")])) },
        )"#,
    );
    assert_eq!(codes(&build), ["out-of-range", "syntax", "unknown-field", "unknown-id"], "{}", rendered(&build));
}

#[test]
fn no_text_panics_at_any_offset() {
    let pieces = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        ":",
        ",",
        "\n  ",
        "\r",
        "/*",
        "//",
        "r#",
        "'",
        "\\",
        "😀",
        "#!",
        "1",
        "Some",
        "items: {",
        "\"a\": (",
        "Edit(",
        "Ramp(",
        "effects: { \"e\": (emitters: { \"a\": (render: (color: ",
    ];
    let mut rng = Rng::from_seed(3);
    let mut analysis = Analysis::new(Compiler::new(["content"]).sources(Memory::default()));
    for round in 0..150 {
        let path = Path::new(["content/a.ron", "content/b.json"][round % 2]);
        let text: String = (0..12).map(|_| pieces[rng.below(pieces.len() as u64) as usize]).collect();
        let text = if round == 0 { "(effects: ".to_owned() + &"[".repeat(500) } else { format!("({text}") };
        analysis.set_text(path, Some(&text));
        for _ in 0..6 {
            ask_everything(&mut analysis, path, rng.below(text.len() as u64 + 2) as usize);
        }
        assert!(!codes(analysis.check()).contains(&"internal"), "{text}");
    }
}
