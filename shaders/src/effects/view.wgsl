// The host's camera and light.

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
    has_scene_depth: u32,
    // A quad is tiny when its sides are shorter than this, in metres, times its clip w.
    tiny_quad: f32,
}

@group(0) @binding(0) var<uniform> view: View;

// Metres in front of the camera's plane.
fn depth_of(world: vec3<f32>) -> f32 {
    return -(view.view_from_world * vec4(world, 1.0)).z;
}
