//! No output holds a secret or a raw control character, wherever the input has it.

use hologres_sql::syntax::{Lexer, TokenKind};

use crate::folder::Folder;

const MARK: &str = "Zq7";

/// A job with findings, fixes and migrations on nearly every line, so that nearly all of it is shown.
const JOB: &str = "SET 'pipeline.name' = 'x'; SET table.exec.state.ttl=1h;
CREATE TEMPORARY TABLE k (id INT COMMENT 'x', pt AS PROCTIME()) WITH ('connector' = 'kafka', 'topic' = 'x');
CREATE TEMPORARY TABLE t (id INT) COMMENT 'x' WITH ('connector' = 'hologres', 'connectionSize' = '4',
  'endpoint' = 'e:80', 'dbname' = 'd', 'tablename' = 't', 'mutatetype' = 'insertorupdate',
  'username' = '${id}', 'password' = 'x', 'jdbcRetryCount' = '3');
INSERT INTO t /*+ OPTIONS('jdbcWriteBatchSize' = '8') */ SELECT id FROM k WHERE 'x' <> 'x';
";

const COMMANDS: [&str; 10] = [
    "check",
    "check --format json",
    "check --format github",
    "check --format sarif",
    "check --diff --unsafe-fixes",
    "check --vvr 11.3 --lang zh",
    "show --defaults",
    "show --vvr 8",
    "migrate --from 8 .",
    "migrate --from 8 --format json .",
];

/// The job with something planted between any two tokens, or in place of or inside any value.
fn planted() -> Vec<String> {
    let between = [
        "/* @ */",
        "-- psql postgresql://admin:@@host\n",
        " '@' ",
        " ${X:-@} ",
        " \"@\" ",
        "\n# @\n",
    ];
    let inside = ["${X-@}", "admin:@@host", "e:80?password=@", "@ @"];
    let mut jobs = Vec::new();
    for token in Lexer::new(JOB).filter(|token| token.kind != TokenKind::Space) {
        let (before, text, after) =
            (&JOB[..token.span.start], &JOB[token.span.range()], &JOB[token.span.end..]);
        jobs.extend(
            between.map(|it| format!("{before}{text}{}{after}", it.replacen('@', MARK, 1))),
        );
        if token.kind.is_string() && !after.starts_with(" = ") {
            jobs.extend(inside.map(|it| format!("{before}'{}'{after}", it.replacen('@', MARK, 1))));
        }
        if text == "'x'" {
            jobs.push(format!("{before}'{MARK}'{after}"));
        }
    }
    jobs
}

#[test]
fn a_secret_at_any_position_is_in_no_output() {
    let folder = Folder::new();
    for (index, job) in planted().iter().enumerate() {
        folder.write(&format!("{index}.sql"), job);
    }
    for line in COMMANDS {
        let printed = folder.transcript(line);
        let leaks: Vec<_> = printed.lines().filter(|line| line.contains(MARK)).take(5).collect();
        assert_eq!(leaks, [""; 0], "{line}");
        assert!(printed.contains(".sql"), "{line}: {printed}");
    }
}

#[test]
fn control_and_bidirectional_characters_are_escaped_in_every_output() {
    const ODD: &str = "\u{1b}[31m\u{9b}\u{202e}\u{2066}\u{7}";
    let folder = Folder::new();
    let job =
        JOB.replace(" t ", &format!(" `t{ODD}` ")).replace("'4'", &format!("'4', 'a{ODD}' = 1,"));
    folder.write(&format!("{}.sql", if cfg!(unix) { ODD } else { "\u{202e}" }), job);
    folder.write("plain.sql", JOB.replace(" t ", &format!(" `t{ODD}` ")));
    let mut printed: String = COMMANDS.map(|line| folder.transcript(line)).concat();
    folder.write("hologres-with.toml", "\"\\u001b\\u202e\" = 1");
    printed += &folder.transcript("check");
    assert_eq!(
        printed.chars().find(|&c| c != '[' && !c.is_ascii_alphanumeric() && ODD.contains(c)),
        None
    );
}
