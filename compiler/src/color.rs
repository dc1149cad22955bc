//! Colours as authors write them.

use fwc_runtime::assets::format::srgb_to_linear;

/// `#rrggbb` or `#rrggbbaa` in sRGB, as linear colour and alpha.
pub fn parse_color(text: &str) -> Option<[f32; 4]> {
    let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [red, green, blue, alpha] = match digits.len() {
        6 => number << 8 | 0xff,
        8 => number,
        _ => return None,
    }
    .to_be_bytes()
    .map(|byte| f32::from(byte) / 255.0);
    Some([srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue), alpha])
}
