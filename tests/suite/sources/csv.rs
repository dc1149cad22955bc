//! CSV as spreadsheets write it, and as people damage it.

use fwc_compiler::Build;
use fwc_tests::{built, codes, compile_files, rendered};

const SCHEMA: &str = r#"{ "x-fwc-table": "shop_stock", "type": "object", "required": ["price"], "properties": {
    "price": { "type": "number" }, "max_count": { "type": "integer" }, "note": { "type": "string" }, "rare": { "type": "boolean" },
    "tags": { "type": "array", "items": { "type": "string" } }, "costs": { "type": "array", "items": { "type": "integer" } },
    "size": { "type": "object", "properties": { "width": { "type": "number" } } }
} }"#;

fn compile(name: &str, text: &str) -> Build {
    compile_files(&[("content/stock.schema.json", SCHEMA), (&format!("content/{name}"), text)])
}

#[test]
fn spreadsheets_give_what_ron_gives() {
    let ron = "(shop_stock: { \"épée\": (price: 1234.5, max_count: 1500, note: \"a, \\\"b\\\";\nc\", rare: true), \"007\": (price: -0.25, rare: false) })";
    let expected = built(&compile("a.ron", ron));
    for (name, text) in [
        (
            "shop_stock.csv",
            "id,price,max_count,note,rare\népée,1234.5,1500,\"a, \"\"b\"\";\nc\",true\n007,-0.25,,,false",
        ),
        (
            "Shop Stock.CSV",
            "\u{feff}ID;Price;Max Count;NOTE;Rare\r\népée;1234,5;1500;\"a, \"\"b\"\";\r\nc\";TRUE\r\n007;-0,25;;;FALSE\r\n;;;;\r\n",
        ),
        (
            "shop_stock.v2.csv",
            "sep=;\nprice;id;max-count;note;rare;\n\n1.234,50;épée;1.500;\"a, \"\"b\"\";\nc\";1;\n−0,25; 007 ;;;0;\n",
        ),
        (
            "shop_stock.csv",
            "Stock list,,\n,,\n,id,price,maxCount,note,rare,# who\n,épée,\"1,234.5\",\"1,500\",\"a, \"\"b\"\";\nc\",yes,art\n,007,-2.5E-1,,,No\n",
        ),
        (
            "shop_stock.tsv",
            "id\tprice\tmax_count\tnote\trare\népée\t1\u{a0}234,5\t1'500\t\"a, \"\"b\"\";\nc\"\ttrue\n007\t-,25\t\t\tfalse\n",
        ),
    ] {
        let build = compile(name, text);
        assert_eq!(
            fwc_compiler::describe(&built(&build), "shop_stock", "épée"),
            fwc_compiler::describe(&expected, "shop_stock", "épée"),
            "{text}"
        );
        assert_eq!(built(&build), expected, "{text}");
    }
}

#[test]
fn the_rest_of_the_file_settles_a_number_or_it_is_an_error() {
    let price = |text: &str| {
        let build = compile("shop_stock.csv", text);
        let row = build.bundle().map(|bundle| fwc_compiler::describe(bundle, "shop_stock", "a").unwrap());
        row.map(|row| serde_json::from_str::<serde_json::Value>(&row).unwrap()["price"].as_f64().unwrap())
            .ok_or(codes(&build))
    };
    assert_eq!(price("id,price\na,1.250"), Ok(1.25));
    assert_eq!(price("id;price\na;1.250\nb;2,5"), Ok(1250.0));
    assert_eq!(price("id;price\na;1,250\nb;2,5"), Ok(1.25));
    assert_eq!(price("id;price\na;0,250"), Ok(0.25));
    for text in [
        "id;price\na;1.250",
        "id;price\na;1,250",
        "id,price\na,\"1,250\"",
        "id;price\na;1,250\nb;2,5\nc;2.5",
        "id,price\na,5%",
    ] {
        assert_eq!(price(text), Err(vec!["ambiguous-cell"]), "{text}");
    }
    assert_eq!(price("id,price\na,1,5"), Err(vec!["csv-layout"]), "an unquoted decimal comma must not read as 1");
    assert_eq!(price("id,price\na,1.2.x"), Err(vec!["wrong-type"]));
    assert_eq!(price("id,price\na,NaN"), Err(vec!["not-finite"]));
    assert_eq!(price("id,price,note\na,1,\"open\nb,2,x\n"), Err(vec!["syntax"]), "an open quote must not swallow rows");
}

