//! A gradient with stops to drag. Its colours may be brighter than white.

use eframe::egui::{Align2, Color32, CursorIcon, Id, Mesh, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::color::{self, glow, opaque, paint_checkers, shown};
use super::keys::Keys;
use super::{FAINT, at_drag_start, handle, paint_note};
use crate::colors;
use crate::tree::rounded;

pub const HEIGHT: f32 = 46.0;
const BAR_HEIGHT: f32 = 28.0;

pub fn show(ui: &Ui, rect: Rect, id: Id, name: &str, keys: &mut Keys, has_alpha: bool) {
    let bar = Rect::from_min_size(rect.min, vec2(rect.width(), BAR_HEIGHT)).shrink2(vec2(6.0, 0.0));
    let background = handle(ui, rect, id, Sense::click(), name);
    // The scale stays as it was while a stop is held, so that the stop stays under the pointer.
    let is_held = (0..keys.keys.len()).any(|index| ui.is_being_dragged(id.with(index)));
    let span @ [start, end] = ui.data(|data| data.get_temp(id)).filter(|_| is_held).unwrap_or(keys.span());
    ui.data_mut(|data| data.insert_temp(id, span));
    let step = (end - start) / f64::from(bar.width());
    let color_at = |keys: &Keys, time| keys.sample(time).try_into().unwrap_or([0.0; 4]);

    // The top shows the colour alone, and the rest shows it with its alpha.
    let (solid, faded) = bar.split_top_bottom_at_fraction(if has_alpha { 0.4 } else { 1.0 });
    if has_alpha {
        paint_checkers(ui.painter(), faded);
    }
    for (band, paint) in [(solid, opaque as fn(_) -> _), (faded, shown)] {
        let (mut mesh, columns) = (Mesh::default(), (band.width() / 3.0).max(1.0) as u32);
        for column in 0..=columns {
            let along = band.width() * column as f32 / columns as f32;
            let color = paint(color_at(keys, start + f64::from(along) * step));
            mesh.colored_vertex(band.left_top() + vec2(along, 0.0), color);
            mesh.colored_vertex(band.left_bottom() + vec2(along, 0.0), color);
            if let Some(first) = (2 * column).checked_sub(2) {
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first + 1, first + 2, first + 3);
            }
        }
        ui.painter().add(mesh);
    }

    for index in 0..keys.keys.len() {
        let time = keys.keys[index].time;
        let color: [f64; 4] = keys.keys[index].values.clone().try_into().unwrap_or([0.0; 4]);
        let tip = pos2(bar.left() + ((time - start) / step) as f32, bar.bottom());
        let area = Rect::from_min_size(tip - vec2(7.0, 2.0), vec2(14.0, 18.0));
        let response = handle(ui, area, id.with(index), Sense::click_and_drag(), &format!("{name} stop {}", index + 1));
        let outline = if response.hovered() || response.dragged() { Color32::WHITE } else { FAINT };
        let corners = [(0.0, 0.0), (5.5, 5.0), (5.5, 15.0), (-5.5, 15.0), (-5.5, 5.0)].map(|(x, y)| tip + vec2(x, y));
        ui.painter().add(Shape::convex_polygon(corners.into(), opaque(color), Stroke::new(1.0, outline)));
        if glow(color) > 1.0 {
            let (side, anchor) =
                if tip.x > bar.center().x { (-8.0, Align2::RIGHT_CENTER) } else { (8.0, Align2::LEFT_CENTER) };
            paint_note(ui.painter(), tip + vec2(side, 10.0), anchor, &format!("×{}", rounded(glow(color), 0.1)));
        }
        let from = at_drag_start(&response, time);
        if let Some(by) = response.total_drag_delta().filter(|_| response.dragged()) {
            keys.set_time(index, rounded(from + f64::from(by.x) * step, 4.0 * step).clamp(start, end));
        }
        keys.popup(&response.on_hover_cursor(CursorIcon::ResizeHorizontal), rect, index, |ui, keys| {
            if let Some(value) = keys.value(index).and_then(|value| color::picker(ui, id.with(index), value, has_alpha))
            {
                keys.set_value(index, value);
            }
        });
    }
    if let Some(at) = background.interact_pointer_pos().filter(|_| background.clicked()) {
        let time = rounded(start + f64::from(at.x - bar.left()) * step, 4.0 * step).clamp(start, end);
        if let Some(value) = keys.value(0).map(|like| colors::literal(color_at(keys, time), has_alpha, like)) {
            keys.insert(time, value);
        }
    }
    background.on_hover_text(
        "Click to add a stop. Drag one to move it, click it for its colour, or right-click to delete it.",
    );
}
