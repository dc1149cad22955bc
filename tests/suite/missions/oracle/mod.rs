//! The proof against visiting every state of small campaigns through the public runtime.
//!
//! `FWC_CAMPAIGNS=20000` tries that many, and `FWC_CAMPAIGNS=500..600` those seeds.
//!
//! The oracle lets time pass in steps of a second, or of half a second for one seed in four. The proof knows every
//! moment, so where the two differ the oracle tries again in finer steps.

mod campaigns;
mod situation;
mod states;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;

use fwc_compiler::campaign::{Planner, Step, lockouts};
use fwc_compiler::{Build, Compiler, Diagnostic, Memory, Severity};
use fwc_runtime::missions::Mission;
use serde_json::{Value, json};
use states::{States, Truth};
use world::{Deed, Setting, World};

const UNFINISHABLE: [&str; 9] = [
    "counter-never-reached",
    "exclusive-missions",
    "flag-never-set",
    "forbids-dependency",
    "item-never-given",
    "level-past-curves",
    "no-order-of-play",
    "prerequisite-cycle",
    "unlock-never-granted",
];
const OTHER_VERDICTS: [&str; 3] = ["dead-end", "essential-can-be-lost", "proof-undecided"];

const FINE_STEP: f64 = 0.25;
const TOO_MANY: &str = "not compared: too many states";

/// The seeds to try, and the most states to visit for each.
fn seeds(usual: u64) -> (Range<u64>, usize) {
    let Ok(text) = std::env::var("FWC_CAMPAIGNS") else { return (0..usual, 200) };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    (first.parse().unwrap()..end.parse().unwrap(), 3000)
}

fn compile(content: &Value, forgiven: &[&str]) -> Build {
    let files = Memory::default();
    files.insert("content/game.json", content.to_string());
    files.insert("content/fwc.ron", r#"(allow: ["needs-head-start"])"#);
    if content.get("recipes").is_some() {
        files.insert("content/recipes.schema.json", campaigns::RECIPES);
    }
    forgiven.iter().fold(Compiler::new(["content"]).sources(files), |compiler, code| compiler.forgive(code)).build()
}

/// What the compiler and the oracle agree on, or how they differ.
type Verdict = Result<&'static str, String>;

/// A difference stands unless finer steps remove it.
fn at_finer_steps_too(step: f64, limit: usize, judge: impl Fn(f64, usize) -> Verdict) -> Verdict {
    judge(step, limit).or_else(|difference| match judge(FINE_STEP, 20 * limit) {
        Ok(TOO_MANY) => Err(difference),
        verdict => verdict,
    })
}

fn judge(content: &Value, step: f64, limit: usize) -> Verdict {
    let build = compile(content, &[]);
    let errors: Vec<_> =
        build.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error).collect();
    let verdicts = [&UNFINISHABLE[..], &OTHER_VERDICTS].concat();
    if let Some(error) = errors.iter().find(|error| !verdicts.contains(&error.code)) {
        let is_about_one_encounter =
            ["contradictory-conditions", "deadline-too-short", "endless-phases"].contains(&error.code);
        return if is_about_one_encounter {
            Ok("not compared: refused before the proof")
        } else {
            Err(error.to_string())
        };
    }
    let bundle = build.bundle().cloned().unwrap_or_else(|| compile(content, &verdicts).bundle().unwrap().clone());
    at_finer_steps_too(step, limit, |step, limit| {
        compare(&errors, &Setting::new(content, &bundle, step, std::slice::from_ref(content)), limit)
    })
}

fn compare(errors: &[&Diagnostic], setting: &Setting, limit: usize) -> Verdict {
    let Some(truth) = states::truth(setting, limit) else { return Ok(TOO_MANY) };
    let Truth { unfinishable, dead_ends, losable_essentials } = &truth;

    let says = |codes: &[&str]| errors.iter().any(|error| codes.contains(&error.code));
    let is_wrongly_named = errors.iter().any(|error| {
        let names = |ids: &[String]| ids.iter().any(|id| error.message.contains(&format!("{id:?}")));
        match error.code {
            "no-order-of-play" if error.message.starts_with("no order") => !names(unfinishable),
            "dead-end" => !names(dead_ends),
            "essential-can-be-lost" => !names(losable_essentials),
            _ => false,
        }
    });
    let is_missed = |id: &String| {
        !errors.iter().any(|error| error.code == "dead-end" && error.message.contains(&format!("{id:?}")))
    };
    // Refusing a mission that has the fault in doubt is right, although the error cannot show it.
    let is_rightly_refused = |error: &&Diagnostic| {
        let doubts = |ids: &[String], claim| ids.iter().any(|id| error.message.ends_with(&format!("{id:?} {claim}")));
        doubts(unfinishable, "can be finished")
            || doubts(dead_ends, "can always be finished")
            || doubts(losable_essentials, "can always be finished")
    };
    let mut undecided = errors.iter().copied().filter(|error| error.code == "proof-undecided");
    if says(&["proof-undecided"]) && undecided.all(|error| is_rightly_refused(&error)) && !is_wrongly_named {
        return Ok("undecided, but rightly refused");
    }
    if says(&UNFINISHABLE) == unfinishable.is_empty()
        || says(&["proof-undecided"])
        || is_wrongly_named
        || dead_ends.iter().any(is_missed)
        || !losable_essentials.is_empty() && errors.is_empty()
    {
        return Err(format!(
            "{truth:?}\n{}",
            errors
                .iter()
                .map(|error| format!("{}: {}\n{:?}\n", error.code, error.message, error.help))
                .collect::<String>()
        ));
    }
    play_routes(setting, unfinishable)?;
    Ok(match () {
        () if !unfinishable.is_empty() => "something cannot be finished",
        () if !dead_ends.is_empty() => "a dead end",
        () if !losable_essentials.is_empty() => "an essential mission can be lost",
        () => "sound",
    })
}

