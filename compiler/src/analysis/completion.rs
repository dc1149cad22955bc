//! What may be typed at the cursor.
//!
//! As in rust-analyzer, a stand-in takes the place of the word that is being typed, and the file is parsed with it. So
//! there is always something at the cursor, and `meaning` says what is expected of it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use foldhash::HashSet;
use fwc_schemas::assets::ModelDef;
use fwc_schemas::loot::{LEVEL_INPUT, LootInputDef};

use super::document::Document;
use super::meaning::{Cursor, Expected, Position, Via};
use super::navigation::is_asset_path;
use super::templates::{Contents, STOP, Templates};
use super::word::{MAX_MATCHES, Word, best_matches};
use super::{Analysis, describe, markdown};
use crate::effects::nodes::{self, Role, Stage};
use crate::pipeline::{KindId, relative_to};
use crate::shape::{OTHER_FIELDS, Shape};
use crate::source::folder::absolute;
use crate::syntax::{Dialect, tolerant};

const STAND_IN: &str = "\"?\" ";
const MODEL_ENDINGS: &[&str] = &["glb", "gltf"];
const IMAGE_ENDINGS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "hdr", "exr", "dds", "ktx2", "basis"];

/// What may be typed at one place, with the likeliest first.
#[derive(Debug, Default)]
pub struct Completions {
    /// Editors filter these by what is typed.
    pub items: Vec<Completion>,
    /// Whether there were too many to list, so that typing more may bring others.
    pub is_partial: bool,
}

/// One thing that may be typed.
#[derive(Debug, Clone)]
pub struct Completion {
    /// Its name.
    pub label: String,
    /// What sort of thing it is.
    pub kind: CompletionKind,
    /// One line of plain text.
    pub detail: String,
    /// In Markdown.
    pub documentation: String,
    /// What it replaces.
    pub range: Range<usize>,
    /// What it writes. The author goes on typing between each piece and the next.
    pub pieces: Vec<String>,
}

/// What a completion names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompletionKind {
    /// A kind of content.
    Kind,
    /// A field, or a node's input.
    Field,
    /// A variant, or another fixed word.
    Variant,
    /// A graph node.
    Node,
    /// A definition.
    Id,
    /// A named part of a definition.
    Part,
    /// An asset.
    File,
}

impl Analysis {
    /// What may be typed at `offset`. It parses this one file, and builds nothing unless another has changed.
    pub fn complete(&mut self, path: &Path, offset: usize) -> Completions {
        self.refresh_around(path);
        self.completions(path, offset).unwrap_or_default()
    }

    fn completions(&self, path: &Path, offset: usize) -> Option<Completions> {
        let written = self.document(path)?;
        let word = Word::at(written.text(), written.text().floor_char_boundary(offset), written.dialect)?;
        let mut text = written.text().to_owned();
        text.replace_range(word.range.clone(), STAND_IN);
        let document = written.with_text(text);
        let cursor = document.cursor(word.range.start + 1)?;
        // In a comment, the stand-in is no part of the tree.
        if cursor.word()?.1.start() != word.range.start {
            return None;
        }
        let templates = Templates { meaning: document.meaning, dialect: document.dialect };
        let list = Completions::default();
        let mut completer = Completer { analysis: self, document: &document, cursor: &cursor, word, templates, list };
        completer.complete();
        Some(completer.list)
    }
}

struct Completer<'a> {
    analysis: &'a Analysis,
    document: &'a Document<'a>,
    cursor: &'a Cursor<'a>,
    word: Word,
    templates: Templates<'a>,
    list: Completions,
}

impl<'a> Completer<'a> {
    fn complete(&mut self) {
        let (cursor, meaning) = (self.cursor, self.document.meaning);
        let (last, parent) = (cursor.last(), cursor.parent());
        if let Some(parent) = parent.filter(|_| cursor.is_on_name) {
            self.parts(&format!(": {STOP}"));
            return self.keys(parent);
        }
        // A word alone in round brackets reads as a value, but may be the start of a field.
        let is_round = |list: &Position| self.document.text()[list.node.span.range()].starts_with('(');
        let group = match (last.via, parent) {
            (Via::Variant(_), _) if self.word.follows_round_bracket => Some(last),
            (Via::Brackets, _) if self.word.follows_round_bracket => parent,
            (Via::Item(_), Some(list)) if is_round(list) && !matches!(list.allowed, Expected::Inputs(_)) => parent,
            _ => None,
        };
        if let Some(group) = group {
            for choice in meaning.choices(group.allowed) {
                self.fields(choice, group);
            }
        }
        self.parts("");
        if is_asset_path(cursor) {
            self.paths();
        }
        if self.document.is_settings() {
            self.settings();
        }
        for choice in meaning.choices(last.allowed) {
            self.values(choice);
        }
    }

