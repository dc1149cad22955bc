//! The `gameplay` benchmarks.

mod combat;
mod loot;
mod missions;

fn main() {
    combat::run();
    loot::run();
    missions::run();
}
