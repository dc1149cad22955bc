use std::hint::black_box;

use fwc_runtime::missions::{
    Campaign, CampaignEvent, CampaignSnapshot, Encounter, Flag, Goal, Injection, Mission, MissionStatus, Signal,
    SpawnPoints, StageTrack, Unlock,
};
use fwc_runtime::{Bundle, Error, Kind};

use super::{FRAME, Facts, Part, Player, every, id, ids, list, turn};

const KINDS: &[&str] =
    &[Flag::NAME, Unlock::NAME, Signal::NAME, SpawnPoints::NAME, Encounter::NAME, StageTrack::NAME, Mission::NAME];

pub const PART: Part = Part::new::<Campaign>("missions", KINDS, survey);

fn survey(bundle: &Bundle, facts: &mut Facts) {
    black_box(list(every::<Flag>(bundle, facts).iter().map(Flag::initial)));
    black_box(list(every::<Unlock>(bundle, facts).iter().map(Unlock::name)));
    black_box(every::<Signal>(bundle, facts).iter().filter_map(Signal::source).count());
    for points in every::<SpawnPoints>(bundle, facts) {
        fact!(facts, "points {}: {}", points.id(), list(points.points().map(|point| format!("{:?}", point.position))));
    }
    for phase in every::<Encounter>(bundle, facts).iter().flat_map(Encounter::phases) {
        black_box((phase.text(), phase.parent(), phase.results().collect::<Vec<_>>()));
        let cues = list(phase.cues().map(|cue| format!("{} at {}", cue.name(), cue.at())));
        let (name, spawns) = (format!("{} of {}", phase.id(), phase.encounter().id()), phase.spawns().count());
        fact!(
            facts,
            "phase {name}: repeat {}, deadline {}, {spawns} spawns, cues {cues}",
            phase.repeat(),
            list(phase.deadline())
        );
    }
    for track in every::<StageTrack>(bundle, facts) {
        let stages = list(track.stages().map(|stage| format!("{} {}", stage.id(), stage.at())));
        fact!(facts, "track {} follows {}: {stages}", track.id(), id(bundle, track.signal()));
    }
    for mission in every::<Mission>(bundle, facts) {
        let (rewards, encounter) = (mission.rewards(), ids(bundle, mission.encounter()));
        black_box((mission.prerequisite(), rewards.changes().count(), rewards.follow_ups().count()));
        let objectives =
            list(mission.objectives().map(|objective| format!("{} x{}", objective.id(), objective.count())));
        fact!(facts, "mission {}: {}, encounter {encounter}, objectives {objectives}", mission.id(), mission.title());
        let items = rewards.items().map(|(item, count)| format!("{count} {}", id(bundle, item)));
        let money = rewards.currencies().map(|(currency, amount)| format!("{amount} {}", id(bundle, currency)));
        let loot = rewards.loot().map(|table| format!("a roll of {}", table.id()));
        fact!(facts, "mission {} pays {} xp, {}", mission.id(), rewards.xp(), list(items.chain(money).chain(loot)));
    }
}

fn hear(event: CampaignEvent) {
    match event {
        CampaignEvent::Spawn(spawn) => _ = black_box((spawn.entity(), spawn.target(), spawn.point(), spawn.tag())),
        CampaignEvent::Cue(cue) => _ = black_box((cue.name(), cue.effect(), cue.points())),
        CampaignEvent::StageEntered(stage) => _ = black_box((stage.effect(), stage.points(), stage.results().count())),
        _ => {}
    }
}

/// Takes one step in a mission, as an eager player would.
fn pursue(campaign: &mut Campaign, mission: &Mission) {
    let handle = mission.handle();
    match campaign.status(handle).unwrap() {
        MissionStatus::Available => _ = campaign.accept(handle, hear),
        MissionStatus::Ready => _ = campaign.turn_in(handle, |_, _| true, hear),
        MissionStatus::Failed => _ = mission.encounter().map(|encounter| campaign.retry(encounter, hear)),
        MissionStatus::Active => mission.objectives().for_each(|objective| match objective.goal() {
            Goal::Kill(target) => campaign.kill(target).unwrap(),
            Goal::Collect(item) => campaign.collect(item, 4).unwrap(),
            Goal::Signal(signal) => _ = campaign.add_to_signal(signal, 1.0),
            _ => {}
        }),
        _ => {}
    }
}

