//! Edits by path. The oracle makes the same change to a `serde_json` value.

use fwc_compiler::analysis::{Dialect, Editor, Literal, Splice, Step};
use fwc_runtime::Rng;
use serde_json::{Value, json};

fn field(name: &str) -> Step {
    Step::Field(name.into())
}

#[test]
fn edits_keep_comments_layout_and_line_endings() {
    let text = "(\r\n\ta: 1, // one\r\n\tb: [1, /* two */ 2],\r\n\tc: Burst(count: 3) // three\r\n)";
    let (editor, nine) = (Editor::new(text, Dialect::Ron), || Literal::Number(9.into()));
    let burst = |name| [field("c"), Step::Variant("Burst".into()), field(name)];
    for (splices, old, new) in [
        (editor.set(&[field("a")], nine()), "a: 1,", "a: 9,"),
        (editor.set(&[field("d"), field("e")], nine()), ") // three", "), // three\r\n\td: (e: 9)"),
        (editor.set(&burst("gap"), nine()), "count: 3", "count: 3, gap: 9"),
        (editor.insert(&[field("b")], 0, nine()), "[1,", "[9, 1,"),
        (editor.remove(&[field("b")]), "\tb: [1, /* two */ 2],\r\n", ""),
        (editor.remove(&[field("a")]), "a: 1, ", ""),
    ] {
        assert_eq!(Splice::apply(&splices.unwrap(), text), text.replace(old, new));
    }
}

#[test]
fn random_edits_of_json_mean_what_they_say() {
    let mut rng = Rng::from_seed(22);
    for round in 0..40 {
        let mut value = json!({ "a": [1, 2], "b": { "c": 3 }, "d": [], "e": {} });
        let mut text = if round % 2 == 0 { value.to_string() } else { format!("{value:#}") };
        for number in 0..20_u64 {
            let editor = Editor::new(&text, Dialect::Json);
            let name = ["a", "b", "d", "e"][rng.below(4) as usize];
            let (literal, is_removal) = (Literal::Number(number.into()), rng.below(2) == 0);
            let splices = match &mut value[name] {
                Value::Array(items) => {
                    let index = rng.below(items.len() as u64 + 1) as usize;
                    if is_removal && index < items.len() {
                        items.remove(index);
                        editor.remove(&[field(name), Step::Item(index)])
                    } else {
                        items.insert(index, number.into());
                        editor.insert(&[field(name)], index, literal)
                    }
                }
                Value::Object(entries) => {
                    let key = ["c", "😀", "\""][rng.below(3) as usize];
                    let path = [field(name), Step::Key(key.into())];
                    if is_removal && entries.remove(key).is_some() {
                        editor.remove(&path)
                    } else {
                        entries.insert(key.into(), number.into());
                        editor.set(&path, literal)
                    }
                }
                _ => unreachable!(),
            };
            text = Splice::apply(&splices.unwrap(), &text);
            assert_eq!(serde_json::from_str::<Value>(&text).ok().as_ref(), Some(&value), "{text}");
        }
    }
}
