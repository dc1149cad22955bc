//! The WGSL that fwc joins to the code it generates for effects.
//!
//! Each constant is one file, and none is a whole shader: its first comment says what it is joined
//! to. They exist for `fwc-compiler`, and are outside the compatibility promise.

macro_rules! sources {
    ($($(#[$doc:meta])* $name:ident = $file:literal;)*) => {
        $($(#[$doc])* pub const $name: &str = include_str!(concat!("effects/", $file, ".wgsl"));)*
    };
}

sources! {
    /// Poses, the frame's data, and how work is dealt to threads.
    COMMON = "common";
    /// An effect's numbers and curves.
    NUMBERS = "numbers";
    /// The sine and cosine of any angle.
    ANGLES = "angles";
    /// A particle in registers.
    PARTICLE = "particle";
    /// The `update` and `spawn` entry points.
    SIMULATE = "simulate";
    /// The `react` entry point.
    REACT = "react";
    /// The `link_ribbons` and `measure_ribbons` entry points.
    RIBBON = "ribbon";
    /// Colliding with the host's depth.
    COLLIDE = "collide";
    /// Sampling part of a texture, and sampling where coordinates jump.
    SAMPLING = "sampling";
    /// What ribbons, trails and beams share.
    STRIP = "strip";
    /// The `vertex` entry point of beams.
    SHAPE_BEAM = "shape_beam";
    /// The host's camera and light.
    VIEW = "view";
    /// How a draw reads particles from storage buffers.
    FETCH_BUFFERS = "fetch_buffers";
    /// How a draw reads particles from a texture.
    FETCH_TEXTURE = "fetch_texture";
    /// What all shapes share when drawn.
    DRAW = "draw";
    /// The `vertex` entry point of quads.
    SHAPE_QUAD = "shape_quad";
    /// The `vertex` entry point of meshes.
    SHAPE_MESH = "shape_mesh";
    /// The `vertex` entry point of ribbons.
    SHAPE_RIBBON = "shape_ribbon";
    /// The `vertex` entry point of trails.
    SHAPE_TRAIL = "shape_trail";
    /// The host's lights, shadow map, depth and colour.
    LIGHTING = "lighting";
    /// The `fragment` entry point.
    SHADE = "shade";
    /// The `cast_shadow` entry point.
    SHADOW = "shadow";
    /// The depth sort's entry points.
    SORT = "sort";
    /// The entry points that copy the host's depth and colour.
    DEPTH = "depth";
    /// How those read a texture of one sample.
    HOST_PLAIN = "host_plain";
    /// How those read a multisampled texture.
    HOST_MULTISAMPLED = "host_multisampled";
}
