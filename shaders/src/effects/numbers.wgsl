// An effect's numbers, which are data so that effects that differ only in them share a shader.
// It is joined to the binding of `numbers`. Five settings come first, then what the graphs load, then their curves.

alias Numbers = array<vec4<u32>, 1024>;

// The lifetime of particles that store none, or of a standalone mesh.
fn fixed_lifetime() -> f32 {
    return bitcast<f32>(numbers[0].x);
}

fn trail_seconds() -> f32 {
    return select(0.0, bitcast<f32>(numbers[0].y), HAS_TRAIL);
}

// The seconds between a trail's points.
fn trail_interval() -> f32 {
    return bitcast<f32>(numbers[0].z);
}

fn trail_segments() -> u32 {
    return numbers[0].w;
}

fn beam_segments() -> u32 {
    return numbers[1].x;
}

// A curve's table is its first value, and then each span and the value that it leads to. The halves of `place` say
// where the first and last values are. A span is its start, one over its width, and the linear and square terms of a
// cubic that rises from 0 to 1.
fn curve(place: u32, t: f32) -> vec4<f32> {
    var at = place & 0xffffu;
    var value = bitcast<vec4<f32>>(numbers[at]);
    loop {
        let span = bitcast<vec4<f32>>(numbers[at + 1u]);
        let u = min(max((t - span.x) * span.y, 0.0), 1.0);
        value += (bitcast<vec4<f32>>(numbers[at + 2u]) - value) * (u * (span.z + u * (span.w + u * (1.0 - span.z - span.w))));
        continuing {
            at += 2u;
            break if at >= (place >> 16u);
        }
    }
    return value;
}

// How fast `curve` changes with `t`.
fn curve_slope(place: u32, t: f32) -> vec4<f32> {
    var rate = vec4(0.0);
    for (var at = place & 0xffffu; at < (place >> 16u); at += 2u) {
        let span = bitcast<vec4<f32>>(numbers[at + 1u]);
        let u = (t - span.x) * span.y;
        let rise = bitcast<vec4<f32>>(numbers[at + 2u]) - bitcast<vec4<f32>>(numbers[at]);
        let pace = span.y * (span.z + u * (2.0 * span.w + 3.0 * u * (1.0 - span.z - span.w)));
        rate += rise * select(0.0, pace, u > 0.0 && u < 1.0);
    }
    return rate;
}
