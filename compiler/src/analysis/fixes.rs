//! Edits that mend what a diagnostic reports.
//!
//! A diagnostic already tells a person what to write, and these fixes do what it says. So every check that suggests a
//! name has a fix, with no more code.

use std::ops::Range;
use std::path::Path;

use super::document::Document;
use super::line_endings::{keep_line_endings, written_text};
use super::meaning::{Cursor, Expected};
use super::templates::placeholder;
use super::{Analysis, Edit};
use crate::diagnostics::{Diagnostic, Findings, codes, suggest};
use crate::source::Sources;
use crate::syntax::Dialect;
use crate::syntax::edit::{Editor, Splice, Step};
use crate::syntax::literal::{Literal, is_name};
use crate::syntax::tokens::tokens;
use crate::tree::Value;

/// Each fix parses the file, and a selection may hold thousands of mistakes.
const MAX_DIAGNOSTICS: usize = 20;

/// One way to mend one mistake.
#[derive(Debug, Clone)]
pub struct Fix {
    /// What it does.
    pub title: String,
    /// The mistake.
    pub diagnostic: Diagnostic,
    /// In order, all in the diagnostic's file.
    pub edits: Vec<Edit>,
}

type Mend = (String, Vec<Splice>);

impl Analysis {
    /// The fixes for the diagnostics that touch a range of a file. For each, the likeliest is first.
    pub fn fixes(&mut self, path: &Path, range: Range<usize>) -> Vec<Fix> {
        self.check();
        let mut fixes = Vec::new();
        let Some((build, document)) = self.build().zip(self.document(path)) else { return fixes };
        let written = written_text(&self.unsaved.read(path, self.files().limits.file_bytes).unwrap_or_default());
        let is_touched = |diagnostic: &&Diagnostic| {
            let marked = diagnostic.location.range();
            diagnostic.location.file() == path && marked.start <= range.end && range.start <= marked.end
        };
        for diagnostic in build.diagnostics().iter().filter(is_touched).take(MAX_DIAGNOSTICS) {
            for (title, mut splices) in self.mends(&document, diagnostic).into_iter().flatten() {
                keep_line_endings(&mut splices, &written);
                fixes.push(Fix { title, diagnostic: diagnostic.clone(), edits: document.edits(splices) });
            }
        }
        fixes
    }

    fn mends(&self, document: &Document, diagnostic: &Diagnostic) -> Vec<Option<Mend>> {
        if diagnostic.code == codes::SYNTAX.name {
            return vec![mend_syntax(document, diagnostic)];
        }
        let Some(cursor) = document.cursor(diagnostic.location.range().start) else { return Vec::new() };
        let editor = Editor::new(document.text(), document.dialect);
        let path = document.meaning.path(&cursor.trail);
        let other = match diagnostic.code {
            code if code == codes::WRONG_TYPE.name => mend_type(document, diagnostic),
            code if code == codes::MISSING_FIELD.name => add_fields(document, &cursor, diagnostic),
            code if code == codes::UNKNOWN_ID.name => self.define(document, &cursor, &editor),
            code if code == codes::UNKNOWN_FIELD.name && cursor.is_on_name => {
                editor.remove(&path).map(|splices| ("Remove this field".into(), splices))
            }
            _ if diagnostic.help.as_ref().is_some_and(|help| help.ends_with("add `patch: true`")) => {
                let splices = editor.set(&[path, vec![Step::Field("patch".into())]].concat(), Literal::Bool(true));
                splices.map(|splices| ("Make this a patch".into(), splices))
            }
            _ => None,
        };
        vec![respell(document, &cursor, diagnostic), other]
    }

    fn define(&self, document: &Document, cursor: &Cursor, editor: &Editor) -> Option<Mend> {
        let (kind, id) = self.mentioned(&document.meaning, cursor).filter(|(_, id)| !id.is_empty())?;
        let shapes = document.meaning.shapes;
        let kind = &shapes.kinds[kind];
        let title = format!("Define {} {id:?} in this file", kind.noun);
        Some((
            title,
            editor.set(&[Step::Field(kind.name.clone()), Step::Key(id)], placeholder(shapes, kind.definition))?,
        ))
    }
}

