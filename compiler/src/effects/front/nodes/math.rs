//! Arithmetic on floats and vectors.

use std::f32::consts::TAU;

use super::definition::{NodeBuilder, Socket, float, node, shared, socket, vec3};
use super::{Family, Node, SocketType, Value};
use crate::effects::front::codes;
use crate::effects::ir::{Float, Vector};

const A: Socket = shared("a", "");
const B: Socket = shared("b", "");
const X: Socket = shared("x", "");

fn binary(builder: NodeBuilder, f: for<'a> fn(Float<'a>, Float<'a>) -> Float<'a>) -> Node {
    builder.takes(&[A, B]).vector(SocketType::Shared, move |c| {
        c.values("b").filter_map(Value::numbers).fold(c.vector("a"), |a, b| a.zip(b, f))
    })
}

fn unary(name: &'static str, about: &'static str, f: for<'a> fn(Float<'a>) -> Float<'a>) -> Node {
    node(name, about).takes(&[X]).vector(SocketType::Shared, move |c| c.vector("x").map(f))
}

pub(super) fn arithmetic() -> Family {
    let nodes = vec![
        binary(node("Add", "The sum.").variadic(), |a, b| a + b),
        binary(node("Subtract", "`a` minus `b`."), |a, b| a - b),
        binary(node("Multiply", "The product.").variadic(), |a, b| a * b),
        binary(node("Divide", "`a` divided by `b`, or 0 where `b` is 0."), |a, b| a.over(b)),
        binary(node("Min", "The smallest of the values.").variadic(), |a, b| a.min(b)),
        binary(node("Max", "The largest of the values.").variadic(), |a, b| a.max(b)),
        binary(node("Power", "`a` to the power `b`. A negative `a` keeps its sign only when `b` is odd."), |a, b| {
            a.pow(b)
        }),
        binary(node("Modulo", "The remainder of `a` divided by `b`, with the sign of `b`."), |a, b| a.modulo(b)),
        binary(node("Atan2", "The angle in radians of the point whose y is `a` and whose x is `b`."), |a, b| {
            a.atan2(b)
        }),
        binary(node("Step", "0 where `b` is below the edge `a`, otherwise 1."), |a, b| b.less(a).select(0.0, 1.0)),
        node("Cross", "The cross product.")
            .takes(&[vec3("a", ""), vec3("b", "")])
            .vec3(|c| c.vector("a").cross(c.vector("b"))),
        node("Dot", "The dot product.").takes(&[A, B]).float(|c| c.vector("a").dot(c.vector("b"))),
        node("Distance", "The distance between two points.")
            .takes(&[A, B])
            .float(|c| (c.vector("a") - c.vector("b")).length()),
    ];
    Family {
        title: "Arithmetic",
        about: "These work on each component. A float stands for a vector of any width.",
        nodes,
    }
}

pub(super) fn functions() -> Family {
    let nodes = vec![
        unary("Negate", "Minus `x`.", |x| -x),
        unary("Abs", "The absolute value.", |x| x.abs()),
        unary("Sign", "-1, 0 or 1.", |x| x.sign()),
        unary("Floor", "The whole number at or below `x`.", |x| x.floor()),
        unary("Ceil", "The whole number at or above `x`.", |x| -(-x).floor()),
        unary("Round", "The nearest whole number. Halves go up.", |x| (x + 0.5).floor()),
        unary("Fract", "The fractional part: `x` minus its floor.", |x| x.fract()),
        unary("Sqrt", "The square root, or 0 for a negative `x`.", |x| x.sqrt()),
        unary("Sin", "The sine of `x` radians.", |x| x.sin()),
        unary("Cos", "The cosine of `x` radians.", |x| x.cos()),
        unary("Tan", "The tangent of `x` radians.", |x| x.sin().over(x.cos())),
        unary("Asin", "The angle in radians whose sine is `x`, which is clamped to -1 to 1.", |x| {
            x.atan2((1.0 - x * x).sqrt())
        }),
        unary("Acos", "The angle in radians whose cosine is `x`, which is clamped to -1 to 1.", |x| {
            (1.0 - x * x).sqrt().atan2(x)
        }),
        unary("Atan", "The angle in radians whose tangent is `x`.", |x| x.atan2(x.ir().float(1.0))),
        unary("Radians", "`x` degrees as radians.", |x| x.radians()),
        unary("Degrees", "`x` radians as degrees.", |x| x.degrees()),
        unary("Exp", "e to the power `x`.", |x| x.exp()),
        unary("Log", "The natural logarithm. Zero and below give about -41.", |x| x.ln()),
        unary("OneMinus", "1 minus `x`.", |x| 1.0 - x),
        unary("Saturate", "`x` clamped to 0 to 1.", |x| x.saturate()),
        node("Normalize", "`x` at length 1. Zero stays zero.")
            .takes(&[X])
            .vector(SocketType::Shared, |c| c.vector("x").normalize()),
        node("Length", "The length of `x`.").takes(&[X]).float(|c| c.vector("x").length()),
    ];
    Family {
        title: "Functions",
        about: "Only these nodes and `Atan2` use radians; every other angle is in degrees.",
        nodes,
    }
}

