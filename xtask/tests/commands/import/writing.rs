//! What an import writes, and what it says of the changes.

use snapbox::{assert_data_eq, str};

use super::{CONNECTOR, Checkout, HEADER};

const OLD_KEYS: &str = "Option\tDescription\tReplacement\noldPace\tA.\tUse `pace`.\n\nVVR 8\tVVR 11\noldSize\tsize\n\n";
const ROWS: &str = "pace\tHow fast.\tEnum\tNo\tSLOW\tSLOW: Walks. FAST: Runs.\n\
    size\tHow big.\tInteger\tNo\t5\tNone.\n\
    glue\tWhat joins.\tString\tNo\t'|'\tNone.\n\
    hue\tWhich colour.\tString\tNo\tIt depends.\tNone.\n";

#[test]
fn the_facts_hold_no_sentence_and_read_back() {
    let checkout = Checkout::with_words();
    let page = format!("{OLD_KEYS}{HEADER}{CONNECTOR}{ROWS}");
    checkout.import(&page, &[]).succeeds();
    assert_data_eq!(
        checkout.read("docs-src/vendor/en.md").unwrap(),
        str![[r#"
# Facts from the vendor's page (en)

Written by `cargo xtask import`. To correct a fact, add to `amendments.toml`.

## Options

| Key | Scope | Type | Required | Default | Values | Wording |
| --- | --- | --- | --- | --- | --- | --- |
| `connector` | general | string | yes | none |  | [..] |
| `pace` | general | enum | no | `SLOW` | `SLOW`, `FAST` | [..] |
| `size` | general | integer | no | `5` |  | [..] |
| `glue` | general | string | no | "&#124;" |  | [..] |
| `hue` | general | string | no | in prose |  | [..] |

## Removed keys

| Removed key | Successors |
| --- | --- |
| `oldPace` | `pace` |

## Renamed keys

| Old key | New key |
| --- | --- |
| `oldSize` | `size` |

"#]]
    );
    assert!(
        checkout
            .import(&page, &[])
            .succeeds()
            .starts_with("docs-src/vendor/en.md: 5 options, no changes\n")
    );
}

#[test]
fn a_new_edition_says_what_changed_and_keeps_the_old_keys() {
    let checkout = Checkout::with_words();
    checkout.write("docs-src/en/options.md", "## `connector`\n## `pace`\n## `size`\n## `glue`\n");
    checkout.import(format!("{OLD_KEYS}{HEADER}{CONNECTOR}{ROWS}"), &[]).succeeds();
    let rows = ROWS
        .replace("FAST: Runs", "BRISK: Runs")
        .replace("Integer\tNo\t5", "Long\tYes\t8")
        .replace("What joins.", "What joins, unless asked.")
        .replace(
            "hue\tWhich colour.\tString\tNo\tIt depends.\tNone.",
            "tone\tA.\tEnum\tNo\tLO\tLO: B. HI: C.",
        );
    assert_data_eq!(
        checkout.import(format!("{HEADER}{CONNECTOR}{rows}"), &[]).succeeds(),
        str![[r#"
docs-src/vendor/en.md: 5 options, 10 changes
  `pace`: value `BRISK` added
  `pace`: value `FAST` gone
  `pace`: wording changed; read page:3 for a new rule
  `size`: type changed from integer to long
  `size`: required changed from no to yes
  `size`: default changed from `5` to `8`
  `size`: wording changed; read page:4 for a new rule
  `glue`: wording changed; read page:5 for a new rule
  `tone`: option added (general, enum, default `LO`)
  `hue`: option gone; if a release drops it, add a `[[retired]]` to amendments.toml
  kept the stored table of removed keys, which this page lacks
  kept the stored table of renamed keys, which this page lacks

Add to docs-src/en/options.md in your own words, and then to each translation:

## `tone`

What the option does, in one sentence.

- `LO`: What it means.
- `HI`: What it means.

"#]]
    );
    assert!(checkout.read("docs-src/vendor/en.md").unwrap().ends_with("| `oldSize` | `size` |\n"));
}

#[test]
fn an_import_repairs_broken_facts() {
    let checkout = Checkout::with_words();
    checkout.write("docs-src/vendor/pt-BR.md", "| Key |\n<<<<<<< HEAD\n");
    checkout.import(format!("{HEADER}{CONNECTOR}"), &["--lang", "pt_br"]).succeeds();
    assert!(checkout.read("docs-src/vendor/pt-BR.md").unwrap().contains("| `connector` |"));
}

#[test]
fn prose_stays_text_and_replaces_nothing_unasked() {
    let page = "<h1>Hologres</h1><table><tr><th>Option<th>Description<th>Type<th>Required<th>Default<th>Remarks
<tr><td>pace<td># How *fast* &lt;script&gt; [a](b) <code>x&lt;y</code><td>Enum<td>No<td>SLOW
<td>Valid values:<ul><li>SLOW (default): Walks.<p>Always.<li>FAST: Runs.</ul><p>Note<ul><li>1. One ` tick</ul><pre>a\n```\nb</pre>
<tr><td>mute<td>静かにします。<td>Boolean<td>No<td>true<td><code>true</code>：静か。 <code>false</code>：騒がしい。説明夜だけです。
<tr><td>size<td>How big.<td>Long<td>No<td>1<td>None.</table>";
    let (checkout, path) = (Checkout::with_words(), "docs-src/en/options.md");
    checkout.write(path, "Ours.");
    checkout.import(page, &["--with-prose"]).fails_with("pass `--force` to replace it");
    assert_eq!(checkout.read(path).unwrap(), "Ours.");
    assert_eq!(checkout.read("docs-src/vendor/en.md"), None);

    checkout.import(page, &["--with-prose", "--force"]).succeeds();
    let expected = r#"+++
author = "vendor"
+++

## `pace`

\# How \*fast\* \<script\> \[a\](b) `x<y`

- `SLOW`: Walks. Always.
- `FAST`: Runs.

**Note**

* 1\. One \` tick

````text
a
```
b
````

## `mute`

静かにします。

- `true`: 静か。
- `false`: 騒がしい。

**説明**

夜だけです。

## `size`

How big.
"#;
    assert_eq!(checkout.read(path).unwrap(), expected);
}
