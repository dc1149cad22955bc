//! Expands a use of a subgraph in place, with a scope of its own.

use foldhash::HashMap;
use fwc_schemas::effects::graph::{SubgraphDef, SubgraphInput, ValueType};

use super::inputs::Given;
use super::{Checker, Expression, Pipe, Progress, Task};
use crate::diagnostics::suggest;
use crate::effects::front::codes::{MISSING_INPUT, TYPE_MISMATCH, UNKNOWN_SOCKET};
use crate::effects::front::nodes::{Argument, SocketType, Value};
use crate::effects::front::syntax::{Authored, MAX_VALUES, salted};
use crate::prelude::Place;
use crate::tree::Span;

/// One use of a subgraph.
pub(super) struct Use<'s> {
    id: &'s str,
    def: &'s SubgraphDef,
    defined_at: Place<'s>,
    at: Expression<'s>,
    /// The inputs that this use gives, by index, and where it gives them.
    given: Vec<(usize, Span)>,
    is_broken: bool,
}

pub(in crate::effects::front) fn input_kind(input: &SubgraphInput) -> SocketType {
    match input.r#type {
        None => SocketType::Anything,
        Some(ValueType::Float) => SocketType::Float,
        Some(ValueType::Vec2) => SocketType::Vec2,
        Some(ValueType::Vec3) => SocketType::Vec3,
        Some(ValueType::Color) => SocketType::Color,
        Some(ValueType::Bool) => SocketType::Bool,
        Some(ValueType::Mat3) => SocketType::Mat3,
        Some(ValueType::Mat4) => SocketType::Mat4,
    }
}

