//! The part of the `fwc` command that draws: a stage for effects, and the window of `fwc edit` and `fwc play`.
//!
//! It has no public API. Its items are public only for that command and for its own tests.

mod app;
mod builds;
mod canvas;
mod colors;
mod document;
mod edit;
mod form;
mod gizmos;
mod graph;
mod library;
mod parts;
mod ports;
mod presets;
mod preview;
#[doc(hidden)]
pub mod stage;
#[cfg(test)]
mod tests;
mod timeline;
mod tree;
mod widgets;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use eframe::egui::ViewportBuilder;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

pub use self::app::Options;
use self::app::Studio;
pub use self::builds::{Report, Reporter, Watcher};
use self::preview::Graphics;
use self::stage::gpu::{Gpu, NO_ADAPTER, describe_device};

/// Opens the window, and returns once it is closed.
///
/// # Errors
/// There is no display, or no graphics adapter.
pub fn run(options: Options) -> Result<()> {
    let (title, size) = if options.is_editing { ("fwc edit", [1500.0, 900.0]) } else { ("fwc play", [1280.0, 760.0]) };
    let viewport = ViewportBuilder::default().with_inner_size(size).with_min_inner_size([720.0, 420.0]);
    let mut native = eframe::NativeOptions { viewport, ..Default::default() };
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(describe_device),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    native.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);
    let create: eframe::AppCreator = Box::new(|cx| {
        let state = cx.wgpu_render_state.clone().ok_or("the window has no graphics device")?;
        let graphics = Graphics { gpu: Gpu { device: state.device, queue: state.queue }, painter: state.renderer };
        Ok(Box::new(Studio::new(&cx.egui_ctx, Some(graphics), options)))
    });
    eframe::run_native(title, native, create).map_err(|error| match error {
        eframe::Error::Wgpu(_) => anyhow!("{NO_ADAPTER}\n  cause: {error}"),
        _ => anyhow!(
            "cannot open a window. Run this on a desktop or through `ssh -X`; with no display, \
             `fwc render BUNDLE EFFECT -o effect.gif` draws an effect into a file\n  cause: {error}"
        ),
    })
}
