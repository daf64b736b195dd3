//! What a Flink type is to the connector.

use crate::schema::{Scalar, Type};
use crate::syntax::{Cursor, TokenKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FlinkType {
    /// It maps to this Hologres type, among others.
    Mapped(Type),
    /// It is of this kind, which has no Hologres type.
    Unmapped(&'static str),
    /// It is of this kind, which has a fixed length, and the second kind has none.
    Padded(&'static str, &'static str),
    /// No source says.
    Unknown,
}

const UNMAPPED: [&str; 5] = ["MAP", "MULTISET", "ROW", "RAW", "INTERVAL"];
const NESTED_ARRAY: &str = "ARRAY<ARRAY>";
const DEFAULT_PRECISION: u32 = 10;

const NAMES: [(Scalar, &[&str]); 12] = [
    (Scalar::Bigint, &["BIGINT"]),
    (Scalar::Text, &["STRING", "VARCHAR"]),
    (Scalar::Integer, &["INT", "INTEGER"]),
    (Scalar::Numeric(None), &["DECIMAL", "DEC", "NUMERIC"]),
    (Scalar::Timestamp, &["TIMESTAMP"]),
    (Scalar::Timestamptz, &["TIMESTAMP_LTZ"]),
    (Scalar::Double, &["DOUBLE"]),
    (Scalar::Boolean, &["BOOLEAN"]),
    (Scalar::Smallint, &["SMALLINT", "TINYINT"]),
    (Scalar::Real, &["FLOAT", "REAL"]),
    (Scalar::Bytea, &["BYTES", "VARBINARY"]),
    (Scalar::Date, &["DATE"]),
];

/// Whether a type is plainly one that maps. Most are, and need not be read.
pub(super) fn is_plain(definition: &str) -> bool {
    let (name, rest) = definition.split_once('(').unwrap_or((definition, ")"));
    rest.ends_with(')') && NAMES.iter().flat_map(|it| it.1).any(|it| it.eq_ignore_ascii_case(name))
}

pub(crate) fn read(definition: &str) -> FlinkType {
    let mut cursor = Cursor::new(definition, 0);
    let mut depth = 0;
    while cursor.eat_keywords(&["ARRAY", "<"]) {
        depth += 1;
    }
    if let Some(kind) = UNMAPPED.into_iter().find(|kind| cursor.at_keyword(kind)) {
        return FlinkType::Unmapped(kind);
    }
    let element = read_element(&mut cursor);
    // `INT ARRAY` is `ARRAY<INT>`.
    while !cursor.at(TokenKind::End) {
        if cursor.at_keyword("MULTISET") {
            return FlinkType::Unmapped("MULTISET");
        }
        depth += usize::from(cursor.at_keyword("ARRAY"));
        cursor.bump();
    }
    match element {
        _ if depth > 1 => FlinkType::Unmapped(NESTED_ARRAY),
        FlinkType::Mapped(it) => FlinkType::Mapped(Type { is_array: depth == 1, ..it }),
        other => other,
    }
}

fn read_element(cursor: &mut Cursor<'_>) -> FlinkType {
    let varies = cursor.is_before(&["VARYING"]);
    let scalar = match NAMES.iter().find(|(_, names)| cursor.at_any(names)) {
        Some(&(scalar, _)) => scalar,
        None if cursor.at_keyword("TIME") => Scalar::Time,
        None if cursor.at_any(&["CHAR", "CHARACTER"]) && varies => Scalar::Text,
        None if cursor.at_any(&["CHAR", "CHARACTER"]) => {
            return FlinkType::Padded("CHAR", "STRING");
        }
        None if cursor.at_keyword("BINARY") && !varies => {
            return FlinkType::Padded("BINARY", "BYTES");
        }
        None => return FlinkType::Unknown,
    };
    cursor.bump();
    let mut size_after = |mark, default| match cursor.eat(mark) {
        true => {
            let size = cursor.bump();
            cursor.slice(size.span).parse().ok()
        }
        false => Some(default),
    };
    let sizes = size_after(TokenKind::Open, DEFAULT_PRECISION).zip(size_after(TokenKind::Comma, 0));
    cursor.eat(TokenKind::Close);
    let scalar = match scalar {
        Scalar::Numeric(_) => Scalar::Numeric(sizes),
        Scalar::Timestamp if cursor.at_keyword("WITH") => Scalar::Timestamptz,
        other => other,
    };
    FlinkType::Mapped(Type { scalar, is_array: false })
}

/// Whether the connector converts between two types. It widens nothing.
pub(crate) fn fits(flink: Type, hologres: Type) -> bool {
    let family = |scalar| match scalar {
        Scalar::Json | Scalar::Jsonb => Scalar::Text,
        Scalar::RoaringBitmap => Scalar::Bytea,
        Scalar::Timestamptz => Scalar::Timestamp,
        Scalar::Numeric(_) => Scalar::Numeric(None),
        other => other,
    };
    hologres.scalar == Scalar::Other
        || (flink.is_array == hologres.is_array && family(flink.scalar) == family(hologres.scalar))
}

/// The Flink type to declare for a Hologres type.
pub(crate) fn for_hologres(hologres: Type) -> String {
    let name = match hologres.scalar {
        Scalar::Json | Scalar::Jsonb => "STRING".to_owned(),
        Scalar::RoaringBitmap => "BYTES".to_owned(),
        Scalar::Numeric(Some((precision, scale))) => format!("DECIMAL({precision}, {scale})"),
        scalar => NAMES.iter().find(|it| it.0 == scalar).map_or("TIME", |it| it.1[0]).to_owned(),
    };
    if hologres.is_array { format!("ARRAY<{name}>") } else { name }
}
