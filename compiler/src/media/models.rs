//! Models are baked to plain triangle lists and a table of named nodes.

use std::borrow::Cow;
use std::path::Path;

use fwc_runtime::assets::format::{MeshRecord, ModelRecord, NodeRecord};
use fwc_runtime::assets::{Model, Transform};
use fwc_schemas::Ref;
use fwc_schemas::assets::ModelDef;
use glam::Vec3;
use twox_hash::XxHash3_128;

use super::decimal;
use super::gltf::{self, Buffer, Document, GltfError};
use super::requirements::Inventory;
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::pipeline::Measure;
use crate::prelude::*;

codes! {
    /// A model's file is not glTF 2.0, or breaks one of its rules. The message says which. Export it again.
    BAD_MODEL = "bad-model";
    /// A model cannot be read without a glTF extension that fwc lacks, such as Draco compression. Export it without.
    UNSUPPORTED_EXTENSION = "unsupported-extension";
    /// A model has no node of this name. It may have been renamed, or left out of the export.
    UNKNOWN_MODEL_NODE = "unknown-model-node";
    /// Several of a model's nodes have this name, so it does not say which is meant. Rename the others.
    AMBIGUOUS_MODEL_NODE = "ambiguous-model-node";
}

const NO_NODES: &str = "none of its nodes has a name: name them and export it again";

pub struct Models;

impl Kind for Models {
    type Def = ModelDef;
    type Target = Model;
    type Lowered = ModelRecord;

    const ASSET_BYTES: Option<Measure<ModelDef>> = Some(|def, at, cx| {
        let asset = super::read_binary(&def.file, at.field("file"), cx)?;
        let document = Document::parse(&asset.bytes).ok()?;
        let root = &document.root;
        let geometry = gltf::geometry_bytes(root, &gltf::Scene::new(&document, def.scale.0).ok()?).ok()?;
        let nodes = root.nodes.iter().map(|node| &node.name);
        let names =
            nodes.chain(root.meshes.iter().map(|mesh| &mesh.name)).chain(root.animations.iter().map(|clip| &clip.name));
        Some(geometry + names.map(|name| size_of::<NodeRecord>() + name.as_ref().map_or(0, String::len)).sum::<usize>())
    });

    fn lower(def: &ModelDef, at: Place, cx: &mut Context) -> Option<ModelRecord> {
        let file = at.field("file");
        let asset = super::read_binary(&def.file, file, cx)?;
        let report = |fault: GltfError, cx: &mut Context| report(fault, &def.file, file, cx);
        let document = Document::parse(&asset.bytes).map_err(|fault| report(fault, cx)).ok()?;
        check_requirements(&document, def, at.field("requires"), cx);
        let buffers = read_buffers(&document, &asset.path, &def.file, file, cx)?;
        bake(&document, &asset.bytes, &buffers, def.scale.0, cx).map_err(|fault| report(fault, cx)).ok()
    }

    fn link(cx: &mut Context) -> Option<Linked<Model>> {
        cx.as_lowered::<Self>()
    }

    fn describe(model: &Model) -> Json {
        let rest_pose =
            model.nodes().filter_map(|node| Some((node.name()?.into(), describe_transform(node.transform()))));
        let durations = model.clips().filter_map(|clip| Some((clip.name()?.into(), decimal(clip.duration()).into())));
        let geometry = model.geometry();
        let hash = XxHash3_128::oneshot(geometry.vertex_bytes()) ^ XxHash3_128::oneshot(geometry.index_bytes());
        json!({
            "vertices": model.meshes().map(|mesh| mesh.vertices().len()).sum::<usize>(),
            "triangles": model.meshes().map(|mesh| mesh.indices().len() / 3).sum::<usize>(),
            "meshes": model.meshes().len(),
            "nodes": model.nodes().filter_map(|node| node.name()).collect::<Vec<_>>(),
            "clips": model.clips().filter_map(|clip| clip.name()).collect::<Vec<_>>(),
            "bounds": model.bounds().map(|corner| corner.map(decimal)),
            "radius": decimal(model.radius()),
            "rest_pose": Json::Object(rest_pose.collect()),
            "clip_seconds": Json::Object(durations.collect()),
            "geometry_hash": format!("{hash:032x}"),
        })
    }
}

/// A transform as `describe` shows it.
pub fn describe_transform(Transform { position, rotation, scale }: Transform) -> Json {
    json!({ "position": position.map(decimal), "rotation": rotation.map(decimal), "scale": scale.map(decimal) })
}

/// Where the node that the text at `at` names rests, in its model's space.
pub fn rest_transform(model: &Ref<ModelDef>, node: &str, at: Place, cx: &mut Context) -> Option<Transform> {
    self::node(model, node, at, cx).map(NodeRecord::transform)
}

