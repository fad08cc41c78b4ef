/** How long searches are kept, and forgetting all of them. */

import { ask } from "./daemon.js";
import { confirmed, showProblem } from "./dialogs.js";
import { button, counted, h, retentionSelect, t } from "./shared.js";

/**
 * @param {number} days
 * @param {() => unknown} onChange
 */
export function keepingControls(days, onChange) {
  return h(
    "div",
    { class: "keeping" },
    retentionSelect(days, (picked) => keepFor(picked).then(onChange, showProblem)),
    button(t("forgetAll"), () => forgetAll().then(onChange, showProblem), { look: "outlined" }),
  );
}

/** @param {number} stars */
export function starsGoToo(stars) {
  return stars > 0 ? counted("forgetStarsToo", stars) : "";
}

async function forgetAll() {
  const { stars } = await ask("GET", "/v1/history").catch(() => ({ stars: 0 }));
  if (await confirmed(t("forgetAllConfirm"), t("forgetAll"), starsGoToo(stars))) {
    await ask("DELETE", "/v1/searches");
  }
}

/** @param {number} days */
async function keepFor(days) {
  // Asked anew, since what this page shows may have been changed elsewhere.
  const { retention_days } = await ask("GET", "/v1/settings");
  if (days < retention_days) {
    const { stars } = await ask("GET", "/v1/history");
    const question = days ? counted("workbenchShorten", days) : t("workbenchKeepNothing");
    const aboutStars = days && stars ? t("pastStarsStay") : starsGoToo(stars);
    if (!(await confirmed(question, t("workbenchForgetThem"), aboutStars))) return;
  }
  await ask("PUT", "/v1/settings", { retention_days: days });
}
