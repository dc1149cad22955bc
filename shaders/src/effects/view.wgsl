// The host's camera and light. It is joined to a declaration of `view`. New fields go last, for the shaders of earlier formats.

struct View {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    world_from_view: mat4x4<f32>,
    view_from_clip: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    light_direction: vec3<f32>,
    has_shadow_map: u32,
    light_color: vec3<f32>,
    orthographic: u32,
    ambient_color: vec3<f32>,
    // Whether soft particles fade. The quality tier can turn that off while decals and collisions still read the depth.
    has_scene_depth: u32,
    // A quad is tiny when its sides are shorter than this, in metres, times its clip w.
    tiny_quad: f32,
    has_depth_copy: u32,
    has_own_depth: u32,
    has_scene_color: u32,
    // A pixel's height in metres at the camera, and its growth for each metre of depth.
    pixel_scale: vec2<f32>,
    // The depth of the near plane: 0, or 1 if depth is reversed.
    near_depth: f32,
    is_shadow: u32,
}

// Metres in front of the camera's plane.
fn depth_of(world: vec3<f32>) -> f32 {
    return -(view.view_from_world * vec4(world, 1.0)).z;
}

// Metres in front of the camera's plane, of a depth buffer's value at a pixel.
fn metres_at(pixel: vec2<f32>, size: vec2<u32>, depth: f32) -> f32 {
    let across = pixel / vec2<f32>(size) * 2.0 - 1.0;
    let point = view.view_from_clip * vec4(across.x, -across.y, depth, 1.0);
    // An infinite far plane has a w of zero.
    return min(-point.z / max(point.w, 1e-12), 1e6);
}
