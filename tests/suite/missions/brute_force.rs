//! The proof against trying every order of play.

use std::collections::{BTreeSet, HashSet};

use fwc_compiler::campaign::{Planner, Step};
use fwc_compiler::{Build, Severity};
use fwc_runtime::missions::{
    Campaign, CampaignEvent, CampaignRefusal, Encounter, Flag, Mission, MissionStatus, Phase, StageTrack, Unlock,
};
use fwc_runtime::{Bundle, Handle};
use fwc_tests::{bundle_from_json, codes, compile_files, rendered};
use serde_json::{Value, json};

use super::random_campaigns::Dice;

/// Compiles a campaign, and checks the verdict against the missions that can really be finished.
fn judge(content: &Value, finished: &BTreeSet<String>) -> Build {
    let build = compile_files(&[("content/game.json", serde_json::to_string_pretty(content).unwrap())]);
    let case = format!("{content}\ncan finish {finished:?}\n{}", rendered(&build));
    assert_eq!(build.bundle().is_some(), finished.len() == content["missions"].as_object().unwrap().len(), "{case}");
    assert!(!codes(&build).contains(&"proof-undecided"), "{case}");
    for error in build.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error) {
        let blamed = |mission: &String| {
            [" depends on", " forbids"]
                .iter()
                .any(|verb| error.message.starts_with(&format!("mission {mission:?}{verb}")))
                || error.message.ends_with(&format!("finishes mission {mission:?}"))
        };
        assert!(!finished.iter().any(blamed), "{case}");
    }
    build
}

fn holds(requirement: &Value, done: u32) -> bool {
    let (kind, inside) = requirement.as_object().unwrap().iter().next().unwrap();
    match kind.as_str() {
        "Done" => done >> inside.as_str().unwrap()[1..].parse::<u32>().unwrap() & 1 == 1,
        "Not" => !holds(inside, done),
        "All" => inside.as_array().unwrap().iter().all(|member| holds(member, done)),
        _ => inside.as_array().unwrap().iter().any(|member| holds(member, done)),
    }
}

#[test]
fn prerequisites_against_every_set_of_completed_missions() {
    let (cases, mut sound) = (600, 0);
    for seed in 0..cases {
        let count = 3 + seed % 6;
        let content = Dice::plain_campaign(seed, count);
        let (mut seen, mut waiting) = (HashSet::from([0]), vec![0]);
        while let Some(done) = waiting.pop() {
            let open = (0..count).filter(|index| holds(&content["missions"][format!("m{index}")]["requires"], done));
            waiting.extend(open.map(|index| done | 1 << index).filter(|next| seen.insert(*next)));
        }
        let finished = (0..count).filter(|index| seen.iter().any(|done| done >> index & 1 == 1));
        if let Some(bundle) = judge(&content, &finished.map(|index| format!("m{index}")).collect()).bundle() {
            play_every_route(bundle);
            sound += 1;
        }
    }
    assert!((cases / 4..cases * 3 / 4).contains(&sound), "{sound} campaigns were sound");
}

#[test]
fn whole_campaigns_against_every_state_of_the_runtime() {
    let (cases, mut sound) = (300, 0);
    for seed in 0..cases {
        let content = Dice::rich_campaign(seed, 3);
        if let Some(bundle) = judge(&content, &explore(&with_unused_ways_out(content.clone()))).bundle() {
            play_every_route(bundle);
            sound += 1;
        }
    }
    assert!((cases / 4..cases * 3 / 4).contains(&sound), "{sound} campaigns were sound");
}

/// A bundle that plays the same, but builds whatever is wrong, since the game could step in.
fn with_unused_ways_out(mut content: Value) -> Bundle {
    fn loosen(owner: &mut Value) {
        for phase in owner.get_mut("phases").and_then(Value::as_array_mut).into_iter().flatten() {
            phase["until"] = json!({ "Any": [phase["until"], { "Flag": "way_out" }] });
            let branches = phase["branches"].as_array().cloned().unwrap_or_default();
            phase["branches"] = [vec![json!({ "when": { "Flag": "way_out" } })], branches].concat().into();
            loosen(phase);
        }
    }
    content["flags"]["way_out"] = json!({ "external": true });
    content["items"]["key"]["external"] = true.into();
    content["missions"].as_object_mut().unwrap().values_mut().for_each(|mission| mission["external"] = true.into());
    content["encounters"].as_object_mut().unwrap().values_mut().for_each(loosen);
    bundle_from_json(&content)
}

