use fwc_tests::{codes, compile, diagnostics};

#[test]
fn bad_references_and_ranks() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (skill_trees: {
            "bare": (skills: {}),
            "free": (skills: { "a": (cost: 0, max_rank: 0) }, synergies: { "solo": (requires: { "a": 1 }) }),
            "tree": (points: 9, max_points: 5, skills: {
                "might": (max_rank: 2, excludes: ["might"]),
                "rage": (requires: { "might": 3, "mihgt": 1 }, was: ["might"]),
            }),
        })"#
    ));
}

#[test]
fn a_circle_is_reported_once_and_what_needs_it_stays_quiet() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (skill_trees: { "tree": (skills: {
            "egg": (requires: { "hen": 1 }),
            "hen": (requires: { "egg": 1 }),
            "omelette": (requires: { "egg": 1 }),
        })})"#
    ));
}

#[test]
fn skills_that_cannot_be_bought() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (skill_trees: {
            "rivals": (
                skills: {
                    "fire": (excludes: ["ice"]),
                    "ice": (),
                    "steam": (requires: { "fire": 1, "ice": 1 }),
                    "thaw": (requires: { "ice": 1 }, excludes: ["ice"]),
                },
                synergies: { "both": (requires: { "fire": 1, "ice": 1 }) },
            ),
            "dear": (max_points: 5, skills: { "might": (cost: 2, max_rank: 3) }),
            "thin": (skills: {
                "aim": (branch: "gunner", max_rank: 3),
                "snipe": (branch: "gunner", branch_points: 4),
                "spray": (branch: "guner", branch_points: 1),
            }),
            "coarse": (max_points: 4, skills: { "big": (cost: 4), "top": (branch_points: 1) }),
        })"#
    ));
}

/// The branch needs an odd number of points, and has only even costs to spend them on.
#[test]
fn a_proof_that_would_take_too_long_is_given_up() {
    let skills: String = (1..=40).map(|index| format!("\"s{index}\": (cost: {}),\n", 2 * index)).collect();
    let tree = |limit| {
        format!(
            "(skill_trees: {{ \"t\": (max_points: {limit}, skills: {{\n\"top\": (branch_points: 401),\n{skills}}})}})"
        )
    };
    insta::assert_snapshot!(diagnostics(&tree(402)));
    assert_eq!(codes(&compile(&tree(403))), [""; 0]);
}
