//! The rules of the range. They know nothing of windows or particles, so the same input gives the same game.

use std::f64::consts::{FRAC_PI_2, PI};

use fwc_runtime::combat::{
    Arena, ArenaEvent, Bodies, FrameClock, FrameTime, Look, Ray, Stance, Standing, Status, StatusOutcome, TargetId,
    WeaponEvent, WeaponState,
};
use fwc_runtime::loot::{Drops, Gear, Loot, Looter};
use fwc_runtime::missions::{Campaign, CampaignEvent, Mission, MissionStatus, Signal};
use fwc_runtime::progression::Experience;
use fwc_runtime::{Bundle, Handle, Rng};
use glam::DVec3;

use crate::Result;
use crate::content::{
    damage_tables, feel_profiles, missions, models, rack, signals, statuses, targets, weapons, xp_curves,
};
use crate::crew::{Crew, Field};
use crate::walls::Walls;

const EYE_HEIGHT: f64 = 1.65;
const WALKING_SPEED: f64 = 5.0;
/// The corners of where the player may walk.
const FLOOR: [DVec3; 2] = [DVec3::new(-6.8, 0.0, -6.0), DVec3::new(6.8, 0.0, 16.0)];
const REACH: f64 = 1.2;

/// What the player is doing during one frame.
#[derive(Clone, Copy, Default)]
pub struct Input {
    /// Radians to turn to the left, and up.
    pub turn: [f64; 2],
    /// To the right, and forwards, from -1 to 1.
    pub walk: [f64; 2],
    pub fire: bool,
    pub sights: bool,
    pub reload: bool,
    /// Calls the sparring crew out, or sends it away.
    pub spar: bool,
    /// The place in the rack of a gun to take.
    pub take: Option<usize>,
}

/// Something to show.
#[derive(Clone, Copy)]
pub enum Happening {
    Weapon(WeaponEvent),
    CrewWeapon(WeaponEvent),
    BoutEnded { is_won: bool },
    Destroyed(Standing),
    LevelGained(u32),
    MissionCompleted,
}

/// What is looked up in a bundle, once, so that a frame searches for no names.
#[derive(Clone)]
pub struct Content {
    pub bundle: Bundle,
    pub mission: Mission,
    pub rack: rack::Table,
    pub targets: targets::Custom,
    pub burning: Handle<Status>,
    standing: Handle<Signal>,
    lit: Handle<Signal>,
    prize_taken: Handle<Signal>,
    walls: Walls,
    field: Field,
    drops: Drops,
}

impl Content {
    fn load(bundle: &Bundle) -> Result<Self> {
        Ok(Self {
            bundle: bundle.clone(),
            mission: bundle.lookup(missions::RANGE_DAY)?,
            rack: rack::Table::open(bundle)?,
            targets: targets::Custom::open(bundle)?,
            burning: bundle.find(statuses::BURNING)?,
            standing: bundle.find(signals::DUMMIES_STANDING)?,
            lit: bundle.find(signals::DUMMY_LIT)?,
            prize_taken: bundle.find(signals::PRIZE_TAKEN)?,
            walls: Walls::new(&[
                bundle.lookup(models::FOUNDRY_YARD)?,
                bundle.lookup(models::RANGE_COVER)?,
                bundle.lookup(models::RANGE_BARRICADES)?,
            ]),
            field: Field::load(bundle)?,
            drops: Drops::for_bundle(bundle),
        })
    }
}

#[derive(Clone)]
pub struct Game {
    pub content: Content,
    pub clock: FrameClock,
    pub arena: Arena,
    pub campaign: Campaign,
    pub experience: Experience,
    pub rng: Rng,
    pub eye: Look,
    pub gun: WeaponState,
    /// What the gun was made from, unless it is from the rack.
    pub gear: Option<Gear>,
    pub crew: Option<Crew>,
    /// Guns on the ground.
    pub prizes: Vec<(Gear, [f64; 3])>,
    /// Where each target was put up.
    posts: Vec<(TargetId, [f64; 3])>,

