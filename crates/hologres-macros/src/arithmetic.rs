//! Works out arithmetic on whole numbers, such as `2 * 1024 * 1024`, as Rust would.

use proc_macro2::Delimiter;
use syn::Lit;
use syn::buffer::Cursor;

type Operator = (&'static str, fn(i128, i128) -> Option<i128>);

/// The operators, from those that bind least to those that bind most.
const LEVELS: &[&[Operator]] = &[
    &[("<<", |left, right| left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?))],
    &[("+", i128::checked_add), ("-", i128::checked_sub)],
    &[("*", i128::checked_mul), ("/", i128::checked_div)],
];

/// The value of all of `input`, unless it is something else, overflows or divides by zero.
pub(crate) fn whole(input: Cursor<'_>) -> Option<i128> {
    let (number, rest) = read(input)?;
    rest.eof().then_some(number)
}

/// The value at the start of `input`, and what follows it.
pub(crate) fn read(input: Cursor<'_>) -> Option<(i128, Cursor<'_>)> {
    binary(input, LEVELS)
}

fn binary<'a>(input: Cursor<'a>, levels: &[&[Operator]]) -> Option<(i128, Cursor<'a>)> {
    let [operators, tighter @ ..] = levels else { return operand(input) };
    let (mut number, mut rest) = binary(input, tighter)?;
    'operands: loop {
        for (sign, apply) in *operators {
            if let Some(next) = after(rest, sign) {
                let (right, next) = binary(next, tighter)?;
                (number, rest) = (apply(number, right)?, next);
                continue 'operands;
            }
        }
        return Some((number, rest));
    }
}

fn operand(input: Cursor<'_>) -> Option<(i128, Cursor<'_>)> {
    // A fragment of `macro_rules!` stands in invisible brackets.
    if let Some((inside, _, rest)) =
        input.group(Delimiter::None).or_else(|| input.group(Delimiter::Parenthesis))
    {
        return Some((whole(inside)?, rest));
    }
    let (literal, rest) = input.literal()?;
    match Lit::new(literal) {
        Lit::Int(number) if is_integer_suffix(number.suffix()) => {
            Some((number.base10_digits().parse().ok()?, rest))
        }
        _ => None,
    }
}

/// What follows `signs`, if `input` starts with them.
pub(crate) fn after<'a>(mut input: Cursor<'a>, signs: &str) -> Option<Cursor<'a>> {
    for sign in signs.chars() {
        match input.punct() {
            Some((punct, rest)) if punct.as_char() == sign => input = rest,
            _ => return None,
        }
    }
    Some(input)
}

/// Whether the suffix of a number names a type. Any other is a unit, as in `10s`.
pub(crate) fn is_integer_suffix(suffix: &str) -> bool {
    matches!(suffix.as_bytes(), [] | [b'i' | b'u', ..])
        && matches!(suffix.get(1..), None | Some("8" | "16" | "32" | "64" | "128" | "size"))
}
