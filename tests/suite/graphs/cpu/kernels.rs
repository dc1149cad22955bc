// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0xc77d3c0885593cda, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn) {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(LIFETIME);
    let v6 = block.load(ATTRIBUTES + 3);
    let v9 = block.load(AGE);
    let v15 = part.scale;
    let v18 = camera.pose[0];
    let v19 = camera.pose[1];
    let v20 = camera.pose[2];
    let v21 = camera.pose[3];
    let v22 = camera.pose[4];
    let v23 = camera.pose[5];
    let v24 = camera.pose[6];
    let v25 = camera.pose[7];
    let v26 = camera.pose[8];
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    let mut o8 = [0.0; LANES];
    let mut o9 = [0.0; LANES];
    let mut o10 = [0.0; LANES];
    let mut o11 = [0.0; LANES];
    let mut o12 = [0.0; LANES];
    let mut o13 = [0.0; LANES];
    let mut o14 = [0.0; LANES];
    let mut o15 = [0.0; LANES];
    let mut o16 = [0.0; LANES];
    let mut o17 = [0.0; LANES];
    let mut o18 = [0.0; LANES];
    for i in 0..LANES {
        let v11 = max(v3[i], 1e-6_f32);
        let v12 = v9[i] / v11;
        let v13 = max(v12, 0.0_f32);
        let v14 = min(v13, 1.0_f32);
        let v16 = v15 * 0.1_f32;
        let v17 = v15 * 0.2_f32;
        let v27 = v16 * v18;
        let v28 = v16 * v19;
        let v29 = v16 * v20;
        let v30 = v17 * v21;
        let v31 = v17 * v22;
        let v32 = v17 * v23;
        let v33 = v16 * v24;
        let v34 = v16 * v25;
        let v35 = v16 * v26;
        o0[i] = v0[i];
        o1[i] = v1[i];
        o2[i] = v2[i];
        o3[i] = v27;
        o4[i] = v28;
        o5[i] = v29;
        o6[i] = v30;
        o7[i] = v31;
        o8[i] = v32;
        o9[i] = v33;
        o10[i] = v34;
        o11[i] = v35;
        o12[i] = v16;
        o13[i] = v17;
        o14[i] = v16;
        o15[i] = v6[i];
        o16[i] = v14;
        o17[i] = 0.0_f32;
        o18[i] = 1.0_f32;
    }
    drawn[CENTER + 0] = o0;
    drawn[CENTER + 1] = o1;
    drawn[CENTER + 2] = o2;
    drawn[BASIS + 0] = o3;
    drawn[BASIS + 1] = o4;
    drawn[BASIS + 2] = o5;
    drawn[BASIS + 3] = o6;
    drawn[BASIS + 4] = o7;
    drawn[BASIS + 5] = o8;
    drawn[BASIS + 6] = o9;
    drawn[BASIS + 7] = o10;
    drawn[BASIS + 8] = o11;
    drawn[SIZE + 0] = o12;
    drawn[SIZE + 1] = o13;
    drawn[SIZE + 2] = o14;
    drawn[COLOR + 0] = o15;
    drawn[COLOR + 1] = o16;
    drawn[COLOR + 2] = o17;
    drawn[COLOR + 3] = o18;
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0xf8fb19983eb94694, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn) {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v4 = *along;
    let v6 = part.scale;
    let v8 = camera.pose[0];
    let v9 = camera.pose[1];
    let v10 = camera.pose[2];
    let v11 = camera.pose[3];
    let v12 = camera.pose[4];
    let v13 = camera.pose[5];
    let v14 = camera.pose[6];
    let v15 = camera.pose[7];
    let v16 = camera.pose[8];
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    let mut o8 = [0.0; LANES];
    let mut o9 = [0.0; LANES];
    let mut o10 = [0.0; LANES];
    let mut o11 = [0.0; LANES];
    let mut o12 = [0.0; LANES];
    let mut o13 = [0.0; LANES];
    let mut o14 = [0.0; LANES];
    let mut o15 = [0.0; LANES];
    let mut o16 = [0.0; LANES];
    let mut o17 = [0.0; LANES];
    let mut o18 = [0.0; LANES];
    for i in 0..LANES {
        let v5 = 1.0_f32 - v4[i];
        let v7 = v5 * v6;
        let v17 = v7 * v8;
        let v18 = v7 * v9;
        let v19 = v7 * v10;
        let v20 = v7 * v11;
        let v21 = v7 * v12;
        let v22 = v7 * v13;
        let v23 = v7 * v14;
        let v24 = v7 * v15;
        let v25 = v7 * v16;
        o0[i] = v0[i];
        o1[i] = v1[i];
        o2[i] = v2[i];
        o3[i] = v17;
        o4[i] = v18;
        o5[i] = v19;
        o6[i] = v20;
        o7[i] = v21;
        o8[i] = v22;
        o9[i] = v23;
        o10[i] = v24;
        o11[i] = v25;
        o12[i] = v7;
        o13[i] = v7;
        o14[i] = v7;
        o15[i] = 1.0_f32;
        o16[i] = 1.0_f32;
        o17[i] = 1.0_f32;
        o18[i] = 1.0_f32;
    }
    drawn[CENTER + 0] = o0;
    drawn[CENTER + 1] = o1;
    drawn[CENTER + 2] = o2;
    drawn[BASIS + 0] = o3;
    drawn[BASIS + 1] = o4;
    drawn[BASIS + 2] = o5;
    drawn[BASIS + 3] = o6;
    drawn[BASIS + 4] = o7;
    drawn[BASIS + 5] = o8;
    drawn[BASIS + 6] = o9;
    drawn[BASIS + 7] = o10;
    drawn[BASIS + 8] = o11;
    drawn[SIZE + 0] = o12;
    drawn[SIZE + 1] = o13;
    drawn[SIZE + 2] = o14;
    drawn[COLOR + 0] = o15;
    drawn[COLOR + 1] = o16;
    drawn[COLOR + 2] = o17;
    drawn[COLOR + 3] = o18;
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x8e7d05a9da55c0e6, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn) {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = *along;
    let v7 = part.scale;
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    let mut o8 = [0.0; LANES];
    let mut o9 = [0.0; LANES];
    let mut o10 = [0.0; LANES];
    let mut o11 = [0.0; LANES];
    let mut o12 = [0.0; LANES];
    let mut o13 = [0.0; LANES];
    let mut o14 = [0.0; LANES];
    let mut o15 = [0.0; LANES];
    let mut o16 = [0.0; LANES];
    let mut o17 = [0.0; LANES];
    let mut o18 = [0.0; LANES];
    for i in 0..LANES {
        let v6 = 1.0_f32 - v5[i];
        let v8 = v6 * v7;
        o0[i] = v0[i];
        o1[i] = v1[i];
        o2[i] = v2[i];
        o3[i] = v8;
        o4[i] = 0.0_f32;
        o5[i] = 0.0_f32;
        o6[i] = 0.0_f32;
        o7[i] = v8;
        o8[i] = 0.0_f32;
        o9[i] = 0.0_f32;
        o10[i] = 0.0_f32;
        o11[i] = v8;
        o12[i] = v8;
        o13[i] = v8;
        o14[i] = v8;
        o15[i] = 1.0_f32;
        o16[i] = 1.0_f32;
        o17[i] = 1.0_f32;
        o18[i] = 1.0_f32;
    }
    drawn[CENTER + 0] = o0;
    drawn[CENTER + 1] = o1;
    drawn[CENTER + 2] = o2;
    drawn[BASIS + 0] = o3;
    drawn[BASIS + 1] = o4;
    drawn[BASIS + 2] = o5;
    drawn[BASIS + 3] = o6;
    drawn[BASIS + 4] = o7;
    drawn[BASIS + 5] = o8;
    drawn[BASIS + 6] = o9;
    drawn[BASIS + 7] = o10;
    drawn[BASIS + 8] = o11;
    drawn[SIZE + 0] = o12;
    drawn[SIZE + 1] = o13;
    drawn[SIZE + 2] = o14;
    drawn[COLOR + 0] = o15;
    drawn[COLOR + 1] = o16;
    drawn[COLOR + 2] = o17;
    drawn[COLOR + 3] = o18;
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xed7c5d16e5b24971, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn) {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 3);
    let v6 = part.scale;
    let v7 = camera.pose[0];
    let v8 = camera.pose[1];
    let v9 = camera.pose[2];
    let v10 = camera.pose[3];
    let v11 = camera.pose[4];
    let v12 = camera.pose[5];
    let v13 = camera.pose[6];
    let v14 = camera.pose[7];
    let v15 = camera.pose[8];
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    let mut o8 = [0.0; LANES];
    let mut o9 = [0.0; LANES];
    let mut o10 = [0.0; LANES];
    let mut o11 = [0.0; LANES];
    let mut o12 = [0.0; LANES];
    let mut o13 = [0.0; LANES];
    let mut o14 = [0.0; LANES];
    let mut o15 = [0.0; LANES];
    let mut o16 = [0.0; LANES];
    let mut o17 = [0.0; LANES];
    let mut o18 = [0.0; LANES];
    for i in 0..LANES {
        let v16 = v6 * v7;
        let v17 = v6 * v8;
        let v18 = v6 * v9;
        let v19 = v6 * v10;
        let v20 = v6 * v11;
        let v21 = v6 * v12;
        let v22 = v6 * v13;
        let v23 = v6 * v14;
        let v24 = v6 * v15;
        o0[i] = v0[i];
        o1[i] = v1[i];
        o2[i] = v2[i];
        o3[i] = v16;
        o4[i] = v17;
        o5[i] = v18;
        o6[i] = v19;
        o7[i] = v20;
        o8[i] = v21;
        o9[i] = v22;
        o10[i] = v23;
        o11[i] = v24;
        o12[i] = v6;
        o13[i] = v6;
        o14[i] = v6;
        o15[i] = v5[i];
        o16[i] = 0.0_f32;
        o17[i] = 0.0_f32;
        o18[i] = 1.0_f32;
    }
    drawn[CENTER + 0] = o0;
    drawn[CENTER + 1] = o1;
    drawn[CENTER + 2] = o2;
    drawn[BASIS + 0] = o3;
    drawn[BASIS + 1] = o4;
    drawn[BASIS + 2] = o5;
    drawn[BASIS + 3] = o6;
    drawn[BASIS + 4] = o7;
    drawn[BASIS + 5] = o8;
    drawn[BASIS + 6] = o9;
    drawn[BASIS + 7] = o10;
    drawn[BASIS + 8] = o11;
    drawn[SIZE + 0] = o12;
    drawn[SIZE + 1] = o13;
    drawn[SIZE + 2] = o14;
    drawn[COLOR + 0] = o15;
    drawn[COLOR + 1] = o16;
    drawn[COLOR + 2] = o17;
    drawn[COLOR + 3] = o18;
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0x3b3ea8512d381290, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn) {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 3);
    let v6 = part.scale;
    let v7 = camera.pose[0];
    let v8 = camera.pose[1];
    let v9 = camera.pose[2];
    let v10 = camera.pose[3];
    let v11 = camera.pose[4];
    let v12 = camera.pose[5];
    let v13 = camera.pose[6];
    let v14 = camera.pose[7];
    let v15 = camera.pose[8];
    let v25 = part.matrix[0];
    let v26 = part.matrix[1];
    let v27 = part.matrix[2];
    let v28 = part.matrix[3];
    let v29 = part.matrix[4];
    let v30 = part.matrix[5];
    let v31 = part.matrix[6];
    let v32 = part.matrix[7];
    let v33 = part.matrix[8];
    let v34 = part.matrix[9];
    let v35 = part.matrix[10];
    let v36 = part.matrix[11];
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    let mut o8 = [0.0; LANES];
    let mut o9 = [0.0; LANES];
    let mut o10 = [0.0; LANES];
    let mut o11 = [0.0; LANES];
    let mut o12 = [0.0; LANES];
    let mut o13 = [0.0; LANES];
    let mut o14 = [0.0; LANES];
    let mut o15 = [0.0; LANES];
    let mut o16 = [0.0; LANES];
    let mut o17 = [0.0; LANES];
    let mut o18 = [0.0; LANES];
    for i in 0..LANES {
        let v16 = v6 * v7;
        let v17 = v6 * v8;
        let v18 = v6 * v9;
        let v19 = v6 * v10;
        let v20 = v6 * v11;
        let v21 = v6 * v12;
        let v22 = v6 * v13;
        let v23 = v6 * v14;
        let v24 = v6 * v15;
        let v37 = v0[i] * v25;
        let v38 = v1[i] * v28;
        let v39 = v2[i] * v31;
        let v40 = v37 + v38;
        let v41 = v39 + v40;
        let v42 = v0[i] * v26;
        let v43 = v1[i] * v29;
        let v44 = v2[i] * v32;
        let v45 = v42 + v43;
        let v46 = v44 + v45;
        let v47 = v0[i] * v27;
        let v48 = v1[i] * v30;
        let v49 = v2[i] * v33;
        let v50 = v47 + v48;
        let v51 = v49 + v50;
        let v52 = v34 + v41;
        let v53 = v35 + v46;
        let v54 = v36 + v51;
        o0[i] = v52;
        o1[i] = v53;
        o2[i] = v54;
        o3[i] = v16;
        o4[i] = v17;
        o5[i] = v18;
        o6[i] = v19;
        o7[i] = v20;
        o8[i] = v21;
        o9[i] = v22;
        o10[i] = v23;
        o11[i] = v24;
        o12[i] = v6;
        o13[i] = v6;
        o14[i] = v6;
        o15[i] = v5[i];
        o16[i] = 0.0_f32;
        o17[i] = 0.0_f32;
        o18[i] = 1.0_f32;
    }
    drawn[CENTER + 0] = o0;
    drawn[CENTER + 1] = o1;
    drawn[CENTER + 2] = o2;
    drawn[BASIS + 0] = o3;
    drawn[BASIS + 1] = o4;
    drawn[BASIS + 2] = o5;
    drawn[BASIS + 3] = o6;
    drawn[BASIS + 4] = o7;
    drawn[BASIS + 5] = o8;
    drawn[BASIS + 6] = o9;
    drawn[BASIS + 7] = o10;
    drawn[BASIS + 8] = o11;
    drawn[SIZE + 0] = o12;
    drawn[SIZE + 1] = o13;
    drawn[SIZE + 2] = o14;
    drawn[COLOR + 0] = o15;
    drawn[COLOR + 1] = o16;
    drawn[COLOR + 2] = o17;
    drawn[COLOR + 3] = o18;
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0x1d912b3a88727b20, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn) {
    let v1 = block.load(LIFETIME);
    let v3 = block.load(AGE);
    let v9 = part.scale;
    let v11 = part.matrix[0];
    let v12 = part.matrix[1];
    let v13 = part.matrix[2];
    let v14 = part.matrix[3];
    let v15 = part.matrix[4];
    let v16 = part.matrix[5];
    let v17 = part.matrix[6];
    let v18 = part.matrix[7];
    let v19 = part.matrix[8];
    let v20 = part.matrix[9];
    let v21 = part.matrix[10];
    let v22 = part.matrix[11];
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    let mut o8 = [0.0; LANES];
    let mut o9 = [0.0; LANES];
    let mut o10 = [0.0; LANES];
    let mut o11 = [0.0; LANES];
    let mut o12 = [0.0; LANES];
    let mut o13 = [0.0; LANES];
    let mut o14 = [0.0; LANES];
    let mut o15 = [0.0; LANES];
    let mut o16 = [0.0; LANES];
    let mut o17 = [0.0; LANES];
    let mut o18 = [0.0; LANES];
    for i in 0..LANES {
        let v5 = max(v1[i], 1e-6_f32);
        let v6 = v3[i] / v5;
        let v7 = max(v6, 0.0_f32);
        let v8 = min(v7, 1.0_f32);
        let v10 = v8 * v9;
        let v23 = v8 * v11;
        let v24 = v8 * v12;
        let v25 = v8 * v13;
        let v26 = v8 * v14;
        let v27 = v8 * v15;
        let v28 = v8 * v16;
        let v29 = v8 * v17;
        let v30 = v8 * v18;
        let v31 = v8 * v19;
        o0[i] = v20;
        o1[i] = v21;
        o2[i] = v22;
        o3[i] = v23;
        o4[i] = v24;
        o5[i] = v25;
        o6[i] = v26;
        o7[i] = v27;
        o8[i] = v28;
        o9[i] = v29;
        o10[i] = v30;
        o11[i] = v31;
        o12[i] = v10;
        o13[i] = v10;
        o14[i] = v10;
        o15[i] = 1.0_f32;
        o16[i] = 1.0_f32;
        o17[i] = 1.0_f32;
        o18[i] = 1.0_f32;
    }
    drawn[CENTER + 0] = o0;
    drawn[CENTER + 1] = o1;
    drawn[CENTER + 2] = o2;
    drawn[BASIS + 0] = o3;
    drawn[BASIS + 1] = o4;
    drawn[BASIS + 2] = o5;
    drawn[BASIS + 3] = o6;
    drawn[BASIS + 4] = o7;
    drawn[BASIS + 5] = o8;
    drawn[BASIS + 6] = o9;
    drawn[BASIS + 7] = o10;
    drawn[BASIS + 8] = o11;
    drawn[SIZE + 0] = o12;
    drawn[SIZE + 1] = o13;
    drawn[SIZE + 2] = o14;
    drawn[COLOR + 0] = o15;
    drawn[COLOR + 1] = o16;
    drawn[COLOR + 2] = o17;
    drawn[COLOR + 3] = o18;
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xd5bb655e229c251f, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v0 = births.matrix[0];
    let v1 = births.matrix[1];
    let v2 = births.matrix[2];
    let v3 = births.matrix[3];
    let v4 = births.matrix[4];
    let v5 = births.matrix[5];
    let v6 = births.matrix[9];
    let v7 = births.matrix[10];
    let v8 = births.matrix[11];
    let v12 = block.seeds();
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    for i in 0..LANES {
        let v14 = v12[i] ^ 1928414984_u32;
        let v16 = v14 >> 16_u32;
        let v17 = v14 ^ v16;
        let v19 = v17.wrapping_mul(2146121005_u32);
        let v21 = v19 >> 15_u32;
        let v22 = v19 ^ v21;
        let v24 = v22.wrapping_mul(2221713035_u32);
        let v25 = v24 >> 16_u32;
        let v26 = v24 ^ v25;
        let v28 = v26 >> 8_u32;
        let v29 = v28 as i32 as f32;
        let v31 = v29 * 5.9604645e-8_f32;
        let v33 = mix(1.0_f32, 2.0_f32, v31);
        let v34 = v3[i] * v33;
        let v35 = v0[i] + v34;
        let v36 = v4[i] * v33;
        let v37 = v1[i] + v36;
        let v38 = v5[i] * v33;
        let v39 = v2[i] + v38;
        let v41 = v12[i] ^ 863538434_u32;
        let v42 = v41 >> 16_u32;
        let v43 = v41 ^ v42;
        let v44 = v43.wrapping_mul(2146121005_u32);
        let v45 = v44 >> 15_u32;
        let v46 = v44 ^ v45;
        let v47 = v46.wrapping_mul(2221713035_u32);
        let v48 = v47 >> 16_u32;
        let v49 = v47 ^ v48;
        let v50 = v49 >> 8_u32;
        let v51 = v50 as i32 as f32;
        let v52 = v51 * 5.9604645e-8_f32;
        o0[i] = v6[i];
        o1[i] = v7[i];
        o2[i] = v8[i];
        o3[i] = 0.6_f32;
        o4[i] = v35;
        o5[i] = v37;
        o6[i] = v39;
        o7[i] = v52;
    }
    block.store(POSITION + 0, o0);
    block.store(POSITION + 1, o1);
    block.store(POSITION + 2, o2);
    block.store(LIFETIME, o3);
    block.store(ATTRIBUTES + 0, o4);
    block.store(ATTRIBUTES + 1, o5);
    block.store(ATTRIBUTES + 2, o6);
    block.store(ATTRIBUTES + 3, o7);
}
#[inline(always)]
fn update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>) {
    let v0 = step.position[0];
    let v1 = step.position[1];
    let v2 = step.position[2];
    let v5 = block.load(ATTRIBUTES + 0);
    let v6 = block.load(ATTRIBUTES + 1);
    let v7 = block.load(ATTRIBUTES + 2);
    let v9 = step.dt;
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    for i in 0..LANES {
        let v10 = v9[i] * -9.81_f32;
        let v11 = v6[i] + v10;
        let v12 = v5[i] + v5[i];
        let v13 = v6[i] + v11;
        let v14 = v7[i] + v7[i];
        let v16 = v9[i] * 0.5_f32;
        let v17 = v12 * v16;
        let v18 = v13 * v16;
        let v19 = v14 * v16;
        let v20 = v0[i] + v17;
        let v21 = v1[i] + v18;
        let v22 = v2[i] + v19;
        let v24 = max(v1[i], 0.0_f32);
        let v25 = v24 - v21;
        let v27 = max(v25, 1e-9_f32);
        let v28 = v24 / v27;
        let v29 = max(v28, 0.0_f32);
        let v30 = min(v29, 1.0_f32);
        let v31 = mix(v0[i], v20, v30);
        let v32 = mix(v2[i], v22, v30);
        let v33 = v20 - v31;
        let v34 = v22 - v32;
        let v35 = v21 < 0.0_f32;
        let v36 = mix(v6[i], v11, v30);
        let v37 = -v36;
        let v38 = max(v37, 0.0_f32);
        let v39 = v6[i] - v11;
        let v40 = max(v39, 0.0_f32);
        let v41 = v38 * 0.5_f32;
        let v42 = 1.0_f32 - v30;
        let v43 = v40 < v41;
        let v44 = v40 * v42;
        let v45 = v41 - v44;
        let v46 = select(v43, v45, 0.0_f32);
        let v47 = v41 + v46;
        let v48 = v9[i] * v42;
        let v49 = v48 * 0.5_f32;
        let v50 = v47 * v49;
        let v51 = select(v43, v50, 0.0_f32);
        let v52 = v46 - v11;
        let v53 = max(v52, 0.0_f32);
        let v54 = v53 * 0.2_f32;
        let v55 = v5[i] * v5[i];
        let v56 = v7[i] * v7[i];
        let v57 = v55 + v56;
        let v58 = max(v57, 0.0_f32);
        let v59 = f32::sqrt(v58);
        let v60 = max(v59, 1e-9_f32);
        let v61 = v54 / v60;
        let v62 = 1.0_f32 - v61;
        let v63 = max(v62, 0.0_f32);
        let v64 = v5[i] * v63;
        let v65 = v7[i] * v63;
        let v66 = select(v35, v64, v5[i]);
        let v67 = select(v35, v46, v11);
        let v68 = select(v35, v65, v7[i]);
        let v69 = v33 * v63;
        let v70 = v34 * v63;
        let v71 = v31 + v69;
        let v72 = v32 + v70;
        let v73 = select(v35, v71, v20);
        let v74 = select(v35, v51, v21);
        let v75 = select(v35, v72, v22);
        let v77 = 0.02_f32 < v38;
        let v78 = v35 & v77;
        o0[i] = v73;
        o1[i] = v74;
        o2[i] = v75;
        o3[i] = v66;
        o4[i] = v67;
        o5[i] = v68;
        o6[i] = select(v78, 1.0, 0.0);
    }
    step.position[0] = o0;
    step.position[1] = o1;
    step.position[2] = o2;
    block.store_moving(ATTRIBUTES + 0, o3, step);
    block.store_moving(ATTRIBUTES + 1, o4, step);
    block.store_moving(ATTRIBUTES + 2, o5, step);
    step.hit = o6;
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xcb3ce39b5164abf2, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v0 = births.matrix[0];
    let v1 = births.matrix[1];
    let v2 = births.matrix[2];
    let v3 = births.matrix[9];
    let v4 = births.matrix[10];
    let v5 = births.matrix[11];
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    for i in 0..LANES {
        let v8 = v0[i] * 2.0_f32;
        let v9 = v1[i] * 2.0_f32;
        let v10 = v2[i] * 2.0_f32;
        o0[i] = v3[i];
        o1[i] = v4[i];
        o2[i] = v5[i];
        o3[i] = 1.0_f32;
        o4[i] = v8;
        o5[i] = v9;
        o6[i] = v10;
    }
    block.store(POSITION + 0, o0);
    block.store(POSITION + 1, o1);
    block.store(POSITION + 2, o2);
    block.store(LIFETIME, o3);
    block.store(ATTRIBUTES + 0, o4);
    block.store(ATTRIBUTES + 1, o5);
    block.store(ATTRIBUTES + 2, o6);
}
#[inline(always)]
fn update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>) {
    let v0 = step.position[0];
    let v1 = step.position[1];
    let v2 = step.position[2];
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v6 = step.dt;
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    for i in 0..LANES {
        let v7 = v3[i] + v3[i];
        let v8 = v4[i] + v4[i];
        let v9 = v5[i] + v5[i];
        let v11 = v6[i] * 0.5_f32;
        let v12 = v7 * v11;
        let v13 = v8 * v11;
        let v14 = v9 * v11;
        let v15 = v0[i] + v12;
        let v16 = v1[i] + v13;
        let v17 = v2[i] + v14;
        o0[i] = v15;
        o1[i] = v16;
        o2[i] = v17;
    }
    step.position[0] = o0;
    step.position[1] = o1;
    step.position[2] = o2;
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0xac931fb3cdbf863c, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v1 = births.matrix[0];
    let v2 = births.matrix[1];
    let v3 = births.matrix[2];
    let v4 = births.matrix[3];
    let v5 = births.matrix[4];
    let v6 = births.matrix[5];
    let v7 = births.matrix[6];
    let v8 = births.matrix[7];
    let v9 = births.matrix[8];
    let v10 = births.matrix[9];
    let v11 = births.matrix[10];
    let v12 = births.matrix[11];
    let v15 = births.inherited(0);
    let v16 = births.inherited(1);
    let v17 = births.inherited(2);
    let v86 = births.inherits(0);
    let v91 = block.seeds();
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    for i in 0..LANES {
        let v18 = -v7[i];
        let v19 = v5[i] * v18;
        let v20 = v4[i] * v8[i];
        let v21 = v19 + v20;
        let v22 = v2[i] * v18;
        let v23 = v1[i] * v8[i];
        let v24 = v22 + v23;
        let v25 = -v4[i];
        let v26 = v2[i] * v25;
        let v27 = v1[i] * v5[i];
        let v28 = v26 + v27;
        let v29 = v3[i] * v21;
        let v30 = -v24;
        let v31 = v6[i] * v30;
        let v32 = v9[i] * v28;
        let v33 = v29 + v31;
        let v34 = v32 + v33;
        let v35 = v34 == 0.0_f32;
        let v36 = select(v35, 1.0_f32, v34);
        let v37 = 1.0_f32 / v36;
        let v38 = select(v35, 0.0_f32, v37);
        let v39 = -v8[i];
        let v40 = v6[i] * v39;
        let v41 = v5[i] * v9[i];
        let v42 = v40 + v41;
        let v43 = v38 * v42;
        let v44 = v3[i] * v39;
        let v45 = v2[i] * v9[i];
        let v46 = v44 + v45;
        let v47 = -v46;
        let v48 = v38 * v47;
        let v49 = -v5[i];
        let v50 = v3[i] * v49;
        let v51 = v2[i] * v6[i];
        let v52 = v50 + v51;
        let v53 = v38 * v52;
        let v54 = v6[i] * v18;
        let v55 = v4[i] * v9[i];
        let v56 = v54 + v55;
        let v57 = -v56;
        let v58 = v38 * v57;
        let v59 = v3[i] * v18;
        let v60 = v1[i] * v9[i];
        let v61 = v59 + v60;
        let v62 = v38 * v61;
        let v63 = v3[i] * v25;
        let v64 = v1[i] * v6[i];
        let v65 = v63 + v64;
        let v66 = -v65;
        let v67 = v38 * v66;
        let v68 = v21 * v38;
        let v69 = v30 * v38;
        let v70 = v28 * v38;
        let v71 = v15[i] * v43;
        let v72 = v16[i] * v58;
        let v73 = v17[i] * v68;
        let v74 = v71 + v72;
        let v75 = v73 + v74;
        let v76 = v15[i] * v48;
        let v77 = v16[i] * v62;
        let v78 = v17[i] * v69;
        let v79 = v76 + v77;
        let v80 = v78 + v79;
        let v81 = v15[i] * v53;
        let v82 = v16[i] * v67;
        let v83 = v17[i] * v70;
        let v84 = v81 + v82;
        let v85 = v83 + v84;
        let v87 = 0.5_f32 < v86[i];
        let v88 = select(v87, v75, 0.0_f32);
        let v89 = select(v87, v80, 0.0_f32);
        let v90 = select(v87, v85, 0.0_f32);
        let v93 = v91[i] ^ 3972520525_u32;
        let v95 = v93 >> 16_u32;
        let v96 = v93 ^ v95;
        let v98 = v96.wrapping_mul(2146121005_u32);
        let v100 = v98 >> 15_u32;
        let v101 = v98 ^ v100;
        let v103 = v101.wrapping_mul(2221713035_u32);
        let v104 = v103 >> 16_u32;
        let v105 = v103 ^ v104;
        let v107 = v105 >> 8_u32;
        let v108 = v107 as i32 as f32;
        let v110 = v108 * 5.9604645e-8_f32;
        let v112 = v88 + v110;
        let v113 = v1[i] * v112;
        let v114 = v4[i] * v89;
        let v115 = v7[i] * v90;
        let v116 = v113 + v114;
        let v117 = v115 + v116;
        let v118 = v2[i] * v112;
        let v119 = v5[i] * v89;
        let v120 = v8[i] * v90;
        let v121 = v118 + v119;
        let v122 = v120 + v121;
        let v123 = v3[i] * v112;
        let v124 = v6[i] * v89;
        let v125 = v9[i] * v90;
        let v126 = v123 + v124;
        let v127 = v125 + v126;
        let v129 = v91[i] ^ 863538434_u32;
        let v130 = v129 >> 16_u32;
        let v131 = v129 ^ v130;
        let v132 = v131.wrapping_mul(2146121005_u32);
        let v133 = v132 >> 15_u32;
        let v134 = v132 ^ v133;
        let v135 = v134.wrapping_mul(2221713035_u32);
        let v136 = v135 >> 16_u32;
        let v137 = v135 ^ v136;
        let v138 = v137 >> 8_u32;
        let v139 = v138 as i32 as f32;
        let v140 = v139 * 5.9604645e-8_f32;
        o0[i] = v10[i];
        o1[i] = v11[i];
        o2[i] = v12[i];
        o3[i] = 0.5_f32;
        o4[i] = v117;
        o5[i] = v122;
        o6[i] = v127;
        o7[i] = v140;
    }
    block.store(POSITION + 0, o0);
    block.store(POSITION + 1, o1);
    block.store(POSITION + 2, o2);
    block.store(LIFETIME, o3);
    block.store(ATTRIBUTES + 0, o4);
    block.store(ATTRIBUTES + 1, o5);
    block.store(ATTRIBUTES + 2, o6);
    block.store(ATTRIBUTES + 3, o7);
}
#[inline(always)]
fn update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>) {
    let v0 = step.position[0];
    let v1 = step.position[1];
    let v2 = step.position[2];
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v6 = step.dt;
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    for i in 0..LANES {
        let v7 = v3[i] + v3[i];
        let v8 = v4[i] + v4[i];
        let v9 = v5[i] + v5[i];
        let v11 = v6[i] * 0.5_f32;
        let v12 = v7 * v11;
        let v13 = v8 * v11;
        let v14 = v9 * v11;
        let v15 = v0[i] + v12;
        let v16 = v1[i] + v13;
        let v17 = v2[i] + v14;
        o0[i] = v15;
        o1[i] = v16;
        o2[i] = v17;
    }
    step.position[0] = o0;
    step.position[1] = o1;
    step.position[2] = o2;
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xa51d99f594783c6a, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v1 = births.matrix[0];
    let v2 = births.matrix[1];
    let v3 = births.matrix[2];
    let v4 = births.matrix[3];
    let v5 = births.matrix[4];
    let v6 = births.matrix[5];
    let v7 = births.matrix[6];
    let v8 = births.matrix[7];
    let v9 = births.matrix[8];
    let v10 = births.matrix[9];
    let v11 = births.matrix[10];
    let v12 = births.matrix[11];
    let v16 = block.seeds();
    let v38 = part.parameter(0);
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    for i in 0..LANES {
        let v18 = v16[i] ^ 2354982952_u32;
        let v20 = v18 >> 16_u32;
        let v21 = v18 ^ v20;
        let v23 = v21.wrapping_mul(2146121005_u32);
        let v25 = v23 >> 15_u32;
        let v26 = v23 ^ v25;
        let v28 = v26.wrapping_mul(2221713035_u32);
        let v29 = v28 >> 16_u32;
        let v30 = v28 ^ v29;
        let v32 = v30 >> 8_u32;
        let v33 = v32 as i32 as f32;
        let v35 = v33 * 5.9604645e-8_f32;
        let v37 = mix(0.5_f32, 1.5_f32, v35);
        let v41 = v16[i] ^ 4083354972_u32;
        let v42 = v41 >> 16_u32;
        let v43 = v41 ^ v42;
        let v44 = v43.wrapping_mul(2146121005_u32);
        let v45 = v44 >> 15_u32;
        let v46 = v44 ^ v45;
        let v47 = v46.wrapping_mul(2221713035_u32);
        let v48 = v47 >> 16_u32;
        let v49 = v47 ^ v48;
        let v50 = v49 >> 8_u32;
        let v51 = v50 as i32 as f32;
        let v52 = v51 * 5.9604645e-8_f32;
        let v54 = mix(1.0_f32, 0.8660254_f32, v52);
        let v56 = v16[i] ^ 2442823445_u32;
        let v57 = v56 >> 16_u32;
        let v58 = v56 ^ v57;
        let v59 = v58.wrapping_mul(2146121005_u32);
        let v60 = v59 >> 15_u32;
        let v61 = v59 ^ v60;
        let v62 = v61.wrapping_mul(2221713035_u32);
        let v63 = v62 >> 16_u32;
        let v64 = v62 ^ v63;
        let v65 = v64 >> 8_u32;
        let v66 = v65 as i32 as f32;
        let v67 = v66 * 5.9604645e-8_f32;
        let v70 = v67 * 6.2831855_f32;
        let v71 = cos(v70);
        let v72 = sin(v70);
        let v73 = v54 * v54;
        let v74 = 1.0_f32 - v73;
        let v75 = max(v74, 0.0_f32);
        let v76 = f32::sqrt(v75);
        let v77 = v71 * v76;
        let v78 = v72 * v76;
        let v79 = v38 * v77;
        let v80 = v38 * v54;
        let v81 = v38 * v78;
        let v82 = v1[i] * v79;
        let v83 = v4[i] * v80;
        let v84 = v7[i] * v81;
        let v85 = v82 + v83;
        let v86 = v84 + v85;
        let v87 = v2[i] * v79;
        let v88 = v5[i] * v80;
        let v89 = v8[i] * v81;
        let v90 = v87 + v88;
        let v91 = v89 + v90;
        let v92 = v3[i] * v79;
        let v93 = v6[i] * v80;
        let v94 = v9[i] * v81;
        let v95 = v92 + v93;
        let v96 = v94 + v95;
        let v98 = v16[i] ^ 863538434_u32;
        let v99 = v98 >> 16_u32;
        let v100 = v98 ^ v99;
        let v101 = v100.wrapping_mul(2146121005_u32);
        let v102 = v101 >> 15_u32;
        let v103 = v101 ^ v102;
        let v104 = v103.wrapping_mul(2221713035_u32);
        let v105 = v104 >> 16_u32;
        let v106 = v104 ^ v105;
        let v107 = v106 >> 8_u32;
        let v108 = v107 as i32 as f32;
        let v109 = v108 * 5.9604645e-8_f32;
        o0[i] = v10[i];
        o1[i] = v11[i];
        o2[i] = v12[i];
        o3[i] = v37;
        o4[i] = v86;
        o5[i] = v91;
        o6[i] = v96;
        o7[i] = v109;
    }
    block.store(POSITION + 0, o0);
    block.store(POSITION + 1, o1);
    block.store(POSITION + 2, o2);
    block.store(LIFETIME, o3);
    block.store(ATTRIBUTES + 0, o4);
    block.store(ATTRIBUTES + 1, o5);
    block.store(ATTRIBUTES + 2, o6);
    block.store(ATTRIBUTES + 3, o7);
}
#[inline(always)]
fn update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>) {
    let v0 = step.position[0];
    let v1 = step.position[1];
    let v2 = step.position[2];
    let v5 = block.load(ATTRIBUTES + 0);
    let v6 = block.load(ATTRIBUTES + 1);
    let v7 = block.load(ATTRIBUTES + 2);
    let v9 = step.dt;
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    for i in 0..LANES {
        let v10 = v9[i] * -9.81_f32;
        let v11 = v6[i] + v10;
        let v13 = v9[i] * 0.5_f32;
        let v14 = -v13;
        let v16 = v14 * 1.442695_f32;
        let v17 = exp2(v16);
        let v18 = v5[i] * v17;
        let v19 = v11 * v17;
        let v20 = v7[i] * v17;
        let v21 = v5[i] + v18;
        let v22 = v6[i] + v19;
        let v23 = v7[i] + v20;
        let v24 = v13 * v21;
        let v25 = v13 * v22;
        let v26 = v13 * v23;
        let v27 = v0[i] + v24;
        let v28 = v1[i] + v25;
        let v29 = v2[i] + v26;
        let v31 = max(v1[i], 0.0_f32);
        let v32 = v31 - v28;
        let v34 = max(v32, 1e-9_f32);
        let v35 = v31 / v34;
        let v36 = max(v35, 0.0_f32);
        let v37 = min(v36, 1.0_f32);
        let v38 = mix(v0[i], v27, v37);
        let v39 = mix(v2[i], v29, v37);
        let v40 = v27 - v38;
        let v41 = v29 - v39;
        let v42 = v28 < 0.0_f32;
        let v43 = mix(v6[i], v19, v37);
        let v44 = -v43;
        let v45 = max(v44, 0.0_f32);
        let v46 = v6[i] - v19;
        let v47 = max(v46, 0.0_f32);
        let v48 = v45 * 0.5_f32;
        let v49 = 1.0_f32 - v37;
        let v50 = v47 < v48;
        let v51 = v47 * v49;
        let v52 = v48 - v51;
        let v53 = select(v50, v52, 0.0_f32);
        let v54 = v48 + v53;
        let v55 = v9[i] * v49;
        let v56 = v55 * 0.5_f32;
        let v57 = v54 * v56;
        let v58 = select(v50, v57, 0.0_f32);
        let v59 = v53 - v19;
        let v60 = max(v59, 0.0_f32);
        let v61 = v60 * 0.2_f32;
        let v62 = v18 * v18;
        let v63 = v20 * v20;
        let v64 = v62 + v63;
        let v65 = max(v64, 0.0_f32);
        let v66 = f32::sqrt(v65);
        let v67 = max(v66, 1e-9_f32);
        let v68 = v61 / v67;
        let v69 = 1.0_f32 - v68;
        let v70 = max(v69, 0.0_f32);
        let v71 = v18 * v70;
        let v72 = v20 * v70;
        let v73 = select(v42, v71, v18);
        let v74 = select(v42, v53, v19);
        let v75 = select(v42, v72, v20);
        let v76 = v40 * v70;
        let v77 = v41 * v70;
        let v78 = v38 + v76;
        let v79 = v39 + v77;
        let v80 = select(v42, v78, v27);
        let v81 = select(v42, v58, v28);
        let v82 = select(v42, v79, v29);
        let v84 = 0.02_f32 < v45;
        let v85 = v42 & v84;
        let v93 = 1.5_f32 < v0[i];
        o0[i] = v80;
        o1[i] = v81;
        o2[i] = v82;
        o3[i] = v73;
        o4[i] = v74;
        o5[i] = v75;
        o6[i] = select(v93, 1.0, 0.0);
        o7[i] = select(v85, 1.0, 0.0);
    }
    step.position[0] = o0;
    step.position[1] = o1;
    step.position[2] = o2;
    block.store_moving(ATTRIBUTES + 0, o3, step);
    block.store_moving(ATTRIBUTES + 1, o4, step);
    block.store_moving(ATTRIBUTES + 2, o5, step);
    step.kill = o6;
    step.hit = o7;
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0x6d2ae040049b9172, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v2 = block.ids();
    let v9 = part.time;
    let v11 = block.seeds();
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    let mut o5 = [0.0; LANES];
    let mut o6 = [0.0; LANES];
    let mut o7 = [0.0; LANES];
    for i in 0..LANES {
        let v3 = v2[i] + 1.0_f32;
        let v5 = max(v3, 1e-18_f32);
        let v6 = log2(v5);
        let v8 = v6 * 0.6931472_f32;
        let v10 = sin(v9);
        let v13 = v11[i] ^ 863538434_u32;
        let v15 = v13 >> 16_u32;
        let v16 = v13 ^ v15;
        let v18 = v16.wrapping_mul(2146121005_u32);
        let v20 = v18 >> 15_u32;
        let v21 = v18 ^ v20;
        let v23 = v21.wrapping_mul(2221713035_u32);
        let v24 = v23 >> 16_u32;
        let v25 = v23 ^ v24;
        let v27 = v25 >> 8_u32;
        let v28 = v27 as i32 as f32;
        let v30 = v28 * 5.9604645e-8_f32;
        o0[i] = v8;
        o1[i] = v10;
        o2[i] = 0.0_f32;
        o3[i] = 1.0_f32;
        o4[i] = 0.0_f32;
        o5[i] = 0.0_f32;
        o6[i] = 0.0_f32;
        o7[i] = v30;
    }
    block.store(POSITION + 0, o0);
    block.store(POSITION + 1, o1);
    block.store(POSITION + 2, o2);
    block.store(LIFETIME, o3);
    block.store(ATTRIBUTES + 0, o4);
    block.store(ATTRIBUTES + 1, o5);
    block.store(ATTRIBUTES + 2, o6);
    block.store(ATTRIBUTES + 3, o7);
}
#[inline(always)]
fn update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>) {
    let v0 = step.position[0];
    let v1 = step.position[1];
    let v2 = step.position[2];
    let v4 = block.load(ATTRIBUTES + 0);
    let v5 = block.load(ATTRIBUTES + 1);
    let v6 = block.load(ATTRIBUTES + 2);
    let v8 = step.age;
    let v54 = step.dt;
    let mut o0 = [0.0; LANES];
    let mut o1 = [0.0; LANES];
    let mut o2 = [0.0; LANES];
    let mut o3 = [0.0; LANES];
    let mut o4 = [0.0; LANES];
    for i in 0..LANES {
        let v12 = f32::floor(v8[i]);
        let v13 = v8[i] - v12;
        let v16 = v12 + 12582912.0_f32;
        let v17 = f32::to_bits(v16);
        let v19 = v17.wrapping_mul(2376512323_u32);
        let v20 = v19 >> 15_u32;
        let v21 = v19 ^ v20;
        let v23 = v21.wrapping_mul(739982445_u32);
        let v24 = v23 >> 16_u32;
        let v25 = v23 ^ v24;
        let v26 = v25 as i32 as f32;
        let v27 = v13 * v26;
        let v28 = v19.wrapping_add(2376512323_u32);
        let v29 = v28 >> 15_u32;
        let v30 = v28 ^ v29;
        let v31 = v30.wrapping_mul(739982445_u32);
        let v32 = v31 >> 16_u32;
        let v33 = v31 ^ v32;
        let v34 = v33 as i32 as f32;
        let v35 = v13 - 1.0_f32;
        let v36 = v34 * v35;
        let v37 = v13 * v13;
        let v38 = v13 * v37;
        let v40 = v13 * 6.0_f32;
        let v42 = v40 - 15.0_f32;
        let v43 = v13 * v42;
        let v45 = v43 + 10.0_f32;
        let v46 = v38 * v45;
        let v48 = mix(v27, v36, v46);
        let v50 = v48 * 9.313226e-10_f32;
        let v51 = max(v50, -1.0_f32);
        let v52 = min(v51, 1.0_f32);
        let v53 = f32::floor(v0[i]);
        let v55 = v52 * v54[i];
        let v56 = v53 * v54[i];
        let v57 = v4[i] + v55;
        let v58 = v5[i] + v56;
        let v59 = v4[i] + v57;
        let v60 = v5[i] + v58;
        let v61 = v6[i] + v6[i];
        let v62 = v54[i] * 0.5_f32;
        let v63 = v59 * v62;
        let v64 = v60 * v62;
        let v65 = v61 * v62;
        let v66 = v0[i] + v63;
        let v67 = v1[i] + v64;
        let v68 = v2[i] + v65;
        o0[i] = v66;
        o1[i] = v67;
        o2[i] = v68;
        o3[i] = v57;
        o4[i] = v58;
    }
    step.position[0] = o0;
    step.position[1] = o1;
    step.position[2] = o2;
    block.store_moving(ATTRIBUTES + 0, o3, step);
    block.store_moving(ATTRIBUTES + 1, o4, step);
}
}
Code::simulate::<Graphs>(4)
}),
]
};
