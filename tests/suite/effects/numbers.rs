//! Numbers are data: effects that differ only in them have the same shaders and kernels.

use std::path::{Path, PathBuf};

use fwc_compiler::{Compiler, Memory};
use fwc_runtime::effects::{Effect, Pose, World};
use fwc_tests::gpu::{Setup, Stage};
use fwc_tests::number_edits::{campfires, code_of, numbers_in, random_edit, scaled, shader_count};
use fwc_tests::{built, get, repository};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn copy_files(folder: &Path, memory: &Memory) {
    for entry in std::fs::read_dir(repository("").join(folder)).unwrap().map(Result::unwrap) {
        let path = folder.join(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            copy_files(&path, memory);
        } else {
            memory.insert(path, std::fs::read(entry.path()).unwrap());
        }
    }
}

/// A one-sided mesh that may now be mirrored is culled by its shader, so only its kernel must stay.
#[track_caller]
fn assert_same_code(before: &Bundle, after: &Bundle, edit: &str) {
    for (old, new) in before.all::<Effect>().zip(after.all::<Effect>()) {
        let sides = |effect: &Effect| effect.unpack().looks().map(|look| look.two_sided).collect::<Vec<_>>();
        let emitters = old.emitters().len();
        for (index, (old_code, new_code)) in code_of(&old).into_iter().zip(code_of(&new)).enumerate() {
            let is_mirrored = || index.checked_sub(emitters).is_some_and(|look| sides(&old)[look] != sides(&new)[look]);
            assert_eq!(old_code.1, new_code.1, "kernel {index} of {} after {edit}", old.id());
            assert!(old_code.0 == new_code.0 || is_mirrored(), "shader {index} of {} after {edit}", old.id());
        }
    }
}

