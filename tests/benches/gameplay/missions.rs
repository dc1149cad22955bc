//! An idle tick of a large campaign, against one of a small campaign.

use std::hint::black_box;

use fwc_runtime::missions::{Campaign, MissionStatus};
use fwc_tests::{bundle_from_json, timing};
use serde_json::json;

const TICKS: usize = 200_000;

pub fn run() {
    if timing::is_wanted("mission_idle") {
        let (mut large, mut small) = (underway(1000), underway(10));
        let events = timing::compare("mission_idle", 60, TICKS, || idle(&mut large), || idle(&mut small));
        assert_eq!(events, (0, 0), "something happened");
    }
}

/// Returns how many events there were.
#[inline(never)]
fn idle(campaign: &mut Campaign) -> usize {
    let mut events = 0;
    for _ in 0..TICKS {
        black_box(&mut *campaign).tick(black_box(1.0 / 60.0), |_| events += 1);
    }
    events
}

/// Missions of four phases and a stage track each. Every other one is being played, and waits
/// for signals and timers; the rest wait for those.
fn underway(missions: usize) -> Campaign {
    let mut content = json!({});
    for index in 0..missions {
        let [id, foes, heat, lever] = ["mission", "foes", "heat", "lever"].map(|name| format!("{name}_{index}"));
        for (signal, kind) in [(&foes, "Count"), (&heat, "Metric"), (&lever, "Event")] {
            content["signals"][signal] = json!({ "kind": kind });
        }
        content["encounters"][&id] = json!({ "phases": [
            { "id": "fight", "deadline": 2e8, "fail_when": { "Metric": { "signal": heat, "at_least": 100 } }, "phases": [
                {
                    "id": "wave", "repeat": 2, "spawns": [{ "entity": "grunt", "count": 3, "tag": foes }],
                    "until": { "Any": [{ "Cleared": { "signal": foes } }, { "Timer": 1e7 }] },
                },
                { "id": "lever", "until": { "Event": { "signal": lever } } },
            ] },
            { "id": "leave", "until": { "Timer": 5 } },
        ] });
        content["stage_tracks"][&id] = json!({ "signal": heat, "stages": [{ "id": "hot", "at": 50 }] });
        content["missions"][&id] = json!({
            "requires": (index % 2 == 1).then(|| json!({ "Done": format!("mission_{}", index - 1) })),
            "encounter": id,
            "objectives": { "pull": { "goal": { "Signal": lever } } },
        });
    }
    let bundle = bundle_from_json(&content);
    let mut campaign = Campaign::new(&bundle);
    let accepted = bundle.handles().filter(|mission| campaign.accept(*mission, drop).is_ok()).count();
    campaign.tick(0.0, drop);
    let active = campaign.journal().filter(|(_, status)| *status == MissionStatus::Active).count();
    assert_eq!([accepted, active], [missions / 2; 2]);
    campaign
}