/// Each step of each route must be something that the game may do.
fn play_routes(setting: &Setting, unfinishable: &[String]) -> Result<(), String> {
    let (bundle, possible) = (&setting.bundle, &setting.deeds);
    let planner = Planner::new(bundle);
    for mission in bundle.all::<Mission>().filter(|mission| !unfinishable.iter().any(|id| id == mission.id())) {
        let route = planner.route(mission.handle()).map_err(|error| format!("{}: {error}", mission.id()))?;
        let mut world = World::new(setting);
        for (index, step) in route.iter().enumerate().filter(|(_, step)| !step.is_outcome()) {
            let (deed, times) = deed_of(step, &world);
            let roll = as_lucky_as(&route[index + 1..], deed, &world);
            let takes_any_number = matches!(deed, Deed::SetSignal(..) | Deed::AddToSignal(..) | Deed::Wait(_));
            if !(0..times)
                .all(|_| (takes_any_number || possible.contains(&deed) && world.allows(deed)) && world.perform(roll))
            {
                return Err(format!("{step:?} cannot be done in {route:?}"));
            }
        }
        if !world.is_done(mission.handle()) {
            return Err(format!("{route:?} does not finish {}", mission.id()));
        }
    }
    Ok(())
}

/// The worst outcome of a deed that has the luck which the next steps list.
fn as_lucky_as(next: &[Step], deed: Deed, world: &World) -> Deed {
    let lucky = next.iter().take_while(|step| step.is_outcome()).find_map(|step| match step {
        Step::LuckyReward(item, _) => Some(*item),
        _ => None,
    });
    let worth = |outcome: &Deed| {
        let Deed::TurnIn(mission, seed) = *outcome else { return 0 };
        let items = world.rewards(mission, seed).into_iter();
        items.map(|(item, count)| i64::from(count) * if Some(item) == lucky { 10 } else { -1 }).sum()
    };
    world.outcomes(deed).into_iter().max_by_key(worth).unwrap()
}

fn deed_of(step: &Step, world: &World) -> (Deed, u32) {
    let deed = match *step {
        Step::Accept(mission) => Deed::Accept(mission),
        Step::Grant(mission) => Deed::Grant(mission),
        Step::TurnIn(mission) => Deed::TurnIn(mission, 0),
        Step::Abandon(mission) => Deed::Abandon(mission),
        Step::Start(encounter) => Deed::Start(encounter),
        Step::Stop(encounter) => Deed::Stop(encounter),
        Step::Fail(encounter) => Deed::Fail(encounter),
        Step::Retry(encounter) => Deed::Retry(encounter),
        Step::SkipPhase(ref phase) => Deed::Skip(phase.encounter().handle()),
        Step::ForcePhase(ref phase) => Deed::Force(phase.encounter().handle()),
        Step::SetFlag(flag, is_set) => Deed::SetFlag(flag, is_set),
        Step::Unlock(unlock) => Deed::Unlock(unlock),
        Step::SetSignal(signal, value) => Deed::SetSignal(signal, value),
        Step::AddToSignal(signal, times) => Deed::AddToSignal(signal, times),
        Step::Wait(seconds) => Deed::Wait(seconds),
        Step::Collect { item, count, from } => {
            // A route names no table for what always drops.
            let is_for_sale = world.setting.deeds.contains(&Deed::Buy(item));
            let table = from.or(world.setting.bundle.find("guard").ok().filter(|_| !is_for_sale));
            return (table.map_or(Deed::Buy(item), Deed::Roll), count);
        }
        Step::Kill(target, count) => return (Deed::Kill(target), count),
        Step::Exchange { times, .. } => return (Deed::Craft, times),
        Step::ReachLevel(level) => return (Deed::LevelUp, level.saturating_sub(world.campaign.level())),
        _ => panic!("no campaign here needs {step:?}"),
    };
    (deed, 1)
}

