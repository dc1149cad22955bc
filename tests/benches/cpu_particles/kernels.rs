// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x3c38499a08aa1a22, {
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
Kernel::new(0x144fa7e7bf6e65e3, {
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
        let v36 = v33 <= 0.0_f32;
        let v43 = select(v36, 0.0_f32, exp2(log2(max(select(v36, 1.0_f32, v33), 1e-18_f32)) * 0.33333334_f32));
        let v47 = v14[i] ^ 2339925127_u32;
        let v50 = u32::wrapping_mul(v47 ^ (v47 >> 16_u32), 2146121005_u32);
        let v53 = u32::wrapping_mul(v50 ^ (v50 >> 15_u32), 2221713035_u32);
        let v60 = mix(1.0_f32, -1.0_f32, signed((v53 ^ (v53 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v62 = v14[i] ^ 699393600_u32;
        let v65 = u32::wrapping_mul(v62 ^ (v62 >> 16_u32), 2146121005_u32);
        let v68 = u32::wrapping_mul(v65 ^ (v65 >> 15_u32), 2221713035_u32);
        let v76 = (signed((v68 ^ (v68 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v82 = f32::sqrt(max(1.0_f32 - (v60 * v60), 0.0_f32));
        let v85 = v43 * (cos(v76) * v82);
        let v86 = v43 * v60;
        let v87 = v43 * (sin(v76) * v82);
        let v92 = (births.matrix[6][i] * v87) + ((births.matrix[0][i] * v85) + (births.matrix[3][i] * v86));
        let v97 = (births.matrix[7][i] * v87) + ((births.matrix[1][i] * v85) + (births.matrix[4][i] * v86));
        let v102 = (births.matrix[8][i] * v87) + ((births.matrix[2][i] * v85) + (births.matrix[5][i] * v86));
        let v108 = v14[i] ^ 2354982952_u32;
        let v111 = u32::wrapping_mul(v108 ^ (v108 >> 16_u32), 2146121005_u32);
        let v114 = u32::wrapping_mul(v111 ^ (v111 >> 15_u32), 2221713035_u32);
        let v121 = mix(1.0_f32, 1000.0_f32, signed((v114 ^ (v114 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v124 = v14[i] ^ 4083354972_u32;
        let v127 = u32::wrapping_mul(v124 ^ (v124 >> 16_u32), 2146121005_u32);
        let v130 = u32::wrapping_mul(v127 ^ (v127 >> 15_u32), 2221713035_u32);
        let v137 = mix(1.0_f32, -1.0_f32, signed((v130 ^ (v130 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v139 = v14[i] ^ 2442823445_u32;
        let v142 = u32::wrapping_mul(v139 ^ (v139 >> 16_u32), 2146121005_u32);
        let v145 = u32::wrapping_mul(v142 ^ (v142 >> 15_u32), 2221713035_u32);
        let v152 = (signed((v145 ^ (v145 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v158 = f32::sqrt(max(1.0_f32 - (v137 * v137), 0.0_f32));
        let v165 = (v87 * v87) + ((v85 * v85) + (v86 * v86));
        let v169 = 1.0_f32 / max(f32::sqrt(max(v165, 0.0_f32)), 1e-18_f32);
        let v177 = 1e-8_f32 < v165;
        let v181 = select(v177, v85 * v169, cos(v152) * v158) * 5.0_f32;
        let v182 = select(v177, v86 * v169, v137) * 5.0_f32;
        let v183 = select(v177, v87 * v169, sin(v152) * v158) * 5.0_f32;
        let v188 = (births.matrix[6][i] * v183) + ((births.matrix[0][i] * v181) + (births.matrix[3][i] * v182));
        let v193 = (births.matrix[7][i] * v183) + ((births.matrix[1][i] * v181) + (births.matrix[4][i] * v182));
        let v198 = (births.matrix[8][i] * v183) + ((births.matrix[2][i] * v181) + (births.matrix[5][i] * v182));
        out[0][i] = births.matrix[9][i] + v92;
        out[1][i] = births.matrix[10][i] + v97;
        out[2][i] = births.matrix[11][i] + v102;
        out[3][i] = v121;
        out[4][i] = v188;
        out[5][i] = v193;
        out[6][i] = v198;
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
Kernel::new(0x675ecf5137b589bc, {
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
        let v36 = v33 <= 0.0_f32;
        let v43 = select(v36, 0.0_f32, exp2(log2(max(select(v36, 1.0_f32, v33), 1e-18_f32)) * 0.33333334_f32));
        let v47 = v14[i] ^ 2339925127_u32;
        let v50 = u32::wrapping_mul(v47 ^ (v47 >> 16_u32), 2146121005_u32);
        let v53 = u32::wrapping_mul(v50 ^ (v50 >> 15_u32), 2221713035_u32);
        let v60 = mix(1.0_f32, -1.0_f32, signed((v53 ^ (v53 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v62 = v14[i] ^ 699393600_u32;
        let v65 = u32::wrapping_mul(v62 ^ (v62 >> 16_u32), 2146121005_u32);
        let v68 = u32::wrapping_mul(v65 ^ (v65 >> 15_u32), 2221713035_u32);
        let v76 = (signed((v68 ^ (v68 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v82 = f32::sqrt(max(1.0_f32 - (v60 * v60), 0.0_f32));
        let v85 = v43 * (cos(v76) * v82);
        let v86 = v43 * v60;
        let v87 = v43 * (sin(v76) * v82);
        let v92 = (births.matrix[6][i] * v87) + ((births.matrix[0][i] * v85) + (births.matrix[3][i] * v86));
        let v97 = (births.matrix[7][i] * v87) + ((births.matrix[1][i] * v85) + (births.matrix[4][i] * v86));
        let v102 = (births.matrix[8][i] * v87) + ((births.matrix[2][i] * v85) + (births.matrix[5][i] * v86));
        let v108 = v14[i] ^ 2354982952_u32;
        let v111 = u32::wrapping_mul(v108 ^ (v108 >> 16_u32), 2146121005_u32);
        let v114 = u32::wrapping_mul(v111 ^ (v111 >> 15_u32), 2221713035_u32);
        let v121 = mix(1.0_f32, 1000.0_f32, signed((v114 ^ (v114 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v124 = v14[i] ^ 4083354972_u32;
        let v127 = u32::wrapping_mul(v124 ^ (v124 >> 16_u32), 2146121005_u32);
        let v130 = u32::wrapping_mul(v127 ^ (v127 >> 15_u32), 2221713035_u32);
        let v137 = mix(1.0_f32, -1.0_f32, signed((v130 ^ (v130 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v139 = v14[i] ^ 2442823445_u32;
        let v142 = u32::wrapping_mul(v139 ^ (v139 >> 16_u32), 2146121005_u32);
        let v145 = u32::wrapping_mul(v142 ^ (v142 >> 15_u32), 2221713035_u32);
        let v152 = (signed((v145 ^ (v145 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v158 = f32::sqrt(max(1.0_f32 - (v137 * v137), 0.0_f32));
        let v165 = (v87 * v87) + ((v85 * v85) + (v86 * v86));
        let v169 = 1.0_f32 / max(f32::sqrt(max(v165, 0.0_f32)), 1e-18_f32);
        let v177 = 1e-8_f32 < v165;
        let v181 = select(v177, v85 * v169, cos(v152) * v158) * 5.0_f32;
        let v182 = select(v177, v86 * v169, v137) * 5.0_f32;
        let v183 = select(v177, v87 * v169, sin(v152) * v158) * 5.0_f32;
        let v188 = (births.matrix[6][i] * v183) + ((births.matrix[0][i] * v181) + (births.matrix[3][i] * v182));
        let v193 = (births.matrix[7][i] * v183) + ((births.matrix[1][i] * v181) + (births.matrix[4][i] * v182));
        let v198 = (births.matrix[8][i] * v183) + ((births.matrix[2][i] * v181) + (births.matrix[5][i] * v182));
        out[0][i] = births.matrix[9][i] + v92;
        out[1][i] = births.matrix[10][i] + v97;
        out[2][i] = births.matrix[11][i] + v102;
        out[3][i] = v121;
        out[4][i] = v188;
        out[5][i] = v193;
        out[6][i] = v198;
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
        let v20 = step.position[1] - v16;
        let v22 = step.position[2] - v17;
        let v28 = u32::wrapping_mul(f32::to_bits(v15 + 12582912.0_f32), 2376512323_u32);
        let v32 = u32::wrapping_mul(f32::to_bits(v16 + 12582912.0_f32), 3625334849_u32);
        let v33 = v28 ^ v32;
        let v37 = u32::wrapping_mul(f32::to_bits(v17 + 12582912.0_f32), 3407524639_u32);
        let v38 = v33 ^ v37;
        let v42 = u32::wrapping_mul(v38 ^ (v38 >> 15_u32), 739982445_u32);
        let v44 = v42 ^ (v42 >> 16_u32);
        let v56 = (v22 * signed(v44 << 6_u32)) + ((v18 * signed(v44)) + (v20 * signed(v44 << 3_u32)));
        let v57 = u32::wrapping_add(v28, 2376512323_u32);
        let v58 = v32 ^ v57;
        let v59 = v37 ^ v58;
        let v62 = u32::wrapping_mul(v59 ^ (v59 >> 15_u32), 739982445_u32);
        let v64 = v62 ^ (v62 >> 16_u32);
        let v70 = v18 - 1.0_f32;
        let v75 = (v22 * signed(v64 << 6_u32)) + ((signed(v64) * v70) + (v20 * signed(v64 << 3_u32)));
        let v76 = u32::wrapping_add(v32, 3625334849_u32);
        let v77 = v28 ^ v76;
        let v78 = v37 ^ v77;
        let v81 = u32::wrapping_mul(v78 ^ (v78 >> 15_u32), 739982445_u32);
        let v83 = v81 ^ (v81 >> 16_u32);
        let v89 = v20 - 1.0_f32;
        let v94 = (v22 * signed(v83 << 6_u32)) + ((v18 * signed(v83)) + (signed(v83 << 3_u32) * v89));
        let v95 = v57 ^ v76;
        let v96 = v37 ^ v95;
        let v99 = u32::wrapping_mul(v96 ^ (v96 >> 15_u32), 739982445_u32);
        let v101 = v99 ^ (v99 >> 16_u32);
        let v111 = (v22 * signed(v101 << 6_u32)) + ((v70 * signed(v101)) + (v89 * signed(v101 << 3_u32)));
        let v112 = u32::wrapping_add(v37, 3407524639_u32);
        let v113 = v33 ^ v112;
        let v116 = u32::wrapping_mul(v113 ^ (v113 >> 15_u32), 739982445_u32);
        let v118 = v116 ^ (v116 >> 16_u32);
        let v124 = v22 - 1.0_f32;
        let v129 = (signed(v118 << 6_u32) * v124) + ((v18 * signed(v118)) + (v20 * signed(v118 << 3_u32)));
        let v130 = v58 ^ v112;
        let v133 = u32::wrapping_mul(v130 ^ (v130 >> 15_u32), 739982445_u32);
        let v135 = v133 ^ (v133 >> 16_u32);
        let v145 = (v124 * signed(v135 << 6_u32)) + ((v70 * signed(v135)) + (v20 * signed(v135 << 3_u32)));
        let v146 = v77 ^ v112;
        let v149 = u32::wrapping_mul(v146 ^ (v146 >> 15_u32), 739982445_u32);
        let v151 = v149 ^ (v149 >> 16_u32);
        let v161 = (v124 * signed(v151 << 6_u32)) + ((v18 * signed(v151)) + (v89 * signed(v151 << 3_u32)));
        let v162 = v95 ^ v112;
        let v165 = u32::wrapping_mul(v162 ^ (v162 >> 15_u32), 739982445_u32);
        let v167 = v165 ^ (v165 >> 16_u32);
        let v177 = (v124 * signed(v167 << 6_u32)) + ((v70 * signed(v167)) + (v89 * signed(v167 << 3_u32)));
        let v187 = (v18 * (v18 * v18)) * ((v18 * ((v18 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v199 = (v20 * (v20 * v20)) * ((v20 * ((v20 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v209 = (v22 * (v22 * v22)) * ((v22 * ((v22 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v211 = mix(mix(mix(v56, v75, v187), mix(v94, v111, v187), v199), mix(mix(v129, v145, v187), mix(v161, v177, v187), v199), v209);
        let v228 = (v22 * signed(v44 << 15_u32)) + ((v18 * signed(v44 << 9_u32)) + (v20 * signed(v44 << 12_u32)));
        let v239 = (v22 * signed(v64 << 15_u32)) + ((v70 * signed(v64 << 9_u32)) + (v20 * signed(v64 << 12_u32)));
        let v250 = (v22 * signed(v83 << 15_u32)) + ((v18 * signed(v83 << 9_u32)) + (v89 * signed(v83 << 12_u32)));
        let v261 = (v22 * signed(v101 << 15_u32)) + ((v70 * signed(v101 << 9_u32)) + (v89 * signed(v101 << 12_u32)));
        let v272 = (v124 * signed(v118 << 15_u32)) + ((v18 * signed(v118 << 9_u32)) + (v20 * signed(v118 << 12_u32)));
        let v283 = (v124 * signed(v135 << 15_u32)) + ((v70 * signed(v135 << 9_u32)) + (v20 * signed(v135 << 12_u32)));
        let v294 = (v124 * signed(v151 << 15_u32)) + ((v18 * signed(v151 << 9_u32)) + (v89 * signed(v151 << 12_u32)));
        let v305 = (v124 * signed(v167 << 15_u32)) + ((v70 * signed(v167 << 9_u32)) + (v89 * signed(v167 << 12_u32)));
        let v312 = mix(mix(mix(v228, v239, v187), mix(v250, v261, v187), v199), mix(mix(v272, v283, v187), mix(v294, v305, v187), v199), v209);
        let v329 = (v22 * signed(v44 << 24_u32)) + ((v18 * signed(v44 << 18_u32)) + (v20 * signed(v44 << 21_u32)));
        let v340 = (v22 * signed(v64 << 24_u32)) + ((v70 * signed(v64 << 18_u32)) + (v20 * signed(v64 << 21_u32)));
        let v351 = (v22 * signed(v83 << 24_u32)) + ((v18 * signed(v83 << 18_u32)) + (v89 * signed(v83 << 21_u32)));
        let v362 = (v22 * signed(v101 << 24_u32)) + ((v70 * signed(v101 << 18_u32)) + (v89 * signed(v101 << 21_u32)));
        let v373 = (v124 * signed(v118 << 24_u32)) + ((v18 * signed(v118 << 18_u32)) + (v20 * signed(v118 << 21_u32)));
        let v384 = (v124 * signed(v135 << 24_u32)) + ((v70 * signed(v135 << 18_u32)) + (v20 * signed(v135 << 21_u32)));
        let v395 = (v124 * signed(v151 << 24_u32)) + ((v18 * signed(v151 << 18_u32)) + (v89 * signed(v151 << 21_u32)));
        let v406 = (v124 * signed(v167 << 24_u32)) + ((v70 * signed(v167 << 18_u32)) + (v89 * signed(v167 << 21_u32)));
        let v413 = mix(mix(mix(v329, v340, v187), mix(v351, v362, v187), v199), mix(mix(v373, v384, v187), mix(v395, v406, v187), v199), v209);
        let v420 = a0[i] + (step.dt * min(max(v211 * 7.21775e-10_f32, -1.0_f32), 1.0_f32));
        let v421 = (a1[i] + (step.dt * -9.81_f32)) + (step.dt * min(max(v312 * 7.21775e-10_f32, -1.0_f32), 1.0_f32));
        let v422 = a2[i] + (step.dt * min(max(v413 * 7.21775e-10_f32, -1.0_f32), 1.0_f32));
        let v423 = step.dt * 0.5_f32;
        let v427 = exp2(-v423 * 1.442695_f32);
        let v428 = v420 * v427;
        let v429 = v421 * v427;
        let v430 = v422 * v427;
        let position = [step.position[0] + (v423 * (a0[i] + v428)), step.position[1] + (v423 * (a1[i] + v429)), step.position[2] + (v423 * (a2[i] + v430))];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v428, a0[i]),
            select(step.moves, v429, a1[i]),
            select(step.moves, v430, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
]
};
