use fwc_tests::repository;

fn trimmed(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn all_code_on_the_embedding_page_is_quoted_from_files_that_are_built() {
    let page = std::fs::read_to_string(repository("docs/embedding.md")).unwrap();
    let blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    let quotes: Vec<_> = blocks.filter(|(info, _)| !["sh", "text"].contains(info)).collect();
    assert!(!quotes.is_empty());
    for (info, code) in quotes {
        let (_, path) = info.split_once(",from=").unwrap_or_else(|| panic!("this names no source:\n{code}"));
        let source = std::fs::read_to_string(repository(path)).unwrap();
        assert!(trimmed(&source).contains(&trimmed(code)), "{path} no longer has this:\n{code}");
    }
}
