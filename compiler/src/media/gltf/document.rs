//! The container, the JSON, and where the buffers are.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use fwc_runtime::assets::format::ClipRecord;
use gltf::json::{Animation, Root};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{GltfError, follow, malformed, meshopt};

const GLB_HEADER_BYTES: usize = 12;

pub struct Document<'a> {
    pub root: Root,
    /// The same as text has it, for extensions.
    pub(super) json: Json,
    /// A `.glb` file's own buffer.
    blob: Option<Cow<'a, [u8]>>,
}

pub enum Buffer<'a> {
    Inside(Cow<'a, [u8]>),
    /// A path from the model's file.
    Beside(String),
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, GltfError> {
        let (text, blob) = if bytes.starts_with(b"glTF") { split(bytes)? } else { (bytes.into(), None) };
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
        if !text.trim_ascii_start().starts_with(b"{") {
            return Err(GltfError::NotGltf("not a glTF file".into()));
        }
        let mut json: Json = serde_json::from_slice(text).or_else(|error| malformed(error.to_string()))?;
        check_support(&json)?;
        trim(&mut json);
        Ok(Self { root: Root::deserialize(&json).or_else(|error| malformed(error.to_string()))?, json, blob })
    }

    pub fn buffers(&self) -> impl Iterator<Item = Result<Buffer<'_>, GltfError>> {
        self.root.buffers.iter().enumerate().map(|(index, buffer)| {
            // It only stands in for the compressed views, for readers that cannot decode them.
            let is_fallback = meshopt::extension(&self.json["buffers"][index]).is_some_and(|it| it["fallback"] == true);
            match (&buffer.uri, &self.blob) {
                _ if is_fallback => Ok(Buffer::Inside(Cow::Borrowed(&[]))),
                (Some(uri), _) => resolve(uri),
                (None, Some(blob)) if index == 0 => Ok(Buffer::Inside(blob.as_ref().into())),
                (None, _) => malformed("there is neither data nor the name of a file"),
            }
            .map_err(|fault| fault.within("buffer", index, None))
        })
    }

    /// The vertex attributes of each mesh.
    pub fn attribute_names(&self) -> Vec<Vec<String>> {
        let meshes = self.root.meshes.iter();
        let semantics = meshes.map(|mesh| mesh.primitives.iter().flat_map(|primitive| primitive.attributes.keys()));
        semantics.map(|semantics| semantics.map(ToString::to_string).collect()).collect()
    }

    pub fn clips(&self) -> Result<Vec<ClipRecord>, GltfError> {
        let clip = |(index, clip): (usize, &Animation)| {
            let duration = self.duration(clip).map_err(|fault| fault.within("clip", index, clip.name.as_deref()))?;
            Ok(ClipRecord { name: clip.name.clone().unwrap_or_default(), duration })
        };
        self.root.animations.iter().enumerate().map(clip).collect()
    }

    fn duration(&self, clip: &Animation) -> Result<f32, GltfError> {
        clip.samplers.iter().try_fold(0.0, |longest: f32, sampler| {
            let times = follow(&self.root.accessors, sampler.input, "accessor")?;
            match times.max.as_ref().and_then(|max| max[0].as_f64()).map(|last| last as f32) {
                Some(last) if last.is_finite() => Ok(longest.max(last)),
                _ => malformed("the time of the last key is not given"),
            }
        })
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split(bytes: &[u8]) -> Result<Chunks<'_>, GltfError> {
    let Some(&[_, version, length]) = bytes.as_chunks::<4>().0.first_chunk() else {
        return malformed("it ends inside its header");
    };
    let [version, length] = [version, length].map(|word| u32::from_le_bytes(word) as usize);
    if version != 2 {
        return Err(GltfError::NotGltf(format!("glTF {version}, and fwc reads glTF 2")));
    }
    if !(GLB_HEADER_BYTES..=bytes.len()).contains(&length) {
        return malformed(format!("it has {} bytes, and its header says {length}", bytes.len()));
    }
    let glb = gltf::Glb::from_slice(&bytes[..length]).or_else(|error| malformed(error.to_string()))?;
    Ok((glb.json, glb.bin))
}

fn check_support(json: &Json) -> Result<(), GltfError> {
    match json["asset"]["version"].as_str() {
        Some(version) if version.starts_with("2.") => {}
        Some(version) => {
            return Err(GltfError::NotGltf(format!("glTF {}, and fwc reads glTF 2", version.escape_debug())));
        }
        None => return Err(GltfError::NotGltf("JSON, but not glTF".into())),
    }
    let required = json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Json::as_str);
    let unsupported: Vec<_> = required.filter(|name| !is_supported(name)).map(String::from).collect();
    if unsupported.is_empty() { Ok(()) } else { Err(GltfError::Unsupported(unsupported)) }
}

/// Extensions for materials, images and lights need not be understood, since those are not baked.
fn is_supported(extension: &str) -> bool {
    ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_lights_punctual"].contains(&extension)
        || meshopt::EXTENSIONS.contains(&extension)
        || ["KHR_materials_", "KHR_texture_", "EXT_texture_"].iter().any(|family| extension.starts_with(family))
}

/// What to change so that an export does not need an extension.
pub fn advice(extension: &str) -> &'static str {
    match extension {
        "KHR_draco_mesh_compression" => "export it without Draco; in Blender, turn off Data > Compression",

        "KHR_animation_pointer" => "in Blender, turn off Animation > Animation Pointer",
        _ => "turn off the exporter's option or add-on that writes it",
    }
}

/// Removes what is never baked, and fills in what glTF leaves optional but the `gltf` crate demands.
fn trim(json: &mut Json) {
    for unused in ["cameras", "images", "samplers", "textures"] {
        json[unused] = json!([]);
    }
    for (list, field) in [("scenes", "nodes"), ("animations", "channels")] {
        let items = json.get_mut(list).and_then(Json::as_array_mut).into_iter().flatten();
        for item in items.filter_map(Json::as_object_mut) {
            // A channel need not target a node, and only the samplers' times are read.
            if field == "channels" || !item.contains_key(field) {
                item.insert(field.into(), json!([]));
            }
        }
    }
}

fn resolve(uri: &str) -> Result<Buffer<'static>, GltfError> {
    match uri.split_once(':').filter(|(scheme, _)| scheme.len() > 1 && !scheme.contains(['/', '\\'])) {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("data") => {
            let Some((kind, data)) = rest.split_once(',') else { return malformed("the data URI has no data") };
            let data: Cow<[u8]> = percent_decode_str(data).into();
            let bytes = if kind.ends_with(";base64") { STANDARD_PAD_INDIFFERENT.decode(data) } else { Ok(data.into()) };
            Ok(Buffer::Inside(bytes.or_else(|error| malformed(format!("the data is not base64: {error}")))?.into()))
        }
        Some(_) => Err(GltfError::NotGltf(format!("not self-contained: it takes a buffer from {uri:.200?}"))),
        None => Ok(Buffer::Beside(percent_decode_str(uri).decode_utf8_lossy().into_owned())),
    }
}
