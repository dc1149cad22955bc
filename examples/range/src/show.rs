//! The effects that go with what the game does. This needs no GPU: a `World` only decides what is born.

use std::collections::BTreeMap;

use fwc_runtime::combat::{Status, TargetId, WeaponEvent};
use fwc_runtime::effects::{Effect, Instance, Parameter, Pose, World};
use fwc_runtime::loot::Gear;
use fwc_runtime::{Bundle, Handle};
use glam::DVec3;

use crate::Result;
use crate::content::effects;
use crate::game::{Game, Happening};

const UP: [f64; 3] = [0.0, 1.0, 0.0];
pub const CAMPFIRES: [[f32; 3]; 2] = [[-8.4, 0.0, -6.8], [8.4, 0.0, -6.8]];
/// Where the range celebrates.
const STAGE: [f32; 3] = [0.0, 0.0, -7.5];
const TORCHES: [[f32; 3]; 4] = [[-7.4, 2.05, -3.5], [7.4, 2.05, -3.5], [-7.4, 2.05, 3.5], [7.4, 2.05, 3.5]];

/// Something that has an effect for as long as it lasts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Status(TargetId, Handle<Status>),
    Projectile(u64),
    Prize { place: [u64; 3] },
    Celebration,
}

pub struct Show {
    pub world: World,
    explosion: Handle<Effect>,
    fireworks: Handle<Effect>,
    level_up: Handle<Effect>,
    beam: Handle<Effect>,
    beam_tint: Parameter,
    /// By effect. Every tracer of the sample game stretches to a parameter of this one name.
    lengths: Vec<Option<Parameter>>,
    /// Each one's instance, and whether its source was seen in this frame.
    lasting: BTreeMap<Source, (Instance, bool)>,
    /// Seconds left of the fireworks, which would loop for ever.
    celebration: f64,
}

impl Show {
    /// After a reload, make a new one. The next tick lights every fire and beam again.
    pub fn new(bundle: &Bundle) -> Result<Self> {
        let mut world = World::new(bundle, 1);
        for place in CAMPFIRES {
            world.fire(bundle.find(effects::CAMPFIRE)?, Pose::at(place).scaled(1.8))?;
        }
        for place in TORCHES {
            world.fire(bundle.find(effects::TORCH)?, Pose::at(place))?;
        }
        let beam = bundle.lookup(effects::LOOT_BEAM)?;
        Ok(Self {
            world,
            explosion: bundle.find(effects::EXPLOSION)?,
            fireworks: bundle.find(effects::FIREWORKS)?,
            level_up: bundle.find(effects::LEVEL_UP)?,
            beam: beam.handle(),
            beam_tint: beam.parameter(effects::loot_beam::TINT)?,
            lengths: bundle.all::<Effect>().map(|effect| effect.parameter(effects::tracer::LENGTH).ok()).collect(),
            lasting: BTreeMap::new(),
            celebration: 0.0,
        })
    }

    /// `dt` is world time, so hit-stop holds the sparks in the air too.
    pub fn tick(&mut self, dt: f64, game: &Game) -> Result {
        self.follow(game)?;
        for happening in &game.happenings {
            self.play(*happening)?;
        }
        self.celebration -= dt;
        self.world.tick(dt);
        Ok(())
    }

    fn play(&mut self, happening: Happening) -> Result {
        match happening {
            Happening::Weapon(WeaponEvent::Shot(shot)) => {
                if let Some(effect) = shot.effect {
                    self.world.fire(effect, Pose::along(shot.origin, shot.direction))?;
                }
            }
            Happening::Weapon(WeaponEvent::Trace { from, to, effect: Some(effect), .. }) => {
                let path = DVec3::from(to) - DVec3::from(from);
                let tracer = self.world.fire(effect, Pose::along(from, path.into()))?;
                if let Some(length) = self.lengths[effect.index()] {
                    self.world.set_parameter(tracer, length, &[path.length() as f32])?;
                }
            }
            Happening::Weapon(WeaponEvent::Impact(impact)) => {
                if let Some(effect) = impact.effect {
                    self.world.fire(effect, Pose::along(impact.point, impact.normal))?;
                }
            }
            Happening::Weapon(WeaponEvent::Blast(blast)) => {
                if let Some(effect) = blast.effect {
                    self.world.fire(effect, Pose::along(blast.point, UP).scaled(blast.radius as f32 / 5.0))?;
                }
            }
            Happening::Weapon(_) => {}
            Happening::Destroyed(fallen) => {
                _ = self.world.fire(self.explosion, Pose::along(fallen.feet, UP).scaled(0.45))?
            }
            Happening::LevelGained(_) => _ = self.world.fire(self.level_up, Pose::at(STAGE).scaled(1.6))?,
            Happening::MissionCompleted => self.celebration = 5.0,
        }
        Ok(())
    }

    /// Keeps an effect on everything that should have one, and lets the rest die down.
    fn follow(&mut self, game: &Game) -> Result {
        for one in &game.standing {
            let pose = Pose::along(one.feet, UP).scaled(one.body.shape.top as f32 / 1.8);
            for active in game.arena.statuses(one.target) {
                if let Some(effect) = game.content.bundle.get(active.status)?.visual() {
                    self.keep(Source::Status(one.target, active.status), effect, pose)?;
                }
            }
        }
        if let Some(effect) = game.gun.weapon().feedback().tracer {
            for projectile in game.gun.projectiles() {
                self.keep(Source::Projectile(projectile.id), effect, Pose::along(projectile.drawn_at(), UP))?;
            }
        }
        for (gear, place) in &game.prizes {
            let beam =
                self.keep(Source::Prize { place: place.map(f64::to_bits) }, self.beam, Pose::along(*place, UP))?;
            self.world.set_parameter(beam, self.beam_tint, &rarity_color(gear))?;
        }
        if self.celebration > 0.0 {
            self.keep(Source::Celebration, self.fireworks, Pose::at(STAGE).scaled(0.5))?;
        }
        for (_, (instance, _)) in self.lasting.extract_if(.., |_, (_, is_seen)| !std::mem::take(is_seen)) {
            if self.world.contains(instance) {
                self.world.finish(instance)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, source: Source, effect: Handle<Effect>, pose: Pose) -> Result<Instance> {
        let instance = match self.lasting.get(&source) {
            Some(&(instance, _)) if self.world.contains(instance) => instance,
            _ => self.world.fire(effect, pose)?,
        };
        self.world.set_pose(instance, pose)?;
        self.lasting.insert(source, (instance, true));
        Ok(instance)
    }
}

/// Linear RGBA: grey, green, blue, purple and then gold.
pub fn rarity_color(gear: &Gear) -> [f32; 4] {
    match gear.rarity_index() {
        0 => [0.6, 0.6, 0.6, 1.0],
        1 => [0.15, 0.8, 0.2, 1.0],
        2 => [0.1, 0.4, 1.0, 1.0],
        3 => [0.55, 0.15, 1.0, 1.0],
        _ => [1.0, 0.55, 0.05, 1.0],
    }
}
