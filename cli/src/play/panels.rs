//! The controls around the picture.

use eframe::egui::{
    self, Align, Button, Color32, DragValue, Grid, Layout, Rect, RichText, ScrollArea, Slider, SliderClamping, Ui, vec2,
};
use fwc_compiler::{Diagnostic, Severity};
use fwc_runtime::Bundle;
use fwc_runtime::effects::{Effect, ParameterInfo, QualityTier};
use fwc_runtime::render::ShaderTier;
use indicatif::{HumanBytes, HumanCount};

use super::player::{Player, Settings};
use super::viewport::Viewport;
use super::window::Request;
use crate::terminal::counted;

const ERROR: Color32 = Color32::from_rgb(255, 123, 114);
const WARNING: Color32 = Color32::from_rgb(240, 196, 90);

pub fn restyle(style: &mut egui::Style) {
    style.visuals.panel_fill = Color32::from_rgb(24, 27, 33);
    style.visuals.selection.bg_fill = Color32::from_rgb(178, 82, 24);
    style.visuals.selection.stroke.color = Color32::WHITE;
    style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
    style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(215);
    style.visuals.slider_trailing_fill = true;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
}

pub fn frame(ui: &Ui) -> egui::Frame {
    egui::Frame::side_top_panel(ui.style()).inner_margin(10)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.0).weak());
}

/// The ids of the effects that a search finds.
pub fn found<'a>(bundle: &'a Bundle, search: &str) -> Vec<&'a str> {
    let search = search.to_lowercase();
    let ids = bundle.handles::<Effect>().filter_map(|handle| bundle.id(handle).ok());
    ids.filter(|id| id.to_lowercase().contains(&search)).collect()
}

/// Gives the effect that was clicked. A choice that `is_new` is scrolled into view.
pub fn effects(
    ui: &mut Ui,
    bundle: Option<&Bundle>,
    chosen: Option<&str>,
    is_new: bool,
    search: &mut String,
    is_compiling: bool,
) -> Option<String> {
    ui.horizontal(|ui| {
        heading(ui, "Effects");
        if is_compiling {
            ui.spinner();
        }
    });
    ui.add(egui::TextEdit::singleline(search).hint_text("Search").desired_width(f32::INFINITY));
    let (ids, mut clicked) = (found(bundle?, search), None);
    const ROW: f32 = 22.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, ids.len(), |ui, rows| {
        if is_new && let Some(at) = ids.iter().position(|id| chosen == Some(id)) {
            let below = (at as f32 - rows.start as f32) * (ROW + ui.spacing().item_spacing.y);
            ui.scroll_to_rect(Rect::from_min_size(ui.max_rect().min + vec2(0.0, below), vec2(1.0, ROW)), None);
        }
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for &id in &ids[rows] {
                if ui.add(Button::selectable(chosen == Some(id), id).truncate().min_size(vec2(0.0, ROW))).clicked() {
                    clicked = Some(id.to_owned());
                }
            }
        });
    });
    clicked
}

pub fn transport(ui: &mut Ui, player: &Player, settings: &mut Settings) -> Option<Request> {
    let mut request = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        let mut time = player.time.min(player.length);
        if ui.add(Slider::new(&mut time, 0.0..=player.length).show_value(false).smart_aim(false)).changed() {
            settings.is_paused = true;
            request = Some(Request::Seek(time));
        }
    });
    ui.horizontal_wrapped(|ui| {
        let label = if settings.is_paused { "Play" } else { "Pause" };
        settings.is_paused ^= ui.add(Button::new(label).min_size(vec2(52.0, 0.0))).on_hover_text("Space").clicked();
        if ui.button("Restart").on_hover_text("R").clicked() {
            request = Some(Request::Replay(0.0));
        }
        let clock = match player.ends() {
            true => format!("{:5.2} / {:.2} s", player.time.min(player.length), player.length),
            false => format!("{:5.2} s, endless", player.time),
        };
        ui.add(egui::Label::new(RichText::new(clock).monospace()).extend());
        ui.separator();
        for speed in [0.05, 0.25, 0.5, 1.0, 2.0] {
            ui.selectable_value(&mut settings.speed, speed, format!("{speed}×"));
        }
        if player.ends() {
            ui.separator();
            ui.checkbox(&mut settings.repeats, "Repeat");
        }
    });
    request
}

