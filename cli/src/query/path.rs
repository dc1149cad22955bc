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
        let is_one_wait = line.action == "wait" && next.action == "wait";
        if is_one_wait {
            line.amount = line.amount.zip(next.amount).map(|((name, first), (_, second))| (name, first + second));
        }
        is_whole || is_one_wait
    });
    let mut number = 0;
    let rows = lines.iter().map(|line| {
        number += usize::from(!line.is_outcome);
        let action = line.action.replace('_', " ");
        let (number, action) =
            if line.is_outcome { (String::new(), format!("  {action}")) } else { (number.to_string(), action) };
        [number, action, printable(&line.what()), printable(&line.text)]
    });
    say!("{}", table(["step", "action", "what", ""], 4, rows.collect::<Vec<_>>()))
}

/// A step in words.
#[derive(Default)]
struct Line {
    action: &'static str,
    id: String,
    /// The phase, the stage or the row.
    part: Option<String>,
    /// Its key in JSON, and its value.
    amount: Option<(&'static str, f64)>,
    /// The loot table that an item comes from.
    from: Option<String>,
    /// What players see.
    text: String,
    is_outcome: bool,
}

impl Line {
    fn of(step: &Step, bundle: &Bundle) -> Result<Self, Error> {
        let plain = |action, id: &str| Self { action, id: id.into(), is_outcome: step.is_outcome(), ..Self::default() };
        let with = |action, id: &str, name, amount: f64| Self { amount: Some((name, amount)), ..plain(action, id) };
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
            Step::Stop(encounter) => plain("stop", bundle.id(*encounter)?),
            Step::Fail(encounter) => plain("fail", bundle.id(*encounter)?),
            Step::Retry(encounter) => plain("retry", bundle.id(*encounter)?),
            Step::SkipPhase(part) => phase("skip_phase", part),
            Step::ForcePhase(part) => phase("force_phase", part),
            Step::Kill(target, count) => with("kill", bundle.id(*target)?, "count", (*count).into()),
            Step::Collect { item, count, from } => {
                let from = from.map(|table| bundle.id(table)).transpose()?;
                let text = from.map_or(String::new(), |table| format!("from {table}"));
                Self {
                    from: from.map(Into::into),
                    text,
                    ..with("collect", bundle.id(*item)?, "count", (*count).into())
                }
            }
            Step::Exchange { table, row, times } => {
                Self { part: Some(row.clone()), ..with("exchange", table, "count", (*times).into()) }
            }
            Step::SetFlag(flag, is_set) => plain(if *is_set { "set_flag" } else { "clear_flag" }, bundle.id(*flag)?),
            Step::Unlock(unlock) => plain("unlock", bundle.id(*unlock)?),
            Step::SetSignal(signal, value) => with("set_signal", bundle.id(*signal)?, "value", *value),
            Step::AddToSignal(signal, count) => with("add_to_signal", bundle.id(*signal)?, "count", *count),
            Step::ReachLevel(level) => with("reach_level", "", "level", (*level).into()),
            Step::Wait(seconds) => with("wait", "", "seconds", *seconds),
            Step::HandIn(item, count) => with("hand_in", bundle.id(*item)?, "count", (*count).into()),
            Step::LuckyReward(item, count) => Self {
                text: "by chance: repeat the mission until it comes".into(),
                ..with("lucky_reward", bundle.id(*item)?, "count", (*count).into())
            },
            Step::FinishPhase(part) => phase("finish_phase", part),
            Step::FailPhase(part) => phase("fail_phase", part),
            Step::EnterStage(part) => stage("enter_stage", part),
            Step::LeaveStage(part) => stage("leave_stage", part),
            other => plain("other", &format!("{other:?}")),
        })
    }

    fn what(&self) -> String {
        let id = self.part.as_ref().map_or_else(|| self.id.clone(), |part| format!("{}/{part}", self.id));
        match self.amount {
            None => id,
            Some(("count", count)) => format!("{count} x {id}"),
            Some(("seconds", seconds)) => format!("{} s", (seconds * 1e3).ceil() / 1e3),
            Some(("value", value)) => format!("{id} = {value}"),
            Some((_, amount)) => amount.to_string(),
        }
    }

    fn as_json(&self) -> Json {
        let mut step = json!({ "action": self.action });
        let id = Some(&self.id).filter(|id| !id.is_empty());
        for (key, text) in [("id", id), ("part", self.part.as_ref()), ("from", self.from.as_ref())] {
            if let Some(text) = text {
                step[key] = text.as_str().into();
            }
        }
        match self.amount {
            Some((key @ ("count" | "level"), amount)) => step[key] = (amount as u64).into(),
            Some((key, amount)) => step[key] = amount.into(),
            None => {}
        }
        step
    }
}
