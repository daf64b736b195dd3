//! Small projects that each make one point.

use std::sync::Arc;

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Role, Version};
use hologres_sql::migrate::{Access, Note, Request, Runtime, Verdict, migrate_file};
use hologres_sql::schema::Schema;
use hologres_sql::source::{Source, Variables};
use hologres_sql::{File, FileId, Settings, apply};

use crate::Run;

const LOGIN: &str = "'endpoint' = 'e:80', 'dbname' = 'd', 'username' = '${u}', 'password' = '${p}'";
const WRITE: &str = "INSERT INTO t VALUES (1);";
const SCAN: &str = "SELECT id FROM t;";
const LOOKUP: &str = "SELECT 1 FROM (SELECT 1 AS id, PROCTIME() AS pt) AS e \
    JOIN t FOR SYSTEM_TIME AS OF e.pt ON e.id = t.id;";

fn table(options: &str) -> String {
    format!(
        "CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED) \
         WITH ('connector' = 'hologres', 'tablename' = 't', {LOGIN}{options});"
    )
}

fn catalog(options: &str) -> String {
    format!("CREATE CATALOG wh WITH ('type' = 'hologres', {LOGIN}{options});")
}

fn from_8(texts: &[&str]) -> Run {
    Run::new(texts, &Settings::default(), &Request::new(Runtime::Vvr8))
}

/// The refusals and warnings, each with its reason.
fn decisions(run: &Run) -> String {
    let notes = run.notes().filter(|it| it.action.needs_decision());
    let reason = |it: &Note| it.reason(&REFERENCE.languages[0]).unwrap();
    notes
        .map(|it| format!("{} {}: {}; {}\n", it.file.0, it.action.name(), it.message, reason(it)))
        .collect()
}

#[track_caller]
fn assert_says(run: &Run, text: &str) {
    assert!(decisions(run).contains(text), "{}", decisions(run));
}

#[test]
fn a_refused_user_holds_back_its_definitions_and_their_other_users_only() {
    let broken = "SELECT id FROM t /*+ OPTIONS('cdcMode' = 'perhaps') */;";
    let kafka = "CREATE TABLE k (id INT) WITH ('connector' = 'kafka');";
    let apart =
        table("").replace("TABLE t", "TEMPORARY TABLE t") + "INSERT INTO t SELECT id FROM k;";
    let run = from_8(&[&(table("") + kafka), WRITE, broken, &apart]);
    let refused = run.results.iter().map(|it| it.verdict == Verdict::Refused);
    assert_eq!(Vec::from_iter(refused), [true, true, true, false]);
    assert_says(&run, "0 refused: this file shares Hologres definitions with 2.sql");
}

#[test]
fn an_edit_that_is_needed_elsewhere_is_named() {
    let access = |id| if id == FileId(1) { Access::Editable } else { Access::NotNamed };
    let request = Request { access: &access, ..Request::new(Runtime::Vvr8) };
    let run = Run::new(&[&table(""), SCAN], &Settings::default(), &request);
    assert_eq!(run.results.len(), 1);
    assert_says(&run, "1 refused: the migration also needs edits in 0.sql");
}

#[test]
fn each_of_two_equally_near_definitions_is_migrated() {
    let run = from_8(&[&table(""), &table(", 'jdbcRetryCount' = '3'"), SCAN]);
    assert!(run.texts[..2].iter().all(|it| it.contains("'source.binlog' = 'false'")));

    let hint = "SELECT id FROM t /*+ OPTIONS('binlog' = 'true') */;";
    let run = from_8(&[&table(""), &table(", 'cdcMode' = 'true'"), hint]);
    assert_says(&run, "2 refused: these options need other edits for one definition");
}

