//! The parts that the examples of rules have in common.

/// The connector, the address and the login.
macro_rules! account {
    () => {
        "'connector' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',\n  \
         'username' = '${secret_values.id}', 'password' = '${secret_values.key}'"
    };
}

/// A whole Hologres table: its name, its columns, and the text after its last required option.
macro_rules! table {
    ($name:literal, $columns:literal, $options:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE ",
            $name,
            " (",
            $columns,
            ") WITH (\n  ",
            $crate::check::samples::account!(),
            ",\n  'tablename' = '",
            $name,
            "'",
            $options,
            "\n);\n"
        )
    };
}

/// The Hologres catalog `wh`, with the text after its last required option.
macro_rules! catalog {
    ($options:literal) => {
        concat!(
            "CREATE CATALOG wh WITH (\n  ",
            "'type' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',\n  ",
            "'username' = '${secret_values.id}', 'password' = '${secret_values.key}'",
            $options,
            "\n);\n"
        )
    };
}

pub(crate) use {account, catalog, table};
