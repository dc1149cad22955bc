//! Random content that uses every part of a weapon, and a battle to play it in.

use fwc_runtime::combat::{
    Arena, ArenaEvent, Bodies, BodyId, Contact, FeelProfile, Look, Pools, Ray, Scene, Shared, Stance, Standing, Target,
    WeaponEvent, WeaponState,
};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::get;

const TARGETS: &[&str] = &["t0", "t1", "t2"];
const STATUSES: &[&str] = &["s0", "s1", "s2"];

/// Writes content. A patch is other content with the same ids, some of which are left out.
pub struct Author {
    rng: Rng,
    targets: Vec<&'static str>,
    statuses: Vec<&'static str>,
    has_meter: bool,
    has_pools: bool,
    /// How many weapons there are besides "gun" and its submunition.
    other_guns: usize,
}

impl Author {
    pub fn game(seed: u64) -> Bundle {
        Self::game_with_other_guns(seed, 0)
    }

    pub fn game_with_other_guns(seed: u64, other_guns: usize) -> Bundle {
        let (targets, statuses) = (TARGETS.into(), STATUSES.into());
        Self { rng: Rng::from_seed(seed), targets, statuses, has_meter: true, has_pools: true, other_guns }.write("pve")
    }

    pub fn patch(seed: u64) -> Bundle {
        let mut rng = Rng::from_seed(seed);
        let mut some = |ids: &[&'static str]| ids.iter().copied().filter(|_| rng.below(4) > 0).collect::<Vec<_>>();
        let (targets, statuses) = (some(TARGETS), some(STATUSES));
        let (has_meter, has_pools) = (!statuses.is_empty() && rng.below(4) > 0, rng.below(4) > 0);
        let table = if rng.below(4) > 0 { "pve" } else { "other" };
        Self { rng, targets, statuses, has_meter, has_pools, other_guns: 0 }.write(table)
    }

    /// Round numbers make events fall on each other and on the edges of ticks, and others make them fall between.
    fn number(&mut self, low: f64, high: f64) -> f64 {
        let grid = if self.rng.below(2) == 0 { 20.0 } else { 1e4 };
        (((low + (high - low) * self.rng.unit()) * grid).round() / grid).max(low)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.below(options.len() as u64) as usize].clone()
    }

    /// Replaces each `<low..high>` with a number and each `<a|b>` with one of its words.
    fn fill(&mut self, template: &str) -> String {
        let mut text = String::new();
        for (index, piece) in template.split(['<', '>']).enumerate() {
            match piece.split_once("..") {
                _ if index % 2 == 0 => text += piece,
                Some((low, high)) => text += &self.number(low.parse().unwrap(), high.parse().unwrap()).to_string(),
                None => text += self.pick(&piece.split('|').collect::<Vec<_>>()),
            }
        }
        text
    }

    /// The filled template and a comma, one time in `odds`.
    fn maybe(&mut self, odds: u64, template: &str) -> String {
        if self.rng.below(odds) == 0 { self.fill(template) + "," } else { String::new() }
    }

