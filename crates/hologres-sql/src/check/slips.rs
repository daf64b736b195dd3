//! Reports what keeps Flink from parsing a list, and options that were not read as a list at all.

use hologres_core::{Lint, Message, Severity};
use memchr::memmem;

use super::reporter::{Reporter, TOO_LARGE, in_list};
use super::samples::{account, table};
use crate::model::{Connector, HOLOGRES, JobId, Model};
use crate::syntax::{MOST_DEPTH, MOST_ENTRIES, MOST_PARTS, Problem, Slip};
use crate::{Applicability, Diagnostic, Edit, Span};

pub(super) const LINTS: &[&Lint] = &[
    &MISSING_COMMA,
    &EXTRA_COMMA,
    &WRONG_QUOTES,
    &FOREIGN_CHARACTER,
    &BROKEN_LIST,
    &BROKEN_HINT,
    &UNREAD_OPTIONS,
    &TOO_LARGE,
];

const GOOD: &str = table!("orders", "id BIGINT", ",\n  'retry-count' = '3'");

/// A rule about text that Flink's parser rejects.
const fn slip(
    name: &'static str,
    sentence: &'static str,
    why: &'static str,
    bad: &'static str,
) -> Lint {
    Lint {
        name,
        severity: Severity::Error,
        sentence,
        why,
        sources: &["flink"],
        bad,
        good: GOOD,
        schema: "",
    }
}

static MISSING_COMMA: Lint = slip(
    "missing-comma",
    "Two options of a list have no comma between them.",
    "Flink rejects the job, and points at the next `=` and not at the missing comma",
    table!("orders", "id BIGINT", "\n  'retry-count' = '3'"),
);

static EXTRA_COMMA: Lint = slip(
    "extra-comma",
    "A comma has no option before it or none after it.",
    "Flink rejects the job, which often happens when the last option is commented out",
    table!("orders", "id BIGINT", ",\n  'retry-count' = '3',"),
);

static WRONG_QUOTES: Lint = slip(
    "wrong-quotes",
    "A key or value is not in one pair of straight single quotes.",
    "Flink takes only string literals in a list, even for numbers and booleans",
    table!("orders", "id BIGINT", ",\n  'retry-count' = 3"),
);

static FOREIGN_CHARACTER: Lint = slip(
    "foreign-character",
    "A list holds full-width punctuation or an invisible character that Flink cannot read.",
    "input methods and web pages bring in characters that look right, and Flink rejects the job",
    table!("orders", "id BIGINT", "，\n  'retry-count' = '3'"),
);

static BROKEN_LIST: Lint = slip(
    "broken-list",
    "Flink cannot parse the list, for a reason other than its commas and quotes.",
    "Flink rejects the job",
    table!("orders", "id BIGINT", ",\n  'retry-count': '3'"),
);

pub(super) static BROKEN_HINT: Lint = Lint {
    good: concat!(
        table!("orders", "id BIGINT", ""),
        "SELECT * FROM orders /*+ OPTIONS('retry-count' = '3') */ AS o;"
    ),
    ..slip(
        "broken-hint",
        "An OPTIONS hint is misnamed, is never closed, or stands where Flink takes none.",
        "Flink rejects the job",
        concat!(
            table!("orders", "id BIGINT", ""),
            "SELECT * FROM orders AS o /*+ OPTIONS('retry-count' = '3') */;"
        ),
    )
};

static UNREAD_OPTIONS: Lint = slip(
    "unread-options",
    "Hologres options stand outside the WITH clause of any table or catalog.",
    "the statement is not what it was meant to be, so its table could not be checked",
    concat!(
        "CREAT TEMPORARY TABLE orders (id BIGINT) WITH (\n  ",
        account!(),
        ",\n  'tablename' = 'orders'\n);"
    ),
);

