//! The window's state, and what happens in one of its frames.
//!
//! A frame takes in finished builds, lets the panels change a copy of the definition, writes the difference into its
//! file's text, and sends that to be built. It then waits a moment, so that a quick build is drawn in the same frame.

mod commands;
mod dialogs;
mod layout;
mod outline;
mod overlays;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use eframe::egui::{self, Key, Modifiers, Theme, Ui, ViewportCommand};
use fwc_compiler::Compiler;
use fwc_compiler::analysis::DefinitionName;
use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;

use self::dialogs::Dialog;
use self::layout::Panels;
use crate::builds::{Builds, Built, Event, Report, Reporter, Request as BuildRequest, Watcher};
use crate::document::{Definition, Drafts, Files};
use crate::edit::{Command, Edit};
use crate::library::{EFFECTS, Library, Problem};
use crate::preview::{FRAME, Graphics, Preview, Request, panels};
use crate::tree::{Step, Tree, field, key};
use crate::{parts, widgets};

/// After a stall, the effect goes on from where it was.
const MAX_FRAME_SECONDS: f64 = 0.1;
/// The driver's work on a newly loaded effect holds up this many frames, whose times say nothing of what it costs.
const FRAMES_IN_FLIGHT: u32 = 3;
/// How long a frame waits for the build of its own edit.
const PATIENCE: Duration = Duration::from_millis(12);
const SECONDS_BETWEEN_COUNTS: f64 = 0.2;

/// What the window is opened with.
pub struct Options {
    /// For `folders`.
    pub compiler: Compiler,
    /// The content folders. New effects go in the last.
    pub folders: Vec<PathBuf>,
    /// Tells of changes on disk.
    pub watcher: Watcher,
    /// Hears what the terminal should show.
    pub report: Reporter,
    /// The id of the effect to start with.
    pub effect: Option<String>,
    /// Otherwise it starts as a viewer.
    pub is_editing: bool,
}

/// The editor, and the viewer that it becomes when its editing panels are put away.
pub struct Studio {
    folders: Vec<PathBuf>,
    report: Reporter,
    pub(crate) builds: Builds,
    pub(crate) files: Files,
    drafts: Drafts,
    /// The revision of `files` that the drafts hold.
    drafted: u64,
    /// Of the latest build.
    library: Option<Library>,
    pub(crate) problems: Vec<Problem>,
    /// What to play, and whether it shows overdraw.
    bundle: Option<(Bundle, bool)>,
    /// What has gone wrong outside the content.
    failure: Option<String>,
    /// The outcome of the last command, and whether it failed.
    notice: Option<(String, bool)>,

    /// The effect or subgraph that is being edited.
    subject: Option<DefinitionName>,
    /// The subject as it stands, or why it cannot be edited. `None` until it is read again.
    definition: Option<Result<Definition>>,
    selection: Vec<Step>,
    /// The effect that plays: the subject, or the last one that was an effect.
    effect: Option<String>,
    must_load: bool,
    pub(crate) preview: Option<Preview>,
    /// The names of parts.
    muted: HashSet<String>,
    soloed: HashSet<String>,
    /// The effect whose overdraw has been asked for.
    overdrawn: Option<String>,

    is_editing: bool,
    panels: Panels,
    dialog: Option<Dialog>,
    commands: Vec<Command>,
    title: String,
    /// How many frames in a row have neither loaded nor slept.
    steady_frames: u32,
    counted_at: f64,
    is_closing: bool,
}

