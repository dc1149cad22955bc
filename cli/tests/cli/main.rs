//! The `fwc` command, run as a user runs it.

mod build;
mod codegen;
mod combat;
mod contract;
mod designer;
#[cfg(unix)]
mod folders;
#[cfg(target_os = "linux")]
mod hardship;
mod loot;
mod lsp;
mod missions;
mod outputs;
mod patches;
mod refactor;
mod render;
mod texts;

use std::path::{Path, PathBuf};
use std::process::Command;

/// A scratch folder to run `fwc` in.
struct Project(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    /// What `fwc init` writes.
    fn starter() -> Self {
        let project = Self::new(&[]);
        project.fwc(&["init", "."]).success();
        project
    }

    /// A project whose one file is already built into `build/content.fwb`.
    fn built(ron: &str) -> Self {
        let project = Self::new(&[("content/game.ron", ron)]);
        project.fwc(&["build", "content"]).success();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn write_picture(&self, name: &str, shade: u8) {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(2, 2, [shade; 4].into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.write(name, png.into_inner());
    }

    #[cfg(unix)]
    fn make_pipe(&self, name: &str) {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fwc"));
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
    }

    fn fwc(&self, args: &[&str]) -> Run {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// Standard output, after checking that the command succeeded.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Standard error, after checking the exit status.
    #[track_caller]
    fn failure(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}", self.err);
        self.err
    }
}

/// The sample game's folder.
fn sample_game() -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../content").display().to_string()
}
