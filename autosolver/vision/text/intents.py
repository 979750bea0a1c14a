"""What a label, an icon's name or a message means, by the phrases in `calibration/phrases`."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import cache, lru_cache

from autosolver.vision.colours.profile import calibration_folder
from autosolver.vision.text.phrases import (
    COMMON_LANGUAGE,
    GUESS,
    Cue,
    Match,
    Phrasebook,
    meant,
    read_lists,
)
from autosolver.vision.text.spelling import BREAK, STOP, plain, words_of


class Intent(StrEnum):
    """What a control does, what a text says, or a kind of harm."""

    # What a control does, if its whole label is understood
    CLOSE = auto()
    SKIP = auto()
    """Skips something, which may be an introduction or the word."""
    DECLINE = auto()
    REFUSE = auto()
    """A bare "No" or "Cancel", which depends on the question."""
    START = auto()
    AGAIN = auto()
    CONFIRM = auto()
    SUBMIT = auto()
    ERASE = auto()
    HELP = auto()
    """Opens rules, credits or statistics: harmless, but no way into a game."""
    # What a text says, if the phrase is anywhere in it
    LOADING = auto()
    WON = auto()
    LOST = auto()
    OVER = auto()
    """The game has ended. Sites say so after a win too."""
    REFUSED = auto()
    SHORT = auto()
    """The guess has the wrong length."""
    HARD = auto()
    """The guess breaks a rule of hard mode."""
    TALLY = auto()
    """The text gives statistics of past games."""
    LATER = auto()
    """A message that there is no other game today."""
    NAME = auto()
    """The name or genre of a word game, or a weaker sign of one such as "How to play"."""
    GAME = auto()
    """The text is about guessing words or equations."""
    GUESS = auto()
    """A field asks for a guess."""
    DIGITS = auto()
    """The text speaks of digits, or of a number to guess."""
    PLAYER = auto()
    """A field asks for the player's name."""
    ENTER_KEY = auto()
    """The text asks for Enter, or for any key."""
    KEEP = auto()
    """The text asks whether to keep something, so that "No" would lose it."""
    AFRESH = auto()
    """The text asks whether to start another game."""
    THIS_GAME = auto()
    # The kinds of harm, if the phrase is anywhere in a text
    PRICE = auto()
    BUY = auto()
    STAKE = auto()
    """Something to use up or put at risk: a life, a ticket, a rating, an exam, a server."""
    SUBSCRIBE = auto()
    SHARE = auto()
    POST = auto()
    SIGN_IN = auto()
    DELETE = auto()
    GIVE_UP = auto()
    HINT = auto()
    SETTING = auto()
    CONSENT = auto()
    ADVERT = auto()


_ALL = list(Intent)
ACTS = frozenset(_ALL[: _ALL.index(Intent.LOADING)])
HARMS = frozenset(_ALL[_ALL.index(Intent.PRICE) :])
ENDINGS = frozenset({Intent.WON, Intent.LOST, Intent.OVER})
_STATEMENTS = frozenset(_ALL) - ACTS
_WAYS_OUT = frozenset({Intent.CLOSE, Intent.DECLINE})
"""The acts whose phrases may name the harm that they turn down."""
_STOPS = _WAYS_OUT | {Intent.SKIP, Intent.REFUSE, Intent.ERASE}
"""The acts that give up the game or the word if they name it, as "Cancel game" does."""
_KEYS = frozenset({Intent.SUBMIT, Intent.ERASE})
_HEDGES = {
    Intent.WON: (Cue.CONDITION, Cue.NEGATION, Intent.LOST, Intent.ADVERT),
    Intent.LOST: (Cue.CONDITION,),
    Intent.OVER: (Cue.CONDITION,),
}
"""What takes an ending back, if it is in the same sentence."""

