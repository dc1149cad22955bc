// A yard at dusk.

struct Lamp {
    position_and_range: vec4<f32>,
    color: vec4<f32>,
}

struct Scene {
    clip_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    lamps: array<Lamp, 16>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var light: texture_2d<f32>;

const TOWARDS_SUN = vec3(-0.615, 0.615, 0.492);

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec3<f32>,
    @location(3) tint: vec4<f32>,
    @location(4) is_masonry: f32,
}

@vertex
fn place(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(3) color: vec4<f32>,
    @location(4) x: vec4<f32>, @location(5) y: vec4<f32>, @location(6) z: vec4<f32>, @location(7) w: vec4<f32>,
    @location(8) tint: vec4<f32>,
) -> Surface {
    let matrix = mat4x4(x, y, z, w);
    let placed = matrix * vec4(position, 1.0);
    // The first prop is the yard.
    return Surface(scene.clip_from_world * placed, placed.xyz, (matrix * vec4(normal, 0.0)).xyz, color.rgb, tint, f32(instance == 0u));
}

// Slabs on the ground and bricks on walls, as a shade to multiply by.
fn masonry(position: vec3<f32>, normal: vec3<f32>) -> f32 {
    let on_wall = vec2(select(position.z, position.x, abs(normal.z) > abs(normal.x)), position.y) / vec2(0.9, 0.36);
    let courses = select(on_wall, position.xz / 1.5, normal.y > 0.9);
    let place = courses + vec2(0.5 * floor(courses.y), 0.0);
    let joint = smoothstep(vec2(0.0), 0.015 + fwidth(courses), 0.5 - abs(fract(place) - 0.5));
    let stone = fract(sin(dot(floor(place), vec2(12.9, 78.2))) * 437.5);
    return mix(0.5, 0.8 + 0.3 * stone, joint.x * joint.y);
}

fn sky(way: vec3<f32>) -> vec3<f32> {
    let height = max(way.y, 0.0);
    let glow = vec3(0.8, 0.2, 0.05) * exp(-10.0 * height) * (0.65 - 0.5 * way.x);
    return mix(vec3(0.035, 0.035, 0.1), vec3(0.0, 0.004, 0.02), sqrt(height)) + glow;
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4<f32> {
    let normal = normalize(surface.normal + 1e-6);
    var lit = vec3(0.07, 0.1, 0.2) * (1.0 + 0.3 * normal.y) + vec3(0.46, 0.32, 0.24) * max(dot(normal, TOWARDS_SUN), 0.0);
    for (var index = 0; index < 16 && scene.lamps[index].position_and_range.w > 0.0; index++) {
        let lamp = scene.lamps[index];
        let offset = lamp.position_and_range.xyz - surface.position;
        let fade = saturate(1.0 - length(offset) / lamp.position_and_range.w);
        lit += lamp.color.rgb * saturate(dot(normal, normalize(offset))) * fade / (dot(offset, offset) + 0.5);
    }
    // The orange of slag glows.
    lit += 2.0 * f32(surface.color.r > 0.95 && surface.color.b < 0.05);
    let albedo = surface.color * surface.tint.rgb * mix(1.0, masonry(surface.position, normal), surface.is_masonry);
    let color = mix(albedo * lit, surface.tint.rgb, surface.tint.a);
    let sight = surface.position - scene.eye;
    return vec4(mix(color, sky(normalize(sight)), smoothstep(10.0, 200.0, length(sight))), 1.0);
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// Effects are far brighter than white, and roll off towards it.
@fragment
fn develop(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let off_centre = pixel.xy / vec2<f32>(textureDimensions(light)) - 0.5;
    let vignette = 1.0 - 1.1 * dot(off_centre, off_centre);
    let color = max(textureLoad(light, vec2<i32>(pixel.xy), 0).rgb, vec3(0.0)) * vignette;
    return vec4(pow(1.0 - exp(-1.2 * color), vec3(1.0 / 2.2)), 1.0);
}
