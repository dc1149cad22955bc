//! Conditions.

use super::definition::{Draft, float, node, shared, socket};
use super::{Family, Kind, Node, Value};
use crate::effects::ir::Bool;

const COMPARISONS: &[&str] = &["Less", "LessOrEqual", "Greater", "GreaterOrEqual", "Equal", "NotEqual"];

fn joined(draft: Draft, f: for<'a> fn(Bool<'a>, Bool<'a>) -> Bool<'a>) -> Node {
    draft
        .takes(&[socket("a", Kind::Bool, ""), socket("b", Kind::Bool, "")])
        .variadic()
        .bool(move |c| c.values("b").filter_map(Value::bool).fold(c.bool("a"), f))
}

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Compare", "Whether `a` stands to `b` as `op` says.")
            .takes(&[float("a", ""), float("b", ""), socket("op", Kind::Choice(COMPARISONS), "")])
            .bool(|c| {
                let (a, b) = (c.float("a"), c.float("b"));
                match c.text("op") {
                    "Less" => a.less(b),
                    "LessOrEqual" => a.at_most(b),
                    "Greater" => b.less(a),
                    "GreaterOrEqual" => b.at_most(a),
                    "Equal" => a.equals(b),
                    _ => !a.equals(b),
                }
            }),
        joined(node("And", "Whether all hold."), |a, b| a & b),
        joined(node("Or", "Whether any holds."), |a, b| a | b),
        node("Not", "The opposite of `x`.").takes(&[socket("x", Kind::Bool, "")]).bool(|c| !c.bool("x")),
        node("Select", "`a` where the condition holds, otherwise `b`. Both are always computed.")
            .takes(&[socket("condition", Kind::Bool, ""), shared("a", ""), shared("b", "")])
            .vector(Kind::Shared, |c| c.vector("a").when(c.bool("condition"), c.vector("b"))),
    ];
    Family { title: "Logic", about: "Conditions, for `kill`, `hit` and `Select`.", nodes }
}
