//! The `gameplay` benchmarks.

mod combat;
mod loot;
mod missions;
mod residents;
mod squads;

fn main() {
    combat::run();
    loot::run();
    missions::run();
    squads::run();
    residents::run();
}
