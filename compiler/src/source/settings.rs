//! Reading `fwc.ron`. It needs no other file, so a tool can ask for the settings without a build.

use std::sync::Arc;

use fwc_schemas::Settings;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::file::{self, Syntax};
use crate::diagnostics::text::SourceText;
use crate::diagnostics::{Code, Findings, codes};
use crate::shape::{Conformer, Shapes};
use crate::tree::{FileId, Name, Place};

pub const SETTINGS_FILE: &str = "fwc.ron";

/// What settings are checked against.
#[derive(Clone, Copy)]
pub struct SettingsRules<'a> {
    pub shapes: &'a Shapes,
    pub codes: &'a [&'static Code],
}

/// A folder's settings. After a mistake, or with no file, they are the defaults.
#[derive(Debug, Default)]
pub struct SettingsFile {
    pub text: Arc<SourceText>,
    pub settings: Settings,
    pub excluded: GlobSet,
    /// Each entry of `sheets`. The kinds are checked once the game's own tables are known.
    pub sheet_names: Vec<(String, Name)>,
}

impl SettingsFile {
    pub fn read(bytes: &[u8], file: FileId, rules: SettingsRules, findings: &mut Findings) -> Self {
        let (text, tree) = file::parse(bytes, file, Syntax::Ron, findings);
        let Some(mut tree) = tree else { return Self { text, ..Self::default() } };
        Conformer { allows_derived: false, ..Conformer::new(rules.shapes, findings, &mut Vec::new()) }.definition(
            &mut tree,
            rules.shapes.settings,
            "the file",
            SETTINGS_FILE,
        );
        let Ok(settings) = Settings::deserialize(&tree) else { return Self { text, ..Self::default() } };

        let at = Place::new(Some(&tree), tree.span);
        let known = || rules.codes.iter().map(|code| code.name);
        for (index, name) in settings.allow.iter().enumerate().filter(|(_, name)| !known().any(|known| known == *name))
        {
            findings
                .error(
                    codes::BAD_SETTING,
                    at.field("allow").index(index),
                    format!("no diagnostic has the code {name:?}"),
                )
                .suggest(name, known())
                .help("`fwc explain` lists the codes");
        }
        let kind_of =
            |sheet: &str, kind: &str| Name { text: kind.into(), span: at.field("sheets").field(sheet).span() };
        Self {
            text,
            excluded: patterns(&settings.exclude, at.field("exclude"), findings),
            sheet_names: settings.sheets.iter().map(|(sheet, kind)| (sheet.clone(), kind_of(sheet, kind))).collect(),
            settings,
        }
    }
}

fn patterns(patterns: &[String], at: Place, findings: &mut Findings) -> GlobSet {
    let mut all = GlobSetBuilder::new();
    for (index, pattern) in patterns.iter().enumerate() {
        let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
        match GlobBuilder::new(&pattern.nfc().collect::<String>()).backslash_escape(true).build() {
            Ok(glob) => {
                all.add(glob);
            }
            Err(error) => {
                findings.error(
                    codes::BAD_SETTING,
                    at.index(index),
                    format!("this pattern is malformed: {}", error.kind()),
                );
            }
        }
    }
    all.build().unwrap_or_else(|error| {
        findings.error(codes::BAD_SETTING, at, error.to_string());
        GlobSet::empty()
    })
}
