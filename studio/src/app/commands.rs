//! What the window does on request, beyond changing a value.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use fwc_compiler::analysis::forms::Outline;
use fwc_compiler::analysis::{DefinitionName, Dialect, EditedFile, Editor, Splice};

use super::Studio;
use super::dialogs::Dialog;
use crate::builds::Request;
use crate::document::{Definition, Text, path_of};
use crate::edit::Command;
use crate::library::{Library, SUBGRAPHS, TEXTURES};
use crate::parts;
use crate::tree::{Literal, Step, Tree, field, fields, joined, key, name_of, text, unused_name};

const NEW_SUBGRAPH: &str = r#"(
    subgraphs: {
        "subgraph": (
            inputs: { "x": (default: 1) },
            output: "x",
        ),
    },
)
"#;

const PICTURES: [&str; 9] = ["png", "jpg", "jpeg", "webp", "tga", "exr", "hdr", "dds", "ktx2"];

impl Studio {
    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Save => self.save()?,
            Command::Undo | Command::Redo => {
                let mut shown = self.subject.clone();
                if matches!(command, Command::Undo) {
                    self.files.undo(&mut shown)
                } else {
                    self.files.redo(&mut shown)
                }
                self.notice = None;
                self.send_changes();
                self.choose(shown);
            }
            Command::Show(name) => self.choose(Some(name)),
            Command::Select(path) => {
                self.selection = path;
                self.panels.wants_first_part = false;
            }
            Command::OpenGallery => self.dialog = Some(Dialog::Gallery { name: String::new() }),
            Command::NewSubgraph => self.create(SUBGRAPHS, "subgraph", "subgraph", NEW_SUBGRAPH)?,
            Command::Duplicate { inherits } => self.duplicate(inherits)?,
            Command::Delete => {
                let (_, definition) = self.opened()?;
                let DefinitionName { kind, id } = definition.name.clone();
                self.change(|definition| definition.with_definitions(&kind, |all| all.set(&id, None)))?;
            }
            Command::AskName(path) => {
                let name = path.last().and_then(name_of).or(self.subject.as_ref().map(|subject| subject.id.as_str()));
                self.dialog = Some(Dialog::Rename { name: name.unwrap_or_default().into(), path, refusal: None });
            }
            Command::Override(path) => self.change(|definition| definition.with_override(&path))?,
            Command::Inherit(path) => self.change(|definition| definition.without_override(&path))?,
            Command::Refuse(reason) => bail!(reason),
        }
        Ok(())
    }

    fn opened(&mut self) -> Result<(&Library, &Definition)> {
        self.read_subject();
        let (library, definition) =
            self.library.as_ref().zip(self.definition.as_ref()).context("choose an effect first")?;
        Ok((library, definition.as_ref().map_err(|error| anyhow!("{error:#}"))?))
    }

    /// Gives the subject's file the bytes that `change` makes.
    fn change(&mut self, change: impl FnOnce(&Definition) -> Result<Vec<u8>>) -> Result<()> {
        let (_, definition) = self.opened()?;
        let (file, bytes) = (definition.file.clone(), change(definition)?);
        self.write(&file, bytes)
    }

    pub(super) fn save(&mut self) -> Result<()> {
        let names: Vec<_> = self.files.unsaved().map(|(path, ..)| path.display().to_string()).collect();
        self.files.save()?;
        if !names.is_empty() {
            self.notice = Some((format!("Saved {}", names.join(", ")), false));
        }
        Ok(())
    }

    /// Makes a file of `template`, whose one definition has the id `old`, and shows that under a free id like `wanted`.
    pub(super) fn create(&mut self, kind: &str, old: &str, wanted: &str, template: &str) -> Result<()> {
        let library = self.library.as_ref().context("the content is still being read")?;
        let id = unused_name(wanted, |id| library.is_taken(kind, id));
        let content = self.folders.last().context("there is no content folder")?;
        // Beside the others of its kind, if this folder has any.
        let siblings = library.outlines(kind).iter().flat_map(|outline| &outline.lineage);
        let beside = siblings
            .filter_map(|writing| writing.file.parent())
            .find(|folder| folder.starts_with(content) && folder != content);
        let folder = beside.map_or_else(|| content.join("effects"), Path::to_owned);
        let path = self.unused_file(&folder, &id, "ron");
        let splices =
            Editor::new(template, Dialect::Ron).rename(&path_of(kind, old), &id).context("the preset is damaged")?;
        self.write(&path, Splice::apply(&splices, template).into_bytes())?;
        self.choose(Some(DefinitionName { kind: kind.into(), id }));
        Ok(())
    }

    fn unused_file(&self, folder: &Path, name: &str, extension: &str) -> PathBuf {
        let stem: String =
            name.chars().take(80).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let path = |stem: &str| folder.join(format!("{stem}.{extension}"));
        path(&unused_name(&stem, |stem| path(stem).symlink_metadata().is_ok() || self.files.is_unsaved(&path(stem))))
    }

    fn duplicate(&mut self, inherits: bool) -> Result<()> {
        let (library, definition) = self.opened()?;
        let DefinitionName { kind, id } = definition.name.clone();
        let copy = unused_name(&id, |id| library.is_taken(&kind, id));
        self.change(|definition| {
            definition.with_definitions(&kind, |all| {
                let own = all.get(&id).filter(|own| own.get("patch").is_none());
                let mut value =
                    if inherits { fields([("extends", text(&id))]) } else { own.unwrap_or(&definition.value).clone() };
                ["was", "patch"].into_iter().for_each(|name| value.set(name, None));
                all.set(&copy, Some(value));
            })
        })?;
        self.choose(Some(DefinitionName { kind, id: copy }));
        Ok(())
    }

    /// Of the entry at `path`, or with an empty one of the subject. That takes a build, and ends in `finish_rename`.
    pub(super) fn rename(&mut self, path: &[Step], name: &str) -> Result<()> {
        let (library, definition) = self.opened()?;
        let Some((old, above)) = path.split_last() else {
            let old = definition.name.clone();
            ensure!(old.id == name || library.outline(&old.kind, name).is_none(), "{name:?} is already in use");
            if old.id != name {
                self.builds.ask(Request::Rename(old, name.into()));
            }
            return Ok(());
        };
        let mut value = definition.value.clone();
        parts::rename(library, &mut value, path, name).map_err(anyhow::Error::msg)?;
        self.change(|definition| definition.with_value(&value))?;
        self.rename_in_heirs(path, name)?;
        if self.selection.starts_with(path) {
            self.selection[above.len()] = key(name);
        }
        for names in [&mut self.muted, &mut self.soloed].into_iter().filter(|_| path.len() == 2) {
            if names.remove(name_of(old).unwrap_or_default()) {
                names.insert(name.into());
            }
        }
        Ok(())
    }

    /// In what each definition that extends the subject writes itself.
    fn rename_in_heirs(&mut self, path: &[Step], name: &str) -> Result<()> {
        let (Some(library), Some(DefinitionName { kind, id })) = (&self.library, &self.subject) else { return Ok(()) };
        let is_heir = |outline: &&Outline| outline.id != *id && outline.lineage.iter().any(|writing| writing.id == *id);
        for outline in library.outlines(kind).iter().filter(is_heir) {
            // The build reports an heir that cannot follow.
            let Ok(heir) = Definition::open(&library.schema, kind, outline, &mut |path| self.files.read(path)) else {
                continue;
            };
            let bytes = heir.with_definitions(kind, |all| {
                _ = all.get_mut(&outline.id).map(|own| parts::rename(library, own, path, name));
            })?;
            self.files.edit(&heir.file, bytes.into(), self.subject.as_ref())?;
        }
        Ok(())
    }

    pub(super) fn finish_rename(&mut self, name: DefinitionName, files: Vec<EditedFile>) -> Result<()> {
        for file in &files {
            ensure!(
                *self.files.read(&file.path)? == *file.before,
                "{} has just changed; try again",
                file.path.display()
            );
        }
        self.files.end_step();
        for EditedFile { path, mut after, .. } in files {
            // No save can name an effect that was never on disk, so it needs no `was`.
            if !path.exists() {
                let written = Text::decode(&after)?;
                let splices = Editor::new(&written.text, Dialect::Ron)
                    .remove(&joined(&path_of(&name.kind, &name.id), [field("was")]));
                after = written.encode(&Splice::apply(&splices.unwrap_or_default(), &written.text));
            }
            self.write(&path, after)?;
        }
        self.choose(Some(name));
        Ok(())
    }

    /// Copies a picture into the content, declares it beside the subject, and shows it on the selected part.
    pub(super) fn add_texture(&mut self, picture: &Path) -> Result<()> {
        let extension = picture.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            PICTURES.contains(&extension.as_str()),
            "{} is not a picture; drop a PNG, for example",
            picture.display()
        );
        let bytes = std::fs::read(picture).with_context(|| format!("cannot read {}", picture.display()))?;
        ensure!(!bytes.is_empty(), "{} is empty", picture.display());
        let (library, definition) = self.opened()?;
        let stem = picture.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let folder = definition.file.parent().unwrap_or(Path::new("")).to_owned();
        // Several may be dropped at once, before a build has listed the first.
        let mut declared = Literal::None;
        _ = definition.with_definitions(TEXTURES, |all| declared = all.clone());
        let id = unused_name(&stem, |id| library.is_taken(TEXTURES, id) || declared.get(id).is_some());

        let in_place =
            || Some(folder.join(picture.canonicalize().ok()?.strip_prefix(folder.canonicalize().ok()?).ok()?));
        let path = in_place().unwrap_or_else(|| self.unused_file(&folder.join(TEXTURES), &stem, &extension));
        let relative: Vec<_> = path.strip_prefix(&folder)?.iter().map(|part| part.to_string_lossy()).collect();
        let texture = fields([("file", text(&relative.join("/")))]);
        self.change(|definition| definition.with_definitions(TEXTURES, |all| all.set(&id, Some(texture))))?;
        self.write(&path, bytes)?;

        let selection = self.selection.clone();
        self.change(|definition| {
            let mut value = definition.value.clone();
            if let Some(part) = parts::at(&selection).and_then(|_| value.at_mut(&selection[..2])) {
                parts::show_texture(part, &id);
            }
            definition.with_value(&value)
        })?;
        self.notice = Some((format!("Added the texture {id:?}"), false));
        Ok(())
    }
}
