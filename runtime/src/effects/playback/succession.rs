//! Carrying an instance over to a changed version of its effect.

use super::{Phase, Playback};
use crate::effects::format::EffectRecord;
use crate::effects::work::Work;

impl Playback {
    /// A fresh playback of `effect` with all that the game had set on `old`, which played `before`.
    pub fn succeed(old: &Playback, before: &EffectRecord, effect: &EffectRecord, work: &mut Work) -> Self {
        let mut new = Self::new(effect, old.slot);
        new.generation = old.generation;
        if old.phase == Phase::Free {
            return new;
        }
        new.occupy(effect, work, old.root.now, old.seed ^ before.seed ^ effect.seed);
        new.transient = old.transient;
        new.busy = old.busy;
        new.paused = old.paused;
        new.time_scale = old.time_scale;
        new.throttle = old.throttle;
        new.layers = old.layers;
        new.plays = old.plays;
        if old.significance != before.significance {
            new.significance = old.significance;
        }
        new.copy_parameters(old, before, effect);
        for (pose, part) in old.emitter_poses.iter().zip(&before.parts) {
            let emitter = effect.parts[..effect.emitters.len()].iter().position(|new| new.name == part.name);
            if let (Some(pose), Some(emitter)) = (pose, emitter) {
                new.pose_emitter(emitter, pose.now);
            }
        }

        // A one-shot whose particles still live is restarted too, but not what the game has told to finish.
        let ran_to_its_end = old.cursor == before.timeline.length && old.is_active();
        match old.phase {
            Phase::Playing => new.play(effect, work),
            Phase::Finished if ran_to_its_end => new.play(effect, work),
            phase => new.phase = phase,
        }
        new
    }

    /// Those that the game had changed, by name. The rest take their new defaults.
    fn copy_parameters(&mut self, old: &Playback, before: &EffectRecord, effect: &EffectRecord) {
        for was in before.parameters.iter().filter(|parameter| parameter.track.is_empty()) {
            let value = &old.parameters[was.offset as usize..][..was.width as usize];
            let Some(now) = effect.parameters.iter().find(|now| now.name == was.name) else { continue };
            if now.width == was.width && now.track.is_empty() && value != &was.default[..value.len()] {
                self.parameters[now.offset as usize..][..value.len()]
                    .copy_from_slice(&now.clamped(value)[..value.len()]);
            }
        }
    }
}
