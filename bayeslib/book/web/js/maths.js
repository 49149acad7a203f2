// Typeset the formulas of a redrawn exercise, a handout or a preview. All others were typeset by the build.
// @ts-nocheck
import { ask } from "./python.js";
import { all, vendor } from "./site.js";

// Anyone may have written a handout, so TeX gives no link, style, class or font of its own.
const REFUSED = /^(href|src|style|class|id|font(family|weight|style))$/i;

let loading;

function keepToMathematics({ data: { root } }) {
  root.walkTree(({ attributes }) => {
    const given = attributes?.getAllAttributes() ?? {};
    for (const name of Object.keys(given)) if (REFUSED.test(name)) delete given[name];
  });
}

function loadMathJax() {
  window.MathJax = {
    startup: { typeset: false },
    // These would fetch a script, change the settings, or name a font or a style.
    tex: { packages: { "[-]": ["require", "autoload", "setoptions", "html", "unicode", "action"] } },
    options: { enableMenu: false },
    chtml: { fontURL: `${vendor}mathjax-fonts`, matchFontHeight: false },
  };
  return new Promise((onload, onerror) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: `${vendor}mathjax.js`, onload, onerror }));
  })
    .then(() => MathJax.startup.promise)
    .then(() => MathJax.startup.input[0].postFilters.add(keepToMathematics));
}

/** Show a reader's own Markdown. */
export async function showMarkdown(markdown, into) {
  into.innerHTML = await ask("preview.markdown_html", markdown);
  await typeset(into);
}

export async function typeset(within) {
  const formulas = all("tex-inline, tex-display", within);
  if (!formulas.length) return;
  await (loading ??= loadMathJax());
  for (const formula of formulas) {
    const display = formula.localName === "tex-display";
    formula.replaceWith(MathJax.tex2chtml(formula.textContent, { display }));
  }
  MathJax.startup.document.clear();
  MathJax.startup.document.updateDocument(); // Adds the styles of the characters just used.
}
