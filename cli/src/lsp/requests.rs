//! The answer to each request.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fwc_compiler::analysis::{Analysis, Completion, CompletionKind, DefinitionName, Edit, Role, Swatch, Symbol};
use gen_lsp_types::{
    CodeActionParams, Color, ColorInformation, ColorPresentationParams, CompletionItem, CompletionItemKind,
    CompletionItemTextEdit, DocumentColorParams, DocumentSymbolParams, Documentation, InsertTextFormat, MarkupContent,
    MarkupKind, ReferenceParams, RenameParams, SymbolKind, TextDocumentPositionParams, TextEdit, Uri,
    WorkspaceSymbolParams,
};
use lsp_server::{ErrorCode, Request, Response};
use serde_json::{Value as Json, from_value, json};

use super::across_mods::{self, Combined};
use super::positions::{Lines, Ranges, uri};
use super::workspace::Workspace;
use super::{diagnostics, figures, warn};

/// What the editor can take.
#[derive(Clone, Copy, Default)]
pub struct Client {
    has_snippets: bool,
    has_nested_symbols: bool,
    has_versioned_edits: bool,
}

impl Client {
    pub fn new(capabilities: &Json) -> Self {
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Json::Bool(true));
        Self {
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            has_nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            has_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
        }
    }
}

