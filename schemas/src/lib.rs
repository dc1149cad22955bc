//! The authored types of fwc content, and their JSON Schema.