    // The rest is worked out afresh in each frame.
    pub standing: Vec<Standing>,
    pub is_on_target: bool,
    pub happenings: Vec<Happening>,
    news: Vec<CampaignEvent>,
}

impl Game {
    pub fn new(bundle: &Bundle) -> Result<Self> {
        Ok(Self {
            content: Content::load(bundle)?,
            clock: FrameClock::new(&bundle.lookup(feel_profiles::STANDARD)?),
            arena: Arena::new(&bundle.lookup(damage_tables::PVE)?, 16),
            campaign: Campaign::new(bundle),
            experience: Experience::new(&bundle.lookup(xp_curves::HERO)?),
            rng: Rng::from_seed(7),
            eye: Look::new([0.0, EYE_HEIGHT, 6.0], PI, 0.0),
            gun: WeaponState::new(&bundle.lookup(weapons::RIFLE)?),
            gear: None,
            crew: None,
            prizes: Vec::new(),
            posts: Vec::new(),
            standing: Vec::new(),
            is_on_target: false,
            happenings: Vec::new(),
            news: Vec::new(),
        })
    }

    /// The same game under a rebuilt bundle. It is a copy, so that a failure halfway harms nothing.
    pub fn retuned(&self, bundle: &Bundle) -> Result<Self> {
        let mut game = Self { content: Content::load(bundle)?, ..self.clone() };
        game.clock.retune(bundle)?;
        game.arena.retune(bundle)?;
        game.campaign.retune(bundle)?;
        game.experience.retune(bundle)?;
        game.gun.retune(bundle)?;
        for gear in game.gear.iter_mut().chain(game.prizes.iter_mut().map(|(gear, _)| gear)) {
            gear.retune(bundle)?;
        }
        if let Some(crew) = &mut game.crew {
            crew.squad.retune(bundle)?;
        }
        if let Some(gear) = &game.gear
            && let Some((_, numbers)) = gear.weapon()
        {
            game.gun.set_numbers(numbers)?;
            game.gun.set_extra_statuses(gear.statuses())?;
        }
        Ok(game)
    }

    /// Plays a frame that took `seconds`.
    pub fn tick(&mut self, seconds: f64, input: Input) -> Result<FrameTime> {
        self.happenings.clear();
        // Hit-stop slows world time, and leaves the player's own movement alone.
        let time = self.clock.tick(seconds);
        self.walk(time.raw, input);
        self.swap_guns(input)?;
        self.run_mission(time.world)?;
        self.run_bout(input)?;
        self.place_targets(time.world)?;
        self.shoot(time.world, input)?;
        self.shoot_back(time.world)?;
        self.clear_the_fallen()?;
        Ok(time)
    }

    pub fn feet(&self) -> DVec3 {
        DVec3::from(self.eye.origin).with_y(0.0)
    }

    /// The eye, after recoil.
    pub fn camera(&self) -> Look {
        self.eye.turned(self.gun.aim_offset()).turned(self.gun.camera_offset())
    }

    /// Below and to the right of the camera, and nearer the middle as the sights come up.
    pub fn muzzle(&self) -> DVec3 {
        let camera = self.camera();
        let (ahead, right) = (DVec3::from(camera.direction()), right_of(camera));
        let hip = 1.0 - self.gun.ads_progress();
        DVec3::from(camera.origin) + ahead * 1.25 + right * 0.26 * hip + ahead.cross(right) * (0.13 + 0.11 * hip)
    }

    fn walk(&mut self, dt: f64, input: Input) {
        let (yaw, pitch) = (self.eye.yaw + input.turn[0], (self.eye.pitch + input.turn[1]).clamp(-1.4, 1.4));
        let level = Look::new(self.eye.origin, yaw, 0.0);
        let way = right_of(level) * input.walk[0] + DVec3::from(level.direction()) * input.walk[1];
        let feet = (self.feet() + way.clamp_length_max(1.0) * WALKING_SPEED * dt).clamp(FLOOR[0], FLOOR[1]);
        let ahead = feet + way.normalize_or_zero() * 0.3;
        let feet = if self.content.field.barricades.can_walk(self.feet(), ahead) { feet } else { self.feet() };
        self.eye = Look::new(feet.with_y(EYE_HEIGHT).into(), yaw, pitch);
    }

