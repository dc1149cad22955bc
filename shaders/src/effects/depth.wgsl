// Copies the host's depth as metres from the camera's plane. Soft particles read the copy, so the host may keep its
// depth attached, and their shaders are the same with or without multisampling or reversed depth.
// The host's colour is copied too, for distortion. It is joined to `host_texture` and `host_depth`.

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.5, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) u32 {
    return bitcast<u32>(metres_at(pixel.xy, host_depth(pixel.xy)));
}

@fragment
fn copy_color(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    return textureLoad(host_texture, vec2<u32>(pixel.xy), 0);
}
