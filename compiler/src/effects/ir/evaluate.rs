//! Runs a program once. This is the reference that the other back ends are tested against.

use super::curve::Keys;
use super::op::{Id, Op, Word};
use super::{Input, Output, Program, Scalar};

/// What a program reads while it is evaluated. A closure from [`Input`] to [`Scalar`] is one.
pub trait Environment {
    /// The value of an input.
    fn input(&self, input: Input) -> Scalar;

    /// A float of the baked table.
    fn table(&self, _index: u32) -> f32 {
        0.0
    }

    /// A texture's linear colour at `uv`.
    fn sample(&self, _slot: u16, _uv: [f32; 2]) -> [f32; 4] {
        [1.0; 4]
    }
}

impl<F: Fn(Input) -> Scalar> Environment for F {
    fn input(&self, input: Input) -> Scalar {
        self(input)
    }
}

impl Program {
    /// The value of every output, in order.
    pub fn evaluate(&self, world: &impl Environment) -> Vec<(Output, Scalar)> {
        let mut words: Vec<Word> = Vec::with_capacity(self.ops.len());
        for &op in &self.ops {
            words.push(match op {
                Op::Number(_, word) => word,
                Op::Input(input) => world.input(input).word(),
                Op::Table(index) => world.table(words[index.index()].0).into(),
                Op::Channel(texel, channel) => {
                    let float = |id: Id| words[id.index()].float();
                    let channels = match self.ops[texel.index()] {
                        Op::Sample { slot, u, v, .. } => world.sample(slot, [u, v].map(float)),
                        Op::Query(query, _) => query.unanswered(),
                        Op::Curve { keys, t, .. } => {
                            [Keys::ending_at(keys, |id| self.ops[id.index()]).value_at(channel, float(t)); 4]
                        }
                        _ => unreachable!("only samples, queries and curves have channels"),
                    };
                    channels[usize::from(channel)].into()
                }
                _ => op.compute(|id| Some(words[id.index()])).unwrap_or(Word(0)),
            });
        }
        let value = |index: usize| words[index].scalar(self.ops[index].ty());
        self.outputs.iter().map(|&(output, id)| (output, value(id.index()))).collect()
    }
}
