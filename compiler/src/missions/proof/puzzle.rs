//! A campaign with everything taken out but facts, and the moves that change them.

use foldhash::HashMap;

use super::label::Label;
use crate::tree::Span;

/// A position in [`Puzzle::vertices`].
pub type Id = usize;

/// An edge, from what is needed to what needs it.
#[derive(Clone, Copy)]
pub struct Input {
    pub from: Id,
    pub weight: u32,
    /// Where an author asked for it.
    pub at: Option<Span>,
}

impl From<Id> for Input {
    fn from(from: Id) -> Self {
        Self { from, weight: 1, at: None }
    }
}

pub enum Role {
    /// Facts come in pairs, such as "set" and "clear". Its inputs are the moves that bring it about.
    Fact { opposite: Id, initial: bool },
    /// Holds while the weights of the inputs that hold add up to its `need`.
    Gate,
    /// A gate that can be played while it holds, which brings these facts about, in order.
    Move(Vec<Id>),
}

pub struct Vertex {
    pub role: Role,
    pub label: Label,
    pub need: u64,
    pub inputs: Vec<Input>,
    /// The gates and moves that it is an input of, with its weight in each.
    pub outputs: Vec<(Id, u32)>,
}

#[derive(Default)]
pub struct Puzzle {
    pub vertices: Vec<Vertex>,
    /// Vertices and edges: the work of one pass over it.
    pub size: usize,
}

/// The part of a puzzle that bears on one move.
pub struct Slice {
    pub puzzle: Puzzle,
    pub goal: Id,
    /// Each vertex's id in the whole.
    origin: Vec<Id>,
}

impl Slice {
    pub fn in_whole(&self, ids: &[Id]) -> Vec<Id> {
        ids.iter().map(|id| self.origin[*id]).collect()
    }
}

impl std::ops::Index<Id> for Puzzle {
    type Output = Vertex;

    fn index(&self, id: Id) -> &Vertex {
        &self.vertices[id]
    }
}

impl Puzzle {
    /// Adds a fact, which it returns, and its opposite.
    pub fn add_fact(&mut self, initial: bool, label: Label) -> Id {
        let id = self.vertices.len();
        self.push(Role::Fact { opposite: id + 1, initial }, label, 0);
        self.push(Role::Fact { opposite: id, initial: !initial }, label.opposite(), 0);
        id
    }

    pub fn add_gate(&mut self, need: u64, inputs: Vec<Input>) -> Id {
        let id = self.push(Role::Gate, Label::Plain, need);
        self.connect(id, inputs);
        id
    }

    /// Adds a move that needs all of `inputs`.
    pub fn add_move(&mut self, label: Label, inputs: Vec<Input>, effects: Vec<Id>) -> Id {
        let id = self.push(Role::Move(effects), label, inputs.len() as u64);
        self.connect(id, inputs);
        id
    }

    /// Lets a move be played at any time, so that what follows from its mistake stays quiet.
    pub fn waive(&mut self, id: Id) {
        self.vertices[id].need = 0;
    }

    fn push(&mut self, role: Role, label: Label, need: u64) -> Id {
        self.vertices.push(Vertex { role, label, need, inputs: Vec::new(), outputs: Vec::new() });
        self.size += 1;
        self.vertices.len() - 1
    }

    fn connect(&mut self, id: Id, inputs: Vec<Input>) {
        inputs.iter().for_each(|input| self.vertices[input.from].outputs.push((id, input.weight)));
        for position in 0..self.effects(id).len() {
            let effect = self.effects(id)[position];
            self.vertices[effect].inputs.push(id.into());
        }
        self.size += inputs.len() + self.effects(id).len();
        self.vertices[id].inputs = inputs;
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.vertices.len()
    }

    pub fn is_fact(&self, id: Id) -> bool {
        matches!(self[id].role, Role::Fact { .. })
    }

    pub fn is_move(&self, id: Id) -> bool {
        matches!(self[id].role, Role::Move(_))
    }

    /// What is not a fact is its own opposite.
    pub fn opposite(&self, id: Id) -> Id {
        if let Role::Fact { opposite, .. } = self[id].role { opposite } else { id }
    }

    pub fn effects(&self, id: Id) -> &[Id] {
        if let Role::Move(effects) = &self[id].role { effects } else { &[] }
    }

    /// Whether any move can end a fact that is needed.
    pub fn order_matters(&self) -> bool {
        self.ids()
            .any(|id| self.is_fact(id) && !self[id].outputs.is_empty() && !self[self.opposite(id)].inputs.is_empty())
    }

    /// Takes time in proportion to the slice, not to the whole.
    pub fn slice(&self, goal: Id) -> Slice {
        let inputs = |id: Id| if self.is_fact(id) || self[id].need > 0 { &self[id].inputs[..] } else { &[] };
        let (mut renamed, mut waiting) = (HashMap::default(), vec![goal]);
        while let Some(id) = waiting.pop() {
            if renamed.insert(id, 0).is_none() {
                waiting.extend(inputs(id).iter().map(|input| input.from));
            }
        }
        let mut origin: Vec<Id> = renamed.keys().flat_map(|id| [*id, self.opposite(*id)]).collect();
        origin.sort_unstable();
        origin.dedup();
        renamed.extend(origin.iter().copied().zip(0..));

        let mut puzzle = Self::default();
        for &id in &origin {
            let role = match &self[id].role {
                Role::Fact { opposite, initial } => Role::Fact { opposite: renamed[opposite], initial: *initial },
                Role::Gate => Role::Gate,
                Role::Move(effects) => {
                    Role::Move(effects.iter().filter_map(|fact| renamed.get(fact).copied()).collect())
                }
            };
            puzzle.push(role, self[id].label, self[id].need);
        }
        for (new, &id) in origin.iter().enumerate().filter(|(_, id)| !self.is_fact(**id)) {
            puzzle
                .connect(new, inputs(id).iter().map(|input| Input { from: renamed[&input.from], ..*input }).collect());
        }
        Slice { puzzle, goal: renamed[&goal], origin }
    }
}
