//! Texts in the player's language.
//!
//! The compiler reads the `*.po` files of a game's content into its bundle. Definitions still give their texts as
//! they are written, and a [`Locale`] gives the same texts translated. So changing the language means making another
//! `Locale`, and no state needs to be told.
//!
//! ```no_run
//! use fwc_runtime::Bundle;
//! use fwc_runtime::combat::Weapon;
//! use fwc_runtime::locales::Locale;
//!
//! let bundle = Bundle::open(std::fs::read("build/content.fwb")?)?;
//! let rifle: Weapon = bundle.lookup("rifle")?;
//! let locale = Locale::new(&bundle, "de-AT");
//! println!("{}", locale.name(&rifle));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod format;
mod gear_names;
mod locale;
mod texts;

pub use locale::Locale;
pub use texts::{HasDescription, HasName, HasText};

side_section! {
    /// Every locale's translations.
    Translations { section: "texts.locales", data: format::Locales, version: 2 }
}
