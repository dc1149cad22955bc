//! Which mission opens which, and what each asks and gives.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fwc_runtime::missions::{Change, Encounter, Flag, Mission, Prerequisite, StageTrack, Unlock};
use fwc_runtime::{Bundle, Error, Handle};
use serde_json::{Value, json};

use super::about;
use crate::figures::number;
use crate::terminal::counted;

/// A flag that very many missions set would tie all of them to all that ask for it.
const MOST_GIVERS: usize = 8;

#[derive(PartialEq, Eq, Hash)]
enum Gift {
    Flag(Handle<Flag>),
    Unlock(Handle<Unlock>),
}

/// The strongest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    All,
    Either,
    Not,
}

pub fn graph(bundle: &Bundle) -> Result<Value, Error> {
    let mut givers: HashMap<Gift, BTreeSet<usize>> = HashMap::new();
    let mut give = |mission: Handle<Mission>, change| {
        let gift = match change {
            Change::Set(flag) => Gift::Flag(flag),
            Change::Unlock(unlock) => Gift::Unlock(unlock),
            _ => return,
        };
        givers.entry(gift).or_default().insert(mission.index());
    };
    for mission in bundle.all::<Mission>() {
        mission.rewards().changes().for_each(|change| give(mission.handle(), change));
        for phase in
            mission.encounter().map(|encounter| bundle.get(encounter)).transpose()?.iter().flat_map(Encounter::phases)
        {
            phase.results().for_each(|change| give(mission.handle(), change));
        }
    }
    for track in bundle.all::<StageTrack>() {
        let Some(mission) = track.mission() else { continue };
        track.stages().for_each(|stage| stage.results().for_each(|change| give(mission, change)));
    }
    let mission = |mission: Mission| {
        let (prerequisite, mut needs) = (mission.prerequisite(), BTreeMap::new());
        gather(&prerequisite, Need::All, &givers, &mut needs);
        needs.remove(&mission.handle().index());
        let needs: Value =
            needs.into_iter().map(|(from, need)| json!([from, (["all", "either", "not"][need as usize])])).collect();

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
    bundle.all().map(mission).collect()
}

fn title(mission: &Mission) -> &str {
    if mission.title().is_empty() { mission.id() } else { mission.title() }
}

/// The runtime bounds a prerequisite's depth.
fn gather(
    prerequisite: &Prerequisite,
    need: Need,
    givers: &HashMap<Gift, BTreeSet<usize>>,
    needs: &mut BTreeMap<usize, Need>,
) {
    let given =
        |gift| givers.get(&gift).map_or(Vec::new(), |givers| givers.iter().copied().take(MOST_GIVERS).collect());
    let one_of = |count: usize| if count > 1 { need.max(Need::Either) } else { need };
    let sources = match prerequisite {
        Prerequisite::All(parts) => return parts.iter().for_each(|part| gather(part, need, givers, needs)),
        Prerequisite::Any(parts) => {
            return parts.iter().for_each(|part| gather(part, one_of(parts.len()), givers, needs));
        }
        Prerequisite::Not(part) => return gather(part, Need::Not, givers, needs),
        Prerequisite::Done(mission) => vec![mission.index()],
        Prerequisite::Flag(flag) => given(Gift::Flag(*flag)),
        Prerequisite::Unlocked(unlock) => given(Gift::Unlock(*unlock)),
        _ => Vec::new(),
    };
    let need = one_of(sources.len());
    for source in sources {
        needs.entry(source).and_modify(|old| *old = need.min(*old)).or_insert(need);
    }
}

fn worded(bundle: &Bundle, prerequisite: &Prerequisite, is_inner: bool) -> Result<String, Error> {
    let joined = |parts: &[Prerequisite], word: &str| {
        let parts: Vec<_> = parts.iter().map(|part| worded(bundle, part, true)).collect::<Result<_, _>>()?;
        Ok::<_, Error>(if is_inner && parts.len() > 1 { format!("({})", parts.join(word)) } else { parts.join(word) })
    };
    Ok(match prerequisite {
        Prerequisite::All(parts) => joined(parts, " and ")?,
        Prerequisite::Any(parts) => joined(parts, " or ")?,
        Prerequisite::Not(part) => format!("not {}", worded(bundle, part, true)?),
        Prerequisite::Done(mission) => format!("“{}”", title(&bundle.get(*mission)?)),
        Prerequisite::Flag(flag) => format!("the flag {}", bundle.id(*flag)?),
        Prerequisite::Unlocked(unlock) => format!("the unlock {}", bundle.id(*unlock)?),
        Prerequisite::Level(level) => format!("level {level}"),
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
            Change::Unlock(unlock) => format!("unlocks {}", bundle.id(unlock)?),
            other => format!("{other:?}"),
        });
    }
    for next in rewards.follow_ups() {
        all.push(format!("starts “{}”", title(&bundle.get(next)?)));
    }
    Ok(all)
}
