use fwc_runtime::loot::{Drops, Loot, Looter, Pity};
use fwc_runtime::missions::{Campaign, CampaignRefusal, Mission, MissionStatus, Objective};
use fwc_runtime::progression::Inventory;
use fwc_runtime::{Error, Rng};

use super::game::Game;

const HUNT: &str = r#"(
    resistance_classes: { "flesh": () },
    targets: { "rat": (resistance: "flesh", health: 1), "bat": (resistance: "flesh", health: 1) },
    items: { "herb": (external: true), "gem": (), "anvil": (mass: 50) },
    inventories: { "pack": (capacity: 10), "cart": (capacity: 50) },
    currencies: { "gold": () },
    loot_tables: { "purse": (drop: Item("anvil")) },
    signals: { "bell": (kind: Event) },
    flags: { "calm": () },
    unlocks: { "cellar": () },
    missions: {
        "hunt": (
            objectives: {
                "rats": (goal: Kill("rat"), count: 3, party_radius: 10),
                "herbs": (goal: Collect("herb"), count: 5),
                "bells": (goal: Signal("bell"), count: 2),
                "bats": (goal: Kill("bat"), optional: true),
            },
            rewards: (
                xp: 70, items: { "gem": 2 }, currencies: { "gold": 9 }, loot: ["purse"],
                set: ["calm"], unlocks: ["cellar"], follow_ups: ["descend", "veteran"],
            ),
        ),
        "descend": (requires: All([Unlocked("cellar"), Flag("calm")])),
        "veteran": (requires: Level(5)),
    },
)"#;

fn objective(game: &Game, id: &str) -> Objective {
    game.campaign.bundle().lookup::<Mission>("hunt").unwrap().objective(id).unwrap()
}

fn ready_hunt() -> Game {
    let mut game = Game::new(HUNT);
    game.accept("hunt");
    game.campaign.collect(game.find("herb"), 5).unwrap();
    game.kill("rat", 3);
    assert_eq!(game.add("bell", 2.0), "bells 2/2, ready hunt");
    game
}

#[test]
fn the_smallest_missions_wait_for_and_exclude_each_other() {
    let mut game = Game::new(
        r#"(missions: {
            "intro": (title: "Arrival"),
            "raid": (title: "The Raid", requires: All([Done("intro"), Not(Done("truce"))])),
            "truce": (title: "Truce", requires: Done("intro")),
        })"#,
    );
    assert_eq!(game.accept("raid"), "Mission(Locked)");
    assert_eq!(game.accept("intro"), "accepted intro, ready intro");
    assert_eq!(game.accept("intro"), "Mission(Ready)");
    assert_eq!(game.turn_in("intro"), "completed intro, available raid, available truce");
    assert_eq!(game.accept("intro"), "Mission(Completed)");
    game.accept("truce");
    assert_eq!(game.clone().turn_in("truce"), "completed truce, unavailable raid");
    game.accept("raid");
    assert_eq!(game.turn_in("truce"), "completed truce, withdrawn raid");
    assert_eq!(game.turn_in("raid"), "Mission(Locked)");
}

#[test]
fn objectives_count_in_parallel_from_acceptance_and_stop_at_their_count() {
    let mut game = Game::new(HUNT);
    assert_eq!(game.kill("rat", 2) + &game.add("bell", 5.0), "");
    game.accept("hunt");
    game.campaign.collect(game.find("herb"), u32::MAX).unwrap();
    assert_eq!(game.kill("rat", 1), "rats 1/3, herbs 5/5");
    assert_eq!(game.turn_in("hunt"), "Mission(Active)");
    assert_eq!(game.add("bell", 1.0), "bells 1/2");
    assert_eq!(game.kill("rat", 9), "rats 3/3");
    assert_eq!(game.add("bell", 1.0), "bells 2/2, ready hunt");
    assert_eq!(game.kill("bat", 1), "bats 1/1");
    game.turn_in("hunt");
    assert_eq!(game.campaign.progress(&objective(&game, "bats")), Ok(1));
}

#[test]
fn a_party_kill_counts_only_within_the_radius() {
    let mut game = Game::new(HUNT);
    game.accept("hunt");
    for (target, distance) in [("rat", 10.0), ("rat", 10.01), ("rat", f64::NAN), ("bat", 0.0)] {
        game.campaign.party_kill(game.find(target), distance).unwrap();
    }
    assert_eq!(game.tick(0.0), "rats 1/3");
}

