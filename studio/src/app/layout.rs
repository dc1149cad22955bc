//! Where the panels go, as an editor and as a viewer.

use eframe::egui::{self, Align, Button, CentralPanel, Layout, Panel, RichText, ScrollArea, Ui};

use super::Studio;
use crate::canvas::Canvas;
use crate::edit::{Command, Edit};
use crate::library::{EFFECTS, Library, Problem};
use crate::timeline::{Clock, Timeline, lanes};
use crate::tree::{Step, Tree, field, joined, name_of};
use crate::widgets::{self, ERROR, FAINT, INHERITED, WARNING};
use crate::{form, parts};

#[derive(Default)]
pub struct Panels {
    pub search: String,
    /// Until a frame has shown the choice.
    pub is_subject_new: bool,
    /// Whether to select the first part once the subject has been read.
    pub wants_first_part: bool,
    pub hides_gizmos: bool,
    pub shows_bounds: bool,
    pub shows_overdraw: bool,
    side: Side,
    /// The name of the graph that is shown in place of the timeline.
    graph: Option<&'static str>,
    canvas: Canvas,
    timeline: Timeline,
}

impl Panels {
    pub fn new() -> Self {
        Self { wants_first_part: true, ..Self::default() }
    }
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Side {
    #[default]
    Inspector,
    Stage,
    Text,
}

impl Studio {
    /// `refusal` says why the subject cannot be edited.
    pub(super) fn lay_out(
        &mut self,
        ui: &mut Ui,
        library: Option<&Library>,
        mut edit: Option<&mut Edit>,
        refusal: Option<&anyhow::Error>,
    ) {
        let (frame, is_editing) = (widgets::panel_frame(ui), self.is_editing);
        if is_editing {
            Panel::top("bar")
                .frame(frame.inner_margin(egui::Margin::symmetric(10, 6)))
                .show(ui, |ui| self.bar(ui, edit.as_deref()));
            Panel::left("outline").frame(frame).default_size(250.0).min_size(200.0).show(ui, |ui| {
                let effects = Panel::bottom("library")
                    .frame(egui::Frame::NONE.inner_margin(egui::Margin { top: 8, ..Default::default() }));
                effects
                    .resizable(true)
                    .default_size(ui.available_height() * 0.48)
                    .show(ui, |ui| self.effect_list(ui, library));
                if let Some(edit) = edit.as_deref_mut() {
                    self.part_list(ui, edit);
                }
            });
            Panel::right("inspector")
                .frame(frame)
                .default_size(370.0)
                .min_size(300.0)
                .show(ui, |ui| self.side(ui, edit.as_deref_mut(), refusal));
            let graph = edit.as_deref().and_then(|edit| self.shown_graph(edit));
            let (name, share) = if graph.is_some() { ("canvas", 0.56) } else { ("timeline", 0.3) };
            let lower = Panel::bottom(name)
                .frame(frame)
                .resizable(true)
                .min_size(120.0)
                .default_size(ui.available_height() * share);
            lower.show(ui, |ui| self.lower(ui, edit.as_deref_mut(), graph));
        } else {
            Panel::left("effects").frame(frame).default_size(190.0).show(ui, |ui| self.effect_list(ui, library));
            if let Some(preview) = self.preview.as_mut().filter(|preview| preview.player.is_some()) {
                Panel::right("stage").frame(frame).default_size(270.0).show(ui, |ui| preview.stage_panel(ui));
                Panel::bottom("transport").frame(frame).show(ui, |ui| {
                    ui.horizontal(|ui| preview.scrub_bar(ui));
                    ui.horizontal_wrapped(|ui| preview.transport(ui));
                });
            }
        }
        let area = ui.available_rect_before_wrap();
        CentralPanel::no_frame().show(ui, |ui| {
            match self.preview.as_mut().filter(|preview| preview.player.is_some()) {
                Some(preview) => {
                    preview.viewport.ui(ui);
                    self.gizmos(ui, area, edit);
                    self.view_bar(ui, area);
                }
                None => self.empty_stage(ui, library),
            }
        });
        self.problem_list(ui, area);
        self.drop_hint(ui, area);
        self.panels.is_subject_new = false;
    }

