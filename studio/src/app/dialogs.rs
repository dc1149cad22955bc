//! Questions that wait for an answer.

use eframe::egui::{
    self, Button, Color32, Id, Key, Modal, Rect, RichText, Sense, StrokeKind, TextEdit, Ui, ViewportCommand, pos2, vec2,
};

use super::Studio;
use crate::library::EFFECTS;
use crate::presets::{PRESETS, Preset};
use crate::tree::Step;
use crate::widgets::{self, ACCENT, ERROR, LINE, RAISED, TEXT};

pub enum Dialog {
    Gallery {
        name: String,
    },
    /// Of the entry at a path, or with an empty one of the subject.
    Rename {
        path: Vec<Step>,
        name: String,
        refusal: Option<String>,
    },
    Close,
}

/// Gives the index of the answer that was clicked. The first is the safe one.
fn ask(ui: &Ui, title: &str, words: &str, failure: Option<&str>, answers: &[&str]) -> Option<usize> {
    let modal = Modal::new(Id::unique(title)).frame(frame(ui)).show(ui, |ui| {
        ui.set_width(420.0);
        ui.heading(title);
        ui.label(words);
        failure.map(|failure| ui.colored_label(ERROR, failure));
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let clicked = |(index, answer): (usize, &&str)| {
                ui.add(Button::new(*answer).selected(index == 0)).clicked().then_some(index)
            };
            answers.iter().enumerate().filter_map(clicked).last()
        });
        buttons.inner
    });
    modal.inner
}

fn frame(ui: &Ui) -> egui::Frame {
    egui::Frame::popup(ui.style()).inner_margin(16)
}

impl Studio {
    /// Keeps the window open, and asks, if closing it would lose edits.
    pub(super) fn guard_close(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested())
            && !self.is_closing
            && self.files.unsaved().next().is_some()
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.dialog = Some(Dialog::Close);
            self.notice = None;
        }
    }

    pub(super) fn dialogs(&mut self, ui: &Ui) {
        self.guard_close(ui);
        if let Some(path) = self.files.conflict().map(std::path::Path::to_owned) {
            let words = format!(
                "Another program changed values in {} that you have also edited. Which should those values be? \
                 All other changes on both sides are kept, and Undo gives the other answer.",
                path.display()
            );
            if let Some(answer) = ask(ui, "Changed on disk", &words, None, &["Keep my edits", "Use those on disk"]) {
                self.files.resolve_conflict(&path, answer == 0);
            }
            return;
        }
        let found: Vec<_> = self.drafts.found().map(|path| path.display().to_string()).collect();
        if self.is_editing && !found.is_empty() && self.dialog.is_none() {
            let words = format!("The editor stopped before these were saved:\n\n{}", found.join("\n"));
            match ask(ui, "Unsaved edits were found", &words, None, &["Restore them", "Discard them"]) {
                Some(0) => {
                    let outcome = self.drafts.restore(&mut self.files);
                    self.tell_if_failed(outcome);
                }
                Some(_) => self.drafts.discard_found(),
                None => {}
            }
            return;
        }
        self.dialog = match self.dialog.take() {
            Some(Dialog::Gallery { name }) => self.gallery(ui, name),
            Some(Dialog::Rename { path, name, refusal }) => self.ask_name(ui, path, name, refusal),
            Some(Dialog::Close) => self.ask_to_save(ui),
            None => None,
        };
    }

    fn ask_to_save(&mut self, ui: &Ui) -> Option<Dialog> {
        let files: Vec<_> = self.files.unsaved().map(|(path, ..)| path.display().to_string()).collect();
        let failure = self.notice.as_ref().filter(|(_, is_failure)| *is_failure).map(|(words, _)| words.as_str());
        match ask(
            ui,
            "Save before closing?",
            &files.join("\n"),
            failure,
            &["Save and close", "Close without saving", "Cancel"],
        ) {
            Some(0) if let Err(error) = self.save() => {
                self.tell_if_failed(Err(error));
                Some(Dialog::Close)
            }
            Some(0 | 1) => {
                self.is_closing = true;
                self.drafts.discard_own();
                ui.send_viewport_cmd(ViewportCommand::Close);
                None
            }
            Some(_) => None,
            None => (!ui.input(|input| input.key_pressed(Key::Escape))).then_some(Dialog::Close),
        }
    }

    fn ask_name(&mut self, ui: &Ui, path: Vec<Step>, mut name: String, mut refusal: Option<String>) -> Option<Dialog> {
        let modal = Modal::new(Id::unique("rename")).frame(frame(ui)).show(ui, |ui| {
            ui.set_width(300.0);
            ui.heading("Rename");
            let mut field = TextEdit::singleline(&mut name).desired_width(f32::INFINITY).show(ui);
            let response = field.response.response.clone().accessible_name("New name");
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            if !response.has_focus() {
                response.request_focus();
                field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
                field.state.store(ui, response.id);
            }
            refusal.as_ref().map(|refusal| ui.colored_label(ERROR, refusal));
            ui.weak("Everything that names it will follow.");
            let buttons = ui.horizontal(|ui| {
                [ui.add(Button::new("Apply").selected(true)).clicked() || is_entered, ui.button("Cancel").clicked()]
            });
            buttons.inner
        });
        let [is_accepted, is_cancelled] = modal.inner;
        if is_accepted {
            refusal = Some(format!("{:#}", self.rename(&path, name.trim()).err()?));
        }
        (!is_cancelled && !modal.should_close()).then_some(Dialog::Rename { path, name, refusal })
    }

    fn gallery(&mut self, ui: &Ui, mut name: String) -> Option<Dialog> {
        let modal = Modal::new(Id::unique("gallery")).frame(frame(ui)).show(ui, |ui| {
            ui.heading("New effect");
            ui.horizontal(|ui| {
                ui.label("Name");
                let field = ui.add(TextEdit::singleline(&mut name).hint_text("optional")).accessible_name("Name");
                if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                ui.label(RichText::new("Choose what to start from.").weak());
            });
            ui.add_space(4.0);
            let row = |presets: &'static [Preset]| {
                ui.horizontal(|ui| presets.iter().filter(|preset| tile(ui, preset)).last()).inner
            };
            PRESETS.chunks(5).filter_map(row).last()
        });
        let Some(preset) = modal.inner else { return (!modal.should_close()).then_some(Dialog::Gallery { name }) };
        let wanted = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(preset.id);
        let outcome = self.create(EFFECTS, preset.id, wanted, preset.text);
        self.tell_if_failed(outcome);
        None
    }
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, preset: &Preset) -> bool {
    let (id, rect) = ui.allocate_space(vec2(160.0, 146.0));
    let response =
        widgets::handle(ui, rect, id, Sense::click(), &format!("Preset {}", preset.id)).on_hover_text(preset.about);
    let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + 120.0);
    let painter = ui.painter();
    painter.rect_filled(rect, 3.0, RAISED);
    if let Some(texture) = preset.thumbnail(ui) {
        painter.image(texture.id(), picture, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
    widgets::paint_label(painter, caption.shrink2(vec2(8.0, 0.0)), preset.id, 13.0, TEXT);
    painter.rect_stroke(rect, 3.0, if response.hovered() { (2.0, ACCENT) } else { (1.0, LINE) }, StrokeKind::Outside);
    response.clicked()
}
