//! The sample game's effects beside their golden images. `FWC_UPDATE=1` rewrites those that no longer match.

use fwc_runtime::effects::Pose;
use fwc_tests::gpu::{Camera, Picture, Setup, Stage};
use fwc_tests::{built, repository, sample_game};
use glam::vec3;

const SIDE: u32 = 96;
/// Drawing larger and shrinking evens out where one driver or another puts an edge.
const OVERSAMPLING: u32 = 2;
/// Pixels count as different when a channel is this far apart, of 255.
const TOLERANCE: u8 = 12;
/// Of the 9,216 in a picture.
const MOST_DIFFERENT: usize = 12;

/// An effect, the seconds that it has played, the height of its middle, and the metres that the picture spans.
type Shot = (&'static str, f64, f32, f32);

const SHOTS: [Shot; 21] = [
    ("campfire", 2.0, 0.9, 2.4),
    ("torch", 0.5, 0.35, 0.9),
    ("muzzle_flash", 0.03, 0.35, 0.9),
    ("tracer", 0.09, 3.0, 4.0),
    ("spent_case", 0.13, 0.15, 0.55),
    ("impact_sparks", 0.3, 0.4, 2.6),
    ("explosion", 0.6, 2.0, 9.0),
    ("shockwave", 0.3, 0.8, 7.0),
    ("fireworks", 2.0, 11.0, 24.0),
    ("rain", 1.0, 0.6, 2.5),
    ("loot_beam", 1.0, 1.2, 3.0),
    ("level_up", 1.0, 1.0, 3.2),
    ("portal", 1.0, 1.3, 3.2),
    ("fountain", 2.0, 1.0, 3.0),
    ("lava", 1.0, 0.1, 1.3),
    ("poison", 1.0, 0.1, 1.3),
    ("spikes", 1.0, 0.2, 1.3),
    ("scorch", 0.3, 0.0, 3.0),
    ("smoulder", 2.5, 1.5, 4.0),
    ("chain_lightning", 0.13, 1.0, 5.0),
    ("sword_arc", 0.15, 0.8, 3.0),
];

fn picture(stage: &mut Stage, (id, time, height, span): Shot, seed: u32) -> Picture {
    let instance = stage.world.spawn(stage.effect(id).handle(), Pose::IDENTITY).unwrap();
    stage.world.set_seed(instance, seed).unwrap();
    stage.world.play(instance).unwrap();
    stage.world.seek(instance, time, 1.0 / 30.0).unwrap();
    stage.step(0.0);
    let middle = vec3(0.0, height, 0.0);
    stage.camera = Camera::perspective(middle + vec3(0.4, 0.45, 1.05) * span, middle, 1.0);
    let large = stage.picture();
    stage.world.despawn(instance);
    Picture(image::imageops::thumbnail(&large.0, SIDE, SIDE))
}

#[test]
fn the_sample_effects_match_their_golden_images() {
    let setup =
        Setup { size: [SIDE * OVERSAMPLING; 2], format: wgpu::TextureFormat::Rgba8UnormSrgb, ..Setup::default() };
    let mut stage = Stage::new(&built(sample_game()), &setup);
    let mut changed = Vec::new();
    for shot @ (id, ..) in SHOTS {
        let (drawn, path) = (picture(&mut stage, shot, 1), repository("tests/suite/gallery").join(format!("{id}.png")));
        assert!(drawn.lit().count() > 8 * MOST_DIFFERENT, "{id} shows too little for a change to be noticed");
        let golden = image::open(&path).map(|golden| Picture(golden.to_rgba8()));
        let differences = golden.map_or(usize::MAX, |golden| drawn.differences(&golden, TOLERANCE));
        if differences > MOST_DIFFERENT && std::env::var_os("FWC_UPDATE").is_some() {
            image::DynamicImage::from(drawn.0).to_rgb8().save(path).unwrap();
        } else if differences > MOST_DIFFERENT {
            drawn.keep(id);
            changed.push((id, differences));
        }
    }
    assert_eq!(changed, [], "these differ by so many pixels; FWC_PICTURES=DIR keeps what was drawn");

    // The tolerance is tight enough to tell the same effect with other random values.
    let [first, second] = [1, 2].map(|seed| picture(&mut stage, SHOTS[0], seed));
    assert!(first.differences(&second, TOLERANCE) > 10 * MOST_DIFFERENT);
}
