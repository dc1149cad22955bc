//! The validator's errors, at the values that cause them.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::paths::LocationSegment;

use super::cell::Cell;
use super::{Declaration, SCHEMA_VIOLATION};
use crate::diagnostics::Findings;

pub fn validate(declaration: &Declaration, row: &Cell, findings: &mut Findings) {
    let json = row.to_json();
    if declaration.validators.row.is_valid(&json) {
        return;
    }
    for error in declaration.validators.row.iter_errors(&json) {
        report(&error, &declaration.table_name(), row, findings);
    }
}

fn report(error: &ValidationError, table: &str, row: &Cell, findings: &mut Findings) {
    // "No branch matched" says little, so the errors of the branch that was meant stand in for it.
    if let Kind::AnyOf { context } | Kind::OneOfNotValid { context } = error.kind()
        && let Some(branch) = meant_branch(context, error.instance_path().iter().count())
    {
        for error in branch {
            report(error, table, row, findings);
        }
        return;
    }
    let path = error.instance_path().iter().map(|step| match step {
        LocationSegment::Property(name) => name.into_owned(),
        LocationSegment::Index(index) => index.to_string(),
    });
    let span = row.span_at(&path.collect::<Vec<_>>());
    let message = format!("the schema of `{table}` refuses this: {error}");
    if !findings.0.iter().any(|finding| finding.span == span && finding.message == message) {
        let finding = findings.error(SCHEMA_VIOLATION, span, message);
        finding.label(format!("breaks `{}`", error.kind().keyword()));
        if let Kind::OneOfMultipleValid { .. } = error.kind() {
            finding.help("exactly one must match; one with no `type` or no `required` may match more than was meant");
        }
    }
}

/// The errors of the only branch that the value has the form of. `depth` is that of the value in the row.
fn meant_branch<'e>(
    branches: &'e [Vec<ValidationError<'static>>],
    depth: usize,
) -> Option<&'e [ValidationError<'static>]> {
    let mut alike = branches.iter().filter(|errors| !errors.iter().any(|error| shows_other_form(error, depth)));
    let only = alike.next()?;
    if alike.next().is_none() { Some(only) } else { None }
}

/// Whether `error` says that the value has another type, tag or set of fields than a branch wants.
fn shows_other_form(error: &ValidationError, depth: usize) -> bool {
    let levels_down = error.instance_path().iter().count().saturating_sub(depth);
    match error.kind() {
        Kind::Type { .. } | Kind::Required { .. } | Kind::AdditionalProperties { .. } => levels_down == 0,
        Kind::Not { .. } | Kind::FalseSchema => levels_down == 0,
        Kind::Constant { .. } => levels_down <= 1,
        Kind::Enum { options } => levels_down == 0 || levels_down == 1 && options[1].is_null(),
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } if levels_down == 0 => {
            context.iter().all(|errors| errors.iter().any(|error| shows_other_form(error, depth)))
        }
        _ => false,
    }
}