    fn swap_guns(&mut self, input: Input) -> Result {
        if let Some(row) = input.take.and_then(|place| self.content.rack.row(place))
            && row.level() <= self.experience.level().into()
        {
            (self.gun, self.gear) = (WeaponState::new(&self.content.bundle.get(row.weapon())?), None);
        }
        let feet = self.feet();
        for (gear, _) in self.prizes.extract_if(.., |(_, place)| feet.distance((*place).into()) < REACH) {
            if let Some(gun) = gear.weapon_state() {
                (self.gun, self.gear) = (gun, Some(gear));
            }
            self.campaign.add_to_signal(self.content.prize_taken, 1.0)?;
        }
        Ok(())
    }

    fn run_mission(&mut self, dt: f64) -> Result {
        let mission = self.content.mission.handle();
        let mut hear = |event| self.news.push(event);
        self.campaign.tick(dt, &mut hear);
        match self.campaign.status(mission)? {
            MissionStatus::Available => self.campaign.accept(mission, hear)?,
            MissionStatus::Ready => {
                self.campaign.turn_in(mission, |_, _| true, hear)?;
                self.gain(self.content.mission.rewards().xp());
                self.happenings.push(Happening::MissionCompleted);
            }
            _ => {}
        }
        for event in self.news.drain(..) {
            if let CampaignEvent::Spawn(spawn) = event
                && let Some((profile, point)) = spawn.target().zip(spawn.point())
            {
                self.posts.push((self.arena.add(profile)?, point.position));
            }
        }
        Ok(())
    }

    /// Starts a bout when the player asks, and ends it when either side has had enough.
    fn run_bout(&mut self, input: Input) -> Result {
        let Some(crew) = self.crew.take() else {
            if input.spar {
                self.crew = Some(Crew::call_out(&self.content.field, &mut self.arena, self.rng.next_u64())?);
            }
            return Ok(());
        };
        let is_won = crew.is_beaten(&self.arena);
        if is_won || input.spar || self.arena.health(crew.player) == Some(0.0) {
            crew.dismiss(&mut self.arena);
            self.happenings.push(Happening::BoutEnded { is_won });
        } else {
            self.crew = Some(crew);
        }
        Ok(())
    }

