"""A site's lists as files in a folder, with one word a line, as `--allowed` reads them."""

from collections.abc import Sequence
from pathlib import Path

from autosolver import storage
from autosolver.errors import InputError
from autosolver.game.words.site.entries import WordList, as_word_list
from autosolver.game.words.site.search import MAX_TOTAL_BYTES
from autosolver.game.words.text import read_text


def list_files(lists: Sequence[WordList]) -> dict[str, bytes]:
    """Each list's content under its file's name, which has the words' length and its number."""
    return {
        f"site-{len(words[0])}-{number}.txt": "".join(f"{word}\n" for word in words).encode()
        for number, words in enumerate(lists, 1)
    }


def save_lists(folder: Path, lists: Sequence[WordList]) -> None:
    """Write lists of one length, in place of those of that length that are there."""
    files = list_files(lists)
    try:
        for name, content in files.items():
            storage.write_atomically(storage.private_folder(folder) / name, content)
        for path in folder.glob(f"site-{len(lists[0][0])}-*.txt"):
            if path.name not in files:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write in {folder}: {error.strerror}") from error


def load_lists(folder: Path) -> tuple[WordList, ...]:
    """The lists in a folder, longest first. A link is not followed: a stranger may have made it."""
    lists = []
    for path in (path for path in folder.glob("site-*-*.txt") if not path.is_symlink()):
        lists.append(words := as_word_list(read_text(path, "word list", MAX_TOTAL_BYTES).split()))
        if len({*map(len, words)}) != 1:
            raise InputError(f"the word list {path} does not hold words of one length")
    return tuple(sorted(lists, key=lambda words: (-len(words), words)))
