//! From Bevy's render layers, of which there is any number, to the runtime's 32 bits.

use bevy::camera::visibility::RenderLayers;

/// Gives a bit to each set of layers that effects are on in this frame, with and without shadows.
#[derive(Clone, Debug)]
pub(crate) struct LayerBits(Vec<(RenderLayers, bool)>);

/// The first bit is the default layer's, because that is the mask of an instance that nobody has set.
impl Default for LayerBits {
    fn default() -> Self {
        let mut sets = Vec::with_capacity(u32::BITS as usize);
        sets.push((RenderLayers::default(), true));
        Self(sets)
    }
}

impl LayerBits {
    pub fn clear(&mut self) {
        self.0.truncate(1);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub fn bit(&mut self, layers: &RenderLayers, casts_shadows: bool) -> Result<u32, &'static str> {
        if let Some(index) = self.0.iter().position(|(known, casts)| known == layers && *casts == casts_shadows) {
            return Ok(1 << index);
        }
        if self.0.len() == u32::BITS as usize {
            return Err("effects can have 32 different values of `RenderLayers` at once");
        }
        self.0.push((layers.clone(), casts_shadows));
        Ok(1 << (self.0.len() - 1))
    }

    /// The bits that a camera on these layers shows, or whose shadows a light on them casts.
    pub fn mask(&self, layers: &RenderLayers, is_shadow: bool) -> u32 {
        let is_shown = |(known, casts): &(RenderLayers, bool)| known.intersects(layers) && (*casts || !is_shadow);
        self.0.iter().enumerate().filter(|(_, set)| is_shown(set)).map(|(index, _)| 1 << index).sum()
    }
}
