//! The real interface, driven through its accessibility tree. What it saves is judged by the text and by the compiler.

mod agreement;
mod controls;
mod keeping;
mod picture;
mod random_edits;
mod structure;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use fwc_compiler::Compiler;
use tempfile::TempDir;

use crate::app::{Options, Studio};
use crate::preview::Graphics;

const HANG: Duration = Duration::from_secs(300);

const SPARKS: &str = r##"// Sparks from a grinder.
(
    effects: {
        "grinder": (
            emitters: {
                // The bright ones.
                "sparks": (
                    rate: 200, // Any more is too dear.
                    spawn: (lifetime: Random(0.30, 0.6), velocity: ConeBurst(3)),
                    update: (forces: [Gravity, Drag(2)]),
                    render: (
                        size: Ramp([(0, 0.1), (1, 0)]),
                        color: ColorRamp([(0, "#ffc060"), (1, "#ff000000")]),
                    ),
                ),
            },
        ),
    },
)
"##;

/// An editor on a content folder of its own.
struct Session {
    harness: Harness<'static, Option<Studio>>,
    folder: Arc<TempDir>,
    disk_changes: Sender<Vec<PathBuf>>,
}

impl Session {
    /// On one file, `a.ron`.
    fn new(text: &str) -> Self {
        Self::with_files(&[("a.ron", text.as_bytes())], None)
    }

    fn with_files(files: &[(&str, &[u8])], graphics: Option<Graphics>) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| fwc_compiler::write_unflushed(&folder.path().join(name), bytes).unwrap());
        Self::open(Arc::new(folder), graphics)
    }

    fn open(folder: Arc<TempDir>, graphics: Option<Graphics>) -> Self {
        let (disk_changes, heard) = channel();
        // A hidden folder is no part of the one around it.
        let folders: Vec<PathBuf> =
            [folder.path().into(), folder.path().join(".mod")].into_iter().filter(|it| it.exists()).collect();
        let options = Options {
            compiler: Compiler::new(&folders),
            folders,
            watcher: Box::new(move |_| Ok(heard.recv()?)),
            report: Arc::new(|_| {}),
            effect: None,
            is_editing: true,
        };
        let size = if graphics.is_some() { vec2(1100.0, 700.0) } else { vec2(1900.0, 1300.0) };
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).with_accessibility_check(false);
        let show =
            |ui: &mut eframe::egui::Ui, studio: &mut Option<Studio>| studio.iter_mut().for_each(|it| it.show(ui));
        let mut harness = builder.build_ui_state(show, None);
        *harness.state_mut() = Some(Studio::new(&harness.ctx, graphics, options));
        let mut session = Self { harness, folder, disk_changes };
        session.settle();
        session
    }

    fn studio(&mut self) -> &mut Studio {
        self.harness.state_mut().as_mut().unwrap()
    }

    /// Runs frames until the condition holds.
    #[track_caller]
    fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < HANG, "it never happened");
            std::thread::sleep(Duration::from_millis(15));
            self.harness.step();
        }
    }

    /// Until the build has caught up, and popups have found their size.
    fn settle(&mut self) {
        self.harness.step();
        self.until(|session| !session.studio().builds.is_busy());
        self.harness.run_steps(2);
    }

    fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    fn says(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    /// The middle of the last control with this name, which in a popup is the one on top.
    #[track_caller]
    fn at(&self, label: &str) -> Pos2 {
        self.place_of(
            &self.harness.query_all_by_label(label).last().unwrap_or_else(|| panic!("nothing is named {label:?}")),
        )
    }

    /// The accessibility tree knows nothing of the canvas's pan and zoom.
    fn place_of(&self, control: &egui_kittest::Node) -> Pos2 {
        let label = control.accesskit_node().label().unwrap_or_default();
        let is_card = label.contains("of node ") || label.starts_with("Node ") && !label.starts_with("Node for");
        let is_on_canvas = is_card || label.ends_with(" input") || label.ends_with(" output");
        let transform = self.harness.ctx.memory(|memory| memory.to_global.values().next().copied());
        transform.filter(|_| is_on_canvas).unwrap_or_default() * control.rect().center()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        // Long enough after the last not to be a double click.
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 1.0);
        self.harness.hover_at(pos);
        self.button(pos, button, true);
        self.button(pos, button, false);
        self.settle();
    }

    #[track_caller]
    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_at(self.at(label), PointerButton::Primary);
        }
    }

    /// Leaves the button down.
    fn hold(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.button(from, PointerButton::Primary, true);
        for share in [0.4, 0.7, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
        }
        self.harness.step();
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.hold(from, to);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    #[track_caller]
    fn drag(&mut self, label: &str, by: Vec2) {
        self.drag_between(self.at(label), self.at(label) + by);
    }

    /// Over whatever has the focus, and then Enter.
    fn enter(&mut self, text: &str) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    #[track_caller]
    fn type_into(&mut self, label: &str, text: &str) {
        self.click(&[label]);
        self.enter(text);
    }

    fn shortcut(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn on_disk(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves, and gives the file as the disk then has it. The content must have no errors.
    #[track_caller]
    fn saved(&mut self, name: &str) -> String {
        self.shortcut(Key::S);
        let errors: Vec<_> =
            self.studio().problems.iter().filter(|it| it.is_error()).map(|it| it.diagnostic.to_string()).collect();
        assert!(errors.is_empty(), "{}", errors.join("\n"));
        self.on_disk(name)
    }

    /// As another program would.
    fn change_on_disk(&mut self, name: &str, text: &str) {
        let revision = self.studio().files.revision;
        fs::write(self.path(name), text).unwrap();
        self.disk_changes.send(vec![self.path(name)]).unwrap();
        self.until(|session| session.studio().files.revision != revision);
        self.settle();
    }
}

/// `new` must be `old` with the first of `around` replaced by the second. Gives the number that stands for its `#`.
#[track_caller]
fn number_in(new: &str, old: &str, around: (&str, &str)) -> f64 {
    let (before, after) = old.split_once(around.0).unwrap();
    let (lead, tail) = around.1.split_once('#').unwrap();
    let number =
        new.strip_prefix(&format!("{before}{lead}")).and_then(|rest| rest.strip_suffix(&format!("{tail}{after}")));
    number.and_then(|number| number.parse().ok()).unwrap_or_else(|| panic!("more than a number changed:\n{new}"))
}
