use fwc_runtime::progression::{Draft, DraftRefusal, DraftRun};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{allocations, bundle, diagnostics, get};

use super::named;
use crate::loot::{adjustments, assert_share, edited};

const GAME: &str = r#"(
    stats: { "power": () },
    drafts: { "run": (choices: 2, offers: {
        "edge": (name: "Edge", weight: 6, modifiers: { "power": (add: 2, multiply: 1.5) }),
        "once": (weight: 3, max_stacks: 1, modifiers: { "power": (add: 1) }),
        "rare": (weight: 1),
    })},
)"#;

/// A run that has taken these upgrades.
fn after(bundle: &Bundle, ids: &[&str]) -> DraftRun {
    let mut run = DraftRun::new(&get(bundle, "run"));
    for id in ids {
        _ = run.present(3, &mut Rng::from_seed(1));
        run.choose(&run.draft().offer(id).unwrap()).unwrap();
    }
    run
}

#[test]
fn offers_are_drawn_by_weight_without_replacement_or_allocation() {
    let (mut run, mut rng, mut pairs) = (after(&bundle(GAME), &[]), Rng::from_seed(1), [[0; 3]; 3]);
    let allocated = allocations::during(|| {
        for _ in 0..10_000 {
            let choices = run.draft().choices();
            let mut offers = run.present(choices, &mut rng).map(|offer| offer.index());
            pairs[offers.next().unwrap()][offers.next().unwrap()] += 1;
            assert_eq!(offers.next(), None);
        }
    });
    assert_eq!(allocated.calls, 0);
    let weights = [0.6, 0.3, 0.1];
    for (first, second) in (0..9).map(|pair| (pair / 3, pair % 3)) {
        let chance = if first == second { 0.0 } else { weights[first] * weights[second] / (1.0 - weights[first]) };
        assert_share(pairs[first][second], 10_000, chance);
    }
}

#[test]
fn stacks_combine_and_a_full_upgrade_is_no_longer_offered() {
    let game = bundle(GAME);
    let mut run = after(&game, &["edge", "once", "edge"]);
    assert_eq!(named(&game, run.modifiers()), [("power", 5.0, 2.25)]);
    assert_eq!(run.stacks(&run.draft().offer("edge").unwrap()), 2);
    let offered: Vec<_> = run.present(usize::MAX, &mut Rng::from_seed(1)).collect();
    assert!(offered.len() == 2 && offered.iter().all(|offer| offer.id() != "once"));
    run.reset();
    assert_eq!(run, after(&game, &[]));
}

#[test]
fn only_an_upgrade_on_offer_can_be_chosen() {
    let mut run = after(&bundle(GAME), &["once"]);
    let (before, draft) = (run.clone(), run.draft().clone());
    let foreign = get::<Draft>(&bundle(&GAME.replace("Edge", "Blade")), "run").offer("edge").unwrap();
    let refusals = [foreign, draft.offer("once").unwrap(), draft.offer("edge").unwrap()].map(|it| run.choose(&it));
    assert_eq!(refusals, [DraftRefusal::UnknownOffer, DraftRefusal::MaxStacks, DraftRefusal::NotPresented].map(Err));
    assert_eq!(run, before);
}

#[test]
fn a_save_keeps_what_is_on_offer_through_a_rename() {
    let game = bundle(GAME);
    let mut run = after(&game, &["once", "edge", "edge"]);
    _ = run.present(2, &mut Rng::from_seed(1));
    assert_eq!(DraftRun::restore(&game, &edited(&run.snapshot(), |_| {})).as_ref(), Ok(&run));
    let rebuilt = bundle(&GAME.replace(r#""edge": ("#, r#""blade": (was: ["edge"], "#).replace("add: 2", "add: 4"));
    run.retune(&rebuilt).unwrap();
    assert_eq!((named(&rebuilt, run.modifiers()), run.presented().len()), (vec![("power", 9.0, 2.25)], 2));
}

#[test]
fn picks_that_cannot_stay_are_refunded() {
    let mut run = after(&bundle(GAME), &["once", "edge", "edge", "edge"]);
    _ = run.present(3, &mut Rng::from_seed(1));
    let patched =
        bundle(&GAME.replace("weight: 6", "weight: 6, max_stacks: 1").replace("once", "new").replace("rare", "odd"));
    run.retune(&patched).unwrap();
    assert_eq!(
        adjustments(run.adjustments()),
        r#"offer "edge": refunded (2); offer "once": refunded (1); pick "run": refunded (1); presented offer "edge": removed (1); presented offer "rare": removed (1)"#
    );
    assert_eq!((named(&patched, run.modifiers()), run.presented().len()), (vec![("power", 2.0, 1.5)], 0));
    run.retune(&patched).unwrap();
    assert_eq!((run.refunded_picks(), run.adjustments()), (4, &[][..]));
    assert_eq!([(); 5].map(|()| run.use_refunded_pick()), [true, true, true, true, false]);
}

#[test]
fn an_offer_needs_a_weight() {
    insta::assert_snapshot!(diagnostics(r#"(drafts: { "run": (offers: { "dud": (weight: 0, max_stacks: 0) }) })"#));
}
