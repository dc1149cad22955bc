//! A loot table, reduced to what says whether an item can drop and whether it is sure to.

use fwc_runtime::loot::Item;
use fwc_runtime::missions::format::{Row, Test};
use fwc_schemas::Ref;
use fwc_schemas::loot::{
    Amount, DropDef, FirstEntry, GateDef, Guarantee, LEVEL_INPUT, LootEntry, LootTableDef, Varying,
};
use fwc_schemas::missions::FlagDef;

use crate::missions::conditions::members;
use crate::prelude::*;

pub enum Shape {
    Nothing,
    Item(Link<Item>),
    Table(usize),
    All(Vec<Shape>),
    /// One of these is sure to come.
    OneOf(Vec<Shape>),
    /// The least number of times, which may be 0, and the most.
    Times(u32, u32, Box<Shape>),
    /// A position in the list of gates.
    Gated(usize, Box<Shape>),
}

fn times(least: u32, most: u32, shape: Shape) -> Shape {
    Shape::Times(least, most, Box::new(shape))
}

pub struct Reader<'r, 'a> {
    pub gates: &'r mut Vec<Vec<Row>>,
    /// The tables that it drops.
    pub nested: Vec<usize>,
    pub cx: &'r mut Context<'a>,
}

/// An amount at each of its points, with the level of the point if that is what it follows.
struct Points(Vec<(Option<f64>, f64)>);

impl Points {
    fn of<T>(amount: &Amount<T>, value: fn(&T) -> f64) -> Self {
        match amount {
            Amount::Fixed(fixed) => Self(vec![(None, value(fixed))]),
            Amount::Varying(varying) => {
                let Varying::By { input, points } = &**varying;
                Self(
                    points.iter().map(|(at, amount)| ((input == LEVEL_INPUT).then_some(at.0), value(amount))).collect(),
                )
            }
        }
    }

    fn least(&self) -> u32 {
        self.0.iter().map(|(_, value)| *value as u32).min().unwrap_or(0)
    }

    fn most(&self) -> u32 {
        self.0.iter().map(|(_, value)| value.ceil() as u32).max().unwrap_or(0)
    }
}

fn count(amount: &Amount<u32>) -> Points {
    Points::of(amount, |count| (*count).into())
}

impl Reader<'_, '_> {
    pub fn table(&mut self, index: usize) -> Option<Shape> {
        let (def, _) = self.cx.def_at::<LootTableDef>(index)?;
        let mut parts = vec![self.shape(&def.drop)?];
        for counter in &def.pity {
            let (counter, _) = self.cx.def(counter)?;
            if let Guarantee::Item(item) = &counter.guarantees {
                let item = times(0, 1, Shape::Item(self.cx.link(item)));
                parts.push(self.gated(counter.when.as_ref(), item));
            }
        }
        Some(Shape::All(parts))
    }

    /// It recurses as deep as a source file nests.
    fn shape(&mut self, drop: &DropDef) -> Option<Shape> {
        let (most, shape) = match drop {
            DropDef::Nothing | DropDef::Currency { .. } | DropDef::Gear { .. } => return Some(Shape::Nothing),
            DropDef::Item(item) => return Some(Shape::Item(self.cx.link(item))),
            DropDef::Table(table) => {
                let table = self.cx.index(table)?;
                self.nested.push(table);
                return Some(Shape::Table(table));
            }
            DropDef::All(parts) => {
                return Some(Shape::All(parts.iter().map(|part| self.shape(part)).collect::<Option<_>>()?));
            }
            DropDef::OneOf(entries) => return self.draw(entries, 1, 1),
            DropDef::FirstOf(entries) => return self.first_of(entries),
            DropDef::With { drop, .. } => return self.shape(drop),
            DropDef::Gated { when, drop } => return self.shape(drop).map(|shape| self.gated(Some(when), shape)),
            DropDef::Stack { item, min, max } => {
                (count(max), times(count(min).least(), count(max).most(), Shape::Item(self.cx.link(item))))
            }
            DropDef::Repeat { min, max, drop } => {
                (count(max), times(count(min).least(), count(max).most(), self.shape(drop)?))
            }
            DropDef::Distinct { min, max, of } => {
                let [min, max] = [min, max].map(|amount| Points::of(amount, |count| count.0.into()));
                let shape = self.draw(of, min.least(), max.most())?;
                (max, shape)
            }
            DropDef::Chance { p, drop } => {
                let chance = Points::of(p, |p| p.0);
                let shape = times(chance.least(), 1, self.shape(drop)?);
                (chance, shape)
            }
            DropDef::Limit { max, drop } => (Points::of(max, |count| count.0.into()), times(0, 1, self.shape(drop)?)),
        };
        Some(self.while_above_zero(&most, shape))
    }

