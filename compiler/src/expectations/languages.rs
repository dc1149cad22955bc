//! How much of the game is translated.

use fwc_runtime::locales::Locale;

use super::BAD_EXPECTATION;
use super::figure::{Gauge, Reading};

impl Gauge<'_, '_> {
    pub fn coverage(&mut self, named: Option<&str>) -> Option<Vec<Reading>> {
        let all: Vec<_> = Locale::all(self.bundle).collect();
        let is_wanted = |tag: &str| named.is_none_or(|named| named.replace('_', "-").eq_ignore_ascii_case(tag));
        let mut readings = Vec::new();
        for locale in &all {
            if let Some(tag) = locale.tag().filter(|tag| is_wanted(tag)) {
                readings.push(Reading::new(format!("the coverage of {tag:?}"), locale.coverage(), None));
            }
        }
        if let (Some(named), []) = (named, &readings[..]) {
            self.cx
                .error(BAD_EXPECTATION, self.at.field("locale"), format!("no PO file is for the locale {named:?}"))
                .suggest(named, all.iter().filter_map(Locale::tag));
            return None;
        }
        Some(readings)
    }
}
