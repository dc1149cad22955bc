//! Plays `tests/content` in apps with no window. `bevy/run test` builds its bundles first.

mod cameras;
mod effects;
mod flat;
mod game;
mod lighting;
mod loading;
mod manual;
mod missions;
mod physics;
mod sorting;
mod stage;
mod weapons;

mod content {
    include!("../../assets/tests/content.rs");
}
