//! Writes the node reference of `docs/nodes.md` from the catalogue.

use std::fmt::Write;

use crate::effects::front::nodes::{FAMILIES, Fallback, Node, Stages};

/// The name of every node.
pub fn node_names() -> Vec<&'static str> {
    super::nodes::all().map(|node| node.name).collect()
}

/// Every family and node, in Markdown.
pub fn node_reference() -> String {
    let mut text = String::from("| Family | Nodes |\n|---|---|\n");
    for family in FAMILIES.iter() {
        let links: Vec<_> =
            family.nodes.iter().map(|node| format!("[{}](#{})", node.name, node.name.to_lowercase())).collect();
        let _ = writeln!(text, "| {} | {} |", family.title, links.join(", "));
    }
    for family in FAMILIES.iter() {
        let _ = writeln!(text, "\n## {} nodes\n\n{}", family.title, family.about);
        family.nodes.iter().for_each(|node| describe(node, &mut text));
    }
    text
}

fn describe(node: &Node, text: &mut String) {
    let outputs: Vec<_> = node
        .outputs
        .iter()
        .map(|(name, kind)| match *name {
            "" => kind.label(),
            _ => format!("`{name}` ({})", kind.label()),
        })
        .collect();
    let graphs =
        if node.stages == Stages::All { String::new() } else { format!(" Only in {} graphs.", node.stages.describe()) };
    let _ = writeln!(
        text,
        "\n### {}\n\n`{}` gives {}.{graphs} {}",
        node.name,
        node.signature(),
        outputs.join(", "),
        node.about
    );

    // Plain operands need no table.
    if node.sockets.iter().all(|socket| {
        socket.about.is_empty() && socket.fallback == Fallback::Required && socket.kind == node.outputs[0].1
    }) {
        return;
    }
    text.push_str("\n| Input | Type | Default | |\n|---|---|---|---|\n");
    for socket in &node.sockets {
        let default = match (socket.fallback.spelling(), socket.fallback) {
            (Some(default), _) => format!("`{default}`"),
            (None, Fallback::Required) => "required".to_owned(),
            (None, _) => "none".to_owned(),
        };
        let _ = writeln!(text, "| `{}` | {} | {default} | {} |", socket.name, socket.label(), socket.about);
    }
}
