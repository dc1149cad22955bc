//! From a graph to cards and wires, placed so that text needs no coordinates.
//!
//! The graph's outputs are on the right. Each card is one column left of its furthest user, as near to level with that
//! user's input as the cards above and below it allow.

use std::collections::HashMap;

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use fwc_compiler::analysis::forms::SocketType;

use crate::graph::{Address, Input, Port, Scope, Slot, Type};
use crate::ports::{self, Ramp};
use crate::tree::{Literal, Step, field, joined, key, text};
use crate::widgets::ROW;

pub const HEADER: f32 = 24.0;
const WIDTH: f32 = 208.0;
const GAP: Vec2 = vec2(40.0, 12.0);
/// Wires that go round in a circle would push their cards left for ever.
const MAX_COLUMNS: usize = 200;

pub struct Card {
    /// Empty for the graph's outputs.
    pub address: Address,
    /// From the graph to where it is written.
    pub steps: Vec<Step>,
    /// The one that it is in.
    pub port: Port,
    pub value: Option<Literal>,
    pub title: String,
    /// For a named node.
    pub name: Option<String>,
    pub rows: Vec<Row>,
    /// Whether it has inputs that are shown only on request.
    pub has_more: bool,
    /// Its only output has no name.
    pub outputs: Vec<(Option<String>, Type)>,
    pub rect: Rect,
}

pub struct Row {
    pub address: Address,
    pub port: Port,
    pub value: Option<Literal>,
    /// The card that is wired to it, and the part of it that it takes.
    pub source: Option<(usize, Option<String>)>,
    /// From the top of its card.
    top: f32,
    height: f32,
}

impl Card {
    pub fn row_rect(&self, row: &Row) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(0.0, row.top), vec2(WIDTH, row.height))
    }

    /// The only output is level with the title. Several have rows of their own.
    pub fn output_pin(&self, part: Option<&str>) -> Pos2 {
        let index = self.outputs.iter().position(|(name, _)| name.is_some() && name.as_deref() == part);
        let below =
            if self.outputs.len() > 1 { HEADER + ROW * (index.unwrap_or(0) as f32 + 0.5) } else { HEADER / 2.0 };
        pos2(self.rect.right(), self.rect.top() + below)
    }
}

struct Builder<'a> {
    scope: &'a Scope<'a>,
    is_expanded: &'a dyn Fn(&[Slot]) -> bool,
    cards: Vec<Card>,
    named: HashMap<String, usize>,
}

/// The first card holds the graph's outputs, and has its top left corner at the origin.
pub fn lay_out(scope: &Scope, title: &str, is_expanded: &dyn Fn(&[Slot]) -> bool) -> Vec<Card> {
    let mut builder = Builder { scope, is_expanded, cards: Vec::new(), named: HashMap::new() };
    builder.add(Vec::new(), Vec::new(), Port::new(title, "", SocketType::Anything), None);
    for (name, _) in crate::tree::Tree::map(scope.graph, "inputs") {
        let steps = vec![field("inputs"), key(name)];
        let card =
            builder.add(vec![Slot::Path(steps.clone())], steps, Port::new("Input", "", SocketType::Anything), None);
        builder.cards[card].outputs = vec![(None, scope.type_of(&text(name)))];
        builder.name(card, name);
    }
    let first_node = builder.cards.len();
    for Input { slot, port, value, steps } in scope.named_nodes() {
        let name = port.label.clone();
        let card = builder.add(vec![slot], steps, port, value);
        builder.name(card, &name);
    }
    let named = first_node..builder.cards.len();
    builder.fill(0, scope.outputs());
    for card in named {
        builder.fill_node(card);
    }
    place(&mut builder.cards);
    builder.cards
}

