//! Daily routines, the people who keep them, and stations.

mod needs;
mod places;
mod populations;
mod routines;
mod stations;

pub use needs::NeedDef;
pub use places::PlaceDef;
pub use populations::PopulationDef;
pub use routines::{RoutineDef, StopDef, TimeOfDay};
pub use stations::StationDef;
