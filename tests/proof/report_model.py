"""When a report counts, as the manual has it. It imports nothing from the product.

Players are names. An action returns whether it was allowed.
"""

from dataclasses import dataclass, field, replace
from math import ceil

from tests.proof.model import DAY, Match

WEEK = 7 * DAY
OPEN = ("pending", "referred", "disputed")


@dataclass
class Report(Match):
    reporter: str = ""
    agreed: set = field(default_factory=set)
    needed: set = field(default_factory=set)
    """Those without whom the players cannot make it count."""
    objectors: set = field(default_factory=set)
    late_until: float = 0
    """The end of the week in which it can be confirmed after expiring, or disputed after counting."""
    by_moderator: bool = False
    revision: int = 0
    first: tuple = ()
    """The reporter and the sides before another player corrected it."""

    def side_of(self, name):
        return next(side for side, _place in self.sides if name in side)

    def is_win_for(self, name):
        own = next(place for side, place in self.sides if name in side)
        return sum((place > own) - (place < own) for _side, place in self.sides) > 0


def _same(one, other):
    return {(frozenset(side), place) for side, place in one} == {(frozenset(side), place) for side, place in other}


class Reports:
    def __init__(self, now, auto_confirm):
        self.now, self.auto_confirm = now, auto_confirm
        self.all, self.deleted = [], set()

    def file(self, reporter, sides, unseen):
        if self.owed_by(reporter):
            return False
        when = self.now, len(self.all)
        report = Report(when, sides, [], "pending", self.now + 2 * DAY, reporter=reporter, agreed={reporter})
        wronged = {name for each in self.all if reporter in each.agreed for name in each.objectors}
        report.needed = (wronged | unseen) & set(report.names)
        if unseen & set(report.names):
            report.status = "referred"
        self.all.append(report)
        return True

    def fix(self, report, name, sides):
        was_lapsed, is_own = self.is_lapsed(report), name == report.reporter
        if not self._takes_answers(report) or name not in report.names or _same(sides, report.sides):
            return False
        if (report.first and not is_own) or (is_own and was_lapsed and not report.first):
            return False
        owed = [
            each for each in self.owed_by(name) if each is not report and not (was_lapsed and each.is_win_for(name))
        ]
        answers_a_loss = was_lapsed and not is_own and not report.is_win_for(name)
        if owed and replace(report, sides=sides).is_win_for(name) and not answers_a_loss:
            return False
        if not is_own:
            report.first = report.reporter, report.sides
            report.needed.add(report.reporter)
        report.needed |= {other for each in self.all if name in each.agreed for other in each.objectors}
        report.sides, report.reporter, report.agreed, report.revision = sides, name, {name}, report.revision + 1
        report.status, report.expires = "pending" if was_lapsed else report.status, self.now + 2 * DAY
        if report.first and _same(sides, report.first[1]) and report.first[0] not in self.deleted:
            self._agree(report, report.first[0])
        return True

    def confirm(self, report, name):
        if not self._takes_answers(report) or name not in self._can_confirm(report):
            return False
        owed = [each for each in self.owed_by(name) if not (self.is_lapsed(report) and each.is_win_for(name))]
        if owed and report.is_win_for(name):
            return False
        self._agree(report, name)
        return True

    def _agree(self, report, name):
        report.agreed.add(name)
        if self._shortfall(report) <= 0 and not self._awaited(report):
            report.status, report.late_until = "confirmed", self.now + WEEK

    def dispute(self, report, name):
        if self._takes_answers(report) and name in report.names and name != report.reporter:
            report.status = "disputed"
            return True
        if report.status != "confirmed" or self.now >= report.late_until or name not in self.silent(report):
            return False
        report.objectors.add(name)
        for other in self.all:
            if other.reporter in report.agreed and other.status != "confirmed":
                other.needed.add(name)
        return True

    def withdraw(self, report, name):
        allowed = name == report.reporter and not report.first and (report.status in OPEN or self.is_lapsed(report))
        report.status = "withdrawn" if allowed else report.status
        return allowed

    def ask(self, report, name):
        allowed = name == report.reporter and (report.status == "pending" or self.is_lapsed(report))
        report.status = "referred" if allowed else report.status
        return allowed

    def rule(self, report, status):
        report.status, report.by_moderator, report.objectors, report.late_until = status, True, set(), 0

    def delete(self, name):
        self.deleted.add(name)
        for report in self.all:
            if name in report.names and (report.status == "pending" or self.is_lapsed(report)):
                opponents = self.silent(report) - set(report.side_of(report.reporter))
                if not self._can_confirm(report) or len(opponents) < self._shortfall(report):
                    report.status = "referred"

    def time_passes(self, seconds):
        self.now += seconds
        for report in self.all:
            if report.status == "pending" and report.expires <= self.now:
                counts = self.auto_confirm and not self._awaited(report) and not report.first
                report.status = "confirmed" if counts else "expired"
                report.late_until = report.expires + WEEK

    def bot_is_down(self, seconds):
        for report in self.all:
            report.expires += seconds
            report.late_until += seconds * (report.late_until > self.now)
        self.now += seconds

    def is_lapsed(self, report):
        return report.status == "expired" and self.now < report.late_until

    def is_with_moderators(self, report):
        return report.status in ("referred", "disputed") or bool(report.objectors) or self.is_lapsed(report)

    def silent(self, report):
        return set(report.names) - self.deleted - report.agreed - report.objectors

    def owed_by(self, name):
        waiting = [each for each in self.all if self.is_lapsed(each) and name in self._can_confirm(each)]
        return [each for each in waiting if not each.agreed & set(each.side_of(name))]

    def _takes_answers(self, report):
        return report.status in ("pending", "referred") or self.is_lapsed(report)

    def _awaited(self, report):
        return report.needed & self.silent(report)

    def _shortfall(self, report):
        """How many more confirmations it takes from other sides than the reporter's."""
        members = len(set(report.names) - self.deleted)
        wanted = max(2, ceil(members / 2)) if len(report.sides) > 2 else 2
        return wanted - 1 - len(report.agreed - set(report.side_of(report.reporter)))

    def _can_confirm(self, report):
        # Between two sides, a correction is for the first reporter to answer, and not for their teammates.
        first = report.first[0] if report.first and len(report.sides) == 2 else None
        is_their_turn = first in self.silent(report) - set(report.side_of(report.reporter))
        if (self._shortfall(report) <= 0 or is_their_turn) and self._awaited(report):
            return self._awaited(report)
        return self._awaited(report) | (self.silent(report) - set(report.side_of(report.reporter)))
