//! The keys of a curve or a gradient, and what the two widgets do with them alike.

use eframe::egui::{Popup, PopupCloseBehavior, Rect, Response, Ui};

use super::number::NumberField;
use crate::colors;
use crate::tree::{Literal, Tree, number, numbers, rounded, word};

const MAX_KEYS: usize = 256;

pub struct Key {
    pub time: f64,
    /// As many for each key.
    pub values: Vec<f64>,
    pub is_smooth: bool,
}

pub struct Keys {
    /// As written. The changes below are made to this.
    pub written: Literal,
    /// As they were read.
    pub keys: Vec<Key>,
    is_smooth_by_default: bool,
}

impl Keys {
    /// `None` unless every time and value is plain. With `are_colors`, each has four values.
    pub fn read(written: &Literal, is_smooth_by_default: bool, are_colors: bool) -> Option<Self> {
        let key = |key: &Literal| {
            let [time, value, rest @ ..] = key.as_items()? else { return None };
            let values = if are_colors { colors::rgba(value)?.into() } else { colors::components(value)? };
            let is_smooth = rest.first().map_or(is_smooth_by_default, |it| it.as_word() == Some("Smooth"));
            Some(Key { time: time.as_number()?, values, is_smooth })
        };
        let mut keys: Vec<_> = written.as_items()?.iter().map(key).collect::<Option<_>>()?;
        let width = keys.iter().map(|key| key.values.len()).max().filter(|width| *width <= 4)?;
        for key in &mut keys {
            key.values.resize(width, key.values[0]);
        }
        Some(Self { written: written.clone(), keys, is_smooth_by_default })
    }

    pub fn width(&self) -> usize {
        self.keys[0].values.len()
    }

    /// The times to show: 0 to 1, and any key beyond.
    pub fn span(&self) -> [f64; 2] {
        self.keys.iter().fold([0.0, 1.0], |[start, end], key| [start.min(key.time), end.max(key.time)])
    }

    /// As a particle reads it: flat at a smooth key, and straight from a sharp one.
    pub fn sample(&self, time: f64) -> Vec<f64> {
        let next = self.keys.iter().position(|key| key.time >= time).unwrap_or(self.keys.len() - 1);
        let (from, to) = (&self.keys[next.saturating_sub(1)], &self.keys[next]);
        let along =
            if to.time > from.time { ((time - from.time) / (to.time - from.time)).clamp(0.0, 1.0) } else { 1.0 };
        let [leaving, arriving] = [from, to].map(|key| f64::from(u8::from(!key.is_smooth)));
        let share =
            along * along * (3.0 - 2.0 * along) + along * (1.0 - along) * (leaving * (1.0 - along) - arriving * along);
        from.values.iter().zip(&to.values).map(|(from, to)| from + (to - from) * share).collect()
    }

    fn parts(&mut self, index: usize) -> Option<&mut Vec<Literal>> {
        self.written.items_mut()?.get_mut(index)?.items_mut()
    }

    pub fn value(&self, index: usize) -> Option<&Literal> {
        self.written.as_items()?.get(index)?.as_items()?.get(1)
    }

    /// A key cannot pass its neighbours.
    pub fn set_time(&mut self, index: usize, time: f64) {
        let earliest = index.checked_sub(1).map_or(f64::MIN, |before| self.keys[before].time);
        let latest = self.keys.get(index + 1).map_or(f64::MAX, |next| next.time);
        if let Some(parts) = self.parts(index) {
            parts[0] = number(time.max(earliest).min(latest));
        }
    }

    pub fn set_value(&mut self, index: usize, value: Literal) {
        if let Some(parts) = self.parts(index) {
            parts[1] = value;
        }
    }

    pub fn insert(&mut self, time: f64, value: Literal) {
        let index = self.keys.partition_point(|key| key.time <= time);
        if let Some(keys) = self.written.items_mut().filter(|keys| keys.len() < MAX_KEYS) {
            keys.insert(index, Literal::Tuple(vec![number(time), value]));
        }
    }

    /// The popup that a click on a key opens. `value` adds the control for its value.
    pub fn popup(&mut self, on: &Response, widget: Rect, index: usize, value: impl FnOnce(&mut Ui, &mut Self)) {
        if on.secondary_clicked() {
            return self.remove(index);
        }
        // It leaves the whole widget in view.
        let widget = on.ctx.layer_transform_to_global(on.layer_id).unwrap_or_default() * widget;
        let popup = Popup::from_toggle_button_response(on).anchor(widget).gap(4.0);
        popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let Key { mut time, mut is_smooth, .. } = self.keys[index];
            value(ui, self);
            ui.horizontal(|ui| {
                ui.label("At");
                if NumberField::new("Key time").show(ui, &mut time, 52.0) {
                    self.set_time(index, time);
                }
                let default = self.is_smooth_by_default;
                if ui.checkbox(&mut is_smooth, "Smooth").changed()
                    && let Some(parts) = self.parts(index)
                {
                    parts.truncate(2);
                    parts.extend((is_smooth != default).then(|| word(if is_smooth { "Smooth" } else { "Sharp" })));
                }
                if self.keys.len() > 1 && ui.button("Delete").on_hover_text("Or right-click the key").clicked() {
                    self.remove(index);
                    ui.close();
                }
            });
        });
    }

    fn remove(&mut self, index: usize) {
        if let Some(keys) = self.written.items_mut().filter(|keys| keys.len() > 1) {
            keys.remove(index);
        }
    }
}

pub fn rounded_values(values: &[f64], step: f64) -> Literal {
    numbers(&values.iter().map(|value| rounded(*value, step)).collect::<Vec<_>>())
}
