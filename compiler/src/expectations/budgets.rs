//! Measures of what effects and assets cost.

use fwc_runtime::assets::{Model, Texture};
use fwc_runtime::effects::Effect;
use fwc_schemas::Ref;
use fwc_schemas::assets::{ModelDef, TextureDef};
use fwc_schemas::effects::EffectDef;

use super::figure::{Gauge, Reading};

impl Gauge<'_, '_> {
    pub fn particles(&mut self, effect: &Option<Ref<EffectDef>>) -> Option<Vec<Reading>> {
        let reading = |(effect, place): (Effect, _)| {
            Reading::new(format!("the capacity of {:?}", effect.id()), f64::from(effect.capacity()), place)
        };
        Some(self.each(effect)?.into_iter().map(reading).collect())
    }

    pub fn durations(&mut self, named: &Option<Ref<EffectDef>>) -> Option<Vec<Reading>> {
        let mut effects: Vec<(Effect, _)> = self.each(named)?;
        effects.retain(|(effect, _)| named.is_some() || effect.duration().is_some());
        let reading = |(effect, place): (Effect, _)| {
            Reading::new(format!("the duration of {:?}", effect.id()), effect.duration(), place)
        };
        Some(effects.into_iter().map(reading).collect())
    }

    pub fn triangles(&mut self, model: &Option<Ref<ModelDef>>) -> Option<Vec<Reading>> {
        let reading = |(model, place): (Model, _)| {
            let triangles: usize = model.meshes().map(|mesh| mesh.indices().len() / 3).sum();
            Reading::new(format!("the size of {:?}", model.id()), triangles as f64, place)
        };
        Some(self.each(model)?.into_iter().map(reading).collect())
    }

    pub fn texture_sides(&mut self, texture: &Option<Ref<TextureDef>>) -> Option<Vec<Reading>> {
        let reading = |(texture, place): (Texture, _)| {
            Reading::new(
                format!("the longer side of {:?}", texture.id()),
                f64::from(texture.width().max(texture.height())),
                place,
            )
        };
        Some(self.each(texture)?.into_iter().map(reading).collect())
    }
}
