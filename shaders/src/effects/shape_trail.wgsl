// A band through one particle's recent positions. Its ends slide between them, so it never jumps in length.

// Where the particle was at an age. `head` is its last position and the age at which it got there.
fn position_at(slot: u32, head: vec4<f32>, age: f32) -> vec3<f32> {
    let newest = u32(head.w / TRAIL_INTERVAL);
    let point = clamp(u32(age / TRAIL_INTERVAL), newest - min(newest, TRAIL_SEGMENTS), newest);
    let start = bitcast<vec4<f32>>(particle_word(trail_word(slot, point)));
    let end = select(bitcast<vec4<f32>>(particle_word(trail_word(slot, point + 1u))), head, point == newest);
    return mix(start.xyz, end.xyz, saturate((age - start.w) / max(end.w - start.w, 1e-9)));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let quad = chunk * job.quads + (index >> 2u);
    let joint = quad % (TRAIL_SEGMENTS + 1u) + (index & 1u);
    var drawn = find_particle(quad / (TRAIL_SEGMENTS + 1u));
    let slot = drawn.ring + drawn.place;
    let now = max(drawn.particle.age, 0.0);
    let head = vec4(drawn.particle.position, min(now, drawn.particle.ended));
    let tail = clamp(now - TRAIL_SECONDS, 0.0, head.w);
    let age = clamp((floor(now / TRAIL_INTERVAL) + 1.0 - f32(joint)) * TRAIL_INTERVAL, tail, head.w);
    let ahead = position_at(slot, head, min(age + 0.5 * TRAIL_INTERVAL, head.w));
    let behind = position_at(slot, head, max(age - 0.5 * TRAIL_INTERVAL, tail));
    let shown = drawn.used && drawn.particle.present && drawn.particle.age >= 0.0;
    drawn.particle.position = position_at(slot, head, age);
    drawn.particle.age = head.w;
    return emit_band(shown, drawn, ahead - behind, saturate((now - age) / TRAIL_SECONDS), f32((index >> 1u) & 1u));
}
