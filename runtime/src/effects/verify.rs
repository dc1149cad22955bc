//! What an effect must prove when its bundle is opened: all that playback and the renderer rely on.
//! Shaders are not looked into. wgpu checks the WGSL, and the SPIR-V is used only on the game's word.

use rkyv::rend::{f32_le, u32_le};

use super::Effect;
use super::format::*;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

/// Longer than any time that playback adds to its clock, and short enough that sums cannot overflow.
const MAX_DURATION: u64 = 1 << 48;

fn is_within(value: f32_le, least: f32, most: f32) -> bool {
    (least..=most).contains(&value.to_native())
}

fn is_amount(value: f32_le) -> bool {
    is_within(value, 0.0, f32::MAX)
}

fn verify_track(keys: &[ArchivedKeyRecord], least: usize) -> Verified {
    require(keys.len() >= least, "a track has no keys")?;
    require(keys.is_sorted_by(|a, b| a.time < b.time), "a track's keys are out of order")?;
    require(keys.iter().flat_map(|key| key.value).all(|value| value.to_native().is_finite()), "a key is not finite")
}

fn verify_table(table: &[f32_le]) -> Verified {
    require(table.len() <= (TABLE_WIDTH * TABLE_WIDTH) as usize, "a baked table is too large")
}

fn verify_shader(shared: &ArchivedSharedRecord, shader: u32_le, entries: &[&str]) -> Verified {
    let shader = shared.shaders.get(shader.to_native() as usize).ok_or("a shader is not in the bundle")?;
    require(
        entries.iter().all(|name| shader.entries.iter().any(|entry| entry.name == *name)),
        "a shader lacks an entry point",
    )
}

impl Verify for ArchivedEffectRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let shared = check.shared::<Effect>().ok_or("its shaders are missing")?;
        let parts = self.emitters.len() + self.meshes.len() + self.lights.len();
        require(self.parts.len() == parts && parts <= MAX_PARTS, "its parts do not add up")?;
        require(self.prewarm <= MAX_PREWARM && self.memory < MAX_DURATION, "a time is out of range")?;
        require(is_amount(self.significance), "its significance is out of range")?;
        require(
            self.levels.iter().all(|level| is_amount(level.distance) && is_within(level.density, 0.0, 1.0)),
            "a level of detail is out of range",
        )?;
        let floats = self.verify_parameters()?;
        let is_float = |float: Option<&u32_le>| float.is_none_or(|&float| float < floats);
        for part in self.parts.iter() {
            [&part.position, &part.rotation, &part.scale].into_iter().try_for_each(|keys| verify_track(keys, 1))?;
            let is_unit = |key: &ArchivedKeyRecord| glam::Vec4::from(key.value.map(f32::from)).is_normalized();
            require(part.rotation.iter().all(is_unit), "a rotation is not a unit quaternion")?;
        }
        self.verify_timeline()?;
        require(self.sleep_radius.as_ref().is_none_or(|&radius| is_amount(radius)), "its bounds are out of range")?;
        for (index, emitter) in self.emitters.iter().enumerate() {
            require(is_float(emitter.rate_scale.as_ref()), "a rate is scaled by no parameter")?;
            emitter.verify_storage()?;
            emitter.verify_inputs(shared, check)?;
            verify_shader(
                shared,
                emitter.shader,
                if emitter.causes.is_empty() { &["update", "spawn"] } else { &["update", "spawn", "react"] },
            )?;
            emitter.causes.iter().try_for_each(|cause| cause.verify_parent(&self.emitters[..index]))?;
            require(emitter.looks.len() <= 2, "an emitter has too many looks")?;
            emitter.looks.iter().try_for_each(|look| look.verify_in(shared, check))?;
        }
        for mesh in self.meshes.iter() {
            require(!mesh.look.sorted, "a standalone mesh is sorted")?;
            mesh.look.verify_in(shared, check)?;
        }
        self.lights.iter().try_for_each(|light| {
            let mut numbers =
                [light.range, light.flicker_amount, light.flicker_frequency].into_iter().chain(light.color);
            require(numbers.all(is_amount) && is_float(light.intensity_scale.as_ref()), "a light is out of range")?;
            verify_track(&light.intensity, 1)
        })
    }
}

