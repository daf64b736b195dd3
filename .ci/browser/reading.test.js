import assert from "node:assert/strict";
import { test } from "node:test";
import { BASE, REPOSITORY, assertInSight, byId, catalog, languages, open, shownKeys, switchTo } from "./site.js";

for (const language of languages) {
  test(`${language}: the reference is whole without script`, async (t) => {
    const page = await open(t, `${language}/index.html`, { javaScriptEnabled: false });
    const shown = await shownKeys(page);
    const ids = await page.locator("[id]").evaluateAll((all) => all.map((it) => it.id));
    assert.deepEqual(catalog.options.filter(({ key }) => !shown.includes(key)), []);
    assert.deepEqual(catalog.legacy.filter(({ key }) => !ids.includes(key)), []);
    assert.equal(await page.locator(":is(input, select, button):visible").count(), 0);
    assert.equal(await page.getAttribute("html", "lang"), language);
  });
}

test("a key and an old key lead to the entry", async (t) => {
  await assertInSight(await open(t, "ja/index.html#cacheTTLMs"), "cacheTTLMs");
  await assertInSight(await open(t, "en/index.html#mutatetype"), "sink.on-conflict-action");
  await assertInSight(await open(t, "en/index.html#mutateType"), "sink.on-conflict-action");
  await assertInSight(await open(t, "en/migration.html#JDBCSCANFETCHSIZE"), "jdbcScanFetchSize");
  await assertInSight(await open(t, "en/index.html?role=sink#cacheSize"), "cacheSize");
});

test("the language switch keeps the anchor and the filters", async (t) => {
  const page = await open(t, "en/index.html?role=sink#sink.copy.format");
  await switchTo(page, "ja");
  assert.equal(page.url(), `${BASE}ja/index.html?role=sink#sink.copy.format`);
  await assertInSight(page, "sink.copy.format");
});

test("the language switch keeps the page and the place that the reader scrolled to", async (t) => {
  const page = await open(t, "en/rules.html#binary-bulk-load");
  await byId(page, "pool-size-on-source").evaluate((rule) => rule.scrollIntoView());
  await switchTo(page, "pt-BR");
  assert.equal(page.url(), `${BASE}pt-BR/rules.html#pool-size-on-source`);
});

test("the root page leads to the reader's language, or to the one last chosen", async (t) => {
  for (const [locale, language] of [["ja-JP", "ja"], ["pt-PT", "pt-BR"], ["zh", "zh-CN"], ["fi", "en"]]) {
    const page = await open(t, "#cache", { locale });
    await page.waitForURL(`${BASE}${language}/index.html#cache`);
    await switchTo(page, "id");
    await page.goto(BASE);
    await page.waitForURL(`${BASE}id/index.html`);
  }
});

test("the root page lists the languages without script", async (t) => {
  const page = await open(t, "", { javaScriptEnabled: false });
  await page.getByRole("link", { name: "日本語" }).click();
  assert.equal(page.url(), `${BASE}ja/index.html`);
});

test("a button copies its line", async (t) => {
  const page = await open(t, "en/index.html", { permissions: ["clipboard-read", "clipboard-write"] });
  const lines = ["'sink.write-mode' = 'INSERT'", "sink.write-mode = INSERT,"];
  for (const [position, line] of lines.entries()) {
    const button = byId(page, "sink.write-mode").getByRole("button").nth(position);
    await button.click();
    await button.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), line);
  }
});

test("the line to copy for a family of keys is a real one", async (t) => {
  const page = await open(t, "ja/index.html");
  assert.equal(await byId(page, "table_property.*").locator(".lines code").first().textContent(), "'table_property.orientation' = 'row'");
});

test("the migration page gives a line for each kind of table, successors by role, and collisions", async (t) => {
  const page = await open(t, "en/migration.html");
  const flip = await byId(page, "sink.on-conflict-action").innerText();
  assert.match(flip, /Look for mutatetype[^]*ordinary table\s+'sink.on-conflict-action' = 'INSERT_OR_IGNORE'[^]*property-version 1\s+Add nothing[^]*catalog\s+Add nothing/);
  assert.match(await byId(page, "useRpcMode").innerText(), /Sink .*sink.write-mode.*\nLookup connection.fixed.enabled\n/);
  assert.match(await byId(page, "jdbcScanFetchSize").innerText(), /Source, Lookup Use source.scan.fetch-size/);
  assert.match(await byId(page, "_collisions").innerText(), /retry-count\s+binlogMaxRetryTimes jdbcReadRetryCount jdbcRetryCount/);
});

test("every rule has its severity, its reason and its examples", async (t) => {
  const page = await open(t, "zh-CN/rules.html");
  const whole = "article:has(.badge):has(.why):has(.bad):has(.good)";
  assert.deepEqual(await page.locator(`article:not(${whole})`).evaluateAll((all) => all.map((it) => it.id)), []);
  for (const name of ["unknown-key", "binary-bulk-load", "binary-row-version", "missing-comma"]) {
    assert(await byId(page, name).isVisible(), name);
  }
});

test("the modes page tells the bulk modes apart, and shows what a start time overrides", async (t) => {
  const page = await open(t, "en/modes.html");
  const row = (name) => page.getByRole("row", { name }).locator("td").allInnerTexts();
  assert.deepEqual((await row("with a primary key")).slice(0, 4), ["Works", "Works", "Risky", "Works"]);
  assert.match((await row("Versions that it needs"))[3], /VVR 11.3\+/);
  assert.deepEqual(await row("startTime"), ["Overrides", "Overrides", "Works", "Overrides", "No effect"]);
  assert.equal(await page.getByRole("heading", { name: "How to choose" }).count(), 3);
});

test("the manual opens with how to install, and its tabs keep the reader's language", async (t) => {
  const page = await open(t, "zh-CN/start.html");
  assert((await page.innerText("main")).includes(`git clone ${REPOSITORY} `));
  await page.click('.tabs a[href*="manual/"]');
  assert.match((await page.innerText(".content")).slice(0, 400), /install/i);
  await page.getByRole("link", { name: "模式", exact: true }).click();
  await page.waitForURL(`${BASE}zh-CN/modes.html`);
});

test("a console block is copied without its prompt and its output", async (t) => {
  const page = await open(t, "en/start.html", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.locator(".console button").first().click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "hologres-with check --catalog wh jobs");
});

test("the chosen theme lasts to the next page", async (t) => {
  const page = await open(t, "en/examples.html", { colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.click(".theme");
  await page.goto(`${BASE}ja/modes.html`);
  assert.notEqual(await background(), light);
});

test("the committed site works from the file system", async (t) => {
  const page = await open(t, new URL("../../generated/site/index.html", import.meta.url), { locale: "ja" });
  await page.waitForURL("file://**/ja/index.html");
  await page.fill('input[type="search"]', "mutatetype");
  assert.deepEqual(await shownKeys(page), ["sink.on-conflict-action"]);
});
