// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x02bb294d3731a72e, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 3);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v41 = (v2[i] * part.matrix[6]) + ((v0[i] * part.matrix[0]) + (v1[i] * part.matrix[3]));
        let v46 = (v2[i] * part.matrix[7]) + ((v0[i] * part.matrix[1]) + (v1[i] * part.matrix[4]));
        let v51 = (v2[i] * part.matrix[8]) + ((v0[i] * part.matrix[2]) + (v1[i] * part.matrix[5]));
        out[0][i] = part.matrix[9] + v41;
        out[1][i] = part.matrix[10] + v46;
        out[2][i] = part.matrix[11] + v51;
        out[3][i] = part.scale * camera.pose[0];
        out[4][i] = part.scale * camera.pose[1];
        out[5][i] = part.scale * camera.pose[2];
        out[6][i] = part.scale * camera.pose[3];
        out[7][i] = part.scale * camera.pose[4];
        out[8][i] = part.scale * camera.pose[5];
        out[9][i] = part.scale * camera.pose[6];
        out[10][i] = part.scale * camera.pose[7];
        out[11][i] = part.scale * camera.pose[8];
        out[12][i] = part.scale;
        out[13][i] = part.scale;
        out[14][i] = part.scale;
        out[15][i] = v5[i];
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0x2b1f6b58d54a5b04, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v1 = block.load(LIFETIME);
    let v3 = block.load(AGE);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = min(max(v3[i] / max(v1[i], 1e-6_f32), 0.0_f32), 1.0_f32);
        let v22 = v8 * part.scale;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v8 * part.matrix[0];
        out[4][i] = v8 * part.matrix[1];
        out[5][i] = v8 * part.matrix[2];
        out[6][i] = v8 * part.matrix[3];
        out[7][i] = v8 * part.matrix[4];
        out[8][i] = v8 * part.matrix[5];
        out[9][i] = v8 * part.matrix[6];
        out[10][i] = v8 * part.matrix[7];
        out[11][i] = v8 * part.matrix[8];
        out[12][i] = v22;
        out[13][i] = v22;
        out[14][i] = v22;
        out[15][i] = 1.0_f32;
        out[16][i] = 1.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x393b0f8cf01d5544, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 65;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v12 = block.seeds();
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v14 = v12[i] ^ 1928414984_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v32 = mix(1.0_f32, 2.0_f32, signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v40 = v12[i] ^ 863538434_u32;
        let v43 = u32::wrapping_mul(v40 ^ (v40 >> 16_u32), 2146121005_u32);
        let v46 = u32::wrapping_mul(v43 ^ (v43 >> 15_u32), 2221713035_u32);
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 0.6_f32;
        out[4][i] = births.matrix[0][i] + (births.matrix[3][i] * v32);
        out[5][i] = births.matrix[1][i] + (births.matrix[4][i] * v32);
        out[6][i] = births.matrix[2][i] + (births.matrix[5][i] * v32);
        out[7][i] = signed((v46 ^ (v46 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
    block.store(ATTRIBUTES + 0, out[4]);
    block.store(ATTRIBUTES + 1, out[5]);
    block.store(ATTRIBUTES + 2, out[6]);
    block.store(ATTRIBUTES + 3, out[7]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v11 = a1[i] + (step.dt * -9.81_f32);
        let v16 = step.dt * 0.5_f32;
        let v20 = step.position[0] + ((a0[i] + a0[i]) * v16);
        let v21 = step.position[1] + ((a1[i] + v11) * v16);
        let v22 = step.position[2] + ((a2[i] + a2[i]) * v16);
        let v24 = max(step.position[1], 0.0_f32);
        let v30 = min(max(v24 / max(v24 - v21, 1e-9_f32), 0.0_f32), 1.0_f32);
        let v31 = mix(step.position[0], v20, v30);
        let v32 = mix(step.position[2], v22, v30);
        let v35 = v21 < 0.0_f32;
        let v38 = max(-mix(a1[i], v11, v30), 0.0_f32);
        let v40 = max(a1[i] - v11, 0.0_f32);
        let v41 = v38 * 0.5_f32;
        let v42 = 1.0_f32 - v30;
        let v43 = v40 < v41;
        let v46 = select(v43, v41 - (v40 * v42), 0.0_f32);
        let v60 = max(f32::sqrt(max((a0[i] * a0[i]) + (a2[i] * a2[i]), 0.0_f32)), 1e-9_f32);
        let v63 = max(1.0_f32 - ((max(v46 - v11, 0.0_f32) * 0.2_f32) / v60), 0.0_f32);
        let v74 = select(v35, select(v43, (v41 + v46) * ((step.dt * v42) * 0.5_f32), 0.0_f32), v21);
        let position = [select(v35, v31 + ((v20 - v31) * v63), v20), v74, select(v35, v32 + ((v22 - v32) * v63), v22)];
        Outcome { position, kill: false, hit: v35 & (0.02_f32 < v38), attributes: [
            select(step.moves, select(v35, a0[i] * v63, a0[i]), a0[i]),
            select(step.moves, select(v35, v46, v11), a1[i]),
            select(step.moves, select(v35, a2[i] * v63, a2[i]), a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0x70429dab60c78bda, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(LIFETIME);
    let v6 = block.load(ATTRIBUTES + 3);
    let v9 = block.load(AGE);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v16 = part.scale * 0.1_f32;
        let v17 = part.scale * 0.2_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v16 * camera.pose[0];
        out[4][i] = v16 * camera.pose[1];
        out[5][i] = v16 * camera.pose[2];
        out[6][i] = v17 * camera.pose[3];
        out[7][i] = v17 * camera.pose[4];
        out[8][i] = v17 * camera.pose[5];
        out[9][i] = v16 * camera.pose[6];
        out[10][i] = v16 * camera.pose[7];
        out[11][i] = v16 * camera.pose[8];
        out[12][i] = v16;
        out[13][i] = v17;
        out[14][i] = v16;
        out[15][i] = v6[i];
        out[16][i] = min(max(v9[i] / max(v3[i], 1e-6_f32), 0.0_f32), 1.0_f32);
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0x70fd27bc1a7e8fe2, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 47;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v23 = block.seeds();
    let v82 = block.ids();
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v10 = u32::wrapping_mul(f32::to_bits(part.table(37_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v16 = u32::wrapping_mul(f32::to_bits(part.table(38_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v22 = u32::wrapping_mul(f32::to_bits(part.table(39_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v25 = v23[i] ^ 2540258373_u32;
        let v30 = u32::wrapping_mul(v25 ^ (v25 >> 16_u32), 2146121005_u32);
        let v35 = u32::wrapping_mul(v30 ^ (v30 >> 15_u32), 2221713035_u32);
        let v43 = max(signed((v35 ^ (v35 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32, 0.0_f32);
        let v44 = f32::sqrt(v43);
        let v46 = v23[i] ^ 899726846_u32;
        let v49 = u32::wrapping_mul(v46 ^ (v46 >> 16_u32), 2146121005_u32);
        let v52 = u32::wrapping_mul(v49 ^ (v49 >> 15_u32), 2221713035_u32);
        let v57 = signed((v52 ^ (v52 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v76 = mix(part.table(u32::wrapping_add(v16, 1_u32)), part.table(u32::wrapping_add(v22, 1_u32)), v57);
        let v77 = mix(part.table(u32::wrapping_add(v16, 2_u32)), part.table(u32::wrapping_add(v22, 2_u32)), v57);
        let v90 = mix(part.table(v10), mix(part.table(v16), part.table(v22), v57), v44) + (log2(max(v82[i] + 1.0_f32, 1e-18_f32)) * 0.6931472_f32);
        let v91 = mix(part.table(u32::wrapping_add(v10, 1_u32)), v76, v44) + sin(part.time);
        let v93 = v23[i] ^ 863538434_u32;
        let v96 = u32::wrapping_mul(v93 ^ (v93 >> 16_u32), 2146121005_u32);
        let v99 = u32::wrapping_mul(v96 ^ (v96 >> 15_u32), 2221713035_u32);
        out[0][i] = v90;
        out[1][i] = v91;
        out[2][i] = mix(part.table(u32::wrapping_add(v10, 2_u32)), v77, v44);
        out[3][i] = 1.0_f32;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = signed((v99 ^ (v99 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
    block.store(ATTRIBUTES + 0, out[4]);
    block.store(ATTRIBUTES + 1, out[5]);
    block.store(ATTRIBUTES + 2, out[6]);
    block.store(ATTRIBUTES + 3, out[7]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1], #[inline(always)] |i, step| {
        let v12 = f32::floor(step.age);
        let v13 = step.age - v12;
        let v18 = u32::wrapping_mul(f32::to_bits(v12 + 12582912.0_f32), 2376512323_u32);
        let v22 = u32::wrapping_mul(v18 ^ (v18 >> 15_u32), 739982445_u32);
        let v27 = u32::wrapping_add(v18, 2376512323_u32);
        let v30 = u32::wrapping_mul(v27 ^ (v27 >> 15_u32), 739982445_u32);
        let v45 = (v13 * (v13 * v13)) * ((v13 * ((v13 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v46 = mix(v13 * signed(v22 ^ (v22 >> 16_u32)), signed(v30 ^ (v30 >> 16_u32)) * (v13 - 1.0_f32), v45);
        let v55 = a0[i] + (min(max(v46 * 9.313226e-10_f32, -1.0_f32), 1.0_f32) * step.dt);
        let v56 = a1[i] + (f32::floor(step.position[0]) * step.dt);
        let v60 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + v55) * v60), step.position[1] + ((a1[i] + v56) * v60), step.position[2] + ((a2[i] + a2[i]) * v60)];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v55, a0[i]),
            select(step.moves, v56, a1[i]),] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0x7fea511ef5b46363, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 3);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = part.scale * camera.pose[0];
        out[4][i] = part.scale * camera.pose[1];
        out[5][i] = part.scale * camera.pose[2];
        out[6][i] = part.scale * camera.pose[3];
        out[7][i] = part.scale * camera.pose[4];
        out[8][i] = part.scale * camera.pose[5];
        out[9][i] = part.scale * camera.pose[6];
        out[10][i] = part.scale * camera.pose[7];
        out[11][i] = part.scale * camera.pose[8];
        out[12][i] = part.scale;
        out[13][i] = part.scale;
        out[14][i] = part.scale;
        out[15][i] = v5[i];
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0x842fe43274420673, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 10;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v15 = births.inherited(0);
    let v16 = births.inherited(1);
    let v17 = births.inherited(2);
    let v86 = births.inherits(0);
    let v91 = block.seeds();
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v18 = -births.matrix[6][i];
        let v21 = (births.matrix[4][i] * v18) + (births.matrix[3][i] * births.matrix[7][i]);
        let v24 = (births.matrix[1][i] * v18) + (births.matrix[0][i] * births.matrix[7][i]);
        let v25 = -births.matrix[3][i];
        let v28 = (births.matrix[1][i] * v25) + (births.matrix[0][i] * births.matrix[4][i]);
        let v30 = -v24;
        let v34 = (births.matrix[8][i] * v28) + ((births.matrix[2][i] * v21) + (births.matrix[5][i] * v30));
        let v35 = v34 == 0.0_f32;
        let v38 = select(v35, 0.0_f32, 1.0_f32 / select(v35, 1.0_f32, v34));
        let v39 = -births.matrix[7][i];
        let v42 = (births.matrix[5][i] * v39) + (births.matrix[4][i] * births.matrix[8][i]);
        let v46 = (births.matrix[2][i] * v39) + (births.matrix[1][i] * births.matrix[8][i]);
        let v52 = (births.matrix[2][i] * -births.matrix[4][i]) + (births.matrix[1][i] * births.matrix[5][i]);
        let v56 = (births.matrix[5][i] * v18) + (births.matrix[3][i] * births.matrix[8][i]);
        let v61 = (births.matrix[2][i] * v18) + (births.matrix[0][i] * births.matrix[8][i]);
        let v65 = (births.matrix[2][i] * v25) + (births.matrix[0][i] * births.matrix[5][i]);
        let v75 = (v17[i] * (v21 * v38)) + ((v15[i] * (v38 * v42)) + (v16[i] * (v38 * -v56)));
        let v80 = (v17[i] * (v30 * v38)) + ((v15[i] * (v38 * -v46)) + (v16[i] * (v38 * v61)));
        let v85 = (v17[i] * (v28 * v38)) + ((v15[i] * (v38 * v52)) + (v16[i] * (v38 * -v65)));
        let v87 = 0.5_f32 < v86;
        let v89 = select(v87, v80, 0.0_f32);
        let v90 = select(v87, v85, 0.0_f32);
        let v93 = v91[i] ^ 3972520525_u32;
        let v98 = u32::wrapping_mul(v93 ^ (v93 >> 16_u32), 2146121005_u32);
        let v103 = u32::wrapping_mul(v98 ^ (v98 >> 15_u32), 2221713035_u32);
        let v111 = select(v87, v75, 0.0_f32) + (signed((v103 ^ (v103 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v116 = (births.matrix[6][i] * v90) + ((births.matrix[0][i] * v111) + (births.matrix[3][i] * v89));
        let v121 = (births.matrix[7][i] * v90) + ((births.matrix[1][i] * v111) + (births.matrix[4][i] * v89));
        let v126 = (births.matrix[8][i] * v90) + ((births.matrix[2][i] * v111) + (births.matrix[5][i] * v89));
        let v128 = v91[i] ^ 863538434_u32;
        let v131 = u32::wrapping_mul(v128 ^ (v128 >> 16_u32), 2146121005_u32);
        let v134 = u32::wrapping_mul(v131 ^ (v131 >> 15_u32), 2221713035_u32);
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 0.5_f32;
        out[4][i] = v116;
        out[5][i] = v121;
        out[6][i] = v126;
        out[7][i] = signed((v134 ^ (v134 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
    block.store(ATTRIBUTES + 0, out[4]);
    block.store(ATTRIBUTES + 1, out[5]);
    block.store(ATTRIBUTES + 2, out[6]);
    block.store(ATTRIBUTES + 3, out[7]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [], #[inline(always)] |i, step| {
        let v11 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + a0[i]) * v11), step.position[1] + ((a1[i] + a1[i]) * v11), step.position[2] + ((a2[i] + a2[i]) * v11)];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xb8eaab52be4a23c4, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = (1.0_f32 - along[i]) * part.scale;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v8;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v8;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v8;
        out[12][i] = v8;
        out[13][i] = v8;
        out[14][i] = v8;
        out[15][i] = 1.0_f32;
        out[16][i] = 1.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xbb991eceec2612a1, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = (1.0_f32 - along[i]) * part.scale;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v7 * camera.pose[0];
        out[4][i] = v7 * camera.pose[1];
        out[5][i] = v7 * camera.pose[2];
        out[6][i] = v7 * camera.pose[3];
        out[7][i] = v7 * camera.pose[4];
        out[8][i] = v7 * camera.pose[5];
        out[9][i] = v7 * camera.pose[6];
        out[10][i] = v7 * camera.pose[7];
        out[11][i] = v7 * camera.pose[8];
        out[12][i] = v7;
        out[13][i] = v7;
        out[14][i] = v7;
        out[15][i] = 1.0_f32;
        out[16][i] = 1.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xe31f5947c973fd77, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 72;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v16 = block.seeds();
    let v37 = part.parameter(0);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v18 = v16[i] ^ 2354982952_u32;
        let v23 = u32::wrapping_mul(v18 ^ (v18 >> 16_u32), 2146121005_u32);
        let v28 = u32::wrapping_mul(v23 ^ (v23 >> 15_u32), 2221713035_u32);
        let v36 = mix(0.5_f32, 1.5_f32, signed((v28 ^ (v28 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v40 = v16[i] ^ 4083354972_u32;
        let v43 = u32::wrapping_mul(v40 ^ (v40 >> 16_u32), 2146121005_u32);
        let v46 = u32::wrapping_mul(v43 ^ (v43 >> 15_u32), 2221713035_u32);
        let v52 = mix(1.0_f32, 0.8660254_f32, signed((v46 ^ (v46 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v54 = v16[i] ^ 2442823445_u32;
        let v57 = u32::wrapping_mul(v54 ^ (v54 >> 16_u32), 2146121005_u32);
        let v60 = u32::wrapping_mul(v57 ^ (v57 >> 15_u32), 2221713035_u32);
        let v67 = (signed((v60 ^ (v60 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v73 = f32::sqrt(max(1.0_f32 - (v52 * v52), 0.0_f32));
        let v76 = v37 * (cos(v67) * v73);
        let v77 = v37 * v52;
        let v78 = v37 * (sin(v67) * v73);
        let v83 = (births.matrix[6][i] * v78) + ((births.matrix[0][i] * v76) + (births.matrix[3][i] * v77));
        let v88 = (births.matrix[7][i] * v78) + ((births.matrix[1][i] * v76) + (births.matrix[4][i] * v77));
        let v93 = (births.matrix[8][i] * v78) + ((births.matrix[2][i] * v76) + (births.matrix[5][i] * v77));
        let v95 = v16[i] ^ 863538434_u32;
        let v98 = u32::wrapping_mul(v95 ^ (v95 >> 16_u32), 2146121005_u32);
        let v101 = u32::wrapping_mul(v98 ^ (v98 >> 15_u32), 2221713035_u32);
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v36;
        out[4][i] = v83;
        out[5][i] = v88;
        out[6][i] = v93;
        out[7][i] = signed((v101 ^ (v101 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
    block.store(ATTRIBUTES + 0, out[4]);
    block.store(ATTRIBUTES + 1, out[5]);
    block.store(ATTRIBUTES + 2, out[6]);
    block.store(ATTRIBUTES + 3, out[7]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v13 = step.dt * 0.5_f32;
        let v17 = exp2(-v13 * 1.442695_f32);
        let v18 = a0[i] * v17;
        let v19 = (a1[i] + (step.dt * -9.81_f32)) * v17;
        let v20 = a2[i] * v17;
        let v27 = step.position[0] + (v13 * (a0[i] + v18));
        let v28 = step.position[1] + (v13 * (a1[i] + v19));
        let v29 = step.position[2] + (v13 * (a2[i] + v20));
        let v31 = max(step.position[1], 0.0_f32);
        let v37 = min(max(v31 / max(v31 - v28, 1e-9_f32), 0.0_f32), 1.0_f32);
        let v38 = mix(step.position[0], v27, v37);
        let v39 = mix(step.position[2], v29, v37);
        let v42 = v28 < 0.0_f32;
        let v45 = max(-mix(a1[i], v19, v37), 0.0_f32);
        let v47 = max(a1[i] - v19, 0.0_f32);
        let v48 = v45 * 0.5_f32;
        let v49 = 1.0_f32 - v37;
        let v50 = v47 < v48;
        let v53 = select(v50, v48 - (v47 * v49), 0.0_f32);
        let v68 = (max(v53 - v19, 0.0_f32) * 0.2_f32) / max(f32::sqrt(max((v18 * v18) + (v20 * v20), 0.0_f32)), 1e-9_f32);
        let v70 = max(1.0_f32 - v68, 0.0_f32);
        let v81 = select(v42, select(v50, (v48 + v53) * ((step.dt * v49) * 0.5_f32), 0.0_f32), v28);
        let position = [select(v42, v38 + ((v27 - v38) * v70), v27), v81, select(v42, v39 + ((v29 - v39) * v70), v29)];
        Outcome { position, kill: 1.5_f32 < step.position[0], hit: v42 & (0.02_f32 < v45), attributes: [
            select(step.moves, select(v42, v18 * v70, v18), a0[i]),
            select(step.moves, select(v42, v53, v19), a1[i]),
            select(step.moves, select(v42, v20 * v70, v20), a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xeb3d08e6a85310da, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 10;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 1.0_f32;
        out[4][i] = births.matrix[0][i] * 2.0_f32;
        out[5][i] = births.matrix[1][i] * 2.0_f32;
        out[6][i] = births.matrix[2][i] * 2.0_f32;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
    block.store(ATTRIBUTES + 0, out[4]);
    block.store(ATTRIBUTES + 1, out[5]);
    block.store(ATTRIBUTES + 2, out[6]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [], #[inline(always)] |i, step| {
        let v11 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + a0[i]) * v11), step.position[1] + ((a1[i] + a1[i]) * v11), step.position[2] + ((a2[i] + a2[i]) * v11)];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
]
};
