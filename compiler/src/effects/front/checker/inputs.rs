//! Matches what is written in a node's brackets to its inputs.

use fwc_schemas::effects::graph::NodeInput;

use super::{Checker, Expression, Task};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, UNKNOWN_VARIANT};
use crate::diagnostics::suggest;
use crate::effects::front::codes::{CONFLICTING_INPUTS, MISSING_INPUT, TYPE_MISMATCH, UNKNOWN_SOCKET, WRONG_GRAPH};
use crate::effects::front::nodes::{self, Argument, Build, Fallback, Node, Role, Socket, SocketType, Value};
use crate::effects::front::syntax::{Authored, MAX_VALUES};
use crate::prelude::Place;
use crate::tree::Span;

/// A node whose inputs are being worked out.
pub(super) struct Pending<'s> {
    pub(super) node: &'static Node,
    pub(super) at: Expression<'s>,
    /// For each result that it waits for: the socket, what the result must fit, and where it is written.
    pub(super) arguments: Vec<(usize, SocketType, Span)>,
    /// A mistake has been reported. Its inputs are still checked.
    pub(super) is_broken: bool,
}

/// What an item of `forces` or `colliders` is handed by the one before it.
pub(in crate::effects::front) struct Pipe<'a> {
    pub(in crate::effects::front) role: Role,
    pub(in crate::effects::front) values: Vec<(&'static str, Value<'a>)>,
}

impl<'a> Pipe<'a> {
    pub(super) fn field(&self) -> &'static str {
        if self.role == Role::Force { "forces" } else { "colliders" }
    }

    pub(super) fn value(&self, name: &str) -> Option<Value<'a>> {
        self.values.iter().find(|(piped, _)| *piped == name).map(|(_, value)| value.clone())
    }
}

/// For each socket, what is written for it.
pub(super) type Given<'s> = Vec<Vec<Authored<'s>>>;

