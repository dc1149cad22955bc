//! A curve with keys to drag.

use eframe::egui::{Align2, Color32, CursorIcon, Id, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::keys::{Keys, rounded_values};
use super::number::NumberField;
use super::{ACCENT, AXES, LINE, WELL, at_drag_start, diamond, handle, paint_note};
use crate::tree::{numbers, rounded};

pub const HEIGHT: f32 = 84.0;

/// The times and values that a rectangle shows.
#[derive(Clone, Copy)]
struct Plot {
    rect: Rect,
    times: [f64; 2],
    values: [f64; 2],
}

impl Plot {
    fn fitting(rect: Rect, keys: &Keys) -> Self {
        let all = keys.keys.iter().flat_map(|key| &key.values);
        let [low, high] = all.fold([0.0f64; 2], |[low, high], value| [low.min(*value), high.max(*value)]);
        Self { rect, times: keys.span(), values: [low, if high > low { high } else { 1.0 }] }
    }

    fn place(&self, time: f64, value: f64) -> Pos2 {
        let share = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)) as f32;
        self.rect.lerp_inside(vec2(share(time, self.times), 1.0 - share(value, self.values)))
    }

    /// The time and the value that one point on screen is worth.
    fn steps(&self) -> [f64; 2] {
        let step = |[low, high]: [f64; 2], points: f32| (high - low) / f64::from(points);
        [step(self.times, self.rect.width()), step(self.values, self.rect.height())]
    }

    fn moved(&self, [time, value]: [f64; 2], by: Vec2) -> [f64; 2] {
        let [across, up] = self.steps();
        [rounded(time + f64::from(by.x) * across, 4.0 * across), rounded(value - f64::from(by.y) * up, up)]
    }
}

pub fn show(ui: &Ui, rect: Rect, id: Id, field: NumberField, keys: &mut Keys) {
    let background = handle(ui, rect, id, Sense::click(), field.name);
    // The scale stays as it was while a key is held, so that the key stays under the pointer.
    let is_held = |index| (0..4).any(|channel| ui.is_being_dragged(id.with((index, channel))));
    let fitting = Plot::fitting(rect.shrink2(vec2(9.0, 12.0)), keys);
    let held = ui.data(|data| data.get_temp(id)).filter(|_| (0..keys.keys.len()).any(is_held));
    let plot = Plot { rect: fitting.rect, ..held.unwrap_or(fitting) };
    ui.data_mut(|data| data.insert_temp(id, plot));
    let color = |channel: usize| if keys.width() == 1 { ACCENT } else { AXES[channel] };
    let colors: Vec<_> = (0..keys.width()).map(color).collect();
    paint(ui, rect, &plot, field.unit, keys, &colors);

    let within = |value: f64| value.max(field.range[0]).min(field.range[1]);
    for index in 0..keys.keys.len() {
        for (channel, color) in colors.iter().enumerate() {
            let (time, mut values) = (keys.keys[index].time, keys.keys[index].values.clone());
            let centre = rect.shrink(4.0).clamp(plot.place(time, values[channel]));
            let name = format!("{} key {}", field.name, index + 1);
            let area = Rect::from_center_size(centre, Vec2::splat(14.0));
            let response = handle(ui, area, id.with((index, channel as i32)), Sense::click_and_drag(), &name);
            let is_lit = response.hovered() || response.dragged();
            let fill = if is_lit { Color32::WHITE } else { *color };
            if keys.keys[index].is_smooth {
                ui.painter().circle(centre, 4.0, fill, (1.0, WELL));
            } else {
                ui.painter().add(diamond(centre, 5.0, fill, (1.0, WELL)));
            }
            if is_lit {
                ui.set_cursor_icon(CursorIcon::Grab);
                let reading = format!("{}{} at {time}", values[channel], field.unit);
                paint_note(ui.painter(), rect.center_top() + vec2(0.0, 1.0), Align2::CENTER_TOP, &reading);
            }
            let start = at_drag_start(&response, [time, values[channel]]);
            if let Some(by) = response.total_drag_delta().filter(|_| response.dragged()) {
                let [time, value] = plot.moved(start, by);
                // A key that is only meant to go up or down keeps its time, and none goes before the start.
                keys.set_time(index, if by.x.abs() < 4.0 { start[0] } else { time.max(plot.times[0]) });
                values[channel] = within(value);
                keys.set_value(index, numbers(&values));
            }
            keys.popup(&response, rect, index, |ui, keys| {
                ui.set_width(236.0);
                ui.horizontal(|ui| {
                    ui.label("Value");
                    if (NumberField { name: "Key value", ..field }).show_all(ui, &mut values, true) {
                        keys.set_value(index, numbers(&values));
                    }
                });
            });
        }
    }
    if let Some(at) = background.interact_pointer_pos().filter(|_| background.clicked()) {
        let [time, value] = plot.moved([plot.times[0], plot.values[0]], plot.rect.clamp(at) - plot.rect.left_bottom());
        let values = if keys.width() == 1 { vec![within(value)] } else { keys.sample(time) };
        keys.insert(time, rounded_values(&values, plot.steps()[1]));
    }
    background.on_hover_text(
        "Click to add a key. Drag one to move it, click it for its numbers, or right-click to delete it.",
    );
}

fn paint(ui: &Ui, rect: Rect, plot: &Plot, unit: &str, keys: &Keys, colors: &[Color32]) {
    const SAMPLES: u32 = 96;
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, WELL);
    let grid = Stroke::new(1.0, LINE.gamma_multiply(0.5));
    for quarter in 0..=4 {
        painter.vline(plot.rect.left() + plot.rect.width() * quarter as f32 / 4.0, plot.rect.y_range(), grid);
    }
    painter.hline(plot.rect.x_range(), plot.rect.top(), grid);
    painter.hline(plot.rect.x_range(), plot.place(0.0, 0.0).y, (1.0, LINE));
    paint_note(
        &painter,
        pos2(plot.rect.left() + 6.0, rect.top()),
        Align2::LEFT_TOP,
        &format!("{}{unit}", plot.values[1]),
    );
    paint_note(
        &painter,
        pos2(plot.rect.right() - 6.0, rect.bottom()),
        Align2::RIGHT_BOTTOM,
        &plot.times[1].to_string(),
    );

    let [start, end] = plot.times;
    let even = (0..=SAMPLES).map(|step| start + (end - start) * f64::from(step) / f64::from(SAMPLES));
    let mut times: Vec<_> = even.chain(keys.keys.iter().map(|key| key.time)).collect();
    times.sort_by(f64::total_cmp);
    let samples: Vec<_> = times.into_iter().map(|time| (time, keys.sample(time))).collect();
    for (channel, color) in colors.iter().enumerate() {
        painter.line(
            samples.iter().map(|(time, values)| plot.place(*time, values[channel])).collect(),
            Stroke::new(1.6, *color),
        );
    }
}
