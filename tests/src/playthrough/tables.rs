use fwc_runtime::combat::Weapon;
use fwc_runtime::constants::Constant;
use fwc_runtime::locales::Locale;
use fwc_runtime::loot::GearCatalog;
use fwc_runtime::tables::format::Form;
use fwc_runtime::tables::{Table, Value};
use fwc_runtime::{Bundle, Error, Kind, Rng};

use super::{Facts, Part, Player, every, list};

pub const PART: Part = Part::new::<()>("tables", &[Table::NAME, Constant::NAME], survey);

fn survey(bundle: &Bundle, facts: &mut Facts) {
    for table in every::<Table>(bundle, facts) {
        for row in table.rows() {
            let is_found = table.lookup(row.id()).is_ok_and(|found| found == row);
            fact!(facts, "row {} of {}{}: {}", row.id(), table.id(), if is_found { "" } else { " (lost)" }, spell(row));
        }
    }
    for constant in every::<Constant>(bundle, facts) {
        fact!(facts, "constant {} is {}", constant.id(), constant.value());
    }
    for locale in Locale::all(bundle) {
        let names = bundle.all::<Weapon>().map(|weapon| locale.name(&weapon).to_owned());
        let gear = bundle.all::<GearCatalog>().map(|catalog| catalog.roll(1, &mut Rng::from_seed(1)));
        let names = names.chain(gear.map(|gear| locale.gear_name(&gear).to_string()));
        fact!(facts, "{:?} translates {:.2} of the texts: {}", locale.tag(), locale.coverage(), list(names));
    }
}

fn spell(value: Value) -> String {
    match value.form() {
        Form::Absent => "none".into(),
        Form::Bool(flag) => flag.to_string(),
        Form::Whole(whole) => whole.to_string(),
        Form::Number(number) => number.to_string(),
        Form::Text(text) => text.into(),
        Form::Definition { kind, index } => format!("{kind}[{index}]"),
        Form::Curve(curve) => format!("{:.3} at 0.5", curve.sample(0.5)),
        Form::Gradient(gradient) => format!("{:.3?} at 0.5", gradient.sample(0.5)),
        Form::List(items) => format!("[{}]", list(items.iter().map(spell))),
        Form::Named(fields) => {
            format!("({})", list(fields.into_iter().map(|(name, field)| format!("{name} {}", spell(field)))))
        }
    }
}

/// Tables have no state.
impl Player for () {
    type Save = ();

    fn new(_: &Bundle) {}
    fn frame(&mut self, _: u32) {}
    fn report(&self, _: &mut Facts) {}
    fn snapshot(&self) {}

    fn restore(_: &Bundle, (): ()) -> Result<(), Error> {
        Ok(())
    }
}
