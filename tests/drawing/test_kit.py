import io
import random
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.drawing import Box, Canvas, fonts, lettering, theme
from bot.drawing.ticks import number_ticks
from tests.drawing.samples import AWKWARD, elo_board
from tests.support.pixels import pixels

# matplotlib warns when it draws a box for a missing glyph.
pytestmark = pytest.mark.filterwarnings("error")


def ink(text, max_width=None):
    """Which pixels a line of text touches. It starts at x = 100 and is centred on y = 100."""
    canvas = Canvas(200, "en")
    canvas.text(100, 100, text, 40, max_width=max_width)
    colours = np.asarray(Image.open(io.BytesIO(canvas.png())))
    return colours != colours[0, 0]


@pytest.mark.parametrize(
    "name",
    ["Рысь", "Өмүрбек", "李小龙", "龍馬", "さくら", "김민준", "محمد", "שלום", "ผู้เล่น", "नमस्ते", "🦊😀", "𝓕𝓪𝔊ⓐ", "$$"],
)
def test_every_script_has_a_font(name):
    assert fonts.drawable(name) == name
    # Boxes would all look alike.
    assert len({ink(character).tobytes() for character in name}) == len(set(name))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u202eevil", "evil"),
        ("Z" + "\u0316" * 30 + "algo", "Zalgo"),
        ("ก" + "\u0e49" * 30, "ก\u0e49\u0e49"),
        ("Jose\u0301", "José"),
        ("👍🏽❤\ufe0f", "👍❤"),
        ("🇰🇬", "KG"),
        ("Otter \ue000🫠", "Otter"),
        ("🫠", "Melting face"),
        ("\ue000", "?"),
        ("two\nlines", "two lines"),
    ],
)
def test_what_cannot_be_drawn_well_is_tidied(name, shown):
    assert fonts.drawable(name) == shown


@pytest.mark.parametrize("weight", theme.Weight)
def test_text_put_together_from_pairs_is_what_shaping_it_whole_gives(weight):
    chance, russian = random.Random(weight), "".join(map(chr, range(ord("А"), ord("я") + 1)))
    alphabets = [string.printable[:95] + "·–−", russian + "Ёё 019.,-_()·–−", "AVTaoy. 1/"]
    for text in ["AVATAR", " Snow  Leopard ", *("".join(chance.choices(each, k=12)) for each in alphabets * 20)]:
        if paired := lettering._from_pairs(text, weight):
            vertices, codes = lettering._lay_out(fonts.drawable(text), weight)
            assert np.allclose(paired[0], vertices, rtol=0, atol=1e-9), text
            assert (paired[1] == codes).all(), text
        else:
            assert "f" in text


@pytest.mark.parametrize("text", ["Giraffe", "Рысь Otter", "محمد", "Jose\u0301", " "])
def test_ligatures_and_other_scripts_are_shaped_whole(text):
    assert lettering._from_pairs(text, theme.Weight.BOLD) is None


def test_dollar_signs_are_not_mathematics():
    canvas = Canvas(10, "en")
    assert canvas.measure("Ca$h Mone$") > canvas.measure("Cah Mone") + canvas.measure("$")


@pytest.mark.parametrize("name", [*AWKWARD, "﷽" * 30, "ཧྐྵྨླྺྼྻྂ", "1" * 64])
def test_a_name_stays_inside_its_cell(name):
    rows, columns = ink(name, max_width=200).nonzero()
    assert 99 <= columns.min() <= columns.max() <= 301
    assert 60 <= rows.min() <= rows.max() <= 140


def test_the_palette_keeps_every_pixel_opaque_and_near_its_colour():
    board = elo_board()
    shown = np.asarray(Image.open(io.BytesIO(board.draw())).convert("RGBA"))
    assert (shown[..., 3] == 255).all()
    error = np.abs(shown.astype(int) - pixels(board)).max(axis=2)
    assert error.max() < 48
    assert (error >= 16).mean() < 0.001


def test_names_are_cut_by_width_and_not_by_length():
    assert (ink("i" * 15, max_width=200) == ink("i" * 15)).all()
    assert (ink("W" * 15, max_width=200) == ink("W" * 16, max_width=200)).all()


@given(st.text(max_size=12) | st.text(st.characters(max_codepoint=0x33FF), max_size=12))
def test_any_text_fits(text):
    assert 0 <= Canvas(10, "en").text(0, 0, text, max_width=120) <= 120.01


def test_big_fonts_stay_closed_until_a_name_needs_them():
    fonts._face.cache_clear()
    fonts.font_for(fonts.drawable("Otter Рысь"), theme.Weight.BOLD)
    assert fonts._face.cache_info().currsize == 1


def test_ticks_are_round():
    assert number_ticks(1432, 1671, 5) == [1450, 1500, 1550, 1600, 1650]
    assert number_ticks(1405, 1695, 5) == [1450, 1500, 1550, 1600, 1650]
    assert number_ticks(0, 50, 5) == [0, 20, 40]
    assert number_ticks(0, 2, 7, whole=True) == [0, 1, 2]


def test_a_canvas_shows_nothing_of_an_earlier_one_or_of_one_beside_it():
    blank = Canvas(50, "en").png()
    scribbled = Canvas(50, "en")
    scribbled.text(10, 25, "Otter 1500")
    drawn = scribbled.png()
    assert Canvas(50, "en").png() == blank != drawn == scribbled.png()
    del scribbled
    assert Canvas(50, "en").png() == blank


def test_a_tall_canvas_shows_nothing_that_a_short_one_spilled():
    blank = Canvas(300, "en").png()
    Canvas(50, "en").panel(Box(0, -400, 1000, 400), theme.GOLD)
    assert Canvas(300, "en").png() == blank
    assert Image.open(io.BytesIO(blank)).convert("RGBA").getcolors() == [(300_000, theme.channels(theme.BACKGROUND))]
