//! `fwc completions`.

use clap_complete::Shell;

use crate::failure::Outcome;

/// Print the script that teaches a shell to complete fwc's commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fwc completions bash > ~/.local/share/bash-completion/completions/fwc
  fwc completions zsh > ~/.zfunc/_fwc
  fwc completions fish > ~/.config/fish/completions/fwc.fish
  fwc completions powershell >> $PROFILE")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "fwc", &mut script);
    say!("{}", String::from_utf8_lossy(&script).trim_end())
}
