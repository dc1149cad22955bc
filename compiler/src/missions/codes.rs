//! Mistakes in missions, encounters, stages and signals.

codes! {
    /// Two phases of one encounter, or two stages of one track, have the same id. Saves and
    /// branches name them by id, so each needs its own.
    DUPLICATE_STEP = "duplicate-step";
    /// A branch or `Goto` names no phase in the same list. To leave a list, write a branch with no
    /// `to`, and branch again from the phase around it.
    UNKNOWN_PHASE = "unknown-phase";
    /// A warning: branches always lead around this phase, or an earlier branch always wins over this one.
    UNREACHABLE_PHASE = "unreachable-phase";
    /// Every way through these phases leads back into them, so they never end.
    ENDLESS_PHASES = "endless-phases";
    /// A signal is used as a sort that it is not: `Cleared` and `tag` need a `Count`, and `Event`
    /// conditions and `Signal` objectives need an `Event`. `add` needs a `Counter`.
    WRONG_SIGNAL_KIND = "wrong-signal-kind";
    /// Signals follow each other in a circle, so none of them has a value to start from.
    SIGNAL_CYCLE = "signal-cycle";
    /// A threshold lies outside the values that its signal can take.
    UNREACHABLE_THRESHOLD = "unreachable-threshold";
    /// A phase waits for thresholds that cannot be met together, or that meet its `fail_when` too, or that
    /// of a phase around it. For a phase that is meant to end only by failing, write `until: Manual`.
    CONTRADICTORY_CONDITIONS = "contradictory-conditions";
    /// A warning: something waits for a `Metric` to fall, and it starts at 0, so the wait is over at once.
    /// Give the signal its `initial`, which may be 0.
    NO_INITIAL_VALUE = "no-initial-value";
    /// A track's thresholds must rise from each stage to the next, or with `direction: Falling`, fall.
    STAGE_ORDER = "stage-order";
    /// A field of a mission, phase, stage or list of spawn points does nothing without another.
    /// The message names both.
    NEEDS_COMPANION = "needs-companion";
    /// The same results both set and clear a flag.
    CONFLICTING_RESULTS = "conflicting-results";
    /// A warning: a list of spawn points is empty, so nothing spawns from it.
    NO_SPAWN_POINTS = "no-spawn-points";
    /// A `Quorum`, in a phase or in `requires`, needs more conditions to hold than it lists.
    QUORUM_TOO_LARGE = "quorum-too-large";
    /// A phase's deadline, or a timer in its `fail_when`, passes before its other timers can, even by the
    /// quickest way through it.
    DEADLINE_TOO_SHORT = "deadline-too-short";
    /// A warning: a cue is timed after its phase must have ended. Mark it `lasting` if it should fire anyway.
    LATE_CUE = "late-cue";
    /// Two missions name one encounter, which can play for only one at a time. Give the second its
    /// own with `extends`.
    SHARED_ENCOUNTER = "shared-encounter";
    /// Missions wait for each other in a circle, and nothing else leads in. Remove one of the
    /// prerequisites, add another way in with `Any`, or mark a mission `external` if the game grants it.
    PREREQUISITE_CYCLE = "prerequisite-cycle";
    /// A mission needs others that exclude each other, so no order of play reaches it.
    EXCLUSIVE_MISSIONS = "exclusive-missions";
    /// A mission forbids something that has to happen before it can be played.
    FORBIDS_DEPENDENCY = "forbids-dependency";
    /// No order of play finishes a mission or an encounter. The diagnostic shows the play that gets
    /// furthest, and what stops it there.
    NO_ORDER_OF_PLAY = "no-order-of-play";
    /// Something waits for a flag to be set, or cleared, and nothing does that. If the game does,
    /// declare the flag `external: true`. It is a warning when there is a way around.
    FLAG_NEVER_SET = "flag-never-set";
    /// Something needs an unlock that nothing grants. If the game does, declare the unlock
    /// `external: true`. It is a warning when there is a way around.
    UNLOCK_NEVER_GRANTED = "unlock-never-granted";
    /// An objective asks for more of an item than can be had. A loot table that a mission rolls counts only as that
    /// reward, and only for what it is sure to drop. If the game supplies the item, declare it `external: true`. It is
    /// a warning when the objective is optional.
    ITEM_NEVER_GIVEN = "item-never-given";
    /// A prerequisite asks for a value of a `Counter` that all missions together do not add up to. It is a warning
    /// when there is a way around.
    COUNTER_NEVER_REACHED = "counter-never-reached";
    /// A prerequisite asks for a level above the last level of every XP curve. It is a warning when there is a way around.
    LEVEL_PAST_CURVES = "level-past-curves";
    /// A mission's rewards, or what it asks for, do not fit in any inventory even when that is empty. If the game uses
    /// the stash or raises the capacity, list this code under `allow`.
    TOO_HEAVY = "too-heavy";
    /// A warning: an objective is to kill a target that every damage table makes immune to all that weapons and statuses
    /// deal. The game may still deal hits of its own.
    TARGET_UNHARMED = "target-unharmed";
    /// An `Accumulated` signal cannot grow from its initial value to a phase's threshold before the deadline. If it is
    /// meant to grow before the encounter starts, or over failed tries, list this code under `allow`.
    NEEDS_HEAD_START = "needs-head-start";
    /// Some play leaves a mission on offer or in the journal with no way to finish it, and no `requires` is the reason.
    /// The diagnostic shows the shortest such play. Give the player a way back, or make it a choice by writing it
    /// in the mission's `requires`.
    DEAD_END = "dead-end";
    /// Some play loses a mission that is marked `essential`. The diagnostic shows the choice that does.
    ESSENTIAL_CAN_BE_LOST = "essential-can-be-lost";
    /// These missions are neither proved nor disproved. Either the proof reached its bound on work, or the answer
    /// turns on how fast a signal moves while a timer runs. Fewer `Not` prerequisites and cleared flags make the search
    /// smaller. To build without a proof of them, list this code under `allow`.
    PROOF_UNDECIDED = "proof-undecided";
}
