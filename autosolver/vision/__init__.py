"""From a frame to boards, marks, words and controls.

1. Grids. Edges at three strengths give convex cells; evenly spaced cells make runs, and runs in the
   same columns a lattice. Tiles with no edge of their own are found by their letters.
2. Tiles. Each is peeled into fill, shape, outline and ink, in CIELAB. Like tiles form a style.
3. Meanings. Each way to give the styles marks costs their distances to a family of colours in
   `calibration/`, and Z3 must find a word that fits the rows. So orange is present beside green,
   and correct beside blue.
4. Letters. A small network gives each letter a cost, and listed words are preferred.
5. In live play, `live` gives a page's tiles, text and controls as elements, from the browser's tree
   or by these same means. Their colours always come from the frame.
"""
