// Colliding with the depth of the view that was last prepared.

@group(0) @binding(4) var scene_depth: texture_2d<u32>;

// The point of the scene that a pixel shows, in view space.
fn scene_point(pixel: vec2<i32>) -> vec3<f32> {
    let metres = bitcast<f32>(textureLoad(scene_depth, within_viewport(vec2<f32>(pixel)), 0).x);
    let unprojected = view.view_from_clip * vec4(across_at(vec2<f32>(pixel) + 0.5), 0.5, 1.0);
    let on_ray = unprojected.xyz / unprojected.w;
    return select(on_ray * (metres / -on_ray.z), vec3(on_ray.xy, -metres), view.orthographic != 0u);
}

// The step to a neighbouring pixel, taken on the side that is not across the edge of an object.
fn surface_step(pixel: vec2<i32>, center: vec3<f32>, direction: vec2<i32>) -> vec3<f32> {
    let ahead = scene_point(pixel + direction) - center;
    let behind = center - scene_point(pixel - direction);
    return select(behind, ahead, abs(ahead.z) < abs(behind.z));
}

// The normal of the surface that is seen in the same pixel as a point, and how far behind that surface the point is.
fn scene_surface(world: vec3<f32>) -> vec4<f32> {
    let clip = view.clip_from_world * vec4(world, 1.0);
    if view.has_depth_copy == 0u || clip.w <= 0.0 || any(abs(clip.xy) >= vec2(clip.w)) {
        return vec4(0.0, 0.0, 0.0, -1e6);
    }
    let pixel = vec2<i32>(pixel_at(clip));
    let center = scene_point(pixel);
    let facing = cross(surface_step(pixel, center, vec2(0, 1)), surface_step(pixel, center, vec2(1, 0)));
    let normal = facing * inverseSqrt(max(dot(facing, facing), 1e-30));
    let behind = dot(center - (view.view_from_world * vec4(world, 1.0)).xyz, normal);
    return vec4((view.world_from_view * vec4(normal, 0.0)).xyz, select(behind, -1e6, -center.z > 1e5));
}
