//! Colours, which are written as sRGB text or as linear numbers.

use eframe::egui::ecolor::gamma_u8_from_linear_f32;

use crate::tree::{Literal, Tree, numbers, rounded, text, tuple};

/// The numbers that a plain value stands for: one, a list of them, or a colour's linear four.
pub fn components(value: &Literal) -> Option<Vec<f64>> {
    value.as_numbers().or_else(|| Some(fwc_compiler::parse_color(value.as_word()?)?.map(f64::from).into()))
}

/// Linear red, green, blue and alpha. One number is a grey.
pub fn rgba(value: &Literal) -> Option<[f64; 4]> {
    match components(value)?[..] {
        [grey] => Some([grey, grey, grey, 1.0]),
        [red, green, blue] => Some([red, green, blue, 1.0]),
        [red, green, blue, alpha] => Some([red, green, blue, alpha]),
        _ => None,
    }
}

pub fn hex([red, green, blue, alpha]: [f64; 4]) -> String {
    let [red, green, blue] = [red, green, blue].map(|channel| gamma_u8_from_linear_f32(channel as f32));
    match (alpha.clamp(0.0, 1.0) * 255.0).round() as u8 {
        u8::MAX => format!("#{red:02x}{green:02x}{blue:02x}"),
        alpha => format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
    }
}

/// A colour written as `like` is, except that text cannot hold one brighter than white.
pub fn literal(color: [f64; 4], has_alpha: bool, like: &Literal) -> Literal {
    let color = [color[0], color[1], color[2], if has_alpha { color[3] } else { 1.0 }];
    if like.as_word().is_some() && color.iter().all(|channel| *channel <= 1.0) {
        return text(&hex(color));
    }
    let color = color.map(|channel| rounded(channel, (channel / 100.0).max(0.001)));
    let keeps_three = like.as_items().is_some_and(|items| items.len() == 3) && color[3] == 1.0;
    let channels = &color[..if has_alpha && !keeps_three { 4 } else { 3 }];
    if matches!(like, Literal::Tuple(_)) { tuple(channels) } else { numbers(channels) }
}
