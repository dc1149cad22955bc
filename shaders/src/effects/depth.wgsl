// Copies the host's depth as metres from the camera's plane. Soft particles read the copy, so the host may keep its
// depth attached, and their shaders are the same with or without multisampling or reversed depth.
// It is joined to a declaration of `host_depth`.

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.5, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) u32 {
    let depth = textureLoad(host_depth, vec2<u32>(pixel.xy), 0).x;
    let across = pixel.xy / vec2<f32>(textureDimensions(host_depth)) * 2.0 - 1.0;
    let point = view.view_from_clip * vec4(across.x, -across.y, depth, 1.0);
    // An infinite far plane has a w of zero.
    return bitcast<u32>(min(-point.z / max(point.w, 1e-12), 1e6));
}
