// Runs the checker away from the page, so that a large job does not hold up typing.

importScripts("checker.js");

/** @type {Promise<wasm_bindgen.Checker> | undefined} */
let loaded;

/** @param {string} language */
async function load(language) {
  const [strings] = await Promise.all([
    fetch(`../${language}/check.json`).then((response) => response.json()),
    wasm_bindgen({ module_or_path: "checker_bg.wasm" }),
  ]);
  return new wasm_bindgen.Checker(Object.keys(strings), Object.values(strings));
}

onmessage = async ({ data: { language, fields } }) => {
  try {
    const checker = await (loaded ??= load(language));
    postMessage(JSON.parse(checker.answer(...fields)));
  } catch (error) {
    console.error(error);
    postMessage(undefined);
  }
};
