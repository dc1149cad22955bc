//! `fwc query`. Each answer comes from the runtime, so it is what the game will do.

mod blast;
mod damage;
mod fight;
mod odds;
mod path;
mod ttk;
mod xp;

pub use damage::amount;
pub use odds::{label as drop_label, percent};

use crate::failure::Outcome;

/// Ask a bundle a designer's question
#[derive(clap::Subcommand)]
pub enum Query {
    Damage(damage::Args),
    Ttk(ttk::Args),
    Blast(blast::Args),
    Odds(odds::Args),
    Xp(xp::Args),
    Path(path::Args),
}

impl Query {
    pub fn run(&self) -> Outcome {
        match self {
            Self::Damage(args) => damage::run(args),
            Self::Ttk(args) => ttk::run(args),
            Self::Blast(args) => blast::run(args),
            Self::Odds(args) => odds::run(args),
            Self::Xp(args) => xp::run(args),
            Self::Path(args) => path::run(args),
        }
    }
}
