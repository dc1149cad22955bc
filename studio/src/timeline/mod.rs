//! The timeline: bursts, clips and keys to drag, under a ruler that scrubs.

pub mod lanes;

use eframe::egui::{
    Align2, Color32, CursorIcon, Id, Popup, Rangef, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2,
    pos2, vec2,
};

use self::lanes::{Lane, Mark, MarkKind, Owner, Timing};
use crate::edit::Edit;
use crate::parts;
use crate::tree::{Step, Tree, field, joined, key, number, rounded};
use crate::widgets::{self, ACCENT, FAINT, Icon, LINE, ROW, TEXT, WELL, diamond, paint_label, paint_note};

const LABEL_WIDTH: f32 = 140.0;
const CLIP: Color32 = Color32::from_rgb(52, 104, 150);
const KEY: Color32 = Color32::from_rgb(240, 215, 110);
const CUE: Color32 = Color32::from_rgb(170, 145, 250);

#[derive(Default)]
pub struct Timeline {
    drag: Option<Drag>,
    /// The seconds in view. It stays as it is during a drag.
    length: f64,
}

/// A number that follows the pointer. It is known by its path, since dragging can change what a mark is.
struct Drag {
    path: Vec<Step>,
    from: f64,
    limits: [f64; 2],
    /// For the front edge of a clip: its duration, and the time at which it must still end.
    fixed_end: Option<(Vec<Step>, f64)>,
}

/// Where the preview is, in seconds.
#[derive(Clone, Copy)]
pub struct Clock {
    pub time: f64,
    pub length: f64,
}

#[derive(Clone, Copy)]
struct Scale {
    across: Rangef,
    length: f64,
}

impl Scale {
    fn x(self, time: f64) -> f32 {
        self.across.min + (time / self.length).min(1.02) as f32 * self.across.span()
    }

    fn seconds(self, points: f32) -> f64 {
        f64::from(points / self.across.span()) * self.length
    }

    fn snapped(self, time: f64) -> f64 {
        rounded(time, self.seconds(8.0).max(0.001))
    }
}

impl Timeline {
    /// Gives the time to seek to, while the ruler is held.
    pub fn show(&mut self, ui: &mut Ui, edit: &mut Edit, clock: Clock) -> Option<f64> {
        let effect = &edit.definition.value;
        let lanes = lanes::lanes(effect);
        let duration = effect.get("timeline").and_then(|timeline| timeline.number("duration"));
        if self.drag.is_none() {
            let end =
                |mark: &Mark| mark.start + if let MarkKind::Clip(Some(duration)) = mark.kind { duration } else { 0.0 };
            let last = lanes.iter().flat_map(|lane| &lane.marks).map(end).chain(duration).fold(clock.length, f64::max);
            self.length = 1.08 * last.max(0.1);
        }
        let area = ui.available_rect_before_wrap();
        let well = area.with_min_x(area.left() + LABEL_WIDTH);
        let scale = Scale { across: Rangef::new(well.left() + 10.0, well.right() - 10.0), length: self.length };
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.painter().rect_filled(well, 4.0, WELL);
        paint_ruler(ui, well, scale);

        let (_, top) = ui.allocate_space(vec2(area.width(), 20.0));
        let ruler =
            widgets::handle(ui, top.with_min_x(well.left()), Id::unique("ruler"), Sense::click_and_drag(), "Playhead");
        let held = ruler.interact_pointer_pos();
        let seek = held.map(|at| scale.seconds(at.x - scale.across.min).max(0.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, lane) in lanes.iter().enumerate() {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
                self.lane(ui, edit, rect, index, lane, scale, duration, scale.snapped(clock.time));
            }
        });

