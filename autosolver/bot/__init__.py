"""The play loop, and how it works out a site that it has never seen.

1. Getting in. A letter is typed and erased: the tiles that answer are the board. If none do, the
   recoveries are tried, cheapest first, with another letter after each.
2. Typing. Enter is pressed only once the whole word shows. A lost letter may only be late, so the
   word is erased and typed more slowly. A letter that the keys cannot type is clicked.
3. The reveal. The word's row is followed in its place, or sought by its letters, so boards may
   grow, move and scroll. It is read again for some seconds, in case it was not finished.
4. Refusals. A word is refused if it can still be erased, or the next letter goes into its row. A
   row that shows up late takes that back, and refusals of common words put the length in doubt.
5. Getting out. After a win the page is left to finish. Then come Enter, a reload and a button for a
   new game, starting with what worked last time. It never reloads during a game.
"""
