//! The cache of compiled shaders and assets.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::Project;

const CACHE: &str = "build/.fwc-cache";

fn build(project: &Project, options: &[&str]) -> Vec<u8> {
    project.fwc(&[&["build", "content"], options].concat()).success();
    fs::read(project.path("build/content.fwb")).unwrap()
}

fn entries(project: &Project, folder: &str) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let paths = fs::read_dir(project.path(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap()))).collect()
}

#[test]
fn a_second_build_uses_the_entries_of_the_first() {
    let project = Project::starter();
    let clean = build(&project, &["--no-cache"]);
    assert!(!project.path(CACHE).exists());
    assert!(build(&project, &[]) == clean);
    let first = entries(&project, CACHE);
    assert!(build(&project, &[]) == clean);
    assert!(!first.is_empty() && entries(&project, CACHE) == first);
    assert!(build(&project, &["--cache-dir", "elsewhere"]) == clean);
    assert_eq!(entries(&project, "elsewhere").len(), first.len());
}

#[test]
fn an_asset_is_cached_by_its_bytes_and_not_by_its_name() {
    let project = Project::new(&[]);
    let entries_with = |file: &str, shade: u8| {
        project.write("content/art.ron", format!(r#"(textures: {{ "dot": (file: {file:?}) }})"#));
        image::RgbaImage::from_pixel(2, 2, [shade; 4].into()).save(project.path("content").join(file)).unwrap();
        assert!(build(&project, &[]) == build(&project, &["--no-cache"]));
        entries(&project, CACHE).len()
    };
    assert_eq!([entries_with("a.png", 10), entries_with("b.png", 10), entries_with("b.png", 200)], [1, 1, 2]);
}

#[test]
fn damaged_entries_are_made_again() {
    let project = Project::starter();
    let clean = build(&project, &[]);
    let good = entries(&project, CACHE);
    let damages: [fn(&mut Vec<u8>); 3] = [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[9] ^= 1];
    for damage in damages {
        for (path, (mut bytes, _)) in good.clone() {
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        assert!(build(&project, &[]) == clean);
        assert!(good.iter().all(|(path, (bytes, _))| fs::read(path).unwrap() == *bytes));
    }
    fs::remove_dir_all(project.path(CACHE)).unwrap();
    project.write(CACHE, "a file where the folder should be");
    assert!(build(&project, &[]) == clean);
}
