//! Typed names, in generated Rust, for the parts of missions, encounters and tracks.

use std::collections::BTreeSet;

use fwc_runtime::missions::{Cue, Encounter, Mission, Objective, Phase, Stage, StageTrack};
use fwc_runtime::{Bundle, Kind};

use crate::codegen::{Case, id_constants, unique_names};

const INSIDE: &str = "        ";

pub fn objectives(bundle: &Bundle, rust: &mut String) {
    modules(bundle, Mission::id, rust, |mission, body| {
        let objectives: Vec<_> = mission.objectives().collect();
        id_constants(body, "::fwc_runtime::missions::Objective", objectives.iter().map(Objective::id), INSIDE);
    });
}

pub fn stages(bundle: &Bundle, rust: &mut String) {
    modules(bundle, StageTrack::id, rust, |track, body| {
        let stages: Vec<_> = track.stages().collect();
        id_constants(body, "::fwc_runtime::missions::Stage", stages.iter().map(Stage::id), INSIDE);
    });
}

pub fn phases_and_cues(bundle: &Bundle, rust: &mut String) {
    modules(bundle, Encounter::id, rust, |encounter, body| {
        let phases: Vec<_> = encounter.phases().collect();
        id_constants(body, "::fwc_runtime::missions::Phase", phases.iter().map(Phase::id), INSIDE);
        let cues: Vec<_> = phases.iter().flat_map(Phase::cues).collect();
        let names: BTreeSet<_> = cues.iter().map(Cue::name).filter(|name| !name.is_empty()).collect();
        if !names.is_empty() {
            *body += "        pub mod cues {\n";
            id_constants(body, "::fwc_runtime::missions::Cue", names.into_iter(), "            ");
            *body += "        }\n";
        }
    });
}

/// A module for each definition that `fill` has something to say about.
fn modules<K: Kind>(bundle: &Bundle, id: fn(&K) -> &str, rust: &mut String, fill: impl Fn(&K, &mut String)) {
    let definitions: Vec<K> = bundle.all().collect();
    let ids: Vec<_> = definitions.iter().map(id).collect();
    for (definition, module) in definitions.iter().zip(unique_names(&ids, Case::Snake, &[])) {
        let mut body = String::new();
        fill(definition, &mut body);
        if !body.is_empty() {
            *rust += &format!("    pub mod {module} {{\n{body}    }}\n");
        }
    }
}
