// Ageing and births. It is joined to the generated `spawn_graph` and `update_graph`.

struct Totals {
    live: atomic<u32>,
    born: atomic<u32>,
    overflow: atomic<u32>,
    reported: atomic<u32>,
    // Three words each: the job's tag, the instance's slot and generation, and the event; the position; the velocity.
    reports: array<vec4<u32>>,
}

// Where births go in a ring that reactions feed: only the GPU knows how many there have been.
struct Ring {
    head: atomic<u32>,
    born: atomic<u32>,
}

struct Outcome {
    kill: bool,
    hit: bool,
}

struct Inheritance {
    values: array<f32, INHERITED>,
    // A bit for each of the values that the parent has.
    given: u32,
    // The particle's index in its burst, and the burst's size.
    burst: vec2<f32>,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> frame: array<vec4<u32>>;
@group(0) @binding(2) var<storage, read_write> totals: Totals;
@group(1) @binding(0) var<storage, read_write> particles: array<vec4<u32>>;
@group(1) @binding(1) var<storage, read_write> rings: array<Ring>;
@group(1) @binding(2) var baked_table: texture_2d<u32>;

fn frame_word(index: u32) -> vec4<u32> {
    return frame[index];
}

fn particle_word(index: u32) -> vec4<u32> {
    return particles[index];
}

// Where the frame's data has the floats that the game has put in place of the table's start, and how many there are.
var<private> skin: vec2<u32>;

fn table(index: u32) -> f32 {
    if index < skin.y {
        return bitcast<f32>(frame_word(skin.x + index / 4u)[index % 4u]);
    }
    return bitcast<f32>(textureLoad(baked_table, texel(index), 0).x);
}

// Tells the game of a collision or a death.
fn report(event: u32, p: Particle, slot: u32, part: Part) {
    if (REPORTS & event) == 0u || part.header.z == 0u {
        return;
    }
    let at = 3u * atomicAdd(&totals.reported, 1u);
    if at + 3u <= arrayLength(&totals.reports) {
        let position = select(p.position, place_point(part.pose, p.position), LOCAL_SPACE);
        let velocity = select(velocity_of(p), place_direction(part.pose, velocity_of(p)), LOCAL_SPACE);
        totals.reports[at] = vec4(job.tag, slot / job.capacity, part.header.y, event);
        totals.reports[at + 1u] = bitcast<vec4<u32>>(vec4(position, 0.0));
        totals.reports[at + 2u] = bitcast<vec4<u32>>(vec4(velocity, 0.0));
    }
}

fn record_trail(slot: u32, start: vec4<f32>, end: vec4<f32>, newborn: bool) {
    if newborn {
        particles[trail_word(slot, 0u)] = bitcast<vec4<u32>>(start);
    }
    let last = u32(end.w / trail_interval());
    let first = max(u32(start.w / trail_interval()) + 1u, last - min(last, trail_segments()));
    for (var point = first; point <= last; point++) {
        let share = saturate((f32(point) * trail_interval() - start.w) / max(end.w - start.w, 1e-9));
        particles[trail_word(slot, point)] = bitcast<vec4<u32>>(mix(start, end, share));
    }
}

// Moves a particle through the part of `dt` for which it lives.
fn advance(p: ptr<function, Particle>, slot: u32, part: Part, dt: f32, fresh: bool) {
    let before = (*p).age;
    let after = before + dt;
    if (*p).ended == NEVER && after >= 0.0 {
        let newborn = fresh || before < 0.0;
        let start = vec4((*p).position, max(before, 0.0));
        let end = max(min(after, (*p).lifetime), start.w);
        (*p).age = end;
        let outcome = update_graph(p, part, end - start.w);
        let lost = !all(are_finite(vec4((*p).position, 0.0)));
        if lost {
            (*p).position = start.xyz;
        }
        if HAS_TRAIL {
            record_trail(slot, start, vec4((*p).position, end), newborn);
        }
        (*p).origin = start;
        (*p).events |= MOVED | select(0u, BORN, newborn);
        if outcome.hit && (((*p).events >> COLLISIONS_SHIFT) & 0xffu) != 0xffu {
            (*p).events += COLLIDED + (1u << COLLISIONS_SHIFT);
        }
        if REPORTS != 0u && outcome.hit {
            report(COLLIDED, *p, slot, part);
        }
        if outcome.kill || lost || after >= (*p).lifetime {
            if REPORTS != 0u {
                report(DIED, *p, slot, part);
            }
            (*p).ended = end;
            (*p).events |= DIED | (u32(max(after - end, 0.0) * 1e6) << LEFTOVER_SHIFT);
        }
    }
    (*p).age = after;
    (*p).present = after < (*p).ended + trail_seconds();
}

// Puts a particle in a slot. It was born `age` seconds ago, or will be if that is negative.
fn give_birth(slot: u32, id: u32, seed: u32, link: u32, age: f32, part: Part, birthplace: Pose, inheritance: Inheritance) {
    // A particle that died in this step keeps its slot until its reactions have seen it.
    let old = read_particle(slot);
    if old.present || (old.events & DIED) != 0u {
        atomicAdd(&totals.overflow, 1u);
        if !REPLACE_OLDEST {
            return;
        }
    }
    var p: Particle;
    p.id = id;
    p.seed = seed;
    p.link = link;
    p.ended = NEVER;
    if RIBBON_WORD != 0u {
        particles[slot * stride() + RIBBON_WORD] = vec4(0u);
    }
    if part.header.w != 0u {
        skin = vec2(part.header.w + 1u, frame_word(part.header.w).x);
    }
    var at_birth = part;
    at_birth.pose = birthplace;
    spawn_graph(&p, at_birth, inheritance);
    p.lifetime = select(0.0, p.lifetime, all(are_finite(vec4(p.position, p.lifetime))));
    p.age = min(age, 0.0);
    advance(&p, slot, part, max(age, 0.0), true);
    write_particle(slot, p);
    atomicAdd(&totals.born, 1u);
    if p.present != old.present {
        atomicAdd(&totals.live, u32(p.present) - u32(old.present));
    }
}

// One thread for each slot that may be taken. A negative step clears the ring.
@compute @workgroup_size(256)
fn update(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = find_item(thread.x);
    if !item.used {
        return;
    }
    let clearing = item.value < 0.0;
    if FED_BY_REACTIONS && item.index == 0u {
        let ring = item.base / job.capacity;
        let born = min(atomicExchange(&rings[ring].born, 0u), job.capacity);
        atomicStore(&rings[ring].head, select(wrap(atomicLoad(&rings[ring].head) + born), 0u, clearing));
    }
    let slot = item.base + wrap(item.index);
    var p = read_particle(slot);
    let was_present = p.present;
    if !was_present && p.events == 0u {
        return;
    }
    p.present = was_present && !clearing;
    p.events &= select(0u, 0xffu << COLLISIONS_SHIFT, p.present);
    if p.present && item.value > 0.0 {
        advance(&p, slot, read_part(item.state), item.value, false);
    }
    write_changes(slot, p);
    if was_present && !p.present {
        atomicSub(&totals.live, 1u);
    }
}

// One thread for each birth that playback asked for. A batch's births are spread evenly from its first to its last.
@compute @workgroup_size(256)
fn spawn(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = find_item(thread.x);
    if !item.used {
        return;
    }
    // The ring's first slot, the first birth's place in the ring, its id and its ribbon link.
    let batch = frame_word(item.base);
    var place = batch.y + item.index;
    if FED_BY_REACTIONS {
        let ring = batch.x / job.capacity;
        atomicMax(&rings[ring].born, place + 1u);
        place += atomicLoad(&rings[ring].head);
    }
    let share = f32(item.index) * item.value;
    let ages = frame_floats(item.base + 1u);
    let first = read_pose(item.base + 2u);
    let last = read_pose(item.base + 4u);
    // Unlike `mix`, this is exact for an emitter that stands still.
    let birthplace = Pose(
        first.position + (last.position - first.position) * share,
        first.scale + (last.scale - first.scale) * share,
        normalize(mix(first.rotation, last.rotation, share)),
    );
    let part = read_part(item.state);
    let id = batch.z + item.index;
    let link = select(1u, batch.w, item.index == 0u);
    let seed = scramble(part.seed ^ scramble(id));
    // After the ages comes the burst's size, or 0 in a stream.
    var inheritance: Inheritance;
    inheritance.burst = select(vec2(0.0, 1.0), vec2(f32(item.index), ages.z), ages.z > 0.0);
    give_birth(batch.x + wrap(place), id, seed, link, mix(ages.x, ages.y, share), part, birthplace, inheritance);
}
