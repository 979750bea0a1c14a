// Hands the settings to the style sheets, and sizes the tiles to the window.

import { rowLimit } from "./game.js";

const STYLED = "theme palette marking shape gap background font case keyboard layout".split(" ");
const WIDTH_OVER_HEIGHT = { wide: 1.45, tall: 0.72 };
const [LEAST_SIZE, USUAL_SIZE] = [20, 62];
const HEIGHT_AROUND_BOARDS = 350;

/** The tile height at which the boards fit the window when `across` of them stand side by side. */
function fittingSize(settings, across, aspect) {
  const rows = rowLimit(settings) === Infinity ? 8 : rowLimit(settings);
  const down = Math.ceil(settings.boards / across);
  const room = innerHeight - HEIGHT_AROUND_BOARDS - (settings.input.startsWith("box") ? 64 : 0);
  const byWidth = innerWidth / (across * (settings.length * 1.1 + 0.7) * aspect);
  const byHeight = room / (down * (rows * 1.1 + 0.6));
  return Math.floor(Math.max(LEAST_SIZE, Math.min(USUAL_SIZE, byWidth, byHeight)));
}

function sizeTiles(settings) {
  const aspect = WIDTH_OVER_HEIGHT[settings.shape] ?? 1;
  const fit = (across) => fittingSize(settings, across, aspect);
  const choices = [8, 7, 6, 5, 4, 3, 2, 1].filter((across) => settings.boards % across === 0);
  const across = choices.reduce((best, other) => (fit(other) > fit(best) ? other : best));
  const height = settings.size ?? fit(across);
  const gap = settings.gap ?? Math.round(height / 10);
  const pixels = {
    height,
    width: Math.round(height * aspect),
    gap,
    "row-gap": settings.row_gap ?? gap,
  };
  const { style } = document.documentElement;
  style.setProperty("--across", across);
  for (const [name, value] of Object.entries(pixels)) style.setProperty(`--${name}`, `${value}px`);
}

export function applySkin(settings) {
  for (const name of STYLED) document.documentElement.dataset[name] = settings[name];
  sizeTiles(settings);
  addEventListener("resize", () => sizeTiles(settings));
}
