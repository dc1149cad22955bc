//! Choosing the point lights that reach each instance.

use glam::Vec3;
use wgpu::{Buffer, BufferUsages, Device};

use super::{Camera, Visible};
use crate::effects::World;
use crate::effects::playback::Extent;
use crate::effects::pose::Transform;
use crate::effects::work::Word;
use crate::render::PointLight;
use crate::render::layouts::buffer;
use crate::render::library::Library;
use crate::render::upload::Recorder;

/// In one view. An instance names each of its lights in a byte, where 0 is none.
const MAX_LIGHTS: usize = 255;
const LIGHTS_PER_INSTANCE: usize = 6;

pub(super) struct Lights {
    pub buffer: Buffer,
    /// `PointLight` in `lighting.wgsl`: position and range, then colour.
    list: Vec<[[f32; 4]; 2]>,
}

impl Lights {
    pub fn new(device: &Device) -> Self {
        let size = (MAX_LIGHTS * size_of::<[[f32; 4]; 2]>()) as u64;
        Self { buffer: buffer(device, "fwc lights", size, BufferUsages::UNIFORM), list: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// Lists the lights in view, and writes the strongest few into the state of each instance that has a lit look.
    pub fn assign(
        &mut self,
        library: &Library,
        world: &World,
        camera: &Camera,
        visible: &[Visible],
        words: &mut [Word],
    ) {
        let mut lit = visible.iter().filter(|instance| library.effects[instance.effect].is_lit).peekable();
        if lit.peek().is_none() || !world.budget.tier.lighting {
            return;
        }
        self.list_lights(world, camera);
        for instance in lit {
            let extent = instance.playback(world).extent();
            let reach = instance.radius.map_or(f32::INFINITY, |radius| extent.scaled(radius));
            let mut strongest = [(0.0, 0u32); LIGHTS_PER_INSTANCE];
            for ([[x, y, z, range], color], number) in self.list.iter().zip(1..) {
                let position = Vec3::new(*x, *y, *z);
                let distance = position.distance(position.clamp(extent.min, extent.max));
                let strength = color.iter().sum::<f32>() / (1.0 + distance * distance);
                if distance < range + reach && strength > strongest[0].0 {
                    strongest[0] = (strength, number);
                    strongest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                }
            }
            // Three to a word, which a float can carry to the fragment stage.
            for (word, three) in words[instance.state as usize][1..3].iter_mut().zip(strongest.rchunks(3)) {
                *word = three.iter().fold(0, |word, (_, number)| word << 8 | number);
            }
        }
    }

    fn list_lights(&mut self, world: &World, camera: &Camera) {
        let view = &camera.view;
        let of_effects = world.lights().map(|light| {
            let color = light.color.map(|channel| channel * light.intensity * view.effect_light_scale);
            PointLight::new(light.position, color, light.range)
        });
        for PointLight { position, color, range } in view.point_lights.iter().copied().chain(of_effects) {
            let (position, color) = (Vec3::from(position), Vec3::from(color));
            let extent = Extent::at(Transform { position, ..Transform::IDENTITY });
            if range > 0.0 && color.is_finite() && color.max_element() > 0.0 && camera.frustum.touches(&extent, range) {
                self.list.push([position.extend(range).into(), color.extend(0.0).into()]);
            }
        }
        if self.list.len() > MAX_LIGHTS {
            let gap = |[place, _]: &[[f32; 4]; 2]| view.depth_of(Vec3::from_slice(place)).abs() - place[3];
            self.list.select_nth_unstable_by(MAX_LIGHTS, |a, b| gap(a).total_cmp(&gap(b)));
            self.list.truncate(MAX_LIGHTS);
        }
    }

    pub fn upload(&self, recorder: &mut Recorder) {
        recorder.write_buffer(&self.buffer, bytemuck::cast_slice(&self.list));
    }
}