    fn keys(&mut self, map: &Position) {
        let meaning = self.document.meaning;
        let may_be_variant = self.document.dialect == Dialect::Json && tolerant::entries(map.node).len() == 1;
        for choice in meaning.choices(map.allowed) {
            self.fields(choice, map);
            match choice {
                Expected::Definitions(kind) => self.patches(kind, map),
                Expected::Shape(shape)
                    if let Shape::Map { keys_refer_to: Some(kind), values, .. } = meaning.shapes[shape] =>
                {
                    let rest = format!(": {}", self.templates.blank(Expected::Shape(values)));
                    let written = keys_of(map);
                    let ids = self.ids(kind, false).filter(|id| !written.contains(id)).collect();
                    self.add_names(ids, CompletionKind::Id, &meaning.shapes.kinds[kind].noun, &rest);
                }
                Expected::Inputs(node) if may_be_variant && let Some(first) = node.sockets.first() => {
                    self.variants(meaning.of_socket(node, first));
                }
                _ if may_be_variant => self.variants(choice),
                _ => {}
            }
        }
    }

    /// Those that `group` does not have yet, with the required ones first.
    fn fields(&mut self, expected: Expected, group: &Position) {
        let meaning = self.document.meaning;
        let present = keys_of(group);
        let mut add = |name: &str, kind, value: Expected, detail: String, documentation: String| {
            if !present.contains(name) && name != OTHER_FIELDS {
                let written = self.templates.name(name);
                let template = format!("{written}: {}", self.templates.blank(value));
                self.add(name, kind, [written, template], detail, documentation);
            }
        };
        let mut fields: Vec<_> = meaning.fields(expected).unwrap_or_default().iter().collect();
        fields.sort_by_key(|field| !field.required);
        for field in fields {
            let value = match expected {
                Expected::Definition(kind) if field.name == "extends" => Expected::Parents(kind),
                _ => Expected::Shape(field.shape),
            };
            let about = markdown::description(&field.description, group.is_built_in);
            add(&field.name, CompletionKind::Field, value, describe::field(meaning.shapes, field), about);
        }
        match expected {
            Expected::Kinds => {
                for (id, kind) in meaning.shapes.kinds.iter().enumerate() {
                    let about = markdown::description(&kind.description, !kind.is_table);
                    add(&kind.name, CompletionKind::Kind, Expected::Definitions(id), String::new(), about);
                }
            }
            Expected::Edit(list) => {
                for (name, about) in describe::EDIT_FIELDS {
                    add(name, CompletionKind::Field, Expected::Shape(list), "a list".into(), about.into());
                }
            }
            Expected::Inputs(node) => {
                for socket in &node.sockets {
                    let value = meaning.of_socket(node, socket);
                    add(socket.name, CompletionKind::Field, value, describe::socket(socket), socket.about.into());
                }
            }
            _ => {}
        }
    }

    fn values(&mut self, expected: Expected) {
        let meaning = self.document.meaning;
        let referred = match expected {
            Expected::Id(kind) | Expected::Parents(kind) => Some(kind),
            Expected::Shape(shape) if let Shape::Text { refers_to, .. } = meaning.shapes[shape] => refers_to,
            _ => None,
        };
        if let Some(kind) = referred {
            let is_parent = matches!(expected, Expected::Parents(_));
            let own = self.cursor.definition().filter(|_| is_parent).map(|(_, id, _)| id.text.as_str());
            let mut ids: Vec<_> = self.ids(kind, is_parent).filter(|id| Some(*id) != own).collect();
            if matches!(expected, Expected::Id(_)) && kind == meaning.registry.of::<LootInputDef>() {
                ids.push(LEVEL_INPUT);
            }
            return self.add_names(ids, CompletionKind::Id, &meaning.shapes.kinds[kind].noun, "");
        }
        match expected {
            Expected::Kinds => self.whole_files(),
            Expected::Choice(words) => words.iter().for_each(|word| self.add_variant(word, None, String::new())),
            Expected::Shape(shape) if matches!(meaning.shapes[shape], Shape::Bool) => {
                for word in ["true", "false"] {
                    self.add(word, CompletionKind::Variant, [word.into(), word.into()], String::new(), String::new());
                }
            }
            _ => self.variants(expected),
        }
    }

