//! Compiles the content, and generates its typed names.

fn main() {
    fwc_compiler::Compiler::new(["content"]).build_script("content");
}