hologres_core::messages! {
    "message.slips":
    missing_comma() = "a comma is missing after this option";
    add_comma() = "add one";
    semicolon() = "a semicolon stands inside the list";
    write_comma() = "write a comma";
    extra_comma() = "no option comes before this comma";
    trailing_comma() = "a comma follows the last option";
    remove_comma() = "remove the comma";
    full_width(character) = "Flink cannot read the full-width `{character}`";
    write_twin(character) = "write `{character}`";
    odd_space(code) = "Flink cannot read the invisible character U+{code}";
    write_space() = "write an ordinary space";
    unquoted() = "a key or value has no quotes";
    wrong_quotes() = "a key or value has the wrong quotes";
    quote_it() = "put it in straight single quotes";
    unclosed_quote() = "a quote has no partner";
    add_quote() = "add the missing `'`; inside a literal, write `''` for one";
    straighten_quote() = "replace the curly quote with a straight one";
    unclosed_comment() = "this comment never ends";
    close_comment() = "close it with `*/`; to Flink, `/***/` is still open";
    bad_literal() = "Flink cannot decode this literal";
    write_plain() = "write it as one plain `'…'` literal";
    not_a_pair() = "this is not an option";
    write_pair() = "write `'key' = 'value'`, with one literal on each side";
    unclosed_list() = "this list is never closed";
    close_list() = "add `)` at its end";
    empty() = "Flink takes no empty list here";
    fill_list() = "fill it or remove it";
    no_with() = "these options are not in the WITH clause of a table";
    add_with() = "open the list with `WITH (`, and put no semicolon before that";
    second_with() = "the table has a second WITH clause";
    join_lists() = "join the two lists into one";
    with_after_like() = "WITH comes after LIKE";
    move_with() = "move it in front of LIKE";
    hint_name() = "there is no hint of this name";
    write_options() = "write `OPTIONS`";
    unclosed_hint() = "this hint is never closed";
    close_hint() = "add `*/` at its end";
    misplaced_hint() = "Flink takes no OPTIONS hint here";
    move_hint() = "write one hint right after a table's name, before any alias, columns or FOR SYSTEM_TIME";
    extra_parenthesis() = "this parenthesis closes nothing, as the columns were closed before it";
    balance() = "look for a `)` too many among the columns";
    stray_list() = "these options belong to no table, as their statement was not understood";
    mend_statement() = "start the statement with `CREATE TABLE`, and put WITH before any `AS` and its query";
    unread() = "these Hologres options were not checked, as they are in no list that could be read";
    too_deep(limit) = "queries are nested more than {limit} deep here, so the rest of the file was not checked";
    use_views() = "give some of the subqueries names, as views";
    too_large(parts, entries) = "the file has over {parts} parts or a list of over {entries}, so the rest of it was not checked";
    split_file() = "split the file";
}

pub(super) fn check(model: &Model<'_>, reporter: &mut Reporter<'_>) {
    let mut is_flink_job = vec![false; model.jobs.len()];
    for id in model.list_ids() {
        let list = &model[id];
        is_flink_job[list.job.0] |= list.connector == Connector::Hologres;
        let is_reported = |it: &&Problem| list.is_ours || it.slip == Slip::TooLarge;
        for &problem in list.options.problems.iter().filter(is_reported) {
            let text = &model[list.job].file.sql()[problem.span.range()];
            let (lint, message, help) = describe(problem.slip, text);
            let diagnostic = in_list(model, lint, id, problem.span, message).help(help);
            reporter.add(list.job, with_fix(diagnostic, problem, text, list.options.has_gaps));
        }
    }
    for (index, job) in model.jobs.iter().enumerate() {
        let (sql, problems) = (job.file.sql(), &job.file.script().problems);
        if problems.is_empty() {
            check_unread(model, JobId(index), reporter);
        // An open quote or comment may swallow a table. In another dialect it may be no mistake.
        } else if is_flink_job[index] || sql.contains(&format!("'{HOLOGRES}'")) {
            for problem in problems {
                let (lint, message, help) = describe(problem.slip, &sql[problem.span.range()]);
                let place = model.place(JobId(index), problem.span);
                reporter.add(JobId(index), Diagnostic::new(lint, place, message).help(help));
            }
        }
    }
}

/// Reports each `'connector' = 'hologres'` that is neither in a list nor in a comment.
fn check_unread(model: &Model<'_>, job: JobId, reporter: &mut Reporter<'_>) {
    const QUOTES: [char; 2] = ['\'', '"'];
    let (sql, script) = (model[job].file.sql(), model[job].file.script());
    let mut lists = script.lists.iter().map(|list| list.options.span()).peekable();
    let mut comments = script.comments.iter().copied().peekable();
    // The first letter may be a capital.
    for offset in memmem::find_iter(sql.as_bytes(), &HOLOGRES[1..])
        .map(|it| sql.floor_char_boundary(it.saturating_sub(1)))
    {
        while lists.next_if(|span| span.end <= offset).is_some() {}
        while comments.next_if(|span| span.end <= offset).is_some() {}
        if lists.peek().into_iter().chain(comments.peek()).any(|span| span.contains(offset)) {
            continue;
        }
        let before_value = sql[..offset].strip_suffix(QUOTES).map(|it| it.trim_end_matches(QUOTES));
        let key = before_value
            .and_then(|it| it.trim_end().strip_suffix('=')?.trim_end().strip_suffix(QUOTES));
        if let Some(before) =
            key.and_then(|it| it.trim_end_matches(QUOTES).strip_suffix("connector"))
            && before.ends_with(QUOTES)
        {
            let place = model.place(
                job,
                Span::new(before.len() - 1, sql.ceil_char_boundary(offset + HOLOGRES.len())),
            );
            let diagnostic =
                Diagnostic::new(&UNREAD_OPTIONS, place, unread()).help(mend_statement());
            reporter.add(job, diagnostic.severity(Severity::Warning));
        }
    }
}

