//! The proof, and the runtime's rules, against every order of buying in small random trees.

use std::collections::BTreeSet;

use fwc_runtime::Rng;
use fwc_runtime::progression::{SkillTree, Skills};
use fwc_tests::{bundle_from_json, compile_files};
use serde_json::{Value, json};

use crate::loot::{edited, pick};

const SKILLS: usize = 5;
type Ranks = [u32; SKILLS];

struct Node {
    branch: &'static str,
    cost: u32,
    max_rank: u32,
    branch_points: u32,
    requires: Option<(usize, u32)>,
    excludes: Option<usize>,
}

struct Tree {
    nodes: Vec<Node>,
    synergy: [usize; 2],
    max_points: u32,
}

impl Tree {
    fn random(rng: &mut Rng) -> Self {
        let max_ranks: Ranks = std::array::from_fn(|_| pick(rng, &[1, 1, 2, 3]));
        let max_points = pick(rng, &[7, 9, 12, 99]);
        let node = |index: usize| {
            let [needed, rival] = [(); 2].map(|()| (index + pick(rng, &[1, 2, 3, 4])) % SKILLS);
            Node {
                branch: pick(rng, &["a", "a", "a", "a", "a", "b"]),
                cost: pick(rng, &[1, 1, 2, 3]),
                max_rank: max_ranks[index],
                branch_points: pick(rng, &[0, 0, 0, 0, 1, 2, 3, 5]),
                requires: (rng.below(4) == 0).then(|| (needed, 1 + rng.below(max_ranks[needed].into()) as u32)),
                excludes: (rng.below(5) == 0).then_some(rival),
            }
        };
        Self { nodes: (0..SKILLS).map(node).collect(), synergy: [0, SKILLS - 1], max_points }
    }

    fn definition(&self) -> Value {
        let id = |index: usize| format!("s{index}");
        let skill = |(index, node): (usize, &Node)| {
            let requires: serde_json::Map<_, _> = node.requires.iter().map(|it| (id(it.0), it.1.into())).collect();
            let skill = json!({
                "branch": node.branch, "cost": node.cost, "max_rank": node.max_rank, "branch_points": node.branch_points,
                "requires": requires, "excludes": Vec::from_iter(node.excludes.map(id)),
            });
            (id(index), skill)
        };
        json!({
            "points": self.max_points,
            "max_points": self.max_points,
            "skills": self.nodes.iter().enumerate().map(skill).collect::<Value>(),
            "synergies": { "pair": { "requires": Value::from_iter(self.synergy.map(|index| (id(index), 1))) } },
        })
    }

    fn allows(&self, ranks: &Ranks, index: usize) -> bool {
        let node = &self.nodes[index];
        let spent = |other: usize| ranks[other] * self.nodes[other].cost;
        let mates = (0..SKILLS).filter(|other| *other != index && self.nodes[*other].branch == node.branch);
        let is_rival = |other: usize| node.excludes == Some(other) || self.nodes[other].excludes == Some(index);
        ranks[index] < node.max_rank
            && (0..SKILLS).map(spent).sum::<u32>() + node.cost <= self.max_points
            && node.requires.is_none_or(|(needed, rank)| ranks[needed] >= rank)
            && mates.map(spent).sum::<u32>() >= node.branch_points
            && !(0..SKILLS).any(|other| ranks[other] > 0 && is_rival(other))
    }

    fn reachable(&self) -> BTreeSet<Ranks> {
        let (mut seen, mut unread) = (BTreeSet::new(), vec![[0; SKILLS]]);
        while let Some(ranks) = unread.pop() {
            if seen.insert(ranks) {
                for index in (0..SKILLS).filter(|index| self.allows(&ranks, *index)) {
                    unread.push(std::array::from_fn(|other| ranks[other] + u32::from(other == index)));
                }
            }
        }
        seen
    }

    fn is_sound(&self) -> bool {
        let states = self.reachable();
        (0..SKILLS).all(|index| states.iter().any(|ranks| ranks[index] == self.nodes[index].max_rank))
            && states.iter().any(|ranks| self.synergy.iter().all(|index| ranks[*index] > 0))
    }
}

fn random_trees(count: usize) -> Vec<Tree> {
    let mut rng = Rng::from_seed(31);
    (0..count).map(|_| Tree::random(&mut rng)).collect()
}

#[test]
fn a_tree_is_refused_exactly_when_something_in_it_is_out_of_reach() {
    let trees = random_trees(600);
    let file = |(index, tree): (usize, &Tree)| {
        (
            format!("content/{index}.json"),
            json!({ "skill_trees": { index.to_string(): tree.definition() } }).to_string(),
        )
    };
    let files: Vec<_> = trees.iter().enumerate().map(file).collect();
    let build = compile_files(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>());
    let reports: Vec<_> = build.diagnostics().iter().map(ToString::to_string).collect();
    assert!(build.diagnostics().iter().all(|it| ["unreachable-skill", "skill-cycle"].contains(&it.code)));
    let mut sound = 0;
    for (tree, (path, text)) in trees.iter().zip(&files) {
        let report = reports.iter().find(|report| report.contains(path));
        assert_eq!(report.is_none(), tree.is_sound(), "{text}\n{report:?}");
        sound += usize::from(report.is_none());
    }
    assert!((100..500).contains(&sound), "{sound}");
}

#[test]
fn exactly_the_reachable_saves_restore_whole_and_any_other_becomes_one() {
    let trees: Vec<_> = random_trees(100).into_iter().filter(Tree::is_sound).collect();
    let definitions = trees.iter().enumerate().map(|(index, tree)| (format!("t{index:03}"), tree.definition()));
    let bundle = bundle_from_json(&json!({ "skill_trees": Value::from_iter(definitions) }));
    assert!(trees.len() > 10);
    for (tree, compiled) in trees.iter().zip(bundle.all::<SkillTree>()) {
        let (reachable, blank) = (tree.reachable(), Skills::new(&compiled).snapshot());
        for digits in 0..4u32.pow(SKILLS as u32) {
            let ranks: Ranks = std::array::from_fn(|index| digits >> (2 * index) & 3);
            if ranks.iter().zip(&tree.nodes).any(|(rank, node)| *rank > node.max_rank) {
                continue;
            }
            let listed = ranks.iter().enumerate().map(|(index, rank)| json!([format!("s{index}"), rank])).collect();
            let restored = Skills::restore(&bundle, &edited(&blank, |save| save["ranks"] = listed)).unwrap();
            let kept: Ranks = std::array::from_fn(|index| restored.rank(&compiled.skills().nth(index).unwrap()));
            assert_eq!(kept == ranks, reachable.contains(&ranks), "{ranks:?} of {}", tree.definition());
            assert!(reachable.contains(&kept));
            let refunded: u64 = restored.adjustments().iter().map(|adjustment| adjustment.count).sum();
            assert_eq!(refunded, (0..SKILLS).map(|index| u64::from(ranks[index] - kept[index])).sum::<u64>());
            assert!(compiled.skills().all(|it| restored.can_buy(&it).is_ok() == tree.allows(&kept, it.index())));
        }
    }
}
