//! A campaign played by id, with its events in words.

use fwc_runtime::missions::{
    Campaign, CampaignEvent, CampaignRefusal, Change, Encounter, Mission, MissionStatus, Phase,
};
use fwc_runtime::{Bundle, Handle, Kind};

pub type Hear<'a> = &'a mut dyn FnMut(CampaignEvent);

#[derive(Clone)]
pub struct Game {
    pub campaign: Campaign,
}

impl Game {
    /// A new campaign, after the tick that announces what is available.
    #[track_caller]
    pub fn new(ron: &str) -> Self {
        Self::of(&fwc_tests::bundle(ron))
    }

    pub fn of(bundle: &Bundle) -> Self {
        let mut game = Self { campaign: Campaign::new(bundle) };
        game.tick(0.0);
        game
    }

    #[track_caller]
    pub fn find<K: Kind>(&self, id: &str) -> Handle<K> {
        self.campaign.bundle().find(id).unwrap()
    }

    /// `path` is `encounter/phase`.
    #[track_caller]
    pub fn phase(&self, path: &str) -> Phase {
        let (encounter, phase) = path.split_once('/').unwrap();
        self.campaign.bundle().lookup::<Encounter>(encounter).unwrap().phase(phase).unwrap()
    }

    /// The events of a command, or its refusal.
    pub fn hear(&mut self, command: impl FnOnce(&mut Campaign, Hear) -> Result<(), CampaignRefusal>) -> String {
        let (bundle, mut heard) = (self.campaign.bundle().clone(), Vec::new());
        match command(&mut self.campaign, &mut |event| heard.push(in_words(&bundle, &event))) {
            Ok(()) => heard.join(", "),
            Err(refusal) => format!("{}{refusal:?}", heard.concat()),
        }
    }

    pub fn tick(&mut self, dt: f64) -> String {
        self.hear(|campaign, events| {
            campaign.tick(dt, events);
            Ok(())
        })
    }

    pub fn turn_in(&mut self, mission: &str) -> String {
        let mission = self.find(mission);
        self.hear(|campaign, events| campaign.turn_in(mission, |_, _| true, events))
    }

    /// Accepts a mission unless it is accepted, turns it in, and reports the items that it gives.
    #[track_caller]
    pub fn play(&mut self, mission: &str) {
        self.accept(mission);
        self.tick(0.0);
        let events = self.turn_in(mission);
        assert!(events.contains(&format!("completed {mission}")), "{events}");
        let rewards = self.campaign.bundle().lookup::<Mission>(mission).unwrap().rewards();
        for (item, count) in rewards.items() {
            self.campaign.collect(item, count).unwrap();
        }
        self.tick(0.0);
    }

    /// Reports items, then ticks no time.
    pub fn collect(&mut self, item: &str, count: u32) -> String {
        self.campaign.collect(self.find(item), count).unwrap();
        self.tick(0.0)
    }

