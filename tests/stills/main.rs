//! Draws natively what the web example shows of each effect when it is paused: `stills BUNDLE FOLDER`.
//! `tests/platforms` compares the browser's pictures with these.

#[allow(dead_code, reason = "the page uses the rest")]
#[path = "../../examples/web/src/viewer/mod.rs"]
mod viewer;

use std::error::Error;
use std::path::Path;

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use fwc_tests::gpu::{Gpu, Stage};
use viewer::{Orbit, Viewer};

const SIDE: u32 = 320;
/// As in `page/main.js`.
const ORBIT: Orbit = Orbit { yaw: 20.0, pitch: 16.0, zoom: 1.0 };

fn main() -> Result<(), Box<dyn Error>> {
    let [_, bundle, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a bundle and a folder".into());
    };
    let (bundle, gpu) = (Bundle::open(std::fs::read(bundle)?)?, Gpu::standard());
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let picture = Stage::attachment(&gpu, [SIDE; 2], format, 1, wgpu::TextureUsages::COPY_SRC);
    let shared = viewer::Gpu { device: gpu.device.clone(), queue: gpu.queue.clone() };
    let mut viewer = Viewer::new(&shared, format, &bundle, &[]);
    std::fs::create_dir_all(folder)?;
    for effect in bundle.all::<Effect>() {
        pollster::block_on(viewer.load(effect.id()))?;
        viewer.pose_for_still()?;
        viewer.draw(&picture, ORBIT)?;
        let path = Path::new(folder).join(format!("{}.png", effect.id()));
        image::save_buffer(path, &gpu.read_texture(picture.texture()), SIDE, SIDE, image::ColorType::Rgba8)?;
    }
    Ok(())
}
