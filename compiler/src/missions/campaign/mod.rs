//! Questions about a bundle's missions as a whole: how they depend on each other, and how to reach one.
//!
//! ```
//! use fwc_compiler::campaign::{Planner, Step};
//! use fwc_compiler::{Compiler, Memory};
//!
//! let files = Memory::default();
//! files.insert("content/a.ron", r#"(missions: { "intro": (), "raid": (requires: Done("intro")) })"#);
//! let build = Compiler::new(["content"]).sources(files).build();
//! let bundle = build.bundle().unwrap();
//! let (intro, raid) = (bundle.find("intro")?, bundle.find("raid")?);
//! let route = Planner::new(bundle).route(raid)?;
//! assert_eq!(route, [Step::Accept(intro), Step::TurnIn(intro), Step::Accept(raid), Step::TurnIn(raid)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dependencies;

pub use dependencies::{Dependency, Relation, dependencies};

pub use super::proof::{Lockout, NoRoute, Planner, Step, lockouts};
