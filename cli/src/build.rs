//! `fwc build` and `fwc validate`.

mod cache;
mod depfile;
mod progress;

use std::path::{Path, PathBuf};
use std::time::Instant;

pub use cache::{Cache, CacheOptions};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fwc_compiler::{Build, Compiler, Platform, Severity, Style};
use indicatif::HumanBytes;
pub use progress::Progress;

use crate::failure::{Failure, Outcome};
use crate::out_file::{Force, Kind, OutFile};
use crate::terminal::{GREEN, counted};

/// Compile content into one bundle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fwc build content/
  fwc build content/ mods/hard_mode/ -o build/hard.fwb
  fwc build content/ --platform web -o site/game.fwb
  fwc build content/ -o game.fwb --depfile game.fwb.d")]
pub struct BuildArgs {
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    destination: Destination,
    /// Also write the list of what was read, for Ninja or Make
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
}

/// Make every check that `build` makes, and write nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc validate content/\n  fwc validate content/ --format github --deny-warnings")]
pub struct ValidateArgs {
    #[command(flatten)]
    checks: Checks,
}

#[derive(clap::Args)]
pub struct Destination {
    /// Where to write the bundle [default: `output` in fwc.ron, or else build/<folder>.fwb]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    cache: CacheOptions,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
pub struct Checks {
    #[command(flatten)]
    pub folders: Folders,
    #[command(flatten)]
    pub target: Target,
    /// How to print diagnostics
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
}

#[derive(clap::Args)]
pub struct Folders {
    /// Content folders; a later one may patch an earlier one
    #[arg(value_name = "DIR", required = true, value_hint = clap::ValueHint::DirPath)]
    pub paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Target {
    /// Keep only the shaders that this platform uses, and compress textures for it [default: all, with exact pixels]
    #[arg(long, ignore_case = true, value_parser = platform_parser())]
    pub platform: Option<Platform>,
}

fn platform_parser() -> impl TypedValueParser<Value = Platform> {
    let names = PossibleValuesParser::new(Platform::ALL.iter().map(|platform| platform.name()));
    names.try_map(|name| {
        let platform = Platform::ALL.iter().find(|platform| name.eq_ignore_ascii_case(platform.name()));
        platform.copied().ok_or("there is no such platform")
    })
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// With the source marked, on standard error
    #[default]
    Human,
    /// One object a line, on standard output
    Json,
    /// GitHub Actions annotations, on standard output
    Github,
}

impl Format {
    /// Prints a line for people. In the formats for scripts, standard output holds diagnostics and nothing else.
    pub fn tell(self, line: &str) -> Outcome {
        match self {
            Self::Human => say!("{line}")?,
            Self::Json | Self::Github => note!("{line}"),
        }
        Ok(())
    }
}

impl Destination {
    pub fn output(&self, folders: &Folders, build: &Build) -> PathBuf {
        self.output.clone().unwrap_or_else(|| folders.output(build.output().map(Path::to_owned)))
    }

    pub fn file(&self, output: &Path) -> Outcome<OutFile> {
        OutFile::new(output, Kind::Bundle, self.force)
    }

    pub fn cache(&self, folders: &Folders) -> Outcome<Cache> {
        let output =
            self.output.clone().unwrap_or_else(|| folders.output(Compiler::new(&folders.paths).configured_output()));
        // An output that cannot be written is refused before any work.
        self.file(&output)?;
        Ok(self.cache.beside(&output))
    }
}

impl Folders {
    pub fn compiler(&self) -> Outcome<Compiler> {
        for path in &self.paths {
            let metadata = std::fs::metadata(path).map_err(|error| {
                Failure::call(format!("cannot open the content folder {}: {error}", path.display()))
            })?;
            if !metadata.is_dir() {
                return Err(Failure::call(format!(
                    "{} is a file; give the folder that holds the content",
                    path.display()
                )));
            }
        }
        Ok(Compiler::new(&self.paths))
    }

    /// The first folder's own name, though it may have been given as `.`.
    pub fn name(&self) -> std::ffi::OsString {
        let folder = &self.paths[0];
        let name = folder.file_name().map(ToOwned::to_owned);
        name.or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned())).unwrap_or("content".into())
    }

