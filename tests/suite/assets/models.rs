use fwc_runtime::assets::{Model, Transform};
use fwc_tests::{built, compile_files, get, rendered};
use glam::Vec3;
use serde_json::json;

use super::gltf::{Gltf, TRIANGLE, compile_model};

fn positions(model: &Model) -> Vec<[f32; 3]> {
    model.geometry().vertices.iter().map(|vertex| vertex.position).collect()
}

#[track_caller]
fn assert_near(found: [f32; 3], expected: [f32; 3]) {
    assert!(Vec3::from(found).abs_diff_eq(expected.into(), 1e-5), "{found:?} is not {expected:?}");
}

#[test]
fn missing_indices_and_normals_are_generated() {
    let geometry = Gltf::triangle().model().geometry();
    assert_eq!(geometry.indices, [0, 1, 2]);
    assert!(geometry.vertices.iter().all(|vertex| vertex.normal == [0.0, 0.0, 1.0] && vertex.color == [1.0; 4]));
    assert_eq!(geometry.vertex_bytes().len(), 3 * 48);
}

#[test]
fn a_node_rests_where_its_parents_and_the_scale_put_it() {
    let mut gltf = Gltf::triangle();
    let quarter_turn = [0.0, 0.5f32.sqrt(), 0.0, 0.5f32.sqrt()];
    gltf.json["nodes"] = json!([
        { "name": "body", "mesh": 0, "translation": [0, 100, 0], "rotation": quarter_turn, "children": [1] },
        { "name": "muzzle", "translation": [0, 0, -50] },
    ]);
    let model: Model = get(&built(&compile_model(&gltf.glb(), "scale: 0.01")), "thing");
    let muzzle = model.node("muzzle").unwrap();
    let Transform { position, rotation, scale } = muzzle.transform();
    assert_near(position, [-0.5, 1.0, 0.0]);
    assert_near(scale, [0.01; 3]);
    assert_near((glam::Quat::from_array(rotation) * Vec3::NEG_Z).into(), [-1.0, 0.0, 0.0]);
    assert_eq!((muzzle.parent(), muzzle.mesh()), (Some(0), None));
    assert_near(positions(&model)[1], [0.0, 1.0, -0.01]);
    assert_near(model.geometry().vertices[0].normal, [1.0, 0.0, 0.0]);
    assert_near(model.bounds()[1], [0.0, 1.01, 0.0]);
    assert!((model.radius() - 1.01).abs() < 1e-5);
    assert_eq!(model.node("muzle").unwrap_err().to_string(), "no node is named \"muzle\"");
}

#[test]
fn mirrored_and_flattened_nodes_keep_usable_transforms() {
    for scale in [[-2.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -3.0], [1.0, 1.0, 0.0], [0.0; 3]] {
        let mut gltf = Gltf::triangle();
        gltf.json["nodes"][0]["scale"] = json!(scale);
        let found = gltf.model().node("body").unwrap().transform();
        let rotation = glam::Quat::from_array(found.rotation);
        assert!(rotation.is_normalized());
        assert_near((rotation * Vec3::from(found.scale)).into(), scale);
    }
}

#[test]
fn each_copy_of_a_mesh_faces_outwards_and_hidden_ones_are_left_out() {
    let mut gltf = Gltf::triangle();
    gltf.add("nodes", json!({ "mesh": 0, "scale": [-1, 1, 1] }));
    gltf.add("nodes", json!({ "mesh": 0 }));
    gltf.json["scenes"] = json!([{ "nodes": [0, 1] }, { "name": "empty" }]);
    let model = gltf.model();
    assert_eq!(model.meshes().map(|mesh| mesh.placements().len()).collect::<Vec<_>>(), [2]);
    assert_eq!(model.geometry().indices, [0, 1, 2, 3, 5, 4]);
    assert_eq!(model.geometry().vertices[4].normal, [0.0, 0.0, 1.0]);
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let square = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    for (mode, order, expected) in [(5, [0, 1, 2, 3], [0, 1, 2, 1, 3, 2]), (6, [0, 1, 3, 2], [1, 3, 0, 3, 2, 0])] {
        let mut gltf = Gltf::triangle();
        let (positions, indices) = (gltf.floats("VEC3", 4, &square), gltf.accessor("SCALAR", 5121, 4, &order));
        *gltf.primitive() = json!({ "attributes": { "POSITION": positions }, "indices": indices, "mode": mode });
        let geometry = gltf.model().geometry();
        assert_eq!(geometry.indices, expected);
        assert!(geometry.vertices.iter().all(|vertex| vertex.normal == [0.0, 0.0, 1.0]));
    }
}

