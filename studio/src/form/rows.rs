//! One row of the inspector: its label, where its value comes from, and its menu.

use eframe::egui::{Align2, Color32, FontId, Id, Popup, Rect, Response, Sense, Ui, vec2};

use super::Form;
use crate::document::Origin;
use crate::edit::Command;
use crate::tree::{Literal, Step, Tree};
use crate::widgets::{self, ACCENT, CONTROL, ERROR, FAINT, INHERITED, Icon, LINE, RAISED, ROW, TEXT, WARNING};

const INDENT: f32 = 11.0;
const MENU_WIDTH: f32 = 16.0;

pub(super) struct Label<'a> {
    pub text: String,
    pub help: &'a str,
    pub can_remove: bool,
}

pub(super) struct Row {
    /// For its control.
    pub cell: Ui,
    pub menu: Response,
    /// Whether the rows under it are shown.
    pub is_open: bool,
}

impl Form<'_, '_> {
    pub(super) fn id(&self) -> Id {
        Id::unique(("row", &self.edit.definition.name.id, &self.edit.selection, &self.labels))
    }

    /// The room for a row `depth` levels in, without its indent.
    pub(super) fn allocate(&self, ui: &mut Ui, depth: usize, height: f32) -> Rect {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        // Deep graphs would leave no room for the labels.
        let depth = depth.min(7);
        for level in 1..depth {
            ui.painter().vline(
                rect.left() + level as f32 * INDENT + 2.0,
                rect.y_range(),
                (1.0, LINE.gamma_multiply(0.7)),
            );
        }
        rect.with_min_x(rect.left() + depth as f32 * INDENT)
    }

    pub(super) fn row(&self, ui: &mut Ui, label: &Label, help: &str, is_written: bool) -> Row {
        let rect = self.allocate(ui, self.labels.len() - 1, ROW);
        let split = (ui.max_rect().left() + 0.38 * ui.max_rect().width()).max(rect.left() + 50.0);
        let area = rect.with_max_x(split - 4.0);
        let color = self.explain(ui, &ui.interact(area, self.id().with("label"), Sense::hover()), help, is_written);
        widgets::paint_label(ui.painter(), area, &label.text, 13.0, color);
        self.cells(ui, rect.with_min_x(split), true)
    }

