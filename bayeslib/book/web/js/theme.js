// The page around the text: its colour switch, its menu, and keyboard access to what scrolls.
import { all, root } from "./site.js";

export function enableThemeSwitch(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = root.dataset.theme;
  const apply = () => {
    root.dataset.theme = chosen || (system.matches ? "dark" : "light");
    button.ariaPressed = String(root.dataset.theme === "dark");
  };
  system.addEventListener("change", apply);
  button.addEventListener("click", () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
    try {
      localStorage.setItem("bayeslib:theme", chosen);
    } catch {} // The choice then lasts for this page only.
  });
  apply();
}

/** On a phone the menu covers the page, so it closes when a link is followed or the focus goes behind it. */
export function manageMenu() {
  const menu = document.querySelector("#contents");
  menu.addEventListener("click", ({ target }) => target.closest("a") && menu.togglePopover(false));
  for (const behind of all("main, .colophon")) behind.addEventListener("focusin", () => menu.togglePopover(false));
}

/** What is too wide scrolls by itself, and only then takes a stop in the tab order. */
export function focusWhatScrolls(page, leaving) {
  const overflow = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  const measure = () => {
    overflow.disconnect();
    for (const box of all("pre, div.math, table, .text_html", page)) overflow.observe(box);
  };
  measure();
  document.fonts.addEventListener("loadingdone", measure, { signal: leaving });
  leaving.addEventListener("abort", () => overflow.disconnect());
}
