// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x18ce974fac24f1d7, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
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
Kernel::new(0xd931aa8865321bf1, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 404;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v14 = block.seeds();
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v16 = v14[i] ^ 3353829369_u32;
        let v21 = u32::wrapping_mul(v16 ^ (v16 >> 16_u32), 2146121005_u32);
        let v26 = u32::wrapping_mul(v21 ^ (v21 >> 15_u32), 2221713035_u32);
        let v33 = signed((v26 ^ (v26 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v35 = v33 <= 0.0_f32;
        let v42 = select(v35, 0.0_f32, exp2(log2(max(select(v35, 1.0_f32, v33), 1e-18_f32)) * 0.33333334_f32));
        let v45 = v14[i] ^ 2339925127_u32;
        let v48 = u32::wrapping_mul(v45 ^ (v45 >> 16_u32), 2146121005_u32);
        let v51 = u32::wrapping_mul(v48 ^ (v48 >> 15_u32), 2221713035_u32);
        let v57 = mix(1.0_f32, -1.0_f32, signed((v51 ^ (v51 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v59 = v14[i] ^ 699393600_u32;
        let v62 = u32::wrapping_mul(v59 ^ (v59 >> 16_u32), 2146121005_u32);
        let v65 = u32::wrapping_mul(v62 ^ (v62 >> 15_u32), 2221713035_u32);
        let v72 = (signed((v65 ^ (v65 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v78 = f32::sqrt(max(1.0_f32 - (v57 * v57), 0.0_f32));
        let v81 = v42 * (cos(v72) * v78);
        let v82 = v42 * v57;
        let v83 = v42 * (sin(v72) * v78);
        let v88 = (births.matrix[6][i] * v83) + ((births.matrix[0][i] * v81) + (births.matrix[3][i] * v82));
        let v93 = (births.matrix[7][i] * v83) + ((births.matrix[1][i] * v81) + (births.matrix[4][i] * v82));
        let v98 = (births.matrix[8][i] * v83) + ((births.matrix[2][i] * v81) + (births.matrix[5][i] * v82));
        let v104 = v14[i] ^ 2354982952_u32;
        let v107 = u32::wrapping_mul(v104 ^ (v104 >> 16_u32), 2146121005_u32);
        let v110 = u32::wrapping_mul(v107 ^ (v107 >> 15_u32), 2221713035_u32);
        let v116 = mix(1.0_f32, 1000.0_f32, signed((v110 ^ (v110 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v119 = v14[i] ^ 4083354972_u32;
        let v122 = u32::wrapping_mul(v119 ^ (v119 >> 16_u32), 2146121005_u32);
        let v125 = u32::wrapping_mul(v122 ^ (v122 >> 15_u32), 2221713035_u32);
        let v131 = mix(1.0_f32, -1.0_f32, signed((v125 ^ (v125 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v133 = v14[i] ^ 2442823445_u32;
        let v136 = u32::wrapping_mul(v133 ^ (v133 >> 16_u32), 2146121005_u32);
        let v139 = u32::wrapping_mul(v136 ^ (v136 >> 15_u32), 2221713035_u32);
        let v145 = (signed((v139 ^ (v139 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v151 = f32::sqrt(max(1.0_f32 - (v131 * v131), 0.0_f32));
        let v158 = (v83 * v83) + ((v81 * v81) + (v82 * v82));
        let v162 = 1.0_f32 / max(f32::sqrt(max(v158, 0.0_f32)), 1e-18_f32);
        let v167 = 1e-8_f32 < v158;
        let v171 = select(v167, v81 * v162, cos(v145) * v151) * 5.0_f32;
        let v172 = select(v167, v82 * v162, v131) * 5.0_f32;
        let v173 = select(v167, v83 * v162, sin(v145) * v151) * 5.0_f32;
        let v178 = (births.matrix[6][i] * v173) + ((births.matrix[0][i] * v171) + (births.matrix[3][i] * v172));
        let v183 = (births.matrix[7][i] * v173) + ((births.matrix[1][i] * v171) + (births.matrix[4][i] * v172));
        let v188 = (births.matrix[8][i] * v173) + ((births.matrix[2][i] * v171) + (births.matrix[5][i] * v172));
        out[0][i] = births.matrix[9][i] + v88;
        out[1][i] = births.matrix[10][i] + v93;
        out[2][i] = births.matrix[11][i] + v98;
        out[3][i] = v116;
        out[4][i] = v178;
        out[5][i] = v183;
        out[6][i] = v188;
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
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v15 = f32::floor(step.position[0]);
        let v16 = f32::floor(step.position[1]);
        let v17 = f32::floor(step.position[2]);
        let v18 = step.position[0] - v15;
        let v19 = step.position[1] - v16;
        let v20 = step.position[2] - v17;
        let v25 = u32::wrapping_mul(f32::to_bits(v15 + 12582912.0_f32), 2376512323_u32);
        let v29 = u32::wrapping_mul(f32::to_bits(v16 + 12582912.0_f32), 3625334849_u32);
        let v30 = v25 ^ v29;
        let v34 = u32::wrapping_mul(f32::to_bits(v17 + 12582912.0_f32), 3407524639_u32);
        let v35 = v30 ^ v34;
        let v39 = u32::wrapping_mul(v35 ^ (v35 >> 15_u32), 739982445_u32);
        let v41 = v39 ^ (v39 >> 16_u32);
        let v53 = (v20 * signed(v41 << 6_u32)) + ((v18 * signed(v41)) + (v19 * signed(v41 << 3_u32)));
        let v54 = u32::wrapping_add(v25, 2376512323_u32);
        let v55 = v29 ^ v54;
        let v56 = v34 ^ v55;
        let v59 = u32::wrapping_mul(v56 ^ (v56 >> 15_u32), 739982445_u32);
        let v61 = v59 ^ (v59 >> 16_u32);
        let v67 = v18 - 1.0_f32;
        let v72 = (v20 * signed(v61 << 6_u32)) + ((signed(v61) * v67) + (v19 * signed(v61 << 3_u32)));
        let v73 = u32::wrapping_add(v29, 3625334849_u32);
        let v74 = v25 ^ v73;
        let v75 = v34 ^ v74;
        let v78 = u32::wrapping_mul(v75 ^ (v75 >> 15_u32), 739982445_u32);
        let v80 = v78 ^ (v78 >> 16_u32);
        let v86 = v19 - 1.0_f32;
        let v91 = (v20 * signed(v80 << 6_u32)) + ((v18 * signed(v80)) + (signed(v80 << 3_u32) * v86));
        let v92 = v54 ^ v73;
        let v93 = v34 ^ v92;
        let v96 = u32::wrapping_mul(v93 ^ (v93 >> 15_u32), 739982445_u32);
        let v98 = v96 ^ (v96 >> 16_u32);
        let v108 = (v20 * signed(v98 << 6_u32)) + ((v67 * signed(v98)) + (v86 * signed(v98 << 3_u32)));
        let v109 = u32::wrapping_add(v34, 3407524639_u32);
        let v110 = v30 ^ v109;
        let v113 = u32::wrapping_mul(v110 ^ (v110 >> 15_u32), 739982445_u32);
        let v115 = v113 ^ (v113 >> 16_u32);
        let v121 = v20 - 1.0_f32;
        let v126 = (signed(v115 << 6_u32) * v121) + ((v18 * signed(v115)) + (v19 * signed(v115 << 3_u32)));
        let v127 = v55 ^ v109;
        let v130 = u32::wrapping_mul(v127 ^ (v127 >> 15_u32), 739982445_u32);
        let v132 = v130 ^ (v130 >> 16_u32);
        let v142 = (v121 * signed(v132 << 6_u32)) + ((v67 * signed(v132)) + (v19 * signed(v132 << 3_u32)));
        let v143 = v74 ^ v109;
        let v146 = u32::wrapping_mul(v143 ^ (v143 >> 15_u32), 739982445_u32);
        let v148 = v146 ^ (v146 >> 16_u32);
        let v158 = (v121 * signed(v148 << 6_u32)) + ((v18 * signed(v148)) + (v86 * signed(v148 << 3_u32)));
        let v159 = v92 ^ v109;
        let v162 = u32::wrapping_mul(v159 ^ (v159 >> 15_u32), 739982445_u32);
        let v164 = v162 ^ (v162 >> 16_u32);
        let v174 = (v121 * signed(v164 << 6_u32)) + ((v67 * signed(v164)) + (v86 * signed(v164 << 3_u32)));
        let v184 = (v18 * (v18 * v18)) * ((v18 * ((v18 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v195 = (v19 * (v19 * v19)) * ((v19 * ((v19 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v204 = (v20 * (v20 * v20)) * ((v20 * ((v20 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v205 = mix(mix(mix(v53, v72, v184), mix(v91, v108, v184), v195), mix(mix(v126, v142, v184), mix(v158, v174, v184), v195), v204);
        let v222 = (v20 * signed(v41 << 15_u32)) + ((v18 * signed(v41 << 9_u32)) + (v19 * signed(v41 << 12_u32)));
        let v233 = (v20 * signed(v61 << 15_u32)) + ((v67 * signed(v61 << 9_u32)) + (v19 * signed(v61 << 12_u32)));
        let v244 = (v20 * signed(v80 << 15_u32)) + ((v18 * signed(v80 << 9_u32)) + (v86 * signed(v80 << 12_u32)));
        let v255 = (v20 * signed(v98 << 15_u32)) + ((v67 * signed(v98 << 9_u32)) + (v86 * signed(v98 << 12_u32)));
        let v266 = (v121 * signed(v115 << 15_u32)) + ((v18 * signed(v115 << 9_u32)) + (v19 * signed(v115 << 12_u32)));
        let v277 = (v121 * signed(v132 << 15_u32)) + ((v67 * signed(v132 << 9_u32)) + (v19 * signed(v132 << 12_u32)));
        let v288 = (v121 * signed(v148 << 15_u32)) + ((v18 * signed(v148 << 9_u32)) + (v86 * signed(v148 << 12_u32)));
        let v299 = (v121 * signed(v164 << 15_u32)) + ((v67 * signed(v164 << 9_u32)) + (v86 * signed(v164 << 12_u32)));
        let v306 = mix(mix(mix(v222, v233, v184), mix(v244, v255, v184), v195), mix(mix(v266, v277, v184), mix(v288, v299, v184), v195), v204);
        let v323 = (v20 * signed(v41 << 24_u32)) + ((v18 * signed(v41 << 18_u32)) + (v19 * signed(v41 << 21_u32)));
        let v334 = (v20 * signed(v61 << 24_u32)) + ((v67 * signed(v61 << 18_u32)) + (v19 * signed(v61 << 21_u32)));
        let v345 = (v20 * signed(v80 << 24_u32)) + ((v18 * signed(v80 << 18_u32)) + (v86 * signed(v80 << 21_u32)));
        let v356 = (v20 * signed(v98 << 24_u32)) + ((v67 * signed(v98 << 18_u32)) + (v86 * signed(v98 << 21_u32)));
        let v367 = (v121 * signed(v115 << 24_u32)) + ((v18 * signed(v115 << 18_u32)) + (v19 * signed(v115 << 21_u32)));
        let v378 = (v121 * signed(v132 << 24_u32)) + ((v67 * signed(v132 << 18_u32)) + (v19 * signed(v132 << 21_u32)));
        let v389 = (v121 * signed(v148 << 24_u32)) + ((v18 * signed(v148 << 18_u32)) + (v86 * signed(v148 << 21_u32)));
        let v400 = (v121 * signed(v164 << 24_u32)) + ((v67 * signed(v164 << 18_u32)) + (v86 * signed(v164 << 21_u32)));
        let v407 = mix(mix(mix(v323, v334, v184), mix(v345, v356, v184), v195), mix(mix(v367, v378, v184), mix(v389, v400, v184), v195), v204);
        let v414 = a0[i] + (step.dt * min(max(v205 * 7.21775e-10_f32, -1.0_f32), 1.0_f32));
        let v415 = (a1[i] + (step.dt * -9.81_f32)) + (step.dt * min(max(v306 * 7.21775e-10_f32, -1.0_f32), 1.0_f32));
        let v416 = a2[i] + (step.dt * min(max(v407 * 7.21775e-10_f32, -1.0_f32), 1.0_f32));
        let v417 = step.dt * 0.5_f32;
        let v421 = exp2(-v417 * 1.442695_f32);
        let v422 = v414 * v421;
        let v423 = v415 * v421;
        let v424 = v416 * v421;
        let position = [step.position[0] + (v417 * (a0[i] + v422)), step.position[1] + (v417 * (a1[i] + v423)), step.position[2] + (v417 * (a2[i] + v424))];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v422, a0[i]),
            select(step.moves, v423, a1[i]),
            select(step.moves, v424, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0xf0aa59d4ce06e9d7, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 18;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v14 = block.seeds();
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v16 = v14[i] ^ 3353829369_u32;
        let v21 = u32::wrapping_mul(v16 ^ (v16 >> 16_u32), 2146121005_u32);
        let v26 = u32::wrapping_mul(v21 ^ (v21 >> 15_u32), 2221713035_u32);
        let v33 = signed((v26 ^ (v26 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v35 = v33 <= 0.0_f32;
        let v42 = select(v35, 0.0_f32, exp2(log2(max(select(v35, 1.0_f32, v33), 1e-18_f32)) * 0.33333334_f32));
        let v45 = v14[i] ^ 2339925127_u32;
        let v48 = u32::wrapping_mul(v45 ^ (v45 >> 16_u32), 2146121005_u32);
        let v51 = u32::wrapping_mul(v48 ^ (v48 >> 15_u32), 2221713035_u32);
        let v57 = mix(1.0_f32, -1.0_f32, signed((v51 ^ (v51 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v59 = v14[i] ^ 699393600_u32;
        let v62 = u32::wrapping_mul(v59 ^ (v59 >> 16_u32), 2146121005_u32);
        let v65 = u32::wrapping_mul(v62 ^ (v62 >> 15_u32), 2221713035_u32);
        let v72 = (signed((v65 ^ (v65 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v78 = f32::sqrt(max(1.0_f32 - (v57 * v57), 0.0_f32));
        let v81 = v42 * (cos(v72) * v78);
        let v82 = v42 * v57;
        let v83 = v42 * (sin(v72) * v78);
        let v88 = (births.matrix[6][i] * v83) + ((births.matrix[0][i] * v81) + (births.matrix[3][i] * v82));
        let v93 = (births.matrix[7][i] * v83) + ((births.matrix[1][i] * v81) + (births.matrix[4][i] * v82));
        let v98 = (births.matrix[8][i] * v83) + ((births.matrix[2][i] * v81) + (births.matrix[5][i] * v82));
        let v104 = v14[i] ^ 2354982952_u32;
        let v107 = u32::wrapping_mul(v104 ^ (v104 >> 16_u32), 2146121005_u32);
        let v110 = u32::wrapping_mul(v107 ^ (v107 >> 15_u32), 2221713035_u32);
        let v116 = mix(1.0_f32, 1000.0_f32, signed((v110 ^ (v110 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v119 = v14[i] ^ 4083354972_u32;
        let v122 = u32::wrapping_mul(v119 ^ (v119 >> 16_u32), 2146121005_u32);
        let v125 = u32::wrapping_mul(v122 ^ (v122 >> 15_u32), 2221713035_u32);
        let v131 = mix(1.0_f32, -1.0_f32, signed((v125 ^ (v125 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v133 = v14[i] ^ 2442823445_u32;
        let v136 = u32::wrapping_mul(v133 ^ (v133 >> 16_u32), 2146121005_u32);
        let v139 = u32::wrapping_mul(v136 ^ (v136 >> 15_u32), 2221713035_u32);
        let v145 = (signed((v139 ^ (v139 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v151 = f32::sqrt(max(1.0_f32 - (v131 * v131), 0.0_f32));
        let v158 = (v83 * v83) + ((v81 * v81) + (v82 * v82));
        let v162 = 1.0_f32 / max(f32::sqrt(max(v158, 0.0_f32)), 1e-18_f32);
        let v167 = 1e-8_f32 < v158;
        let v171 = select(v167, v81 * v162, cos(v145) * v151) * 5.0_f32;
        let v172 = select(v167, v82 * v162, v131) * 5.0_f32;
        let v173 = select(v167, v83 * v162, sin(v145) * v151) * 5.0_f32;
        let v178 = (births.matrix[6][i] * v173) + ((births.matrix[0][i] * v171) + (births.matrix[3][i] * v172));
        let v183 = (births.matrix[7][i] * v173) + ((births.matrix[1][i] * v171) + (births.matrix[4][i] * v172));
        let v188 = (births.matrix[8][i] * v173) + ((births.matrix[2][i] * v171) + (births.matrix[5][i] * v172));
        out[0][i] = births.matrix[9][i] + v88;
        out[1][i] = births.matrix[10][i] + v93;
        out[2][i] = births.matrix[11][i] + v98;
        out[3][i] = v116;
        out[4][i] = v178;
        out[5][i] = v183;
        out[6][i] = v188;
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
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v11 = step.dt * 0.5_f32;
        let v15 = exp2(-v11 * 1.442695_f32);
        let v16 = a0[i] * v15;
        let v17 = (a1[i] + (step.dt * -9.81_f32)) * v15;
        let v18 = a2[i] * v15;
        let position = [step.position[0] + (v11 * (a0[i] + v16)), step.position[1] + (v11 * (a1[i] + v17)), step.position[2] + (v11 * (a2[i] + v18))];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v16, a0[i]),
            select(step.moves, v17, a1[i]),
            select(step.moves, v18, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
]
};
