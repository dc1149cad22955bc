//! `fwc watch`. Each step waits for the line that ends a build, and never for a fixed time.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::curve;
use crate::Project;
use crate::contract::closed_pipe;

/// This only turns a hang into a failure.
pub const HANG: Duration = Duration::from_secs(120);

/// A running command, and the lines that it prints on either stream.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
    pub seen: Vec<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.ok()?).ok()));
        Self { child, lines, seen: Vec::new() }
    }

    /// The next line that contains `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(HANG) else {
                panic!("no line with {text:?} came after:\n{}", self.seen.join("\n"))
            };
            self.seen.push(line.clone());
            if line.contains(text) {
                return line;
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

struct Watch {
    running: Running,
    project: Project,
    folder: &'static str,
}

impl Watch {
    fn start(project: Project, folder: &'static str, options: &[&str]) -> Self {
        let command = project.command(&[&["watch", folder, "-o", "out.fwb"], options].concat());
        let mut watch = Self { running: Running::start(command), project, folder };
        watch.catches_up();
        watch
    }

    fn of_one_file() -> Self {
        Self::start(Project::new(&[("content/a.ron", &curve("a", 1))]), "content", &[])
    }

    /// Waits until the watched bundle is the one that a clean build of the files now gives.
    #[track_caller]
    fn catches_up(&mut self) {
        let clean = fwc_compiler::Compiler::new([self.project.path(self.folder)]).build();
        loop {
            self.running.until("Built");
            if fs::read(self.project.path("out.fwb")).unwrap() == clean.bytes().unwrap() {
                return;
            }
        }
    }

    #[track_caller]
    fn save(&mut self, name: &str, id: &str, step: u32) {
        self.project.write(name, curve(id, step));
        self.catches_up();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.project.path(from), self.project.path(to)).unwrap();
    }
}

#[test]
fn saves_in_place_and_by_renaming_are_followed() {
    let mut watch = Watch::of_one_file();
    watch.save("content/a.ron", "a", 2);
    assert!(watch.running.seen.iter().any(|line| line.starts_with("Changed") && line.ends_with("a.ron")));
    for (step, aside) in [(3, "content/a.ron.tmp"), (4, "content/.a.ron.swp"), (5, "elsewhere.ron")] {
        watch.project.write(aside, curve("a", step));
        watch.rename(aside, "content/a.ron");
        watch.catches_up();
    }
    watch.rename("content/a.ron", "content/a.ron~");
    watch.save("content/a.ron", "a", 6);
}

#[test]
fn a_save_that_leaves_the_bundle_as_it_was_says_so() {
    let mut watch = Watch::of_one_file();
    assert!(!watch.running.seen.iter().any(|line| line.contains("the same as before")));
    let modified = |watch: &Watch| fs::metadata(watch.project.path("out.fwb")).unwrap().modified().unwrap();
    let before = modified(&watch);
    watch.project.write("content/a.ron", format!("// A comment.\n{}", curve("a", 1)));
    watch.running.until("the same as before");
    assert_eq!(modified(&watch), before);
}

