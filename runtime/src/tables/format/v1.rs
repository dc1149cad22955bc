//! A table as format 1 stores it. `v2` describes the fields.

use rkyv::{Archive, Deserialize};

use crate::bundle::section::Names;

#[derive(Archive, Deserialize)]
pub struct TableRecord {
    pub layout: u64,
    pub names: Names,
    pub rows: u32,
    pub cells: Vec<Cell>,
    pub text: String,
    pub labels: Vec<String>,
    pub points: Vec<[f64; 2]>,
    pub stops: Vec<Stop>,
}

#[derive(Archive, Deserialize)]
pub enum Cell {
    Absent,
    Bool(bool),
    Whole(i64),
    Number(f64),
    Text(Run),
    Choice { index: u32, label: u32 },
    Definition { kind: u32, index: u32 },
    Row { table: u32, index: u32 },
    Curve(Run),
    Gradient(Run),
    List(Run),
    Map(Run),
    Group { fields: Run, labels: u32 },
}

#[derive(Archive, Deserialize)]
pub struct Run {
    pub start: u32,
    pub count: u32,
}

#[derive(Archive, Deserialize)]
pub struct Stop {
    pub at: f32,
    pub linear_rgba: [f32; 4],
}
