//! The lists on the left: the effect's parts, and the content's effects.

use std::collections::HashSet;

use eframe::egui::{
    self, Align, Align2, Button, Color32, FontId, Id, Layout, Popup, Rect, RichText, ScrollArea, Sense, Ui, vec2,
};
use fwc_compiler::analysis::DefinitionName;
use fwc_runtime::effects::format::LookRecord;
use indicatif::{HumanBytes, HumanCount};

use super::Studio;
use crate::edit::{Command, Edit};
use crate::library::{EFFECTS, Library, SUBGRAPHS};
use crate::parts;
use crate::presets::PRESETS;
use crate::preview::Player;
use crate::tree::{Literal, field, fields, key, text};
use crate::widgets::{self, ACCENT, ERROR, FAINT, Icon, LINE, RAISED, TEXT, WARNING, heading, paint_label};

/// What a search finds. The viewer lists only what can be played.
pub fn found(library: &Library, search: &str, is_editing: bool) -> Vec<DefinitionName> {
    let (search, kinds) = (search.to_lowercase(), if is_editing { &[EFFECTS, SUBGRAPHS][..] } else { &[EFFECTS] });
    let all = kinds.iter().flat_map(|kind| library.outlines(kind).iter().map(move |outline| (kind, outline)));
    let found =
        all.filter(|(_, outline)| (is_editing || !outline.is_abstract) && outline.id.to_lowercase().contains(&search));
    found.map(|(kind, outline)| DefinitionName { kind: (*kind).into(), id: outline.id.clone() }).collect()
}

/// A listed name that ends in `_` is an inner effect's, and stands for all the parts that the build copies from it.
pub fn is_hidden(muted: &HashSet<String>, soloed: &HashSet<String>, part: &str) -> bool {
    let has = |names: &HashSet<String>| {
        names.iter().any(|name| name == part || name.ends_with('_') && part.starts_with(name))
    };
    if soloed.is_empty() { has(muted) } else { !has(soloed) }
}

