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

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let near = find_particle(chunk * job.quads + (index >> 2u));
    let far = older(near);
    var joint = near;
    var heading = near.particle.position - far.particle.position;
    if (index & 1u) != 0u {
        // The next quad works out this same heading, so the two meet with no crack.
        joint = far;
        let beyond = older(far);
        heading = select(heading, far.particle.position - beyond.particle.position, beyond.used);
    }
    let along = saturate(joint.particle.age / max(joint.particle.lifetime, 1e-9));
    return emit_band(near.used && is_alive(near.particle) && far.used, joint, heading, along, f32((index >> 1u) & 1u));
}
