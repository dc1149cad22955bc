//! `fwc render`.

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbImage};

use crate::{Project, Run};

const CONTENT: &str = r##"(
    effects: {
        "card": (
            parameters: { "tint": (default: "#ff0000"), "side": (default: 1, min: 0.01, max: 100), "glare": (default: 1, min: 0, max: 50) },
            meshes: { "card": (position: (0, 2, 0), render: (size: Parameter("side"), color: Parameter("tint"), intensity: Parameter("glare"))) },
        ),
        "pop": (emitters: { "bits": (
            burst: 30,
            spawn: (lifetime: 0.4, velocity: RandomDirection),
            render: (size: 0.1, color: "#ff0000"),
        ) }),
        "far": (emitters: { "bits": (position: (10, 0, 0), burst: 60, spawn: (position: Sphere(0.5), lifetime: 2), render: (size: 0.1, color: "#ff0000")) }),
        "near": (emitters: { "bits": (burst: 60, spawn: (position: Sphere(0.5), lifetime: 2), render: (size: 0.1, color: "#ff0000")) }),
        "stain": (meshes: { "m": (blend: Multiply, render: (size: 0.1, color: "#ff0000")) }),
        "soot": (meshes: { "m": (blend: Multiply, render: (color: [0.25, 0.25, 0.25, 1])) }),
        "haze": (meshes: { "m": (render: (color: SceneColor([0.1, 0]))) }),
        "sunk": (meshes: {
            "mark": (shape: Decal, render: (size: [1, 0.1, 1], color: "#ff0000")),
            "rock": (shape: Box, blend: Opaque, position: (1, 0, 0), render: (size: 0.3, color: "#0000ff")),
        }),
        "veil": (meshes: { "m": (duration: 1, render: (color: RoundClip([0.5, LifeRatio, 0, 0.5]))) }),
        "blink": (
            parameters: { "glow": (default: 0, min: 0, max: 1) },
            meshes: { "lamp": (render: (color: [Parameter("glow"), 0, 0])) },
            timeline: (duration: 0.75, looping: true, tracks: [Parameter(of: "glow", keys: [(time: 0, value: 0), (time: 0.75, value: 1)])]),
        ),
        "beam": (
            parameters: { "length": (default: 6, min: 0, max: 400) },
            meshes: {
                "flash": (duration: 0.2, render: (size: 9, color: RoundClip("#00ff00"))),
                "ray": (start: 0.2, duration: 1, render: (position: [3, 0, 0], size: [Parameter("length"), 0.2], color: "#ff0000")),
            },
        ),
    },
    legends: { "room": (kinds: { "wall": (symbols: "#"), "floor": (symbols: ".") }, sample: ["#."]) },
    art_packs: { "glyphs": (projection: TopDown, legends: ["room"], looks: {
        "wall": (art: Glyph(glyph: "#", color: "#000000", background: "#ff0000")),
        "floor": (art: Glyph(glyph: " ", color: "#000000", background: "#0000ff")),
    }) },
)"##;

impl Project {
    fn render(&self, words: &str) -> Run {
        self.fwc(&["render", "build/content.fwb"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
    }

    /// 64 pixels square, on black.
    fn picture(&self, words: &str) -> RgbImage {
        self.render(&format!("{words} --size 64 --no-floor --background #000000 -o out.png")).success();
        image::open(self.path("out.png")).unwrap().to_rgb8()
    }
}

/// How many pixels are mostly of one channel.
fn coloured(picture: &RgbImage, channel: usize) -> usize {
    picture.pixels().filter(|pixel| pixel[channel] > 150 && pixel[(channel + 1) % 3] < 100).count()
}

#[test]
fn an_effect_fills_the_picture_whatever_its_size() {
    let project = Project::built(CONTENT);
    for side in [1, 80] {
        let picture = project.picture(&format!("card --time 0.1 --set side={side}"));
        assert!((2000..3600).contains(&coloured(&picture, 0)), "{} pixels at {side} m", coloured(&picture, 0));
    }
}

#[test]
fn left_to_itself_it_passes_over_a_flash_and_frames_a_thin_ray_end_to_end() {
    let picture = Project::built(CONTENT).picture("beam");
    let red: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 100).map(|(x, ..)| x).collect();
    assert!((2..12).contains(red.iter().min().unwrap()) && (52..62).contains(red.iter().max().unwrap()));
}

#[test]
#[cfg(target_os = "linux")]
fn the_gl_backend_draws_what_vulkan_does() {
    let project = Project::built(CONTENT);
    let [gl, vulkan] = ["gl", "vulkan"].map(|backend| {
        let mut command = project.command(&["render", "build/content.fwb", "card", "--size", "64", "-o", "out.png"]);
        let output = command.env("WGPU_BACKEND", backend).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).to_lowercase().trim().ends_with(backend), "{output:?}");
        image::open(project.path("out.png")).unwrap().to_rgb8()
    });
    assert!(gl.iter().zip(vulkan.iter()).filter(|(a, b)| a.abs_diff(**b) > 8).count() < 200);
}

