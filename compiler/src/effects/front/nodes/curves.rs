//! Curves and gradients.

use super::definition::{Socket, float, node, socket};
use super::{Argument, Call, Family, SocketType};
use crate::effects::front::codes;
use crate::effects::ir::{Key, Vector, curve};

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

/// The arguments come as time, value and an optional word, over and over.
fn keys<'a>(c: &mut Call<'_, 'a>, socket: &str) -> Option<Vec<Key<Vector<'a>>>> {
    let mut keys: Vec<Key<Vector<'a>>> = Vec::new();
    let mut arguments = c.all(socket).enumerate().peekable();
    let numbers = |argument: &Argument<'a>| match argument {
        Argument::Value(value) => value.numbers(),
        _ => None,
    };
    while let Some((nth, time)) = arguments.next() {
        let Some(time) = numbers(time)?[0].known() else {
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
    curve(&keys, t)
}
