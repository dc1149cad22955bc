//! A graph's values in the inspector: each node is a row, with its inputs under it.

use eframe::egui::{Ui, vec2};
use fwc_compiler::analysis::DefinitionName;

use super::Form;
use super::rows::{Label, Row};
use crate::colors;
use crate::edit::Command;
use crate::graph::{Input, Port, set_input};
use crate::library::SUBGRAPHS;
use crate::ports::{self, Ramp};
use crate::tree::{Literal, Tree};
use crate::widgets::{self, CONTROL, Icon};

impl Form<'_, '_> {
    pub(super) fn expression(&mut self, ui: &mut Ui, port: &Port, slot: &mut Option<Literal>) {
        let Some(scope) = &self.scope else { return };
        let (name, old) = (self.labels.join(" "), slot.clone());
        if let Some(ramp) = Ramp::read(port, old.as_ref()) {
            let rect = self.allocate(ui, self.labels.len() - 1, ramp.height() + 4.0).shrink2(vec2(0.0, 2.0));
            *slot = Some(ramp.show(ui, rect, self.id(), port, &name));
            return;
        }
        let label = Label { text: port.label.replace('_', " "), help: &port.help, can_remove: !port.is_required };
        let Row { mut cell, menu, .. } = self.row(ui, &label, &ports::help(port), old.is_some());
        let mut inputs = old.iter().flat_map(|value| scope.inputs(port, value)).collect::<Vec<_>>();
        let usual: Vec<_> = (0..inputs.len()).map(|index| ports::is_usual(&inputs, index)).collect();
        let shows_all = self.shows_all(ui);

        // Whether a value is a node or plain, one button changes what it is.
        let is_plain = old
            .as_ref()
            .or(port.default.as_ref())
            .is_some_and(|it| colors::components(it).is_some() || matches!(it, Literal::Bool(_)));
        let extra = cell.max_rect().with_min_x(cell.max_rect().right() - CONTROL + 2.0);
        let mut changed = None;
        if is_plain && port.takes_wires() {
            let button =
                widgets::icon_button(&cell, extra, self.id().with("node"), Icon::Node, &format!("Node for {name}"));
            let button = button.on_hover_text("Make it random, a curve or another node");
            changed = ports::picker_popup(&button, scope, port, old.as_ref());
        } else if usual.contains(&false) {
            let icon = if shows_all { Icon::Minus } else { Icon::Plus };
            let button = widgets::icon_button(&cell, extra, self.id().with("node"), icon, &format!("More of {name}"));
            if button.on_hover_text(if shows_all { "Hide the unused inputs" } else { "Show all its inputs" }).clicked()
            {
                self.toggle_all(ui);
            }
        }
        cell.set_max_width(cell.max_rect().width() - CONTROL);

        let typed = if !shows_all && ports::random_limits(old.as_ref()).is_some() {
            inputs.clear();
            ports::random_control(&mut cell, scope, port, old.as_ref(), &name)
        } else {
            ports::control(&mut cell, scope, port, old.as_ref(), &name)
        };
        let subgraph = old.as_ref().and_then(|it| scope.call(it)).filter(|call| call.node.name == "Subgraph");
        let subgraph = subgraph.and_then(|call| Some(call.input("id")?.as_word()?.to_owned()));

        for (Input { slot: place, port, value: old, steps }, _) in
            inputs.into_iter().zip(usual).filter(|(_, it)| shows_all || *it)
        {
            let (label, mut value) = (Label { text: port.label.clone(), help: "", can_remove: false }, old.clone());
            self.inside(steps, &label, |form| form.expression(ui, &port, &mut value));
            if let (true, Some(owner)) = (value != old, slot.as_mut()) {
                set_input(owner, &place, value);
            }
        }
        *slot = changed.or(typed).or(slot.take());
        self.menu(&menu, &label, slot, |form, ui, _| {
            if let Some(id) = subgraph.filter(|_| ui.button("Open subgraph").clicked()) {
                form.edit.commands.push(Command::Show(DefinitionName { kind: SUBGRAPHS.into(), id }));
            }
        });
    }
}
