//! `codegen`, and `schema` with a folder.