impl Studio {
    pub(super) fn effect_list(&mut self, ui: &mut Ui, library: Option<&Library>) {
        const ROW: f32 = 22.0;
        ui.horizontal(|ui| {
            heading(ui, "Effects");
            if library.is_none() {
                ui.spinner();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !self.is_editing {
                    self.is_editing = ui.small_button("Edit").clicked();
                    return;
                }
                ui.menu_button("New", |ui| {
                    self.commands.extend(ui.button("Effect…").clicked().then_some(Command::OpenGallery));
                    self.commands.extend(ui.button("Subgraph").clicked().then_some(Command::NewSubgraph));
                });
            });
        });
        let search =
            egui::TextEdit::singleline(&mut self.panels.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.add(search).accessible_name("Search effects");
        let names = library.map(|library| found(library, &self.panels.search, self.is_editing)).unwrap_or_default();
        let chosen = names.iter().position(|name| Some(name) == self.subject.as_ref());
        // A choice is scrolled into view once it is in the list.
        let is_new =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::unique("listed")), chosen)) != chosen;
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, names.len(), |ui, rows| {
            if let Some(at) = chosen.filter(|_| is_new) {
                let below = (at as f32 - rows.start as f32) * (ROW + ui.spacing().item_spacing.y);
                ui.scroll_to_rect(Rect::from_min_size(ui.max_rect().min + vec2(0.0, below), vec2(1.0, ROW)), None);
            }
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for (index, name) in rows.clone().zip(&names[rows]) {
                    let note = RichText::new(if name.kind == SUBGRAPHS { "subgraph" } else { "" }).size(11.0).weak();
                    let button = Button::selectable(chosen == Some(index), &name.id)
                        .right_text(note)
                        .truncate()
                        .min_size(vec2(0.0, ROW));
                    let response = ui.add(button).accessible_name(name.to_string());
                    if response.clicked() || response.secondary_clicked() {
                        self.commands.push(Command::Show(name.clone()));
                    }
                    if self.is_editing {
                        response.context_menu(|ui| definition_menu(ui, &mut self.commands));
                    }
                }
            });
        });
    }

    pub(super) fn part_list(&mut self, ui: &mut Ui, edit: &mut Edit) {
        let (definition, is_effect) = (edit.definition, edit.definition.name.kind == EFFECTS);
        // A part that is gone must not leave the rest hidden.
        self.soloed
            .retain(|name| parts::all(&definition.value).any(|(group, part, _)| switch_name(group, part) == *name));
        ui.horizontal(|ui| {
            heading(ui, if is_effect { "Parts" } else { "Subgraph" });
            if is_effect {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.menu_button("Add", |ui| add_menu(ui, edit))
                });
            }
        });
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().id_salt("parts").auto_shrink(false).show(ui, |ui| {
            let player = self
                .preview
                .as_ref()
                .and_then(|preview| preview.player.as_ref())
                .filter(|it| is_effect && it.effect.id() == definition.name.id);
            let whole = player.map(|player| Cost::of(player, |_| true)).unwrap_or_default();
            let (rect, menu) = row(ui, edit, &[], &definition.name.id, &whole, true);
            Popup::menu(&menu).show(|ui| definition_menu(ui, &mut edit.commands));
            ui.painter().hline(rect.x_range(), rect.bottom() + 1.0, (1.0, LINE));

            for (group, name, _) in parts::all(&definition.value) {
                let (path, switch) = ([field(group), key(name)], switch_name(group, name));
                let is_it = |part: &str| if group == EFFECTS { part.starts_with(&switch) } else { part == name };
                let mut cost = player.map(|player| Cost::of(player, is_it)).unwrap_or_default();
                if cost.summary.is_empty() {
                    cost.summary =
                        parts::GROUPS.iter().find(|(it, _)| *it == group).map_or("", |(_, noun)| noun).into();
                }
                let (rect, menu) = row(ui, edit, &path, name, &cost, !is_hidden(&self.muted, &self.soloed, &switch));
                for (nth, (names, word)) in
                    [(&mut self.muted, "Mute"), (&mut self.soloed, "Solo")].into_iter().enumerate()
                {
                    let area = Rect::from_center_size(
                        rect.right_center() - vec2(31.0 + 21.0 * nth as f32, 0.0),
                        vec2(19.0, 19.0),
                    );
                    let response =
                        widgets::handle(ui, area, menu.id.with(word), Sense::click(), &format!("{word} {name}"));
                    let is_on = names.contains(&switch);
                    ui.painter().rect_filled(
                        area,
                        3.0,
                        if is_on {
                            ACCENT
                        } else if response.hovered() {
                            LINE
                        } else {
                            Color32::TRANSPARENT
                        },
                    );
                    let color = if is_on { Color32::BLACK } else { FAINT };
                    ui.painter().text(
                        area.center(),
                        Align2::CENTER_CENTER,
                        &word[..1],
                        FontId::proportional(12.0),
                        color,
                    );
                    if response.on_hover_text(format!("{word}, in this window only")).clicked()
                        && !names.remove(&switch)
                    {
                        names.insert(switch.clone());
                    }
                }
                Popup::menu(&menu).show(|ui| {
                    edit.commands.extend(ui.button("Rename…").clicked().then(|| Command::AskName(path.to_vec())));
                    if ui.button("Duplicate").clicked() {
                        edit.selection = parts::duplicate(&mut edit.value, group, name).unwrap_or_default();
                    }
                    if ui.button("Delete").clicked() {
                        parts::remove(&mut edit.value, group, name);
                    }
                });
            }
        });
    }
}

fn switch_name(group: &str, name: &str) -> String {
    if group == EFFECTS { format!("{name}_") } else { name.into() }
}

/// Returns its place, and the button for its menu.
fn row(
    ui: &mut Ui,
    edit: &mut Edit,
    path: &[crate::tree::Step],
    name: &str,
    cost: &Cost,
    is_shown: bool,
) -> (Rect, egui::Response) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 38.0));
    let (id, noun) = (Id::unique(("part", path)), if path.is_empty() { "Whole" } else { "Part" });
    let response = widgets::handle(ui, rect, id, Sense::click(), &format!("{noun} {name}"));
    let (painter, is_selected) = (ui.painter(), edit.selection == path);
    if is_selected || response.contains_pointer() {
        painter.rect_filled(rect, 4.0, if is_selected { Color32::from_rgb(66, 48, 38) } else { RAISED });
    }
    let problems = edit.problems_in(path);
    let color = match problems.first() {
        Some(problem) if problem.is_error() => ERROR,
        Some(_) if !path.is_empty() => WARNING,
        _ if !is_shown => FAINT,
        _ if is_selected || path.is_empty() => Color32::WHITE,
        _ => TEXT,
    };
    let words = rect.shrink2(vec2(8.0, 3.0)).with_max_x(rect.right() - if path.is_empty() { 22.0 } else { 62.0 });
    let (title, below) = words.split_top_bottom_at_fraction(0.55);
    paint_label(painter, title, name, 13.5, color);
    paint_label(painter, below, &cost.summary, 11.0, FAINT);
    if response.clicked() {
        edit.selection = path.to_vec();
    }
    if response.double_clicked() {
        edit.commands.push(Command::AskName(path.to_vec()));
    }
    let area = Rect::from_center_size(rect.right_center() - vec2(11.0, 0.0), vec2(18.0, 22.0));
    let menu = widgets::icon_button(
        ui,
        area,
        id.with("menu"),
        Icon::Dots,
        &format!("Options of {} {name}", noun.to_lowercase()),
    );
    if response.secondary_clicked() {
        Popup::open_id(ui, Popup::default_response_id(&menu));
    }
    let tip: Vec<_> = problems.iter().take(3).map(|problem| problem.summary()).chain(cost.details.clone()).collect();
    if !tip.is_empty() {
        response.on_hover_text(tip.join("\n"));
    }
    (rect, menu)
}

