// The host's depth or colour, with one sample.

@group(0) @binding(1) var host_texture: texture_2d<f32>;
// WebGL 2 reads a depth texture as zeros unless it has a sampler that does not filter.
@group(0) @binding(2) var depth_sampler: sampler;

fn host_depth(pixel: vec2<f32>) -> f32 {
    return textureSampleLevel(host_texture, depth_sampler, pixel / vec2<f32>(textureDimensions(host_texture)), 0.0).x;
}
