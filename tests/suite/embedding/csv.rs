use fwc_compiler::Build;
use fwc_tests::{built, codes, compile_files, rendered};

const SCHEMA: &str = r#"{ "x-fwc-table": "shop_stock", "type": "object", "required": ["price"], "properties": {
    "price": { "type": "number" }, "max_count": { "type": "integer" }, "note": { "type": "string" }, "rare": { "type": "boolean" },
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
    assert_eq!(price("id,price\na,1.2.3"), Err(vec!["wrong-type"]));
    assert_eq!(price("id,price\na,NaN"), Err(vec!["not-finite"]));
    assert_eq!(price("id,price,note\na,1,\"open\nb,2,x\n"), Err(vec!["syntax"]), "an open quote must not swallow rows");
}

#[test]
fn mistakes() {
    let text = "id;Prize;max count;rare;size;colour\naxe;1,250;2;maybe;;red\nbow;cheap;3;;;;oak\naxe;3;;;;\n";
    insta::assert_snapshot!(
        [
            compile("shop_stock.csv", text),
            compile("shop_stock.csv", "name,price\naxe,1"),
            compile("shop_stok.csv", "id")
        ]
        .map(|build| rendered(&build))
        .join("\n\n")
    );
}
