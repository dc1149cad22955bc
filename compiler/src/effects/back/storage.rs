//! The WGSL that moves a particle between its slot and registers.

use fwc_runtime::effects::format::{LayoutRecord, TrailRecord};

use crate::effects::ir::{Output, Program};

/// The word of the first attribute float, after the position and the age.
pub const FIRST_ATTRIBUTE: u32 = 4;

/// How particles are kept.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Storage {
    /// Every word before the trail, in order. A standalone mesh has no slot, and so none.
    fields: Vec<Field>,
    stride: u32,
    pub(super) attribute_floats: u32,
    /// The bits of the lifetime, if it is the same for all.
    lifetime: Option<u32>,
    /// The bits of the trail's seconds, and its segments.
    trail: Option<(u32, u32)>,
    local_space: bool,
    /// The group of words that holds a particle's place on its ribbon.
    pub(super) ribbon: Option<u32>,
}

/// One word of a slot.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Field {
    word: u32,
    name: String,
    is_float: bool,
}

impl Storage {
    /// An emitter's. `lifetime` is given if it is the same for all its particles.
    pub fn new(layout: &LayoutRecord, lifetime: Option<f32>, trail: Option<TrailRecord>, local_space: bool) -> Self {
        let attribute_floats = layout.attributes.iter().map(|attribute| attribute.width).sum();
        Self {
            fields: fields(layout, attribute_floats),
            stride: layout.stride,
            attribute_floats,
            lifetime: lifetime.map(f32::to_bits),
            trail: trail.map(|trail| (trail.seconds.to_bits(), trail.segments)),
            local_space,
            ribbon: layout.ribbon,
        }
    }

    /// A standalone mesh's.
    pub fn standalone(lifetime: f32) -> Self {
        let lifetime = Some(lifetime.to_bits());
        Self {
            fields: Vec::new(),
            stride: 1,
            attribute_floats: 0,
            lifetime,
            trail: None,
            local_space: true,
            ribbon: None,
        }
    }

    pub(super) fn is_standalone(&self) -> bool {
        self.fields.is_empty()
    }

    /// The constants that `particle.wgsl` needs, and `read_particle`.
    pub(super) fn reading(&self) -> String {
        let (seconds, segments) =
            self.trail.map_or((0.0, 1), |(seconds, segments)| (f32::from_bits(seconds), segments));
        let fields = &self.fields;
        let mut text = format!(
            "const STRIDE: u32 = {}u;\nconst ATTRIBUTES: u32 = {}u;\nconst HAS_TRAIL: bool = {};\nconst TRAIL_SECONDS: f32 = {seconds:?};\n\
             const TRAIL_SEGMENTS: u32 = {segments}u;\nconst TRAIL_INTERVAL: f32 = {:?};\n\
             const LOCAL_SPACE: bool = {};\nconst RIBBON_WORD: u32 = {}u;\n\n\
             fn read_particle(slot: u32) -> Particle {{\n    var p: Particle;\n    p.ended = NEVER;\n",
            self.stride,
            self.attribute_floats.max(1),
            self.trail.is_some(),
            self.trail.map_or(1.0, |_| seconds / segments as f32),
            self.local_space,
            self.ribbon.unwrap_or(0),
        );
        if let Some(lifetime) = self.lifetime.map(f32::from_bits) {
            text += &format!("    p.lifetime = {lifetime:?};\n");
        }
        for (group, fields) in fields.chunks(4).enumerate() {
            text += &format!("    let words_{group} = particle_word(slot * STRIDE + {group}u);\n");
            for Field { word, name, is_float } in fields {
                let bits = format!("words_{group}[{}]", word % 4);
                text +=
                    &format!("    p.{name} = {};\n", if *is_float { format!("bitcast<f32>({bits})") } else { bits });
            }
        }
        text + if fields.is_empty() { "    p.present = true;\n" } else { "    p.present = words_0.w != 0u;\n" }
            + "    return p;\n}\n"
    }

    /// `write_particle`, and `write_changes` for the words that a step can change.
    pub(super) fn writing(&self, update: &Program) -> String {
        let fields = &self.fields;
        let can_change = |field: &Field| match field.word.checked_sub(FIRST_ATTRIBUTE) {
            Some(float) if float < self.attribute_floats => update.writes(Output::Attribute(float as u16)),
            _ => !["lifetime", "seed", "id", "link"].contains(&field.name.as_str()),
        };
        let function = |name: &str, is_written: &dyn Fn(&Field) -> bool| {
            let groups = fields.chunks(4).enumerate().filter(|(_, fields)| fields.iter().any(is_written));
            let stores = groups.map(|(group, fields)| {
                let words = [0, 1, 2, 3].map(|index| match fields.get(index) {
                    Some(field) if field.name == "age" => "age_word(p)".into(),
                    Some(Field { name, is_float: true, .. }) => format!("bitcast<u32>(p.{name})"),
                    Some(field) => format!("p.{}", field.name),
                    None => "0u".into(),
                });
                format!("    particles[slot * STRIDE + {group}u] = vec4({});\n", words.join(", "))
            });
            format!("fn {name}(slot: u32, p: Particle) {{\n{}}}\n", stores.collect::<String>())
        };
        [function("write_particle", &|_| true), function("write_changes", &can_change)].join("\n")
    }
}

fn fields(layout: &LayoutRecord, attribute_floats: u32) -> Vec<Field> {
    let field = |word, name: &str, is_float| Field { word, name: name.into(), is_float };
    let mut fields: Vec<_> = (0..)
        .zip(["position.x", "position.y", "position.z", "age"])
        .map(|(word, name)| field(word, name, true))
        .collect();
    fields.extend(
        (0..attribute_floats).map(|float| field(FIRST_ATTRIBUTE + float, &format!("attributes[{float}]"), true)),
    );
    let optional = [
        (layout.lifetime, "lifetime", true),
        (layout.ended, "ended", true),
        (layout.id, "id", false),
        (layout.seed, "seed", false),
        (layout.link, "link", false),
        (layout.events, "events", false),
    ];
    fields.extend(optional.into_iter().filter_map(|(word, name, is_float)| Some(field(word?, name, is_float))));
    fields.extend(
        layout
            .origin
            .iter()
            .flat_map(|first| (0..4).map(move |index| field(first + index, &format!("origin[{index}]"), true))),
    );
    fields.sort_by_key(|field| field.word);
    fields
}
