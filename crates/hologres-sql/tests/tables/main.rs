//! The rules about columns, the Hologres DDL and connections, each on faulty and on valid shapes.

mod columns;
mod connections;
mod database;
mod schema;

use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_core::Version;
use hologres_sql::schema::Schema;
use hologres_sql::{Diagnostic, File, FileId, Settings, check, model};

const ACCOUNT: &str = "'endpoint' = 'holo.example.com:80', 'dbname' = 'shop', 'username' = '${id}', 'password' = '${key}'";
const DDL: FileId = FileId(1);

const READ: &str = "SELECT * FROM t;";
const WRITE: &str = "INSERT INTO t SELECT * FROM e;";

/// A Hologres table, whose options are given as `key=value` with ` & ` between them.
fn named(name: &str, columns: &str, options: &str) -> String {
    let pairs = options.split(" & ").filter_map(|pair| pair.split_once('='));
    let mut options: String = pairs.map(|(key, value)| format!(", '{key}' = '{value}'")).collect();
    if !options.contains("'tablename'") {
        options += &format!(", 'tablename' = '{name}'");
    }
    format!(
        "CREATE TEMPORARY TABLE {name} ({columns}) WITH ('connector' = 'hologres', {ACCOUNT}{options});\n"
    )
}

/// A job with the Hologres table `t`.
fn job(columns: &str, options: &str, query: &str) -> String {
    named("t", columns, options) + query
}

/// A job with the Hologres catalog `wh`.
fn in_catalog(statements: &str) -> String {
    format!("CREATE CATALOG wh WITH ('type' = 'hologres', {ACCOUNT});\n{statements}")
}

fn lookup(condition: &str) -> String {
    format!("SELECT * FROM e JOIN t FOR SYSTEM_TIME AS OF PROCTIME() AS d {condition};")
}

#[derive(Clone, Default)]
struct On(Settings);

impl On {
    fn schema(ddl: &str) -> Self {
        let schema = Schema::read(&[(DDL, ddl)]);
        assert_eq!(schema.problems(), []);
        Self(Settings { schema: Some(Arc::new(schema)), ..Settings::default() })
    }

    fn vvr(&self, version: &str) -> Self {
        Self(Settings { vvr: Version::parse_job_vvr(version).ok(), ..self.0.clone() })
    }

    fn hologres(&self, version: &str) -> Self {
        Self(Settings { hologres: version.parse().ok(), ..self.0.clone() })
    }

    fn file(&self, sql: &str) -> File {
        File::alone(sql, self.0.clone())
    }

    fn findings(&self, sql: &str) -> Vec<Diagnostic> {
        check::check(&model::alone(&CATALOG, &self.file(sql)))
    }

    /// Asserts the rules of all findings, which have spaces between them.
    #[track_caller]
    fn finds(&self, rules: &str, sql: &str) {
        let found: Vec<_> = self.findings(sql).iter().map(|it| it.rule).collect();
        assert_eq!(found.join(" "), rules, "{sql}");
    }
}
