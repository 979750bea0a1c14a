"""The share of a site's answers that a built-in lexicon holds.

python -m tests.benchmarks.lexicon_coverage LANG FILE[#NAME]
"""

import sys
from pathlib import Path

from autosolver.game.words.sources import WordSource


def main(lang, file):
    source = WordSource(lang)
    answers = set(source.words_in(Path(file)))
    playable = [word for word in answers if len(word) in source.lengths()]
    missing = sorted(word for word in playable if word not in source.lexicon(len(word)))
    share = 1 - len(missing) / len(playable)
    examples = " ".join(missing[:: max(len(missing) // 12, 1)])
    print(f"{share:.1%} of {len(playable):,} answers; missing: {examples}")


if __name__ == "__main__":
    main(*sys.argv[1:])
