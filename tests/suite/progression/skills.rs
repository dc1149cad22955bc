use fwc_runtime::Bundle;
use fwc_runtime::combat::StatSheet;
use fwc_runtime::progression::{Experience, SkillRefusal, SkillTree, Skills};
use fwc_tests::{allocations, bundle, get};

use super::named;
use crate::loot::{adjustments, edited};

const GAME: &str = r#"(
    stats: { "power": (base: 10), "speed": () },
    xp_curves: { "hero": (max_level: 9, growth: Flat(step: 10)) },
    skill_trees: { "tree": (
        points: 1, max_points: 20,
        skills: {
            "crown": (branch: "war", branch_points: 4, max_rank: 2, actives: { "dash": { "range": 9 } }),
            "might": (name: "Might", branch: "war", cost: 2, max_rank: 3, modifiers: { "power": (add: 5, multiply: 2) }),
            "rage": (branch: "war", requires: { "might": 2 }, excludes: ["calm"], modifiers: { "power": (add: 1) }),
            "calm": (branch: "peace", actives: { "dash": { "range": 4 }, "rest": {} }),
        },
        synergies: {
            "poise": (requires: { "might": 2, "calm": 1 }, modifiers: { "speed": (add: 3) }, actives: { "rest": { "heal": 1 }, "sing": {} }),
        },
    )},
)"#;

fn with_points(bundle: &Bundle, granted: u32) -> Skills {
    let mut skills = Skills::new(&get(bundle, "tree"));
    skills.grant_points(granted);
    skills
}

fn buy(skills: &mut Skills, id: &str) -> Result<u32, SkillRefusal> {
    let (skill, before) = (skills.tree().skill(id).unwrap(), skills.clone());
    let (foreseen, outcome) = (skills.can_buy(&skill), skills.buy(&skill));
    assert_eq!(foreseen, outcome.map(drop));
    assert_eq!(*skills == before, outcome.is_err());
    outcome
}

fn owning(bundle: &Bundle, ids: &[&str]) -> Skills {
    let mut skills = with_points(bundle, 11);
    ids.iter().for_each(|id| _ = buy(&mut skills, id).unwrap());
    skills
}

#[test]
fn refusals_come_in_their_order() {
    let game = bundle(GAME);
    let mut skills = with_points(&game, 0);
    let foreign = get::<SkillTree>(&bundle(&GAME.replace("20", "21")), "tree").skill("calm").unwrap();
    assert_eq!((skills.buy(&foreign), skills.rank(&foreign)), (Err(SkillRefusal::UnknownSkill), 0));
    assert_eq!(buy(&mut skills, "calm"), Ok(1));
    assert_eq!(buy(&mut skills, "calm"), Err(SkillRefusal::MaxRank));
    assert_eq!(buy(&mut skills, "rage"), Err(SkillRefusal::NoPoints));
    skills.grant_points(9);
    assert_eq!(buy(&mut skills, "might"), Ok(1));
    assert_eq!(buy(&mut skills, "rage"), Err(SkillRefusal::Requires));
    assert_eq!(buy(&mut skills, "crown"), Err(SkillRefusal::BranchPoints));
    assert_eq!(buy(&mut skills, "might"), Ok(2));
    assert_eq!(buy(&mut skills, "rage"), Err(SkillRefusal::Excluded));
    assert_eq!(buy(&mut owning(&game, &["might", "might", "rage"]), "calm"), Err(SkillRefusal::Excluded));
}

#[test]
fn a_branch_counts_points_and_not_ranks() {
    let skills = owning(&bundle(GAME), &["might", "might", "crown", "crown"]);
    assert_eq!((skills.spent(), skills.points()), (6, 6));
}

#[test]
fn ranks_stack_and_a_synergy_counts_once() {
    let game = bundle(GAME);
    assert_eq!(owning(&game, &["might", "calm"]).synergies().count(), 0);
    let skills = owning(&game, &["calm", "might", "might", "might"]);
    assert_eq!(named(&game, skills.modifiers()), [("power", 15.0, 8.0), ("speed", 3.0, 1.0)]);
    assert_eq!(skills.synergies().map(|it| it.id().to_owned()).collect::<Vec<_>>(), ["poise"]);
    let mut sheet = StatSheet::new(&game, 4);
    skills.modifiers().for_each(|(stat, modifier)| sheet.set(1, stat, modifier, None).unwrap());
    assert_eq!(sheet.value(game.find("power").unwrap()), Ok(200.0));
}

