//! The window's state, and what happens in one of its frames.

use std::sync::mpsc::Receiver;

use eframe::egui::{self, CentralPanel, Key, Panel, Theme, ViewportCommand};
use eframe::egui_wgpu::RenderState;
use fwc_compiler::Diagnostic;
use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;

use super::builds::BuildEvent;
use super::panels;
use super::player::{FRAME, Player, Settings};
use super::viewport::Viewport;
use crate::bundle_file;
use crate::failure::Outcome;
use crate::terminal::{GREEN, printable};

/// After a stall, the effect goes on from where it was.
const MAX_FRAME_SECONDS: f64 = 0.1;
/// The driver's work on a newly loaded effect holds up this many frames, whose times say nothing of what it costs.
const FRAMES_IN_FLIGHT: u32 = 3;

pub struct Window {
    builds: Receiver<BuildEvent>,
    is_compiling: bool,
    /// Of the latest build.
    diagnostics: Vec<Diagnostic>,
    /// Of the latest build that had no errors.
    bundle: Option<Bundle>,
    /// What has gone wrong outside the content.
    failure: Option<String>,
    chosen: Option<String>,
    must_load: bool,
    search: String,
    player: Option<Player>,
    settings: Settings,
    viewport: Viewport,
    /// How many frames in a row have neither loaded nor slept.
    steady_frames: u32,
    frame_seconds: f64,
}

/// What the user asks of the effect's clock.
pub enum Request {
    Seek(f64),
    /// Play again to this time, since something that shapes the past has changed.
    Replay(f64),
}

impl Window {
    pub fn new(
        context: &egui::Context,
        graphics: RenderState,
        builds: Receiver<BuildEvent>,
        chosen: Option<String>,
    ) -> Self {
        context.set_theme(Theme::Dark);
        context.all_styles_mut(panels::restyle);
        Self {
            builds,
            is_compiling: true,
            diagnostics: Vec::new(),
            bundle: None,
            failure: None,
            chosen,
            must_load: false,
            search: String::new(),
            player: None,
            settings: Settings { is_paused: false, speed: 1.0, repeats: true, pace: 0.0, seed: 0, tier: None },
            viewport: Viewport::new(graphics),
            steady_frames: 0,
            frame_seconds: 0.0,
        }
    }

    fn receive_builds(&mut self) {
        for event in self.builds.try_iter() {
            self.is_compiling = matches!(event, BuildEvent::Compiling);
            match event {
                BuildEvent::Built(Some(build)) => {
                    self.diagnostics = build.diagnostics().to_vec();
                    if build.bundle().is_some_and(|bundle| self.bundle.as_ref() != Some(bundle)) {
                        self.bundle = build.bundle().cloned();
                        self.must_load = true;
                    }
                }
                BuildEvent::Stopped(failure) => self.failure = Some(failure.to_string()),
                BuildEvent::Compiling | BuildEvent::Built(None) => {}
            }
        }
    }

    /// If this fails, the effect that was playing plays on.
    fn load(&mut self, context: &egui::Context) -> Outcome {
        let Some(bundle) = &self.bundle else { return Ok(()) };
        let effect: Effect = match (&self.chosen, bundle.all().next()) {
            (Some(id), _) => bundle_file::find(bundle, id)?,
            (None, Some(first)) => first,
            (None, None) => return Ok(()),
        };
        let is_this = |player: &&Player| bundle.find(player.effect.id()).is_ok_and(|handle| handle == effect.handle());
        let before = self.player.as_ref().filter(is_this);
        let mut player = Player::load(&self.viewport.stage, &effect, before)?;
        self.settings.tier = self.settings.tier.as_ref().and_then(|tier| bundle_file::find(bundle, tier.id()).ok());
        // A save keeps the moment and the camera, so that its effect is all that changes.
        player.replay(before.map_or(0.0, |before| before.time.min(player.length)), &self.settings)?;
        self.viewport.wants_framing |= before.is_none();
        self.settings.is_paused &= before.is_some();

        let id = printable(effect.id());
        context.send_viewport_cmd(ViewportCommand::Title(format!("{id} - fwc play")));
        self.player = Some(player);
        self.chosen = Some(effect.id().into());
        self.failure = None;
        say!("{GREEN}Playing{GREEN:#} {id}")
    }

