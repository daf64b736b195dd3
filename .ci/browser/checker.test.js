// The checker's page, which .ci/checks/checker.sh builds.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BASE, PHONE, byId, languages, newPage, open, violations, weigh } from "./site.js";

const { COMMAND, JOBS } = process.env;
const MOST_BYTES = 500_000;
const JOB = "[name=job]";
const table = (options) => `-- 订单 😀
CREATE TEMPORARY TABLE orders (id BIGINT, status STRING, PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop', 'tablename' = 'orders',
  'username' = '\${secret_values.id}', 'password' = '\${secret_values.key}',
  ${options}
);
INSERT INTO orders VALUES (1, 'paid');
`;

const answered = (page) => page.locator(".output[aria-busy=false]").waitFor({ timeout: 60_000 });
const bare = (text) => text.replace(/[\s`;；。]/g, "");
const rules = (page) => page.locator(".findings header a").allTextContents();

/** Puts text in the job's place at once, as pasting does. */
async function paste(page, text) {
  await page.locator(JOB).evaluate((area, text) => {
    area.value = text;
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }, text);
  await answered(page);
}

async function show(page, view) {
  await page.check(`[value=${view}]`);
  await answered(page);
}

test("a finding is marked as it is typed, and a click mends it in a way that can be undone", async (t) => {
  const page = await open(t, "en/check.html");
  const job = table("'sink.write-mode' = 'INSERT'");
  await paste(page, job);
  assert.deepEqual(await rules(page), []);
  const at = job.indexOf("-mode");
  await page.locator(JOB).evaluate((area, at) => area.setSelectionRange(at, at), at);
  await page.locator(JOB).press("r");
  await answered(page);
  assert.deepEqual(await page.locator("mark").allTextContents(), ["'sink.writer-mode'"]);
  await page.click(".fix");
  await answered(page);
  assert.deepEqual([await page.inputValue(JOB), await page.locator("mark").count()], [job, 0]);
  await page.keyboard.press("Control+z");
  assert.match(await page.inputValue(JOB), /writer-mode/);
});

test("the chosen versions count", async (t) => {
  const page = await open(t, "en/check.html");
  await paste(page, table("'sink.write-mode' = 'COPY_BULK_LOAD_ON_CONFLICT'"));
  for (const [vvr, hologres, count] of [["11.2", "", 1], ["11.3", "3.0", 1], ["11.3", "3.1", 0]]) {
    await page.selectOption("[name=vvr]", vvr);
    await page.selectOption("[name=hologres]", hologres);
    await answered(page);
    assert.equal((await rules(page)).filter((it) => it === "bulk-load-on-conflict-version").length, count);
  }
});

test("the summary and the migration are the command's", async (t) => {
  const page = await open(t, "en/check.html", { permissions: ["clipboard-read", "clipboard-write"] });
  const job = table("'mutatetype' = 'insertorupdate'");
  const run = (...args) => spawnSync(COMMAND, [...args, "--lang", "en", "-"], { input: job, encoding: "utf8" }).stdout;
  await paste(page, job);
  await show(page, "summary");
  const lines = await page.locator(".tables li").allTextContents();
  assert(lines.length > 0);
  assert.deepEqual(lines.filter((line) => !bare(run("show")).includes(bare(line))), []);
  await show(page, "migration");
  await page.click(".migrated button");
  await page.getByText("Copied").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /INSERT_OR_UPDATE/);
  assert.equal(copied, run("migrate", "--from", "8"));
});

test("the job enters no request, no address and no storage", async (t) => {
  const page = await open(t, "zh-CN/check.html");
  await answered(page);
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await paste(page, table("'retry-count' = 'hunter2'"));
  for (const view of ["summary", "migration"]) await show(page, view);
  const kept = await page.evaluate(async () => JSON.stringify([localStorage, sessionStorage, document.cookie, history.state, await indexedDB.databases()]));
  assert.deepEqual([requests, page.url()], [[], `${BASE}zh-CN/check.html`]);
  assert.doesNotMatch(kept, /hunter2|orders/);
  await page.reload();
  assert.equal(await page.inputValue(JOB), "");
});

test("each rule's example opens in the checker, and breaks that rule", async (t) => {
  const page = await open(t, "ja/rules.html");
  const names = await page.locator("article").evaluateAll((all) => all.map((it) => it.id));
  assert.equal(await page.locator(".try").count(), names.length);
  await byId(page, "binary-bulk-load").locator(".try").click();
  await page.locator(".findings").getByText("binary-bulk-load").waitFor();
  const missed = [];
  for (const name of names) {
    await page.evaluate((name) => (location.hash = name), name);
    await page.waitForFunction(() => !location.hash);
    await answered(page);
    if (!(await rules(page)).includes(name)) missed.push(name);
  }
  assert.deepEqual(missed, []);
});

test("the page finds what the command finds", { skip: !existsSync(JOBS) }, async (t) => {
  const page = await open(t, "zh-CN/check.html");
  const files = readdirSync(JOBS, { recursive: true }).filter((name) => name.endsWith(".sql"));
  let count = 0;
  for (const name of files) {
    const input = readFileSync(join(JOBS, name), "utf8");
    const { stdout } = spawnSync(COMMAND, ["check", "--lang", "zh", "--format", "json", "-"], { input, encoding: "utf8" });
    const expected = JSON.parse(stdout).map((it) => [`${it.line}:${it.column}`, it.rule, bare(it.message)]);
    await paste(page, input);
    const found = await page.locator(".findings li").evaluateAll((all) => all.map((it) => ["header button", "a", "p"].map((name) => [...it.querySelectorAll(name)].map((part) => part.textContent).join(""))));
    assert.deepEqual(found.map(([place, rule, text]) => [place, rule, bare(text)]), expected, name);
    count += found.length;
  }
  t.diagnostic(`${count} findings in ${files.length} jobs`);
  assert(count > 0);
});

test("a job of 1 MB is checked in a worker, and only what is in sight is drawn", async (t) => {
  const page = await open(t, "en/check.html");
  const tables = Array.from({ length: 3200 }, (_, number) => table("'retry-cuont' = '3'").replaceAll("orders", `t${number}`));
  assert(tables.join("").length > 1_000_000);
  await paste(page, tables.join(""));
  await page.locator(JOB).press("Control+End");
  await page.keyboard.type("-- more");
  await answered(page);
  assert.equal(page.workers().length, 1);
  assert.match(await page.innerText("[role=status]"), /3200 (errors|warnings)[^]*3100 more/);
  assert.equal((await page.locator("mark").allTextContents()).at(-1), "'retry-cuont'");
  assert((await page.locator(".checker *").count()) < 2000);
});

test("a checker that cannot load says so", async (t) => {
  const page = await newPage(t);
  await page.context().route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${BASE}en/check.html`);
  await page.getByText("the job was not checked").waitFor();
});

for (const language of languages) {
  test(`${language}: the checker keeps its weight, and no other page loads it`, async (t) => {
    const { bytes } = await weigh(t, `${language}/check.html#old-key`, (page) => page.locator("mark").waitFor());
    t.diagnostic(`${language}: ${bytes} bytes`);
    assert(bytes > 50_000 && bytes <= MOST_BYTES, `${bytes} bytes`);
    assert.doesNotMatch((await weigh(t, `${language}/rules.html`)).files.join(), /check/);
  });
}

test("every view is accessible in light and dark, and fits a phone", async (t) => {
  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", ...PHONE }]) {
    const page = await open(t, "en/check.html", options);
    await paste(page, table("'mutatetype' = 'insertorupdate', 'retry-cuont' = '3'"));
    await page.click(".input summary");
    for (const view of ["findings", "summary", "migration"]) {
      await show(page, view);
      assert.deepEqual(await violations(page), [], view);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }
});
