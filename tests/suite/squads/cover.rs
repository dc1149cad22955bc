//! Placing cover points, and finding them.

use fwc_runtime::Rng;
use fwc_runtime::squads::{Cover, CoverBox, CoverMap, CoverPoint, CoverRule};
use fwc_tests::{built, compile_files, get};
use glam::{DQuat, DVec3};
use serde_json::json;

use crate::assets::gltf::Gltf;

#[test]
fn the_index_finds_what_testing_every_point_finds() {
    let mut rng = Rng::from_seed(1);
    for case in 0..200 {
        // On a lattice many points are equally near, or in the same place. Some levels are corridors.
        let scale = [1.0, 0.0, 1e6, 0.01][case % 4];
        let mut position = || match case % 3 {
            0 => [rng.below(12) as f64, rng.below(3) as f64, rng.below(12) as f64 * scale],
            _ => [50.0 * rng.unit().powi(3), 0.0, 50.0 * rng.unit() * scale],
        };
        let points: Vec<_> = (0..case * 3).map(|_| CoverPoint::new(position(), 0.0)).collect();
        let cover = Cover::new(points.iter().copied()).unwrap();
        for (radius, count) in [(0.0, 5), (3.0, 24), (5.0, 1), (12.0, 24), (f64::INFINITY, 70), (9.0, 0)] {
            let center = position();
            let squared = |index: &usize| {
                [0, 2].map(|axis| (points[*index].position[axis] - center[axis]).powi(2)).iter().sum::<f64>()
            };
            let mut expected: Vec<_> = (0..points.len()).filter(|index| squared(index) <= radius * radius).collect();
            expected.sort_by(|a, b| squared(a).total_cmp(&squared(b)));
            expected.truncate(count);
            assert_eq!(cover.nearest(center, radius, &mut vec![0; count]), expected);
        }
        assert_eq!(cover.nearest([0.0; 3], f64::NAN, &mut [0; 3]), [0; 0]);
    }
    assert!(Cover::new([CoverPoint::new([f64::NAN; 3], 0.0)]).is_err());
}

/// In millimetres, with the direction to the wall, in any order.
fn rounded(points: impl IntoIterator<Item = CoverPoint>) -> Vec<[i64; 5]> {
    let round = |CoverPoint { position: [x, y, z], facing, .. }| {
        [x, y, z, facing.sin(), facing.cos()].map(|number| (number * 1e3 + 0.123).round() as i64)
    };
    let mut points: Vec<_> = points.into_iter().map(round).collect();
    points.sort();
    points
}

fn points(boxes: &[CoverBox]) -> Vec<CoverPoint> {
    CoverRule::default().points(boxes).unwrap()
}

#[test]
fn each_side_has_the_points_of_the_formula() {
    let mut rng = Rng::from_seed(2);
    for _ in 0..300 {
        let mut rule = CoverRule::default();
        rule.stand_off = rng.unit();
        rule.spacing = 0.5 + 2.0 * rng.unit();
        rule.min_face_length = 2.0 * rng.unit();
        rule.max_per_face = 1 + rng.below(6) as u32;
        let (origin, size, yaw) =
            ([0; 3].map(|_| 9.0 * rng.unit()), [12.0 * rng.unit(), 2.0, 12.0 * rng.unit()], 7.0 * rng.unit());
        let mut expected = Vec::new();
        for outward in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
            let along = outward.cross(DVec3::Y);
            let [half, depth] = [along, outward].map(|axis| axis.abs().dot(size.into()) / 2.0);
            let w = half - (rule.stand_off + 0.4).min(0.6 * half);
            let count = ((2.0 * w / rule.spacing).floor() + 1.0).min(rule.max_per_face.into());
            for place in (0..count as u32).filter(|_| 2.0 * w >= rule.min_face_length) {
                let offset = if count == 1.0 { 0.0 } else { -w + 2.0 * w * f64::from(place) / (count - 1.0) };
                let (local, turn) = (outward * (depth + rule.stand_off) + along * offset, DQuat::from_rotation_y(yaw));
                let inward = turn * -outward;
                expected.push(CoverPoint::new((DVec3::from(origin) + turn * local).into(), inward.x.atan2(inward.z)));
            }
        }
        assert_eq!(rounded(rule.points(&[CoverBox::new(origin, size, yaw)]).unwrap()), rounded(expected.clone()));
        let unplaced = rule.points(&[CoverBox::new([0.0; 3], size, 0.0)]).unwrap();
        assert_eq!(rounded(unplaced.into_iter().map(|point| point.placed(origin, yaw))), rounded(expected));
    }
}

