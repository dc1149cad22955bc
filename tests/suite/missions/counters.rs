//! Counters that repeatable missions take far past their thresholds, against arithmetic on every pair of values.
//!
//! `FWC_CAMPAIGNS=2000` tries that many.

use std::collections::BTreeMap;

use fwc_runtime::Rng;
use fwc_tests::{codes, compile, compile_files, rendered};
use serde_json::{Value, json};

/// Play is followed this far from 0, and a way back several times further.
const PLAYED: i32 = 45;
const WAY_BACK: i32 = 280;

/// Reputation, wealth, and whether the point of no return is past.
type State = (i32, i32, bool);

#[derive(Debug)]
struct Errand {
    reputation: i32,
    wealth: i32,
    /// The side of the point of no return on which it is offered, if only one.
    side: Option<bool>,
}

#[derive(Debug)]
struct Economy {
    errands: Vec<Errand>,
    /// Wealth is an item, which cannot be owed. Otherwise it is a second counter, of which the ending asks as much.
    is_item: bool,
    least: i32,
}

impl Economy {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::from_seed(seed);
        let mut between = |low: i32, high: i32| low + rng.below((high - low + 1) as u64) as i32;
        let (is_item, has_sides) = (between(0, 1) == 0, between(0, 2) == 0);
        let errands = (0..between(2, 3)).map(|nth| {
            let (sign, most) = (if nth == 0 { -1 } else { 1 }, if is_item { 2 } else { 5 });
            let side = [None, Some(nth > 0), Some(nth > 0)][between(0, 2) as usize].filter(|_| has_sides);
            Errand { reputation: sign * between(1, 5), wealth: -sign * between(i32::from(nth < 2), most), side }
        });
        Self { errands: errands.collect(), is_item, least: between(-7, 0) }
    }

    fn content(&self) -> Value {
        let test = |signal| json!({ "Counter": { "signal": signal, "at_least": self.least } });
        let tests = if self.is_item { vec![test("reputation")] } else { vec![test("reputation"), test("wealth")] };
        let mut missions = json!({ "reform": {}, "ending": { "essential": true, "requires": { "All": tests } } });
        for (nth, errand) in self.errands.iter().enumerate() {
            let mut mission = json!({ "repeatable": true, "rewards": { "add": { "reputation": errand.reputation } } });
            match errand.wealth {
                0 => {}
                wealth if !self.is_item => mission["rewards"]["add"]["wealth"] = wealth.into(),
                wealth @ 1.. => mission["rewards"]["items"] = json!({ "gem": wealth }),
                wealth => mission["objectives"] = json!({ "pay": { "goal": { "HandIn": "gem" }, "count": -wealth } }),
            }
            match errand.side {
                Some(true) => mission["requires"] = json!({ "Done": "reform" }),
                Some(false) => mission["requires"] = json!({ "Not": { "Done": "reform" } }),
                None => {}
            }
            missions[format!("errand_{nth}")] = mission;
        }
        let counter = json!({ "kind": "Counter" });
        json!({ "signals": { "reputation": counter, "wealth": counter }, "items": { "gem": {} }, "missions": missions })
    }

    /// Every state within `bound` that moves lead to from `starts`, forwards for a `direction` of 1 or else backwards.
    fn spread(&self, mut waiting: Vec<State>, direction: i32, bound: i32) -> Vec<bool> {
        let mut is_reached = vec![false; position((WAY_BACK, WAY_BACK, true)) + 1];
        while let Some(state @ (reputation, wealth, is_past)) = waiting.pop() {
            let is_allowed = reputation.abs() <= bound && wealth.abs() <= bound && !(self.is_item && wealth < 0);
            if !is_allowed || std::mem::replace(&mut is_reached[position(state)], true) {
                continue;
            }
            for errand in self.errands.iter().filter(|errand| errand.side.is_none_or(|side| side == is_past)) {
                waiting.push((reputation + direction * errand.reputation, wealth + direction * errand.wealth, is_past));
            }
            waiting.push((reputation, wealth, direction == 1));
        }
        is_reached
    }

    fn can_be_lost(&self) -> bool {
        let lowest = if self.is_item { 0 } else { self.least };
        let ends = (self.least..=WAY_BACK).flat_map(|it| (lowest..=WAY_BACK).map(move |wealth| (it, wealth, true)));
        let is_safe = self.spread(ends.collect(), -1, WAY_BACK);
        let is_played = self.spread(vec![(0, 0, false)], 1, PLAYED);
        is_played.iter().zip(is_safe).any(|(is_played, is_safe)| *is_played && !is_safe)
    }
}

fn position((reputation, wealth, is_past): State) -> usize {
    let place = (reputation + WAY_BACK) * (2 * WAY_BACK + 1) + wealth + WAY_BACK;
    2 * place as usize + usize::from(is_past)
}

#[test]
fn an_ending_is_lost_just_when_some_play_leaves_no_way_back() {
    let count = std::env::var("FWC_CAMPAIGNS").map_or(16, |count| count.parse().unwrap_or(16));
    let mut tally = BTreeMap::<_, u64>::new();
    for seed in 0..count {
        let economy = Economy::new(seed);
        let build = compile_files(&[("content/game.json", economy.content().to_string())]);
        let is_refused = codes(&build).contains(&"essential-can-be-lost");
        let is_lost = economy.can_be_lost();
        let verdict = match (is_lost, is_refused, build.bundle().is_some()) {
            (true, true, _) => "lost",
            (false, _, true) => "sound",
            _ => {
                println!("seed {seed}: {economy:?} can be lost: {is_lost}, but {:?}", codes(&build));
                "they differ"
            }
        };
        *tally.entry(verdict).or_default() += 1;
    }
    assert_eq!(tally.keys().copied().collect::<Vec<_>>(), ["lost", "sound"], "{tally:?}");
}

/// The ending needs notoriety of 5 at most. A thief can steal for ever, and atones only after reforming.
#[test]
fn a_counter_can_be_pushed_past_what_limited_repeats_bring_back() {
    let campaign = |atone: &str| {
        format!(
            r#"(
                signals: {{ "notoriety": (kind: Counter), "penances": (kind: Counter) }},
                items: {{ "relic": () }},
                missions: {{
                    "steal": (repeatable: true, requires: Not(Done("reform")), rewards: (add: {{ "notoriety": 2 }})),
                    "reform": (rewards: (items: {{ "relic": 12 }})),
                    "atone": (repeatable: true, {atone}),
                    "ending": (essential: true, requires: All([Done("reform"), Counter(signal: "notoriety", at_most: 5)])),
                }},
            )"#
        )
    };
    let for_ever = r#"requires: Done("reform"), rewards: (add: { "notoriety": -1 })"#;
    assert_eq!(rendered(&compile(&campaign(for_ever))), "");
    for limited in [
        r#"requires: Done("reform"), objectives: { "give": (goal: HandIn("relic")) }, rewards: (add: { "notoriety": -1 })"#,
        r#"requires: All([Done("reform"), Counter(signal: "penances", at_most: 11)]),
           rewards: (add: { "notoriety": -1, "penances": 1 })"#,
    ] {
        assert_eq!(codes(&compile(&campaign(limited))), ["essential-can-be-lost"], "{limited}");
    }
}
