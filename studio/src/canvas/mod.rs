//! The node canvas: one graph as cards and wires.

mod cards;
mod layout;

use std::collections::HashSet;

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{Align2, Color32, FontId, Id, Popup, PopupCloseBehavior, Pos2, Rect, Scene, Stroke, Ui, vec2};
use fwc_compiler::analysis::forms::SocketType;

use self::layout::{Card, Row, lay_out};
use crate::edit::{Command, Edit};
use crate::graph::offers::{Seed, offers};
use crate::graph::{self, Address, Port, Scope, Type, wiring};
use crate::ports;
use crate::tree::{Literal, Step, Tree, name_of, text};
use crate::widgets::{ERROR, WELL};

#[derive(Default)]
pub struct Canvas {
    /// The definition and the path of the graph that the rest is about.
    shown: (String, Vec<Step>),
    /// The part of the canvas that is in view. While it is `None`, the view follows the graph's size.
    view: Option<Rect>,
    /// What holds all the cards.
    whole: Option<Rect>,
    /// The cards that show all their inputs.
    expanded: HashSet<Address>,
    held: Option<Pin>,
    /// Where the search for a node is open, and what for.
    adding: Option<(Pos2, Adding)>,
}

/// The end that a new wire is being drawn from.
#[derive(Clone, PartialEq)]
enum Pin {
    Output(Address, Option<String>),
    Input(Address),
}

#[derive(Clone)]
enum Adding {
    /// A node that is wired to nothing, or that reads this wire.
    Loose(Option<Literal>),
    /// In place of an input's value.
    Into(Address, Port),
    /// Between a node and the input that it is in.
    After(Address, Port),
}

/// One frame of the canvas.
struct Frame<'a, 'e> {
    canvas: &'e mut Canvas,
    edit: &'e mut Edit<'a>,
    scope: &'e Scope<'a>,
    cards: &'e [Card],
    /// What the graph is to become.
    graph: Literal,
}

impl Canvas {
    pub fn frame_all(&mut self) {
        self.view = Some(self.whole.unwrap_or(Rect::ZERO));
    }

    pub fn add_node(&mut self, at: Pos2) {
        self.adding = Some((at, Adding::Loose(None)));
    }

    pub fn show(&mut self, ui: &mut Ui, edit: &mut Edit, path: &[Step]) {
        let definition = edit.definition;
        let Some(scope) = Scope::new(edit.library, &definition.value, path) else { return };
        let shown = (definition.name.to_string(), path.to_vec());
        if self.shown != shown {
            *self = Self { shown, ..Self::default() };
        }
        let title = path.last().and_then(name_of).unwrap_or("outputs");
        let cards = lay_out(&scope, title, &|address| self.expanded.contains(address));
        let whole = cards.iter().fold(Rect::NOTHING, |whole, card| whole.union(card.rect)).expand(16.0);
        self.whole = Some(whole);
        let area = ui.available_rect_before_wrap();
        ui.painter().rect_filled(area, 4.0, WELL);
        // A graph too large to read whole is shown from its outputs.
        let largest = area.size() / 0.85;
        let corner = eframe::egui::pos2(
            whole.right() - whole.width().min(largest.x),
            (cards[0].rect.center().y - largest.y / 2.0).min(whole.bottom() - largest.y).max(whole.top()),
        );
        let fitted = Rect::from_min_size(corner, whole.size().min(largest));
        let mut view = self.view.unwrap_or(fitted);

        let mut frame = Frame { canvas: self, edit, scope: &scope, cards: &cards, graph: scope.graph.clone() };
        let scene = Scene::new().zoom_range(0.2..=1.0).scroll_zooms(true).show(ui, &mut view, |ui| {
            frame.paint_wires(ui);
            for card in 0..cards.len() {
                frame.card(ui, card);
            }
            frame.carry_wire(ui);
        });
        if let Some(at) = ui.pointer_interact_pos().filter(|_| scene.response.secondary_clicked()) {
            frame.canvas.add_node(at);
        }
        frame.search(ui);
        if frame.graph != *scope.graph {
            frame.edit.value.put(path, frame.graph);
        }
        if scene.response.double_clicked() {
            self.frame_all();
        } else if scene.response.changed() {
            self.view = Some(view);
        }
    }
}

impl Frame<'_, '_> {
    fn paint_wires(&self, ui: &Ui) {
        for card in self.cards {
            for row in &card.rows {
                let Some((source, part)) = &row.source else { continue };
                let found = row.value.as_ref().map_or(Type::Unknown, |value| self.scope.type_of(value));
                let is_held = self.canvas.held == Some(Pin::Input(row.address.clone()));
                let color = type_color(found).gamma_multiply(if is_held { 0.25 } else { 0.85 });
                paint_wire(
                    ui,
                    self.cards[*source].output_pin(part.as_deref()),
                    card.row_rect(row).left_center(),
                    color,
                );
            }
        }
    }

    fn rows(&self) -> impl Iterator<Item = (Rect, &Row)> {
        self.cards.iter().flat_map(|card| card.rows.iter().map(move |row| (card.row_rect(row), row)))
    }