fn describe(slip: Slip, text: &str) -> (&'static Lint, Message, Message) {
    let first = text.chars().next().unwrap_or_default();
    match slip {
        Slip::MissingComma => (&MISSING_COMMA, missing_comma(), add_comma()),
        Slip::Semicolon => (&MISSING_COMMA, semicolon(), write_comma()),
        Slip::ExtraComma => (&EXTRA_COMMA, extra_comma(), remove_comma()),
        Slip::TrailingComma => (&EXTRA_COMMA, trailing_comma(), remove_comma()),
        Slip::FullWidth => (&FOREIGN_CHARACTER, full_width(text), write_twin(ascii_twin(text))),
        Slip::OddSpace => {
            (&FOREIGN_CHARACTER, odd_space(format!("{:04X}", u32::from(first))), write_space())
        }
        Slip::Unquoted => (&WRONG_QUOTES, unquoted(), quote_it()),
        Slip::WrongQuotes => (&WRONG_QUOTES, wrong_quotes(), quote_it()),
        Slip::UnclosedQuote if text.contains(['‘', '’']) => {
            (&WRONG_QUOTES, unclosed_quote(), straighten_quote())
        }
        Slip::UnclosedQuote => (&WRONG_QUOTES, unclosed_quote(), add_quote()),
        Slip::UnclosedComment => (&BROKEN_LIST, unclosed_comment(), close_comment()),
        Slip::BadLiteral => (&BROKEN_LIST, bad_literal(), write_plain()),
        Slip::NotAPair => (&BROKEN_LIST, not_a_pair(), write_pair()),
        Slip::UnclosedList => (&BROKEN_LIST, unclosed_list(), close_list()),
        Slip::Empty => (&BROKEN_LIST, empty(), fill_list()),
        Slip::NoWith => (&BROKEN_LIST, no_with(), add_with()),
        Slip::SecondWith => (&BROKEN_LIST, second_with(), join_lists()),
        Slip::WithAfterLike => (&BROKEN_LIST, with_after_like(), move_with()),
        Slip::UnclosedColumns => (&BROKEN_LIST, unclosed_list(), close_list()),
        Slip::ExtraParenthesis => (&BROKEN_LIST, extra_parenthesis(), balance()),
        Slip::HintName => (&BROKEN_HINT, hint_name(), write_options()),
        Slip::UnclosedHint => (&BROKEN_HINT, unclosed_hint(), close_hint()),
        Slip::MisplacedHint => (&BROKEN_HINT, misplaced_hint(), move_hint()),
        Slip::StrayList => (&UNREAD_OPTIONS, stray_list(), mend_statement()),
        Slip::TooDeep => (&TOO_LARGE, too_deep(MOST_DEPTH), use_views()),
        Slip::TooLarge => (&TOO_LARGE, too_large(MOST_PARTS, MOST_ENTRIES), split_file()),
    }
}

/// Flink rejects a job with a slip, so mending one changes no job that runs. But where a part of
/// the list is not known, it may hold the comma or the quote that seems to be missing.
fn with_fix(
    diagnostic: Diagnostic,
    Problem { slip, span }: Problem,
    text: &str,
    has_gaps: bool,
) -> Diagnostic {
    let replace = |text: String| vec![Edit::new(span, text)];
    let edits = match slip {
        Slip::ExtraComma | Slip::TrailingComma => replace(String::new()),
        Slip::MissingComma | Slip::Semicolon => replace(",".to_owned()),
        Slip::FullWidth => replace(ascii_twin(text)),
        Slip::OddSpace => replace(" ".repeat(text.chars().count())),
        Slip::Unquoted => quote(span, [0, 0]),
        Slip::WrongQuotes => {
            let mut inside = text.chars();
            match (inside.next(), inside.next_back()) {
                (Some(open), Some(close)) if !inside.as_str().contains(['\'', '\\', open]) => {
                    quote(span, [open.len_utf8(), close.len_utf8()])
                }
                _ => Vec::new(),
            }
        }
        Slip::HintName => replace("OPTIONS".to_owned()),
        _ => Vec::new(),
    };
    let is_guess = slip == Slip::HintName
        || (has_gaps && !matches!(slip, Slip::FullWidth | Slip::OddSpace))
        || (slip == Slip::Unquoted && text.contains(['$', '{', '<', '%', '?']));
    diagnostic.fix(if is_guess { Applicability::Unsafe } else { Applicability::Safe }, edits)
}

/// Puts quotes in place of so many bytes at each end. What is between them may be a secret.
fn quote(Span { start, end }: Span, [open, close]: [usize; 2]) -> Vec<Edit> {
    vec![
        Edit::new(Span::new(start, start + open), "'"),
        Edit::new(Span::new(end - close, end), "'"),
    ]
}

fn ascii_twin(full_width: &str) -> String {
    const DISTANCE: u32 = '，' as u32 - ',' as u32;
    // The ideographic comma is the only one outside the block of full-width forms.
    let twin = |c| u32::from(c).checked_sub(DISTANCE).and_then(char::from_u32).unwrap_or(',');
    full_width.chars().map(twin).collect()
}
