import numpy as np
import pytest
from scipy import special, stats

from credjournal.analysis.correction import corrected_in_turn, replayed
from credjournal.analysis.estimate import estimate_of
from credjournal.model.kinds import Cause
from tests.analysis.building import NO, TODAY, YES, dataset, one_a_day, track
from tests.studies.estimate import briers, covers, said_and_happened, typical
from tests.studies.population import datasets

approx = pytest.approx
SAID = np.array([0.01, 0.2, 0.5, 0.8, 0.99])


def on_a_grid(said, happened):
    """The posterior mean and interval at SAID, by brute force."""
    step = 0.0125
    slopes, shifts = (each.ravel() for each in np.meshgrid(np.arange(-1, 2.5, step), np.arange(-2.2, 1.4, step)))
    prior = 0.75 * stats.norm.pdf(slopes, 0.75, 0.3) * stats.norm.pdf(shifts, -0.4, 0.3) * step**2
    slopes, shifts, logs = np.append(slopes, 1), np.append(shifts, 0), np.log(np.append(prior, 0.25))
    for credence in np.unique(said):
        z, outcomes = slopes * special.logit(credence) + shifts, happened[said == credence]
        logs += outcomes.sum() * z - len(outcomes) * np.logaddexp(0, z)
    weights, chances = special.softmax(logs), special.expit(np.outer(special.logit(SAID), slopes) + shifts)
    ends = [np.quantile(each, [0.05, 0.95], weights=weights, method="inverted_cdf") for each in chances]
    return [chances @ weights, *np.transpose(ends)]


def test_with_no_record_80_is_worth_68():
    estimate = estimate_of(dataset(), None)
    happens, low, high = np.ravel(estimate.worth(np.array([0.8])))
    # The mean is by Gauss–Hermite quadrature.
    assert (happens, low, high) == (approx(0.6848, abs=1e-4), approx(0.47, abs=0.005), approx(0.80, abs=0.005))
    assert (estimate.counted, estimate.own_share(0.8)) == (0, 0)


@pytest.mark.parametrize(("count", "truth"), [(1, (1, 0)), (15, (0.5, -1)), (200, (1, 0)), (2_000, (1.6, 0.4))])
def test_the_posterior_is_that_of_a_fine_grid(count, truth):
    rng = np.random.default_rng(count)
    said = rng.choice([0.05, 0.3, 0.5, 0.7, 0.9], count)
    happened = rng.random(count) < special.expit(truth[0] * special.logit(said) + truth[1])
    found, expected = estimate_of(dataset(*one_a_day(said, happened)), None).worth(SAID), on_a_grid(said, happened)
    assert found.happens == approx(expected[0], abs=0.002)
    assert np.array(found[1:]) == approx(np.array(expected[1:]), abs=0.008)


def test_a_very_long_record_still_has_an_interval():
    estimate = estimate_of(dataset(*[track([0.8], YES)] * 12_000, *[track([0.8], NO)] * 8_000), None)
    margin = 1.645 * (0.6 * 0.4 / 20_000) ** 0.5
    assert np.ravel(estimate.worth(np.array([0.8]))) == approx([0.6, 0.6 - margin, 0.6 + margin], abs=0.001)
    assert estimate.own_share(0.8) > 0.99


def test_only_counted_first_credences_in_yes_or_no_are_learned_from():
    others = [track([0.9]), track([0.9], NO, due=TODAY.toordinal() + 1), track([(0.8, 0.1, 0.1)], 2)]
    corrected = track([0.9, 0.5], NO, kinds=[Cause.STATEMENT, Cause.CORRECTION])
    assert estimate_of(dataset(corrected, *others), None).slope == estimate_of(dataset(track([0.9], NO)), None).slope


def test_a_tag_starts_from_the_rest_of_the_journal_and_learns_its_own():
    rest = one_a_day([0.6] * 300, [True, True, True, False] * 75)

    def worth(count):
        estimate = estimate_of(dataset(*rest, track([0.6], tags="run"), *[track([0.6], NO, tags="run")] * count), "run")
        assert (estimate.counted, estimate.rest.counted) == (count, 300)
        return estimate.happens(np.array([0.6]))[0]

    assert worth(0) == approx(estimate_of(dataset(*rest), None).happens(np.array([0.6]))[0], abs=0.01)
    assert worth(0) > 0.65 > worth(8) > worth(60)
    assert worth(60) < 0.35


def test_a_tag_that_is_the_whole_journal_is_not_counted_twice():
    whole = dataset(*one_a_day([0.9] * 9, [False] * 9, tags="all"))
    assert estimate_of(whole, "all").shift == estimate_of(whole, None).shift


def test_the_replay_uses_only_what_was_known():
    past = one_a_day([0.9] * 20, [True, False] * 10)
    _, corrected = corrected_in_turn(dataset(*past, track([0.8], YES, days=[30], resolved=31)), 100)
    assert corrected[0] == approx(estimate_of(dataset(), None).happens(np.array([0.9]))[0], abs=0.002)
    assert corrected[-1] == approx(estimate_of(dataset(*past), None).happens(np.array([0.8]))[0], abs=0.002)
    assert replayed(dataset(track([0.8], YES, days=[np.nan]))) is None


def test_the_interval_covers_about_nine_tenths_of_people():
    assert 0.85 < np.mean([covers(np.random.default_rng(seed), 20, typical) for seed in range(200)]) < 0.95


def test_it_costs_a_sound_forecaster_little():
    journals = (dataset(*one_a_day(*said_and_happened(np.random.default_rng(seed), 300))) for seed in range(12))
    said, corrected = np.mean([replayed(each)[:2] for each in journals], axis=0)
    assert corrected / said < 1.02


def test_it_helps_real_people_in_their_first_months(real_data):
    beginners = [each for each in datasets(real_data("population.csv")) if 10 <= each.counted.sum() < 20]
    said, corrected = np.mean([briers(each).mean(axis=1) for each in beginners], axis=0)
    assert corrected / said < 0.96
