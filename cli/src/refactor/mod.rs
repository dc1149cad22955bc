//! `fwc uses` and `fwc rename`: what an editor's references and rename do, as commands.

pub mod rename;
mod replace;
pub mod uses;

use std::ffi::OsString;

use fwc_compiler::analysis::{Analysis, DefinitionName};

use crate::build::{self, Folders, Format};
use crate::bundle_file;
use crate::failure::{Failure, Outcome};

/// Reads the content, for arguments that are its folders and then `KIND/ID`.
fn open(arguments: &[OsString]) -> Outcome<(Analysis, DefinitionName)> {
    let (name, folders) = arguments.split_last().ok_or(Failure::call("name a definition"))?;
    let name = name.to_string_lossy();
    let Some((kind, id)) = name.split_once('/').filter(|(_, id)| !id.is_empty()) else {
        return Err(Failure::call(format!("{name:?} must be a kind and an id, as in weapons/rifle")));
    };
    let mut analysis = Analysis::new(Folders { paths: folders.iter().map(Into::into).collect() }.compiler()?);
    if !analysis.has_definitions() {
        build::report(analysis.check(), Format::Human, false)?;
    }
    let kinds = analysis.kinds();
    if !kinds.contains(&kind) {
        return Err(bundle_file::unknown(format!("there is no kind named {kind:?}"), kind, kinds));
    }
    Ok((analysis, DefinitionName { kind: kind.into(), id: id.into() }))
}

fn unknown_id(analysis: &mut Analysis, name: &DefinitionName) -> Failure {
    let message = format!("nothing in `{}` is named {:?}", name.kind, name.id);
    bundle_file::unknown(message, &name.id, analysis.ids(&name.kind))
}
