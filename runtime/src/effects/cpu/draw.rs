//! Runs render kernels over the particles, and sorts the results.

use glam::{Affine3A, Mat4, Vec3};

use super::kernel::{
    self, AGE, ATTRIBUTES, BASIS, Block, CENTER, COLOR, Camera, DrawFn, ID, LANES, LIFETIME, Lanes, POSITION, Part,
    Row, SEED, SIZE,
};
use super::ring::Ring;
use super::state::PartState;
use super::store::{EffectCode, Store};
use super::{Batch, Blend, Facing, Particle, Shape};
use crate::effects::format::{self, LookRecord, TrailRecord};
use crate::effects::pool::Pool;
use crate::effects::work::{StateLayout, Window, Word};
use crate::effects::{Effect, EffectError};
use crate::media::{Geometry, Texture, Vertex};
use crate::{Bundle, Handle};

/// The camera, and room that one drawing leaves for the next.
#[derive(Debug)]
pub(super) struct DrawScratch {
    pub camera: Camera,
    pub layers: u32,
    may_sort: bool,
    meshes: Vec<Geometry>,
    particles: Vec<Particle>,
    sorted: Vec<Particle>,
    /// Each particle's depth in the high half, and its index in the low.
    keys: Vec<u64>,
    /// Where each slot of a ribbon's ring is among the particles.
    places: Vec<u32>,
    /// One block, for what is in no ring: a trail's joints, or a standalone mesh.
    rows: Vec<Row>,
    state: Vec<Word>,
    textures: Vec<Handle<Texture>>,
}

/// One look of one instance.
struct InstanceLook<'a> {
    draw_fn: DrawFn,
    part: &'a Part<'a>,
    camera: &'a Camera,
}

