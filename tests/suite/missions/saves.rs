use fwc_runtime::missions::{Campaign, CampaignSnapshot, Encounter, EncounterStatus, Injection, MissionStatus};
use fwc_runtime::{Error, Rng};
use fwc_tests::{allocations, built, bundle, sample_game};
use serde_json::{Value, json};

use super::game::Game;
use super::meddling::meddle;

fn saved(campaign: &Campaign) -> CampaignSnapshot {
    serde_json::from_str(&serde_json::to_string(&campaign.snapshot()).unwrap()).unwrap()
}

#[test]
fn a_campaign_restored_after_every_call_plays_like_one_never_saved() {
    let (bundle, mut heard) = (built(sample_game()), 0);
    for seed in 0..12 {
        let (mut steady, mut restored, mut rng) =
            (Campaign::new(&bundle), Campaign::new(&bundle), Rng::from_seed(seed));
        for call in 0..300 {
            let (mut expected, mut found) = (Vec::new(), Vec::new());
            let was_accepted = meddle(&mut steady, &mut rng.clone(), &mut |event| expected.push(event));
            assert_eq!(meddle(&mut restored, &mut rng, &mut |event| found.push(event)), was_accepted);
            assert_eq!(found, expected, "seed {seed}, call {call}");
            restored = Campaign::restore(&bundle, &saved(&restored)).unwrap();
            assert_eq!(restored.adjustments(), []);
            heard += found.len();
        }
        assert_eq!(restored.snapshot(), steady.snapshot());
    }
    assert!(heard > 1000, "only {heard} events were compared");
}

#[test]
fn play_allocates_nothing() {
    let (mut campaign, mut rng, mut heard) = (Campaign::new(&built(sample_game())), Rng::from_seed(1), 0);
    let allocated =
        allocations::during(|| (0..20_000).for_each(|_| _ = meddle(&mut campaign, &mut rng, &mut |_| heard += 1)));
    assert_eq!(allocated.calls, 0);
    assert!(heard > 500);
}

/// Replaces one value somewhere inside `value`, with a wild one or one from elsewhere in the save.
fn corrupt(value: &mut Value, names: &[Value], rng: &mut Rng) {
    let mut pick = |count: usize| rng.below(count as u64) as usize;
    match value {
        Value::Object(fields) => {
            // Most of what can go wrong is in the encounters.
            let favourite = fields.keys().position(|key| key == "encounters").filter(|_| pick(3) > 0);
            let index = favourite.unwrap_or_else(|| pick(fields.len()));
            corrupt(fields.values_mut().nth(index).unwrap(), names, rng);
        }
        Value::Array(items) if !items.is_empty() => match (pick(8), pick(items.len())) {
            (0, index) => _ = items.remove(index),
            (1, index) => items.push(items[index].clone()),
            (2, _) => items.reverse(),
            (_, index) => corrupt(&mut items[index], names, rng),
        },
        Value::Number(_) => *value = [0, 1, u64::from(u32::MAX), u64::MAX, f64::NAN.to_bits(), 1 << 63][pick(6)].into(),
        Value::Bool(truth) => *truth = !*truth,
        _ => *value = names[pick(names.len())].clone(),
    }
}

#[test]
fn a_corrupted_save_is_refused_or_plays_on() {
    let (bundle, mut rng) = (built(sample_game()), Rng::from_seed(2));
    let mut names = vec![Value::Null, json!("Playing"), json!("Failed"), json!("Injected"), json!("Idle")];
    for encounter in bundle.all::<Encounter>() {
        names.extend(encounter.phases().flat_map(|phase| [json!(phase.id()), json!(encounter.id())]));
    }
    let (mut campaign, mut refused, mut played) = (Campaign::new(&bundle), 0, 0);
    for _ in 0..1500 {
        meddle(&mut campaign, &mut rng, &mut drop);
        let mut save = serde_json::to_value(campaign.snapshot()).unwrap();
        (0..=rng.below(3)).for_each(|_| corrupt(&mut save, &names, &mut rng));
        match serde_json::from_value(save).map(|snapshot| Campaign::restore(&bundle, &snapshot)) {
            Ok(Ok(mut restored)) => {
                (0..40).for_each(|_| _ = meddle(&mut restored, &mut rng, &mut drop));
                Campaign::restore(&bundle, &restored.snapshot()).unwrap();
                played += 1;
            }
            Ok(Err(error)) => refused += usize::from(matches!(error, Error::BadSnapshot { .. })),
            Err(_) => {}
        }
    }
    assert!(refused > 20 && played > 500, "{refused} were refused and {played} played");
}

