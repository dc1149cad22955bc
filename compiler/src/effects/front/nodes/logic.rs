//! Conditions.

use super::definition::{NodeBuilder, float, node, shared, socket};
use super::{Family, Node, SocketType, Value};
use crate::effects::ir::Bool;

const COMPARISONS: &[&str] = &["Less", "LessOrEqual", "Greater", "GreaterOrEqual", "Equal", "NotEqual"];

fn joined(builder: NodeBuilder, f: for<'a> fn(Bool<'a>, Bool<'a>) -> Bool<'a>) -> Node {
    builder
        .takes(&[socket("a", SocketType::Bool, ""), socket("b", SocketType::Bool, "")])
        .variadic()
        .bool(move |c| c.values("b").filter_map(Value::bool).fold(c.bool("a"), f))
}

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Compare", "Compares `a` with `b`.")
            .takes(&[float("a", ""), float("b", ""), socket("op", SocketType::Choice(COMPARISONS), "")])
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
        joined(node("And", "Whether all the conditions are true."), |a, b| a & b),
        joined(node("Or", "Whether any condition is true."), |a, b| a | b),
        node("Not", "The opposite of `x`.").takes(&[socket("x", SocketType::Bool, "")]).bool(|c| !c.bool("x")),
        node("Select", "`a` where the condition is true, otherwise `b`. Both are always computed.")
            .takes(&[socket("condition", SocketType::Bool, ""), shared("a", ""), shared("b", "")])
            .vector(SocketType::Shared, |c| c.vector("a").when(c.bool("condition"), c.vector("b"))),
    ];
    Family { title: "Logic", about: "Conditions, for `kill`, `hit` and `Select`.", nodes }
}
