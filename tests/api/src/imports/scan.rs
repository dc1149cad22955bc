//! Lists what each top-level module of a crate mentions.
//!
//! It reads tokens and not a syntax tree, so that paths inside macros and attributes count too.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::Result;

#[derive(Default)]
pub struct Crate {
    pub mentions: Vec<Mention>,
    /// Each top-level module, and every identifier in its own file.
    modules: BTreeMap<String, BTreeSet<String>>,
    /// Each name that the root brings in with `use`, and the first segment of its path.
    root_imports: BTreeMap<String, String>,
    /// The first segment of each `use ..::*` in the root.
    root_globs: Vec<String>,
    /// Each `macro_rules!`, and the top-level modules that define one of that name.
    macros: BTreeMap<String, BTreeSet<String>>,
}

pub struct Mention {
    /// The top-level module that it is in.
    pub from: String,
    pub target: Target,
    /// `file:line`.
    pub place: String,
}

pub enum Target {
    /// A path through this name in the crate root.
    InRoot(String),
    /// A call of a macro by its name alone.
    Macro(String),
}

/// A module that is being read.
#[derive(Clone)]
struct Module<'a> {
    /// Empty for the crate root.
    path: Vec<String>,
    file: PathBuf,
    /// Where the files of the modules inside it are.
    folder: PathBuf,
    read: &'a dyn Fn(&Path) -> io::Result<String>,
}

/// One path of a `use` tree, or a path in an expression or a type.
struct Import {
    segments: Vec<String>,
    alias: Option<String>,
}

impl Crate {
    pub fn scan(root: &Path, read: &dyn Fn(&Path) -> io::Result<String>) -> Result<Self> {
        let module = Module { path: Vec::new(), file: root.to_owned(), folder: root.with_file_name(""), read };
        let mut scanned = Self::default();
        scanned.scan_module(&module, module.tokens()?)?;
        Ok(scanned)
    }

    /// The top-level module that `crate::name` is, or is re-exported from.
    pub fn module_of_root_name(&self, name: &str) -> Option<&str> {
        let module = |name: &str| self.modules.get_key_value(name).map(|(name, _)| name.as_str());
        if let Some(module) = module(name) {
            return Some(module);
        }
        if let Some(first) = self.root_imports.get(name) {
            return module(first);
        }
        let mentions_it = |glob: &&String| self.modules.get(*glob).is_some_and(|names| names.contains(name));
        self.root_globs.iter().find(mentions_it).map(String::as_str).or_else(|| self.module_of_macro(name, ""))
    }

    /// The top-level module whose macro a call in `caller` means.
    pub fn module_of_macro(&self, name: &str, caller: &str) -> Option<&str> {
        let modules = self.macros.get(name)?;
        modules.get(caller).or(modules.first()).map(String::as_str)
    }

    fn scan_module(&mut self, module: &Module, tokens: TokenStream) -> Result<()> {
        let mut names = BTreeSet::new();
        let imports_all_of_root = self.scan_tokens(module, tokens, &mut names)?;
        if imports_all_of_root {
            for name in &names {
                self.mention(module, Target::InRoot(name.clone()), 1);
            }
        }
        if let [name] = &module.path[..] {
            self.modules.insert(name.clone(), names);
        }
        Ok(())
    }

