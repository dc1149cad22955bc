//! Turns the system's file events into lists of changed paths for `Compiler::rebuild`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use fwc_compiler::Places;
use notify::{Config, ErrorKind, Event, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::places::Place;
use crate::failure::{Failure, Outcome};

/// One save, or one branch switch, is a burst of events. It has ended after a silence this long.
const DEBOUNCE: Duration = Duration::from_millis(30);
/// A burst that never ends must not keep a save from being built.
const MAX_BURST: Duration = Duration::from_secs(1);
/// How often to check for changes that cause no event.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(clap::Args, Clone, Copy, Default)]
pub struct WatchOptions {
    /// Scan for changes, where the system does not announce them (network drives, WSL, some containers)
    #[arg(long)]
    poll: bool,
}

pub struct Watcher {
    roots: Vec<PathBuf>,
    options: WatchOptions,
    /// What the subscription covers.
    covered: Places,
    places: Vec<Place>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    subscription: Option<Box<dyn notify::Watcher + Send>>,
}

#[derive(Default)]
struct Burst {
    changed: BTreeSet<PathBuf>,
    /// Folders or links came or went, so the subscription may have gaps.
    reshaped: bool,
}

impl Watcher {
    /// Start it before the first build, so that no save falls between the two.
    pub fn new(roots: &[PathBuf], options: WatchOptions) -> Outcome<Self> {
        let (sender, events) = channel();
        let mut watcher = Self {
            roots: roots.to_vec(),
            options,
            covered: Places::default(),
            places: Vec::new(),
            sender,
            events,
            subscription: None,
        };
        watcher.subscribe(&Places::default())?;
        Ok(watcher)
    }

    /// Blocks until something changes that is not under one of `ignored`. `needed` is where the last build went.
    pub fn wait(&mut self, needed: &Places, ignored: &[&Path]) -> Outcome<Vec<PathBuf>> {
        self.wait_until(None, needed, ignored)
    }

    /// As [`wait`](Self::wait), but gives an empty list if nothing has changed by the deadline.
    pub fn wait_until(
        &mut self,
        deadline: Option<Instant>,
        needed: &Places,
        ignored: &[&Path],
    ) -> Outcome<Vec<PathBuf>> {
        // The settings exclude less than they did, or an asset is in an excluded folder.
        if !needed.folders.is_subset(&self.covered.folders) || !needed.links.is_subset(&self.covered.links) {
            self.subscribe(needed)?;
            return Ok(self.roots.clone());
        }
        let ignored: Vec<_> = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut burst = Burst::default();
        let mut looked = Instant::now();
        while burst.changed.is_empty() {
            if deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                return Ok(Vec::new());
            }
            if let Ok(event) = self.events.recv_timeout(POLL_INTERVAL) {
                self.add(event, &ignored, &mut burst);
            }
            if looked.elapsed() >= POLL_INTERVAL {
                looked = Instant::now();
                if self.places.iter().any(Place::has_moved) {
                    self.add_everything(&mut burst);
                }
            }
        }
        let start = Instant::now();
        while start.elapsed() < MAX_BURST
            && let Ok(event) = self.events.recv_timeout(DEBOUNCE)
        {
            self.add(event, &ignored, &mut burst);
        }
        if burst.reshaped || self.places.iter().any(Place::has_moved) {
            self.subscribe(needed)?;
            // Whatever happened during a gap went unheard. The compiler skips files whose bytes are the same.
            self.add_everything(&mut burst);
        }
        Ok(burst.changed.into_iter().collect())
    }

    fn add(&self, event: notify::Result<Event>, ignored: &[PathBuf], burst: &mut Burst) {
        // After an error, or when the system's queue has overflowed, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return self.add_everything(burst) };
        let is_edit = matches!(event.kind, notify::EventKind::Modify(kind) if !matches!(kind, notify::event::ModifyKind::Name(_)));
        for real in event.paths.iter().filter(|real| !ignored.iter().any(|ignored| real.starts_with(ignored))) {
            for name in self.places.iter().filter_map(|place| place.name_of(real)) {
                let is_place = || self.places.iter().any(|place| place.name == name);
                burst.reshaped |= !is_edit && (real.is_dir() || real.is_symlink() || is_place());
                burst.changed.insert(name);
            }
        }
    }

    fn add_everything(&self, burst: &mut Burst) {
        burst.changed.extend(self.roots.iter().cloned());
        burst.reshaped = true;
    }

    /// Subscribes to what a build would walk through now, and to `extra`.
    fn subscribe(&mut self, extra: &Places) -> Outcome {
        // Links are followed here, since not every system's events come through them.
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let sender = self.sender.clone();
        let mut subscription: Box<dyn notify::Watcher + Send> = if self.options.poll {
            Box::new(PollWatcher::new(sender, config.with_poll_interval(POLL_INTERVAL)).map_err(cannot_watch)?)
        } else {
            Box::new(RecommendedWatcher::new(sender, config).map_err(cannot_watch)?)
        };
        // The old one goes first, so that both never count against the system's limit.
        self.subscription = None;
        self.covered = fwc_compiler::survey(&self.roots);
        self.covered.folders.extend(extra.folders.iter().cloned());
        self.covered.links.extend(extra.links.iter().cloned());
        self.places = self.roots.iter().chain(&self.covered.links).map(|name| Place::of(name)).collect();

        for (path, mode) in self.paths_to_watch() {
            match subscription.watch(&path, mode) {
                // It went just now, which `has_moved` will notice.
                Err(_) if !path.exists() => {}
                outcome => outcome.map_err(cannot_watch)?,
            }
        }
        self.subscription = Some(subscription);
        Ok(())
    }

    fn paths_to_watch(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let mut folders: BTreeSet<_> =
            self.covered.folders.iter().filter_map(|name| name.canonicalize().ok()).collect();
        // Scanning and inotify visit each folder of a tree anyway, and would visit the excluded ones too.
        // Other systems watch a whole tree at the cost of one folder.
        let watches_trees = !self.options.poll && !cfg!(target_os = "linux");
        let trees = if watches_trees { std::mem::take(&mut folders) } else { BTreeSet::new() };
        for target in self.places.iter().filter_map(|place| place.target.as_ref()) {
            // Watching a file itself would end when an editor renames another over it.
            if target.folder.is_none() {
                folders.extend(target.path.parent().map(Path::to_owned));
            }
        }
        let is_in_a_tree = |path: &Path| path.ancestors().any(|above| trees.contains(above));
        let outermost = trees.iter().filter(|tree| !tree.parent().is_some_and(is_in_a_tree));
        let single = folders.into_iter().filter(|folder| !is_in_a_tree(folder));
        let outermost = outermost.map(|tree| (tree.clone(), RecursiveMode::Recursive));
        outermost.chain(single.map(|folder| (folder, RecursiveMode::NonRecursive))).collect()
    }
}

fn cannot_watch(error: notify::Error) -> Failure {
    let limit = if matches!(error.kind, ErrorKind::MaxFilesWatch) { "raise the system's limit, or " } else { "" };
    Failure::call(format!("cannot watch for changes: {error}; {limit}try --poll"))
}
