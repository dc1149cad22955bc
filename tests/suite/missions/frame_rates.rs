//! Seeded encounters, played at many frame rates.

use fwc_runtime::missions::Campaign;
use fwc_runtime::{Bundle, Rng};
use fwc_tests::bundle_from_json;
use serde_json::{Value, json};

use super::game::Game;

/// In microseconds, like every time here that is a whole number.
const SECOND: u64 = 1_000_000;
const LONGEST_FRAME: u64 = SECOND / 20;
/// The shortest and the longest frame. The first is the one that the others are compared with.
const FRAMES: [(u64, u64); 6] = [
    (1000, 1000),
    (6944, 6944),
    (16_667, 16_667),
    (33_333, 33_333),
    (LONGEST_FRAME, LONGEST_FRAME),
    (0, LONGEST_FRAME),
];

struct Dice(Rng);

impl Dice {
    fn below(&mut self, end: u64) -> u64 {
        self.0.below(end)
    }

    /// Whole hundredths, so that timers, cues and deadlines often tie.
    fn seconds(&mut self, most: u64) -> f64 {
        (1 + self.below(most)) as f64 / 100.0
    }

    /// The next frame's length, which ends at `end` at the latest.
    fn frame(&mut self, (shortest, longest): (u64, u64), now: u64, end: u64) -> u64 {
        (shortest + self.below(longest - shortest + 1)).min(end - now)
    }

    fn phases(&mut self, prefix: &str, depth: u32) -> Vec<Value> {
        (0..2 + self.below(2)).map(|index| self.phase(&format!("{prefix}{index}"), depth)).collect()
    }

    fn phase(&mut self, id: &str, depth: u32) -> Value {
        let wait = 4 + self.below(36);
        let timer = json!({ "Timer": wait as f64 / 100.0 });
        let until = match self.below(12) {
            0 | 1 => json!("Immediate"),
            2 => json!({ "Timer": self.seconds(4) }),
            3 => json!({ "Any": [timer, { "Flag": "door" }] }),
            4 => json!({ "All": [timer, { "Event": { "signal": "bell" } }] }),
            5 => json!({ "Event": { "signal": "bell" } }),
            6 => json!({ "Metric": { "signal": "turn", "at_least": self.seconds(200) } }),
            7 => json!({ "Metric": { "signal": "speed", "at_least": self.seconds(60) } }),
            8 => {
                json!({ "Any": [{ "Flag": "fast" }, { "Metric": { "signal": "run", "at_least": self.seconds(200) } }] })
            }
            _ => timer,
        };
        let cues: Vec<_> = (0..self.below(3))
            .map(|index| json!({ "name": format!("{id}_{index}"), "at": self.seconds(12), "lasting": self.below(4) == 0 }))
            .collect();
        let mut phase = json!({ "id": id, "until": until, "cues": cues, "repeat": self.below(4) / 3 });
        if depth > 0 && self.below(3) == 0 {
            phase["phases"] = self.phases(id, depth - 1).into();
        }
        if self.below(5) == 0 {
            phase["spawns"] = json!([{ "entity": "imp" }]);
        }
        match self.below(6) {
            0 | 1 => {
                let inside = if phase.get("phases").is_some() { 60 } else { 0 };
                phase["deadline"] = ((wait + inside + self.below(20)) as f64 / 100.0).into();
                phase["on_fail"] = ["Continue", "Continue", "Retry", "Fail"][self.below(4) as usize].into();
            }
            2 => {
                phase["fail_when"] = json!({ "All": [{ "Timer": self.seconds(30) }, { "Flag": "door" }] });
                phase["on_fail"] = "Continue".into();
            }
            _ => {}
        }
        phase
    }
}

/// Plays four seconds. Twice a second, at the same moments for every rate, the game reports and reads the clocks.
/// `None` if two spawns come within a long frame, since each takes a tick of its own.
fn story(bundle: &Bundle, seed: u64, frames: (u64, u64), is_saved: bool) -> Option<Vec<String>> {
    let (mut game, mut script, mut dice) = (Game::of(bundle), Dice(Rng::from_seed(seed)), Dice(Rng::from_seed(!seed)));
    let mut heard = vec![game.start("e")];
    let mut spawns: Vec<_> = heard[0].contains("spawn").then_some(0).into_iter().collect();
    let mut now = 0;
    let mut tick = |game: &mut Game, heard: &mut Vec<String>, dt: u64, now: u64| {
        let events = game.tick(dt as f64 / 1e6);
        spawns.extend(events.contains("spawn").then_some(now));
        if is_saved && !events.is_empty() {
            game.campaign = Campaign::restore(bundle, &game.campaign.snapshot()).unwrap();
        }
        let is_busy = !events.is_empty();
        heard.push(events);
        is_busy
    };
    for end in (1..=8).map(|half| half * SECOND / 2) {
        while now < end {
            let dt = dice.frame(frames, now, end);
            now += dt;
            tick(&mut game, &mut heard, dt, now);
        }
        while tick(&mut game, &mut heard, 0, now) {}
        let campaign = &game.campaign;
        let playing = campaign.playing_phases(game.find("e")).unwrap();
        heard.extend(
            playing.map(|phase| format!("{} s into {}", campaign.elapsed(&phase).unwrap().unwrap(), phase.id())),
        );
        heard.extend(["speed", "turn", "run"].map(|signal| format!("{signal} at {}", game.signal(signal))));
        heard.extend(Some(game.retry("e")).filter(|events| events != "NotFailed"));
        game.campaign.set_signal(game.find("flow"), script.below(3) as f64).unwrap();
        game.campaign.set_flag(game.find("door"), script.below(3) == 0).unwrap();
        game.campaign.add_to_signal(game.find("bell"), script.below(2) as f64).unwrap();
    }
    let is_crowded = frames == FRAMES[0] && spawns.windows(2).any(|pair| pair[1] - pair[0] <= LONGEST_FRAME + 1000);
    let events = heard.iter().flat_map(|events| events.split(", ")).filter(|event| !event.is_empty());
    (!is_crowded).then(|| events.map(String::from).collect())
}

