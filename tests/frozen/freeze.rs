//! Freezes today's formats as `tests/frozen/VERSION`, unless that folder exists:
//! `cargo run -p fwc-tests --example freeze VERSION`. `docs/compatibility.md` says when.

use std::error::Error;
use std::fs;
use std::path::Path;

use fwc_compiler::{Build, Compiler};
use fwc_tests::frozen::{SAVED_AT, facts, folder, glimpses, save_files, write_bundle};
use fwc_tests::gpu::Setup;
use fwc_tests::playthrough::{Format, PARTS};
use fwc_tests::{built, repository, sample_game};

type Done = Result<(), Box<dyn Error>>;

/// Reads what kernels can read and the suite's own effects do not.
const CARRIED: &str = r#"(effects: { "carried": (emitters: { "dust": (
    rate: 60,
    spawn: (
        lifetime: 1, position: Sphere(0.5), attributes: { "tag": Random },
        velocity: AddScaled(ObjectVelocity, ObjectAngularVelocity, 0.01),
    ),
    render: (color: [Attribute("tag"), 0, 1], size: Multiply(Length(TransformPoint(View, Position)), 0.02)),
)})})
"#;

fn main() -> Done {
    let version = std::env::args().nth(1).ok_or("give the version to freeze")?.parse()?;
    let (sample, generated) = (folder(version, "sample"), folder(version, "generated"));
    fs::create_dir(folder(version, "")).map_err(|error| format!("version {version} is not frozen again: {error}"))?;

    for path in sample_game().dependencies() {
        copy(path, &sample.join("content").join(path.strip_prefix(repository("content"))?))?;
    }
    record(&sample, Compiler::new([sample.join("content")]).build())?;
    write_saves(&sample)?;

    // The sample game's kernels are too large to keep. This game has every type of table field and every instruction.
    let content = generated.join("content");
    for entry in fs::read_dir(repository("tests/suite/embedding/game"))? {
        let entry = entry?;
        copy(&entry.path(), &content.join(entry.file_name()))?;
    }
    copy(&repository("tests/suite/graphs/cpu/effects.ron"), &content.join("effects.ron"))?;
    copy(&repository("content/art/models/spike.glb"), &content.join("triangle.glb"))?;
    fs::write(content.join("carried.ron"), CARRIED)?;
    let build = Compiler::new([content]).generate_rust().build();
    fs::write(generated.join("module.rs"), build.rust().unwrap_or_default())?;
    record(&generated, build)
}

fn copy(from: &Path, to: &Path) -> Done {
    Ok(fwc_compiler::write_atomically(to, &fs::read(from)?)?)
}

fn record(game: &Path, build: Build) -> Done {
    let bundle = built(&build);
    write_bundle(game, build.bytes().unwrap_or_default())?;
    let known = facts(&bundle).into_iter().filter(|fact| !fact.ends_with(": none"));
    fs::write(game.join("facts.txt"), known.map(|fact| fact + "\n").collect::<String>())?;
    let pictures = glimpses(&bundle, &Setup::default()).into_iter().map(|it| Ok(serde_json::to_string(&it)? + "\n"));
    Ok(fs::write(game.join("pictures.jsonl"), pictures.collect::<serde_json::Result<String>>()?)?)
}

fn write_saves(game: &Path) -> Done {
    let bundle = built(sample_game());
    fs::create_dir(game.join("saves"))?;
    for part in PARTS {
        let mut session = (part.start)(&bundle);
        session.play(0..SAVED_AT);
        let has_state = !session.save(Format::Postcard).is_empty();
        for (format, file) in save_files(part).into_iter().filter(|_| has_state) {
            fs::write(game.join(file), session.save(format))?;
        }
    }
    Ok(())
}
