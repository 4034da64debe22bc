"""When a report counts, as the manual has it. It imports nothing from the product.

Players are names. An action returns whether it was allowed.
"""

from dataclasses import dataclass, field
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

    def side_of(self, name):
        return next(side for side, _place in self.sides if name in side)

    def is_win_for(self, name):
        own = next(place for side, place in self.sides if name in side)
        return sum((place > own) - (place < own) for _side, place in self.sides) > 0


class Reports:
    def __init__(self, now, auto_confirm):
        self.now, self.auto_confirm = now, auto_confirm
        self.all, self.deleted = [], set()

    def file(self, reporter, sides, unseen):
        if self.owed_by(reporter):
            return False
        report = Report((self.now, len(self.all)), sides, [], "pending", self.now + 2 * DAY, reporter, {reporter})
        wronged = {name for each in self.all if reporter in each.agreed for name in each.objectors}
        report.needed = (wronged | unseen) & set(report.names)
        if unseen & set(report.names):
            report.status = "referred"
        self.all.append(report)
        return True

    def confirm(self, report, name):
        if not self._takes_answers(report) or name not in self._can_confirm(report):
            return False
        owed = [each for each in self.owed_by(name) if not (self.is_lapsed(report) and each.is_win_for(name))]
        if owed and report.is_win_for(name):
            return False
        report.agreed.add(name)
        if self._shortfall(report) <= 0 and not self._awaited(report):
            report.status, report.late_until = "confirmed", self.now + WEEK
        return True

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
        allowed = name == report.reporter and (report.status in OPEN or self.is_lapsed(report))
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
                report.status = "confirmed" if self.auto_confirm and not self._awaited(report) else "expired"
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
        if self._shortfall(report) <= 0 and self._awaited(report):
            return self._awaited(report)
        return self._awaited(report) | (self.silent(report) - set(report.side_of(report.reporter)))
