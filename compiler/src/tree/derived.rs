//! Values that are written in terms of others: constants, arithmetic on an inherited number, and edits of a list.

use super::{Name, Node, Value, merge};

#[derive(Debug, Clone)]
pub enum Derived {
    Const(Name),
    /// `base` is the value that it was merged over.
    Arithmetic {
        operator: Operator,
        operand: Node,
        base: Option<Node>,
    },
    Edit {
        edit: ListEdit,
        base: Option<Node>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Times,
    Plus,
}

#[derive(Debug, Clone, Default)]
pub struct ListEdit {
    pub add: Vec<Node>,
    pub remove: Vec<Node>,
    pub change: Vec<Node>,
}

impl Derived {
    /// As an author writes it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Const(_) => "Const",
            Self::Arithmetic { operator: Operator::Times, .. } => "Times",
            Self::Arithmetic { operator: Operator::Plus, .. } => "Plus",
            Self::Edit { .. } => "Edit",
        }
    }

    pub fn base(&self) -> Option<&Node> {
        match self {
            Self::Const(_) => None,
            Self::Arithmetic { base, .. } | Self::Edit { base, .. } => base.as_ref(),
        }
    }

    /// This, laid over `under`. In a chain of changes, the first one is what works on `under`.
    pub(super) fn over(&self, under: &Node) -> Self {
        let mut derived = self.clone();
        if let Self::Arithmetic { base, .. } | Self::Edit { base, .. } = &mut derived {
            *base = Some(base.as_ref().map_or_else(|| under.clone(), |base| merge(under, base)));
        }
        derived
    }
}

impl Node {
    /// The `id` by which an edit names an entry of a list. It may be inside a variant.
    pub fn entry_id(&self) -> Option<&str> {
        match &self.value {
            Value::Variant(variant) => variant.payload.as_ref()?.entry_id(),
            _ => match &self.get("id")?.value {
                Value::Text(id) => Some(id),
                _ => None,
            },
        }
    }
}
