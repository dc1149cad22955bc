//! The controls around the picture.

use eframe::egui::{
    self, Align, Button, DragValue, Grid, Layout, RichText, ScrollArea, Slider, SliderClamping, Ui, vec2,
};
use fwc_runtime::Bundle;
use fwc_runtime::assets::Model;
use fwc_runtime::effects::{ParameterInfo, QualityTier};
use fwc_runtime::render::ShaderTier;
use indicatif::{HumanBytes, HumanCount};

use super::player::{Player, Settings};
use super::props::{Prop, PropKind};
use super::viewport::Viewport;
use super::{Preview, Request};
use crate::tree::{Tree, numbers};
use crate::widgets::{CONTROL, color, heading};

impl Preview {
    pub fn scrub_bar(&mut self, ui: &mut Ui) {
        let Some(player) = &self.player else { return };
        ui.spacing_mut().slider_width = ui.available_width();
        let mut time = player.time.min(player.length);
        if ui.add(Slider::new(&mut time, 0.0..=player.length).show_value(false).smart_aim(false)).changed() {
            self.seek(time);
        }
    }

    pub fn seek(&mut self, time: f64) {
        self.settings.is_paused = true;
        self.request = Some(Request::Seek(time));
    }

    pub fn transport(&mut self, ui: &mut Ui) {
        let (Some(player), settings) = (&self.player, &mut self.settings) else { return };
        let label = if settings.is_paused { "Play" } else { "Pause" };
        settings.is_paused ^= ui.add(Button::new(label).min_size(vec2(52.0, 0.0))).on_hover_text("Space").clicked();
        if ui.button("Restart").on_hover_text("R").clicked() {
            self.request = Some(Request::Replay(0.0));
        }
        let clock = match player.ends() {
            true => format!("{:5.2} / {:.2} s", player.time.min(player.length), player.length),
            false => format!("{:5.2} s, endless", player.playhead()),
        };
        ui.add(egui::Label::new(RichText::new(clock).monospace()).extend());
        egui::ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{}×", settings.speed)).show_ui(
            ui,
            |ui| {
                for speed in [0.05, 0.25, 0.5, 1.0, 2.0] {
                    ui.selectable_value(&mut settings.speed, speed, format!("{speed}×"));
                }
            },
        );
        if player.ends() {
            ui.checkbox(&mut settings.repeats, "Repeat");
        }
    }

    /// All that changes how the effect is shown, and nothing that is saved.
    pub fn stage_panel(&mut self, ui: &mut Ui) {
        let Some(player) = &mut self.player else { return };
        let mut is_changed = false;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            heading(ui, "Parameters");
            is_changed |= parameters(ui, player);
            ui.separator();
            heading(ui, "Scene");
            is_changed |= scene(ui, player.effect.bundle(), &mut self.settings, &mut self.viewport);
            props(ui, player.effect.bundle(), &mut self.viewport);
            ui.separator();
            heading(ui, "This frame");
            statistics(ui, player, self.pipelines_created, self.frame_seconds);
            ui.separator();
            let shaders = if player.renderer.shader_tier() == ShaderTier::SpirV { "SPIR-V" } else { "WGSL" };
            ui.label(RichText::new(format!("{shaders} on {}", self.viewport.adapter())).size(11.0).weak());
        });
        // A paused picture shows what the change would have made of it.
        if is_changed && self.settings.is_paused {
            self.request = Some(Request::Replay(player.time));
        }
    }
}

fn props(ui: &mut Ui, bundle: &Bundle, viewport: &mut Viewport) {
    let mut removed = None;
    for (index, prop) in viewport.props.iter().enumerate() {
        ui.horizontal(|ui| {
            let is_held = viewport.held_prop == Some(index);
            if ui.selectable_label(is_held, prop.kind.name()).on_hover_text("Gives it handles to move it by").clicked()
            {
                viewport.held_prop = (!is_held).then_some(index);
            }
            removed = removed.or(ui.small_button("Remove").clicked().then_some(index));
        });
    }
    if let Some(index) = removed {
        viewport.props.remove(index);
        viewport.held_prop = None;
    }
    ui.menu_button("Add a prop", |ui| {
        ui.set_min_width(160.0);
        let models = bundle.all::<Model>().map(|model| PropKind::Model(model.id().into()));
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for kind in PropKind::BUILT_IN.into_iter().chain(models).filter(|kind| ui.button(kind.name()).clicked()) {
                viewport.held_prop = Some(viewport.props.len());
                viewport.props.push(Prop::new(kind, viewport.floor));
            }
        });
    });
}

fn parameters(ui: &mut Ui, player: &mut Player) -> bool {
    let (effect, before) = (player.effect.clone(), player.values.clone());
    if before.is_empty() {
        ui.weak("This effect has none.");
    }
    for (index, info) in effect.parameters().enumerate() {
        if info.tracked {
            let present = player.present(&info).to_vec();
            player.values[index][..present.len()].copy_from_slice(&present);
        }
        let value = &mut player.values[index];
        ui.horizontal(|ui| {
            ui.label(info.name);
            if info.tracked {
                ui.weak("on a track");
            } else if is_colour(&info) {
                swatch(ui, info.name, &mut value[..3]);
            }
            if !info.tracked && *value != info.default && ui.small_button("Reset").clicked() {
                *value = info.default;
            }
        });
        ui.add_enabled_ui(!info.tracked, |ui| {
            let number_width = if info.width == 1 { 72.0 } else { 86.0 };
            ui.spacing_mut().slider_width = (ui.available_width() - number_width).max(40.0);
            for (at, number) in value[..info.width].iter_mut().enumerate() {
                // A parameter with no authored range gets a slider around its default. Any value can be typed.
                let reach = 4.0 * info.default[at].abs().max(0.5);
                let is_open = |end: f32| end.abs() >= 1e6;
                let low = if !is_open(info.min[at]) {
                    info.min[at]
                } else if is_colour(&info) {
                    0.0
                } else {
                    info.max[at].min(0.0) - reach
                };
                let high = if is_open(info.max[at]) { low.max(0.0) + reach } else { info.max[at] };
                let parts = if is_colour(&info) { ["R ", "G ", "B ", "A "] } else { ["X ", "Y ", "Z ", "W "] };
                let prefix = if info.width == 1 { "" } else { parts[at] };
                ui.name_inputs(info.name, |ui| {
                    ui.add(Slider::new(number, low..=high).prefix(prefix).clamping(SliderClamping::Never))
                });
                *number =
                    if number.is_finite() { number.max(info.min[at]).min(info.max[at]) } else { info.default[at] };
            }
        });
    }
    effect.parameters().zip(before.iter().zip(&player.values)).any(|(info, (old, new))| !info.tracked && old != new)
}

