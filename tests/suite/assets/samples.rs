//! Files from real exporters.

use fwc_compiler::{Compiler, Memory};
use fwc_runtime::assets::Model;
use fwc_tests::{built, codes, get, rendered, samples};
use glam::Vec3;
use serde_json::{Value, json};

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

#[test]
#[ignore = "needs FWC_SAMPLES"]
fn every_sample_gives_its_counts_or_names_its_extension() {
    let folder = samples("gltf");
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let mut refused = Vec::new();
    for (path, expected) in expected["models"].as_object().unwrap() {
        let (files, (parent, name)) = (Memory::default(), path.rsplit_once('/').unwrap());
        for entry in folder.join(parent).read_dir().unwrap().map(Result::unwrap) {
            files.insert(std::path::Path::new("content").join(entry.file_name()), std::fs::read(entry.path()).unwrap());
        }
        files.insert("content/art.json", json!({ "models": { "sample": { "file": name } } }).to_string());
        let build = Compiler::new(["content"]).sources(files).build();
        if codes(&build) == ["unsupported-extension"] {
            assert!(rendered(&build).contains(expected["extensions_required"][0].as_str().unwrap()));
            refused.push(path.as_str());
            continue;
        }

        let bundle = built(&build);
        let described: Value = fwc_compiler::describe(&bundle, "models", "sample").unwrap().parse().unwrap();
        for count in ["vertices", "triangles"] {
            assert_eq!(described[count], expected[count], "{count} of {path}");
        }
        assert!(list(&described["nodes"]).eq(list(&expected["node_names"]).filter(|name| name.is_string())), "{path}");
        let model: Model = get(&bundle, "sample");
        assert_eq!(model.clips().len(), list(&expected["clips"]).count());
        for (clip, expected) in model.clips().zip(list(&expected["clips"])) {
            assert_eq!(clip.name(), expected["name"].as_str());
            assert!((f64::from(clip.duration()) - expected["seconds"].as_f64().unwrap()).abs() < 1e-4, "{path}");
        }
        // Each sample has one primitive for each mesh, and skins that rest in their bind pose.
        for (mesh, expected) in model.meshes().zip(list(&expected["primitives"])) {
            let sum: Vec3 = mesh.vertices().map(|vertex| Vec3::from(vertex.position)).sum();
            let wanted = Vec3::from_array(serde_json::from_value(expected["position_sum"].clone()).unwrap());
            assert!(sum.abs_diff_eq(wanted, 1e-3 + wanted.length() * 1e-4), "{path}: {sum} is not {wanted}");
            assert!(mesh.vertices().all(|vertex| Vec3::from(vertex.normal).is_normalized()), "{path}");
        }
    }
    assert_eq!(refused, ["Box/glTF-Draco/Box.gltf"]);
}
