//! The little of a material that is baked into vertices.

use glam::{Affine2, Mat2, Vec2};
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use serde_json::Value as Json;

use super::{Document, GltfError, follow};

pub struct Material {
    base_color: [f32; 4],
    is_opaque: bool,
    uv_transform: Affine2,
}

impl Material {
    pub fn new(document: &Document, index: Option<Index<json::Material>>) -> Result<Self, GltfError> {
        let Some(index) = index else {
            // Meshes for effects often have no material, and use their painted alpha as a mask.
            return Ok(Self { base_color: [1.0; 4], is_opaque: false, uv_transform: Affine2::IDENTITY });
        };
        let material = follow(&document.root.materials, index, "material")?;
        Ok(Self {
            base_color: material.pbr_metallic_roughness.base_color_factor.0.map(|channel| channel.clamp(0.0, 1.0)),
            is_opaque: material.alpha_mode == Valid(AlphaMode::Opaque),
            uv_transform: uv_transform(&document.json["materials"][index.value()]),
        })
    }

    pub fn color(&self, painted: [f32; 4]) -> [f32; 4] {
        let mut color = std::array::from_fn(|channel| self.base_color[channel] * painted[channel]);
        if self.is_opaque {
            color[3] = 1.0;
        }
        color
    }

    pub fn uv(&self, uv: [f32; 2]) -> [f32; 2] {
        self.uv_transform.transform_point2(uv.into()).into()
    }
}

/// The `KHR_texture_transform` of the first texture that uses the first UV set. Quantised UVs are meaningless without it.
fn uv_transform(material: &Json) -> Affine2 {
    let pbr = &material["pbrMetallicRoughness"];
    let core = [
        &pbr["baseColorTexture"],
        &material["emissiveTexture"],
        &material["normalTexture"],
        &pbr["metallicRoughnessTexture"],
        &material["occlusionTexture"],
    ];
    let extensions = material["extensions"].as_object().into_iter().flat_map(|extensions| extensions.values());
    let extended = extensions.filter_map(Json::as_object).flat_map(|extension| extension.values());
    for texture in core.into_iter().chain(extended).filter(|texture| texture.get("index").is_some()) {
        let transform = &texture["extensions"]["KHR_texture_transform"];
        if transform["texCoord"].as_u64().or(texture["texCoord"].as_u64()).unwrap_or(0) != 0 {
            continue;
        }
        let number = |value: &Json, default: f64| value.as_f64().unwrap_or(default) as f32;
        let pair =
            |name: &str, default| Vec2::new(number(&transform[name][0], default), number(&transform[name][1], default));
        // The turn is anticlockwise, and v points down.
        let (sine, cosine) = libm::sincosf(number(&transform["rotation"], 0.0));
        let turn = Mat2::from_cols(Vec2::new(cosine, -sine), Vec2::new(sine, cosine));
        return Affine2::from_mat2_translation(turn * Mat2::from_diagonal(pair("scale", 1.0)), pair("offset", 0.0));
    }
    Affine2::IDENTITY
}
