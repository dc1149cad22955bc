//! A few bytes of PNG, glTF or `extends` can stand for gigabytes, so content is measured before any is baked.

use super::memo::{Change, Memo};
use super::{Context, KindId, Pass};
use crate::diagnostics::{Findings, codes};

/// The default limit for kinds whose bytes are held once, as a [`Bulk`](super::Bulk).
const BULK_BYTES: u64 = 1 << 30;
/// The default limit for the other kinds, which need several times as much memory to build.
const OTHER_BYTES: u64 = 256 << 20;
/// Measuring reads files, so it stops at a refused total that no bundle could hold.
const MAX_MEASURED_BYTES: u64 = 16 << 30;

/// The first definition past a limit.
struct Excess {
    kind: KindId,
    position: usize,
    bytes: u64,
    limit: String,
}

impl Pass<'_> {
    /// `None` after reporting the definition that takes the content past `baked_bytes`.
    pub(super) fn within_baked_limit(&mut self, findings: &mut Findings) -> Option<()> {
        let setting = self.database.files.limits.baked_bytes;
        let (mut total, mut bulk) = (0u64, 0u64);
        let (mut excess, mut is_whole) = (None, true);
        for kind in 0..self.database.kinds.len() {
            if !self.database.kinds[kind].summary.has_baked_bytes
                && !self.database.files.registry.kind(kind).has_assets()
            {
                continue;
            }
            let mut assets = std::mem::take(&mut self.database.kinds[kind].asset_bytes);
            let (state, registry) = (&self.database.kinds[kind], &self.database.files.registry);
            if registry.kind(kind).has_assets() {
                assets.resize_with(state.catalog.shipped().len(), Memo::default);
            }
            let has_bulk = registry.kind(kind).has_bulk();
            for (position, resolved) in state.resolved.iter().enumerate() {
                let asset = match assets.get_mut(position) {
                    Some(_) if excess.is_some() && total > MAX_MEASURED_BYTES => {
                        is_whole = false;
                        0
                    }
                    Some(memo) => self.asset_bytes(kind, position, memo),
                    None => 0,
                };
                let bytes = resolved.baked_bytes.saturating_add(asset) as u64;
                total = total.saturating_add(bytes);
                if has_bulk {
                    bulk = bulk.saturating_add(bytes);
                }
                if excess.is_some() {
                    continue;
                }
                let limit = match setting {
                    Some(limit) if total > limit => format!("the limit is {limit}"),
                    None if bulk > BULK_BYTES => format!("the limit for {} is {BULK_BYTES}", registry.name(kind)),
                    None if total - bulk > OTHER_BYTES => format!("the limit apart from textures is {OTHER_BYTES}"),
                    _ => continue,
                };
                excess = Some(Excess { kind, position, bytes, limit });
            }
            self.database.kinds[kind].asset_bytes = assets;
        }
        let Some(Excess { kind, position, bytes, limit }) = excess else { return Some(()) };
        let amount = if is_whole { format!("{total}") } else { format!("more than {total}") };
        let message = format!("once baked, the content takes {amount} bytes, and {limit} (`baked_bytes`)");
        let noun = self.database.files.registry.kind(kind).noun();
        findings
            .error(codes::LIMIT_EXCEEDED, self.database.kinds[kind].resolved[position].place(), message)
            .label(format!("this {noun} takes {bytes} bytes, and is the first past the limit"))
            .help(format!("if that is meant, set `baked_bytes` to {amount} in the `limits` of fwc.ron"));
        None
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
