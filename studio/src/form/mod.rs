//! The inspector. Its controls are made from the schema, so a new field needs no code here.

mod expressions;
mod rows;
mod starters;

use eframe::egui::{Button, Popup, Ui, vec2};
use fwc_compiler::analysis::Dialect;
use fwc_compiler::analysis::forms::{Field, NumberRange, Shape, ShapeId, Shapes, VariantShape};

use self::rows::{Label, Row};
pub use self::starters::starter;
use self::starters::{choose, default_of, names_for, shape_at, spellings};
use crate::edit::Edit;
use crate::graph::{Port, Scope, unit_in};
use crate::tree::{Literal, Step, Tree, field, key, name_of, number, numbers, text, tuple, unused_name};
use crate::widgets::number::NumberField;
use crate::widgets::{self, CONTROL, Icon, choice, color, text_field};
use crate::{colors, parts, ports};

/// Fields that have a row even while they are left out. The others wait behind "more".
const USUAL: &[&str] = &[
    "rate",
    "burst",
    "position",
    "rotation",
    "scale",
    "shape",
    "blend",
    "velocity",
    "update",
    "forces",
    "colliders",
    "size",
    "intensity",
    "parameters",
    "timeline",
    "duration",
    "looping",
    "start",
    "time",
    "ease",
    "min",
    "max",
    "color",
    "inputs",
    "output",
    "trail",
    "reactions",
];
/// These say how a definition is merged and found, which is better read and written as text.
const HIDDEN: &[&str] = &["patch", "was", "custom"];

pub struct Form<'a, 'e> {
    edit: &'e mut Edit<'a>,
    shapes: &'a Shapes,
    /// To the row being made.
    path: Vec<Step>,
    /// Of that row and those around it. Unlike the path, these do not depend on how a node is spelt.
    labels: Vec<String>,
    /// The graph that the row is in.
    scope: Option<Scope<'a>>,
}

/// The controls for the selection.
pub fn show(ui: &mut Ui, edit: &mut Edit) {
    let (library, definition, path) = (edit.library, edit.definition, edit.selection.clone());
    let shapes = library.schema.shapes();
    let shape = library.shape_of(&definition.name.kind).and_then(|top| shape_at(shapes, top, &definition.value, &path));
    let (Some(shape), Some(old)) = (shape, definition.value.at(&path)) else { return };
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut form = Form { edit, shapes, path: path.clone(), labels: Vec::new(), scope: None };
    let mut value = old.clone();
    match (&shapes[choose(shapes, shape, Some(old))], &mut value) {
        (Shape::Struct(fields), value) => form.fields(ui, fields, value),
        (Shape::Enum(variants), value) => form.payload(ui, variants, value),
        _ => {}
    }
    if value != *old {
        edit.value.put(&path, value);
    }
}

