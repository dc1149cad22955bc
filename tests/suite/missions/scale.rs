//! Campaigns of 5,000 missions. The search's bound is counted, not timed, so a verdict with no
//! `proof-undecided` warning is also a bound on the work.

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
fn thousands_of_deep_mistakes_are_reported_up_to_the_bound() {
    let half = COUNT / 2;
    let build = campaign(|index| match index.checked_sub(half) {
        Some(forbidden) => json!({ "All": [done(half - 1), not_done(forbidden)] }),
        None => chain(index),
    });
    let count = |code| codes(&build).iter().filter(|found| **found == code).count();
    assert!((20..200).contains(&count("forbids-dependency")), "{}", count("forbids-dependency"));
    assert_eq!(count("proof-undecided"), 1);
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
