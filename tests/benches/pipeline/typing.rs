//! What an editor waits for as a new weapon is typed into the game, a character at a time.

use std::path::Path;

use fwc_compiler::Compiler;
use fwc_compiler::analysis::Analysis;
use fwc_tests::timing::{print_case, time};

/// On the way it has syntax errors, a new id with each character, unknown ids and fields, and no mistake at all.
const TYPED: &str = r#""new_gun": (extends: "weapon_77_3", rounds_per_minute: 450, damage: (type: "fire")),"#;
const ROUNDS: usize = 3;

/// Each case is its slowest keystroke, in that keystroke's best round.
pub fn compare(content: &Path, file: &Path, cold_build_ns: f64) {
    let original = std::fs::read_to_string(file).unwrap();
    let (before, after) = original.split_at(original.find("weapons: {").unwrap() + "weapons: {".len());
    let mut analysis = Analysis::new(Compiler::new([content]));
    let mut completions = [f64::INFINITY; TYPED.len()];
    let mut checks = [f64::INFINITY; TYPED.len()];
    for _ in 0..ROUNDS {
        analysis.set_text(file, None);
        analysis.check();
        for index in 0..TYPED.len() {
            let typed = format!("{before}\n        {}", &TYPED[..=index]);
            let closing = closing(&TYPED[..=index]);
            // With its comma, once it has its brackets.
            let comma = if closing.ends_with(')') || typed.ends_with(')') { "," } else { "" };
            analysis.set_text(file, Some(&format!("{typed}{closing}{comma}{after}")));

            let (nanoseconds, offered) = time(|| analysis.complete(file, typed.len()));
            completions[index] = completions[index].min(nanoseconds);
            let (nanoseconds, is_good) = time(|| analysis.check().diagnostics().is_empty());
            checks[index] = checks[index].min(nanoseconds);
            if typed.ends_with("\"weapon_77_") {
                assert!(!is_good && offered.items.iter().any(|item| item.label == "weapon_77_3"));
            }
        }
        assert_eq!(fwc_tests::rendered(analysis.check()), "");
    }
    for (case, mut times) in [("completion_vs_cold", completions), ("keystroke_vs_cold", checks)] {
        times.sort_by(f64::total_cmp);
        eprintln!("{case}: the median keystroke takes {:.2} ms", times[times.len() / 2] / 1e6);
        print_case(case, times[times.len() - 1], cold_build_ns);
    }
}

/// The quote and the brackets that an editor has closed for the typist.
fn closing(typed: &str) -> String {
    let count = |sign: char| typed.matches(sign).count();
    "\"".repeat(count('"') % 2) + &")".repeat(count('(') - count(')'))
}
