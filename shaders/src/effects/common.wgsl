// What every effect shader knows: poses, the frame's data and how work is dealt to threads.
// It is joined to a definition of `frame_word` and of `job`.

struct Pose {
    position: vec3<f32>,
    scale: f32,
    rotation: vec4<f32>,
}

// One emitter or mesh of one instance, at one moment.
struct Part {
    pose: Pose,
    velocity: vec3<f32>,
    seed: u32,
    spin: vec3<f32>,
    // A standalone mesh's age.
    age: f32,
    time: f32,
    // Where the instance's parameters start in the frame's data.
    parameters: u32,
    // The first word of the instance's state. `StateLayout` in the runtime says what it holds.
    header: vec4<u32>,
}

// One dispatch or draw. Its items lie in runs of equal length, so that a thread finds its own with no search.
struct Job {
    runs: u32,
    run_length: u32,
    items: u32,
    // Slots in one instance's ring.
    capacity: u32,
    // Where this part lies within an instance's state.
    part: u32,
    // Quads in one instance of a draw.
    quads: u32,
    sorted: u32,
    stride: u32,
    local_space: u32,
    // The radix sort's pass: the digit, and the halves of the buffer that it reads and writes.
    // A draw that the CPU has sorted finds its order at `source`.
    shift: u32,
    source: u32,
    destination: u32,
    // When a sort keeps batches apart: where the frame's data has each run's batch, and the bits that those take.
    batches: u32,
    batch_bits: u32,
    // What an emitter's reports are marked with.
    tag: u32,
    // WebGL 2 refuses a uniform whose size is no multiple of 16 bytes.
    padding: u32,
}

struct Item {
    // False for the padding at the end of a run.
    used: bool,
    // The first slot of the instance's ring, or where a batch of births lies.
    base: u32,
    index: u32,
    state: u32,
    // The step in seconds when simulating, the part's scale when drawing.
    value: f32,
}

fn find_item(number: u32) -> Item {
    let run = min(number, job.items - 1u) / job.run_length;
    let lane = number - run * job.run_length;
    let word = frame_word(job.runs + run);
    return Item(lane < (word.y & 0xffu), word.x, (word.y >> 8u) + lane, word.z, bitcast<f32>(word.w));
}

// Wraps an index that is less than two laps round a ring.
fn wrap(index: u32) -> u32 {
    return select(index, index - job.capacity, index >= job.capacity);
}

fn frame_floats(index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(frame_word(index));
}

fn read_pose(at: u32) -> Pose {
    let place = frame_floats(at);
    return Pose(place.xyz, place.w, frame_floats(at + 1u));
}

fn read_part(state: u32) -> Part {
    let at = state + job.part;
    let motion = frame_word(at + 2u);
    let spin = frame_floats(at + 3u);
    return Part(read_pose(at), bitcast<vec3<f32>>(motion.xyz), motion.w, spin.xyz, spin.w, frame_floats(state).x, state + 1u, frame_word(state));
}

fn rotate(rotation: vec4<f32>, v: vec3<f32>) -> vec3<f32> {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

fn place_direction(pose: Pose, direction: vec3<f32>) -> vec3<f32> {
    return rotate(pose.rotation, direction) * pose.scale;
}

fn place_point(pose: Pose, point: vec3<f32>) -> vec3<f32> {
    return pose.position + place_direction(pose, point);
}

fn pose_matrix(pose: Pose) -> mat4x3<f32> {
    return mat4x3<f32>(
        place_direction(pose, vec3(1.0, 0.0, 0.0)),
        place_direction(pose, vec3(0.0, 1.0, 0.0)),
        place_direction(pose, vec3(0.0, 0.0, 1.0)),
        pose.position,
    );
}

// Tests the exponent's bits, because drivers may assume that comparisons never meet a NaN.
fn are_finite(v: vec4<f32>) -> vec4<bool> {
    return (bitcast<vec4<u32>>(v) & vec4(0x7f800000u)) != vec4(0x7f800000u);
}

// The runtime has the same function, so that seeds agree between the GPU and the CPU.
fn scramble(value: u32) -> u32 {
    let a = (value ^ (value >> 16u)) * 0x7feb352du;
    let b = (a ^ (a >> 15u)) * 0x846ca68bu;
    return b ^ (b >> 16u);
}

// Data in textures lies in rows of 2,048 texels.
fn texel(index: u32) -> vec2<u32> {
    return vec2(index & 2047u, index >> 11u);
}
