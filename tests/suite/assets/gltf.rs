//! glTF files made for one test.

use fwc_compiler::Build;
use fwc_runtime::assets::Model;
use fwc_tests::{built, compile_files, get};
use serde_json::{Value, json};

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node, "body", that shows one triangle.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "body", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.primitive()["attributes"]["POSITION"] = gltf.floats("VEC3", 3, &TRIANGLE).into();
        gltf
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.add("bufferViews", view)
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.add("accessors", json!({ "bufferView": view, "type": shape, "componentType": component, "count": count }))
    }

    pub fn floats(&mut self, shape: &str, count: usize, values: &[f32]) -> usize {
        self.accessor(shape, 5126, count, bytemuck::cast_slice(values))
    }

    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let items = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn clip(&mut self, name: &str, seconds: f32) {
        let times = self.floats("SCALAR", 2, &[0.0, seconds]);
        self.json["accessors"][times]["max"] = json!([seconds]);
        let samplers = json!([{ "input": times, "output": times }]);
        self.add("animations", json!({ "name": name, "channels": [], "samplers": samplers }));
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = 28 + text.len() + self.buffer.len();
        let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    pub fn model(&self) -> Model {
        get(&built(&compile_model(&self.glb(), "")), "thing")
    }
}

/// Compiles the model "thing", with further fields.
pub fn compile_model(file: &[u8], fields: &str) -> Build {
    let ron = format!("(models: {{ \"thing\": (file: \"thing.glb\",{fields}) }})");
    compile_files(&[("content/art.ron", ron.as_bytes()), ("content/thing.glb", file)])
}
