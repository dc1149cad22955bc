//! The `gpu_particles` benchmarks: whole frames at 1280x720, with the GPU waited for, beside bevy_hanabi.

mod loading;
mod numbers;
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
    /// The mean over half a second, since the smallest fountains pulse at that interval.
    lit_pixels: f64,
}

/// Each case, the peer's name for its scene, its instances, and the living particles of each.
const CASES: [(&str, &str, u32, u32); 3] = [
    ("fountain_vs_hanabi", "fountain", 1, 100_000),
    ("swarm_vs_hanabi", "swarm", 1000, 100),
    ("instances_vs_hanabi", "instances", 1000, 4),
];

fn main() {
    for (case, name, instances, live) in CASES {
        if is_wanted(case) {
            let (program, mut scene, mut empty) = (peer::program(), Scene::new(instances, live), Scene::new(0, live));
            // Neither side is charged for a frame with no effects in it.
            let [our_empty, peer_empty] = take_turns(|| empty.measure("empty"), || peer::run(&program, "empty"));
            let [ours, peer] = take_turns(|| scene.measure(name), || peer::run(&program, name));
            let ratio = ours.lit_pixels / peer.lit_pixels;
            assert!(
                (0.95..1.05).contains(&ratio),
                "{case}: fwc lit {:.0} pixels and the peer {:.0}",
                ours.lit_pixels,
                peer.lit_pixels
            );
            eprintln!(
                "{case}: fwc lit {:.0} pixels and the peer {:.0}, on {}",
                ours.lit_pixels,
                peer.lit_pixels,
                scene.adapter()
            );
            let [a, b, c, d] = [ours, our_empty, peer, peer_empty].map(|frames| frames.median_ns / 1e6);
            eprintln!("{case}: fwc took {a:.2} ms, and {b:.2} when empty; the peer took {c:.2} and {d:.2}");
            print_case(case, ours.median_ns - our_empty.median_ns, peer.median_ns - peer_empty.median_ns);
        }
    }
    if is_wanted("swarm_vs_single") {
        let (mut swarm, mut single) = (Scene::new(1000, 100), Scene::new(1, 100_000));
        let [swarm, single] = take_turns(|| swarm.measure("swarm"), || single.measure("fountain"));
        print_case("swarm_vs_single", swarm.median_ns, single.median_ns);
    }
    if is_wanted("numbers_vs_folded") {
        numbers::run("numbers_vs_folded");
    }
    if is_wanted("renderer_loading") {
        loading::run("renderer_loading");
    }
}

fn take_turns(mut ours: impl FnMut() -> Frames, mut baseline: impl FnMut() -> Frames) -> [Frames; 2] {
    let turns: Vec<_> = (0..TURNS).map(|_| [ours(), baseline()]).collect();
    [0, 1].map(|side| turns.iter().map(|turn| turn[side]).min_by(|a, b| a.median_ns.total_cmp(&b.median_ns)).unwrap())
}