    fn variants(&mut self, expected: Expected) {
        let shapes = self.document.meaning.shapes;
        let derived: &[&str] = match expected {
            Expected::Graph => {
                self.nodes();
                &["Const"]
            }
            Expected::Operand => &["Const"],
            Expected::Shape(shape) => match &shapes[shape] {
                Shape::Enum(variants) => {
                    for variant in variants {
                        let contents = variant.payload.map(|inside| self.templates.contents(Expected::Shape(inside)));
                        let about = markdown::description(&variant.description, self.cursor.last().is_built_in);
                        self.add_variant(&variant.name, contents, about);
                    }
                    &[]
                }
                _ if self.document.is_settings() => &[],
                Shape::Number(_) => &["Const", "Times", "Plus"],
                Shape::List { first, .. } if first.is_empty() => &["Edit"],
                _ => &[],
            },
            _ => &[],
        };
        for name in derived {
            let contents = match *name {
                "Const" => self.templates.contents(Expected::Id(shapes.constants)),
                "Edit" => Contents::Fields(STOP.into()),
                _ => Contents::One(STOP.into()),
            };
            self.add_variant(name, Some(contents), describe::derived(name).unwrap_or_default().into());
        }
    }

    /// Those that may stand in this graph. In a list of forces or colliders, those come first.
    fn nodes(&mut self) {
        let labels: Vec<_> = self.cursor.trail.iter().skip(3).filter_map(Position::label).collect();
        let stages = [Stage::Spawn, Stage::Update, Stage::Render];
        // The two before it are `emitters` or `meshes`, and a name.
        let stage = stages.into_iter().find(|stage| labels.get(2) == Some(&stage.name()));
        let role = match labels.iter().rev().find(|label| **label != "?") {
            Some(&"forces") => Role::Force,
            Some(&"colliders") => Role::Collider,
            _ => Role::Plain,
        };
        let mut all: Vec<_> = nodes::all().filter(|node| stage.is_none_or(|stage| node.stages.allows(stage))).collect();
        all.sort_by_key(|node| node.role != role);
        for node in all {
            // JSON's key needs a value even when the node needs no inputs.
            let as_key = (self.cursor.is_on_name && !node.sockets.is_empty()).then(|| Contents::Fields(STOP.into()));
            if let Some(forms) = self.variant_forms(node.name, self.templates.inputs(node).or(as_key)) {
                self.add(node.name, CompletionKind::Node, forms, describe::signature(node), describe::node(node));
            }
        }
    }

    /// Those of this file are taken from its text, which may be newer than the last build.
    fn ids(&self, kind: KindId, with_templates: bool) -> impl Iterator<Item = &'a str> + use<'a> {
        let (document, name) = (self.document, self.document.meaning.registry.name(kind));
        let catalog = self.analysis.database().catalog(kind);
        let slots = catalog.map_or(&[][..], |catalog| if with_templates { &catalog.slots } else { catalog.shipped() });
        let elsewhere = slots.iter().filter(move |slot| slot.base.file != document.file).map(|slot| slot.id.as_str());

        let groups = tolerant::entries(self.cursor.trail[0].node).iter().filter(move |group| group.key.text == name);
        let here = groups.flat_map(|group| tolerant::entries(&group.node)).filter(move |definition| {
            let is_set = |field: &str| {
                let written = tolerant::entries(&definition.node).iter().find(|entry| entry.key.text == field);
                written.is_some_and(|entry| &document.text()[entry.node.span.range()] != "false")
            };
            !is_set("patch") && (with_templates || !is_set("abstract"))
        });
        here.map(|definition| definition.key.text.as_str()).chain(elsewhere)
    }

    /// In a mod, the definitions of earlier folders.
    fn patches(&mut self, kind: KindId, map: &Position) {
        let Some((_, folder)) = self.analysis.files().find(&self.document.path) else { return };
        let slots = self.analysis.database().catalog(kind).into_iter().flat_map(|catalog| &catalog.slots);
        let written = keys_of(map);
        let earlier = slots.filter(|slot| (slot.base.folder as usize) < folder && !written.contains(slot.id.as_str()));
        let ids = earlier.map(|slot| slot.id.as_str()).collect();
        let fields = format!("{}: true, {STOP}", self.templates.name("patch"));
        let rest = format!(": {}", self.templates.blank(Expected::Definition(kind)).replace(STOP, &fields));
        self.add_names(ids, CompletionKind::Id, "patch", &rest);
    }

    fn parts(&mut self, rest: &str) {
        let parts = self.analysis.parts(&self.document.meaning, self.cursor);
        let names = parts.iter().map(|part| part.name.text.as_str()).filter(|name| *name != "?");
        self.add_names(names.collect(), CompletionKind::Part, "", rest);
    }

