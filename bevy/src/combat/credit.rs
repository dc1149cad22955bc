//! Who gets the credit for a status that came from a save.
//!
//! A status's source is the bits of an entity. After loading, those bits may belong to any other entity.

use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use fwc_runtime::combat::{Application, Arena, StatusOutcome, TargetId};

/// The entity that this holder was when the game was saved. It gets the credit for the statuses that it had applied then.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedAs(pub Entity);

/// The sources of the statuses that each restored target came with.
#[derive(Resource, Default)]
pub(super) struct SavedSources(HashMap<TargetId, Vec<u64>>);

impl SavedSources {
    pub fn note(&mut self, arena: &Arena, target: TargetId) {
        self.0.insert(target, arena.statuses(target).filter_map(|status| status.source).collect());
    }

    pub fn forget(&mut self, target: TargetId) {
        self.0.remove(&target);
    }

    /// Once a holder of this game has landed a status, its bits mean that holder.
    pub fn renew(&mut self, application: &Application, holder: Entity) {
        use StatusOutcome::{Applied, Refreshed, Replaced, Stacked};
        if matches!(application.outcome, Applied | Refreshed | Replaced | Stacked)
            && let Some(sources) = self.0.get_mut(&application.target)
        {
            sources.retain(|&source| source != holder.to_bits());
        }
    }

    /// Who the source of a status on `target` is now.
    pub fn entity(
        &self,
        target: TargetId,
        source: u64,
        successors: &Query<(Entity, &SavedAs), Allow<Disabled>>,
    ) -> Option<Entity> {
        if self.0.get(&target).is_some_and(|sources| sources.contains(&source)) {
            successors.iter().find(|(_, saved)| saved.0.to_bits() == source).map(|(entity, _)| entity)
        } else {
            Entity::try_from_bits(source)
        }
    }
}