#[test]
fn flags_set_parameters_and_the_camera() {
    // The card is 16 pixels wide, and 16 to the left of the middle.
    let camera = "--time 0.1 --yaw 0 --pitch 0 --fov 90 --distance 2 --look-at 1,2,0";
    let picture = Project::built(CONTENT).picture(&format!("card {camera} --set tint=#00ff00 --bloom 0"));
    assert_eq!((coloured(&picture, 1), coloured(&picture, 0)), (256, 0));
    assert_eq!([7, 8, 23, 24].map(|x| picture[(x, 32)][1] > 150), [false, true, true, false]);
}

#[test]
fn bright_light_glows_and_turns_pale_instead_of_clipping() {
    let project = Project::built(CONTENT);
    let shot = |flags| project.picture(&format!("card --time 0.1 --zoom 0.4 --set glare=20 {flags}"));
    let (glowing, plain) = (shot("--bloom 1"), shot("--bloom 0"));
    assert!(glowing[(14, 32)][0] > 40 && plain[(14, 32)][0] == 0);
    assert!(plain[(32, 32)][0] > 250 && plain[(32, 32)][1] > 100);
}

#[test]
fn a_seed_gives_one_picture_from_either_shader_tier() {
    let project = Project::built(CONTENT);
    let [first, trusted, other] = ["pop", "pop --trusted", "pop --seed 1"].map(|words| project.picture(words));
    assert!(coloured(&first, 0) > 100);
    assert!(first.iter().zip(trusted.iter()).all(|(a, b)| a.abs_diff(*b) <= 2));
    assert_ne!(first, other);
}