    /// Draws the wire that is being dragged, and joins it when it is let go.
    fn carry_wire(&mut self, ui: &Ui) {
        let (Some(held), Some(on_screen)) = (self.canvas.held.clone(), ui.pointer_interact_pos()) else { return };
        let pointer = ui.layer_transform_from_global(ui.layer_id()).unwrap_or_default() * on_screen;
        let is_near = |rect: Rect| rect.expand2(vec2(12.0, 0.0)).contains(pointer);
        let (ends, joined, adding) = match &held {
            Pin::Output(source, part) => {
                let Some(card) = self.cards.iter().find(|card| card.address == *source) else {
                    return self.canvas.held = None;
                };
                let target = self.rows().find(|(rect, row)| is_near(*rect) && row.port.takes_wires());
                let joined = target.map(|(_, row)| wiring::connect(self.scope, source, part.as_deref(), &row.address));
                let adding = match &card.name {
                    Some(name) => {
                        Adding::Loose(Some(text(&part.as_ref().map_or(name.clone(), |part| format!("{name}.{part}")))))
                    }
                    None => Adding::After(source.clone(), card.port.clone()),
                };
                (
                    [card.output_pin(part.as_deref()), target.map_or(pointer, |(rect, _)| rect.left_center())],
                    joined,
                    Some(adding),
                )
            }
            Pin::Input(target) => {
                let Some((rect, row)) = self.rows().find(|(_, row)| row.address == *target) else {
                    return self.canvas.held = None;
                };
                let source = self.cards.iter().find(|card| is_near(card.rect) && !card.outputs.is_empty());
                let nearest = source.and_then(|card| {
                    let distance = |part: &&Option<String>| card.output_pin(part.as_deref()).distance(pointer) as u32;
                    Some((card, card.outputs.iter().map(|(part, _)| part).min_by_key(distance)?.as_deref()))
                });
                let mut joined = nearest.map(|(card, part)| wiring::connect(self.scope, &card.address, part, target));
                let is_pulled_off = joined.is_none() && row.source.is_some() && !is_near(rect);
                if is_pulled_off && ui.input(|input| input.pointer.primary_released()) {
                    let mut graph = self.graph.clone();
                    wiring::disconnect(&mut graph, target, &row.port);
                    joined = Some(Ok(graph));
                }
                let adding = row.source.is_none().then(|| Adding::Into(target.clone(), row.port.clone()));
                ([nearest.map_or(pointer, |(card, part)| card.output_pin(part)), rect.left_center()], joined, adding)
            }
        };
        paint_wire(ui, ends[0], ends[1], if matches!(joined, Some(Err(_))) { ERROR } else { Color32::WHITE });
        if let Some(Err(reason)) = &joined {
            let painter =
                ui.ctx().layer_painter(eframe::egui::LayerId::new(eframe::egui::Order::Tooltip, Id::unique("refusal")));
            let galley = painter.layout_no_wrap(reason.clone(), FontId::proportional(13.0), ERROR);
            let rect = Align2::CENTER_BOTTOM.anchor_size(on_screen - vec2(0.0, 18.0), galley.size());
            painter.rect_filled(rect.expand(5.0), 4.0, Color32::from_black_alpha(235));
            painter.galley(rect.min, galley, ERROR);
        }
        if ui.input(|input| input.pointer.primary_down()) {
            return;
        }
        self.canvas.held = None;
        match joined {
            Some(Ok(graph)) => self.graph = graph,
            Some(Err(reason)) => self.edit.commands.push(Command::Refuse(format!("Not wired: {reason}"))),
            None => self.canvas.adding = adding.map(|adding| (on_screen, adding)),
        }
    }

    fn search(&mut self, ui: &Ui) {
        let Some((at, adding)) = self.canvas.adding.clone() else { return };
        let (scope, mut is_open) = (self.scope, true);
        let popup = Popup::new(Id::unique("add node"), ui.ctx().clone(), at, ui.layer_id()).open_bool(&mut is_open);
        popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| match &adding {
            Adding::Loose(wire) => {
                let mut offers = offers(
                    scope,
                    &Port::new("", "", SocketType::Anything),
                    wire.as_ref().map_or(Seed::Dropped, Seed::Kept),
                );
                offers.retain(|offer| scope.wire(&offer.value).is_none());
                if let Some(node) = ports::search(ui, offers) {
                    wiring::add_loose(&mut self.graph, node);
                }
            }
            Adding::Into(address, port) => {
                if let Some(node) = ports::replacer(ui, scope, port, graph::get(scope.graph, address).as_ref()) {
                    graph::set(&mut self.graph, address, Some(node));
                }
            }
            Adding::After(address, port) => {
                let old = graph::get(scope.graph, address);
                if let Some(node) = old.and_then(|old| ports::search(ui, offers(scope, port, Seed::Kept(&old)))) {
                    graph::set(&mut self.graph, address, Some(node));
                }
            }
        });
        if !is_open {
            self.canvas.adding = None;
        }
    }
}

fn type_color(of: Type) -> Color32 {
    match of {
        Type::Numbers(1) => Color32::from_rgb(130, 205, 235),
        Type::Numbers(2) => Color32::from_rgb(140, 220, 150),
        Type::Numbers(3) => Color32::from_rgb(240, 215, 110),
        Type::Numbers(_) => Color32::from_rgb(245, 150, 215),
        Type::Bool => Color32::from_rgb(170, 145, 250),
        Type::Matrix(_) => Color32::from_rgb(105, 140, 250),
        Type::Unknown => Color32::from_gray(170),
    }
}

fn paint_wire(ui: &Ui, from: Pos2, to: Pos2, color: Color32) {
    let reach = vec2(((to.x - from.x).abs() / 2.0).clamp(24.0, 120.0), 0.0);
    let points = [from, from + reach, to - reach, to];
    ui.painter().add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new(2.0, color),
    ));
}
