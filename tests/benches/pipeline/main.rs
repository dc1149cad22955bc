//! The `pipeline` benchmarks.

fn main() {}
