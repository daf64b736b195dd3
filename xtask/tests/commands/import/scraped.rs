//! Layouts of other connectors' pages, and what scrapers and exporters make of them.

use super::shapes::{Part, Shape};
use super::{Checkout, HEADER, facts, read};

fn table(rows: &[&str]) -> Part {
    let row = |row: &&str| row.trim_end().split('\t').map(str::to_owned).collect();
    Part::Table(rows.iter().map(row).collect())
}

#[test]
fn pipe_tables_with_no_blank_line_or_rule() {
    let page = "About it.\nGeneral\nFor all tables.\nConnection\n\
        | Option | Description | Type | Required | Default | Remarks |\n|---|---|---|---|---|---|\n\
        a |\nOne. | String | Yes | — | First. Note\n- Second.\nThird. |\n\
        b |\n| Long | No |\n7 |\nMore.\n|\n\
        c | Short. | Long | No | 8 |\n\
        Sink tables\n\
        Option | Description | Type | Required | Default | Remarks |\n\
        d | Short. | Long | No | 9 |\ne | Whole. | Long | No | 10 | None. |\nThe end.\n";
    let expected = [
        "a general string true null",
        "b general long false \"7\"",
        "c general long false \"8\"",
        "d sink long false \"9\"",
        "e sink long false \"10\"",
    ];
    assert_eq!(read(page), expected);
    assert_eq!(read(&format!("# Saved today\n{page}")), expected);
}

#[test]
fn pipe_tables_count_in_lists_and_quotes_but_not_in_code_or_comments() {
    let table = |key: &str, margin: &str| {
        let lines = [
            "| Key | Type | Required | Default |",
            "|-|-|-|",
            &format!("| {key} | Int | no | 1 |"),
        ];
        lines.map(|line| format!("{margin}{line}\n")).concat()
    };
    let page = format!(
        "```\n\n{}```\n\n<!--\n\n{}\n-->\n\n- Source tables\n{}\n- Sink tables\n\n{}\n## Lookup\n{}\n| ~~f~~ | Int | no | 1 |\n",
        table("a", ""),
        table("b", ""),
        table("c", "  "),
        table("d", "  > "),
        table("e", ""),
    );
    let expected = ["c source", "d sink", "e lookup", "f lookup"];
    assert_eq!(read(&page), expected.map(|it| format!("{it} integer false \"1\"")));
}

#[test]
fn tables_of_paragraphs_inside_list_items() {
    let cells = |row: &str| format!("{HEADER}{row}").replace('\n', "\t");
    let items = [
        ("General", cells("a\tA.\tEnum\tNo\tX\tBULLET X: So.\tBULLET Y: Not so.")),
        ("Sink-specific", cells("b\tA.\tBoolean\tNo\tfalse\tN/A\tPackSize\tA.\tLong\tNo\t2")),
    ];
    for (title, bullet, margin) in [("[Home](/)", "-   ", "    "), ("Home", "  • ", "    ")] {
        let mut page = format!("{title}\n\n");
        for (name, cells) in &items {
            page += &format!("{bullet}{name}\n\n");
            for cell in cells.split('\t') {
                page += &format!("{margin}{}\n\n", cell.replace("BULLET ", bullet.trim_start()));
            }
        }
        let expected = [
            "a general enum false \"X\" X Y",
            "b sink boolean false \"false\"",
            "PackSize sink long false \"2\"",
        ];
        assert_eq!(read(&page), expected, "{page}");
    }
}

#[test]
fn indented_bullets_list_values() {
    let page = format!(
        "{HEADER}a\tA.\tEnum\tNo\tX\t  • X: So.\t    • Z: Inner.\t    More.\t  • Y: Not so."
    );
    let page = page.replace(['\t', '\n'], "\n\n");
    assert_eq!(read(&page), ["a general enum false \"X\" X Y"]);
}

#[test]
fn a_first_column_can_name_the_scope() {
    let rows = [
        &format!("Category\t{HEADER}"),
        "General\ta\tA.\tLong\tNo\t1\tB.",
        "b\tA.\tLong\tNo\t1\tB.",
        "Sink-specific\tc\tA.\tLong\tNo\t1\tB.",
        "d\tA.\tLong\tNo\t1\tB.",
    ];
    let expected =
        ["a general", "b general", "c sink", "d sink"].map(|it| format!("{it} long false \"1\""));
    for shape in [Shape::Tabs, Shape::Paragraphs, Shape::MarkdownParagraphs, Shape::Pipes] {
        assert_eq!(read(&shape.print(&[table(&rows)])), expected, "{shape:?}");
    }
    let page = "<table><tr><th>类型<th>参数<th>数据类型<th>是否必填<th>默认值\
        <tr><td rowspan=2>源表独有<td>a<td>Long<td>否<td>none<tr><td>b<td>Long<td>否<td>1\
        <tr><td>其他<td>c<td>Long<td>否<td>1</table>";
    assert_eq!(
        read(page),
        ["a source long false null", "b source long false \"1\"", "c general long false \"1\""]
    );
}

