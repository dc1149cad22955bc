// The sine and cosine of any angle, as the CPU's kernels work them out. WGSL's own may be anything beyond ±π, and
// within it may be off by 0.0005, which is enough to change the width of a narrow cone.

fn sine(angle: f32) -> f32 {
    let half_turns = round(angle * 0.31830987);
    return sine_from(angle, half_turns, half_turns);
}

fn cosine(angle: f32) -> f32 {
    let rounded = round(angle * 0.31830987 + 0.5);
    return sine_from(angle, rounded - 0.5, rounded);
}

// The sine of what is left of an angle after `half_turns`, negated if `parity` is odd.
fn sine_from(angle: f32, half_turns: f32, parity: f32) -> f32 {
    // π in three parts, the first two so short that their products are exact. Without `min`, drivers merge the parts.
    let first = min(angle - half_turns * 3.0, 1e30);
    let second = min(first - half_turns * 0.140625, 1e29);
    let left = clamp(second - half_turns * 9.676536e-4, -3.0, 3.0);
    let z = left * left;
    let series = 1.0 - z * (1.0 / 6.0 - z * (1.0 / 120.0 - z * (1.0 / 5040.0 - z * (1.0 / 362880.0 - z * (1.0 / 39916800.0)))));
    return clamp(left * series, -1.0, 1.0) * (1.0 - 4.0 * fract(0.5 * parity));
}
