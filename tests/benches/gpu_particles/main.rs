//! The `gpu_particles` benchmarks: whole frames at 1280x720, with the GPU waited for, beside bevy_hanabi.

mod ours;
mod peer;

use fwc_tests::timing::{is_wanted, print_case};

use ours::Scene;

/// The two take turns, since a shared machine's speed drifts. Each keeps its best turn's median frame.
const TURNS: usize = 3;
const FRAMES: usize = 40;

/// One turn's result.
#[derive(Clone, Copy)]
struct Frames {
    median_ns: f64,
    lit_pixels: f64,
}

fn main() {
    for (case, name, instances) in [("fountain_vs_hanabi", "fountain", 1), ("swarm_vs_hanabi", "swarm", 1000)] {
        if is_wanted(case) {
            let (program, mut scene) = (peer::program(), Scene::new(instances));
            let empty = (0..TURNS).map(|_| peer::run(&program, "empty").median_ns).fold(f64::INFINITY, f64::min);
            let [ours, peer] = take_turns(|| scene.measure(name), || peer::run(&program, name));
            let ratio = ours.lit_pixels / peer.lit_pixels;
            assert!(
                (0.95..1.05).contains(&ratio),
                "{case}: fwc lit {} pixels and the peer {}",
                ours.lit_pixels,
                peer.lit_pixels
            );
            eprintln!(
                "{case}: fwc lit {} pixels and the peer {}, on {}",
                ours.lit_pixels,
                peer.lit_pixels,
                scene.adapter()
            );
            print_case(case, ours.median_ns, peer.median_ns - empty);
        }
    }
    if is_wanted("swarm_vs_single") {
        let (mut swarm, mut single) = (Scene::new(1000), Scene::new(1));
        let [swarm, single] = take_turns(|| swarm.measure("swarm"), || single.measure("fountain"));
        print_case("swarm_vs_single", swarm.median_ns, single.median_ns);
    }
}

fn take_turns(mut ours: impl FnMut() -> Frames, mut baseline: impl FnMut() -> Frames) -> [Frames; 2] {
    let turns: Vec<_> = (0..TURNS).map(|_| [ours(), baseline()]).collect();
    [0, 1].map(|side| turns.iter().map(|turn| turn[side]).min_by(|a, b| a.median_ns.total_cmp(&b.median_ns)).unwrap())
}
