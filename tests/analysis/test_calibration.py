import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from credjournal.analysis.calibration import (
    Tally,
    binomial_quantiles,
    buckets,
    consistency_band,
    decomposition,
    shared_outcome_band,
)
from credjournal.analysis.forecasts import Forecasts, forecasts
from credjournal.analysis.isotonic import isotonic
from credjournal.analysis.reference import reference_for
from credjournal.analysis.walk_forward import Refits
from tests.analysis.building import NO, YES, dataset, one_a_day, simulated, track
from tests.studies.honesty import band_coverage

approx = pytest.approx
EPOCH = 719_163


def sound(count, seed, decimals=2):
    rng = np.random.default_rng(seed)
    credences = rng.random(count).round(decimals)
    return Forecasts(credences, rng.random(count) < credences, np.arange(count))


@given(st.sampled_from([1, 2, 130]), st.integers(1, 80), st.integers(0, 2**32))
def test_the_isotonic_fit_is_scipys(rows, columns, seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(1, 9, columns).astype(float)
    sums = rng.binomial(weights.astype(int), np.linspace(0.2, 0.8, columns), (rows, columns)).astype(float)
    expected = [optimize.isotonic_regression(row / weights, weights=weights).x for row in sums]
    assert isotonic(sums, weights) == approx(np.array(expected), abs=1e-12)


@given(st.integers(1, 200), st.integers(0, 2**32), st.sampled_from([0, 1, 2, 9]))
def test_the_decomposition_adds_up_to_the_brier_score(count, seed, decimals):
    drawn = sound(count, seed, decimals)
    tally = Tally.of(drawn)
    brier, miscalibration, discrimination, uncertainty = decomposition(tally, tally.curve())
    assert brier == approx(np.mean((drawn.credences - drawn.happened) ** 2))
    assert miscalibration - discrimination + uncertainty == approx(brier)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("niamey_ens.csv", [0.266168, 0.066072, 0.044115, 0.244211]),
        ("niamey_emos.csv", [0.232025, 0.018283, 0.030469, 0.244211]),
    ],
)
def test_niamey(journal, real_data, name, expected):
    journal.import_file(real_data(name))
    parts = journal.report()["calibration"]
    found = [parts[key] for key in ("brier", "miscalibration", "discrimination", "uncertainty")]
    assert found == approx(expected, abs=1e-6)


@given(st.lists(st.tuples(st.integers(1, 100_000), st.integers(0, 1_000)), min_size=1, max_size=3))
def test_binomial_quantiles_are_scipys(binomials):
    trials, chances = np.array(binomials, float).T / [[1], [1_000]]
    found, levels = binomial_quantiles(trials, chances), (np.arange(1_000) + 0.5) / 1_000
    trials, chances = trials[:, None], chances[:, None]
    assert (stats.binom.cdf(found - 1, trials, chances) < levels + 1e-6).all()
    assert (stats.binom.cdf(found, trials, chances) > levels - 1e-6).all()


def test_the_band_at_one_credence_is_the_binomials():
    band = consistency_band(Tally(np.array([0.3]), np.array([200.0]), np.array([0.0])))
    assert [band.low[0], band.high[0]] == approx(stats.binom.ppf([0.05, 0.95], 200, 0.3) / 200, abs=0.0051)


@pytest.mark.parametrize("decimals", [2, 9])
def test_the_band_covers_about_nine_tenths_of_sound_curves(decimals):
    drawn, rng = sound(500, 1, decimals), np.random.default_rng(2)
    band = consistency_band(Tally.of(drawn))
    tallies = [Tally.of(drawn._replace(happened=rng.random(500) < drawn.credences)) for _ in range(200)]
    inside = [np.average(band.excess(each.credences, each.curve()) == 0, weights=each.counts) for each in tallies]
    assert 0.87 < np.mean(inside) < 0.94


@pytest.mark.parametrize("count", [300, 5_000])
def test_repeating_each_entry_does_not_narrow_the_band(count):
    once = sound(count, 3)
    tenfold = Forecasts(*(np.repeat(each, 10) for each in once))
    shared, single = shared_outcome_band(tenfold), consistency_band(Tally.of(once))
    assert np.mean(shared.high - shared.low) == approx(np.mean(single.high - single.low), rel=0.05)
    assert buckets(tenfold).low == approx(buckets(once).low)


def test_the_band_for_every_entry_covers_about_nine_tenths():
    inside = [band_coverage(simulated("rational", 100, seed), "every") for seed in range(40)]
    assert 0.85 < np.mean(inside) < 0.96


def test_every_credence_is_in_exactly_one_bucket():
    credences = np.array([0, 0.05, 0.1, 0.15, 1 - 0.7, 0.35, 0.7, 0.9, 1])
    grouped = buckets(Forecasts(credences, credences > 0.5, np.arange(9)))
    assert dict(zip(grouped.numbers, grouped.counts, strict=True)) == {0: 2, 1: 2, 3: 2, 7: 1, 9: 2}
    assert grouped.credences[1] == approx(0.125)


def test_the_choices_of_credence():
    mixed = dataset(
        track([0.2, 0.4, 0.6], YES, days=[0, 80, 95], resolved=100, due=EPOCH + 100),
        track([0.3], YES, days=[0], resolved=75, due=EPOCH + 100),
        track([0.9], NO),
        track([(0.5, 0.3, 0.2)], 1),
        track([0.55], 1, ordered=-1),
        track([0.1]),
    )
    chosen = {key: forecasts(mixed, key).credences.tolist() for key in ("first", "every", "week", "month")}
    assert chosen == {"first": [0.2, 0.3, 0.9], "every": [0.2, 0.4, 0.6, 0.3, 0.9], "week": [0.4], "month": [0.2, 0.3]}
    per_outcome = forecasts(mixed, "outcomes")
    assert per_outcome.credences == approx([0.55, 0.45, 0.5, 0.3, 0.2])
    assert per_outcome.happened.tolist() == [False, True, False, True, False]


@pytest.mark.parametrize(
    ("kind", "choice"), [("silent_decay", "first"), ("silent_decay", "every"), ("early_yes", "first")]
)
def test_sound_habits_look_calibrated(kind, choice):
    chosen = forecasts(simulated(kind, 3_000, 1), choice)
    assert chosen.happened.mean() == approx(chosen.credences.mean(), abs=0.03)


def test_the_reference_class_is_the_tag_where_that_has_enough_others():
    work = one_a_day([0.8] * 20, [True] * 14 + [False] * 6, tags="work")
    whole = dataset(*work, *one_a_day([0.8] * 5, [False] * 5), track([0.8], tags="work"))
    of_open, of_member = reference_for(whole, 26, ["Work"]), reference_for(whole, 1, ["work"])
    assert (of_open.tag, of_open.tally.near(0.85), of_open.tally.near(0.86)) == ("work", (14, 20), (0, 0))
    assert (of_member.tag, of_member.tally.near(0.8)) == (None, (13, 24))
    assert of_member.curve == approx([13 / 24])


@given(st.integers(0, 2**32))
def test_no_refit_knows_anything_from_the_time_that_it_is_used(seed):
    rng = np.random.default_rng(seed)
    made = rng.integers(0, 60, 150).astype(float)
    known = made + rng.integers(0, 9, 150)
    made[:5] = known[3:8] = np.nan
    refits = Refits.of(made, known, 20, 12)
    assert refits.uses.max() >= 0
    for case in np.flatnonzero(refits.uses >= 0):
        learned_from = known[refits.joins <= refits.uses[case]]
        assert len(learned_from) >= 20
        assert learned_from.max() < made[case]