impl Builder<'_> {
    fn add(&mut self, address: Address, steps: Vec<Step>, port: Port, value: Option<Literal>) -> usize {
        let outputs = value.as_ref().filter(|_| port.takes_wires()).map_or(Vec::new(), |value| {
            let named = self.scope.named_outputs(value);
            if named.len() > 1 {
                named.into_iter().map(|(name, it)| (Some(name), it)).collect()
            } else {
                vec![(None, self.scope.type_of(value))]
            }
        });
        let title = value.as_ref().filter(|_| port.takes_wires()).map_or(port.label.as_str(), ports::title).into();
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, HEADER + 4.0));
        self.cards.push(Card {
            address,
            steps,
            port,
            value,
            title,
            name: None,
            rows: Vec::new(),
            has_more: false,
            outputs,
            rect,
        });
        self.cards.len() - 1
    }

    fn name(&mut self, card: usize, name: &str) {
        self.named.insert(name.into(), card);
        self.cards[card].name = Some(name.into());
    }

    fn fill_node(&mut self, card: usize) {
        let Card { port, value: Some(value), address, .. } = &self.cards[card] else { return };
        let inputs = self.scope.inputs(port, value);
        if !inputs.is_empty() || self.scope.call(value).is_some() {
            return self.fill(card, inputs);
        }
        // A name for a plain value or a wire.
        let (address, value) = (address.clone(), Some(value.clone()));
        let port = Port { label: "value".into(), ..port.clone() };
        self.cards[card].title = "Value".into();
        self.cards[card].rect.set_height(HEADER + 2.0);
        self.add_row(card, address, Vec::new(), port, value);
    }

    fn fill(&mut self, card: usize, inputs: Vec<Input>) {
        let is_usual = |index: usize| match card {
            0 => {
                let Input { port, value, .. } = &inputs[index];
                let is_spawn = self.scope.stage == Some(fwc_compiler::analysis::forms::Stage::Spawn);
                let is_offered = ["size", "output"].contains(&port.label.as_str()) || is_spawn && port.label != "end";
                value.is_some() || port.is_required || port.label.contains(' ') || is_offered
            }
            _ => ports::is_usual(&inputs, index),
        };
        let usual: Vec<_> = (0..inputs.len()).map(is_usual).collect();
        let (address, steps) = (self.cards[card].address.clone(), self.cards[card].steps.clone());
        let (is_expanded, outputs) = ((self.is_expanded)(&address), self.cards[card].outputs.len());
        self.cards[card].has_more = usual.contains(&false);
        self.cards[card].rect.set_height(HEADER + 2.0 + if outputs > 1 { outputs as f32 * ROW } else { 0.0 });
        for (input, _) in inputs.into_iter().zip(usual).filter(|(_, is_usual)| is_expanded || *is_usual) {
            let address = address.iter().cloned().chain([input.slot]).collect();
            self.add_row(card, address, joined(&steps, input.steps), input.port, input.value);
        }
        self.cards[card].rect.max.y += 3.0;
    }

    fn add_row(&mut self, card: usize, address: Address, steps: Vec<Step>, port: Port, value: Option<Literal>) {
        let wire = value.as_ref().filter(|_| port.takes_wires()).and_then(|value| self.scope.wire(value));
        let source = match (wire, &value) {
            (Some((name, part)), _) => self.named.get(name).map(|source| (*source, part.map(str::to_owned))),
            (None, Some(node)) if !self.scope.inputs(&port, node).is_empty() => {
                let source = self.add(address.clone(), steps, port.clone(), value.clone());
                self.fill_node(source);
                Some((source, None))
            }
            _ => None,
        };
        let height = Ramp::read(&port, value.as_ref()).map_or(ROW, |ramp| ramp.height() + 4.0);
        let card = &mut self.cards[card];
        card.rows.push(Row { address, port, value, source, top: card.rect.height(), height });
        card.rect.max.y += height;
    }
}

fn place(cards: &mut [Card]) {
    // Each is a source, its user, and how far down the user it arrives.
    let wires_of = |(user, card): (usize, &Card)| {
        let wire = |row: &Row| Some((row.source.as_ref()?.0, user, row.top + row.height / 2.0));
        card.rows.iter().filter_map(wire).collect::<Vec<_>>()
    };
    let wires: Vec<_> = cards.iter().enumerate().flat_map(wires_of).collect();
    let mut columns: Vec<_> = (0..cards.len()).map(|card| usize::from(card > 0)).collect();
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for &(source, user, _) in &wires {
            if columns[source] <= columns[user] && columns[user] < MAX_COLUMNS {
                columns[source] = columns[user] + 1;
                has_moved = true;
            }
        }
    }
    for column in 1..=columns.iter().copied().max().unwrap_or(0) {
        let mut levels: HashMap<usize, (f32, f32)> = HashMap::new();
        for &(source, user, down) in wires.iter().filter(|(source, ..)| columns[*source] == column) {
            let (sum, count) = levels.entry(source).or_default();
            *sum += cards[user].rect.top() + down - HEADER / 2.0;
            *count += 1.0;
        }
        let members = (0..cards.len()).filter(|card| columns[*card] == column);
        let (wired, loose): (Vec<_>, Vec<_>) = members.partition(|card| levels.contains_key(card));
        let mut wanted: Vec<_> = wired.into_iter().map(|card| (card, levels[&card].0 / levels[&card].1)).collect();
        wanted.sort_by(|a, b| a.1.total_cmp(&b.1));
        let heights: Vec<_> = wanted.iter().map(|(card, top)| (*top, cards[*card].rect.height() + GAP.y)).collect();
        let (left, mut bottom) = (-(column as f32) * (WIDTH + GAP.x), 0.0);
        let mut put = |card: usize, top: Option<f32>| {
            let rect = &mut cards[card].rect;
            *rect = Rect::from_min_size(pos2(left, top.unwrap_or(bottom).round()), rect.size());
            bottom = rect.bottom() + 2.0 * GAP.y;
        };
        wanted.iter().zip(stack(&heights)).for_each(|((card, _), top)| put(*card, Some(top)));
        loose.into_iter().for_each(|card| put(card, None));
    }
}

/// Tops for things that each want a top and have a height, in order and without overlap. Those that would overlap are
/// joined into a run, which sits where they want it on average.
fn stack(wanted: &[(f32, f32)]) -> Vec<f32> {
    struct Run {
        count: usize,
        top: f32,
        height: f32,
    }
    let mut runs: Vec<Run> = Vec::new();
    for &(top, height) in wanted {
        let mut run = Run { count: 1, top, height };
        while let Some(above) = runs.pop_if(|above| above.top + above.height > run.top) {
            let count = above.count + run.count;
            let top = (above.top * above.count as f32 + (run.top - above.height) * run.count as f32) / count as f32;
            run = Run { count, top, height: above.height + run.height };
        }
        runs.push(run);
    }
    let (mut tops, mut heights) = (Vec::new(), wanted.iter().map(|(_, height)| height));
    for Run { count, mut top, .. } in runs {
        for height in heights.by_ref().take(count) {
            tops.push(top);
            top += height;
        }
    }
    tops
}