/// Saves every state of the old campaign, and compares what each can still finish with the lock-outs that are found.
fn judge_patch(contents: &[Value], step: f64, limit: usize) -> Verdict {
    let built: Vec<_> = contents.iter().map_while(|content| compile(content, &[]).bundle().cloned()).collect();
    let [old, new] = &built[..] else { return Ok("not compared: it does not build") };
    let found = lockouts(old, new);
    at_finer_steps_too(step, limit, |step, limit| {
        let [old, new] = [0, 1].map(|index| Setting::new(&contents[index], &built[index], step, contents));
        let Some((before, _)) = States::explore(vec![World::new(&old)], limit, Some(&new)) else { return Ok(TOO_MANY) };
        let saves = before.worlds.iter().map(|world| world.patched(&new)).collect();
        let Some((after, restored)) = States::explore(saves, 4 * limit, None) else { return Ok(TOO_MANY) };
        // Of those that later play leaves open and stuck, the ones that a `requires` has lost need not be found.
        let (mut locked, mut stuck) = (Vec::new(), Vec::new());
        for mission in old.bundle.all::<Mission>() {
            let patched: Mission = new.bundle.lookup(mission.id()).unwrap();
            let could = before.can_finish(mission.handle(), &[]);
            let can = after.can_finish(patched.handle(), &[]);
            let saves = || restored.iter().zip(&could).filter(|(_, could)| **could).map(|(state, _)| *state);
            let is_reached = after.reached_from(saves());
            let mut lost = (0..can.len()).filter(|state| is_reached[*state] && !can[*state]).peekable();
            if saves().any(|state| !can[state]) || mission.is_essential() && lost.peek().is_some() {
                locked.push(mission);
            } else if lost.any(|state| states::is_open(&after.worlds[state], &patched)) {
                stuck.push(mission);
            }
        }
        let is_false_alarm =
            |id: &str| old.bundle.lookup(id).is_ok_and(|it| !locked.contains(&it) && !stuck.contains(&it));
        if !locked.is_empty() && found.is_empty() || found.iter().any(|lockout| is_false_alarm(&lockout.mission)) {
            return Err(format!("{locked:?} are locked out, and these were found: {found:?}"));
        }
        Ok(if found.is_empty() { "harmless" } else { "a lock-out" })
    })
}

/// Fails if `judge` ever does, or if one of `sorts` comes up less often than once in so many times.
fn assert_agreement(usual: u64, sorts: &[(&str, u64)], judge: impl Fn(u64, f64, usize) -> Verdict) {
    let (seeds, limit) = seeds(usual);
    let count = seeds.end - seeds.start;
    let mut tally = BTreeMap::<_, u64>::new();
    for seed in seeds {
        let verdict = judge(seed, if seed % 4 == 3 { 0.5 } else { 1.0 }, limit).unwrap_or_else(|difference| {
            println!("seed {seed}: {difference}");
            "they differ"
        });
        *tally.entry(verdict).or_default() += 1;
    }
    println!("{tally:#?}");
    assert!(!tally.contains_key("they differ"));
    for (sort, share) in sorts {
        assert!(tally.get(sort).unwrap_or(&0) >= &(count / share), "too few campaigns of this sort: {sort}");
    }
}

#[test]
fn the_proof_agrees_with_every_state_of_small_campaigns() {
    let sorts = [
        ("sound", 8),
        ("something cannot be finished", 8),
        ("a dead end", 100),
        ("an essential mission can be lost", 80),
    ];
    assert_agreement(80, &sorts, |seed, step, limit| {
        let content = campaigns::campaign(seed);
        judge(&content, step, limit).map_err(|difference| format!("{content}\n{difference}"))
    });
}

#[test]
fn lock_outs_agree_with_every_save_of_small_campaigns() {
    assert_agreement(60, &[("harmless", 20), ("a lock-out", 100)], |seed, step, limit| {
        let contents = campaigns::campaign_and_patch(seed);
        judge_patch(&contents, step, limit)
            .map_err(|difference| format!("{}\n{}\n{difference}", contents[0], contents[1]))
    });
}

/// Campaigns and patches on which the two once differed. They are written out, since a seed's campaign changes with the generator.
#[test]
fn the_proof_agrees_on_campaigns_that_it_once_got_wrong() {
    for line in include_str!("regressions.jsonl").lines() {
        let verdict = match serde_json::from_str(line).unwrap() {
            Value::Array(contents) => judge_patch(&contents, 1.0, 20_000),
            content => judge(&content, 1.0, 20_000),
        };
        assert!(verdict.as_ref().is_ok_and(|verdict| !verdict.starts_with("not compared")), "{line}\n{verdict:?}");
    }
}

#[test]
fn a_manual_phase_can_be_forced_while_it_fails_only_if_it_is_retried() {
    let unfinishable = "something cannot be finished";
    for (until, inner, outer, expected) in [
        (json!("Manual"), "Retry", "Fail", "sound"),
        (json!("Manual"), "Fail", "Retry", "sound"),
        (json!("Manual"), "Fail", "Fail", unfinishable),
        (json!({ "Timer": 1 }), "Retry", "Fail", unfinishable),
    ] {
        let phase = json!({ "id": "p00", "until": until, "fail_when": { "Flag": "f0" }, "on_fail": inner });
        let content = json!({
            "flags": { "f0": { "initial": true } },
            "encounters": { "m0": { "phases": [{ "id": "p0", "on_fail": outer, "phases": [phase] }] } },
            "missions": { "m0": { "encounter": "m0" } },
        });
        assert_eq!(judge(&content, 1.0, 200), Ok(expected), "{content}");
    }
}
