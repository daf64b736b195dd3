//! Makes queries by stacking operators at random, always the same ones.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Every relation has `id`, `v` and `shop_id`. `#T` is one with the times `ts` and `pt` too, and
/// `#P` is any. `{a|b}` is one of the alternatives. No filter can be proved false, as the
/// planner would then drop the query.
const TIMED_TABLES: &[&str] = &["clicks", "clicks", "payments", "payments", "orders"];
const PLAIN_TABLES: &[&str] = &["clicks", "clicks", "payments", "payments", "accounts", "refunds"];

const TIMED: &[&str] = &[
    "SELECT id, v + 1 AS v, shop_id, ts, pt FROM #T WHERE {v > 5|id IS NOT NULL}",
    "SELECT id, v, shop_id, ts, pt FROM #T UNION ALL SELECT id, v, shop_id, ts, pt FROM #T",
    "SELECT a.id, s.v, a.shop_id, a.ts, a.pt FROM #T a {LEFT |}JOIN shops FOR SYSTEM_TIME AS OF a.pt s ON a.shop_id = s.id",
    "SELECT id, v, shop_id, ts, pt FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY pt{| ASC}) n FROM #T) WHERE n = 1",
];

const PLAIN: &[&str] = &[
    "SELECT id, v, shop_id FROM #P WHERE {v > 7|NULLIF(v, id) IS NULL|id < 90 AND shop_id > 2|COALESCE(v, 0) = 0}",
    "SELECT id, {SUM(v)|COUNT(*)|MAX(v)|COUNT(DISTINCT v)|LAST_VALUE(v)} AS v, shop_id FROM #P GROUP BY id, shop_id{| HAVING COUNT(*) > 1}",
    "SELECT {v|shop_id} AS id, COUNT(*) AS v, MIN(id) AS shop_id FROM #P GROUP BY {v, shop_id|shop_id, v}",
    "SELECT MAX(id) AS id, SUM(v) AS v, COUNT(*) AS shop_id FROM #P",
    "SELECT DISTINCT id, v, shop_id FROM #P",
    "SELECT a.id, b.v, a.shop_id FROM #P a {|LEFT |LEFT |RIGHT |FULL OUTER }JOIN #P b ON a.id = b.id{|| WHERE b.v > 1| WHERE a.v > 1| WHERE NULLIF(b.v, b.id) IS NULL| AND a.v < b.v}",
    "SELECT a.id, b.v, c.shop_id FROM #P a LEFT JOIN #P b ON a.id = b.id {|LEFT }JOIN payments c ON c.id = {a|b}.shop_id",
    "SELECT a.id, b.v, a.shop_id FROM #T a {|LEFT |FULL }JOIN #T b ON a.id = b.id AND {b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' HOUR|a.pt >= b.pt - INTERVAL '5' MINUTE AND a.pt < b.pt|a.ts = b.ts}",
    "SELECT a.id, r.v, a.shop_id FROM #T a {LEFT |}JOIN rates FOR SYSTEM_TIME AS OF a.ts r ON a.shop_id = r.id",
    "SELECT id, v, shop_id FROM #P WHERE id {|NOT }IN (SELECT id FROM #P){| AND v > 0| OR v > 0}",
    "SELECT id, v, shop_id FROM #P a WHERE {|NOT }EXISTS (SELECT 1 FROM #P b WHERE {b.id = a.id|b.v > 3})",
    "SELECT id, v, shop_id FROM #P a WHERE v > (SELECT AVG(v) FROM #P b{| WHERE b.id = a.id})",
    "SELECT id, v, shop_id FROM #P {UNION ALL|UNION ALL|UNION|INTERSECT|EXCEPT|EXCEPT ALL} SELECT id, v, shop_id FROM #P",
    "SELECT id, v, shop_id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY {id|shop_id} ORDER BY v{| DESC}) AS n FROM #P) WHERE {n = 1|n <= 3|n < 2|5 > n AND v > 0}",
    "SELECT id, v, shop_id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY {pt|ts}{| DESC| DESC}) AS n FROM #T) WHERE {n = 1|n <= 2}",
    "SELECT a.id, b.v, a.shop_id FROM #P a JOIN (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY v DESC) AS n FROM #P) b ON a.id = b.id AND b.n = 1",
    "SELECT id, SUM(v) OVER (PARTITION BY id ORDER BY {pt|ts}) AS v, shop_id FROM #T",
    "SELECT id, SUM(v) AS v, shop_id FROM TABLE({TUMBLE(TABLE #T, DESCRIPTOR(ts)|TUMBLE(TABLE #T, DESCRIPTOR(pt)|HOP(TABLE #T, DESCRIPTOR(ts), INTERVAL '1' MINUTE}, INTERVAL '5' MINUTE)) GROUP BY id, shop_id{, window_start, window_end|, window_end, window_start|, window_end}",
    "SELECT id, SUM(v) AS v, shop_id FROM (SELECT id, v, shop_id, window_start AS opens, window_end AS closes FROM TABLE(TUMBLE(TABLE #T, DESCRIPTOR(ts), INTERVAL '5' MINUTE))) GROUP BY id, shop_id, opens, closes",
    "SELECT id, COUNT(*) AS v, shop_id FROM #T GROUP BY id, shop_id, {TUMBLE|SESSION}({ts|pt}, INTERVAL '1' MINUTE)",
    "SELECT id, v, shop_id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start{, window_end|, window_end, id|} ORDER BY v DESC) AS n FROM TABLE(TUMBLE(TABLE #T, DESCRIPTOR(ts), INTERVAL '5' MINUTE))) WHERE n <= 2",
    "SELECT a.id, b.v, a.shop_id FROM (SELECT * FROM TABLE(TUMBLE(TABLE #T, DESCRIPTOR(ts), INTERVAL '5' MINUTE))) a {LEFT |}JOIN (SELECT * FROM TABLE(TUMBLE(TABLE #T, DESCRIPTOR(ts), INTERVAL '5' MINUTE))) b ON a.id = b.id AND a.window_start = b.window_start AND a.window_end = b.window_end",
    "WITH unused AS (SELECT COUNT(*) FROM clicks), used AS (SELECT * FROM #P) SELECT id, v, shop_id FROM used",
    "SELECT id, v, shop_id FROM #P {ORDER BY v DESC LIMIT 10|ORDER BY v LIMIT 1|LIMIT 10}",
];

