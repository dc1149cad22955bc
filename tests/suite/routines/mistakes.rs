use fwc_tests::diagnostics;

#[test]
fn days_that_go_wrong() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            needs: { "food": (decay: 0.001) },
            places: { "home": (position: [0, 0, 0]), "mine": (position: [9000, 0, 0]) },
            routines: {
                "miner": (speed: 1, stops: [
                    (place: "home", arrive_at: "01:00"),
                    (place: "mine", arrive_at: "23:00"),
                ]),
                "late": (speed: 1, stops: [
                    (place: "home", arrive_at: "07:00", refill: { "food": 50 }),
                    (place: "mine", arrive_at: "08:00"),
                ]),
                "night_owl": (stops: [
                    (place: "mine", arrive_at: "22:00"),
                    (place: "home", arrive_at: "02:00"),
                ]),
                "muddled": (cycle: 100, stops: [(place: "home", arrive_at: "7 am"), (place: "mine", arrive_at: 100)]),
                "empty": (stops: []),
            },
        )"#
    ));
}

#[test]
fn bad_needs_places_and_populations() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            needs: { "food": (decay: 1, start: 120), "rest": (decay: 1, min: 5, max: 1) },
            places: { "nowhere": () },
            populations: { "town": (near_radius: 50, far_radius: 40) },
        )"#
    ));
}

#[test]
fn stations_that_never_work() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            items: { "ore": () },
            stations: {
                "idle": (rate_per_stat: 1, slots: 0),
                "off": (base_rate: 1, efficiency: 0),
                "small": (base_rate: 1, takes: { "ore": 5 }, capacity: 4),
            },
        )"#
    ));
}
