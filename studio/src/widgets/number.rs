//! Numbers to drag or type.

use eframe::egui::{Color32, DragValue, Rect, Ui, vec2};

use super::{ACCENT, AXES, CONTROL};

#[derive(Clone, Copy)]
pub struct NumberField<'a> {
    /// For screen readers.
    pub name: &'a str,
    pub range: [f64; 2],
    pub unit: &'a str,
    pub is_whole: bool,
}

impl<'a> NumberField<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, range: [f64::NEG_INFINITY, f64::INFINITY], unit: "", is_whole: false }
    }

    /// Its range in words, where that is worth saying.
    pub fn describe_range(&self) -> Option<String> {
        match self.range.map(|end| (end.abs() < 1e9).then_some(end)) {
            [Some(least), Some(most)] => Some(format!("From {least} to {most}{}", self.unit)),
            [Some(least), None] => Some(format!("At least {least}{}", self.unit)),
            _ => None,
        }
    }

    /// Returns whether it changed.
    pub fn show(self, ui: &mut Ui, value: &mut f64, width: f32) -> bool {
        let ([least, most], before) = (self.range, *value);
        let id = ui.next_auto_id();
        let start =
            ui.data(|data| data.get_temp(id.with("start"))).filter(|_| ui.is_being_dragged(id)).unwrap_or(before);
        ui.data_mut(|data| data.insert_temp(id.with("start"), start));

        let mut field = DragValue::new(value)
            .speed(self.speed(start, before))
            .range(least.max(-1e12)..=most.min(1e12))
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .min_size(vec2(width, CONTROL))
            .custom_formatter(|value, _| value.to_string())
            // With `inf` and `NaN` left out. A comma is how much of the world writes a point.
            .custom_parser(|text| text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite()));
        if self.has_room_for_unit(before, width) {
            field = field.suffix(self.unit);
        }
        let response = ui.add(field).accessible_name(self.name);
        if most - least <= 360.0 && least >= 0.0 && !response.has_focus() {
            let share = ((before - least) / (most - least)).clamp(0.0, 1.0) as f32;
            let bar = Rect::from_min_size(response.rect.left_bottom() - vec2(0.0, 2.0), vec2(share * width, 2.0));
            ui.painter().rect_filled(bar, 1.0, ACCENT.gamma_multiply(0.7));
        }
        if self.is_whole && *value != before {
            *value = value.round();
        }
        *value != before
    }

    fn has_room_for_unit(&self, value: f64, width: f32) -> bool {
        value.to_string().len() + self.unit.chars().count() < (width / 7.0) as usize
    }

    /// For each point that the pointer moves. It follows the size of the number, so sparks and clouds both feel right.
    fn speed(&self, start: f64, now: f64) -> f64 {
        let span = self.range[1] - self.range[0];
        let size = if start == 0.0 { now.abs().max(1.0) } else { now.abs().max(start.abs()) };
        if self.is_whole {
            (size / 100.0).max(0.1)
        } else if self.unit == "°" {
            0.5
        } else if span <= 1.0 {
            span / 200.0
        } else {
            size / 100.0
        }
    }

    /// Side by side across the room that is left. Returns whether any changed.
    pub fn show_all(self, ui: &mut Ui, values: &mut [f64], are_axes: bool) -> bool {
        let count = values.len();
        let width = ((ui.available_width() - ui.spacing().item_spacing.x * (count - 1) as f32) / count as f32).floor();
        let unit = if values.iter().all(|value| self.has_room_for_unit(*value, width)) { self.unit } else { "" };
        let mut is_changed = false;
        for (index, value) in values.iter_mut().enumerate() {
            let part = if are_axes { ["x", "y", "z", "w"] } else { ["1", "2", "3", "4"] }[index % 4];
            let name = if count == 1 { self.name.into() } else { format!("{} {part}", self.name) };
            let corner = ui.next_widget_position();
            is_changed |= NumberField { name: &name, unit, ..self }.show(ui, value, width);
            let color = if are_axes && count > 1 { AXES[index % 4].gamma_multiply(0.7) } else { Color32::TRANSPARENT };
            ui.painter().rect_filled(
                Rect::from_center_size(corner + vec2(1.0, 0.0), vec2(2.0, CONTROL - 4.0)),
                1.0,
                color,
            );
        }
        is_changed
    }
}
