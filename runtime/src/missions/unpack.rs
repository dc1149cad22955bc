//! Records back out of a bundle, for tools that reason about them as the compiler does.

use rkyv::rancor::{Panic, ResultExt, Strategy};
use rkyv::{Archived, Deserialize};

use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::{Bundle, Handle};

/// The record of a definition in `bundle`.
pub fn unpack<K: Stored>(bundle: &Bundle, handle: Handle<K>) -> K::Record
where
    Archived<K::Record>: Deserialize<K::Record, Strategy<(), Panic>>,
{
    rkyv::api::deserialize_using(bundle.record::<K>(Link::new(handle.index())), &mut ()).always_ok()
}

/// The id that a link in one of `bundle`'s records leads to.
pub fn id<K: Stored>(bundle: &Bundle, link: Link<K>) -> &str {
    bundle.id_of(link)
}
