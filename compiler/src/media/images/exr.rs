//! OpenEXR. The `image` crate reads only files whose channels are named R, G and B, so this uses `exr` directly.

use std::io::Cursor;

use ::exr::meta::MetaData;
use ::exr::prelude::{ReadChannels, ReadLayers, Text};
use fwc_runtime::assets::PixelFormat;

use super::{Header, Image, damaged};

/// Where red, green, blue and alpha are among a layer's channels.
struct Channels {
    color: [Option<usize>; 3],
    alpha: Option<usize>,
}

impl Channels {
    /// Renderers put a pass's name before its channels, as in `ViewLayer.Combined.R`. The shortest such name is taken.
    fn find<'a>(names: impl Iterator<Item = &'a Text>) -> Result<Self, String> {
        let names: Vec<_> = names.map(Text::to_string).collect();
        let position = |name: &str| names.iter().position(|known| known == name);
        let passes = names.iter().filter_map(|name| name.strip_suffix('R'));
        let passes = passes.filter(|pass| pass.is_empty() || pass.ends_with('.'));
        if let Some(pass) = passes.min_by_key(|pass| (!pass.contains("Combined"), pass.len())) {
            let [red, green, blue, alpha] = ['R', 'G', 'B', 'A'].map(|channel| position(&format!("{pass}{channel}")));
            let color = if green.is_none() && blue.is_none() { [red; 3] } else { [red, green, blue] };
            return Ok(Self { color, alpha });
        }
        match position("Y") {
            _ if names.len() == 1 => Ok(Self { color: [Some(0); 3], alpha: None }),
            Some(grey) if position("RY").is_none() => Ok(Self { color: [Some(grey); 3], alpha: position("A") }),
            _ => Err(format!("has neither RGB channels nor a single grey one, but {:.200}", names.join(", "))),
        }
    }
}

pub fn header(bytes: &[u8]) -> Result<Header, String> {
    let meta = MetaData::read_from_buffered(Cursor::new(bytes), false).map_err(damaged)?;
    let layer = meta.headers.iter().find(|layer| !layer.deep).ok_or("has only deep data")?;
    let Channels { color, alpha } = Channels::find(layer.channels.list.iter().map(|channel| &channel.name))?;
    let size = [layer.layer_size.0, layer.layer_size.1].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    Ok(Header {
        size,
        format: if color[0] == color[1] && alpha.is_none() { PixelFormat::R32Float } else { PixelFormat::Rgba32Float },
        is_data: false,
        is_premultiplied: alpha.is_some(),
        // Every channel is decoded, so a file of many passes may have fewer pixels.
        max_pixels: (1 << 30) / layer.channels.list.len().max(1) as u64,
    })
}

pub fn decode(bytes: &[u8], header: Header) -> Result<Image, String> {
    let reader = ::exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let file = reader.first_valid_layer().all_attributes().non_parallel().from_buffered(Cursor::new(bytes));
    let list = file.map_err(damaged)?.layer_data.channel_data.list;
    let Channels { color, alpha } = Channels::find(list.iter().map(|channel| &channel.name))?;
    let pixels = header.size[0] as usize * header.size[1] as usize;
    if list.iter().any(|channel| channel.sample_data.len() != pixels) {
        return Err("has subsampled channels".into());
    }
    Ok(Image::from_fn(header.size, header.format, |index| {
        let value = |channel: usize| list[channel].sample_data.value_by_flat_index(index).to_f32();
        let [red, green, blue] = color.map(|channel| channel.map_or(0.0, value));
        [red, green, blue, alpha.map_or(1.0, value)]
    }))
}
