// What must hold for every page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BASE, PHONE, fileOf, languages, newPage, open, pages, violations, weigh } from "./site.js";

const MOST_BYTES = 35_000;

test("no link or anchor is broken, and no id is used twice", async (t) => {
  const page = await newPage(t, { javaScriptEnabled: false });
  const anchors = new Map();
  const links = new Map();
  for (const path of pages) {
    await page.goto(BASE + path);
    const ids = await page.locator("[id]").evaluateAll((all) => all.map((it) => it.id));
    assert.deepEqual(ids.filter((id, position) => ids.indexOf(id) < position), [], path);
    anchors.set(fileOf(BASE + path), ids);
    const addresses = await page.locator("[href], [src], [action]").evaluateAll((all) => all.map((it) => it.href ?? it.src ?? it.action));
    for (const address of addresses) links.set(address, path);
  }
  const isBroken = ([address]) => {
    const { origin, hash } = new URL(address);
    const file = fileOf(address);
    return origin === new URL(BASE).origin && !(file && (!hash || anchors.get(file).includes(decodeURIComponent(hash.slice(1)))));
  };
  assert(links.size > 1000);
  assert.deepEqual([...links].filter(isBroken), []);
});

for (const path of pages) {
  test(`${path} is accessible in light and dark, and fits a phone`, async (t) => {
    const page = await newPage(t, { colorScheme: "light" });
    // Left to itself, the root page would move on to a language.
    await page.route("**/language.js", (route) => route.fulfill({ body: "" }));
    await page.goto(BASE + path);
    // Printing unfolds the rules, which axe would otherwise skip.
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    // The languages share their templates, so beyond the reference English stands for all.
    const isAudited = !/^(id|ja|pt-BR|zh-CN)\/(?!index)/.test(path);
    if (/^(en\/|manual\/index|[^/]*$)/.test(path)) assert.deepEqual(await violations(page), []);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize(PHONE.viewport);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    if (isAudited) assert.deepEqual(await violations(page), []);
  });
}

for (const query of ["batch", "nothing-like-this"]) {
  test(`the results for ${query} and the language menu are accessible`, async (t) => {
    for (const colorScheme of ["light", "dark"]) {
      const page = await open(t, `en/index.html?role=sink&q=${query}`, { colorScheme });
      await page.click(".languages summary");
      assert.deepEqual(await violations(page), []);
    }
  });
}

for (const language of languages) {
  test(`${language}: each page and all that it loads is at most 35 kB gzipped`, async (t) => {
    for (const path of pages.filter((it) => it.startsWith(`${language}/`))) {
      const { bytes, files } = await weigh(t, `${path}?q=size`);
      if (bytes > 20_000) t.diagnostic(`${path}: ${bytes} bytes`);
      assert(files.length > 1 && bytes <= MOST_BYTES, `${path}: ${bytes} bytes`);
    }
  });
}
