// A tiled floor that fades into the dark, found by casting a ray through each pixel.

struct Lamp {
    position: vec3<f32>,
    range: f32,
    color: vec4<f32>,
}

struct Scene {
    clip_from_world: mat4x4<f32>,
    world_from_clip: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    floor: f32,
    span: f32,
    tile: f32,
    lamp_count: u32,
    lamps: array<Lamp, 8>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_test: sampler_comparison;

const DARK = vec3(0.005, 0.0065, 0.011);

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) across: vec2<f32>,
}

struct Pixel {
    @location(0) color: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let across = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4(across, 0.0, 1.0), across);
}

fn through(matrix: mat4x4<f32>, point: vec3<f32>) -> vec3<f32> {
    let moved = matrix * vec4(point, 1.0);
    return moved.xyz / moved.w;
}

fn light_at(point: vec3<f32>) -> vec3<f32> {
    let shadow = through(scene.shadow_from_world, point);
    let sunlit = textureSampleCompareLevel(shadow_map, shadow_test, shadow.xy * vec2(0.5, -0.5) + 0.5, shadow.z);
    var light = vec3(0.17, 0.19, 0.25) + 0.7 * select(sunlit, 1.0, any(abs(shadow) > vec3(1.0)));
    for (var index = 0u; index < scene.lamp_count; index++) {
        let lamp = scene.lamps[index];
        let offset = lamp.position - point;
        let squared = dot(offset, offset) + 1e-6;
        let edge = saturate(1.0 - squared / (lamp.range * lamp.range));
        light += lamp.color.rgb * max(offset.y * inverseSqrt(squared), 0.0) * edge * edge / (squared + 0.25);
    }
    return light;
}

@fragment
fn fragment(corner: Corner) -> Pixel {
    let near = through(scene.world_from_clip, vec3(corner.across, 0.0));
    let ray = normalize(through(scene.world_from_clip, vec3(corner.across, 0.5)) - near);
    let point = near + ray * (near.y - scene.floor) / max(-ray.y, 1e-4);

    let tiles = point.xz / scene.tile;
    let to_joint = abs(fract(tiles - 0.5) - 0.5) / max(fwidth(tiles), vec2(1e-6));
    let joint = saturate(1.2 - min(to_joint.x, to_joint.y));
    let albedo = vec3(0.024, 0.026, 0.032) * (1.0 + 0.7 * joint);
    let fade = exp(-dot(point.xz, point.xz) / (scene.span * scene.span));
    if ray.y >= 0.0 || near.y < scene.floor || fade < 1e-3 {
        return Pixel(vec4(DARK, 1.0), 1.0);
    }
    return Pixel(vec4(mix(DARK, albedo * light_at(point), fade), 1.0), through(scene.clip_from_world, point).z);
}