impl<'s, 'a> Checker<'_, 's, 'a> {
    /// `given` holds the node's `id` and `inputs`.
    pub(super) fn open_subgraph(&mut self, given: &Given<'s>, at: Expression<'s>, pipe: Option<&Pipe<'a>>) {
        let Some(mut used) = self.find_subgraph(given[0][0], at) else {
            self.has_failed = true;
            return self.give(Value::Unknown);
        };
        let written = self.written_inputs(given[1].first().copied(), &mut used);
        let (mut tasks, mut missing) = (Vec::new(), Vec::new());
        used.def.inputs.keys().for_each(|name| self.count_name(name));
        for (index, (name, input)) in used.def.inputs.iter().enumerate() {
            let written = written.get(name.as_str());
            if let Some(piped) = pipe.and_then(|pipe| self.take_from_pipe(pipe, name, written)) {
                used.given.push((index, at.written.span()));
                tasks.push(Task::Give(Argument::Value(piped)));
            } else if let Some(&written) = written {
                used.given.push((index, written.span()));
                tasks.push(Task::Evaluate(at.child(&format!("input {name}"), written)));
            } else if input.default.is_none() {
                missing.push(format!("`{name}`"));
            }
        }
        if !missing.is_empty() && !used.is_broken {
            self.error(
                MISSING_INPUT,
                at.written.span(),
                format!("the subgraph {:?} needs {}", used.id, suggest::listed(missing, "and")),
            );
            used.is_broken = true;
        }
        if let Some(pipe) = pipe
            && let Some((name, _)) = pipe.values.iter().find(|(name, _)| !used.def.inputs.contains_key(*name))
        {
            self.error(
                TYPE_MISMATCH,
                at.written.span(),
                format!("a subgraph in `{}` needs an input named `{name}`", pipe.field()),
            );
            used.is_broken = true;
        }
        self.tasks.push(Task::Enter(used));
        self.tasks.extend(tasks.into_iter().rev());
    }

    fn find_subgraph(&mut self, written: Authored<'s>, at: Expression<'s>) -> Option<Use<'s>> {
        let id = self.name(written, || "`id` of Subgraph".to_owned())?;
        let (def, defined_at) = self.library.subgraph(id, written.span())?;
        Some(Use { id, def, defined_at, at, given: Vec::new(), is_broken: false })
    }

    fn written_inputs(&mut self, inputs: Option<Authored<'s>>, used: &mut Use<'s>) -> HashMap<&'s str, Authored<'s>> {
        let mut found = HashMap::default();
        let Some(inputs) = inputs else { return found };
        let Some(entries) = inputs.entries() else {
            self.error(
                TYPE_MISMATCH,
                inputs.span(),
                "`inputs` of Subgraph takes values by name, such as {\"rate\": 3}",
            );
            used.is_broken = true;
            return found;
        };
        for (name, written) in entries.take(MAX_VALUES) {
            if !used.def.inputs.contains_key(name) {
                self.error(
                    UNKNOWN_SOCKET,
                    written.at.key(),
                    format!("the subgraph {:?} has no input named `{name}`", used.id),
                )
                .suggest(name, used.def.inputs.keys().map(String::as_str));
                used.is_broken = true;
            }
            found.insert(name, written);
        }
        found
    }

    /// The use's inputs are on the stack. Queues the subgraph's outputs.
    pub(super) fn enter(&mut self, used: Use<'s>) {
        let (def, scope) = (used.def, self.scopes.len());
        let mut names = HashMap::default();
        let mut is_broken = used.is_broken;
        for &(index, at) in used.given.iter().rev() {
            let Some((name, input)) = def.inputs.get_index(index) else { continue };
            let given = self.take();
            let value = self.fit(given, input_kind(input), at, || format!("`{name}` of the subgraph {:?}", used.id));
            is_broken |= value.is_unknown();
            names.insert(name.as_str(), self.add_slot(name, SocketType::Anything, Progress::Done(value)));
        }
        // A subgraph that is checked by itself leaves others to their own checks, which also report circles.
        if is_broken || self.context.stage.is_none() {
            return self.give(Value::Unknown);
        }
        if !self.expanding.insert(used.id) {
            self.has_failed = true;
            return self.give(Value::Unknown);
        }
        self.outermost_use.get_or_insert(used.at.written.span());

        let inside = |step: String, value, at| Expression {
            written: Authored { value, at },
            scope,
            salt: salted(used.at.salt, &step),
        };
        for (name, input) in &def.inputs {
            if let (false, Some(default)) = (names.contains_key(name.as_str()), &input.default) {
                let expression = inside(
                    format!("default {name}"),
                    &default.0,
                    used.defined_at.field("inputs").field(name).field("default"),
                );
                names.insert(name, self.add_slot(name, input_kind(input), Progress::Waiting(expression)));
            }
        }
        self.scopes.push(names);
        self.declare_nodes(&def.nodes, used.defined_at, scope, used.at.salt);

        let main =
            def.output.iter().map(|output| inside("output".to_owned(), &output.0, used.defined_at.field("output")));
        let named = def.outputs.iter().map(|(name, output)| {
            inside(format!("output {name}"), &output.0, used.defined_at.field("outputs").field(name))
        });
        let outputs: Vec<_> = main.chain(named).map(Task::Evaluate).collect();
        def.outputs.keys().for_each(|name| self.count_name(name));
        self.tasks.push(Task::Leave(used));
        self.tasks.extend(outputs.into_iter().rev());
    }

    pub(super) fn leave(&mut self, used: &Use<'s>) {
        self.expanding.remove(used.id);
        if self.expanding.is_empty() {
            self.outermost_use = None;
        }
        if used.def.outputs.is_empty() {
            return;
        }
        let names = used.def.output.iter().map(|_| "output").chain(used.def.outputs.keys().map(String::as_str));
        // Outputs do not nest, so that no depth of subgraphs makes a deep value.
        let mut outputs: Vec<_> = names.rev().map(|name| (name.to_owned(), self.take().single())).collect();
        outputs.reverse();
        self.give(Value::Outputs(outputs.into()));
    }
}