impl<'a> Form<'a, '_> {
    fn fields(&mut self, ui: &mut Ui, fields: &'a [Field], group: &mut Literal) {
        let is_graph = fields.iter().any(|field| field.name == "nodes");
        if is_graph {
            self.scope = Scope::new(self.edit.library, &self.edit.definition.value, &self.path);
        }
        // The list of parts has these.
        let is_listed = |name: &str| self.path.is_empty() && parts::GROUPS.iter().any(|(group, _)| *group == name);
        let fields = fields.iter().filter(|it| !HIDDEN.contains(&it.name.as_str()) && !is_listed(&it.name));
        let (groups, plain): (Vec<_>, Vec<_>) = fields.partition(|field| self.is_group(field.shape));
        let is_usual = |field: &Field| {
            let is_rare_here =
                is_graph && field.name == "position" && self.path.last() != Some(&crate::tree::field("spawn"))
                    || field.name == "velocity" && self.path.last() == Some(&crate::tree::field("update"));
            field.required || group.get(&field.name).is_some() || USUAL.contains(&field.name.as_str()) && !is_rare_here
        };
        let ordered: Vec<_> = plain.into_iter().chain(groups).map(|field| (field, is_usual(field))).collect();
        let unusual = ordered.iter().filter(|(_, is_usual)| !is_usual).count();
        let shows_all = self.shows_all(ui);
        let mut has_more = unusual > 0;
        for (field, _) in ordered.into_iter().filter(|(_, is_usual)| shows_all || *is_usual) {
            // Under a heading, it would seem to belong to that.
            if self.labels.is_empty() && self.is_group(field.shape) && std::mem::take(&mut has_more) {
                self.more(ui, unusual);
            }
            let old = group.get(&field.name);
            let mut value = old.cloned();
            let label =
                Label { text: field.name.replace('_', " "), help: &field.description, can_remove: !field.required };
            let default = default_of(self.shapes, field);
            self.inside([crate::tree::field(&field.name)], &label, |form| {
                form.value(ui, &label, field.shape, default, &mut value)
            });
            if value.as_ref() != old {
                let is_emptied = |it: &Literal| {
                    !field.required
                        && it.as_variant().is_none()
                        && self.is_group(field.shape)
                        && it.children().is_empty()
                };
                group.set(&field.name, value.filter(|value| !is_emptied(value)));
            }
        }
        if has_more {
            self.more(ui, unusual);
        }
    }

    /// Whether it has a heading, with rows under it.
    fn is_group(&self, shape: ShapeId) -> bool {
        match self.shapes.only_choice(shape) {
            Shape::Struct(_) | Shape::Map { .. } => true,
            list @ Shape::List { .. } => self.vector(list).is_none(),
            _ => false,
        }
    }

    /// The range of each number, for a list that is a vector.
    fn vector(&self, shape: &'a Shape) -> Option<&'a NumberRange> {
        let Shape::List { length, first, rest, .. } = shape else { return None };
        let Shape::Number(range) = self.shapes.only_choice(*first.first().unwrap_or(rest)) else { return None };
        (*length.end() <= 4).then_some(range)
    }

    fn inside<R>(
        &mut self,
        steps: impl IntoIterator<Item = Step>,
        label: &Label,
        show: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let depth = self.path.len();
        self.path.extend(steps);
        self.labels.push(label.text.clone());
        let result = show(self);
        self.labels.pop();
        self.path.truncate(depth);
        result
    }

    /// The rows for a value of any shape. `slot` is `None` while it is left out.
    fn value(
        &mut self,
        ui: &mut Ui,
        label: &Label,
        allowed: ShapeId,
        default: Option<Literal>,
        slot: &mut Option<Literal>,
    ) {
        let (shapes, shown) = (self.shapes, slot.clone().or(default));
        let chosen = choose(shapes, allowed, shown.as_ref());
        if Some(chosen) == shapes.graph_value {
            let port = self.port(label);
            return self.expression(ui, &port, slot);
        }
        let derived = slot
            .as_ref()
            .and_then(Tree::as_variant)
            .filter(|(name, _)| ["Const", "Times", "Plus", "Edit"].contains(name));
        let is_derived = derived.is_some();
        if self.is_group(chosen) && !is_derived {
            return self.group(ui, label, chosen, slot);
        }
        let range = match &shapes[chosen] {
            Shape::Number(range) => Some(range),
            other => self.vector(other),
        };
        let name = self.labels.join(" ");
        let numbers = range.map(|range| number_field(&name, range, label.help));
        let help = [Some(label.help.replace('`', "")), numbers.and_then(|it| it.describe_range())];
        let Row { mut cell, menu, .. } =
            self.row(ui, label, &help.into_iter().flatten().collect::<Vec<_>>().join("\n"), slot.is_some());
        if slot.is_none() {
            cell.multiply_opacity(0.55);
        }
        let changed = match shown {
            Some(shown) if is_derived => derived_control(&mut cell, &name, &shown),
            Some(shown) => self.control(&mut cell, &name, chosen, numbers, &shown),
            None if matches!(shapes[chosen], Shape::Text { .. } | Shape::Enum(_)) => {
                self.control(&mut cell, &name, chosen, None, &text(""))
            }
            // What it is when left out depends on other fields.
            None if matches!(shapes[chosen], Shape::Bool) => {
                let options = || ["yes", "no"].map(|it| (it.into(), String::new())).into();
                choice(&mut cell, &name, "automatic", options).map(|it| Literal::Bool(it == "yes"))
            }
            None => add_button(&mut cell, &name).then(|| self.starter(chosen)),
        };
        *slot = changed.or(slot.take());
        self.menu(&menu, label, slot, |form, ui, slot| {
            for (spelling, value) in spellings(form.shapes, allowed, slot.as_ref(), || form.starter(chosen)) {
                if ui.button(spelling).clicked() {
                    *slot = Some(value);
                }
            }
        });
        if let (Shape::Enum(variants), Some(value)) = (&shapes[chosen], slot) {
            self.payload(ui, variants, value);
        }
    }

    fn control(
        &self,
        ui: &mut Ui,
        name: &str,
        shape: ShapeId,
        field: Option<NumberField>,
        value: &Literal,
    ) -> Option<Literal> {
        let is_color = self
            .labels
            .iter()
            .any(|label| Port::new(label, "", fwc_compiler::analysis::forms::SocketType::Anything).is_color);
        let is_light = matches!(parts::at(&self.path), Some(("lights", _)));
        match (&self.shapes[shape], value) {
            (Shape::Bool, Literal::Bool(flag)) => {
                let mut flag = *flag;
                ui.checkbox(&mut flag, "").accessible_name(name).changed().then_some(Literal::Bool(flag))
            }
            (Shape::Enum(variants), _) => self.variant_control(ui, name, variants, value),
            _ if let Some(channels) = colors::components(value)
                && (value.as_word().is_some() || is_color && channels.len() >= 3) =>
            {
                color::field(ui, name, value, channels.len() == 4 && !is_light)
            }
            _ if let (Some(field), Some(mut values)) = (field, value.as_numbers()) => {
                let write = if matches!(value, Literal::Tuple(_)) { tuple } else { numbers };
                field.show_all(ui, &mut values, true).then(|| write(&values))
            }
            (Shape::Text { .. }, Literal::Text(written)) => {
                let typed = match names_for(self.edit, shape, &self.path) {
                    Some(names) => {
                        choice(ui, name, written, || names.into_iter().map(|it| (it, String::new())).collect())
                    }
                    None => text_field(ui, name, written),
                };
                typed.map(Literal::Text)
            }
            _ => {
                ui.add(eframe::egui::Label::new(value.inline(Dialect::Ron)).truncate());
                None
            }
        }
    }

    fn variant_control(&self, ui: &mut Ui, name: &str, variants: &[VariantShape], value: &Literal) -> Option<Literal> {
        // Such as `Random(5, 20)` for a count.
        if let ([only], Some((_, inside))) = (variants, value.as_variant())
            && let (Some(mut values), Some(range)) =
                (inside.as_numbers(), only.payload.and_then(|it| self.vector(&self.shapes[it])))
        {
            ui.label(&only.name);
            let is_changed = number_field(name, range, "").show_all(ui, &mut values, false);
            return is_changed.then(|| crate::tree::variant(&only.name, tuple(&values)));
        }
        let options = || variants.iter().map(|it| (it.name.clone(), it.description.replace('`', ""))).collect();
        let chosen = choice(ui, name, ports::title(value), options)?;
        let payload = variants.iter().find(|variant| variant.name == chosen)?.payload.map(|shape| {
            let path = crate::tree::joined(&self.path, [Step::Variant(chosen.clone())]);
            let mut payload = starter(self.edit, shape, &path);
            // An event keeps its emitter and its time.
            if let (Shape::Struct(fields), Some((_, old))) = (&self.shapes[shape], value.as_variant()) {
                for name in ["emitter", "time"].into_iter().filter(|name| fields.iter().any(|it| it.name == *name)) {
                    payload.set(name, old.get(name).or(payload.get(name)).cloned());
                }
            }
            Box::new(payload)
        });
        Some(Literal::Variant(chosen, payload))
    }

    /// The rows for what is inside a variant.
    fn payload(&mut self, ui: &mut Ui, variants: &'a [VariantShape], value: &mut Literal) {
        let Literal::Variant(name, inside) = value else { return };
        let Some(VariantShape { payload: Some(shape), description, .. }) = variants.iter().find(|it| it.name == *name)
        else {
            return;
        };
        let (old, step) = (inside.as_deref().cloned(), Step::Variant(name.clone()));
        let mut new = old.clone();
        match self.shapes.only_choice(*shape) {
            Shape::Struct(fields) => {
                self.path.push(step);
                self.fields(ui, fields, new.get_or_insert(Literal::Fields(Vec::new())));
                self.path.pop();
                new = new.filter(|fields| old.is_some() || !fields.children().is_empty());
            }
            Shape::List { .. } => {}
            _ => {
                let label = Label { text: name.to_lowercase(), help: description, can_remove: false };
                self.inside([step], &label, |form| form.value(ui, &label, *shape, None, &mut new));
            }
        }
        *inside = new.map(Box::new);
    }

    /// A heading, and the fields, items or entries under it.
    fn group(&mut self, ui: &mut Ui, label: &Label, shape: ShapeId, slot: &mut Option<Literal>) {
        let shapes = self.shapes;
        let empty = match &shapes[shape] {
            Shape::Struct(fields) => fields.iter().all(|field| !field.required).then_some(Literal::Fields(Vec::new())),
            Shape::Map { .. } => Some(Literal::Map(Vec::new())),
            _ => Some(Literal::List(Vec::new())),
        };
        let old = slot.clone().or(empty);
        let has_rows =
            old.as_ref().is_some_and(|it| !it.children().is_empty() || matches!(shapes[shape], Shape::Struct(_)));
        let Row { cell, menu, is_open } = self.heading(ui, label, slot.is_some(), has_rows);
        let mut value = old.clone();
        if value.is_none() || !matches!(shapes[shape], Shape::Struct(_)) {
            let area = cell.max_rect().with_min_x(cell.max_rect().right() - CONTROL);
            let add = widgets::icon_button(
                &cell,
                area,
                menu.id.with("add"),
                Icon::Plus,
                &format!("Add to {}", self.labels.join(" ")),
            );
            self.add(&add, label, shape, &mut value);
        }
        match (&shapes[shape], value.as_mut().filter(|_| is_open)) {
            (Shape::Struct(fields), Some(group)) => self.fields(ui, fields, group),
            (Shape::Map { values, .. }, Some(map)) => self.children(ui, label, *values, map),
            (Shape::List { rest, .. }, Some(list)) => self.children(ui, label, *rest, list),
            _ => {}
        }
        if value != old {
            *slot = value;
            self.set_open(ui, true);
        }
        self.menu(&menu, label, slot, |_, _, _| {});
    }

    fn add(&mut self, button: &eframe::egui::Response, label: &Label, shape: ShapeId, value: &mut Option<Literal>) {
        let Some(group) = value else {
            *value = button.clicked().then(|| self.starter(shape));
            return;
        };
        let (inner, step) = match &self.shapes[shape] {
            Shape::Map { values, .. } => {
                (*values, key(&unused_name(singular(&label.text), |name| group.get(name).is_some())))
            }
            Shape::List { length, rest, .. } if group.children().len() < *length.end() => {
                (*rest, Step::Item(group.children().len()))
            }
            _ => return,
        };
        let added = if let Some(parameters) = starters::inner_parameters(self.edit, &self.path) {
            let offered = parameters.into_iter().filter(|(name, _)| group.get(name).is_none());
            let chosen = Popup::menu(button).show(|ui| offered.filter(|(name, _)| ui.button(name).clicked()).last());
            chosen.and_then(|menu| menu.inner).map(|(name, default)| (key(&name), default))
        } else if let (true, Some(scope)) = (Some(inner) == self.shapes.graph_value, &self.scope) {
            let port = Port::of_output(self.path.last().and_then(name_of).unwrap_or_default(), "", "");
            ports::picker_popup(button, scope, &port, None).map(|value| (step, value))
        } else {
            let path = crate::tree::joined(&self.path, [step.clone()]);
            button.clicked().then(|| (step, starter(self.edit, inner, &path)))
        };
        if let Some((step, added)) = added {
            group.put(&[step], added);
        }
    }

    fn children(&mut self, ui: &mut Ui, owner: &Label, shape: ShapeId, group: &mut Literal) {
        let before = group.clone();
        for (step, old) in before.children().into_iter().filter(|(_, value)| **value != Literal::None) {
            let text = match &step {
                Step::Item(index) => format!("{} {}", singular(&owner.text), index + 1),
                named => name_of(named).unwrap_or_default().into(),
            };
            let (label, mut value) = (Label { text, help: owner.help, can_remove: true }, Some(old.clone()));
            self.inside([step.clone()], &label, |form| form.value(ui, &label, shape, None, &mut value));
            match value {
                Some(value) if value == *old => {}
                Some(value) => group.put(&[step], value),
                None => drop(group.remove(&[step])),
            }
        }
    }

    fn starter(&self, shape: ShapeId) -> Literal {
        starter(self.edit, shape, &self.path)
    }

    /// For the graph's value that the path leads to.
    fn port(&self, label: &Label) -> Port {
        let owner = self.path.iter().rfind(|step| matches!(step, Step::Field(_))).unwrap_or(&field("")).clone();
        Port {
            is_required: !label.can_remove,
            ..Port::of_output(name_of(&owner).unwrap_or_default(), &label.text, label.help)
        }
    }
}