#[test]
fn a_job_on_vvr_11_keeps_a_shared_catalog_as_it_is() {
    let job = |key| format!("INSERT INTO wh.d.t /*+ OPTIONS('{key}' = '9') */ VALUES (1);");
    let (old, new) = (job("jdbcWriteBatchSize"), job("sink.insert.batch-size"));
    assert_says(
        &from_8(&[&catalog(""), &old, &new]),
        "0 refused: the old defaults would also reach 2.sql",
    );
    let run = from_8(&[&catalog(""), &new]);
    assert_eq!(run.results[0].verdict, Verdict::AlreadyMigrated);
    assert_says(&run, "`--force` writes `source.binlog = false`");
}

#[test]
fn a_hint_overrides_a_definition_that_was_migrated_before() {
    let migrated = from_8(&[&catalog("")]).texts.remove(0);
    let run = from_8(&[&migrated, "SELECT * FROM wh.d.t /*+ OPTIONS('binlog' = 'true') */;"]);
    assert!(run.texts[1].contains("('source.binlog' = 'true')"), "{}", decisions(&run));
    let run = from_8(&[
        &migrated,
        "INSERT INTO wh.d.t /*+ OPTIONS('ignoredelete' = 'true') */ VALUES (1);",
    ]);
    assert_says(&run, "give `sink.delete-strategy` different values");
}

#[test]
fn a_guessed_or_hidden_role_draws_a_warning() {
    let run = from_8(&[&table(", 'mutatetype' = 'insertorupdate'"), SCAN]);
    assert_says(&run, "only keys suggest the role `sink`");

    let job = table("") + WRITE + "SELECT id FROM {{ ref('t') }};";
    let run = from_8(&[&job]);
    assert_says(&run, "may hide a use");
    assert!(run.texts[0].contains("'source.binlog' = 'false'"));
    let roles = [("t".to_owned(), Role::Sink.into())];
    let request = Request { roles: &roles, ..Request::new(Runtime::Vvr8) };
    assert!(!Run::new(&[job], &Settings::default(), &request).texts[0].contains("source.binlog"));
}

#[test]
fn what_no_option_can_keep_draws_a_warning() {
    let run = |options, uses: &str| from_8(&[&table(options), uses]);
    let retries =
        ", 'binlog' = 'true', 'binlogMaxRetryTimes' = '60', 'binlogRetryIntervalMs' = '500'";
    assert_says(&run(retries, SCAN), "60 tries took 30 seconds and will take 152 minutes");
    assert_says(&run(", 'jdbcReadRetryCount' = '1'", LOOKUP), "also limits the retries");
    assert_says(&run(", 'sdkMode' = 'jdbc_copy', 'ignoredelete' = 'false'", WRITE), "COPY");
    assert_says(&run(", 'binlog' = 'true'", &format!("{SCAN}{LOOKUP}")), "lightweight");
    assert_says(&run("", "INSERT INTO t SELECT id FROM elsewhere;"), "will ignore deletes");
    assert_eq!(decisions(&run(", 'field_delimiter' = ','", WRITE)), "");
    assert_eq!(decisions(&run(", 'binlog' = 'true'", SCAN)), "");
    assert_eq!(decisions(&run(", 'mutatetype' = 'insertorupdate'", WRITE)), "");
}

#[test]
fn lookups_keep_their_order_and_their_inserts_on_every_target() {
    let to = |minor| {
        let settings = Settings { vvr: Some(Version::new(11, minor, 0)), ..Settings::default() };
        let texts = [&table(", 'insertIfNotExists' = 'true'"), LOOKUP];
        Run::new(&texts, &settings, &Request::new(Runtime::Vvr8))
    };
    assert!(
        to(6).texts[0].contains("'lookup.insert-if-not-exists' = 'true', 'lookup.async' = 'false'")
    );
    assert!(!to(5).texts[0].contains("lookup.async"));
    assert_says(&to(5), "add `lookup.async = false` before you move to a later one");
}

#[test]
fn the_last_check_obeys_no_allowance() {
    let rule = "check-and-put-without-update";
    let settings = Settings { allow: vec![rule.to_owned()], ..Settings::default() };
    let job = format!(
        "-- hologres-with: allow({rule})\n{}{WRITE}",
        table(", 'check-and-put.column' = 'id'")
    );
    let run = Run::new(&[job], &settings, &Request::new(Runtime::Vvr8));
    assert_says(&run, "refused: the result would break `check-and-put-without-update`");
}

