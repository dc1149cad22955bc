// Quads come from one shared index buffer, thousands to an instance: tiny instances leave a GPU's lanes idle.

fn quad_corner(uv: vec2<f32>, overhang: vec2<f32>) -> Corner {
    return Corner(vec3(uv.x - 0.5, 0.5 - uv.y, 0.0), vec3(0.0, 0.0, 1.0), uv, vec4(1.0), 0.0, 0.0, overhang);
}

fn is_tiny(placed: Placement) -> bool {
    let limit = view.tiny_quad * (view.clip_from_world * vec4(placed.center, 1.0)).w;
    return max(dot(placed.basis[0], placed.basis[0]), dot(placed.basis[1], placed.basis[1])) < limit * limit;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let drawn = find_particle(chunk * job.quads + (index >> 2u));
    let uv = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    var corner = quad_corner(uv, vec2(0.0));
    var placed = vertex_graph(drawn.particle, drawn.part, corner);
    // A few pixels cost less than a triangle does, so a tiny quad's first triangle covers it and its second collapses.
    if TINY_QUADS && is_tiny(placed) {
        let stretched = 2.0 * vec2(uv.x, uv.y * (1.0 - uv.x));
        corner = quad_corner(stretched, stretched);
        placed.vertex = corner.position;
    }
    return emit_solid(drawn, corner, placed);
}
