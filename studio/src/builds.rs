//! Compiling on another thread, so that the controls and the effect go on meanwhile.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::{Result, anyhow};
use eframe::egui;
use fwc_compiler::analysis::forms::Schema;
use fwc_compiler::analysis::{Analysis, DefinitionName, Dialect, EditedFile, RenameError};
use fwc_compiler::{Build, Compiler, Diagnostic, Places};
use fwc_runtime::Bundle;

use crate::document::{Bytes, Definition};
use crate::library::{EFFECTS, Library, Problem};
use crate::parts;
use crate::tree::Tree;

/// What the window tells the terminal.
pub enum Report<'a> {
    /// The first build, or one after a change on disk.
    Built(&'a Build),
    /// The effect with this id has started.
    Playing(&'a str),
    /// Something has gone wrong outside the content.
    Failed(&'a str),
}

/// Hears every [`Report`], on any thread.
pub type Reporter = Arc<dyn Fn(Report) + Send + Sync>;

/// Blocks until files change, and gives their paths. It is told where the last build went.
pub type Watcher = Box<dyn FnMut(&Places) -> Result<Vec<PathBuf>> + Send>;

pub enum Request {
    /// Read these bytes in place of each file, or with `None` the disk again.
    Hold(Vec<(PathBuf, Option<Bytes>)>),
    /// Make the bundle show this effect's overdraw in place of its colours.
    Overdraw(Option<String>),
    Rename(DefinitionName, String),
}

enum Message {
    Window(Request),
    Disk(Vec<PathBuf>, Sender<Places>),
    WindowClosed,
}

pub enum Event {
    Built(Box<Built>),
    Renamed(DefinitionName, Result<Vec<EditedFile>>),
    DiskChanged,
    WatchFailed(anyhow::Error),
}

pub struct Built {
    pub library: Library,
    pub problems: Vec<Problem>,
    /// What to play, and whether that shows overdraw. `None` when there were errors.
    pub bundle: Option<(Bundle, bool)>,
    /// How many of the window's requests it has taken in.
    answered: u64,
}

pub struct Builds {
    messages: Sender<Message>,
    events: Receiver<Event>,
    asked: u64,
    answered: u64,
}

impl Builds {
    pub fn start(compiler: Compiler, mut watcher: Watcher, report: Reporter, window: egui::Context) -> Self {
        let ((messages, inbox), (outbox, events)) = (channel(), channel());
        let tell = move |event| {
            _ = outbox.send(event);
            window.request_repaint();
        };
        let (to_worker, tell_too) = (messages.clone(), tell.clone());
        std::thread::spawn(move || -> Option<()> {
            let mut changed = Vec::new();
            loop {
                let (reply, places) = channel();
                to_worker.send(Message::Disk(changed, reply)).ok()?;
                changed = watcher(&places.recv().ok()?).map_err(|error| tell_too(Event::WatchFailed(error))).ok()?;
                tell_too(Event::DiskChanged);
            }
        });
        std::thread::spawn(move || work(Analysis::new(compiler), &inbox, &tell, &report));
        let mut builds = Self { messages, events, asked: 0, answered: 0 };
        builds.ask(Request::Hold(Vec::new()));
        builds
    }

    pub fn ask(&mut self, request: Request) {
        self.asked += 1;
        _ = self.messages.send(Message::Window(request));
    }

    /// Whether the last build is behind what has been asked.
    pub fn is_busy(&self) -> bool {
        self.answered < self.asked
    }

    /// While a build is under way, it waits that long for it.
    pub fn next_event(&mut self, patience: Duration) -> Option<Event> {
        let event = self.events.recv_timeout(if self.is_busy() { patience } else { Duration::ZERO }).ok()?;
        if let Event::Built(built) = &event {
            self.answered = built.answered;
        }
        Some(event)
    }
}

impl Drop for Builds {
    fn drop(&mut self) {
        _ = self.messages.send(Message::WindowClosed);
    }
}

fn work(mut analysis: Analysis, inbox: &Receiver<Message>, tell: &dyn Fn(Event), report: &Reporter) {
    let (mut answered, mut overdrawn, mut last_good) = (0, None, None);
    while let Ok(first) = inbox.recv() {
        let mut watcher = None;
        // Of a drag's edits, only the latest is built.
        for message in [first].into_iter().chain(inbox.try_iter()) {
            answered += u64::from(matches!(message, Message::Window(_)));
            match message {
                Message::Window(Request::Hold(files)) => {
                    for (path, bytes) in files {
                        analysis.set_bytes(&path, bytes.map(|bytes| bytes.to_vec()));
                    }
                }
                Message::Window(Request::Overdraw(effect)) => overdrawn = effect,
                Message::Window(Request::Rename(name, id)) => {
                    let files =
                        analysis.rename(&name, &id).map_err(refusal).and_then(|rename| match rename.cells.first() {
                            Some(cell) => Err(anyhow!("a workbook names it, at {}; use `fwc rename`", cell.location)),
                            None => Ok(rename.files),
                        });
                    tell(Event::Renamed(DefinitionName { id, ..name }, files));
                }
                Message::Disk(paths, reply) => {
                    paths.iter().for_each(|path| analysis.mark_changed(path));
                    watcher = Some(reply);
                }
                Message::WindowClosed => return,
            }
        }
        let build = analysis.check().clone();
        if let Some(watcher) = watcher {
            report(Report::Built(&build));
            _ = watcher.send(build.places().clone());
        }
        last_good = build.bundle().cloned().or(last_good);
        let library = Library::gather(&mut analysis, last_good.clone());
        let bundle = build.bundle().map(|bundle| {
            let counted = overdrawn.as_ref().and_then(|effect| overdraw(&mut analysis, &library, effect));
            counted.map_or((bundle.clone(), false), |bundle| (bundle, true))
        });
        let problems = place(&library.schema, build.diagnostics());
        tell(Event::Built(Box::new(Built { library, problems, bundle, answered })));
    }
}

fn refusal(error: RenameError) -> anyhow::Error {
    match &error {
        RenameError::Content(reason, causes) if let Some(cause) = causes.first() => {
            anyhow!("{reason}: {}", cause.message)
        }
        _ => error.into(),
    }
}

fn place(schema: &Schema, diagnostics: &[Diagnostic]) -> Vec<Problem> {
    const MAX_PLACED: usize = 200;
    let mut problems = Vec::new();
    for group in diagnostics.chunk_by(|a, b| a.location.file() == b.location.file()) {
        let location = &group[0].location;
        let dialect = match location.file().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ron") => Some(Dialect::Ron),
            Some("json" | "jsonc") => Some(Dialect::Json),
            _ => None,
        };
        let offsets: Vec<_> = group.iter().take(MAX_PLACED).map(|it| it.location.range().start).collect();
        let paths = dialect.map(|dialect| schema.paths_at(location.file_text(), dialect, &offsets));
        let paths = paths.into_iter().flatten().chain(std::iter::repeat(Vec::new()));
        problems.extend(group.iter().cloned().zip(paths).map(|(diagnostic, path)| Problem { diagnostic, path }));
    }
    problems
}

/// Builds the content as if each look of an effect, and of those inside it, added 1 to every pixel that it covers.
fn overdraw(analysis: &mut Analysis, library: &Library, effect: &str) -> Option<Bundle> {
    let (mut waiting, mut seen, mut held) = (vec![effect.to_owned()], Vec::new(), BTreeMap::new());
    while let Some(id) = waiting.pop() {
        let Some(outline) = library.outline(EFFECTS, &id).filter(|_| !seen.contains(&id)) else { continue };
        let mut read = |path: &Path| Ok(analysis.bytes(path)?.into());
        let Ok(definition) = Definition::open(&library.schema, EFFECTS, outline, &mut read) else { continue };
        waiting.extend(definition.value.map("effects").filter_map(|(_, inner)| Some(inner.word("effect")?.to_owned())));
        seen.push(id);
        if let Ok(bytes) = definition.with_value(&parts::counting_layers(&definition.value)) {
            let before = analysis.set_bytes(&definition.file, Some(bytes));
            held.entry(definition.file).or_insert(before);
        }
    }
    let bundle = analysis.check().bundle().cloned();
    for (path, before) in held {
        analysis.set_bytes(&path, before);
    }
    bundle
}
