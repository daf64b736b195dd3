//! The calls that change what they are called on: string builders, lists and descriptors.

use hologres_sql::Span;
use hologres_sql::source::Call;

use super::cursor::is_one_of;
use super::descriptor::{Descriptor, Setting};
use super::lexer::Block;
use super::methods::{self, Invocation};
use super::names::Names;
use super::strings;
use super::text::{Text, unknown};
use super::value::{Expression, Form, Found, Value};

/// How a call stands in its chain.
pub(super) struct Link<'a> {
    /// The variable that it is called on, directly or through calls that return it.
    pub(super) variable: Option<&'a str>,
    pub(super) block: Block,
    /// The white space before its dot.
    pub(super) gap: Option<&'a str>,
    /// The call with its dot, if the chain does without it.
    pub(super) whole: Option<Span>,
}

/// What the call gives. `link.variable` stays set only if that is the variable again.
pub(super) fn call(
    file: &str,
    mut call: Invocation,
    link: &mut Link,
    names: &mut Names,
    found: &mut Found,
) -> Value {
    let holder = link.variable.and_then(|name| Some((name, names.get(name)?.block)));
    let block = link.block;
    if let (&Value::Table(table), "option") = (&call.receiver, call.name) {
        let descriptor = &mut found.descriptors[table];
        let is_certain = holder.is_none_or(|(_, own)| own == block);
        option(descriptor, &call.arguments, link.whole, is_certain);
        if holder.is_none() {
            descriptor.chain.end = call.span.end;
            link.gap.inspect(|gap| descriptor.chain.gap = (*gap).into());
        }
        return call.receiver;
    }
    if let ([argument], "append") = (&mut call.arguments[..], call.name) {
        let lead =
            link.gap.filter(|gap| strings::is_line_break(gap)).map(|gap| format!("){gap}.append("));
        let text =
            strings::operand(file, std::mem::take(argument), link.whole, lead.as_deref(), found);
        argument.value = Value::text(text);
    }
    if let Some((holder, _)) = holder {
        let is_builder = names.is_builder(holder);
        let empties = call.name == "clear"
            || (call.name == "setLength"
                && call.arguments.iter().all(|length| length.form == Form::Name("0")));
        // The variable must be the only owner of what is appended to.
        call.receiver = Value::Unknown;
        if is_one_of("append appendLine appendln add extend addAll", call.name) {
            names.append(holder, block, methods::appended(&mut call), found);
            return Value::Unknown;
        } else if is_builder && empties {
            names.assign(holder, Value::text(Text::builder("")), block, found);
            return Value::Unknown;
        } else if is_builder && is_one_of(methods::CUTTING, call.name) {
            names.append(holder, block, unknown(call.span, false).into(), found);
            return Value::Unknown;
        } else if !holder.is_empty() {
            call.receiver = names.value(holder);
        }
    }
    link.variable.take_if(|_| !matches!(call.receiver, Value::Table(_)));
    lend(&mut call, block, names, found);
    methods::call(call, found)
}

/// Code that is handed a builder may append to it.
fn lend(call: &mut Invocation, block: Block, names: &mut Names, found: &mut Found) {
    for argument in &mut call.arguments {
        if let Form::Name(name) = argument.form
            && names.is_builder(name)
            && !is_one_of("format formatted println print info debug", call.name)
        {
            argument.value = Value::Unknown;
            names.append(name, block, unknown(argument.span, false).into(), found);
        }
    }
}

/// Adds `.option(key, value)` to a descriptor. Of one that may not run, only the key is known.
fn option(
    descriptor: &mut Descriptor,
    arguments: &[Expression],
    whole: Option<Span>,
    is_certain: bool,
) {
    let ([key, value], false) = (arguments, descriptor.is_built) else {
        descriptor.has_gaps = true;
        return;
    };
    if let Form::Literal(style) = key.form {
        descriptor.chain.quote = style.quote.into();
    }
    let (key, mut value) = (key.as_setting(), value.as_setting());
    let editable = |setting: &Setting| setting.literal.as_ref().map(|_| setting.span);
    let mut call = Call { key: editable(&key), value: editable(&value), whole };
    if !is_certain {
        (descriptor.has_gaps, value.literal, call) = (true, None, Call::default());
    }
    let is_new = key.literal.as_ref().is_none_or(|key| descriptor.keys.insert(key.text().into()));
    if is_certain || is_new {
        descriptor.option(&key, &value, call);
    }
}
