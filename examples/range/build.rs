//! Compiles the sample game, and generates its typed names.

fn main() {
    // A game would name its own folder. This one is shared, and `.cargo/config.toml` says where it is.
    fwc_compiler::Compiler::new([env!("FWC_SAMPLE_GAME")]).build_script("content");
}
