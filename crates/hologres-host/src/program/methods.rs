//! What the well-known functions and methods do with strings, lists and descriptors.

use std::rc::Rc;

use hologres_sql::Span;
use hologres_sql::source::Mapped;

use super::cursor::is_one_of;
use super::descriptor::{Descriptor, Role, Setting};
use super::slots::{self, Format, Slot};
use super::text::{Text, added, unknown};
use super::value::{Expression, Form, Found, Use, Value};

const LONGEST_SEPARATOR: usize = 64;

const FLINK: &str = "executeSql execute_sql sqlQuery sql_query sqlUpdate sql_update \
    addInsertSql add_insert_sql explainSql explain_sql compilePlanSql";
const OTHER_DATABASES: &str = "execute executeQuery executeUpdate executeLargeUpdate executemany \
    executescript prepareStatement prepareCall addBatch batchUpdate update query queryForList \
    queryForObject queryForMap createQuery createNativeQuery read_sql read_sql_query exec fetch \
    sql text Select Insert Update Query";
const MESSAGES: &str = "trace debug info warn warning error fatal critical exception severe fine \
    finer finest log logInfo logDebug logWarning logError fail require check checkArgument \
    checkState checkNotNull";
const COMPARISONS: &str = "equals equalsIgnoreCase contains containsString containsExactly \
    startsWith startswith endsWith endswith indexOf find count matches match search compile \
    isEqualTo equalTo eq is be include shouldBe shouldContain";
const UNCHANGING: &str = "toString result trim strip lstrip rstrip stripIndent trimIndent trimEnd \
    trimStart stripLeading stripTrailing indent intern substitute safe_substitute render mkString \
    dedent cleandoc Template String str stream";
/// The methods that take something off a string, such as its last comma.
const SHORTENING: &str =
    "substring dropRight dropLast removeSuffix removesuffix stripSuffix rstrip strip trimEnd";
/// The methods that cut or overwrite a part of a builder.
pub(super) const CUTTING: &str = "deleteCharAt deleteAt setLength delete setCharAt insert replace";
/// The methods of a descriptor's builder that set no option of the connector.
const WITHOUT_OPTIONS: &str = "schema comment format partitionedBy partitioned_by distributedBy \
    distributedByHash distributedByRange distributedInto distributed_by distributed_into";
const LISTS: &str = "asList of listOf mutableListOf arrayOf Seq List Array ArrayList newArrayList";

/// A call of a function or a method.
pub(super) struct Invocation<'a> {
    pub(super) receiver: Value,
    /// The token before the dot, or nothing where there is no dot.
    pub(super) owner: &'a str,
    pub(super) name: &'a str,
    pub(super) arguments: Vec<Expression<'a>>,
    /// From the name to the closing parenthesis.
    pub(super) span: Span,
    pub(super) is_python: bool,
}

/// What the call gives. The strings that it does something else with go to `found`.
pub(super) fn call(mut call: Invocation, found: &mut Found) -> Value {
    let value = match std::mem::take(&mut call.receiver) {
        Value::Text(text) => on_text(text, &mut call, found),
        Value::List(items) if is_one_of("mkString joinToString", call.name) => {
            Some(join(&items, &call.arguments, call.name == "mkString", found))
        }
        Value::List(items) if call.name == "stream" => Some(Value::List(items)),
        // The argument is what `Collectors.joining` gave: its separator.
        Value::List(items)
            if call.name == "collect"
                && call.arguments.first().is_some_and(|it| it.as_sql().is_some()) =>
        {
            Some(join(&items, &call.arguments, false, found))
        }
        Value::List(items) => {
            found.offer(Value::List(items), Use::Unseen);
            None
        }
        Value::Table(index) => {
            let descriptor = &mut found.descriptors[index];
            descriptor.is_built |= call.name == "build";
            descriptor.has_gaps |= !descriptor.is_built && !is_one_of(WITHOUT_OPTIONS, call.name);
            Some(Value::Table(index))
        }
        Value::Unknown => function(&mut call, found),
    };
    let usage = usage(&call);
    for argument in call.arguments {
        // A variable's string is offered once, when it is finished.
        let is_variable =
            matches!((argument.form, &argument.value), (Form::Name(_), Value::Text(_)));
        if usage != Use::Unseen || !is_variable {
            found.offer(argument.value, usage);
        }
    }
    value.unwrap_or_default()
}

fn usage(call: &Invocation) -> Use {
    let name = call.name;
    if is_one_of(FLINK, name) {
        Use::Executed
    } else if is_for_another_database(call) {
        Use::Foreign
    } else if is_one_of(MESSAGES, name) || name.ends_with("Exception") || name.ends_with("Error") {
        Use::Message
    } else if is_one_of(COMPARISONS, name)
        || name.starts_with("assert")
        || name.starts_with("hasMessage")
    {
        Use::Compared
    } else {
        Use::Unseen
    }
}