#[test]
fn timers_reports_and_moving_signals_give_the_same_events_and_clocks_at_any_rate() {
    let seeds = std::env::var("FWC_ENCOUNTERS").map_or(120, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..seeds {
        let content = json!({
            "flags": { "door": { "external": true }, "fast": {} },
            "signals": {
                "bell": { "kind": "Event" }, "flow": { "kind": "Metric" },
                "speed": { "kind": { "Mapped": { "from": "flow", "input": [0, 2], "smoothing": 0.3 } } },
                "turn": { "kind": { "Accumulated": { "rate": "flow", "max": 9, "boost": { "flag": "fast", "factor": 3 } } } },
                "run": { "kind": { "Accumulated": { "rate": "speed", "max": 9 } } },
            },
            "stage_tracks": { "gears": { "signal": "speed", "repeat": true, "stages": [
                { "id": "high", "at": 0.6, "results": { "set": ["fast"] }, "on_leave": { "clear": ["fast"] } },
            ] } },
            "encounters": { "e": { "phases": Dice(Rng::from_seed(seed)).phases("p", 1) } },
        });
        let files = fwc_compiler::Memory::default();
        files.insert("content/game.json", content.to_string());
        // An encounter that cannot be won is played all the same.
        let compiler = fwc_compiler::Compiler::new(["content"]).sources(files);
        let build = compiler.forgive("no-order-of-play").forgive("proof-undecided").forgive("dead-end").build();
        if build.diagnostics().iter().any(|diagnostic| diagnostic.code == "deadline-too-short") {
            continue;
        }
        let bundle = build.bundle().unwrap_or_else(|| panic!("{content}\n{:?}", build.diagnostics()));
        let Some(expected) = story(bundle, seed, FRAMES[0], false) else { continue };
        for frames in &FRAMES[1..] {
            assert_eq!(story(bundle, seed, *frames, false).unwrap(), expected, "seed {seed}, {frames:?}: {content}");
        }
        assert_eq!(story(bundle, seed, FRAMES[5], true).unwrap(), expected, "seed {seed}, with saves: {content}");
        compared += 1;
    }
    println!("{compared} of {seeds} compared");
    assert!(compared > seeds / 2);
}

#[test]
fn a_rate_crosses_each_threshold_in_the_frame_that_arithmetic_gives() {
    for seed in 0..20 {
        let mut dice = Dice(Rng::from_seed(seed));
        let rate = 0.5 + dice.seconds(300);
        let thresholds = [1.0, 2.0, 3.0].map(|index| (index - dice.seconds(90)) * rate / 2.0);
        let numbered = || thresholds.iter().enumerate();
        let phases: Vec<_> = numbered()
            .map(|(index, at)| json!({ "id": format!("p{index}"), "until": { "Metric": { "signal": "turn", "at_least": at } } }))
            .collect();
        let stages: Vec<_> = numbered().map(|(index, at)| json!({ "id": format!("s{index}"), "at": at })).collect();
        let bundle = bundle_from_json(&json!({
            "signals": { "flow": { "kind": "Metric" }, "turn": { "kind": { "Accumulated": { "rate": "flow", "max": 9 } } } },
            "stage_tracks": { "track": { "signal": "turn", "stages": stages } },
            "encounters": { "e": { "phases": phases } },
        }));
        for frames in FRAMES {
            let mut game = Game::of(&bundle);
            game.start("e");
            game.set("flow", rate);
            let (mut now, mut heard) = (0, Vec::new());
            while now < 2 * SECOND {
                let dt = dice.frame(frames, now, 2 * SECOND);
                heard.push((now as f64 - 1.0..=(now + dt) as f64 + 1.0, game.tick(dt as f64 / 1e6)));
                now += dt;
            }
            for (index, threshold) in numbered() {
                for event in [format!("stage s{index}"), format!("complete p{index}")] {
                    let (frame, _) = heard.iter().find(|(_, events)| events.contains(&event)).unwrap();
                    assert!(frame.contains(&(threshold / rate * 1e6)), "seed {seed}, {frames:?}: {event} in {frame:?}");
                }
            }
        }
    }
}

#[test]
fn a_spawn_or_an_instant_first_phase_costs_a_deadline_no_frame() {
    for dt in [0.001, 0.03, 0.05] {
        let mut game = Game::new(
            r#"(encounters: { "e": (phases: [(id: "all", deadline: 1.01, phases: [
                (id: "open"), (id: "wait", until: Timer(0.51)),
                (id: "drop", spawns: [(entity: "imp")]), (id: "hold", until: Timer(0.5)),
            ])]) })"#,
        );
        game.start("e");
        let events: String = (0..1100).map(|_| game.tick(dt)).collect();
        assert!(events.ends_with("won e"), "at {dt}: {events}");
    }
}
