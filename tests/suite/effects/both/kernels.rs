// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x0dda302f8a9886c1, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<11>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.distances();
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v9 = f32::from_bits(numbers[2]);
    let v11 = f32::from_bits(numbers[3]);
    let v13 = f32::from_bits(numbers[4]);
    let v15 = f32::from_bits(numbers[5]);
    let v17 = f32::from_bits(numbers[6]);
    let v19 = f32::from_bits(numbers[7]);
    let v22 = f32::from_bits(numbers[8]);
    let v23 = f32::from_bits(numbers[9]);
    let v24 = f32::from_bits(numbers[10]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v14 = part.scale * v13;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = 0.0_f32;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = 0.0_f32;
        out[8][i] = 0.0_f32;
        out[9][i] = v14 * v15;
        out[10][i] = v14 * v17;
        out[11][i] = v14 * v19;
        out[12][i] = part.scale * v9;
        out[13][i] = part.scale * v11;
        out[14][i] = v14;
        out[15][i] = (v3[i] * v4) * v6;
        out[16][i] = v22;
        out[17][i] = v23;
        out[18][i] = v24;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x15a243ffc3046811, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v8 = f32::from_bits(numbers[2]);
    let v19 = f32::from_bits(numbers[3]);
    let v21 = f32::from_bits(numbers[4]);
    let v30 = f32::from_bits(numbers[5]);
    let v49 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v5 * ((camera.pose[0] * v19) + (camera.pose[3] * v21));
        out[4][i] = v5 * ((camera.pose[1] * v19) + (camera.pose[4] * v21));
        out[5][i] = v5 * ((camera.pose[2] * v19) + (camera.pose[5] * v21));
        out[6][i] = v7 * ((camera.pose[0] * v30) + (camera.pose[3] * v19));
        out[7][i] = v7 * ((camera.pose[1] * v30) + (camera.pose[4] * v19));
        out[8][i] = v7 * ((camera.pose[2] * v30) + (camera.pose[5] * v19));
        out[9][i] = v9 * camera.pose[6];
        out[10][i] = v9 * camera.pose[7];
        out[11][i] = v9 * camera.pose[8];
        out[12][i] = v5;
        out[13][i] = v7;
        out[14][i] = v9;
        out[15][i] = v49;
        out[16][i] = v49;
        out[17][i] = v49;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x1a53ccf0007a0107, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<12>();
    let v12 = f32::from_bits(numbers[5]);
    let v14 = f32::from_bits(numbers[6]);
    let v16 = f32::from_bits(numbers[7]);
    let v33 = f32::from_bits(numbers[8]);
    let v35 = f32::from_bits(numbers[9]);
    let v37 = f32::from_bits(numbers[10]);
    let v51 = f32::from_bits(numbers[11]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v19 = (births.matrix[6][i] * v16) + ((births.matrix[0][i] * v12) + (births.matrix[3][i] * v14));
        let v24 = (births.matrix[7][i] * v16) + ((births.matrix[1][i] * v12) + (births.matrix[4][i] * v14));
        let v29 = (births.matrix[8][i] * v16) + ((births.matrix[2][i] * v12) + (births.matrix[5][i] * v14));
        let v40 = (births.matrix[6][i] * v37) + ((births.matrix[0][i] * v33) + (births.matrix[3][i] * v35));
        let v45 = (births.matrix[7][i] * v37) + ((births.matrix[1][i] * v33) + (births.matrix[4][i] * v35));
        let v50 = (births.matrix[8][i] * v37) + ((births.matrix[2][i] * v33) + (births.matrix[5][i] * v35));
        out[0][i] = births.matrix[9][i] + v19;
        out[1][i] = births.matrix[10][i] + v24;
        out[2][i] = births.matrix[11][i] + v29;
        out[3][i] = v51;
        out[4][i] = v40;
        out[5][i] = v45;
        out[6][i] = v50;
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
    let numbers = part.numbers::<25>();
    let v40 = f32::from_bits(numbers[12]);
    let v54 = f32::from_bits(numbers[13]);
    let v90 = f32::from_bits(numbers[14]);
    let v108 = f32::from_bits(numbers[15]);
    let v158 = f32::from_bits(numbers[16]);
    let v160 = f32::from_bits(numbers[17]);
    let v162 = f32::from_bits(numbers[18]);
    let v166 = f32::from_bits(numbers[19]);
    let v194 = f32::from_bits(numbers[20]);
    let v196 = f32::from_bits(numbers[21]);
    let v198 = f32::from_bits(numbers[22]);
    let v224 = f32::from_bits(numbers[23]);
    let v244 = f32::from_bits(numbers[24]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v11 = step.dt * 0.5_f32;
        let v15 = step.position[0] + ((a0[i] + a0[i]) * v11);
        let v16 = step.position[1] + ((a1[i] + a1[i]) * v11);
        let v17 = step.position[2] + ((a2[i] + a2[i]) * v11);
        let v18 = [0.0_f32, 0.0_f32, 0.0_f32, -1000000.0_f32];
        let v19 = v18[0];
        let v20 = v18[1];
        let v21 = v18[2];
        let v30 = f32::sqrt(max((v21 * v21) + ((v19 * v19) + (v20 * v20)), 0.0_f32));
        let v34 = 1.0_f32 / max(v30, 1e-18_f32);
        let v35 = v19 * v34;
        let v36 = v20 * v34;
        let v37 = v21 * v34;
        let v41 = -(v18[3] * v30) - v40;
        let v49 = (v37 * (step.position[2] - v17)) + ((v35 * (step.position[0] - v15)) + (v36 * (step.position[1] - v16)));
        let v50 = v41 + v49;
        let v56 = ((0.0_f32 < v30) & (v41 < 0.0_f32)) & (v54 < v50);
        let v62 = min(max(v50 / max(v50 - v41, 1e-12_f32), 0.0_f32), 1.0_f32);
        let v66 = min(v50, 0.0_f32);
        let v70 = mix(step.position[0], v15, v62) - (v35 * v66);
        let v71 = mix(step.position[1], v16, v62) - (v36 * v66);
        let v72 = mix(step.position[2], v17, v62) - (v37 * v66);
        let v73 = v15 - v70;
        let v74 = v16 - v71;
        let v75 = v17 - v72;
        let v80 = (v37 * v75) + ((v35 * v73) + (v36 * v74));
        let v82 = v56 & (v80 < 0.0_f32);
        let v87 = (a2[i] * v37) + ((a0[i] * v35) + (a1[i] * v36));
        let v89 = max(-v87, 0.0_f32);
        let v91 = v89 * v90;
        let v93 = 0.0_f32 < v91;
        let v94 = select(v93, v91, 0.0_f32);
        let v99 = select(v93, (v91 + v94) * ((step.dt * (1.0_f32 - v62)) * 0.5_f32), 0.0_f32);
        let v103 = a0[i] - (v35 * v87);
        let v104 = a1[i] - (v36 * v87);
        let v105 = a2[i] - (v37 * v87);
        let v118 = max(f32::sqrt(max((v105 * v105) + ((v103 * v103) + (v104 * v104)), 0.0_f32)), 1e-9_f32);
        let v121 = max(1.0_f32 - ((max(v94 - v87, 0.0_f32) * v108) / v118), 0.0_f32);
        let v131 = select(v82, (v103 * v121) + (v35 * v94), a0[i]);
        let v132 = select(v82, (v104 * v121) + (v36 * v94), a1[i]);
        let v133 = select(v82, (v105 * v121) + (v37 * v94), a2[i]);
        let v152 = select(v82, (v70 + (v121 * (v73 - (v35 * v80)))) + (v35 * v99), v15);
        let v153 = select(v82, (v71 + (v121 * (v74 - (v36 * v80)))) + (v36 * v99), v16);
        let v154 = select(v82, (v72 + (v121 * (v75 - (v37 * v80)))) + (v37 * v99), v17);
        let v157 = v82 & (0.02_f32 < v89);
        let v165 = (step.position[2] * v162) + ((step.position[0] * v158) + (step.position[1] * v160));
        let v168 = max(v165 - v166, 0.0_f32);
        let v176 = max(v168 - (((v154 * v162) + ((v152 * v158) + (v153 * v160))) - v166), 1e-9_f32);
        let v179 = min(max(v168 / v176, 0.0_f32), 1.0_f32);
        let v180 = mix(step.position[0], v152, v179);
        let v181 = mix(step.position[1], v153, v179);
        let v182 = mix(step.position[2], v154, v179);
        let v187 = (v182 * v162) + ((v180 * v158) + (v181 * v160));
        let v195 = (v180 - (v187 * v158)) + v194;
        let v197 = (v181 - (v187 * v160)) + v196;
        let v199 = (v182 - (v187 * v162)) + v198;
        let v200 = v152 - v195;
        let v201 = v153 - v197;
        let v202 = v154 - v199;
        let v207 = (v202 * v162) + ((v200 * v158) + (v201 * v160));
        let v208 = v207 < 0.0_f32;
        let v213 = (a2[i] * v162) + ((a0[i] * v158) + (a1[i] * v160));
        let v218 = (v133 * v162) + ((v131 * v158) + (v132 * v160));
        let v221 = max(-mix(v213, v218, v179), 0.0_f32);
        let v223 = max(v213 - v218, 0.0_f32);
        let v225 = v221 * v224;
        let v226 = 1.0_f32 - v179;
        let v227 = v223 < v225;
        let v230 = select(v227, v225 - (v223 * v226), 0.0_f32);
        let v235 = select(v227, (v225 + v230) * ((step.dt * v226) * 0.5_f32), 0.0_f32);
        let v239 = v131 - (v218 * v158);
        let v240 = v132 - (v218 * v160);
        let v241 = v133 - (v218 * v162);
        let v253 = max(f32::sqrt(max((v241 * v241) + ((v239 * v239) + (v240 * v240)), 0.0_f32)), 1e-9_f32);
        let v256 = max(1.0_f32 - ((max(v230 - v218, 0.0_f32) * v244) / v253), 0.0_f32);
        let v266 = select(v208, (v239 * v256) + (v230 * v158), v131);
        let v267 = select(v208, (v240 * v256) + (v230 * v160), v132);
        let v268 = select(v208, (v241 * v256) + (v230 * v162), v133);
        let v287 = select(v208, (v195 + (v256 * (v200 - (v207 * v158)))) + (v235 * v158), v152);
        let v288 = select(v208, (v197 + (v256 * (v201 - (v207 * v160)))) + (v235 * v160), v153);
        let v289 = select(v208, (v199 + (v256 * (v202 - (v207 * v162)))) + (v235 * v162), v154);
        let position = [v287, v288, v289];
        Outcome { position, kill: false, hit: v157 | (v208 & (0.02_f32 < v221)), attributes: [
            select(step.moves, v266, a0[i]),
            select(step.moves, v267, a1[i]),
            select(step.moves, v268, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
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
Kernel::new(0x20361df27368be62, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<10>();
    let v0 = block.ids();
    let v1 = f32::from_bits(numbers[0]);
    let v4 = f32::from_bits(numbers[1]);
    let v6 = f32::from_bits(numbers[2]);
    let v8 = f32::from_bits(numbers[3]);
    let v10 = f32::from_bits(numbers[4]);
    let v11 = f32::from_bits(numbers[5]);
    let v13 = f32::from_bits(numbers[6]);
    let v14 = f32::from_bits(numbers[7]);
    let v15 = f32::from_bits(numbers[8]);
    let v16 = f32::from_bits(numbers[9]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = v0[i] - v1;
        out[1][i] = v10;
        out[2][i] = v11;
        out[3][i] = v5;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v7;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v9;
        out[12][i] = v5;
        out[13][i] = v7;
        out[14][i] = v9;
        out[15][i] = v13;
        out[16][i] = v14;
        out[17][i] = v15;
        out[18][i] = v16;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x2f4b9af04c363fca, {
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
    let v11 = f32::from_bits(numbers[3]);
    let v12 = f32::from_bits(numbers[4]);
    let v13 = f32::from_bits(numbers[5]);
    let v14 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v5;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v7;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v9;
        out[12][i] = v5;
        out[13][i] = v7;
        out[14][i] = v9;
        out[15][i] = v11;
        out[16][i] = v12;
        out[17][i] = v13;
        out[18][i] = v14;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x2f83803081ed280a, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v21 = f32::from_bits(numbers[0]);
    let v23 = f32::from_bits(numbers[1]);
    let v25 = f32::from_bits(numbers[2]);
    let v30 = f32::from_bits(numbers[3]);
    let v31 = f32::from_bits(numbers[4]);
    let v32 = f32::from_bits(numbers[5]);
    let v33 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v20 = f32::sqrt(max((v5[i] * v5[i]) + ((v3[i] * v3[i]) + (v4[i] * v4[i])), 0.0_f32));
        out[0][i] = v0[i] + (v3[i] * 0.5_f32);
        out[1][i] = v1[i] + (v4[i] * 0.5_f32);
        out[2][i] = v2[i] + (v5[i] * 0.5_f32);
        out[3][i] = 0.0_f32;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = v3[i] * v23;
        out[7][i] = v4[i] * v23;
        out[8][i] = v5[i] * v23;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = 0.0_f32;
        out[12][i] = v20 * v21;
        out[13][i] = v20 * v23;
        out[14][i] = v20 * v25;
        out[15][i] = v30;
        out[16][i] = v31;
        out[17][i] = v32;
        out[18][i] = v33;
    }
    out
}
}
Code::draw::<Graph>(3)
}),
Kernel::new(0x32fea8d9108ef577, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v8 = f32::from_bits(numbers[2]);
    let v28 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[16][i] = v28;
        out[17][i] = v28;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x3bb15f7c41b421aa, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v13 = f32::from_bits(numbers[0]);
    let v16 = f32::from_bits(numbers[1]);
    let v18 = f32::from_bits(numbers[2]);
    let v20 = f32::from_bits(numbers[3]);
    let v31 = f32::from_bits(numbers[4]);
    let v34 = f32::from_bits(numbers[5]);
    let v35 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v10 = v0[i] + (v3[i] * along[i]);
        let v11 = v1[i] + (v4[i] * along[i]);
        let v17 = part.scale * v16;
        let v19 = part.scale * v18;
        let v21 = part.scale * v20;
        let v29 = f32::sqrt(max((v5[i] * v5[i]) + ((v3[i] * v3[i]) + (v4[i] * v4[i])), 0.0_f32));
        out[0][i] = v10;
        out[1][i] = v11;
        out[2][i] = v2[i] + (v5[i] * along[i]);
        out[3][i] = v17;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v19;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v21;
        out[12][i] = v17;
        out[13][i] = v19;
        out[14][i] = v21;
        out[15][i] = along[i] * v13;
        out[16][i] = ((along[i] * v29) * v31) * v13;
        out[17][i] = v34;
        out[18][i] = v35;
    }
    out
}
}
Code::draw::<Graph>(3)
}),
Kernel::new(0x3cc8455f82693fab, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<6>();
    let v12 = part.parameter(0);
    let v13 = part.parameter(1);
    let v14 = part.parameter(2);
    let v30 = f32::from_bits(numbers[5]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v19 = (births.matrix[6][i] * v14) + ((births.matrix[0][i] * v12) + (births.matrix[3][i] * v13));
        let v24 = (births.matrix[7][i] * v14) + ((births.matrix[1][i] * v12) + (births.matrix[4][i] * v13));
        let v29 = (births.matrix[8][i] * v14) + ((births.matrix[2][i] * v12) + (births.matrix[5][i] * v13));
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
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x3dca50aff2879ca9, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<5>();
    let v26 = f32::from_bits(numbers[0]);
    let v47 = f32::from_bits(numbers[1]);
    let v48 = f32::from_bits(numbers[2]);
    let v49 = f32::from_bits(numbers[3]);
    let v50 = f32::from_bits(numbers[4]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v11 = (part.matrix[11] * camera.view[8]) + ((part.matrix[9] * camera.view[2]) + (part.matrix[10] * camera.view[5]));
        let v19 = camera.pixel_scale[0] + (camera.pixel_scale[1] * max(-(camera.view[11] + v11), 0.0_f32));
        let v21 = part.scale == 0.0_f32;
        let v28 = part.scale * (select(v21, 0.0_f32, v19 / select(v21, 1.0_f32, part.scale)) * v26);
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v28 * camera.pose[0];
        out[4][i] = v28 * camera.pose[1];
        out[5][i] = v28 * camera.pose[2];
        out[6][i] = v28 * camera.pose[3];
        out[7][i] = v28 * camera.pose[4];
        out[8][i] = v28 * camera.pose[5];
        out[9][i] = v28 * camera.pose[6];
        out[10][i] = v28 * camera.pose[7];
        out[11][i] = v28 * camera.pose[8];
        out[12][i] = v28;
        out[13][i] = v28;
        out[14][i] = v28;
        out[15][i] = v47;
        out[16][i] = v48;
        out[17][i] = v49;
        out[18][i] = v50;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x401d11991d241e92, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<8>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.distances();
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v9 = f32::from_bits(numbers[2]);
    let v11 = f32::from_bits(numbers[3]);
    let v13 = f32::from_bits(numbers[4]);
    let v16 = f32::from_bits(numbers[5]);
    let v17 = f32::from_bits(numbers[6]);
    let v18 = f32::from_bits(numbers[7]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v10 = part.scale * v9;
        let v12 = part.scale * v11;
        let v14 = part.scale * v13;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v10;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v12;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v14;
        out[12][i] = v10;
        out[13][i] = v12;
        out[14][i] = v14;
        out[15][i] = v16;
        out[16][i] = (v3[i] * v4) * v6;
        out[17][i] = v17;
        out[18][i] = v18;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x51ef95fd024ca1ad, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<9>();
    let v13 = f32::from_bits(numbers[5]);
    let v16 = f32::from_bits(numbers[6]);
    let v18 = f32::from_bits(numbers[7]);
    let v35 = f32::from_bits(numbers[8]);
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        let v14 = births.burst_index[i] - v13;
        let v21 = (births.matrix[6][i] * v18) + ((births.matrix[0][i] * v14) + (births.matrix[3][i] * v16));
        let v26 = (births.matrix[7][i] * v18) + ((births.matrix[1][i] * v14) + (births.matrix[4][i] * v16));
        let v31 = (births.matrix[8][i] * v18) + ((births.matrix[2][i] * v14) + (births.matrix[5][i] * v16));
        out[0][i] = births.matrix[9][i] + v21;
        out[1][i] = births.matrix[10][i] + v26;
        out[2][i] = births.matrix[11][i] + v31;
        out[3][i] = v35;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(0)
}),
Kernel::new(0x6865d5f1f80adf97, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<6>();
    let v3 = part.parameter(0);
    let v4 = f32::from_bits(numbers[5]);
    let mut out = [[0.0; LANES]; 5];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v4;
        out[4][i] = v3;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
    block.store(ATTRIBUTES + 0, out[4]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(1)
}),
Kernel::new(0x70ad348f21be2c4c, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<8>();
    let v3 = f32::from_bits(numbers[5]);
    let v4 = f32::from_bits(numbers[6]);
    let v10 = f32::from_bits(numbers[7]);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v5 = part.sample(0, v3, v4);
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v10;
        out[4][i] = v5[0];
        out[5][i] = v5[1];
        out[6][i] = v5[2];
        out[7][i] = v5[3];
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
    let numbers = part.numbers::<15>();
    let v0 = f32::from_bits(numbers[8]);
    let v1 = f32::from_bits(numbers[9]);
    let v2 = f32::from_bits(numbers[10]);
    let v3 = f32::from_bits(numbers[11]);
    let v4 = f32::from_bits(numbers[12]);
    let v5 = f32::from_bits(numbers[13]);
    let v10 = f32::from_bits(numbers[14]);
    block.advance(pace, [], #[inline(always)] |i, step| {
        let v6 = part.sample_within(0, v0, v1, [v2, v3, v4, v5]);
        let position = [v6[0] * v10, v6[1] * v10, v6[2] * v10];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0x73d5efb0c4da73cc, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<3>();
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v8 = f32::from_bits(numbers[2]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 0.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x787c76fd90baf6ec, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<12>();
    let v13 = f32::from_bits(numbers[5]);
    let v16 = f32::from_bits(numbers[6]);
    let v18 = f32::from_bits(numbers[7]);
    let v35 = f32::from_bits(numbers[8]);
    let v37 = f32::from_bits(numbers[9]);
    let v39 = f32::from_bits(numbers[10]);
    let v53 = f32::from_bits(numbers[11]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v14 = births.burst_index[i] - v13;
        let v21 = (births.matrix[6][i] * v18) + ((births.matrix[0][i] * v14) + (births.matrix[3][i] * v16));
        let v26 = (births.matrix[7][i] * v18) + ((births.matrix[1][i] * v14) + (births.matrix[4][i] * v16));
        let v31 = (births.matrix[8][i] * v18) + ((births.matrix[2][i] * v14) + (births.matrix[5][i] * v16));
        let v42 = (births.matrix[6][i] * v39) + ((births.matrix[0][i] * v35) + (births.matrix[3][i] * v37));
        let v47 = (births.matrix[7][i] * v39) + ((births.matrix[1][i] * v35) + (births.matrix[4][i] * v37));
        let v52 = (births.matrix[8][i] * v39) + ((births.matrix[2][i] * v35) + (births.matrix[5][i] * v37));
        out[0][i] = births.matrix[9][i] + v21;
        out[1][i] = births.matrix[10][i] + v26;
        out[2][i] = births.matrix[11][i] + v31;
        out[3][i] = v53;
        out[4][i] = v42;
        out[5][i] = v47;
        out[6][i] = v52;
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
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x834b85440d8f8def, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<13>();
    let v12 = block.seeds();
    let v82 = f32::from_bits(numbers[5]);
    let v87 = f32::from_bits(numbers[6]);
    let v89 = f32::from_bits(numbers[7]);
    let v91 = f32::from_bits(numbers[8]);
    let v93 = f32::from_bits(numbers[9]);
    let v95 = f32::from_bits(numbers[10]);
    let v97 = f32::from_bits(numbers[11]);
    let v117 = f32::from_bits(numbers[12]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v14 = v12[i] ^ 899726846_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v31 = signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v33 = v31 <= 0.0_f32;
        let v42 = select(v33, 0.0_f32, exp2(log2(max(select(v33, 1.0_f32, v31), 1e-18_f32)) * 0.33333334_f32));
        let v44 = v12[i] ^ 4180789900_u32;
        let v47 = u32::wrapping_mul(v44 ^ (v44 >> 16_u32), 2146121005_u32);
        let v50 = u32::wrapping_mul(v47 ^ (v47 >> 15_u32), 2221713035_u32);
        let v57 = (signed((v50 ^ (v50 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * -2.0_f32;
        let v58 = v57 + 1.0_f32;
        let v60 = v12[i] ^ 2540258373_u32;
        let v63 = u32::wrapping_mul(v60 ^ (v60 >> 16_u32), 2146121005_u32);
        let v66 = u32::wrapping_mul(v63 ^ (v63 >> 15_u32), 2221713035_u32);
        let v73 = (signed((v66 ^ (v66 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v79 = f32::sqrt(max(1.0_f32 - (v58 * v58), 0.0_f32));
        let v83 = v42 * v82;
        let v94 = (((cos(v73) * v79) * v83) + v87) * v93;
        let v96 = ((v58 * v83) + v89) * v95;
        let v98 = (((sin(v73) * v79) * v83) + v91) * v97;
        let v103 = (births.matrix[6][i] * v98) + ((births.matrix[0][i] * v94) + (births.matrix[3][i] * v96));
        let v108 = (births.matrix[7][i] * v98) + ((births.matrix[1][i] * v94) + (births.matrix[4][i] * v96));
        let v113 = (births.matrix[8][i] * v98) + ((births.matrix[2][i] * v94) + (births.matrix[5][i] * v96));
        out[0][i] = births.matrix[9][i] + v103;
        out[1][i] = births.matrix[10][i] + v108;
        out[2][i] = births.matrix[11][i] + v113;
        out[3][i] = v117;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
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
    let numbers = part.numbers::<19>();
    let v7 = f32::from_bits(numbers[13]);
    let v9 = f32::from_bits(numbers[14]);
    let v11 = f32::from_bits(numbers[15]);
    let v33 = f32::from_bits(numbers[16]);
    let v36 = f32::from_bits(numbers[17]);
    let v40 = f32::from_bits(numbers[18]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v8 = step.position[0] - v7;
        let v10 = step.position[1] - v9;
        let v12 = step.position[2] - v11;
        let v17 = (v12 * v12) + ((v8 * v8) + (v10 * v10));
        let v20 = f32::sqrt(max(v17, 0.0_f32));
        let v24 = 1.0_f32 / max(v20, 1e-18_f32);
        let v29 = 1e-8_f32 < v17;
        let v30 = select(v29, v8 * v24, 0.0_f32);
        let v31 = select(v29, v10 * v24, 1.0_f32);
        let v32 = select(v29, v12 * v24, 0.0_f32);
        let v34 = v33 - v20;
        let v35 = f32::abs(v34);
        let v47 = min(min(f32::sqrt(max(v35 * v36, 0.0_f32)), v40), v35 / max(step.dt * 2.0_f32, 0.05_f32));
        let v48 = step.dt * v36;
        let v58 = (v47 * select(v34 < 0.0_f32, -1.0_f32, 1.0_f32)) - ((a2[i] * v32) + ((a0[i] * v30) + (a1[i] * v31)));
        let v61 = min(v48, max(v58, -v48));
        let v65 = a0[i] + (v30 * v61);
        let v66 = a1[i] + (v31 * v61);
        let v67 = a2[i] + (v32 * v61);
        let v72 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + v65) * v72), step.position[1] + ((a1[i] + v66) * v72), step.position[2] + ((a2[i] + v67) * v72)];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v65, a0[i]),
            select(step.moves, v66, a1[i]),
            select(step.moves, v67, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x897583eb89dd2ea4, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = part.parameter(0);
    let v24 = f32::from_bits(numbers[0]);
    let v25 = f32::from_bits(numbers[1]);
    let v26 = f32::from_bits(numbers[2]);
    let v27 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = v0 * part.scale;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v5 * camera.pose[0];
        out[4][i] = v5 * camera.pose[1];
        out[5][i] = v5 * camera.pose[2];
        out[6][i] = v5 * camera.pose[3];
        out[7][i] = v5 * camera.pose[4];
        out[8][i] = v5 * camera.pose[5];
        out[9][i] = v5 * camera.pose[6];
        out[10][i] = v5 * camera.pose[7];
        out[11][i] = v5 * camera.pose[8];
        out[12][i] = v5;
        out[13][i] = v5;
        out[14][i] = v5;
        out[15][i] = v24;
        out[16][i] = v25;
        out[17][i] = v26;
        out[18][i] = v27;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x8fb747efcd7c6d93, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<3>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v20 = numbers[0] != 0;
    let v50 = f32::from_bits(numbers[1]);
    let v70 = f32::from_bits(numbers[2]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = min(max(v3[i], -9999999.0_f32), 9999999.0_f32);
        let v8 = f32::floor(v7);
        let v16 = f32::abs(v8 + select((v7 - v8) < 0.5_f32, 0.0_f32, 1.0_f32));
        let v21 = ((v3[i] < 0.0_f32) & (0.0_f32 < v16)) & v20;
        let v29 = (select(v16 < 1000000.0_f32, 0.0_f32, 1.0_f32) + 1.0_f32) + select(v16 < 100000.0_f32, 0.0_f32, 1.0_f32);
        let v37 = (v29 + select(v16 < 10000.0_f32, 0.0_f32, 1.0_f32)) + select(v16 < 1000.0_f32, 0.0_f32, 1.0_f32);
        let v45 = (v37 + select(v16 < 100.0_f32, 0.0_f32, 1.0_f32)) + select(v16 < 10.0_f32, 0.0_f32, 1.0_f32);
        let v49 = (v45 + select(v21, 1.0_f32, 0.0_f32)) * part.scale;
        let v51 = part.scale * v50;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v49 * camera.pose[0];
        out[4][i] = v49 * camera.pose[1];
        out[5][i] = v49 * camera.pose[2];
        out[6][i] = v51 * camera.pose[3];
        out[7][i] = v51 * camera.pose[4];
        out[8][i] = v51 * camera.pose[5];
        out[9][i] = v49 * camera.pose[6];
        out[10][i] = v49 * camera.pose[7];
        out[11][i] = v49 * camera.pose[8];
        out[12][i] = v49;
        out[13][i] = v51;
        out[14][i] = v49;
        out[15][i] = v70;
        out[16][i] = v70;
        out[17][i] = v70;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(1)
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
Kernel::new(0xa2644cab8624952b, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = part.parameter(0);
    let v4 = part.parameter(1);
    let v5 = part.parameter(2);
    let v6 = part.parameter(3);
    let v7 = f32::from_bits(numbers[0]);
    let v12 = f32::from_bits(numbers[1]);
    let v14 = f32::from_bits(numbers[2]);
    let v16 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = v3 * v7;
        let v9 = v4 * v7;
        let v10 = v5 * v7;
        let v13 = part.scale * v12;
        let v15 = part.scale * v14;
        let v17 = part.scale * v16;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v13 * camera.pose[0];
        out[4][i] = v13 * camera.pose[1];
        out[5][i] = v13 * camera.pose[2];
        out[6][i] = v15 * camera.pose[3];
        out[7][i] = v15 * camera.pose[4];
        out[8][i] = v15 * camera.pose[5];
        out[9][i] = v17 * camera.pose[6];
        out[10][i] = v17 * camera.pose[7];
        out[11][i] = v17 * camera.pose[8];
        out[12][i] = v13;
        out[13][i] = v15;
        out[14][i] = v17;
        out[15][i] = v8;
        out[16][i] = v9;
        out[17][i] = v10;
        out[18][i] = v6;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xa43f2138de14872f, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<16>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v8 = f32::from_bits(numbers[2]);
    let v10 = f32::from_bits(numbers[3]);
    let v12 = f32::from_bits(numbers[4]);
    let v14 = f32::from_bits(numbers[5]);
    let v16 = f32::from_bits(numbers[6]);
    let v18 = f32::from_bits(numbers[7]);
    let v20 = f32::from_bits(numbers[8]);
    let v22 = f32::from_bits(numbers[9]);
    let v24 = f32::from_bits(numbers[10]);
    let v26 = f32::from_bits(numbers[11]);
    let v28 = f32::from_bits(numbers[12]);
    let v29 = f32::from_bits(numbers[13]);
    let v30 = f32::from_bits(numbers[14]);
    let v31 = f32::from_bits(numbers[15]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v5 * v10;
        out[4][i] = v5 * v12;
        out[5][i] = v5 * v14;
        out[6][i] = v7 * v16;
        out[7][i] = v7 * v18;
        out[8][i] = v7 * v20;
        out[9][i] = v9 * v22;
        out[10][i] = v9 * v24;
        out[11][i] = v9 * v26;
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
Kernel::new(0xa5625449558057a1, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<11>();
    let v13 = f32::from_bits(numbers[5]);
    let v16 = f32::from_bits(numbers[6]);
    let v24 = f32::from_bits(numbers[7]);
    let v27 = f32::from_bits(numbers[8]);
    let v29 = f32::from_bits(numbers[9]);
    let v46 = f32::from_bits(numbers[10]);
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        let v17 = births.burst_count[i] - v16;
        let v19 = v17 == 0.0_f32;
        let v23 = select(v19, 0.0_f32, (births.burst_index[i] * v13) / select(v19, 1.0_f32, v17));
        let v25 = v23 - v24;
        let v32 = (births.matrix[6][i] * v29) + ((births.matrix[0][i] * v25) + (births.matrix[3][i] * v27));
        let v37 = (births.matrix[7][i] * v29) + ((births.matrix[1][i] * v25) + (births.matrix[4][i] * v27));
        let v42 = (births.matrix[8][i] * v29) + ((births.matrix[2][i] * v25) + (births.matrix[5][i] * v27));
        out[0][i] = births.matrix[9][i] + v32;
        out[1][i] = births.matrix[10][i] + v37;
        out[2][i] = births.matrix[11][i] + v42;
        out[3][i] = v46;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(0)
}),
Kernel::new(0xa82f5771b4a332a5, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v4 = f32::from_bits(numbers[0]);
    let v6 = f32::from_bits(numbers[1]);
    let v8 = f32::from_bits(numbers[2]);
    let v11 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = part.scale * v4;
        let v7 = part.scale * v6;
        let v9 = part.scale * v8;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v5;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v7;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v9;
        out[12][i] = v5;
        out[13][i] = v7;
        out[14][i] = v9;
        out[15][i] = v11;
        out[16][i] = v11;
        out[17][i] = v11;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xb37fc565cc6078b1, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<6>();
    let v3 = f32::from_bits(numbers[5]);
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = v3;
    }
    block.store(POSITION + 0, out[0]);
    block.store(POSITION + 1, out[1]);
    block.store(POSITION + 2, out[2]);
    block.store(LIFETIME, out[3]);
}
#[inline(always)]
fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes {
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(0)
}),
Kernel::new(0xbb6af71c3131d083, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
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
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
Kernel::new(0xbd2f77fe05ae9fbb, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<12>();
    let v12 = f32::from_bits(numbers[5]);
    let v14 = f32::from_bits(numbers[6]);
    let v16 = f32::from_bits(numbers[7]);
    let v33 = f32::from_bits(numbers[8]);
    let v35 = f32::from_bits(numbers[9]);
    let v37 = f32::from_bits(numbers[10]);
    let v51 = f32::from_bits(numbers[11]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v19 = (births.matrix[6][i] * v16) + ((births.matrix[0][i] * v12) + (births.matrix[3][i] * v14));
        let v24 = (births.matrix[7][i] * v16) + ((births.matrix[1][i] * v12) + (births.matrix[4][i] * v14));
        let v29 = (births.matrix[8][i] * v16) + ((births.matrix[2][i] * v12) + (births.matrix[5][i] * v14));
        let v40 = (births.matrix[6][i] * v37) + ((births.matrix[0][i] * v33) + (births.matrix[3][i] * v35));
        let v45 = (births.matrix[7][i] * v37) + ((births.matrix[1][i] * v33) + (births.matrix[4][i] * v35));
        let v50 = (births.matrix[8][i] * v37) + ((births.matrix[2][i] * v33) + (births.matrix[5][i] * v35));
        out[0][i] = births.matrix[9][i] + v19;
        out[1][i] = births.matrix[10][i] + v24;
        out[2][i] = births.matrix[11][i] + v29;
        out[3][i] = v51;
        out[4][i] = v40;
        out[5][i] = v45;
        out[6][i] = v50;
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
Kernel::new(0xc15f24882ea103cd, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v6 = block.load(ATTRIBUTES + 3);
    let v7 = f32::from_bits(numbers[0]);
    let v12 = f32::from_bits(numbers[1]);
    let v14 = f32::from_bits(numbers[2]);
    let v16 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = v3[i] * v7;
        let v9 = v4[i] * v7;
        let v10 = v5[i] * v7;
        let v13 = part.scale * v12;
        let v15 = part.scale * v14;
        let v17 = part.scale * v16;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v13 * camera.pose[0];
        out[4][i] = v13 * camera.pose[1];
        out[5][i] = v13 * camera.pose[2];
        out[6][i] = v15 * camera.pose[3];
        out[7][i] = v15 * camera.pose[4];
        out[8][i] = v15 * camera.pose[5];
        out[9][i] = v17 * camera.pose[6];
        out[10][i] = v17 * camera.pose[7];
        out[11][i] = v17 * camera.pose[8];
        out[12][i] = v13;
        out[13][i] = v15;
        out[14][i] = v17;
        out[15][i] = v8;
        out[16][i] = v9;
        out[17][i] = v10;
        out[18][i] = v6[i];
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0xca7a5c310a444493, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<8>();
    let v1 = f32::from_bits(numbers[0]);
    let v3 = f32::from_bits(numbers[1]);
    let v5 = f32::from_bits(numbers[2]);
    let v60 = f32::from_bits(numbers[3]);
    let v72 = f32::from_bits(numbers[4]);
    let v73 = f32::from_bits(numbers[5]);
    let v74 = f32::from_bits(numbers[6]);
    let v75 = f32::from_bits(numbers[7]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v2 = along[i] * v1;
        let v4 = along[i] * v3;
        let v6 = along[i] * v5;
        let v23 = (v6 * part.matrix[6]) + ((v2 * part.matrix[0]) + (v4 * part.matrix[3]));
        let v28 = (v6 * part.matrix[7]) + ((v2 * part.matrix[1]) + (v4 * part.matrix[4]));
        let v33 = (v6 * part.matrix[8]) + ((v2 * part.matrix[2]) + (v4 * part.matrix[5]));
        let v34 = part.matrix[9] + v23;
        let v35 = part.matrix[10] + v28;
        let v36 = part.matrix[11] + v33;
        let v45 = (v36 * camera.view[8]) + ((v34 * camera.view[2]) + (v35 * camera.view[5]));
        let v53 = camera.pixel_scale[0] + (camera.pixel_scale[1] * max(-(camera.view[11] + v45), 0.0_f32));
        let v55 = part.scale == 0.0_f32;
        let v61 = select(v55, 0.0_f32, v53 / select(v55, 1.0_f32, part.scale)) * v60;
        let v62 = part.scale * v61;
        out[0][i] = v34;
        out[1][i] = v35;
        out[2][i] = v36;
        out[3][i] = part.matrix[0] * v61;
        out[4][i] = part.matrix[1] * v61;
        out[5][i] = part.matrix[2] * v61;
        out[6][i] = part.matrix[3] * v61;
        out[7][i] = part.matrix[4] * v61;
        out[8][i] = part.matrix[5] * v61;
        out[9][i] = part.matrix[6] * v61;
        out[10][i] = part.matrix[7] * v61;
        out[11][i] = part.matrix[8] * v61;
        out[12][i] = v62;
        out[13][i] = v62;
        out[14][i] = v62;
        out[15][i] = v72;
        out[16][i] = v73;
        out[17][i] = v74;
        out[18][i] = v75;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xcc0a9ced19f457e3, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v13 = f32::from_bits(numbers[0]);
    let v15 = f32::from_bits(numbers[1]);
    let v17 = f32::from_bits(numbers[2]);
    let v28 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = part.matrix[0] * v13;
        out[4][i] = part.matrix[1] * v13;
        out[5][i] = part.matrix[2] * v13;
        out[6][i] = part.matrix[3] * v15;
        out[7][i] = part.matrix[4] * v15;
        out[8][i] = part.matrix[5] * v15;
        out[9][i] = part.matrix[6] * v17;
        out[10][i] = part.matrix[7] * v17;
        out[11][i] = part.matrix[8] * v17;
        out[12][i] = part.scale * v13;
        out[13][i] = part.scale * v15;
        out[14][i] = part.scale * v17;
        out[15][i] = v28;
        out[16][i] = v28;
        out[17][i] = v28;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xe0027145a11814e2, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<10>();
    let v1 = f32::from_bits(numbers[0]);
    let v3 = f32::from_bits(numbers[1]);
    let v5 = f32::from_bits(numbers[2]);
    let v20 = f32::from_bits(numbers[3]);
    let v22 = f32::from_bits(numbers[4]);
    let v24 = f32::from_bits(numbers[5]);
    let v53 = f32::from_bits(numbers[6]);
    let v54 = f32::from_bits(numbers[7]);
    let v55 = f32::from_bits(numbers[8]);
    let v56 = f32::from_bits(numbers[9]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v2 = along[i] * v1;
        let v4 = along[i] * v3;
        let v6 = along[i] * v5;
        let v21 = part.scale * v20;
        let v23 = part.scale * v22;
        let v25 = part.scale * v24;
        let v26 = part.matrix[0] * v20;
        let v27 = part.matrix[1] * v20;
        let v28 = part.matrix[2] * v20;
        let v29 = part.matrix[3] * v22;
        let v30 = part.matrix[4] * v22;
        let v31 = part.matrix[5] * v22;
        let v32 = part.matrix[6] * v24;
        let v39 = (v6 * part.matrix[6]) + ((v2 * part.matrix[0]) + (v4 * part.matrix[3]));
        let v44 = (v6 * part.matrix[7]) + ((v2 * part.matrix[1]) + (v4 * part.matrix[4]));
        let v49 = (v6 * part.matrix[8]) + ((v2 * part.matrix[2]) + (v4 * part.matrix[5]));
        out[0][i] = part.matrix[9] + v39;
        out[1][i] = part.matrix[10] + v44;
        out[2][i] = part.matrix[11] + v49;
        out[3][i] = v26;
        out[4][i] = v27;
        out[5][i] = v28;
        out[6][i] = v29;
        out[7][i] = v30;
        out[8][i] = v31;
        out[9][i] = v32;
        out[10][i] = part.matrix[7] * v24;
        out[11][i] = part.matrix[8] * v24;
        out[12][i] = v21;
        out[13][i] = v23;
        out[14][i] = v25;
        out[15][i] = v53;
        out[16][i] = v54;
        out[17][i] = v55;
        out[18][i] = v56;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xe59ede2db07b0ed5, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<12>();
    let v33 = block.seeds();
    let v127 = f32::from_bits(numbers[5]);
    let v131 = f32::from_bits(numbers[6]);
    let v133 = f32::from_bits(numbers[7]);
    let v135 = f32::from_bits(numbers[8]);
    let v175 = f32::from_bits(numbers[9]);
    let v177 = f32::from_bits(numbers[10]);
    let v179 = f32::from_bits(numbers[11]);
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v20 = u32::wrapping_mul(f32::to_bits(part.table(37_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v26 = u32::wrapping_mul(f32::to_bits(part.table(38_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v32 = u32::wrapping_mul(f32::to_bits(part.table(39_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v35 = v33[i] ^ 521252571_u32;
        let v40 = u32::wrapping_mul(v35 ^ (v35 >> 16_u32), 2146121005_u32);
        let v45 = u32::wrapping_mul(v40 ^ (v40 >> 15_u32), 2221713035_u32);
        let v54 = max(signed((v45 ^ (v45 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32, 0.0_f32);
        let v55 = f32::sqrt(v54);
        let v57 = v33[i] ^ 3175688340_u32;
        let v60 = u32::wrapping_mul(v57 ^ (v57 >> 16_u32), 2146121005_u32);
        let v63 = u32::wrapping_mul(v60 ^ (v60 >> 15_u32), 2221713035_u32);
        let v68 = signed((v63 ^ (v63 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v87 = mix(part.table(u32::wrapping_add(v26, 1_u32)), part.table(u32::wrapping_add(v32, 1_u32)), v68);
        let v88 = mix(part.table(u32::wrapping_add(v26, 2_u32)), part.table(u32::wrapping_add(v32, 2_u32)), v68);
        let v89 = mix(part.table(v20), mix(part.table(v26), part.table(v32), v68), v55);
        let v90 = mix(part.table(u32::wrapping_add(v20, 1_u32)), v87, v55);
        let v91 = mix(part.table(u32::wrapping_add(v20, 2_u32)), v88, v55);
        let v93 = part.table(u32::wrapping_add(v20, 8_u32));
        let v96 = part.table(u32::wrapping_add(v20, 9_u32));
        let v99 = part.table(u32::wrapping_add(v20, 10_u32));
        let v119 = mix(part.table(u32::wrapping_add(v26, 8_u32)), part.table(u32::wrapping_add(v32, 8_u32)), v68);
        let v120 = mix(part.table(u32::wrapping_add(v26, 9_u32)), part.table(u32::wrapping_add(v32, 9_u32)), v68);
        let v121 = mix(part.table(u32::wrapping_add(v26, 10_u32)), part.table(u32::wrapping_add(v32, 10_u32)), v68);
        let v122 = mix(part.table(u32::wrapping_add(v26, 11_u32)), part.table(u32::wrapping_add(v32, 11_u32)), v68);
        let v123 = mix(v93, v119, v55);
        let v124 = mix(v96, v120, v55);
        let v125 = mix(v99, v121, v55);
        let v126 = mix(part.table(u32::wrapping_add(v20, 11_u32)), v122, v55);
        let v132 = (v89 * v127) + v131;
        let v134 = (v90 * v127) + v133;
        let v136 = (v91 * v127) + v135;
        let v151 = mix(part.table(u32::wrapping_add(v26, 6_u32)), part.table(u32::wrapping_add(v32, 6_u32)), v68);
        let v152 = mix(part.table(u32::wrapping_add(v26, 7_u32)), part.table(u32::wrapping_add(v32, 7_u32)), v68);
        let v159 = (births.matrix[6][i] * v136) + ((births.matrix[0][i] * v132) + (births.matrix[3][i] * v134));
        let v164 = (births.matrix[7][i] * v136) + ((births.matrix[1][i] * v132) + (births.matrix[4][i] * v134));
        let v169 = (births.matrix[8][i] * v136) + ((births.matrix[2][i] * v132) + (births.matrix[5][i] * v134));
        out[0][i] = births.matrix[9][i] + v159;
        out[1][i] = births.matrix[10][i] + v164;
        out[2][i] = births.matrix[11][i] + v169;
        out[3][i] = v179;
        out[4][i] = v123 * mix(part.table(u32::wrapping_add(v20, 6_u32)), v151, v55);
        out[5][i] = v124 * mix(part.table(u32::wrapping_add(v20, 7_u32)), v152, v55);
        out[6][i] = v125 * v175;
        out[7][i] = v126 * v177;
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
    block.advance(pace, [], #[inline(always)] |i, step| {
        let position = [step.position[0], step.position[1], step.position[2]];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xe8b2aab320459c5e, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<7>();
    let v13 = f32::from_bits(numbers[0]);
    let v15 = f32::from_bits(numbers[1]);
    let v17 = f32::from_bits(numbers[2]);
    let v28 = f32::from_bits(numbers[3]);
    let v29 = f32::from_bits(numbers[4]);
    let v30 = f32::from_bits(numbers[5]);
    let v31 = f32::from_bits(numbers[6]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = part.matrix[0] * v13;
        out[4][i] = part.matrix[1] * v13;
        out[5][i] = part.matrix[2] * v13;
        out[6][i] = part.matrix[3] * v15;
        out[7][i] = part.matrix[4] * v15;
        out[8][i] = part.matrix[5] * v15;
        out[9][i] = part.matrix[6] * v17;
        out[10][i] = part.matrix[7] * v17;
        out[11][i] = part.matrix[8] * v17;
        out[12][i] = part.scale * v13;
        out[13][i] = part.scale * v15;
        out[14][i] = part.scale * v17;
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
Kernel::new(0xf312e3fa26f605bd, {
struct Graphs;
impl Simulate for Graphs {
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let numbers = part.numbers::<12>();
    let v12 = f32::from_bits(numbers[5]);
    let v14 = f32::from_bits(numbers[6]);
    let v16 = f32::from_bits(numbers[7]);
    let v33 = f32::from_bits(numbers[8]);
    let v35 = f32::from_bits(numbers[9]);
    let v37 = f32::from_bits(numbers[10]);
    let v51 = f32::from_bits(numbers[11]);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v19 = (births.matrix[6][i] * v16) + ((births.matrix[0][i] * v12) + (births.matrix[3][i] * v14));
        let v24 = (births.matrix[7][i] * v16) + ((births.matrix[1][i] * v12) + (births.matrix[4][i] * v14));
        let v29 = (births.matrix[8][i] * v16) + ((births.matrix[2][i] * v12) + (births.matrix[5][i] * v14));
        let v40 = (births.matrix[6][i] * v37) + ((births.matrix[0][i] * v33) + (births.matrix[3][i] * v35));
        let v45 = (births.matrix[7][i] * v37) + ((births.matrix[1][i] * v33) + (births.matrix[4][i] * v35));
        let v50 = (births.matrix[8][i] * v37) + ((births.matrix[2][i] * v33) + (births.matrix[5][i] * v35));
        out[0][i] = births.matrix[9][i] + v19;
        out[1][i] = births.matrix[10][i] + v24;
        out[2][i] = births.matrix[11][i] + v29;
        out[3][i] = v51;
        out[4][i] = v40;
        out[5][i] = v45;
        out[6][i] = v50;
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
    let numbers = part.numbers::<21>();
    let v18 = f32::from_bits(numbers[12]);
    let v20 = f32::from_bits(numbers[13]);
    let v22 = f32::from_bits(numbers[14]);
    let v26 = f32::from_bits(numbers[15]);
    let v57 = f32::from_bits(numbers[16]);
    let v59 = f32::from_bits(numbers[17]);
    let v61 = f32::from_bits(numbers[18]);
    let v79 = f32::from_bits(numbers[19]);
    let v97 = f32::from_bits(numbers[20]);
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v11 = step.dt * 0.5_f32;
        let v15 = step.position[0] + ((a0[i] + a0[i]) * v11);
        let v16 = step.position[1] + ((a1[i] + a1[i]) * v11);
        let v17 = step.position[2] + ((a2[i] + a2[i]) * v11);
        let v25 = (step.position[2] * v22) + ((step.position[0] * v18) + (step.position[1] * v20));
        let v29 = max(v25 - v26, 0.0_f32);
        let v39 = v29 / max(v29 - (((v17 * v22) + ((v15 * v18) + (v16 * v20))) - v26), 1e-9_f32);
        let v42 = min(max(v39, 0.0_f32), 1.0_f32);
        let v43 = mix(step.position[0], v15, v42);
        let v44 = mix(step.position[1], v16, v42);
        let v45 = mix(step.position[2], v17, v42);
        let v50 = (v45 * v22) + ((v43 * v18) + (v44 * v20));
        let v58 = (v43 - (v50 * v18)) + v57;
        let v60 = (v44 - (v50 * v20)) + v59;
        let v62 = (v45 - (v50 * v22)) + v61;
        let v63 = v15 - v58;
        let v64 = v16 - v60;
        let v65 = v17 - v62;
        let v70 = (v65 * v22) + ((v63 * v18) + (v64 * v20));
        let v71 = v70 < 0.0_f32;
        let v76 = (a2[i] * v22) + ((a0[i] * v18) + (a1[i] * v20));
        let v78 = max(-v76, 0.0_f32);
        let v80 = v78 * v79;
        let v82 = 0.0_f32 < v80;
        let v83 = select(v82, v80, 0.0_f32);
        let v88 = select(v82, (v80 + v83) * ((step.dt * (1.0_f32 - v42)) * 0.5_f32), 0.0_f32);
        let v92 = a0[i] - (v76 * v18);
        let v93 = a1[i] - (v76 * v20);
        let v94 = a2[i] - (v76 * v22);
        let v106 = max(f32::sqrt(max((v94 * v94) + ((v92 * v92) + (v93 * v93)), 0.0_f32)), 1e-9_f32);
        let v109 = max(1.0_f32 - ((max(v83 - v76, 0.0_f32) * v97) / v106), 0.0_f32);
        let v119 = select(v71, (v92 * v109) + (v83 * v18), a0[i]);
        let v120 = select(v71, (v93 * v109) + (v83 * v20), a1[i]);
        let v121 = select(v71, (v94 * v109) + (v83 * v22), a2[i]);
        let position = [select(v71, (v58 + (v109 * (v63 - (v70 * v18)))) + (v88 * v18), v15), select(v71, (v60 + (v109 * (v64 - (v70 * v20)))) + (v88 * v20), v16), select(v71, (v62 + (v109 * (v65 - (v70 * v22)))) + (v88 * v22), v17)];
        Outcome { position, kill: false, hit: v71 & (0.02_f32 < v78), attributes: [
            select(step.moves, v119, a0[i]),
            select(step.moves, v120, a1[i]),
            select(step.moves, v121, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0xf53ab73f445f9d98, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = part.parameter(5);
    let v4 = part.parameter(6);
    let v5 = part.parameter(7);
    let v6 = part.parameter(8);
    let v7 = f32::from_bits(numbers[0]);
    let v12 = f32::from_bits(numbers[1]);
    let v14 = f32::from_bits(numbers[2]);
    let v16 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = v3 * v7;
        let v9 = v4 * v7;
        let v10 = v5 * v7;
        let v13 = part.scale * v12;
        let v15 = part.scale * v14;
        let v17 = part.scale * v16;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v13 * camera.pose[0];
        out[4][i] = v13 * camera.pose[1];
        out[5][i] = v13 * camera.pose[2];
        out[6][i] = v15 * camera.pose[3];
        out[7][i] = v15 * camera.pose[4];
        out[8][i] = v15 * camera.pose[5];
        out[9][i] = v17 * camera.pose[6];
        out[10][i] = v17 * camera.pose[7];
        out[11][i] = v17 * camera.pose[8];
        out[12][i] = v13;
        out[13][i] = v15;
        out[14][i] = v17;
        out[15][i] = v8;
        out[16][i] = v9;
        out[17][i] = v10;
        out[18][i] = v6;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xf58c59c6f39812f3, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let numbers = part.numbers::<4>();
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = part.parameter(1);
    let v4 = part.parameter(2);
    let v5 = part.parameter(3);
    let v6 = part.parameter(4);
    let v7 = f32::from_bits(numbers[0]);
    let v12 = f32::from_bits(numbers[1]);
    let v14 = f32::from_bits(numbers[2]);
    let v16 = f32::from_bits(numbers[3]);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = v3 * v7;
        let v9 = v4 * v7;
        let v10 = v5 * v7;
        let v13 = part.scale * v12;
        let v15 = part.scale * v14;
        let v17 = part.scale * v16;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v13 * camera.pose[0];
        out[4][i] = v13 * camera.pose[1];
        out[5][i] = v13 * camera.pose[2];
        out[6][i] = v15 * camera.pose[3];
        out[7][i] = v15 * camera.pose[4];
        out[8][i] = v15 * camera.pose[5];
        out[9][i] = v17 * camera.pose[6];
        out[10][i] = v17 * camera.pose[7];
        out[11][i] = v17 * camera.pose[8];
        out[12][i] = v13;
        out[13][i] = v15;
        out[14][i] = v17;
        out[15][i] = v8;
        out[16][i] = v9;
        out[17][i] = v10;
        out[18][i] = v6;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
]
};