    fn paths(&mut self) {
        let models = self.document.meaning.registry.of::<ModelDef>();
        let is_model = self.cursor.definition().is_some_and(|(kind, ..)| kind == models);
        let endings = if is_model { MODEL_ENDINGS } else { IMAGE_ENDINGS };
        let beside = absolute(self.document.path.parent().unwrap_or(Path::new("")));
        let mut paths = BTreeSet::new();
        for folder in &self.analysis.files().folders {
            for name in folder.listing.candidates(Path::new(""), &*self.analysis.unsaved) {
                if name.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
                {
                    paths.insert(relative_to(&folder.absolute.join(name), &beside));
                }
            }
        }
        self.add_names(paths.iter().map(String::as_str).collect(), CompletionKind::File, "", "");
    }

    fn settings(&mut self) {
        let registry = self.document.meaning.registry;
        match self.cursor.trail[..] {
            [_, field, _] if field.label() == Some("allow") => {
                for code in &registry.codes {
                    let quoted = self.document.dialect.quoted(code.name);
                    let about = code.explanation.into();
                    self.add(code.name, CompletionKind::Variant, [quoted.clone(), quoted], String::new(), about);
                }
            }
            [_, field, _] if field.label() == Some("sheets") => {
                let kinds = registry.shapes.kinds.iter().map(|kind| kind.name.as_str());
                self.add_names(kinds.collect(), CompletionKind::Kind, "", "");
            }
            _ => {}
        }
    }

    /// For a file with nothing in it.
    fn whole_files(&mut self) {
        for kind in &self.document.meaning.shapes.kinds {
            let name = self.templates.name(&kind.name);
            let file = match self.document.dialect {
                Dialect::Ron => format!("(\n    {name}: {{\n        {STOP}\n    }},\n)"),
                Dialect::Json => format!("{{\n  {name}: {{\n    {STOP}\n  }}\n}}"),
            };
            let about = markdown::description(&kind.description, !kind.is_table);
            self.add(&kind.name, CompletionKind::Kind, [name, file], String::new(), about);
        }
    }

    /// The name alone, and the whole variant. `None` where it cannot stand.
    fn variant_forms(&self, name: &str, contents: Option<Contents>) -> Option<[String; 2]> {
        let whole = match contents.map(|contents| self.templates.variant(name, contents)) {
            None if self.cursor.is_on_name => return None,
            None => self.templates.name(name),
            Some(whole) if self.document.dialect == Dialect::Json && !self.cursor.is_on_name => {
                format!("{{ {whole} }}")
            }
            Some(whole) => whole,
        };
        Some([self.templates.name(name), whole])
    }

    fn add_variant(&mut self, name: &str, contents: Option<Contents>, documentation: String) {
        if let Some(forms) = self.variant_forms(name, contents) {
            self.add(name, CompletionKind::Variant, forms, String::new(), documentation);
        }
    }

    /// Names that go in quotes, with `rest` after them.
    fn add_names(&mut self, mut names: Vec<&str>, kind: CompletionKind, detail: &str, rest: &str) {
        if names.len() > MAX_MATCHES {
            names =
                best_matches(&self.word.typed, names.iter().map(|name| (*name, ()))).map(|(name, ())| name).collect();
            self.list.is_partial = true;
        }
        for name in names {
            let quoted = self.document.dialect.quoted(name);
            let whole = format!("{quoted}{rest}");
            self.add(name, kind, [quoted, whole], detail.into(), String::new());
        }
    }

    fn add(
        &mut self,
        label: &str,
        kind: CompletionKind,
        [name, whole]: [String; 2],
        detail: String,
        documentation: String,
    ) {
        if self.word.is_in_quotes && !name.starts_with('"') {
            return;
        }
        let mut range = self.word.range.clone();
        let mut template = if self.word.has_rest { name.as_str() } else { whole.as_str() };
        // Some editors cannot replace anything after the cursor, such as the closing quote.
        if self.word.is_closed && template == name {
            range = range.start + 1..range.end - 1;
            template = &template[1..template.len() - 1];
        }
        let pieces = template.split(STOP).map(Into::into).collect();
        self.list.items.push(Completion { label: label.into(), kind, detail, documentation, range, pieces });
    }
}

fn keys_of<'a>(map: &Position<'a>) -> HashSet<&'a str> {
    tolerant::entries(map.node).iter().map(|entry| entry.key.text.as_str()).collect()
}
