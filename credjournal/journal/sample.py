"""The sample journal: two invented years of someone who is too sure of themselves, up to today."""

import math
import random
import tomllib
from datetime import date, datetime, timedelta
from pathlib import Path

from credjournal.assets import asset
from credjournal.journal import Journal
from credjournal.model import moments

_MONTHS = 22
_OVERCONFIDENCE = 1.8
_PEER_INSIGHT = {"Mira": 1.1, "Tomás": 0.5, "Jun": 0.15}


def write_sample(path: Path, now: datetime | None = None) -> None:
    with _Sample(path, now or moments.now()) as sample:
        sample.write()


class _Sample(Journal):
    """Lives through the two years on a clock of its own, so that nothing in it is backdated."""

    def __init__(self, path: Path, now: datetime) -> None:
        self._end = self._now = now
        super().__init__(path, lambda: self._now)
        self._random = random.Random(7)
        self._text = tomllib.loads(asset("sample.toml").read_text("utf-8"))

    def write(self) -> None:
        claims = [(claim, tag) for tag, listed in self._text["resolved"].items() for claim in listed]
        with self.file.writing():
            for months_ago in range(_MONTHS, 0, -1):
                year, month = divmod(self._end.year * 12 + self._end.month - 1 - months_ago, 12)
                first = self._end.replace(year=year, month=month + 1, day=1)
                for claim, tag in self._random.sample(claims, 7):
                    self._live_through(claim.format(month=f"{first:%B}"), tag, first)
                self._guess_a_quantity(first)
            self._open_questions()
        self._now = self._end

    def _live_through(self, title: str, tag: str, first: datetime) -> None:
        draw = self._random
        chance = draw.betavariate(2, 2)
        is_true, belief = draw.random() < chance, math.log(chance / (1 - chance))
        self._now = first - timedelta(days=draw.expovariate(1 / 30) + 1)
        end = first + timedelta(days=draw.uniform(12, 27))
        number = self.add(title, _rounded(belief * _OVERCONFIDENCE), tags=[tag], due=end.date()).id
        for name, insight in _PEER_INSIGHT.items():
            if draw.random() < 0.3:
                self._now += timedelta(minutes=20)
                self.peer(number, name, _rounded(belief + self._signal(is_true, insight)))
        for day in sorted(draw.sample(range(12), draw.randrange(4))):
            self._now, signal = first + timedelta(days=day), self._signal(is_true, 0.3)
            belief += signal
            if draw.random() < 0.5:
                self.evidence(number, f"{math.exp(signal):.2g}", note=draw.choice(self._text["notes"]["evidence"]))
            else:
                self.update(number, _rounded(belief * _OVERCONFIDENCE))
        self._now = end
        self.resolve(number, is_true)

    def _guess_a_quantity(self, first: datetime) -> None:
        self._now, low = first, self._random.randrange(30, 50, 5)
        interval = f"80% between {low} and {low + 20}"
        number = self.add(f"Hours I spend reading in {first:%B}", interval, tags=["home"]).id
        self._now = first + timedelta(days=26)
        self.resolve(number, round(self._random.gauss(low + 10, 12)))

    def _open_questions(self) -> None:
        self._days_ago(140)
        self.add("I still enjoy the cello in five years", "65%", tags=["home"])
        self.add("The bridge reopens next year", "35%", tags=["town"], due=self._in_days(200))
        torn = self.add("Moving to the coast would make us happier", "25%", tags=["home"]).id
        for days, credence in ((120, 85), (96, 15), (70, 80), (41, 20), (12, 85)):
            self._days_ago(days).update(torn, f"{credence}%")
        self._days_ago(20).add("The plumber comes this month", "80%", tags=["home"], due=self._in_days(-2))
        self.add("The book club picks my suggestion", "30%", due=self._in_days(0))
        city = self.add(
            "Where is the summer conference?", "45/30/15/10", outcomes="Lisbon,Oslo,Kraków,Other", tags=["work"]
        ).id
        self._days_ago(9).evidence(city, "1:3:1:1", note="The organiser has moved to Norway")
        self._days_ago(4).peer(city, "Tomás", "30/55/10/5")
        guests = self.add(
            "Guests at the housewarming", "10/35/40/15", cuts="10, 20, 30", tags=["home"], due=self._in_days(24)
        )
        self._days_ago(1).jeffrey(guests.id, guests.outcomes[2:], "70%", note="The neighbours are all coming")
        grant = self._days_ago(30).add("The grant comes through", "40%", tags=["work"], due=self._in_days(45)).id
        hire = self.add("We hire a second engineer", "45%", tags=["work"], due=self._in_days(120)).id
        self._days_ago(28).link(grant, hire, "85%", "20%")
        self._days_ago(16).evidence(grant, "2:1", note="Shortlisted")
        self._days_ago(6).plan(grant, "The panel asks for a budget", "60%", "80%", "25%", repair="shift")
        draft = (
            self._days_ago(26)
            .add("I finish the first draft of the novel", "50%", tags=["home"], due=self._in_days(12))
            .id
        )
        self._days_ago(21).evidence(draft, "3:1", note="The outline holds together")
        self._days_ago(17).peer(draft, "Mira", "55%", note="She has seen me try before")
        self._days_ago(11).update(draft, "45%", note="Lost a week to the flu")
        self._days_ago(7).evidence(draft, "80%:20%", note="Three chapters in one weekend")
        self._days_ago(4).peer(draft, "Tomás", "92%")
        self._days_ago(2).correct(draft, 0.7)
        self._days_ago(1).note(draft, self._text["notes"]["draft"])
        self.add("I find an agent within the year", "30%", tags=["home"], condition=draft)
        self._days_ago(25).add("The council answers by the deadline", "75%", tags=["town"], due=self._in_days(20))
        self._days_ago(58)
        run = self.add("I run three times this week", "80%", tags=["health"], repeat="weekly").id
        for week, did in enumerate("ynnynyyn"):
            self._days_ago(51 - 7 * week).resolve(run, did == "y")
            if week < 7:
                run = self.again(run, f"{75 - 5 * (week // 2)}%").id

    def _signal(self, is_true: bool, strength: float) -> float:
        """Honest evidence, in log-odds."""
        return self._random.gauss(strength if is_true else -strength, math.sqrt(2 * strength))

    def _days_ago(self, days: int) -> "_Sample":
        self._now = self._end - timedelta(days=days)
        return self

    def _in_days(self, days: int) -> date:
        return self._end.astimezone().date() + timedelta(days=days)


def _rounded(log_odds: float) -> float:
    return min(max(round(1 / (1 + math.exp(-log_odds)), 2), 0.01), 0.99)
