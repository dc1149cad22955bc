//! Fits a node's worked-out inputs to their sockets and builds it.

use fwc_runtime::effects::format::SurfaceRecord;

use super::{Checker, Pending};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, NOT_FINITE, OUT_OF_RANGE};
use crate::effects::front::budget::MAX_TRIANGLES;
use crate::effects::front::codes::TYPE_MISMATCH;
use crate::effects::front::nodes::{Argument, Build, Call, SocketType, State, Surface, TextureSlot, Value};
use crate::effects::front::syntax::Authored;
use crate::tree::Span;

impl<'s, 'a> Checker<'_, 's, 'a> {
    pub(super) fn build(&mut self, pending: &Pending<'s>) -> Value<'a> {
        let Pending { node, at, .. } = *pending;
        let results = self.results.split_off(self.results.len() - pending.arguments.len());
        let mut arguments = Vec::with_capacity(results.len());
        for (result, &(socket, kind, span)) in results.into_iter().zip(&pending.arguments) {
            let what = || format!("`{}` of {}", node.sockets[socket].name, node.name);
            arguments.push((
                socket,
                match result {
                    Argument::Value(value) => {
                        if node.sockets[socket].is_direction {
                            self.doubt_direction(&value, span, what);
                        }
                        let fitted = self.fit(value, kind, span, what);
                        Argument::Value(self.keep_to(node.sockets[socket].range, fitted, span, what))
                    }
                    other => other,
                },
            ));
        }
        let is_unknown =
            |(_, argument): &(usize, Argument)| matches!(argument, Argument::Value(value) if value.is_unknown());
        let is_sound =
            self.share_width(pending, &mut arguments) && !pending.is_broken && !arguments.iter().any(is_unknown);
        let (true, Build::Code(code)) = (is_sound, &node.build) else { return Value::Unknown };

        let ir = self.context.ir;
        let mut call = Call { ir, context: &mut self.context, node, arguments: &arguments, salt: at.salt, fault: None };
        let value = code(&mut call);
        let (fault, overflowed) = (call.fault, ir.take_overflow());
        if let Some(fault) = fault {
            let mut spans =
                pending.arguments.iter().filter(|(socket, ..)| *socket == fault.socket).map(|&(.., span)| span);
            let finding = self.error(fault.code, spans.nth(fault.nth).unwrap_or(at.written.span()), fault.message);
            finding.label = fault.label;
            finding.help = fault.help;
        } else if overflowed {
            self.error(
                NOT_FINITE,
                at.written.span(),
                format!("{} gives a number too large for a shader, whose numbers end at 3.4e38", node.name),
            );
        } else {
            return value;
        }
        Value::Unknown
    }

    /// Refuses a value with a fixed number outside its socket's range.
    fn keep_to(&mut self, [least, most]: [f32; 2], value: Value<'a>, at: Span, what: impl Fn() -> String) -> Value<'a> {
        let is_outside = |number: &f32| !(least..=most).contains(number);
        let outside = value.numbers().and_then(|numbers| numbers.iter().filter_map(|it| it.known()).find(is_outside));
        let Some(number) = outside else { return value };
        let bound = if number < least { format!("at least {least}") } else { format!("at most {most}") };
        self.error(OUT_OF_RANGE, at, format!("{} must be {bound}, but is {number}", what()));
        Value::Unknown
    }

    /// Widens floats to the width of the node's vectors. Returns whether those agree.
    fn share_width(&mut self, pending: &Pending<'s>, arguments: &mut [(usize, Argument<'a>)]) -> bool {
        let mut shared: Vec<(&mut Value<'a>, usize, Span)> = Vec::new();
        for ((_, argument), &(_, kind, span)) in arguments.iter_mut().zip(&pending.arguments) {
            if let (SocketType::Shared, Argument::Value(value)) = (kind, argument)
                && let Some(numbers) = value.numbers()
            {
                shared.push((value, numbers.len(), span));
            }
        }
        let Some(first) = shared.iter().find(|(_, width, _)| *width > 1) else { return true };
        if let Some(other) = shared.iter().find(|(_, width, _)| ![1, first.1].contains(width)) {
            let message =
                format!("{} cannot mix {} with {}", pending.node.name, first.0.describe(), other.0.describe());
            self.error(TYPE_MISMATCH, other.2, message)
                .label(format!("this is {}", other.0.describe()))
                .also(first.2, format!("this is {}", first.0.describe()))
                .help("take components with Split or \"name.xy\", or add some with a list");
            return false;
        }
        let width = first.1;
        for (value, ..) in shared {
            *value = value.numbers().map_or(Value::Unknown, |numbers| numbers.to_width(width).into());
        }
        true
    }

    pub(super) fn read_attribute(&mut self, written: Authored<'s>) {
        match self.name(written, || "Attribute".to_owned()) {
            Some(name) => self.read_state(&State::Attribute(name.to_owned()), written.span()),
            None => self.give(Value::Unknown),
        }
    }

    pub(super) fn texture(&mut self, id: &str, at: Span, region: Option<Authored<'s>>) -> Option<Argument<'a>> {
        let found = self.library.texture(id, at).and_then(|info| match region {
            Some(region) => Some((info, Some(self.library.region(id, region.word()?, region.at)?))),
            None => Some((info, None)),
        });
        self.has_failed |= found.is_none();
        let (info, region) = found?;
        let textures = &mut self.context.textures;
        let slot = textures.iter().position(|used| used.link == info.link).unwrap_or_else(|| {
            textures.push(info);
            textures.len() - 1
        });
        let region = region.map(|region| self.context.ir.numbers(&region));
        Some(Argument::Texture(TextureSlot { slot: slot as u16, region }))
    }

    pub(super) fn surface(&mut self, id: &'s str, at: Span) -> Option<Argument<'a>> {
        if let Some(&surface) = self.surfaces.get(id) {
            return Some(Argument::Surface(surface));
        }
        let found = self.library.mesh(id, at);
        self.has_failed |= found.is_none();
        let mesh = found?;
        self.triangles += mesh.triangles.len().max(mesh.vertices.len() / 3);
        let total = self.triangles;
        if total > MAX_TRIANGLES {
            self.has_given_up = true;
            self.error(
                LIMIT_EXCEEDED,
                at,
                format!("an emitter can spawn on {MAX_TRIANGLES} triangles, but this makes {total}"),
            )
            .help("spawn on a simpler copy of the model");
            return None;
        }
        let Some(surface) = Surface::bake(&mesh, &mut self.table) else {
            self.error(OUT_OF_RANGE, at, format!("the model {id:?} has no surface to spawn on"));
            return None;
        };
        self.surfaces.insert(id, surface);
        self.first_surface.get_or_insert(SurfaceRecord { model: mesh.link, vertices: mesh.vertices.len() as u32 });
        Some(Argument::Surface(surface))
    }
}