    /// From `least` to `most` different entries.
    fn draw(&mut self, entries: &[LootEntry], least: u32, most: u32) -> Option<Shape> {
        let mut parts = Vec::new();
        for entry in entries {
            let weight = Points::of(&entry.weight, |weight| weight.0);
            if weight.0.iter().any(|(_, weight)| *weight > 0.0) {
                let shape = self.shape(&entry.drop)?;
                let shape = self.gated(entry.when.as_deref(), shape);
                parts.push(self.while_above_zero(&weight, shape));
            }
        }
        Some(if least as usize >= parts.len() { Shape::All(parts) } else { times(least, most, Shape::OneOf(parts)) })
    }

    fn first_of(&mut self, entries: &[FirstEntry]) -> Option<Shape> {
        let mut parts = Vec::new();
        let mut passed_over = Vec::new();
        let mut is_sure = true;
        for entry in entries {
            let shape = times(is_sure.into(), 1, self.shape(&entry.drop)?);
            let shape = self.gated(entry.when.as_deref(), shape);
            parts.push(self.behind(passed_over.clone(), shape));
            let Some(gate) = &entry.when else { break };
            if reads_inputs(gate) {
                is_sure = false;
            } else {
                let tests = self.tests(gate);
                passed_over.push(negated(&group(tests.len(), tests)));
            }
        }
        Some(Shape::All(parts))
    }

    /// Nothing where an amount is 0: always, or below or above some level.
    fn while_above_zero(&mut self, Points(points): &Points, shape: Shape) -> Shape {
        let is_positive = |point: &(_, f64)| point.1 > 0.0;
        let (Some(first), Some(last)) = (points.iter().position(is_positive), points.iter().rposition(is_positive))
        else {
            return Shape::Nothing;
        };
        let above = first.checked_sub(1).and_then(|zero| points[zero].0).map(|level| (level as u32).saturating_add(1));
        let below = points.get(last + 1).and_then(|zero| zero.0).map(|level| (level.ceil() as u32).saturating_sub(1));
        let tests = self.plain_tests(above, below, &[], &[]);
        self.behind(tests, shape)
    }

    /// The game chooses the inputs, so a gate on them can be passed, but is not sure to be.
    fn gated(&mut self, gate: Option<&GateDef>, shape: Shape) -> Shape {
        let Some(gate) = gate else { return shape };
        let tests = self.tests(gate);
        self.behind(tests, if reads_inputs(gate) { times(0, 1, shape) } else { shape })
    }

    fn behind(&mut self, tests: Vec<Vec<Row>>, shape: Shape) -> Shape {
        if tests.is_empty() {
            return shape;
        }
        self.gates.push(group(tests.len(), tests));
        Shape::Gated(self.gates.len() - 1, Box::new(shape))
    }

    /// Conditions that must all hold.
    fn tests(&mut self, gate: &GateDef) -> Vec<Vec<Row>> {
        let mut tests = self.plain_tests(gate.min_level, gate.max_level, &gate.flags, &gate.not_flags);
        if !gate.any_of.is_empty() {
            let alternatives =
                gate.any_of.iter().map(|it| self.plain_tests(it.min_level, it.max_level, &it.flags, &it.not_flags));
            tests.push(group(1, alternatives.map(|tests| group(tests.len(), tests)).collect()));
        }
        tests
    }

    fn plain_tests(
        &mut self,
        min: Option<u32>,
        max: Option<u32>,
        set: &[Ref<FlagDef>],
        clear: &[Ref<FlagDef>],
    ) -> Vec<Vec<Row>> {
        let mut tests = Vec::new();
        tests.extend(min.map(|level| (Test::Level(level), false)));
        tests.extend(max.map(|level| (Test::Level(level.saturating_add(1)), true)));
        tests.extend(set.iter().map(|flag| (Test::Flag(self.cx.link(flag)), false)));
        tests.extend(clear.iter().map(|flag| (Test::Flag(self.cx.link(flag)), true)));
        tests.into_iter().map(|(test, negated)| vec![Row { test, negated, depth: 0 }]).collect()
    }
}

fn reads_inputs(gate: &GateDef) -> bool {
    !gate.inputs.is_empty() || gate.any_of.iter().any(|alternative| !alternative.inputs.is_empty())
}

/// That at least `need` of these conditions hold.
pub fn group(need: usize, conditions: Vec<Vec<Row>>) -> Vec<Row> {
    let first = Row { test: Test::Group(need as u32), negated: false, depth: 0 };
    [first].into_iter().chain(conditions.into_iter().flatten().map(|row| Row { depth: row.depth + 1, ..row })).collect()
}

fn negated(rows: &[Row]) -> Vec<Row> {
    let Test::Group(need) = rows[0].test else { return vec![Row { negated: !rows[0].negated, depth: 0, ..rows[0] }] };
    let members: Vec<_> = members(rows).map(negated).collect();
    group(members.len() + 1 - need as usize, members)
}