        let painter = ui.painter_at(well);
        if let Some(duration) = duration {
            painter.rect_filled(well.with_min_x(scale.x(duration)), 0.0, Color32::from_black_alpha(90));
            let grip = Rect::from_center_size(pos2(scale.x(duration), top.center().y), vec2(9.0, 18.0));
            painter.rect_filled(grip.shrink2(vec2(2.0, 1.0)), 2.0, TEXT);
            painter.vline(grip.center().x, well.y_range(), (1.0, FAINT));
            let end = widgets::handle(ui, grip, Id::unique("timeline end"), Sense::drag(), "End of the timeline");
            if end
                .on_hover_cursor(CursorIcon::ResizeHorizontal)
                .on_hover_text("Where the timeline ends or loops")
                .drag_started()
            {
                let last = lanes.iter().flat_map(|lane| &lane.marks).map(|mark| mark.start).fold(0.01, f64::max);
                self.drag = Some(Drag {
                    path: lanes::list("duration"),
                    from: duration,
                    limits: [last, 3600.0],
                    fixed_end: None,
                });
            }
        }
        painter.vline(scale.x(seek.unwrap_or(clock.time)), well.y_range(), (1.5, ACCENT));
        self.follow_pointer(ui, edit, scale);
        seek
    }

    fn follow_pointer(&mut self, ui: &Ui, edit: &mut Edit, scale: Scale) {
        let Some(Drag { path, from, limits, fixed_end }) = &self.drag else { return };
        let Some(by) = ui.input(|input| input.pointer.total_drag_delta().filter(|_| input.pointer.primary_down()))
        else {
            self.drag = None;
            return;
        };
        let value = rounded(scale.snapped(from + scale.seconds(by.x)).min(limits[1]).max(limits[0]), 0.001);
        edit.value.put(path, number(value));
        if let Some((duration, end)) = fixed_end {
            edit.value.put(duration, number(rounded(end - value, 0.001)));
        }
    }

    #[expect(clippy::too_many_arguments)]
    fn lane(
        &mut self,
        ui: &Ui,
        edit: &mut Edit,
        rect: Rect,
        index: usize,
        lane: &Lane,
        scale: Scale,
        duration: Option<f64>,
        now: f64,
    ) {
        let (id, name) = (Id::unique(("lane", index)), lane.label.trim());
        let (label, well) = rect.split_left_right_at_x(rect.left() + LABEL_WIDTH);
        let (label, button) = label.split_left_right_at_x(label.right() - 26.0);
        let is_selected =
            matches!(&lane.owner, Owner::Part(group, part) if parts::at(&edit.selection) == Some((group, part)));
        if is_selected {
            ui.painter().rect_filled(well, 0.0, Color32::from_white_alpha(5));
        }
        ui.painter().hline(well.x_range(), well.top(), (1.0, LINE.gamma_multiply(0.4)));
        let color = match lane.owner {
            _ if is_selected => ACCENT,
            Owner::Part(..) => TEXT,
            _ => FAINT,
        };
        paint_label(ui.painter(), label, &lane.label, 13.0, color);
        if let Owner::Part(group, part) = &lane.owner
            && widgets::handle(ui, label, id, Sense::click(), &format!("Lane {name}")).clicked()
        {
            edit.selection = vec![field(group), key(part)];
        }
        let add =
            widgets::icon_button(ui, button.shrink(3.0), id.with("add"), Icon::Plus, &format!("Add to lane {name}"));
        let mut menu = |ui: &mut Ui, time: f64| {
            for kind in lanes::additions(&edit.definition.value, &lane.owner) {
                if ui.button(lanes::addition_label(kind)).clicked() {
                    let time = time.min(duration.unwrap_or(f64::MAX));
                    edit.selection = lanes::add(&mut edit.value, &lane.owner, kind, time).unwrap_or_default();
                }
            }
        };
        let background = ui.interact(well, id.with("well"), Sense::click());
        Popup::menu(&add).show(|ui| menu(ui, now));
        let clicked = Popup::position_of_id(ui, Popup::default_response_id(&background));
        background.context_menu(|ui| {
            menu(ui, clicked.map_or(now, |at| scale.snapped(scale.seconds(at.x - scale.across.min).max(0.0))))
        });

        if let (Owner::Track(_), [first, .., last]) = (&lane.owner, &lane.marks[..]) {
            ui.painter().hline(
                scale.x(first.start)..=scale.x(last.start),
                well.center().y,
                (1.0, KEY.gamma_multiply(0.5)),
            );
        }
        for (nth, mark) in lane.marks.iter().enumerate() {
            let limits = [mark.limits[0], mark.limits[1].min(duration.unwrap_or(f64::MAX))];
            self.mark(ui, edit, well, id.with(nth), &format!("{name} mark {}", nth + 1), mark, scale, limits);
        }
    }

    #[expect(clippy::too_many_arguments)]
    fn mark(
        &mut self,
        ui: &Ui,
        edit: &mut Edit,
        lane: Rect,
        id: Id,
        name: &str,
        mark: &Mark,
        scale: Scale,
        limits: [f64; 2],
    ) {
        let (painter, centre) = (ui.painter_at(lane), pos2(scale.x(mark.start), lane.center().y));
        let end = if let MarkKind::Clip(Some(duration)) = mark.kind { mark.start + duration } else { scale.length };
        let area = match mark.kind {
            MarkKind::Clip(_) => {
                Rect::from_x_y_ranges(centre.x..=scale.x(end).max(centre.x + 12.0), lane.shrink(3.0).y_range())
            }
            _ => Rect::from_center_size(centre, Vec2::splat(16.0)),
        };
        let response = widgets::handle(ui, area, id, Sense::click_and_drag(), name).on_hover_cursor(CursorIcon::Grab);
        let is_lit = response.hovered() || edit.selection == mark.path && parts::at(&mark.path).is_none();
        let outline = Stroke::new(1.2, if is_lit { Color32::WHITE } else { WELL });
        match mark.kind {
            MarkKind::Clip(_) => drop(painter.rect(area, 3.0, CLIP, outline, StrokeKind::Inside)),
            MarkKind::Burst(repeats) => {
                if let Some((every, times)) = repeats.filter(|(every, _)| scale.seconds(3.0) < *every) {
                    let later = (1..).map(f64::from).take_while(|nth| *nth < times).map(|nth| mark.start + nth * every);
                    let later = later.take_while(|time| *time < scale.length);
                    painter.extend(later.map(|time| {
                        diamond(pos2(scale.x(time), centre.y), 4.0, ACCENT.gamma_multiply(0.5), Stroke::NONE)
                    }));
                }
                painter.add(diamond(centre, 8.0, ACCENT, outline));
            }
            MarkKind::Start => drop(painter.rect(area.shrink(2.0), 3.0, CLIP, outline, StrokeKind::Inside)),
            MarkKind::Key => drop(painter.add(diamond(centre, 6.0, KEY, outline))),
            MarkKind::Cue => drop(painter.circle(centre, 5.5, CUE, outline)),
        }
        let words = if matches!(mark.kind, MarkKind::Clip(_)) { area } else { lane };
        paint_label(&painter, words.with_min_x(centre.x + 12.0), &mark.label, 11.5, TEXT);

        if response.clicked() || response.drag_started() {
            edit.selection.clone_from(&mark.path);
        }
        if parts::at(&mark.path).is_none() {
            response.context_menu(|ui| {
                if ui.button("Delete").clicked() {
                    lanes::remove(&mut edit.value, &mark.path);
                }
            });
        }
        let response = response.on_hover_text(format!("At {} s", mark.start));
        if let Some((group, time)) = grasp(edit, &response, mark) {
            self.drag = Some(Drag { path: joined(&group, [field(time)]), from: mark.start, limits, fixed_end: None });
        }
        let MarkKind::Clip(duration) = mark.kind else { return };
        let edge = |x: f32, side: &str| {
            let grip = Rect::from_center_size(pos2(x, centre.y), vec2(7.0, area.height()));
            painter.vline(x, area.shrink(4.0).y_range(), (1.5, Color32::from_white_alpha(90)));
            widgets::handle(ui, grip, id.with(side), Sense::drag(), &format!("{name} {side}"))
                .on_hover_cursor(CursorIcon::ResizeHorizontal)
        };
        if let Some((group, _)) = grasp(edit, &edge(area.right() - 4.0, "end"), mark) {
            self.drag = Some(Drag {
                path: joined(&group, [field("duration")]),
                from: end - mark.start,
                limits: [0.01, 3600.0],
                fixed_end: None,
            });
        }
        if duration.is_some()
            && area.width() > 30.0
            && let Some((group, time)) = grasp(edit, &edge(area.left() + 4.0, "start"), mark)
        {
            let fixed_end = Some((joined(&group, [field("duration")]), end));
            self.drag = Some(Drag {
                path: joined(&group, [field(time)]),
                from: mark.start,
                limits: [0.0, limits[1].min(end - 0.01)],
                fixed_end,
            });
        }
    }
}

