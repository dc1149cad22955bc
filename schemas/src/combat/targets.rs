//! The `targets` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ResistanceClassDef;
use crate::{Definition, Ref};

/// Something that can be hit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetDef {
    /// What it is made of.
    pub resistance: Ref<ResistanceClassDef>,
}

impl Definition for TargetDef {
    const KIND: &'static str = "targets";
    const NOUN: &'static str = "target";
}
