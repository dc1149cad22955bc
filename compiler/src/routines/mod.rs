//! Daily routines, the people who keep them, and stations.

mod needs;
mod places;
mod populations;
mod routines;
mod stations;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<needs::Needs>(),
        row::<places::Places>(),
        row::<routines::Routines>(),
        row::<populations::Populations>(),
        row::<stations::Stations>(),
    ],
    codes: &[routines::CODES, stations::CODES],
};
