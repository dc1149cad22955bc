//! The peer's scenes, in fwc.

use fwc_tests::gpu::{Camera, Gpu, Setup, Stage};
use fwc_tests::timing::time;
use glam::vec3;
use wgpu::{Backends, InstanceFlags, Limits, TextureFormat};

use crate::{FRAMES, Frames};

/// Pictures that are checked, over 30 frames.
const SAMPLES: u64 = 10;
const STEP: f64 = 1.0 / 60.0;

pub struct Scene {
    stage: Stage,
    particles: u64,
}

impl Scene {
    /// Fountains of `live` particles each, played until their number is steady.
    pub fn new(instances: u32, live: u32) -> Self {
        let rate = live / 2;
        let bundle = fwc_tests::bundle(&format!(
            r#"(effects: {{ "fountain": (emitters: {{ "water": (
                rate: {rate},
                spawn: (lifetime: 2, velocity: Random([-4, 8, -4], [4, 12, 4])),
                update: (forces: [Gravity([0, -9.81, 0]), Drag(0.5)]),
                blend: Additive,
                render: (size: Mix(0.06, 0.04, LifeRatio), color: Mix([1, 0.8, 0.3, 0.5], [0.8, 0.1, 0, 0.1], LifeRatio)),
            )}})}})"#
        ));
        // The flags that Bevy gives its instance in a release build, when it is told to use Vulkan.
        let gpu = Gpu::open(Backends::VULKAN, InstanceFlags::empty(), Limits::defaults());
        let mut stage =
            Stage::new(&bundle, &Setup { size: [1280, 720], format: TextureFormat::Rgba8UnormSrgb, ..Setup::on(gpu) });
        stage.camera = Camera::perspective(vec3(0.0, 2.0, 20.0), vec3(0.0, 2.0, 0.0), 1280.0 / 720.0);
        for index in 0..instances {
            let (column, row) = ((index % 40) as f32, (index / 40) as f32);
            stage.play(
                "fountain",
                if instances == 1 { [0.0; 3] } else { [(column - 19.5) * 0.4, (row - 12.0) * 0.25, 0.0] },
            );
        }
        stage.run(2.5, 60);
        Self { stage, particles: (instances * live).into() }
    }

    pub fn adapter(&self) -> String {
        self.stage.gpu.device.adapter_info().name
    }

    pub fn measure(&mut self, name: &str) -> Frames {
        let mut times: Vec<_> = (0..FRAMES).map(|_| time(|| self.frame()).0).collect();
        times.sort_by(f64::total_cmp);
        let (mut live, mut lit) = (0, 0);
        for _ in 0..SAMPLES {
            (0..30 / SAMPLES).for_each(|_| self.frame());
            live += self.stage.renderer.stats().live_particles;
            lit += self.stage.last_picture().lit().count();
        }
        assert!((live / SAMPLES).abs_diff(self.particles) <= self.particles / 20, "{} are alive", live / SAMPLES);
        self.stage.last_picture().keep(name);
        Frames { median_ns: times[FRAMES / 2], lit_pixels: lit as f64 / SAMPLES as f64 }
    }

    /// All of it: playback, simulation, culling, clearing colour and depth, drawing, and the wait.
    fn frame(&mut self) {
        let stage = &mut self.stage;
        stage.world.tick(STEP);
        stage.gpu.clone().run(|encoder| {
            stage.renderer.simulate(&mut stage.world, encoder).unwrap();
            stage.draw(&stage.camera.view(), Some(1.0), encoder);
        });
    }
}
