//! The controls for one input of a graph, which the inspector and the canvas share.

use eframe::egui::{
    self, Align, Button, Id, Key, Layout, Popup, PopupCloseBehavior, Rect, Response, RichText, ScrollArea, Ui, vec2,
};
use fwc_compiler::analysis::forms::{Role, SocketType};

use crate::colors;
use crate::graph::offers::{Offer, Seed, offers};
use crate::graph::{Call, Input, Port, Scope};
use crate::tree::{Literal, Tree, numbers, text, tuple, variant, word};
use crate::widgets::keys::Keys;
use crate::widgets::number::NumberField;
use crate::widgets::{self, CONTROL, choice, color, curve, gradient, text_field};

const NODE_TEXT: egui::Color32 = egui::Color32::from_rgb(255, 200, 150);

pub fn number_field<'a>(port: &'a Port, name: &'a str) -> NumberField<'a> {
    NumberField { name, range: port.range, unit: port.unit, is_whole: matches!(port.kind, SocketType::Whole(..)) }
}

/// Whether an input is worth a row before the user asks for them all.
pub fn is_usual(inputs: &[Input], index: usize) -> bool {
    let Input { port, value, .. } = &inputs[index];
    let is_worked_out = port.default.as_ref().is_some_and(|it| it.as_word().is_some()) && port.takes_wires();
    let is_main = (index == 0 || ["angle", "max"].contains(&port.label.as_str())) && !is_worked_out;
    value.is_some() || port.is_required || is_main
}

pub fn help(port: &Port) -> String {
    let range = number_field(port, "").describe_range();
    [Some(port.help.replace('`', "")).filter(|it| !it.is_empty()), range]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n")
}

/// What a node or a wire is called.
pub fn title(value: &Literal) -> &str {
    match value {
        Literal::Variant(name, _) | Literal::Text(name) => name,
        Literal::List(_) | Literal::Tuple(_) => "Vector",
        _ => "Value",
    }
}

/// The two numbers of a plain `Random(a, b)`. The commonest node of all is shown on one row.
pub fn random_limits(value: Option<&Literal>) -> Option<Vec<f64>> {
    let (_, inside) = value?.as_variant().filter(|(node, _)| *node == "Random")?;
    inside.as_numbers().filter(|limits| limits.len() == 2)
}

pub fn random_control(ui: &mut Ui, scope: &Scope, port: &Port, value: Option<&Literal>, name: &str) -> Option<Literal> {
    let mut limits = random_limits(value)?;
    let button = node_button(ui, value, name, 62.0);
    let picked = picker_popup(&button, scope, port, value);
    let is_changed = number_field(port, name).show_all(ui, &mut limits, false);
    picked.or(is_changed.then(|| variant("Random", tuple(&limits))))
}

/// Fills the room that is left in a row. Gives the value when it changes.
pub fn control(ui: &mut Ui, scope: &Scope, port: &Port, value: Option<&Literal>, name: &str) -> Option<Literal> {
    let shown = value.or(port.default.as_ref());
    let chosen = shown.and_then(Tree::as_word).unwrap_or_default();
    let plain = |names: Vec<String>| names.into_iter().map(|name| (name, String::new())).collect();
    if value.is_none() {
        ui.multiply_opacity(0.55);
    }
    match (port.kind, shown) {
        _ if let Some(names) = &port.names => {
            choice(ui, name, chosen, || plain(scope.names(names))).map(|it| text(&it))
        }
        (SocketType::Name, _) => text_field(ui, name, chosen).map(|typed| text(&typed)),
        (SocketType::Choice(words), _) => {
            choice(ui, name, chosen, || plain(words.iter().map(|it| (*it).into()).collect())).map(|it| word(&it))
        }
        (SocketType::Keys(_), _) => None,
        (_, Some(Literal::Bool(flag))) => {
            let mut flag = *flag;
            ui.checkbox(&mut flag, "").accessible_name(name).changed().then_some(Literal::Bool(flag))
        }
        (kind, Some(shown)) if let Some(mut values) = colors::components(shown) => {
            let is_in_gamut = port.is_color && values.len() >= 3 && values.iter().all(|channel| *channel >= 0.0);
            if shown.as_word().is_some() || is_in_gamut {
                return color::field(
                    ui,
                    name,
                    shown,
                    kind == SocketType::Color || values.len() == 4 && kind != SocketType::Rgb,
                );
            }
            number_field(port, name).show_all(ui, &mut values, true).then(|| numbers(&values))
        }
        _ => {
            let button = node_button(ui, shown, name, ui.available_width());
            picker_popup(&button, scope, port, value)
        }
    }
}

pub fn node_button(ui: &mut Ui, value: Option<&Literal>, name: &str, width: f32) -> Response {
    let title = match value {
        Some(Literal::Text(wire)) if !wire.starts_with(char::is_uppercase) => RichText::new(wire).color(widgets::WIRE),
        Some(value) => RichText::new(title(value)).color(NODE_TEXT),
        None => RichText::new("Choose…"),
    };
    let button = Button::new(title).right_text("").truncate().min_size(vec2(width, CONTROL));
    let response = ui.add(button).accessible_name(name);
    match value.and_then(Call::read) {
        Some(call) => response.on_hover_text(call.node.about.replace('`', "")),
        None => response,
    }
}

