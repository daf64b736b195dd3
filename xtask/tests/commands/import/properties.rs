//! Random tables read back in every shape, and damaged pages never crash.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::shapes::{Part, Shape, reorder};
use super::{Checkout, facts};

const SCOPES: [(&str, &str); 4] = [
    ("general", "General"),
    ("source", "Source-specific"),
    ("sink", "Sink-specific"),
    ("lookup", "Dimension tables"),
];

/// The header, yes, no and "no default" in some languages.
const LANGUAGES: [[&str; 9]; 5] = [
    [
        "Parameter",
        "Description",
        "Data type",
        "Required",
        "Default",
        "Remarks",
        "Yes",
        "No",
        "No default value",
    ],
    ["参数", "说明", "数据类型", "是否必填", "默认值", "备注", "是", "否", "无"],
    [
        "Opción",
        "Descripción",
        "Tipo de dato",
        "Obligatorio",
        "Valor predeterminado",
        "Notas",
        "Sí",
        "No",
        "—",
    ],
    [
        "Option",
        "Description",
        "Type de données",
        "Obligatoire",
        "Par défaut",
        "Remarques",
        "Oui",
        "Non",
        "Aucune",
    ],
    ["Seçenek", "Açıklama", "Veri türü", "Gerekli", "Varsayılan", "Notlar", "Evet", "Hayır", "—"],
];

#[derive(Debug, Clone)]
struct Row {
    key: String,
    value_type: &'static str,
    required: bool,
    default: Option<String>,
    values: Vec<String>,
    description: String,
    remarks: Vec<String>,
}

fn row() -> impl Strategy<Value = Row> {
    let typed = prop_oneof![
        (select(&["Integer", "Long"][..]), "[1-9][0-9]{0,5}", Just(Vec::new())),
        (Just("Boolean"), "true|false", Just(Vec::new())),
        (Just("String"), "x[a-z_*/|<&]{1,6}", Just(Vec::new())),
        prop::collection::btree_set("[A-Z]{2,4}_[A-Z]{1,3}", 2..4).prop_map(|values| (
            "Enum",
            values.first().unwrap().clone(),
            Vec::from_iter(values)
        )),
    ];
    let sentence = "Sets( [a-z]{4,6}| `a\\.b`| <x_y>| a \\| b| 2\\*3| R&D| 表){1,5}\\.";
    let key = "[a-z]{1,5}([._-][a-zA-Z0-9]{1,5}){1,3}";
    (key, typed, any::<(bool, bool)>(), sentence, prop::collection::vec(sentence, 0..3)).prop_map(
        |(key, (value_type, default, values), (required, has_default), description, remarks)| {
            let default = has_default.then_some(default);
            Row { key, value_type, required, default, values, description, remarks }
        },
    )
}

/// A page of four tables, and the facts that it holds.
fn page() -> impl Strategy<Value = (Vec<Part>, Vec<String>)> {
    let tables = prop::collection::vec(prop::collection::vec(row(), 1..4), 4);
    (tables, select(&LANGUAGES[..]), any::<bool>()).prop_map(|(tables, words, has_headings)| {
        let mut parts = vec![Part::Text("Last updated today.".to_owned())];
        let mut expected = Vec::new();
        for (rows, (scope, title)) in tables.iter().zip(SCOPES) {
            parts.extend(has_headings.then(|| Part::Heading(title.to_owned())));
            let mut table = vec![words[..6].iter().map(|&it| it.to_owned()).collect()];
            table.extend(rows.iter().map(|row| row.cells(words)));
            parts.push(Part::Table(table));
            expected.extend(rows.iter().map(|row| row.facts(scope)));
        }
        (parts, expected)
    })
}

impl Row {
    fn cells(&self, [.., yes, no, no_default]: [&str; 9]) -> Vec<String> {
        let items = self.values.iter().map(|value| format!("• {value}: Does so."));
        let remarks: Vec<String> = items.chain(self.remarks.iter().cloned()).collect();
        let required = if self.required { yes } else { no };
        let default = self.default.as_deref().unwrap_or(no_default);
        let remarks = if remarks.is_empty() { "None.".to_owned() } else { remarks.join("\n") };
        [&self.key, &self.description, self.value_type, required, default, &remarks]
            .map(str::to_owned)
            .into()
    }

    fn facts(&self, scope: &str) -> String {
        let default = serde_json::to_string(&self.default).unwrap();
        let values: String = self.values.iter().map(|value| format!(" {value}")).collect();
        format!(
            "{} {scope} {} {} {default}{values}",
            self.key,
            self.value_type.to_lowercase(),
            self.required
        )
    }
}

/// Column orders that real pages have.
const ORDERS: [[usize; 6]; 3] = [[0, 1, 2, 3, 4, 5], [0, 2, 3, 4, 1, 5], [0, 3, 4, 2, 1, 5]];

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 64, ..Config::default() })]

    #[test]
    fn every_shape_reads_back((parts, expected) in page(), order in select(&ORDERS[..])) {
        let checkout = Checkout::with_words();
        for shape in Shape::ALL {
            let page = shape.print(&reorder(&parts, &order));
            prop_assert_eq!(&facts(&checkout.print(&page)), &expected, "{}", page);
        }
    }

    #[test]
    fn bordered_shapes_read_back_in_any_column_order(
        (parts, expected) in page(),
        order in Just(ORDERS[0].to_vec()).prop_shuffle(),
        shape in select(&[Shape::Pipes, Shape::BrokenPipes, Shape::Html, Shape::HtmlInMarkdown][..]),
    ) {
        let page = shape.print(&reorder(&parts, &order));
        prop_assert_eq!(facts(&Checkout::with_words().print(&page)), expected, "{}", page);
    }

    #[test]
    fn damaged_pages_are_read_or_refused_with_a_line(
        (parts, _) in page(),
        edits in prop::collection::vec((any::<Index>(), 0..40_usize, "[\t\n|<>`（：。 ]{0,3}|<td colspan=99>|<table>"), 0..6),
        end in any::<Index>(),
    ) {
        let checkout = Checkout::with_words();
        for shape in Shape::ALL {
            let mut page: Vec<char> = shape.print(&parts).chars().collect();
            for (place, length, insertion) in &edits {
                let start = place.index(page.len());
                page.splice(start..page.len().min(start + length), insertion.chars());
            }
            page.truncate(page.len() / 2 + end.index(page.len()));
            let page = "About Hologres.\n\n".to_owned() + &String::from_iter(page);
            let run = checkout.import(page, &["--with-prose", "--force", "--allow-losses"]);
            prop_assert!(run.is_success || run.stderr.starts_with("page:"), "{}", run.stderr);
        }
    }
}
