//! A shooting range that embeds `fwc-runtime`. Read `game.rs` first, then `show.rs` and `window/picture.rs`.

mod crew;
mod game;
mod reload;
mod script;
mod show;
#[cfg(test)]
mod tests;
mod walls;
mod window;

/// The sample game's bundle and typed names, from `build.rs`.
mod content {
    include!(concat!(env!("OUT_DIR"), "/content.rs"));
}

use std::process::ExitCode;

use fwc_runtime::Bundle;

use crate::game::Game;
use crate::reload::BundleFile;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const USAGE: &str = "the range is run in one of these ways:
  range                 plays the built-in content
  range FILE.fwb        plays that bundle, and swaps in each rebuild of it
  range --script FILE   plays scripted input with no window, and prints the state that it ends in";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result {
    let bundle = Bundle::open(content::BUNDLE)?;
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => window::open(Game::new(&bundle)?, None),
        [path] if !path.to_string_lossy().starts_with('-') => {
            let mut file = BundleFile::new(path.into());
            window::open(Game::new(&file.open()?)?, Some(file))
        }
        [flag, path] if flag == "--script" => {
            let text = std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
            let mut game = Game::new(&bundle)?;
            script::play(&text, &mut game, |_| {})?;
            print!("{}", script::state(&game)?);
            Ok(())
        }
        _ => Err(USAGE.into()),
    }
}
