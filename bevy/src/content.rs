//! The bundle as an asset, and the swap from one bundle to the next.
//!
//! A bundle that has been read waits in [`Incoming`] until the renderer has its pipelines. The game plays on with the
//! old one meanwhile, and then everything changes over in one frame.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use fwc_runtime::Bundle;

/// A `.fwb` file, opened and checked.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct BundleAsset(pub Bundle);

#[derive(Default, TypePath)]
pub(crate) struct BundleLoader;

impl AssetLoader for BundleLoader {
    type Asset = BundleAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<BundleAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(BundleAsset(Bundle::open(bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["fwb"]
    }
}

/// The bundle to play. Replacing it, for a mod or a download, works as a hot reload does.
#[derive(Resource, Clone, Debug, Deref)]
pub struct ContentSource(pub Handle<BundleAsset>);

/// The bundle that is being played. The resource exists once the bundle has loaded and its effects can be drawn.
///
/// The runtime's handles belong to one bundle, so look them up again after each [`ContentLoaded`].
#[derive(Resource, Clone, Debug, Deref)]
pub struct Content(Bundle);

/// The [`Content`] has loaded, or has been replaced.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContentLoaded {
    /// Whether there was content before.
    pub is_reload: bool,
}

/// The bundle that will become the [`Content`].
#[derive(Resource, Default)]
pub(crate) struct Incoming {
    pub bundle: Option<Bundle>,
    pub has_renderer: bool,
    /// The fingerprint of the bundle that the renderer has finished loading.
    pub drawable: Option<u64>,
}

pub(crate) fn receive(
    source: Option<Res<ContentSource>>,
    assets: Res<Assets<BundleAsset>>,
    content: Option<Res<Content>>,
    mut incoming: ResMut<Incoming>,
) {
    let latest = source.and_then(|source| assets.get(&source.0));
    let is_new = |latest: &&BundleAsset| content.is_none_or(|content| content.fingerprint() != latest.fingerprint());
    incoming.bundle = latest.filter(is_new).map(|latest| latest.0.clone());
}

pub(crate) fn swap(
    mut commands: Commands,
    mut incoming: ResMut<Incoming>,
    content: Option<Res<Content>>,
    mut loaded: MessageWriter<ContentLoaded>,
) {
    let Incoming { bundle, has_renderer, drawable } = &mut *incoming;
    if let Some(bundle) = bundle.take_if(|bundle| !*has_renderer || *drawable == Some(bundle.fingerprint())) {
        commands.insert_resource(Content(bundle));
        loaded.write(ContentLoaded { is_reload: content.is_some() });
    }
}
