// One instance of a mesh for each particle.

@vertex
fn vertex(
    @builtin(instance_index) rank: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
) -> Varyings {
    let drawn = find_particle(rank);
    let corner = Corner(position, normal, uv, color, 0.0, 0.0, vec2(0.0));
    return emit_solid(drawn, corner, vertex_graph(drawn.particle, drawn.part, corner));
}