#[test]
fn a_gif_plays_a_one_shot_to_its_end() {
    let project = Project::built(CONTENT);
    assert!(project.render("pop --size 48x32 --fps 10 -o pop.GIF").success().contains("48 x 32, 4 frames"));
    let file = std::io::Cursor::new(std::fs::read(project.path("pop.GIF")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.iter().map(|frame| frame.delay().numer_denom_ms()).collect::<Vec<_>>(), [(100, 1); 4]);
    assert_ne!(frames[0].buffer(), frames[3].buffer());
}

#[test]
fn a_colour_may_be_set_without_its_alpha() {
    let project = Project::built(CONTENT);
    assert_eq!(project.picture("card --set tint=0,1,0"), project.picture("card --set tint=#00ff00"));
}

#[test]
fn a_loop_is_shown_from_the_start_of_a_lap() {
    let project = Project::built(CONTENT);
    assert_eq!(project.picture("blink --sheet 3"), project.picture("blink --sheet 3 --time 1.5"));
}

#[test]
fn a_sheet_has_a_row_for_each_effect() {
    assert_eq!(Project::built(CONTENT).picture("card pop --sheet 3").dimensions(), (3 * 66 - 2, 2 * 66 - 2));
}

#[test]
fn a_pack_shows_its_sample_map() {
    let picture = Project::built(CONTENT).picture("art_packs/glyphs");
    assert!((500..760).contains(&coloured(&picture, 0)), "the glyph covers some of its cell");
    assert!((750..850).contains(&coloured(&picture, 2)));
    assert!(picture[(4, 20)][0] > 200 && picture[(48, 32)][2] > 200);
}

#[test]
fn a_moment_that_shows_nothing_is_warned_of() {
    let run = Project::built(CONTENT).render("pop --time 2 --size 16 -o out.png");
    assert_eq!(
        (run.status, run.err.lines().last()),
        (0, Some("warning: \"pop\" shows nothing at 2.00 s; it lasts 0.40 s"))
    );
}

#[test]
fn a_mistaken_call_says_what_to_change() {
    let project = Project::built(CONTENT);
    let mistakes = [
        ("crad -o out.png", r#"did you mean "card"?"#),
        ("art_packs/glyph -o out.png", r#"did you mean "glyphs"?"#),
        ("glyphs -o out.png", "art_packs/glyphs"),
        ("card -o out.jpg", "must end in .png or .gif"),
        ("card -o out.gif --sheet 4", "write it to a .png"),
        ("card -o out.png --duration 1", "--duration is for an animation"),
        ("card -o out.png --set tnit=1", r#"did you mean "tint"?"#),
        ("card -o out.png --set side=1,2", "takes 1 number"),
        ("card -o out.png --set side=500", "from 0.01 to 100"),
        ("blink -o out.png --set glow=1", r#"a track of "blink" drives the parameter "glow""#),
        ("card -o out.png --set side=nan", "expected a number"),
        ("card -o out.png --quality low", "there are none"),
        ("card -o out.png --size 5000", "from 16 to 4096"),
        ("card -o out.png --direction 0,0,0", "points nowhere"),
        ("card -o out.gif --size 4096 --duration 60", "too many"),
    ];
    for (words, advice) in mistakes {
        let error = project.render(words).failure(2);
        assert!(error.contains(advice), "{words}: {error}");
    }
    assert!(!project.path("out.png").exists());
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    let project = Project::built(CONTENT);
    let mut command = project.command(&["render", "build/content.fwb", "card", "-o", "out.png"]);
    let output = command.env("WGPU_BACKEND", "noop").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
}

#[test]
fn an_effect_far_from_its_root_is_framed_as_one_at_it() {
    let project = Project::built(CONTENT);
    let [near, far] = ["near", "far"].map(|effect| coloured(&project.picture(&format!("{effect} --time 1")), 0));
    assert!(near > 200 && near.abs_diff(far) < near / 4, "{near} and {far}");
}

#[test]
fn an_effect_that_only_darkens_is_found() {
    let project = Project::built(CONTENT);
    project.render("stain --size 64 --no-floor --background #ffffff -o out.png").success();
    assert!(coloured(&image::open(project.path("out.png")).unwrap().to_rgb8(), 0) > 2000);
}

#[test]
fn the_floor_stays_under_a_decal() {
    let project = Project::built(CONTENT);
    project.render("sunk --time 1 --size 64 --pitch 45 -o out.png").success();
    assert!(coloured(&image::open(project.path("out.png")).unwrap().to_rgb8(), 0) > 200);
}

#[test]
fn a_decal_shows_where_the_floor_is_left_out() {
    let project = Project::built(CONTENT);
    project.render("sunk --time 1 --size 64 --pitch 45 --bloom 0 --transparent -o out.png").success();
    let picture = image::open(project.path("out.png")).unwrap().to_rgba8();
    let is_red = |pixel: &&image::Rgba<u8>| pixel[0] > 150 && pixel[2] < 100 && pixel[3] == 255;
    let is_coloured = |pixel: &image::Rgba<u8>| pixel[0].max(pixel[2]) > 100;
    assert!(picture.pixels().filter(is_red).count() > 200);
    assert!(picture.pixels().all(|pixel| pixel[3] == 0 || is_coloured(pixel)), "the floor shows");
}

#[test]
fn a_transparent_picture_leaves_out_distortion_and_says_so() {
    let project = Project::built(CONTENT);
    let run = project.render("haze --time 1 --size 16 --transparent -o out.png");
    assert!(run.status == 0 && run.err.contains("cannot show that"), "{}", run.err);
    assert!(image::open(project.path("out.png")).unwrap().to_rgba8().pixels().all(|pixel| pixel[3] == 0));
}

#[test]
fn a_transparent_picture_of_a_multiply_look_darkens_and_tints_as_the_look_does() {
    let project = Project::built(CONTENT);
    for (effect, expected) in [("soot", [0, 0, 0, 191]), ("stain", [255, 0, 0, 255])] {
        project.render(&format!("{effect} --time 1 --size 16 --transparent -o out.png")).success();
        let picture = image::open(project.path("out.png")).unwrap().to_rgba8();
        assert_eq!((picture[(8, 8)].0, picture[(0, 0)][3]), (expected, 0));
    }
}

#[test]
fn a_flipbook_has_even_frames_with_straight_alpha_and_no_tone_mapping() {
    let project = Project::built(CONTENT);
    project.render("veil --size 32 --flipbook 4 --transparent --no-tone-map --bloom 0 -o out.png").success();
    let sheet = image::open(project.path("out.png")).unwrap().to_rgba8();
    assert_eq!((sheet.dimensions(), sheet[(0, 0)][3]), ((64, 64), 0));
    for (place, green) in [((16, 16), 99), ((48, 16), 165), ((16, 48), 207), ((48, 48), 240)] {
        let found = sheet[place].0;
        assert!(
            found.iter().zip([188, green, 0, 128]).all(|(found, expected)| found.abs_diff(expected) <= 3),
            "{found:?}"
        );
    }
}
