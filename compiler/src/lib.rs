//! Compiles authored RON and JSON into a bundle that `fwc-runtime` plays.
//!
//! ```
//! use fwc_compiler::{Compiler, Memory};
//!
//! let files = Memory::default();
//! files.insert("content/xp.ron", r#"(xp_curves: { "pet": (max_level: 3, growth: Flat(step: 10)) })"#);
//! let build = Compiler::new(["content"]).sources(files).build();
//! assert!(build.diagnostics().is_empty());
//! assert!(build.bundle().is_some());
//! ```

#[macro_use]
mod diagnostics;
// For the `fwc` command. No part of the public API.
#[doc(hidden)]
pub mod analysis;
mod codegen;
mod color;
mod driver;
mod pipeline;
mod rust_names;
// The editor makes its controls from the shapes.
#[doc(hidden)]
mod shape;
mod source;
mod span;
mod syntax;
mod tables;
mod tree;

mod assets;
mod combat;
mod constants;
mod effects;
mod expectations;
mod locales;
mod loot;
#[doc(hidden)]
pub mod measure;
mod media;
mod missions;
mod progression;
mod routines;
mod squads;

pub use diagnostics::{Code, Diagnostic, Location, Related, Severity, Style};
pub use driver::kinds::{codes, schema};
pub use driver::{Build, Compiler};
pub use fwc_runtime::Platform;
pub use pipeline::Progress;
pub use source::{Disk, Memory, Sources};

/// What a kind's module needs.
mod prelude {
    pub use fwc_runtime::format::Link;
    pub use serde_json::{Value as Json, json};

    pub use crate::diagnostics::suggest;
    pub use crate::pipeline::{Area, Context, Kind, Linked, SourceKind, row, source_row};
    pub use crate::tree::Place;
}

// For the `fwc` command and the tests. No part of the public API.
#[doc(hidden)]
pub use {
    color::parse_color,
    diagnostics::suggest::nearest,
    driver::inspect::{contents, describe, describe_in, former_ids, locale_listing},
    driver::survey,
    effects::workbench,
    missions::campaign,
    pipeline::{rename_over, write_atomically, write_unflushed},
    source::{Walk, folder::absolute, listing::Places},
};
