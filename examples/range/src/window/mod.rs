//! The window: input goes in, and a picture comes out.

mod hud;
mod picture;
mod props;
mod studio;

use eframe::egui::{self, CursorGrab, Key, PointerButton, ViewportCommand};
use eframe::egui_wgpu::RenderState;

use crate::Result;
use crate::game::{Game, Input};
use crate::reload::BundleFile;
use crate::show::Show;
use hud::Hud;
use picture::Picture;

const RADIANS_PER_PIXEL: f64 = 0.002;
/// macOS can only lock the pointer, and X11 can only confine it.
const GRAB: CursorGrab = if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };

pub fn open(game: Game, file: Option<BundleFile>) -> Result {
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([900.0, 500.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|context| {
        let graphics = context.wgpu_render_state.clone().ok_or("the window has no graphics device")?;
        let (show, picture) = (Show::new(&game.content.bundle)?, Picture::new(&graphics, &game.content.bundle)?);
        Ok(Box::new(Window { game, show, picture, hud: Hud::default(), graphics, file, has_mouse: false }))
    });
    eframe::run_native("Cinderwake range", options, create)
        .map_err(|error| format!("cannot open a window; `--script` plays without one\n  cause: {error}").into())
}

struct Window {
    game: Game,
    show: Show,
    picture: Picture,
    hud: Hud,
    graphics: RenderState,
    file: Option<BundleFile>,
    has_mouse: bool,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = self.reload() {
            self.hud.announce(format!("Kept the old content: {error}"));
        }
        if let Err(error) = self.frame(ui) {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
        ui.request_repaint();
    }
}

impl Window {
    fn frame(&mut self, ui: &egui::Ui) -> Result {
        self.capture_mouse(ui);
        let input = if self.has_mouse { ui.input(|input| read_input(input, &self.game)) } else { Input::default() };
        let time = self.game.tick(ui.input(|input| input.unstable_dt).into(), input)?;
        self.show.tick(time.world, &self.game)?;
        let clip_from_world = self.picture.paint(ui, &self.graphics, &self.game, &mut self.show.world)?;
        self.hud.paint(ui, &self.game, clip_from_world, time.raw, self.has_mouse)
    }

    /// Swaps in a rebuilt bundle, wholly or not at all.
    fn reload(&mut self) -> Result {
        let Some(file) = self.file.as_mut().filter(|file| file.has_changed()) else { return Ok(()) };
        let bundle = file.open()?;
        let (game, show, picture) =
            (self.game.retuned(&bundle)?, Show::new(&bundle)?, Picture::new(&self.graphics, &bundle)?);
        self.game = game;
        let (show, picture) = (std::mem::replace(&mut self.show, show), std::mem::replace(&mut self.picture, picture));
        self.show.take_over(show, &bundle);
        self.picture.take_over(picture)?;
        self.hud.announce("Content reloaded".into());
        Ok(())
    }

    /// A click takes the mouse, and Escape or leaving the window gives it back.
    fn capture_mouse(&mut self, ui: &egui::Ui) {
        let wants_mouse = ui.input(|input| {
            let has_left = input.key_pressed(Key::Escape) || input.events.contains(&egui::Event::WindowFocused(false));
            (self.has_mouse || input.pointer.primary_released()) && !has_left
        });
        if std::mem::replace(&mut self.has_mouse, wants_mouse) != wants_mouse {
            ui.send_viewport_cmd(ViewportCommand::CursorGrab(if wants_mouse { GRAB } else { CursorGrab::None }));
            ui.send_viewport_cmd(ViewportCommand::CursorVisible(!wants_mouse));
        }
    }
}

fn read_input(input: &egui::InputState, game: &Game) -> Input {
    let is_pressed = |name: &str| Key::from_name(name).is_some_and(|key| input.key_pressed(key));
    let axis = |less, more| f64::from(input.key_down(more)) - f64::from(input.key_down(less));
    let motion = input.pointer.motion().unwrap_or_default();
    Input {
        turn: [motion.x, motion.y].map(|pixels| -f64::from(pixels) * RADIANS_PER_PIXEL),
        walk: [axis(Key::A, Key::D), axis(Key::S, Key::W)],
        // A click can start and end within one frame.
        fire: input.pointer.primary_down() || input.pointer.primary_pressed(),
        sights: input.pointer.button_down(PointerButton::Secondary),
        reload: input.key_pressed(Key::R),
        spar: input.key_pressed(Key::F),
        take: game.content.rack.rows().position(|row| is_pressed(row.id())),
    }
}
