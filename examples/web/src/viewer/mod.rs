//! Shows one effect at a time on a floor. Nothing here knows of the browser, so `tests/stills` draws the same
//! pictures natively.

mod gpu;
mod post;
mod shots;
mod stage;

use std::error::Error;

use fwc_runtime::Bundle;
use fwc_runtime::effects::cpu::Kernel;
use fwc_runtime::effects::{Effect, Instance, World};
use fwc_runtime::render::Renderer;
pub use gpu::Gpu;
pub use shots::Orbit;
use shots::Shot;
use stage::Stage;

type Done = Result<(), Box<dyn Error>>;

/// Seconds from the end of an effect until it plays again.
const PAUSE: f64 = 0.5;

pub struct Viewer {
    gpu: Gpu,
    bundle: Bundle,
    kernels: &'static [Kernel],
    stage: Stage,
    show: Option<Show>,
}

/// The effect that is playing.
pub struct Show {
    pub effect: Effect,
    pub renderer: Renderer,
    world: World,
    instance: Instance,
    shot: Shot,
    /// Seconds since it last started.
    played: f64,
}

impl Viewer {
    /// `format` is that of the pictures, and has no sRGB encoding of its own.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, bundle: &Bundle, kernels: &'static [Kernel]) -> Self {
        Self { gpu: gpu.clone(), bundle: bundle.clone(), kernels, stage: Stage::new(gpu, format), show: None }
    }

    pub fn show(&self) -> Option<&Show> {
        self.show.as_ref()
    }

    /// Only this effect's shaders are compiled, so the first picture comes soon.
    pub async fn load(&mut self, id: &str) -> Done {
        let effect: Effect = self.bundle.lookup(id)?;
        let mut builder = Renderer::builder(&self.gpu.device, &self.gpu.queue, &self.bundle, &Stage::target())
            .only(&[effect.handle()])
            .cpu_fallback(self.kernels);
        if let Some(earlier) = &self.show {
            builder = builder.reusing(&earlier.renderer);
        }
        let renderer = builder.build_async().await?;

        let mut world = World::new(&self.bundle, 7);
        let instance = world.spawn(effect.handle(), Shot::pose(&effect, 0.0))?;
        world.play(instance)?;
        self.show = Some(Show { shot: Shot::of(&effect), effect, renderer, world, instance, played: 0.0 });
        Ok(())
    }

    pub fn set_parameter(&mut self, name: &str, value: f32) -> Done {
        let Some(show) = &mut self.show else { return Ok(()) };
        Ok(show.world.set_parameter(show.instance, show.effect.parameter(name)?, &[value])?)
    }

    pub fn advance(&mut self, seconds: f64) -> Done {
        let Some(show) = &mut self.show else { return Ok(()) };
        if show.effect.duration().is_some_and(|duration| show.played > duration + PAUSE) {
            show.world.play(show.instance)?;
            show.played = 0.0;
        }
        show.played += seconds;
        show.world.set_pose(show.instance, Shot::pose(&show.effect, show.played))?;
        show.world.tick(seconds);
        Ok(())
    }

    /// Plays a newly loaded effect up to a moment that shows it well.
    pub fn pose_for_still(&mut self) -> Done {
        let moment = self.show.as_ref().map_or(0.0, |show| show.shot.moment);
        let steps = (moment * 30.0).ceil();
        (0..steps as u32).try_for_each(|_| self.advance(moment / steps))
    }

    pub fn draw(&mut self, picture: &wgpu::TextureView, orbit: Orbit) -> Done {
        let Some(Show { renderer, world, shot, .. }) = &mut self.show else { return Ok(()) };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        renderer.simulate(world, &mut encoder)?;
        self.stage.draw(renderer, world, shot, orbit, picture, &mut encoder)?;
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