    fn empty_stage(&mut self, ui: &mut Ui, library: Option<&Library>) {
        let is_sound = !self.problems.iter().any(Problem::is_error);
        let has_effects = library.filter(|_| is_sound).map(|library| !library.outlines(EFFECTS).is_empty());
        let outline = library.zip(self.effect.as_ref()).and_then(|(library, id)| library.outline(EFFECTS, id));
        let words = match has_effects {
            _ if self.builds.is_busy() || self.must_load => "Compiling…",
            _ if outline.is_some_and(|outline| outline.is_abstract) => {
                "This is a template. Choose an effect that extends it to see it play."
            }
            Some(true) if outline.is_none() => "Choose an effect.",
            Some(false) if outline.is_none() && self.is_editing => "The content has no effects yet.",
            Some(false) if outline.is_none() => {
                "The content has no effects. Add one under `effects`, and it will play here."
            }
            _ => "The content will play once it builds.",
        };
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.45);
            ui.weak(words);
            if self.is_editing
                && has_effects == Some(false)
                && ui.add(Button::new("Start from a preset").selected(true)).clicked()
            {
                self.commands.push(Command::OpenGallery);
            }
        });
    }

    fn bar(&mut self, ui: &mut Ui, edit: Option<&Edit>) {
        ui.horizontal(|ui| {
            let is_unsaved = self.files.unsaved().next().is_some();
            let buttons = [
                ("New effect", "", true, Command::OpenGallery),
                ("Save", "Ctrl+S", is_unsaved, Command::Save),
                ("Undo", "Ctrl+Z", self.files.can_undo(), Command::Undo),
                ("Redo", "Ctrl+Shift+Z", self.files.can_redo(), Command::Redo),
            ];
            for (label, keys, is_enabled, command) in buttons {
                let button = ui.add_enabled(is_enabled, Button::new(label).selected(label == "Save" && is_unsaved));
                if if keys.is_empty() { button } else { button.on_hover_text(keys) }.clicked() {
                    self.commands.push(command);
                }
            }
            if let Some(Edit { definition, .. }) = edit {
                ui.separator();
                ui.weak(definition.file.display().to_string());
                if self.files.is_unsaved(&definition.file) {
                    ui.colored_label(WARNING, "unsaved");
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_editing &= !ui.button("View").on_hover_text("Puts the editing panels away").clicked();
                if let Some((words, is_failure)) = &self.notice {
                    ui.add(
                        egui::Label::new(RichText::new(words).color(if *is_failure { ERROR } else { FAINT }))
                            .truncate(),
                    );
                }
            });
        });
    }

    fn side(&mut self, ui: &mut Ui, edit: Option<&mut Edit>, refusal: Option<&anyhow::Error>) {
        ui.take_available_width();
        ui.horizontal(|ui| {
            for (side, label) in [(Side::Inspector, "Inspector"), (Side::Stage, "Stage"), (Side::Text, "Text")] {
                ui.selectable_value(&mut self.panels.side, side, label);
            }
        });
        ui.separator();
        match (self.panels.side, edit) {
            (Side::Stage, _) => drop(self.preview.as_mut().map(|preview| preview.stage_panel(ui))),
            (Side::Inspector, Some(edit)) => {
                inspector_heading(ui, edit);
                let area =
                    ScrollArea::vertical().id_salt((&edit.definition.name.id, &edit.selection)).auto_shrink(false);
                // A bar that came and went would move every control.
                area.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible).show(ui, |ui| {
                    ui.set_width(ui.available_width() - 4.0);
                    form::show(ui, edit);
                    ui.add_space(40.0);
                });
            }
            (Side::Text, Some(edit)) => {
                let source = edit.definition.source();
                let indent = &source[..source.len() - source.trim_start().len()];
                let lines: Vec<_> = source.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
                let text =
                    egui::Label::new(RichText::new(lines.join("\n")).monospace().size(11.5)).extend().selectable(true);
                ScrollArea::both().auto_shrink(false).show(ui, |ui| ui.add(text));
            }
            (_, None) => {
                drop(refusal.filter(|_| !self.builds.is_busy()).map(|it| ui.colored_label(WARNING, format!("{it:#}"))))
            }
        }
    }

    /// The graphs that the selection has, each with its tab's name.
    fn graphs(edit: &Edit) -> Vec<(&'static str, Vec<Step>)> {
        if edit.definition.name.kind != EFFECTS {
            return vec![("Graph", Vec::new())];
        }
        let Some((group, _)) = parts::at(&edit.selection) else { return Vec::new() };
        let all: [(_, &[&str]); 4] =
            [("Spawn", &["spawn"]), ("Update", &["update"]), ("Render", &["render"]), ("Trail", &["trail", "render"])];
        let graphs =
            all.map(|(tab, fields)| (tab, joined(&edit.selection[..2], fields.iter().map(|name| field(name)))));
        graphs
            .into_iter()
            .filter(|(tab, path)| edit.definition.value.at(path).is_some() || *tab == "Update" && group == "emitters")
            .collect()
    }

    fn shown_graph(&self, edit: &Edit) -> Option<(&'static str, Vec<Step>)> {
        let mut graphs = Self::graphs(edit);
        let chosen = graphs.iter().position(|(tab, _)| Some(*tab) == self.panels.graph || *tab == "Graph");
        // A mesh has only a render graph.
        chosen.or(self.panels.graph.and(graphs.len().checked_sub(1))).map(|index| graphs.swap_remove(index))
    }

    fn lower(&mut self, ui: &mut Ui, edit: Option<&mut Edit>, graph: Option<(&'static str, Vec<Step>)>) {
        ui.take_available_height();
        ui.horizontal_wrapped(|ui| {
            if let Some(preview) = &mut self.preview {
                preview.transport(ui);
            }
            if let Some(edit) = &edit {
                ui.separator();
                if edit.definition.name.kind == EFFECTS && ui.selectable_label(graph.is_none(), "Timeline").clicked() {
                    self.panels.graph = None;
                }
                for (tab, path) in Self::graphs(edit) {
                    let has_error = edit.problems_in(&path).first().is_some_and(|problem| problem.is_error());
                    let label = if has_error { RichText::new(tab).color(ERROR) } else { RichText::new(tab) };
                    if ui.selectable_label(graph.as_ref().is_some_and(|(shown, _)| *shown == tab), label).clicked() {
                        self.panels.graph = Some(tab);
                    }
                }
            }
            if graph.is_some() {
                ui.separator();
                let add = ui.button("Add node").on_hover_text("Or right-click the canvas");
                if add.clicked() {
                    self.panels.canvas.add_node(add.rect.left_bottom());
                }
                if ui.button("Fit").on_hover_text("Or double-click the canvas").clicked() {
                    self.panels.canvas.frame_all();
                }
            }
        });
        let Some(edit) = edit else { return };
        if let Some((_, path)) = graph {
            return self.panels.canvas.show(ui, edit, &path);
        }
        let player = self.preview.as_ref().and_then(|preview| preview.player.as_ref());
        let clock = player.map_or(Clock { time: 0.0, length: 2.0 }, |player| Clock {
            time: player.playhead(),
            length: player.effect.period().unwrap_or(player.length),
        });
        if let (Some(time), Some(preview)) = (self.panels.timeline.show(ui, edit, clock), &mut self.preview) {
            preview.seek(time);
        }
    }
}

fn inspector_heading(ui: &mut Ui, edit: &mut Edit) {
    let (definition, path) = (edit.definition, edit.selection.clone());
    let (title, noun) = match (parts::at(&path), definition.value.at(&path).and_then(Tree::as_variant)) {
        (Some((group, name)), _) => {
            (name, parts::GROUPS.iter().find(|(it, _)| *it == group).map_or("", |(_, noun)| noun))
        }
        _ if path.is_empty() => (definition.name.id.as_str(), definition.name.kind.trim_end_matches('s')),
        (_, Some((kind, _))) => (kind, "event"),
        _ => (path.get(3).and_then(name_of).unwrap_or_default(), "key"),
    };
    ui.horizontal(|ui| {
        ui.add(egui::Label::new(RichText::new(title).size(16.0).color(egui::Color32::WHITE)).truncate());
        ui.weak(noun);
        if let Some(parent) = definition.value.word("extends") {
            ui.colored_label(INHERITED, format!("blue values come from {parent}"));
        }
        if ["event", "key"].contains(&noun)
            && ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Delete").clicked()).inner
        {
            lanes::remove(&mut edit.value, &path);
            edit.selection.clear();
        }
    });
}
