//! Which mission opens which, and what each asks and gives.

use fwc_runtime::missions::{Change, Mission, Prerequisite};
use fwc_runtime::{Bundle, Error};
use serde_json::{Value, json};

use super::about;
use super::prerequisites::Graph;
use crate::figures::number;
use crate::terminal::counted;

/// The missions, and the conditions that join their prerequisites.
pub fn graph(bundle: &Bundle) -> Result<[Value; 2], Error> {
    let mut graph = Graph::new(bundle)?;
    let mission = |mission: Mission| {
        let prerequisite = mission.prerequisite();
        let needs = graph.needs(&mission)?;
        let objectives = mission.objectives().map(|objective| {
            let text = if objective.text().is_empty() { objective.id() } else { objective.text() };
            let count = (objective.count() > 1).then(|| format!(" (×{})", objective.count()));
            format!("{text}{}{}", count.unwrap_or_default(), if objective.is_optional() { " (optional)" } else { "" })
        });
        let facts = [
            ("Id", mission.id().into()),
            ("Briefing", mission.description().into()),
            ("Needs", worded(bundle, &prerequisite, false)?),
            ("Objectives", objectives.collect::<Vec<_>>().join("; ")),
            ("Encounter", mission.encounter().map_or(Ok(""), |encounter| bundle.id(encounter))?.into()),
            ("Gives", rewards(bundle, &mission)?.join(", ")),
        ];
        let xp = mission.rewards().xp();
        let about = about([
            match (xp, mission.objectives().len()) {
                (0, 0) => None,
                (0, objectives) => Some(counted(objectives, "objective")),
                _ => Some(format!("{} XP", number(xp as f64))),
            },
            mission.is_repeatable().then(|| "repeatable".into()),
            mission.is_external().then(|| "external".into()),
        ]);
        let facts: Vec<_> = facts.into_iter().filter(|(_, text)| !text.is_empty()).collect();
        Ok(json!({ "id": mission.id(), "name": title(&mission), "about": about, "needs": needs, "facts": facts }))
    };
    let missions = bundle.all().map(mission).collect::<Result<_, Error>>()?;
    Ok([missions, graph.conditions.into()])
}

fn title(mission: &Mission) -> &str {
    if mission.title().is_empty() { mission.id() } else { mission.title() }
}

fn worded(bundle: &Bundle, prerequisite: &Prerequisite, is_inner: bool) -> Result<String, Error> {
    let joined = |parts: &[Prerequisite], word: &str| {
        let parts: Vec<_> = parts.iter().map(|part| worded(bundle, part, true)).collect::<Result<_, _>>()?;
        Ok::<_, Error>(if is_inner && parts.len() > 1 { format!("({})", parts.join(word)) } else { parts.join(word) })
    };
    Ok(match prerequisite {
        Prerequisite::All(parts) => joined(parts, " and ")?,
        Prerequisite::Any(parts) => joined(parts, " or ")?,
        Prerequisite::Quorum(count, parts) => format!("{count} of {}", joined(parts, ", ")?),
        Prerequisite::Not(part) => format!("not {}", worded(bundle, part, true)?),
        Prerequisite::Done(mission) => format!("“{}”", title(&bundle.get(*mission)?)),
        Prerequisite::Flag(flag) => format!("the flag {}", bundle.id(*flag)?),
        Prerequisite::Unlocked(unlock) => format!("the unlock {}", bundle.id(*unlock)?),
        Prerequisite::Level(level) => format!("level {level}"),
        Prerequisite::AtLeast(signal, bound) => format!("{} at {bound} or more", bundle.id(*signal)?),
        Prerequisite::AtMost(signal, bound) => format!("{} at {bound} or less", bundle.id(*signal)?),
        other => format!("{other:?}"),
    })
}

fn rewards(bundle: &Bundle, mission: &Mission) -> Result<Vec<String>, Error> {
    let rewards = mission.rewards();
    let mut all: Vec<_> =
        (rewards.xp() > 0).then(|| format!("{} XP", number(rewards.xp() as f64))).into_iter().collect();
    for (currency, amount) in rewards.currencies() {
        all.push(format!("{} {}", number(amount.into()), bundle.get(currency)?.name()));
    }
    for (item, count) in rewards.items() {
        all.push(format!("{count} × {}", bundle.get(item)?.name()));
    }
    all.extend(rewards.loot().map(|table| format!("a roll of {}", table.id())));
    for change in rewards.changes() {
        all.push(match change {
            Change::Set(flag) => format!("sets {}", bundle.id(flag)?),
            Change::Clear(flag) => format!("clears {}", bundle.id(flag)?),
            Change::Add(counter, amount) => format!("{amount:+} {}", bundle.id(counter)?),
            Change::Unlock(unlock) => format!("unlocks {}", bundle.id(unlock)?),
            other => format!("{other:?}"),
        });
    }
    for next in rewards.follow_ups() {
        all.push(format!("starts “{}”", title(&bundle.get(next)?)));
    }
    Ok(all)
}
