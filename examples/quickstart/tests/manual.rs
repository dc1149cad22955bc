//! The program prints what the manual says that it does.

#[test]
fn the_output_is_as_in_the_manual() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_quickstart")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(include_str!("../../../docs/embedding.md").contains(&format!("```text\n{printed}```")), "{printed}");
}
