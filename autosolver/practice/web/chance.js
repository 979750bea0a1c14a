// Repeatable randomness.

/** A number from 0 up to 1 that depends only on the text. */
export function hashed(text) {
  let state = 0x811c9dc5;
  for (const character of `${text}.`) {
    state = Math.imul(state ^ character.codePointAt(0), 0x85ebca6b);
    state ^= state >>> 15;
  }
  return (Math.imul(state, 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** A stream of such numbers. */
export function stream(name) {
  let drawn = 0;
  return () => hashed(`${drawn++} ${name}`);
}

export function pick(items, random) {
  return items[Math.floor(random() * items.length)];
}
