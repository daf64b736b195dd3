//! However a job is mistyped, its password is in no finding and not in its masked text.

use hologres_catalog::CATALOG;
use hologres_sql::mask::mask;
use proptest::prelude::*;

use crate::{file, findings, seeded};

/// Every password below is made of this, so that a leak of any part is seen.
const MARK: &str = "Zq7";

const PASSWORDS: [&str; 9] = [
    "Zq7Zq7",
    "Zq7 Zq7",
    "Zq7''Zq7",
    "Zq7,Zq7",
    "Zq7=Zq7",
    "Zq7--Zq7",
    "Zq7);Zq7",
    "Zq7/*Zq7",
    "Zq7表Zq7",
];

const JOBS: [&str; 6] = [
    "CREATE TABLE t (a INT) WITH (\n  'connector' = 'hologres',\n  'password' = '@',\n  'dbname' = 'd'\n);",
    "CREATE TABLE t (a INT) WITH ('connector'='hologres','username'='u','password'='@','dbname'='d');",
    "CREATE TABLE t WITH (\n  'connector' = 'hologres'\n  ,'password' =\n    '@'\n);\nSELECT 1;",
    "SELECT * FROM c.d.t /*+ OPTIONS('binlog' = 'true', 'password' = '@') */ WHERE a = 'b';",
    "CREATE CATALOG c WITH ('type' = 'hologres', 'accessKey' = '@', 'dbname' = 'd');",
    "CREATE TABLE k WITH ('connector' = 'jdbc', 'password' = '@'); CREATE TABLE t WITH ('connector' = 'hologres') LIKE k;",
];

const SLIPS: [&str; 14] = ["", "'", "\"", "`", "’", ",", "，", "=", ":", ";", ")", "\n", " ", "--"];

fn leak(sql: &str) -> Option<String> {
    let file = file(sql);
    let shown = format!("{}\n{:?}", mask(&CATALOG, &file).text, findings(&file));
    shown.contains(MARK).then_some(shown)
}

#[test]
fn no_single_slip_shows_a_password() {
    let mut passwords = PASSWORDS.iter().cycle();
    for job in JOBS {
        for (offset, slip) in (0..job.len()).flat_map(|offset| SLIPS.map(|slip| (offset, slip))) {
            for (replaced, password) in (0..2).zip(&mut passwords) {
                let sql = format!("{}{slip}{}", &job[..offset], &job[offset + replaced..]);
                assert_eq!(leak(&sql.replace('@', password)), None, "{sql}");
            }
        }
    }
}

#[test]
fn nor_does_any_other_way_of_writing_it() {
    for options in [
        "'passwd' = 'Zq7'",
        "'PASSWORD' = 'Zq7' 'Zq7'",
        "'password' = U&'Zq7'",
        "'password' = Zq7",
        "password = Zq7,Zq7=Zq7",
        "\"password\" = \"Zq7\"",
        "'password' = ‘Zq7’",
        "'password' = 'Zq7\nZq7'",
        "'password' = 'Zq7'Zq7'",
        "'password' = 'Zq7${suffix}'",
        "'password=Zq7'",
        "'password' 'Zq7'",
        "'Zq7' = 'password'",
        "'password' = '${key}' -- really Zq7\n",
        "'retry-count' = 'x' -- 'password' = 'Zq7'\n",
        "'retry-count' = 'x' /* 密码：Zq7 */",
        "'endpoint' = 'user:Zq7@host:80'",
        "'endpoint' = 'host:80/db?user=u&password=Zq7'",
        "'endpoint' = 'host:80;password=Zq7'",
        "'endpoint' = 'host:80 Zq7'",
        "'endpoint' = 'admin/Zq7@host.example.com'",
        "'password' = '${PW-Zq7}'",
        "'password' = '$Zq7Zq7'",
        "'tablename' = '${NAME:=Zq7}'",
        "'sink.write-mode' = 'Zq7Zq7Zq7'",
        "'retry-count' = 'Zq7'",
        "'sink.insert.conflict-where' = 'old.key = ''Zq7'' '",
        "'properties.sasl.jaas.config' = 'login required key=\"Zq7\";'",
    ] {
        let sql = format!("CREATE TABLE t WITH ('connector' = 'hologres', {options});");
        assert_eq!(leak(&sql), None, "{options}");
    }
    assert_eq!(leak("SET 'fs.oss.accessKeySecret' = 'Zq7'; SET fs.oss.accessKeySecret=Zq7;"), None);
    for text in [
        "SET s3.secret-key=Zq7/*Zq7;Zq7\nSELECT 1;",
        "SET s3.secret-key =\n  Zq7';",
        "export PW=Zq7\n",
        "SELECT 1 # Zq7\nFROM t WHERE 'Zq7' = a AND b = \"Zq7\" AND c = $$Zq7 Zq7$$;",
        "CREATE TABLE ${NAME:-Zq7} WITH ('connector' = 'hologres', 'nonsense' = 'true');",
        "CREATE TABLE t WITH ('connector' = 'sls', 'endpoint' = 'Zq7');",
        "-- hologres-with: allow(Zq7) Zq7",
    ] {
        assert_eq!(leak(text), None, "{text}");
    }
}

#[test]
fn what_is_harmless_stays_readable() {
    let sql = "CREATE TABLE user_tokens (a DECIMAL(10, 2), lsn BIGINT METADATA FROM 'hg_binlog_lsn') WITH (\n\
        'connector' = 'hologres', -- hologres-with: allow(old-key, unknown-key)\n\
        'password' = '${secret_values.key}', 'endpoint' = 'holo.example.com:80', 'nonsense' = 'true',\n\
        'tablename' = 'ods.user_tokens_${day}', 'dbname' = 'shop@warehouse', 'retry-count' = '10s',\n\
        'startTime' = '2026-01-01 00:00:00', 'mutatetype' = 'insertorupdat', 'sink.write-mod' = 'INSERT',\n\
        'sink.insert.conflict-where' = 'excluded.version > old.version');\n\
        SELECT * FROM a JOIN b ON a.token = b.token AND a.at > b.at - INTERVAL '5' SECOND;";
    assert_eq!(mask(&CATALOG, &file(sql)).text, sql);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_password_is_hidden(start in "\\PC{0,6}", end in "\\PC{0,6}", job in 0..JOBS.len()) {
        let password = format!("{start}{MARK}{end}").replace('\'', "''");
        prop_assert_eq!(leak(&JOBS[job].replace('@', &password)), None);
    }
}
