//! The `--input ID=VALUE` option.

use std::str::FromStr;

use fwc_runtime::loot::LootInput;
use fwc_runtime::{Bundle, Handle};

use crate::bundle_file;
use crate::failure::Outcome;

#[derive(Clone)]
pub struct InputArg {
    pub id: String,
    pub value: f64,
}

impl FromStr for InputArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (id, value) = text.rsplit_once('=').ok_or("write an input's id, `=` and a number, as in luck=2")?;
        match value.trim().parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(Self { id: id.into(), value }),
            _ => Err(format!("{value:?} is not a number")),
        }
    }
}

/// A roll clamps a value to its input's range in silence. This warns, because an answer for another value would mislead.
pub fn resolve(bundle: &Bundle, args: &[InputArg]) -> Outcome<Vec<(Handle<LootInput>, f64)>> {
    let mut inputs = Vec::new();
    for InputArg { id, value } in args {
        let input: LootInput = bundle_file::find(bundle, id)?;
        let clamped = value.clamp(input.min().unwrap_or(f64::MIN), input.max().unwrap_or(f64::MAX));
        if clamped != *value {
            warning!("{value} is outside the range of {id:?}, so it counts as {clamped}");
        }
        inputs.push((input.handle(), clamped));
    }
    Ok(inputs)
}
