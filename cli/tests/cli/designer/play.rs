//! `fwc play` and `fwc edit`, on a virtual display whose pixels the tests read.

use std::process::Command;
use std::time::{Duration, Instant};

use super::watch::{HANG, Running};
use crate::Project;

/// Stays in place, in one colour. The lower tier leaves it out.
fn glow(id: &str, colour: &str) -> String {
    let look = format!("render: (size: 1, color: {colour:?})");
    format!("(effects: {{ {id:?}: (emitters: {{ \"it\": (rate: 20, detail: 1, spawn: (lifetime: 1), {look}) }}) }})")
}

/// Whether a pixel has it.
type Colour = fn([u8; 3]) -> bool;

const TIERS: &str = r#"(quality_tiers: { "low": (rank: 0, max_detail: 0) })"#;
const GREEN: Colour = |[red, green, blue]| green > 128 && red.max(blue) < green / 2;
const BLUE: Colour = |[red, green, blue]| blue > 128 && red.max(green) < blue / 3 * 2;
const MAGENTA: Colour = |[red, green, blue]| red.min(blue) > 128 && green < red.min(blue) / 3 * 2;
/// The frame around the errors.
const ALARM: Colour = |pixel| pixel == [255, 123, 114];

struct Previewer {
    running: Running,
    _server: Running,
    display: String,
    project: Project,
}

impl Previewer {
    fn start(project: Project, options: &[&str]) -> Self {
        Self::run(project, &[&["play", "content"], options].concat())
    }

    fn run(project: Project, words: &[&str]) -> Self {
        let (server, display) = display(&project);
        let mut command = project.command(words);
        command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
        Self { running: Running::start(command), _server: server, display, project }
    }

