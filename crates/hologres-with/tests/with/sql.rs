use hologres_with::{JobSettings, Version, check_job, flink_sql, include_flink_sql};

#[test]
fn a_file_arrives_whole_but_for_its_byte_order_mark() {
    assert_eq!(
        include_flink_sql!("examples/orders.sql"),
        include_str!("../../examples/orders.sql")
    );
    assert_eq!(include_flink_sql!("tests/with/jobs/marked.sql"), "SELECT 1;\n");
}

#[test]
#[deny(deprecated)]
fn settings_overrule_the_checker() {
    static JOB: &str = flink_sql!(
        r#"INSERT INTO wh.db.t /*+ OPTIONS('new.key' = '"', 'jdbcWriteBatchSize' = '1') */ VALUES (1)"#,
        catalog = "wh",
        extra_key = "new.*",
        allow(old - key),
    );
    assert!(JOB.contains(r#"'new.key' = '"'"#));
}

#[test]
#[deny(deprecated)]
fn a_job_may_be_for_vvr_8() {
    let job = flink_sql!(
        "INSERT INTO wh.db.t /*+ OPTIONS('jdbcWriteBatchSize' = '1') */ VALUES (1)",
        catalog = "wh",
        vvr = "8.0.x",
    );
    let settings = JobSettings::new().catalog("wh");
    assert_eq!(check_job(job, &settings).unwrap()[0].rule, "old-key");
    assert_eq!(check_job(job, &settings.clone().allow("old_key")), Ok(Vec::new()));
    assert_eq!(check_job(job, &settings.vvr(Version::new(8, 0, 11))), Ok(Vec::new()));
}

#[test]
fn a_run_time_finding_has_its_place_and_no_secret() {
    let job = "-- 表\nINSERT INTO wh.db.t /*+ OPTIONS('pasword' = 'hunter2') */ VALUES (1)";
    let settings = JobSettings::new().catalog("wh");
    assert_eq!(
        format!("{:?}", check_job(job, &settings).unwrap_err()),
        "invalid Flink SQL job\n  \
         2:33: error[unknown-key]: unknown option `pasword`; did you mean `password`?"
    );
    assert!(check_job(job, &settings.extra_key("pas*")).is_ok());
}

#[test]
fn wrong_settings_are_refused() {
    let settings = JobSettings::new().vvr(Version::new(3, 2, 0)).hologres(Version::new(11, 3, 0));
    let error = check_job("SELECT 1", &settings.allow("old-keys")).unwrap_err();
    assert_eq!(error.findings().len(), 3);
    assert!(error.to_string().ends_with("unknown rule `old-keys`; did you mean `old-key`?"));
}

#[test]
fn every_rule_about_sql_runs_at_run_time() {
    for lint in hologres_sql::lints() {
        let settings = match lint.schema {
            "" => JobSettings::new(),
            ddl => JobSettings::new().schema(ddl),
        };
        let bad = check_job(lint.bad, &settings).unwrap_or_else(|error| error.findings().to_vec());
        assert!(bad.iter().any(|finding| finding.rule == lint.name), "{}: {bad:?}", lint.name);
        assert_eq!(check_job(lint.good, &settings), Ok(Vec::new()), "{}", lint.name);
    }
}

#[test]
fn what_was_not_read_of_a_schema_is_a_warning() {
    let settings = JobSettings::new().schema("-- tables\nCREATE TABLE orders (id bigint, 'oops");
    let warnings = check_job("SELECT 1", &settings).unwrap();
    assert_eq!(warnings[0].rule, "unread-schema");
    assert!(warnings[0].message.starts_with("in line 2 of the schema, "), "{warnings:?}");
}
