use fwc_tests::{compile_files, rendered, repository};

/// Each fenced block of a page, with the words after its opening fence.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .map(|(info, code)| (info.into(), code.into()))
        .collect()
}

#[test]
fn each_example_of_content_builds_alone() {
    for page in ["README.md", "docs/content.md", "docs/missions.md"] {
        let blocks = blocks(page);
        let settings = blocks.iter().find(|(info, _)| info == "ron,settings").map_or("", |(_, code)| code);
        let examples: Vec<_> = blocks.iter().filter(|(info, _)| info == "ron").collect();
        assert!(!examples.is_empty());
        for (_, code) in examples {
            assert_eq!(
                rendered(&compile_files(&[("content/a.ron", code.as_str()), ("content/fwc.ron", settings)])),
                "",
                "{page}"
            );
        }
    }
}

#[test]
fn the_examples_of_tables_build_together() {
    let files: Vec<_> = blocks("docs/tables.md")
        .into_iter()
        .map(|(info, code)| (format!("content/{}", info.split_once(",file=").unwrap().1), code))
        .collect();
    let build = compile_files(&files.iter().map(|(path, code)| (path.as_str(), code)).collect::<Vec<_>>());
    assert_eq!(rendered(&build), "");
    assert_eq!(build.kinds().collect::<Vec<_>>(), [("items", 2), ("spells", 3), ("vehicles", 4)]);
}

#[test]
fn the_examples_of_sheets_build_together() {
    let examples = blocks("docs/sheets.md").into_iter();
    let files: Vec<_> =
        examples.filter_map(|(info, code)| Some((format!("content/{}", info.split_once(",file=")?.1), code))).collect();
    let build = compile_files(&files.iter().map(|(path, code)| (path.as_str(), code)).collect::<Vec<_>>());
    assert_eq!(rendered(&build), "");
    assert_eq!(build.kinds().collect::<Vec<_>>(), [("damage_types", 1), ("weapons", 3)]);
}

fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    headings.map(|heading| heading.to_lowercase().chars().filter(kept).collect::<String>().replace(' ', "-")).collect()
}

#[test]
fn the_readme_lists_every_page_and_every_link_leads_somewhere() {
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    let docs = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = docs.filter(|path| path.is_file()).collect();
    for page in &pages {
        assert!(readme.contains(&format!("(docs/{})", page.file_name().unwrap().display())), "{}", page.display());
    }
    pages.extend(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(repository));
    let mut broken = Vec::new();
    for page in pages {
        let prose: String = std::fs::read_to_string(&page).unwrap().split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&std::fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            if !target.exists() || !anchor.is_empty() && !has_anchor() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