    fn damage(&mut self) -> String {
        let mut statuses = String::new();
        for id in self.statuses.clone() {
            statuses += &self.maybe(2, &format!("{id:?}: (chance_scale: <0.5|1>, share_of_hit: <0|0|0.1>)"));
        }
        let more = self.maybe(3, "knockback: <1..9>, shield_pierce: <0..1>, health_share: 0.001")
            + &if self.has_meter { self.maybe(3, r#"build_up: { "poise": <5..40> }"#) } else { String::new() };
        self.fill(&format!(r#"(type: "<kinetic|fire>", base: <1..20>, {more} statuses: {{ {statuses} }})"#))
    }

    fn blasts(&mut self, count: u64) -> String {
        let blast = |author: &mut Self| {
            let damage = author.damage();
            author.fill(&format!("(damage: {damage}, shares: [(0, 1), (<0.5..4>, <0..1>)], delay: <0|0|0.1|0.237>),"))
        };
        format!("blasts: [{}],", (0..count).map(|_| blast(self)).collect::<String>())
    }

    fn projectile(&mut self) -> String {
        let more = self
            .maybe(3, "homing: (turn_rate: <20..300>, delay: <0|0.1>, inaccuracy: <0|1>), acceleration: <0..20>")
            + &self.maybe(3, "bounce: (count: <1|3>, speed_scale: <0.3..1>)");
        self.fill(&format!(
            "Projectile(speed: <8..60>, lifetime: <0.3..1>, gravity: <0|9.81>, radius: <0|0.1>, step: <0.025|0.0173>,
            {more} fuse: <Impact|Impact|Timed|ImpactOrTimed>)"
        ))
    }

    fn weapon(&mut self) -> String {
        let delivery = match self.rng.below(8) {
            0..3 => "Hitscan(max_range: 50)".into(),
            3..6 => self.projectile(),
            6 => self.fill("Melee(reach: <4..7>, arc: <40..200>, max_targets: <1|3>)"),
            _ => "Beam(max_range: 50)".into(),
        };
        let mode = self.pick(&[
            "Auto",
            "Auto",
            "Single",
            "Burst(count: <2|3|5>, pause: <0..0.3>, repeat: <true|false>)",
            "Charge(time: <0.1..0.6>, min_time: <0|0.1>, damage_scale: 3, speed_scale: 2, auto_release: <true|false>)",
        ]);
        let mode = if delivery.starts_with("Beam") { "Auto" } else { mode };
        let damage = self.damage();
        let mut text = self.fill(&format!(
            "rounds_per_minute: <120|300|600|700|1234|4000>, pellets: <1|1|2>, fire_mode: {mode}, delivery: {delivery},
            damage: {damage},"
        ));
        let reserve = if self.has_pools { r#"<|reserve: 20|pool: "ammo">"# } else { "<|reserve: 20>" };
        text += &self.maybe(2, &format!("magazine: (capacity: <1|4|9>, reload: <0..0.7>, {reserve})"));
        text += &self.maybe(
            2,
            "handling: (
                ads_time: <0.05..0.4>,
                spread: (base: <0..2>, per_shot: <0..0.5>, recover_rate: <0..9>, recover_delay: <0..0.2>, ads: 0.5),
                recoil: (
                    pattern: [(<0..1>, 0), (<0..1>, 0.2)], random_cone: <0|0.2>, camera_share: <0..1>,
                    recover_rate: <5..40>, recover_delay: <0..0.15>, ads_scale: 0.5,
                ),
            )",
        );
        text += &self.maybe(4, "wind_up: <0..0.2>, recovery: <0..0.3>");
        text += &self.maybe(5, "combo: (window: <0..0.4>, strikes: [(), (damage_scale: 2, wind_up: <0..0.2>)])");
        text += &self.maybe(4, "pierce: (count: <1|2>, damage_scale: 0.5)");
        text += &self.maybe(5, r#"submunitions: (weapon: "child", count: 2, cone: <0..180>)"#);
        if self.has_pools {
            text += &self.maybe(3, r#"costs: { "<heat|energy>": <1..4> }"#);
        }
        let blasts = self.pick(&[0, 0, 1, 2]);
        text + &self.blasts(blasts)
    }

    fn write(mut self, table: &str) -> Bundle {
        let mut statuses = String::new();
        for id in self.statuses.clone() {
            let effect = self.pick(&[
                r#"Damage("kinetic"), magnitude: <1..5>"#,
                r#"Damage("fire"), magnitude: <1..5>"#,
                r#"Stat("armor"), magnitude: <-40..-5>"#,
            ]);
            statuses += &self.fill(&format!(
                "{id:?}: (duration: <0.05..1>, interval: <0.01..0.3>, effect: {effect},
                stacking: <Refresh|Replace|Ignore|Stack(max: 2)|Stack(max: 5)>),"
            ));
        }
        let mut targets = String::new();
        for id in self.targets.clone() {
            let more = self.maybe(
                2,
                r#"shield: (resistance: "plate", capacity: <10..80>, refill: <0..60>, refill_delay: <0..0.4>)"#,
            ) + &self
                .maybe(4, "interceptors: (damage_cap: 15, one_shot_protection: (leave: 0.85, grace: <0..0.3>))")
                + &if self.has_meter { self.maybe(2, r#"meters: ["poise"]"#) } else { String::new() };
            targets += &self.fill(&format!(
                r#"{id:?}: (resistance: "flesh", health: <200|3000|9000>, armor: <0..120>, hit_zones: "all", {more}),"#
            ));
        }
        let mut more = String::new();
        if self.has_meter {
            let status = self.statuses[0];
            more += &self.fill(&format!(
                r#"meters: {{ "poise": (threshold: <30..90>, fed_by: {{ "fire": 1 }}, decay: <0..50>, status: {status:?}) }},"#
            ));
        }
        if self.has_pools {
            more += &self.fill(
                r#"pools: {
                    "heat": (capacity: <5..12>, refill: <2..20>, refill_delay: <0..0.3>, lockout: <0..1>),
                    "energy": (capacity: <5..20>, cooldown: <0.05..0.3>, shared: true),
                    "ammo": (capacity: <5..30>, refill: <0|3>, shared: true),
                },"#,
            );
        }
        let (gun, child, blast) = (self.weapon(), self.projectile(), self.blasts(1));
        // All of these draw on a shared pool.
        let mut others = String::new();
        for index in 0..self.other_guns {
            let weapon = self.weapon().replace("\"heat\"", "\"energy\"");
            let cost = if weapon.contains("costs") { "" } else { r#"costs: { "energy": 1 }"# };
            others += &format!(r#""gun{index}": ({weapon} {cost}),"#);
        }
        fwc_tests::bundle(&format!(
            r#"(
                resistance_classes: {{ "flesh": (), "plate": () }}, stats: {{ "armor": () }},
                damage_types: {{ "kinetic": (), "fire": (bypass_armor: true) }}, feel_profiles: {{ "feel": () }},
                damage_tables: {{ {table:?}: (multipliers: {{ "fire": {{ "plate": 2 }} }}) }},
                hit_zones: {{ "all": (default_zone: "body", crit_chance: 0.3, zones: {{ "body": () }}) }},
                statuses: {{ {statuses} }}, targets: {{ {targets} }}, {more}
                weapons: {{ {others} "gun": ({gun}), "child": (rounds_per_minute: 1, fire_mode: Single, delivery: {child}, {blast}) }},
            )"#
        ))
    }
}

/// Three targets in front of a wall, and someone with the "gun".
#[derive(Clone)]
pub struct Battle {
    pub feel: FeelProfile,
    pub gun: WeaponState,
    pub arena: Arena,
    pub pools: Pools,
    pub standing: Vec<Standing>,
    pub rng: Rng,
}

pub const LOOK: [f64; 3] = [0.0, 1.2, 0.0];

/// The bodies, the floor, and a wall 8 m away.
pub fn yard<'a>(feel: &FeelProfile, standing: &'a [Standing]) -> impl Scene + use<'a> {
    let walls = |ray: &Ray| {
        let floor = Contact::surface(-ray.origin[1] / ray.direction[1]).facing([0.0, 1.0, 0.0]);
        let back = Contact::surface((8.0 - ray.origin[2]) / ray.direction[2]).facing([0.0, 0.0, -1.0]);
        let met = [floor, back].into_iter().filter(|wall| (0.0..=ray.length).contains(&wall.distance));
        met.min_by(|a, b| a.distance.total_cmp(&b.distance))
    };
    (Bodies::new(feel, standing), walls)
}

/// Random input, with the trigger mostly down.
pub fn give_input(gun: &mut WeaponState, input: &mut Rng) {
    let mut stance = Stance::default();
    stance.ads = input.below(3) == 0;
    gun.set_stance(stance);
    match input.below(20) {
        0 => _ = gun.reload(),
        1 => _ = gun.interrupt(),
        2..7 => gun.set_trigger(false),
        7..12 => {
            gun.set_trigger(false);
            gun.set_trigger(true);
        }
        _ => gun.set_trigger(true),
    }
}

impl Battle {
    pub fn new(bundle: &Bundle) -> Self {
        let mut arena = Arena::with_identity(&get(bundle, "pve"), 3, 0);
        let feet = [[0.0, 0.0, 4.0], [0.1, 0.0, 5.5], [1.5, 0.0, 4.5]];
        let place =
            |(target, feet): (Target, _)| Standing::new(arena.add(target.handle()).unwrap(), target.body(), feet);
        let standing: Vec<_> = bundle.all().zip(feet).map(place).collect();
        let mut gun = WeaponState::new(&get(bundle, "gun"));
        gun.set_lock(Some(BodyId::Target(standing[2].target)));
        Self { feel: get(bundle, "feel"), gun, arena, pools: Pools::new(bundle), standing, rng: Rng::from_seed(1) }
    }

    pub fn give_input(&mut self, input: &mut Rng) {
        give_input(&mut self.gun, input);
    }

    pub fn tick_gun(&mut self, dt: f64, on_event: impl FnMut(WeaponEvent)) {
        self.pools.tick(dt);
        let shared = Shared::default().arena(&mut self.arena).pools(&mut self.pools);
        let mut scene = yard(&self.feel, &self.standing);
        self.gun.tick_with(dt, Look::new(LOOK, 0.0, 0.0), &mut scene, shared, &mut self.rng, on_event).unwrap();
    }

    /// One frame, in the manual's order.
    pub fn tick(&mut self, dt: f64) -> (Vec<ArenaEvent>, Vec<WeaponEvent>) {
        let (mut pulses, mut shots) = (Vec::new(), Vec::new());
        self.arena.tick(dt, |event| pulses.push(event));
        self.tick_gun(dt, |event| shots.push(event));
        (pulses, shots)
    }

    /// Plays `frames` of 0.07 s, and returns every event.
    pub fn play(&mut self, input: &mut Rng, frames: u32) -> Vec<(Vec<ArenaEvent>, Vec<WeaponEvent>)> {
        let frame = |_| {
            self.give_input(input);
            self.tick(0.07)
        };
        (0..frames).map(frame).collect()
    }
}
