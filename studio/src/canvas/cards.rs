//! One card of the canvas, with its pins and its controls.

use eframe::egui::{
    Align2, Color32, CornerRadius, CursorIcon, FontId, Id, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2,
};
use fwc_compiler::analysis::DefinitionName;
use fwc_compiler::analysis::forms::FAMILIES;

use super::layout::{Card, HEADER, Row};
use super::{Adding, Frame, Pin, type_color};
use crate::edit::Command;
use crate::graph::{self, Type, wiring};
use crate::library::{Problem, SUBGRAPHS};
use crate::ports::{self, Ramp};
use crate::tree::{Tree, joined, key};
use crate::widgets::{self, CONTROL, ERROR, FAINT, Icon, LINE, RAISED, TEXT, WARNING, WELL, paint_label};

const LABEL_WIDTH: f32 = 80.0;

impl Frame<'_, '_> {
    pub(super) fn card(&mut self, ui: &mut Ui, index: usize) {
        let card = &self.cards[index];
        if !ui.is_rect_visible(card.rect.expand(10.0)) {
            return;
        }
        let (id, name) = (Id::unique(("card", &card.address)), card.name.as_ref().unwrap_or(&card.title));
        let (header, _) = card.rect.split_top_bottom_at_y(card.rect.top() + HEADER);
        let problems = self.problems_of(index);
        let alarm = problems.first().map(|problem| if problem.is_error() { ERROR } else { WARNING });
        let painter = ui.painter();
        painter.rect_filled(card.rect, 5.0, RAISED);
        painter.rect_filled(header, CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 }, self.header_color(card));
        painter.rect_stroke(card.rect, 5.0, alarm.map_or((1.0, LINE), |alarm| (2.0, alarm)), StrokeKind::Outside);
        let words = header.shrink2(vec2(9.0, 0.0)).with_max_x(header.right() - 46.0);
        let width = paint_label(painter, words, name, 13.0, Color32::WHITE);
        if card.name.is_some() {
            paint_label(
                painter,
                words.with_min_x(words.left() + width + 7.0),
                &card.title,
                11.5,
                Color32::from_white_alpha(130),
            );
        }
        if let (Some(alarm), Some(problem)) = (alarm, problems.first().filter(|problem| problem.is_error())) {
            let message = painter.layout(
                problem.diagnostic.message.clone(),
                FontId::proportional(11.5),
                alarm,
                card.rect.width(),
            );
            let rect = Align2::LEFT_BOTTOM.anchor_size(card.rect.left_top() - vec2(0.0, 5.0), message.size());
            painter.rect_filled(rect.expand(2.0), 3.0, WELL);
            painter.galley(rect.min, message, alarm);
        }

        let label =
            problems.first().map_or(format!("Node {name}"), |it| format!("Node {name}: {}", it.diagnostic.message));
        let response = widgets::handle(ui, header, id, Sense::click(), &label);
        let about =
            card.value.as_ref().and_then(|value| self.scope.call(value)).map(|call| call.node.about.replace('`', ""));
        let tip: Vec<_> = problems.iter().map(|problem| problem.summary()).chain(about).collect();
        let response = if tip.is_empty() { response } else { response.on_hover_text(tip.join("\n\n")) };
        if index > 0 {
            let area = Rect::from_center_size(header.right_center() - vec2(19.0, 0.0), Vec2::splat(18.0));
            let button =
                widgets::icon_button(ui, area, id.with("menu"), Icon::Dots, &format!("Options of node {name}"));
            eframe::egui::Popup::menu(&button).show(|ui| self.menu(ui, card));
            response.context_menu(|ui| self.menu(ui, card));
        }

