//! Generated Rust, and a game's own tables.

mod build_script;
mod first_fight;
mod generated_code;
mod manual;
mod saves;
mod tables;

/// Compiled and linted with the tests, which shows that any id makes valid, warning-free Rust.
mod content {
    include!("content.rs");
}