#[derive(Default)]
struct Cost {
    summary: String,
    details: Vec<String>,
}

impl Cost {
    /// Of the built parts that `is_counted` picks by name.
    fn of(player: &Player, is_counted: impl Fn(&str) -> bool) -> Self {
        let record = &player.record;
        let is_counted = |index: usize| is_counted(&record.parts[index].name);
        let emitters: Vec<_> = record.emitters.iter().enumerate().filter(|(index, _)| is_counted(*index)).collect();
        let meshes = record.meshes.iter().zip(record.emitters.len()..).filter(|(_, index)| is_counted(*index));
        let looks: Vec<_> =
            emitters.iter().flat_map(|(_, it)| &it.looks).chain(meshes.map(|(mesh, _)| &mesh.look)).collect();
        let mut cost = Self::default();
        if !emitters.is_empty() {
            let live = emitters.iter().map(|(index, _)| player.counts.of(*index).map(u64::from)).sum::<Option<u64>>();
            let live = live.map_or("up to".into(), |live| format!("{} of", HumanCount(live)));
            let capacity = HumanCount(emitters.iter().map(|(_, it)| u64::from(it.capacity)).sum());
            let bytes = emitters.iter().map(|(_, it)| it.bytes()).sum::<u64>();
            cost.summary = format!("{live} {capacity} · {:.0} KiB", (bytes as f64 / 1024.0).ceil());
            cost.details.push(format!("{live} {capacity} particles, in {} for each instance", HumanBytes(bytes)));
        }
        type Trait = (&'static str, fn(&LookRecord) -> bool);
        let traits: [Trait; 6] = [
            ("Draw calls", |_| true),
            ("Sorted by depth", |look| look.sorted),
            ("Lit", |look| look.is_lit),
            ("Casting shadows", |look| look.casts_shadows),
            ("Reading the scene's depth", |look| look.reads_depth),
            ("Reading the scene's colour", |look| look.reads_color),
        ];
        let counts = traits.map(|(words, has_it)| (words, looks.iter().filter(|look| has_it(look)).count()));
        cost.details
            .extend(counts.iter().filter(|(_, count)| *count > 0).map(|(words, count)| format!("{words}: {count}")));
        cost
    }
}

fn definition_menu(ui: &mut Ui, commands: &mut Vec<Command>) {
    let items = [
        ("Rename…", "Changes its id everywhere in the content", Command::AskName(Vec::new())),
        ("Duplicate", "A copy that goes its own way", Command::Duplicate { inherits: false }),
        ("New variant", "One that inherits everything, until you change it", Command::Duplicate { inherits: true }),
        ("Delete", "Undo brings it back", Command::Delete),
    ];
    commands.extend(
        items
            .into_iter()
            .filter(|(label, help, _)| ui.button(*label).on_hover_text(*help).clicked())
            .map(|(.., it)| it),
    );
}

fn add_menu(ui: &mut Ui, edit: &mut Edit) {
    let (library, mut added): (_, Option<(&str, String, Literal)>) = (edit.library, None);
    heading(ui, "Emitter");
    for preset in PRESETS.iter().filter(|preset| preset.lends_emitter) {
        if ui.button(preset.id).on_hover_text(preset.about).accessible_name(format!("Emitter {}", preset.id)).clicked()
        {
            added = preset.first_emitter(&library.schema).map(|(name, emitter)| ("emitters", name, emitter));
        }
    }
    ui.separator();
    if ui.button("Mesh").on_hover_text("One shape with no particles, such as a shockwave").clicked() {
        added = Some(("meshes", "mesh".into(), parts::new_mesh()));
    }
    if ui.button("Light").clicked() {
        added = Some(("lights", "light".into(), parts::new_light()));
    }
    ui.menu_button("Another effect", |ui| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for id in
                library.ids(EFFECTS).into_iter().filter(|id| *id != edit.definition.name.id && ui.button(id).clicked())
            {
                added = Some((EFFECTS, id.clone(), fields([("effect", text(&id))])));
            }
        });
    });
    if let Some((group, name, part)) = added {
        edit.selection = parts::add(&mut edit.value, group, &name, part);
    }
}
