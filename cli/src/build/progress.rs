//! A progress bar, for work that takes long enough to need one. It is drawn only on a terminal.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fwc_compiler::Compiler;
use indicatif::{ProgressBar, ProgressStyle};

/// A bar that came and went sooner than this would only flicker.
const DELAY: Duration = Duration::from_millis(400);

#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Option<Work>>>);

struct Work {
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn attach(&self, compiler: Compiler) -> Compiler {
        let progress = self.clone();
        compiler.on_progress(move |step| progress.show(step.stage, step.done, step.total))
    }

    /// Shows the steps that `work` reports, and clears the bar when it ends.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.replace(Some(Work { start: Instant::now(), bar: None }));
        let result = work();
        if let Some(Work { bar: Some(bar), .. }) = self.replace(None) {
            bar.finish_and_clear();
        }
        result
    }

    pub fn show(&self, stage: &str, done: usize, total: usize) {
        let Ok(mut work) = self.0.lock() else { return };
        let Some(work) = work.as_mut() else { return };
        if work.start.elapsed() < DELAY {
            return;
        }
        let bar = work.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("Building [{bar:30}] {human_pos}/{human_len} {wide_msg}");
            ProgressBar::no_length().with_style(style.expect("the template is well formed").progress_chars("=> "))
        });
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
        bar.set_message(stage.to_owned());
    }

    fn replace(&self, work: Option<Work>) -> Option<Work> {
        std::mem::replace(&mut *self.0.lock().ok()?, work)
    }
}
