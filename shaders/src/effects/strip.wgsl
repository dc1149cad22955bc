// What ribbons, trails and beams share. A strip's own X runs from its head to its tail, and its Y across it.

const FACES_CAMERA: u32 = 0u;
const FACES_DIRECTION: u32 = 1u;
const FIXED: u32 = 2u;

// A point on a strip's centre line.
struct Joint {
    drawn: DrawnParticle,
    along: f32,
    // Metres from the head, in the space that the particles are in.
    metres: f32,
}

// `across` is 0 at one edge and 1 at the other.
fn strip_corner(joint: Joint, across: f32) -> Corner {
    return Corner(vec3(0.0, 0.5 - across, 0.0), vec3(0.0, 0.0, 1.0), vec2(joint.along, across), vec4(1.0), joint.along, joint.metres, vec2(0.0));
}

// From one joint to another, as they are drawn.
fn heading_between(start: Joint, end: Joint) -> vec3<f32> {
    if MOVES_CENTER {
        return vertex_graph(end.drawn.particle, end.drawn.part, strip_corner(end, 0.5)).center
            - vertex_graph(start.drawn.particle, start.drawn.part, strip_corner(start, 0.5)).center;
    }
    let heading = end.drawn.particle.position - start.drawn.particle.position;
    return select(heading, rotate(end.drawn.part.pose.rotation, heading), LOCAL_SPACE);
}

// One edge of a strip at a joint. `heading` points towards the head.
fn emit_band(shown: bool, joint: Joint, heading: vec3<f32>, across: f32) -> Varyings {
    let corner = strip_corner(joint, across);
    let placed = vertex_graph(joint.drawn.particle, joint.drawn.part, corner);
    let tangent = unit_or_zero(heading);
    let to_camera = select(view.world_from_view[3].xyz - placed.center, view.world_from_view[2].xyz, view.orthographic != 0u);
    let facing = select(to_camera, placed.basis[2], FACING == FACES_DIRECTION);
    var side = unit_or_zero(select(cross(tangent, facing), placed.basis[1], FACING == FIXED));
    if ROLLS {
        side = rotate(vec4(tangent * sine(0.5 * placed.roll), cosine(0.5 * placed.roll)), side);
    }
    let normal = unit_or_zero(cross(side, tangent));
    let world = placed.center + (side * placed.vertex.y + normal * placed.vertex.z - tangent * placed.vertex.x) * placed.size.x;
    return emit(shown, joint.drawn, world, normal, corner, placed);
}