#[test]
fn random_edits_of_the_sample_keep_every_shader_and_kernel() {
    let memory = Memory::default();
    copy_files(Path::new("content/art"), &memory);
    let names = std::fs::read_dir(repository("content/effects")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut files: Vec<(PathBuf, String)> = names
        .map(|name| Path::new("content/effects").join(name))
        .map(|path| (path.clone(), std::fs::read_to_string(repository("").join(path)).unwrap()))
        .filter(|(path, _)| !path.ends_with("quality.ron"))
        .collect();
    files.sort();
    files.iter().for_each(|(path, text)| memory.insert(path, text.as_str()));
    let mut compiler = Compiler::new(["content"]).sources(memory.clone());
    let original = built(&compiler.build());

    files.iter().for_each(|(path, text)| memory.insert(path, scaled(text, 0.97)));
    let mut bundle = built(&compiler.build());
    assert_same_code(&original, &bundle, "scaling");
    assert!(original.all::<Effect>().zip(bundle.all::<Effect>()).all(|(old, new)| old.unpack() != new.unpack()));
    files.iter().for_each(|(path, text)| memory.insert(path, text.as_str()));
    bundle = built(&compiler.build());

    let (mut rng, mut kept) = (Xoshiro256PlusPlus::seed_from_u64(20), 0);
    for round in 0..4 * files.len() {
        let file = round % files.len();
        let (path, text) = &mut files[file];
        let mut new = text.clone();
        for _ in 0..5 {
            let places = numbers_in(&new);
            let index = rng.random_range(1..places.len());
            let value = random_edit(&new[places[index].clone()], &new[places[index - 1].clone()], &mut rng);
            new.replace_range(places[index].clone(), &value);
        }
        memory.insert(&*path, new.as_str());
        // Some edits put keys out of order, or a value out of range.
        match compiler.rebuild(&[&path]).bundle() {
            Some(edited) => {
                assert_same_code(&bundle, edited, &new);
                (bundle, *text, kept) = (edited.clone(), new, kept + 1);
            }
            None => {
                memory.insert(&*path, text.as_str());
                compiler.rebuild(&[&path]);
            }
        }
    }
    assert!(kept >= files.len(), "only {kept} rounds of edits built");
}

#[test]
fn edits_that_a_compiler_would_fold_keep_the_code() {
    let template = r#"(rate: RATE, BOUNDS
        spawn: (lifetime: LIFE, position: SHAPE, velocity: ConeBurst(SPEED)),
        update: (forces: [GRAVITY, Wind(k: 1 GUST)]),
        trail: (TRAIL, render: (color: 1)),
        render: (SIZE color: Multiply(COLOR, Power(LifeRatio, POWER), Ramp(KEYS))))"#;
    let choices: [(&str, &[&str]); 12] = [
        ("RATE", &["10", "9000"]),
        ("BOUNDS", &["", "bounds: 3, capacity: 100000,"]),
        ("LIFE", &["1.5", "1", "Multiply(2, 3)"]),
        ("SHAPE", &["Sphere", "Sphere(0)", "Sphere(radius: 2, center: [1, 0, 1])"]),
        ("SPEED", &["2", "0", "speed: 1, angle: 0", "speed: 3, angle: 180, axis: [1, 0, 0]"]),
        ("GRAVITY", &["Gravity", "Gravity([0, 0, 0])", "Gravity([1, 1, 1])"]),
        (" GUST", &["", ", gust: 0.5", ", air: [0, 0, 0]"]),
        ("TRAIL", &["seconds: 1, segments: 4", "seconds: 0.3, segments: 30"]),
        ("SIZE", &["size: 0.1,", "", "size: [1, 2],", "size: 0, intensity: 3,"]),
        ("COLOR", &[r##""#ff8040""##, r##""#ffffff00""##, "[0, 0, 0, 0]"]),
        ("POWER", &["1.25", "0", "0.5", "1", "2", "-1"]),
        (
            "KEYS",
            &[
                "[(0, 1), (1, 0)]",
                "[(0, 1)]",
                "[(0, 0), (1, 0)]",
                "[(0, 0), (0.5, 1, Smooth), (0.5, 2), (0.7, 2), (1, 0)]",
                "smooth: true, keys: [(0, 0), (0.2, 1), (1, 0)]",
            ],
        ),
    ];
    let variant = |changed: &str, text: &str| {
        choices.iter().fold(template.to_owned(), |emitter, &(name, texts)| {
            emitter.replace(name, if name == changed { text } else { texts[0] })
        })
    };
    let variants: Vec<_> =
        choices.iter().flat_map(|&(name, texts)| texts.iter().map(move |text| variant(name, text))).collect();
    let definitions = variants.iter().enumerate().map(|(id, it)| format!(r#""{id}": (emitters: {{ "p": {it} }}),"#));
    let bundle = effects(&definitions.collect::<String>());
    for (id, variant) in variants.iter().enumerate() {
        assert_eq!(code_of(&get(&bundle, &id.to_string())), code_of(&get(&bundle, "0")), "{variant}");
    }
}

#[test]
fn many_campfires_take_the_pipelines_and_kernels_of_one() {
    let [one, many] = [1, 21].map(|count| {
        let memory = Memory::default();
        campfires(count).into_iter().for_each(|(path, bytes)| memory.insert(path, bytes));
        Compiler::new(["content"]).sources(memory).generate_rust().build()
    });
    let kernels = |build: &fwc_compiler::Build| build.rust().unwrap().split_once("KERNELS").unwrap().1.to_owned();
    assert!(kernels(&one) == kernels(&many));
    let bytes_each = (many.bytes().unwrap().len() - one.bytes().unwrap().len()) / 20;
    assert!(bytes_each < 10_000, "each takes {bytes_each} bytes");

    let [one, many] = [&one, &many].map(built);
    assert_eq!(shader_count(&many), shader_count(&one));
    let pipelines = |bundle| Stage::new(bundle, &Setup::default()).renderer.stats().pipelines_created;
    assert_eq!(pipelines(&many), pipelines(&one));
}

/// A still, square dot.
fn colored(id: &str, color: &str) -> String {
    format!(
        r#""{id}": (timeline: (duration: 5),
            emitters: {{ "p": (burst: 1, spawn: (lifetime: 9), blend: Opaque, render: (color: {color})) }}),"#
    )
}

#[test]
fn effects_that_share_a_pipeline_draw_with_their_own_numbers() {
    // The last has more keys than a uniform buffer holds, so its numbers stay in its code.
    let keys: String = (0..256).map(|key| format!("({key}, [0, 0, {}, 1]),", key % 2)).collect();
    let ramp = format!("Ramp(t: Add(1, Multiply(Age, 0)), keys: [{keys}])");
    let colors = ["[1, 0, 0, 1]".to_owned(), "[0, 1, 0, 1]".to_owned(), format!("Multiply({ramp}, {ramp}, {ramp})")];
    let bundle =
        effects(&["a", "b", "c"].iter().zip(&colors).map(|(id, color)| colored(id, color)).collect::<String>());
    assert_eq!(code_of(&get(&bundle, "a")), code_of(&get(&bundle, "b")));
    let mut stage = Stage::new(&bundle, &Setup::default());
    let places = [("a", -2.0), ("b", 0.0), ("c", 2.0)];
    places.iter().for_each(|&(id, x)| _ = stage.play(id, [x, 0.0, 0.0]));
    stage.step(FRAME);
    let picture = stage.picture();
    assert_eq!(places.map(|(_, x)| picture.at(0.5 + x / 8.0, 0.5)), [[255, 0, 0], [0, 255, 0], [0, 0, 255]]);
}

#[test]
fn an_edited_look_plays_on_and_an_edited_simulation_starts_again() {
    let [first, recolored] = ["[1, 0, 0, 1]", "[0, 1, 0, 1], size: 3"].map(|color| effects(&colored("fx", color)));
    let longer = effects(&colored("fx", "[0, 1, 0, 1]").replace("lifetime: 9", "lifetime: 10"));
    let mut world = World::new(&first, 1);
    let instance = world.fire(first.find("fx").unwrap(), Pose::IDENTITY).unwrap();
    world.tick(0.5);
    let times = [recolored, longer].map(|bundle| {
        world.reload(&bundle);
        world.time(instance).unwrap()
    });
    assert_eq!(times, [0.5, 0.0]);
}

#[test]
fn a_value_that_numbers_decide_is_fixed_whatever_they_leave_out() {
    let noise = |octaves: &str| {
        let bundle = effects(&colored("fx", &format!("Noise(p: Age, octaves: {octaves})")));
        code_of(&get(&bundle, "fx"))
    };
    assert_eq!(noise("Select(Compare(1, 2), 2, Age)"), noise("2"));
    assert_eq!(noise("Add(2, Multiply(Age, 0))"), noise("2"));
}
