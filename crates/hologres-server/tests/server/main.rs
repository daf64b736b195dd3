//! Talks to the server as an editor does, about files in a temporary folder.

mod actions;
mod completion;
mod editor;
mod hover;
mod projects;
mod typing;

/// A table with the required options, and `more` after them.
fn table(name: &str, more: &str) -> String {
    format!(
        "CREATE TEMPORARY TABLE {name} (id BIGINT, n INT, PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',
  'tablename' = '{name}', 'username' = '${{secret_values.id}}', 'password' = '${{secret_values.key}}'{more}
);
"
    )
}

/// A job that writes such a table.
fn sink(more: &str) -> String {
    table("orders", more) + "INSERT INTO orders VALUES (1, 2);\n"
}
