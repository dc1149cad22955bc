//! Telling content from other files, before any content folder is known.

use std::path::{Path, PathBuf};

use crate::diagnostics::Findings;
use crate::driver::kinds::BUILT_IN;
use crate::source::file::Syntax;
use crate::source::folder::{is_schema, syntax_of};
use crate::source::sheet::{SheetNames, SheetReader};
use crate::source::written::Patch;
use crate::syntax::{self, Dialect, tolerant};
use crate::tree::{Node, Value};

/// A small workbook may unpack to far more than this, and is then not looked into.
const MAX_WORKBOOK_BYTES: usize = 8 << 20;

/// What a file seems to be, to a tool that is looking for content folders.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// It has definitions of a built-in kind, or declares a table.
    Content,
    /// Some of its definitions patch others, so it belongs to a mod.
    Patches,
    /// It is RON or JSON with keys of its own, which only a table's rows could make content.
    Foreign,
    /// It is a CSV file or a workbook with no patches. Projects have many that are not content.
    Sheet,
    /// It is a PO file, which other programs use too.
    Translations,
}

/// Whether a file is one that a text editor cannot open.
pub fn is_workbook(path: &Path) -> bool {
    syntax_of(path) == Some(Syntax::Workbook)
}

/// `None` for a file that shows nothing either way. `read` is called only for a file whose name is that of content, and
/// need give only the start of a long one.
pub fn look_at(path: &Path, read: impl FnOnce() -> Vec<u8>) -> Option<Look> {
    if is_schema(path) {
        return syntax::decode(&read()).0.text.contains("\"x-fwc-").then_some(Look::Content);
    }
    match syntax_of(path)? {
        Syntax::Po => Some(Look::Translations),
        Syntax::Csv | Syntax::Workbook => Some(look_at_sheets(path, &read())),
        syntax => look_at_tree(syntax.dialect(), &read()),
    }
}

fn look_at_tree(dialect: Dialect, bytes: &[u8]) -> Option<Look> {
    let root = tolerant::parse(&syntax::decode(bytes).0.text, 0, dialect).root?;
    let mut kinds = tolerant::entries(&root).iter().filter(|kind| BUILT_IN.named(&kind.key.text).is_some());
    let definitions: Vec<_> =
        kinds.clone().flat_map(|kind| tolerant::entries(&kind.node)).map(|entry| &entry.node).collect();
    let is_group = |node: &&Node| matches!(node.value, Value::Map(_) | Value::Variant(_));
    let is_patch = |node: &&Node| tolerant::entries(node).iter().any(|field| field.key.text == "patch");
    let is_begun = dialect == Dialect::Ron && kinds.any(|kind| matches!(kind.node.value, Value::Map(_)));
    Some(if !is_begun && !definitions.iter().any(is_group) {
        Look::Foreign
    } else if definitions.iter().any(is_patch) {
        Look::Patches
    } else {
        Look::Content
    })
}

fn look_at_sheets(path: &Path, bytes: &[u8]) -> Look {
    // A sheet's kind may be the name of its folder.
    let name: PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
    let mut reader = SheetReader {
        shapes: &BUILT_IN.shapes,
        names: &SheetNames::default(),
        path: &name,
        file: 0,
        findings: &mut Findings::default(),
    };
    let (_, sheets) = if is_workbook(path) { reader.workbook(bytes, MAX_WORKBOOK_BYTES) } else { reader.csv(bytes) };
    let mut patches = sheets.iter().flat_map(|sheet| &sheet.definitions).filter_map(|row| row.node.get("patch"));
    // A column of that name may also hold a version number.
    let is_patch = |node: &Node| matches!(node.value, Value::Bool(true)) || Patch::of(Some(node)) == Patch::IfPresent;
    if patches.any(is_patch) { Look::Patches } else { Look::Sheet }
}
