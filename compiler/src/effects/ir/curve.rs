//! Curves through keys.
//!
//! A curve starts at its first key's value. Each span then moves it towards the next key's value, by a share that rises
//! from 0 to 1 along a cubic. Keys with fixed values become a table that one instruction loops over, so their count is
//! data too. A curve with any other value is written out span by span.

use super::op::{Id, Op, Word};
use super::{Builder, Float, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Key<V> {
    pub(crate) time: f32,
    pub(crate) value: V,
    /// Whether the curve is level here.
    pub(crate) smooth: bool,
}

/// Where a span starts, one over its width, and the linear and square terms of its cubic. The three terms add up to 1.
fn span<V>(from: &Key<V>, to: &Key<V>) -> [f32; 4] {
    if to.time - from.time < 1e-9 {
        // A step: no normal number lies between its start and its end.
        return [to.time.next_down().min(to.time - 1e-18), 1e19, 1.0, 0.0];
    }
    let (linear, square) = match (from.smooth, to.smooth) {
        (false, false) => (1.0, 0.0),
        (true, true) => (0.0, 3.0),
        (true, false) => (0.0, 2.0),
        (false, true) => (1.0, 1.0),
    };
    [from.time, (to.time - from.time).recip(), linear, square]
}

/// The curve's value at `t`. There is at least one key, and all have one width.
pub(crate) fn curve<'a>(keys: &[Key<Vector<'a>>], t: Float<'a>) -> Vector<'a> {
    let (ir, width) = (t.ir(), keys[0].value.len());
    if !keys.iter().all(|key| key.value.iter().all(|part| part.is_fixed())) {
        return written_out(keys, t, |number| ir.number(number));
    }
    // A new number starts the list, so that it is not shared with another that happens to have the same keys.
    let mut earlier = ir.number(0.0).id();
    for &Key { time, value, smooth } in keys {
        let value = std::array::from_fn(|index| value.get(index).and_then(|part| part.known()).unwrap_or(0.0).into());
        earlier = ir.push(Op::Key { earlier, time: time.into(), value, smooth });
    }
    ir.channels(Op::Curve { keys: earlier, t: t.id(), width: width as u8 }).to_width(width)
}

fn written_out<'a>(keys: &[Key<Vector<'a>>], t: Float<'a>, number: impl Fn(f32) -> Float<'a>) -> Vector<'a> {
    keys.windows(2).fold(keys[0].value, |value, pair| {
        let [start, scale, linear, square] = span(&pair[0], &pair[1]).map(&number);
        let u = t.at_most(start).select(0.0, ((t - start) * scale).min(1.0)).within(0.0, 1.0);
        let share = u * (linear + u * (square + u * (1.0 - linear - square)));
        value.mix(pair[1].value, share.within(0.0, 1.0))
    })
}

/// The keys of an [`Op::Curve`], in order.
pub(super) struct Keys(Vec<Key<[f32; 4]>>);

impl Keys {
    pub(super) fn ending_at(mut id: Id, op: impl Fn(Id) -> Op) -> Self {
        let mut keys = Vec::new();
        while let Op::Key { earlier, time, value, smooth } = op(id) {
            keys.push(Key { time: time.float(), value: value.map(Word::float), smooth });
            id = earlier;
        }
        keys.reverse();
        Self(keys)
    }

    /// What `curve` in `numbers.wgsl` reads: the first value, and then each span and the value that it leads to.
    /// There is always a span.
    pub(super) fn table(&self) -> Vec<[f32; 4]> {
        let mut table = vec![self.0[0].value];
        for (index, to) in self.0.iter().enumerate().skip(usize::from(self.0.len() > 1)) {
            table.extend([span(&self.0[index.saturating_sub(1)], to), to.value]);
        }
        table
    }

    pub(super) fn value_at(&self, channel: u8, t: f32) -> f32 {
        let channel = usize::from(channel);
        self.0.windows(2).fold(self.0[0].value[channel], |value, pair| {
            let [start, scale, linear, square] = span(&pair[0], &pair[1]);
            let u = if t > start { ((t - start) * scale).min(1.0) } else { 0.0 };
            value + (pair[1].value[channel] - value) * (u * (linear + u * (square + u * (1.0 - linear - square))))
        })
    }

    /// One channel as arithmetic on constants.
    pub(super) fn folded(&self, ir: &Builder, channel: u8, t: Id) -> Id {
        let constant = |&Key { time, value, smooth }: &Key<[f32; 4]>| Key {
            time,
            value: ir.vector(&[value[usize::from(channel)]]),
            smooth,
        };
        let keys: Vec<_> = self.0.iter().map(constant).collect();
        written_out(&keys, Float::new(ir, t), |number| ir.float(number))[0].id()
    }
}
