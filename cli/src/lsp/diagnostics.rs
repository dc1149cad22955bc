//! Sending the build's diagnostics to the editor.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use fwc_compiler::{Diagnostic, Severity};
use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams};
use lsp_server::Notification;

use super::positions::{Ranges, uri};
use super::send;
use super::workspace::Workspace;

/// What the editor has for each file: the version of its text, if it is open, and its diagnostics.
#[derive(Default)]
pub struct Published(BTreeMap<PathBuf, (Option<i32>, Vec<lsp::Diagnostic>)>);

impl Published {
    /// Sends what has changed. Each new version of an open file is answered, even when nothing is wrong with it.
    pub fn update(&mut self, workspace: &Workspace) {
        let mut current = current(workspace);
        for path in workspace.documents.keys().filter(|path| workspace.owner(path).is_some()).chain(self.0.keys()) {
            current.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in current {
            let owner = workspace.owner(&path).map(|index| &workspace.games[index]);
            if owner.is_some_and(|game| !game.is_checked && workspace.is_active(game)) {
                continue;
            }
            let state = (workspace.documents.get(&path).map(|document| document.version), diagnostics);
            if self.0.get(&path) != Some(&state)
                && let Some(uri) = uri(workspace, &path)
            {
                let params = PublishDiagnosticsParams { uri, version: state.0, diagnostics: state.1.clone() };
                send(Notification::new("textDocument/publishDiagnostics".into(), params));
            }
            if state.0.is_none() && state.1.is_empty() {
                self.0.remove(&path);
            } else {
                self.0.insert(path, state);
            }
        }
    }
}

/// A mod's game repeats what its base has to say. It adds only what the mod causes.
fn current(workspace: &Workspace) -> BTreeMap<PathBuf, Vec<lsp::Diagnostic>> {
    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut said = BTreeSet::new();
    let mut ranges = Ranges::default();
    for (index, game) in workspace.games.iter().enumerate() {
        if !game.is_checked || !workspace.is_active(game) {
            continue;
        }
        for diagnostic in &game.diagnostics {
            let (file, range) = (diagnostic.location.file(), diagnostic.location.range());
            if !said.insert((file, range.start, diagnostic.code, &diagnostic.message)) {
                continue;
            }
            let mut cause = String::new();
            if workspace.owner(file).is_some_and(|owner| owner != index) {
                cause = format!("with {}: ", game.own_folder().file_name().unwrap_or_default().display());
            }
            by_file.entry(file.to_owned()).or_default().push(convert(workspace, diagnostic, &cause, &mut ranges));
        }
    }
    by_file
}

pub fn convert(workspace: &Workspace, diagnostic: &Diagnostic, prefix: &str, ranges: &mut Ranges) -> lsp::Diagnostic {
    let Diagnostic { location, message, label, help, .. } = diagnostic;
    let cell = location.sheet().zip(location.cell()).map(|(sheet, cell)| format!("{sheet}!{cell}: "));
    let mut text = format!("{prefix}{}{message}", cell.unwrap_or_default());
    for line in label.iter().chain(help) {
        text.extend(["\n", line]);
    }
    let related = diagnostic.related.iter().filter_map(|related| {
        let location = ranges.location(workspace, &related.location)?;
        Some(DiagnosticRelatedInformation { location, message: related.message.clone() })
    });
    let related: Vec<_> = related.collect();
    let is_error = diagnostic.severity == Severity::Error;
    lsp::Diagnostic {
        range: ranges.of(location),
        severity: Some(if is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(lsp::Code::String(diagnostic.code.into())),
        code_description: None,
        source: Some("fwc".into()),
        message: lsp::Message::String(text),
        tags: None,
        related_information: (!related.is_empty()).then_some(related),
        data: None,
    }
}
