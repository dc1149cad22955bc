// A stable radix sort of one emitter's visible particles, far to near, across all its instances.
// Three passes of eight bits take the same number of dispatches whatever the number of particles.
// A fourth pass keeps apart the batches between which other effects are drawn.

@group(0) @binding(1) var<uniform> job: Job;
@group(0) @binding(2) var<storage, read> frame: array<vec4<u32>>;
@group(1) @binding(0) var<storage, read> particles: array<vec4<u32>>;
// A key and an item's number.
@group(1) @binding(1) var<storage, read_write> order: array<vec2<u32>>;
// For each workgroup's share of the items, how many have each digit.
@group(1) @binding(2) var<storage, read_write> histograms: array<u32>;

const DIGITS: u32 = 256u;
const MAX_GROUPS: u32 = 64u;
const LAST_KEY: u32 = 0xffffffffu;

// These do not start as zero. naga would zero them from one thread, in code that takes Mesa half a minute to compile.
var<workgroup> counts: array<atomic<u32>, DIGITS>;
var<workgroup> offsets: array<u32, DIGITS>;
// For each digit, a bit for each thread that holds it.
var<workgroup> holders: array<atomic<u32>, 2048>;

fn frame_word(index: u32) -> vec4<u32> {
    return frame[index];
}

// Each workgroup takes this many batches of 256 items.
fn batches() -> u32 {
    return (job.items + DIGITS * MAX_GROUPS - 1u) / (DIGITS * MAX_GROUPS);
}

fn digit_of(entry: vec2<u32>) -> u32 {
    return (entry.x >> job.shift) & 0xffu;
}

@compute @workgroup_size(256)
fn make_keys(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= job.items {
        return;
    }
    let item = find_item(thread.x);
    let word = particles[(item.base + wrap(item.index)) * job.stride];
    var position = bitcast<vec3<f32>>(word.xyz);
    if job.local_space != 0u {
        position = place_point(read_pose(item.state + job.part), position);
    }
    // Flipping these bits makes floats sort as integers, the greatest first.
    let bits = bitcast<u32>(depth_of(position));
    let depth = select(LAST_KEY, select(bits ^ 0x7fffffffu, bits, bits >= 0x80000000u), item.used && word.w != 0u);
    var key = depth >> 8u;
    if job.batch_bits != 0u {
        let run = thread.x / job.run_length;
        key = (frame_word(job.batches + run / 4u)[run % 4u] << (32u - job.batch_bits)) | (depth >> job.batch_bits);
    }
    order[job.destination + thread.x] = vec2(key, thread.x);
}

@compute @workgroup_size(256)
fn count_digits(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    atomicStore(&counts[lane], 0u);
    workgroupBarrier();
    for (var batch = 0u; batch < batches(); batch++) {
        let index = (group.x * batches() + batch) * DIGITS + lane;
        if index < job.items {
            atomicAdd(&counts[digit_of(order[job.source + index])], 1u);
        }
    }
    workgroupBarrier();
    histograms[group.x * DIGITS + lane] = atomicLoad(&counts[lane]);
}

// Sets `offsets` to where this workgroup's first item of each digit goes.
fn find_offsets(group: u32, lane: u32) {
    let groups = (job.items + batches() * DIGITS - 1u) / (batches() * DIGITS);
    var total = 0u;
    var earlier = 0u;
    for (var other = 0u; other < groups; other++) {
        let count = histograms[other * DIGITS + lane];
        total += count;
        earlier += select(0u, count, other < group);
    }
    var running = total;
    for (var gap = 1u; gap < DIGITS; gap *= 2u) {
        offsets[lane] = running;
        workgroupBarrier();
        running += select(0u, offsets[(lane - gap) & 0xffu], lane >= gap);
        workgroupBarrier();
    }
    offsets[lane] = running - total + earlier;
}

@compute @workgroup_size(256)
fn scatter(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    for (var word = 0u; word < 8u; word++) {
        atomicStore(&holders[lane * 8u + word], 0u);
    }
    find_offsets(group.x, lane);
    let word = lane / 32u;
    let bit = 1u << (lane % 32u);
    for (var batch = 0u; batch < batches(); batch++) {
        let index = (group.x * batches() + batch) * DIGITS + lane;
        let used = index < job.items;
        let entry = order[job.source + min(index, job.items - 1u)];
        let digit = digit_of(entry);
        workgroupBarrier();
        atomicOr(&holders[digit * 8u + word], select(0u, bit, used));
        workgroupBarrier();
        var rank = 0u;
        var peers = 0u;
        for (var other = 0u; other < 8u; other++) {
            let bits = atomicLoad(&holders[digit * 8u + other]);
            peers += countOneBits(bits);
            rank += countOneBits(bits & select(select(0u, bit - 1u, other == word), 0xffffffffu, other < word));
        }
        let offset = offsets[digit];
        workgroupBarrier();
        atomicStore(&holders[digit * 8u + word], 0u);
        if used {
            order[job.destination + offset + rank] = entry;
            if rank == 0u {
                offsets[digit] = offset + peers;
            }
        }
    }
}
