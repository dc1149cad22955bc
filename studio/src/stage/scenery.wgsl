// What stands in for a game's own scene: a floor, or the tiles of an art pack.

struct Lamp {
    position_and_range: vec4<f32>,
    color: vec4<f32>,
}

struct Lighting {
    clip_from_world: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    towards_sun: vec3<f32>,
    lamp_count: f32,
    sun: vec3<f32>,
    ambient: vec3<f32>,
    lamps: array<Lamp, 32>,
}

@group(0) @binding(0) var<uniform> lighting: Lighting;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_test: sampler_comparison;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    // Zero for flat art, which is painted with its own light.
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
}

@vertex
fn vertex(
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
) -> Surface {
    return Surface(lighting.clip_from_world * vec4(position, 1.0), position, normal, uv, color);
}

fn sunlit(position: vec3<f32>) -> f32 {
    let clip = (lighting.shadow_from_world * vec4(position, 1.0)).xyz;
    let lit = textureSampleCompareLevel(shadow_map, shadow_test, clip.xy * vec2(0.5, -0.5) + 0.5, clip.z - 1e-4);
    return select(lit, 1.0, any(abs(clip) > vec3(1.0)));
}

fn light_on(surface: Surface) -> vec3<f32> {
    let is_flat = all(surface.normal == vec3(0.0));
    let normal = normalize(select(surface.normal, vec3(0.0, 1.0, 0.0), is_flat));
    let sun = lighting.sun * max(dot(normal, lighting.towards_sun), 0.0) * sunlit(surface.position);
    var light = select(lighting.ambient + sun, vec3(1.0), is_flat);
    for (var index = 0u; index < u32(lighting.lamp_count); index++) {
        let lamp = lighting.lamps[index];
        let offset = lamp.position_and_range.xyz - surface.position;
        let squared = dot(offset, offset) + 1e-6;
        let edge = saturate(1.0 - squared / (lamp.position_and_range.w * lamp.position_and_range.w));
        let facing = select(max(dot(normal, offset * inverseSqrt(squared)), 0.0), 0.3, is_flat);
        light += lamp.color.rgb * facing * edge * edge / (squared + 0.25);
    }
    return light;
}

@fragment
fn fragment(surface: Surface) -> @location(0) vec4<f32> {
    let albedo = surface.color * textureSample(image, image_sampler, surface.uv);
    if albedo.a < 0.004 {
        discard;
    }
    return vec4(albedo.rgb * light_on(surface), albedo.a);
}
