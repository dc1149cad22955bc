//! References and renames that reach every mod which uses a definition, whether or not it is open.
//!
//! `home` is the game whose own folder has the definition.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use fwc_compiler::analysis::{Analysis, DefinitionName, Edit, Mention, RenameError, Role};

use super::workspace::Workspace;

/// One rename, in all the games.
#[derive(Default)]
pub struct Combined {
    pub files: BTreeMap<PathBuf, Vec<Edit>>,
    /// What a person must do in workbooks.
    pub cells: Vec<String>,
}

/// Those in the base come once for each game.
pub fn mentions(workspace: &mut Workspace, home: usize, name: &DefinitionName) -> Vec<Mention> {
    in_each_game(workspace, home, name, |analysis| analysis.mentions(name)).concat()
}

/// It is refused if any game refuses it, or if another mod of the same base has a use for the new id.
pub fn rename(workspace: &mut Workspace, home: usize, name: &DefinitionName, new: &str) -> Result<Combined> {
    let mut combined = Combined::default();
    for outcome in in_each_game(workspace, home, name, |analysis| analysis.rename(name, new)) {
        let rename = outcome.map_err(|error| match &error {
            RenameError::Content(_, causes) if let Some(first) = causes.first() => {
                anyhow!("{error}: {}: {}", first.location, first.message)
            }
            _ => anyhow!("{error}"),
        })?;
        for file in rename.files {
            combined.files.entry(file.path).or_insert(file.edits);
        }
        let cells = rename.cells.iter().map(|cell| format!("{}: {}", cell.location, cell.instruction));
        let cells: Vec<_> = cells.filter(|cell| !combined.cells.contains(cell)).collect();
        combined.cells.extend(cells);
    }
    let home_folders = workspace.games[home].analysis.folders().to_vec();
    for game in &mut workspace.games {
        if is_sibling(game.analysis.folders(), &home_folders) {
            game.analysis.require_unused(name, new).map_err(|error| anyhow!("in another mod, {error}"))?;
        }
    }
    Ok(combined)
}

fn in_each_game<T>(
    workspace: &mut Workspace,
    home: usize,
    name: &DefinitionName,
    mut ask: impl FnMut(&mut Analysis) -> T,
) -> Vec<T> {
    let home_folders = workspace.games[home].analysis.folders().to_vec();
    let home_folder = workspace.games[home].own_folder().to_owned();
    let mut answers = Vec::new();
    for index in 0..workspace.games.len() {
        let game = &mut workspace.games[index];
        let folders = game.analysis.folders();
        if folders.starts_with(&home_folders) {
            answers.push(ask(&mut game.analysis));
        } else if is_sibling(folders, &home_folders) {
            let mentions = game.analysis.mentions(name);
            match mentions.iter().find(|mention| mention.role == Role::Definition) {
                // A mod inside the base's folder is part of the base to every other mod.
                Some(defined) if defined.location.file().starts_with(&home_folder) => {
                    answers.push(ask(&mut game.analysis));
                }
                // A mod that builds on another, or patches it with `IfPresent`.
                None if !mentions.is_empty() => {
                    let stacked = [&home_folders[..], &[game.own_folder().into()]].concat();
                    answers.push(ask(&mut workspace.analysis_of(stacked)));
                }
                _ => {}
            }
        }
    }
    answers
}

/// Whether a game is another mod of the base that `home` is a mod of.
fn is_sibling(folders: &[PathBuf], home: &[PathBuf]) -> bool {
    folders.len() > 1 && folders[0] == home[0] && !folders.starts_with(home)
}
