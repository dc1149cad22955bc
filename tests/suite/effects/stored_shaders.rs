//! What a bundle holds of its shaders.

use fwc_compiler::{Compiler, Memory};
use fwc_runtime::Platform;
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{EntryRecord, PieceRecord, ShaderRecord, SharedRecord};
use fwc_runtime::format::{Names, assemble, pack};
use fwc_runtime::render::{RenderTarget, Renderer, ShaderTier};
use fwc_tests::gpu::{Gpu, Setup, Stage};
use fwc_tests::{built, get};

use super::*;

const DOT_FIELDS: &str = "burst: 1, spawn: (lifetime: 9)";

#[test]
fn a_bundle_for_the_web_has_no_spirv_and_draws_the_same_when_trusted() {
    let [(desktop_bytes, mut desktop), (web_bytes, mut web)] = [Platform::Desktop, Platform::Web].map(|platform| {
        let memory = Memory::default();
        memory.insert("content/a.ron", format!("(effects: {{{}}})", dots(DOT_FIELDS)));
        let build = Compiler::new(["content"]).sources(memory).platform(platform).build();
        (build.bytes().unwrap().len(), Stage::new(&built(&build), &Setup::default()))
    });
    assert_eq!([&desktop, &web].map(|stage| stage.bundle.shared::<Effect>().unwrap().has_spirv()), [true, false]);
    assert!(web_bytes < desktop_bytes);
    assert_eq!(web.renderer.shader_tier(), ShaderTier::Wgsl);
    let [desktop, web] = [&mut desktop, &mut web].map(|stage| {
        stage.play("fx", [0.0; 3]);
        stage.step(FRAME);
        stage.picture()
    });
    assert_eq!((web.at(0.5, 0.5), web.differences(&desktop, 0)), ([255; 3], 0));
}

#[test]
fn text_that_shaders_share_is_stored_once() {
    let other = dots("burst: 1, spawn: (lifetime: Random(1, 2))").replace("fx", "other");
    let memory = Memory::default();
    memory.insert("content/a.ron", format!("(effects: {{{}, {other}}})", dots(DOT_FIELDS)));
    let build = Compiler::new(["content"]).sources(memory).build();
    let (bundle, line) = (built(&build), "fn is_alive(");
    let shared = bundle.shared::<Effect>().unwrap();
    let users = shared.shaders.iter().filter(|shader| shared.wgsl(&shader.wgsl).unwrap().contains(line));
    let copies = build.bytes().unwrap().windows(line.len()).filter(|&bytes| bytes == line.as_bytes());
    assert_eq!((users.count(), copies.count()), (4, 1));
}

#[test]
fn a_forged_piece_of_a_shader_is_an_error() {
    let honest = effects(&dots(DOT_FIELDS));
    let forged = |index: u32, piece: PieceRecord| {
        let shaders = honest.shared::<Effect>().unwrap().shaders.iter().map(|shader| ShaderRecord {
            id: shader.id.into(),
            wgsl: vec![index],
            portable_wgsl: shader.portable_wgsl.as_ref().map(|_| vec![index]),
            kernel: shader.kernel.as_ref().map(u64::from),
            entries: shader.entries.iter().map(|it| EntryRecord { name: it.name.to_string(), spirv: None }).collect(),
        });
        let shared = SharedRecord { shaders: shaders.collect(), pieces: vec![piece], ..Default::default() };
        let names = Names::new(["fx"].into_iter(), std::iter::empty());
        let section = pack::<Effect>(names, &[get::<Effect>(&honest, "fx").unpack()], shared);
        Bundle::open(assemble(&[&section.unwrap()]))
    };
    let error = forged(1, PieceRecord::Plain(Vec::new())).unwrap_err().to_string();
    assert!(error.contains("part of a shader is not in the bundle"), "{error}");

    let (gpu, target) = (Gpu::standard(), RenderTarget::new(wgpu::TextureFormat::Rgba8Unorm));
    for piece in [PieceRecord::Deflated(vec![0xff; 8]), PieceRecord::Plain(vec![0xff])] {
        let bundle = forged(0, piece).unwrap();
        let error = Renderer::builder(&gpu.device, &gpu.queue, &bundle, &target).build().err().unwrap().to_string();
        assert!(error.contains("a shader in the bundle is damaged"), "{error}");
    }
}

/// WGSL promises little of them. Mesa's drivers do far better, so no picture would show this.
#[test]
fn no_shader_uses_the_gpus_own_sine() {
    let bundle = built(fwc_tests::sample_game());
    let shared = bundle.shared::<Effect>().unwrap();
    let texts: Vec<_> = shared.shaders.iter().map(|shader| shared.wgsl(&shader.wgsl).unwrap()).collect();
    assert!(texts.iter().any(|text| text.contains("= sine(")));
    for text in texts {
        for (start, _) in ["sin(", "cos(", "tan("].into_iter().flat_map(|name| text.match_indices(name)) {
            let is_builtin = !text[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
            assert!(!is_builtin, "{}", &text[start..][..40]);
        }
    }
}
