//! What a texture node draws.

use fwc_runtime::effects::Emit;

use super::*;

#[test]
fn a_cell_or_a_region_shows_nothing_of_its_neighbours_at_any_size() {
    on_both(&["cell", "small_cell", "region", "glyph"], |stage| {
        for (effect, color) in [("cell", RED), ("small_cell", RED), ("region", RED), ("glyph", BLUE)] {
            let picture = shot(stage, effect);
            assert_color(at(&picture, 0.0, 0.0), color);
            picture.lit().for_each(|[x, y]| assert_eq!(picture.0[(x, y)].0[..3], color, "{effect} at {x}, {y}"));
        }
    });
}

#[test]
fn a_region_repeats_as_its_texture_does() {
    on_both(&["repeated_region"], |stage| {
        let picture = shot(stage, "repeated_region");
        assert_eq!(
            [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5].map(|x| at(&picture, x, 0.0)),
            [RED, GREEN, RED, GREEN, RED, GREEN]
        );
        assert!(picture.lit().all(|[x, y]| picture.0[(x, y)][2] == 0));
    });
}

#[test]
fn polar_coordinates_have_no_seam() {
    on_both(&["polar"], |stage| {
        let picture = shot(stage, "polar");
        for degrees in 0..360 {
            let (y, x) = (degrees as f32).to_radians().sin_cos();
            assert_color(at(&picture, 1.5 * x, 1.5 * y), RED);
        }
    });
}

#[test]
fn a_flat_normal_map_is_flat_with_the_default_colour_space() {
    on_both(&["bumps", "smooth"], |stage| {
        assert_eq!(shot(stage, "bumps").differences(&shot(stage, "smooth"), 2), 0);
    });
}

#[test]
fn sixteen_bit_grey_and_float_textures_keep_their_values() {
    on_both(&["ramp", "bright"], |stage| {
        let ramp = shot(stage, "ramp");
        for column in 0..128 {
            let [red, green, blue, _] = ramp.0[(column, 64)].0;
            assert_color([red, green, blue], [(column as f32 * 8.0 * 64.0 / 257.0) as u8; 3]);
        }
        assert_color(at(&shot(stage, "bright"), 0.0, 0.0), [204, 102, 51]);
    });
}

#[test]
fn a_number_has_a_cell_for_each_digit_and_its_sign() {
    on_both(&["number"], |stage| {
        let effect = stage.effect("number");
        let (value, emitter) = (effect.parameter("value").unwrap(), effect.emitter("p").unwrap());
        let cases = [
            (0.0, "0"),
            (-0.2, "0"),
            (9.6, "10"),
            (2.5, "3"),
            (-2.5, "-2"),
            (8_388_609.0, "8388609"),
            (-205.0, "-205"),
            (1_000_000.0, "1000000"),
            (8_765_999.0, "8765999"),
            (1e9, "9999999"),
        ];
        for (number, text) in cases {
            let instance = stage.spawn("number", [0.0; 3]);
            stage.world.emit(instance, emitter, Emit::burst(1).with(value, &[number])).unwrap();
            stage.step(FRAME);
            let picture = stage.picture();
            let [left, _, right, _] = extent(&picture);
            let cell = |place: usize| usize::from((at(&picture, left + place as f32 + 0.5, 0.0)[0] - 10) / 20);
            let read: String =
                (0..(right - left) as usize).map(|place| char::from(b"0123456789-"[cell(place)])).collect();
            assert_eq!(read, text);
            stage.world.despawn(instance);
        }
    });
}

#[test]
fn spawn_and_update_graphs_sample_textures() {
    on_both(&["painted"], |stage| {
        let picture = shot(stage, "painted");
        assert_eq!((extent(&picture), at(&picture, 2.0, 0.0)), ([1.5, -0.5, 2.5, 0.5], GREEN));
    });
}