const SIEGE: &str = r#"(
    signals: { "kills": (kind: Event), "heat": (kind: Metric) },
    flags: { "alarm": () },
    stage_tracks: { "furnace": (signal: "heat", stages: [(id: "warm", at: 1), (id: "hot", at: 5)]) },
    encounters: {
        "siege": (phases: [
            (id: "gather", until: Timer(1), checkpoint: true, results: (set: ["alarm"])),
            (id: "wave", repeat: 2, until: Event(signal: "kills", count: 3), cues: [(at: 1, name: "horn"), (at: 3, name: "drum")]),
            (id: "rest", until: Timer(1)),
        ]),
        "sortie": (phases: [(id: "ride", until: Timer(1))]),
    },
    missions: {
        "intro": (),
        "hold": (requires: Done("intro"), encounter: "siege", objectives: { "slay": (goal: Signal("kills"), count: 9) }),
    },
)"#;

/// Two seconds and one kill into the second wave, moved to a bundle with these edits.
fn rebuilt(edits: &[(&str, &str)]) -> Game {
    let mut game = Game::new(SIEGE);
    game.accept("intro");
    game.turn_in("intro");
    game.accept("hold");
    game.campaign.inject(game.find("sortie"), Injection::After(&game.phase("siege/rest"))).unwrap();
    game.tick(1.0);
    game.add("kills", 3.0);
    game.tick(2.0);
    game.add("kills", 1.0);
    game.set("heat", 2.0);
    let edited = edits.iter().fold(SIEGE.to_owned(), |ron, (from, to)| {
        assert!(ron.contains(from), "{from}");
        ron.replace(from, to)
    });
    game.campaign.retune(&bundle(&edited)).unwrap();
    game
}