impl Studio {
    /// Without `graphics`, everything works but the picture.
    pub fn new(context: &egui::Context, graphics: Option<Graphics>, options: Options) -> Self {
        let Options { compiler, folders, watcher, report, effect, is_editing } = options;
        context.set_theme(Theme::Dark);
        context.all_styles_mut(widgets::restyle);
        Self {
            // An effect that is over its budget is the one that most needs to be seen.
            builds: Builds::start(compiler.forgive("expectation-broken"), watcher, report.clone(), context.clone()),
            drafts: Drafts::open(&folders),
            folders,
            report,
            files: Files::default(),
            drafted: 0,
            library: None,
            problems: Vec::new(),
            bundle: None,
            failure: None,
            notice: None,
            subject: effect.clone().map(|id| DefinitionName { kind: EFFECTS.into(), id }),
            definition: None,
            selection: Vec::new(),
            effect,
            must_load: false,
            preview: graphics.map(Preview::new),
            muted: HashSet::new(),
            soloed: HashSet::new(),
            overdrawn: None,
            is_editing,
            panels: Panels::new(),
            dialog: None,
            commands: Vec::new(),
            title: String::new(),
            steady_frames: 0,
            counted_at: 0.0,
            is_closing: false,
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.receive(Duration::ZERO);
        self.keys(ui);
        self.read_subject();
        let revision = self.files.revision;
        self.edit(ui);
        self.dialogs(ui);
        for command in std::mem::take(&mut self.commands) {
            let outcome = self.run(command);
            self.tell_if_failed(outcome);
        }
        for file in
            ui.input(|input| input.raw.dropped_files.clone()).iter().filter(|_| self.is_editing).collect::<Vec<_>>()
        {
            let outcome = self.add_texture(file.path());
            self.tell_if_failed(outcome);
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.files.end_step();
            self.keep_draft();
        }
        self.send_changes();
        if self.files.revision != revision {
            self.receive(PATIENCE);
            ui.request_repaint();
        }
        self.play(ui);
        self.set_title(ui);
    }

    /// Shows the panels, and writes what they change.
    fn edit(&mut self, ui: &mut Ui) {
        let (library, definition) = (self.library.take(), self.definition.take());
        let opened =
            library.as_ref().zip(definition.as_ref().and_then(|it| it.as_ref().ok())).filter(|_| self.is_editing);
        let problems =
            opened.map(|(library, definition)| self.problems_of(library, &definition.name)).unwrap_or_default();
        let mut edit = opened.map(|(library, definition)| Edit {
            library,
            definition,
            problems: &problems,
            value: definition.value.clone(),
            selection: self.selection.clone(),
            commands: Vec::new(),
        });
        let refusal = definition.as_ref().and_then(|it| it.as_ref().err());
        self.lay_out(ui, library.as_ref(), edit.as_mut(), refusal);

        let mut written = None;
        if let Some(Edit { definition, value, selection, commands, .. }) = edit {
            self.selection = selection;
            self.commands.extend(commands);
            written = (value != definition.value).then(|| (definition.file.clone(), definition.with_value(&value)));
        }
        self.library = library;
        self.definition = definition;
        if let Some((file, bytes)) = written {
            let outcome = bytes.and_then(|bytes| self.write(&file, bytes));
            self.tell_if_failed(outcome);
        }
    }

    /// Those in a definition or in what it inherits, with paths from the definition.
    fn problems_of(&self, library: &Library, name: &DefinitionName) -> Vec<Problem> {
        let lineage = library.outline(&name.kind, &name.id).map_or(&[][..], |outline| &outline.lineage);
        let inside = |problem: &Problem| {
            let path =
                lineage.iter().find_map(|writing| problem.path.strip_prefix(&[field(&name.kind), key(&writing.id)]))?;
            Some(Problem { diagnostic: problem.diagnostic.clone(), path: path.to_vec() })
        };
        self.problems.iter().filter_map(inside).collect()
    }

    fn write(&mut self, path: &std::path::Path, bytes: Vec<u8>) -> Result<()> {
        self.files.edit(path, bytes.into(), self.subject.as_ref())?;
        self.notice = None;
        self.send_changes();
        Ok(())
    }

    fn send_changes(&mut self) {
        let changes = self.files.take_changes();
        if !changes.is_empty() {
            self.builds.ask(BuildRequest::Hold(changes));
            self.definition = None;
        }
        let overdrawn = self.effect.clone().filter(|_| self.panels.shows_overdraw);
        if self.overdrawn != overdrawn {
            self.overdrawn.clone_from(&overdrawn);
            self.builds.ask(BuildRequest::Overdraw(overdrawn));
        }
    }

    fn keep_draft(&mut self) {
        if std::mem::replace(&mut self.drafted, self.files.revision) != self.files.revision && !self.is_closing {
            let outcome = self.drafts.write(&self.files);
            self.tell_if_failed(outcome);
        }
    }

    fn tell_if_failed(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notice = Some((format!("{error:#}"), true));
        }
    }

    fn receive(&mut self, mut patience: Duration) {
        while let Some(event) = self.builds.next_event(std::mem::take(&mut patience)) {
            match event {
                Event::Built(built) => self.take_build(*built),
                Event::Renamed(name, files) => {
                    let outcome = files.and_then(|files| self.finish_rename(name, files));
                    self.tell_if_failed(outcome);
                }
                Event::DiskChanged => {
                    if let Some(path) = self.files.follow_disk().first() {
                        self.notice = Some((
                            format!("{} changed on disk, and was merged with your edits", path.display()),
                            false,
                        ));
                    }
                    self.send_changes();
                }
                Event::WatchFailed(error) => self.fail(&error),
            }
        }
    }

