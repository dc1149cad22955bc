//! A node with its inputs, however they are spelt.

use fwc_compiler::analysis::forms::{Node, Socket, find_node};

use crate::tree::{Literal, Step, Tree, field};

#[derive(Clone)]
pub struct Call {
    pub node: &'static Node,
    /// One for each socket, and then any more that a node such as `Add` has been given.
    pub inputs: Vec<Option<Literal>>,
    spelling: Spelling,
}

#[derive(Clone)]
enum Spelling {
    /// `Drag(2)`, or no brackets.
    First,
    /// `Mix(1, 2, Age)`
    InOrder,
    /// `Disc(outer: 2)`, with the sockets in this order.
    Named(Vec<usize>),
}

impl Call {
    pub fn new(node: &'static Node) -> Self {
        Self { node, inputs: vec![None; node.sockets.len()], spelling: Spelling::First }
    }

    /// `None` for anything but a node of the catalogue with inputs that it has.
    pub fn read(value: &Literal) -> Option<Self> {
        let Some((name, inside)) = value.as_variant() else { return Some(Self::new(find_node(value.as_word()?)?)) };
        let mut call = Self::new(find_node(name)?);
        if let Some(entries) = inside.as_entries() {
            let mut order = Vec::new();
            for (name, value) in entries.iter().filter(|(_, value)| *value != Literal::None) {
                let index = call.node.socket(name)?;
                call.inputs[index] = Some(value.clone());
                order.push(index);
            }
            call.spelling = Spelling::Named(order);
        } else if let Some(items) = inside.as_items().filter(|_| call.node.positional) {
            if items.len() > call.inputs.len() && !call.node.variadic {
                return None;
            }
            call.inputs.splice(..items.len().min(call.inputs.len()), items.iter().cloned().map(Some));
            call.spelling = Spelling::InOrder;
        } else {
            *call.inputs.first_mut()? = Some(inside.clone());
        }
        Some(call)
    }

    pub fn socket(&self, index: usize) -> &'static Socket {
        &self.node.sockets[index.min(self.node.sockets.len() - 1)]
    }

    pub fn input(&self, name: &str) -> Option<&Literal> {
        self.inputs[self.node.socket(name)?].as_ref()
    }

    /// From the node to where an input is written, or would be.
    pub fn steps(&self, index: usize) -> Vec<Step> {
        let inside = match self.spelling {
            Spelling::First if index == 0 => None,
            Spelling::InOrder => Some(Step::Item(index)),
            _ => Some(field(self.socket(index).name)),
        };
        [Step::Variant(self.node.name.into())].into_iter().chain(inside).collect()
    }

    /// In the spelling that it had, if that still serves, and otherwise in the shortest.
    pub fn write(&self) -> Literal {
        let given: Vec<_> =
            (0..).zip(&self.inputs).filter_map(|(index, value)| Some((index, value.clone()?))).collect();
        let sockets = self.node.sockets.len();
        let has_no_gaps = given.iter().enumerate().all(|(nth, (index, _))| nth == *index || nth >= sockets);
        let has_extras = given.last().is_some_and(|(index, _)| *index >= sockets);
        let order: &[usize] = if let Spelling::Named(order) = &self.spelling { order } else { &[] };
        let inside = match &given[..] {
            [] => None,
            // A list by itself would be read as the inputs in order.
            [(0, only)] if order.is_empty() && !(self.node.positional && only.as_items().is_some()) => {
                Some(only.clone())
            }
            [_, _, ..] if has_extras || self.node.positional && has_no_gaps && order.is_empty() => {
                Some(Literal::Tuple(given.into_iter().map(|(_, value)| value).collect()))
            }
            _ => {
                let mut named = given;
                named.sort_by_key(|(index, _)| order.iter().position(|it| it == index).unwrap_or(usize::MAX));
                Some(Literal::Fields(
                    named.into_iter().map(|(index, it)| (self.socket(index).name.into(), it)).collect(),
                ))
            }
        };
        Literal::Variant(self.node.name.into(), inside.map(Box::new))
    }
}
