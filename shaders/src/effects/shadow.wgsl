// Casting into the host's shadow map.

@fragment
fn cast_shadow(varyings: Varyings, @builtin(front_facing) front: bool) {
    let result = shade(varyings, front);
    if result.color.a < result.shadow_threshold {
        discard;
    }
}
