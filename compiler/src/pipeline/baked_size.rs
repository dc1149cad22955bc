//! A few bytes of PNG, glTF or `extends` can stand for gigabytes, so content is measured before any is baked.

use super::memo::{Change, Memo};
use super::{Context, KindId, Pass};
use crate::diagnostics::{Findings, codes};

impl Pass<'_> {
    /// `None` after reporting the definition that takes the content past `baked_bytes`.
    pub(super) fn within_baked_limit(&mut self, findings: &mut Findings) -> Option<()> {
        let limit = self.database.files.limits.baked_bytes;
        let mut total = 0u64;
        for kind in 0..self.database.kinds.len() {
            let mut assets = std::mem::take(&mut self.database.kinds[kind].asset_bytes);
            let state = &self.database.kinds[kind];
            if self.database.files.registry.kind(kind).has_assets() {
                assets.resize_with(state.catalog.shipped().len(), Memo::default);
            }
            for (position, resolved) in state.resolved.iter().enumerate() {
                let asset = assets.get_mut(position).map_or(0, |memo| self.asset_bytes(kind, position, memo));
                let bytes = resolved.baked_bytes.saturating_add(asset) as u64;
                total = total.saturating_add(bytes);
                if total > limit {
                    let message = format!("once baked, the content passes the limit of {limit} bytes (`baked_bytes`)");
                    let noun = self.database.files.registry.kind(kind).noun();
                    findings
                        .error(codes::LIMIT_EXCEEDED, resolved.place(), message)
                        .label(format!("this {noun} takes {bytes} bytes, which makes {total}"))
                        .help("if that is meant, raise it in the `limits` of fwc.ron; a build needs about five times that much memory");
                    return None;
                }
            }
            self.database.kinds[kind].asset_bytes = assets;
        }
        Some(())
    }

    fn asset_bytes(&self, kind: KindId, position: usize, memo: &mut Memo<usize>) -> usize {
        let resolved = &self.database.kinds[kind].resolved[position];
        if resolved.changed_at > memo.made_at || memo.has_seen(Change::Move, self) {
            // Its findings go unreported, since lowering makes them again.
            let mut cx = Context::new(self, Some((kind, position)));
            let kind = self.database.files.registry.kind(kind);
            let bytes = resolved.def.as_ref().and_then(|def| kind.asset_bytes(def, resolved.place(), &mut cx));
            *memo = cx.finish(bytes);
        }
        memo.value.unwrap_or(0)
    }
}
