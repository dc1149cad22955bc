//! The `squads` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::combat::{TargetDef, WeaponDef};
use crate::{
    Definition, Degrees, IndexMap, Metres, NonNegative, Positive, PositiveMetres, PositiveSeconds, Probability, Ref,
    Scale, Seconds,
};

/// How a group of enemies or allies fights: it takes cover, peeks and fires.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SquadDef {
    /// The parts that members play, by id. They are dealt in this order, and then again from the first.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 256))]
    pub roles: IndexMap<String, SquadRoleDef>,
    /// The time between decisions. Members react within it, and their other waits are rounded up to it.
    #[serde(default = "think_interval")]
    #[schemars(range(min = 0.01, max = 10))]
    pub think_interval: PositiveSeconds,
    /// What members see, remember and tell each other.
    #[serde(default)]
    pub senses: SensesDef,
    /// How members look for cover.
    #[serde(default)]
    pub cover: CoverUseDef,
    /// What incoming fire does to them.
    #[serde(default)]
    pub suppression: SuppressionDef,
    /// What every role wants of a cover point. The defaults are `hidden` 3, `range` 1, `flank` 1, `near` 0.6,
    /// `retreat` 0, `taken` 2, `detour` 1.2 and `no_shot` 1.5.
    #[serde(default)]
    pub weights: CoverWeightsDef,
    /// Replaces a role's weights while a member retreats. The defaults are `hidden` 3, `range` 0, `flank` 0,
    /// `near` 0.3, `retreat` 1 and `no_shot` 0.
    #[serde(default)]
    pub retreat_weights: CoverWeightsDef,
    /// Replaces them for a member that has been exposed too long. The defaults are `hidden` 6, `range` 0, `flank` 0,
    /// `near` 0.2, `retreat` 1, `taken` 1, `detour` 1 and `no_shot` 0.
    #[serde(default)]
    pub exposed_weights: CoverWeightsDef,
}

impl Definition for SquadDef {
    const KIND: &'static str = "squads";
    const NOUN: &'static str = "squad";
}

/// One part that members play.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SquadRoleDef {
    /// What they fire.
    pub weapon: Ref<WeaponDef>,
    /// What the game should add to its arena for each of them.
    pub target: Option<Ref<TargetDef>>,
    /// How many members in a row are dealt this role.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 256))]
    pub count: u32,
    /// How fast the game walks them, in metres a second.
    #[serde(default = "speed")]
    pub speed: Positive,
    /// The height that they see and fire from, standing.
    #[serde(default = "eye_height")]
    pub eye_height: PositiveMetres,
    /// The same, in cover. Cover must hide this height. For those who cannot crouch, write `eye_height` again.
    #[serde(default = "crouch_height")]
    pub crouch_height: PositiveMetres,
    /// How far from the nearest enemy they like to be.
    #[serde(default = "preferred_range")]
    pub preferred_range: Metres,
    /// They hold their fire beyond this, and beyond their weapon's range. The default is 1.8 times `preferred_range`.
    pub fire_range: Option<Metres>,
    /// How far round the enemy they like to be from the squad's centre, to either side.
    #[serde(default)]
    #[schemars(range(min = 0, max = 180))]
    pub flank_angle: Degrees,
    /// At this share of their health or less, they stop firing and keep away.
    #[serde(default)]
    pub retreat_below: Probability,
    /// Whether they never peek. They still fire at an enemy that they can see from cover.
    #[serde(default)]
    pub hold_cover: bool,
    /// How long they hide between peeks.
    #[serde(default = "hold_time")]
    pub hold_time: Seconds,
    /// Each hold is longer or shorter by up to this share, so that their peeks cannot be timed.
    #[serde(default = "hold_variation")]
    pub hold_variation: Probability,
    /// How long a peek lasts, with the step out.
    #[serde(default = "peek_time")]
    pub peek_time: PositiveSeconds,
    /// How far they step along a wall that they cannot see over.
    #[serde(default = "peek_distance")]
    pub peek_distance: Metres,
    /// The least time from the start of one attack to the start of the next.
    #[serde(default = "fire_interval")]
    pub fire_interval: Seconds,
    /// The shots of one attack, fired as fast as the weapon can. A weapon's own burst is always finished.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 10_000))]
    pub shots: u32,
    /// What they want of a cover point, where that differs from the squad's `weights`.
    #[serde(default)]
    pub weights: CoverWeightsDef,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// What counts in a cover point's score. Each weight multiplies a term from 0 to 1.
