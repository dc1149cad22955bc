//! Exported models, as an effect draws them.

use fwc_tests::gpu::{Picture, Setup, Stage};
use fwc_tests::{built, compile_files};
use serde_json::json;

use super::gltf::Gltf;
use super::textures::png;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

/// The model's front faces. The texture "t" is red on the left and blue on the right.
fn picture(gltf: &Gltf, color: &str) -> Picture {
    let mesh = format!(r#"(shape: Model("m"), two_sided: false, render: (color: {color}))"#);
    let ron = format!(
        r#"(models: {{ "m": (file: "m.glb") }}, textures: {{ "t": (file: "t.png", filter: Nearest) }},
            effects: {{ "e": (meshes: {{ "m": {mesh} }}) }})"#
    );
    let texture = png(2, 1, &[[255, 0, 0, 255], [0, 0, 255, 255]]);
    let files = [("content/a.ron", ron.into_bytes()), ("content/m.glb", gltf.glb()), ("content/t.png", texture)];
    let mut stage = Stage::new(&built(&compile_files(&files)), &Setup::default());
    stage.play("e", [0.0; 3]);
    stage.step(0.01);
    stage.picture()
}

/// The colours at some places, in metres, along a line near the bottom of the triangle.
fn across<const N: usize>(picture: &Picture, places: [f32; N]) -> [[u8; 3]; N] {
    places.map(|x| picture.at(0.5 + x / 8.0, 0.5 - 0.1 / 8.0))
}

#[test]
fn quantised_uvs_draw_the_texture_and_a_basis_image_is_no_obstacle() {
    let mut gltf = Gltf::triangle();
    let uvs = gltf.accessor("VEC2", 5123, 3, bytemuck::cast_slice(&[0u16, 0, 4095, 0, 0, 4095]));
    gltf.json["accessors"][uvs]["normalized"] = true.into();
    gltf.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
    let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": { "scale": [16, 16] } } });
    let material = gltf.add("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": texture } }));
    gltf.primitive()["material"] = material.into();
    let image = gltf.view(include_bytes!("basis/etc1s.ktx2"));
    gltf.add("images", json!({ "bufferView": image, "mimeType": "image/ktx2" }));
    gltf.add("textures", json!({ "extensions": { "KHR_texture_basisu": { "source": 0 } } }));
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_transform", "KHR_texture_basisu"]);
    assert_eq!(across(&picture(&gltf, r#"Texture("t")"#), [0.2, 0.7]), [RED, BLUE]);
}

#[test]
fn every_instance_is_drawn_though_the_extension_is_optional() {
    let mut gltf = Gltf::triangle();
    let moves = gltf.floats("VEC3", 2, &[-3.0, 0.0, 0.0, 2.0, 0.0, 0.0]);
    gltf.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": moves } } });
    gltf.json["extensionsUsed"] = json!(["EXT_mesh_gpu_instancing"]);
    assert_eq!(across(&picture(&gltf, "[1, 0, 0, 1]"), [-2.7, 0.3, 2.3]), [RED, BLACK, RED]);
}

#[test]
fn a_mirrored_skin_is_seen_from_its_front() {
    let mut gltf = Gltf::triangle();
    let joints = gltf.accessor("VEC4", 5121, 3, &[0; 12]);
    let weights = gltf.floats("VEC4", 3, &[1.0, 0.0, 0.0, 0.0].repeat(3));
    gltf.primitive()["attributes"]["JOINTS_0"] = joints.into();
    gltf.primitive()["attributes"]["WEIGHTS_0"] = weights.into();
    let joint = gltf.add("nodes", json!({ "scale": [-1, 1, 1] }));
    gltf.json["nodes"][0]["skin"] = gltf.add("skins", json!({ "joints": [joint] })).into();
    assert_eq!(across(&picture(&gltf, "[1, 0, 0, 1]"), [-0.3, 0.3]), [RED, BLACK]);
}

#[test]
fn an_opaque_material_with_no_alpha_is_seen() {
    let mut gltf = Gltf::triangle();
    let material = gltf.add("materials", json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 1, 0] } }));
    gltf.primitive()["material"] = material.into();
    assert_eq!(across(&picture(&gltf, "VertexColor"), [0.3]), [BLUE]);
}
