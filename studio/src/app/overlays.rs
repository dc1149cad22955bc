//! What is drawn over the picture, so that the picture keeps its size when these come and go.

use eframe::egui::{self, Align2, Color32, FontId, Id, Rect, RichText, ScrollArea, StrokeKind, Ui, vec2};
use fwc_compiler::analysis::DefinitionName;
use glam::{Affine3A, Quat, Vec3};

use super::Studio;
use crate::edit::{Command, Edit};
use crate::gizmos::{self, Pen, Played};
use crate::library::{EFFECTS, Problem, SUBGRAPHS};
use crate::stage::camera::Camera;
use crate::stage::post::HEAT;
use crate::tree::Step;
use crate::widgets::{ACCENT, ERROR, WARNING};

impl Studio {
    pub(super) fn gizmos(&mut self, ui: &Ui, area: Rect, edit: Option<&mut Edit>) {
        let Some((preview, player)) =
            self.preview.as_mut().and_then(|it| Some((&mut it.viewport, it.player.as_ref()?)))
        else {
            return;
        };
        let world = Pen::new(ui, area, preview.camera);
        if let Some(prop) = preview.held_prop.and_then(|index| preview.props.get_mut(index)) {
            prop.position = world.axes(Id::unique("prop"), "prop", prop.position).unwrap_or(prop.position);
        }
        let Some(edit) = edit.filter(|edit| !self.panels.hides_gizmos && edit.definition.name.kind == EFFECTS) else {
            return;
        };
        let pose = player.pose();
        let root = Affine3A::from_scale_rotation_translation(
            Vec3::splat(pose.scale),
            Quat::from_array(pose.rotation),
            pose.position.into(),
        );
        let played = Played { record: &player.record, time: player.playhead(), shows_bounds: self.panels.shows_bounds };
        gizmos::show(world.within(root), world, edit, Some(played));
    }

