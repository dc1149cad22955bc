//! Why a command failed, which decides its exit status.

use std::fmt::Display;
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    status: u8,
    message: String,
}

impl Failure {
    /// The content or the bundle is at fault.
    pub fn content(message: impl Display) -> Self {
        Self { status: 1, message: message.to_string() }
    }

    /// The call is at fault, or the machine that it was made on.
    pub fn call(message: impl Display) -> Self {
        Self { status: 2, message: message.to_string() }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(self.status)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

/// Ids from the command line go through `bundle_file::find`, so what is left is the bundle's fault.
impl From<fwc_runtime::Error> for Failure {
    fn from(error: fwc_runtime::Error) -> Self {
        Self::content(error)
    }
}
