// What all shapes share when drawn. It is joined to the generated `vertex_graph`, `fragment_graph`, `pack` and `unpack`.

@group(0) @binding(1) var<uniform> job: Job;
@group(0) @binding(3) var scene_depth: texture_2d<u32>;
@group(0) @binding(4) var shadow_map: texture_depth_2d;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;

// A vertex of the shape, before the render graph places it.
struct Corner {
    position: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    color: vec4<f32>,
    along: f32,
    // Past 1 where a triangle overhangs the tiny quad that it stands for. Zero on every other shape.
    overhang: vec2<f32>,
}

// The render graph's answer for one corner, in world space.
struct Placement {
    center: vec3<f32>,
    basis: mat3x3<f32>,
    vertex: vec3<f32>,
    size: vec3<f32>,
    values: array<f32, VALUES>,
}

// What a fragment may know. Only the fields that its graph reads are passed between the stages.
struct Surface {
    clip: vec4<f32>,
    world: vec3<f32>,
    normal: vec3<f32>,
    corner: Corner,
    values: array<f32, VALUES>,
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

fn emit(shown: bool, world: vec3<f32>, normal: vec3<f32>, corner: Corner, placed: Placement) -> Varyings {
    let clip = view.clip_from_world * vec4(world, 1.0);
    // Hidden corners meet at one point inside the view, where they need no clipping.
    let position = select(vec4(0.0, 0.0, 0.5, 1.0), clip, shown && all(are_finite(clip)));
    return pack(Surface(position, world, normal, corner, placed.values));
}

fn emit_solid(drawn: DrawnParticle, corner: Corner, placed: Placement) -> Varyings {
    let b = placed.basis;
    let world = placed.center + b * placed.vertex;
    // The cofactors carry normals through any scale, even a flat one.
    let normal = mat3x3(cross(b[1], b[2]), cross(b[2], b[0]), cross(b[0], b[1])) * corner.normal;
    return emit(drawn.used && is_alive(drawn.particle), world, unit_or_zero(normal), corner, placed);
}

// One edge of a band that runs along `heading` and faces the camera. `across` is 0 or 1.
fn emit_band(shown: bool, drawn: DrawnParticle, heading: vec3<f32>, along: f32, across: f32) -> Varyings {
    let corner = Corner(vec3(0.0, 0.5 - across, 0.0), vec3(0.0, 0.0, 1.0), vec2(along, across), vec4(1.0), along, vec2(0.0));
    let placed = vertex_graph(drawn.particle, drawn.part, corner);
    let tangent = unit_or_zero(select(heading, rotate(drawn.part.pose.rotation, heading), LOCAL_SPACE));
    let to_camera = select(view.world_from_view[3].xyz - placed.center, view.world_from_view[2].xyz, view.orthographic != 0u);
    let side = unit_or_zero(cross(tangent, to_camera));
    let world = placed.center + side * (corner.position.y * placed.size.x);
    return emit(shown, world, cross(side, tangent), corner, placed);
}