    /// A live target's custom fields.
    pub fn custom(&self, target: TargetId) -> Result<targets::CustomRow<'_>> {
        Ok(self.content.targets.of(self.arena.profile(target).ok_or("the target is gone")?)?)
    }

    /// From 0 to 1.
    pub fn health_share(&self, target: TargetId) -> f32 {
        self.arena.health(target).zip(self.arena.max_health(target)).map_or(0.0, |(left, full)| (left / full) as f32)
    }

    /// From 0 to 1. `None` for a target that has no shield.
    pub fn shield_share(&self, target: TargetId) -> Option<f32> {
        let shield = self.content.bundle.get(self.arena.profile(target)?).ok()?.shield()?;
        Some((self.arena.shield(target)? / shield.supply.capacity) as f32)
    }

    fn place_targets(&mut self, dt: f64) -> Result {
        // From -1 to 1 and back, every eight seconds.
        let swing = (self.clock.elapsed().world / 2.0 % 4.0 - 2.0).abs() - 1.0;
        self.standing.clear();
        for &(target, [x, y, z]) in &self.posts {
            let profile = self.content.bundle.get(self.arena.profile(target).ok_or("the target is gone")?)?;
            let feet = [x + swing * self.custom(target)?.sway(), y, z];
            self.standing.push(Standing::new(target, profile.body(), feet));
        }
        if let Some(crew) = &mut self.crew {
            crew.walk(dt, &self.content.field, &self.arena, &mut self.standing)?;
        }
        Ok(())
    }

    fn shoot(&mut self, dt: f64, input: Input) -> Result {
        let mut stance = Stance::default();
        (stance.ads, stance.moving) = (input.sights, input.walk != [0.0; 2]);
        self.gun.set_stance(stance);
        self.gun.set_trigger(input.fire);
        if input.reload {
            self.gun.reload();
        }

        let (feel, muzzle) = (self.clock.profile(), self.muzzle().into());
        let mut scene = (Bodies::new(feel, &self.standing), |ray: &Ray| self.content.walls.cast(ray));
        let aim = feel.aim(self.eye, muzzle, &mut scene);
        self.is_on_target = aim.contact.is_some_and(|contact| contact.target.is_some());
        if let Some(body) = aim.contact.and_then(|contact| contact.body()) {
            self.gun.set_lock(Some(body));
        }

        let mut lit = 0.0;
        self.arena.tick(dt, |_| {});
        self.gun.tick(dt, aim.look, &mut scene, &mut self.arena, &mut self.rng, |event| {
            match event {
                WeaponEvent::Shot(shot) => self.clock.shake(shot.shake),
                WeaponEvent::Impact(impact) => self.clock.hit_stop(impact.hit_stop),
                WeaponEvent::Arena(ArenaEvent::Applied(applied))
                    if applied.status == self.content.burning && applied.outcome == StatusOutcome::Applied =>
                {
                    lit += 1.0;
                }
                _ => {}
            }
            self.happenings.push(Happening::Weapon(event));
        })?;
        Ok(self.campaign.add_to_signal(self.content.lit, lit)?)
    }

    fn shoot_back(&mut self, dt: f64) -> Result {
        let feet = self.feet();
        let Some(crew) = &mut self.crew else { return Ok(()) };
        for happening in &self.happenings {
            if let Happening::Weapon(event) = happening {
                crew.hear(*event, feet)?;
            }
        }
        let (level, player) = ((&self.content.field, &self.content.walls), (self.clock.profile(), feet));
        crew.fight(dt, level, player, &mut self.arena, |event| self.happenings.push(Happening::CrewWeapon(event)))
    }

    /// Bullets and burns both kill, so this goes by health and not by events.
    fn clear_the_fallen(&mut self) -> Result {
        while let Some(index) = self.standing.iter().position(|one| self.arena.health(one.target) == Some(0.0)) {
            let fallen = self.standing.remove(index);
            let profile = self.arena.profile(fallen.target).ok_or("the target is gone")?;
            let custom = self.content.targets.of(profile)?;
            if let Some(table) = custom.loot() {
                let looter = Looter::at_level(self.experience.level());
                self.content.bundle.get(table)?.roll_for(looter, &mut self.rng, &mut self.content.drops)?;
                for loot in &self.content.drops {
                    if let Loot::Gear(gear) = loot {
                        self.prizes.push((gear.clone(), [fallen.feet[0], 0.0, fallen.feet[2]]));
                    }
                }
            }
            self.gain(custom.xp() as u64);
            self.campaign.kill(profile)?;
            self.arena.remove(fallen.target);
            // The crew stands after those on posts.
            if index < self.posts.len() {
                self.campaign.add_to_signal(self.content.standing, -1.0)?;
                self.posts.remove(index);
            }
            self.happenings.push(Happening::Destroyed(fallen));
        }
        Ok(())
    }

    fn gain(&mut self, xp: u64) {
        self.happenings.extend(self.experience.grant(xp).map(Happening::LevelGained));
        self.campaign.set_level(self.experience.level());
    }
}

/// The level unit vector to the right of a heading.
pub fn right_of(look: Look) -> DVec3 {
    Look::new(look.origin, look.yaw - FRAC_PI_2, 0.0).direction().into()
}
