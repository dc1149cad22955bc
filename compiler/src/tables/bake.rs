//! Authored keys to the straight pieces that the runtime samples.

use fwc_runtime::tables::format::Stop;
use serde::Deserialize;

use super::TABLE_KEYS_ORDER;
use crate::diagnostics::{Findings, codes};
use crate::tree::{Node, Place};

/// With this many, a smooth curve is within 0.3% of each rise.
const PIECES_PER_SMOOTH_SPAN: u32 = 16;

pub fn curve(node: &Node, smooth: bool, findings: &mut Findings) -> Option<Vec<[f64; 2]>> {
    let keys = Vec::<[f64; 2]>::deserialize(node).ok()?;
    check_order(keys.iter().map(|key| key[0]), node, findings)?;
    if !smooth {
        return Some(keys);
    }
    // Harmonic means of the neighbouring slopes give a cubic that never overshoots its keys.
    let slopes: Vec<_> = keys.windows(2).map(|pair| (pair[1][1] - pair[0][1]) / (pair[1][0] - pair[0][0])).collect();
    let tangent = |key: usize| {
        let (before, after) = (slopes[key.saturating_sub(1)], slopes[key.min(slopes.len() - 1)]);
        if before * after > 0.0 { 2.0 / (before.recip() + after.recip()) } else { 0.0 }
    };
    let mut points = Vec::new();
    for (key, pair) in keys.windows(2).enumerate() {
        let ([x, y], width, rise) = (pair[0], pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]);
        let [leaving, arriving] =
            [key, key + 1].map(|key| Some(tangent(key) * width).filter(|tangent| tangent.is_finite()).unwrap_or(rise));
        points.extend((0..PIECES_PER_SMOOTH_SPAN).map(|piece| {
            let t = f64::from(piece) / f64::from(PIECES_PER_SMOOTH_SPAN);
            [x + width * t, y + rise * t * t * (3.0 - 2.0 * t) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)]
        }));
    }
    points.extend(keys.last());
    Some(points)
}

pub fn gradient(node: &Node, findings: &mut Findings) -> Option<Vec<Stop>> {
    let keys = Vec::<(f64, &str)>::deserialize(node).ok()?;
    let in_order = check_order(keys.iter().map(|key| key.0), node, findings);
    let stops: Vec<_> = keys
        .iter()
        .enumerate()
        .filter_map(|(index, (at, colour))| {
            let linear_rgba = linear_rgba(colour);
            if linear_rgba.is_none() {
                let place = Place::new(Some(node), node.span).index(index).index(1);
                findings
                    .error(codes::WRONG_TYPE, place, format!("{colour:?} is not a colour"))
                    .label("write \"#rrggbb\" or \"#rrggbbaa\"");
            }
            Some(Stop { at: *at as f32, linear_rgba: linear_rgba? })
        })
        .collect();
    in_order.and((stops.len() == keys.len()).then_some(stops))
}

fn linear_rgba(colour: &str) -> Option<[f32; 4]> {
    let digits = colour
        .strip_prefix('#')
        .filter(|digits| matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let channels = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?.to_be_bytes();
    let [red, green, blue, alpha] = channels.map(|channel| f32::from(channel) / 255.0);
    let linear = |srgb: f32| if srgb <= 0.04045 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) };
    Some([linear(red), linear(green), linear(blue), alpha])
}

fn check_order(positions: impl Iterator<Item = f64> + Clone, node: &Node, findings: &mut Findings) -> Option<()> {
    let Some((index, (before, at))) =
        positions.clone().zip(positions.skip(1)).enumerate().find(|(_, (before, at))| at <= before)
    else {
        return Some(());
    };
    let place = Place::new(Some(node), node.span).index(index + 1).index(0);
    findings.error(TABLE_KEYS_ORDER, place, format!("keys must rise, but {at} follows {before}"));
    None
}
