// What all shapes share when drawn. It is joined to the generated `vertex_graph`, `fragment_graph`, `pack` and `unpack`.

@group(0) @binding(1) var<uniform> job: Job;
@group(0) @binding(3) var scene_depth: texture_2d<u32>;
@group(0) @binding(4) var shadow_map: texture_depth_2d;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;
// The depth of the effects' own opaque looks, which the host's does not have yet.
@group(0) @binding(6) var own_depth: texture_2d<f32>;
@group(0) @binding(7) var scene_color: texture_2d<f32>;
@group(0) @binding(8) var<uniform> point_lights: array<PointLight, 255>;
// WebGL 2 reads a depth texture as zeros unless it has a sampler that does not filter.
@group(0) @binding(9) var depth_sampler: sampler;

// A vertex of the shape, before the render graph places it.
struct Corner {
    position: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    color: vec4<f32>,
    along: f32,
    metres: f32,
    // Past 1 where a triangle overhangs the tiny quad that it stands for, or outside a decal. Zero on every other shape.
    overhang: vec2<f32>,
}

// The render graph's answer for one corner, in world space.
struct Placement {
    center: vec3<f32>,
    basis: mat3x3<f32>,
    vertex: vec3<f32>,
    size: vec3<f32>,
    // A strip's turn about its length, in radians.
    roll: f32,
    values: array<f32, VALUES>,
}

// What a fragment may know. Only the fields that its graph reads are passed between the stages.
struct Surface {
    clip: vec4<f32>,
    world: vec3<f32>,
    normal: vec3<f32>,
    corner: Corner,
    values: array<f32, VALUES>,
    // 1 if a negative size has turned the shape inside out.
    mirrored: f32,
    // The numbers of the instance's point lights, three bytes in each.
    lights: vec2<f32>,
    // From the world to a decal's box, by rows.
    to_box: mat3x4<f32>,
}

struct Shade {
    color: vec4<f32>,
    additivity: f32,
    alpha_threshold: f32,
    shadow_threshold: f32,
}

// A particle to draw, with its instance.
struct DrawnParticle {
    particle: Particle,
    part: Part,
    used: bool,
    ring: u32,
    place: u32,
}

fn find_particle(rank: u32) -> DrawnParticle {
    var number = rank;
    if SORTED && job.sorted != 0u && rank < job.items {
        number = sorted_item(rank);
    }
    let item = find_item(number);
    var part = read_part(item.state);
    // Most looks need nothing else of their instance, so this saves reading it.
    part.pose.scale = item.value;
    let place = wrap(item.index);
    var particle = read_particle(item.base + place);
    if STANDALONE {
        particle.age = part.age;
        particle.seed = part.seed;
    }
    return DrawnParticle(particle, part, item.used, item.base, place);
}

fn unit_or_zero(v: vec3<f32>) -> vec3<f32> {
    return v * inverseSqrt(max(dot(v, v), 1e-30));
}

fn emit(shown: bool, drawn: DrawnParticle, world: vec3<f32>, normal: vec3<f32>, corner: Corner, placed: Placement) -> Varyings {
    var clip = view.clip_from_world * vec4(world, 1.0);
    let nearest = view.near_depth * clip.w;
    if ON_TOP && view.is_shadow == 0u {
        // In front of the scene, but still in order among themselves.
        clip.z = mix(nearest, clip.z, 0.001);
    }
    if IS_DECAL && view.has_depth_copy != 0u {
        // The box only finds the pixels, so neither the scene nor the near plane may cut it.
        clip.z = mix(nearest, 0.5 * clip.w, 1e-5);
    }
    let b = placed.basis;
    let volume = determinant(b);
    let x = cross(b[1], b[2]) / volume;
    let y = cross(b[2], b[0]) / volume;
    let z = cross(b[0], b[1]) / volume;
    let to_box = mat3x4(vec4(x, -dot(x, placed.center)), vec4(y, -dot(y, placed.center)), vec4(z, -dot(z, placed.center)));
    // Hidden corners meet at one point inside the view, where they need no clipping.
    let position = select(vec4(0.0, 0.0, 0.5, 1.0), clip, shown && all(are_finite(clip)) && !(IS_DECAL && volume == 0.0));
    return pack(Surface(position, world, normal, corner, placed.values, f32(volume < 0.0), vec2<f32>(drawn.part.header.yz), to_box));
}

fn emit_solid(drawn: DrawnParticle, corner: Corner, placed: Placement) -> Varyings {
    let b = placed.basis;
    // With no depth to project on, a decal lies flat in the middle of its box.
    let height = f32(!IS_DECAL || view.has_depth_copy != 0u);
    let world = placed.center + b * (placed.vertex * vec3(1.0, height, 1.0));
    // The cofactors carry normals through any scale, even a flat one.
    let normal = mat3x3(cross(b[1], b[2]), cross(b[2], b[0]), cross(b[0], b[1])) * corner.normal;
    return emit(drawn.used && is_alive(drawn.particle), drawn, world, unit_or_zero(normal), corner, placed);
}