/// The name at the start of `text`: bare, between backticks, or quoted as Rust does.
fn leading_name(text: &str) -> Option<String> {
    if let Some((bare, _)) = text.split_once('?').filter(|(bare, _)| is_name(bare)) {
        return Some(bare.into());
    }
    if let Some(rest) = text.strip_prefix('`') {
        return Some(rest.split_once('`')?.0.into());
    }
    let quoted = &text[..tokens(&text.replace("\"?", "\" "), Dialect::Ron).first()?.end];
    match Dialect::Ron.parse(quoted, 0, &mut Findings::default())?.value {
        Value::Text(name) => Some(name.into()),
        _ => None,
    }
}

fn respell(document: &Document, cursor: &Cursor, diagnostic: &Diagnostic) -> Option<Mend> {
    let label = diagnostic.label.as_deref().unwrap_or_default();
    let meant = match diagnostic.message.split_once(" differs in letter case from the file ") {
        Some((_, file)) => file,
        None => label.strip_prefix("did you mean ").or(label.strip_prefix("it was renamed to "))?,
    };
    let mut meant = leading_name(meant)?;
    let (word, span) = cursor.word().filter(|(_, span)| span.start() == diagnostic.location.range().start)?;
    // Only one step of a wire such as "gust.normal" is wrong.
    if matches!(cursor.last().expected, Expected::Graph) && word.contains('.') && !meant.contains('.') {
        let mut steps: Vec<_> = word.split('.').collect();
        let wrong = steps.iter().position(|step| *step != meant && suggest::nearest(step, [&*meant]).is_some())?;
        steps[wrong] = &meant;
        meant = steps.join(".");
    }
    let is_bare = !document.text()[span.range()].ends_with(['"', '#']) && is_name(&meant);
    let text = if is_bare { meant } else { document.dialect.quoted(&meant) };
    Some((format!("Change to {text}"), vec![Splice { range: span.range(), text }]))
}

fn mend_type(document: &Document, diagnostic: &Diagnostic) -> Option<Mend> {
    let range = diagnostic.location.range();
    let written = &document.text()[range.clone()];
    let (title, text) = match diagnostic.label.as_deref()? {
        "remove the quotes" => ("Remove the quotes", written.trim_matches('"').into()),
        "put it between `[` and `]`" => ("Make it a list", format!("[{written}]")),
        label if label.strip_prefix("write ") == Some(&format!("\"{written}\"")) => {
            ("Add quotes", format!("\"{written}\""))
        }
        _ => return None,
    };
    Some((title.into(), vec![Splice { range, text }]))
}

fn mend_syntax(document: &Document, diagnostic: &Diagnostic) -> Option<Mend> {
    let (text, range) = (document.text(), diagnostic.location.range());
    let all = tokens(text, document.dialect);
    let (before, after) = all.split_at(all.partition_point(|token| token.end <= range.start));
    let (title, splice) = match diagnostic.help.as_deref()? {
        help if help.starts_with("write a straight quote") => {
            ("Use a straight quote", Splice { range, text: "\"".into() })
        }
        "is a comma or a colon missing before this?" => ("Add a comma", Splice::insertion(before.last()?.end, ",")),
        "write `:` between a name and its value" => {
            let sign = after.first()?.start + text[after.first()?.start..].find('=')?;
            ("Change to a colon", Splice { range: text[..sign].trim_end().len()..sign + 1, text: ":".into() })
        }
        help if diagnostic.message.ends_with("needs quotes") => {
            ("Add quotes", Splice { range, text: help.strip_prefix("write ")?.into() })
        }
        _ => return None,
    };
    Some((title.into(), vec![splice]))
}

/// The message names the fields that are neither written nor inherited.
fn add_fields(document: &Document, cursor: &Cursor, diagnostic: &Diagnostic) -> Option<Mend> {
    let (_, needed) = diagnostic.message.rsplit_once(" needs ")?;
    let fields = document.meaning.fields(cursor.last().expected)?.iter();
    let missing: Vec<_> = fields.filter(|field| needed.contains(&format!("`{}`", field.name))).collect();
    let group = document.meaning.path(&cursor.trail);
    let mut text = document.text().to_owned();
    for field in &missing {
        let path = [&group[..], &[Step::Field(field.name.clone())]].concat();
        let splices =
            Editor::new(&text, document.dialect).set(&path, placeholder(document.meaning.shapes, field.shape))?;
        text = Splice::apply(&splices, &text);
    }
    (!missing.is_empty()).then(|| (format!("Add {needed}"), vec![Splice::between(document.text(), &text)]))
}
