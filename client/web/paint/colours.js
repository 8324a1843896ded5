// xterm's 256 colours.

export const BACKGROUND = "#000000";
const FOREGROUND = "#e5e5e5";
const NAMED = `000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5
  7f7f7f f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff`.split(/\s+/);

/** @param {number} step of six */
const level = (step) => (step === 0 ? 0 : 55 + 40 * step);

const PALETTE = Array.from({ length: 256 }, (_, index) => {
  if (index < 16) return `#${NAMED[index]}`;
  const cube = index - 16;
  const parts =
    index < 232
      ? [36, 6, 1].map((place) => level(Math.floor(cube / place) % 6))
      : Array(3).fill(8 + 10 * (index - 232));
  return `rgb(${parts.join()})`;
});

/** @param {number} index or -1, for text of no particular colour */
export const colour = (index) => PALETTE[index] ?? FOREGROUND;
