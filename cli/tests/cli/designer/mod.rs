//! The designer's commands.
