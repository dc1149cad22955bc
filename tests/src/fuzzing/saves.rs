//! An input is a byte that chooses a part and a format, then a save.

use fwc_runtime::{Bundle, Rng};

use super::{Target, mutate};
use crate::playthrough::{Format, PARTS, Part};

/// A corrupt save is refused, or plays on and can be saved again.
pub struct Saves(Bundle);

impl Saves {
    /// Restores into the sample game.
    pub fn of_sample_game() -> Self {
        Self(crate::sample_game().bundle().unwrap().clone())
    }
}

fn chosen(choice: u8) -> (&'static Part, Format) {
    (&PARTS[usize::from(choice / 2) % PARTS.len()], [Format::Postcard, Format::Json][usize::from(choice % 2)])
}

impl Target for Saves {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let mut seeds = Vec::new();
        for choice in 0..2 * PARTS.len() as u8 {
            let (part, format) = chosen(choice);
            let mut session = (part.start)(&self.0);
            let has_state = !session.save(Format::Postcard).is_empty();
            for frames in [0..5, 5..34, 34..61, 61..130].into_iter().filter(|_| has_state) {
                session.play(frames);
                seeds.push([vec![choice], session.save(format)].concat());
            }
        }
        seeds
    }

    fn mutate(&self, input: &mut Vec<u8>, rng: &mut Rng) {
        match input.first().map(|choice| chosen(*choice).1) {
            Some(Format::Json) => {
                let mut save = input.split_off(1);
                mutate::text(&mut save, rng);
                input.append(&mut save);
            }
            Some(Format::Postcard) => {
                // Nothing in it is aligned.
                let end = input.len().saturating_sub(rng.below(8) as usize).max(1);
                mutate::binary(&mut input[1..end], rng);
            }
            None => {}
        }
    }

    fn run(&mut self, input: &[u8]) -> bool {
        let Some((&choice, save)) = input.split_first() else { return false };
        let (part, format) = chosen(choice);
        let Ok(mut session) = (part.restore)(&self.0, format, save) else { return false };
        session.facts();
        session.play(25..41);
        part.carry_on(&*session, &self.0, 41).unwrap();
        true
    }
}
