// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x0e640f91676200d2, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<8>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v6 = numbers[0];
    let v9 = f32::from_bits(numbers[1]);
    let v11 = f32::from_bits(numbers[2]);
    let v13 = numbers[3];
    let v16 = f32::from_bits(numbers[4]);
    let v21 = f32::from_bits(numbers[5]);
    let v23 = f32::from_bits(numbers[6]);
    let v25 = f32::from_bits(numbers[7]);
    let mut t7 = [0.0_f32; LANES];
    for i in 0..LANES {
        t7[i] = v3[i];
    }
    let v7 = part.curve::<1>(v6, &t7);
    let mut t14 = [0.0_f32; LANES];
    for i in 0..LANES {
        t14[i] = (v7[0][i] * v9) + v11;
    }
    let v14 = part.curve::<1>(v13, &t14);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v17 = v4[i] * v16;
        let v18 = v5[i] * v16;
        let v19 = v7[0][i] * v16;
        let v22 = part.scale * v21;
        let v24 = part.scale * v23;
        let v26 = part.scale * v25;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v22 * camera.pose[0];
        out[4][i] = v22 * camera.pose[1];
        out[5][i] = v22 * camera.pose[2];
        out[6][i] = v24 * camera.pose[3];
        out[7][i] = v24 * camera.pose[4];
        out[8][i] = v24 * camera.pose[5];
        out[9][i] = v26 * camera.pose[6];
        out[10][i] = v26 * camera.pose[7];
        out[11][i] = v26 * camera.pose[8];
        out[12][i] = v22;
        out[13][i] = v24;
        out[14][i] = v26;
        out[15][i] = v17;
        out[16][i] = v18;
        out[17][i] = v19;
        out[18][i] = v14[0][i];
    }
    out
}
}
Code::draw::<Graph>(3)
}),
Kernel::new(0x1ab7b4986ad7721b, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(LIFETIME);
    let v1 = block.load(AGE);
    let v32 = f32::from_bits(numbers[0]);
    let v33 = f32::from_bits(numbers[1]);
    let v34 = f32::from_bits(numbers[2]);
    let v35 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = min(max(v1[i] / max(v0[i], 1e-6_f32), 0.0_f32), 1.0_f32);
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
        out[15][i] = v32;
        out[16][i] = v33;
        out[17][i] = v34;
        out[18][i] = v35;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x1d8e0a6f3605d9b2, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<14>();
    let v21 = block.seeds();
    let v80 = f32::from_bits(numbers[5]);
    let v84 = f32::from_bits(numbers[6]);
    let v86 = f32::from_bits(numbers[7]);
    let v88 = f32::from_bits(numbers[8]);
    let v90 = block.ids();
    let v91 = f32::from_bits(numbers[9]);
    let v102 = f32::from_bits(numbers[10]);
    let v117 = f32::from_bits(numbers[11]);
    let v119 = f32::from_bits(numbers[12]);
    let v121 = f32::from_bits(numbers[13]);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v8 = u32::wrapping_mul(f32::to_bits(part.table(37_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v14 = u32::wrapping_mul(f32::to_bits(part.table(38_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v20 = u32::wrapping_mul(f32::to_bits(part.table(39_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v23 = v21[i] ^ 2540258373_u32;
        let v28 = u32::wrapping_mul(v23 ^ (v23 >> 16_u32), 2146121005_u32);
        let v33 = u32::wrapping_mul(v28 ^ (v28 >> 15_u32), 2221713035_u32);
        let v42 = max(signed((v33 ^ (v33 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32, 0.0_f32);
        let v43 = f32::sqrt(v42);
        let v45 = v21[i] ^ 899726846_u32;
        let v48 = u32::wrapping_mul(v45 ^ (v45 >> 16_u32), 2146121005_u32);
        let v51 = u32::wrapping_mul(v48 ^ (v48 >> 15_u32), 2221713035_u32);
        let v56 = signed((v51 ^ (v51 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v75 = mix(part.table(u32::wrapping_add(v14, 1_u32)), part.table(u32::wrapping_add(v20, 1_u32)), v56);
        let v76 = mix(part.table(u32::wrapping_add(v14, 2_u32)), part.table(u32::wrapping_add(v20, 2_u32)), v56);
        let v81 = mix(part.table(v8), mix(part.table(v14), part.table(v20), v56), v43) * v80;
        let v101 = ((mix(part.table(u32::wrapping_add(v8, 1_u32)), v75, v43) * v80) + v86) + sin(part.time);
        let v103 = ((mix(part.table(u32::wrapping_add(v8, 2_u32)), v76, v43) * v80) + v88) + v102;
        let v105 = v21[i] ^ 863538434_u32;
        let v108 = u32::wrapping_mul(v105 ^ (v105 >> 16_u32), 2146121005_u32);
        let v111 = u32::wrapping_mul(v108 ^ (v108 >> 15_u32), 2221713035_u32);
        let v120 = ((signed((v111 ^ (v111 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v117) + v119;
        out[0][i] = (v81 + v84) + (log2(max(v90[i] + v91, 1e-18_f32)) * 0.6931472_f32);
        out[1][i] = v101;
        out[2][i] = v103;
        out[3][i] = v121;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v120;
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
    let numbers = part.numbers::<17>();
    let v7 = f32::from_bits(numbers[14]);
    let v16 = numbers[15];
    let v59 = f32::from_bits(numbers[16]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v8 = step.age * v7;
        let v9 = f32::floor(v8);
        let v10 = v8 - v9;
        let v15 = u32::wrapping_mul(f32::to_bits(v9 + 12582912.0_f32), 2376512323_u32);
        let v17 = v15 ^ v16;
        let v22 = u32::wrapping_mul(v17 ^ (v17 >> 15_u32), 739982445_u32);
        let v29 = u32::wrapping_add(v15, 2376512323_u32) ^ v16;
        let v32 = u32::wrapping_mul(v29 ^ (v29 >> 15_u32), 739982445_u32);
        let v48 = (v10 * (v10 * v10)) * ((v10 * ((v10 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v49 = mix(v10 * signed(v22 ^ (v22 >> 16_u32)), (v10 - 1.0_f32) * signed(v32 ^ (v32 >> 16_u32)), v48);
        let v61 = a0[i] + (min(max(v49 * 9.313226e-10_f32, -1.0_f32), 1.0_f32) * step.dt);
        let v62 = a1[i] + (f32::floor(step.position[0]) * step.dt);
        let v63 = a2[i] + (step.dt * v59);
        let v68 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + v61) * v68), step.position[1] + ((a1[i] + v62) * v68), step.position[2] + ((a2[i] + v63) * v68)];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v61, a0[i]),
            select(step.moves, v62, a1[i]),
            select(step.moves, v63, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0x1f9751d582edac61, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<9>();
    let v12 = f32::from_bits(numbers[5]);
    let v14 = f32::from_bits(numbers[6]);
    let v16 = f32::from_bits(numbers[7]);
    let v30 = f32::from_bits(numbers[8]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v19 = (births.matrix[6][i] * v16) + ((births.matrix[0][i] * v12) + (births.matrix[3][i] * v14));
        let v24 = (births.matrix[7][i] * v16) + ((births.matrix[1][i] * v12) + (births.matrix[4][i] * v14));
        let v29 = (births.matrix[8][i] * v16) + ((births.matrix[2][i] * v12) + (births.matrix[5][i] * v14));
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v30;
        out[4][i] = v19;
        out[5][i] = v24;
        out[6][i] = v29;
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
Kernel::new(0x2097456680ad36ed, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v9 = f32::from_bits(numbers[0]);
    let v10 = f32::from_bits(numbers[1]);
    let v11 = f32::from_bits(numbers[2]);
    let v12 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = (1.0_f32 - along[i]) * part.scale;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v7;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v7;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v7;
        out[12][i] = v7;
        out[13][i] = v7;
        out[14][i] = v7;
        out[15][i] = v9;
        out[16][i] = v10;
        out[17][i] = v11;
        out[18][i] = v12;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x66ceead013a4f1de, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<19>();
    let v12 = block.seeds();
    let v32 = f32::from_bits(numbers[5]);
    let v34 = f32::from_bits(numbers[6]);
    let v36 = part.parameter(0);
    let v50 = f32::from_bits(numbers[7]);
    let v78 = f32::from_bits(numbers[8]);
    let v80 = f32::from_bits(numbers[9]);
    let v82 = f32::from_bits(numbers[10]);
    let v86 = f32::from_bits(numbers[11]);
    let v88 = f32::from_bits(numbers[12]);
    let v90 = f32::from_bits(numbers[13]);
    let v94 = f32::from_bits(numbers[14]);
    let v96 = f32::from_bits(numbers[15]);
    let v98 = f32::from_bits(numbers[16]);
    let v133 = f32::from_bits(numbers[17]);
    let v135 = f32::from_bits(numbers[18]);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v14 = v12[i] ^ 2354982952_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v35 = ((signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v32) + v34;
        let v38 = v12[i] ^ 4083354972_u32;
        let v41 = u32::wrapping_mul(v38 ^ (v38 >> 16_u32), 2146121005_u32);
        let v44 = u32::wrapping_mul(v41 ^ (v41 >> 15_u32), 2221713035_u32);
        let v53 = ((signed((v44 ^ (v44 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v50) + 1.0_f32;
        let v55 = v12[i] ^ 2442823445_u32;
        let v58 = u32::wrapping_mul(v55 ^ (v55 >> 16_u32), 2146121005_u32);
        let v61 = u32::wrapping_mul(v58 ^ (v58 >> 15_u32), 2221713035_u32);
        let v68 = (signed((v61 ^ (v61 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v75 = f32::sqrt(max(1.0_f32 - (v53 * v53), 0.0_f32));
        let v76 = cos(v68) * v75;
        let v77 = sin(v68) * v75;
        let v102 = v36 * ((v77 * v82) + ((v76 * v78) + (v53 * v80)));
        let v103 = v36 * ((v77 * v90) + ((v76 * v86) + (v53 * v88)));
        let v104 = v36 * ((v77 * v98) + ((v76 * v94) + (v53 * v96)));
        let v109 = (births.matrix[6][i] * v104) + ((births.matrix[0][i] * v102) + (births.matrix[3][i] * v103));
        let v114 = (births.matrix[7][i] * v104) + ((births.matrix[1][i] * v102) + (births.matrix[4][i] * v103));
        let v119 = (births.matrix[8][i] * v104) + ((births.matrix[2][i] * v102) + (births.matrix[5][i] * v103));
        let v121 = v12[i] ^ 863538434_u32;
        let v124 = u32::wrapping_mul(v121 ^ (v121 >> 16_u32), 2146121005_u32);
        let v127 = u32::wrapping_mul(v124 ^ (v124 >> 15_u32), 2221713035_u32);
        let v136 = ((signed((v127 ^ (v127 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v133) + v135;
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v35;
        out[4][i] = v109;
        out[5][i] = v114;
        out[6][i] = v119;
        out[7][i] = v136;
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
    let numbers = part.numbers::<33>();
    let v7 = f32::from_bits(numbers[19]);
    let v9 = f32::from_bits(numbers[20]);
    let v11 = f32::from_bits(numbers[21]);
    let v16 = f32::from_bits(numbers[22]);
    let v36 = f32::from_bits(numbers[23]);
    let v38 = f32::from_bits(numbers[24]);
    let v40 = f32::from_bits(numbers[25]);
    let v44 = f32::from_bits(numbers[26]);
    let v75 = f32::from_bits(numbers[27]);
    let v77 = f32::from_bits(numbers[28]);
    let v79 = f32::from_bits(numbers[29]);
    let v105 = f32::from_bits(numbers[30]);
    let v125 = f32::from_bits(numbers[31]);
    let v174 = f32::from_bits(numbers[32]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v21 = exp2(-(step.dt * v16) * 1.442695_f32);
        let v22 = (a0[i] + (step.dt * v7)) * v21;
        let v23 = (a1[i] + (step.dt * v9)) * v21;
        let v24 = (a2[i] + (step.dt * v11)) * v21;
        let v29 = step.dt * 0.5_f32;
        let v33 = step.position[0] + ((a0[i] + v22) * v29);
        let v34 = step.position[1] + ((a1[i] + v23) * v29);
        let v35 = step.position[2] + ((a2[i] + v24) * v29);
        let v43 = (step.position[2] * v40) + ((step.position[0] * v36) + (step.position[1] * v38));
        let v47 = max(v43 - v44, 0.0_f32);
        let v57 = v47 / max(v47 - (((v35 * v40) + ((v33 * v36) + (v34 * v38))) - v44), 1e-9_f32);
        let v60 = min(max(v57, 0.0_f32), 1.0_f32);
        let v61 = mix(step.position[0], v33, v60);
        let v62 = mix(step.position[1], v34, v60);
        let v63 = mix(step.position[2], v35, v60);
        let v68 = (v63 * v40) + ((v61 * v36) + (v62 * v38));
        let v76 = (v61 - (v68 * v36)) + v75;
        let v78 = (v62 - (v68 * v38)) + v77;
        let v80 = (v63 - (v68 * v40)) + v79;
        let v81 = v33 - v76;
        let v82 = v34 - v78;
        let v83 = v35 - v80;
        let v88 = (v83 * v40) + ((v81 * v36) + (v82 * v38));
        let v89 = v88 < 0.0_f32;
        let v94 = (a2[i] * v40) + ((a0[i] * v36) + (a1[i] * v38));
        let v99 = (v24 * v40) + ((v22 * v36) + (v23 * v38));
        let v102 = max(-mix(v94, v99, v60), 0.0_f32);
        let v104 = max(v94 - v99, 0.0_f32);
        let v106 = v102 * v105;
        let v107 = 1.0_f32 - v60;
        let v108 = v104 < v106;
        let v111 = select(v108, v106 - (v104 * v107), 0.0_f32);
        let v116 = select(v108, (v106 + v111) * ((step.dt * v107) * 0.5_f32), 0.0_f32);
        let v120 = v22 - (v99 * v36);
        let v121 = v23 - (v99 * v38);
        let v122 = v24 - (v99 * v40);
        let v134 = max(f32::sqrt(max((v122 * v122) + ((v120 * v120) + (v121 * v121)), 0.0_f32)), 1e-9_f32);
        let v137 = max(1.0_f32 - ((max(v111 - v99, 0.0_f32) * v125) / v134), 0.0_f32);
        let v147 = select(v89, (v120 * v137) + (v111 * v36), v22);
        let v148 = select(v89, (v121 * v137) + (v111 * v38), v23);
        let v149 = select(v89, (v122 * v137) + (v111 * v40), v24);
        let position = [select(v89, (v76 + (v137 * (v81 - (v88 * v36)))) + (v116 * v36), v33), select(v89, (v78 + (v137 * (v82 - (v88 * v38)))) + (v116 * v38), v34), select(v89, (v80 + (v137 * (v83 - (v88 * v40)))) + (v116 * v40), v35)];
        Outcome { position, kill: v174 < step.position[0], hit: v89 & (0.02_f32 < v102), attributes: [
            select(step.moves, v147, a0[i]),
            select(step.moves, v148, a1[i]),
            select(step.moves, v149, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0x85f12d5f6fceed7e, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<13>();
    let v12 = births.inherited(0);
    let v13 = births.inherited(1);
    let v14 = births.inherited(2);
    let v85 = births.inherits(0);
    let v88 = f32::from_bits(numbers[5]);
    let v92 = block.seeds();
    let v112 = f32::from_bits(numbers[6]);
    let v114 = f32::from_bits(numbers[7]);
    let v117 = f32::from_bits(numbers[8]);
    let v119 = f32::from_bits(numbers[9]);
    let v149 = f32::from_bits(numbers[10]);
    let v151 = f32::from_bits(numbers[11]);
    let v153 = f32::from_bits(numbers[12]);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v15 = -births.matrix[6][i];
        let v18 = (births.matrix[4][i] * v15) + (births.matrix[3][i] * births.matrix[7][i]);
        let v21 = (births.matrix[1][i] * v15) + (births.matrix[0][i] * births.matrix[7][i]);
        let v22 = -births.matrix[3][i];
        let v25 = (births.matrix[1][i] * v22) + (births.matrix[0][i] * births.matrix[4][i]);
        let v27 = -v21;
        let v31 = (births.matrix[8][i] * v25) + ((births.matrix[2][i] * v18) + (births.matrix[5][i] * v27));
        let v33 = v31 == 0.0_f32;
        let v37 = select(v33, 0.0_f32, 1.0_f32 / select(v33, 1.0_f32, v31));
        let v38 = -births.matrix[7][i];
        let v41 = (births.matrix[5][i] * v38) + (births.matrix[4][i] * births.matrix[8][i]);
        let v42 = v37 * v41;
        let v45 = (births.matrix[2][i] * v38) + (births.matrix[1][i] * births.matrix[8][i]);
        let v47 = v37 * -v45;
        let v51 = (births.matrix[2][i] * -births.matrix[4][i]) + (births.matrix[1][i] * births.matrix[5][i]);
        let v52 = v37 * v51;
        let v55 = (births.matrix[5][i] * v15) + (births.matrix[3][i] * births.matrix[8][i]);
        let v60 = (births.matrix[2][i] * v15) + (births.matrix[0][i] * births.matrix[8][i]);
        let v64 = (births.matrix[2][i] * v22) + (births.matrix[0][i] * births.matrix[5][i]);
        let v87 = 0.5_f32 < v85;
        let v89 = select(v87, (v14[i] * (v18 * v37)) + ((v12[i] * v42) + (v13[i] * (v37 * -v55))), v88);
        let v90 = select(v87, (v14[i] * (v27 * v37)) + ((v12[i] * v47) + (v13[i] * (v37 * v60))), v88);
        let v91 = select(v87, (v14[i] * (v25 * v37)) + ((v12[i] * v52) + (v13[i] * (v37 * -v64))), v88);
        let v94 = v92[i] ^ 3972520525_u32;
        let v99 = u32::wrapping_mul(v94 ^ (v94 >> 16_u32), 2146121005_u32);
        let v104 = u32::wrapping_mul(v99 ^ (v99 >> 15_u32), 2221713035_u32);
        let v115 = ((signed((v104 ^ (v104 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v112) + v114;
        let v116 = v89 + v115;
        let v118 = v90 + v117;
        let v120 = v91 + v119;
        let v125 = (births.matrix[6][i] * v120) + ((births.matrix[0][i] * v116) + (births.matrix[3][i] * v118));
        let v130 = (births.matrix[7][i] * v120) + ((births.matrix[1][i] * v116) + (births.matrix[4][i] * v118));
        let v135 = (births.matrix[8][i] * v120) + ((births.matrix[2][i] * v116) + (births.matrix[5][i] * v118));
        let v137 = v92[i] ^ 863538434_u32;
        let v140 = u32::wrapping_mul(v137 ^ (v137 >> 16_u32), 2146121005_u32);
        let v143 = u32::wrapping_mul(v140 ^ (v140 >> 15_u32), 2221713035_u32);
        let v152 = ((signed((v143 ^ (v143 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v149) + v151;
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v153;
        out[4][i] = v125;
        out[5][i] = v130;
        out[6][i] = v135;
        out[7][i] = v152;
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
Kernel::new(0xb703dc8c23626c9c, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<12>();
    let v12 = block.seeds();
    let v32 = f32::from_bits(numbers[5]);
    let v34 = f32::from_bits(numbers[6]);
    let v36 = f32::from_bits(numbers[7]);
    let v39 = f32::from_bits(numbers[8]);
    let v66 = f32::from_bits(numbers[9]);
    let v68 = f32::from_bits(numbers[10]);
    let v70 = f32::from_bits(numbers[11]);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v14 = v12[i] ^ 1928414984_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v35 = ((signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v32) + v34;
        let v42 = (births.matrix[6][i] * v39) + ((births.matrix[0][i] * v36) + (births.matrix[3][i] * v35));
        let v47 = (births.matrix[7][i] * v39) + ((births.matrix[1][i] * v36) + (births.matrix[4][i] * v35));
        let v52 = (births.matrix[8][i] * v39) + ((births.matrix[2][i] * v36) + (births.matrix[5][i] * v35));
        let v54 = v12[i] ^ 863538434_u32;
        let v57 = u32::wrapping_mul(v54 ^ (v54 >> 16_u32), 2146121005_u32);
        let v60 = u32::wrapping_mul(v57 ^ (v57 >> 15_u32), 2221713035_u32);
        let v69 = ((signed((v60 ^ (v60 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v66) + v68;
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v70;
        out[4][i] = v42;
        out[5][i] = v47;
        out[6][i] = v52;
        out[7][i] = v69;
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
    let numbers = part.numbers::<24>();
    let v7 = f32::from_bits(numbers[12]);
    let v9 = f32::from_bits(numbers[13]);
    let v11 = f32::from_bits(numbers[14]);
    let v27 = f32::from_bits(numbers[15]);
    let v29 = f32::from_bits(numbers[16]);
    let v31 = f32::from_bits(numbers[17]);
    let v35 = f32::from_bits(numbers[18]);
    let v66 = f32::from_bits(numbers[19]);
    let v68 = f32::from_bits(numbers[20]);
    let v70 = f32::from_bits(numbers[21]);
    let v96 = f32::from_bits(numbers[22]);
    let v116 = f32::from_bits(numbers[23]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v13 = a0[i] + (step.dt * v7);
        let v14 = a1[i] + (step.dt * v9);
        let v15 = a2[i] + (step.dt * v11);
        let v20 = step.dt * 0.5_f32;
        let v24 = step.position[0] + ((a0[i] + v13) * v20);
        let v25 = step.position[1] + ((a1[i] + v14) * v20);
        let v26 = step.position[2] + ((a2[i] + v15) * v20);
        let v34 = (step.position[2] * v31) + ((step.position[0] * v27) + (step.position[1] * v29));
        let v38 = max(v34 - v35, 0.0_f32);
        let v48 = v38 / max(v38 - (((v26 * v31) + ((v24 * v27) + (v25 * v29))) - v35), 1e-9_f32);
        let v51 = min(max(v48, 0.0_f32), 1.0_f32);
        let v52 = mix(step.position[0], v24, v51);
        let v53 = mix(step.position[1], v25, v51);
        let v54 = mix(step.position[2], v26, v51);
        let v59 = (v54 * v31) + ((v52 * v27) + (v53 * v29));
        let v67 = (v52 - (v59 * v27)) + v66;
        let v69 = (v53 - (v59 * v29)) + v68;
        let v71 = (v54 - (v59 * v31)) + v70;
        let v72 = v24 - v67;
        let v73 = v25 - v69;
        let v74 = v26 - v71;
        let v79 = (v74 * v31) + ((v72 * v27) + (v73 * v29));
        let v80 = v79 < 0.0_f32;
        let v85 = (a2[i] * v31) + ((a0[i] * v27) + (a1[i] * v29));
        let v90 = (v15 * v31) + ((v13 * v27) + (v14 * v29));
        let v93 = max(-mix(v85, v90, v51), 0.0_f32);
        let v95 = max(v85 - v90, 0.0_f32);
        let v97 = v93 * v96;
        let v98 = 1.0_f32 - v51;
        let v99 = v95 < v97;
        let v102 = select(v99, v97 - (v95 * v98), 0.0_f32);
        let v107 = select(v99, (v97 + v102) * ((step.dt * v98) * 0.5_f32), 0.0_f32);
        let v111 = v13 - (v90 * v27);
        let v112 = v14 - (v90 * v29);
        let v113 = v15 - (v90 * v31);
        let v125 = max(f32::sqrt(max((v113 * v113) + ((v111 * v111) + (v112 * v112)), 0.0_f32)), 1e-9_f32);
        let v128 = max(1.0_f32 - ((max(v102 - v90, 0.0_f32) * v116) / v125), 0.0_f32);
        let v138 = select(v80, (v111 * v128) + (v102 * v27), v13);
        let v139 = select(v80, (v112 * v128) + (v102 * v29), v14);
        let v140 = select(v80, (v113 * v128) + (v102 * v31), v15);
        let position = [select(v80, (v67 + (v128 * (v72 - (v79 * v27)))) + (v107 * v27), v24), select(v80, (v69 + (v128 * (v73 - (v79 * v29)))) + (v107 * v29), v25), select(v80, (v71 + (v128 * (v74 - (v79 * v31)))) + (v107 * v31), v26)];
        Outcome { position, kill: false, hit: v80 & (0.02_f32 < v93), attributes: [
            select(step.moves, v138, a0[i]),
            select(step.moves, v139, a1[i]),
            select(step.moves, v140, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xc81fa9b25a0b15c3, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<6>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(LIFETIME);
    let v4 = block.load(ATTRIBUTES + 3);
    let v5 = block.load(AGE);
    let v13 = f32::from_bits(numbers[0]);
    let v17 = f32::from_bits(numbers[1]);
    let v19 = f32::from_bits(numbers[2]);
    let v21 = f32::from_bits(numbers[3]);
    let v41 = f32::from_bits(numbers[4]);
    let v42 = f32::from_bits(numbers[5]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v14 = v4[i] * v13;
        let v15 = min(max(v5[i] / max(v3[i], 1e-6_f32), 0.0_f32), 1.0_f32) * v13;
        let v18 = part.scale * v17;
        let v20 = part.scale * v19;
        let v22 = part.scale * v21;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v18 * camera.pose[0];
        out[4][i] = v18 * camera.pose[1];
        out[5][i] = v18 * camera.pose[2];
        out[6][i] = v20 * camera.pose[3];
        out[7][i] = v20 * camera.pose[4];
        out[8][i] = v20 * camera.pose[5];
        out[9][i] = v22 * camera.pose[6];
        out[10][i] = v22 * camera.pose[7];
        out[11][i] = v22 * camera.pose[8];
        out[12][i] = v18;
        out[13][i] = v20;
        out[14][i] = v22;
        out[15][i] = v14;
        out[16][i] = v15;
        out[17][i] = v41;
        out[18][i] = v42;
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0xc867eb754379a290, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 3);
    let v4 = f32::from_bits(numbers[0]);
    let v7 = f32::from_bits(numbers[1]);
    let v9 = f32::from_bits(numbers[2]);
    let v11 = f32::from_bits(numbers[3]);
    let v31 = f32::from_bits(numbers[4]);
    let v32 = f32::from_bits(numbers[5]);
    let v33 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = v3[i] * v4;
        let v8 = part.scale * v7;
        let v10 = part.scale * v9;
        let v12 = part.scale * v11;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v8 * camera.pose[0];
        out[4][i] = v8 * camera.pose[1];
        out[5][i] = v8 * camera.pose[2];
        out[6][i] = v10 * camera.pose[3];
        out[7][i] = v10 * camera.pose[4];
        out[8][i] = v10 * camera.pose[5];
        out[9][i] = v12 * camera.pose[6];
        out[10][i] = v12 * camera.pose[7];
        out[11][i] = v12 * camera.pose[8];
        out[12][i] = v8;
        out[13][i] = v10;
        out[14][i] = v12;
        out[15][i] = v5;
        out[16][i] = v31;
        out[17][i] = v32;
        out[18][i] = v33;
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0xcd7635c526e8abfd, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 3);
    let v4 = f32::from_bits(numbers[0]);
    let v19 = f32::from_bits(numbers[1]);
    let v21 = f32::from_bits(numbers[2]);
    let v23 = f32::from_bits(numbers[3]);
    let v61 = f32::from_bits(numbers[4]);
    let v62 = f32::from_bits(numbers[5]);
    let v63 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = v3[i] * v4;
        let v20 = part.scale * v19;
        let v22 = part.scale * v21;
        let v24 = part.scale * v23;
        let v34 = v20 * camera.pose[0];
        let v35 = v20 * camera.pose[1];
        let v36 = v20 * camera.pose[2];
        let v37 = v22 * camera.pose[3];
        let v38 = v22 * camera.pose[4];
        let v39 = v22 * camera.pose[5];
        let v47 = (v2[i] * part.matrix[6]) + ((v0[i] * part.matrix[0]) + (v1[i] * part.matrix[3]));
        let v52 = (v2[i] * part.matrix[7]) + ((v0[i] * part.matrix[1]) + (v1[i] * part.matrix[4]));
        let v57 = (v2[i] * part.matrix[8]) + ((v0[i] * part.matrix[2]) + (v1[i] * part.matrix[5]));
        out[0][i] = part.matrix[9] + v47;
        out[1][i] = part.matrix[10] + v52;
        out[2][i] = part.matrix[11] + v57;
        out[3][i] = v34;
        out[4][i] = v35;
        out[5][i] = v36;
        out[6][i] = v37;
        out[7][i] = v38;
        out[8][i] = v39;
        out[9][i] = v24 * camera.pose[6];
        out[10][i] = v24 * camera.pose[7];
        out[11][i] = v24 * camera.pose[8];
        out[12][i] = v20;
        out[13][i] = v22;
        out[14][i] = v24;
        out[15][i] = v5;
        out[16][i] = v61;
        out[17][i] = v62;
        out[18][i] = v63;
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0xd930c5be221e8eda, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<10>();
    let v3 = block.ids();
    let v4 = f32::from_bits(numbers[5]);
    let v6 = f32::from_bits(numbers[6]);
    let v8 = numbers[7] != 0;
    let v11 = numbers[8];
    let v14 = f32::from_bits(numbers[9]);
    let mut v10 = [0.0_f32; LANES];
    let mut t12 = [0.0_f32; LANES];
    for i in 0..LANES {
        v10[i] = select(v8, 0.0_f32, (v3[i] - v4) / v6);
        t12[i] = v10[i];
    }
    let v12 = part.curve::<1>(v11, &t12);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v14;
        out[4][i] = v10[i];
        out[5][i] = v12[0][i];
        out[6][i] = 0.0_f32;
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
    let numbers = part.numbers::<12>();
    let v2 = f32::from_bits(numbers[10]);
    let v8 = numbers[11];
    let a0 = block.load(ATTRIBUTES + 0);
    let a2 = block.load(ATTRIBUTES + 2);
    let steps = block.steps(pace);
    let mut t9 = [0.0_f32; LANES];
    for i in 0..LANES {
        let step = steps.at(i);
        t9[i] = a0[i] * select(step.age < v2, 0.0_f32, 1.0_f32);
    }
    let v9 = part.curve::<1>(v8, &t9);
    block.advance(pace, [2], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v9[0][i], a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0xf4dec069b03efd8c, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v26 = f32::from_bits(numbers[0]);
    let v27 = f32::from_bits(numbers[1]);
    let v28 = f32::from_bits(numbers[2]);
    let v29 = f32::from_bits(numbers[3]);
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
        out[15][i] = v26;
        out[16][i] = v27;
        out[17][i] = v28;
        out[18][i] = v29;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
]
};
