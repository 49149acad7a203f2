// The progress page: what is solved, the slips, the mixed set and the file.
import { MixedSet } from "./mixed.js";
import { manageFile } from "./progress-file.js";
import { showSlips, slipsMade } from "./slips.js";
import { followStandings } from "./standing.js";
import { read, watch } from "./storage.js";

export function mountProgress(page, leaving) {
  const catalogue = page.querySelector("#catalogue");
  if (!catalogue) return;
  const [solved, slips, mixed, file] = ["solved", "slips", "mixed", "file"].map((name) => page.querySelector(`[data-progress=${name}]`));
  const exercises = JSON.parse(catalogue.textContent).map((listed) => {
    const name = `exercise:${listed.id}`;
    const exercise = { ...listed, record: read(name) };
    watch(name, () => ((exercise.record = read(name)), update()), leaving);
    return exercise;
  });
  const set = mixed && new MixedSet(mixed, exercises, leaving);

  function update() {
    if (slips) showSlips(slips, slipsMade(exercises));
    set?.render();
  }

  update();
  if (solved) followStandings(solved, leaving);
  if (file) manageFile(file);
}
