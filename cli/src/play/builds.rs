//! Compiling on another thread, so that the effect plays on meanwhile.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use eframe::egui;
use fwc_compiler::{Build, Compiler};

use crate::build::{Format, report};
use crate::failure::Failure;
use crate::watch::{Watcher, differ};

pub enum BuildEvent {
    Compiling,
    /// `None` when the change made no difference.
    Built(Option<Build>),
    Stopped(Failure),
}

pub fn start(mut compiler: Compiler, mut watcher: Watcher, window: egui::Context) -> Receiver<BuildEvent> {
    let (sender, receiver) = channel();
    let tell = move |event| sender.send(event).map(|()| window.request_repaint()).ok();
    std::thread::spawn(move || -> Option<()> {
        let (mut last, mut changed) = (None::<Build>, Vec::<PathBuf>::new());
        loop {
            tell(BuildEvent::Compiling)?;
            let build = compiler.rebuild(&changed);
            let is_new = last.as_ref().is_none_or(|last| differ(last, &build));
            // In the terminal too, where an editor can follow the links.
            if is_new && let Err(failure) = report(&build, Format::Human, false) {
                crate::terminal::print_failure(&failure);
            }
            tell(BuildEvent::Built(is_new.then(|| build.clone())))?;
            match watcher.wait(last.insert(build).places(), &[]) {
                Ok(paths) => changed = paths,
                Err(failure) => return tell(BuildEvent::Stopped(failure)),
            }
        }
    });
    receiver
}
