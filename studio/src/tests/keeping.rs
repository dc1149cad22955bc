//! No work is lost.

use std::fs;

use eframe::egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use super::{SPARKS, Session};

/// With `Drag(2)` changed to `Drag(5)`, and not saved.
fn edited() -> (Session, String) {
    let mut session = Session::new(SPARKS);
    session.type_into("update forces force 2 k", "5");
    (session, SPARKS.replace("Drag(2)", "Drag(5)"))
}

#[test]
fn a_change_on_disk_is_merged_even_on_the_same_line() {
    let (mut session, mine) = edited();
    let theirs = |text: &str| text.replace("[Gravity,", "[Wind,").replace("bright", "hot");
    session.change_on_disk("a.ron", &theirs(SPARKS));
    assert!(session.says("was merged"));
    assert_eq!(session.saved("a.ron"), theirs(&mine));
}

#[test]
fn saving_merges_a_change_that_nothing_announced() {
    let (mut session, mine) = edited();
    fs::write(session.path("a.ron"), SPARKS.replace("200", "9")).unwrap();
    assert_eq!(session.saved("a.ron"), mine.replace("200", "9"));
}

#[test]
fn a_change_on_disk_to_the_same_value_asks_and_either_answer_can_be_undone() {
    let on_disk = SPARKS.replace("Drag(2)", "Drag(7)").replace("bright", "hot");
    let theirs = on_disk.replace("200", "9");
    let mine = theirs.replace("Drag(7)", "Drag(5)");
    for keeps_edits in [true, false] {
        let (mut session, _) = edited();
        session.type_into("rate", "9");
        session.change_on_disk("a.ron", &on_disk);
        assert_eq!(session.saved("a.ron"), on_disk);
        session.click(&[if keeps_edits { "Keep my edits" } else { "Use those on disk" }]);
        let [chosen, other] = if keeps_edits { [&mine, &theirs] } else { [&theirs, &mine] };
        assert_eq!(session.saved("a.ron"), *chosen);
        session.shortcut(Key::Z);
        assert_eq!(session.saved("a.ron"), *other);
    }
}

#[test]
fn undoing_takes_back_my_edit_and_leaves_another_programs_change() {
    for is_saved in [true, false] {
        let (mut session, _) = edited();
        let on_disk = if is_saved { session.saved("a.ron") } else { SPARKS.into() };
        session.change_on_disk("a.ron", &on_disk.replace("200", "9"));
        session.shortcut(Key::Z);
        assert_eq!(session.saved("a.ron"), SPARKS.replace("200", "9"));
    }
}

#[test]
fn a_file_with_a_syntax_error_is_left_alone_until_it_is_mended() {
    let mut session = Session::new(SPARKS);
    session.change_on_disk("a.ron", &SPARKS.replace("200,", "200"));
    assert!(!session.has("rate") && session.says("1 error"));
    session.change_on_disk("a.ron", SPARKS);
    assert!(session.has("rate"));
}

/// Gives whether the window refused.
fn ask_to_close(session: &mut Session) -> bool {
    session.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    session.harness.step();
    let refuses =
        session.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
    session.settle();
    refuses
}

#[test]
fn closing_asks_while_anything_is_unsaved() {
    assert!(!ask_to_close(&mut Session::new(SPARKS)));
    for (answer, saves) in [("Save and close", true), ("Close without saving", false)] {
        let (mut session, mine) = edited();
        assert!(ask_to_close(&mut session));
        session.click(&["Cancel"]);
        assert!(ask_to_close(&mut session));
        session.click(&[answer]);
        assert!(!ask_to_close(&mut session));
        assert_eq!(session.on_disk("a.ron"), if saves { &mine } else { SPARKS });
        assert_eq!(fs::read_dir(session.folder.path()).unwrap().count(), 1, "a draft was left");
    }
}

#[test]
fn a_crash_leaves_a_draft_that_merges_with_what_was_saved_since() {
    let (crashed, mine) = edited();
    let folder = crashed.folder.clone();
    assert!(!Session::open(folder.clone(), None).has("Restore them"), "a running editor's draft is its own");
    drop(crashed);
    fs::write(folder.path().join("a.ron"), SPARKS.replace("200", "9")).unwrap();

    // Leaving the question open keeps the draft.
    assert!(Session::open(folder.clone(), None).has("Restore them"));
    let mut session = Session::open(folder.clone(), None);
    session.click(&["Restore them"]);
    assert_eq!(session.saved("a.ron"), mine.replace("200", "9"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a draft was left");
}

#[test]
fn a_failed_save_leaves_the_file_whole_and_the_window_open() {
    let (mut session, mine) = edited();
    let writable = fs::metadata(session.path("a.ron")).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(session.path("a.ron"), locked).unwrap();
    ask_to_close(&mut session);
    session.click(&["Save and close"]);
    assert!(session.says("it is read-only") && ask_to_close(&mut session));
    assert_eq!(session.on_disk("a.ron"), SPARKS);

    fs::set_permissions(session.path("a.ron"), writable).unwrap();
    session.click(&["Save and close"]);
    assert_eq!(session.on_disk("a.ron"), mine);
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_a_files_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (mut session, mine) = edited();
    fs::rename(session.path("a.ron"), session.path(".real")).unwrap();
    symlink(".real", session.path("a.ron")).unwrap();
    fs::set_permissions(session.path(".real"), fs::Permissions::from_mode(0o664)).unwrap();
    assert_eq!(session.saved(".real"), mine);
    assert!(session.path("a.ron").is_symlink());
    assert_eq!(fs::metadata(session.path(".real")).unwrap().permissions().mode() & 0o777, 0o664);
}
