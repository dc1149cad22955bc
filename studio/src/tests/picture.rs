//! With a graphics device: what edits and the stage's switches do to the picture.

use std::sync::Arc;

use eframe::egui::mutex::RwLock;
use eframe::egui::{Key, PointerButton, Role, vec2};
use eframe::egui_wgpu::Renderer;
use egui_kittest::kittest::Queryable;
use image::RgbaImage;

use super::{Session, number_in};
use crate::preview::{Graphics, Player, Preview};
use crate::stage::gpu::Gpu;
use crate::stage::post::HEAT;

/// A red square in a cloud of green ones.
const SQUARES: &str = r##"(effects: {
    "a": (
        parameters: { "level": (default: 0, min: 0, max: 1) },
        emitters: {
            "red": (burst: 4, blend: Additive, spawn: (lifetime: 60), render: (size: Ramp([(0, 0.5), (1, 0.5)]), color: "#ff0000")),
            "green": (burst: 7, blend: Additive, spawn: (lifetime: 60, position: Sphere(1)), render: (size: 0.2, color: "#00ff00")),
        },
    ),
    "b": (lights: { "lamp": (range: 1) }),
})"##;

/// Paused, once the particles are there.
fn paused() -> Session {
    let gpu = Gpu::headless().unwrap();
    let painter = Renderer::new(&gpu.device, wgpu::TextureFormat::Rgba8Unorm, Default::default());
    let graphics = Graphics { gpu, painter: Arc::new(RwLock::new(painter)) };
    let mut session = Session::with_files(&[("a.ron", SQUARES.as_bytes())], Some(graphics));
    session.harness.key_press(Key::Space);
    session.harness.key_press(Key::ArrowRight);
    session.settle();
    session
}

impl Session {
    fn preview(&mut self) -> &mut Preview {
        self.studio().preview.as_mut().unwrap()
    }

    fn player(&mut self) -> &mut Player {
        self.preview().player.as_mut().unwrap()
    }

    fn picture(&mut self) -> RgbaImage {
        let viewport = &self.preview().viewport;
        viewport.stage.gpu.read(viewport.stage.gpu.encoder(), viewport.picture().unwrap()).unwrap()
    }

    /// How many pixels are mostly red, and how many mostly green.
    fn coverage(&mut self) -> [usize; 2] {
        let picture = self.picture();
        [0, 1].map(|channel| picture.pixels().filter(|pixel| pixel[channel] > 200 && pixel[1 - channel] < 150).count())
    }
}

#[test]
fn dragging_numbers_keys_and_colours_shows_at_once_and_creates_no_pipeline() {
    let mut session = paused();
    let (pipelines, [red, _]) = (session.preview().pipelines_created, session.coverage());
    assert!(pipelines > 0 && red > 100);

    // The button is still down.
    let key = session.at("render size keys key 1");
    session.hold(key, key + vec2(0.0, 30.0));
    session.settle();
    assert!(session.coverage()[0] < red / 3);
    session.button(key + vec2(0.0, 30.0), PointerButton::Primary, false);

    session.click(&["render size keys", "render color"]);
    session.type_into("sRGB", "#0000ff");
    session.harness.key_press(Key::Escape);
    assert_eq!(session.coverage()[0], 0);
    session.drag("spawn lifetime", vec2(-30.0, 0.0));
    session.drag("burst", vec2(60.0, 0.0));
    session.drag("Move red along X", vec2(30.0, 0.0));
    assert!(session.player().effect.capacity() > 11 && session.player().record.parts[0].position[0].value[0] > 0.0);
    assert_eq!(session.preview().pipelines_created, pipelines);

    session.click(&["blend", "Multiply"]);
    assert!(session.preview().pipelines_created > pipelines);
}

#[test]
fn parts_are_counted_muted_soloed_and_shown_as_overdraw_with_nothing_written() {
    let mut session = paused();
    session.until(|session| [0, 1].map(|emitter| session.player().counts.of(emitter)) == [Some(4), Some(7)]);
    let is_shown = |session: &mut Session| session.coverage().map(|pixels| pixels > 0);
    assert_eq!(is_shown(&mut session), [true, true]);
    session.click(&["Mute red"]);
    assert_eq!(is_shown(&mut session), [false, true]);
    session.click(&["Solo red"]);
    assert_eq!(is_shown(&mut session), [true, false]);

    // The four red squares lie on top of each other.
    session.click(&["Overdraw"]);
    let picture = session.picture();
    let is_four_deep = |pixel: &image::Rgba<u8>| (0..3).all(|channel| pixel[channel].abs_diff(HEAT[2][channel]) < 2);
    assert!(
        picture.pixels().any(is_four_deep) && picture.pixels().all(|it| is_four_deep(it) || it.0 == [0, 0, 0, 255])
    );
    assert!(!session.studio().files.can_undo());
}

#[test]
fn a_gizmo_resizes_a_shape_by_what_the_pointer_moved() {
    let mut session = paused();
    // Far enough out for the whole sphere to be in view.
    session.preview().viewport.camera.height = 6.0;
    session.click(&["Part green", "Front"]);
    let points_a_metre = session.picture().height() as f32 / session.preview().viewport.camera.height;
    session.drag("Sphere radius", vec2(0.4 * points_a_metre, 20.0));
    let radius = number_in(&session.saved("a.ron"), SQUARES, ("Sphere(1)", "Sphere(#)"));
    assert!((radius - 0.6).abs() < 0.03, "{radius}");
}

#[test]
fn a_parameter_keeps_its_value_through_switching_effects_and_renames() {
    let mut session = paused();
    session.click(&["Stage"]);
    let slider = session.harness.get_by_role_and_label(Role::Slider, "level").rect();
    session.click_at(slider.right_center() - vec2(1.0, 0.0), PointerButton::Primary);
    session.click(&["effects/b"]);
    assert_eq!(session.player().effect.id(), "b");
    session.click(&["effects/a"]);
    assert_eq!(session.player().values[0][0], 1.0);

    session.click(&["Options of whole a", "Rename…"]);
    session.enter("c");
    let renamed = session.saved("a.ron").replace("level", "amount");
    session.change_on_disk("a.ron", &renamed);
    session.until(|session| session.player().effect.parameter("amount").is_ok());
    assert_eq!((session.player().values[0][0], session.player().effect.id()), (1.0, "c"));
}
