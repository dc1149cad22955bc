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
    assert_eq!(build.kinds().collect::<Vec<_>>(), [("items", 2), ("vehicles", 4)]);
}