/// The missions that any order of play finishes.
fn explore(bundle: &Bundle) -> BTreeSet<String> {
    let (mut finished, mut seen, mut waiting) = (BTreeSet::new(), HashSet::new(), vec![Player::new(bundle)]);
    while let Some(player) = waiting.pop().filter(|_| finished.len() < bundle.handles::<Mission>().len()) {
        for step in player.choices() {
            let mut next = player.clone();
            if next.take(&step) == Ok(true) && seen.insert(next.situation()) {
                if let Step::TurnIn(mission) = step {
                    finished.insert(bundle.id(mission).unwrap().to_owned());
                }
                waiting.push(next);
            }
        }
    }
    finished
}

fn play_every_route(bundle: &Bundle) {
    let planner = Planner::new(bundle);
    for mission in bundle.handles::<Mission>() {
        let (route, mut player) = (planner.route(mission).unwrap(), Player::new(bundle));
        for step in &route {
            if let Step::TurnIn(mission) = step {
                player.finish_unlisted_phases(*mission);
            }
            let taken_up =
                matches!(step, Step::Accept(mission) if player.campaign.status(*mission).unwrap().is_accepted());
            assert!(taken_up || player.take(step) == Ok(true), "{step:?} of {route:#?} in {}", described(bundle));
        }
        assert_eq!(route.last(), Some(&Step::TurnIn(mission)));
    }
}

fn described(bundle: &Bundle) -> String {
    let all = fwc_compiler::contents(bundle).into_iter().flat_map(|(kind, ids)| {
        ids.into_iter().map(move |id| format!("{id}: {}", fwc_compiler::describe(bundle, &kind, &id).unwrap()))
    });
    all.collect::<Vec<_>>().join("\n")
}

#[derive(Clone)]
struct Player {
    campaign: Campaign,
    /// For each mission, the last checkpoint that its encounter entered.
    checkpoints: Vec<Option<usize>>,
}

impl Player {
    fn new(bundle: &Bundle) -> Self {
        Self { campaign: Campaign::new(bundle), checkpoints: vec![None; bundle.handles::<Mission>().len()] }
    }

    fn choices(&self) -> Vec<Step> {
        let (campaign, bundle, mut steps) = (&self.campaign, self.campaign.bundle(), vec![Step::ReachLevel(2)]);
        for (mission, status) in campaign.journal() {
            steps.extend(status.is_accepted().then_some(Step::Abandon(mission)));
            steps.extend((status == MissionStatus::Available).then_some(Step::Accept(mission)));
            steps.extend((status == MissionStatus::Ready).then_some(Step::TurnIn(mission)));
        }
        for encounter in bundle.handles::<Encounter>() {
            let playing = || campaign.playing_phases(encounter).unwrap();
            steps.extend(playing().map(Step::FailPhase));
            steps.extend(playing().find(Phase::is_skippable).map(Step::SkipPhase));
            steps.push(playing().next().map_or(Step::Retry(encounter), Step::FinishPhase));
        }
        for flag in bundle.all::<Flag>().filter(|flag| flag.is_external() && flag.id() != "way_out") {
            steps.push(Step::SetFlag(flag.handle(), !campaign.is_set(flag.handle())));
        }
        for track in bundle.all::<StageTrack>() {
            steps.extend(track.stages().flat_map(|stage| [Step::EnterStage(stage.clone()), Step::LeaveStage(stage)]));
        }
        steps
    }

