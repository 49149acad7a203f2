// CodeMirror: an editor in place of a text area, and colours for code that is only shown.
// @ts-nocheck
import { all, element, openedAsFile, vendor } from "./site.js";

const KEYS = "Ctrl+Enter checks. Tab indents; to leave the editor, press Esc and then Tab.";
let editors = 0;

// Where it cannot load, the text area and the plain code serve.
const codeMirror = async () => (openedAsFile ? null : import(`${vendor}codemirror.js`).catch(() => null));

/** The text area stays the record of what is typed: each follows the other. */
export async function upgrade(textarea) {
  const cm = await codeMirror();
  if (!cm) return;
  const help = element("p", KEYS, "small keys");
  help.id = `keys-${++editors}`;
  const check = () => (textarea.form.requestSubmit(), true);
  const view = new cm.EditorView({
    doc: textarea.value,
    extensions: [
      cm.pythonLanguage,
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.history(),
      cm.lineNumbers(),
      cm.EditorView.lineWrapping,
      cm.keymap.of([
        { key: "Mod-Enter", run: check },
        { key: "Ctrl-Enter", run: check },
        { key: "Shift-Enter", run: check },
        cm.indentWithTab,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of({ "aria-label": "Your code", "aria-describedby": help.id }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || textarea.value === state.doc.toString()) return;
        textarea.value = state.doc.toString();
        textarea.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  view.dom.addEventListener("input", (event) => event.stopPropagation());
  textarea.addEventListener("restored", () =>
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: textarea.value } }),
  );
  textarea.after(view.dom, help);
  if (document.activeElement === textarea) {
    view.dispatch({ selection: { anchor: textarea.selectionStart } });
    view.focus();
  }
  textarea.hidden = true;
}

export const colourCode = (card) => Promise.all(all("code.language-python", card).map(colour));

export async function colour(code) {
  const cm = await codeMirror();
  if (!cm) return;
  const source = code.textContent;
  code.replaceChildren();
  const addToken = (text, classes) => code.append(element("span", text, classes));
  const tree = cm.pythonLanguage.parser.parse(source);
  cm.highlightCode(source, tree, cm.classHighlighter, addToken, () => code.append("\n"));
}
