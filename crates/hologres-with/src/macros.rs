//! The front doors of the macros. They pass `$crate` on, so that a renamed or re-exported crate works.

/// Checks a list of options while compiling, and yields a [`WithClause`](crate::WithClause).
///
/// ```
/// # use hologres_with::hologres_with;
/// # let password = String::from("…");
/// let with = hologres_with!(sink(vvr = "11.3", hologres = "3.2") {
///     endpoint = "holo.example.com:80",
///     dbname = "shop",
///     tablename = "public.orders",
///     username = "${secret_values.id}",
///     password = {password},
///     sink.write-mode = COPY_STREAM,
///     connection.pool.size = 8,
///     unlisted "some.future-key" = "4",
/// });
/// assert!(with.to_sql().starts_with("WITH ('connector' = 'hologres', 'endpoint' = "));
/// ```
///
/// # The header
///
/// | Write | For |
/// | --- | --- |
/// | `source`, `sink`, `lookup`, or several joined by `+` | a table's `WITH (…)` |
/// | `hint`, with or without roles after it | `/*+ OPTIONS(…) */`, in which nothing is required |
/// | `catalog` | the `WITH (…)` of `CREATE CATALOG` |
/// | `connection` | a [`Connection`](crate::Connection), which other calls take as `..name` |
///
/// Parentheses may follow, with any of `vvr = "11.3"`, `hologres = "3.2"`, `primary_key = true`
/// and `allow(rule-name, …)`, which silences warnings.
///
/// # The options
///
/// Keys are spelt as in [`keys`](crate::keys), bare or in double quotes, and `_` may stand for
/// `-`. Text is in double quotes; numbers, booleans and listed values need none. Any value may be
/// a `"${variable}"`. `unlisted` before a key lets that option pass unjudged. A number may
/// be arithmetic, such as `2 * 1024 * 1024`.
///
/// `..shop` adds the options of a connection that the call does not write itself, and `unset key`
/// leaves one of them out.
///
/// With neither braces nor a connection the call is a constant and allocates nothing. Braces hold a run-time
/// expression, which is borrowed and evaluated once, in written order. This macro never fails at
/// run time, so it takes one only where the type proves the clause valid; for all others there is
/// [`try_hologres_with!`](crate::try_hologres_with).
#[macro_export]
macro_rules! hologres_with {
    ($($input:tt)*) => {{
        $crate::__editor_paths!($($input)*);
        $crate::__private::clause!($crate $($input)*)
    }};
}

/// Like [`hologres_with!`], but checks run-time values when they are known, and yields a
/// `Result<`[`WithClause`](crate::WithClause)`, `[`Error`](crate::Error)`>`.
///
/// A run-time value is any [`Value`](crate::Value) of the option's type. `None` leaves the
/// option out, or to the connection.
///
/// ```
/// # use hologres_with::try_hologres_with;
/// let (rows, pool): (i64, Option<usize>) = (0, None);
/// let hint = try_hologres_with!(hint sink {
///     sink.insert.batch-size = {rows},
///     connection.pool.size = {pool},
/// });
/// assert_eq!(hint.unwrap_err().findings()[0].rule, "out-of-range");
/// ```
#[macro_export]
macro_rules! try_hologres_with {
    ($($input:tt)*) => {{
        $crate::__editor_paths!($($input)*);
        $crate::__private::try_clause!($crate $($input)*)
    }};
}

/// Checks the Hologres options of a whole Flink SQL job while compiling, and yields the job as a
/// `&'static str`.
///
/// It finds what the command `hologres-with check` finds. Settings may follow the text: `vvr` and
/// `hologres` with a version, `catalog` with the name of a Hologres catalog that is defined
/// elsewhere, `extra_key` with a key to accept, `schema` with the path of a file of Hologres DDL,
/// and `allow(rule-name, …)`. For a job that is put together at run time there is
/// [`check_job`](crate::check_job).
///
/// ```
/// const JOB: &str = hologres_with::flink_sql!(
///     "INSERT INTO wh.shop.orders /*+ OPTIONS('sink.write-mode' = 'COPY_STREAM') */ VALUES (1)",
///     vvr = "11.3",
///     catalog = "wh",
/// );
/// assert!(JOB.starts_with("INSERT"));
/// ```
#[cfg(feature = "sql")]
#[macro_export]
macro_rules! flink_sql {
    ($($input:tt)*) => {
        $crate::__private::job!($crate $($input)*)
    };
}

/// Like [`flink_sql!`], for a UTF-8 file. The path starts at the folder of the calling crate's
/// `Cargo.toml`, and a change to the file rebuilds the crate.
///
/// ```
/// const JOB: &str = hologres_with::include_flink_sql!("examples/orders.sql", vvr = "11.3");
/// assert!(JOB.contains("CREATE TEMPORARY TABLE orders"));
/// ```
#[cfg(feature = "sql")]
#[macro_export]
macro_rules! include_flink_sql {
    ($($input:tt)*) => {
        $crate::__private::job_file!($crate $($input)*)
    };
}

/// Gives rust-analyzer something to complete, at no cost to rustc.
#[doc(hidden)]
#[macro_export]
macro_rules! __editor_paths {
    ($($input:tt)*) => {
        #[allow(unexpected_cfgs, unused_imports)]
        {
            #[cfg(rust_analyzer)]
            $crate::__private::editor_paths!($crate $($input)*);
        }
    };
}
