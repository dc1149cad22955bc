//! What stands in for the commands that need a window or a GPU, in a build without the `graphics` feature.

use std::ffi::OsString;

pub use self::{Args as EditArgs, run as edit};
use crate::failure::{Failure, Outcome};

const ADVICE: &str = "this fwc was installed without graphics; install it again without `--no-default-features`";

/// Not in this build, which was installed without graphics
#[derive(clap::Args)]
pub struct Args {
    /// Whatever the real command takes, so that its options are not reported as the mistake
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    ignored: Vec<OsString>,
}

pub fn run(_: &Args) -> Outcome {
    Err(Failure::call(ADVICE))
}

pub fn add_pictures(_: &fwc_runtime::Bundle, _: &mut [serde_json::Value; 2]) -> Outcome {
    Err(Failure::call(ADVICE))
}
