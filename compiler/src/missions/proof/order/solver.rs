//! A conflict-driven clause learner whose variables can also stand for "this event comes before that one".
//!
//! Every clause reads "if all of these, then one of those", and a variable is false unless something needs it. So the
//! solver decides only what its goals lead to, and takes as many goals as fit together, in the order given. General
//! SAT solvers do neither, and know nothing of order.

use smallvec::SmallVec;

use super::precedence::Precedence;

/// A goal that has led to this many conflicts is left out.
const MAX_CONFLICTS: u32 = 2000;

/// Twice a variable, plus 1 when it is negated.
type Literal = usize;
/// Nearly all have two literals.
type Clause = SmallVec<[Literal; 2]>;
/// Positions of clauses.
type Clauses = SmallVec<[usize; 2]>;

/// How to go on after undoing a decision.
#[derive(Clone, Copy)]
struct Level {
    trail: usize,
    examined: usize,
    next_goal: usize,
}

#[derive(Clone, Default)]
struct Variable {
    value: Option<bool>,
    level: usize,
    reason: Option<usize>,
    edge: Option<(usize, usize)>,
    /// The implications that have it among their conditions.
    triggers: Clauses,
    /// The clauses that watch it, and its negation.
    watches: [Clauses; 2],
    is_seen: bool,
}

pub struct Solver {
    variables: Vec<Variable>,
    /// As written, so with their options in order of preference.
    implications: Vec<Clause>,
    /// The first two literals of each are watched.
    clauses: Vec<Clause>,
    trail: Vec<Literal>,
    levels: Vec<Level>,
    /// How much of the trail has been propagated, and how much has had its implications met.
    propagated: usize,
    examined: usize,
    next_goal: usize,
    order: Precedence,
}

impl Solver {
    /// Events are numbered from 0, in the order that they would take if nothing constrained them.
    pub fn new(events: usize) -> Self {
        Self {
            variables: Vec::new(),
            implications: Vec::new(),
            clauses: Vec::new(),
            trail: Vec::new(),
            levels: Vec::new(),
            propagated: 0,
            examined: 0,
            next_goal: 0,
            order: Precedence::new(events),
        }
    }

    pub fn variable(&mut self) -> usize {
        self.variables.push(Variable::default());
        self.variables.len() - 1
    }

    /// A variable that, while true, puts one event before another.
    pub fn edge(&mut self, before: usize, after: usize) -> usize {
        self.variables.push(Variable { edge: Some((before, after)), ..Variable::default() });
        self.variables.len() - 1
    }

    /// `conditions` is not empty. Add every implication before solving.
    pub fn imply(&mut self, conditions: &[usize], options: &[usize]) {
        let mut clause: Clause = conditions.iter().map(|variable| 2 * variable + 1).collect();
        clause.dedup();
        for option in options {
            if conditions.contains(option) {
                return;
            }
            if options.len() > 8 || !clause.contains(&(2 * option)) {
                clause.push(2 * option);
            }
        }
        if let [only] = clause[..] {
            if self.value(only).is_none() {
                self.assign(only, None);
            }
            return;
        }
        for condition in conditions {
            self.variables[*condition].triggers.push(self.implications.len());
        }
        self.implications.push(clause.clone());
        self.add_clause(clause);
    }

    pub fn is_true(&self, variable: usize) -> bool {
        self.variables[variable].value == Some(true)
    }

    pub fn position(&self, event: usize) -> usize {
        self.order.position(event)
    }

    /// Makes as many of `goals` true as it can, preferring the earlier. `work` counts down, and at 0 no more are tried.
    pub fn solve(&mut self, goals: &[usize], work: &mut usize) {
        self.undo_to(0);
        self.next_goal = 0;
        let mut conflicts = vec![0; goals.len()];
        // The level at which the goal under way was decided.
        let mut goal_levels: Vec<usize> = Vec::new();
        loop {
            let Some(conflict) = self.propagate(work) else {
                if let Some(literal) = self.next_option() {
                    self.decide(literal);
                    continue;
                }
                let is_open =
                    |index: &usize| self.value(2 * goals[*index]).is_none() && conflicts[*index] < MAX_CONFLICTS;
                let Some(index) = (self.next_goal..goals.len()).find(is_open).filter(|_| *work > 0) else { return };
                self.next_goal = index;
                goal_levels.push(self.levels.len());
                self.decide(2 * goals[index]);
                continue;
            };
            // Leaving every goal out always works, so a conflict has a decision behind it.
            let Some(&goal_level) = goal_levels.last() else { return };
            let goal = self.levels[goal_level].next_goal;
            conflicts[goal] += 1;
            *work = work.saturating_sub(conflict.len());
            let (learnt, level) = self.analyse(conflict);
            if learnt[0] == 2 * goals[goal] + 1 || conflicts[goal] >= MAX_CONFLICTS || *work == 0 {
                // Jumping further back would only make the same decisions again.
                self.undo_to(goal_level);
                self.next_goal = goal + 1;
            } else {
                self.undo_to(level);
                let literal = learnt[0];
                let reason = (learnt.len() > 1).then(|| self.add_clause(learnt));
                self.assign(literal, reason);
            }
            goal_levels.truncate(goal_levels.partition_point(|level| *level < self.levels.len()));
        }
    }

