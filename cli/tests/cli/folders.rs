//! Content folders as they really are: with links, pipes, other tools' folders and mods around them.

use std::fs;
use std::os::unix::fs::symlink;

use crate::Project;

const ITEM: &str = r#"(items: { "gem": () })"#;

fn texture(file: &str) -> String {
    format!(r#"(textures: {{ "dot": (file: "{file}") }})"#)
}

#[test]
fn exclude_stops_the_walk() {
    let project = Project::new(&[("a.ron", ITEM), ("node_modules/x/package.json", "{ \"name\": 1 }")]);
    symlink("..", project.path("node_modules/x/up")).unwrap();
    symlink("circle", project.path("node_modules/circle")).unwrap();
    symlink("gone", project.path("dangling")).unwrap();
    project.make_pipe("node_modules/pipe.ron");
    project.write("fwc.ron", r#"(exclude: ["node_modules", "dangling"])"#);
    project.fwc(&["build", ".", "--deny-warnings", "-o", "out/a.fwb", "--depfile", "out/a.d"]).success();
    assert!(!fs::read_to_string(project.path("out/a.d")).unwrap().contains("node_modules"));
}

#[test]
fn links_that_loop_or_lead_nowhere_are_named_and_change_nothing() {
    let project = Project::new(&[("content/deep/a.ron", ITEM), ("beside.ron", "not content")]);
    project.fwc(&["build", "content", "-o", "clean.fwb"]).success();
    let links = [("..", "deep/up"), ("../..", "deep/above"), ("gone", "dlc"), ("circle", "circle")];
    for (target, name) in links {
        symlink(target, project.path("content").join(name)).unwrap();
    }
    let run = project.fwc(&["build", "content", "-o", "linked.fwb"]);
    assert_eq!((run.status, run.err.matches("warning[file-not-read]").count()), (0, 4), "{}", run.err);
    assert!(links.iter().all(|(_, name)| run.err.contains(&format!("content/{name}"))), "{}", run.err);
    assert!(fs::read(project.path("clean.fwb")).unwrap() == fs::read(project.path("linked.fwb")).unwrap());
}

#[test]
fn a_pipe_in_place_of_a_file_is_an_error_and_no_hang() {
    for name in ["fwc.ron", "b.ron", "b.csv", "b.xlsx", "b.schema.json", "dot.png"] {
        let project = Project::new(&[("content/a.ron", &texture("dot.png"))]);
        project.make_pipe(&format!("content/{name}"));
        let error = project.fwc(&["build", "content"]).failure(1);
        assert!(error.contains("a pipe or a device"), "{name}: {error}");
    }
    let project = Project::built(ITEM);
    project.make_pipe("content/unrelated");
    project.fwc(&["validate", "content", "--deny-warnings"]).success();
    assert!(project.fwc(&["inspect", "content/unrelated"]).failure(2).contains("a device or a pipe"));

    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, &fs::read(project.path("build/content.fwb")).unwrap()).unwrap();
    drop(writer);
    assert!(project.command(&["inspect", "/dev/stdin"]).stdin(reader).output().unwrap().status.success());
}

#[test]
fn assets_are_found_however_the_folders_are_spelt() {
    let project = Project::new(&[
        ("game/a.ron", &texture("art/base.png")),
        ("mod/a.ron", r#"(textures: { "own": (file: "own.png"), "borrowed": (file: "../game/art/base.png") })"#),
    ]);
    project.write_picture("game/art/base.png", 10);
    project.write_picture("mod/own.png", 200);
    let absolute = project.path("mod").canonicalize().unwrap().display().to_string();
    let build = |folder: &str, folders: [&str; 2]| {
        let mut command = project.command(&["build", folders[0], folders[1], "--no-cache", "-o"]);
        let output = command.arg(project.path("out.fwb")).current_dir(project.path(folder)).output().unwrap();
        assert!(output.status.success(), "{folders:?}: {}", String::from_utf8_lossy(&output.stderr));
        fs::read(project.path("out.fwb")).unwrap()
    };
    let plain = build(".", ["game", "mod"]);
    for (folder, folders) in [
        ("game", [".", "../mod"]),
        ("mod", ["../game/", "."]),
        ("game/art", ["..", "../../mod"]),
        ("game", ["./", &absolute]),
    ] {
        assert!(build(folder, folders) == plain, "{folders:?}");
    }
    assert!(project.fwc(&["validate", "mod"]).failure(1).contains("asset-outside"));
}

#[test]
fn a_mod_inside_the_game_s_folder_patches_it() {
    let project = Project::new(&[
        ("a.ron", &texture("dot.png")),
        ("mods/hd/a.ron", r#"(textures: { "dot": (patch: true, file: "big.png") })"#),
    ]);
    project.write_picture("dot.png", 10);
    project.write_picture("mods/hd/big.png", 200);
    project.fwc(&["build", ".", "mods/hd", "--deny-warnings", "--depfile", "build/a.d"]).success();
    assert!(fs::read_to_string(project.path("build/a.d")).unwrap().contains("mods/hd/big.png"));
}

#[test]
fn an_asset_may_be_in_an_excluded_folder() {
    let project = Project::new(&[
        ("content/a.ron", &texture("art/ui/dot.png")),
        ("content/art/ui/atlas.json", "[1]"),
        ("content/fwc.ron", r#"(exclude: ["art"])"#),
    ]);
    project.write_picture("content/art/ui/dot.png", 10);
    project.fwc(&["validate", "content", "--deny-warnings"]).success();
    for (written, said) in [("Art/ui/dot.png", "asset-case"), ("art/ui/dott.png", "did you mean \"art/ui/dot.png\"")] {
        project.write("content/a.ron", texture(written));
        let error = project.fwc(&["validate", "content"]).failure(1);
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn accents_match_whether_composed_or_decomposed() {
    let forms = ["\u{e9}t\u{e9}", "e\u{301}te\u{301}"];
    let mut bundles = Vec::new();
    for (stored, written) in [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(a, b)| (forms[a], forms[b])) {
        for excluded in ["", r#""art *","#] {
            let project = Project::new(&[
                ("content/a.ron", &texture(&format!("art {written}/{written}.png"))),
                ("content/fwc.ron", &format!(r#"(exclude: [{excluded} "{written}"])"#)),
                (&format!("content/{stored}/draft.ron"), "not content"),
            ]);
            project.write_picture(&format!("content/art {stored}/{stored}.png"), 10);
            project.fwc(&["build", "content", "--deny-warnings"]).success();
            bundles.push(fs::read(project.path("build/content.fwb")).unwrap());
        }
    }
    assert!(bundles.iter().all(|bundle| *bundle == bundles[0]));
}
