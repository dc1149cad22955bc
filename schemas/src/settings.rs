//! `fwc.ron`, at the root of a content folder.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Settings of a content folder. With several folders, `output` and `limits` are the first one's.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Files and folders that are not content, as patterns relative to this folder: "drafts", "**/*.meta.json".
    pub exclude: Vec<String>,
    /// Where `fwc build` writes the bundle, relative to this folder.
    pub output: Option<String>,
    /// Codes of warnings that are not to be reported.
    pub allow: Vec<String>,
    /// Other names for sheets, each with the kind that such a sheet holds: `{ "Guns": "weapons" }`.
    pub sheets: IndexMap<String, String>,
    /// Other limits than fwc's own.
    pub limits: Limits,
}

/// Sizes past which a build stops with an error. Only `effect_operations` and `baked_bytes` can be raised.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    /// Size of one source file or asset, in bytes.
    #[schemars(range(min = 1, max = Limits::MOST.file_bytes))]
    pub file_bytes: usize,
    /// Definitions in all the folders together.
    #[schemars(range(min = 1, max = Limits::MOST.definitions))]
    pub definitions: usize,
    /// Nodes in one effect graph once its subgraphs are expanded.
    #[schemars(range(min = 1, max = Limits::MOST.graph_nodes))]
    pub graph_nodes: usize,
    /// Operations in the graphs of all effects together, counting each node and each triangle spawned on as one more,
    /// and each distinct shader as 500.
    #[schemars(range(min = 1, max = Limits::MOST.effect_operations))]
    pub effect_operations: usize,
    /// Drops from one roll of a loot table.
    #[schemars(range(min = 1, max = Limits::MOST.drops_per_roll))]
    pub drops_per_roll: usize,
    /// Width or height of a texture, in pixels.
    #[schemars(range(min = 1, max = Limits::MOST.texture_side))]
    pub texture_side: u32,
    /// Bytes that textures, models, effects, XP curves, gear catalogs and table rows take together once they are
    /// decoded. By default, textures may take 1 GiB and the rest 256 MiB.
    #[schemars(range(min = 1, max = 1u64 << 40))]
    pub baked_bytes: Option<u64>,
    /// Size of the bundle, in bytes.
    #[schemars(range(min = 1, max = Limits::MOST.bundle_bytes))]
    pub bundle_bytes: usize,
}

impl Limits {
    const MOST: Self = Self {
        file_bytes: 256 << 20,
        definitions: 1_000_000,
        graph_nodes: 10_000,
        effect_operations: 1_000_000_000,
        drops_per_roll: 65_536,
        texture_side: 16_384,
        baked_bytes: None,
        bundle_bytes: i32::MAX as usize,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self { effect_operations: 20_000_000, ..Self::MOST }
    }
}