impl InstanceLook<'_> {
    /// Adds the lanes of a block whose bits are set in `lanes`.
    fn evaluate(&self, block: &Block, along: &Lanes, lanes: u32, particles: &mut Vec<Particle>) {
        let drawn = (self.draw_fn)(self.part, self.camera, block, along);
        let [ages, lifetimes, ids] = [AGE, LIFETIME, ID].map(|row| block.load(row));
        for lane in (0..LANES).filter(|lane| lanes >> lane & 1 != 0) {
            let vector = |row: usize| [drawn[row][lane], drawn[row + 1][lane], drawn[row + 2][lane]];
            particles.push(Particle {
                position: vector(CENTER),
                axes: [vector(BASIS), vector(BASIS + 3), vector(BASIS + 6)],
                size: vector(SIZE),
                color: std::array::from_fn(|channel| drawn[COLOR + channel][lane]),
                age: ages[lane],
                lifetime: lifetimes[lane],
                id: ids[lane].to_bits(),
                previous: None,
            });
        }
    }

    /// Adds the living. With `places`, they are a ribbon: it is filled in, and each is joined to the one before it.
    fn living(
        &self,
        ring: &mut Ring,
        window: Window,
        mut places: Option<&mut Vec<u32>>,
        particles: &mut Vec<Particle>,
    ) {
        for index in ring.blocks(window).into_iter().flatten() {
            let slots = (index * LANES) as u32..((index + 1) * LANES) as u32;
            let lanes: u32 = slots.clone().zip(0..).map(|(slot, lane)| u32::from(ring.is_alive(slot)) << lane).sum();
            let (mut along, mut distances) = ([0.0; LANES], [0.0; LANES]);
            if let Some(places) = &mut places {
                places.resize(places.len().max(slots.end as usize), 0);
                for (slot, place) in slots.filter(|&slot| ring.is_alive(slot)).zip(particles.len() as u32..) {
                    let lane = slot as usize % LANES;
                    places[slot as usize] = place;
                    // Format 1 does not measure ribbons, and goes by age.
                    along[lane] = kernel::min(ring.get(AGE, slot) / ring.get(LIFETIME, slot), 1.0);
                    if let Some(measured) = ring.ribbon.get(slot as usize) {
                        along[lane] = measured.along;
                        distances[lane] = measured.distance;
                    }
                }
            }
            if lanes != 0 {
                self.evaluate(&Block { distances: &distances, ..ring.block(index) }, &along, lanes, particles);
            }
        }
        let Some(places) = places else { return };
        for slot in ring.slots(window).filter(|&slot| ring.is_alive(slot)) {
            if let Some(older) = ring.older(slot)
                && ring.is_alive(older)
            {
                particles[places[slot as usize] as usize].previous = places.get(older as usize).copied();
            }
        }
    }

    /// Adds each trail's joints from head to tail. Its ends slide between the recorded points.
    fn trails(&self, ring: &Ring, window: Window, trail: TrailRecord, rows: &mut [Row], particles: &mut Vec<Particle>) {
        for slot in ring.slots(window).filter(|&slot| ring.is_present(slot) && ring.get(AGE, slot) >= 0.0) {
            let (now, head) = (ring.get(AGE, slot), ring.last_point(slot).w);
            let tail = (now - trail.seconds).clamp(0.0, head);
            for (index, row) in rows.iter_mut().enumerate().take(ring.row_count()) {
                *row = Row([ring.get(index, slot); LANES]);
            }
            rows[AGE] = Row([head; LANES]);

            let (mut distance, mut newer) = (0.0, ring.position_at(trail, slot, head));
            self.strip(trail.joints(), rows, particles, |joint| {
                let age =
                    (((now / trail.interval()).floor() + 1.0 - joint as f32) * trail.interval()).clamp(tail, head);
                let position = ring.position_at(trail, slot, age);
                distance += position.distance(std::mem::replace(&mut newer, position));
                (position, ((now - age) / trail.seconds).clamp(0.0, 1.0), distance)
            });
        }
    }

    /// Adds a beam for each of the living.
    fn beams(&self, ring: &Ring, window: Window, segments: u32, rows: &mut [Row], particles: &mut Vec<Particle>) {
        for slot in ring.slots(window).filter(|&slot| ring.is_alive(slot)) {
            for (index, row) in rows.iter_mut().enumerate().take(ring.row_count()) {
                *row = Row([ring.get(index, slot); LANES]);
            }
            self.beam(ring.vector(POSITION, slot), segments, rows, particles);
        }
    }

    /// The render graph itself moves each joint from `start` towards the beam's end.
    fn beam(&self, start: Vec3, segments: u32, rows: &mut [Row], particles: &mut Vec<Particle>) {
        self.strip(segments as usize + 1, rows, particles, |joint| (start, joint as f32 / segments as f32, 0.0));
    }

    /// Adds one strip of the particle that fills `rows`. `joint` gives each joint's position, `Along` and distance.
    fn strip(
        &self,
        joints: usize,
        rows: &mut [Row],
        particles: &mut Vec<Particle>,
        mut joint: impl FnMut(usize) -> (Vec3, f32, f32),
    ) {
        let start = particles.len();
        for first in (0..joints).step_by(LANES) {
            let (count, mut along, mut distances) = ((joints - first).min(LANES), [0.0; LANES], [0.0; LANES]);
            for lane in 0..count {
                let (position, share, distance) = joint(first + lane);
                along[lane] = share;
                distances[lane] = distance;
                for (row, value) in (POSITION..).zip(position.to_array()) {
                    rows[row].0[lane] = value;
                }
            }
            self.evaluate(&Block { distances: &distances, ..Block::new(rows, 1) }, &along, (1 << count) - 1, particles);
        }
        for (joint, next) in particles[start..start + joints - 1].iter_mut().zip(start as u32 + 1..) {
            joint.previous = Some(next);
        }
    }
}

