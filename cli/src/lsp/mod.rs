//! `fwc lsp`: the Language Server Protocol over the compiler's analysis layer.
//!
//! One thread does all the work. It answers every message that is waiting, and checks the content when none is.
//! Another reads the editor's messages, and cancels the check under way as each one comes.

mod across_mods;
mod diagnostics;
mod discovery;
mod figures;
mod positions;
mod requests;
mod server;
mod workspace;

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use lsp_server::Message;

use crate::failure::{Failure, Outcome};

/// Serve an editor, over standard input and output
///
/// This is a language server. It gives the build's diagnostics as you type, with fixes, and completion, hover,
/// definitions, references, symbols, renames and colour swatches. An editor starts it; you need not.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc lsp\n  fwc lsp content/ mods/hard_mode/")]
pub struct Args {
    /// Content folders, as for `fwc build` [default: those found in the workspace]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folders: Vec<PathBuf>,
    /// Many editors pass this to any server.
    #[arg(long, hide = true)]
    stdio: bool,
}

enum Event {
    /// `None` at the end of the input.
    Editor(io::Result<Option<Message>>),
    /// Files or folders that changed on disk.
    Saved(Vec<PathBuf>),
}

/// Takes events to the server, from any thread.
#[derive(Clone)]
struct Inbox {
    /// Locked so that `cancel` is set exactly while there are events that the server has not taken.
    sender: Arc<Mutex<Sender<Event>>>,
    cancel: Arc<AtomicBool>,
}

impl Inbox {
    /// False once the server has stopped.
    fn send(&self, event: Event) -> bool {
        let sender = self.sender.lock().unwrap_or_else(PoisonError::into_inner);
        self.cancel.store(true, Ordering::Relaxed);
        sender.send(event).is_ok()
    }

    fn take_all(&self, events: &Receiver<Event>) -> Vec<Event> {
        let _sender = self.sender.lock().unwrap_or_else(PoisonError::into_inner);
        self.cancel.store(false, Ordering::Relaxed);
        events.try_iter().collect()
    }
}

pub fn run(args: &Args) -> Outcome {
    if args.folders.iter().any(|folder| folder.is_file()) {
        return Err(Failure::call("give the folders that hold the content, not files"));
    }
    let (sender, events) = channel();
    let inbox = Inbox { sender: Arc::new(Mutex::new(sender)), cancel: Arc::default() };
    let reader = inbox.clone();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let message = Message::read(&mut input);
            let is_last = !matches!(message, Ok(Some(_)));
            if !reader.send(Event::Editor(message)) || is_last {
                return;
            }
        }
    });
    let mut server = server::Server::new(args.folders.clone(), inbox);
    let outcome = server.run(&events);
    // Freeing every definition one by one would only delay the exit.
    std::mem::forget(server);
    outcome
}

/// An editor that has gone also closes the input, which stops the server.
fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

fn warn(message: String) {
    let params = gen_lsp_types::ShowMessageParams { kind: gen_lsp_types::MessageType::Warning, message };
    send(lsp_server::Notification::new("window/showMessage".into(), params));
}