#[test]
fn a_saved_asset_is_baked_again() {
    let project = Project::new(&[("content/art.ron", r#"(textures: { "dot": (file: "art/dot.png") })"#)]);
    project.write_picture("content/art/dot.png", 10);
    let mut watch = Watch::start(project, "content", &[]);
    watch.project.write_picture("content/art/dot.png", 200);
    watch.catches_up();
    fs::remove_file(watch.project.path("content/art/dot.png")).unwrap();
    watch.running.until("missing-asset");
    watch.project.write_picture("content/art/dot.png", 90);
    watch.catches_up();
}

#[test]
fn after_each_burst_of_random_edits_the_bundle_equals_a_clean_build() {
    let mut watch = Watch::of_one_file();
    let mut rng = fwc_runtime::Rng::from_seed(1);
    for round in 2..22 {
        for _ in 0..=rng.below(5) {
            let [folder, other] = [(); 2].map(|()| format!("content/{}", rng.below(4)));
            let file = format!("{folder}/{}.ron", rng.below(3));
            let text = curve(&rng.below(u64::MAX).to_string(), round);
            // An edit of what is not there does nothing.
            match rng.below(7) {
                0 => _ = fs::remove_file(watch.project.path(&file)),
                1 => _ = fs::remove_dir_all(watch.project.path(&folder)),
                2 => _ = fs::rename(watch.project.path(&folder), watch.project.path(&other)),
                3 => _ = fs::rename(watch.project.path(&file), watch.project.path(&format!("{other}/moved.ron"))),
                4 => ["(", &text].iter().for_each(|text| watch.project.write(&file, text)),
                _ => watch.project.write(&file, text),
            }
        }
        watch.save("content/a.ron", "a", round);
    }
}

#[test]
fn folders_may_come_move_and_go() {
    let mut watch = Watch::of_one_file();
    watch.save("content/new/deep/b.ron", "b", 1);
    watch.save("content/new/deep/b.ron", "b", 2);
    watch.rename("content/new", "content/moved");
    watch.save("content/moved/deep/b.ron", "b", 3);
    watch.save("content/moved/deep/b.ron", "b", 4);
    watch.rename("content/moved", "outside");
    watch.catches_up();
    watch.rename("outside", "content/back");
    watch.catches_up();
    fs::remove_dir_all(watch.project.path("content/back")).unwrap();
    watch.catches_up();
}

#[test]
fn an_error_keeps_the_last_good_bundle() {
    let mut watch = Watch::of_one_file();
    let good = fs::read(watch.project.path("out.fwb")).unwrap();
    watch.project.write("content/a.ron", curve("a", 1).replace("step", "stpe"));
    watch.running.until("unknown-field");
    watch.running.until("out.fwb is still the last good build");
    assert_eq!(fs::read(watch.project.path("out.fwb")).unwrap(), good);
    watch.save("content/a.ron", "a", 2);
}

#[test]
fn content_that_starts_broken_is_built_once_it_is_mended() {
    let project = Project::new(&[("content/a.ron", "(")]);
    let mut running = Running::start(project.command(&["watch", "content"]));
    running.until("the content has 1 error");
    project.write("content/a.ron", curve("a", 1));
    assert!(running.until("Built").contains("content.fwb"));
}

#[cfg(unix)]
#[test]
fn assets_in_excluded_folders_and_changes_to_exclude_are_followed() {
    let textures = |file: &str| format!(r#"(textures: {{ "dot": (file: {file:?}) }})"#);
    let project = Project::new(&[
        ("content/art.ron", &textures("art/dot.png")),
        ("content/drafts/a.ron", &curve("a", 1)),
        ("content/fwc.ron", r#"(exclude: ["art", "drafts"])"#),
    ]);
    project.write_picture("studio/dot.png", 10);
    std::os::unix::fs::symlink("../studio", project.path("content/art")).unwrap();
    std::os::unix::fs::symlink("..", project.path("studio/up")).unwrap();
    let mut watch = Watch::start(project, "content", &[]);
    watch.project.write_picture("studio/dot.png", 200);
    watch.catches_up();

    watch.project.write("content/art.ron", textures("art/new/dot.png"));
    watch.running.until("missing-asset");
    watch.project.write_picture("studio/new/dot.png", 90);
    watch.catches_up();

    watch.project.write("content/fwc.ron", r#"(exclude: ["art"])"#);
    watch.catches_up();
    watch.save("content/drafts/a.ron", "a", 2);
}

#[test]
fn a_branch_switch_is_followed() {
    let project = Project::new(&[("content/a.ron", &curve("a", 1))]);
    let folder = project.path("content");
    let git = |args: &str| {
        let identity = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false".split(' ');
        let output = super::program("git").args(identity).args(args.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    ["init -b one", "add .", "commit -m one", "switch -c two", "rm a.ron"].into_iter().for_each(git);
    (0..40).for_each(|n| project.write(&format!("content/{}/{n}.ron", n % 5), curve(&n.to_string(), 2)));
    ["add .", "commit -m two"].into_iter().for_each(git);

    let mut watch = Watch::start(project, "content", &[]);
    for branch in ["switch one", "switch two"] {
        git(branch);
        watch.catches_up();
    }
    watch.save("content/3/3.ron", "3", 9);
}

#[test]
fn the_watched_folder_and_those_above_it_may_be_replaced() {
    let mut watch = Watch::start(Project::new(&[("game/content/a.ron", &curve("a", 1))]), "game/content", &[]);
    fs::remove_dir_all(watch.project.path("game/content")).unwrap();
    watch.running.until("still the last good build");
    watch.save("game/content/a.ron", "a", 2);
    for (step, folder) in [(3, "game/content"), (5, "game")] {
        watch.rename(folder, &format!("old{step}"));
        watch.save("game/content/a.ron", "a", step);
        watch.save("game/content/a.ron", "a", step + 1);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_as_they_come_and_change() {
    let mut watch = Watch::of_one_file();
    let link = |watch: &Watch, target: &str, name: &str| {
        std::os::unix::fs::symlink(target, watch.project.path("link")).unwrap();
        watch.rename("link", name);
    };
    for folder in ["one", "two"] {
        watch.project.write(&format!("{folder}/b.ron"), curve(folder, 1));
        link(&watch, &format!("../{folder}"), "content/linked");
        watch.catches_up();
        watch.save(&format!("{folder}/b.ron"), folder, 2);
    }
    link(&watch, "../lone/c.ron", "content/c.ron");
    watch.running.until("still the last good build");
    watch.save("lone/c.ron", "c", 1);
    watch.save("lone/c.ron", "c", 2);
    link(&watch, "..", "content/linked/loop");
    watch.running.until("it is not followed");
    fs::remove_file(watch.project.path("two/loop")).unwrap();
    watch.save("content/a.ron", "a", 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_lost_when_the_event_queue_overflows_is_still_built() {
    let mut watch = Watch::of_one_file();
    let id = watch.running.child.id();
    let signal =
        |name| assert!(Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success());
    let room: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    // Two files take turns, since the system merges equal events.
    let mut noise = [".one", ".two"].map(|name| fs::File::create(watch.project.path("content").join(name)).unwrap());
    signal("STOP");
    (0..room + 1000).for_each(|n| std::io::Write::write_all(&mut noise[n % 2], b".").unwrap());
    watch.project.write("content/unheard/b.ron", curve("b", 1));
    signal("CONT");
    watch.catches_up();
    watch.save("content/unheard/b.ron", "b", 2);
}

#[test]
fn its_own_output_and_files_that_are_not_content_cause_no_build() {
    let mut watch = Watch::start(Project::new(&[("a.ron", &curve("a", 1))]), ".", &["--cache-dir", "cache"]);
    for step in 2..6 {
        watch.project.write("notes.txt", step.to_string());
        watch.project.write(".aside", curve("a", step));
        watch.rename(".aside", "a.ron");
        watch.catches_up();
    }
    let changes: Vec<_> = watch.running.seen.iter().filter(|line| line.starts_with("Changed")).collect();
    assert!(changes.len() >= 4 && changes.iter().all(|line| line.ends_with("a.ron")), "{changes:?}");
}

#[test]
fn it_builds_on_when_nothing_reads_what_it_prints() {
    let project = Project::new(&[("content/a.ron", &curve("a", 1))]);
    let mut command = project.command(&["watch", "content", "-o", "out.fwb"]);
    let child = command.stdout(closed_pipe()).stderr(closed_pipe()).spawn().unwrap();
    let mut running = Running { child, lines: channel().1, seen: Vec::new() };
    for step in 2..4 {
        project.write("content/a.ron", curve("a", step));
        let clean = fwc_compiler::Compiler::new([project.path("content")]).build();
        let start = Instant::now();
        while fs::read(project.path("out.fwb")).ok().as_deref() != clean.bytes() {
            assert!(running.child.try_wait().unwrap().is_none() && start.elapsed() < HANG);
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn polling_finds_saves_too() {
    let mut watch = Watch::start(Project::new(&[("content/a.ron", &curve("a", 1))]), "content", &["--poll"]);
    watch.save("content/a.ron", "a", 20);
    watch.save("content/new/b.ron", "b", 1);
}

#[test]
fn a_bundle_that_cannot_be_written_is_written_later_with_no_other_save() {
    let mut watch = Watch::of_one_file();
    let output = watch.project.path("out.fwb");
    fs::remove_file(&output).unwrap();
    fs::create_dir(&output).unwrap();
    watch.project.write("content/a.ron", curve("a", 2));
    watch.running.until("as soon as it can be");
    let good = fwc_compiler::Compiler::new([watch.project.path("content")]).build();

    // A mistake in the meantime does not lose the good build.
    watch.project.write("content/a.ron", "(");
    watch.running.until("the content has");
    fs::remove_dir(&output).unwrap();
    watch.running.until("Built");
    assert_eq!(fs::read(&output).unwrap(), good.bytes().unwrap());
}
