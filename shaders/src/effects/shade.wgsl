// From the render graph's colour to the target's, with premultiplied alpha.

const TRANSLUCENT: u32 = 0u;
const ALPHA_TEST: u32 = 1u;
const ALPHA_HASH: u32 = 2u;
const OPAQUE: u32 = 3u;

// The largest value that a half-float target holds.
const BRIGHTEST: f32 = 65504.0;

fn shade(varyings: Varyings, front: bool) -> Shade {
    var surface = unpack(varyings);
    surface.normal = unit_or_zero(surface.normal) * select(-1.0, 1.0, front);
    var opacity = 1.0;
    if IS_DECAL {
        surface = project_decal(surface);
        // Only the box's far faces count, since the camera may be inside it. On steep ground the picture would streak.
        let is_far_face = front == (surface.mirrored != 0.0);
        opacity = f32(is_far_face) * smoothstep(0.1, 0.4, dot(surface.normal, unit_or_zero(surface.to_box[1].xyz)));
    }
    var result = fragment_graph(surface);
    // Bloom would spread one non-finite pixel over the screen.
    var color = select(vec4(0.0), result.color, are_finite(result.color));
    color.a = select(min(color.a, 1.0) * opacity, 0.0, any(surface.corner.overhang >= vec2(1.0)));
    result.color = clamp(color, vec4(0.0), vec4(vec3(BRIGHTEST), 1.0));
    return result;
}

// A threshold from 0 to 1 that is fixed for each pixel.
fn dither(pixel: vec2<f32>) -> f32 {
    return (f32(scramble((u32(pixel.y) << 16u) + u32(pixel.x)) >> 8u) + 0.5) / 16777216.0;
}

@fragment
fn fragment(varyings: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let result = shade(varyings, front);
    let color = result.color;
    if CUTS_OUT && color.a < select(result.alpha_threshold, dither(varyings.clip.xy), COVERAGE == ALPHA_HASH) {
        discard;
    }
    // The pipeline cannot cull a shape that may be mirrored, since that swaps its front and back.
    if CULLS_BACK_FACES && front == (unpack(varyings).mirrored != 0.0) {
        discard;
    }
    if COVERAGE != TRANSLUCENT {
        return vec4(color.rgb, 1.0);
    }
    let additivity = select(0.0, saturate(result.additivity), are_finite(vec4(result.additivity)).x);
    return vec4(color.rgb * color.a, color.a * (1.0 - additivity));
}