fn singular(label: &str) -> &str {
    label.split(' ').next().unwrap_or(label).trim_end_matches('s')
}

fn number_field<'a>(name: &'a str, range: &'a NumberRange, help: &str) -> NumberField<'a> {
    let unit = match range.unit.as_deref() {
        Some(unit) => unit_in(unit),
        None if range.whole => "",
        None => unit_in(help),
    };
    let step = if range.whole { 1.0 } else { 0.001 };
    let least = if range.least.inclusive { range.least.value } else { range.least.value + step };
    let most = if range.most.inclusive { range.most.value } else { range.most.value - step };
    NumberField { name, range: [least, most], unit, is_whole: range.whole }
}

fn add_button(ui: &mut Ui, name: &str) -> bool {
    ui.add(Button::new("Set").min_size(vec2(ui.available_width(), CONTROL))).accessible_name(name).clicked()
}

/// For `Times` and `Plus`, their number. Anything else that is written in terms of another value is only shown.
fn derived_control(ui: &mut Ui, name: &str, value: &Literal) -> Option<Literal> {
    let (operator, inside) = value.as_variant()?;
    let Some(operand) = inside.as_number() else {
        ui.add(eframe::egui::Label::new(value.inline(Dialect::Ron)).truncate());
        return None;
    };
    ui.colored_label(widgets::INHERITED, if operator == "Times" { "inherited ×" } else { "inherited +" });
    let mut operand = [operand];
    NumberField::new(name).show_all(ui, &mut operand, false).then(|| crate::tree::variant(operator, number(operand[0])))
}
