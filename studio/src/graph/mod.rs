//! Node graphs as the editor sees them, with no drawing.
//!
//! A graph is written as nested values, in several spellings. This module makes all of them one thing: a value has
//! [`Input`]s, each of which is a [`Port`] that may hold another value. The inspector, the canvas and the gizmos all
//! walk that, and change it through an [`Address`].

mod call;
mod inputs;
pub mod offers;
mod port;
mod scope;
mod types;
pub mod wiring;

pub use call::Call;
pub use inputs::{Address, Input, Slot, get, set, set_input};
pub use port::{Names, Port, unit_in};
pub use scope::Scope;
pub use types::Type;
