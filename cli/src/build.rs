//! `fwc build` and `fwc validate`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use fwc_compiler::{Build, Compiler, Severity, Style, write_atomically};
use indicatif::HumanBytes;

use crate::failure::{Failure, Outcome};
use crate::terminal::{GREEN, counted};

/// Compile content into one bundle
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc build content/\n  fwc build content/ mods/hard_mode/ -o build/hard.fwb")]
pub struct BuildArgs {
    #[command(flatten)]
    checks: ValidateArgs,
    /// Where to write the bundle [default: `output` in fwc.ron, or else build/<folder>.fwb]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Make every check that `build` makes, and write nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc validate content/\n  fwc validate content/ --format github --deny-warnings")]
pub struct ValidateArgs {
    #[command(flatten)]
    folders: Folders,
    /// How to print diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(clap::Args)]
pub struct Folders {
    /// Content folders; a later one may patch an earlier one
    #[arg(value_name = "DIR", required = true)]
    pub paths: Vec<PathBuf>,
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

    /// `build/<first folder>.fwb`. The folder may have been given as `.`.
    pub fn default_output(&self) -> PathBuf {
        let folder = &self.paths[0];
        let name = folder
            .file_name()
            .map(ToOwned::to_owned)
            .or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned()));
        let mut name = name.unwrap_or("content".into());
        name.push(".fwb");
        Path::new("build").join(name)
    }
}

/// Prints the diagnostics, and fails if they stop the build.
pub fn report(build: &Build, format: Format, deny_warnings: bool) -> Outcome<&[u8]> {
    for diagnostic in build.diagnostics() {
        match format {
            Format::Human => note!("{}\n", diagnostic.render(Style::Coloured)),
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

pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    write_atomically(path, bytes).map_err(|error| Failure::call(format!("cannot write {}: {error}", path.display())))
}

pub fn build(args: &BuildArgs) -> Outcome {
    let start = Instant::now();
    let build = build_once(args.checks.folders.compiler()?);
    let bytes = report(&build, args.checks.format, args.checks.deny_warnings)?;
    let output = args
        .output
        .clone()
        .or(build.output().map(Path::to_owned))
        .unwrap_or_else(|| args.checks.folders.default_output());
    write(&output, bytes)?;
    summarise(
        &format!("{GREEN}Built{GREEN:#} {} ({})", output.display(), HumanBytes(bytes.len() as u64)),
        &build,
        start,
        args.checks.format,
    )
}

pub fn validate(args: &ValidateArgs) -> Outcome {
    let start = Instant::now();
    let build = build_once(args.folders.compiler()?);
    report(&build, args.format, args.deny_warnings)?;
    summarise(&format!("{GREEN}Valid{GREEN:#}"), &build, start, args.format)
}

fn build_once(mut compiler: Compiler) -> Build {
    let build = compiler.build();
    // Freeing every definition one by one would only delay the exit.
    std::mem::forget(compiler);
    build
}

fn summarise(verdict: &str, build: &Build, start: Instant, format: Format) -> Outcome {
    let definitions = counted(build.kinds().map(|(_, count)| count).sum(), "definition");
    let files = counted(build.dependencies().count(), "file");
    let warnings = match build.count(Severity::Warning) {
        0 => String::new(),
        count => format!(", with {}", counted(count, "warning")),
    };
    let mut summary =
        format!("{verdict}: {definitions} from {files} in {:.2} s{warnings}", start.elapsed().as_secs_f64());
    let kinds: Vec<_> = build.kinds().map(|(kind, count)| format!("{count} {kind}")).collect();
    for line in kinds.chunks(6) {
        summary += &format!("\n  {}", line.join(", "));
    }
    match format {
        Format::Human => say!("{summary}")?,
        // Standard output holds diagnostics and nothing else.
        Format::Json | Format::Github => note!("{summary}"),
    }
    Ok(())
}
