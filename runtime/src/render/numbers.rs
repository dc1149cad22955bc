//! The uniform buffers that hold effects' numbers.
//!
//! Every shader declares room for the most numbers there can be, so that its curves can grow. Few use a tenth of
//! that, so the ranges that are bound overlap: each starts where the numbers before it end.

use wgpu::{BindingResource, Buffer, BufferBinding, BufferSize, BufferUsages, Device, Queue};

use super::layouts::buffer;
use crate::effects::format::MAX_NUMBERS;

const BOUND_BYTES: u64 = 4 * MAX_NUMBERS as u64;
const PAGE_BYTES: u64 = 8 * BOUND_BYTES;

/// Where one shader's numbers are.
#[derive(Clone)]
pub(super) struct Numbers {
    buffer: Buffer,
    offset: u64,
}

impl Numbers {
    pub fn binding(&self) -> BindingResource<'_> {
        let size = BufferSize::new(BOUND_BYTES);
        BindingResource::Buffer(BufferBinding { buffer: &self.buffer, offset: self.offset, size })
    }
}

#[derive(Default)]
pub(super) struct NumberPages {
    /// Where the next numbers go, if they fit there.
    next: Option<Numbers>,
}

impl NumberPages {
    pub fn upload(&mut self, device: &Device, queue: &Queue, words: &[u32]) -> Numbers {
        let numbers = match self.next.take() {
            Some(next) if next.offset + BOUND_BYTES <= PAGE_BYTES => next,
            _ => Numbers { buffer: buffer(device, "fwc numbers", PAGE_BYTES, BufferUsages::UNIFORM), offset: 0 },
        };
        queue.write_buffer(&numbers.buffer, numbers.offset, bytemuck::cast_slice(words));
        let alignment = device.limits().min_uniform_buffer_offset_alignment.into();
        let end = (numbers.offset + size_of_val(words) as u64).next_multiple_of(alignment);
        self.next = Some(Numbers { offset: end, ..numbers.clone() });
        numbers
    }
}
