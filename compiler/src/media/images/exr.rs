//! OpenEXR. The `image` crate reads only files whose channels are named R, G and B, so this uses `exr` directly.

use std::io::Cursor;

use ::exr::meta::MetaData;
use ::exr::meta::header::Header as PartHeader;
use ::exr::prelude::{ReadChannels, ReadLayers, SampleType, Text};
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

/// A renderer may give each pass a part of its own, in any order. This is the combined pass, or else the first in colour.
fn main_part(bytes: &[u8]) -> Result<PartHeader, String> {
    let meta = MetaData::read_from_buffered(Cursor::new(bytes), false).map_err(damaged)?;
    let rank = |part: &PartHeader| {
        let has = |ending: &str| part.channels.list.iter().any(|channel| channel.name.to_string().ends_with(ending));
        (!has("Combined.R"), !part.channels.list.iter().any(|channel| channel.name == *"R"), !has(".R"))
    };
    Ok(meta.headers.into_iter().filter(|part| !part.deep).min_by_key(rank).ok_or("has only deep data")?)
}

/// Reads channels from one part, and refuses the others.
struct OnlyPart<C>(PartHeader, C);

impl<'s, C: ReadChannels<'s>> ReadChannels<'s> for OnlyPart<C> {
    type Reader = C::Reader;

    fn create_channels_reader(&'s self, part: &PartHeader) -> ::exr::error::Result<C::Reader> {
        if part.channels != self.0.channels || part.layer_size != self.0.layer_size {
            return Err(::exr::error::Error::Aborted);
        }
        self.1.create_channels_reader(part)
    }
}

pub fn header(bytes: &[u8]) -> Result<Header, String> {
    let layer = main_part(bytes)?;
    let Channels { color, alpha } = Channels::find(layer.channels.list.iter().map(|channel| &channel.name))?;
    // A renderer may store only the part of the picture that has something in it, or a margin beyond it.
    let picture = layer.shared_attributes.display_window.size;
    let size = [picture.0, picture.1].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    if layer.layer_size.0 / 2 > picture.0 || layer.layer_size.1 / 2 > picture.1 {
        return Err("has a data window of more than twice its display window".into());
    }
    let mut used = color.into_iter().chain([alpha]).flatten();
    let is_half = used.all(|channel| layer.channels.list[channel].sample_type == SampleType::F16);
    let is_grey = color[0] == color[1] && alpha.is_none();
    Ok(Header {
        size,
        format: match (is_grey, is_half) {
            (true, true) => PixelFormat::R16Float,
            (true, false) => PixelFormat::R32Float,
            (false, true) => PixelFormat::Rgba16Float,
            (false, false) => PixelFormat::Rgba32Float,
        },
        is_data: false,
        is_premultiplied: alpha.is_some(),
        // Every channel is decoded, so a file of many passes may have fewer pixels.
        max_pixels: (1 << 30) / layer.channels.list.len().max(1) as u64,
    })
}

pub fn decode(bytes: &[u8], header: Header) -> Result<Image, String> {
    let reader = ::exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let reader = OnlyPart(main_part(bytes)?, reader).first_valid_layer().all_attributes();
    let file = reader.non_parallel().from_buffered(Cursor::new(bytes)).map_err(damaged)?;
    let (layer, origin) = (file.layer_data, file.attributes.display_window.position);
    let (list, stored, corner) = (layer.channel_data.list, layer.size, layer.attributes.layer_position);
    let Channels { color, alpha } = Channels::find(list.iter().map(|channel| &channel.name))?;
    if list.iter().any(|channel| channel.sample_data.len() != stored.area()) {
        return Err("has subsampled channels".into());
    }
    Ok(Image::from_fn(header.size, header.format, |index| {
        let width = header.size[0] as usize;
        let x = (index % width) as i64 + i64::from(origin.0) - i64::from(corner.0);
        let y = (index / width) as i64 + i64::from(origin.1) - i64::from(corner.1);
        let is_stored = (0..stored.0 as i64).contains(&x) && (0..stored.1 as i64).contains(&y);
        let value = |channel: usize| {
            if !is_stored {
                return 0.0;
            }
            let value = list[channel].sample_data.value_by_flat_index(y as usize * stored.0 + x as usize).to_f32();
            // Writing a half float would make a NaN the brightest value.
            if value.is_nan() { 0.0 } else { value }
        };
        let [red, green, blue] = color.map(|channel| channel.map_or(0.0, value));
        [red, green, blue, alpha.map_or(1.0, value)]
    }))
}
