import pytest

from bot.core.pages import Page, page_of


@pytest.mark.parametrize(
    ("rows", "asked", "page"),
    [
        ("abcde", 2, Page("cd", 2, 3)),
        ("abcde", 9, Page("e", 3, 3)),
        ("abcd", 3, Page("cd", 2, 2)),
        ("abcde", 0, Page("ab", 1, 3)),
        ("", 4, Page("", 1, 1)),
    ],
)
def test_the_nearest_page_that_exists(rows, asked, page):
    assert page_of(rows, asked, size=2) == page