struct Generator {
    random: TestRng,
    views: usize,
    /// The views of the job that is being made.
    definitions: String,
}

/// Jobs of one line each: some views, and an INSERT into `sink`.
pub(crate) fn jobs(count: usize) -> Vec<String> {
    let random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut generator = Generator { random, views: 0, definitions: String::new() };
    let job = |index: usize| {
        let top = generator.view(PLAIN, index % 3);
        let views = std::mem::take(&mut generator.definitions);
        format!("{views}INSERT INTO sink SELECT id, v FROM {top};")
    };
    (0..count).map(job).collect()
}

impl Generator {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.next_u32() as usize % choices.len()]
    }

    /// Defines a view with at most `depth` others below it, and returns its name.
    fn view(&mut self, templates: &[&str], depth: usize) -> String {
        let mut query = self.pick(templates).to_owned();
        while let (Some(open), Some(close)) = (query.find('{'), query.find('}')) {
            let choices: Vec<_> = query[open + 1..close].split('|').collect();
            let choice = self.pick(&choices).to_owned();
            query.replace_range(open..=close, &choice);
        }
        let mut depth = depth;
        while let Some(at) = query.find('#') {
            let is_timed = query[at..].starts_with("#T");
            let (templates, tables) =
                if is_timed { (TIMED, TIMED_TABLES) } else { (PLAIN, PLAIN_TABLES) };
            let name = match depth.checked_sub(1) {
                Some(below) => self.view(templates, below),
                None => self.pick(tables).to_owned(),
            };
            query.replace_range(at..at + 2, &name);
            depth = depth.saturating_sub(1);
        }
        self.views += 1;
        self.definitions += &format!("CREATE TEMPORARY VIEW v{} AS {query}; ", self.views);
        format!("v{}", self.views)
    }
}
