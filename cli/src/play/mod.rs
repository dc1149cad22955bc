//! `fwc play`: a window that plays effects while they are being written.

mod builds;
mod panels;
mod player;
mod viewport;
mod window;

use std::sync::Arc;

use eframe::egui::ViewportBuilder;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

use crate::build::{Folders, Target};
use crate::failure::{Failure, Outcome};
use crate::render::gpu::{NO_ADAPTER, describe_device};
use crate::watch::{WatchOptions, Watcher};

/// Preview effects in a window that reloads on every save
///
/// Drag to orbit, drag with the right button to pan, and scroll to zoom. Space pauses, the left and right arrows step
/// a frame, up and down choose an effect, R restarts, F frames the effect and Q changes the quality tier.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc play content/\n  fwc play content/ --effect campfire")]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    target: Target,
    /// The effect to start with [default: the first]
    #[arg(long, value_name = "ID")]
    effect: Option<String>,
    #[command(flatten)]
    options: WatchOptions,
}

pub fn run(args: &Args) -> Outcome {
    // No cache: its entries are not from this process, and their SPIR-V would reach the driver unchecked.
    let compiler = args.folders.compiler()?.platform(args.target.platform);
    let watcher = Watcher::new(&args.folders.paths, args.options)?;

    let mut options = eframe::NativeOptions {
        viewport: ViewportBuilder::default().with_inner_size([1280.0, 760.0]).with_min_inner_size([720.0, 420.0]),
        ..Default::default()
    };
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(describe_device),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);
    let create: eframe::AppCreator = Box::new(|cx| {
        let graphics = cx.wgpu_render_state.clone().ok_or("the window has no graphics device")?;
        let builds = builds::start(compiler, watcher, cx.egui_ctx.clone());
        Ok(Box::new(window::Window::new(&cx.egui_ctx, graphics, builds, args.effect.clone())))
    });
    eframe::run_native("fwc play", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(_) => Failure::call(format!("{NO_ADAPTER}\n  cause: {error}")),
        _ => Failure::call(format!(
            "cannot open a window. Run this on a desktop or through `ssh -X`; with no display, \
             `fwc render BUNDLE EFFECT -o effect.gif` draws an effect into a file\n  cause: {error}"
        )),
    })
}
