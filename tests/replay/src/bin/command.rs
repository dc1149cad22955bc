//! Uses the `fwc` command, and prints a hash of each file that it writes: `command FWC CONTENT SCRATCH`.
//! Every system must print the same. The scratch folder must not exist yet.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf, absolute};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use twox_hash::XxHash3_64;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// This only turns a hang into a failure.
const HANG: Duration = Duration::from_secs(120);
const BUNDLE: &str = "game/build/content.fwb";

fn main() -> Outcome {
    let paths = std::env::args_os().skip(1).map(absolute).collect::<Result<Vec<_>, _>>()?;
    let [fwc, content, scratch] = &paths[..] else { return Err("give fwc, a content folder and a new folder".into()) };
    fs::create_dir(scratch)?;
    std::env::set_current_dir(scratch)?;

    run(fwc, &["init", "game"])?;
    run(fwc, &["build", "game/content", "-o", BUNDLE, "--deny-warnings"])?;
    run(fwc, &["schema", "game/content", "-o", "game/content.schema.json"])?;
    run(fwc, &["rename", "game/content", "weapons/rifle", "musket"])?;
    print_hashes(Path::new("game"))?;
    let content = content.to_str().ok_or("the content's path is not text")?;
    run(fwc, &["build", content, "-o", "sample/plain.fwb"])?;
    run(fwc, &["codegen", content, "--platform", "web", "-o", "sample/web.rs"])?;
    print_hashes(Path::new("sample"))?;

    let watch = Watch::start(fwc)?;
    watch.until(&["Built"])?;
    for (step, holder) in [(1, Holder::Rust), (2, Holder::C)] {
        save_while_held(fwc, &watch, step, holder)?;
    }
    Ok(())
}

/// How the game has opened the bundle.
#[derive(Clone, Copy, Debug)]
enum Holder {
    Rust,
    /// On Windows, `fopen` lets no one replace the file.
    C,
}

fn hold(holder: Holder) -> Outcome<File> {
    let mut options = File::options();
    #[cfg(windows)]
    if let Holder::C = holder {
        const READ_AND_WRITE: u32 = 3;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, READ_AND_WRITE);
    }
    options
        .read(true)
        .open(BUNDLE)
        .map_err(|error| format!("cannot hold the bundle as {holder:?} does: {error}").into())
}

/// The game must keep reading the old bundle whole. The new one must arrive once it lets go, if not before.
fn save_while_held(fwc: &Path, watch: &Watch, step: u32, holder: Holder) -> Outcome {
    let (old, mut held) = (fs::read(BUNDLE)?, hold(holder)?);
    fs::write("extra.ron", format!("(constants: {{\"step\": (value: {step})}})"))?;
    fs::rename("extra.ron", "game/content/extra.ron")?;
    let was_replaced = watch.until(&["Built", "as soon as it can be"])?.contains("Built");
    eprintln!("A bundle held as {holder:?} holds it was replaced {}.", if was_replaced { "at once" } else { "later" });

    let mut seen = Vec::new();
    held.read_to_end(&mut seen)?;
    assert!(seen == old, "the open bundle changed under its reader");
    drop(held);
    if !was_replaced {
        watch.until(&["Built"])?;
    }
    run(fwc, &["build", "game/content", "-o", "clean.fwb", "--no-cache"])?;
    let new = fs::read(BUNDLE)?;
    assert!(new != old && new == fs::read("clean.fwb")?, "the watched bundle is not that of a clean build");
    // This would also show a temporary file that was left behind.
    print_hashes(Path::new("game/build"))
}

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(fwc: &Path) -> Outcome<Self> {
        let mut command = Command::new(fwc);
        command.args(["watch", "game/content", "-o", BUNDLE]);
        let (reader, writer) = std::io::pipe()?;
        let child = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let (sender, lines) = channel();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.ok()?).ok()));
        Ok(Self { child, lines })
    }

    /// The next line that has one of these texts, and is about a new bundle.
    fn until(&self, texts: &[&str]) -> Outcome<String> {
        let mut seen = String::new();
        while let Ok(line) = self.lines.recv_timeout(HANG) {
            if texts.iter().any(|text| line.contains(text)) && !line.contains("the same as before") {
                return Ok(line);
            }
            seen += &format!("{line}; ");
        }
        Err(format!("`fwc watch` said none of {texts:?}, but: {seen}").into())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn run(fwc: &Path, arguments: &[&str]) -> Outcome {
    let status = Command::new(fwc).args(arguments).stdout(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(format!("`fwc {}` ended with {status}", arguments.join(" ")).into()) }
}

fn print_hashes(folder: &Path) -> Outcome {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<PathBuf>>>()?;
    paths.sort();
    // The cache's keys name the compiler's build.
    for path in paths.iter().filter(|path| !path.ends_with(".fwc-cache")) {
        if path.is_dir() {
            print_hashes(path)?;
        } else {
            let name = path.to_string_lossy().replace('\\', "/");
            println!("{name} has the hash {:016x}", XxHash3_64::oneshot(&fs::read(path)?));
        }
    }
    Ok(())
}