    /// Adds every identifier to `names`, and says whether there was a `use crate::*` or its like.
    fn scan_tokens(&mut self, module: &Module, tokens: TokenStream, names: &mut BTreeSet<String>) -> Result<bool> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut imports_all_of_root = false;
        let mut path_attribute = None;
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            let line = token.span().start().line;
            let from_token = rest;
            rest = after;
            match token {
                TokenTree::Group(group) => {
                    path_attribute = path_in_attribute(group.stream()).or(path_attribute);
                    imports_all_of_root |= self.scan_tokens(module, group.stream(), names)?;
                }
                // As in `#[serde(with = "crate::name")]`.
                TokenTree::Literal(literal) => {
                    if let Some(path) = literal.to_string().strip_prefix("\"crate::") {
                        let name = path.split([':', '"']).next().unwrap_or(path);
                        self.mention(module, Target::InRoot(name.into()), line);
                    }
                }
                TokenTree::Punct(_) => {}
                TokenTree::Ident(ident) => match (ident.to_string().as_str(), after) {
                    ("mod", [TokenTree::Ident(name), body, after @ ..]) => {
                        self.scan_inner_module(module, &name.to_string(), body, path_attribute.take())?;
                        rest = after;
                    }
                    ("use", _) if module.path.is_empty() => self.add_root_imports(take_paths(&mut rest)),
                    ("macro_rules", [_, TokenTree::Ident(name), ..]) => {
                        self.macros.entry(name.to_string()).or_default().extend(module.path.first().cloned());
                    }
                    ("crate" | "self" | "super", _) if strip_separator(after).is_some() => {
                        rest = from_token;
                        for import in take_paths(&mut rest) {
                            names.extend(import.alias.or(import.segments.last().cloned()));
                            match module.first_segment_from_root(&import.segments) {
                                Some("*") => imports_all_of_root = true,
                                Some(name) => self.mention(module, Target::InRoot(name.into()), line),
                                None => {}
                            }
                        }
                    }
                    (name, [bang, TokenTree::Group(_), ..]) if is_punct(bang, '!') => {
                        self.mention(module, Target::Macro(name.into()), line);
                    }
                    (name, _) => _ = names.insert(name.into()),
                },
            }
        }
        Ok(imports_all_of_root)
    }

    fn scan_inner_module(&mut self, outer: &Module, name: &str, body: &TokenTree, path: Option<String>) -> Result<()> {
        let mut inner = outer.clone();
        inner.path.push(name.into());
        inner.folder.push(name.trim_start_matches("r#"));
        if let TokenTree::Group(body) = body {
            return self.scan_module(&inner, body.stream());
        }
        if let Some(path) = path {
            inner.file = outer.file.with_file_name(path);
            inner.folder = inner.file.with_file_name("");
        } else {
            inner.file = inner.folder.with_extension("rs");
            if (inner.read)(&inner.file).is_err() {
                inner.file = inner.folder.join("mod.rs");
            }
        }
        self.scan_module(&inner, inner.tokens()?)
    }

    fn add_root_imports(&mut self, imports: Vec<Import>) {
        for Import { mut segments, alias } in imports {
            segments.retain(|segment| segment != "crate" && segment != "self");
            let (Some(first), Some(last)) = (segments.first(), segments.last()) else { continue };
            if last == "*" {
                self.root_globs.push(first.clone());
            } else {
                self.root_imports.insert(alias.unwrap_or(last.clone()), first.clone());
            }
        }
    }

    fn mention(&mut self, module: &Module, target: Target, line: usize) {
        if let Some(from) = module.path.first() {
            self.mentions.push(Mention {
                from: from.clone(),
                target,
                place: format!("{}:{line}", module.file.display()),
            });
        }
    }
}

impl Module<'_> {
    fn tokens(&self) -> Result<TokenStream> {
        let name = self.file.display();
        let text = (self.read)(&self.file).map_err(|error| format!("{name}: {error}"))?;
        Ok(text.parse().map_err(|error| format!("{name}: {error}"))?)
    }

    /// Where a path that starts with `crate`, `self` or `super` first goes from the crate root.
    fn first_segment_from_root<'a>(&'a self, segments: &'a [String]) -> Option<&'a str> {
        let mut path: Vec<_> = self.path.iter().map(String::as_str).collect();
        for segment in segments {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "self" => {}
                name => path.push(name),
            }
        }
        path.first().copied()
    }
}

/// Takes a path from the front of `tokens`, and gives one import for each branch of its `{..}` groups.
fn take_paths(tokens: &mut &[TokenTree]) -> Vec<Import> {
    let mut segments = Vec::new();
    loop {
        match tokens.first() {
            Some(TokenTree::Ident(name)) => segments.push(name.to_string()),
            Some(star) if is_punct(star, '*') => segments.push("*".into()),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                *tokens = &tokens[1..];
                let branches: Vec<_> = group.stream().into_iter().collect();
                let branches = branches.split(|token| is_punct(token, ',')).filter(|branch| !branch.is_empty());
                let mut imports: Vec<_> = branches.flat_map(|mut branch| take_paths(&mut branch)).collect();
                for import in &mut imports {
                    import.segments.splice(0..0, segments.iter().cloned());
                }
                return imports;
            }
            _ => break,
        }
        *tokens = &tokens[1..];
        let Some(rest) = strip_separator(tokens) else { break };
        *tokens = rest;
    }
    let alias = match tokens {
        [TokenTree::Ident(keyword), TokenTree::Ident(alias), ..] if keyword == "as" => Some(alias.to_string()),
        _ => None,
    };
    vec![Import { segments, alias }]
}

/// What follows a leading `::`.
fn strip_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [first, second, rest @ ..] if is_punct(first, ':') && is_punct(second, ':') => Some(rest),
        _ => None,
    }
}

/// The file in `path = "file"`.
fn path_in_attribute(tokens: TokenStream) -> Option<String> {
    match &tokens.into_iter().take(4).collect::<Vec<_>>()[..] {
        [TokenTree::Ident(name), equals, TokenTree::Literal(file)] if name == "path" && is_punct(equals, '=') => {
            Some(file.to_string().trim_matches('"').into())
        }
        _ => None,
    }
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}
