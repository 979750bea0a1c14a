"""What the web game's page asks of its server: words to accept, and the secrets of each game."""

import dataclasses
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import asdict

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.builtin.arithmetic import arithmetic_in
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.scripts import runs_leftwards
from autosolver.game.words.sources import WordSource
from autosolver.practice.dealer import common_words, shuffled_forever
from autosolver.practice.ledger import Ledger
from autosolver.practice.settings import Settings

KEPT_SERIES = 256


@dataclass
class _Series:
    """The games of one choice of words and seed. It outlives reloads and browser restarts."""

    supply: Iterator[Word]
    secrets: tuple[Word, ...] = ()
    number: int = 0
    """The number of the game that was last dealt."""


class Backend:
    """Gives the page its words and secrets, and keeps its reports in a ledger."""

    def __init__(self, source: WordSource) -> None:
        self.ledger = Ledger()
        self._source = source
        self._languages = {source.lang: source}
        self._series: dict[tuple[object, ...], _Series] = {}
        self._numbers = itertools.count(1)

    def lexicon(self, settings: Settings) -> Lexicon:
        """The words for these settings. Raises whatever is wrong with the two together."""
        lang = (settings.lang or self._source.lang).lower()
        source = self._languages.get(lang) or dataclasses.replace(self._source, lang=lang)
        named = [*settings.answers, *settings.played]
        length = settings.length or (len(named[0]) if named else None)
        lexicon = source.lexicon(length)
        self._languages[lang] = source
        for word in named:
            if len(word) != lexicon.length:
                raise InputError(f"{word!r} does not have {lexicon.length} letters")
        return lexicon

    def setup(self, settings: Settings) -> dict[str, object]:
        """All that the page needs to start."""
        lexicon = self.lexicon(settings)
        return {
            "settings": {**asdict(settings), "length": lexicon.length},
            "alphabet": sorted({*lexicon.alphabet, *"".join(settings.answers)}),
            "casing": "tr" if "ı" in lexicon.alphabet else "en",
            "leftwards": runs_leftwards(lexicon.alphabet),
            "words": lexicon.words,
            "sample": lexicon.is_sample,
            "target": (game := arithmetic_in(lexicon)) and game.target,
            "common": settings.answers or common_words(lexicon),
        }

    def deal(self, settings: Settings, finished: bool) -> dict[str, object]:
        """The next game. Secrets that nobody has guessed at yet are dealt again."""
        series = self._series_of(settings)
        used = finished or series.number in self.ledger.games
        if not series.secrets or (used and not settings.daily):
            series.secrets = tuple(itertools.islice(series.supply, settings.boards))
        series.number = next(self._numbers)
        return {"number": series.number, "secrets": series.secrets}

    def _series_of(self, settings: Settings) -> _Series:
        lexicon, answers, seed = self.lexicon(settings), settings.answers, settings.seed
        key = (lexicon, seed, settings.boards, settings.daily, *answers)
        if key not in self._series:
            if len(self._series) >= KEPT_SERIES:
                del self._series[next(iter(self._series))]
            shuffled = shuffled_forever(common_words(lexicon), seed)
            self._series[key] = _Series(itertools.cycle(answers) if answers else shuffled)
        return self._series[key]
