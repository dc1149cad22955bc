//! Plays the sample game's effects on a canvas. `page/main.js` drives it, and `build` makes the site.

mod viewer;

/// What `fwc codegen` wrote. Only its kernels are used: the page fetches the bundle by itself.
mod content {
    include!(env!("FWC_MODULE"));
}

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use viewer::{Gpu, Orbit, Viewer};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{Backends, CurrentSurfaceTexture, Features};

/// A canvas, and the effect that it shows.
#[wasm_bindgen]
pub struct Player {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    bundle: Bundle,
    viewer: Viewer,
}

/// A parameter of the effect that is one number.
#[wasm_bindgen(getter_with_clone)]
pub struct Slider {
    /// As authored.
    pub name: String,
    /// Its least value.
    pub min: f32,
    /// Its greatest.
    pub max: f32,
    /// Its value at first.
    pub initial: f32,
}

#[wasm_bindgen]
impl Player {
    /// Uses WebGPU if that is allowed and the browser has it, and otherwise WebGL 2.
    pub async fn open(canvas: HtmlCanvasElement, bundle: Vec<u8>, allow_webgpu: bool) -> Result<Player, JsError> {
        console_error_panic_hook::set_once();
        let bundle = Bundle::open(bundle)?;
        let backends = if allow_webgpu { Backends::BROWSER_WEBGPU | Backends::GL } else { Backends::GL };
        let descriptor =
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = create_surface(&instance, canvas)?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & Features::TEXTURE_COMPRESSION_ETC2,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;

        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or(JsError::new("the canvas is unusable"))?;
        // The last pass encodes sRGB itself, since WebGPU has no sRGB canvas.
        config.format = config.format.remove_srgb_suffix();
        surface.configure(&device, &config);
        let gpu = Gpu { device, queue };
        let viewer = Viewer::new(&gpu, config.format, &bundle, content::KERNELS);
        Ok(Self { surface, config, gpu, bundle, viewer })
    }

    /// The ids of the bundle's effects.
    pub fn effects(&self) -> Vec<String> {
        self.bundle.all::<Effect>().map(|effect| effect.id().to_owned()).collect()
    }

    /// Loads an effect and starts it. Make no other call until this has finished.
    pub async fn load(&mut self, id: String) -> Result<(), JsError> {
        self.viewer.load(&id).await.map_err(js_error)
    }

    /// Those of the loaded effect.
    pub fn sliders(&self) -> Vec<Slider> {
        let parameters = self.viewer.show().into_iter().flat_map(|show| show.effect.parameters());
        let numbers = parameters.filter(|info| info.width == 1 && !info.tracked);
        numbers
            .map(|info| Slider { name: info.name.into(), min: info.min[0], max: info.max[0], initial: info.default[0] })
            .collect()
    }

    /// Moves a slider.
    pub fn set_parameter(&mut self, name: &str, value: f32) -> Result<(), JsError> {
        self.viewer.set_parameter(name, value).map_err(js_error)
    }

    /// Lets some seconds pass.
    pub fn advance(&mut self, seconds: f64) -> Result<(), JsError> {
        self.viewer.advance(seconds).map_err(js_error)
    }

    /// Plays a newly loaded effect up to a moment that shows it well.
    pub fn pose_for_still(&mut self) -> Result<(), JsError> {
        self.viewer.pose_for_still().map_err(js_error)
    }

    /// Draws a frame of this many pixels. The angles are in degrees, and `zoom` is 1 at first.
    pub fn draw(&mut self, width: u32, height: u32, yaw: f32, pitch: f32, zoom: f32) -> Result<(), JsError> {
        let [width, height] =
            [width, height].map(|side| side.clamp(1, self.gpu.device.limits().max_texture_dimension_2d));
        if (width, height) != (self.config.width, self.config.height) {
            self.config = wgpu::SurfaceConfiguration { width, height, ..self.config.clone() };
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return Err(JsError::new("the canvas has been lost"));
        };
        let target = frame.texture.create_view(&Default::default());
        self.viewer.draw(&target, Orbit { yaw, pitch, zoom }).map_err(js_error)?;
        self.gpu.queue.present(frame);
        Ok(())
    }

    /// If not, it is WebGL 2.
    pub fn is_webgpu(&self) -> bool {
        self.gpu.device.adapter_info().backend == wgpu::Backend::BrowserWebGpu
    }

    /// Why the CPU moves the particles, if it does.
    pub fn fallback_reason(&self) -> Option<String> {
        self.viewer.show()?.renderer.fallback_reason().map(str::to_owned)
    }

    /// How many are alive.
    pub fn particles(&self) -> u32 {
        self.viewer.show().map_or(0, |show| show.renderer.stats().live_particles as u32)
    }
}

fn js_error(error: Box<dyn std::error::Error>) -> JsError {
    JsError::new(&error.to_string())
}

#[cfg(target_family = "wasm")]
fn create_surface(instance: &wgpu::Instance, canvas: HtmlCanvasElement) -> Result<wgpu::Surface<'static>, JsError> {
    Ok(instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?)
}

/// With this, the crate can be linted where Rust has no wasm target.
#[cfg(not(target_family = "wasm"))]
fn create_surface(_: &wgpu::Instance, _: HtmlCanvasElement) -> Result<wgpu::Surface<'static>, JsError> {
    Err(JsError::new("only a browser has a canvas"))
}
