use fwc_runtime::combat::{BodyId, Contact, Ray};
use fwc_runtime::squads::{Cover, CoverMap, Enemy, Squad, SquadSnapshot, SquadState, Surroundings};
use fwc_runtime::{Bundle, Error, Kind};

use super::{FRAME, Facts, Part, Player, every, id, list, restore_each};

pub const PART: Part = Part::new::<Skirmish>("squads", &[CoverMap::NAME, Squad::NAME], survey);

fn survey(bundle: &Bundle, facts: &mut Facts) {
    for map in every::<CoverMap>(bundle, facts) {
        let first =
            list(map.points().take(2).map(|point| format!("{:.3?} facing {:.3}", point.position, point.facing)));
        fact!(facts, "cover map {}: {} points, from {first}", map.id(), map.points().len());
    }
    for squad in every::<Squad>(bundle, facts) {
        let roles = list(squad.roles().map(|role| format!("{} with {}", role.id(), id(bundle, role.weapon()))));
        fact!(facts, "squad {}: {} members; {roles}", squad.id(), squad.size());
    }
}

/// Three of every squad, among all the cover, against one enemy who paces to and fro.
struct Skirmish {
    cover: Cover,
    squads: Vec<SquadState>,
}

fn all_cover(bundle: &Bundle) -> Cover {
    let maps: Vec<CoverMap> = bundle.all().collect();
    Cover::new(maps.iter().flat_map(CoverMap::points)).expect("a bundle's points are finite")
}

/// One wall across the whole level, at a z of -4, that hides whatever is below 1.3 metres.
fn wall(ray: &Ray) -> Option<Contact> {
    let distance = (-4.0 - ray.origin[2]) / ray.direction[2];
    ((0.0..=ray.length).contains(&distance) && ray.at(distance)[1] < 1.3).then(|| Contact::surface(distance))
}

impl Player for Skirmish {
    type Save = Vec<SquadSnapshot>;

    fn new(bundle: &Bundle) -> Self {
        let muster = |squad: Squad| {
            let mut state = SquadState::new(&squad, Some(1), 5);
            (0..3).for_each(|tag| _ = state.add(tag, [2.0 * tag as f64 - 2.0, 0.0, -9.0]));
            state
        };
        Self { cover: all_cover(bundle), squads: bundle.all().map(muster).collect() }
    }

    fn frame(&mut self, frame: u32) {
        let enemy = Enemy::new(BodyId::Tag(9), [f64::from((frame % 160).abs_diff(80)) / 10.0 - 4.0, 1.5, 5.0]);
        self.cover.mark_held(self.squads.iter().flat_map(SquadState::held_points));
        for squad in &mut self.squads {
            for member in squad.members_mut() {
                let (from, to) = (member.position(), member.destination().unwrap_or(member.position()));
                _ = member.set_position([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]).clamp(-0.3, 0.3)));
            }
            if let Some(member) = squad.members_mut().last_mut() {
                member.set_health(if frame % 200 < 150 { 1.0 } else { 0.1 });
            }
            if frame % 45 == 44 {
                squad.incoming_fire(enemy.position, [0.0, 1.0, -8.0]);
            }
            _ = squad.tick(FRAME, Surroundings::new(&self.cover, &[enemy]), &mut wall, drop);
        }
    }

    fn report(&self, facts: &mut Facts) {
        for state in &self.squads {
            for (index, member) in state.members().iter().enumerate() {
                let (role, shots) = (member.role().id(), member.weapon().counters().shots);
                let (activity, position, threats) = (member.activity(), member.position(), member.threats().len());
                let squad = state.squad().id();
                fact!(
                    facts,
                    "{squad} {index}: {role}, {activity:?} at {position:.3?}, {threats} threats, {shots} shots"
                );
            }
        }
    }

    fn snapshot(&self) -> Self::Save {
        self.squads.iter().map(SquadState::snapshot).collect()
    }

    fn restore(bundle: &Bundle, save: Self::Save) -> Result<Self, Error> {
        Ok(Self { cover: all_cover(bundle), squads: restore_each(&save, bundle, SquadState::restore)? })
    }
}
