// What a fragment can learn of the host's scene.

// 1 in the light, 0 in shadow. Four filtered taps soften the edge.
fn sunlight(world: vec3<f32>) -> f32 {
    if view.has_shadow_map == 0u {
        return 1.0;
    }
    let clip = view.shadow_from_world * vec4(world, 1.0);
    let at = clip.xyz / clip.w;
    let uv = at.xy * vec2(0.5, -0.5) + 0.5;
    let reach = 0.5 / vec2<f32>(textureDimensions(shadow_map));
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + reach, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - reach, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(reach.x, -reach.y), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(-reach.x, reach.y), at.z);
    let covered = clip.w > 0.0 && all(abs(at.xy) <= vec2(1.0)) && at.z >= 0.0 && at.z <= 1.0;
    return select(1.0, 0.25 * lit, covered);
}

// Metres from the surface back to the scene behind it.
fn depth_gap(surface: Surface) -> f32 {
    if view.has_scene_depth == 0u {
        return 1e6;
    }
    let pixel = min(vec2<u32>(surface.clip.xy), textureDimensions(scene_depth) - 1u);
    return bitcast<f32>(textureLoad(scene_depth, pixel, 0).x) - depth_of(surface.world);
}

// The direction in which u grows, from the screen's derivatives, so that meshes need no tangents.
fn tangent_of(surface: Surface) -> vec3<f32> {
    let across = dpdx(surface.corner.uv);
    let down = dpdy(surface.corner.uv);
    let tangent = dpdx(surface.world) * down.y - dpdy(surface.world) * across.y;
    return unit_or_zero(tangent * sign(across.x * down.y - across.y * down.x));
}
