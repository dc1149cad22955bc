use fwc_tests::{codes, compile_files, rendered};
use serde_json::{Value, json};

use super::gltf::{Gltf, compile_model};

fn edited(edit: impl FnOnce(&mut Gltf)) -> Vec<u8> {
    let mut gltf = Gltf::triangle();
    edit(&mut gltf);
    gltf.glb()
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let uri = |uri: &'static str| edited(move |gltf| gltf.json["buffers"][0]["uri"] = json!(uri));
    let files = [
        ("draco.glb", edited(|gltf| gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]))),
        ("fox.fbx", b"Kaydara FBX Binary".to_vec()),
        ("old.gltf", br#"{ "asset": { "version": "1.0" } }"#.to_vec()),
        ("pointer.glb", b"version https://git-lfs.github.com/spec/v1\n".to_vec()),
        ("short.glb", Gltf::triangle().glb()[..100].to_vec()),
        ("remote.glb", uri("https://example.invalid/mesh.bin")),
        ("outside.glb", uri("../../mesh.bin")),
        ("lost.glb", uri("mesh.bin")),
        ("overrun.glb", edited(|gltf| gltf.json["accessors"][0]["count"] = json!(6))),
        ("index.glb", edited(|gltf| gltf.primitive()["indices"] = gltf.accessor("SCALAR", 5121, 3, &[0, 1, 3]).into())),
        ("nan.glb", edited(|gltf| gltf.buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes()))),
        ("cycle.glb", edited(|gltf| gltf.json["nodes"][0]["children"] = json!([0]))),
    ];
    let models: String = files.iter().map(|(name, _)| format!("    {name:?}: (file: {name:?}),\n")).collect();
    let mut all = vec![("content/art.ron".to_owned(), format!("(models: {{\n{models}}})").into_bytes())];
    all.extend(files.map(|(name, bytes)| (format!("content/{name}"), bytes)));
    let all: Vec<_> = all.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect();
    insta::assert_snapshot!(rendered(&compile_files(&all)));
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_model() {
    let zeros = |count: u64| json!({ "type": "VEC3", "componentType": 5126, "count": count });
    let declared = edited(|gltf| gltf.json["accessors"][0] = zeros(3 << 40));
    let normals =
        edited(|gltf| gltf.primitive()["attributes"]["NORMAL"] = gltf.add("accessors", zeros(1 << 40)).into());
    let copied = edited(|gltf| {
        gltf.json["accessors"][0] = zeros(3_000_000);
        gltf.json["nodes"] = json!(vec![json!({ "mesh": 0 }); 1000]);
        gltf.json["scenes"] = json!([]);
    });
    for file in [declared, normals, copied] {
        assert_eq!(codes(&compile_model(&file, "")), ["limit-exceeded"]);
    }
}

#[test]
fn a_very_deep_tree_is_fine() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = (1..=20_000).map(|next| json!({ "children": [next], "translation": [0, 1, 0] })).collect();
    gltf.add("nodes", json!({ "name": "tip" }));
    assert_eq!(gltf.model().node("tip").unwrap().transform().position, [0.0, 20_000.0, 0.0]);
}

#[test]
fn every_truncation_is_an_error() {
    let file = Gltf::triangle().glb();
    for length in (0..40).chain((40..file.len()).step_by(13)) {
        assert_eq!(codes(&compile_model(&file[..length], "")), ["bad-model"], "at {length} bytes");
    }
}

fn pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        all.push(format!("{path}/{key}"));
        pointers(child, &format!("{path}/{key}"), all);
    }
}

#[test]
fn any_wrong_value_gives_a_sound_model_or_an_error_about_the_file() {
    let mut gltf = Gltf::triangle();
    let (indices, joints) =
        (gltf.accessor("SCALAR", 5123, 3, &[0, 0, 1, 0, 2, 0]), gltf.accessor("VEC4", 5121, 3, &[0; 12]));
    let (weights, binds) =
        (gltf.floats("VEC4", 3, &[0.25; 12]), gltf.floats("MAT4", 1, &glam::Mat4::IDENTITY.to_cols_array()));
    let attributes = json!({ "POSITION": 0, "NORMAL": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    *gltf.primitive() = json!({ "attributes": attributes, "indices": indices, "mode": 4, "material": 0 });
    let places = json!({ "bufferView": 1, "byteOffset": 2, "componentType": 5123 });
    gltf.json["accessors"][0]["sparse"] = json!({ "count": 1, "indices": places, "values": { "bufferView": 0 } });
    gltf.json["bufferViews"][0]["byteStride"] = json!(12);
    gltf.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "children": [1] }, { "scale": [1, 2, 1], "rotation": [0, 0, 0, 1] }]);
    gltf.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": binds }]);
    gltf.json["materials"] = json!([{}]);
    gltf.json["scene"] = json!(0);
    gltf.clip("Idle", 1.0);
    gltf.model();

    let mut paths = Vec::new();
    pointers(&gltf.json, "", &mut paths);
    let wrong = [
        json!(0),
        json!(1),
        json!(7),
        json!(5120),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(1e300),
        json!([]),
        json!(null),
    ];
    // One build for each value, since starting the compiler costs more than a model does.
    for value in wrong {
        let mut files = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            let mut changed = gltf.clone();
            *changed.json.pointer_mut(path).unwrap() = value.clone();
            files.push((format!("content/{index}.glb"), changed.glb()));
            files.push((
                format!("content/{index}.ron"),
                format!(r#"(models: {{ "{path}": (file: "{index}.glb") }})"#).into(),
            ));
        }
        let build = |files: &[(String, Vec<u8>)]| {
            compile_files(&files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect::<Vec<_>>())
        };
        let all = build(&files);
        assert!(codes(&all).iter().all(|code| ["bad-model", "limit-exceeded"].contains(code)), "{}", rendered(&all));
        let report = rendered(&all);
        files.retain(|(name, _)| !report.contains(name));
        for model in fwc_tests::built(&build(&files)).all::<fwc_runtime::assets::Model>() {
            let geometry = model.geometry();
            assert!(
                bytemuck::cast_slice::<_, f32>(geometry.vertex_bytes()).iter().all(|value| value.is_finite()),
                "{model:?}"
            );
        }
    }
}