    fn take_build(&mut self, Built { library, mut problems, bundle, .. }: Built) {
        let lineage =
            |library: &Library| self.subject.as_ref().and_then(|it| library.outline(&it.kind, &it.id).cloned());
        if self.library.as_ref().and_then(lineage) != lineage(&library) {
            self.definition = None;
        }
        // An empty folder is where a new artist starts.
        problems.retain(|problem| !self.is_editing || problem.diagnostic.code != "no-content");
        let has_errors = problems.iter().any(Problem::is_error);
        // The subject may have been renamed or deleted. One that was asked for and never existed is reported instead.
        let is_missing = lineage(&library).is_none() && !self.builds.is_busy();
        if is_missing && (self.subject.is_none() || self.bundle.is_some() && !has_errors) {
            let renamed = self
                .subject
                .as_ref()
                .zip(library.bundle.as_ref())
                .and_then(|(it, bundle)| bundle.lookup::<Effect>(&it.id).ok());
            let id = renamed.map(|effect| effect.id().to_owned()).or(library.ids(EFFECTS).into_iter().next());
            self.choose(id.map(|id| DefinitionName { kind: EFFECTS.into(), id }));
        }
        self.library = Some(library);
        self.problems = problems;
        if bundle.is_some() && bundle != self.bundle {
            self.bundle = bundle;
            self.must_load = true;
        }
    }

    fn choose(&mut self, subject: Option<DefinitionName>) {
        if self.subject == subject {
            return;
        }
        if subject.as_ref().is_none_or(|subject| subject.kind == EFFECTS) {
            self.effect = subject.as_ref().map(|subject| subject.id.clone());
            self.must_load = true;
            self.muted.clear();
            self.soloed.clear();
        }
        self.subject = subject;
        self.definition = None;
        self.selection.clear();
        self.panels.is_subject_new = true;
        self.panels.wants_first_part = true;
    }

    fn read_subject(&mut self) {
        let (None, Some(library), Some(name)) = (&self.definition, &self.library, &self.subject) else { return };
        let Some(outline) = library.outline(&name.kind, &name.id) else { return };
        let definition = Definition::open(&library.schema, &name.kind, outline, &mut |path| self.files.read(path));
        if let Ok(Definition { value, .. }) = &definition {
            // An undo may have taken away what was selected.
            if value.at(&self.selection).is_none() {
                self.selection.clear();
            }
            if std::mem::take(&mut self.panels.wants_first_part) {
                self.selection =
                    parts::all(value).next().map_or(Vec::new(), |(group, name, _)| vec![field(group), key(name)]);
            }
        }
        self.definition = Some(definition);
    }

    fn keys(&mut self, ui: &Ui) {
        let is_typing = ui.memory(|memory| memory.focused().is_some());
        if self.dialog.is_some() {
            return;
        }
        let shortcut = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if shortcut(Modifiers::COMMAND, Key::S) {
            // A number that is being typed is taken first.
            ui.memory_mut(egui::Memory::stop_text_input);
            self.commands.push(Command::Save);
        }
        // Other keys belong to whatever has the focus.
        if is_typing {
            return;
        }
        if self.is_editing && !ui.input(|input| input.pointer.any_down()) {
            while shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || shortcut(Modifiers::COMMAND, Key::Y) {
                self.commands.push(Command::Redo);
            }
            let undos = ui.input_mut(|input| input.count_and_consume_key(Modifiers::COMMAND, Key::Z));
            self.commands.extend(std::iter::repeat_n(Command::Undo, undos));
        }
        // A slow frame gathers several presses.
        let presses = |key| ui.input(|input| input.num_presses(key)).cast_signed();
        let step = |back, on| presses(on) - presses(back);
        if let (Some(library), rows @ (..=-1 | 1..)) = (&self.library, step(Key::ArrowUp, Key::ArrowDown)) {
            let names = outline::found(library, &self.panels.search, self.is_editing);
            let at = names.iter().position(|name| Some(name) == self.subject.as_ref());
            let next = names.get(at.map_or(0, |at| at.saturating_add_signed(rows).min(names.len() - 1)));
            self.commands.extend(next.cloned().map(Command::Show));
        }
        let Some(Preview { player: Some(player), settings, viewport, request, .. }) = &mut self.preview else { return };
        settings.is_paused ^= presses(Key::Space) % 2 == 1;
        viewport.wants_framing |= presses(Key::F) > 0;
        let restarts = presses(Key::R) > 0;
        if presses(Key::Q) > 0 {
            let tiers = panels::tiers(player.effect.bundle());
            settings.tier = tiers.iter().skip_while(|tier| **tier != settings.tier).nth(1).cloned().flatten();
            *request = settings.is_paused.then_some(Request::Replay(player.time));
        } else if let frames @ (..=-1 | 1..) = step(Key::ArrowLeft, Key::ArrowRight) {
            settings.is_paused = true;
            *request = Some(Request::Seek(if restarts { 0.0 } else { player.time } + frames as f64 * FRAME));
        } else if restarts {
            *request = Some(Request::Replay(0.0));
        }
    }

