"""Tiny logs to replay, with no file behind them."""

from credjournal.model.entries import Entry
from credjournal.model.kinds import KINDS
from credjournal.replay.engine import Replay


def entries(events):
    """Each event is (proposition, kind, inputs). The nth is believed and recorded at n, and has the id `n-0`."""
    return [Entry(uid, str(at), 0, at, at, typed(kind, inputs)) for at, (uid, kind, inputs) in enumerate(events)]


def typed(kind, inputs):
    return KINDS[kind](**{name: tuple(value) if isinstance(value, list) else value for name, value in inputs.items()})


def replay_of(listed):
    return Replay({uid: [e for e in listed if e.proposition == uid] for uid in {e.proposition for e in listed}})


def credences(events):
    replay = replay_of(entries(events))
    assert not replay.refusals
    return {uid: belief.standing() for uid, belief in replay.beliefs.items()}


def added(uid, credence):
    outcomes = {"outcomes": [str(index) for index in range(len(credence))]} if len(credence) > 2 else {}
    return [(uid, "create", {"title": uid, **outcomes}), stated(uid, credence)]


def stated(uid, credence):
    return uid, "statement", {"credence": list(credence)}


def evidence(uid, likelihoods):
    return uid, "evidence", {"likelihoods": list(likelihoods)}


def report(uid, peer, credence, weight=1, overlap=0, rules=2):
    inputs = {"peer": peer, "credence": list(credence), "rule": "multiply", "weight": weight, "overlap": overlap}
    return uid, "peer", {**inputs, "rules": rules}


def link(parent, child, if_yes, if_no):
    return child, "link", {"parent": parent, "if_yes": if_yes, "if_no": if_no}


def resolved(uid, outcome):
    return uid, "resolve", {"outcome": outcome}
