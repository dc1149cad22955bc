//! Frozen facts that a corrected rule has changed. The frozen files are never edited, so each correction is listed
//! in `differences/VERSION/AREA.txt`:
//!
//! ```text
//! # Why the result changed.
//! [sample played]
//! - the recorded fact
//! + what holds instead
//! ```
//!
//! A heading names the checks that its lines apply to. It may name the game (`sample`, `generated`), the bundle
//! (`frozen`, `rebuilt`) and how the facts were reached (`played` from the start, `restored` from a frozen save).
//! What it leaves out may be anything.

use std::fs;

const WORDS: [&str; 6] = ["sample", "generated", "frozen", "rebuilt", "played", "restored"];

#[derive(Default)]
pub struct Differences {
    /// Recorded facts that must no longer hold.
    pub removed: Vec<String>,
    /// Facts that must hold in their place.
    pub added: Vec<String>,
}

impl Differences {
    /// The differences that apply to a check, which is described by one word of each sort.
    pub fn read(version: u32, check: [&str; 3]) -> Self {
        let mut differences = Self::default();
        let folder = fwc_tests::repository(&format!("tests/suite/frozen/differences/{version}"));
        if folder.exists() {
            for file in fs::read_dir(folder).unwrap() {
                differences.add_file(&fs::read_to_string(file.unwrap().path()).unwrap(), check);
            }
        }
        differences
    }

    fn add_file(&mut self, text: &str, check: [&str; 3]) {
        assert!(text.starts_with("# "), "a list of differences begins with the reason for them");
        let mut applies = None;
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(heading) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                assert!(heading.split(' ').all(|word| WORDS.contains(&word)), "unknown word in {line}");
                applies = Some(heading.split(' ').all(|word| check.contains(&word)));
                continue;
            }
            let (list, fact) = match line.split_once(' ') {
                Some(("-", fact)) => (&mut self.removed, fact),
                Some(("+", fact)) => (&mut self.added, fact),
                _ => panic!("{line:?} is not a comment, a heading or a difference"),
            };
            if applies.expect("a heading comes before the first difference") {
                list.push(fact.into());
            }
        }
    }
}

#[test]
fn a_heading_selects_the_checks_that_it_names() {
    let text = "# Why.\n[sample]\n- a\n+ b\n\n[sample restored]\n- c\n[generated played]\n+ d\n";
    let mut differences = Differences::default();
    differences.add_file(text, ["sample", "frozen", "played"]);
    assert_eq!((differences.removed, differences.added), (vec!["a".to_owned()], vec!["b".to_owned()]));
}
