//! The WGSL that moves a particle between its slot and registers.

use fwc_runtime::effects::format::{LayoutRecord, TrailRecord};

use crate::effects::ir::{Output, Program};

/// The word of the first attribute float, after the position and the age.
pub const FIRST_ATTRIBUTE: u32 = 4;

/// How particles are kept.
pub struct Storage {
    pub(super) slot: Slot,
    /// If it is the same for all.
    lifetime: Option<f32>,
    trail: Option<TrailRecord>,
}

/// As much of that as is in a shader's code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    /// Every word before the trail, in order. A standalone mesh has no slot, and so none.
    fields: Vec<Field>,
    /// The groups of four words before the trail.
    field_groups: u32,
    pub(super) attribute_floats: u32,
    has_fixed_lifetime: bool,
    has_trail: bool,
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
        let slot = Slot {
            fields: fields(layout, attribute_floats),
            field_groups: layout.stride - trail.map_or(0, |trail| trail.segments + 1),
            attribute_floats,
            has_fixed_lifetime: lifetime.is_some(),
            has_trail: trail.is_some(),
            local_space,
            ribbon: layout.ribbon,
        };
        Self { slot, lifetime, trail }
    }

    /// A standalone mesh's.
    pub fn standalone(lifetime: f32) -> Self {
        let slot = Slot {
            fields: Vec::new(),
            field_groups: 1,
            attribute_floats: 0,
            has_fixed_lifetime: true,
            has_trail: false,
            local_space: true,
            ribbon: None,
        };
        Self { slot, lifetime: Some(lifetime), trail: None }
    }

    /// The words that a shader's numbers begin with. See `numbers.wgsl`.
    pub(super) fn settings(&self, beam_segments: u32) -> [u32; 5] {
        let TrailRecord { seconds, segments } = self.trail.unwrap_or(TrailRecord { seconds: 0.0, segments: 1 });
        let [lifetime, seconds, interval] =
            [self.lifetime.unwrap_or(0.0), seconds, seconds / segments as f32].map(f32::to_bits);
        [lifetime, seconds, interval, segments, beam_segments]
    }
}

impl Slot {
    pub(super) fn is_standalone(&self) -> bool {
        self.fields.is_empty()
    }

    /// The constants that `particle.wgsl` needs, and `read_particle`.
    pub(super) fn reading(&self) -> String {
        let fields = &self.fields;
        let mut text = format!(
            "const FIELD_GROUPS: u32 = {}u;\nconst ATTRIBUTES: u32 = {}u;\nconst HAS_TRAIL: bool = {};\n\
             const LOCAL_SPACE: bool = {};\nconst RIBBON_WORD: u32 = {}u;\n\n\
             fn read_particle(slot: u32) -> Particle {{\n    var p: Particle;\n    p.ended = NEVER;\n",
            self.field_groups,
            self.attribute_floats.max(1),
            self.has_trail,
            self.local_space,
            self.ribbon.unwrap_or(0),
        );
        if self.has_fixed_lifetime {
            text += "    p.lifetime = fixed_lifetime();\n";
        }
        for (group, fields) in fields.chunks(4).enumerate() {
            text += &format!("    let words_{group} = particle_word(slot * stride() + {group}u);\n");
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
                format!("    particles[slot * stride() + {group}u] = vec4({});\n", words.join(", "))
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