#[test]
fn an_invalid_value_is_refused_once() {
    for pair in [
        "'jdbcRetrySleepInitMs' = 'soon'",
        "'binlog' = 'yes'",
        "'mutatetype' = 'upsert'",
        "'cache' = 'ALL'",
    ] {
        let run = from_8(&[&(table(&format!(", {pair}")) + WRITE + SCAN + LOOKUP)]);
        assert!(run.is_refused() && run.notes().count() == 1, "{pair}: {}", decisions(&run));
    }
}

#[test]
fn the_schema_tells_which_timestamps_shift() {
    let run = |definition: &str, job: &str, stored: Option<&str>| {
        let ddl = stored.map(|it| format!("CREATE TABLE t (id int PRIMARY KEY, placed {it});"));
        let schema = ddl.map(|ddl| Arc::new(Schema::read(&[(FileId(9), &ddl)])));
        let settings = Settings { schema, ..Settings::default() };
        decisions(&Run::new(&[definition, job], &settings, &Request::new(Runtime::Vvr8)))
    };
    let plain = table("").replace("ENFORCED", "ENFORCED, placed TIMESTAMP(3)");
    for (definition, job) in [(&plain, SCAN), (&catalog(""), "SELECT * FROM wh.d.t;")] {
        assert!(run(definition, job, None).contains("let `--schema` tell"));
        assert!(run(definition, job, Some("timestamptz")).contains("the column `placed`"));
        assert_eq!(run(definition, job, Some("timestamp")), "");
    }
    let modern =
        plain.replace("'t', ", "'t', 'type-mapping.timestamp-converting.legacy' = 'false', ");
    assert_eq!(run(&modern, SCAN, Some("timestamptz")), "");
}

#[test]
fn a_variable_stays_and_its_new_value_is_named() {
    let run = |options: &str, value: &str| {
        let text = table(options) + WRITE;
        let variables = Variables::from([("MODE".to_owned(), value.to_owned())]);
        let source = Source::with_variables(text.clone(), &variables);
        let file = File::new(FileId(0), String::new(), source, Arc::default());
        let result = migrate_file(&CATALOG, &file, Runtime::Vvr8);
        let edits =
            if let Verdict::Changed(change) = &result.verdict { &change.edits[..] } else { &[] };
        Run { texts: vec![apply(&text, edits)], results: vec![result] }
    };
    let converted = run(", 'mutatetype' = '${MODE}'", "insertorupdate");
    assert!(converted.texts[0].contains("'sink.on-conflict-action' = '${MODE}',"));
    assert_says(&converted, "set the variable `MODE` to `INSERT_OR_UPDATE`");
    assert!(run(", 'jdbcWriteBatchSize' = '${MODE}'", "9").texts[0].contains("size' = '${MODE}'"));
    assert_says(
        &run(", 'sdkMode' = '${MODE}'", "jdbc_fixed"),
        "refused: the value of `sdkMode` must be converted",
    );
    assert_says(&run(", 'mutatetype' = '${OTHER}'", ""), "`insertorignore` to `INSERT_OR_IGNORE`");
}

#[test]
fn a_deciding_option_that_a_template_may_leave_out_is_refused() {
    let job = |pair| table(&format!("{{% if fast %}}, {pair}{{% endif %}}")) + WRITE;
    assert_says(
        &from_8(&[&job("'mutatetype' = 'insertorupdate'")]),
        "refused: a template may leave",
    );
    // The old defaults must not land in the branch.
    let run = from_8(&[&job("'jdbcRetryCount' = '3'")]);
    let branch = run.texts[0].split_once("{% if").unwrap().1.split_once("{% endif").unwrap().0;
    assert!(!run.is_refused() && !branch.contains("sink."), "{}{}", run.texts[0], decisions(&run));
}