        for (part, found) in &card.outputs {
            let at = card.output_pin(part.as_deref());
            if let Some(part) = part {
                ui.painter().text(at - vec2(10.0, 0.0), Align2::RIGHT_CENTER, part, FontId::proportional(12.5), TEXT);
            }
            let label = format!("{name} {}", part.as_deref().unwrap_or("output"));
            let held = Pin::Output(card.address.clone(), part.clone());
            self.pin(ui, at, held, &label, type_color(*found), true).on_hover_text(found.name());
        }
        for row in &card.rows {
            self.row(ui, card, row, &format!("{name} {}", row.port.label));
        }
        if card.has_more {
            let area = Rect::from_center_size(
                header.right_center() - vec2(if index > 0 { 37.0 } else { 15.0 }, 0.0),
                Vec2::splat(18.0),
            );
            let icon = if self.canvas.expanded.contains(&card.address) { Icon::Minus } else { Icon::Plus };
            let more = widgets::icon_button(ui, area, id.with("more"), icon, &format!("More of node {name}"));
            if more.on_hover_text("Shows or hides its unused inputs").clicked()
                && !self.canvas.expanded.remove(&card.address)
            {
                self.canvas.expanded.insert(card.address.clone());
            }
        }
    }

    /// Those that are in this card, and in none that is written inside it.
    fn problems_of(&self, index: usize) -> Vec<&Problem> {
        let path = &self.canvas.shown.1;
        let mut problems = self.edit.problems_in(&joined(path, self.cards[index].steps.iter().cloned()));
        problems.retain(|problem| {
            let is_nearer = |other: &Card| {
                other.steps.len() > self.cards[index].steps.len()
                    && problem.path[path.len()..].starts_with(&other.steps)
            };
            !self.cards.iter().any(is_nearer)
        });
        problems
    }

    /// Each family of nodes has a hue.
    fn header_color(&self, card: &Card) -> Color32 {
        if card.address.is_empty() {
            return Color32::from_rgb(150, 72, 24);
        }
        let family = FAMILIES.iter().position(|family| family.nodes.iter().any(|node| node.name == card.title));
        family.map_or(LINE, |family| {
            eframe::egui::epaint::HsvaGamma { h: (0.58 + family as f32 * 0.382).fract(), s: 0.42, v: 0.38, a: 1.0 }
                .into()
        })
    }

    fn pin(&mut self, ui: &Ui, at: Pos2, pin: Pin, name: &str, color: Color32, is_filled: bool) -> Response {
        let response = widgets::handle(
            ui,
            Rect::from_center_size(at, Vec2::splat(18.0)),
            Id::unique(("pin", name, format!("{at:?}"))),
            Sense::click_and_drag(),
            name,
        );
        let radius = if response.hovered() { 6.0 } else { 4.5 };
        ui.painter().circle(at, radius, if is_filled { color } else { WELL }, (1.5, color));
        if response.drag_started_by(eframe::egui::PointerButton::Primary) {
            self.canvas.held = Some(pin);
        }
        response.on_hover_cursor(CursorIcon::Crosshair)
    }

    fn row(&mut self, ui: &mut Ui, card: &Card, row: &Row, name: &str) {
        let (rect, id, port) = (card.row_rect(row), Id::unique(("input", &row.address)), &row.port);
        let inside = rect.shrink2(vec2(9.0, (widgets::ROW - CONTROL) / 2.0));
        let changed = if let Some(ramp) = Ramp::read(port, row.value.as_ref()) {
            Some(ramp.show(ui, rect.shrink2(vec2(5.0, 2.0)), id, port, name))
        } else {
            let is_vector =
                row.value.as_ref().or(port.default.as_ref()).and_then(Tree::as_numbers).is_some_and(|it| it.len() > 2);
            let (label, control) =
                inside.split_left_right_at_x(inside.left() + LABEL_WIDTH * if is_vector { 0.75 } else { 1.0 });
            let words = match &row.source {
                Some((_, Some(part))) => format!("{}  (.{part})", port.label),
                _ => port.label.replace('_', " "),
            };
            let color = if row.value.is_some() { TEXT } else { FAINT };
            paint_label(ui.painter(), if row.source.is_some() { inside } else { label }, &words, 12.5, color);
            let help = ports::help(port);
            if !help.is_empty() {
                ui.interact(label, id.with("label"), Sense::hover()).on_hover_text(help);
            }
            match row.source {
                Some(_) => None,
                None => ports::control(&mut widgets::cell(ui, id, control), self.scope, port, row.value.as_ref(), name),
            }
        };
        if changed.is_some() && changed != row.value {
            graph::set(&mut self.graph, &row.address, changed);
        }
        if !port.takes_wires() {
            return;
        }
        let found = row.value.as_ref().map_or(Type::Unknown, |value| self.scope.type_of(value));
        let mut color = type_color(if Type::of(port.kind) == Type::Unknown { found } else { Type::of(port.kind) });
        if let Some(Pin::Output(source, part)) = &self.canvas.held {
            let outputs = self.cards.iter().filter(|card| card.address == *source).flat_map(|card| &card.outputs);
            if outputs.filter(|(name, _)| name == part).any(|(_, held)| !held.fits(port.kind)) {
                color = color.gamma_multiply(0.2);
            }
        }
        let pin = self.pin(
            ui,
            rect.left_center(),
            Pin::Input(row.address.clone()),
            &format!("{name} input"),
            color,
            row.source.is_some(),
        );
        if let Some(at) = ui.pointer_interact_pos().filter(|_| pin.clicked()) {
            self.canvas.adding = Some((at, Adding::Into(row.address.clone(), port.clone())));
        }
        if pin.secondary_clicked() {
            wiring::disconnect(&mut self.graph, &row.address, port);
        }
    }

    fn menu(&mut self, ui: &mut Ui, card: &Card) {
        let (path, at) = (self.canvas.shown.1.clone(), ui.min_rect().min);
        let is_node = card.value.is_some() && card.port.takes_wires();
        if is_node && ui.button("Replace…").clicked() {
            self.canvas.adding = Some((at, Adding::Into(card.address.clone(), card.port.clone())));
        }
        if card.name.is_some() {
            let renamed = joined(&path, card.steps.iter().cloned());
            self.edit.commands.extend(ui.button("Rename…").clicked().then_some(Command::AskName(renamed)));
        } else if is_node
            && card.port.role == fwc_compiler::analysis::forms::Role::Plain
            && ui.button("Name…").clicked()
            && let Some(name) = wiring::hoist(&mut self.graph, &card.address)
        {
            self.edit.commands.push(Command::AskName(joined(&path, [crate::tree::field("nodes"), key(&name)])));
        }
        if let Some(value) = card.value.as_ref().filter(|_| is_node && ui.button("Duplicate").clicked()) {
            wiring::add_loose(&mut self.graph, value.clone());
        }
        let call =
            card.value.as_ref().and_then(|value| self.scope.call(value)).filter(|call| call.node.name == "Subgraph");
        if let Some(id) =
            call.as_ref().and_then(|call| call.input("id")?.as_word()).filter(|_| ui.button("Open subgraph").clicked())
        {
            self.edit.commands.push(Command::Show(DefinitionName { kind: SUBGRAPHS.into(), id: id.into() }));
        }
        if ui.button("Delete").clicked() {
            self.graph = wiring::delete(self.scope, &card.address, &card.port);
        }
    }
}