    /// Moves to other content, and gives the adjustments.
    #[track_caller]
    pub fn patch(&mut self, ron: &str) -> String {
        self.campaign.retune(&fwc_tests::bundle(ron)).unwrap();
        self.campaign.adjustments().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    pub fn force(&mut self, path: &str) -> String {
        let phase = self.phase(path);
        self.hear(|campaign, events| campaign.force(&phase, events))
    }

    /// Sets a signal, then ticks no time.
    pub fn set(&mut self, signal: &str, value: f64) -> String {
        self.campaign.set_signal(self.find(signal), value).unwrap();
        self.tick(0.0)
    }

    /// Adds to a signal, then ticks no time.
    pub fn add(&mut self, signal: &str, amount: f64) -> String {
        self.campaign.add_to_signal(self.find(signal), amount).unwrap();
        self.tick(0.0)
    }

    /// Changes a flag, then ticks no time.
    pub fn set_flag(&mut self, flag: &str, value: bool) -> String {
        self.campaign.set_flag(self.find(flag), value).unwrap();
        self.tick(0.0)
    }

    /// Reports kills, then ticks no time.
    pub fn kill(&mut self, target: &str, count: usize) -> String {
        (0..count).for_each(|_| self.campaign.kill(self.find(target)).unwrap());
        self.tick(0.0)
    }

    pub fn status(&self, mission: &str) -> MissionStatus {
        self.campaign.status(self.find::<Mission>(mission)).unwrap()
    }

    pub fn is_set(&self, flag: &str) -> bool {
        self.campaign.is_set(self.find(flag))
    }

    pub fn signal(&self, signal: &str) -> f64 {
        self.campaign.signal(self.find(signal)).unwrap()
    }
}

macro_rules! commands {
    ($($name:ident)*) => {
        impl Game {$(
            pub fn $name(&mut self, id: &str) -> String {
                let handle = self.find(id);
                self.hear(|campaign, events| campaign.$name(handle, events))
            }
        )*}
    };
}

commands!(accept grant abandon start skip fail retry);

fn in_words(bundle: &Bundle, event: &CampaignEvent) -> String {
    fn named<K: Kind>(verb: &str, bundle: &Bundle, handle: &Handle<K>) -> String {
        format!("{verb} {}", bundle.id(*handle).unwrap())
    }
    let numbered = |verb: &str, phase: &Phase, iteration: u32| match iteration {
        0 => format!("{verb} {}", phase.id()),
        _ => format!("{verb} {}#{iteration}", phase.id()),
    };
    match event {
        CampaignEvent::MissionAvailable(mission) => named("available", bundle, mission),
        CampaignEvent::MissionUnavailable(mission) => named("unavailable", bundle, mission),
        CampaignEvent::MissionAccepted(mission) => named("accepted", bundle, mission),
        CampaignEvent::Progressed(objective, count) => format!("{} {count}/{}", objective.id(), objective.count()),
        CampaignEvent::MissionReady(mission) => named("ready", bundle, mission),
        CampaignEvent::MissionCompleted(mission) => named("completed", bundle, mission),
        CampaignEvent::MissionFailed(mission) => named("failed", bundle, mission),
        CampaignEvent::MissionAbandoned(mission) => named("abandoned", bundle, mission),
        CampaignEvent::MissionWithdrawn(mission) => named("withdrawn", bundle, mission),
        CampaignEvent::PhaseEntered(phase, iteration) => numbered("enter", phase, *iteration),
        CampaignEvent::PhaseCompleted(phase, iteration) => numbered("complete", phase, *iteration),
        CampaignEvent::PhaseSkipped(phase) => numbered("skip", phase, 0),
        CampaignEvent::PhaseFailed(phase) => numbered("fail", phase, 0),
        CampaignEvent::Spawn(spawn) => match spawn.point() {
            Some(point) => format!("spawn {} at {}", spawn.entity(), point.position[0]),
            None => format!("spawn {}", spawn.entity()),
        },
        CampaignEvent::Cue(cue) => format!("cue {}", cue.name()),
        CampaignEvent::CueSkipped(cue) => format!("outcome {}", cue.name()),
        CampaignEvent::EncounterCompleted(encounter) => named("won", bundle, encounter),
        CampaignEvent::EncounterFailed(encounter) => named("lost", bundle, encounter),
        CampaignEvent::StageEntered(stage) => format!("stage {}", stage.id()),
        CampaignEvent::StageLeft(stage) => format!("left {}", stage.id()),
        CampaignEvent::Changed(Change::Set(flag)) => named("set", bundle, flag),
        CampaignEvent::Changed(Change::Clear(flag)) => named("clear", bundle, flag),
        CampaignEvent::Changed(Change::Unlock(unlock)) => named("unlock", bundle, unlock),
        CampaignEvent::Changed(Change::Add(counter, amount)) => named(&format!("{amount:+}"), bundle, counter),
        other => panic!("{other:?} has no wording"),
    }
}