impl DrawScratch {
    pub fn new(bundle: &Bundle, effects: &[EffectCode]) -> Self {
        let meshes =
            bundle.shared::<Effect>().into_iter().flat_map(|shared| shared.meshes.iter()).map(|mesh| Geometry {
                vertices: mesh.vertices.iter().map(|vertex| Vertex::of(vertex.map(f32::from))).collect(),
                indices: mesh.indices.iter().map(u32::from).collect(),
            });
        let attributes = effects.iter().flat_map(|effect| &effect.parts).map(|part| part.attributes).max().unwrap_or(0);
        Self {
            camera: Camera { view: [0.0; 12], pose: [0.0; 12], pixel_scale: [0.0, 1.154_7 / 1080.0] },
            layers: u32::MAX,
            may_sort: true,
            meshes: meshes.collect(),
            particles: Vec::new(),
            sorted: Vec::new(),
            keys: Vec::new(),
            places: Vec::new(),
            rows: vec![Row::default(); ATTRIBUTES + attributes],
            state: Vec::new(),
            textures: Vec::with_capacity(format::MAX_TEXTURES),
        }
    }

    /// Makes room for the most that a pool's instances can show.
    pub fn reserve(&mut self, pool: &Pool) {
        fn hold<T>(list: &mut Vec<T>, length: usize) {
            list.reserve_exact(length.saturating_sub(list.len()));
        }
        hold(&mut self.state, StateLayout::of(&pool.effect).words as usize);
        for mesh in &pool.effect.meshes {
            let joints = if let format::Shape::Beam(segments) = mesh.look.shape { segments as usize + 1 } else { 1 };
            hold(&mut self.particles, pool.slots.len() * joints);
        }
        for emitter in &pool.effect.emitters {
            let slots = pool.slots.len() * emitter.capacity as usize;
            for look in &emitter.looks {
                let mut shown = slots;
                match (&look.shape, emitter.trail) {
                    (format::Shape::Trail, Some(trail)) => shown *= trail.joints(),
                    (&format::Shape::Beam(segments), _) => shown *= segments as usize + 1,
                    (format::Shape::Ribbon, _) => hold(&mut self.places, emitter.capacity as usize + LANES),
                    _ if look.sorted => {
                        hold(&mut self.sorted, slots);
                        hold(&mut self.keys, slots);
                    }
                    _ => {}
                }
                hold(&mut self.particles, shown);
            }
        }
    }

    pub fn set_camera(&mut self, view: [[f32; 4]; 4], may_sort: bool) -> Result<(), EffectError> {
        let view = Affine3A::from_mat4(Mat4::from_cols_array_2d(&view));
        if !(view.is_finite() && view.matrix3.determinant().is_normal()) {
            return Err(EffectError::InvalidArgument("a view matrix must be finite and have an inverse"));
        }
        self.camera.view = view.to_cols_array();
        // glam's f64 types use no SIMD, so they round alike on every processor.
        self.camera.pose = view.as_daffine3().inverse().as_affine3a().to_cols_array();
        self.may_sort = may_sort;
        Ok(())
    }

