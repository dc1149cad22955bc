//! Campaigns of 5,000 missions. The search's bound is counted, not timed, so a verdict with no
//! `proof-undecided` error is also a bound on the work.

use fwc_compiler::Build;
use fwc_compiler::campaign::Planner;
use fwc_runtime::Rng;
use fwc_tests::{built, codes, compile_files, rendered};
use serde_json::{Map, Value, json};

const COUNT: usize = 5000;

/// Ids are scattered, so that the order of play is not the order of the bundle.
fn id(index: usize) -> String {
    format!("m{}", index * 2003 % 5003)
}

fn done(index: usize) -> Value {
    json!({ "Done": id(index) })
}

fn not_done(index: usize) -> Value {
    json!({ "Not": done(index) })
}

fn campaign(mut requires: impl FnMut(usize) -> Value) -> Build {
    let missions: Map<_, _> = (0..COUNT).map(|index| (id(index), json!({ "requires": requires(index) }))).collect();
    compile_files(&[("content/game.json", serde_json::to_string_pretty(&json!({ "missions": missions })).unwrap())])
}

fn chain(index: usize) -> Value {
    index.checked_sub(1).map_or(json!({ "All": [] }), done)
}

/// A hub, two rivals after it, a hub after either, and so on.
fn forks(index: usize) -> Value {
    match index % 3 {
        _ if index == 0 || index >= COUNT - 1 => chain(index),
        0 => json!({ "Any": [done(index - 1), done(index - 2)] }),
        1 => json!({ "All": [done(index - 1), not_done(index + 1)] }),
        _ => json!({ "All": [done(index - 2), not_done(index - 1)] }),
    }
}

#[track_caller]
fn assert_proved(build: &Build, missions_on_the_way: usize) {
    assert_eq!(rendered(build), "");
    let bundle = built(build);
    assert_eq!(
        Planner::new(&bundle).route(bundle.find(&id(COUNT - 1)).unwrap()).unwrap().len(),
        2 * missions_on_the_way
    );
}

#[test]
fn one_chain() {
    assert_proved(&campaign(chain), COUNT);
}

#[test]
fn a_chain_of_forks() {
    assert_proved(&campaign(forks), COUNT * 2 / 3 + 1);
}

#[test]
fn a_single_order_that_only_what_is_forbidden_reveals() {
    let requires = |index| match index {
        0 => chain(0),
        _ if index == COUNT - 1 => json!({ "All": (0..index).map(done).collect::<Vec<_>>() }),
        _ => not_done(index - 1),
    };
    assert_proved(&campaign(requires), COUNT);
}

#[test]
fn a_tangle_that_one_order_finishes() {
    let mut rng = Rng::from_seed(5);
    let build = campaign(|index| {
        let mut within = |count: usize| rng.below(count.min(50) as u64) as usize + 1;
        if index == 0 || index == COUNT - 1 {
            return chain(index);
        }
        let (needed, either, later) = (index - within(index), index - within(index), index + within(COUNT - 1 - index));
        json!({ "All": [done(needed), { "Any": [done(index + 1), done(either)] }, not_done(later)] })
    });
    assert_eq!(rendered(&build), "");
}

#[test]
fn many_deep_mistakes_are_reported_up_to_a_limit() {
    let sound = COUNT - 60;
    let build = campaign(|index| match index.checked_sub(sound) {
        Some(forbidden) => json!({ "All": [done(sound - 1), not_done(forbidden)] }),
        None => chain(index),
    });
    let count = |code| codes(&build).iter().filter(|found| **found == code).count();
    assert_eq!((count("forbids-dependency"), count("proof-undecided")), (50, 1));
}

/// Missions that can be played in the order of their numbers, and in few others: they forbid later ones, and need
/// flags that their neighbours set and clear.
fn with_flags_that_come_and_go(seed: u64) -> Value {
    let mut rng = Rng::from_seed(seed);
    let mut flags = vec![false; COUNT / 10];
    let mut content = json!({ "flags": { "door": {} } });
    for index in 0..COUNT {
        let mut below = |count: usize| rng.below(count as u64) as usize;
        let mut needs = Vec::new();
        if index > 0 {
            needs.push(done(index - 1 - below(index.min(8))));
        }
        if index > 3 && below(10) < 3 {
            needs.push(json!({ "Any": [done(below(index)), done(below(index))] }));
        }
        if index + 2 < COUNT && below(100) < 15 {
            needs.push(not_done(index + 1 + below(29.min(COUNT - index - 1))));
        }
        let [read, written] =
            [below(5), below(5)].map(|offset| (index / 10 + offset).saturating_sub(3).min(flags.len() - 1));
        if below(10) < 4 {
            let test = json!({ "Flag": format!("f{read}") });
            needs.push(if flags[read] { test } else { json!({ "Not": test }) });
        }
        content["missions"][id(index)] = json!({ "requires": { "All": needs } });
        if below(10) < 3 {
            flags[written] = !flags[written];
            content["missions"][id(index)]["rewards"] =
                json!({ if flags[written] { "set" } else { "clear" }: [format!("f{written}")] });
        }
        content["flags"][format!("f{}", index / 10)] = json!({});
    }
    content
}

#[test]
fn one_lock_at_the_end_of_a_campaign_of_flags_is_its_one_error() {
    let mut content = with_flags_that_come_and_go(1);
    content["missions"]["open"] = json!({ "requires": done(COUNT - 1), "rewards": { "set": ["door"] } });
    content["missions"]["shut"] = json!({ "requires": { "Done": "open" }, "rewards": { "clear": ["door"] } });
    content["missions"]["ending"] = json!({ "requires": { "All": [{ "Done": "shut" }, { "Flag": "door" }] } });
    let build = compile_files(&[("content/game.json", serde_json::to_string_pretty(&content).unwrap())]);
    let messages: Vec<_> = build.diagnostics().iter().map(|diagnostic| diagnostic.message.as_str()).collect();
    assert_eq!(messages, ["no order of play finishes mission \"ending\""]);
}

#[test]
fn an_essential_ending_behind_a_chain_of_forks() {
    let missions = (0..=600).map(|index| (id(index), json!({ "requires": forks(index), "essential": index == 600 })));
    let mut content = json!({ "missions": missions.collect::<Map<_, _>>() });
    let compile =
        |content: &Value| compile_files(&[("content/game.json", serde_json::to_string_pretty(content).unwrap())]);
    assert_eq!(rendered(&compile(&content)), "");
    content["missions"][id(300)]["requires"] = done(299);
    assert_eq!(codes(&compile(&content)), ["essential-can-be-lost"]);
}

#[test]
fn one_mistake_in_them_gives_one_short_error() {
    let last = COUNT - 1;
    let circle = campaign(|index| done((index + last) % COUNT));
    let forbidden =
        campaign(|index| if index == last { json!({ "All": [chain(last), not_done(0)] }) } else { chain(index) });
    let rivals =
        campaign(
            |index| if index == last { json!({ "All": [done(last - 1), done(1), done(2)] }) } else { forks(index) },
        );
    for (build, code) in
        [(circle, "prerequisite-cycle"), (forbidden, "forbids-dependency"), (rivals, "exclusive-missions")]
    {
        assert_eq!(codes(&build), [code]);
        assert!(rendered(&build).lines().count() < 60, "{}", rendered(&build));
    }
}