    /// Waits until each colour is, or is not, on the screen.
    #[track_caller]
    fn shows(&self, wanted: &[(Colour, bool)]) {
        let start = Instant::now();
        loop {
            // An XWD file, which ends with the pixels.
            let screen = std::fs::read(self.project.path("Xvfb_screen0")).unwrap();
            let pixels = screen[screen.len() - 4 * 1280 * 760..].as_chunks::<4>().0.iter().step_by(3);
            let count = |is_it: Colour| pixels.clone().filter(|[b, g, r, _]| is_it([*r, *g, *b])).count();
            if wanted.iter().all(|(colour, is_there)| (count(*colour) > 100) == *is_there) {
                return;
            }
            assert!(start.elapsed() < HANG, "{}", self.running.seen.join("\n"));
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn press(&self, key: &str) {
        // With no window manager, a window has the keyboard only when it is given it.
        self.xdotool(&["search", "--name", "fwc (play|edit)", "windowfocus", "--sync", "key", "--window", "0", key]);
    }

    fn xdotool(&self, words: &[&str]) {
        assert!(Command::new("xdotool").args(words).env("DISPLAY", &self.display).status().unwrap().success());
    }
}

/// A display of the test's own, and its name.
fn display(project: &Project) -> (Running, String) {
    let mut command = Command::new("Xvfb");
    command.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x760x24 -fbdir".split(' ')).arg(project.path("."));
    let mut server = Running::start(command);
    let number = std::iter::repeat_with(|| server.until("")).find_map(|line| line.parse::<u32>().ok()).unwrap();
    (server, format!(":{number}"))
}

#[test]
fn a_save_is_played_and_a_mistake_is_shown_while_the_last_good_effect_plays_on() {
    let mut previewer = Previewer::start(Project::new(&[("content/a.ron", "(")]), &[]);
    previewer.shows(&[(ALARM, true)]);
    previewer.project.write("content/a.ron", glow("a", "#00ff00"));
    previewer.shows(&[(GREEN, true), (ALARM, false)]);
    previewer.project.write("content/a.ron", glow("a", "#0000ff").replace("size", "szie"));
    previewer.running.until("unknown-field");
    previewer.shows(&[(GREEN, true), (ALARM, true)]);
    previewer.project.write("content/a.ron", glow("a", "#0000ff"));
    previewer.shows(&[(BLUE, true), (GREEN, false), (ALARM, false)]);
}

#[test]
fn effects_and_quality_tiers_can_be_switched() {
    let files =
        [("content/a.ron", &*glow("a", "#00ff00")), ("content/b.ron", &glow("b", "#0000ff")), ("content/c.ron", TIERS)];
    let mut previewer = Previewer::start(Project::new(&files), &["--effect", "b"]);
    previewer.shows(&[(BLUE, true)]);
    previewer.press("Up");
    previewer.running.until("Playing a");
    previewer.shows(&[(GREEN, true), (BLUE, false)]);
    previewer.press("q");
    previewer.shows(&[(GREEN, false)]);
    previewer.press("q");
    previewer.shows(&[(GREEN, true)]);
}

#[test]
fn a_slider_moves_a_parameter_and_a_save_keeps_it() {
    let tinted = |red: f32| {
        let colour = format!(r#"[{red}, OneMinus(Parameter("blue")), Parameter("blue"), 1]"#);
        let parameters = r#"(parameters: { "blue": (default: 0, min: 0, max: 1) }, emitters"#;
        glow("a", "").replace(r#""""#, &colour).replace("(emitters", parameters)
    };
    let previewer = Previewer::start(Project::new(&[("content/a.ron", &tinted(0.0))]), &[]);
    previewer.shows(&[(GREEN, true)]);
    // The right end of the first slider.
    previewer.xdotool(&["mousemove", "--sync", "1192", "65", "mousedown", "1"]);
    previewer.shows(&[(BLUE, true), (GREEN, false)]);
    previewer.xdotool(&["mouseup", "1"]);
    previewer.project.write("content/a.ron", tinted(1.0));
    previewer.shows(&[(MAGENTA, true)]);
}

#[test]
fn a_paused_effect_steps_forward_and_back() {
    let flash = glow("a", "#00ff00").replace("rate: 20", "burst: 1").replace("lifetime: 1", "lifetime: 5");
    let previewer = Previewer::start(Project::new(&[("content/a.ron", &flash)]), &[]);
    previewer.shows(&[(GREEN, true)]);
    previewer.press("space");
    for (key, is_born) in [("r", false), ("Right", true), ("Left", false), ("space", true)] {
        previewer.press(key);
        previewer.shows(&[(GREEN, is_born)]);
    }
}

#[test]
fn the_editor_shows_a_dragged_number_and_saves_it_and_its_undo() {
    // A plain colour would have a green swatch.
    let text = glow("a", "").replace(r#""""#, "[0, Abs(1), 0]").replace("detail: 1", "capacity: 3");
    let editor = Previewer::run(Project::new(&[("content/a.ron", &text)]), &["edit", "content"]);
    // A slow frame can take a whole drag for a click elsewhere, so each try is slower than the last.
    let saves = |expected: &str, gesture: &str| {
        let (start, mut pause) = (Instant::now(), 0.25);
        while std::fs::read_to_string(editor.project.path("content/a.ron")).unwrap() != expected {
            assert!(start.elapsed() < HANG, "{expected}");
            editor.xdotool(&gesture.replace("PAUSE", &format!("sleep {pause}")).split(' ').collect::<Vec<_>>());
            editor.press("ctrl+s");
            pause *= 1.5;
        }
    };
    editor.shows(&[(GREEN, true)]);
    // The inspector's first row is the rate.
    let drag = "mousemove 1150 121 PAUSE mousedown 1 PAUSE mousemove 1040 121 PAUSE mousemove 930 121 PAUSE mouseup 1";
    saves(&text.replace("rate: 20", "rate: 0"), drag);
    editor.shows(&[(GREEN, false)]);
    editor.press("ctrl+z");
    editor.shows(&[(GREEN, true)]);
    saves(&text, "PAUSE");
}

#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let project = Project::new(&[("content/a.ron", &glow("a", "#00ff00"))]);
    let (_server, display) = display(&project);
    let cases: [(&[_], _); 2] = [(&[], "fwc render"), (&[("DISPLAY", &*display), ("WGPU_BACKEND", "noop")], "mesa")];
    for (variables, advice) in cases {
        let mut command = project.command(&["play", "content"]);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let output = command.envs(variables.iter().copied()).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(advice),
            "{output:?}"
        );
    }
}
