//! What a game chooses once.

use bevy::prelude::*;
use fwc_runtime::effects::cpu::Kernel;

/// The plugin's settings. Insert this resource before the content loads, or leave it out for the defaults.
#[derive(Resource, Clone, Debug)]
pub struct FwcSettings {
    /// The id of the [`Arena`](crate::Arena)'s damage table. By default it is the bundle's first, in the order of ids.
    pub damage_table: Option<String>,
    /// Seeds the [`GameplayRng`](crate::GameplayRng) and the effects.
    pub seed: u64,
    /// How many targets the arena has room for at first.
    pub target_capacity: usize,
    /// How many of the effects' lights become Bevy [`PointLight`]s. The strongest at the camera are chosen.
    pub max_lights: usize,
    /// Multiplies the intensity of the effects' lights.
    pub light_scale: f32,
    /// Cameras that the game will make later, such as the choices in a graphics menu. Loading makes their pipelines, and
    /// those of every camera that exists, active or not.
    pub cameras: Vec<CameraKind>,
    /// The `KERNELS` of the generated module. They move particles on the CPU if the device has no compute shaders.
    pub cpu_fallback: Option<&'static [Kernel]>,
}

impl Default for FwcSettings {
    fn default() -> Self {
        Self {
            damage_table: None,
            seed: 0,
            target_capacity: 256,
            max_lights: 16,
            light_scale: 1.0,
            cameras: Vec::new(),
            cpu_fallback: None,
        }
    }
}

/// What decides a window camera's pipelines. It is the same for 2D and 3D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CameraKind {
    /// Whether it has the [`Hdr`](bevy::camera::Hdr) component.
    pub hdr: bool,
    /// Its multisampling.
    pub msaa: Msaa,
}
