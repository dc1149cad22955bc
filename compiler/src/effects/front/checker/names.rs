//! Wires: from a name to the value that it stands for.

use fwc_schemas::effects::graph::{NamedInputs, NodeInput};

use super::{Checker, Expression, Progress, Slot, Task};
use crate::color::parse_color;
use crate::diagnostics::suggest;
use crate::effects::front::codes::{BAD_COLOR, GRAPH_CYCLE, UNKNOWN_ATTRIBUTE, UNKNOWN_NODE};
use crate::effects::front::nodes::{self, SocketType, Stage, State, Value};
use crate::effects::front::syntax::{Authored, bad_color, salted};
use crate::effects::ir::Attribute;
use crate::prelude::Place;
use crate::tree::Span;

/// Searching a huge graph for a near name at each of its mistakes would take quadratic time.
const MAX_NAMES_SEARCHED: usize = 500;

impl<'s, 'a> Checker<'_, 's, 'a> {
    /// `at` is the graph that holds `nodes`.
    pub(super) fn declare_nodes(
        &mut self,
        nodes: &'s NamedInputs,
        at: Place<'s>,
        scope: usize,
        salt: u32,
    ) -> Vec<(Slot, Span)> {
        if nodes.len() > self.budget.max_nodes {
            self.nodes_built += nodes.len();
            return Vec::new();
        }
        let declare = |((name, input), at): ((&'s String, &'s NodeInput), Place<'s>)| {
            let written = Authored { value: &input.0, at };
            let slot = self.add_slot(
                name,
                SocketType::Anything,
                Progress::Waiting(Expression { written, scope, salt: salted(salt, name) }),
            );
            self.scopes[scope].insert(name, slot);
            (slot, written.at.key().span())
        };
        nodes.iter().zip(at.field("nodes").fields()).map(declare).collect()
    }

    /// Lets a subgraph that is checked by itself wire to one of its inputs.
    pub(in crate::effects::front) fn name_value(&mut self, name: &'s str, value: Value<'a>) {
        let slot = self.add_slot(name, SocketType::Anything, Progress::Done(value));
        self.scopes[0].insert(name, slot);
    }

    /// A word is a colour, a named node or a node with no inputs, and then any parts after dots.
    pub(super) fn resolve(&mut self, word: &'s str, expression: Expression<'s>) {
        let (names, at) = (&self.scopes[expression.scope], expression.written.span());
        if let Some(&slot) = names.get(word) {
            return self.tasks.push(Task::Read(slot, at));
        }
        if word.starts_with('#') {
            return match parse_color(word) {
                Some(color) => self.give(self.context.ir.numbers(&color)),
                None => {
                    self.error(BAD_COLOR, at, bad_color(word));
                    self.give(Value::Unknown);
                }
            };
        }
        let mut steps = word.split('.');
        let head = steps.next().unwrap_or_default();
        let named = names.get(head).copied();
        self.tasks.extend(steps.rev().map(|part| Task::Part(part, at)));
        match (named, nodes::find(head)) {
            (Some(slot), _) => self.tasks.push(Task::Read(slot, at)),
            (None, Some(node)) => self.open(node, None, expression, None),
            (None, None) => self.unknown_node(head, expression),
        }
    }

    pub(super) fn unknown_node(&mut self, name: &str, expression: Expression<'s>) {
        self.nodes_built += 1;
        let own = self.scopes[expression.scope].keys().copied();
        let own: Vec<&str> = if own.len() <= MAX_NAMES_SEARCHED && expression.written.word().is_some() {
            own.collect()
        } else {
            Vec::new()
        };
        let is_parameter =
            self.context.parameters.is_some_and(|all| all.list.iter().any(|parameter| parameter.name == name));
        let label = if is_parameter {
            Some(format!("for the parameter, write Parameter({name:?})"))
        } else if name != Attribute::VELOCITY && self.states.contains_key(&State::Attribute(name.to_owned())) {
            Some(format!("for the attribute, write Attribute({name:?})"))
        } else if let Some(near) = suggest::nearest(name, own) {
            Some(format!("did you mean {near:?}?"))
        } else {
            // A slip is seldom in the first letter, and short names such as Sin and Line are otherwise as near.
            let names = || nodes::all().map(|node| node.name);
            suggest::nearest(name, names().filter(|known| name.starts_with(&known[..1])))
                .or_else(|| suggest::nearest(name, names()))
                .map(|near| format!("did you mean {near}?"))
        };
        self.error(UNKNOWN_NODE, expression.written.span(), format!("no node is named {name:?}")).label = label;
        self.give(Value::Unknown);
    }

    pub(super) fn start_reading(&mut self, slot: Slot, at: Span) {
        match self.slots[slot.0].progress {
            Progress::Done(ref value) => self.give(value.clone()),
            Progress::Waiting(expression) => {
                self.slots[slot.0].progress = Progress::Running(expression.written.span());
                self.tasks.extend([Task::Store(slot), Task::Evaluate(expression)]);
            }
            Progress::Running(_) => {
                let running = self.tasks.iter().filter_map(|task| match task {
                    Task::Store(running) => Some(*running),
                    _ => None,
                });
                let circle: Vec<Slot> = running.skip_while(|&running| running != slot).chain([slot]).collect();
                let path = suggest::path(circle.iter().map(|slot| self.slots[slot.0].name));
                let is_position = self.states.get(&State::Position) == Some(&slot);
                self.error(GRAPH_CYCLE, at, format!("a node needs its own result: {path}")).help =
                    is_position.then(|| {
                        "nodes such as Radial and Noise read the position unless they are given a point".to_owned()
                    });
                // Other wires into the same circle are the same mistake.
                for slot in circle {
                    self.slots[slot.0].progress = Progress::Done(Value::Unknown);
                }
                self.give(Value::Unknown);
            }
        }
    }

    pub(super) fn store(&mut self, slot: Slot) {
        let (mut value, named) = (self.take(), &self.slots[slot.0]);
        if let (Progress::Running(at), name, kind) = (&named.progress, named.name, named.kind) {
            value = self.fit(value, kind, *at, || format!("`{name}`"));
        }
        self.slots[slot.0].progress = Progress::Done(value.clone());
        self.give(value);
    }

    pub(super) fn read_state(&mut self, state: &State, at: Span) {
        if let Some(&slot) = self.states.get(state) {
            return self.tasks.push(Task::Read(slot, at));
        }
        match state {
            _ if self.context.stage.is_none() => {}
            State::Attribute(name) => self.unknown_attribute(name, at),
            _ => {
                self.error(
                    GRAPH_CYCLE,
                    at,
                    format!("{state:?} is the result of the step, so it cannot be part of the step"),
                )
                .help("use it in `attributes`, `kill` or `hit`");
            }
        }
        self.give(Value::Unknown);
    }

    fn unknown_attribute(&mut self, name: &str, at: Span) {
        let known = self.states.keys().filter_map(|state| match state {
            State::Attribute(known) => Some(known.as_str()),
            _ => None,
        });
        let label = suggest::nearest(name, known).map(|near| format!("did you mean {near:?}?"));
        let (message, label) = match self.context.stage {
            Some(Stage::Update) if self.late_attributes.contains(&name) => {
                (format!("the attribute {name:?} has no starting value"), None)
            }
            _ => (format!("the attribute {name:?} is read but never written"), label),
        };
        let field = if name == Attribute::VELOCITY { "`velocity`" } else { "`attributes`" };
        let finding = self.error(UNKNOWN_ATTRIBUTE, at, message);
        match label {
            Some(label) => finding.label(label),
            None => finding.help(format!("give it a value in the spawn graph's {field}")),
        };
    }
}
