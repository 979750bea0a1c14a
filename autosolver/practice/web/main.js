// Starts the page.

import { sleep } from "./dom.js";
import { showError, showLogin, showStart } from "./gates.js";
import { listenForKeys } from "./keys.js";
import { fetchSetup, report } from "./server.js";
import { Session } from "./session.js";
import { applySkin } from "./skin.js";

async function main() {
  const setup = await fetchSetup();
  const { settings } = setup;
  applySkin(settings);
  document.documentElement.lang = setup.casing;
  document.documentElement.dataset.leftwards = setup.leftwards;
  report("loaded", location.search);
  if (settings.login) return showLogin();
  if (settings.start) await showStart();
  const session = new Session(setup);
  await session.start();
  listenForKeys(session, setup.alphabet);
  await sleep(settings.dialog_delay);
  for (const kind of settings.dialog) session.dialogs.show(kind);
}

main().catch((error) => showError(error.message));
