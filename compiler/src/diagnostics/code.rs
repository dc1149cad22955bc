//! Stable names for the kinds of mistake.

/// One kind of mistake. Its name never changes, so scripts and `allow` lists can rely on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// As diagnostics show it: `"unknown-field"`.
    pub name: &'static str,
    /// What it means and how to fix it, in Markdown.
    pub explanation: &'static str,
}

/// Declares codes, and `CODES`, the list of them. Each one's doc comment is its explanation.
macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $constant:ident = $name:literal;)*) => {
        $(
            $(#[doc = $doc])+
            pub const $constant: $crate::diagnostics::Code = $crate::diagnostics::Code { name: $name, explanation: concat!($($doc),+).trim_ascii() };
        )*
        pub const CODES: &[$crate::diagnostics::Code] = &[$($constant),*];
    };
}
