//! The colours that are written in a file, for swatches and colour pickers.

use std::path::Path;

use fwc_runtime::assets::format::{linear_to_srgb, srgb_to_linear};

use super::Analysis;
use super::meaning::{About, Cursor, Meaning};
use crate::color::parse_color;
use crate::diagnostics::Location;
use crate::effects::nodes::SocketType;
use crate::tree::Value;

/// A colour in a file: `"#ff8040"`, or in an effect three or four linear numbers from 0 to 1.
#[derive(Debug, Clone)]
pub struct Swatch {
    /// With its quotes or brackets.
    pub location: Location,
    /// Red, green and blue in sRGB, and alpha.
    pub color: [f32; 4],
}

impl Analysis {
    /// Every colour in a file.
    pub fn swatches(&mut self, path: &Path) -> Vec<Swatch> {
        self.refresh_around(path);
        let mut swatches = Vec::new();
        let Some(document) = self.document(path) else { return swatches };
        let Some(top) = document.top() else { return swatches };
        document.meaning.visit_all(top, &mut |cursor| {
            if let Some([red, green, blue, alpha]) = linear_color(&document.meaning, cursor) {
                let color = [linear_to_srgb(red), linear_to_srgb(green), linear_to_srgb(blue), alpha];
                swatches.push(Swatch { location: document.locate(cursor.last().node.span.range()), color });
            }
        });
        swatches.dedup_by_key(|swatch| swatch.location.range());
        swatches
    }
}

impl Swatch {
    /// An sRGB `color`, in the same form as the text that it is to replace.
    pub fn spelling(color: [f32; 4], replaced: &str) -> String {
        let color = color.map(|channel| channel.clamp(0.0, 1.0));
        let had_alpha = replaced.len() == "\"#rrggbbaa\"".len() && replaced.starts_with('"')
            || replaced.split(',').filter(|part| part.contains(|c: char| c.is_ascii_digit())).count() == 4;
        let channels = color.into_iter().take(if had_alpha || color[3] < 1.0 { 4 } else { 3 });
        let (open, close) = match replaced.chars().next() {
            Some('[') => ('[', ']'),
            Some('(') => ('(', ')'),
            _ => {
                let digits: String =
                    channels.map(|channel| format!("{:02x}", (channel * 255.0).round() as u8)).collect();
                return format!("\"#{digits}\"");
            }
        };
        let number = |(index, channel): (usize, f32)| {
            let linear = if index < 3 { srgb_to_linear(channel) } else { channel };
            ((linear * 1e4).round() / 1e4).to_string()
        };
        format!("{open}{}{close}", channels.enumerate().map(number).collect::<Vec<_>>().join(", "))
    }
}

fn linear_color(meaning: &Meaning, cursor: &Cursor) -> Option<[f32; 4]> {
    let last = cursor.last();
    if cursor.is_on_name || meaning.kind_referred_to(cursor).is_some() {
        return None;
    }
    match (&last.node.value, last.about) {
        (_, About::Field(field)) if field.text.is_some() => None,
        (Value::Text(text), _) => parse_color(text),
        (Value::List(items), about) if matches!(items.len(), 3 | 4) && last.is_built_in => {
            let is_color = match about {
                About::Field(field) => field.name == "color",
                About::Socket(socket) => matches!(socket.kind, SocketType::Color | SocketType::Rgb),
                // The value of a ramp's key.
                About::Nothing => cursor.trail.iter().nth_back(2).is_some_and(|keys| {
                    matches!(keys.about, About::Socket(socket) if socket.kind == SocketType::Keys(&SocketType::Color))
                }),
            };
            let mut color = [1.0; 4];
            for (channel, item) in color.iter_mut().zip(items.iter()) {
                let Value::Number(number) = &item.value else { return None };
                *channel = number.as_f64()? as f32;
            }
            // A picker would clip a brighter colour as soon as it was touched.
            (is_color && color.iter().all(|channel| (0.0..=1.0).contains(channel))).then_some(color)
        }
        _ => None,
    }
}
