"""The play loop, and how it works out a site that it has never seen.

1. Entering. A letter is typed and erased: the board is where it shows. If it shows nowhere, a
   search tries the page's controls, with the page's writes held, and then another letter.
2. Typing. Enter is pressed only once the whole word shows. A lost letter may only be late, so the
   word is erased and typed more slowly. A letter that the keys cannot type is clicked.
3. Awaiting. The row is whichever tiles spell the word, so boards may grow, move and scroll. A tile
   has a mark once its colours have changed. A word is refused if the page says so, if it can still
   be erased, or if it is gone and the next letter is taken. A late row takes that back.
4. Ended. After a win the page is left to finish. Then the same search looks for a new game.
"""
