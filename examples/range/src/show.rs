//! The effects that go with what the game does. This needs no GPU: a `World` only decides what is born.

use std::collections::BTreeMap;

use fwc_runtime::combat::{Status, TargetId, Weapon, WeaponEvent};
use fwc_runtime::effects::{Effect, Instance, Parameter, Pose, World};
use fwc_runtime::loot::Gear;
use fwc_runtime::{Bundle, Handle};
use glam::DVec3;

use crate::Result;
use crate::content::{effects, weapons};
use crate::game::{Game, Happening};

const UP: [f64; 3] = [0.0, 1.0, 0.0];
pub const CAMPFIRES: [[f32; 3]; 2] = [[-8.4, 0.0, -6.8], [8.4, 0.0, -6.8]];
/// How far a crew member's muzzle is in front of it.
pub const CREW_MUZZLE: f64 = 0.9;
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
    wreck: Handle<Effect>,
    number: Handle<Effect>,
    amount: Parameter,
    number_tint: Parameter,
    arc_welder: Handle<Weapon>,
    lightning: Handle<Effect>,
    links: [Parameter; 3],
    /// The last lightning. Only one plays at a time.
    arc: Option<Instance>,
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
    pub fn new(bundle: &Bundle) -> Result<Self> {
        let mut world = World::new(bundle, 1);
        for place in CAMPFIRES {
            world.fire(bundle.find(effects::CAMPFIRE)?, Pose::at(place).scaled(1.8))?;
        }
        for place in TORCHES {
            world.fire(bundle.find(effects::TORCH)?, Pose::at(place))?;
        }
        let beam = bundle.lookup(effects::LOOT_BEAM)?;
        let (number, lightning) = (bundle.lookup(effects::DAMAGE_NUMBER)?, bundle.lookup(effects::CHAIN_LIGHTNING)?);
        Ok(Self {
            world,
            wreck: bundle.find(effects::WRECK)?,
            number: number.handle(),
            amount: number.parameter(effects::damage_number::AMOUNT)?,
            number_tint: number.parameter(effects::damage_number::TINT)?,
            arc_welder: bundle.find(weapons::ARC_WELDER)?,
            lightning: lightning.handle(),
            links: [
                lightning.parameter(effects::chain_lightning::FIRST)?,
                lightning.parameter(effects::chain_lightning::SECOND)?,
                lightning.parameter(effects::chain_lightning::THIRD)?,
            ],
            fireworks: bundle.find(effects::FIREWORKS)?,
            level_up: bundle.find(effects::LEVEL_UP)?,
            beam: beam.handle(),
            beam_tint: beam.parameter(effects::loot_beam::TINT)?,
            lengths: bundle.all::<Effect>().map(|effect| effect.parameter(effects::tracer::LENGTH).ok()).collect(),
            arc: None,
            lasting: BTreeMap::new(),
            celebration: 0.0,
        })
    }

    /// Carries on with all that the show of an earlier bundle was playing.
    pub fn take_over(&mut self, old: Self, bundle: &Bundle) {
        (self.world, self.lasting, self.celebration) = (old.world, old.lasting, old.celebration);
        self.world.reload(bundle);
    }

    /// `dt` is world time, so hit-stop holds the sparks in the air too.
    pub fn tick(&mut self, dt: f64, game: &Game) -> Result {
        self.follow(game)?;
        for happening in &game.happenings {
            self.play(*happening, game)?;
        }
        self.celebration -= dt;
        self.world.tick(dt);
        Ok(())
    }

    fn play(&mut self, happening: Happening, game: &Game) -> Result {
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
                if let Some(hit) = impact.hit {
                    self.show_damage(impact.point, hit.damage + hit.shield_damage, hit.zone.crit)?;
                    if game.gun.weapon().handle() == self.arc_welder {
                        self.arc_from(impact.point.into(), game)?;
                    }
                }
            }
            Happening::Weapon(WeaponEvent::Blast(blast)) => {
                if let Some(effect) = blast.effect {
                    self.world.fire(effect, Pose::along(blast.point, UP).scaled(blast.radius as f32 / 5.0))?;
                }
            }
            Happening::CrewWeapon(WeaponEvent::Shot(mut shot)) => {
                shot.origin = (DVec3::from(shot.origin) + DVec3::from(shot.direction) * CREW_MUZZLE).into();
                self.play(Happening::Weapon(WeaponEvent::Shot(shot)), game)?;
            }
            // Sparks and numbers on the player would fill the view.
            Happening::CrewWeapon(WeaponEvent::Impact(impact)) if impact.hit.is_some() => {}
            Happening::CrewWeapon(event) => self.play(Happening::Weapon(event), game)?,
            Happening::Weapon(_) | Happening::BoutEnded { .. } => {}
            Happening::Destroyed(fallen) => _ = self.world.fire(self.wreck, Pose::along(fallen.feet, UP))?,
            Happening::LevelGained(_) => _ = self.world.fire(self.level_up, Pose::at(STAGE).scaled(1.6))?,
            Happening::MissionCompleted => self.celebration = 5.0,
        }
        Ok(())
    }

    fn show_damage(&mut self, point: [f64; 3], amount: f64, is_crit: bool) -> Result {
        let number = self.world.fire(self.number, Pose::along(point, UP))?;
        self.world.set_parameter(number, self.amount, &[amount as f32])?;
        if is_crit {
            self.world.set_parameter(number, self.number_tint, &[1.0, 0.55, 0.09, 1.0])?;
        }
        Ok(())
    }

    /// Lightning from a hit through the nearest targets. It does them no harm.
    fn arc_from(&mut self, hit: DVec3, game: &Game) -> Result {
        if self.arc.is_some_and(|arc| self.world.contains(arc)) {
            return Ok(());
        }
        let lightning = *self.arc.insert(self.world.fire(self.lightning, Pose::along(hit.into(), UP))?);
        let chests = game.standing.iter().map(|one| DVec3::from(one.feet) + DVec3::Y * 0.6 * one.body.shape.top - hit);
        let mut chests: Vec<_> = chests.collect();
        let mut at = DVec3::ZERO;
        for link in self.links {
            if let Some(nearest) =
                (0..chests.len()).min_by(|&a, &b| chests[a].distance(at).total_cmp(&chests[b].distance(at)))
            {
                at = chests.swap_remove(nearest);
            }
            self.world.set_parameter(lightning, link, &at.as_vec3().to_array())?;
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
