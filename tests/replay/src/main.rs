//! Plays every frozen game and today's sample, and prints what happened. Every platform must print the same.

mod particles;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../src/playthrough/mod.rs"]
mod playthrough;

use std::error::Error;
use std::io::Read;

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::cpu::Kernel;
use playthrough::PARTS;
use playthrough::record::{facts, facts_from_save, save_files};
use twox_hash::XxHash3_64;

struct Game {
    name: &'static str,
    /// A frozen one is compressed.
    bundle: &'static [u8],
    /// Each file's name and bytes.
    saves: &'static [(&'static str, &'static [u8])],
    kernels: Option<&'static [Kernel]>,
}

const GAMES: &[Game] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

fn main() {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    assert!(GAMES.iter().any(|game| game.name == "today"), "FWC_MODULE was not set; tests/platforms builds this");
    for game in GAMES {
        play(game, |line| print(&format!("{}: {line}", game.name))).unwrap();
    }
}

fn play(game: &Game, say: impl Fn(&str)) -> Result<(), Box<dyn Error>> {
    let mut bytes = game.bundle.to_vec();
    if game.bundle.starts_with(b"LZIP") {
        bytes.clear();
        lzma_rust2::LzipReader::new(game.bundle).read_to_end(&mut bytes)?;
    }
    let bundle = Bundle::open(bytes)?;
    facts(&bundle).iter().for_each(|fact| say(fact));

    for part in PARTS {
        // Facts are rounded for people. A save has every bit.
        let mut session = (part.start)(&bundle);
        session.play(0..300);
        for (format, file) in save_files(part) {
            say(&format!("{file} after 30 s has the hash {:016x}", XxHash3_64::oneshot(&session.save(format))));
            if let Some((_, save)) = game.saves.iter().find(|(name, _)| *name == file) {
                let mut restored = (part.restore)(&bundle, format, save)?;
                facts_from_save(&mut *restored).iter().for_each(|fact| say(&format!("from {file}, {fact}")));
            }
        }
    }
    if let Some(kernels) = game.kernels {
        for effect in bundle.all::<Effect>() {
            say(&particles::play(&bundle, kernels, &effect)?);
        }
    }
    Ok(())
}

#[cfg(not(target_family = "wasm"))]
fn print(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
fn print(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn print_line(start: *const u8, length: usize);
    }
    // SAFETY: `wasm.mjs` only reads these bytes, and keeps nothing.
    unsafe { print_line(line.as_ptr(), line.len()) }
}
