//! Warns of values that fit their input, but follow a habit from another tool.

use super::Checker;
use crate::effects::front::codes::DOUBTFUL_VALUE;
use crate::effects::front::nodes::Value;
use crate::tree::Span;

impl<'a> Checker<'_, '_, 'a> {
    /// Such as `Gravity(9.8)`, which pulls along a diagonal.
    pub(super) fn doubt_direction(&mut self, value: &Value<'a>, at: Span, what: impl Fn() -> String) {
        if let Some(&[number]) = value.numbers().and_then(|numbers| numbers.known()).as_deref()
            && number != 0.0
        {
            let message = format!("{} has a direction, and one number means [{number}, {number}, {number}]", what());
            let size = number.abs();
            self.library
                .warning(DOUBTFUL_VALUE, at, message)
                .help(format!("write all three: [0, {size}, 0] is up, and [0, -{size}, 0] is down"));
        }
    }

    /// Once a graph, since the same colour passes through node after node.
    pub(super) fn doubt_color(&mut self, value: &Value<'a>, at: Span) {
        let parts = value.numbers().into_iter().flat_map(|numbers| (0..numbers.len()).map(move |nth| numbers[nth]));
        if !self.has_doubted_color && parts.filter_map(|part| part.known()).reduce(f32::max) == Some(255.0) {
            self.has_doubted_color = true;
            self.library
                .warning(DOUBTFUL_VALUE, at, "this colour reaches 255, but white is 1".to_owned())
                .help("write a picker's colour as text, such as \"#ff8000\"");
        }
    }
}
