//! Checks on the shape of the code. `imports` looks for loops between modules, `listing` compares the
//! public API with its committed listing, and no argument runs both.

mod imports;
mod listing;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<ExitCode> {
    let faults = match std::env::args().nth(1).as_deref() {
        Some("imports") => imports::check()?,
        Some("listing") => listing::check()?,
        Some(other) => return Err(format!("there is no check named {other:?}; give `imports` or `listing`").into()),
        None => [imports::check()?, listing::check()?].concat(),
    };
    if faults.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    eprintln!("{}", faults.join("\n"));
    Ok(ExitCode::FAILURE)
}