pub fn capabilities() -> Json {
    json!({
        "textDocumentSync": { "openClose": true, "change": 2, "save": { "includeText": false } },
        "completionProvider": { "triggerCharacters": ["\"", "/"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "colorProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

pub fn answer(workspace: &mut Workspace, client: Client, Request { id, method, params }: Request) -> Response {
    let handler = match method.as_str() {
        "textDocument/completion" => Handler::completion,
        "textDocument/hover" => Handler::hover,
        "textDocument/definition" => Handler::definition,
        "textDocument/references" => Handler::references,
        "textDocument/documentSymbol" => Handler::outline,
        "workspace/symbol" => Handler::search,
        "textDocument/prepareRename" => Handler::prepare_rename,
        "textDocument/rename" => Handler::rename,
        "textDocument/codeAction" => Handler::fixes,
        "textDocument/documentColor" => Handler::colors,
        "textDocument/colorPresentation" => Handler::color_spelling,
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("fwc does not answer {method}")),
    };
    match handler(&mut Handler { workspace, client, ranges: Ranges::default() }, params) {
        Ok(result) => Response::new_ok(id, result),
        Err(error) => {
            let code =
                if error.is::<serde_json::Error>() { ErrorCode::InvalidParams } else { ErrorCode::RequestFailed };
            Response::new_err(id, code as i32, error.to_string())
        }
    }
}

/// Each handler gives `null` for a file that is not content.
struct Handler<'a> {
    workspace: &'a mut Workspace,
    client: Client,
    ranges: Ranges,
}

/// The file that a request is about.
struct File {
    game: usize,
    path: PathBuf,
    text: String,
    lines: Lines,
}

impl Handler<'_> {
    fn file(&self, uri: &Uri) -> Option<File> {
        let path = uri.to_file_path().ok()?;
        let game = self.workspace.owner(&path)?;
        let text = self.workspace.games[game].analysis.text(&path)?;
        Some(File { game, path, lines: Lines::new(&text), text })
    }

    fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(File, usize)> {
        let file = self.file(&at.text_document.uri)?;
        let offset = file.lines.offset(at.position);
        Some((file, offset))
    }

    /// Only the known content folders are watched, so a mod that was added since the last search is found here.
    fn cursor_among_all_mods(&mut self, at: &TextDocumentPositionParams) -> Option<(File, usize)> {
        self.workspace.find_games();
        self.cursor(at)
    }

    fn analysis(&mut self, game: usize) -> &mut Analysis {
        &mut self.workspace.games[game].analysis
    }

    fn completion(&mut self, params: Json) -> Result<Json> {
        let Some((file, offset)) = self.cursor(&from_value(params)?) else { return Ok(Json::Null) };
        let list = self.analysis(file.game).complete(&file.path, offset);
        let items = list.items.into_iter().enumerate().map(|(rank, item)| self.completion_item(&file, rank, item));
        Ok(json!({ "isIncomplete": list.is_partial, "items": items.collect::<Vec<_>>() }))
    }

    fn completion_item(&self, file: &File, rank: usize, item: Completion) -> CompletionItem {
        let is_snippet = self.client.has_snippets && item.pieces.len() > 1;
        // An editor matches what is typed from the start of the range, so it must find the quote there too.
        let quote = if file.text[item.range.clone()].starts_with('"') { "\"" } else { "" };
        let new_text = if is_snippet { snippet(&item.pieces) } else { item.pieces.concat() };
        CompletionItem {
            kind: Some(match item.kind {
                CompletionKind::Kind => CompletionItemKind::Module,
                CompletionKind::Field => CompletionItemKind::Field,
                CompletionKind::Variant => CompletionItemKind::EnumMember,
                CompletionKind::Node => CompletionItemKind::Function,
                CompletionKind::Id => CompletionItemKind::Reference,
                CompletionKind::Part => CompletionItemKind::Variable,
                CompletionKind::File => CompletionItemKind::File,
            }),
            detail: (!item.detail.is_empty()).then_some(item.detail),
            documentation: (!item.documentation.is_empty())
                .then(|| Documentation::MarkupContent(markdown(item.documentation))),
            sort_text: Some(format!("{rank:04}")),
            filter_text: Some(format!("{quote}{}", item.label)),
            insert_text_format: Some(if is_snippet { InsertTextFormat::Snippet } else { InsertTextFormat::PlainText }),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
                range: file.lines.range(item.range),
                new_text,
            })),
            label: item.label,
            ..CompletionItem::default()
        }
    }

    fn hover(&mut self, params: Json) -> Result<Json> {
        let Some((file, offset)) = self.cursor(&from_value(params)?) else { return Ok(Json::Null) };
        let analysis = self.analysis(file.game);
        let is_current = analysis.check().bundle().is_some();
        let Some(hover) = analysis.hover(&file.path, offset) else { return Ok(Json::Null) };
        let mut text = hover.markdown;
        if let Some(figures) =
            analysis.last_bundle().zip(hover.definition).and_then(|(bundle, name)| figures::of(bundle, &name))
        {
            let note = if is_current { "" } else { "\n\n*From the last build that had no errors.*" };
            text += &format!("\n\n---\n\n{figures}{note}");
        }
        Ok(json!({ "contents": markdown(text), "range": self.ranges.of(&hover.location) }))
    }

    fn definition(&mut self, params: Json) -> Result<Json> {
        let Some((file, offset)) = self.cursor(&from_value(params)?) else { return Ok(Json::Null) };
        let found = self.analysis(file.game).definition(&file.path, offset);
        Ok(json!(self.locations(&found)))
    }

    fn references(&mut self, params: Json) -> Result<Json> {
        let ReferenceParams { context, text_document_position_params: at, .. } = from_value(params)?;
        let Some((file, offset)) = self.cursor_among_all_mods(&at) else { return Ok(Json::Null) };
        let found = match self.analysis(file.game).id_at(&file.path, offset) {
            Some((name, _)) => {
                let home = self.home_of(&file, offset);
                let mentions = across_mods::mentions(self.workspace, home, &name).into_iter();
                mentions.map(|mention| (mention.location, mention.role == Role::Definition)).collect()
            }
            None => self.analysis(file.game).references(&file.path, offset),
        };
        let wanted = found.into_iter().filter(|(_, is_declaration)| context.include_declaration || !is_declaration);
        Ok(json!(self.locations(&wanted.map(|(location, _)| location).collect::<Vec<_>>())))
    }

    /// Each once.
    fn locations(&mut self, found: &[fwc_compiler::Location]) -> Vec<gen_lsp_types::Location> {
        let mut seen = HashSet::new();
        let locations = found.iter().filter_map(|location| self.ranges.location(self.workspace, location));
        locations.filter(|location| seen.insert(location.clone())).collect()
    }

    /// The game whose own folder defines the id at `offset`.
    fn home_of(&mut self, file: &File, offset: usize) -> usize {
        let defined = self.analysis(file.game).definition(&file.path, offset);
        defined.first().and_then(|location| self.workspace.owner(location.file())).unwrap_or(file.game)
    }

    fn outline(&mut self, params: Json) -> Result<Json> {
        let DocumentSymbolParams { text_document, .. } = from_value(params)?;
        let Some(file) = self.file(&text_document.uri) else { return Ok(Json::Null) };
        let symbols = self.analysis(file.game).outline(&file.path);
        Ok(if self.client.has_nested_symbols { self.nested(&symbols, 0) } else { self.flat(&symbols, 0) }.into())
    }

    fn nested(&mut self, symbols: &[Symbol], depth: usize) -> Vec<Json> {
        let convert = |symbol: &Symbol| {
            json!({
                "name": symbol.name, "kind": symbol_kind(depth), "children": self.nested(&symbol.children, depth + 1),
                "range": self.ranges.of(&symbol.extent), "selectionRange": self.ranges.of(&symbol.location),
            })
        };
        symbols.iter().map(convert).collect()
    }

    fn flat(&mut self, symbols: &[Symbol], depth: usize) -> Vec<Json> {
        let mut list = Vec::new();
        for symbol in symbols {
            if let Some(location) = self.ranges.location(self.workspace, &symbol.location) {
                let kind = symbol_kind(depth);
                list.push(
                    json!({ "name": symbol.name, "kind": kind, "containerName": symbol.group, "location": location }),
                );
            }
            list.extend(self.flat(&symbol.children, depth + 1));
        }
        list
    }

    fn search(&mut self, params: Json) -> Result<Json> {
        let WorkspaceSymbolParams { query, .. } = from_value(params)?;
        let mut symbols = Vec::new();
        for game in 0..self.workspace.games.len() {
            if self.workspace.is_active(&self.workspace.games[game]) {
                let found = self.analysis(game).search(&query).into_iter();
                symbols.extend(found.filter(|symbol| self.workspace.owner(symbol.location.file()) == Some(game)));
            }
        }
        Ok(self.flat(&symbols, 1).into())
    }

    fn id_at(&mut self, file: &File, offset: usize) -> Result<(DefinitionName, fwc_compiler::Location)> {
        self.analysis(file.game).id_at(&file.path, offset).context("put the cursor on a definition's id in a RON, JSON, CSV or PO file; other names and schemas cannot start a rename")
    }

    fn prepare_rename(&mut self, params: Json) -> Result<Json> {
        let Some((file, offset)) = self.cursor(&from_value(params)?) else { return Ok(Json::Null) };
        let (name, location) = self.id_at(&file, offset)?;
        // Some editors offer the text of the range for editing, so it leaves out the quotes.
        let range = location.range();
        let quote = usize::from(file.text.get(range.clone()) == Some(&format!("\"{}\"", name.id)));
        Ok(json!({ "range": file.lines.range(range.start + quote..range.end - quote), "placeholder": name.id }))
    }

    fn rename(&mut self, params: Json) -> Result<Json> {
        let RenameParams { new_name, text_document_position_params: at, .. } = from_value(params)?;
        let Some((file, offset)) = self.cursor_among_all_mods(&at) else { return Ok(Json::Null) };
        let (name, _) = self.id_at(&file, offset)?;
        let home = self.home_of(&file, offset);
        let Combined { files, cells } = across_mods::rename(self.workspace, home, &name, &new_name)?;
        if !cells.is_empty() {
            warn(format!("To finish the rename, change these workbook cells.\n{}", cells.join("\n")));
        }
        Ok(self.workspace_edit(files.iter().map(|(path, edits)| (path.as_path(), &edits[..]))))
    }

    fn workspace_edit<'e>(&mut self, files: impl IntoIterator<Item = (&'e Path, &'e [Edit])>) -> Json {
        let (mut plain, mut versioned) = (serde_json::Map::new(), Vec::new());
        for (path, edits) in files {
            let Some(uri) = uri(self.workspace, path) else { continue };
            let version = self.workspace.documents.get(path).map(|document| document.version);
            let edits = self.ranges.edits(edits);
            versioned.push(json!({ "textDocument": { "uri": uri, "version": version }, "edits": edits }));
            plain.insert(uri.into(), json!(edits));
        }
        if self.client.has_versioned_edits {
            json!({ "documentChanges": versioned })
        } else {
            json!({ "changes": plain })
        }
    }

    fn fixes(&mut self, params: Json) -> Result<Json> {
        let CodeActionParams { text_document, range, .. } = from_value(params)?;
        let Some(file) = self.file(&text_document.uri) else { return Ok(Json::Null) };
        let mut actions = Vec::new();
        for fix in self.analysis(file.game).fixes(&file.path, file.lines.offsets(range)) {
            let diagnostic = diagnostics::convert(self.workspace, &fix.diagnostic, "", &mut self.ranges);
            let edit = self.workspace_edit([(file.path.as_path(), &fix.edits[..])]);
            actions.push(json!({ "title": fix.title, "kind": "quickfix", "diagnostics": [diagnostic], "edit": edit }));
        }
        Ok(actions.into())
    }

    fn colors(&mut self, params: Json) -> Result<Json> {
        let DocumentColorParams { text_document, .. } = from_value(params)?;
        let Some(file) = self.file(&text_document.uri) else { return Ok(json!([])) };
        let convert = |Swatch { location, color: [red, green, blue, alpha] }: Swatch| ColorInformation {
            range: file.lines.range(location.range()),
            color: Color { red, green, blue, alpha },
        };
        Ok(json!(self.analysis(file.game).swatches(&file.path).into_iter().map(convert).collect::<Vec<_>>()))
    }

    fn color_spelling(&mut self, params: Json) -> Result<Json> {
        let ColorPresentationParams { text_document, color, range, .. } = from_value(params)?;
        let Some(file) = self.file(&text_document.uri) else { return Ok(json!([])) };
        let replaced = &file.text[file.lines.offsets(range)];
        let text = Swatch::spelling([color.red, color.green, color.blue, color.alpha], replaced);
        Ok(json!([{ "label": text.trim_matches('"'), "textEdit": { "range": range, "newText": text } }]))
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// With a numbered tab stop between each piece and the next.
fn snippet(pieces: &[String]) -> String {
    let mut text = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if index > 0 {
            text += &format!("${{{index}}}");
        }
        text += &piece.replace('\\', "\\\\").replace('$', "\\$");
    }
    text
}

/// Kinds, then definitions, then their parts.
fn symbol_kind(depth: usize) -> SymbolKind {
    match depth {
        0 => SymbolKind::Namespace,
        1 => SymbolKind::Object,
        _ => SymbolKind::Field,
    }
}
