//! What exporters and optimisers put in glTF files.

use fwc_runtime::assets::Vertex;
use serde_json::json;

use super::gltf::{Gltf, TRIANGLE};

fn vertices(gltf: &Gltf) -> Vec<Vertex> {
    let geometry = gltf.model().geometry();
    geometry.indices.iter().map(|&index| geometry.vertices[index as usize]).collect()
}

fn positions(gltf: &Gltf) -> Vec<f32> {
    vertices(gltf).iter().flat_map(|vertex| vertex.position).collect()
}

#[test]
fn meshopt_compressed_vertices_and_indices_are_decoded() {
    use optimesh::{indexcodec, vertexcodec};
    let mut gltf = Gltf::triangle();
    let (mut points, mut corners) = (vec![0; 1024], vec![0; 1024]);
    let length = vertexcodec::encode_vertex_buffer(&mut points, bytemuck::cast_slice(&TRIANGLE), 3, 12);
    points.truncate(length);
    let length = indexcodec::encode_index_buffer(&mut corners, &[0, 1, 2]);
    corners.truncate(length);
    let position = gltf.accessor("VEC3", 5126, 3, &points);
    let indices = gltf.accessor("SCALAR", 5123, 3, &corners);
    gltf.primitive()["attributes"]["POSITION"] = position.into();
    gltf.primitive()["indices"] = indices.into();
    gltf.add("buffers", json!({ "byteLength": 36, "extensions": { "EXT_meshopt_compression": { "fallback": true } } }));
    for (view, mode, stride) in [(1, "ATTRIBUTES", 12), (2, "TRIANGLES", 2)] {
        let mut stored = gltf.json["bufferViews"][view].take();
        stored["mode"] = mode.into();
        stored["byteStride"] = stride.into();
        stored["count"] = 3.into();
        gltf.json["bufferViews"][view] =
            json!({ "buffer": 1, "byteLength": 3 * stride, "extensions": { "EXT_meshopt_compression": stored } });
    }
    gltf.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    assert_eq!(positions(&gltf), TRIANGLE);
}

#[test]
fn quantised_uvs_are_restored_by_the_materials_transform() {
    let mut gltf = Gltf::triangle();
    let uvs = gltf.accessor("VEC2", 5123, 3, bytemuck::cast_slice(&[0u16, 0, 4096, 0, 0, 2048]));
    gltf.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
    gltf.primitive()["material"] = 0.into();
    let transform = json!({ "KHR_texture_transform": { "offset": [0.5, 0], "scale": [1.0 / 4096.0, 1.0 / 4096.0] } });
    gltf.add(
        "materials",
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "extensions": transform } } }),
    );
    assert_eq!(
        vertices(&gltf).iter().map(|vertex| vertex.uv).collect::<Vec<_>>(),
        [[0.5, 0.0], [1.5, 0.0], [0.5, 0.5]]
    );
}

#[test]
fn every_gpu_instance_is_shown() {
    let mut gltf = Gltf::triangle();
    let moves = gltf.floats("VEC3", 2, &[0.0, 0.0, 1.0, 0.0, 0.0, 5.0]);
    gltf.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": moves } } });
    assert_eq!(
        vertices(&gltf).iter().map(|vertex| vertex.position[2]).collect::<Vec<_>>(),
        [1.0, 1.0, 1.0, 5.0, 5.0, 5.0]
    );
}

#[test]
fn an_opaque_material_ignores_alpha() {
    for (mode, alpha) in [("OPAQUE", 1.0), ("BLEND", 0.0)] {
        let mut gltf = Gltf::triangle();
        gltf.primitive()["material"] = 0.into();
        gltf.add(
            "materials",
            json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 0] } }),
        );
        assert_eq!(vertices(&gltf)[0].color, [1.0, 0.0, 0.0, alpha]);
    }
}

#[test]
fn a_skin_that_mirrors_keeps_its_front_faces() {
    let mut gltf = Gltf::triangle();
    let (joints, weights) =
        (gltf.accessor("VEC4", 5121, 3, &[0; 12]), gltf.floats("VEC4", 3, &[1.0, 0.0, 0.0, 0.0].repeat(3)));
    gltf.primitive()["attributes"]["JOINTS_0"] = joints.into();
    gltf.primitive()["attributes"]["WEIGHTS_0"] = weights.into();
    let joint = gltf.add("nodes", json!({ "scale": [-1, 1, 1] }));
    gltf.json["nodes"][0]["skin"] = gltf.add("skins", json!({ "joints": [joint] })).into();
    assert_eq!(positions(&gltf), [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -1.0, 0.0, 0.0]);
    assert_eq!(vertices(&gltf)[0].normal, [0.0, 0.0, 1.0]);
}

#[test]
fn morph_targets_are_applied_at_their_default_weights() {
    let mut gltf = Gltf::triangle();
    let lift = gltf.floats("VEC3", 3, &[0.0, 0.0, 4.0].repeat(3));
    gltf.primitive()["targets"] = json!([{ "POSITION": lift }]);
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(positions(&gltf)[2], 2.0);
    gltf.json["nodes"][0]["weights"] = json!([0.25]);
    assert_eq!(positions(&gltf)[2], 1.0);
}