/// A node that applies `f` to each component of its inputs, in their order.
fn each<const N: usize>(
    builder: NodeBuilder,
    sockets: [Socket; N],
    f: for<'a> fn([Float<'a>; N]) -> Float<'a>,
) -> Node {
    builder.takes(&sockets).vector(SocketType::Shared, move |c| {
        let inputs = sockets.map(|socket| c.vector(socket.name));
        Vector::from_fn(inputs[0].len(), |i| f(inputs.map(|input| input.part(i))))
    })
}

pub(super) fn shaping() -> Family {
    let nodes = vec![
        each(
            node("Clamp", "`x` clamped between two limits.").positional(),
            [X, shared("min", "The lower limit.").or(&[0.0]), shared("max", "The upper limit.").or(&[1.0])],
            |[x, min, max]| x.clamp(min, max),
        ),
        each(node("Mix", "Linear interpolation: `a` where `t` is 0 and `b` where it is 1. `t` is not clamped."), [A, B, shared("t", "")], |[a, b, t]| t.mix(a, b)),
        each(
            node("Smoothstep", "Eases from 0 where `x` is `from` to 1 where it is `to`. `from` may be the greater."),
            [shared("from", ""), shared("to", ""), X],
            |[from, to, x]| x.smoothstep(from, to),
        ),
        node("Remap", "Maps `x` from one range to another.")
            .takes(&[
                X,
                socket("from", SocketType::Vec2, "The two ends of the range that `x` is in.").or(&[0.0, 1.0]),
                socket("to", SocketType::Vec2, "The two ends of the range to give.").or(&[0.0, 1.0]),
                socket("clamp", SocketType::Flag, "Whether to clamp the result to `to`."),
            ])
            .positional()
            .vector(SocketType::Shared, |c| {
                let (from, to) = (c.vector("from"), c.vector("to"));
                let t = (c.vector("x") - from[0]) * c.ir.float(1.0).over(from[1] - from[0]);
                let t = if c.flag("clamp") { t.map(Float::saturate) } else { t };
t.map(|t| t.mix(to[0], to[1]))
            }),
        each(node("AddScaled", "`a` plus `b` times `scale`."), [A, B, shared("scale", "")], |[a, b, scale]| a + b * scale),
        node("Wave", "A sine wave between two values, starting halfway and rising.")
            .takes(&[
                float("frequency", "Cycles per second.").or(&[1.0]),
                shared("min", "The lowest value.").or(&[-1.0]),
                shared("max", "The highest value.").or(&[1.0]),
                float("phase", "The phase in degrees.").or(&[0.0]),
                float("time", "Seconds.").or_node("Time"),
            ])
            .vector(SocketType::Shared, |c| {
                let angle = (c.float("time") * c.float("frequency")).fract() * TAU + c.float("phase").radians();
                c.vector("min").mix(c.vector("max"), angle.sin() * 0.5 + 0.5)
            }),
        node("Split", "Components of a vector, a column of a matrix or a named output. On a named node, `\"name.part\"` does the same.")
            .takes(&[socket("value", SocketType::Anything, "What to take from."), socket("part", SocketType::Name, "Such as `\"y\"`, `\"xz\"`, `\"rgb\"` or `\"normal\"`.")])
            .value(SocketType::Anything, |c| {
                let name = c.text("part");
                c.value("value").part(name).unwrap_or_else(|help| {
                    c.reject(codes::UNKNOWN_SOCKET, "part", format!("this value has no part named {name:?}")).help = Some(help);
                    Value::Unknown
                })
            }),
        node("Combine", "Joins floats and vectors into a vector of up to four floats. A bare list does the same.")
            .takes(&[socket("parts", SocketType::Anything, "")])
            .variadic()
            .value(SocketType::Shared, |c| {
                let mut floats = Vec::new();
                for (nth, part) in c.values("parts").enumerate() {
                    let message = match part.numbers() {
                        Some(vector) if floats.len() + vector.len() <= 4 => {
                            floats.extend_from_slice(&vector);
                            continue;
                        }
                        Some(vector) => format!("a vector holds at most 4 floats, and this makes {}", floats.len() + vector.len()),
                        None => format!("a vector is made of floats, but this is {}", part.describe()),
                    };
                    c.reject(codes::TYPE_MISMATCH, "parts", message).nth = nth;
                    return Value::Unknown;
                }
                Vector::of(&floats).into()
            }),
    ];
    Family { title: "Shaping", about: "Limits, blends and the parts of vectors.", nodes }
}