    /// Returns whether the step had its effect.
    fn take(&mut self, step: &Step) -> Result<bool, CampaignRefusal> {
        let (bundle, mut events) = (self.campaign.bundle().clone(), Vec::new());
        let (campaign, mut hear) = (&mut self.campaign, |event| events.push(event));
        let signal =
            |verb: &str, phase: &Phase| bundle.find(&format!("{verb} {} {}", phase.encounter().id(), phase.id()));
        match step {
            Step::Accept(mission) => campaign.accept(*mission, &mut hear)?,
            Step::Abandon(mission) => campaign.abandon(*mission, &mut hear)?,
            Step::TurnIn(mission) => {
                campaign.turn_in(*mission, |_, _| true, &mut hear)?;
                bundle.get(*mission)?.rewards().items().try_for_each(|(item, count)| campaign.collect(item, count))?;
            }
            Step::Retry(encounter) => campaign.retry(*encounter, &mut hear)?,
            Step::FinishPhase(phase) => campaign.add_to_signal(signal("go", phase)?, 1.0)?,
            Step::FailPhase(phase) => campaign.add_to_signal(signal("trip", phase)?, 1.0)?,
            Step::SkipPhase(phase) => campaign.skip(phase.encounter().handle(), &mut hear)?,
            Step::EnterStage(stage) => campaign.set_signal(stage.track().signal(), stage.at())?,
            Step::LeaveStage(stage) => campaign.set_signal(stage.track().signal(), stage.at() - 1.0)?,
            Step::SetFlag(flag, value) => campaign.set_flag(*flag, *value)?,
            Step::ReachLevel(level) => campaign.set_level(*level),
            other => panic!("no random campaign needs {other:?}"),
        }
        campaign.tick(0.0, &mut hear);
        // The dial of a track that is not running is turned back, so that it does not start part-way.
        for track in bundle.all::<StageTrack>() {
            if track.mission().is_some_and(|mission| !campaign.status(mission).unwrap().is_accepted()) {
                campaign.set_signal(track.signal(), 0.0)?;
            }
        }
        for event in &events {
            match event {
                CampaignEvent::MissionAccepted(mission) => self.checkpoints[mission.index()] = None,
                CampaignEvent::PhaseEntered(phase, _) if phase.is_checkpoint() => {
                    self.checkpoints[bundle.find::<Mission>(phase.encounter().id())?.index()] = Some(phase.index());
                }
                _ => {}
            }
        }
        Ok(match step {
            Step::FinishPhase(phase) => events.contains(&CampaignEvent::PhaseCompleted(phase.clone(), 0)),
            Step::SkipPhase(phase) => events.contains(&CampaignEvent::PhaseSkipped(phase.clone())),
            Step::FailPhase(phase) => events.contains(&CampaignEvent::PhaseFailed(phase.clone())),
            _ => true,
        })
    }

    /// A route lists no phases for an encounter that has nothing to do with flags, and does not loop.
    fn finish_unlisted_phases(&mut self, mission: Handle<Mission>) {
        let encounter = self.campaign.bundle().get(mission).unwrap().encounter();
        while let Some(phase) = encounter.and_then(|encounter| self.campaign.cursor(encounter).unwrap()) {
            assert_eq!((phase.results().len(), self.take(&Step::FinishPhase(phase.clone()))), (0, Ok(true)));
        }
    }

    /// Everything that bears on what can happen next.
    fn situation(&self) -> Vec<Option<usize>> {
        let (campaign, bundle) = (&self.campaign, self.campaign.bundle());
        let mut numbers = vec![campaign.level() as usize];
        for mission in bundle.all::<Mission>() {
            numbers.push(campaign.status(mission.handle()).unwrap() as usize);
            numbers.push(campaign.completions(mission.handle()).unwrap().min(1) as usize);
            numbers.extend(mission.objectives().map(|objective| campaign.progress(&objective).unwrap() as usize));
        }
        numbers.extend(bundle.handles::<Flag>().map(|flag| usize::from(campaign.is_set(flag))));
        numbers.extend(bundle.handles::<Unlock>().map(|unlock| usize::from(campaign.is_unlocked(unlock))));
        numbers.extend(bundle.all::<StageTrack>().map(|track| campaign.signal(track.signal()).unwrap() as usize));
        let cursors = bundle.handles().map(|encounter| campaign.cursor(encounter).unwrap().map(|phase| phase.index()));
        let stages = bundle.handles().map(|track| campaign.stage(track).unwrap().map(|stage| stage.index()));
        numbers.into_iter().map(Some).chain(cursors).chain(stages).chain(self.checkpoints.clone()).collect()
    }
}
