//! No command destroys a person's file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Project, Run};

fn run(project: &Project, line: &str) -> Run {
    project.fwc(&line.split(' ').collect::<Vec<_>>())
}

fn built_starter() -> Project {
    let project = Project::starter();
    run(&project, "build content -o a.fwb --no-cache").success();
    project
}

/// Every file under a folder, with its bytes.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path));
            found.insert(path, Vec::new());
        } else {
            found.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    found
}

fn picture(format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(2, 2).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn each_output_replaces_only_its_own_kind_or_an_empty_file_unless_forced() {
    let project = built_starter();
    let makefile = b"game: \\\n  main.o\nclean:\n".to_vec();
    for (line, name, handmade) in [
        ("build content --no-cache -o", "README.md", b"# My game".to_vec()),
        ("build content --no-cache -o b.fwb --depfile", "Makefile", makefile),
        ("codegen content --bundle c.fwb -o", "src/main.rs", b"fn main() {}".to_vec()),
        ("codegen content -o d.rs --bundle", "notes.fwb", b"mine".to_vec()),
        ("schema content -o", "my.schema.json", br#"{"title": "mine"}"#.to_vec()),
        ("texts content --locale de -o", "notes.txt", b"# To translate".to_vec()),
        ("report content --no-pictures --distance 0 -o", "index.html", b"<title>Balance report</title>".to_vec()),
        ("render a.fwb sparks --time 0.1 --size 16 -o", "art.png", picture(image::ImageFormat::Png)),
        ("render a.fwb sparks --fps 2 --size 16 -o", "art.gif", picture(image::ImageFormat::Gif)),
    ] {
        let line = format!("{line} {name}");
        project.write(name, &handmade);
        let before = files(&project.path("."));
        assert!(run(&project, &line).failure(2).contains("--force"), "{line}");
        assert!(files(&project.path(".")) == before, "{line} wrote something");

        run(&project, &format!("{line} --force")).success();
        let written = fs::read(project.path(name)).unwrap();
        assert!(written != handmade, "{line}");
        run(&project, &line).success();
        project.write(name, "");
        run(&project, &line).success();
        assert!(fs::read(project.path(name)).unwrap() == written, "{line}");
    }
    for name in ["art.png", "art.gif"] {
        assert_eq!(image::open(project.path(name)).unwrap().width(), 16);
    }
    assert!(run(&project, "report content --no-pictures -o a.fwb").failure(2).contains("is not a report"));
}

#[test]
fn the_output_in_the_settings_is_guarded_too() {
    let project = Project::starter();
    project.write("content/fwc.ron", r#"(output: "../src/main.rs")"#);
    project.write("src/main.rs", "fn main() {}");
    for command in ["build", "watch"] {
        assert!(project.fwc(&[command, "content"]).failure(2).contains("is not a bundle"));
    }
    assert_eq!(files(&project.path("src")).into_values().collect::<Vec<_>>(), [b"fn main() {}"]);
}

#[test]
fn a_bundle_that_a_power_cut_damaged_is_replaced() {
    let project = built_starter();
    let good = fs::read(project.path("a.fwb")).unwrap();
    for damaged in [good[..100].to_vec(), vec![0; good.len()]] {
        project.write("a.fwb", damaged);
        run(&project, "build content -o a.fwb").success();
        assert!(fs::read(project.path("a.fwb")).unwrap() == good);
    }
}

#[test]
fn not_even_force_replaces_an_input_or_a_folder() {
    let project = built_starter();
    project.write("content/empty.ron", "");
    let before = files(&project.path("."));
    for (line, said) in [
        ("build content -o ./content/weapons.ron", "a source file's name"),
        ("build content -o notes.JSON", "a source file's name"),
        ("build content --no-cache --depfile content/weapons.ron", "one of the files that were read"),
        ("build content --no-cache --depfile nowhere/../content/empty.ron", "one of the files that were read"),
        ("build content --no-cache -o same.fwb --depfile ./same.fwb", "--depfile"),
        ("report content --no-pictures --distance 0 -o content/weapons.ron", "one of the files that were read"),
        ("codegen content -o content/weapons.ron --bundle b.fwb", "one of the files that were read"),
        ("codegen content -o same.fwb", "--bundle"),
        ("build content -o content", "is a folder"),
    ] {
        let error = run(&project, &format!("{line} --force")).failure(2);
        assert!(error.contains(said), "{line}: {error}");
    }
    assert!(files(&project.path(".")) == before);
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_a_link_but_never_onto_a_source_or_a_pipe() {
    let project = built_starter();
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, project.path(name)).unwrap();
    link("game/assets.fwb", "link.fwb");
    // The first time, the link leads nowhere yet.
    for _ in 0..2 {
        run(&project, "build content -o link.fwb").success();
        assert!(project.path("link.fwb").is_symlink());
        assert!(fs::read(project.path("game/assets.fwb")).unwrap() == fs::read(project.path("a.fwb")).unwrap());
    }

    let source = fs::read(project.path("content/weapons.ron")).unwrap();
    link("content/weapons.ron", "source.fwb");
    assert!(run(&project, "build content -o source.fwb").failure(2).contains("is not a bundle"));
    assert!(run(&project, "build content -o source.fwb --force").failure(2).contains("that were read"));
    assert_eq!(fs::read(project.path("content/weapons.ron")).unwrap(), source);

    link("circle.fwb", "circle.fwb");
    assert!(run(&project, "build content -o circle.fwb").failure(2).contains("cannot write"));
    assert!(project.path("circle.fwb").is_symlink());

    project.make_pipe("game/pipe");
    for command in ["build", "watch"] {
        assert!(
            project.fwc(&[command, "content", "-o", "game/pipe", "--force"]).failure(2).contains("a device or a pipe")
        );
    }
    assert!(!project.path("game/pipe").is_file() && !project.path("game/.fwc-cache").exists());
}

#[cfg(unix)]
#[test]
fn trimming_the_cache_deletes_only_its_entries() {
    let project = Project::starter();
    let names = ["cache/0123456789abcdef0123456789abcdef", "cache/0123456789abcdef0123456789abcdef.fwc-cache"];
    for name in names {
        project.write(name, "");
        fs::File::create(project.path(name)).unwrap().set_len(3 << 30).unwrap();
    }
    run(&project, "build content --cache-dir cache").success();
    assert_eq!(names.map(|name| project.path(name).exists()), [true, false]);
}

#[test]
fn an_init_that_fails_leaves_nothing_behind() {
    let project = Project::new(&[("game/.github", "a file where a folder is needed")]);
    let before = files(&project.path("."));
    assert!(run(&project, "init game").failure(2).contains("cannot write"));
    assert!(files(&project.path(".")) == before);
}

#[cfg(unix)]
#[test]
fn an_init_on_a_full_disk_can_be_run_again() {
    let project = Project::new(&[]);
    // A write past the file size limit fails as one on a full disk does, or, by default, kills.
    let init_after = |setup: &str| {
        let script = format!("{setup}; ulimit -f 64; exec \"$0\" init game");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_fwc")]).current_dir(project.path("."));
        shell.output().unwrap().status.code()
    };
    assert_eq!(init_after("trap '' XFSZ"), Some(2));
    assert!(files(&project.path(".")).is_empty());
    assert_eq!(init_after("ulimit -c 0"), None);
    assert!(!run(&project, "init game").success().contains("Kept"));
    run(&project, "build game/content --deny-warnings").success();
}

#[test]
fn a_schema_is_written_as_utf_8_even_over_one_that_powershell_saved_as_utf_16() {
    let project = Project::starter();
    for line in ["schema", "schema content"] {
        let printed = run(&project, line).success();
        let wide: Vec<_> = format!("\u{feff}{printed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        project.write("content.schema.json", wide);
        run(&project, &format!("{line} -o content.schema.json")).success();
        assert!(fs::read_to_string(project.path("content.schema.json")).unwrap() == printed);
    }
}
