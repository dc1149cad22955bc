// Generated from effects.ron by the tests, when FWC_UPDATE=1.

/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.
#[allow(unused)]
#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
#[rustfmt::skip]
pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {
use ::fwc_runtime::effects::cpu::kernel::*;
&[
Kernel::new(0x0019c0ed2a251154, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 0);
    let v6 = block.load(ATTRIBUTES + 1);
    let v7 = block.load(ATTRIBUTES + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v21 = f32::sqrt(max((v7[i] * v7[i]) + ((v5[i] * v5[i]) + (v6[i] * v6[i])), 0.0_f32));
        out[0][i] = v0[i] + (v5[i] * 0.5_f32);
        out[1][i] = v1[i] + (v6[i] * 0.5_f32);
        out[2][i] = v2[i] + (v7[i] * 0.5_f32);
        out[3][i] = 0.0_f32;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = v5[i];
        out[7][i] = v6[i];
        out[8][i] = v7[i];
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = 0.0_f32;
        out[12][i] = v21;
        out[13][i] = v21;
        out[14][i] = v21;
        out[15][i] = 1.0_f32;
        out[16][i] = 1.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(3)
}),
Kernel::new(0x0d544272799cf7b6, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 0.05_f32;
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
Kernel::new(0x109b5ff919939054, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = part.parameter(0);
    let v4 = part.parameter(1);
    let v5 = part.parameter(2);
    let v6 = part.parameter(3);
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
        out[15][i] = v3;
        out[16][i] = v4;
        out[17][i] = v5;
        out[18][i] = v6;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x127966816ba69d41, {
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
        out[3][i] = 9.0_f32;
        out[4][i] = births.matrix[3][i] * 2.0_f32;
        out[5][i] = births.matrix[4][i] * 2.0_f32;
        out[6][i] = births.matrix[5][i] * 2.0_f32;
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
Kernel::new(0x1661bee9fe0c13fe, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 0.125_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x1b5102fb2e54b06a, {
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
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x1e4606c43af54044, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 196;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i] + (births.matrix[0][i] + births.matrix[6][i]);
        out[1][i] = births.matrix[10][i] + (births.matrix[1][i] + births.matrix[7][i]);
        out[2][i] = births.matrix[11][i] + (births.matrix[2][i] + births.matrix[8][i]);
        out[3][i] = 1.0_f32;
        out[4][i] = births.matrix[6][i] * -4.0_f32;
        out[5][i] = births.matrix[7][i] * -4.0_f32;
        out[6][i] = births.matrix[8][i] * -4.0_f32;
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
        let v13 = step.dt * 0.5_f32;
        let v17 = step.position[0] + ((a0[i] + a0[i]) * v13);
        let v18 = step.position[1] + ((a1[i] + a1[i]) * v13);
        let v19 = step.position[2] + ((a2[i] + a2[i]) * v13);
        let v21 = [0.0_f32, 0.0_f32, 0.0_f32, -1000000.0_f32];
        let v31 = max((v21[2] * v21[2]) + ((v21[0] * v21[0]) + (v21[1] * v21[1])), 0.0_f32);
        let v32 = f32::sqrt(v31);
        let v35 = 1.0_f32 / max(v32, 1e-18_f32);
        let v36 = v21[0] * v35;
        let v37 = v21[1] * v35;
        let v38 = v21[2] * v35;
        let v40 = -(v21[3] * v32);
        let v48 = (v38 * (step.position[2] - v19)) + ((v36 * (step.position[0] - v17)) + (v37 * (step.position[1] - v18)));
        let v49 = v40 + v48;
        let v61 = min(max(v49 / max(v49 - v40, 1e-12_f32), 0.0_f32), 1.0_f32);
        let v65 = min(v49, 0.0_f32);
        let v69 = mix(step.position[0], v17, v61) - (v36 * v65);
        let v70 = mix(step.position[1], v18, v61) - (v37 * v65);
        let v71 = mix(step.position[2], v19, v61) - (v38 * v65);
        let v72 = v17 - v69;
        let v73 = v18 - v70;
        let v74 = v19 - v71;
        let v79 = (v38 * v74) + ((v36 * v72) + (v37 * v73));
        let v81 = (((0.0_f32 < v32) & (v40 < 0.0_f32)) & (-0.3_f32 < v49)) & (v79 < 0.0_f32);
        let v86 = (a2[i] * v38) + ((a0[i] * v36) + (a1[i] * v37));
        let v88 = max(-v86, 0.0_f32);
        let v89 = v88 * 0.5_f32;
        let v91 = 0.0_f32 < v89;
        let v92 = select(v91, v89, 0.0_f32);
        let v97 = select(v91, (v89 + v92) * ((step.dt * (1.0_f32 - v61)) * 0.5_f32), 0.0_f32);
        let v101 = a0[i] - (v36 * v86);
        let v102 = a1[i] - (v37 * v86);
        let v103 = a2[i] - (v38 * v86);
        let v115 = max(f32::sqrt(max((v103 * v103) + ((v101 * v101) + (v102 * v102)), 0.0_f32)), 1e-9_f32);
        let v118 = max(1.0_f32 - ((max(v92 - v86, 0.0_f32) * 0.2_f32) / v115), 0.0_f32);
        let v128 = select(v81, (v101 * v118) + (v36 * v92), a0[i]);
        let v129 = select(v81, (v102 * v118) + (v37 * v92), a1[i]);
        let v130 = select(v81, (v103 * v118) + (v38 * v92), a2[i]);
        let v149 = select(v81, (v69 + (v118 * (v72 - (v36 * v79)))) + (v36 * v97), v17);
        let v150 = select(v81, (v70 + (v118 * (v73 - (v37 * v79)))) + (v37 * v97), v18);
        let v151 = select(v81, (v71 + (v118 * (v74 - (v38 * v79)))) + (v38 * v97), v19);
        let v157 = max(step.position[2] - -1.0_f32, 0.0_f32);
        let v158 = v151 - -1.0_f32;
        let v163 = min(max(v157 / max(v157 - v158, 1e-9_f32), 0.0_f32), 1.0_f32);
        let v164 = mix(step.position[0], v149, v163);
        let v165 = mix(step.position[1], v150, v163);
        let v168 = v158 < 0.0_f32;
        let v171 = max(-mix(a2[i], v130, v163), 0.0_f32);
        let v173 = max(a2[i] - v130, 0.0_f32);
        let v174 = v171 * 0.5_f32;
        let v175 = 1.0_f32 - v163;
        let v176 = v173 < v174;
        let v179 = select(v176, v174 - (v173 * v175), 0.0_f32);
        let v194 = (max(v179 - v130, 0.0_f32) * 0.2_f32) / max(f32::sqrt(max((v128 * v128) + (v129 * v129), 0.0_f32)), 1e-9_f32);
        let v196 = max(1.0_f32 - v194, 0.0_f32);
        let v206 = select(v176, (v174 + v179) * ((step.dt * v175) * 0.5_f32), 0.0_f32) + -1.0_f32;
        let position = [select(v168, v164 + ((v149 - v164) * v196), v149), select(v168, v165 + ((v150 - v165) * v196), v150), select(v168, v206, v151)];
        Outcome { position, kill: false, hit: (v81 & (0.02_f32 < v88)) | (v168 & (0.02_f32 < v171)), attributes: [
            select(step.moves, select(v168, v128 * v196, v128), a0[i]),
            select(step.moves, select(v168, v129 * v196, v129), a1[i]),
            select(step.moves, select(v168, v179, v130), a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x202a6e6e9b716cf7, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 0.25_f32;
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
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x27579f118dd373c8, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 2.0_f32;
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
Kernel::new(0x2df103fc2973d968, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 0);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v10 = min(max(v5[i], -9999999.0_f32), 9999999.0_f32);
        let v11 = f32::floor(v10);
        let v16 = f32::abs(v11 + select((v10 - v11) < 0.5_f32, 0.0_f32, 1.0_f32));
        let v27 = (select(v16 < 1000000.0_f32, 0.0_f32, 1.0_f32) + 1.0_f32) + select(v16 < 100000.0_f32, 0.0_f32, 1.0_f32);
        let v35 = (v27 + select(v16 < 10000.0_f32, 0.0_f32, 1.0_f32)) + select(v16 < 1000.0_f32, 0.0_f32, 1.0_f32);
        let v43 = (v35 + select(v16 < 100.0_f32, 0.0_f32, 1.0_f32)) + select(v16 < 10.0_f32, 0.0_f32, 1.0_f32);
        let v47 = (v43 + select((v5[i] < 0.0_f32) & (0.0_f32 < v16), 1.0_f32, 0.0_f32)) * part.scale;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v47 * camera.pose[0];
        out[4][i] = v47 * camera.pose[1];
        out[5][i] = v47 * camera.pose[2];
        out[6][i] = part.scale * camera.pose[3];
        out[7][i] = part.scale * camera.pose[4];
        out[8][i] = part.scale * camera.pose[5];
        out[9][i] = v47 * camera.pose[6];
        out[10][i] = v47 * camera.pose[7];
        out[11][i] = v47 * camera.pose[8];
        out[12][i] = v47;
        out[13][i] = part.scale;
        out[14][i] = v47;
        out[15][i] = 1.0_f32;
        out[16][i] = 1.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(1)
}),
Kernel::new(0x2ec7599fb989c4cf, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x3fedf6d6d398273d, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = part.parameter(5);
    let v4 = part.parameter(6);
    let v5 = part.parameter(7);
    let v6 = part.parameter(8);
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
        out[15][i] = v3;
        out[16][i] = v4;
        out[17][i] = v5;
        out[18][i] = v6;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x4384db54e81035d2, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v3 = along[i] * 3.0_f32;
        out[0][i] = part.matrix[9] + (v3 * part.matrix[0]);
        out[1][i] = part.matrix[10] + (v3 * part.matrix[1]);
        out[2][i] = part.matrix[11] + (v3 * part.matrix[2]);
        out[3][i] = part.matrix[0];
        out[4][i] = part.matrix[1];
        out[5][i] = part.matrix[2];
        out[6][i] = part.matrix[3];
        out[7][i] = part.matrix[4];
        out[8][i] = part.matrix[5];
        out[9][i] = part.matrix[6];
        out[10][i] = part.matrix[7];
        out[11][i] = part.matrix[8];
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
Kernel::new(0x45246fdba0ba5264, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 0.1_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x4590795917379b6d, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v4 = part.parameter(0);
    let mut out = [[0.0; LANES]; 5];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 1.0_f32;
        out[4][i] = v4;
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
Kernel::new(0x48809dcd54997179, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 6.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x537d443c000535ad, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[15][i] = 0.5773503_f32;
        out[16][i] = 0.5773503_f32;
        out[17][i] = 0.5773503_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x54dbfc98d4ec9a29, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v5 = block.load(ATTRIBUTES + 0);
    let v6 = block.load(ATTRIBUTES + 1);
    let v7 = block.load(ATTRIBUTES + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v18 = part.scale * 0.5_f32;
        let v25 = f32::sqrt(max((v7[i] * v7[i]) + ((v5[i] * v5[i]) + (v6[i] * v6[i])), 0.0_f32));
        out[0][i] = v0[i] + (v5[i] * along[i]);
        out[1][i] = v1[i] + (v6[i] * along[i]);
        out[2][i] = v2[i] + (v7[i] * along[i]);
        out[3][i] = v18;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v18;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v18;
        out[12][i] = v18;
        out[13][i] = v18;
        out[14][i] = v18;
        out[15][i] = along[i];
        out[16][i] = (along[i] * v25) * 0.25_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(3)
}),
Kernel::new(0x59b24e7662afa226, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v16 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = part.matrix[0] * 4.0_f32;
        out[4][i] = part.matrix[1] * 4.0_f32;
        out[5][i] = part.matrix[2] * 4.0_f32;
        out[6][i] = part.matrix[3] * 2.0_f32;
        out[7][i] = part.matrix[4] * 2.0_f32;
        out[8][i] = part.matrix[5] * 2.0_f32;
        out[9][i] = part.matrix[6] * 4.0_f32;
        out[10][i] = part.matrix[7] * 4.0_f32;
        out[11][i] = part.matrix[8] * 4.0_f32;
        out[12][i] = v16;
        out[13][i] = part.scale * 2.0_f32;
        out[14][i] = v16;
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
Kernel::new(0x5ca4e5a4570c956a, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[15][i] = 0.01_f32;
        out[16][i] = 0.01_f32;
        out[17][i] = 0.01_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x5eede19df5f8cbe1, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 55;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v12 = block.seeds();
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v14 = v12[i] ^ 899726846_u32;
        let v19 = u32::wrapping_mul(v14 ^ (v14 >> 16_u32), 2146121005_u32);
        let v24 = u32::wrapping_mul(v19 ^ (v19 >> 15_u32), 2221713035_u32);
        let v31 = signed((v24 ^ (v24 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v33 = v31 <= 0.0_f32;
        let v40 = select(v33, 0.0_f32, exp2(log2(max(select(v33, 1.0_f32, v31), 1e-18_f32)) * 0.33333334_f32));
        let v43 = v12[i] ^ 4180789900_u32;
        let v46 = u32::wrapping_mul(v43 ^ (v43 >> 16_u32), 2146121005_u32);
        let v49 = u32::wrapping_mul(v46 ^ (v46 >> 15_u32), 2221713035_u32);
        let v55 = mix(1.0_f32, -1.0_f32, signed((v49 ^ (v49 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32);
        let v57 = v12[i] ^ 2540258373_u32;
        let v60 = u32::wrapping_mul(v57 ^ (v57 >> 16_u32), 2146121005_u32);
        let v63 = u32::wrapping_mul(v60 ^ (v60 >> 15_u32), 2221713035_u32);
        let v70 = (signed((v63 ^ (v63 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32) * 6.2831855_f32;
        let v77 = v40 * 4.0_f32;
        let v78 = (cos(v70) * f32::sqrt(max(1.0_f32 - (v55 * v55), 0.0_f32))) * v77;
        let v79 = v55 * v77;
        let v89 = births.matrix[9][i] + ((births.matrix[0][i] * v78) + (births.matrix[3][i] * v79));
        let v90 = births.matrix[10][i] + ((births.matrix[1][i] * v78) + (births.matrix[4][i] * v79));
        let v91 = births.matrix[11][i] + ((births.matrix[2][i] * v78) + (births.matrix[5][i] * v79));
        out[0][i] = v89;
        out[1][i] = v90;
        out[2][i] = v91;
        out[3][i] = 3.0_f32;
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
    let a0 = block.load(ATTRIBUTES + 0);
    let a1 = block.load(ATTRIBUTES + 1);
    let a2 = block.load(ATTRIBUTES + 2);
    block.advance(pace, [0, 1, 2], #[inline(always)] |i, step| {
        let v15 = (step.position[0] * step.position[0]) + (step.position[1] * step.position[1]);
        let v16 = (step.position[2] * step.position[2]) + v15;
        let v18 = f32::sqrt(max(v16, 0.0_f32));
        let v21 = 1.0_f32 / max(v18, 1e-18_f32);
        let v26 = 1e-8_f32 < v16;
        let v27 = select(v26, step.position[0] * v21, 0.0_f32);
        let v28 = select(v26, step.position[1] * v21, 1.0_f32);
        let v29 = select(v26, step.position[2] * v21, 0.0_f32);
        let v30 = 2.0_f32 - v18;
        let v31 = f32::abs(v30);
        let v40 = min(min(f32::sqrt(max(v31 * 20.0_f32, 0.0_f32)), 5.0_f32), v31 / max(step.dt * 2.0_f32, 0.05_f32));
        let v41 = step.dt * 20.0_f32;
        let v51 = (v40 * select(v30 < 0.0_f32, -1.0_f32, 1.0_f32)) - ((a2[i] * v29) + ((a0[i] * v27) + (a1[i] * v28)));
        let v54 = min(v41, max(v51, -v41));
        let v58 = a0[i] + (v27 * v54);
        let v59 = a1[i] + (v28 * v54);
        let v60 = a2[i] + (v29 * v54);
        let v65 = step.dt * 0.5_f32;
        let position = [step.position[0] + ((a0[i] + v58) * v65), step.position[1] + ((a1[i] + v59) * v65), step.position[2] + ((a2[i] + v60) * v65)];
        Outcome { position, kill: false, hit: false, attributes: [
            select(step.moves, v58, a0[i]),
            select(step.moves, v59, a1[i]),
            select(step.moves, v60, a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x65becc80b2fe3d85, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 1.0_f32;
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
Kernel::new(0x66f7340c6ae8aebb, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 0.25_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x68cf82b65add77ae, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 2.0_f32;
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
Kernel::new(0x6b6f26bc6048be45, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 6.0_f32;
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
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x6e18ba604b60044c, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 8.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[15][i] = 64.0_f32;
        out[16][i] = 64.0_f32;
        out[17][i] = 64.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x7092142993ccd443, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 0.25_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x743df8c446db39ab, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v14 = (part.matrix[11] * camera.view[8]) + ((part.matrix[9] * camera.view[2]) + (part.matrix[10] * camera.view[5]));
        let v21 = camera.pixel_scale[0] + (camera.pixel_scale[1] * max(-(camera.view[11] + v14), 0.0_f32));
        let v23 = part.scale == 0.0_f32;
        let v27 = select(v23, 0.0_f32, v21 / select(v23, 1.0_f32, part.scale)) * 10.0_f32;
        let v28 = part.scale * v27;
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
        out[15][i] = 1.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x760d8e08fb6e6511, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v5 = along[i] * 8.0_f32;
        let v6 = along[i] * -26.0_f32;
        let v28 = part.matrix[9] + ((v5 * part.matrix[0]) + (v6 * part.matrix[6]));
        let v29 = part.matrix[10] + ((v5 * part.matrix[1]) + (v6 * part.matrix[7]));
        let v30 = part.matrix[11] + ((v5 * part.matrix[2]) + (v6 * part.matrix[8]));
        let v39 = (v30 * camera.view[8]) + ((v28 * camera.view[2]) + (v29 * camera.view[5]));
        let v46 = camera.pixel_scale[0] + (camera.pixel_scale[1] * max(-(camera.view[11] + v39), 0.0_f32));
        let v48 = part.scale == 0.0_f32;
        let v52 = select(v48, 0.0_f32, v46 / select(v48, 1.0_f32, part.scale)) * 8.0_f32;
        let v53 = part.scale * v52;
        out[0][i] = v28;
        out[1][i] = v29;
        out[2][i] = v30;
        out[3][i] = part.matrix[0] * v52;
        out[4][i] = part.matrix[1] * v52;
        out[5][i] = part.matrix[2] * v52;
        out[6][i] = part.matrix[3] * v52;
        out[7][i] = part.matrix[4] * v52;
        out[8][i] = part.matrix[5] * v52;
        out[9][i] = part.matrix[6] * v52;
        out[10][i] = part.matrix[7] * v52;
        out[11][i] = part.matrix[8] * v52;
        out[12][i] = v53;
        out[13][i] = v53;
        out[14][i] = v53;
        out[15][i] = 1.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x7c2a6f5e4cc1099e, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        let v9 = births.burst_index[i] - 2.0_f32;
        out[0][i] = births.matrix[9][i] + (births.matrix[0][i] * v9);
        out[1][i] = births.matrix[10][i] + (births.matrix[1][i] * v9);
        out[2][i] = births.matrix[11][i] + (births.matrix[2][i] * v9);
        out[3][i] = 1.0_f32;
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
Kernel::new(0x80f632d196a8a402, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 58;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i] + (births.matrix[0][i] + births.matrix[6][i]);
        out[1][i] = births.matrix[10][i] + (births.matrix[1][i] + births.matrix[7][i]);
        out[2][i] = births.matrix[11][i] + (births.matrix[2][i] + births.matrix[8][i]);
        out[3][i] = 0.5_f32;
        out[4][i] = births.matrix[6][i] * -4.0_f32;
        out[5][i] = births.matrix[7][i] * -4.0_f32;
        out[6][i] = births.matrix[8][i] * -4.0_f32;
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
        let v13 = step.dt * 0.5_f32;
        let v17 = step.position[0] + ((a0[i] + a0[i]) * v13);
        let v18 = step.position[1] + ((a1[i] + a1[i]) * v13);
        let v19 = step.position[2] + ((a2[i] + a2[i]) * v13);
        let v21 = max(step.position[2], 0.0_f32);
        let v27 = min(max(v21 / max(v21 - v19, 1e-9_f32), 0.0_f32), 1.0_f32);
        let v28 = mix(step.position[0], v17, v27);
        let v29 = mix(step.position[1], v18, v27);
        let v32 = v19 < 0.0_f32;
        let v34 = max(-a2[i], 0.0_f32);
        let v35 = v34 * 0.5_f32;
        let v37 = 0.0_f32 < v35;
        let v38 = select(v37, v35, 0.0_f32);
        let v43 = select(v37, (v35 + v38) * ((step.dt * (1.0_f32 - v27)) * 0.5_f32), 0.0_f32);
        let v52 = max(f32::sqrt(max((a0[i] * a0[i]) + (a1[i] * a1[i]), 0.0_f32)), 1e-9_f32);
        let v55 = max(1.0_f32 - ((max(v38 - a2[i], 0.0_f32) * 0.2_f32) / v52), 0.0_f32);
        let position = [select(v32, v28 + ((v17 - v28) * v55), v17), select(v32, v29 + ((v18 - v29) * v55), v18), select(v32, v43, v19)];
        Outcome { position, kill: false, hit: v32 & (0.02_f32 < v34), attributes: [
            select(step.moves, select(v32, a0[i] * v55, a0[i]), a0[i]),
            select(step.moves, select(v32, a1[i] * v55, a1[i]), a1[i]),
            select(step.moves, select(v32, v38, a2[i]), a2[i]),] }
    })
}
}
Code::simulate::<Graphs>(3)
}),
Kernel::new(0x81b0296ef02413be, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x85132fab984eb6c5, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v6 = block.load(ATTRIBUTES + 3);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v9 = part.scale * 0.125_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v9 * camera.pose[0];
        out[4][i] = v9 * camera.pose[1];
        out[5][i] = v9 * camera.pose[2];
        out[6][i] = v9 * camera.pose[3];
        out[7][i] = v9 * camera.pose[4];
        out[8][i] = v9 * camera.pose[5];
        out[9][i] = v9 * camera.pose[6];
        out[10][i] = v9 * camera.pose[7];
        out[11][i] = v9 * camera.pose[8];
        out[12][i] = v9;
        out[13][i] = v9;
        out[14][i] = v9;
        out[15][i] = v3[i];
        out[16][i] = v4[i];
        out[17][i] = v5[i];
        out[18][i] = v6[i];
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0x8631990481f7a354, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v6 = block.distances();
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v12 = part.scale * 2.0_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = 0.0_f32;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = 0.0_f32;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = v12 * 0.8660254_f32;
        out[11][i] = v12 * 0.5_f32;
        out[12][i] = v12;
        out[13][i] = v12;
        out[14][i] = v12;
        out[15][i] = v6[i] * 0.25_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0x86f1d505a4d2ee2c, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0x8e40c3959ab359b5, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v12 = births.burst_index[i] - 2.0_f32;
        out[0][i] = births.matrix[9][i] + (births.matrix[0][i] * v12);
        out[1][i] = births.matrix[10][i] + (births.matrix[1][i] * v12);
        out[2][i] = births.matrix[11][i] + (births.matrix[2][i] * v12);
        out[3][i] = 1.0_f32;
        out[4][i] = births.matrix[3][i] * 3.0_f32;
        out[5][i] = births.matrix[4][i] * 3.0_f32;
        out[6][i] = births.matrix[5][i] * 3.0_f32;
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
Kernel::new(0x8fac5572ca301ec5, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v10 = part.scale * 2.0_f32;
        let v11 = v10 * 0.49999997_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v10;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v11;
        out[8][i] = v10 * 0.86602545_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = v10 * -0.86602545_f32;
        out[11][i] = v11;
        out[12][i] = v10;
        out[13][i] = v10;
        out[14][i] = v10;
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
Kernel::new(0x9171eedcc4e73de4, {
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
        out[3][i] = 9.0_f32;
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
Kernel::new(0x9615eca7580bb7b8, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 5.0_f32;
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
Kernel::new(0x99d98748b8455537, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = part.matrix[0] * 4.0_f32;
        out[4][i] = part.matrix[1] * 4.0_f32;
        out[5][i] = part.matrix[2] * 4.0_f32;
        out[6][i] = part.matrix[3] * 8.0_f32;
        out[7][i] = part.matrix[4] * 8.0_f32;
        out[8][i] = part.matrix[5] * 8.0_f32;
        out[9][i] = part.matrix[6];
        out[10][i] = part.matrix[7];
        out[11][i] = part.matrix[8];
        out[12][i] = part.scale * 4.0_f32;
        out[13][i] = part.scale * 8.0_f32;
        out[14][i] = part.scale;
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xa9c8aa999593c889, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v16 = part.scale * 20.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = part.matrix[0] * 20.0_f32;
        out[4][i] = part.matrix[1] * 20.0_f32;
        out[5][i] = part.matrix[2] * 20.0_f32;
        out[6][i] = part.matrix[3] * 20.0_f32;
        out[7][i] = part.matrix[4] * 20.0_f32;
        out[8][i] = part.matrix[5] * 20.0_f32;
        out[9][i] = part.matrix[6];
        out[10][i] = part.matrix[7];
        out[11][i] = part.matrix[8];
        out[12][i] = v16;
        out[13][i] = v16;
        out[14][i] = part.scale;
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xae4acfb762398243, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = block.load(ATTRIBUTES + 0);
    let v4 = block.load(ATTRIBUTES + 1);
    let v5 = block.load(ATTRIBUTES + 2);
    let v6 = block.load(ATTRIBUTES + 3);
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
        out[15][i] = v3[i];
        out[16][i] = v4[i];
        out[17][i] = v5[i];
        out[18][i] = v6[i];
    }
    out
}
}
Code::draw::<Graph>(4)
}),
Kernel::new(0xb65eaa6fc9c712ec, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v13 = part.parameter(0);
    let v14 = part.parameter(1);
    let v15 = part.parameter(2);
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        let v20 = (births.matrix[6][i] * v15) + ((births.matrix[0][i] * v13) + (births.matrix[3][i] * v14));
        let v25 = (births.matrix[7][i] * v15) + ((births.matrix[1][i] * v13) + (births.matrix[4][i] * v14));
        let v30 = (births.matrix[8][i] * v15) + ((births.matrix[2][i] * v13) + (births.matrix[5][i] * v14));
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 1.0_f32;
        out[4][i] = v20;
        out[5][i] = v25;
        out[6][i] = v30;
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
Kernel::new(0xba2e88f7b83d0f66, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 4];
    for i in 0..LANES {
        let v12 = births.burst_count[i] - 1.0_f32;
        let v13 = v12 == 0.0_f32;
        let v16 = select(v13, 0.0_f32, (births.burst_index[i] * 4.0_f32) / select(v13, 1.0_f32, v12));
        let v18 = v16 - 2.0_f32;
        out[0][i] = births.matrix[9][i] + (births.matrix[0][i] * v18);
        out[1][i] = births.matrix[10][i] + (births.matrix[1][i] * v18);
        out[2][i] = births.matrix[11][i] + (births.matrix[2][i] * v18);
        out[3][i] = 1.0_f32;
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
Kernel::new(0xbbab5770b4216d45, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 0;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let v34 = block.seeds();
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v21 = u32::wrapping_mul(f32::to_bits(part.table(37_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v27 = u32::wrapping_mul(f32::to_bits(part.table(38_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v33 = u32::wrapping_mul(f32::to_bits(part.table(39_u32) + 12582912.0_f32) & 4194303_u32, 12_u32);
        let v36 = v34[i] ^ 521252571_u32;
        let v41 = u32::wrapping_mul(v36 ^ (v36 >> 16_u32), 2146121005_u32);
        let v46 = u32::wrapping_mul(v41 ^ (v41 >> 15_u32), 2221713035_u32);
        let v54 = max(signed((v46 ^ (v46 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32, 0.0_f32);
        let v55 = f32::sqrt(v54);
        let v57 = v34[i] ^ 3175688340_u32;
        let v60 = u32::wrapping_mul(v57 ^ (v57 >> 16_u32), 2146121005_u32);
        let v63 = u32::wrapping_mul(v60 ^ (v60 >> 15_u32), 2221713035_u32);
        let v68 = signed((v63 ^ (v63 >> 16_u32)) >> 8_u32) * 5.9604645e-8_f32;
        let v87 = mix(part.table(u32::wrapping_add(v27, 1_u32)), part.table(u32::wrapping_add(v33, 1_u32)), v68);
        let v88 = mix(part.table(u32::wrapping_add(v27, 2_u32)), part.table(u32::wrapping_add(v33, 2_u32)), v68);
        let v89 = mix(part.table(v21), mix(part.table(v27), part.table(v33), v68), v55);
        let v90 = mix(part.table(u32::wrapping_add(v21, 1_u32)), v87, v55);
        let v91 = mix(part.table(u32::wrapping_add(v21, 2_u32)), v88, v55);
        let v119 = mix(part.table(u32::wrapping_add(v27, 8_u32)), part.table(u32::wrapping_add(v33, 8_u32)), v68);
        let v120 = mix(part.table(u32::wrapping_add(v27, 9_u32)), part.table(u32::wrapping_add(v33, 9_u32)), v68);
        let v121 = mix(part.table(u32::wrapping_add(v27, 10_u32)), part.table(u32::wrapping_add(v33, 10_u32)), v68);
        let v122 = mix(part.table(u32::wrapping_add(v27, 11_u32)), part.table(u32::wrapping_add(v33, 11_u32)), v68);
        let v141 = mix(part.table(u32::wrapping_add(v27, 6_u32)), part.table(u32::wrapping_add(v33, 6_u32)), v68);
        let v142 = mix(part.table(u32::wrapping_add(v27, 7_u32)), part.table(u32::wrapping_add(v33, 7_u32)), v68);
        let v149 = (births.matrix[6][i] * v91) + ((births.matrix[0][i] * v89) + (births.matrix[3][i] * v90));
        let v154 = (births.matrix[7][i] * v91) + ((births.matrix[1][i] * v89) + (births.matrix[4][i] * v90));
        let v159 = (births.matrix[8][i] * v91) + ((births.matrix[2][i] * v89) + (births.matrix[5][i] * v90));
        let v164 = mix(part.table(u32::wrapping_add(v21, 8_u32)), v119, v55) * mix(part.table(u32::wrapping_add(v21, 6_u32)), v141, v55);
        let v165 = mix(part.table(u32::wrapping_add(v21, 9_u32)), v120, v55) * mix(part.table(u32::wrapping_add(v21, 7_u32)), v142, v55);
        out[0][i] = births.matrix[9][i] + v149;
        out[1][i] = births.matrix[10][i] + v154;
        out[2][i] = births.matrix[11][i] + v159;
        out[3][i] = 0.1_f32;
        out[4][i] = v164;
        out[5][i] = v165;
        out[6][i] = mix(part.table(u32::wrapping_add(v21, 10_u32)), v121, v55);
        out[7][i] = mix(part.table(u32::wrapping_add(v21, 11_u32)), v122, v55);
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
Kernel::new(0xbdb8d5cb4a9492c6, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v2 = block.ids();
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        out[0][i] = v2[i] - 2.0_f32;
        out[1][i] = 0.0_f32;
        out[2][i] = 0.0_f32;
        out[3][i] = part.scale;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = part.scale;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = part.scale;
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
Kernel::new(0xc7011cfee5569399, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 10;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 7];
    for i in 0..LANES {
        out[0][i] = births.matrix[9][i] + (births.matrix[0][i] * -2.0_f32);
        out[1][i] = births.matrix[10][i] + (births.matrix[1][i] * -2.0_f32);
        out[2][i] = births.matrix[11][i] + (births.matrix[2][i] * -2.0_f32);
        out[3][i] = 2.0_f32;
        out[4][i] = births.matrix[0][i] * 4.0_f32;
        out[5][i] = births.matrix[1][i] * 4.0_f32;
        out[6][i] = births.matrix[2][i] * 4.0_f32;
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
Kernel::new(0xc9b9aa4e8d854c7f, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 4.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0xcb507847f92ffab3, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v8 = part.scale * -4.0_f32;
        let v9 = part.scale * 4.0_f32;
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = v8;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = v9;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = v9;
        out[12][i] = v8;
        out[13][i] = v9;
        out[14][i] = v9;
        out[15][i] = 1.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 0.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xdaa3372c2434a1fb, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v2 = part.parameter(0);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = v2 * part.scale;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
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
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xe3f607603775b3c1, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 8.0_f32;
        let v37 = v6 * ((camera.pose[0] * 0.9396926_f32) + (camera.pose[3] * 0.34202012_f32));
        let v38 = v6 * ((camera.pose[1] * 0.9396926_f32) + (camera.pose[4] * 0.34202012_f32));
        let v39 = v6 * ((camera.pose[2] * 0.9396926_f32) + (camera.pose[5] * 0.34202012_f32));
        let v40 = v6 * ((camera.pose[0] * -0.34202012_f32) + (camera.pose[3] * 0.9396926_f32));
        let v41 = v6 * ((camera.pose[1] * -0.34202012_f32) + (camera.pose[4] * 0.9396926_f32));
        let v42 = v6 * ((camera.pose[2] * -0.34202012_f32) + (camera.pose[5] * 0.9396926_f32));
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v37;
        out[4][i] = v38;
        out[5][i] = v39;
        out[6][i] = v40;
        out[7][i] = v41;
        out[8][i] = v42;
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0xef47f1782bf14e7e, {
struct Graphs;
impl Simulate for Graphs {
const COST: usize = 7;
#[inline(always)]
fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
    let mut out = [[0.0; LANES]; 8];
    for i in 0..LANES {
        let v6 = part.sample(0, 0.75_f32, 0.25_f32);
        out[0][i] = births.matrix[9][i];
        out[1][i] = births.matrix[10][i];
        out[2][i] = births.matrix[11][i];
        out[3][i] = 1.0_f32;
        out[4][i] = v6[0];
        out[5][i] = v6[1];
        out[6][i] = v6[2];
        out[7][i] = v6[3];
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
        let v2 = part.sample_within(0, 0.5_f32, 0.5_f32, [0.0_f32, 0.0_f32, 0.5_f32, 0.5_f32]);
        let position = [v2[0] * 2.0_f32, v2[1] * 2.0_f32, v2[2] * 2.0_f32];
        Outcome { position, kill: false, hit: false, attributes: [] }
    })
}
}
Code::simulate::<Graphs>(4)
}),
Kernel::new(0xfa0fab82b2b2fae8, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v6 = part.scale * 8.0_f32;
        out[0][i] = part.matrix[9];
        out[1][i] = part.matrix[10];
        out[2][i] = part.matrix[11];
        out[3][i] = v6 * camera.pose[0];
        out[4][i] = v6 * camera.pose[1];
        out[5][i] = v6 * camera.pose[2];
        out[6][i] = v6 * camera.pose[3];
        out[7][i] = v6 * camera.pose[4];
        out[8][i] = v6 * camera.pose[5];
        out[9][i] = v6 * camera.pose[6];
        out[10][i] = v6 * camera.pose[7];
        out[11][i] = v6 * camera.pose[8];
        out[12][i] = v6;
        out[13][i] = v6;
        out[14][i] = v6;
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
Kernel::new(0xfabcf11b09e58db1, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v6 = block.distances();
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        out[0][i] = v0[i];
        out[1][i] = v1[i];
        out[2][i] = v2[i];
        out[3][i] = part.scale;
        out[4][i] = 0.0_f32;
        out[5][i] = 0.0_f32;
        out[6][i] = 0.0_f32;
        out[7][i] = part.scale;
        out[8][i] = 0.0_f32;
        out[9][i] = 0.0_f32;
        out[10][i] = 0.0_f32;
        out[11][i] = part.scale;
        out[12][i] = part.scale;
        out[13][i] = part.scale;
        out[14][i] = part.scale;
        out[15][i] = 0.5_f32;
        out[16][i] = v6[i] * 0.125_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xfd30e862f9eccaff, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let v3 = part.parameter(1);
    let v4 = part.parameter(2);
    let v5 = part.parameter(3);
    let v6 = part.parameter(4);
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
        out[15][i] = v3;
        out[16][i] = v4;
        out[17][i] = v5;
        out[18][i] = v6;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
Kernel::new(0xfe59da43f5b4bb5c, {
struct Graph;
impl Draw for Graph {
#[inline(always)]
fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
    let v0 = block.load(POSITION + 0);
    let v1 = block.load(POSITION + 1);
    let v2 = block.load(POSITION + 2);
    let mut out = [[0.0; LANES]; 19];
    for i in 0..LANES {
        let v7 = part.scale * 0.25_f32;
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
        out[15][i] = 0.0_f32;
        out[16][i] = 0.0_f32;
        out[17][i] = 1.0_f32;
        out[18][i] = 1.0_f32;
    }
    out
}
}
Code::draw::<Graph>(0)
}),
]
};
