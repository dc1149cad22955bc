use std::path::PathBuf;

use fwc_compiler::campaign::{Planner, Step};
use fwc_runtime::missions::{Mission, Phase, Stage};
use fwc_runtime::{Bundle, Error};
use serde_json::{Value as Json, json};

use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::terminal::{printable, table};

/// An order of play that finishes a mission
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc query path build/content.fwb the_kiln_warden")]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// The mission
    #[arg(value_name = "MISSION")]
    id: String,
    /// Print JSON: the missions in the order that they are turned in, and every step
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    let mission: Mission = bundle_file::find(&bundle, &args.id)?;
    let steps = Planner::new(&bundle)
        .route(mission.handle())
        .map_err(|error| Failure::content(format!("there is no path to mission {:?}: {error}", mission.id())))?;
    let mut lines = steps.iter().map(|step| Line::of(step, &bundle)).collect::<Result<Vec<_>, _>>()?;
    if args.json {
        let missions: Vec<_> = lines.iter().filter(|line| line.action == "turn_in").map(|line| &line.id).collect();
        return say!(
            "{}",
            json!({ "missions": missions, "steps": lines.iter().map(Line::as_json).collect::<Vec<_>>() })
        );
    }
    lines.dedup_by(|next, line| {
        let is_whole = (line.action, next.action) == ("accept", "turn_in") && line.id == next.id;
        if is_whole {
            line.action = "play";
        }
        is_whole
    });
    let rows = lines.iter().zip(1..).map(|(line, number): (_, usize)| {
        let id = line.part.as_ref().map_or_else(|| line.id.clone(), |part| format!("{}/{part}", line.id));
        [number.to_string(), line.action.replace('_', " "), printable(&id), printable(&line.text)]
    });
    say!("{}", table(["step", "action", "what", ""], 4, rows))
}

/// A step in words.
struct Line {
    action: &'static str,
    id: String,
    /// The phase or the stage.
    part: Option<String>,
    level: Option<u32>,
    /// What players see.
    text: String,
}

impl Line {
    fn of(step: &Step, bundle: &Bundle) -> Result<Self, Error> {
        let plain = |action, id: &str| Self { action, id: id.into(), part: None, level: None, text: String::new() };
        let mission = |action, mission| {
            bundle
                .get(mission)
                .map(|mission: Mission| Self { text: mission.title().into(), ..plain(action, mission.id()) })
        };
        let phase = |action, phase: &Phase| Self {
            part: Some(phase.id().into()),
            text: phase.text().into(),
            ..plain(action, phase.encounter().id())
        };
        let stage = |action, stage: &Stage| Self { part: Some(stage.id().into()), ..plain(action, stage.track().id()) };
        Ok(match step {
            Step::Accept(handle) => mission("accept", *handle)?,
            Step::Grant(handle) => mission("grant", *handle)?,
            Step::TurnIn(handle) => mission("turn_in", *handle)?,
            Step::Abandon(handle) => mission("abandon", *handle)?,
            Step::Start(encounter) => plain("start", bundle.id(*encounter)?),
            Step::Retry(encounter) => plain("retry", bundle.id(*encounter)?),
            Step::FinishPhase(part) => phase("finish_phase", part),
            Step::RepeatPhase(part) => phase("repeat_phase", part),
            Step::SkipPhase(part) => phase("skip_phase", part),
            Step::FailPhase(part) => phase("fail_phase", part),
            Step::EnterStage(part) => stage("enter_stage", part),
            Step::LeaveStage(part) => stage("leave_stage", part),
            Step::SetFlag(flag, is_set) => plain(if *is_set { "set_flag" } else { "clear_flag" }, bundle.id(*flag)?),
            Step::Unlock(unlock) => plain("unlock", bundle.id(*unlock)?),
            Step::ReachLevel(level) => Self { level: Some(*level), ..plain("reach_level", &level.to_string()) },
            other => plain("other", &format!("{other:?}")),
        })
    }

    fn as_json(&self) -> Json {
        if let Some(level) = self.level {
            return json!({ "action": self.action, "level": level });
        }
        let mut step = json!({ "action": self.action, "id": self.id });
        if let Some(part) = &self.part {
            step["part"] = part.as_str().into();
        }
        step
    }
}
