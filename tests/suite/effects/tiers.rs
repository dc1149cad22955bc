//! Every way that a shader reaches a driver gives the same picture.

use std::process::Command;
use std::sync::LazyLock;

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{ArchivedShaderRecord, ArchivedSharedRecord};
use fwc_runtime::render::ShaderTier;
use fwc_tests::gpu::{Camera, Gpu, Picture, Setup, Stage};
use fwc_tests::{bundle, sample_game};
use glam::vec3;
use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

pub static SHOWCASE: LazyLock<Bundle> = LazyLock::new(|| bundle(include_str!("showcase.ron")));

/// The showcase after two seconds, with shadows and soft particles.
fn showcase(setup: &Setup) -> (ShaderTier, Picture) {
    let mut stage =
        Stage::new(&SHOWCASE, &Setup { size: [384; 2], format: wgpu::TextureFormat::Rgba8UnormSrgb, ..setup.clone() });
    stage.camera = Camera::perspective(vec3(0.0, 4.0, 8.5), vec3(0.0, 1.2, 0.0), 1.0);
    stage.play("showcase", [0.0; 3]);
    stage.run(2.0, 20);
    let sun = vec3(4.0, 8.0, 3.0);
    let (light, map) = (
        Camera::flat(sun, 5.0),
        Stage::attachment(&stage.gpu, [512; 2], Stage::DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING),
    );
    stage.cast_shadows(&light, &map);
    // The first picture leaves the solid looks' depth for the second to fade against.
    stage.picture();
    let depth = stage.depth.clone();
    let view = stage.camera.view().light(sun.into(), [1.0; 3]).scene_depth(&depth);
    let view = view.shadow_map(&map, (light.projection * light.view).to_cols_array_2d());
    (stage.renderer.shader_tier(), stage.picture_of(&view, Some(1.0)))
}

static FROM_WGSL: LazyLock<Picture> = LazyLock::new(|| {
    let (tier, picture) = showcase(&Setup { trusted: false, ..Setup::default() });
    assert_eq!(tier, ShaderTier::Wgsl);
    picture.keep("showcase");
    assert!(picture.lit().count() > 30_000);
    picture
});

#[test]
fn spirv_gives_the_picture_that_wgsl_gives() {
    let setup = Setup::default();
    let (tier, picture) = showcase(&setup);
    let is_vulkan = setup.gpu.device.adapter_info().backend == wgpu::Backend::Vulkan;
    assert_eq!(tier, if is_vulkan { ShaderTier::SpirV } else { ShaderTier::Wgsl });
    assert_eq!(picture.differences(&FROM_WGSL, 1), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn gl_takes_the_wgsl_tier_and_gives_the_same_picture() {
    let gpu = Gpu::open(wgpu::Backends::GL, wgpu::InstanceFlags::VALIDATION, wgpu::Limits::defaults());
    let (tier, picture) = showcase(&Setup::on(gpu));
    picture.keep("showcase_gl");
    assert_eq!(tier, ShaderTier::Wgsl);
    let differences = picture.differences(&FROM_WGSL, 4);
    assert!(differences < 150, "{differences} of 147,456 pixels differ");
}

/// Every shader of the showcase and the sample game.
fn shaders() -> impl Iterator<Item = (&'static ArchivedSharedRecord, &'static ArchivedShaderRecord)> {
    [&*SHOWCASE, sample_game().bundle().unwrap()]
        .into_iter()
        .map(|bundle| bundle.shared::<Effect>().unwrap())
        .flat_map(|shared| shared.shaders.iter().map(move |shader| (shared, shader)))
}

fn validated(wgsl: &str) -> (naga::Module, naga::valid::ModuleInfo) {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    (module, info)
}

#[test]
fn spirv_val_accepts_every_module() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("module.spv");
    let modules: Vec<_> = shaders()
        .flat_map(|(shared, shader)| shader.entries.iter().map(|entry| shared.spirv(*entry.spirv.as_ref()?)))
        .collect();
    assert!(modules.len() > 30);
    for module in modules {
        let bytes: Vec<_> = module.unwrap().into_iter().flat_map(u32::to_le_bytes).collect();
        std::fs::write(&path, bytes).unwrap();
        let run = Command::new("spirv-val").args(["--target-env", "vulkan1.0"]).arg(&path).output();
        let run = run.expect("this test needs spirv-val, from the package spirv-tools");
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn every_shader_translates_to_msl_and_hlsl() {
    for (shared, shader) in shaders() {
        let (module, info) = validated(&shared.wgsl(&shader.wgsl).unwrap());
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let (mut text, options, pipeline) = (String::new(), hlsl::Options::default(), hlsl::PipelineOptions::default());
        let direct3d = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
        assert_eq!(metal.entry_point_names.into_iter().map(Result::unwrap).count(), module.entry_points.len());
        assert_eq!(direct3d.entry_point_names.into_iter().map(Result::unwrap).count(), module.entry_points.len());
    }
}

#[test]
fn every_look_has_a_shader_that_translates_for_webgl() {
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let looks: Vec<_> =
        shaders().filter_map(|(shared, shader)| Some(shared.wgsl(shader.portable_wgsl.as_ref()?).unwrap())).collect();
    assert!(looks.len() > 30);
    for (module, info) in looks.iter().map(|wgsl| validated(wgsl)) {
        for entry in &module.entry_points {
            let stage =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
                .unwrap()
                .write()
                .unwrap();
        }
    }
}

/// No native backend has this rule, so drawing on GL does not show a breach of it.
#[test]
fn every_uniform_has_a_size_that_webgl_accepts() {
    for (shared, shader) in shaders() {
        let module = naga::front::wgsl::parse_str(&shared.wgsl(&shader.wgsl).unwrap()).unwrap();
        for (_, global) in module.global_variables.iter().filter(|(_, it)| it.space == naga::AddressSpace::Uniform) {
            let size = module.types[global.ty].inner.size(module.to_ctx());
            assert!(size.is_multiple_of(16), "{:?} has {size} bytes", global.name);
        }
    }
}
