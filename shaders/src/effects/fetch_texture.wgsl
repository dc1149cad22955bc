// Drawing what the CPU has simulated, with no storage buffer. The particles and their order lie in the frame's data.

@group(0) @binding(2) var frame: texture_2d<u32>;

fn frame_word(index: u32) -> vec4<u32> {
    return textureLoad(frame, texel(index), 0);
}

fn particle_word(index: u32) -> vec4<u32> {
    return frame_word(index);
}

fn sorted_item(rank: u32) -> u32 {
    return frame_word(job.source + rank / 4u)[rank % 4u];
}
