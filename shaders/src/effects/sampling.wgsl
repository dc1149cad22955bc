// Sampling part of a texture, and sampling where coordinates jump.

// How a value changes from pixel to pixel, across and down.
fn slope(value: f32) -> vec2<f32> {
    return vec2(dpdx(value), dpdy(value));
}

// Where to sample a texture of `size` so that nothing outside `bounds` (x, y, width, height) is filtered in, and the
// mip level. `du` and `dv` are the slopes of the coordinates.
fn inside(size: vec2<u32>, uv: vec2<f32>, du: vec2<f32>, dv: vec2<f32>, bounds: vec4<f32>) -> vec3<f32> {
    let pixels = vec2<f32>(size);
    let footprint = max(length(vec2(du.x, dv.x) * pixels), length(vec2(du.y, dv.y) * pixels));
    // A texel of a smaller level would be larger than the clean middle of the rectangle.
    let is_power_of_two = all((size & (size - 1u)) == vec2(0u));
    let narrowest = min(bounds.z * pixels.x, bounds.w * pixels.y) * select(0.17, 0.2501, is_power_of_two);
    let level = min(log2(max(footprint, 1.0)), floor(log2(max(narrowest, 1.0))));

    let shift = vec2(u32(ceil(level)));
    let texels = max(size >> shift, vec2(1u));
    // Halving an odd side makes each texel cover a little of its neighbours.
    let margin = select(vec2(1.0), vec2(0.0), (texels << shift) == size) - 0.01;
    let low = (ceil(bounds.xy * vec2<f32>(texels) + margin) + 0.5) / vec2<f32>(texels);
    let high = (floor((bounds.xy + bounds.zw) * vec2<f32>(texels) - margin) - 0.5) / vec2<f32>(texels);
    let middle = bounds.xy + 0.5 * bounds.zw;
    return vec3(clamp(uv, min(low, middle), max(high, middle)), level);
}
