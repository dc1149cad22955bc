//! Typed names, in generated Rust, for the parts of missions, encounters and tracks.

use std::collections::BTreeSet;

use fwc_runtime::Bundle;
use fwc_runtime::missions::{Cue, Encounter, Mission, Objective, Phase, Stage, StageTrack};

use crate::rust_names::{id_constants, part_modules};

const INSIDE: &str = "        ";

pub fn objectives(bundle: &Bundle, rust: &mut String) {
    part_modules(bundle, Mission::id, rust, |mission, body| {
        let objectives: Vec<_> = mission.objectives().collect();
        id_constants(body, "::fwc_runtime::missions::Objective", objectives.iter().map(Objective::id), INSIDE);
    });
}

pub fn stages(bundle: &Bundle, rust: &mut String) {
    part_modules(bundle, StageTrack::id, rust, |track, body| {
        let stages: Vec<_> = track.stages().collect();
        id_constants(body, "::fwc_runtime::missions::Stage", stages.iter().map(Stage::id), INSIDE);
    });
}

pub fn phases_and_cues(bundle: &Bundle, rust: &mut String) {
    part_modules(bundle, Encounter::id, rust, |encounter, body| {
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
