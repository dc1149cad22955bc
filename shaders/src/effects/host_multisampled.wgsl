// The host's depth or colour, with several samples. The first stands for its pixel.

@group(0) @binding(1) var host_texture: texture_multisampled_2d<f32>;

fn host_depth(pixel: vec2<f32>) -> f32 {
    return textureLoad(host_texture, vec2<u32>(pixel), 0).x;
}
