//! Curves and gradients, baked into a few multiplications a key. That is exact, and on a software
//! driver or in SIMD it is faster than a table.

use super::definition::{Socket, float, node, socket};
use super::{Argument, Call, Family, SocketType};
use crate::effects::front::codes;
use crate::effects::ir::{Float, Vector};

const T: Socket = float("t", "Where to read it.").or_node("LifeRatio");
const SMOOTH: Socket = socket("smooth", SocketType::Flag, "Whether keys are `Smooth` by default, rather than `Sharp`.");

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Ramp", "A curve through keys.")
            .takes(&[
                socket("keys", SocketType::Keys(&SocketType::Shared), "Such as `[(0, 0), (0.2, 1, Smooth), (1, 0)]`."),
                T,
                SMOOTH,
            ])
            .vector(SocketType::Shared, |c| ramp(c, "keys")),
        node("ColorRamp", "A gradient through colour stops, blended in linear light.")
            .takes(&[
                socket(
                    "stops",
                    SocketType::Keys(&SocketType::Color),
                    "Such as `[(0, \"#ffd080\"), (1, \"#ff200000\")]`.",
                ),
                T,
                SMOOTH,
            ])
            .vector(SocketType::Color, |c| ramp(c, "stops")),
    ];
    Family {
        title: "Curves",
        about: "A key is `(time, value)` or `(time, value, Smooth)`. The curve is flat at a `Smooth` key, has a corner at a `Sharp` one, \
                and never overshoots. Two keys at one time make a step. Before the first key and after the last it is constant. \
                Times are fixed numbers; a value may be any node.",
        nodes,
    }
}

struct Key<'a> {
    time: f32,
    value: Vector<'a>,
    smooth: bool,
}

/// The arguments come as time, value and an optional word, over and over.
fn keys<'a>(c: &mut Call<'_, 'a>, socket: &str) -> Option<Vec<Key<'a>>> {
    let mut keys: Vec<Key<'a>> = Vec::new();
    let mut arguments = c.all(socket).enumerate().peekable();
    let numbers = |argument: &Argument<'a>| match argument {
        Argument::Value(value) => value.numbers(),
        _ => None,
    };
    while let Some((nth, time)) = arguments.next() {
        let Some(time) = numbers(time)?[0].constant() else {
            c.reject(codes::TYPE_MISMATCH, socket, "a key's time must be fixed when compiling".to_owned()).nth = nth;
            return None;
        };
        if let Some(before) = keys.last().filter(|before| before.time > time) {
            let message = format!("this key at {time} comes after one at {}", before.time);
            let fault = c.reject(codes::UNORDERED_KEYS, socket, message);
            fault.nth = nth;
            fault.help = Some("list keys from the earliest to the latest".to_owned());
            return None;
        }
        let value = numbers(arguments.next()?.1)?;
        let smooth = match arguments.next_if(|(_, argument)| matches!(argument, Argument::Text(_))) {
            Some((_, Argument::Text(word))) => word == "Smooth",
            _ => c.flag("smooth"),
        };
        keys.push(Key { time, value, smooth });
    }
    Some(keys)
}

fn ramp<'a>(c: &mut Call<'_, 'a>, socket: &str) -> Vector<'a> {
    let t = c.float("t");
    let Some(keys) = keys(c, socket) else { return t.into() };
    // Each span has reached its key by the time that the next one starts to move.
    keys.windows(2).fold(keys[0].value, |value, pair| value.mix(pair[1].value, progress(t, &pair[0], &pair[1])))
}

/// 0 up to the first key and 1 from the second: a cubic that is level at each smooth end.
fn progress<'a>(t: Float<'a>, from: &Key<'a>, to: &Key<'a>) -> Float<'a> {
    if to.time - from.time < 1e-9 {
        return t.less(to.time).select(0.0, 1.0);
    }
    let u = ((t - from.time) * (to.time - from.time).recip()).saturate();
    match (from.smooth, to.smooth) {
        (false, false) => u,
        (true, true) => u.ease(),
        (true, false) => (u * u * (2.0 - u)).within(0.0, 1.0),
        (false, true) => (u + u * u * (1.0 - u)).within(0.0, 1.0),
    }
}
