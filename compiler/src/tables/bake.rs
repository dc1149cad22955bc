//! Authored keys to the straight pieces that the runtime samples. After a mistake has been reported, the result is
//! of no use.

use fwc_runtime::tables::format::Stop;
use serde::Deserialize;

use super::TABLE_KEYS_ORDER;
use crate::diagnostics::{Findings, codes};
use crate::tree::{Node, Place};

/// With this many, a smooth curve is within 0.3% of each rise.
const PIECES_PER_SMOOTH_SPAN: u32 = 16;
/// Keeps every difference and product of two numbers finite.
const MAX_MAGNITUDE: f64 = 1e15;

pub fn curve(node: &Node, smooth: bool, findings: &mut Findings) -> Vec<[f64; 2]> {
    let keys = read_keys::<f64>(node, "[(0, 1), (10, 25)]", findings);
    for (index, (_, y)) in keys.iter().enumerate() {
        check_magnitude(*y, key_place(node, index).index(1), findings);
    }
    let keys: Vec<_> = keys.into_iter().map(<[f64; 2]>::from).collect();
    if smooth { smoothed(&keys) } else { keys }
}

/// Harmonic means of the neighbouring slopes give a cubic that never overshoots its keys.
fn smoothed(keys: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let slopes: Vec<_> = keys.windows(2).map(|pair| (pair[1][1] - pair[0][1]) / (pair[1][0] - pair[0][0])).collect();
    let tangent = |key: usize| {
        let before = slopes[key.saturating_sub(1)];
        let after = slopes[key.min(slopes.len() - 1)];
        if before * after > 0.0 { 2.0 / (before.recip() + after.recip()) } else { 0.0 }
    };
    let mut points = Vec::new();
    for (key, pair) in keys.windows(2).enumerate() {
        let [x, y] = pair[0];
        let width = pair[1][0] - x;
        let rise = pair[1][1] - y;
        let finite_or_rise = |tangent: f64| if tangent.is_finite() { tangent } else { rise };
        let leaving = finite_or_rise(tangent(key) * width);
        let arriving = finite_or_rise(tangent(key + 1) * width);
        points.extend((0..PIECES_PER_SMOOTH_SPAN).map(|piece| {
            let t = f64::from(piece) / f64::from(PIECES_PER_SMOOTH_SPAN);
            [x + width * t, y + rise * t * t * (3.0 - 2.0 * t) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)]
        }));
    }
    points.extend(keys.last());
    points
}

pub fn gradient(node: &Node, findings: &mut Findings) -> Vec<Stop> {
    let mut stops = Vec::new();
    for (index, (at, colour)) in read_keys::<&str>(node, "[(0, \"#ff8800\")]", findings).into_iter().enumerate() {
        if let Some(linear_rgba) = linear_rgba(colour) {
            stops.push(Stop { at: at as f32, linear_rgba });
        } else {
            findings
                .error(codes::WRONG_TYPE, key_place(node, index).index(1), format!("{colour:?} is not a colour"))
                .label("write \"#rrggbb\" or \"#rrggbbaa\"");
        }
    }
    stops
}

fn linear_rgba(colour: &str) -> Option<[f32; 4]> {
    let digits = colour.strip_prefix('#')?;
    if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let channels = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?.to_be_bytes();
    let [red, green, blue, alpha] = channels.map(|channel| f32::from(channel) / 255.0);
    let linear = |srgb: f32| if srgb <= 0.04045 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) };
    Some([linear(red), linear(green), linear(blue), alpha])
}

/// Reports unless there are keys and their positions rise.
fn read_keys<'a, T: Deserialize<'a>>(node: &'a Node, example: &str, findings: &mut Findings) -> Vec<(f64, T)> {
    let keys = Vec::<(f64, T)>::deserialize(node).unwrap_or_default();
    if keys.is_empty() {
        findings.error(codes::WRONG_TYPE, node.span, format!("this must be a list of keys, such as `{example}`"));
    }
    for (index, (at, _)) in keys.iter().enumerate() {
        check_magnitude(*at, key_place(node, index).index(0), findings);
    }
    if let Some(index) = keys.windows(2).position(|pair| pair[1].0 <= pair[0].0) {
        let message = format!("keys must rise, but {} follows {}", keys[index + 1].0, keys[index].0);
        findings.error(TABLE_KEYS_ORDER, key_place(node, index + 1).index(0), message);
    }
    keys
}

fn check_magnitude(number: f64, at: Place, findings: &mut Findings) {
    if number.abs() > MAX_MAGNITUDE {
        findings.error(codes::OUT_OF_RANGE, at, format!("a key's numbers must be within ±{MAX_MAGNITUDE:e}"));
    }
}

fn key_place(node: &Node, index: usize) -> Place<'_> {
    Place::new(Some(node), node.span).index(index)
}