/// A curve or a gradient.
pub struct Ramp {
    keys: Keys,
    /// For a gradient.
    has_alpha: Option<bool>,
}

impl Ramp {
    /// `None` unless the port holds keys that are all plain.
    pub fn read(port: &Port, value: Option<&Literal>) -> Option<Self> {
        let (SocketType::Keys(kind), Some(value)) = (port.kind, value) else { return None };
        let keys = Keys::read(value, port.is_smooth, *kind == SocketType::Color)?;
        let could_be_light = keys.keys.iter().flat_map(|key| &key.values).all(|channel| *channel >= 0.0);
        if keys.width() < 3 || !could_be_light || !port.unit.is_empty() {
            return Some(Self { keys, has_alpha: None });
        }
        Some(Self { has_alpha: Some(keys.width() == 4), keys: Keys::read(value, port.is_smooth, true)? })
    }

    pub fn height(&self) -> f32 {
        if self.has_alpha.is_some() { gradient::HEIGHT } else { curve::HEIGHT }
    }

    /// Gives its keys, changed or not.
    pub fn show(mut self, ui: &Ui, rect: Rect, id: Id, port: &Port, name: &str) -> Literal {
        match self.has_alpha {
            Some(has_alpha) => gradient::show(ui, rect, id, name, &mut self.keys, has_alpha),
            None => curve::show(ui, rect, id, number_field(port, name), &mut self.keys),
        }
        self.keys.written
    }
}

pub fn picker_popup(button: &Response, scope: &Scope, port: &Port, value: Option<&Literal>) -> Option<Literal> {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| replacer(ui, scope, port, value))?.inner
}

/// A search for what to put in a port, in place of its value or around it.
pub fn replacer(ui: &mut Ui, scope: &Scope, port: &Port, value: Option<&Literal>) -> Option<Literal> {
    let id = ui.make_persistent_id("keeps");
    let mut keeps = ui.data(|data| data.get_temp(id)).unwrap_or(false) && !ui.is_sizing_pass();
    let seed = match value.or(port.default.as_ref()) {
        Some(value) if colors::components(value).is_some() => Seed::Hint(value),
        Some(value) if port.role == Role::Plain => {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut keeps, false, "Replace");
                ui.selectable_value(&mut keeps, true, "Feed into")
                    .on_hover_text("Keeps this, as an input of the new node");
            });
            if keeps { Seed::Kept(value) } else { Seed::Dropped }
        }
        _ => Seed::Dropped,
    };
    ui.data_mut(|data| data.insert_temp(id, keeps));
    search(ui, offers(scope, port, seed))
}

/// The inside of a popup, which closes once something is chosen.
pub fn search(ui: &mut Ui, mut offers: Vec<Offer>) -> Option<Literal> {
    ui.set_width(400.0);
    let id = ui.make_persistent_id("search");
    // A popup measures itself each time that it opens.
    let mut typed: String = ui.data(|data| data.get_temp(id)).filter(|_| !ui.is_sizing_pass()).unwrap_or_default();
    let field = ui.add(egui::TextEdit::singleline(&mut typed).hint_text("Search").desired_width(f32::INFINITY));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    field.accessible_name("Search nodes").request_focus();
    let wanted = typed.trim().to_lowercase();
    ui.data_mut(|data| data.insert_temp(id, typed));
    if !wanted.is_empty() {
        let rank = |offer: &Offer| {
            let label = offer.label.to_lowercase();
            let is_about = || format!("{} {}", offer.family, offer.help).to_lowercase().contains(&wanted);
            [label == wanted, label.starts_with(&wanted), label.contains(&wanted), is_about()].iter().position(|it| *it)
        };
        offers.retain(|offer| rank(offer).is_some());
        offers.sort_by_cached_key(rank);
    }
    let mut chosen = offers.first().filter(|_| is_entered).map(|offer| offer.value.clone());
    ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (index, offer) in offers.iter().enumerate() {
                if wanted.is_empty() && (index == 0 || offers[index - 1].family != offer.family) {
                    ui.add_space(4.0);
                    widgets::heading(ui, offer.family);
                }
                let response = ui.add(Button::selectable(index == 0 && !wanted.is_empty(), &offer.label).truncate());
                let (help, beside) =
                    (offer.help.replace('`', ""), response.rect.with_min_x(response.rect.left() + 135.0));
                if offer.label.len() <= 18 && ui.is_rect_visible(beside) {
                    widgets::paint_label(ui.painter(), beside, &help, 11.5, widgets::FAINT);
                }
                if response.on_hover_text(help).clicked() {
                    chosen = Some(offer.value.clone());
                }
            }
            if offers.is_empty() {
                ui.weak("Nothing that fits here has that name.");
            }
        });
    });
    chosen.inspect(|_| ui.close())
}
