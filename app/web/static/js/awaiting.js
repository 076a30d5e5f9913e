// Something is under way that changes no page, so no live update comes: look again for as long as it is shown.

import { refresh } from "./live.js";

const AGAIN_MS = 2000;

export default function (element) {
  const timer = setInterval(() => (element.isConnected ? refresh().catch(() => {}) : clearInterval(timer)), AGAIN_MS);
}
