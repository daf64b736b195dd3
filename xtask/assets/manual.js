// The manual is English, but its ways back lead to the language that the reader came from.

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
