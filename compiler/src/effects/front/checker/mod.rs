//! Checks one graph and builds its IR in a single walk.
//!
//! Named nodes and subgraphs can chain as deep as an author likes, so the walk keeps its own stacks:
//! one of tasks and one of their results. A mistake is reported and becomes [`Value::Unknown`], which
//! fits everywhere, so the walk goes on to the next independent one.

mod build;
mod doubts;
mod expand;
mod inputs;
mod names;

use foldhash::{HashMap, HashSet};
use fwc_runtime::effects::format::SurfaceRecord;
use fwc_schemas::Dynamic;
use fwc_schemas::effects::graph::{NamedInputs, NodeInput};

use self::expand::Use;
pub(super) use self::expand::input_kind;
use self::inputs::Pending;
pub(super) use self::inputs::Pipe;
use super::budget::{GraphBudget, Size};
use super::codes::{TYPE_MISMATCH, UNKNOWN_SOCKET, UNREACHABLE_NODE};
use super::library::Library;
use super::syntax::{Authored, salted};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, NOT_FINITE};
use crate::diagnostics::{Code, Finding};
use crate::effects::front::nodes::{
    self, Argument, GraphContext, Node, Socket, SocketType, Stage, State, Surface, Value,
};
use crate::prelude::Place;
use crate::tree::Span;

/// What is not a node, such as a long chain of names or a list of keys, counts as one for this many tasks.
const TASKS_IN_NODE: usize = 40;
/// A name is hashed or copied at each use of its subgraph, and counts as a task for this many bytes.
const BYTES_IN_TASK: usize = 16;
/// A subgraph repeats its mistakes at each use, and looking for near names is slow.
const MAX_MISTAKES: usize = 200;

/// A value to work out.
#[derive(Clone, Copy)]
struct Expression<'s> {
    written: Authored<'s>,
    scope: usize,
    salt: u32,
}

impl<'s> Expression<'s> {
    fn child(self, step: &str, written: Authored<'s>) -> Self {
        Expression { written, scope: self.scope, salt: salted(self.salt, step) }
    }
}

