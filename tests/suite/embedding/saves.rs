//! The save file of the manual's page on embedding.

use std::error::Error;

use fwc_runtime::missions::{Campaign, CampaignSnapshot};
use fwc_runtime::progression::{Experience, ExperienceSnapshot};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::bundle;

struct Player {
    experience: Experience,
    campaign: Campaign,
    rng: Rng,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Save {
    experience: ExperienceSnapshot,
    campaign: CampaignSnapshot,
    rng: Rng,
}

fn save(player: &Player) -> serde_json::Result<String> {
    serde_json::to_string(&Save {
        experience: player.experience.snapshot(),
        campaign: player.campaign.snapshot(),
        rng: player.rng.clone(),
    })
}

fn load(bundle: &Bundle, text: &str) -> Result<Player, Box<dyn Error>> {
    let save: Save = serde_json::from_str(text)?;
    Ok(Player {
        experience: Experience::restore(bundle, &save.experience)?,
        campaign: Campaign::restore(bundle, &save.campaign)?,
        rng: save.rng,
    })
}

#[test]
fn a_save_loads_after_a_patch_that_renames_and_rebalances() {
    let first = bundle(
        r#"(xp_curves: { "hero": (max_level: 3, growth: Totals([0, 10, 90])) }, missions: { "intro": (title: "Arrival") })"#,
    );
    let patched = bundle(
        r#"(
            xp_curves: { "hero": (max_level: 3, growth: Totals([0, 10, 30])) },
            missions: { "arrival": (title: "Arrival", was: ["intro"]) },
        )"#,
    );
    let experience = Experience::new(&first.lookup("hero").unwrap());
    let mut player = Player { experience, campaign: Campaign::new(&first), rng: Rng::from_seed(3) };
    assert_eq!(player.experience.grant(50), 2..3);
    player.campaign.accept(first.find("intro").unwrap(), |_| {}).unwrap();
    player.rng.next_u64();

    let loaded = load(&patched, &save(&player).unwrap()).unwrap();
    assert_eq!((loaded.experience.level(), loaded.rng), (3, player.rng));
    assert!(loaded.campaign.status(patched.find("arrival").unwrap()).unwrap().is_accepted());
}

#[test]
fn a_save_s_version_is_read_first_in_any_format_and_any_order_of_keys() {
    let bundle = bundle(r#"(xp_curves: { "hero": (max_level: 3, growth: Totals([0, 10, 90])) })"#);
    let total = |snapshot: ExperienceSnapshot| Experience::restore(&bundle, &snapshot).unwrap().total();
    for json in [r#"{"version":1,"curve":"hero","total":50}"#, r#"{"curve":"hero","total":50,"version":1}"#] {
        assert_eq!(total(serde_json::from_str(json).unwrap()), 50);
    }
    assert_eq!(total(ron::from_str(r#"ExperienceSnapshot(version: 1, curve: "hero", total: 50)"#).unwrap()), 50);
    let (snapshot, after): (_, u8) = postcard::from_bytes(b"\x01\x04hero\x32\x07").unwrap();
    assert_eq!((total(snapshot), after), (50, 7));

    let later = serde_json::from_str::<ExperienceSnapshot>(r#"{"version":99,"total":"unknown"}"#).unwrap_err();
    assert!(later.to_string().starts_with("the save has version 99"), "{later}");
    assert!(postcard::from_bytes::<ExperienceSnapshot>(b"\x63\x04hero\x32").is_err());
}