    fn output(&self, configured: Option<PathBuf>) -> PathBuf {
        configured.unwrap_or_else(|| Path::new("build").join(self.name()).with_added_extension("fwb"))
    }
}

/// Builds once, with a progress bar.
pub fn once(compiler: Compiler) -> Build {
    let progress = Progress::default();
    let mut compiler = progress.attach(compiler);
    let build = progress.during(|| compiler.build());
    // Freeing every definition one by one would only delay the exit.
    std::mem::forget(compiler);
    build
}

/// Prints the diagnostics, and fails if they stop the build.
pub fn report(build: &Build, format: Format, deny_warnings: bool) -> Outcome<&[u8]> {
    for diagnostic in build.diagnostics() {
        match format {
            Format::Human => note!("{}\n", diagnostic.render(Style::Colored)),
            Format::Json => say!("{}", diagnostic.render(Style::Json))?,
            Format::Github => say!("{}", diagnostic.render(Style::Github))?,
        }
    }
    let (errors, warnings) = (build.count(Severity::Error), build.count(Severity::Warning));
    match build.bytes() {
        None if warnings == 0 => Err(Failure::content(format!("the content has {}", counted(errors, "error")))),
        None => Err(Failure::content(format!(
            "the content has {} and {}",
            counted(errors, "error"),
            counted(warnings, "warning")
        ))),
        Some(_) if deny_warnings && warnings > 0 => Err(Failure::content(format!(
            "the content has {}, and --deny-warnings is set",
            counted(warnings, "warning")
        ))),
        Some(bytes) => Ok(bytes),
    }
}

pub fn build(args: &BuildArgs) -> Outcome {
    let Checks { folders, target, format, deny_warnings } = &args.checks;
    let start = Instant::now();
    let cache = args.destination.cache(folders)?;
    let force = args.destination.force;
    let depfile = args.depfile.as_ref().map(|path| OutFile::new(path, Kind::Depfile, force)).transpose()?;
    let build = once(cache.attach(folders.compiler()?.platform(target.platform)));
    cache.trim();
    let bytes = report(&build, *format, *deny_warnings)?;
    let output = args.destination.output(folders, &build);
    let bundle = args.destination.file(&output)?;
    bundle.check(build.dependencies())?;
    // First, so that the bundle is no older than a folder that the depfile is written into.
    if let Some(file) = depfile {
        if file.is_same_file(&bundle) {
            return Err(Failure::call("the bundle and its depfile would be one file; change --output or --depfile"));
        }
        file.write(&depfile::depfile(&output, &build)?, build.dependencies())?;
    }
    bundle.write(bytes, build.dependencies())?;
    format.tell(&(summary(&built_verdict(&output, bytes), &build, start) + &kinds(&build)))
}

pub fn validate(args: &ValidateArgs) -> Outcome {
    let Checks { folders, target, format, deny_warnings } = &args.checks;
    let start = Instant::now();
    let build = once(folders.compiler()?.platform(target.platform));
    report(&build, *format, *deny_warnings)?;
    format.tell(&(summary(&format!("{GREEN}Valid{GREEN:#}"), &build, start) + &kinds(&build)))
}

pub fn built_verdict(output: &Path, bytes: &[u8]) -> String {
    format!("{GREEN}Built{GREEN:#} {} ({})", output.display(), HumanBytes(bytes.len() as u64))
}

pub fn summary(verdict: &str, build: &Build, start: Instant) -> String {
    let definitions = counted(build.kinds().map(|(_, count)| count).sum(), "definition");
    let files = counted(build.dependencies().count(), "file");
    let warnings = match build.count(Severity::Warning) {
        0 => String::new(),
        count => format!(", with {}", counted(count, "warning")),
    };
    format!("{verdict}: {definitions} from {files} in {:.2} s{warnings}", start.elapsed().as_secs_f64())
}

fn kinds(build: &Build) -> String {
    let kinds: Vec<_> = build.kinds().map(|(kind, count)| format!("{kind}: {count}")).collect();
    kinds.chunks(6).map(|line| format!("\n  {}", line.join(", "))).collect()
}
