"""Choosing the words to play with, anew whenever the site has shown something more."""

from dataclasses import replace

from autosolver.bot.game import Game
from autosolver.bot.state import Site, State
from autosolver.bot.words.numbers import arithmetic_of_site
from autosolver.game.marks import Board
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.identify import is_plain_english
from autosolver.game.words.builtin.languages import ENGLISH, Language
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.site.choice import choose_dictionary
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.sources import WordSource
from autosolver.model.beliefs.clues import Clues
from autosolver.model.beliefs.language import PageLanguage, likeliest
from autosolver.model.listing import fitting_mask
from autosolver.vision.text.intents import Intent, said_in_any

_MOST_CHANGES = 40
"""After how many changes of language the bot stays with the latest."""
_WHOLE_KEYBOARD = 20
"""The fewest keys that can be a site's whole alphabet."""


def reconsider(state: State, boards: tuple[Board, ...]) -> tuple[State, str]:
    """The state with the likeliest words, and a note that says why if they are others.

    Rules come first for a game of numbers, and else the site's own lists, and then a language.
    """
    site, game = state.site, state.game
    if not (game and site.clues.is_open) or len(site.clues.given_up) >= _MOST_CHANGES:
        return state, ""
    clues, keys = site.clues.after(game.judged_words, boards), site.input
    letters = "".join(key for key in (*keys.on_screen, *keys.mapped) if len(key) == 1)
    page = _page_language(site, game, letters)
    has_digit_keys = keys.taken.isdigit() or (letters and not any(map(str.isalpha, letters)))
    is_numeric = clues.asked or has_digit_keys or (not letters and _asks_for_digits(game, clues))
    if is_numeric and (rule := arithmetic_of_site(game, game.first, letters, clues)):
        site, note = _in_language(site, rule, "its keys and its text")
    elif dictionary := _dictionary(site, game, clues, letters, page):
        site, note = _with_dictionary(site, dictionary, boards)
    else:
        site, note = _in_language(site, *_language(site, game, clues, page))
    return replace(state, site=site), note


def _asks_for_digits(game: Game, clues: Clues) -> bool:
    """Whether a page speaks of digits, and has scored no word of letters."""
    prompt = [game.layout.text.name] if game.layout.text else []
    messages = (text for attempt in game.attempts for text in attempt.messages)
    has_words = any(each.is_taken and each.word.isalpha() for each in clues.verdicts)
    texts = [*prompt, *(game.first.texts if game.first.tree else ()), *messages]
    return not has_words and Intent.DIGITS in said_in_any(texts)


def _in_language(site: Site, language: Language | Arithmetic, reason: str) -> tuple[Site, str]:
    old = site.source
    if language.code == old.lang and not old.found:
        return site, ""
    if language.code.partition("=")[0] != old.lang.partition("=")[0]:  # more than another target
        site = replace(site, clues=replace(site.clues, given_up=(*site.clues.given_up, old.lang)))
    why = "its own list does not fit, and" if old.found else f"by {reason},"
    note = f"{why} the site seems to be in {language.name} (--lang {language.code})"
    return replace(site, source=old.in_language(language.code)), note


def _dictionary(
    site: Site, game: Game, clues: Clues, letters: str, page: PageLanguage
) -> Dictionary | None:
    """The site's own words: from the lists that it has loaded, or else from those kept."""
    taken, refused = (
        [v.word for v in clues.verdicts if v.is_taken == is_taken] for is_taken in (True, False)
    )
    for lists in filter(None, (site.found.lists, site.kept_lists)):
        if dictionary := choose_dictionary(
            lists,
            game.layout.length,
            keys=letters if len(letters) >= _WHOLE_KEYBOARD and not site.by_pixels else "",
            untypable=game.untypable,
            taken=taken,
            refused=refused,
            boards=[b for b in clues.boards if len(b[0].guess) == game.layout.length],
            language=likeliest(Clues(), page, ENGLISH)[0],
        ):
            return dictionary
    return None


def _with_dictionary(
    site: Site, dictionary: Dictionary, boards: tuple[Board, ...]
) -> tuple[Site, str]:
    """The site with its own words, and with its language's too once those have proved too few."""
    old, language = site.source, dictionary.language or ENGLISH
    is_lacking = not all(
        fitting_mask(dictionary.lexicon, board, Rule.AUTO).any() for board in boards
    )
    clues = replace(site.clues, is_partial=site.clues.is_partial or is_lacking)
    has_lexicon = dictionary.lexicon.length in language.lengths and (
        language == ENGLISH or has_other_languages()
    )
    shares_letters = set(language.alphabet) & set(dictionary.lexicon.alphabet)
    if clues.is_partial and has_lexicon and shares_letters:
        dictionary = dictionary.widened()
    if dictionary == old.found:
        return replace(site, clues=clues), ""
    source = WordSource(language.code, excluded=old.excluded, found=dictionary)
    return replace(site, source=source, clues=clues), f"playing with {dictionary}"


def _page_language(site: Site, game: Game, letters: str) -> PageLanguage:
    page, keys = game.first, "".join(filter(str.isalpha, letters))
    declared, taken = page.tree.lang if page.tree else "", site.input.taken
    return PageLanguage(page.title, declared, keys, taken, game.untypable)


def _language(site: Site, game: Game, clues: Clues, page: PageLanguage) -> tuple[Language, str]:
    """The likeliest language and why. The page's text is weighed only if there is any doubt.

    That takes a second, so the first guess never waits for it: it risks no more than a refusal.
    """
    current = site.source.language if isinstance(site.source.language, Language) else ENGLISH
    is_plain = not clues.given_up and (clues.won_in or is_plain_english(page.title))
    if is_plain or not clues.verdicts:
        best, why = likeliest(clues, page, current)
        if best == current or not clues.verdicts:
            return best, why
    messages = (text.lower().replace(a.word, "") for a in game.attempts for text in a.messages)
    texts = tuple(dict.fromkeys([*game.first.texts, *messages]))
    return likeliest(clues, page._replace(texts=texts), current)