/// Each task leaves one result, or changes the last.
enum Task<'s, 'a> {
    Evaluate(Expression<'s>),
    Give(Argument<'a>),
    /// The node that stands in for an input that `user` was not given.
    Default {
        node: &'static Node,
        user: &'static Node,
        socket: &'static Socket,
        at: Expression<'s>,
    },
    Read(Slot, Span),
    Store(Slot),
    Part(&'s str, Span),
    Build(Pending<'s>),
    Enter(Use<'s>),
    Leave(Use<'s>),
}

/// A value with a name, worked out at most once: a named node, an output, or an input of a subgraph.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot(usize);

struct Named<'s, 'a> {
    name: &'s str,
    kind: SocketType,
    progress: Progress<'s, 'a>,
}

enum Progress<'s, 'a> {
    Waiting(Expression<'s>),
    Running(Span),
    Done(Value<'a>),
}

pub(super) struct Checker<'c, 's, 'a> {
    library: &'c mut dyn Library<'s>,
    budget: &'c GraphBudget,
    pub(super) context: GraphContext<'a>,
    /// Where the graph is written.
    at: Place<'s>,
    salt: u32,
    /// The graph's own names come first, then those of each use of a subgraph.
    scopes: Vec<HashMap<&'s str, Slot>>,
    slots: Vec<Named<'s, 'a>>,
    /// The graph's own named nodes, and where their names are.
    own_nodes: Vec<(Slot, Span)>,
    states: HashMap<State, Slot>,
    /// Attributes that only this update graph writes, so that it cannot read them.
    pub(super) late_attributes: Vec<&'s str>,
    tasks: Vec<Task<'s, 'a>>,
    results: Vec<Argument<'a>>,
    /// The subgraphs being expanded, and where the outermost is used.
    expanding: HashSet<&'s str>,
    outermost_use: Option<Span>,
    /// The model whose vertices start the table.
    pub(super) first_surface: Option<SurfaceRecord>,
    pub(super) table: Vec<f32>,
    surfaces: HashMap<&'s str, Surface>,
    nodes_built: usize,
    tasks_done: usize,
    triangles: usize,
    mistakes: usize,
    has_given_up: bool,
    has_doubted_color: bool,
    has_failed: bool,
}

impl<'c, 's, 'a> Checker<'c, 's, 'a> {
    pub(super) fn new(
        library: &'c mut dyn Library<'s>,
        budget: &'c GraphBudget,
        context: GraphContext<'a>,
        nodes: &'s NamedInputs,
        at: Place<'s>,
    ) -> Self {
        let mut checker = Checker {
            library,
            budget,
            salt: salted(0, context.stage.map_or("", Stage::name)),
            context,
            at,
            scopes: vec![HashMap::default()],
            slots: Vec::new(),
            own_nodes: Vec::new(),
            states: HashMap::default(),
            late_attributes: Vec::new(),
            tasks: Vec::new(),
            results: Vec::new(),
            expanding: HashSet::default(),
            outermost_use: None,
            first_surface: None,
            table: Vec::new(),
            surfaces: HashMap::default(),
            nodes_built: 0,
            tasks_done: 0,
            triangles: 0,
            mistakes: 0,
            has_given_up: budget.is_used_up(),
            has_doubted_color: false,
            has_failed: budget.is_used_up(),
        };
        checker.own_nodes = checker.declare_nodes(nodes, at, 0, checker.salt);
        checker
    }

    pub(super) fn error(&mut self, code: Code, at: impl Into<Span>, message: impl Into<String>) -> &mut Finding {
        self.has_failed = true;
        self.mistakes += 1;
        let finding = self.library.error(code, at.into(), message.into());
        if let Some(outermost) = self.outermost_use {
            finding.also(outermost, "in this use of a subgraph");
        }
        finding
    }

    /// Declares an output of the graph without working it out, so that others may read it first.
    pub(super) fn declare(&mut self, name: &'s str, input: &'s NodeInput, at: Place<'s>, kind: SocketType) -> Slot {
        let expression = self.own(&format!("output {name}"), input, at);
        self.add_slot(name, kind, Progress::Waiting(expression))
    }

    /// Works out the field `name` of the graph, if it is written.
    pub(super) fn output(
        &mut self,
        name: &'s str,
        input: Option<&'s NodeInput>,
        kind: SocketType,
    ) -> Option<Value<'a>> {
        let slot = self.declare(name, input?, self.at.field(name), kind);
        Some(self.read(slot))
    }

    pub(super) fn read(&mut self, slot: Slot) -> Value<'a> {
        self.tasks.push(Task::Read(slot, self.at.span()));
        self.run()
    }

    /// Says what nodes such as `Position` and `Attribute` read.
    pub(super) fn bind(&mut self, state: State, slot: Slot) {
        self.states.insert(state, slot);
    }

    pub(super) fn provide(&mut self, state: State, value: Value<'a>) {
        let slot = self.fixed(value);
        self.bind(state, slot);
    }

    pub(super) fn fixed(&mut self, value: Value<'a>) -> Slot {
        self.add_slot("", SocketType::Anything, Progress::Done(value))
    }

    /// Checks the named nodes that no output needed. Returns whether the graph is free of mistakes.
    pub(super) fn finish(&mut self) -> bool {
        let is_waiting = |slot: Slot| matches!(self.slots[slot.0].progress, Progress::Waiting(_));
        let unreached: Vec<_> = self.own_nodes.iter().copied().filter(|&(slot, _)| is_waiting(slot)).collect();
        let (table_floats, inherited) = (self.table.len(), self.context.inherits.len());
        for &(slot, _) in &unreached {
            self.read(slot);
        }
        // The outputs may have added operations since the last task.
        self.is_within_limits();
        self.budget.spend(self.size());
        self.table.truncate(table_floats);
        self.context.inherits.truncate(inherited);
        if self.context.ir.take_overflow() {
            self.error(NOT_FINITE, self.at, "this graph's outputs combine into a number too large for a shader");
        }
        // A mistake may be what cut them off.
        if self.has_failed {
            return false;
        }
        for (slot, at) in unreached {
            let message = format!("no output depends on the node {:?}", self.slots[slot.0].name);
            self.library.warning(UNREACHABLE_NODE, at, message).help("wire it to an output, or remove it");
        }
        true
    }

    fn own(&self, step: &str, input: &'s NodeInput, at: Place<'s>) -> Expression<'s> {
        Expression { written: Authored { value: &input.0, at }, scope: 0, salt: salted(self.salt, step) }
    }

    fn add_slot(&mut self, name: &'s str, kind: SocketType, progress: Progress<'s, 'a>) -> Slot {
        self.count_name(name);
        self.slots.push(Named { name, kind, progress });
        Slot(self.slots.len() - 1)
    }

    /// Works until the stack is empty, and returns the one result that is left.
    fn run(&mut self) -> Value<'a> {
        while self.is_within_limits()
            && let Some(task) = self.tasks.pop()
        {
            self.tasks_done += 1;
            match task {
                Task::Evaluate(expression) => self.evaluate(expression),
                Task::Give(argument) => self.results.push(argument),
                Task::Default { node, user, socket, at } => self.stand_in(node, user, socket, at),
                Task::Read(slot, at) => self.start_reading(slot, at),
                Task::Store(slot) => self.store(slot),
                Task::Part(name, at) => {
                    let whole = self.take();
                    let part = self.part(&whole, name, at);
                    self.give(part);
                }
                Task::Build(pending) => {
                    let value = self.build(&pending);
                    self.give(value);
                }
                Task::Enter(used) => self.enter(used),
                Task::Leave(used) => self.leave(&used),
            }
        }
        if self.has_given_up {
            self.tasks.clear();
            self.results.clear();
        }
        self.take()
    }

    fn count_name(&mut self, name: &str) {
        self.tasks_done += 1 + name.len() / BYTES_IN_TASK;
    }

    fn size(&self) -> Size {
        let nodes = self.nodes_built.max(self.tasks_done / TASKS_IN_NODE);
        Size { nodes, operations: self.context.ir.len(), triangles: self.triangles }
    }

    fn is_within_limits(&mut self) -> bool {
        self.has_given_up |= self.mistakes >= MAX_MISTAKES;
        if !self.has_given_up
            && let Some(message) = self.budget.refusal(self.size())
        {
            self.has_given_up = true;
            self.error(LIMIT_EXCEEDED, self.at, message);
        }
        !self.has_given_up
    }

    fn give(&mut self, value: impl Into<Value<'a>>) {
        self.results.push(Argument::Value(value.into()));
    }

    fn take(&mut self) -> Value<'a> {
        match self.results.pop() {
            Some(Argument::Value(value)) => value,
            _ => Value::Unknown,
        }
    }

    fn evaluate(&mut self, expression: Expression<'s>) {
        let (written, ir) = (expression.written, self.context.ir);
        if let Some(word) = written.word() {
            self.count_name(word);
            return self.resolve(word, expression);
        }
        if let Some((name, inside)) = written.call() {
            return match nodes::find(name) {
                Some(node) => self.open(node, Some(inside), expression, None),
                None => self.unknown_node(name, expression),
            };
        }
        match *written.value {
            Dynamic::Bool(flag) => self.give(ir.bool(flag)),
            Dynamic::Number(number) if (number as f32).is_finite() => self.give(ir.number(number as f32)),
            Dynamic::Number(number) => {
                self.error(
                    NOT_FINITE,
                    written.span(),
                    format!("{number:e} is too large for a shader, whose numbers end at 3.4e38"),
                );
                self.give(Value::Unknown);
            }
            Dynamic::List(ref items) if !items.is_empty() => self.open_list(expression),
            _ => {
                self.error(TYPE_MISMATCH, written.span(), "this is not a value")
                    .help("write a number, a list of them, a colour such as \"#ff8040\", a node, or a node's name");
                self.give(Value::Unknown);
            }
        }
    }

    pub(super) fn part(&mut self, value: &Value<'a>, name: &str, at: Span) -> Value<'a> {
        value.part(name).unwrap_or_else(|help| {
            self.error(UNKNOWN_SOCKET, at, format!("this value has no part named {name:?}")).help(help);
            Value::Unknown
        })
    }

    /// `what` names the input, such as "`k` of Drag".
    pub(super) fn fit(
        &mut self,
        value: Value<'a>,
        kind: SocketType,
        at: Span,
        what: impl FnOnce() -> String,
    ) -> Value<'a> {
        if matches!(kind, SocketType::Color | SocketType::Rgb) {
            self.doubt_color(&value, at);
        }
        value.clone().fit(kind).unwrap_or_else(|wanted| {
            let found = match (kind, value.numbers().and_then(|numbers| numbers.known()).as_deref()) {
                (SocketType::Whole(..), Some([number])) => number.to_string(),
                (SocketType::Flag, _) if value.bool().is_some() => "known only while playing".to_owned(),
                (SocketType::Whole(..), None) if value.describe() == "a float" => "known only while playing".to_owned(),
                _ => value.describe().to_owned(),
            };
            self.error(TYPE_MISMATCH, at, format!("{} takes {wanted}, but this is {found}", what()));
            Value::Unknown
        })
    }
}
