"""From a frame to boards, marks, words and controls.

1. `boards` finds grids. Edges at three strengths give convex cells, evenly spaced cells make runs,
   and runs in the same columns a lattice. Tiles with no edge are found by their letters.
2. Each tile is separated into fill, shape, outline and ink. These four colours are its style.
3. `colours` gives each meaning of a style a cost: its distance from a palette in `calibration/`.
4. `text` reads letters with a small network, and lines of text with an engine.
5. `reader` reads a single picture, with the steps in `screenshots`. It takes the cheapest meanings
   for which Z3 finds a word. So orange is present beside green, and correct beside blue.
6. In live play, `live` gives a page's tiles, text and controls as elements, from the browser's tree
   or by these same means. Their colours always come from the frame.

A threshold's name ends in its unit: `PX`, `TILES` (tile sides), `STEPS` (from one tile to the
next), `LEVELS` (of an RGB channel, 0 to 255), `DELTA_E` (CIELAB distance) or `COST` (nats).
"""
