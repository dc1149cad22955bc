//! Numbers with a unit and a range. Every range is finite, so sums and products of a few of them
//! are too. A field can narrow one with `#[schemars(range(min = .., max = ..))]`.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident { $($key:literal: $value:expr),* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Deserialize, Serialize)]
        #[serde(transparent)]
        pub struct $name(pub f64);

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "number", $($key: $value),* })
            }
        }
    )*};
}

const BILLION: i64 = 1_000_000_000;

units! {
    /// A time of zero or more.
    Seconds { "minimum": 0, "maximum": BILLION, "x-unit": "seconds" }
    /// A time of at least one microsecond, the step of every clock.
    PositiveSeconds { "minimum": 1e-6, "maximum": BILLION, "x-unit": "seconds" }
    /// A length of zero or more.
    Metres { "minimum": 0, "maximum": BILLION, "x-unit": "metres" }
    /// A length above zero.
    PositiveMetres { "exclusiveMinimum": 0, "maximum": BILLION, "x-unit": "metres" }
    /// A position along one axis.
    Coordinate { "minimum": -BILLION, "maximum": BILLION, "x-unit": "metres" }
    /// An angle of up to one turn either way.
    Degrees { "minimum": -360, "maximum": 360, "x-unit": "degrees" }
    /// A chance, or a share of a whole.
    Probability { "minimum": 0, "maximum": 1 }
    /// A multiplier or an amount of zero or more.
    NonNegative { "minimum": 0, "maximum": BILLION }
    /// A multiplier of up to a thousand.
    Scale { "minimum": 0, "maximum": 1000 }
    /// A weight, rate or amount above zero.
    Positive { "exclusiveMinimum": 0, "maximum": BILLION }
    /// An amount of either sign.
    Signed { "minimum": -BILLION, "maximum": BILLION }
}
