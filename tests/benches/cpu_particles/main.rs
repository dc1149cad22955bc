//! The `cpu_particles` benchmarks.

fn main() {}
