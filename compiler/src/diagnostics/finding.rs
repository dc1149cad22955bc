//! A mistake as the stages record it, before its spans become lines and columns.

use thin_vec::ThinVec;

use super::{Code, Severity, suggest};
use crate::span::Span;

#[derive(Debug, Clone)]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    pub label: Option<String>,
    pub help: Option<String>,
    pub related: Vec<(Span, String)>,
    /// The definition that was being compiled. Its siblings that inherit the same mistake stay quiet.
    pub owner: Option<Span>,
    /// Whether `allow` in the settings can silence it, as it can any warning.
    pub is_allowable: bool,
}

impl Finding {
    /// Lets an author accept this error by listing its code under `allow`. Only for `Kind::play`, since an
    /// earlier error stops the bundle from being made.
    pub fn allowable(&mut self) -> &mut Self {
        self.is_allowable = true;
        self
    }

    /// A few words under the marked text: what to write instead.
    pub fn label(&mut self, text: impl Into<String>) -> &mut Self {
        self.label = Some(text.into());
        self
    }

    /// A sentence below the source that says how to fix it.
    pub fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help = Some(text.into());
        self
    }

    /// Another place that is part of the mistake.
    pub fn also(&mut self, place: impl Into<Span>, text: impl Into<String>) -> &mut Self {
        self.related.push((place.into(), text.into()));
        self
    }

    /// For an unknown `name`: labels it with the nearest of `known`, or else lists them as help.
    pub fn suggest<'a>(&mut self, name: &str, known: impl IntoIterator<Item = &'a str>) -> &mut Self {
        let known: Vec<_> = known.into_iter().collect();
        match suggest::nearest(name, known.iter().copied()) {
            Some(nearest) => self.label(suggest::did_you_mean(name, nearest)),
            None if known.is_empty() => self,
            None => {
                self.help(format!("expected {}", suggest::listed(known.iter().map(|name| format!("{name:?}")), "or")))
            }
        }
    }
}

/// Thin, since every definition keeps some and nearly all are empty.
#[derive(Debug, Clone, Default)]
pub struct Findings(pub ThinVec<Finding>);

impl Findings {
    pub fn error(&mut self, code: Code, place: impl Into<Span>, message: impl Into<String>) -> &mut Finding {
        self.add(Severity::Error, code, place.into(), message.into())
    }

    pub fn warning(&mut self, code: Code, place: impl Into<Span>, message: impl Into<String>) -> &mut Finding {
        self.add(Severity::Warning, code, place.into(), message.into())
    }

    #[cold]
    fn add(&mut self, severity: Severity, code: Code, span: Span, message: String) -> &mut Finding {
        self.0.push(Finding {
            severity,
            code: code.name,
            span,
            message,
            label: None,
            help: None,
            related: Vec::new(),
            owner: None,
            is_allowable: severity == Severity::Warning,
        });
        self.0.last_mut().expect("one was just added")
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|finding| finding.severity == Severity::Error)
    }

    pub fn owned_by(mut self, definition: Span) -> Self {
        for finding in &mut self.0 {
            finding.owner = Some(definition);
        }
        self
    }
}