    pub(super) fn view_bar(&mut self, ui: &Ui, area: Rect) {
        let (Some(preview), panels) = (&mut self.preview, &mut self.panels) else { return };
        let frame = egui::Frame::new().fill(Color32::from_black_alpha(215)).corner_radius(5).inner_margin(3);
        let bar = egui::Area::new(Id::unique("views"))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(area.left_bottom() + vec2(8.0, -8.0));
        bar.constrain_to(area).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
            if preview.viewport.stage.grade.shows_overdraw {
                frame.show(ui, overdraw_legend);
            }
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    let (camera, usual) = (&mut preview.viewport.camera, Camera::default());
                    if ui.selectable_label(camera.fov != 0.0, "Perspective").clicked() {
                        *camera = Camera { target: camera.target, height: camera.height, ..usual };
                    }
                    for (name, yaw, pitch) in [("Front", 0.0, 0.0), ("Side", 90.0, 0.0), ("Top", 0.0, 90.0)] {
                        let view = Camera { yaw, pitch, fov: 0.0, ..*camera };
                        if ui.selectable_label(*camera == view, name).on_hover_text("Orthographic").clicked() {
                            *camera = view;
                        }
                    }
                    preview.viewport.wants_framing |= ui.selectable_label(false, "Frame").on_hover_text("F").clicked();
                    ui.separator();
                    if self.is_editing {
                        panels.hides_gizmos ^= ui.selectable_label(!panels.hides_gizmos, "Gizmos").clicked();
                        ui.toggle_value(&mut panels.shows_bounds, "Bounds")
                            .on_hover_text("How far the selected part can ever reach");
                    }
                    ui.toggle_value(&mut panels.shows_overdraw, "Overdraw")
                        .on_hover_text("How many layers are drawn on each pixel");
                });
            });
        });
    }

    pub(super) fn drop_hint(&self, ui: &Ui, area: Rect) {
        if self.is_editing && ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let painter = ui.painter();
            painter.rect(area.shrink(8.0), 6.0, Color32::from_black_alpha(150), (2.0, ACCENT), StrokeKind::Inside);
            let words = "Drop a picture to make it the selected part's texture";
            painter.text(area.center(), Align2::CENTER_CENTER, words, FontId::proportional(16.0), Color32::WHITE);
        }
    }

    pub(super) fn problem_list(&mut self, ui: &Ui, over: Rect) {
        const MAX_SHOWN: usize = 20;
        if self.problems.is_empty() && self.failure.is_none() {
            return;
        }
        let (errors, warnings): (Vec<_>, Vec<_>) = self.problems.iter().partition(|problem| problem.is_error());
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let is_playing = self.preview.as_ref().is_some_and(|preview| preview.player.is_some());
        let is_grave = !errors.is_empty() || self.failure.is_some();
        let (color, title) = match (errors.len(), &self.failure) {
            (0, Some(_)) => (ERROR, "Cannot go on as asked".into()),
            (0, None) => (WARNING, counted(warnings.len(), "warning")),
            (count, _) => {
                (ERROR, counted(count, "error") + if is_playing { ": playing the last good build" } else { "" })
            }
        };
        let frame = egui::Frame::new()
            .fill(Color32::from_black_alpha(225))
            .stroke((1.0, color))
            .corner_radius(6)
            .inner_margin(8);
        let mut visited = None;
        egui::Area::new(Id::unique("problems")).fixed_pos(over.min + vec2(10.0, 10.0)).show(ui, |ui| {
            ui.set_max_size(over.size() * vec2(1.0, 0.5) - vec2(20.0, 0.0));
            frame.show(ui, |ui| {
                let header = egui::CollapsingHeader::new(RichText::new(title).color(color))
                    .id_salt(is_grave)
                    .default_open(is_grave);
                header.show_unindented(ui, |ui| {
                    ScrollArea::both().show(ui, |ui| {
                        self.failure
                            .as_ref()
                            .map(|failure| ui.label(RichText::new(failure).monospace().color(Color32::WHITE)));
                        for problem in errors.iter().chain(&warnings).take(MAX_SHOWN) {
                            visited = visited.take().or(describe(ui, problem, self.is_editing));
                        }
                    });
                });
            });
        });
        if let Some((name, part)) = visited {
            self.commands.extend([Command::Show(name), Command::Select(part)]);
        }
    }
}

/// In the editor, a problem in an effect is a link. Gives the definition and the part to show once it is clicked.
fn describe(ui: &mut Ui, problem: &Problem, is_editing: bool) -> Option<(DefinitionName, Vec<Step>)> {
    let (kind, id, inside) = match &problem.path[..] {
        [Step::Field(kind), Step::Key(id), inside @ ..]
            if is_editing && [EFFECTS, SUBGRAPHS].contains(&kind.as_str()) =>
        {
            (kind, id, inside)
        }
        _ => {
            let text = problem.diagnostic.to_string();
            let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
            ui.label(RichText::new(first).monospace().color(Color32::WHITE));
            ui.add(egui::Label::new(RichText::new(rest).monospace()).extend());
            return None;
        }
    };
    let part = crate::parts::at(inside);
    let link = ui.link(part.map_or(id.clone(), |(_, part)| format!("{id}: {part}")));
    ui.add(egui::Label::new(RichText::new(problem.summary()).color(Color32::WHITE)).wrap());
    link.clicked().then(|| {
        (DefinitionName { kind: kind.clone(), id: id.clone() }, part.map_or(Vec::new(), |_| inside[..2].to_vec()))
    })
}

fn overdraw_legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.label(" Layers ");
        for (power, [red, green, blue]) in HEAT.into_iter().enumerate() {
            let (_, rect) = ui.allocate_space(vec2(28.0, 16.0));
            ui.painter().rect_filled(rect, 2.0, Color32::from_rgb(red, green, blue));
            let ink = if power < 2 { Color32::WHITE } else { Color32::BLACK };
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, 1 << power, FontId::proportional(11.0), ink);
        }
    });
}