#[test]
fn no_row_or_digit_is_lost_in_silence() {
    for (text, code, line, column) in [
        ("id,price,note\na,1,\"Hello\nb,2,Goodbye\nc,3,\"Well then\"\nd,4,End", "syntax", 2, 5),
        ("id,note,price\na,\"5 inch,1\nb,6 inch\",2\n", "syntax", 2, 3),
        ("id,price,# who\na,1,\"ask art\nb,2,6\"\n", "syntax", 2, 5),
        ("id,price,note\na,1,\"The sign says \"keep out\" in red.\"", "syntax", 2, 5),
        ("id,price,note\na,1,\"Halt!\" he cried.", "syntax", 2, 5),
        ("id,price,note\na,1, \"spaced\"", "syntax", 2, 5),
        ("id,price\n<<<<<<< HEAD\na,1\n=======\nb,2\n>>>>>>> theirs\n", "syntax", 2, 1),
        ("Hand Axe,2,Axe\nid,price,note\nbow,2\n", "csv-layout", 1, 1),
        ("axe,1 kg\nid,price\nbow,2\n", "csv-layout", 1, 1),
        ("id;extends;price\na;;2,5\nb;a;Plus(1.250)", "ambiguous-cell", 3, 5),
        ("id,price,costs\na,1,\"[500, 1,250]\"", "ambiguous-cell", 2, 5),
        ("id,price,tags\na,1,edit(add: [])", "wrong-type", 2, 5),
        ("id,price\na,1.23457E+08", "damaged-cell", 2, 3),
        ("id,extends,price,tags.1,tags.2\na,,1,x,y\nb,a,,,z", "csv-layout", 3, 7),
        ("axe,1\nid,price\nbow,2\n", "csv-layout", 1, 1),
        ("id,price,max_count\na,1,2\nid,max_count,price\nb,3,4\n", "csv-layout", 3, 1),
        ("id,price,note\na,1,#N/A", "damaged-cell", 2, 5),
        ("id;price;note\na;1;#BEZUG!", "damaged-cell", 2, 5),
        ("id,price\n#REF!,1", "damaged-cell", 2, 1),
        ("id,price,max_count\na,1,4.81516E+14", "damaged-cell", 2, 5),
        ("id,price,max_count\na,1,76561198012345600", "damaged-cell", 2, 5),
        ("id,price,note\na,1,7.65612E+16", "damaged-cell", 2, 5),
        ("id,price\na,1-Feb", "damaged-cell", 2, 3),
        ("id;price\na;01. Mai", "damaged-cell", 2, 3),
        ("id,price\na,######", "damaged-cell", 2, 3),
        ("id,price,costs\na,1,\"100,200,300\"", "ambiguous-cell", 2, 5),
        ("id,price,tags\na,1,\"slow, big\"", "ambiguous-cell", 2, 5),
        ("id,price,note\na,1,None", "ambiguous-cell", 2, 5),
        ("id,price,costs.1,costs.2\na,1,,5", "csv-layout", 2, 6),
        ("id,price,size,size.width\na,1,(width: 1),2", "csv-layout", 2, 16),
    ] {
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            let build = compile("shop_stock.csv", &text);
            let found: Vec<_> =
                build.diagnostics().iter().map(|it| (it.code, it.location.line(), it.location.column())).collect();
            assert_eq!(found, [(code, line, column)], "{text}\n{}", rendered(&build));
            assert!(build.bundle().is_none());
        }
    }
}

