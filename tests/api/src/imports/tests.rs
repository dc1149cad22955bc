use std::io::ErrorKind;
use std::path::Path;

fn loops(files: &[(&str, &str)]) -> Vec<String> {
    let read = |path: &Path| match files.iter().find(|(name, _)| Path::new(name) == path) {
        Some((_, text)) => Ok(text.to_string()),
        None => Err(ErrorKind::NotFound.into()),
    };
    super::loops(Path::new("src/lib.rs"), &read).unwrap()
}

/// The loops of a crate in which `high` imports `low`, and `low` has this text.
fn loops_with(low: &str) -> Vec<String> {
    let root = "#[macro_use] mod high; mod low; mod units; pub struct InRoot;
        pub use {high::{Public, inner::Deep as Renamed}}; pub use self::units::*;";
    let high = "use crate::low::Low; macro_rules! shout { () => {} } pub struct Public;";
    let units = "pub struct Metres(crate::low::Low);";
    loops(&[("src/lib.rs", root), ("src/high/mod.rs", high), ("src/low.rs", low), ("src/units.rs", units)])
}

#[test]
fn every_way_of_naming_a_module_closes_a_loop() {
    for low in [
        "use crate::high::Public;",
        "use crate::{InRoot, high::{self, Public}};",
        "use {std::fmt, crate::high};",
        "use super::high;",
        "mod a { mod b { use super::super::{super::high}; } }",
        "fn f() { let x: crate::high::Public = todo!(); }",
        "fn f() { println!(\"{}\", crate::high::NAME); }",
        "macro_rules! m { () => { $crate::high::f() } }",
        "#[serde(with = \"crate::high\")] struct A;",
        "use crate::Public;",
        "use crate::Renamed;",
        "use crate::Metres;",
        "use super::*; fn f(_: Public) {}",
        "fn f() { shout!(); }",
    ] {
        assert_eq!(loops_with(low).len(), 1, "{low}");
    }
}

#[test]
fn what_is_no_import_closes_none() {
    for low in [
        "/// See [`crate::high`].\n// crate::high\npub struct Low;",
        "use crate::InRoot; pub(crate) fn high() {} pub(super) struct Public;",
        "mod high {} mod a { use super::high; use super::*; }",
        "macro_rules! shout { () => {} } fn f() { shout!(); }",
    ] {
        assert_eq!(loops_with(low), [""; 0], "{low}");
    }
}

#[test]
fn a_longer_loop_is_reported_once_with_its_places() {
    let found = loops(&[
        ("src/lib.rs", "mod a; mod b; #[path = \"other/file.rs\"] mod c; mod d { use crate::a; }"),
        ("src/a.rs", "mod inner;"),
        ("src/a/inner.rs", "\nuse crate::b;"),
        ("src/b.rs", "use crate::c;"),
        ("src/other/file.rs", "use crate::a;"),
    ]);
    let expected = "imports form a loop in src/lib.rs: a -> b -> c -> a
  a -> b: src/a/inner.rs:2
  b -> c: src/b.rs:1
  c -> a: src/other/file.rs:1";
    assert_eq!(found, [expected]);
}
