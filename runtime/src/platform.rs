//! What a bundle was built for.

use rkyv::{Archive, Serialize};

use crate::Bundle;
use crate::bundle::verify::{Verified, Verifier, Verify};

/// A family of devices that a bundle can be built for, to make it smaller. It still plays on any other device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Platform {
    /// Windows, Linux and macOS.
    Desktop,
    /// Android and iOS.
    Mobile,
    /// Browsers, with WebGPU or WebGL 2.
    Web,
}

impl Platform {
    /// Every platform.
    pub const ALL: &[Self] = &[Self::Desktop, Self::Mobile, Self::Web];

    /// Its name in `fwc build --platform`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Desktop => "desktop",
            Self::Mobile => "mobile",
            Self::Web => "web",
        }
    }
}

/// Version 2 of the `build.platform` section.
#[derive(Archive, Serialize)]
pub struct PlatformRecord {
    /// As [`Platform::name`].
    pub name: String,
}

impl Verify for ArchivedPlatformRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

side_section! {
    /// The platform, if the build was given one.
    BuiltFor { section: "build.platform", data: PlatformRecord, version: 2 }
}

impl Bundle {
    /// The platform that it was built for, if any.
    pub fn platform(&self) -> Option<Platform> {
        let record = self.shared::<BuiltFor>()?;
        Platform::ALL.iter().copied().find(|platform| record.name == platform.name())
    }
}
