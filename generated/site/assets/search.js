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
function recall(name) {
try {
return localStorage.getItem(`hologres-with.${name}`);
} catch {
return null;
}
}
function remember(name, value) {
try {
localStorage.setItem(`hologres-with.${name}`, value);
} catch {
}
}
function setUpTheme() {
const { dataset } = document.documentElement;
document.querySelector(".theme")?.addEventListener("click", () => {
const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
const next = (dataset.theme || system) === "dark" ? "light" : "dark";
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
if (code instanceof HTMLTextAreaElement) code.select();
else getSelection()?.selectAllChildren(code);
}
});
code.closest(".code")?.append(button);
}
}
function textToCopy(code) {
if (code instanceof HTMLTextAreaElement) return code.value;
const commands = code.closest(".console") && code.textContent.match(/(?<=^\$ )(.*\\\n)*.*/gm);
return commands?.join("\n") ?? code.textContent.trimEnd();
}
function followAnchor() {
const name = location.hash.slice(1);
if (!name || document.getElementById(name)) return;
const place = [...document.querySelectorAll("[id]")].find(({ id }) => id.toLowerCase() === name.toLowerCase());
if (place) location.replace(`#${place.id}`);
}
function setUpLanguages() {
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
function setUpIndex() {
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
function pastedKeys(text) {
const pairs = /(?<![\w.*-])([\w.*-]+)['"`’”]*\s*=\s*('[^']*'?|"[^"]*"?|[^\s,]*)/g;
return [...text.normalize("NFKC").matchAll(pairs)].map(([, key]) => key);
}
function withoutValues(query) {
return pastedKeys(query).map((key) => `${key}=`).join() || query;
}
function elementOf(selector, type) {
const element = document.querySelector(selector);
if (element instanceof type) return element;
throw new Error(`the page lacks ${selector}`);
}
function add(parent, name) {
return parent.appendChild(document.createElement(name));
}
function fill(pattern, slots) {
return `${pattern}`.replace(/\{(\w+)\}/g, (_, name) => `${slots[name]}`);
}
const EXACT = 40;
const PROSE = 1;
class Entry {
phrases = [];
fields = [];
constructor(names) {
this.key = names[0];
this.names = names.map(squash);
names.forEach((name, position) => {
this.addPhrase(position ? 90 : 100, name);
this.addField(position ? 4 : 8, name);
});
}
addLabels(title = "", words = "", topics = "") {
this.addPhrase(60, title);
words.split(",").forEach((word, position) => this.addPhrase(EXACT + Math.max(10 - position, 0), word));
this.addField(8, title);
this.addField(6, words);
this.addField(5, topics);
}
addContents(values, rules, prose) {
for (const name of [...values, ...rules]) this.addPhrase(EXACT, name);
this.addField(3, values.join(" "));
this.addField(PROSE, prose.join(" "));
}
addPhrase(bonus, text) {
this.phrases.push([bonus, squash(text)]);
}
addField(weight, text) {
this.fields.push([weight, ` ${tokens(text).join(" ")}`]);
}
hasName(name) {
return (this.key.endsWith("*") && name.startsWith(this.names[0])) || this.names.includes(name);
}
bonus(query) {
const found = this.phrases.filter(([, phrase]) => phrase.includes(query));
return most(found.map(([bonus, phrase]) => (phrase === query ? bonus : bonus > EXACT ? Math.floor(bonus / 10) : 0)));
}
weight(term) {
const stem = term.replace(/(...)s$/, "$1");
const start = isAscii(stem) ? ` ${stem}` : stem;
const weights = this.fields.filter(([, text]) => text.includes(start)).map(([weight]) => weight);
const position = this.names.findIndex((name) => stem.length > 2 && name.includes(stem));
return most([...weights, position < 0 ? 0 : position ? 4 : 7]);
}
isLabelled(term) {
return this.weight(term) > PROSE;
}
}
function findPasted(entries, keys) {
return [...new Set(keys.flatMap((key) => named(entries, squash(key))))];
}
function rank(entries, query, ignored) {
const terms = termsOf(entries, query, ignored);
if (terms.length === 0) return { found: [], terms, isWhole: true };
const phrases = [squash(query), terms.join("")];
const ownBonus = (entry) => most(phrases.map((it) => entry.bonus(it)));
const misspelt = entries.some((entry) => ownBonus(entry) >= EXACT) ? [] : named(entries, phrases[0]);
const bonus = (entry) => (misspelt.includes(entry) ? EXACT : ownBonus(entry));
const all = entries.map((entry) => {
const points = bonus(entry);
const isExact = points >= EXACT;
const isWhole = isExact || terms.every((term) => entry.weight(term));
const count = terms.filter((term) => isExact || entry.isLabelled(term)).length;
const score = terms.reduce((sum, term) => sum + entry.weight(term), isExact ? points * 1000 : points);
return { entry, isWhole, count, score };
});
const best = most([...all.map((it) => it.count), Math.ceil(terms.length / 2)]);
const found = all.filter((it) => it.isWhole || it.count === best);
found.sort((one, other) => +other.isWhole - +one.isWhole || other.score - one.score);
return { found: found.map((it) => it.entry), terms, isWhole: found[0]?.isWhole };
}
function named(entries, name) {
const isKnown = entries.some((entry) => entry.hasName(name));
const meant = isKnown ? name : nearest(name, entries.flatMap((entry) => entry.names));
return entries.filter((entry) => meant && entry.hasName(meant));
}
function rulesNamed(names, query) {
const name = squash(query);
const best = nearest(name, names.map(squash));
const others = names.filter((it) => name.length > 3 && squash(it).includes(name));
return [...new Set([...names.filter((it) => squash(it) === best), ...others])];
}
function termsOf(entries, query, ignored) {
const labels = entries.flatMap((entry) => entry.fields).filter(([weight]) => weight > PROSE);
const vocabulary = [...new Set(labels.flatMap(([, text]) => text.split(" ")))];
const terms = tokens(query).flatMap((token) => {
const isKnown = entries.some((entry) => (isAscii(token) ? entry.weight(token) : entry.isLabelled(token)));
if (isKnown || ignored.includes(token)) return token;
return (isAscii(token) && nearest(token, vocabulary)) || piecesOf(entries, vocabulary, token);
});
const telling = terms.filter((term) => !ignored.includes(term));
return telling.length > 0 ? telling : terms;
}
function piecesOf(entries, vocabulary, token) {
const pieces = [];
for (let rest = token; rest; ) {
const words = /^[\u4e00-\u9fff]/.test(rest)
? [rest.slice(0, 2)].filter((pair) => pair.length > 1 && entries.some((entry) => entry.isLabelled(pair)))
: vocabulary.filter((word) => word.length >= (isAscii(rest) ? 4 : 3) && rest.startsWith(word));
const length = most(words.map((word) => word.length));
if (length) pieces.push(rest.slice(0, length));
rest = rest.slice(length || 1);
}
return pieces.length > 0 ? pieces : [token];
}
function nearest(word, candidates) {
const slips = [4, 8, 16].filter((length) => word.length >= length).length;
const close = candidates.filter((it) => Math.abs(it.length - word.length) <= slips);
const distances = close.map((it) => distance(word, it));
return close[distances.indexOf(Math.min(slips, ...distances))];
}
function distance(one, other) {
const rows = [[...Array(other.length + 1).keys()]];
for (let i = 1; i <= one.length; i++) {
const row = (rows[i] = [i]);
for (let j = 1; j <= other.length; j++) {
const isSwap = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
const changed = rows[i - 1][j - 1] + Number(one[i - 1] !== other[j - 1]);
row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1, isSwap ? rows[i - 2][j - 2] + 1 : changed);
}
}
return rows[one.length][other.length];
}
function fold(text) {
return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();
}
function tokens(text) {
return fold(text).match(/[a-z0-9]+|[^\P{Alphabetic}a-z]+/gu) ?? [];
}
function squash(text) {
return tokens(text).join("");
}
function isAscii(token) {
return /^\w/.test(token);
}
function most(numbers) {
return Math.max(0, ...numbers);
}
addEventListener("DOMContentLoaded", setUpResults, { capture: true });
function setUpResults() {
const box = elementOf('input[type="search"]', HTMLInputElement);
const filters = elementOf(".filters", HTMLFormElement);
const version = elementOf(".filters select", HTMLSelectElement);
const status = elementOf(".filters p", HTMLElement);
const printed = elementOf(".printed", HTMLElement);
const rules = elementOf(".named", HTMLElement);
const empty = elementOf(".empty", HTMLElement);
const results = elementOf(".best", HTMLElement);
const roles = [...filters.querySelectorAll("input")];
const ignored = tokens(filters.dataset.ignored ?? "");
const articles = [...document.querySelectorAll("article")].map((element) => {
const home = new Text();
element.before(home);
return { element, home, section: home.parentElement, item: addLinks(element) };
});
let ownEntries;
let allEntries;
let ruleNames = [];
const allLabels = Object.assign(document.createElement("script"), { src: "../assets/words.js" });
box.addEventListener("input", update);
filters.addEventListener("change", update);
box.form?.addEventListener("submit", (event) => {
event.preventDefault();
(document.querySelector("article:not([hidden])") ?? rules).querySelector("a")?.focus();
});
elementOf(".empty button", HTMLElement).addEventListener("click", () => {
box.value = "";
filters.reset();
update();
box.focus();
});
addEventListener("labels", (event) => {
filters.ariaBusy = "false";
const { labels, rules } = event instanceof CustomEvent && event.detail;
ruleNames = rules;
allEntries = readEntries();
for (const entry of allEntries) labels[entry.key]?.forEach((it) => entry.addLabels(...it));
restore();
});
addEventListener("popstate", restore);
restore();
function addLinks(element) {
const { id } = element;
element.querySelector("h3")?.replaceChildren(link(`#${id}`, id));
const dependents = document.querySelectorAll(`article:has(.rules [href="#${id}"])`);
if (dependents.length > 0) {
const folded = document.createElement("details");
folded.className = "named";
add(folded, "summary").append(fill(filters.dataset.dependents, { count: dependents.length }));
for (const other of dependents) folded.append(link(`#${other.id}`, other.id), " ");
element.insertBefore(folded, element.querySelector(".lines"));
}
const group = elementOf(`.index li:has(> [href="#${element.parentElement?.id}"])`, HTMLElement);
const item = add(group.querySelector("ul") ?? add(group, "ul"), "li");
item.append(link(`#${id}`, id));
return item;
}
function readEntries() {
return articles.map(({ element }) => {
const texts = (selector) => [...element.querySelectorAll(selector)].map((it) => it.textContent);
const names = [...element.querySelectorAll(".rules .badge")].map((it) => `${it.getAttribute("href")}`.split("#")[1]);
const entry = new Entry(texts(".name"));
entry.addLabels(texts(".title")[0], element.dataset.words, element.dataset.topics);
entry.addContents(texts(".values dt code").filter((it) => !/^(true|false)$/.test(it)), names, texts(".text"));
return entry;
});
}
function restore() {
const query = new URLSearchParams(location.search);
if (withoutValues(box.value) !== query.get("q")) box.value = query.get("q") ?? "";
for (const role of roles) role.checked = role.value === query.get("role");
roles[0].checked = !roles.slice(1).some((role) => role.checked);
version.value = query.get("vvr") ?? "";
version.selectedIndex = Math.max(version.selectedIndex, 0);
const target = document.getElementById(location.hash.slice(1));
apply(target);
if (!target || !queryOfFilters()) return;
const first = [...results.children].find((it) => articles.some(({ element, section }) => element === it && section === target));
(first ?? target).scrollIntoView();
}
function update() {
apply(null);
if (filters.getBoundingClientRect().top < 60) filters.scrollIntoView();
const query = queryOfFilters();
history.replaceState(null, "", location.pathname + (query && `?${query}`));
}
function queryOfFilters() {
const state = Object.entries({ q: withoutValues(box.value), role: chosenRole()?.value ?? "", vvr: version.value });
return String(new URLSearchParams(state.filter(([, value]) => value)));
}
function chosenRole() {
return roles.find((role) => role.checked && role.value);
}
function search(query) {
ownEntries ??= readEntries();
const keys = pastedKeys(query);
if (keys.length > 0) return { found: findPasted(ownEntries, keys), terms: [], names: [] };
query = query.slice(0, 200);
const names = rulesNamed(ruleNames, query);
const own = rank(ownEntries, query, ignored);
if (!own.isWhole || /^\w+-[\w-]+$/.test(query)) document.head.append(allLabels);
filters.ariaBusy = `${allLabels.isConnected && !allEntries}`;
return { ...(own.isWhole || names.length > 0 ? own : rank(allEntries ?? ownEntries, query, ignored)), names };
}
function apply(target) {
const query = box.value.trim();
const { found, terms, names } = query ? search(query) : { found: [], terms: [], names: [] };
const keys = found.map((entry) => entry.key);
const role = chosenRole();
for (const { element, home, section, item } of articles) {
const isForRole = !role || (section?.id !== "_catalogs" && (element.dataset.role ?? role.value).includes(role.value));
const isWanted = query ? keys.includes(element.id) : !(element.matches(".retired") && (role || version.value));
element.hidden = item.hidden = !(isWanted && isForRole && !isAbsent(element)) && !element.contains(target);
if (element.parentNode === results) home.after(element);
}
const shown = articles.filter(({ element }) => !element.hidden);
const elements = shown.map(({ element }) => element);
results.append(...keys.flatMap((key) => elements.filter(({ id }) => id === key)));
for (const section of document.querySelectorAll("section")) {
section.hidden = !section.querySelector("article:not([hidden])");
}
for (const group of document.querySelectorAll(".index > ul > li")) {
group.toggleAttribute("hidden", !group.querySelector("li:not([hidden])"));
}
markAbsent();
highlight(elements, terms);
rules.querySelector("span")?.replaceChildren(...names.flatMap((name) => [" ", link(`rules.html#${name}`, name)]));
rules.hidden = names.length === 0;
empty.hidden = shown.length + names.length > 0;
document.body.classList.toggle("searching", query !== "");
status.textContent = fill(status.dataset.pattern, { shown: shown.length, total: articles.length });
const chosen = [withoutValues(query), role?.parentElement?.textContent, version.value && `VVR ${version.value}`].filter(Boolean);
printed.textContent = chosen.length > 0 ? fill(printed.dataset.pattern, { filters: chosen.join(" · "), count: status.textContent }) : "";
}
function markAbsent() {
const absent = new Map();
for (const element of document.querySelectorAll("[data-vvr], [data-until]")) {
if (!(element instanceof HTMLElement)) continue;
if (isAbsent(element)) absent.set(element.id || element.querySelector("code")?.textContent, element);
if (!element.id) element.hidden = isAbsent(element);
}
for (const part of document.querySelectorAll(".text > p, .rules li")) {
let isAdvice = false;
for (const code of part.querySelectorAll("code")) {
const element = absent.get(code.textContent);
code.title = element?.dataset.vvr ? `VVR ${element.dataset.vvr}+` : "";
isAdvice ||= Boolean(element?.hidden && !element.id);
}
if (!part.matches("li")) part.toggleAttribute("hidden", isAdvice);
}
}
function link(href, text) {
return Object.assign(document.createElement("a"), { href, text });
}
function isAbsent({ dataset: { vvr = "0", until = "1000" } }) {
const isBefore = (first) => version.value.localeCompare(first, "en", { numeric: true }) < 0;
return version.value !== "" && (isBefore(vvr) || !isBefore(until));
}
function highlight(elements, terms) {
if (!("highlights" in CSS)) return;
const found = new Highlight();
const telling = terms.filter((term) => !/^[!-~]$/.test(term));
for (const element of telling.length > 0 ? elements : []) {
for (const part of element.querySelectorAll(".name, .title, .values dt, .text")) {
const nodes = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
while (nodes.nextNode()) {
for (const range of rangesIn(nodes.currentNode, telling)) found.add(range);
}
}
}
CSS.highlights.set("found", found);
}
function* rangesIn(node, terms) {
const text = fold(node.textContent ?? "");
if (text.length !== node.textContent?.length) return;
for (const term of terms) {
for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length)) {
const [startOffset, endOffset] = [at, at + term.length];
yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
}
}
}
}
