// Opens the published site in Chromium. Its address is made up, and every request is answered from disk.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const { SITE: FOLDER, BASE_URL: BASE, REPOSITORY, CHROMIUM } = process.env;
assert(FOLDER && BASE && CHROMIUM, "run these tests through .ci/checks/site.sh");

export const catalog = JSON.parse(readFileSync(join(FOLDER, "catalog/hologres.json"), "utf8"));
export const languages = catalog.languages.map((language) => language.code);
export const pages = readdirSync(FOLDER, { recursive: true })
  .filter((path) => path.endsWith(".html"))
  .map((path) => path.replaceAll("\\", "/"));
export const PHONE = { viewport: { width: 375, height: 667 } };

let browser;
before(async () => (browser = await chromium.launch({ executablePath: CHROMIUM })));
after(() => browser.close());

/** A new browser profile, in which a script's error or a request for a missing file fails the test. */
export async function newPage(test, options = {}) {
  const context = await browser.newContext(options);
  const problems = [];
  await context.route(/^https?:/, (route) => {
    const url = route.request().url();
    const path = fileOf(url);
    if (path) return route.fulfill({ path });
    problems.push(`no such file: ${url}`);
    return route.abort();
  });
  context.on("weberror", (error) => problems.push(error.error().message));
  context.setDefaultTimeout(15_000);
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return context.newPage();
}

export async function open(test, path, options) {
  const page = await newPage(test, options);
  await page.goto(new URL(path, BASE).href);
  return page;
}

/** The file behind one of the site's addresses, if there is one. */
export function fileOf(url) {
  if (!url.startsWith(BASE)) return undefined;
  const name = url.slice(BASE.length).split(/[?#]/)[0].replace(/(^|\/)$/, "$1index.html");
  const path = join(FOLDER, decodeURIComponent(name));
  return existsSync(path) ? path : undefined;
}

/** The keys of the entries that a reader can see, in their order. */
export function shownKeys(page) {
  return page.locator("article:visible").evaluateAll((entries) => entries.map((entry) => entry.id));
}

export function byId(page, id) {
  return page.locator(`[id="${id}"]`);
}

/** Checks that an element starts in the upper half of the window, below the top bar. */
export async function assertInSight(page, id) {
  await page.waitForFunction((id) => {
    const { top } = document.getElementById(id).getBoundingClientRect();
    return top >= document.querySelector(".bar").offsetHeight && top < innerHeight / 2;
  }, id);
}

export async function switchTo(page, language) {
  await page.click(".languages summary");
  await page.click(`.languages a[hreflang="${language}"]`);
  await page.waitForURL(`**/${language}/**`);
}

export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return found.violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)}`));
}

/** The files that a page loads until it is ready, and their weight when gzipped. */
export async function weigh(test, path, ready = async () => {}) {
  const page = await newPage(test);
  const loaded = new Set();
  page.context().on("request", (request) => loaded.add(fileOf(request.url())));
  await page.goto(BASE + path);
  await ready(page);
  const bytes = [...loaded].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  return { bytes, files: [...loaded].map((file) => basename(file)) };
}