    fn keys(&mut self, ui: &egui::Ui) -> Option<Request> {
        // Keys belong to whatever has the focus.
        let is_free = ui.memory(|memory| memory.focused().is_none());
        // A slow frame gathers several presses.
        let presses = |key| if is_free { ui.input(|input| input.num_presses(key)).cast_signed() } else { 0 };
        let pressed = |key| presses(key) > 0;
        self.settings.is_paused ^= presses(Key::Space) % 2 == 1;
        self.viewport.wants_framing |= pressed(Key::F);
        let step = |back, on| presses(on) - presses(back);
        if let (Some(bundle), rows @ (..=-1 | 1..)) = (&self.bundle, step(Key::ArrowUp, Key::ArrowDown)) {
            let ids = panels::found(bundle, &self.search);
            let at = ids.iter().position(|id| Some(*id) == self.chosen.as_deref());
            if let Some(id) = ids.get(at.map_or(0, |at| at.saturating_add_signed(rows).min(ids.len() - 1)))
                && Some(*id) != self.chosen.as_deref()
            {
                self.chosen = Some((*id).into());
                self.must_load = true;
            }
        }
        if let (Some(player), true) = (&self.player, pressed(Key::Q)) {
            let tiers = panels::tiers(player.effect.bundle());
            let next = tiers.iter().skip_while(|tier| **tier != self.settings.tier).nth(1);
            self.settings.tier = next.cloned().flatten();
            return self.settings.is_paused.then_some(Request::Replay(player.time));
        }
        if let (Some(player), frames @ (..=-1 | 1..)) = (&self.player, step(Key::ArrowLeft, Key::ArrowRight)) {
            self.settings.is_paused = true;
            return Some(Request::Seek(if pressed(Key::R) { 0.0 } else { player.time } + frames as f64 * FRAME));
        }
        pressed(Key::R).then_some(Request::Replay(0.0))
    }

    fn frame(&mut self, ui: &mut egui::Ui) -> Outcome {
        let mut request = self.keys(ui);
        let frame = panels::frame(ui);
        Panel::left("effects").frame(frame).default_size(190.0).show(ui, |ui| {
            let (bundle, chosen) = (self.bundle.as_ref(), self.chosen.as_deref());
            if let Some(id) = panels::effects(ui, bundle, chosen, self.must_load, &mut self.search, self.is_compiling) {
                self.chosen = Some(id);
                self.must_load = true;
            }
        });
        let seconds = f64::from(ui.input(|input| input.unstable_dt));
        if let Some(player) = &mut self.player {
            if self.steady_frames > FRAMES_IN_FLIGHT {
                self.frame_seconds = seconds;
                player.renderer.record_frame_time(seconds);
            }
            Panel::right("inspector").frame(frame).default_size(270.0).show(ui, |ui| {
                request = panels::inspector(ui, player, &mut self.settings, &mut self.viewport, self.frame_seconds)
                    .or(request.take());
            });
            Panel::bottom("transport").frame(frame).show(ui, |ui| {
                request = panels::transport(ui, player, &mut self.settings).or(request.take());
            });
        }
        let area = ui.available_rect_before_wrap();
        panels::problems(ui, area, &self.diagnostics, self.failure.as_deref(), self.player.is_some());
        let centre = CentralPanel::no_frame().show(ui, |ui| {
            let Some(player) = &mut self.player else {
                let words = match &self.bundle {
                    _ if self.is_compiling || self.must_load => "Compiling…",
                    Some(bundle) if bundle.all::<Effect>().len() > 0 => "Choose an effect.",
                    Some(_) => "The content has no effects. Add one under `effects`, and it will play here.",
                    None => "The content will play once it builds.",
                };
                ui.centered_and_justified(|ui| ui.weak(words));
                return Ok(());
            };
            match request {
                Some(Request::Seek(time)) if time >= player.time => player.advance(time - player.time, &self.settings),
                // An endless effect may have run for hours, and looks the same after a lap.
                Some(Request::Seek(time) | Request::Replay(time)) => {
                    player.replay(time.clamp(0.0, 2.0 * player.length), &self.settings)
                }
                None => player.play_on(seconds.min(MAX_FRAME_SECONDS), &self.settings),
            }?;
            self.viewport.ui(ui, player)
        });
        centre.inner
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        // Loading blocks, so it waits for the frame after the one that shows the choice.
        let is_loading = std::mem::take(&mut self.must_load);
        let loaded = if is_loading { self.load(ui.ctx()) } else { Ok(()) };
        self.receive_builds();
        if let Err(failure) = loaded.and(self.frame(ui)) {
            let message = Some(failure.to_string());
            if self.failure != message {
                self.failure = message;
                crate::terminal::print_failure(&failure);
            }
        }
        let is_playing = self.player.is_some() && !self.settings.is_paused;
        self.steady_frames = if is_playing && !is_loading { self.steady_frames.saturating_add(1) } else { 0 };
        if self.must_load || is_playing {
            ui.request_repaint();
        } else {
            // Counts come back from the GPU a little after the frame that they are of.
            ui.request_repaint_after_secs(0.25);
        }
    }
}