fn is_for_another_database(call: &Invocation) -> bool {
    let words = [call.owner, call.name].concat().to_ascii_lowercase();
    // A program's own `execute(…)` wraps Flink's more often than not.
    let is_own = (matches!(call.owner, "" | "this" | "self")
        && is_one_of("execute exec sql", call.name))
        || words.contains("flink")
        || words.contains("env");
    !is_own
        && (is_one_of(OTHER_DATABASES, call.name)
            || ["jdbc", "postgres", "mysql"].iter().any(|it| words.contains(it)))
}

fn on_text(text: Rc<Text>, call: &mut Invocation, found: &mut Found) -> Option<Value> {
    let first = call.arguments.first().and_then(Expression::as_sql).map(Mapped::text);
    let name = call.name;
    if is_one_of(UNCHANGING, name) && (first.is_none() || !is_one_of(SHORTENING, name)) {
        return Some(Value::Text(text).finished());
    }
    let new = match name {
        "join" => {
            return Some(join_with(&Expression::of(Value::Text(text), call.span), call, found));
        }
        "append" | "add" | "concat" | "plus" | "appendLine" | "appendln" => {
            let mut text = Expression::of(Value::Text(text), call.span).into_text();
            text.append(text.separated(appended(call)));
            text
        }
        _ if is_one_of(SHORTENING, name) => shortened(text, call.span),
        "format" | "formatted" | "format_map" if found.room.takes(&text) => {
            let is_braces = call.is_python;
            format(&text, if is_braces { Format::Braces } else { Format::Percent }, &call.arguments)
        }
        "stripMargin" | "trimMargin" if found.room.takes(&text) => {
            slots::strip_margin(&text, first.filter(|mark| !mark.is_empty()).unwrap_or("|"))
        }
        "replace" | "replaceAll" | "replaceFirst" if found.room.takes(&text) => match first {
            // Only a word can be a placeholder. Other replacements lay the text out.
            Some(old) if is_placeholder(old) => slots::replace(&text, &old.replace('\\', "")),
            _ => return Some(Value::Text(text)),
        },
        _ => {
            let usage = if is_one_of(COMPARISONS, name) && call.owner.ends_with(['"', '\'']) {
                Use::Compared
            } else {
                Use::Unseen
            };
            found.offer(Value::Text(text), usage);
            return None;
        }
    };
    Some(Value::text(new))
}

/// Whether a pattern is a word or a marked name such as `#{n}`, and no class such as `\s+`.
fn is_placeholder(pattern: &str) -> bool {
    pattern.as_bytes().windows(2).any(|pair| {
        pair[1].is_ascii_alphanumeric()
            && (pair[0].is_ascii_alphanumeric() || b"{<#@$%:".contains(&pair[0]))
    })
}

/// What a call of `append` adds.
pub(super) fn appended(call: &mut Invocation) -> Text {
    let mut text = call.arguments.drain(..).next().map(Expression::into_text).unwrap_or_default();
    if matches!(call.name, "appendLine" | "appendln") {
        text.push(added("\n", call.span.end));
    }
    text
}

pub(super) fn shortened(text: Rc<Text>, span: Span) -> Text {
    let mut text = Expression::of(Value::Text(text), span).into_text();
    text.push(unknown(span, false));
    text
}

pub(super) fn format(template: &Text, format: Format, arguments: &[Expression]) -> Text {
    slots::fill(template, format, &|slot| {
        let argument = match slot {
            Slot::Index(index) => arguments.get(index).filter(|it| it.keyword.is_none()),
            Slot::Name(name) => arguments.iter().take(256).find(|it| it.keyword == Some(name)),
        };
        match &argument?.value {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        }
    })
}

/// `separator.join(items)`, or `String.join(separator, items…)` with the separator taken off.
fn join_with(separator: &Expression, call: &mut Invocation, found: &mut Found) -> Value {
    let items = match &call.arguments[..] {
        [Expression { value: Value::List(items), .. }] => items.clone(),
        [] | [_] => return Value::Unknown,
        _ => Rc::new(call.arguments.drain(..).map(Expression::into_text).collect()),
    };
    join(&items, std::slice::from_ref(separator), false, found)
}

