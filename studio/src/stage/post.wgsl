// Bloom and tone mapping. Every pass is one triangle over its whole target.

struct Grade {
    exposure: f32,
    bloom: f32,
    // How far apart the samples of one pixel are in the source, in texture coordinates.
    spread: vec2<f32>,
    // 1 or 0.
    maps_tones: f32,
    is_transparent: f32,
    shows_overdraw: f32,
}

// What effects are drawn over when they are measured, so that one that only darkens is seen too.
const MEASURING_GREY: f32 = 0.5;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<uniform> grade: Grade;
@group(0) @binding(3) var glow: texture_2d<f32>;
// For a transparent picture: what `source` would be with white behind it.
@group(0) @binding(4) var over_white: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn tap(uv: vec2<f32>) -> vec3<f32> {
    // Additive layers can pass the largest half float.
    return clamp(textureSampleLevel(source, smoothly, uv, 0.0).rgb, vec3(0.0), vec3(1000.0));
}

fn blurred(uv: vec2<f32>, reach: f32) -> vec3<f32> {
    let step = reach / vec2<f32>(textureDimensions(source));
    let across = vec2(step.x, -step.y);
    return 0.25 * (tap(uv + step) + tap(uv - step) + tap(uv + across) + tap(uv - across));
}

fn peak(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Only light brighter than white paper glows.
@fragment
fn extract(corner: Corner) -> @location(0) vec4<f32> {
    let color = blurred(corner.uv, 1.0) * grade.exposure;
    return vec4(color * smoothstep(0.6, 1.8, peak(color)), 1.0);
}

@fragment
fn shrink(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(blurred(corner.uv, 1.0), 1.0);
}

// Blended over the larger level, so each level counts for a little less than the one before.
@fragment
fn spread(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(blurred(corner.uv, 0.75), 0.7);
}

// Leaves shadows and mid-tones alone. Each channel rolls off by itself and spills into the others,
// so a flame goes from orange through yellow to white as it brightens, as on film.
fn tone_map(color: vec3<f32>) -> vec3<f32> {
    let spilt = color + 0.035 * max(peak(color) - 1.0, 0.0);
    let over = max(spilt - 0.6, vec3(0.0));
    return min(spilt, vec3(0.6)) + 0.4 * over / (over + 0.4);
}

// A colour with premultiplied alpha that darkens and tints white as the effects do. Alpha alone would miss `Multiply` looks.
fn coverage(uv: vec2<f32>) -> vec4<f32> {
    if grade.is_transparent == 0.0 {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let white = min(textureSampleLevel(over_white, smoothly, uv, 0.0).rgb, vec3(1000.0));
    let let_through = saturate(white - tap(uv));
    let least = -peak(-let_through);
    return vec4(let_through - least, 1.0 - least);
}

// In sRGB. Each colour stands for twice the layers of the one before.
fn heat(layers: f32) -> vec3<f32> {
    var colors = array(
        vec3(30.0, 40.0, 130.0), vec3(30.0, 110.0, 200.0), vec3(40.0, 180.0, 150.0), vec3(150.0, 210.0, 60.0),
        vec3(250.0, 190.0, 40.0), vec3(235.0, 70.0, 40.0), vec3(255.0),
    );
    let place = clamp(log2(max(layers, 1.0)), 0.0, 5.999);
    return saturate(layers) * mix(colors[u32(place)], colors[u32(place) + 1u], fract(place)) / 255.0;
}

@fragment
fn finish(corner: Corner) -> @location(0) vec4<f32> {
    if grade.shows_overdraw != 0.0 {
        return vec4(heat(tap(corner.uv).r), 1.0);
    }
    let halo = textureSampleLevel(glow, smoothly, corner.uv, 0.0).rgb * grade.bloom;
    var sum = vec4(0.0);
    // Averaging before tone mapping would leave bright edges jagged.
    for (var index = 0u; index < 4u; index++) {
        let uv = corner.uv + (vec2(f32(index & 1u), f32(index >> 1u)) - 0.5) * grade.spread;
        let light = tap(uv) * grade.exposure + halo;
        let shown = select(saturate(light), tone_map(light), grade.maps_tones != 0.0);
        sum += 0.25 * saturate(vec4(shown, 0.0) + coverage(uv));
    }
    // A PNG has straight alpha, so light that only adds needs enough alpha to carry it.
    let alpha = max(sum.a, peak(sum.rgb));
    let color = sum.rgb / max(alpha, 1e-6);
    return vec4(select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3(0.0031308)), alpha);
}

// The light that effects have added to a pixel or taken from it, and how much of it they cover.
fn change(uv: vec2<f32>) -> vec4<f32> {
    let alpha = textureSampleLevel(source, smoothly, uv, 0.0).a;
    return vec4(abs(tap(uv) - MEASURING_GREY * (1.0 - alpha)), alpha);
}

fn tone(uv: vec2<f32>) -> f32 {
    let color = change(uv);
    let light = peak(color.rgb);
    return light / (1.0 + light) + 0.1 * color.a;
}

// For framing: how much of each pixel an effect changes in red, and how sharp an edge it makes there in green.
@fragment
fn measure(corner: Corner) -> @location(0) vec4<f32> {
    let color = change(corner.uv);
    let step = 1.0 / vec2<f32>(textureDimensions(source));
    let around = min(min(tone(corner.uv + step), tone(corner.uv - step)), tone(corner.uv + vec2(step.x, -step.y)));
    return vec4(max(3.0 * peak(color.rgb), 1.2 * color.a) - 0.1, tone(corner.uv) - around, 0.0, 1.0);
}