#[test]
fn interleaved_quantised_and_sparse_attributes_are_read() {
    let mut gltf = Gltf::triangle();
    let view = gltf.view(&[0, 0, 0, 0, 255, 0, 0, 0, 2, 0, 0, 0, 0, 255, 0, 0, 0, 254, 0, 0, 0, 0, 255]);
    gltf.json["bufferViews"][view]["byteStride"] = json!(8);
    let (place, value) = (gltf.view(&[2]), gltf.view(bytemuck::bytes_of(&[0.25f32, 0.75])));
    let sparse = json!({ "count": 1, "indices": { "bufferView": place, "componentType": 5121 }, "values": { "bufferView": value } });
    gltf.json["accessors"] = json!([
        { "bufferView": view, "type": "VEC3", "componentType": 5120, "count": 3 },
        { "bufferView": view, "byteOffset": 4, "type": "VEC3", "componentType": 5121, "normalized": true, "count": 3 },
        { "type": "VEC2", "componentType": 5126, "count": 3, "sparse": sparse },
    ]);
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_transform"]);
    gltf.json["materials"] =
        json!([{ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 0.25] } }]);
    *gltf.primitive() = json!({ "attributes": { "POSITION": 0, "COLOR_0": 1, "TEXCOORD_0": 2 }, "material": 0 });
    let model = gltf.model();
    assert_eq!(positions(&model), [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, -2.0, 0.0]]);
    let vertices = model.geometry().vertices;
    assert_eq!((vertices[0].color, vertices[0].uv), ([0.5, 0.0, 0.0, 0.25], [0.0, 0.0]));
    assert_eq!((vertices[2].color, vertices[2].uv), ([0.0, 0.0, 1.0, 0.25], [0.25, 0.75]));
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut gltf = Gltf::triangle();
    let joints = gltf.accessor("VEC4", 5121, 3, &[0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]);
    let weights = gltf.floats("VEC4", 3, &[1.0, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    gltf.primitive()["attributes"] = json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, {}, { "translation": [0, 0, 2] }]);
    gltf.json["skins"] = json!([{ "joints": [1, 2] }]);
    assert_eq!(positions(&gltf.model()), [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 2.0]]);
}

#[test]
fn buffers_are_found_beside_the_model_or_in_it() {
    let gltf = Gltf::triangle();
    let embedded = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    for uri in ["../data/caf%C3%A9%20table.bin", "../data/café table.bin", embedded] {
        let mut json = gltf.json.clone();
        json["buffers"][0]["uri"] = json!(uri);
        let build = compile_files(&[
            ("content/art.ron", br#"(models: { "thing": (file: "art/thing.gltf") })"#.to_vec()),
            ("content/art/thing.gltf", format!("\u{feff}{json}").into()),
            ("content/data/café table.bin", gltf.buffer.clone()),
        ]);
        assert_eq!(positions(&get(&built(&build), "thing")).as_flattened(), TRIANGLE);
    }
}

fn cart() -> Gltf {
    let mut gltf = Gltf::triangle();
    for name in ["wheel.001", "wheel.002", "wheel.003", "Muzzle"] {
        gltf.add("nodes", json!({ "name": name }));
    }
    gltf.add("nodes", json!({}));
    gltf.clip("Roll", 1.5);
    gltf
}

#[test]
fn requirements_that_hold_give_no_diagnostic() {
    let requires = r#"requires: (
        nodes: ["body", "*e*.*3", (name: "wheel.*", count: 3), (name: "*", min: 5, max: 5), (name: "old_*", max: 0)],
        clips: ["Roll"], attributes: ["POSITION"])"#;
    let build = compile_model(&cart().glb(), requires);
    assert_eq!(rendered(&build), "");
    let bundle = built(&build);
    assert_eq!(get::<Model>(&bundle, "thing").clip("Roll").unwrap().duration(), 1.5);
    let described: serde_json::Value = fwc_compiler::describe(&bundle, "models", "thing").unwrap().parse().unwrap();
    assert_eq!([&described["vertices"], &described["triangles"]], [3, 1]);
    assert_eq!(described["nodes"], json!(["body", "wheel.001", "wheel.002", "wheel.003", "Muzzle"]));
    assert_eq!(described["clips"], json!(["Roll"]));
}

#[test]
fn each_lost_requirement_is_reported_at_its_name() {
    let requires = r#"
    requires: (
        nodes: [
            "muzzle",
            "seat_*",
            (name: "wheel.*", count: 4),
            (name: "wheel.*", max: 2),
            (name: "body", min: 2, max: 1),
            (name: "body", count: 1, min: 1),
        ],
        clips: ["Rol"],
        attributes: ["COLOR_0"],
    ),
"#;
    insta::assert_snapshot!(rendered(&compile_model(&cart().glb(), requires)));
}

#[test]
fn a_cached_build_gives_the_same_bytes() {
    let (cache, files) = (tempfile::tempdir().unwrap(), fwc_compiler::Memory::default());
    let ron = |scale: u32| {
        format!(r#"(models: {{ "m": (file: "m.glb", scale: {scale}) }}, textures: {{ "t": (file: "t.png") }})"#)
    };
    files.insert("content/m.glb", cart().glb());
    files.insert("content/t.png", super::textures::png(2, 1, &[[1, 2, 3, 4], [5, 6, 7, 8]]));
    for scale in [1, 1, 2] {
        files.insert("content/art.ron", ron(scale));
        let compiler = || fwc_compiler::Compiler::new(["content"]).sources(files.clone());
        assert_eq!(built(&compiler().cache(cache.path()).build()), built(&compiler().build()));
    }
    assert_eq!(cache.path().read_dir().unwrap().count(), 3);
}
