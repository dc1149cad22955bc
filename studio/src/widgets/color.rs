//! Colours that may be brighter than white.

use eframe::egui::ecolor::{gamma_from_linear, hsv_from_rgb, linear_from_gamma, rgb_from_hsv};
use eframe::egui::{
    Align2, Color32, FontId, Id, Mesh, Painter, Popup, PopupCloseBehavior, Rect, Rgba, Sense, Slider, SliderClamping,
    StrokeKind, Ui, Vec2, vec2,
};

use super::{CONTROL, LINE, handle, text_field};
use crate::colors;
use crate::tree::Literal;

const PICKER_WIDTH: f32 = 236.0;
const BAR_HEIGHT: f32 = 16.0;

/// How much brighter than white a colour is, or 1.
pub fn glow([red, green, blue, _]: [f64; 4]) -> f64 {
    red.max(green).max(blue).max(1.0)
}

/// Its hue at no more than white's brightness, with its alpha.
pub fn shown(color: [f64; 4]) -> Color32 {
    let [red, green, blue] = [0, 1, 2].map(|channel| (color[channel] / glow(color)).max(0.0) as f32);
    Color32::from(Rgba::from_rgb(red, green, blue)).gamma_multiply(color[3].clamp(0.0, 1.0) as f32)
}

pub fn opaque([red, green, blue, _]: [f64; 4]) -> Color32 {
    shown([red, green, blue, 1.0])
}

pub fn paint_checkers(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 0.0, Color32::from_gray(28));
    let side = rect.height() / 2.0;
    for column in 0..(rect.width() / side).ceil() as u32 {
        let square = Rect::from_min_size(rect.min + vec2(column as f32, (column % 2) as f32) * side, vec2(side, side));
        painter.rect_filled(square.intersect(rect), 0.0, Color32::from_gray(72));
    }
}

/// A swatch across the room that is left, which opens a picker. Gives the colour when it changes.
pub fn field(ui: &mut Ui, name: &str, value: &Literal, has_alpha: bool) -> Option<Literal> {
    let color = colors::rgba(value)?;
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), CONTROL));
    let (response, painter) = (handle(ui, rect, id, Sense::click(), name), ui.painter());
    let (_, see_through) = rect.split_left_right_at_fraction(0.65);
    painter.rect_filled(rect, 2.0, opaque(color));
    if color[3] < 1.0 {
        paint_checkers(painter, see_through);
        painter.rect_filled(see_through, 0.0, shown(color));
    }
    painter.rect_stroke(rect, 2.0, (1.0, if response.hovered() { Color32::WHITE } else { LINE }), StrokeKind::Inside);
    if glow(color) > 1.0 {
        let (at, font) = (rect.left_center() + vec2(5.0, 0.0), FontId::proportional(11.0));
        painter.text(at, Align2::LEFT_CENTER, format!("×{:.1}", glow(color)), font, Color32::BLACK);
    }
    let popup = Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| picker(ui, id, value, has_alpha))?.inner
}

/// In sRGB, as painting programs have it. egui's own types take hue and saturation from linear light.
#[derive(Clone, Copy, PartialEq)]
struct Hsva {
    h: f32,
    s: f32,
    v: f32,
    a: f32,
}

impl Hsva {
    fn from_linear(rgb: [f32; 3], alpha: f32) -> Self {
        let (h, s, v) = hsv_from_rgb(rgb.map(gamma_from_linear));
        Self { h, s, v, a: alpha.clamp(0.0, 1.0) }
    }

    fn linear(self) -> [f64; 4] {
        let [red, green, blue] = rgb_from_hsv((self.h, self.s, self.v)).map(|it| linear_from_gamma(it).min(1.0));
        [red, green, blue, self.a].map(f64::from)
    }
}

impl From<Hsva> for Color32 {
    fn from(hsva: Hsva) -> Self {
        shown(hsva.linear())
    }
}

