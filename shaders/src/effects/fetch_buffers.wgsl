// Drawing what compute shaders have simulated.

@group(0) @binding(2) var<storage, read> frame: array<vec4<u32>>;
@group(1) @binding(0) var<storage, read> particles: array<vec4<u32>>;
@group(1) @binding(1) var<storage, read> order: array<vec2<u32>>;

fn frame_word(index: u32) -> vec4<u32> {
    return frame[index];
}

fn particle_word(index: u32) -> vec4<u32> {
    return particles[index];
}

fn sorted_item(rank: u32) -> u32 {
    return order[rank].y;
}
