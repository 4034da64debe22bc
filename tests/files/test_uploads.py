import pytest

from bot.files.uploads import decode


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José", "cp1252"), ("Zoë", "cp1252"), ("Рысь", "cp1251"), ("x™", "utf-8"), ("€uro", "utf-8")],
)
def test_a_long_sheet_with_one_foreign_name(name, encoding):
    text = "date,player1,player2,score\n" + f"2025-03-05,{name},Otter,3-1\n" * 60
    assert decode(text.encode(encoding)) == (text, encoding)