impl ArchivedEffectRecord {
    /// Returns how many floats they take.
    fn verify_parameters(&self) -> Result<u32, &'static str> {
        require(self.parameters.len() <= MAX_PARAMETERS, "it has too many parameters")?;
        self.parameters.iter().try_fold(0, |offset: u32, parameter| {
            require(
                parameter.offset == offset && (1..=4).contains(&parameter.width.to_native()),
                "its parameters are not packed",
            )?;
            let is_in_range =
                |at: usize| is_within(parameter.default[at], parameter.min[at].into(), parameter.max[at].into());
            require((0..4).all(is_in_range), "a parameter is outside its range")?;
            verify_track(&parameter.track, 0)?;
            Ok(offset + parameter.width.to_native())
        })
    }

    fn verify_timeline(&self) -> Verified {
        let timeline = &self.timeline;
        let length = timeline.length.to_native();
        require(
            if timeline.looping {
                (MIN_LAP..MAX_DURATION).contains(&length)
            } else {
                length < MAX_DURATION || length == NEVER
            },
            "its timeline's length is out of range",
        )?;
        require(
            timeline.cues.iter().all(|cue| (cue.name.to_native() as usize) < self.cues.len()),
            "a cue has no name",
        )?;
        let is_loop = |(index, record): (usize, &ArchivedLoopRecord)| {
            usize::from(record.clock) <= index && (MIN_LAP..MAX_DURATION).contains(&record.length.to_native())
        };
        require(
            timeline.loops.len() <= MAX_LOOPS && timeline.loops.iter().enumerate().all(is_loop),
            "a loop is out of range",
        )?;
        let of_cues = timeline.cues.iter().map(|cue| &cue.clock);
        let mut clocks = timeline.part_clocks.iter().chain(timeline.parameter_clocks.iter()).chain(of_cues);
        require(clocks.all(|&clock| usize::from(clock) <= timeline.loops.len()), "a clock is not in its timeline")?;
        timeline.events.iter().try_for_each(|event| {
            require((event.emitter.to_native() as usize) < self.emitters.len(), "an event has no emitter")?;
            require(event.start <= event.end, "an event ends before it starts")?;
            match event.flow {
                ArchivedFlow::Burst { min, max, every } => require(
                    min <= max && (every == 0 || (MIN_BURST_INTERVAL..MAX_DURATION).contains(&every.to_native())),
                    "a burst is out of range",
                ),
                ArchivedFlow::PerSecond(rate) | ArchivedFlow::PerMetre(rate) => {
                    require(is_amount(rate), "a rate is out of range")
                }
            }
        })
    }
}

impl ArchivedEmitterRecord {
    fn verify_inputs(&self, shared: &ArchivedSharedRecord, check: &Verifier) -> Verified {
        require(self.textures.len() <= MAX_SIMULATION_TEXTURES, "an emitter has too many textures")?;
        require(self.numbers.len() <= MAX_NUMBERS, "an emitter has too many numbers")?;
        self.textures.verify(check)?;
        if let Some(surface) = self.surface.as_ref() {
            surface.model.verify(check)?;
        }
        if let Some(group) = self.layout.ribbon.as_ref() {
            require(*group < self.layout.stride, "a particle's field is outside its slot")?;
            verify_shader(shared, self.shader, &["link_ribbons", "measure_ribbons"])?;
        }
        require(!self.collides_with_depth || shared.depth.is_some(), "an emitter reads depth, with no shader for that")
    }

    fn verify_storage(&self) -> Verified {
        let stride = self.layout.stride.to_native();
        require((1..=MAX_STRIDE).contains(&stride), "a particle's size is out of range")?;
        require((1..=max_slots(stride)).contains(&self.capacity.to_native()), "a capacity is out of range")?;
        require(self.hold < MAX_DURATION && self.prewarm <= MAX_PREWARM, "a time is out of range")?;
        let layout = &self.layout;
        let fits = |word: &u32_le, width: u32| u64::from(word.to_native()) + u64::from(width) <= u64::from(4 * stride);
        let scalars = [&layout.lifetime, &layout.id, &layout.seed, &layout.link, &layout.ended, &layout.events];
        let all_fit = scalars.into_iter().flat_map(|word| word.as_ref()).all(|word| fits(word, 1))
            && layout.origin.as_ref().is_none_or(|word| fits(word, 4))
            && layout.attributes.iter().all(|attribute| fits(&attribute.word, attribute.width.to_native()));
        require(all_fit, "a particle's field is outside its slot")?;
        let trail_fits = |trail: &ArchivedTrailRecord| {
            let segments = trail.segments.to_native();
            (1..=MAX_TRAIL_SEGMENTS).contains(&segments) && segments + 1 < stride && is_within(trail.seconds, 1e-3, 1e3)
        };
        require(self.trail.as_ref().is_none_or(trail_fits), "a trail does not fit its particle")?;
        verify_table(&self.table)
    }
}

