// One instance of a mesh for each particle.

@vertex
fn vertex(
    @builtin(instance_index) rank: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec4<f32>,
) -> Varyings {
    return emit_solid(find_subject(rank), Corner(position, normal, uv, color, 0.0));
}
