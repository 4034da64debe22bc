"""Scheduled games as their players see them, whoever arranged them."""

from storage.games import LIVE, Answer, Game, Phase

__all__ = ["LIVE", "Answer", "Game", "Phase"]
