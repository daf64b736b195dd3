(() => {
const tabs = [...document.querySelectorAll("template")].find(({ lang }) => lang === recall("reading"));
if (!tabs) return;
document.querySelector(".tabs")?.replaceWith(tabs.content);
for (const name of ["href", "action"]) {
for (const way of document.querySelectorAll(`:is(.brand, .search, footer a)[${name}]`)) {
way.setAttribute(name, `${way.getAttribute(name)}`.replace(/^\.\.\/en\//, `../${tabs.lang}/`));
}
}
})();
