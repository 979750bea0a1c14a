import pytest

from autosolver.errors import InputError
from autosolver.screen.address import is_same_site, normal_url


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.org/wordle", "https://example.org/wordle"),
        (" https://example.org/?length=8 ", "https://example.org/?length=8"),
        ("localhost:3000", "http://localhost:3000"),
        ("127.0.0.1:8000/#", "http://127.0.0.1:8000/#"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    assert normal_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    ["", "--renderer-cmd-prefix=x", "chrome://settings", "http://", "http://a:b/", "http://a/\nb"],
)
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(InputError, match="not a URL"):
        normal_url(typed)


def test_a_local_page(tmp_path):
    (page := tmp_path / "my game.html").touch()
    url = normal_url(str(page))
    assert url.endswith("/my%20game.html")


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("https://www.example.org/a", "http://example.org:8000/", True),
        ("https://one.github.io/", "https://two.github.io/", False),
        ("https://example.co.uk/", "https://other.co.uk/", False),
        ("http://127.0.0.1/", "http://127.1.0.1/", False),
    ],
)
def test_a_site_is_a_registrable_domain(one, other, is_same):
    assert is_same_site(one, other) == is_same
