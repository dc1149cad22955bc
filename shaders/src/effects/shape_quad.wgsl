// Quads come from one shared index buffer, thousands to an instance: tiny instances leave a GPU's lanes idle.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let uv = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    let corner = Corner(vec3(uv.x - 0.5, 0.5 - uv.y, 0.0), vec3(0.0, 0.0, 1.0), uv, vec4(1.0), 0.0);
    return emit_solid(find_subject(chunk * job.quads + (index >> 2u)), corner);
}