#[derive(Debug, Default, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CoverWeightsDef {
    /// For hiding the member from its threats.
    pub hidden: Option<Scale>,
    /// For being at the preferred range from the nearest threat.
    pub range: Option<Scale>,
    /// For being at the flank angle.
    pub flank: Option<Scale>,
    /// For being a short walk away.
    pub near: Option<Scale>,
    /// For being far from the nearest threat.
    pub retreat: Option<Scale>,
    /// Against a point that someone else holds.
    pub taken: Option<Scale>,
    /// Against a point that cannot be walked to in a straight line.
    pub detour: Option<Scale>,
    /// Against a point from which no peek gives a shot at the strongest threat.
    pub no_shot: Option<Scale>,
}

/// What members see, remember and tell each other.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SensesDef {
    /// How far they see, in every direction.
    pub sight_range: Metres,
    /// The time over which their confidence in a position fades to nothing.
    pub memory: PositiveSeconds,
    /// They forget a threat once their confidence is below this.
    pub min_confidence: Probability,
    /// How many threats each remembers. It keeps the strongest.
    #[schemars(range(min = 1, max = 64))]
    pub max_threats: u32,
    /// They fire at a remembered position until it is this old.
    pub target_age: Seconds,
    /// Until a position is this old, they take the enemy to be there, and will not stay where it could see them.
    pub fresh_age: Seconds,
    /// How far a member's call carries, when it tells its mates what it has seen.
    pub callout_range: Metres,
    /// Their confidence in what a mate calls out. At 0 they tell each other nothing.
    pub callout_confidence: Probability,
}

impl Default for SensesDef {
    fn default() -> Self {
        Self {
            sight_range: Metres(60.0),
            memory: PositiveSeconds(20.0),
            min_confidence: Probability(0.05),
            max_threats: 6,
            target_age: Seconds(12.0),
            fresh_age: Seconds(2.0),
            callout_range: Metres(40.0),
            callout_confidence: Probability(0.8),
        }
    }
}

/// How members look for cover.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CoverUseDef {
    /// How far they look.
    pub search_radius: PositiveMetres,
    /// How many of the nearest points they weigh.
    #[schemars(range(min = 1, max = 128))]
    pub candidates: u32,
    /// The time between searches, and between callouts. An exposed member searches each time that the squad thinks.
    pub search_interval: Seconds,
    /// How much more a point must score, for a member to move there for no more hiding.
    pub switch_margin: NonNegative,
    /// A member is in cover once it is this near its point.
    pub arrival_radius: PositiveMetres,
    /// A point hides a member only if it also hides this far to each side.
    pub body_radius: Metres,
    /// They choose points that would still hide them if a fresh threat moved this far to either side.
    pub enemy_drift: Metres,
    /// A member that has been exposed for this long gives its point up, unless it is about to be safe there.
    pub exposure_limit: PositiveSeconds,
    /// The longest that a member plans to be in the open between points. It runs further only when nothing nearer hides it.
    pub longest_dash: Seconds,
}

impl Default for CoverUseDef {
    fn default() -> Self {
        Self {
            search_radius: PositiveMetres(12.0),
            candidates: 24,
            search_interval: Seconds(0.6),
            switch_margin: NonNegative(0.8),
            arrival_radius: PositiveMetres(0.9),
            body_radius: Metres(0.4),
            enemy_drift: Metres(3.0),
            exposure_limit: PositiveSeconds(1.5),
            longest_dash: Seconds(1.75),
        }
    }
}

/// A meter from 0 to 1, which incoming fire fills.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SuppressionDef {
    /// What each shot that comes close adds. At 0 they are never pinned.
    pub per_shot: Probability,
    /// The time that a full meter takes to empty.
    pub drain: PositiveSeconds,
    /// From this level up a member is pinned, and neither peeks nor fires.
    pub pinned_at: Probability,
    /// How close a shot must pass.
    pub near_miss: Metres,
}

impl Default for SuppressionDef {
    fn default() -> Self {
        Self {
            per_shot: Probability(1.0),
            drain: PositiveSeconds(2.5),
            pinned_at: Probability(0.5),
            near_miss: Metres(1.5),
        }
    }
}

fn one() -> u32 {
    1
}

fn think_interval() -> PositiveSeconds {
    PositiveSeconds(0.1)
}

fn speed() -> Positive {
    Positive(4.0)
}

fn eye_height() -> PositiveMetres {
    PositiveMetres(1.6)
}

fn crouch_height() -> PositiveMetres {
    PositiveMetres(0.9)
}

fn preferred_range() -> Metres {
    Metres(6.0)
}

fn hold_time() -> Seconds {
    Seconds(1.6)
}

fn hold_variation() -> Probability {
    Probability(0.25)
}

fn peek_time() -> PositiveSeconds {
    PositiveSeconds(1.0)
}

fn peek_distance() -> Metres {
    Metres(1.3)
}

fn fire_interval() -> Seconds {
    Seconds(0.7)
}