#[test]
fn rows_with_open_facts_are_shown_in_every_shape() {
    let parts = [table(&[
        "Option\tRequired\tDefault\tType\tDescription",
        "a\trequired for sink\t(none)\tString\tOne.",
        "b\toptional\t(none)\tSecret text\tTwo.",
        "c\toptional\tfalse\tBoolean\tThree.",
    ])];
    let expected = [
        "a general string null null",
        "b general secret text false null",
        "c general boolean false \"false\"",
    ];
    for shape in Shape::ALL {
        let page = format!("About Hologres.\n\n{}", shape.print(&parts));
        assert_eq!(read(&page), expected, "{shape:?}");
        Checkout::with_words().import(page, &[]).fails_with("cannot tell every fact of `a`");
    }
}

#[test]
fn footnotes_powers_and_anchors_join_no_key_or_number() {
    let page = "<table><tr><th>Key<th>Type<th>Required<th>Default\
        <tr><td>a<sup>1</sup><td>Long<td>no<td>2<sup>31</sup>\
        <tr><td colspan=4>sink\
        <tr><td><h5>b<a href=#b>#</a></h5><td>Long<td>no<td>1\
        <tr><td>c.#<td>Long<td>no<td>1</table>";
    assert_eq!(
        read(page),
        ["a general long false prose", "b sink long false \"1\"", "c.# sink long false \"1\""]
    );
}

const PIPE_HEADER: &str = "|Option|Type|Required|Default|Description|\n|--|--|--|--|--|\n";

#[test]
fn nothing_inside_a_cell_ends_a_pipe_table() {
    let cells = [
        "Note:\n\n-   one\n-   two ",
        "As in <schema>.<table>, or </td>.",
        "\n\nOne.\n\nTwo.\n\n",
        "So:\n\n```sql\n# no title\nSELECT 1\n``` ",
        "So:\n\n    indented\n\n<!-- open ",
        "So:\n\n## Sink tables\n\n> quoted ",
    ];
    for (cell, margin) in cells.into_iter().flat_map(|cell| [(cell, ""), (cell, "> ")]) {
        let table = format!("{PIPE_HEADER}|a|long|No|1|{cell}|\n|b|long|No|2|B.|");
        let table: String = table.lines().map(|line| format!("{margin}{line}\n")).collect();
        let page = format!("## General\n\n{table}\n## Lookup\n\n{PIPE_HEADER}|c|long|No|3|C.|\n");
        let expected = [
            "a general long false \"1\"",
            "b general long false \"2\"",
            "c lookup long false \"3\"",
        ];
        assert_eq!(read(&page), expected, "{page}");
    }
}

#[test]
fn a_broken_cell_keeps_its_values_and_its_columns() {
    let page = "| Option | Description | Type | Required | Default |\n|-|-|-|-|-|\n\
        | a | Valid values:\n\n-   X: So.\n    -   Z: Inner.\n-   Y: Not so.\n\n | Enum | No | X |\n";
    assert_eq!(read(page), ["a general enum false \"X\" X Y"]);
}

#[test]
fn rows_below_a_remark_belong_to_the_table_above() {
    let page = format!(
        "Removed keys\n\n|VVR 8|VVR 11|\n|--|--|\n|oldA|a|\n\nA remark, a | b.\n\n|oldB|b|\n\n\
        ## General\n\n{PIPE_HEADER}|a|long|No|1|Never closed\n\nA remark.\n\n|b|long|No|2|B.|\n"
    );
    let printed = Checkout::with_words().print(page);
    assert_eq!(printed["renamed"][1]["key"], "oldB");
    assert_eq!(facts(&printed), ["a general long false \"1\"", "b general long false \"2\""]);
}

#[test]
fn rows_that_other_markup_hides_are_refused() {
    let table = format!("{PIPE_HEADER}|a|long|No|1|Hologres.|\n");
    for (opening, message) in [("```", "never ends"), ("<div>", "stands outside any table")] {
        let page = format!("{table}\n{opening}\n{}", table.replace("|a|", "|b|"));
        Checkout::with_words().import(page, &[]).fails_with(message);
    }
    let page = "<table><tr><th>Option<th>Type<th>Required<th>Default<th>Description
        <tr><td>a<td>long<td>No<td>1<td>A Hologres <table>.
        <tr><td>b<td>long<td>No<td>2<td>B.</table>";
    Checkout::with_words().import(page, &[]).fails_with("page:3: error: this row stands inside");
}

#[test]
fn an_unreadable_row_hides_no_other_under_print() {
    let headers = ["Option\tType\tRequired\tDefault", "Option\tRequired\tDescription\tType"];
    for (header, cells) in headers.into_iter().zip(["Long\tNo\t1", "No\tSo.\tLong"]) {
        let rows = [header, &format!("a\t{cells}"), "b.c\tIs.\tNot.\tOne.", &format!("d\t{cells}")];
        for shape in [Shape::Tabs, Shape::Paragraphs, Shape::Pipes, Shape::Html] {
            let run = Checkout::with_words().import(shape.print(&[table(&rows)]), &["--print"]);
            run.fails_with("`b.c`");
            let rows = facts(&serde_json::from_str(&run.stdout).unwrap());
            let mut keys: Vec<_> = rows.iter().filter_map(|row| row.split(' ').next()).collect();
            keys.retain(|&key| key != "b.c");
            assert_eq!(keys, ["a", "d"], "{shape:?} {header}");
        }
    }
}
