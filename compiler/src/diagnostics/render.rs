//! A diagnostic as text, for people, scripts and GitHub.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::json;

use super::{Diagnostic, Location, Severity};

/// A way of writing a diagnostic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Several lines, with the source marked.
    Plain,
    /// The same with ANSI colours.
    Colored,
    /// One JSON object on one line.
    Json,
    /// One GitHub Actions workflow command, which annotates the line in a pull request.
    Github,
}

impl Diagnostic {
    /// Writes the diagnostic, with no newline at the end.
    pub fn render(&self, style: Style) -> String {
        match style {
            Style::Plain => self.for_people(&Renderer::plain()),
            Style::Colored => self.for_people(&Renderer::styled()),
            Style::Json => self.as_json(),
            Style::Github => self.as_annotation(),
        }
    }

    fn for_people(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code));
        let primary = (&self.location, AnnotationKind::Primary, self.label.as_deref());
        let related = self
            .related
            .iter()
            .map(|related| (&related.location, AnnotationKind::Context, Some(related.message.as_str())));
        let marks: Vec<_> = std::iter::once(primary).chain(related).collect();
        // Marks that are close together share one excerpt.
        let are_close = |a: &Location, b: &Location| {
            a.file() == b.file()
                && a.marked().start.abs_diff(b.marked().start) < 50_000
                && (a.sheet().is_none() || a.line_bytes == b.line_bytes)
                && !a.is_in_long_line()
                && !b.is_in_long_line()
        };
        // The renderer counts lines and columns in what it was given, which is wrong for a cell or a long line.
        let mut corrections = Vec::new();
        for marks in marks.chunk_by(|a, b| are_close(a.0, b.0)) {
            let first = marks.iter().map(|mark| mark.0).min_by_key(|location| location.line()).unwrap_or(marks[0].0);
            if !first.has_text() {
                group = group.element(Origin::path(first.file_name()));
                continue;
            }
            let start = first.excerpt().start;
            let end = marks.iter().map(|mark| mark.0.excerpt().end).max().unwrap_or(start);
            let annotations = marks.iter().map(|(at, kind, label)| {
                kind.span(at.marked().start - start..at.marked().end.min(end) - start).label(label.map(printable))
            });
            let snippet = Snippet::source(&first.source.text[start..end]).line_start(first.line());
            group = group.element(snippet.annotations(annotations).path(first.file_name()));
            for (at, ..) in marks.iter().filter(|(at, ..)| at.is_in_long_line() || at.sheet().is_some()) {
                let column = at.source.text[start..at.marked().start].chars().count() + 1;
                corrections.push((format!("{}:{}:{column}\n", at.file_name(), at.line()), format!("{at}\n")));
            }
        }
        let help = self.help.iter().map(|help| Level::HELP.message(printable(help)));
        let mut text = renderer.render(&[group.elements(help)]);
        for (rendered, right) in corrections {
            text = text.replacen(&rendered, &right, 1);
        }
        text
    }

    /// The label and the help as one text, for formats that cannot draw under the source.
    fn advice(&self) -> Option<String> {
        let parts: Vec<_> = self.label.iter().chain(&self.help).map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }

    fn as_json(&self) -> String {
        let mut object = json!({ "severity": self.severity.to_string(), "code": self.code, "message": self.message });
        self.location.add_to(&mut object);
        if let Some(advice) = self.advice() {
            object["help"] = advice.into();
        }
        if !self.related.is_empty() {
            object["related"] = self
                .related
                .iter()
                .map(|related| {
                    let mut object = json!({ "message": related.message });
                    related.location.add_to(&mut object);
                    object
                })
                .collect();
        }
        object.to_string()
    }

    fn as_annotation(&self) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let related = self.related.iter().map(|related| format!("{}: {}", related.location, related.message));
        let message = match self.location.sheet() {
            Some(_) => format!("{}: {}", self.location, self.message),
            None => self.message.clone(),
        };
        let lines: Vec<_> = std::iter::once(message).chain(self.advice()).chain(related).collect();
        let (line, column) = (self.location.line(), self.location.column());
        let file = property(&self.location.file_name());
        format!(
            "::{} file={file},line={line},col={column},title={}::{}",
            self.severity,
            self.code,
            data(&lines.join("\n"))
        )
    }
}

impl Location {
    fn add_to(&self, object: &mut serde_json::Value) {
        object["file"] = self.file_name().into();
        object["line"] = self.line().into();
        object["column"] = self.column().into();
        object["end_line"] = self.end_line().into();
        object["end_column"] = self.end_column().into();
        if let Some(sheet) = self.sheet() {
            object["sheet"] = sheet.into();
            object["cell"] = self.cell().into();
        }
    }

    fn is_in_long_line(&self) -> bool {
        self.line_bytes.len() > 2000
    }

    /// The line, or the part of a very long one around the mark.
    fn excerpt(&self) -> Range<usize> {
        if !self.is_in_long_line() {
            return self.line_bytes.clone();
        }
        let within =
            |at: usize| self.source.text.floor_char_boundary(at.clamp(self.line_bytes.start, self.line_bytes.end));
        within(self.marked().start.saturating_sub(40))..within(self.marked().start + 60)
    }
}

/// Keeps an author's text from steering the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
