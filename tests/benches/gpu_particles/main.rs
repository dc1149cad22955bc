//! The `gpu_particles` benchmarks.

fn main() {}
