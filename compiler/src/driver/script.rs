//! The one call that a `build.rs` makes.

use std::path::{Path, PathBuf};

use super::{Build, Compiler, UNOPTIMISED_STACK_BYTES};
use crate::diagnostics::Severity;
use crate::pipeline::write_atomically;
use crate::rust_names::ITEM_ATTRIBUTES;

impl Compiler {
    /// Builds from a Cargo build script. It writes `<name>.fwb` and `<name>.rs` to `OUT_DIR`, and
    /// tells Cargo to run the script again when anything in the content folders changes. Mistakes
    /// become Cargo's own errors and warnings, and an error fails the crate's build.
    ///
    /// The module is that of [`generate_rust`](Self::generate_rust), and also has `BUNDLE`, the
    /// bundle's bytes, aligned so that `Bundle::open` copies nothing.
    ///
    /// ```no_run
    /// // build.rs; the crate then has `mod content { include!(concat!(env!("OUT_DIR"), "/content.rs")); }`
    /// fwc_compiler::Compiler::new(["content"]).build_script("content");
    /// ```
    pub fn build_script(self, name: &str) {
        let Some(out) = std::env::var_os("OUT_DIR").map(PathBuf::from) else {
            return tell_cargo("error", "`build_script` must be called from a build script: OUT_DIR is not set");
        };
        // Cargo watches a folder at any depth, and so sees files that are added.
        for folder in &self.options.folders {
            tell_cargo("rerun-if-changed", &folder.to_string_lossy());
        }
        // Cargo does not optimise a build script, even in a release build.
        let compiler = Self { stack_bytes: UNOPTIMISED_STACK_BYTES, pool: None, ..self };
        let build = compiler.cache(out.join("fwc-cache")).generate_rust().build();
        for diagnostic in build.diagnostics() {
            tell_cargo(
                if diagnostic.severity == Severity::Error { "error" } else { "warning" },
                &diagnostic.to_string(),
            );
        }
        if let Err(error) = write_outputs(&build, &out, name) {
            tell_cargo("error", &format!("cannot write to {}: {error}", out.display()));
        }
    }
}

/// Each line has its own prefix, so an author's text cannot become an instruction.
fn tell_cargo(instruction: &str, text: &str) {
    for line in text.split(['\n', '\r']) {
        println!("cargo::{instruction}={line}");
    }
}

fn write_outputs(build: &Build, out: &Path, name: &str) -> std::io::Result<()> {
    let Some((bytes, rust)) = build.bytes().zip(build.rust()) else { return Ok(()) };
    let file = format!("{name}.fwb");
    let embedded = format!(
        "
/// The bundle that this module was generated with. Pass it to `Bundle::open`.
{ITEM_ATTRIBUTES}
pub static BUNDLE: &[u8] = {{
    #[repr(C, align(16))]
    struct Aligned<Bytes: ?Sized>(Bytes);
    static ALIGNED: &Aligned<[u8]> = &Aligned(*include_bytes!({file:?}));
    &ALIGNED.0
}};
"
    );
    write_atomically(&out.join(file), bytes)?;
    write_atomically(&out.join(format!("{name}.rs")), (rust.to_owned() + &embedded).as_bytes())
}
