// A quad from each particle back to the one born before it in the same stream.

// The older neighbour. It is unused if it has died, or if its slot has gone to another particle.
fn older(drawn: DrawnParticle) -> DrawnParticle {
    let link = drawn.particle.link;
    var neighbor = drawn;
    neighbor.place = wrap(drawn.place + job.capacity - min(link, job.capacity));
    neighbor.particle = read_particle(drawn.ring + neighbor.place);
    neighbor.used = link != 0u && is_alive(neighbor.particle) && neighbor.particle.id == drawn.particle.id - link;
    return neighbor;
}

fn joint_of(drawn: DrawnParticle) -> Joint {
    if RIBBON_WORD == 0u {
        return Joint(drawn, 0.0, 0.0);
    }
    let measured = bitcast<vec4<f32>>(particle_word((drawn.ring + drawn.place) * stride() + RIBBON_WORD));
    return Joint(drawn, measured.y, measured.z);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let near = find_particle(chunk * job.quads + (index >> 2u));
    let far = older(near);
    var joint = near;
    var newer = near;
    var behind = far;
    if (index & 1u) != 0u {
        // The next quad works out this same heading, so the two meet with no crack.
        joint = far;
        let beyond = older(far);
        if beyond.used {
            newer = far;
            behind = beyond;
        }
    }
    let heading = heading_between(joint_of(behind), joint_of(newer));
    return emit_band(near.used && is_alive(near.particle) && far.used, joint_of(joint), heading, f32((index >> 1u) & 1u));
}
