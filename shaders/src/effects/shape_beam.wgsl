// A strip for each particle. The render graph puts each joint between the particle and the beam's end.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let quad = chunk * job.quads + (index >> 2u);
    let drawn = find_particle(quad / beam_segments());
    let segment = 1.0 / f32(beam_segments());
    let along = f32(quad % beam_segments() + (index & 1u)) * segment;
    let heading = heading_between(Joint(drawn, min(along + segment, 1.0), 0.0), Joint(drawn, max(along - segment, 0.0), 0.0));
    return emit_band(drawn.used && is_alive(drawn.particle), Joint(drawn, along, 0.0), heading, f32((index >> 1u) & 1u));
}