/// The one node of the name at `at`.
pub fn node<'a>(model: &Ref<ModelDef>, node: &str, at: Place, cx: &mut Context<'a>) -> Option<&'a NodeRecord> {
    let named = cx.lowered::<Models>(model)?.nodes.iter().filter(|node| !node.name.is_empty());
    let finding = match named.clone().filter(|candidate| candidate.name == node).collect::<Vec<_>>()[..] {
        [found] => return Some(found),
        [] => cx
            .error(UNKNOWN_MODEL_NODE, at, format!("the model {model:?} has no node named {node:?}"))
            .suggest(node, named.clone().map(|node| node.name.as_str())),
        ref several => {
            let message = format!("the model {model:?} has {} nodes named {node:?}", several.len());
            cx.error(AMBIGUOUS_MODEL_NODE, at, message).help("give the one that is meant a name of its own")
        }
    };
    if named.count() == 0 {
        finding.help(NO_NODES);
    }
    None
}

fn check_requirements(document: &Document, def: &ModelDef, at: Place, cx: &mut Context) {
    let (file, root, requires) = (&def.file, &document.root, &def.requires);
    let names = root.nodes.iter().map(|node| node.name.as_deref().into_iter().collect()).collect();
    let nodes = Inventory { file, noun: "node", counted: "nodes", names, advice: NO_NODES };
    nodes.check(&requires.nodes, at.field("nodes"), cx);

    let names = root.animations.iter().map(|clip| clip.name.as_deref().into_iter().collect()).collect();
    let advice = "it has no named animations: turn on Animation in the exporter";
    Inventory { file, noun: "clip", counted: "clips", names, advice }.check(&requires.clips, at.field("clips"), cx);

    let attributes = document.attribute_names();
    let names = attributes.iter().map(|names| names.iter().map(String::as_str).collect()).collect();
    let attributes = Inventory { file, noun: "vertex attribute", counted: "meshes", names, advice: "it has no meshes" };
    attributes.check(&requires.attributes, at.field("attributes"), cx);
}

fn read_buffers<'a>(
    document: &'a Document,
    path: &Path,
    file: &str,
    at: Place,
    cx: &mut Context,
) -> Option<Vec<Cow<'a, [u8]>>> {
    let limit = cx.limits().file_bytes;
    let (mut buffers, mut total) = (Vec::new(), 0);
    for buffer in document.buffers() {
        buffers.push(match buffer.map_err(|fault| report(fault, file, at, cx)).ok()? {
            Buffer::Inside(bytes) => Some(bytes),
            Buffer::Beside(name) => cx.read_asset_beside(path, &name, at).map(|asset| asset.bytes.into()),
        });
        total += buffers.last().and_then(Option::as_ref).map_or(0, |bytes| bytes.len());
        if total > limit {
            report(GltfError::TooLarge { what: "bytes of buffers", limit }, file, at, cx);
            return None;
        }
    }
    buffers.into_iter().collect()
}

fn bake(
    document: &Document,
    file: &[u8],
    buffers: &[Cow<[u8]>],
    scale: f64,
    cx: &Context,
) -> Result<ModelRecord, GltfError> {
    let scene = gltf::Scene::new(document, scale)?;
    let buffers: Vec<_> = buffers.iter().map(AsRef::as_ref).collect();
    let scale = scale.to_le_bytes();
    let inputs = [&[b"posed meshes", file, &scale], &buffers[..]].concat();
    let baked = cx.cached_value(&inputs, || gltf::bake_meshes(document, &scene, &buffers))?;

    let meshes = scene.meshes.iter().zip(baked).map(|(posed, (vertices, indices, placements))| MeshRecord {
        name: document.root.meshes[posed.mesh].name.clone().unwrap_or_default(),
        vertices,
        indices,
        placements,
    });
    let mut model = ModelRecord {
        meshes: meshes.collect(),
        nodes: scene.nodes(),
        clips: document.clips()?,
        bounds: Default::default(),
        radius: 0.0,
    };

    let geometry = model.geometry();
    let positions = geometry.vertices.iter().map(|vertex| Vec3::from(vertex.position));
    if !positions.clone().all(|position| position.length().is_finite()) {
        return Err(GltfError::Malformed("a vertex is too far from the origin".into()));
    }
    model.bounds = [Vec3::min, Vec3::max].map(|pick| positions.clone().reduce(pick).unwrap_or_default().into());
    model.radius = positions.map(Vec3::length).fold(0.0, f32::max);
    Ok(model)
}

fn report(fault: GltfError, file: &str, at: Place, cx: &mut Context) {
    match fault {
        GltfError::NotGltf(what) => cx
            .error(BAD_MODEL, at, format!("{file:?} is {what}"))
            .help("export it as glTF 2.0; in Blender, File > Export > glTF 2.0"),
        GltfError::Malformed(reason) => {
            cx.error(BAD_MODEL, at, format!("{file:?} is damaged: {reason}")).help("export it again")
        }
        GltfError::TooLarge { what, limit } => {
            cx.error(LIMIT_EXCEEDED, at, format!("{file:?} is past the limit of {limit} {what} for a model"))
        }
        GltfError::Unsupported(names) => {
            let advice: Vec<_> = names.iter().take(4).map(|name| gltf::advice(name)).collect();
            let noun = if names.len() == 1 { "extension" } else { "extensions" };
            let names = suggest::listed(names.iter().map(|name| name.escape_debug()), "and");
            let message = format!("{file:?} requires the glTF {noun} {names}, which fwc does not support");
            cx.error(UNSUPPORTED_EXTENSION, at, message).help(advice.join("; "))
        }
    };
}