/// As a drag starts, the group and the field that hold a mark's time.
fn grasp(edit: &mut Edit, response: &Response, mark: &Mark) -> Option<(Vec<Step>, &'static str)> {
    if !response.drag_started_by(eframe::egui::PointerButton::Primary) {
        return None;
    }
    match &mark.timing {
        Timing::Field(group, time) => Some((group.clone(), time)),
        Timing::Shorthand(emitter, shorthand) => {
            let (event, kind) = lanes::spell_out(&mut edit.value, emitter, shorthand)?;
            edit.selection.clone_from(&event);
            Some((joined(&event, [Step::Variant(kind.into())]), "time"))
        }
    }
}

fn paint_ruler(ui: &Ui, well: Rect, scale: Scale) {
    let least = scale.seconds(64.0).max(0.001);
    let decade = 10f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0, 10.0].map(|times| times * decade).into_iter().find(|step| *step >= least).unwrap_or(least);
    let painter = ui.painter_at(well);
    for time in (0..).map(|nth| f64::from(nth) * step).take_while(|time| *time <= scale.length) {
        painter.vline(scale.x(time), well.y_range(), (1.0, LINE.gamma_multiply(0.5)));
        paint_note(
            &painter,
            pos2(scale.x(time) + 4.0, well.top() + 4.0),
            Align2::LEFT_TOP,
            &format!("{} s", rounded(time, step)),
        );
    }
}