#[test]
fn rewards_that_do_not_all_fit_change_nothing_however_often_it_is_tried() {
    let mut game = ready_hunt();
    let (bundle, hunt, mut drops) = (game.campaign.bundle().clone(), game.find::<Mission>("hunt"), Drops::default());
    bundle.get(hunt).unwrap().rewards().roll(Looter::default(), &mut Rng::from_seed(0), &mut drops).unwrap();
    let mut inventory = Inventory::new(&bundle.lookup("pack").unwrap());
    let before = (game.campaign.snapshot(), inventory.clone());
    let turn_in = |game: &mut Game, inventory: &mut Inventory| {
        game.hear(|campaign, events| campaign.turn_in(hunt, |_, _| inventory.collect_all(&drops).is_ok(), events))
    };
    for _ in 0..5 {
        assert_eq!(turn_in(&mut game, &mut inventory), "RewardsDeclined");
    }
    assert_eq!((game.campaign.snapshot(), inventory.clone()), before);

    inventory.set_capacity(50.0).unwrap();
    assert!(turn_in(&mut game, &mut inventory).starts_with("completed hunt"));
    assert_eq!(inventory.pack().iter().map(|(_, count)| count).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(inventory.balance(game.find("gold")), 9);
}

#[test]
fn rolling_rewards_allocates_nothing() {
    let bundle = fwc_tests::built(fwc_tests::sample_game());
    let (mut drops, mut rng, mut pity) = (Drops::for_bundle(&bundle).clone(), Rng::from_seed(0), Pity::new(&bundle));
    let mut gear = 0;
    let allocated = fwc_tests::allocations::during(|| {
        for mission in (0..200).flat_map(|_| bundle.all::<Mission>()) {
            mission.rewards().roll(Looter::at_level(9).pity(&mut pity), &mut rng, &mut drops).unwrap();
            gear += drops.iter().filter(|loot| matches!(loot, Loot::Gear(_))).count();
        }
    });
    assert_eq!(allocated.calls, 0);
    assert!(gear > 0);
}

#[test]
fn turning_in_gives_everything_once_and_takes_up_the_eligible_follow_ups() {
    let mut game = ready_hunt();
    let (hunt, mut given) = (game.find("hunt"), None);
    let events = game
        .hear(|campaign, events| campaign.turn_in(hunt, |rewards, _| given.replace(rewards.clone()).is_none(), events));
    assert_eq!(events, "completed hunt, set calm, unlock cellar, accepted descend, ready descend");
    let given = given.unwrap();
    assert_eq!(given.xp(), 70);
    assert!(given.items().eq([(game.find("gem"), 2)]) && given.currencies().eq([(game.find("gold"), 9)]));
    assert!(given.loot().map(|table| table.handle()).eq([game.find("purse")]));
    assert_eq!(game.turn_in("hunt"), "Mission(Completed)");

    assert_eq!(game.status("veteran"), MissionStatus::Locked);
    game.campaign.set_level(5);
    assert_eq!(game.tick(0.0), "available veteran");
}

#[test]
fn abandoning_forgets_progress() {
    let mut game = ready_hunt();
    assert_eq!(game.abandon("hunt"), "abandoned hunt, available hunt");
    assert_eq!(game.abandon("hunt"), "Mission(Available)");
    assert_eq!(game.accept("hunt"), "accepted hunt");
    assert_eq!(game.campaign.progress(&objective(&game, "rats")), Ok(0));
}

#[test]
fn a_grant_skips_the_prerequisites() {
    let mut game = Game::new(HUNT);
    assert_eq!(game.grant("descend"), "accepted descend, ready descend");
    assert_eq!(game.turn_in("descend"), "completed descend");
    assert_eq!(game.grant("descend"), "Mission(Completed)");
}

#[test]
fn a_repeatable_mission_starts_afresh_each_time() {
    let mut game = Game::new(
        r#"(
            signals: { "bell": (kind: Event) },
            encounters: { "wait": (phases: [(id: "a", until: Timer(1))]) },
            missions: { "chore": (repeatable: true, encounter: "wait", objectives: { "ring": (goal: Signal("bell")) }) },
        )"#,
    );
    for time in 1..=3 {
        assert_eq!(game.accept("chore"), "accepted chore, enter a");
        assert_eq!(game.add("bell", 1.0), "ring 1/1");
        assert_eq!(game.tick(1.0), "complete a, won wait, ready chore");
        assert_eq!(game.turn_in("chore"), "completed chore, available chore");
        assert_eq!(game.campaign.completions(game.find("chore")), Ok(time));
    }
}

#[test]
fn the_game_changes_only_what_is_external() {
    let mut game = Game::new(
        r#"(
            flags: { "night": (external: true), "story": () },
            unlocks: { "expansion": (external: true), "lift": () },
            missions: { "heist": (requires: All([Flag("night"), Unlocked("expansion")])) },
        )"#,
    );
    assert_eq!(game.campaign.set_flag(game.find("story"), true), Err(CampaignRefusal::NotExternal));
    assert_eq!(game.campaign.unlock(game.find("lift")), Err(CampaignRefusal::NotExternal));
    game.campaign.unlock(game.find("expansion")).unwrap();
    assert_eq!(game.set_flag("night", true), "available heist");
    assert_eq!(game.set_flag("night", false), "unavailable heist");
    game.set_flag("night", true);
    game.accept("heist");
    game.set_flag("night", false);
    assert_eq!(game.turn_in("heist"), "completed heist", "a flag is asked for only on accepting");
}

#[test]
fn a_handle_from_another_bundle_is_refused() {
    let (game, mut other) = (Game::new(HUNT), Campaign::new(&fwc_tests::bundle(r#"(missions: { "a": () })"#)));
    let foreign = other.status(game.find("descend")).unwrap_err();
    assert!(matches!(foreign, Error::ForeignHandle { .. }));
    assert_eq!(other.accept(game.find("descend"), drop), Err(foreign.clone().into()));
    assert_eq!(other.progress(&objective(&game, "rats")), Err(foreign));
    assert!(other.kill(game.find("rat")).is_err() && other.set_signal(game.find("bell"), 1.0).is_err());
}
