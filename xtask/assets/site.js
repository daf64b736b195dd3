// What every page adds to its HTML: the theme, copy buttons, and keeping the reader's place.
// It runs before the first paint, and is no module because those do not load from file://.
/* exported add, elementOf, fill, recall */

document.documentElement.classList.add("js");
document.documentElement.dataset.theme = recall("theme") ?? "";

document.addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  setUpCopying();
  setUpLanguages();
  setUpIndex();
  setUpSearch();
  followAnchor();
});

addEventListener("hashchange", followAnchor);

addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("article details")) folded.setAttribute("open", "");
});

/**
 * @param {string} name
 * @returns {string | null}
 */
function recall(name) {
  try {
    return localStorage.getItem(`hologres-with.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function remember(name, value) {
  try {
    localStorage.setItem(`hologres-with.${name}`, value);
  } catch {
    // Where storage is blocked, the choice lasts for this page.
  }
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  document.querySelector(".theme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (dataset.theme || system) === "dark" ? "light" : "dark";
    // Choosing the system's own theme goes back to following it.
    dataset.theme = next === system ? "" : next;
    remember("theme", dataset.theme);
  });
}

function setUpCopying() {
  const { copy = "", copied = "" } = document.body.dataset;
  for (const code of document.querySelectorAll(".code :is(code, textarea)")) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = copy;
    button.ariaLive = "polite";
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(textToCopy(code));
        button.textContent = copied;
        setTimeout(() => (button.textContent = copy), 1500);
      } catch {
        // Plain HTTP has no clipboard, so leave the last keystroke to the reader.
        if (code instanceof HTMLTextAreaElement) code.select();
        else getSelection()?.selectAllChildren(code);
      }
    });
    code.closest(".code")?.append(button);
  }
}

/**
 * Of a console block only the commands, each of which goes on while its line ends in a backslash.
 * @param {Element} code
 */
function textToCopy(code) {
  if (code instanceof HTMLTextAreaElement) return code.value;
  const commands = code.closest(".console") && code.textContent.match(/(?<=^\$ )(.*\\\n)*.*/gm);
  return commands?.join("\n") ?? code.textContent.trimEnd();
}

/** Keys are read in any case, and so are their anchors. */
function followAnchor() {
  const name = location.hash.slice(1);
  if (!name || document.getElementById(name)) return;
  const place = [...document.querySelectorAll("[id]")].find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (place) location.replace(`#${place.id}`);
}

function setUpLanguages() {
  /** @type {HTMLDetailsElement | null} */
  const menu = document.querySelector("details.languages");
  if (!menu) return;
  if (!document.querySelector(".manual")) remember("reading", document.documentElement.lang);
  const links = [...menu.querySelectorAll("a")];
  const keepPlace = () => {
    if (document.querySelector(".manual")) return;
    const place = currentPlace();
    for (const link of links) {
      link.search = location.search;
      link.hash = place?.id ?? "";
    }
  };
  keepPlace();
  addEventListener("hashchange", keepPlace);
  menu.addEventListener("toggle", keepPlace);
  menu.addEventListener("click", keepPlace);
  for (const link of links) link.addEventListener("click", () => remember("language", link.hreflang));
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(menu)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

/**
 * The linked element while it is in sight, and otherwise the last one that the reader has reached.
 * @returns {Element | undefined}
 */
function currentPlace() {
  const target = document.querySelector(":target");
  const box = target?.getBoundingClientRect();
  if (target && box && box.top > 0 && box.top < innerHeight) return target;
  if (scrollY === 0) return target ?? undefined;
  const places = document.querySelectorAll(".content :is(section, article, h2, tr)[id]");
  const readingLine = innerHeight / 4;
  return [...places].findLast((place) => {
    const { top, height } = place.getBoundingClientRect();
    return height > 0 && top < readingLine;
  });
}

/** Marks the reader's place in the side index, and keeps the mark in sight. */
function setUpIndex() {
  /** @type {HTMLElement | null} */
  const index = document.querySelector(".index");
  if (!index) return;
  const links = new Map([...index.querySelectorAll("a")].map((link) => [decodeURI(link.hash), link]));
  const mark = () => {
    const place = currentPlace();
    const link = links.get(`#${place?.id}`) ?? links.get(`#${place?.closest("article, section")?.id}`);
    if (link?.classList.contains("here")) return;
    index.querySelector(".here")?.classList.remove("here");
    if (!link) return;
    link.classList.add("here");
    const offset = link.offsetTop - index.scrollTop;
    if (offset < 0 || offset > index.clientHeight - 80) {
      index.scrollTop = link.offsetTop - index.clientHeight / 3;
    }
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}

function setUpSearch() {
  /** @type {HTMLInputElement | null} */
  const box = document.querySelector('input[type="search"]');
  if (!box) return;
  box.form?.addEventListener("formdata", ({ formData }) => formData.set("q", withoutValues(box.value)));
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=search], [type=text]");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}

/**
 * The keys of the `key = value` pairs in pasted text.
 * @param {string} text
 */
function pastedKeys(text) {
  const pairs = /(?<![\w.*-])([\w.*-]+)['"`’”]*\s*=\s*('[^']*'?|"[^"]*"?|[^\s,]*)/g;
  return [...text.normalize("NFKC").matchAll(pairs)].map(([, key]) => key);
}

/**
 * A query as it may stand in an address. Pasted SQL may hold a password.
 * @param {string} query
 */
function withoutValues(query) {
  return pastedKeys(query).map((key) => `${key}=`).join() || query;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function elementOf(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page lacks ${selector}`);
}

/**
 * Appends a new element, and returns it.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Element} parent
 * @param {Name} name
 */
function add(parent, name) {
  return parent.appendChild(document.createElement(name));
}

/**
 * @param {string | undefined} pattern
 * @param {Record<string, unknown>} slots
 */
function fill(pattern, slots) {
  return `${pattern}`.replace(/\{(\w+)\}/g, (_, name) => `${slots[name]}`);
}
