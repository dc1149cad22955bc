use fwc_runtime::routines::{
    Need, Place, Population, Residents, ResidentsSnapshot, Routine, Station, StationSnapshot, StationState,
};
use fwc_runtime::{Bundle, Error, Handle, Kind};

use super::{Facts, Part, Player, every, id, list, restore_each, turn};

const KINDS: &[&str] = &[Need::NAME, Place::NAME, Routine::NAME, Population::NAME, Station::NAME];

pub const PART: Part = Part::new::<Town>("routines", KINDS, survey);

/// The town's seconds in one frame.
const STEP: f64 = 7.0;

fn survey(bundle: &Bundle, facts: &mut Facts) {
    for need in every::<Need>(bundle, facts) {
        let (name, min, max, start, decay) = (need.name(), need.min(), need.max(), need.start(), need.decay());
        fact!(facts, "need {}: {name}, {min} to {max}, from {start}, less {decay} a second", need.id());
    }
    for place in every::<Place>(bundle, facts) {
        fact!(facts, "place {}: {} at {:?}", place.id(), place.name(), place.position());
    }
    for routine in every::<Routine>(bundle, facts) {
        let stops = routine.stops().map(|stop| {
            format!("{} {:.3} to {:.3} ({})", id(bundle, stop.place), stop.arrives, stop.departs, list(stop.activity))
        });
        fact!(facts, "routine {}: {} s; {}", routine.id(), routine.cycle(), list(stops));
    }
    for population in every::<Population>(bundle, facts) {
        let (near, far, budget) = (population.near_radius(), population.far_radius(), list(population.budget()));
        fact!(facts, "population {}: near at {near}, far at {far}, budget {budget}", population.id());
    }
    for station in every::<Station>(bundle, facts) {
        let (takes, gives) = (stacks(bundle, station.takes()), stacks(bundle, station.gives()));
        fact!(facts, "station {}: {takes} to {gives}, {:.4} a second", station.id(), station.rate([1.0, 2.0], 1.0));
    }
}

fn stacks<K: Kind>(bundle: &Bundle, stacks: impl Iterator<Item = (Handle<K>, u32)>) -> String {
    list(stacks.map(|(item, count)| format!("{count} {}", id(bundle, item))))
}

/// Two residents for every routine in every population, and every station.
struct Town {
    bundle: Bundle,
    populations: Vec<Residents>,
    stations: Vec<StationState>,
}

impl Player for Town {
    type Save = (Vec<ResidentsSnapshot>, Vec<StationSnapshot>);

    fn new(bundle: &Bundle) -> Self {
        let settle = |population: Population| {
            let mut residents = Residents::new(&population, 8, 0.0);
            for (routine, delay) in bundle.handles().flat_map(|routine| [(routine, 0.0), (routine, 95.5)]) {
                _ = residents.add(routine, delay);
            }
            residents
        };
        let stations = bundle.all().map(|station| StationState::new(&station)).collect();
        Self { bundle: bundle.clone(), populations: bundle.all().map(settle).collect(), stations }
    }

    fn frame(&mut self, frame: u32) {
        let viewer = turn(self.bundle.all::<Place>(), frame / 20).map(|place| place.position());
        for residents in &mut self.populations {
            residents.tick(STEP, viewer.as_slice(), drop);
            let Some(one) = residents.near().next() else { continue };
            if let Some([x, y, z]) = residents.position(one).filter(|_| frame % 20 == 3) {
                _ = residents.set_position(one, [x + 5.0, y, z]);
            }
            if let Some(need) = turn(self.bundle.handles(), frame).filter(|_| frame % 50 == 9) {
                _ = residents.set_need(one, need, 40.0);
            }
        }
        for station in &mut self.stations {
            station.set_workers((0..frame / 30 % 4).map(|worker| f64::from(worker + 1)));
            if let Some((item, _)) = turn(station.inputs(), frame).filter(|_| frame.is_multiple_of(2)) {
                station.supply(item, 1);
            }
            if let Some((item, _)) = turn(station.outputs(), frame).filter(|_| frame % 90 == 89) {
                station.take_output(item, 5);
            }
            station.tick(STEP);
        }
    }

    fn report(&self, facts: &mut Facts) {
        let bundle = &self.bundle;
        for residents in &self.populations {
            for one in residents.all() {
                let level = |need| Some(format!("{} {:.4}", id(bundle, need), residents.need(one, need)?));
                let (needs, position) = (list(bundle.handles().filter_map(level)), residents.position(one));
                let (population, place) =
                    (residents.population().id(), if residents.is_near(one) { "near" } else { "far" });
                fact!(facts, "{population} {}: {place} at {position:.3?}; {needs}", one.index());
            }
        }
        for state in &self.stations {
            let (inputs, outputs) = (stacks(bundle, state.inputs()), stacks(bundle, state.outputs()));
            let (station, status) = (state.station().id(), state.status());
            fact!(facts, "{station}: {status:?}, {:.4} done; holds {inputs} and {outputs}", state.progress());
        }
    }

    fn snapshot(&self) -> Self::Save {
        (
            self.populations.iter().map(Residents::snapshot).collect(),
            self.stations.iter().map(StationState::snapshot).collect(),
        )
    }

    fn restore(bundle: &Bundle, (populations, stations): Self::Save) -> Result<Self, Error> {
        Ok(Self {
            bundle: bundle.clone(),
            populations: restore_each(&populations, bundle, Residents::restore)?,
            stations: restore_each(&stations, bundle, StationState::restore)?,
        })
    }
}
