// Finding each particle's place on its ribbon, after a frame's last step. The word at RIBBON_WORD holds the link to the
// next newer particle, `Along`, and the metres from the head.

// The place of the particle that was born before this one in the same stream, alive or not. NO_PLACE if it has gone.
fn older_place(ring: u32, place: u32) -> u32 {
    let p = read_particle(ring + place);
    if p.link == 0u || p.link >= job.capacity {
        return NO_PLACE;
    }
    let older = wrap(place + job.capacity - p.link);
    return select(NO_PLACE, older, read_particle(ring + older).id == p.id - p.link);
}

const NO_PLACE: u32 = 0xffffffffu;

@compute @workgroup_size(256)
fn link_ribbons(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = find_item(thread.x);
    if !item.used {
        return;
    }
    let place = wrap(item.index);
    let older = older_place(item.base, place);
    if older != NO_PLACE {
        particles[(item.base + older) * stride() + RIBBON_WORD] = vec4(read_particle(item.base + place).link, 0u, 0u, 0u);
    }
}

// The thread of each ribbon's newest particle walks the whole ribbon.
@compute @workgroup_size(256)
fn measure_ribbons(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = find_item(thread.x);
    if !item.used {
        return;
    }
    let ring = item.base;
    let head = wrap(item.index);
    let to_newer = particles[(ring + head) * stride() + RIBBON_WORD].x;
    if to_newer != 0u && to_newer < job.capacity && older_place(ring, wrap(head + to_newer)) == head {
        return;
    }

    var first = NO_PLACE;
    var last = 0u;
    var place = head;
    for (var steps = 0u; steps < job.capacity && place != NO_PLACE; steps++) {
        if is_alive(read_particle(ring + place)) {
            first = min(first, steps);
            last = steps;
        }
        place = older_place(ring, place);
    }
    if first == NO_PLACE {
        return;
    }

    var metres = 0.0;
    var newer = vec3(0.0);
    place = head;
    for (var steps = 0u; steps <= last; steps++) {
        let p = read_particle(ring + place);
        if is_alive(p) {
            metres += select(distance(p.position, newer), 0.0, steps == first);
            newer = p.position;
            let along = f32(steps - first) / f32(max(last - first, 1u));
            let word = (ring + place) * stride() + RIBBON_WORD;
            particles[word] = vec4(particles[word].x, bitcast<u32>(along), bitcast<u32>(metres), 0u);
        }
        place = older_place(ring, place);
    }
}