    fn value(&self, literal: Literal) -> Option<bool> {
        self.variables[literal / 2].value.map(|value| value == literal.is_multiple_of(2))
    }

    fn watches(&mut self, literal: Literal) -> &mut Clauses {
        &mut self.variables[literal / 2].watches[literal % 2]
    }

    fn add_clause(&mut self, clause: Clause) -> usize {
        let index = self.clauses.len();
        self.watches(clause[0]).push(index);
        self.watches(clause[1]).push(index);
        self.clauses.push(clause);
        index
    }

    fn assign(&mut self, literal: Literal, reason: Option<usize>) {
        let variable = &mut self.variables[literal / 2];
        variable.value = Some(literal.is_multiple_of(2));
        variable.level = self.levels.len();
        variable.reason = reason;
        self.trail.push(literal);
    }

    fn decide(&mut self, literal: Literal) {
        self.levels.push(Level { trail: self.trail.len(), examined: self.examined, next_goal: self.next_goal });
        self.assign(literal, None);
    }

    fn undo_to(&mut self, level: usize) {
        let Some(&Level { trail, examined, next_goal }) = self.levels.get(level) else { return };
        for literal in self.trail.drain(trail..).rev() {
            let variable = &mut self.variables[literal / 2];
            variable.value = None;
            if let Some((before, after)) = variable.edge {
                self.order.remove(before, after, literal / 2);
            }
        }
        self.levels.truncate(level);
        self.propagated = trail;
        self.examined = examined;
        self.next_goal = next_goal;
    }

    /// An option for the first implication whose conditions hold and that has none yet.
    fn next_option(&mut self) -> Option<Literal> {
        while let Some(&literal) = self.trail.get(self.examined) {
            for &index in &self.variables[literal / 2].triggers {
                let clause = &self.implications[index];
                // What has no value is false, so a negated one counts as met.
                if clause.iter().any(|literal| self.value(*literal).unwrap_or(literal % 2 == 1)) {
                    continue;
                }
                let mut open = clause.iter().copied().filter(|literal| self.value(*literal).is_none());
                let fits = |literal: &Literal| {
                    self.variables[literal / 2]
                        .edge
                        .is_none_or(|(before, after)| self.position(before) < self.position(after))
                };
                return open.clone().find(fits).or_else(|| open.next());
            }
            self.examined += 1;
        }
        None
    }

    /// Gives a clause whose literals are all false, if it comes to one.
    fn propagate(&mut self, work: &mut usize) -> Option<Clause> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            *work = work.saturating_sub(1);
            if literal.is_multiple_of(2)
                && let Some((before, after)) = self.variables[literal / 2].edge
                && let Err(cycle) = self.order.insert(before, after, literal / 2, work)
            {
                return Some(cycle.into_iter().map(|variable| 2 * variable + 1).collect());
            }
            let falsified = literal ^ 1;
            let mut watching = std::mem::take(self.watches(falsified));
            *work = work.saturating_sub(watching.len());
            let mut conflict = None;
            watching.retain(|&mut index| conflict.is_some() || self.visit(index, falsified, &mut conflict));
            self.watches(falsified).append(&mut watching);
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Returns whether the clause goes on watching `falsified`.
    fn visit(&mut self, index: usize, falsified: Literal, conflict: &mut Option<Clause>) -> bool {
        if self.clauses[index][0] == falsified {
            self.clauses[index].swap(0, 1);
        }
        let clause = &self.clauses[index];
        let other = clause[0];
        if self.value(other) == Some(true) {
            return true;
        }
        if let Some(position) = (2..clause.len()).find(|position| self.value(clause[*position]) != Some(false)) {
            let literal = clause[position];
            self.clauses[index].swap(1, position);
            self.watches(literal).push(index);
            return false;
        }
        match self.value(other) {
            None => self.assign(other, Some(index)),
            _ => *conflict = Some(clause.clone()),
        }
        true
    }

    /// The clause at the first unique implication point, with that literal first, and the level at which it applies.
    fn analyse(&mut self, conflict: Clause) -> (Clause, usize) {
        let mut learnt = Clause::from_elem(usize::MAX, 1);
        let mut clause = conflict;
        let mut open = 0;
        let mut position = self.trail.len();
        loop {
            for literal in clause {
                let variable = &mut self.variables[literal / 2];
                if !variable.is_seen && variable.level > 0 && literal != learnt[0] ^ 1 {
                    variable.is_seen = true;
                    if variable.level == self.levels.len() {
                        open += 1;
                    } else {
                        learnt.push(literal);
                    }
                }
            }
            position =
                self.trail[..position].iter().rposition(|literal| self.variables[literal / 2].is_seen).unwrap_or(0);
            let variable = &mut self.variables[self.trail[position] / 2];
            variable.is_seen = false;
            learnt[0] = self.trail[position] ^ 1;
            open -= 1;
            match variable.reason {
                Some(reason) if open > 0 => clause = self.clauses[reason].clone(),
                _ => break,
            }
        }
        for literal in &learnt {
            self.variables[literal / 2].is_seen = false;
        }
        let level = |position: &usize| self.variables[learnt[*position] / 2].level;
        let Some(latest) = (1..learnt.len()).max_by_key(level) else { return (learnt, 0) };
        let level = level(&latest);
        learnt.swap(1, latest);
        (learnt, level)
    }
}
