import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BASE, assertInSight, byId, catalog, languages, open, shownKeys, switchTo } from "./site.js";

const BOX = 'input[type="search"]';

async function search(page, query) {
  await page.fill(BOX, query);
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  return shownKeys(page);
}

/** The table that the search of `explain` is held to as well. */
const QUERIES = JSON.parse(readFileSync(new URL("../../crates/hologres-sql/src/search/queries.json", import.meta.url), "utf8"));

for (const language of new Set(QUERIES.map((it) => it.in))) {
  test(`${language}: search finds what people type`, async (t) => {
    const page = await open(t, `${language}/index.html`);
    for (const { query, first = [], among = [], rules = [], most = Infinity } of QUERIES.filter((it) => it.in === language)) {
      const keys = await search(page, query);
      const found = `${query} found ${keys}`;
      assert.deepEqual(keys.slice(0, first.length), first, found);
      assert(among.every((key) => keys.includes(key)) && keys.length <= most, found);
      assert.deepEqual((await page.locator(".named a").allTextContents()).slice(0, rules.length), rules, query);
    }
  });
}

for (const language of languages) {
  test(`${language}: each option is the first result for its own title`, async (t) => {
    const page = await open(t, `${language}/index.html`);
    const firsts = await page.evaluate(() => {
      const box = document.querySelector("[type=search]");
      return [...document.querySelectorAll("article .title")].map((title) => {
        box.value = title.textContent;
        box.dispatchEvent(new Event("input"));
        return document.querySelector("article:not([hidden])").id;
      });
    });
    assert.deepEqual(firsts.sort(), catalog.options.map(({ key }) => key).sort());
  });
}

test("the values of pasted SQL stay out of the URL", async (t) => {
  for (const path of ["en/index.html", "en/modes.html"]) {
    const page = await open(t, path);
    await page.fill(BOX, "WITH ('password' = 'hunter2==', 'cache' = 'LRU')");
    await page.press(BOX, "Enter");
    await page.waitForURL(`${BASE}en/index.html?q=password%3D%2Ccache%3D`);
    assert.deepEqual(await shownKeys(page), ["password", "cache"]);
  }
});

test("clearing a search restores the order of the page", async (t) => {
  const page = await open(t, "en/index.html");
  const all = await shownKeys(page);
  assert.notDeepEqual(await search(page, "size"), all);
  assert.deepEqual(await search(page, ""), all);
});

test("no match says so, and offers a way back", async (t) => {
  const page = await open(t, "en/index.html?role=sink");
  for (const query of ["nothing-like-this", "(.*[", "<img src=x>", "''"]) {
    assert.deepEqual(await search(page, query), [], query);
    assert(await page.getByText("No option matches").isVisible());
  }
  await page.getByRole("button", { name: "Clear" }).click();
  assert((await shownKeys(page)).includes("source.binlog"));
  assert.equal(page.url(), `${BASE}en/index.html`);
});

test("a role leaves its own options and the general ones", async (t) => {
  const page = await open(t, "en/index.html");
  for (const role of ["source", "sink", "lookup"]) {
    await page.check(`input[value="${role}"]`);
    const shown = await shownKeys(page);
    for (const { key, scope, also_for, only_in } of catalog.options) {
      const isForTables = only_in.length === 0 || only_in.includes("table");
      assert.equal(shown.includes(key), isForTables && [scope, also_for].some((it) => it === role || it === "general"), `${key} as ${role}`);
    }
    assert.deepEqual(catalog.legacy.filter(({ key }) => shown.includes(key)), []);
  }
});

test("a version hides later options and values", async (t) => {
  const page = await open(t, "en/index.html");
  const value = byId(page, "sink.write-mode").locator("dt", { hasText: "ON_CONFLICT" });
  const option = byId(page, "lookup.filter-push-down.enabled");
  for (const [version, ...expected] of [["11.2", false, false], ["11.3", true, false], ["11.4", true, true]]) {
    await page.selectOption("select", version);
    assert.deepEqual([await value.isVisible(), await option.isVisible()], expected, version);
  }
});

test("a sink on VVR 11.1 has 41 keys, is not advised to use a later value, and prints as filtered", async (t) => {
  const page = await open(t, "en/index.html?role=sink&vvr=11.1");
  assert.equal((await shownKeys(page)).length, 41);
  assert.doesNotMatch(await byId(page, "sink.write-mode").innerText(), /ON_CONFLICT/);
  const note = page.getByText("Filtered by Sink · VVR 11.1");
  assert(!(await note.isVisible()));
  await page.emulateMedia({ media: "print" });
  assert(await note.isVisible());
});

test("a heading of the index and another language keep the search and the filters", async (t) => {
  const page = await open(t, "zh-CN/index.html?q=超时&role=source&vvr=11.3");
  const [keys, query] = [await shownKeys(page), new URL(page.url()).search];
  await page.click('.index a[href="#_source"]');
  assert.deepEqual([await shownKeys(page), new URL(page.url()).search], [keys, query]);
  await switchTo(page, "en");
  await byId(page, "source.scan.timeout-seconds").waitFor();
  assert.equal(new URL(page.url()).search, query);
  assert.deepEqual([await page.inputValue(BOX), await page.inputValue("select")], ["超时", "11.3"]);
});

test("the filters live in the URL", async (t) => {
  const page = await open(t, "ja/index.html");
  await page.check('input[value="sink"]');
  await page.selectOption("select", "11.3");
  const keys = await search(page, "主キー");
  assert.equal(decodeURI(page.url()), `${BASE}ja/index.html?q=主キー&role=sink&vvr=11.3`);
  assert.deepEqual(await shownKeys(await open(t, page.url())), keys);
});

test("unknown filters in the URL hide nothing", async (t) => {
  const page = await open(t, "en/index.html?role=king&vvr=12");
  assert.equal(await page.locator("article[hidden]").count(), 0);
});

test("a link shows a hidden option in spite of the filters, and going back hides it", async (t) => {
  const page = await open(t, "en/index.html?q=aggressive");
  await byId(page, "sink.aggressive-flush.enabled").getByRole("link", { name: "sink.write-mode" }).click();
  await assertInSight(page, "sink.write-mode");
  await page.goBack();
  assert.deepEqual(await shownKeys(page), ["sink.aggressive-flush.enabled"]);
});

test("the slash key leads to the search from any page, and Enter to the first result", async (t) => {
  const page = await open(t, "en/rules.html");
  await page.keyboard.type("/mutatetype\n");
  await page.waitForURL(`${BASE}en/index.html?q=mutatetype`);
  await page.keyboard.type("/usrlib/\n");
  assert.equal(await page.inputValue(BOX), "usrlib/");
  assert.equal(await page.locator(":focus").textContent(), "connection.ssl.root-cert.location");
});