impl ArchivedCauseRecord {
    fn verify_parent(&self, earlier: &[ArchivedEmitterRecord]) -> Verified {
        let parent = &earlier
            .get(self.parent.to_native() as usize)
            .ok_or("a reaction's parent does not come before its child")?
            .layout;
        let needs_origin = matches!(self.trigger, ArchivedTrigger::Birth | ArchivedTrigger::Life);
        let stores_events = [&parent.id, &parent.seed, &parent.ended, &parent.events].iter().all(|word| word.is_some());
        require(stores_events && (parent.origin.is_some() || !needs_origin), "a reaction's parent stores no events")?;
        require(
            self.min_count <= self.count && self.count <= MAX_CHILDREN && is_within(self.interval, 0.0, 3600.0),
            "a reaction is out of range",
        )?;
        let words = 4 * parent.stride.to_native();
        require(
            self.inherited.len() <= MAX_INHERITED && self.inherited.iter().all(|&word| word < words),
            "a reaction inherits from outside its parent",
        )
    }
}

impl ArchivedLookRecord {
    fn verify_in(&self, shared: &ArchivedSharedRecord, check: &Verifier) -> Verified {
        verify_shader(
            shared,
            self.shader,
            if self.casts_shadows { &["vertex", "fragment", "cast_shadow"] } else { &["vertex", "fragment"] },
        )?;
        require(!self.sorted || shared.sort.is_some(), "a look is sorted, with no shader for that")?;
        require(!self.reads_depth || shared.depth.is_some(), "a look reads depth, with no shader for that")?;
        if self.reads_color {
            let copies = shared.depth.as_ref().ok_or("a look reads the scene's colour, with no shader for that")?;
            copies.iter().try_for_each(|&shader| verify_shader(shared, shader, &["copy_color"]))?;
        }
        require(self.radius.as_ref().is_none_or(|&radius| is_amount(radius)), "a look's bounds are out of range")?;
        require(self.textures.len() <= MAX_TEXTURES, "a look has too many textures")?;
        require(self.numbers.len() <= MAX_NUMBERS, "a look has too many numbers")?;
        self.textures.verify(check)?;
        match &self.shape {
            ArchivedShape::Quad | ArchivedShape::Ribbon | ArchivedShape::Trail => Ok(()),
            ArchivedShape::Beam(segments) => {
                require((1..=MAX_TRAIL_SEGMENTS).contains(&segments.to_native()), "a beam has too many segments")
            }
            ArchivedShape::Mesh(mesh) | ArchivedShape::Decal(mesh) => {
                require((mesh.to_native() as usize) < shared.meshes.len(), "a shape is not in the bundle")
            }
            ArchivedShape::Model(model) => model.verify(check),
        }
    }
}

impl Verify for ArchivedSharedRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        self.sort
            .iter()
            .try_for_each(|&shader| verify_shader(self, shader, &["make_keys", "count_digits", "scatter"]))?;
        self.depth.iter().flatten().try_for_each(|&shader| verify_shader(self, shader, &["vertex", "fragment"]))?;
        for shader in self.shaders.iter() {
            let text = shader.portable_wgsl.iter().chain([&shader.wgsl]).flat_map(|pieces| pieces.iter());
            let mut pieces = text.chain(shader.entries.iter().flat_map(|entry| entry.spirv.as_ref()));
            require(
                pieces.all(|piece| (piece.to_native() as usize) < self.pieces.len()),
                "part of a shader is not in the bundle",
            )?;
        }
        let is_whole = |mesh: &ArchivedGeometryRecord| {
            mesh.indices.iter().all(|index| (index.to_native() as usize) < mesh.vertices.len())
        };
        require(self.meshes.iter().all(is_whole), "a shape's index is out of range")
    }
}

impl Verify for ArchivedTierRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let are_shares = is_within(self.density, 0.0, 1.0) && is_within(self.capacity, 0.0, 1.0);
        require(are_shares && is_amount(self.distance_scale), "a scale is out of range")
    }
}