/// Gives an encounter one of the host's commands, which it may refuse.
fn direct(campaign: &mut Campaign, encounter: &Encounter, round: u32) {
    let handle = encounter.handle();
    let Some(cursor) = campaign.cursor(handle).unwrap() else {
        _ = campaign.start(handle, hear).or_else(|_| campaign.retry(handle, hear));
        return;
    };
    match round % 8 {
        1 => _ = turn(encounter.bundle().handles(), round / 8).map(|it| campaign.inject(it, Injection::After(&cursor))),
        3 => _ = campaign.skip(handle, hear),
        5 => _ = campaign.fail(handle, hear),
        _ => _ = encounter.phases().nth(cursor.index() + 1).map(|next| campaign.force(&next, hear)),
    }
}

impl Player for Campaign {
    type Save = CampaignSnapshot;

    fn new(bundle: &Bundle) -> Self {
        Self::new(bundle)
    }

    fn frame(&mut self, frame: u32) {
        let bundle = self.bundle().clone();
        self.set_level(1 + frame / 20);
        bundle.all().for_each(|mission| pursue(self, &mission));
        if let Some(signal) = turn(bundle.handles(), frame) {
            _ = self.set_signal(signal, [0.0, 1.0, 0.5, 7.0, 130.0][frame as usize / 7 % 5]);
        }
        if let Some(flag) = turn(bundle.handles(), frame) {
            _ = self.set_flag(flag, frame % 100 < 50);
        }
        if let Some(encounter) = turn(bundle.all(), frame).filter(|_| frame.is_multiple_of(3)) {
            direct(self, &encounter, frame / 9);
        }
        self.tick(FRAME, hear);
    }

    fn report(&self, facts: &mut Facts) {
        let bundle = self.bundle();
        for mission in bundle.all::<Mission>() {
            let (status, times) = (self.status(mission.handle()).unwrap(), self.completions(mission.handle()).unwrap());
            let progress = list(mission.objectives().map(|objective| self.progress(&objective).unwrap()));
            fact!(facts, "mission {} is {status:?}, done {times} times, progress {progress}", mission.id());
        }
        for encounter in bundle.handles::<Encounter>() {
            let status = self.encounter_status(encounter).unwrap();
            let place = self.cursor(encounter).unwrap().map(|phase| {
                let (iteration, elapsed) = (self.iteration(&phase).unwrap(), self.elapsed(&phase).unwrap());
                format!("{}, iteration {}, for {} s", phase.id(), list(iteration), list(elapsed))
            });
            fact!(facts, "encounter {} is {status:?}, at {}", id(bundle, encounter), list(place));
        }
        for track in bundle.all::<StageTrack>() {
            let stage = self.stage(track.handle()).unwrap();
            fact!(facts, "track {} is at {}", track.id(), list(stage.as_ref().map(|stage| stage.id())));
        }
        let signals = bundle.all::<Signal>().map(|it| format!("{} {:.6}", it.id(), self.signal(it.handle()).unwrap()));
        fact!(facts, "the signals are {}", list(signals));
        let flags = ids(bundle, bundle.handles().filter(|flag| self.is_set(*flag)));
        let unlocks = ids(bundle, bundle.handles().filter(|unlock| self.is_unlocked(*unlock)));
        fact!(facts, "at level {}, the flags are {flags}; the unlocks are {unlocks}", self.level());
    }

    fn snapshot(&self) -> CampaignSnapshot {
        self.snapshot()
    }

    fn restore(bundle: &Bundle, save: CampaignSnapshot) -> Result<Self, Error> {
        Self::restore(bundle, &save)
    }
}