/// Joins by the separator, which Scala writes between a prefix and a suffix, and Kotlin before them.
fn join(items: &[Text], arguments: &[Expression], is_scala: bool, found: &mut Found) -> Value {
    let order = if is_scala && arguments.len() == 3 { [1, 0, 2] } else { [0, 1, 2] };
    let argument = |keyword, index: usize| {
        let named = arguments.iter().find(|argument| argument.keyword == Some(keyword));
        named.or(arguments.get(order[index]).filter(|argument| argument.keyword.is_none()))
    };
    let default = if is_scala { "" } else { ", " };
    let separator =
        argument("separator", 0).map_or(default, |it| it.as_sql().map_or("\n", Mapped::text));
    let own = |argument: Option<&Expression>| {
        argument.cloned().map(Expression::into_text).unwrap_or_default()
    };
    let mut text = own(argument("prefix", 1));
    for (index, item) in items.iter().enumerate() {
        if !found.room.takes(item) || separator.len() > LONGEST_SEPARATOR {
            return Value::Unknown;
        }
        if index > 0 {
            text.push(added(separator, item.first_literal().unwrap_or_default()));
        }
        text.append(item.clone());
    }
    text.append(own(argument("postfix", 2)));
    Value::text(text)
}

fn function(call: &mut Invocation, found: &mut Found) -> Option<Value> {
    let name = call.name;
    if is_one_of(LISTS, name) {
        return Some(list(std::mem::take(&mut call.arguments)));
    }
    if is_one_of("StringBuilder StringBuffer", name) {
        let is_capacity = |it: &Expression| matches!(it.form, Form::Name(name) if name.starts_with(char::is_numeric));
        let start = call.arguments.drain(..).find(|argument| !is_capacity(argument));
        let mut text = Text::builder("");
        text.append(start.map(Expression::into_text).unwrap_or_default());
        return Some(Value::text(text));
    }
    let first = call.arguments.first()?;
    match name {
        "forConnector" | "for_connector" => {
            let connector = Setting { span: first.span, literal: first.as_sql().cloned() };
            found.descriptors.push(Descriptor::new(call.span, &connector));
            return Some(Value::Table(found.descriptors.len() - 1));
        }
        "format" => {
            // A locale may come first.
            let index =
                call.arguments.iter().take(2).position(|it| matches!(it.value, Value::Text(_)))?;
            let Value::Text(template) = &call.arguments[index].value else { return None };
            let style = match call.owner {
                "MessageFormat" => Format::Message,
                "String" | "" => Format::Percent,
                _ => Format::Unseen,
            };
            let text = found
                .room
                .takes(template)
                .then(|| format(template, style, &call.arguments[index + 1..]))?;
            call.arguments.drain(..=index);
            return Some(Value::text(text));
        }
        "StringJoiner" if call.arguments.len() == 1 => {
            let separator = first.as_sql()?.text();
            return (separator.len() <= LONGEST_SEPARATOR)
                .then(|| Value::text(Text::builder(separator)));
        }
        "joining" | "on"
            if call.arguments.len() == 1 && (name == "joining" || call.owner == "Joiner") =>
        {
            return Some(call.arguments.remove(0).value);
        }
        "join" if first.as_sql().is_some() => {
            let separator = call.arguments.remove(0);
            return Some(join_with(&separator, call, found));
        }
        _ if is_one_of(UNCHANGING, name) => return Some(call.arguments.remove(0).value),
        _ => table_api(call, found),
    }
    None
}

pub(super) fn list(items: Vec<Expression>) -> Value {
    Value::List(Rc::new(items.into_iter().map(Expression::into_text).collect()))
}

/// Notes the calls that name a descriptor, read a table or write to one.
fn table_api(call: &Invocation, found: &mut Found) {
    let table = call.arguments.iter().find_map(|argument| match argument.value {
        Value::Table(index) => Some(index),
        _ => None,
    });
    let is_name = |name: &&Mapped| {
        let is_part = |next: char| next.is_alphanumeric() || "_.`".contains(next);
        name.text().replace("${?}", "").chars().all(is_part) && !name.text().is_empty()
    };
    let name = call.arguments[0].as_sql().filter(is_name);
    let role = match call.name {
        "executeInsert" | "execute_insert" | "insertInto" | "insert_into" | "addInsert"
        | "add_insert" => Role::Written,
        "from_path" | "from_descriptor" => Role::Read,
        "from" if table.is_some() || call.owner.to_ascii_lowercase().contains("env") => Role::Read,
        "createTemporaryTable" | "create_temporary_table" | "createTable" | "create_table" => {
            if let Some(index) = table {
                found.descriptors[index].name = name.cloned();
            }
            return;
        }
        "useCatalog" | "use_catalog" | "useDatabase" | "use_database" => {
            let words = if call.name.ends_with("atalog") { "USE CATALOG " } else { "USE " };
            let mut statement = added(words, call.span.start);
            statement.append(name.unwrap_or(&unknown(call.span, false)));
            return found.calls.push(statement);
        }
        _ => return,
    };
    match (table, name) {
        (Some(index), _) => found.descriptors[index].role = Some(role),
        (None, Some(name)) => found.calls.push(role.statement(name)),
        (None, None) => {}
    }
}
