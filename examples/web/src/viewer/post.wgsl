// Bloom and tone mapping, with the look of `fwc render`.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var glow: texture_2d<f32>;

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
    let down = reach / vec2<f32>(textureDimensions(source));
    let up = vec2(down.x, -down.y);
    return 0.25 * (tap(uv + down) + tap(uv - down) + tap(uv + up) + tap(uv - up));
}

fn peak(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Only light brighter than white paper glows.
@fragment
fn extract(corner: Corner) -> @location(0) vec4<f32> {
    let color = blurred(corner.uv, 1.0);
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

@fragment
fn finish(corner: Corner) -> @location(0) vec4<f32> {
    let light = tap(corner.uv) + 0.3 * textureSampleLevel(glow, smoothly, corner.uv, 0.0).rgb;
    // A bright channel spills into the others, so a flame goes from orange through yellow to white.
    let spilt = light + 0.035 * max(peak(light) - 1.0, 0.0);
    let over = max(spilt - 0.6, vec3(0.0));
    let color = min(spilt, vec3(0.6)) + 0.4 * over / (over + 0.4);
    let encoded = select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3(0.0031308));
    // Dither, or the dark would show bands.
    let noise = fract(dot(corner.uv * vec2<f32>(textureDimensions(source)), vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(encoded + noise / 255.0, 1.0);
}