    /// A row that folds those under it.
    pub(super) fn heading(&self, ui: &mut Ui, label: &Label, is_written: bool, has_rows: bool) -> Row {
        let is_outermost = self.labels.len() == 1;
        ui.add_space(if is_outermost { 5.0 } else { 0.0 });
        let rect = self.allocate(ui, self.labels.len() - 1, ROW);
        if is_outermost {
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 0.5)), 3.0, RAISED);
        }
        let response = widgets::handle(ui, rect, self.id().with("label"), Sense::click(), &self.labels.join(" "));
        // The timeline shows these better.
        let is_open_at_first = !["events", "tracks", "levels of detail"].contains(&label.text.as_str());
        let is_open =
            ui.data(|data| data.get_temp(self.id().with("open"))).unwrap_or(is_open_at_first) ^ response.clicked();
        self.set_open(ui, is_open);
        let color = self.explain(ui, &response, &label.help.replace('`', ""), is_written);
        let inset = if is_outermost { 18.0 } else { 0.0 };
        let color = if color == TEXT && is_outermost { Color32::WHITE } else { color };
        let width = widgets::paint_label(ui.painter(), rect.with_min_x(rect.left() + inset), &label.text, 13.0, color);
        if has_rows {
            let centre = rect.left_center() + vec2(if is_outermost { 9.0 } else { width + 9.0 }, 0.5);
            widgets::paint_icon(ui.painter(), centre, if is_open { Icon::Unfolded } else { Icon::Folded }, FAINT);
        }
        self.cells(ui, rect.with_min_x(rect.center().x), is_open)
    }

    pub(super) fn set_open(&self, ui: &Ui, is_open: bool) {
        ui.data_mut(|data| data.insert_temp(self.id().with("open"), is_open));
    }

    fn cells(&self, ui: &mut Ui, rect: Rect, is_open: bool) -> Row {
        let (control, menu) =
            rect.shrink2(vec2(0.0, (ROW - CONTROL) / 2.0)).split_left_right_at_x(rect.right() - MENU_WIDTH);
        let name = format!("Options of {}", self.labels.join(" "));
        let menu = widgets::icon_button(ui, menu, self.id().with("menu"), Icon::Dots, &name);
        Row { cell: widgets::cell(ui, self.id(), control), menu, is_open }
    }

    /// Gives a label its tooltip, and returns its colour.
    fn explain(&self, ui: &Ui, label: &Response, help: &str, is_written: bool) -> Color32 {
        let (origin, problems) = (self.edit.definition.origin(&self.path), self.edit.problems_in(&self.path));
        if let Origin::Overrides(_) = origin {
            ui.painter().vline(ui.max_rect().left() - 4.0, label.rect.y_range(), (2.0, ACCENT));
        }
        if !help.is_empty() || origin != Origin::Own || !problems.is_empty() {
            label.clone().on_hover_ui(|ui| {
                ui.set_max_width(340.0);
                for problem in problems.iter().take(3) {
                    ui.colored_label(if problem.is_error() { ERROR } else { WARNING }, problem.summary());
                }
                if !help.is_empty() {
                    ui.label(help);
                }
                match origin {
                    Origin::InheritedFrom(parent) => {
                        drop(ui.colored_label(INHERITED, format!("Inherited from {parent}")))
                    }
                    Origin::Overrides(parent) => drop(ui.colored_label(ACCENT, format!("Overrides {parent}"))),
                    Origin::Own => {}
                }
            });
        }
        match (problems.first(), origin) {
            (Some(problem), _) if problem.is_error() => ERROR,
            (Some(_), _) => WARNING,
            _ if !is_written => FAINT,
            (_, Origin::InheritedFrom(_)) => INHERITED,
            _ => TEXT,
        }
    }

    /// What every row can do, after the items that `first` adds.
    pub(super) fn menu(
        &mut self,
        button: &Response,
        label: &Label,
        slot: &mut Option<Literal>,
        first: impl FnOnce(&mut Self, &mut Ui, &mut Option<Literal>),
    ) {
        Popup::menu(button).show(|ui| {
            ui.set_min_width(150.0);
            first(self, ui, slot);
            let (path, commands) = (&self.path, &mut self.edit.commands);
            match self.edit.definition.origin(path) {
                Origin::InheritedFrom(_) if ui.button("Override").clicked() => {
                    commands.push(Command::Override(path.clone()))
                }
                Origin::Overrides(parent) if ui.button(format!("Reset to {parent}")).clicked() => {
                    commands.push(Command::Inherit(path.clone()));
                }
                _ => {}
            }
            match &path[..] {
                [.., Step::Field(_), Step::Key(_)] if !path.iter().any(|it| matches!(it, Step::Variant(_))) => {
                    commands.extend(ui.button("Rename…").clicked().then(|| Command::AskName(path.clone())));
                }
                [list @ .., Step::Field(_), Step::Item(index @ 1..)]
                    if label.can_remove && ui.button("Move up").clicked() =>
                {
                    let items = self.edit.value.at_mut(&path[..=list.len()]).and_then(Tree::items_mut);
                    items
                        .into_iter()
                        .filter(|items| *index < items.len())
                        .for_each(|items| items.swap(index - 1, *index));
                }
                _ => {}
            }
            if ui.add_enabled(label.can_remove && slot.is_some(), eframe::egui::Button::new("Remove")).clicked() {
                *slot = None;
            }
        });
    }

    pub(super) fn shows_all(&self, ui: &Ui) -> bool {
        ui.data(|data| data.get_temp(self.id().with("more"))).unwrap_or(false)
    }

    pub(super) fn toggle_all(&self, ui: &Ui) {
        let shows_all = self.shows_all(ui);
        ui.data_mut(|data| data.insert_temp(self.id().with("more"), !shows_all));
    }

    /// The row that shows or hides the fields which are left out.
    pub(super) fn more(&self, ui: &mut Ui, count: usize) {
        let rect = self.allocate(ui, self.labels.len(), 19.0);
        let name = if self.labels.is_empty() { "More".into() } else { format!("More of {}", self.labels.join(" ")) };
        let response = widgets::handle(ui, rect, self.id().with("more"), Sense::click(), &name);
        let text = if self.shows_all(ui) { "fewer".into() } else { format!("{count} more…") };
        let color = if response.hovered() { Color32::WHITE } else { FAINT };
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, text, FontId::proportional(11.5), color);
        if response.clicked() {
            self.toggle_all(ui);
        }
    }
}