    /// If this fails, the effect that was playing plays on.
    fn load(&mut self) -> Result<()> {
        let (Some(preview), Some((bundle, shows_overdraw))) = (&mut self.preview, &self.bundle) else { return Ok(()) };
        let Some(effect) = self.effect.as_ref().and_then(|id| bundle.lookup::<Effect>(id).ok()) else {
            let is_known =
                |id: &String| self.library.as_ref().is_some_and(|library| library.outline(EFFECTS, id).is_some());
            if self.builds.is_busy() {
                return Ok(());
            }
            preview.player = None;
            let Some(id) = self.effect.as_ref().filter(|id| !is_known(id)) else { return Ok(()) };
            let near =
                fwc_compiler::nearest(id, bundle.handles::<Effect>().filter_map(|handle| bundle.id(handle).ok()));
            return Err(anyhow!(
                "no effect is named {id:?}{}",
                near.map_or(String::new(), |it| format!("; did you mean {it:?}?"))
            ));
        };
        let is_another = preview.player.as_ref().is_none_or(|player| player.effect.id() != effect.id());
        preview.load(&effect)?;
        preview.viewport.stage.grade.shows_overdraw = *shows_overdraw;
        self.failure = None;
        if is_another {
            (self.report)(Report::Playing(effect.id()));
        }
        Ok(())
    }

    fn play(&mut self, ui: &Ui) {
        // Loading another effect blocks, so it waits for the frame after the one that shows the choice.
        let is_loading = !self.panels.is_subject_new && std::mem::take(&mut self.must_load);
        let loaded = if is_loading { self.load() } else { Ok(()) };
        let (seconds, now) = ui.input(|input| (f64::from(input.unstable_dt), input.time));
        let (mut played, mut is_playing) = (Ok(()), false);
        if let Some(preview) = &mut self.preview {
            if let Some(player) = &mut preview.player {
                let is_hidden = |name: &str| self.is_editing && outline::is_hidden(&self.muted, &self.soloed, name);
                let parts = player.record.parts.iter().enumerate().filter(|(_, part)| is_hidden(&part.name));
                let stage = &mut preview.viewport.stage;
                stage.hidden_parts = parts.fold(0, |bits, (index, _)| bits | 1 << index);
                let first_light = player.record.emitters.len() + player.record.meshes.len();
                stage.hidden_lights = stage.hidden_parts.unbounded_shr(first_light as u32);
                if self.steady_frames > FRAMES_IN_FLIGHT {
                    preview.frame_seconds = seconds;
                    player.renderer.record_frame_time(seconds);
                }
                is_playing = !preview.settings.is_paused;
            }
            played = preview.play(seconds.min(MAX_FRAME_SECONDS));
            if let Some(player) =
                preview.player.as_ref().filter(|_| self.is_editing && now > self.counted_at + SECONDS_BETWEEN_COUNTS)
            {
                self.counted_at = now;
                player.refresh_counts();
            }
        }
        if let Err(error) = loaded.and(played) {
            self.fail(&error);
        }
        self.steady_frames = if is_playing && !is_loading { self.steady_frames.saturating_add(1) } else { 0 };
        if self.must_load || is_loading || is_playing {
            ui.request_repaint();
        } else {
            // Counts come back from the GPU a little after the frame that they are of.
            ui.request_repaint_after_secs(0.25);
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        if self.failure.as_ref() != Some(&message) {
            (self.report)(Report::Failed(&message));
            self.failure = Some(message);
        }
    }

    fn set_title(&mut self, ui: &Ui) {
        let command = if self.is_editing { "fwc edit" } else { "fwc play" };
        let star = if self.files.unsaved().next().is_some() { "*" } else { "" };
        let title = self
            .subject
            .as_ref()
            .map_or(command.into(), |it| format!("{}{star} - {command}", it.id.replace(char::is_control, " ")));
        if self.title != title {
            self.title.clone_from(&title);
            ui.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// This runs even while the window is minimised, when it can still be closed.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.guard_close(context);
    }
}
