//! What each fuzz target does with one input. `tests/fuzz` drives these with libFuzzer, and the suite with a seed.

mod forged_bundles;
mod mutate;
mod saves;
mod sources;

pub use forged_bundles::ForgedBundles;
use fwc_runtime::Rng;
pub use saves::Saves;
pub use sources::Sources;

/// Something that must stand any input. Its seeds come from the sample game.
pub trait Target {
    /// Inputs that are accepted, or nearly.
    fn seeds(&self) -> Vec<Vec<u8>>;
    /// Makes one change of a sort that gets past the first checks.
    fn mutate(&self, input: &mut Vec<u8>, rng: &mut Rng);
    /// Whether the input was accepted, and so played. A panic is a finding.
    fn run(&mut self, input: &[u8]) -> bool;
}

/// Plays a part, and gives the bundle to the compiler's tools for that part too.
fn exercise(part: &crate::playthrough::Part, bundle: &fwc_runtime::Bundle) -> Result<(), Box<dyn std::error::Error>> {
    if part.name == "missions" {
        let route = |mission| fwc_compiler::campaign::Planner::new(bundle).route(mission);
        std::hint::black_box(bundle.handles().last().map(route));
    }
    part.exercise(bundle)
}
