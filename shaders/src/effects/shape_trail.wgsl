// A band through one particle's recent positions. Its ends slide between them, so it never jumps in length.

// Where the particle was at an age. `head` is its last position and the age at which it got there.
fn position_at(slot: u32, head: vec4<f32>, age: f32) -> vec3<f32> {
    let newest = u32(head.w / trail_interval());
    let point = clamp(u32(age / trail_interval()), newest - min(newest, trail_segments()), newest);
    let start = bitcast<vec4<f32>>(particle_word(trail_word(slot, point)));
    let end = select(bitcast<vec4<f32>>(particle_word(trail_word(slot, point + 1u))), head, point == newest);
    return mix(start.xyz, end.xyz, saturate((age - start.w) / max(end.w - start.w, 1e-9)));
}

// The age that a joint stands for. Joint 0 is the head.
fn joint_age(joint: u32, now: f32, head: f32) -> f32 {
    return clamp((floor(now / trail_interval()) + 1.0 - f32(joint)) * trail_interval(), clamp(now - trail_seconds(), 0.0, head), head);
}

fn joint_at(drawn: DrawnParticle, head: vec4<f32>, now: f32, age: f32, metres: f32) -> Joint {
    var joint = Joint(drawn, saturate((now - age) / trail_seconds()), metres);
    joint.drawn.particle.position = position_at(drawn.ring + drawn.place, head, age);
    joint.drawn.particle.age = head.w;
    return joint;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let quad = chunk * job.quads + (index >> 2u);
    let number = quad % (trail_segments() + 1u) + (index & 1u);
    let drawn = find_particle(quad / (trail_segments() + 1u));
    let now = max(drawn.particle.age, 0.0);
    let head = vec4(drawn.particle.position, min(now, drawn.particle.ended));

    var metres = 0.0;
    if READS_METRES {
        var newer = head.xyz;
        for (var passed = 1u; passed <= number; passed++) {
            let position = position_at(drawn.ring + drawn.place, head, joint_age(passed, now, head.w));
            metres += distance(position, newer);
            newer = position;
        }
    }
    let age = joint_age(number, now, head.w);
    let ahead = joint_at(drawn, head, now, min(age + 0.5 * trail_interval(), head.w), metres);
    let behind = joint_at(drawn, head, now, max(age - 0.5 * trail_interval(), clamp(now - trail_seconds(), 0.0, head.w)), metres);
    let shown = drawn.used && drawn.particle.present && drawn.particle.age >= 0.0;
    return emit_band(shown, joint_at(drawn, head, now, age, metres), heading_between(behind, ahead), f32((index >> 1u) & 1u));
}
