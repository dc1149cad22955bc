// Births caused by another emitter's particles. One thread looks at each slot of the parent.

struct Reaction {
    // One of BORN, DIED, COLLIDED and MOVED.
    trigger: u32,
    // Children of one event. A MOVED reaction has at most this many in a particle's life.
    count: u32,
    // Seconds between them.
    interval: f32,
    chance: f32,
    // How many of a particle's collisions react.
    times: u32,
    salt: u32,
    parent_capacity: u32,
    // Scalar words in a parent's slot, then where its fields lie among them.
    parent_stride: u32,
    id_word: u32,
    seed_word: u32,
    ended_word: u32,
    events_word: u32,
    origin_word: u32,
    // Where the parent lies in the instance's state when it simulates in its own frame, otherwise 0.
    parent_part: u32,
    // An event has a random number of children, from this up to `count`.
    min_count: u32,
    // The parent's word for each inherited value, or 0.
    inherited: array<vec4<u32>, 8>,
}

@group(2) @binding(0) var<uniform> reaction: Reaction;
@group(2) @binding(1) var<storage, read> parents: array<u32>;

fn parent_vector(at: u32) -> vec3<f32> {
    return bitcast<vec3<f32>>(vec3(parents[at], parents[at + 1u], parents[at + 2u]));
}

fn inherit(parent: u32, frame_of_parent: Pose) -> Inheritance {
    var inheritance: Inheritance;
    for (var value = 0u; value < INHERITED; value++) {
        let word = reaction.inherited[value / 4u][value % 4u];
        inheritance.values[value] = bitcast<f32>(parents[parent + word]);
        inheritance.given |= u32(word != 0u) << value;
    }
    turn_inherited_velocity(&inheritance, frame_of_parent);
    return inheritance;
}

@compute @workgroup_size(256)
fn react(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = find_item(thread.x);
    if !item.used {
        return;
    }
    let parent = (item.base + item.index % reaction.parent_capacity) * reaction.parent_stride;
    let events = parents[parent + reaction.events_word];
    let collision = select(0u, (events >> COLLISIONS_SHIFT) & 0xffu, reaction.trigger == COLLIDED);
    let event_seed = scramble(parents[parent + reaction.seed_word] ^ scramble(reaction.salt + collision));
    if (events & reaction.trigger) == 0u || collision > reaction.times || f32(event_seed >> 8u) >= reaction.chance * 16777216.0 {
        return;
    }

    // The stretch of its life that the parent has just covered, and the time that has passed since.
    let ended = bitcast<f32>(parents[parent + reaction.ended_word]);
    let end = vec4(parent_vector(parent), select(ended, bitcast<f32>(parents[parent + 3u]), ended == NEVER));
    var start = end;
    if (reaction.trigger & (BORN | MOVED)) != 0u {
        start = vec4(parent_vector(parent + reaction.origin_word), bitcast<f32>(parents[parent + reaction.origin_word + 3u]));
    }
    let leftover = f32(events >> LEFTOVER_SHIFT) * 1e-6;
    let follows = reaction.trigger == MOVED;
    var first = 0u;
    let burst = reaction.min_count + scramble(~event_seed) % (reaction.count - reaction.min_count + 1u);
    var count = burst;
    if follows {
        first = min(u32(start.w / reaction.interval), count);
        count = min(u32(end.w / reaction.interval), count) - first;
    }

    let ring = item.base / reaction.parent_capacity;
    // The count stops growing once the ring is full, so that it cannot wrap.
    var place = atomicLoad(&rings[ring].born);
    if place < job.capacity {
        place = atomicAdd(&rings[ring].born, count);
    }
    let room = min(count, job.capacity - min(place, job.capacity));
    if room < count {
        atomicAdd(&totals.overflow, count - room);
    }
    place += atomicLoad(&rings[ring].head);

    var frame_of_parent = Pose(vec3(0.0), 1.0, vec4(0.0, 0.0, 0.0, 1.0));
    if reaction.parent_part != 0u {
        frame_of_parent = read_pose(item.state + reaction.parent_part);
    }
    var inheritance = inherit(parent, frame_of_parent);
    let part = read_part(item.state);
    let first_id = parents[parent + reaction.id_word] * reaction.count;
    for (var child = 0u; child < room; child++) {
        let number = first + child;
        // The parent's age at this child's birth.
        let moment = select(start.w + f32(number) * reaction.interval, f32(number + 1u) * reaction.interval, follows);
        let share = select(0.0, saturate((moment - start.w) / max(end.w - start.w, 1e-9)), follows);
        var birthplace = part.pose;
        birthplace.position = place_point(frame_of_parent, mix(start.xyz, end.xyz, share));
        inheritance.burst = vec2(f32(number), f32(burst));
        let age = end.w - moment + leftover;
        let seed = scramble(event_seed + number + 1u);
        give_birth(ring * job.capacity + wrap(place + child), first_id + number, seed, min(child, 1u), age, part, birthplace, inheritance);
    }
}