#[test]
fn what_only_looks_damaged_is_read_right() {
    for (name, text, ron) in [
        ("csv", "id,price\na,1\nID,Price\nb,2\n", r#""a": (price: 1), "b": (price: 2)"#),
        ("csv", "id,price\na,1\n\u{feff}id,price\nb,2\n", r#""a": (price: 1), "b": (price: 2)"#),
        ("csv", "Stock list\nid,price\n# swords,2\n---\na,1\n", r#""a": (price: 1)"#),
        ("csv", "id,price,rare\na,1,WAHR\n,,FALSE\n,,FALSE\n", r#""a": (price: 1, rare: true)"#),
        (
            "csv",
            "id,price,note\na,1,\"Hello\nworld, friend, foe\"",
            r#""a": (price: 1, note: "Hello\nworld, friend, foe")"#,
        ),
        (
            "csv",
            "id,price,note\na,1,a 6\" nail\nb,2,#ff0000",
            r##""a": (price: 1, note: "a 6\" nail"), "b": (price: 2, note: "#ff0000")"##,
        ),
        ("tsv", "id\tprice\tnote\na\t1\t\"Halt!\" he cried.", r#""a": (price: 1, note: "\"Halt!\" he cried.")"#),
        (
            "csv",
            "id,price,max_count\na,6.02E+14,9007199254740993.0",
            r#""a": (price: 602000000000000, max_count: 9007199254740993)"#,
        ),
        ("csv", "id,price,max_count\na,1,\"1,000\"", r#""a": (price: 1, max_count: 1000)"#),
        ("csv", "id,price,costs\na,1,\"[1,250,300]\"", r#""a": (price: 1, costs: [1, 250, 300])"#),
        ("csv", "id,price,max_count\na,1,1E+06", r#""a": (price: 1, max_count: 1000000)"#),
        ("csv", "id,price,tags,costs\na,1,\"one, two|\",1|2", r#""a": (price: 1, tags: ["one, two"], costs: [1, 2])"#),
        ("csv", "id,price,tags\na,1,[WIP]|new", r#""a": (price: 1, tags: ["[WIP]", "new"])"#),
        ("csv", "id,price,note\na,1,\"\"\"None\"\"\"", r#""a": (price: 1, note: "None")"#),
        (
            "csv",
            "id,extends,price,note,tags\na,,1,x,y\nb,a,,None,None",
            r#""a": (price: 1, note: "x", tags: ["y"]), "b": (price: 1)"#,
        ),
        (
            "csv",
            "id,price,tags.2,tags.10,tags.1\na,1,b,c,a\nb,1,,z,",
            r#""a": (price: 1, tags: ["a", "b", "c"]), "b": (price: 1, tags: ["z"])"#,
        ),
    ] {
        let build = compile(&format!("shop_stock.{name}"), text);
        assert_eq!(rendered(&build), "", "{text}");
        assert_eq!(built(&build), built(&compile("a.ron", &format!("(shop_stock: {{ {ron} }})"))), "{text}");
    }
}

#[test]
fn mistakes() {
    let text = "id;Prize;max count;rare;size;colour\naxe;1,250;2;maybe;;red\nbow;cheap;3;;;;oak\naxe;3;;;;\n";
    insta::assert_snapshot!(
        [
            compile("shop_stock.csv", text),
            compile("shop_stock.csv", "name,price\naxe,1"),
            compile("shop_stok.csv", "id"),
            compile(
                "shop_stock.csv",
                "id,price,note,max_count\na,1,\"Halt!\" he cried.,\nb,#DIV/0!,,4.81516E+14\nc,Times(2,,\n"
            ),
        ]
        .map(|build| rendered(&build))
        .join("\n\n")
    );
}
