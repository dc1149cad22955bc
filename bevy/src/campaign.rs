//! Missions, encounters and stage tracks.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use fwc_runtime::missions::{self as runtime, CampaignEvent, CampaignRefusal, Encounter, Mission, Phase, Rewards};
use fwc_runtime::{Bundle, Handle};

use crate::combat::Killed;
use crate::content::Content;
use crate::effects::Effects;
use crate::problems::{Problems, log_adjustments};
use crate::schedule::FwcSystems;
use crate::space::Space;

/// One player's missions. The plugin ticks it, reports the kills of this entity and its descendants to it, and plays the
/// effects of its cues and stages.
///
/// It dereferences to the runtime's campaign, for reading and for reports such as `collect`. The commands here are the
/// runtime's, but what follows from them arrives as [`CampaignMessage`]s.
#[derive(Component, Clone, Deref, DerefMut)]
pub struct Campaign {
    #[deref]
    state: runtime::Campaign,
    untold: Vec<CampaignEvent>,
}

/// Something that happened in a campaign. The game creates what a `Spawn` asks for.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct CampaignMessage {
    /// The entity with the [`Campaign`].
    pub campaign: Entity,
    /// What happened.
    pub event: CampaignEvent,
}

impl Campaign {
    /// A campaign at its beginning.
    pub fn new(content: &Bundle) -> Self {
        Self::from_state(runtime::Campaign::new(content))
    }

    /// One that the game has restored from a save.
    pub fn from_state(state: runtime::Campaign) -> Self {
        Self { state, untold: Vec::with_capacity(64) }
    }

    /// See [`runtime::Campaign::accept`].
    pub fn accept(&mut self, mission: Handle<Mission>) -> Result<(), CampaignRefusal> {
        self.state.accept(mission, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::grant`].
    pub fn grant(&mut self, mission: Handle<Mission>) -> Result<(), CampaignRefusal> {
        self.state.grant(mission, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::abandon`].
    pub fn abandon(&mut self, mission: Handle<Mission>) -> Result<(), CampaignRefusal> {
        self.state.abandon(mission, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::turn_in`].
    pub fn turn_in(
        &mut self,
        mission: Handle<Mission>,
        take: impl FnOnce(&Rewards, &runtime::Campaign) -> bool,
    ) -> Result<(), CampaignRefusal> {
        self.state.turn_in(mission, take, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::start`].
    pub fn start(&mut self, encounter: Handle<Encounter>) -> Result<(), CampaignRefusal> {
        self.state.start(encounter, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::force`].
    pub fn force(&mut self, phase: &Phase) -> Result<(), CampaignRefusal> {
        self.state.force(phase, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::skip`].
    pub fn skip(&mut self, encounter: Handle<Encounter>) -> Result<(), CampaignRefusal> {
        self.state.skip(encounter, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::fail`].
    pub fn fail(&mut self, encounter: Handle<Encounter>) -> Result<(), CampaignRefusal> {
        self.state.fail(encounter, |event| self.untold.push(event))
    }

    /// See [`runtime::Campaign::retry`].
    pub fn retry(&mut self, encounter: Handle<Encounter>) -> Result<(), CampaignRefusal> {
        self.state.retry(encounter, |event| self.untold.push(event))
    }
}

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    app.add_message::<CampaignMessage>()
        .add_systems(schedule, (report_kills, tick, play_effects).chain().in_set(FwcSystems::Campaigns));
}

/// A reload waits for this, since the events of a command hold the old bundle's handles.
pub(crate) fn have_told_all(campaigns: Query<&Campaign>) -> bool {
    campaigns.iter().all(|campaign| campaign.untold.is_empty())
}

pub(crate) fn load(
    content: Res<Content>,
    mut campaigns: Query<&mut Campaign, Allow<Disabled>>,
    mut problems: Local<Problems>,
) {
    for mut campaign in &mut campaigns {
        if campaign.bundle().fingerprint() != content.fingerprint()
            && problems.check("a campaign cannot be reloaded", campaign.retune(&content)).is_some()
        {
            log_adjustments(campaign.adjustments());
        }
    }
}

fn report_kills(
    mut kills: MessageReader<Killed>,
    parents: Query<&ChildOf>,
    mut campaigns: Query<&mut Campaign>,
    mut problems: Local<Problems>,
) {
    for kill in kills.read() {
        let mut lineage = std::iter::successors(kill.by, |&child| parents.get(child).ok().map(ChildOf::parent));
        if let Some(player) = lineage.find(|&entity| campaigns.contains(entity))
            && let Ok(mut campaign) = campaigns.get_mut(player)
        {
            problems.check("a kill cannot be counted", campaign.kill(kill.profile));
        }
    }
}

fn tick(time: Res<Time>, mut campaigns: Query<(Entity, &mut Campaign)>, mut messages: MessageWriter<CampaignMessage>) {
    for (entity, mut campaign) in &mut campaigns {
        let Campaign { state, untold } = &mut *campaign;
        let mut tell = |event| _ = messages.write(CampaignMessage { campaign: entity, event });
        untold.drain(..).for_each(&mut tell);
        state.tick(time.delta_secs_f64(), tell);
    }
}

fn play_effects(
    mut messages: MessageReader<CampaignMessage>,
    space: Res<Space>,
    mut effects: ResMut<Effects>,
    mut problems: Local<Problems>,
) {
    for message in messages.read() {
        let (effect, points) = match &message.event {
            CampaignEvent::Cue(cue) => (cue.effect(), cue.points()),
            CampaignEvent::StageEntered(stage) => (stage.effect(), stage.points()),
            _ => continue,
        };
        let (Some(effect), Some(points)) = (effect, points) else { continue };
        for point in points.points() {
            // An effect's +Z faces the point's way, and an entity's -Z does.
            let yaw = if space.is_2d() { 0.0 } else { point.yaw as f32 };
            let transform = space.spawn_transform(point).with_rotation(Quat::from_rotation_y(yaw));
            problems.check("a mission's effect cannot be played", effects.fire(effect, transform));
        }
    }
}
