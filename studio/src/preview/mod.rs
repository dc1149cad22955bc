//! Playing one effect on the stage, in the window.

mod counts;
pub mod panels;
mod player;
mod props;
mod viewport;

use std::collections::HashMap;

use anyhow::Result;
use fwc_runtime::effects::{Effect, QualityTier};

use self::player::MovedParameters;
pub use self::player::{FRAME, Player, Settings};
pub use self::viewport::{Graphics, Viewport};

pub struct Preview {
    pub viewport: Viewport,
    pub player: Option<Player>,
    pub settings: Settings,
    /// What the user has asked of the clock in this frame.
    pub request: Option<Request>,
    /// Over all the effects and builds that have been loaded.
    pub pipelines_created: u32,
    pub frame_seconds: f64,
    /// By the id of each effect that has played.
    moved: HashMap<String, MovedParameters>,
}

#[derive(Clone, Copy)]
pub enum Request {
    Seek(f64),
    /// Play again to this time, since something that shapes the past has changed.
    Replay(f64),
}

impl Preview {
    pub fn new(graphics: Graphics) -> Self {
        Self {
            viewport: Viewport::new(graphics),
            player: None,
            settings: Settings { is_paused: false, speed: 1.0, repeats: true, pace: 0.0, seed: 0, tier: None },
            request: None,
            pipelines_created: 0,
            frame_seconds: 0.0,
            moved: HashMap::new(),
        }
    }

    /// Another version of the effect that is playing keeps the moment and the camera, so that it is all that changes.
    /// If this fails, the effect that was playing plays on.
    pub fn load(&mut self, effect: &Effect) -> Result<()> {
        let (stage, bundle) = (&self.viewport.stage, effect.bundle());
        let renderer = Player::renderer(stage, effect, self.player.as_ref())?;
        self.pipelines_created += renderer.stats().pipelines_created;
        self.settings.tier = self.settings.tier.as_ref().and_then(|tier| bundle.lookup::<QualityTier>(tier.id()).ok());

        // A former id still leads to the effect.
        let is_this = |id: &str| bundle.find(id).is_ok_and(|handle| handle == effect.handle());
        let before = self.player.take();
        self.moved.extend(before.iter().map(|before| (before.effect.id().into(), before.moved_parameters())));
        let before = before.filter(|before| is_this(before.effect.id()));
        let known_as = before.as_ref().map_or(effect.id(), |before| before.effect.id());
        let moved = self.moved.get(known_as).or(self.moved.iter().find(|(id, _)| is_this(id)).map(|(_, moved)| moved));
        self.viewport.wants_framing |= before.is_none();
        self.settings.is_paused &= before.is_some();
        self.player = Some(Player::new(stage, effect, renderer, moved, before, &self.settings)?);
        Ok(())
    }

    /// Moves the clock on by a frame's real time, or as requested, and draws the picture.
    pub fn play(&mut self, seconds: f64) -> Result<()> {
        let (Some(player), settings) = (&mut self.player, &self.settings) else { return Ok(()) };
        self.viewport.frame_if_wanted(player, settings)?;
        match self.request.take() {
            Some(Request::Seek(time)) if time >= player.time => player.advance(time - player.time, settings),
            Some(Request::Seek(time) | Request::Replay(time)) => player.replay(time, settings),
            None => player.play_on(seconds, settings),
        }?;
        self.viewport.draw(player)
    }
}