/// Gives the colour when it changes.
pub fn picker(ui: &mut Ui, id: Id, value: &Literal, has_alpha: bool) -> Option<Literal> {
    let color = colors::rgba(value)?;
    // Black and grey have no hue, and a dim glow is also a bright colour, so the picker keeps what it was given.
    let kept = ui.data(|data| data.get_temp::<([f64; 4], Hsva, f64)>(id)).filter(|(of, ..)| *of == color);
    let dimmed = [0, 1, 2].map(|channel| (color[channel] / glow(color)).max(0.0) as f32);
    let before = kept.map_or((Hsva::from_linear(dimmed, color[3] as f32), glow(color)), |(_, hsva, glow)| (hsva, glow));
    let (mut hsva, mut strength) = before;
    let solid = Hsva { a: 1.0, ..hsva };

    ui.set_width(PICKER_WIDTH);
    if let Some(at) = pad(ui, "Shade", 130.0, vec2(hsva.s, hsva.v), |at| Hsva { s: at.x, v: at.y, ..solid }.into()) {
        hsva = Hsva { s: at.x, v: at.y, ..hsva };
    }
    let hue = |at: Vec2| Hsva { h: at.x, s: 1.0, v: 1.0, a: 1.0 }.into();
    hsva.h = pad(ui, "Hue", BAR_HEIGHT, vec2(hsva.h, 0.5), hue).map_or(hsva.h, |at| at.x);
    if has_alpha {
        let faded = |at: Vec2| Color32::from(solid).gamma_multiply(at.x);
        hsva.a = pad(ui, "Alpha", BAR_HEIGHT, vec2(hsva.a, 0.5), faded).map_or(hsva.a, |at| at.x);
    }
    ui.horizontal(|ui| {
        ui.label("Glow").on_hover_text("How many times brighter than white. Above 1 it blooms.");
        ui.spacing_mut().slider_width = PICKER_WIDTH - 98.0;
        let slider = Slider::new(&mut strength, 1.0..=32.0).logarithmic(true).max_decimals(2).prefix("×");
        ui.name_inputs("Glow", |ui| ui.add(slider.clamping(SliderClamping::Edits)));
    });
    ui.horizontal(|ui| {
        ui.label("sRGB");
        let typed = text_field(ui, "sRGB", &colors::hex(hsva.linear())).unwrap_or_default();
        let digits = typed.trim().trim_start_matches('#');
        if let Some([red, green, blue, alpha]) = fwc_compiler::parse_color(&format!("#{digits}")) {
            hsva = Hsva::from_linear([red, green, blue], alpha);
        }
    });
    if (hsva, strength) == before {
        return None;
    }
    let [red, green, blue, alpha] = hsva.linear();
    let changed = colors::literal([red * strength, green * strength, blue * strength, alpha], has_alpha, value);
    let written = colors::rgba(&changed)?;
    ui.data_mut(|data| data.insert_temp(id, (written, hsva, strength)));
    Some(changed)
}

/// A field of colours with a marker at `chosen`. Places run from 0 to 1, rightwards and upwards. Gives the one that is held.
fn pad(ui: &mut Ui, name: &str, height: f32, chosen: Vec2, color_at: impl Fn(Vec2) -> Color32) -> Option<Vec2> {
    const COLUMNS: u32 = 24;
    let (id, rect) = ui.allocate_space(vec2(PICKER_WIDTH, height));
    let response = handle(ui, rect, id, Sense::click_and_drag(), name);
    let on_screen = |at: Vec2| rect.lerp_inside(vec2(at.x, 1.0 - at.y));
    let (mut mesh, rows) = (Mesh::default(), (height / 12.0) as u32);
    for (column, row) in (0..=rows).flat_map(|row| (0..=COLUMNS).map(move |column| (column, row))) {
        let (at, last) = (vec2(column as f32 / COLUMNS as f32, row as f32 / rows as f32), mesh.vertices.len() as u32);
        mesh.colored_vertex(on_screen(at), color_at(at));
        if column > 0 && row > 0 {
            mesh.add_triangle(last, last - 1, last - COLUMNS - 1);
            mesh.add_triangle(last - 1, last - COLUMNS - 1, last - COLUMNS - 2);
        }
    }
    paint_checkers(ui.painter(), rect);
    ui.painter().add(mesh);
    ui.painter().circle_stroke(on_screen(chosen), 5.0, (3.0, Color32::BLACK));
    ui.painter().circle_stroke(on_screen(chosen), 5.5, (1.5, Color32::WHITE));
    let held = (rect.clamp(response.interact_pointer_pos()?) - rect.min) / rect.size();
    Some(vec2(held.x, 1.0 - held.y))
}
