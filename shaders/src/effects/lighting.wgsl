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

struct PointLight {
    position: vec3<f32>,
    range: f32,
    color: vec3<f32>,
}

const LAMBERT: u32 = 0u;
const HALF_LAMBERT: u32 = 1u;
const ONE_OF_SIX: u32 = 2u;

// The light that the instance's point lights give a surface that faces `direction`.
fn point_light(surface: Surface, direction: vec3<f32>, model: u32) -> vec4<f32> {
    let numbers = vec2<u32>(surface.lights);
    var sum = vec3(0.0);
    for (var nth = 0u; nth < 6u; nth++) {
        let number = (numbers[nth / 3u] >> (nth % 3u * 8u)) & 0xffu;
        if number == 0u {
            break;
        }
        let light = point_lights[number - 1u];
        let offset = light.position - surface.world;
        let squared = dot(offset, offset) + 1e-6;
        let cosine = dot(direction, offset) * inverseSqrt(squared);
        let facing = select(max(cosine, 0.0), 0.5 * cosine + 0.5, model == HALF_LAMBERT);
        // The inverse square, held finite at the light and brought smoothly to zero at its range.
        let edge = saturate(1.0 - squared / (light.range * light.range));
        sum += light.color * (select(facing * facing, facing, model == LAMBERT) * edge * edge / (squared + 0.25));
    }
    return vec4(sum, 1.0);
}

// Metres from the camera's plane to the nearest opaque thing at a pixel.
fn scene_metres(at: vec2<f32>) -> f32 {
    let pixel = within_viewport(at);
    let metres = bitcast<f32>(textureLoad(scene_depth, pixel, 0).x);
    if view.has_own_depth == 0u {
        return metres;
    }
    let center = vec2<f32>(pixel) + 0.5;
    let depth = textureSampleLevel(own_depth, depth_sampler, center / vec2<f32>(textureDimensions(own_depth)), 0.0).x;
    return min(metres, metres_at(center, depth));
}

// Metres from the surface back to the scene behind it.
fn depth_gap(surface: Surface) -> f32 {
    if view.has_scene_depth == 0u {
        return 1e6;
    }
    return scene_metres(surface.clip.xy) - depth_of(surface.world);
}

fn scene_texel(pixel: vec2<f32>) -> vec3<f32> {
    return textureLoad(scene_color, within_viewport(pixel), 0).rgb;
}

// The scene as it is seen `offset` metres right of and above the surface. It is transparent if the host gave none.
fn scene_color_at(surface: Surface, offset: vec2<f32>) -> vec4<f32> {
    if view.has_scene_color == 0u {
        return vec4(0.0);
    }
    let depth = depth_of(surface.world);
    let clip = view.clip_from_world * vec4(surface.world + (view.world_from_view * vec4(offset, 0.0, 0.0)).xyz, 1.0);
    var at = pixel_at(clip);
    // What stands in front of the surface is not seen through it.
    if view.has_depth_copy != 0u && scene_metres(at) < depth {
        at = surface.clip.xy;
    }
    let corner = floor(at - 0.5);
    let share = at - 0.5 - corner;
    let upper = mix(scene_texel(corner), scene_texel(corner + vec2(1.0, 0.0)), share.x);
    let lower = mix(scene_texel(corner + vec2(0.0, 1.0)), scene_texel(corner + 1.0), share.x);
    return vec4(mix(upper, lower, share.y), 1.0);
}

// Moves a fragment of a decal's box onto the scene that is seen in its pixel.
fn project_decal(box: Surface) -> Surface {
    var surface = box;
    if view.has_depth_copy != 0u {
        let camera = view.world_from_view[3].xyz;
        let ray = select((box.world - camera) / depth_of(box.world), -view.world_from_view[2].xyz, view.orthographic != 0u);
        surface.world += ray * (scene_metres(box.clip.xy) - depth_of(box.world));
    }
    let local = vec4(surface.world, 1.0) * box.to_box;
    let facing = unit_or_zero(cross(dpdy(surface.world), dpdx(surface.world)));
    let to_camera = select(view.world_from_view[3].xyz - surface.world, view.world_from_view[2].xyz, view.orthographic != 0u);
    surface.normal = facing * select(-1.0, 1.0, dot(facing, to_camera) >= 0.0);
    surface.corner.position = local;
    surface.corner.uv = local.xz + 0.5;
    surface.corner.overhang = 2.0 * vec2(max(abs(local.x), abs(local.z)), abs(local.y));
    return surface;
}

// The direction in which u grows, from the screen's derivatives, so that meshes need no tangents.
fn tangent_of(surface: Surface) -> vec3<f32> {
    let across = dpdx(surface.corner.uv);
    let down = dpdy(surface.corner.uv);
    let tangent = dpdx(surface.world) * down.y - dpdy(surface.world) * across.y;
    return unit_or_zero(tangent * sign(across.x * down.y - across.y * down.x));
}