pub fn inspector(
    ui: &mut Ui,
    player: &mut Player,
    settings: &mut Settings,
    viewport: &mut Viewport,
    frame_seconds: f64,
) -> Option<Request> {
    let mut is_changed = false;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        heading(ui, "Parameters");
        is_changed |= parameters(ui, player);
        ui.separator();
        heading(ui, "Scene");
        is_changed |= scene(ui, player.effect.bundle(), settings, viewport);
        ui.separator();
        heading(ui, "This frame");
        statistics(ui, player, frame_seconds);
        ui.separator();
        let shaders = if player.renderer.shader_tier() == ShaderTier::SpirV { "SPIR-V" } else { "WGSL" };
        ui.label(RichText::new(format!("{shaders} on {}", viewport.adapter())).size(11.0).weak());
    });
    // A paused picture shows what the change would have made of it.
    (is_changed && settings.is_paused).then_some(Request::Replay(player.time))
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
            } else if is_colour(&info)
                && let Some(rgb) = value.first_chunk_mut()
            {
                // The picker rounds what it is shown, even when it is left alone.
                let mut picked = *rgb;
                if ui.color_edit_button_rgb(&mut picked).changed() {
                    *rgb = picked;
                }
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
                ui.add(Slider::new(number, low..=high).prefix(prefix).clamping(SliderClamping::Never));
                *number =
                    if number.is_finite() { number.max(info.min[at]).min(info.max[at]) } else { info.default[at] };
            }
        });
    }
    effect.parameters().zip(before.iter().zip(&player.values)).any(|(info, (old, new))| !info.tracked && old != new)
}

/// The picker cannot show a colour brighter than white, which is left to the sliders.
fn is_colour(info: &ParameterInfo) -> bool {
    let is_named_so = ["color", "colour", "tint"].iter().any(|word| info.name.contains(word));
    info.width >= 3 && is_named_so && info.default.iter().all(|number| (0.0..=1.0).contains(number))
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
        ui.label("Backdrop");
        ui.horizontal(|ui| {
            ui.color_edit_button_rgb(&mut viewport.stage.background);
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

fn statistics(ui: &mut Ui, player: &Player, frame_seconds: f64) {
    let stats = player.renderer.stats();
    let count = |count: u64| HumanCount(count).to_string();
    let milliseconds = |seconds: f64| format!("{:.1} ms", seconds * 1000.0);
    let rows = [
        ("Particles", format!("{} of {}", count(stats.live_particles), count(player.effect.capacity().into()))),
        ("Overflow", count(stats.overflow)),
        ("Draws", count(stats.draws.into())),
        ("Dispatches", count(stats.dispatches.into())),
        ("Uploads", format!("{} ({})", stats.uploads, HumanBytes(stats.uploaded_bytes))),
        ("Pipelines created", count(stats.pipelines_created.into())),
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

/// Over the picture, so that the picture keeps its size when a mistake comes and goes.
pub fn problems(ui: &Ui, over: Rect, diagnostics: &[Diagnostic], failure: Option<&str>, is_playing: bool) {
    const MAX_SHOWN: usize = 20;
    if diagnostics.is_empty() && failure.is_none() {
        return;
    }
    let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|said| said.severity == Severity::Error);
    let (is_grave, playing) =
        (!errors.is_empty() || failure.is_some(), if is_playing { ": playing the last good build" } else { "" });
    let (colour, title) = match (errors.len(), failure) {
        (0, Some(_)) => (ERROR, "Cannot go on as asked".into()),
        (0, None) => (WARNING, counted(warnings.len(), "warning")),
        (count, _) => (ERROR, counted(count, "error") + playing),
    };
    let frame =
        egui::Frame::new().fill(Color32::from_black_alpha(225)).stroke((1.0, colour)).corner_radius(6).inner_margin(8);
    egui::Area::new(egui::Id::unique("problems")).fixed_pos(over.min + vec2(10.0, 10.0)).show(ui.ctx(), |ui| {
        ui.set_max_size(over.size() * vec2(1.0, 0.5) - vec2(20.0, 0.0));
        frame.show(ui, |ui| {
            let header = egui::CollapsingHeader::new(RichText::new(title).color(colour))
                .id_salt(is_grave)
                .default_open(is_grave);
            header.show_unindented(ui, |ui| {
                ScrollArea::both().show(ui, |ui| {
                    let said = errors.iter().map(ToString::to_string).chain(failure.map(str::to_owned));
                    for text in said.chain(warnings.iter().map(ToString::to_string)).take(MAX_SHOWN) {
                        let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
                        ui.label(RichText::new(first).monospace().color(Color32::WHITE));
                        ui.add(egui::Label::new(RichText::new(rest).monospace()).extend());
                    }
                });
            });
        });
    });
}