_FOLDER = calibration_folder() / "phrases"
_ICONS, _SYMBOLS = _FOLDER / "icons.txt", _FOLDER / "symbols.txt"
_MOST_LABEL_CHARACTERS, _MOST_HINT_WORDS = 120, 6
_LENGTHS = range(3, 16)
_CURRENCY = "[$¢£¥\u0e3f\u20a0-\u20c0]"
_PRICE = re.compile(rf"{_CURRENCY}\s?\d|\d\s?{_CURRENCY}|\d[.,]99\b(?! ?%)|[💎💰💳🪙🎟🎫]")
_RANGE = re.compile(r"\d{1,2}(?: ?[-–~/] ?| \w{1,4} )\d{1,2}")
"""Two numbers of which neither is the length, as in "4-11 letters" or "5 or 6 letters"."""
_BARE_SUM = re.compile(r"(?<![\d)] )(?<![\d)])= ?(-?\d{1,9})\b(?! ?[-+*/])")
"""A result such as "= 42" that ends no example of an equation."""
_CAMEL_CASE_JOIN = re.compile("(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=1024)
def said_in(text: str) -> frozenset[Intent]:
    """The messages and the kinds of harm that a text holds, and whether it is a label for help."""
    said = _said(words_of(text)) | (_of_symbol(text) - ACTS) | (acts_of(text) & {Intent.HELP})
    return said | {Intent.PRICE} if _PRICE.search(text) else said


def said_in_any(texts: Iterable[str]) -> frozenset[Intent]:
    """What several lines say together. A phrase may run over the end of one."""
    return said_in(BREAK.join(texts))


def said_of(guess: str, text: str) -> frozenset[Intent]:
    """What a text says in answer to a guess, which it may name."""
    spaced = " ".join(["", *words_of(text), ""])  # in some scripts, a guess is several words
    return _said(spaced.replace(f" {plain(guess)} ", f" {GUESS} ").split(" ")[1:-1])


@lru_cache(maxsize=1024)
def acts_of(label: str) -> frozenset[Intent]:
    """What a control with this label does. A word that is not understood leaves no act."""
    if len(label) > _MOST_LABEL_CHARACTERS or _PRICE.search(label):
        return frozenset()
    if acts := _of_symbol(label) & ACTS:
        return acts
    words = plain(label).split()
    found = phrasebook().find(words)
    harms = [sense.match for sense in meant(found, HARMS)]
    languages = {name for each in found for act in ACTS for name in each.senses.get(act, ())}
    readings = [
        parts
        for language in languages
        if (parts := _read_whole(found, len(words), {language, COMMON_LANGUAGE}))
        and all(_is_excused(harm, parts) for harm in harms)
    ]
    fewest = min(map(len, readings), default=0)
    return frozenset().union(*(_acts(parts) for parts in readings if len(parts) == fewest))


def offers_game(label: str) -> bool:
    """Whether a label starts a game and calls it one, as "New game" does and "Begin" does not."""
    found = phrasebook().find(plain(label).split())
    has_noun = any(Cue.NOUN in each.senses for each in found)
    return has_noun and bool(acts_of(label) & {Intent.START, Intent.AGAIN})


def hints_of(label: str) -> frozenset[Intent]:
    """The acts that a short, harmless label speaks of among words that are not understood."""
    if acts_of(label) or said_in(label) & HARMS or len(label.split()) > _MOST_HINT_WORDS:
        return frozenset()
    return _outermost_acts(phrasebook().find(plain(label).split()))


def icon_intents(words: str) -> frozenset[Intent]:
    """The harms, or else the acts, that an icon's class, ligature, id or file name speaks of."""
    found = _icons().find(plain(_CAMEL_CASE_JOIN.sub(" ", words)).split())
    harms = frozenset(Intent(sense.kind) for sense in meant(found, HARMS))
    return harms or _outermost_acts(found) or _of_symbol(words)


def stated_length(text: str) -> int | None:
    """The length of word that a text states, if it states only one."""
    return _only({n for n in _numbers(_RANGE.sub(STOP, text), Cue.LENGTH) if n in _LENGTHS})


def target_in(text: str) -> int | None:
    """The number that a guess must equal or add up to, if a text states only one."""
    return _only(set(_numbers(text, Cue.TARGET)) or set(map(int, _BARE_SUM.findall(text))))


def _said(words: list[str]) -> frozenset[Intent]:
    found = phrasebook().find(words)
    said = ((Intent(sense.kind), sense.match) for sense in meant(found, _STATEMENTS))
    return frozenset(
        intent
        for intent, match in said
        if intent not in ENDINGS or not any(_takes_back(each, match, intent) for each in found)
    )


def _takes_back(other: Match, ending: Match, intent: Intent) -> bool:
    """Whether a phrase undoes a win or a loss: "if", "you won a", or a count of letters."""
    if other.start == ending.end and Cue.LENGTH in other.senses:
        return other.sentence == ending.sentence
    if other.is_longer_than(ending) and other.senses.keys() & _STATEMENTS:
        return intent not in other.senses
    return other.sentence == ending.sentence and any(
        ending.senses[intent] & other.senses.get(hedge, set()) for hedge in _HEDGES[intent]
    )


def _read_whole(found: list[Match], count: int, languages: set[str]) -> list[Match]:
    """The fewest acts and fillers of some languages that make up a label of `count` words."""
    best: dict[int, list[Match]] = {0: []}
    for match in found:
        senses = {
            kind: names
            for kind, names in match.senses.items()
            if names & languages and (kind in ACTS or kind in (Cue.FILLER, Cue.NOUN))
        }
        if senses and match.start in best:
            parts = [*best[match.start], match._replace(senses=senses)]
            best[match.end] = min(best.get(match.end, parts), parts, key=len)
    return best.get(count, [])


def _is_excused(harm: Match, parts: list[Match]) -> bool:
    """Whether a harm's phrase is in a way out, as in "Reject cookies", or is a key or "Reset"."""
    excuses = _WAYS_OUT | _KEYS | {Intent.AGAIN} if len(parts) == 1 else _WAYS_OUT
    return any(part.covers(harm) and part.senses.keys() & excuses for part in parts)


def _acts(parts: list[Match]) -> frozenset[Intent]:
    """The acts of a label's parts. "Enter" is an act by itself, and a filler beside another."""
    acts = [part for part in parts if part.senses.keys() & ACTS]
    telling = [part for part in acts if Cue.FILLER not in part.senses] or acts
    done = frozenset(act for act in ACTS for part in telling if act in part.senses)
    if done & _STOPS and any(Cue.NOUN in part.senses for part in parts):
        return frozenset()
    if done & _KEYS and len(done) > 1:  # The key's word is a noun, as in "Start the check".
        return frozenset()
    return done - {Intent.START} if Intent.AGAIN in done else done


def _outermost_acts(found: list[Match]) -> frozenset[Intent]:
    """The acts whose phrases are no part of a longer act's."""
    senses = list(meant(found, ACTS))
    return frozenset(
        Intent(sense.kind)
        for sense in senses
        if not any(other.match.is_longer_than(sense.match) for other in senses)
    )


def _numbers(text: str, cue: Cue) -> Iterator[int]:
    words = words_of(text)
    for *_, match in meant(phrasebook().find(words), frozenset({cue})):
        if (number := phrasebook().number_in(words[match.start : match.end])) is not None:
            yield number


def _only(numbers: set[int]) -> int | None:
    return min(numbers) if len(numbers) == 1 else None


def _of_symbol(label: str) -> frozenset[Intent]:
    bare = label.strip(" \n\t()[]\ufe0e\ufe0f").casefold()
    return frozenset(intent for intent, signs in _symbols().items() if bare in signs)


@cache
def _symbols() -> dict[Intent, list[str]]:
    lists = read_lists(_SYMBOLS)
    return {Intent(kind): signs.replace(",", " ").split() for kind, signs in lists.items()}


@cache
def phrasebook() -> Phrasebook:
    """The phrases of every language, read on first use."""
    paths = (*_FOLDER.glob("*.txt"), *_FOLDER.glob("*.toml"))
    return Phrasebook((path for path in paths if path not in (_ICONS, _SYMBOLS)), Intent)


@cache
def _icons() -> Phrasebook:
    return Phrasebook([_ICONS], Intent)