fn swatch(ui: &mut Ui, name: &str, rgb: &mut [f32]) {
    // Through text, so that the picker is given back exactly what it wrote.
    let value = numbers(&rgb.iter().map(|channel| channel.to_string().parse().unwrap_or(0.0)).collect::<Vec<_>>());
    let picked = ui.allocate_ui(vec2(48.0, CONTROL), |ui| color::field(ui, name, &value, false)).inner;
    for (channel, picked) in rgb.iter_mut().zip(picked.and_then(|it| it.as_numbers()).unwrap_or_default()) {
        *channel = picked as f32;
    }
}

fn is_colour(info: &ParameterInfo) -> bool {
    let is_named_so = ["color", "colour", "tint"].iter().any(|word| info.name.contains(word));
    info.width >= 3 && is_named_so && info.default.iter().all(|number| *number >= 0.0)
}

/// From the dearest down. With no tier, everything is shown.
pub fn tiers(bundle: &Bundle) -> Vec<Option<QualityTier>> {
    let mut tiers: Vec<_> = bundle.all().map(Some).chain([None]).collect();
    tiers.sort_by_key(|tier| std::cmp::Reverse(tier.as_ref().map_or(u32::MAX, QualityTier::rank)));
    tiers
}

fn scene(ui: &mut Ui, bundle: &Bundle, settings: &mut Settings, viewport: &mut Viewport) -> bool {
    let before = (settings.tier.clone(), settings.seed, settings.pace);
    let tiers = tiers(bundle);
    Grid::new("scene").num_columns(2).show(ui, |ui| {
        if tiers.len() > 1 {
            ui.label("Quality").on_hover_text("Q");
            let name = |tier: &Option<QualityTier>| tier.as_ref().map_or("no tier", QualityTier::id).to_owned();
            egui::ComboBox::from_id_salt("tier").selected_text(name(&settings.tier)).truncate().show_ui(ui, |ui| {
                for tier in &tiers {
                    ui.selectable_value(&mut settings.tier, tier.clone(), name(tier));
                }
            });
            ui.end_row();
        }
        ui.label("Motion").on_hover_text("Carries the effect around a circle, for trails and births by distance");
        ui.add(Slider::new(&mut settings.pace, 0.0..=10.0).suffix(" m/s"));
        ui.end_row();
        ui.label("Exposure");
        ui.add(Slider::new(&mut viewport.stage.grade.exposure, -4.0..=4.0));
        ui.end_row();
        ui.label("Bloom");
        ui.add(Slider::new(&mut viewport.stage.grade.bloom, 0.0..=4.0));
        ui.end_row();
        ui.label("Sun").on_hover_text("Or hold L, and drag in the picture");
        ui.horizontal(|ui| {
            let [around, above] = &mut viewport.stage.sun;
            ui.add(DragValue::new(around).range(-180.0..=180.0).max_decimals(0).suffix("° around"));
            ui.add(DragValue::new(above).range(1.0..=89.0).max_decimals(0).suffix("° up"));
        });
        ui.end_row();
        ui.label("Backdrop");
        ui.horizontal(|ui| {
            swatch(ui, "Backdrop", &mut viewport.stage.background);
            ui.checkbox(&mut viewport.has_floor, "Floor");
        });
        ui.end_row();
        ui.label("Seed");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut settings.seed));
            viewport.wants_framing |= ui.button("Frame effect").on_hover_text("F").clicked();
        });
        ui.end_row();
    });
    before != (settings.tier.clone(), settings.seed, settings.pace)
}

fn statistics(ui: &mut Ui, player: &Player, pipelines_created: u32, frame_seconds: f64) {
    let stats = player.renderer.stats();
    let count = |count: u64| HumanCount(count).to_string();
    let milliseconds = |seconds: f64| format!("{:.1} ms", seconds * 1000.0);
    let rows = [
        ("Particles", format!("{} of {}", count(stats.live_particles), count(player.effect.capacity().into()))),
        ("Overflow", count(stats.overflow)),
        ("Draws", count(player.draws.into())),
        ("Dispatches", count(stats.dispatches.into())),
        ("Uploads", format!("{} ({})", stats.uploads, HumanBytes(stats.uploaded_bytes))),
        ("Pipelines made so far", count(pipelines_created.into())),
        ("Buffers created", count(stats.buffers_created.into())),
        ("Particle memory", HumanBytes(stats.particle_bytes).to_string()),
        ("Frame time", milliseconds(frame_seconds)),
        ("Slowest frame", milliseconds(player.renderer.slowest_frames().first().map_or(0.0, |frame| frame.time))),
    ];
    for (name, value) in rows {
        ui.horizontal(|ui| {
            ui.label(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.monospace(value));
        });
    }
}
