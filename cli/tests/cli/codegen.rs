//! `codegen`, and `schema` with a folder.

use std::fs;

use crate::Project;

const SCHEMA: &str =
    r#"{ "x-fwc-table": "tuning", "type": "object", "properties": { "gravity": { "type": "number" } } }"#;

#[test]
fn the_module_is_rewritten_only_when_it_changes() {
    let project =
        Project::new(&[("content/tuning.schema.json", SCHEMA), ("content/tuning.csv", "id,gravity\nmoon,1.6\n")]);
    let generate = || project.fwc(&["codegen", "content", "-o", "src/content.rs"]).success();
    generate();
    assert!(fs::read_to_string(project.path("src/content.rs")).unwrap().contains("pub const MOON"));

    let long_ago = std::time::UNIX_EPOCH;
    fs::File::options().write(true).open(project.path("src/content.rs")).unwrap().set_modified(long_ago).unwrap();
    project.write("content/tuning.csv", "id,gravity\nmoon,1.7\n");
    generate();
    assert_eq!(fs::metadata(project.path("src/content.rs")).unwrap().modified().unwrap(), long_ago);
    assert_eq!(project.fwc(&["inspect", "src/content.fwb", "tuning/moon", "--json"]).json()["gravity"], 1.7);
}

#[test]
fn a_folder_s_schema_is_printed_despite_bad_rows_but_not_a_bad_declaration() {
    let project =
        Project::new(&[("content/tuning.schema.json", SCHEMA), ("content/tuning.csv", "id,gravity\nmoon,low\n")]);
    let schema = project.fwc(&["schema", "content"]).success();
    assert!(schema.contains("\"gravity\""));
    // Saved beside the content, it must not be taken for a declaration.
    project.write("content/content.schema.json", &schema);
    assert_eq!(project.fwc(&["schema", "content"]).success(), schema);
    project.write("content/tuning.schema.json", SCHEMA.replace("number", "float"));
    assert!(project.fwc(&["schema", "content"]).failure(1).contains("bad-table-schema"));
}
