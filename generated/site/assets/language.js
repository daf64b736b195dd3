(() => {
const alternates = document.querySelectorAll('link[hreflang]:not([hreflang="x-default"])');
const offered = [...alternates].map((link) => link.hreflang);
const wanted = [recall("language") ?? "", ...navigator.languages];
const language = wanted.map(closest).find(Boolean) ?? offered[0];
location.replace(`${language}/index.html${location.search}${location.hash}`);
function closest(tag) {
return (
offered.find((code) => code.toLowerCase() === tag.toLowerCase()) ??
offered.find((code) => code.split("-")[0] === tag.split("-")[0])
);
}
})();
