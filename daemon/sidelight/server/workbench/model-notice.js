/** Says that results were grouped without the sentence model, until that is dismissed. */

import { callout } from "./dialogs.js";
import { byId, render, t } from "./shared.js";

/** @param {{cause: string, command: string} | null | undefined} notice An answer's. */
export function showModelNotice(notice) {
  const place = byId("model-notice");
  const key = `dismissed model_${notice?.cause}`;
  const dismiss = () => {
    localStorage.setItem(key, "yes");
    render(place);
  };
  const isNew = notice && !localStorage.getItem(key);
  render(place, isNew && callout(t(`model_${notice.cause}`, notice.command), dismiss));
}