#[test]
fn kerbs_give_no_cover_and_no_point_is_in_a_wall_or_in_the_air() {
    let wall = |y, z, height| CoverBox::new([0.0, y, z], [3.0, height, 0.5], 0.0);
    let places =
        |boxes: &[CoverBox]| rounded(points(boxes)).iter().map(|point| [point[1], point[2]]).collect::<Vec<_>>();
    assert_eq!(places(&[wall(0.0, 0.0, 1.0)]), [[0, -950], [0, 950]]);
    assert_eq!(places(&[wall(0.0, 0.0, 0.2)]), [[0; 2]; 0]);
    assert_eq!(places(&[wall(0.0, 0.0, 2.0), wall(0.0, 1.0, 2.0)]), [[0, -950], [0, 1950]]);
    // Two low boxes make one high wall. The upper of two high ones has no floor beside it.
    assert_eq!(places(&[wall(0.6, 0.0, 0.6), wall(0.0, 0.0, 0.6)]), [[0, -950], [0, 950]]);
    assert_eq!(places(&[wall(0.0, 0.0, 1.5), wall(1.5, 0.0, 1.5)]), [[0, -950], [0, 950]]);
    let hut = CoverBox::new([0.0, 0.0, -1.0], [2.8, 3.0, 2.8], 0.0);
    assert_eq!(places(&[hut, wall(3.0, 0.0, 1.5)]), [[3000, -950]]);
    assert!(CoverRule::default().points(&[wall(0.0, 0.0, f64::NAN)]).is_err());
}

#[test]
fn a_model_s_boxes_give_the_points_that_the_same_boxes_give_at_load() {
    let mut gltf = Gltf::triangle();
    // A cube, and a wall whose turn of 30 degrees is in its vertices.
    let corners = (0..9).map(|corner| DVec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 })));
    let turned =
        corners.clone().map(|corner| DQuat::from_rotation_y(30f64.to_radians()) * (corner * DVec3::new(5.0, 2.0, 1.0)));
    let [cube, turned] = [corners.collect::<Vec<_>>(), turned.collect()].map(|corners| {
        let floats: Vec<_> = corners.iter().flat_map(|corner| corner.as_vec3().to_array()).collect();
        json!({ "primitives": [{ "attributes": { "POSITION": gltf.floats("VEC3", 9, &floats) } }] })
    });
    gltf.json["meshes"] = json!([cube, turned]);
    let z_up = DQuat::from_rotation_y(1.0) * DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
    gltf.json["nodes"] = json!([
        { "name": "group", "translation": [100, 0, 0], "children": [1] },
        { "name": "cover.001", "mesh": 0, "translation": [0, 0.75, 2], "rotation": z_up.to_array(), "scale": [3, 7, 1.5] },
        { "name": "cover.002", "mesh": 1, "translation": [0, 1, 0] },
        { "name": "statue", "mesh": 0, "translation": [50, 0, 0], "scale": [9, 9, 9] },
    ]);
    gltf.json["scenes"] = json!([{ "nodes": [0, 2, 3] }]);
    let ron = r#"(
        models: { "yard": (file: "yard.glb") },
        cover_maps: { "yard": (
            model: "yard", nodes: ["cover.*"],
            boxes: [(position: [0, 4, 30], size: [4, 1, 1], yaw: 90)], points: [(position: [1, 2, 3], facing: 180)],
        ) },
    )"#;
    let map: CoverMap =
        get(&built(&compile_files(&[("content/a.ron", ron.into()), ("content/yard.glb", gltf.glb())])), "yard");
    let mut expected = points(&[
        CoverBox::new([100.0, 0.0, 2.0], [3.0, 1.5, 7.0], 1.0),
        CoverBox::new([0.0; 3], [5.0, 2.0, 1.0], 30f64.to_radians()),
        CoverBox::new([0.0, 4.0, 30.0], [4.0, 1.0, 1.0], 90f64.to_radians()),
    ]);
    expected.push(CoverPoint::new([1.0, 2.0, 3.0], std::f64::consts::PI));
    assert_eq!((expected.len(), map.rule()), (15, CoverRule::default()));
    assert_eq!(rounded(map.points()), rounded(expected));
}
