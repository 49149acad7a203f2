// Keys, and the rubric's running sum. Every page works without this.
const all = (selector) => [...document.querySelectorAll(selector)];
const keys = document.getElementById("keys");
const points = document.getElementById("points");

// The switch for the keys, and an open question or model answer, last from page to page.
for (const [element, state] of [[keys, "checked"], ...all("details[id]").map((d) => [d, "open"])]) {
  element[state] = JSON.parse(sessionStorage[element.id] ?? element[state]);
  const remember = () => (sessionStorage[element.id] = element[state]);
  element.addEventListener(state === "open" ? "toggle" : "change", remember);
}
all("[hidden]").forEach((element) => (element.hidden = false));

addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Where a form has several ways to decide, Enter only leaves its comment box.
  const done = key === "Enter" && target.matches("form:has(.no-default) [data-key=c]");
  if (key === "Escape" || done) return target.blur();
  if (key === "Enter" && target === points) {
    event.preventDefault();
    return document.getElementById("give").click();
  }
  const typing = target.matches("input:not([type=checkbox]), select");
  const pressing = key === "Enter" && target.matches("a, button, summary");
  if (!keys.checked || typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  if (!control) return;
  event.preventDefault();
  if (event.repeat) return; // a key that is held down must not settle a whole queue
  if (control.matches("input:not([type=checkbox]), select")) {
    control.focus();
    control.select?.();
  } else control.click();
});

// A second click would be refused as stale, and hide that the first was saved.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

function addUp() {
  const sum = all("[data-worth]:checked").reduce((sum, tick) => sum + +tick.dataset.worth, 0);
  points.value = +sum.toFixed(2);
}
all("[data-worth]").forEach((tick) => tick.addEventListener("change", addUp));
document.getElementById("zero")?.addEventListener("click", () => {
  all("[data-worth]").forEach((tick) => (tick.checked = false));
  addUp();
});
