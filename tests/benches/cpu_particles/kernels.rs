// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x0f0774a47f7683c3, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<15>();
    let v12 = block.seeds();
    let v82 = f32::from_bits(numbers[5]);
    let v87 = f32::from_bits(numbers[6]);
    let v89 = f32::from_bits(numbers[7]);
    let v91 = f32::from_bits(numbers[8]);
    let v124 = f32::from_bits(numbers[9]);
    let v126 = f32::from_bits(numbers[10]);
    let v128 = f32::from_bits(numbers[11]);
    let v130 = f32::from_bits(numbers[12]);
    let v132 = f32::from_bits(numbers[13]);
    let v188 = f32::from_bits(numbers[14]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v14 = v12[i] ^ 3353829369_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v31 = signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v33 = v31 <= 0.0_f32;
        let v42 = select(v33, 0.0_f32, exp2(log2(max(select(v33, 1.0_f32, v31), 1e-18_f32)) * 0.33333334_f32));
        let v44 = v12[i] ^ 2339925127_u32;
        let v47 = u32::wrapping_mul(v44 ^ (v44 >> 16_u32), 2146121005_u32);
        let v50 = u32::wrapping_mul(v47 ^ (v47 >> 15_u32), 2221713035_u32);
        let v57 = (signed((v50 ^ (v50 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * -2.0_f32;
        let v58 = v57 + 1.0_f32;
        let v60 = v12[i] ^ 699393600_u32;
        let v63 = u32::wrapping_mul(v60 ^ (v60 >> 16_u32), 2146121005_u32);
        let v66 = u32::wrapping_mul(v63 ^ (v63 >> 15_u32), 2221713035_u32);
        let v73 = (signed((v66 ^ (v66 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v79 = f32::sqrt(max(1.0_f32 - (v58 * v58), 0.0_f32));
        let v83 = v42 * v82;
        let v88 = ((cos(v73) * v79) * v83) + v87;
        let v90 = (v58 * v83) + v89;
        let v92 = ((sin(v73) * v79) * v83) + v91;
        let v97 = (births.matrix[6][i] * v92) + ((births.matrix[0][i] * v88) + (births.matrix[3][i] * v90));
        let v102 = (births.matrix[7][i] * v92) + ((births.matrix[1][i] * v88) + (births.matrix[4][i] * v90));
        let v107 = (births.matrix[8][i] * v92) + ((births.matrix[2][i] * v88) + (births.matrix[5][i] * v90));
        let v108 = births.matrix[9][i] + v97;
        let v109 = births.matrix[10][i] + v102;
        let v110 = births.matrix[11][i] + v107;
        let v112 = v12[i] ^ 2354982952_u32;
        let v115 = u32::wrapping_mul(v112 ^ (v112 >> 16_u32), 2146121005_u32);
        let v118 = u32::wrapping_mul(v115 ^ (v115 >> 15_u32), 2221713035_u32);
        let v127 = ((signed((v118 ^ (v118 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v124) + v126;
        let v129 = v88 - v128;
        let v131 = v90 - v130;
        let v133 = v92 - v132;
        let v135 = v12[i] ^ 4083354972_u32;
        let v138 = u32::wrapping_mul(v135 ^ (v135 >> 16_u32), 2146121005_u32);
        let v141 = u32::wrapping_mul(v138 ^ (v138 >> 15_u32), 2221713035_u32);
        let v147 = (signed((v141 ^ (v141 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * -2.0_f32;
        let v148 = v147 + 1.0_f32;
        let v150 = v12[i] ^ 2442823445_u32;
        let v153 = u32::wrapping_mul(v150 ^ (v150 >> 16_u32), 2146121005_u32);
        let v156 = u32::wrapping_mul(v153 ^ (v153 >> 15_u32), 2221713035_u32);
        let v162 = (signed((v156 ^ (v156 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v168 = f32::sqrt(max(1.0_f32 - (v148 * v148), 0.0_f32));
        let v175 = (v133 * v133) + ((v129 * v129) + (v131 * v131));
        let v179 = 1.0_f32 / max(f32::sqrt(max(v175, 0.0_f32)), 1e-18_f32);
        let v184 = 1e-8_f32 < v175;
        let v189 = select(v184, v129 * v179, cos(v162) * v168) * v188;
        let v190 = select(v184, v131 * v179, v148) * v188;
        let v191 = select(v184, v133 * v179, sin(v162) * v168) * v188;
        let v196 = (births.matrix[6][i] * v191) + ((births.matrix[0][i] * v189) + (births.matrix[3][i] * v190));
        let v201 = (births.matrix[7][i] * v191) + ((births.matrix[1][i] * v189) + (births.matrix[4][i] * v190));
        let v206 = (births.matrix[8][i] * v191) + ((births.matrix[2][i] * v189) + (births.matrix[5][i] * v190));
        out[0][i] = v108;
        out[1][i] = v109;
        out[2][i] = v110;
        out[3][i] = v127;
        out[4][i] = v196;
        out[5][i] = v201;
        out[6][i] = v206;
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
    let numbers = part.numbers::<27>();
    let v7 = f32::from_bits(numbers[15]);
    let v9 = f32::from_bits(numbers[16]);
    let v11 = f32::from_bits(numbers[17]);
    let v17 = f32::from_bits(numbers[18]);
    let v19 = f32::from_bits(numbers[19]);
    let v21 = f32::from_bits(numbers[20]);
    let v26 = f32::from_bits(numbers[21]);
    let v41 = numbers[22];
    let v433 = f32::from_bits(numbers[23]);
    let v435 = f32::from_bits(numbers[24]);
    let v437 = f32::from_bits(numbers[25]);
    let v445 = f32::from_bits(numbers[26]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v13 = a0[i] + (step.dt * v7);
        let v14 = a1[i] + (step.dt * v9);
        let v15 = a2[i] + (step.dt * v11);
        let v27 = (step.position[0] - (part.time * v17)) * v26;
        let v28 = (step.position[1] - (part.time * v19)) * v26;
        let v29 = (step.position[2] - (part.time * v21)) * v26;
        let v30 = f32::floor(v27);
        let v31 = f32::floor(v28);
        let v32 = f32::floor(v29);
        let v33 = v27 - v30;
        let v34 = v28 - v31;
        let v35 = v29 - v32;
        let v40 = u32::wrapping_mul(f32::to_bits(v30 + 12582912.0_f32), 2376512323_u32);
        let v42 = v40 ^ v41;
        let v46 = u32::wrapping_mul(f32::to_bits(v31 + 12582912.0_f32), 3625334849_u32);
        let v47 = v42 ^ v46;
        let v51 = u32::wrapping_mul(f32::to_bits(v32 + 12582912.0_f32), 3407524639_u32);
        let v52 = v47 ^ v51;
        let v57 = u32::wrapping_mul(v52 ^ (v52 >> 15_u32), 739982445_u32);
        let v60 = v57 ^ (v57 >> 16_u32);
        let v72 = (v35 * signed(v60 << 6_u32)) + ((v33 * signed(v60)) + (v34 * signed(v60 << 3_u32)));
        let v85 = (v35 * signed(v60 << 15_u32)) + ((v33 * signed(v60 << 9_u32)) + (v34 * signed(v60 << 12_u32)));
        let v99 = (v35 * signed(v60 << 24_u32)) + ((v33 * signed(v60 << 18_u32)) + (v34 * signed(v60 << 21_u32)));
        let v101 = u32::wrapping_add(v40, 2376512323_u32) ^ v41;
        let v102 = v46 ^ v101;
        let v103 = v51 ^ v102;
        let v106 = u32::wrapping_mul(v103 ^ (v103 >> 15_u32), 739982445_u32);
        let v108 = v106 ^ (v106 >> 16_u32);
        let v110 = v33 - 1.0_f32;
        let v120 = (v35 * signed(v108 << 6_u32)) + ((v110 * signed(v108)) + (v34 * signed(v108 << 3_u32)));
        let v131 = (v35 * signed(v108 << 15_u32)) + ((v110 * signed(v108 << 9_u32)) + (v34 * signed(v108 << 12_u32)));
        let v142 = (v35 * signed(v108 << 24_u32)) + ((v110 * signed(v108 << 18_u32)) + (v34 * signed(v108 << 21_u32)));
        let v152 = (v33 * (v33 * v33)) * ((v33 * ((v33 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v153 = mix(v72, v120, v152);
        let v154 = mix(v85, v131, v152);
        let v155 = mix(v99, v142, v152);
        let v156 = u32::wrapping_add(v46, 3625334849_u32);
        let v157 = v42 ^ v156;
        let v158 = v51 ^ v157;
        let v161 = u32::wrapping_mul(v158 ^ (v158 >> 15_u32), 739982445_u32);
        let v163 = v161 ^ (v161 >> 16_u32);
        let v164 = v34 - 1.0_f32;
        let v174 = (v35 * signed(v163 << 6_u32)) + ((v33 * signed(v163)) + (v164 * signed(v163 << 3_u32)));
        let v185 = (v35 * signed(v163 << 15_u32)) + ((v33 * signed(v163 << 9_u32)) + (v164 * signed(v163 << 12_u32)));
        let v196 = (v35 * signed(v163 << 24_u32)) + ((v33 * signed(v163 << 18_u32)) + (v164 * signed(v163 << 21_u32)));
        let v197 = v101 ^ v156;
        let v198 = v51 ^ v197;
        let v201 = u32::wrapping_mul(v198 ^ (v198 >> 15_u32), 739982445_u32);
        let v203 = v201 ^ (v201 >> 16_u32);
        let v213 = (v35 * signed(v203 << 6_u32)) + ((v110 * signed(v203)) + (v164 * signed(v203 << 3_u32)));
        let v224 = (v35 * signed(v203 << 15_u32)) + ((v110 * signed(v203 << 9_u32)) + (v164 * signed(v203 << 12_u32)));
        let v235 = (v35 * signed(v203 << 24_u32)) + ((v110 * signed(v203 << 18_u32)) + (v164 * signed(v203 << 21_u32)));
        let v245 = (v34 * (v34 * v34)) * ((v34 * ((v34 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v246 = mix(v153, mix(v174, v213, v152), v245);
        let v247 = mix(v154, mix(v185, v224, v152), v245);
        let v248 = mix(v155, mix(v196, v235, v152), v245);
        let v249 = u32::wrapping_add(v51, 3407524639_u32);
        let v250 = v47 ^ v249;
        let v253 = u32::wrapping_mul(v250 ^ (v250 >> 15_u32), 739982445_u32);
        let v255 = v253 ^ (v253 >> 16_u32);
        let v256 = v35 - 1.0_f32;
        let v266 = (v256 * signed(v255 << 6_u32)) + ((v33 * signed(v255)) + (v34 * signed(v255 << 3_u32)));
        let v277 = (v256 * signed(v255 << 15_u32)) + ((v33 * signed(v255 << 9_u32)) + (v34 * signed(v255 << 12_u32)));
        let v288 = (v256 * signed(v255 << 24_u32)) + ((v33 * signed(v255 << 18_u32)) + (v34 * signed(v255 << 21_u32)));
        let v289 = v102 ^ v249;
        let v292 = u32::wrapping_mul(v289 ^ (v289 >> 15_u32), 739982445_u32);
        let v294 = v292 ^ (v292 >> 16_u32);
        let v304 = (v256 * signed(v294 << 6_u32)) + ((v110 * signed(v294)) + (v34 * signed(v294 << 3_u32)));
        let v315 = (v256 * signed(v294 << 15_u32)) + ((v110 * signed(v294 << 9_u32)) + (v34 * signed(v294 << 12_u32)));
        let v326 = (v256 * signed(v294 << 24_u32)) + ((v110 * signed(v294 << 18_u32)) + (v34 * signed(v294 << 21_u32)));
        let v327 = mix(v266, v304, v152);
        let v328 = mix(v277, v315, v152);
        let v329 = mix(v288, v326, v152);
        let v330 = v157 ^ v249;
        let v333 = u32::wrapping_mul(v330 ^ (v330 >> 15_u32), 739982445_u32);
        let v335 = v333 ^ (v333 >> 16_u32);
        let v345 = (v256 * signed(v335 << 6_u32)) + ((v33 * signed(v335)) + (v164 * signed(v335 << 3_u32)));
        let v356 = (v256 * signed(v335 << 15_u32)) + ((v33 * signed(v335 << 9_u32)) + (v164 * signed(v335 << 12_u32)));
        let v367 = (v256 * signed(v335 << 24_u32)) + ((v33 * signed(v335 << 18_u32)) + (v164 * signed(v335 << 21_u32)));
        let v368 = v197 ^ v249;
        let v371 = u32::wrapping_mul(v368 ^ (v368 >> 15_u32), 739982445_u32);
        let v373 = v371 ^ (v371 >> 16_u32);
        let v383 = (v256 * signed(v373 << 6_u32)) + ((v110 * signed(v373)) + (v164 * signed(v373 << 3_u32)));
        let v394 = (v256 * signed(v373 << 15_u32)) + ((v110 * signed(v373 << 9_u32)) + (v164 * signed(v373 << 12_u32)));
        let v405 = (v256 * signed(v373 << 24_u32)) + ((v110 * signed(v373 << 18_u32)) + (v164 * signed(v373 << 21_u32)));
        let v418 = (v35 * (v35 * v35)) * ((v35 * ((v35 * 6.0_f32) - 15.0_f32)) + 10.0_f32);
        let v423 = mix(v246, mix(v327, mix(v345, v383, v152), v245), v418) * 7.21775e-10_f32;
        let v427 = mix(v247, mix(v328, mix(v356, v394, v152), v245), v418) * 7.21775e-10_f32;
        let v430 = mix(v248, mix(v329, mix(v367, v405, v152), v245), v418) * 7.21775e-10_f32;
        let v450 = exp2(-(step.dt * v445) * 1.442695_f32);
        let v451 = (v13 + (step.dt * (min(max(v423, -1.0_f32), 1.0_f32) * v433))) * v450;
        let v452 = (v14 + (step.dt * (min(max(v427, -1.0_f32), 1.0_f32) * v435))) * v450;
        let v453 = (v15 + (step.dt * (min(max(v430, -1.0_f32), 1.0_f32) * v437))) * v450;
        let v458 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + v451) * v458), step.position[1] + ((a1[i] + v452) * v458), step.position[2] + ((a2[i] + v453) * v458)];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v451, a0[i]),
            select(step.moves, v452, a1[i]),
            select(step.moves, v453, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x5927cb186365df96, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<15>();
    let v12 = block.seeds();
    let v82 = f32::from_bits(numbers[5]);
    let v87 = f32::from_bits(numbers[6]);
    let v89 = f32::from_bits(numbers[7]);
    let v91 = f32::from_bits(numbers[8]);
    let v124 = f32::from_bits(numbers[9]);
    let v126 = f32::from_bits(numbers[10]);
    let v128 = f32::from_bits(numbers[11]);
    let v130 = f32::from_bits(numbers[12]);
    let v132 = f32::from_bits(numbers[13]);
    let v188 = f32::from_bits(numbers[14]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v14 = v12[i] ^ 3353829369_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v31 = signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v33 = v31 <= 0.0_f32;
        let v42 = select(v33, 0.0_f32, exp2(log2(max(select(v33, 1.0_f32, v31), 1e-18_f32)) * 0.33333334_f32));
        let v44 = v12[i] ^ 2339925127_u32;
        let v47 = u32::wrapping_mul(v44 ^ (v44 >> 16_u32), 2146121005_u32);
        let v50 = u32::wrapping_mul(v47 ^ (v47 >> 15_u32), 2221713035_u32);
        let v57 = (signed((v50 ^ (v50 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * -2.0_f32;
        let v58 = v57 + 1.0_f32;
        let v60 = v12[i] ^ 699393600_u32;
        let v63 = u32::wrapping_mul(v60 ^ (v60 >> 16_u32), 2146121005_u32);
        let v66 = u32::wrapping_mul(v63 ^ (v63 >> 15_u32), 2221713035_u32);
        let v73 = (signed((v66 ^ (v66 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v79 = f32::sqrt(max(1.0_f32 - (v58 * v58), 0.0_f32));
        let v83 = v42 * v82;
        let v88 = ((cos(v73) * v79) * v83) + v87;
        let v90 = (v58 * v83) + v89;
        let v92 = ((sin(v73) * v79) * v83) + v91;
        let v97 = (births.matrix[6][i] * v92) + ((births.matrix[0][i] * v88) + (births.matrix[3][i] * v90));
        let v102 = (births.matrix[7][i] * v92) + ((births.matrix[1][i] * v88) + (births.matrix[4][i] * v90));
        let v107 = (births.matrix[8][i] * v92) + ((births.matrix[2][i] * v88) + (births.matrix[5][i] * v90));
        let v108 = births.matrix[9][i] + v97;
        let v109 = births.matrix[10][i] + v102;
        let v110 = births.matrix[11][i] + v107;
        let v112 = v12[i] ^ 2354982952_u32;
        let v115 = u32::wrapping_mul(v112 ^ (v112 >> 16_u32), 2146121005_u32);
        let v118 = u32::wrapping_mul(v115 ^ (v115 >> 15_u32), 2221713035_u32);
        let v127 = ((signed((v118 ^ (v118 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * v124) + v126;
        let v129 = v88 - v128;
        let v131 = v90 - v130;
        let v133 = v92 - v132;
        let v135 = v12[i] ^ 4083354972_u32;
        let v138 = u32::wrapping_mul(v135 ^ (v135 >> 16_u32), 2146121005_u32);
        let v141 = u32::wrapping_mul(v138 ^ (v138 >> 15_u32), 2221713035_u32);
        let v147 = (signed((v141 ^ (v141 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * -2.0_f32;
        let v148 = v147 + 1.0_f32;
        let v150 = v12[i] ^ 2442823445_u32;
        let v153 = u32::wrapping_mul(v150 ^ (v150 >> 16_u32), 2146121005_u32);
        let v156 = u32::wrapping_mul(v153 ^ (v153 >> 15_u32), 2221713035_u32);
        let v162 = (signed((v156 ^ (v156 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v168 = f32::sqrt(max(1.0_f32 - (v148 * v148), 0.0_f32));
        let v175 = (v133 * v133) + ((v129 * v129) + (v131 * v131));
        let v179 = 1.0_f32 / max(f32::sqrt(max(v175, 0.0_f32)), 1e-18_f32);
        let v184 = 1e-8_f32 < v175;
        let v189 = select(v184, v129 * v179, cos(v162) * v168) * v188;
        let v190 = select(v184, v131 * v179, v148) * v188;
        let v191 = select(v184, v133 * v179, sin(v162) * v168) * v188;
        let v196 = (births.matrix[6][i] * v191) + ((births.matrix[0][i] * v189) + (births.matrix[3][i] * v190));
        let v201 = (births.matrix[7][i] * v191) + ((births.matrix[1][i] * v189) + (births.matrix[4][i] * v190));
        let v206 = (births.matrix[8][i] * v191) + ((births.matrix[2][i] * v189) + (births.matrix[5][i] * v190));
        out[0][i] = v108;
        out[1][i] = v109;
        out[2][i] = v110;
        out[3][i] = v127;
        out[4][i] = v196;
        out[5][i] = v201;
        out[6][i] = v206;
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
    let numbers = part.numbers::<19>();
    let v7 = f32::from_bits(numbers[15]);
    let v9 = f32::from_bits(numbers[16]);
    let v11 = f32::from_bits(numbers[17]);
    let v16 = f32::from_bits(numbers[18]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v21 = exp2(-(step.dt * v16) * 1.442695_f32);
        let v22 = (a0[i] + (step.dt * v7)) * v21;
        let v23 = (a1[i] + (step.dt * v9)) * v21;
        let v24 = (a2[i] + (step.dt * v11)) * v21;
        let v29 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + v22) * v29), step.position[1] + ((a1[i] + v23) * v29), step.position[2] + ((a2[i] + v24) * v29)];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v22, a0[i]),
            select(step.moves, v23, a1[i]),
            select(step.moves, v24, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0xa1c00a89b818d0ab, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v8 = f32::from_bits(numbers[2]);
    let v28 = f32::from_bits(numbers[3]);
    let v29 = f32::from_bits(numbers[4]);
    let v30 = f32::from_bits(numbers[5]);
    let v31 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v5 * camera.pose[0];
        out[4][i] = v5 * camera.pose[1];
        out[5][i] = v5 * camera.pose[2];
        out[6][i] = v7 * camera.pose[3];
        out[7][i] = v7 * camera.pose[4];
        out[8][i] = v7 * camera.pose[5];
        out[9][i] = v9 * camera.pose[6];
        out[10][i] = v9 * camera.pose[7];
        out[11][i] = v9 * camera.pose[8];
        out[12][i] = v5;
        out[13][i] = v7;
        out[14][i] = v9;
        out[15][i] = v28;
        out[16][i] = v29;
        out[17][i] = v30;
        out[18][i] = v31;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
]
};