#[test]
fn a_save_survives_new_phases_missions_and_everything_else() {
    let mut game = rebuilt(&[
        (r#"(id: "gather""#, r#"(id: "prologue", until: Manual), (id: "gather""#),
        (r#"(id: "rest""#, r#"(id: "loot", until: Timer(1)), (id: "rest""#),
        (r#""intro": (),"#, r#""intro": (), "aaa": (requires: Done("intro")), "epilogue": (requires: Done("hold")),"#),
        (r#""slay":"#, r#""aim": (goal: Signal("aaa"), optional: true), "slay":"#),
        (r#"signals: {"#, r#"signals: { "aaa": (kind: Event),"#),
        (r#"flags: {"#, r#"flags: { "aaa": (initial: true),"#),
        (r#"encounters: {"#, r#"encounters: { "aaa": (phases: [(id: "wave")]),"#),
        (r#"(id: "warm""#, r#"(id: "tepid", at: 0.5), (id: "warm""#),
    ]);
    assert!(game.is_set("alarm") && game.is_set("aaa"));
    assert_eq!(game.tick(1.0), "available aaa, cue drum");
    assert_eq!(game.add("kills", 2.0), "enter wave#2, slay 6/9");
    assert_eq!(game.add("kills", 3.0), "complete wave#2, enter loot, slay 9/9");
    assert_eq!(
        game.tick(3.0),
        "complete loot, enter rest, complete rest, enter ride, complete ride, won siege, ready hold"
    );
    assert_eq!(game.set("heat", 5.0), "stage hot");
    assert_eq!(game.turn_in("hold"), "completed hold, available epilogue");
}

#[test]
fn a_save_follows_renames() {
    let mut game = rebuilt(&[
        (r#""hold": ("#, r#""defend": (was: ["hold"], "#),
        (r#""siege""#, r#""assault""#),
        (r#""assault": ("#, r#""assault": (was: ["siege"], "#),
        (r#""kills""#, r#""deaths""#),
        (r#""deaths": ("#, r#""deaths": (was: ["kills"], "#),
        (r#"id: "wave""#, r#"id: "horde", was: ["wave"]"#),
        (r#""slay": ("#, r#""cull": (was: ["slay"], "#),
        (r#"id: "warm", at: 1"#, r#"id: "mild", was: ["warm"], at: 3"#),
    ]);
    assert_eq!(game.add("deaths", 1.0), "cull 5/9");
    assert_eq!(game.add("deaths", 1.0), "enter horde#2, cull 6/9");
    assert_eq!(game.set("heat", 5.0), "stage hot");
    assert_eq!(game.phase("assault/wave").id(), "horde");
}

#[test]
fn a_save_survives_two_encounters_becoming_one() {
    let mut game = Game::new(r#"(encounters: { "a": (phases: [(id: "p")]), "b": (phases: [(id: "p")]) })"#);
    game.start("a");
    game.start("b");
    game.campaign.retune(&bundle(r#"(encounters: { "c": (was: ["a", "b"], phases: [(id: "p")]) })"#)).unwrap();
    assert_eq!(game.tick(0.0), "complete p, won c");
}

#[test]
fn a_completed_mission_opens_what_a_rebuild_puts_behind_it() {
    let mut game = rebuilt(&[
        (r#"flags: {"#, r#"unlocks: { "isle": () }, flags: { "rumour": (), "fog": (), "later": (),"#),
        (
            r#""intro": (),"#,
            r#""intro": (rewards: (unlocks: ["isle"], set: ["rumour", "fog"], clear: ["alarm"])),
            "clearing": (requires: Done("intro"), rewards: (clear: ["fog"], set: ["later"])),
            "voyage": (requires: All([Unlocked("isle"), Flag("rumour")])),"#,
        ),
    ]);
    assert_eq!(game.tick(0.0), "available clearing, available voyage");
    assert_eq!(["alarm", "fog", "later"].map(|flag| game.is_set(flag)), [true, true, false]);
}

#[test]
fn a_saved_signal_is_held_to_its_new_range() {
    let game = rebuilt(&[
        (r#""heat": (kind: Metric)"#, r#""heat": (kind: Accumulated(rate: "kills", max: 1.5))"#),
        (r#"at: 5"#, r#"at: 1.25"#),
    ]);
    assert_eq!(game.signal("heat"), 1.5);
}

/// The file is never regenerated: players have such files.
#[test]
fn a_save_in_the_first_released_format_plays_on() {
    let text = include_str!("first_save.json").trim_end();
    let save: CampaignSnapshot = serde_json::from_str(text).unwrap();
    let mut game = Game { campaign: Campaign::restore(&bundle(SIEGE), &save).unwrap() };
    assert!(game.campaign.adjustments().is_empty() && game.is_set("alarm"));
    assert_eq!(game.tick(1.0), "cue drum");
    assert_eq!(game.add("kills", 2.0), "enter wave#2, slay 6/9");
}

#[test]
fn a_save_whose_phase_is_gone_is_retried_from_its_checkpoint() {
    let mut game = rebuilt(&[(r#"id: "wave""#, r#"id: "horde""#)]);
    assert_eq!(game.campaign.encounter_status(game.find("siege")), Ok(EncounterStatus::Failed));
    assert_eq!(game.tick(0.0), "failed hold");
    assert_eq!((game.retry("siege"), game.status("hold")), ("enter gather".into(), MissionStatus::Active));
}

#[test]
fn a_save_from_a_later_release_is_refused() {
    let campaign = Campaign::new(&bundle(SIEGE));
    let mut save = serde_json::to_value(campaign.snapshot()).unwrap();
    save["version"] = json!(3);
    let error = serde_json::from_value::<CampaignSnapshot>(save).unwrap_err();
    assert!(error.to_string().contains("version 3"), "{error}");
}

#[test]
fn a_save_in_the_first_format_gains_what_it_is_sure_to_have_passed() {
    let save: CampaignSnapshot = serde_json::from_str(include_str!("first_save.json")).unwrap();
    let patched = SIEGE
        .replace(r#"flags: {"#, r#"unlocks: { "behind": (), "ahead": () }, items: { "key": () }, flags: { "new": (),"#)
        .replace(r#"set: ["alarm"]"#, r#"set: ["alarm", "new"], unlocks: ["behind"]"#)
        .replace(r#"(id: "rest","#, r#"(id: "rest", results: (unlocks: ["ahead"]),"#)
        .replace(
            r#""intro": (),"#,
            r#""intro": (rewards: (items: { "key": 1 })), "door": (objectives: { "key": (goal: Collect("key")) }),"#,
        );
    let mut game = Game { campaign: Campaign::restore(&bundle(&patched), &save).unwrap() };
    let granted: Vec<_> = game.campaign.adjustments().iter().map(|adjustment| adjustment.id.as_str()).collect();
    assert_eq!(granted, ["new", "behind"]);
    game.play("door");
}