    pub fn draw(
        &mut self,
        bundle: &Bundle,
        pool: &Pool,
        code: &EffectCode,
        store: &mut Store,
        each: &mut impl FnMut(Batch<'_>),
    ) {
        self.reserve(pool);
        let effect = &pool.effect;
        let looks = || {
            let of_parts = effect
                .emitters
                .iter()
                .map(|emitter| &emitter.looks[..])
                .chain(effect.meshes.iter().map(|mesh| std::slice::from_ref(&mesh.look)));
            of_parts.enumerate().flat_map(|(part, looks)| {
                looks.iter().enumerate().map(move |(index, look)| ((look.order, part, index), look))
            })
        };
        let next = |last| looks().filter(|&(key, _)| Some(key) > last).min_by_key(|&(key, _)| key);
        for ((_, part, index), look) in std::iter::successors(next(None), |&(key, _)| next(Some(key))) {
            self.gather(pool, code, store, part, code.parts[part].draw_fns[index], look);
            if self.particles.is_empty() {
                continue;
            }
            let is_sorted = look.sorted && self.may_sort && !look.shape.is_strip();
            if is_sorted {
                self.sort();
            }
            self.textures.clear();
            self.textures.extend(look.textures.iter().map(|&texture| bundle.handle(texture)));
            let shape = match look.shape {
                format::Shape::Quad => Shape::Quad,
                format::Shape::Ribbon | format::Shape::Trail | format::Shape::Beam(_) => Shape::Strip,
                format::Shape::Decal(_) => Shape::Decal,
                format::Shape::Mesh(mesh) => Shape::Mesh(&self.meshes[mesh as usize]),
                format::Shape::Model(model) => Shape::Model(bundle.handle(model)),
            };
            let blend = match look.blend {
                format::Blend::Over => Blend::Over,
                format::Blend::Add => Blend::Add,
                format::Blend::Multiply => Blend::Multiply,
                format::Blend::Solid => Blend::Solid,
            };
            each(Batch {
                effect: pool.handle,
                name: &effect.parts[part].name,
                shape,
                blend,
                facing: match look.facing {
                    format::Facing::Camera => Facing::Camera,
                    format::Facing::Direction => Facing::Direction,
                    format::Facing::Fixed => Facing::Fixed,
                },
                on_top: look.on_top,
                textures: &self.textures,
                particles: if is_sorted { &self.sorted } else { &self.particles },
            });
        }
    }

    fn gather(
        &mut self,
        pool: &Pool,
        code: &EffectCode,
        store: &mut Store,
        part: usize,
        draw_fn: DrawFn,
        look: &LookRecord,
    ) {
        let effect = &pool.effect;
        self.particles.clear();
        for playback in pool.instances().filter(|playback| playback.layers & self.layers != 0) {
            let mesh = part.checked_sub(effect.emitters.len());
            if !mesh.map_or_else(|| playback.window(effect, part).count > 0, |mesh| playback.shows_mesh(effect, mesh)) {
                continue;
            }
            self.state.clear();
            playback.write_state(effect, &mut self.state);
            let mut state = PartState::read(effect, &self.state, part);
            state.part.numbers = &look.kernel_numbers;
            state.part.instructions = code.instructions;
            let instance_look = InstanceLook { draw_fn, part: &state.part, camera: &self.camera };
            if let Some(mesh) = mesh {
                let lifetime = effect.meshes[mesh].lifetime;
                for (row, value) in
                    [(AGE, state.age), (LIFETIME, lifetime), (SEED, f32::from_bits(state.seed)), (ID, 0.0)]
                {
                    self.rows[row] = Row([value; LANES]);
                }
                match look.shape {
                    format::Shape::Beam(segments) => {
                        instance_look.beam(Vec3::ZERO, segments, &mut self.rows, &mut self.particles)
                    }
                    _ => instance_look.evaluate(&Block::new(&mut self.rows, 1), &[0.0; LANES], 1, &mut self.particles),
                }
            } else if let Some(ring) = store.ring_mut(code, playback.slot, part) {
                let window = playback.window(effect, part);
                match (&look.shape, effect.emitters[part].trail) {
                    (format::Shape::Trail, Some(trail)) => {
                        instance_look.trails(ring, window, trail, &mut self.rows, &mut self.particles)
                    }
                    (&format::Shape::Beam(segments), _) => {
                        instance_look.beams(ring, window, segments, &mut self.rows, &mut self.particles)
                    }
                    (format::Shape::Ribbon, _) => {
                        instance_look.living(ring, window, Some(&mut self.places), &mut self.particles)
                    }
                    _ => instance_look.living(ring, window, None, &mut self.particles),
                }
            }
        }
    }

    /// Fills `sorted`, far to near.
    fn sort(&mut self) {
        let backwards = Vec3::from([2, 5, 8].map(|cell| self.camera.view[cell]));
        let key = |(particle, index): (&Particle, u64)| {
            // These bits are in the same order as the floats.
            let bits = backwards.dot(particle.position.into()).to_bits();
            u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) << 32 | index
        };
        self.keys.clear();
        self.keys.extend(self.particles.iter().zip(0..).map(key));
        self.keys.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(self.keys.iter().map(|&key| self.particles[key as u32 as usize]));
    }
}