impl<'s, 'a> Checker<'_, 's, 'a> {
    /// Works out an item of `forces` or `colliders`, and says where it is written.
    pub(in crate::effects::front) fn piped(
        &mut self,
        index: usize,
        input: &'s NodeInput,
        graph: Place<'s>,
        pipe: &Pipe<'a>,
    ) -> (Value<'a>, Span) {
        let field = pipe.field();
        let expression = self.own(&format!("{field} {index}"), input, graph.field(field).index(index));
        let (written, at) = (expression.written, expression.written.span());
        let (name, inside) =
            written.call().map_or((written.word().unwrap_or_default(), None), |(name, inside)| (name, Some(inside)));
        match nodes::find(name) {
            Some(node) if node.role == pipe.role || matches!(node.build, Build::Subgraph) => {
                self.open(node, inside, expression, Some(pipe))
            }
            _ => {
                self.tasks.push(Task::Evaluate(expression));
                if !matches!(self.run(), Value::Unknown) {
                    let fitting =
                        nodes::all().filter(|node| node.role == pipe.role).map(|node| node.name).chain(["Subgraph"]);
                    self.error(TYPE_MISMATCH, at, format!("this cannot be one of the `{field}`"))
                        .help(format!("write one of these in the list itself: {}", suggest::listed(fitting, "or")));
                }
                self.give(Value::Unknown);
            }
        }
        (self.run(), at)
    }

    pub(super) fn open_list(&mut self, expression: Expression<'s>) {
        let combine = nodes::find("Combine").expect("the catalogue has Combine");
        self.plan(combine, Some(expression.written), expression, None, false);
    }

    pub(super) fn open(
        &mut self,
        node: &'static Node,
        inside: Option<Authored<'s>>,
        at: Expression<'s>,
        pipe: Option<&Pipe<'a>>,
    ) {
        self.nodes_built += 1;
        let misplaced = self.context.stage.filter(|&stage| !node.stages.allows(stage));
        if let Some(stage) = misplaced {
            let message = format!(
                "{} works only in {} graphs, and this is the {} graph",
                node.name,
                node.stages.describe(),
                stage.name()
            );
            self.error(WRONG_GRAPH, at.written.span(), message);
        }
        self.plan(node, inside, at, pipe, misplaced.is_some());
    }

    pub(super) fn stand_in(&mut self, node: &'static Node, user: &Node, socket: &Socket, at: Expression<'s>) {
        let Some(stage) = self.context.stage.filter(|&stage| !node.stages.allows(stage)) else {
            return self.plan(node, None, at, None, false);
        };
        let message = format!(
            "`{}` of {} defaults to {}, which the {} graph does not have",
            socket.name,
            user.name,
            node.name,
            stage.name()
        );
        self.error(WRONG_GRAPH, at.written.span(), message).label(format!("give it a `{}`", socket.name));
        self.give(Value::Unknown);
    }

    /// Queues the node's inputs, and then the node.
    fn plan(
        &mut self,
        node: &'static Node,
        inside: Option<Authored<'s>>,
        at: Expression<'s>,
        pipe: Option<&Pipe<'a>>,
        is_misplaced: bool,
    ) {
        let (given, is_well_formed) = self.sort(node, inside);
        let mut pending = Pending { node, at, arguments: Vec::new(), is_broken: is_misplaced || !is_well_formed };
        let missing: Vec<_> = node
            .sockets
            .iter()
            .zip(&given)
            .filter(|(socket, given)| given.is_empty() && socket.fallback == Fallback::Required)
            .collect();
        if !missing.is_empty() && is_well_formed {
            let names = suggest::listed(missing.iter().map(|(socket, _)| format!("`{}`", socket.name)), "and");
            self.error(MISSING_INPUT, at.written.span(), format!("{} needs {names}", node.name))
                .help(format!("it is written {}", node.signature()));
            pending.is_broken = true;
        }
        match &node.build {
            Build::Code(_) => {}
            _ if pending.is_broken => return self.give(Value::Unknown),
            Build::Read(state) => return self.read_state(state, at.written.span()),
            Build::Attribute => return self.read_attribute(given[0][0]),
            Build::Subgraph => return self.open_subgraph(&given, at, pipe),
        }

        let mut tasks = Vec::new();
        let region = node.socket("region").and_then(|index| given[index].first().copied());
        for (index, (socket, given)) in node.sockets.iter().zip(given).enumerate() {
            let mut add = |kind, span, task| {
                pending.arguments.push((index, kind, span));
                tasks.push(task);
            };
            if let Some(piped) = pipe.and_then(|pipe| self.take_from_pipe(pipe, socket.name, given.first())) {
                add(socket.kind, at.written.span(), Task::Give(Argument::Value(piped)));
                continue;
            }
            if given.is_empty()
                && !is_misplaced
                && let Some(task) = self.fall_back(node, socket, at)
            {
                add(socket.kind, at.written.span(), task);
            }
            for (nth, written) in given.into_iter().enumerate() {
                let expression = at.child(&format!("{} {nth}", socket.name), written);
                match socket.kind {
                    SocketType::Keys(values) => self.plan_keys(expression, *values, &mut add),
                    _ => add(socket.kind, written.span(), self.plan_input(node, socket, expression, region)),
                }
            }
        }
        self.tasks.push(Task::Build(pending));
        self.tasks.extend(tasks.into_iter().rev());
    }

    pub(super) fn take_from_pipe(
        &mut self,
        pipe: &Pipe<'a>,
        name: &str,
        written: Option<&Authored<'s>>,
    ) -> Option<Value<'a>> {
        let value = pipe.value(name)?;
        if let Some(written) = written {
            self.error(
                CONFLICTING_INPUTS,
                written.at.key(),
                format!("in `{}`, a node's `{name}` comes from the node before it", pipe.field()),
            )
            .help(format!("to set where the list starts, use the graph's own `{name}`"));
        }
        Some(value)
    }

    /// Returns whether all that is written has found a socket.
    fn sort(&mut self, node: &Node, inside: Option<Authored<'s>>) -> (Given<'s>, bool) {
        let mut given = vec![Vec::new(); node.sockets.len()];
        let Some(inside) = inside else { return (given, true) };
        let Some(fields) = inside.fields() else {
            let items = match inside.items() {
                Some(items) if node.positional => items,
                _ => vec![inside],
            };
            let most = if node.variadic { MAX_VALUES } else { given.len() };
            if let Some(extra) = items.get(most) {
                let code = if node.variadic { LIMIT_EXCEEDED } else { UNKNOWN_SOCKET };
                let message = format!("{} takes at most {most} values", node.name);
                self.error(
                    code,
                    extra.span(),
                    if most == 0 { format!("{} has no inputs", node.name) } else { message },
                )
                .help(format!("it is written {}", node.signature()));
                return (given, false);
            }
            for (index, item) in items.into_iter().enumerate() {
                given[index.min(node.sockets.len() - 1)].push(item);
            }
            return (given, true);
        };
        let mut is_well_formed = true;
        for (name, written) in fields.take(MAX_VALUES) {
            if let Some(index) = node.socket(name) {
                given[index].push(written);
                continue;
            }
            let finding =
                self.error(UNKNOWN_SOCKET, written.at.key(), format!("{} has no input named `{name}`", node.name));
            match suggest::nearest(name, node.sockets.iter().map(|socket| socket.name)) {
                Some(near) => finding.label(format!("did you mean `{near}`?")),
                None => finding.help(format!("it is written {}", node.signature())),
            };
            is_well_formed = false;
        }
        (given, is_well_formed)
    }

    fn fall_back(&self, user: &'static Node, socket: &'static Socket, at: Expression<'s>) -> Option<Task<'s, 'a>> {
        let give = |value: Value<'a>| Some(Task::Give(Argument::Value(value)));
        match socket.fallback {
            Fallback::Required | Fallback::Absent => None,
            Fallback::Numbers(numbers) => give(self.context.ir.numbers(numbers).into()),
            Fallback::Flag(flag) => give(self.context.ir.bool(flag).into()),
            Fallback::Word(word) => Some(Task::Give(Argument::Text(word.to_owned()))),
            Fallback::Node(name) => Some(Task::Default {
                node: nodes::find(name).expect("a default is in the catalogue"),
                user,
                socket,
                at,
            }),
        }
    }

    fn plan_input(
        &mut self,
        node: &Node,
        socket: &Socket,
        expression: Expression<'s>,
        region: Option<Authored<'s>>,
    ) -> Task<'s, 'a> {
        let written = expression.written;
        let what = || format!("`{}` of {}", socket.name, node.name);
        let argument = match socket.kind {
            SocketType::Choice(words) => self.choice(written, words, what),
            SocketType::Name => self.name(written, what).map(|name| Argument::Text(name.to_owned())),
            SocketType::Texture => self.name(written, what).and_then(|id| self.texture(id, written.span(), region)),
            SocketType::Model => self.name(written, what).and_then(|id| self.surface(id, written.span())),
            _ => return Task::Evaluate(expression),
        };
        Task::Give(argument.unwrap_or(Argument::Value(Value::Unknown)))
    }

    pub(super) fn name(&mut self, written: Authored<'s>, what: impl FnOnce() -> String) -> Option<&'s str> {
        if written.word().is_none() {
            self.error(TYPE_MISMATCH, written.span(), format!("{} takes a name in quotes", what()));
        }
        written.word().inspect(|name| self.count_name(name))
    }

    fn choice(&mut self, written: Authored<'s>, words: &[&str], what: impl FnOnce() -> String) -> Option<Argument<'a>> {
        let word = written.word().unwrap_or_default();
        if words.contains(&word) {
            return Some(Argument::Text(word.to_owned()));
        }
        self.error(UNKNOWN_VARIANT, written.span(), format!("{} is one of {}", what(), suggest::listed(words, "or")))
            .label = suggest::nearest(word, words.iter().copied()).map(|near| format!("did you mean {near}?"));
        None
    }

    /// Each key becomes its time, its value and, if it has one, its word.
    fn plan_keys(
        &mut self,
        expression: Expression<'s>,
        values: SocketType,
        add: &mut impl FnMut(SocketType, Span, Task<'s, 'a>),
    ) {
        let unknown = || Task::Give(Argument::Value(Value::Unknown));
        let (keys, at) = (expression.written.items().unwrap_or_default(), expression.written.span());
        if !(1..=MAX_VALUES).contains(&keys.len()) {
            let code = if keys.is_empty() { TYPE_MISMATCH } else { LIMIT_EXCEEDED };
            self.error(code, at, format!("a curve is a list of 1 to {MAX_VALUES} keys, such as [(0, 1), (1, 0)]"));
            return add(SocketType::Anything, at, unknown());
        }
        for (index, key) in keys.into_iter().enumerate() {
            let parts = key.items().unwrap_or_default();
            let [time, value, word @ ..] = &parts[..if parts.len() > 3 { 0 } else { parts.len() }] else {
                self.error(TYPE_MISMATCH, key.span(), "a key is (time, value) or (time, value, Smooth)");
                return add(SocketType::Anything, at, unknown());
            };
            add(SocketType::Float, time.span(), Task::Evaluate(expression.child("time", *time)));
            add(values, value.span(), Task::Evaluate(expression.child(&index.to_string(), *value)));
            for &word in word {
                let choice = self.choice(word, &["Sharp", "Smooth"], || "a key's third part".to_owned());
                add(SocketType::Anything, word.span(), choice.map_or_else(unknown, Task::Give));
            }
        }
    }
}
