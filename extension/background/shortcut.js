/**
 * When an update moves a key from one command to another, as from 0.2.0's toolbar button to `sidebar`, Chromium
 * frees the key at the first load and assigns it only at the second.
 * @param {chrome.runtime.InstalledDetails} details
 */
export async function reloadIfKeyWasLost({ reason, previousVersion }) {
  // At the second load the two versions are equal, so this cannot loop.
  if (reason !== "update" || previousVersion === chrome.runtime.getManifest().version) return;
  const commands = await chrome.commands.getAll();
  const hasKey = commands.some(({ name, shortcut }) => name !== "lookDeeper" && shortcut);
  if (!hasKey) chrome.runtime.reload();
}
