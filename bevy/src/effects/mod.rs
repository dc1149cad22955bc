//! Effects in the main world.
//!
//! One runtime [`World`](fwc_runtime::effects::World) plays them all. `component` starts an instance for each
//! [`ParticleEffect`], `playing` keeps instances with their entities, and `lights` hands their lights to Bevy.

mod cameras;
mod component;
mod layers;
mod lights;
mod playing;
mod reserve;

use bevy::prelude::*;
use fwc_runtime::effects::{ParticleEvent, WorldEvent};

pub use self::cameras::EffectViewer;
pub use self::component::{EffectInstance, ParameterValue, ParticleEffect};
pub(crate) use self::layers::LayerBits;
pub use self::lights::EffectLight;
pub(crate) use self::lights::{LUMENS_PER_UNIT, Lamp};
pub use self::playing::Effects;
use crate::content::Content;
use crate::schedule::FwcSystems;
use crate::settings::FwcSettings;
use crate::space::Space;

/// An effect has passed a cue, come to the end of its timeline, or lost its last particle.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectMessage {
    /// The entity that the effect follows, if any.
    pub entity: Option<Entity>,
    /// What happened.
    pub event: WorldEvent,
}

/// A particle has collided or died, in an emitter that has `report`. It arrives a few frames late, and depends on the
/// device, so use it for sound and never for gameplay.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ParticleMessage {
    /// The entity that the effect follows, if any.
    pub entity: Option<Entity>,
    /// What happened, in metres.
    pub event: ParticleEvent,
}

pub(crate) fn build(app: &mut App) {
    let systems = (cameras::watch, component::update, playing::follow, tick, lights::gather, lights::place);
    app.register_type::<ParticleEffect>()
        .register_type::<EffectViewer>()
        .add_message::<EffectMessage>()
        .add_message::<ParticleMessage>()
        .add_systems(PostUpdate, systems.chain().in_set(FwcSystems::Effects));
}

pub(crate) fn load(
    mut commands: Commands,
    content: Res<Content>,
    effects: Option<ResMut<Effects>>,
    settings: Res<FwcSettings>,
    space: Res<Space>,
) {
    match effects {
        Some(mut effects) if content.is_changed() => {
            effects.reload(&content);
            reserve::reserve(&mut effects, &content);
        }
        Some(_) => {}
        None => {
            let mut effects = Effects::new(&content, settings.seed, *space);
            reserve::reserve(&mut effects, &content);
            commands.insert_resource(effects);
        }
    }
}

fn tick(
    mut commands: Commands,
    time: Res<Time>,
    mut effects: ResMut<Effects>,
    components: Query<(&ParticleEffect, &EffectInstance)>,
    mut messages: MessageWriter<EffectMessage>,
) {
    effects.advance(&time);
    for &event in effects.events() {
        let (WorldEvent::Finished(instance) | WorldEvent::Drained(instance) | WorldEvent::Cue(instance, _)) = event
        else {
            continue;
        };
        let entity = effects.entity(instance);
        messages.write(EffectMessage { entity, event });
        if let (WorldEvent::Drained(_), Some(entity)) = (event, entity)
            && let Ok((effect, own)) = components.get(entity)
            && effect.despawns_when_done
            && own.get() == Some(instance)
        {
            commands.entity(entity).try_despawn();
        }
    }
}
