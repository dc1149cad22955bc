// A particle in registers. The generated `read_particle` and `write_particle` move only the fields that its emitter stores.

struct Particle {
    position: vec3<f32>,
    // Negative while a reaction's child waits to be born.
    age: f32,
    // Whether the slot is taken. A dead particle keeps it until its trail has gone.
    present: bool,
    lifetime: f32,
    id: u32,
    seed: u32,
    // How far back round the ring the ribbon's previous particle lies; 0 for the first.
    link: u32,
    // The age at which it died, or NEVER.
    ended: f32,
    events: u32,
    // Its position and age when the last step began.
    origin: vec4<f32>,
    attributes: array<f32, ATTRIBUTES>,
}

const NEVER: f32 = 1e30;

// `events` holds what happened in the last step, then the collisions so far, then the microseconds from death to the step's end.
const BORN: u32 = 1u;
const DIED: u32 = 2u;
const COLLIDED: u32 = 4u;
const MOVED: u32 = 8u;
const COLLISIONS_SHIFT: u32 = 4u;
const LEFTOVER_SHIFT: u32 = 12u;

// A zero word marks a free slot, so that a new buffer is empty. An age of zero is stored as minus zero.
fn age_word(p: Particle) -> u32 {
    let bits = bitcast<u32>(p.age);
    return select(0u, select(bits, 0x80000000u, bits == 0u), p.present);
}

fn is_alive(p: Particle) -> bool {
    return p.present && p.age >= 0.0 && p.ended == NEVER;
}

// A slot's size in groups of four words.
fn stride() -> u32 {
    return FIELD_GROUPS + select(0u, trail_segments() + 1u, HAS_TRAIL);
}

// A trail keeps the position at every multiple of its interval, in a ring at the end of the particle's slot.
fn trail_word(slot: u32, point: u32) -> u32 {
    return (slot + 1u) * stride() - 1u - point % (trail_segments() + 1u);
}
