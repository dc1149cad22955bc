//! Editing the numbers and colours in the text of effects, as an artist would.

use std::ops::Range;

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use rand::{Rng, RngExt};

/// Where each number, and each colour with its quotes, is in RON or JSON. The counts that shape code are left out.
pub fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut start, mut name) = (Vec::new(), 0, "");
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            _ => rest.find(|c: char| !c.is_alphanumeric() && !"_.-".contains(c)).unwrap_or(0).max(first.len_utf8()),
        };
        let token = &rest[..length];
        let is_number = token.starts_with("\"#") || (!first.is_alphabetic() && token.parse::<f64>().is_ok());
        if is_number && !["octaves", "width"].contains(&name) {
            found.push(start..start + length);
        }
        if !first.is_whitespace() && first != ':' {
            name = token.trim_matches('"');
        }
        start += length;
    }
    found
}

/// The text with each number and colour put through `edit`.
pub fn edited(text: &str, mut edit: impl FnMut(&str) -> String) -> String {
    let (mut result, mut end) = (String::new(), 0);
    for range in numbers_in(text) {
        result += &text[end..range.start];
        end = range.end;
        result += &edit(&text[range]);
    }
    result + &text[end..]
}

/// Every number with a decimal point times `factor`, and every colour a little different. A factor near 1 keeps keys
/// in order and values in range.
pub fn scaled(text: &str, factor: f64) -> String {
    edited(text, |token| match token.parse::<f64>() {
        Ok(number) if token.contains('.') => format!("{:.6}", number * factor),
        Ok(_) => token.to_owned(),
        Err(_) => format!("\"#{:02x}{}", (factor * 1e4) as u32 % 256, &token[4..]),
    })
}

/// A value for `token` to become. Most are those that a compiler would like to fold: 0, 1, 2, a half, or `other`.
pub fn random_edit(token: &str, other: &str, rng: &mut impl Rng) -> String {
    let Ok(number) = token.parse::<f64>() else {
        return ["\"#000000\"", "\"#ffffff\"", "\"#80808000\"", "\"#12f0a4c0\""][rng.random_range(0..4)].to_owned();
    };
    match rng.random_range(0..8) {
        choice @ 0..4 => ["0", "1", "2", "0.5"][choice].to_owned(),
        4 | 5 if other.parse::<f64>().is_ok() => other.to_owned(),
        _ if token.contains('.') => format!("{:.3}", number * rng.random_range(0.5..2.0)),
        _ => (number + 1.0).to_string(),
    }
}

/// The ids of the shaders and kernels of an effect's emitters and looks.
pub fn code_of(effect: &Effect) -> Vec<(u64, Option<u64>)> {
    let (record, shaders) = (effect.unpack(), &effect.bundle().shared::<Effect>().unwrap().shaders);
    let used = record.emitters.iter().map(|emitter| emitter.shader).chain(record.looks().map(|look| look.shader));
    used.map(|shader| &shaders[shader as usize])
        .map(|shader| (shader.id.to_native(), shader.kernel.as_ref().map(u64::from)))
        .collect()
}

/// How many distinct shaders a bundle has.
pub fn shader_count(bundle: &Bundle) -> usize {
    bundle.shared::<Effect>().map_or(0, |shared| shared.shaders.len())
}

/// A content folder's files, with so many copies of the sample's campfire that differ only in numbers and colours.
/// One pixel stands in for each of the textures.
pub fn campfires(count: usize) -> Vec<(String, Vec<u8>)> {
    let read = |path: &str| std::fs::read(crate::repository("content").join(path)).unwrap();
    let mut pixel = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, [200; 4].into()).write_to(&mut pixel, image::ImageFormat::Png).unwrap();
    let art = r#"(
        models: { "fire_pit": (file: "fire_pit.glb") },
        textures: {
            "smoke": (file: "pixel.png"),
            "noise": (file: "pixel.png"),
            "sprites": (file: "pixel.png", regions: { "glow": REGION, "star": REGION }),
        },
    )"#;
    let mut files = vec![
        ("content/art.ron".to_owned(), art.replace("REGION", "(x: 0, y: 0, width: 1, height: 1)").into_bytes()),
        ("content/pixel.png".to_owned(), pixel.into_inner()),
        ("content/fire_pit.glb".to_owned(), read("art/models/fire_pit.glb")),
        ("content/shared.ron".to_owned(), read("effects/shared.ron")),
    ];
    let campfire = String::from_utf8(read("effects/campfire.ron")).unwrap();
    files.extend((0..count).map(|index| {
        let text = scaled(&campfire, 1.0 - index as f64 * 1e-4).replace("\"campfire\"", &format!("\"fire_{index}\""));
        (format!("content/fire_{index}.ron"), text.into_bytes())
    }));
    files
}
