//! Tests of effects.

mod batching;
mod births;
mod both;
mod derived;
mod devices;
mod drawing;
mod errors;
mod host_scene;
mod inner_time;
mod lifecycle;
mod manual;
mod motion;
mod numbers;
mod placing;
mod quality;
mod reactions;
mod stored_shaders;
mod strips;
mod tiers;
mod timeline;

use fwc_runtime::Bundle;
use fwc_tests::gpu::Particle;

const FRAME: f64 = 1.0 / 60.0;
/// The render graph of an emitter whose look does not matter.
const DOT: &str = r##"blend: Additive, render: (size: 0.25, color: "#ffffff")"##;

/// The bundle of the inside of an `effects` map.
#[track_caller]
fn effects(definitions: &str) -> Bundle {
    fwc_tests::bundle(&format!("(effects: {{{definitions}}})"))
}

/// The effect "fx", whose one emitter "p" has these fields and is drawn as dots.
fn dots(fields: &str) -> String {
    format!(r#""fx": (emitters: {{ "p": ({fields}, {DOT}) }})"#)
}

/// One number of each particle, in rising order.
fn sorted(particles: &[Particle], number: impl Fn(&Particle) -> f32) -> Vec<f32> {
    let mut numbers: Vec<_> = particles.iter().map(number).collect();
    numbers.sort_by(f32::total_cmp);
    numbers
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_even(numbers: &[f32], gap: f64, tolerance: f64) {
    assert!(numbers.len() > 2);
    numbers.windows(2).for_each(|pair| assert_near(pair[1] - pair[0], gap, tolerance));
}
