// The sine and cosine of any angle. WGSL's own are accurate only from -π to π.

// What is left of an angle after whole half turns, and -1 if their number is odd or else 1.
fn reduce_angle(angle: f32) -> vec2<f32> {
    let half_turns = round(angle * 0.31830987);
    // π in three parts, the first two so short that their products are exact. Without `min`, drivers merge the parts.
    let first = min(angle - half_turns * 3.0, 1e30);
    let second = min(first - half_turns * 0.140625, 1e29);
    return vec2(clamp(second - half_turns * 9.676536e-4, -3.0, 3.0), 1.0 - 4.0 * fract(0.5 * half_turns));
}

fn sine(angle: f32) -> f32 {
    let reduced = reduce_angle(angle);
    return sin(reduced.x) * reduced.y;
}

fn cosine(angle: f32) -> f32 {
    let reduced = reduce_angle(angle);
    return cos(reduced.x) * reduced.y;
}
