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
    // The part of the target that the camera fills, in pixels: its corner, then its size.
    viewport: vec4<f32>,
}

// Metres in front of the camera's plane.
fn depth_of(world: vec3<f32>) -> f32 {
    return -(view.view_from_world * vec4(world, 1.0)).z;
}

// From a position in the target's pixels to normalised device coordinates.
fn across_at(pixel: vec2<f32>) -> vec2<f32> {
    return ((pixel - view.viewport.xy) / view.viewport.zw - 0.5) * vec2(2.0, -2.0);
}

// From clip space to a position in the target's pixels.
fn pixel_at(clip: vec4<f32>) -> vec2<f32> {
    return view.viewport.xy + (clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * view.viewport.zw;
}

// The nearest pixel that belongs to this camera.
fn within_viewport(pixel: vec2<f32>) -> vec2<u32> {
    return vec2<u32>(clamp(pixel, view.viewport.xy, view.viewport.xy + view.viewport.zw - 1.0));
}

// Metres in front of the camera's plane, of a depth buffer's value at a pixel.
fn metres_at(pixel: vec2<f32>, depth: f32) -> f32 {
    let point = view.view_from_clip * vec4(across_at(pixel), depth, 1.0);
    // An infinite far plane has a w of zero.
    return min(-point.z / max(point.w, 1e-12), 1e6);
}
