"""Puts questions to whoever is at the terminal. A script is told which option answers each."""

import shlex
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

import typer

from bot.errors import UserError
from bot.i18n import ENGLISH, raw
from bot.questions import Answers, Choice, OpenQuestionError, Question

Result = TypeVar("Result")


def is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


async def asking(attempt: Callable[[Answers], Awaitable[Result]], answers: Answers) -> Result:
    """Make the attempt, and again with one more answer each time that it raises a question."""
    while True:
        try:
            return await attempt(answers)
        except OpenQuestionError as doubt:
            if not is_attended():
                raise UserError(raw("{told}", told=_for_a_script(doubt.question))) from None
            answers = {**answers, **_prompt(doubt.question)}


def _prompt(question: Question) -> Answers:
    offered = {str(number): each for number, each in enumerate(question.offered(), 1)}
    typer.echo(f"\n{ENGLISH(question.text)}", err=True)
    for number, (choice, _gives) in offered.items():
        typer.echo(f"  {number}. {_described(choice)}", err=True)
    while (typed := typer.prompt("Your answer", err=True).strip()) not in offered:
        typer.echo(f"Type a number from 1 to {len(offered)}.", err=True)
    return offered[typed][1]


def _for_a_script(question: Question) -> str:
    options = [each.option or f"--answer {shlex.quote(f'{question.key}={each.value}')}" for each in question.choices]
    width = max(map(len, options), default=0)
    listed = (f"  {option:{width}}  {_described(each)}" for option, each in zip(options, question.choices, strict=True))
    return "\n".join([ENGLISH(question.text), "Nothing was written. Add one of these options:", *listed])


def _described(choice: Choice) -> str:
    return f"{ENGLISH(choice.label)} ({ENGLISH(choice.detail)})" if choice.detail else ENGLISH(choice.label)