#[test]
fn the_first_declared_active_wins_whatever_the_order_of_buying() {
    let skills = owning(&bundle(GAME), &["calm", "might", "might", "crown"]);
    let actives: Vec<_> = skills.actives().map(|it| (it.id(), it.number("range"), it.numbers().len())).collect();
    assert_eq!(actives, [("dash", Some(9.0), 1), ("rest", None, 0), ("sing", None, 0)]);
}

#[test]
fn a_respec_refunds_every_point_and_nothing_allocates() {
    let game = bundle(GAME);
    let mut skills = with_points(&game, 11);
    let order = ["might", "might", "rage", "crown"].map(|id| skills.tree().skill(id).unwrap());
    let allocated = allocations::during(|| {
        order.iter().for_each(|skill| _ = skills.buy(skill).unwrap());
        assert_eq!((skills.modifiers().count(), skills.actives().count()), (1, 1));
        assert_eq!(skills.respec(), 6);
    });
    assert_eq!((skills, allocated.calls), (with_points(&game, 11), 0));
}

#[test]
fn points_past_the_limit_wait_for_a_tree_that_raises_it() {
    let mut skills = with_points(&bundle(GAME), 24);
    assert_eq!(skills.points(), 20);
    skills.retune(&bundle(&GAME.replace("20", "99"))).unwrap();
    assert_eq!(skills.points(), 25);
    skills.grant_points(u32::MAX);
    assert_eq!(skills.points(), 99);
}

#[test]
fn a_save_follows_a_rename_and_is_refunded_when_the_tree_has_outgrown_it() {
    let mut skills = owning(&bundle(GAME), &["might", "might", "crown"]);
    let renamed = bundle(&GAME.replace("might", "brawn").replace("name:", r#"was: ["might"], name:"#));
    skills.retune(&renamed).unwrap();
    assert_eq!(skills, owning(&renamed, &["brawn", "brawn", "crown"]));

    let stricter = bundle(&GAME.replace("branch_points: 4", "branch_points: 6"));
    let mut skills = owning(&bundle(GAME), &["might", "might", "crown"]);
    assert_eq!(Skills::restore(&stricter, &skills.snapshot().respecced()), Ok(with_points(&stricter, 11)));
    skills.retune(&stricter).unwrap();
    assert_eq!(skills, owning(&stricter, &["might", "might"]));
    assert_eq!(adjustments(skills.adjustments()), r#"skill "crown": refunded (1)"#);
    assert_eq!(Skills::restore(&stricter, &edited(&skills.snapshot(), |_| {})), Ok(skills));
}

#[test]
fn a_patch_takes_no_starting_points_away_and_gives_none_twice() {
    let mut skills = with_points(&bundle(GAME), 0);
    let points = [3, 0, 3].map(|points| {
        skills.retune(&bundle(&GAME.replace("points: 1,", &format!("points: {points},")))).unwrap();
        skills.points()
    });
    assert_eq!(points, [3, 3, 3]);
}

#[test]
fn levels_follow_a_rebuilt_curve() {
    let mut hero = Experience::new(&get(&bundle(GAME), "hero"));
    assert_eq!(hero.grant(35).collect::<Vec<_>>(), [2, 3, 4]);
    hero.retune(&bundle(&GAME.replace("hero", "other"))).unwrap();
    assert_eq!((hero.is_removed(), hero.level()), (true, 4));
    hero.retune(&bundle(&GAME.replace("step: 10", "step: 30"))).unwrap();
    assert_eq!((hero.level(), hero.progress().surplus), (2, 5));
    assert_eq!(adjustments(hero.adjustments()), r#"level "hero": reduced (2)"#);
    assert_eq!([0, 10, 9999].map(|xp| hero.grant(xp)).map(|levels| levels.len()), [0, 0, 5]);
    assert_eq!([0, 45, 240].map(|xp| hero.curve().progress(xp).fraction()), [0.0, 0.5, 1.0]);
}
