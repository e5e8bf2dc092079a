import zipfile
from datetime import date

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from credjournal import JournalError


@pytest.mark.parametrize(
    ("sheet", "stated", "value", "unit"),
    [
        ("Task,Low,High,Actual,Confidence\nReport,2,4,5,90%", {0.05: 2, 0.95: 4}, 5, ""),
        (
            "My estimates\n\nTask;Low (hours);High (hours);Actual (min);Level\nReport;1,5;4;90;80",
            {0.1: 1.5},
            1.5,
            "hours",
        ),
        ("title,p10,p50,p90,actual,unit\nReport,2,3,9,2h30,hours", {0.1: 2, 0.5: 3, 0.9: 9}, 2.5, "hours"),
        ("Item\t5% low\t95% high\tResult\nReport\t$200\t$1,400\t$950", {0.05: 200, 0.95: 1400}, 950, "$"),
        ("Question,90% CI lower bound,90% CI upper bound,Answer\nReport,-3,4,", {0.05: -3, 0.95: 4}, None, ""),
        ("Task,Estimate low,Estimate high,Actual hours,Level\nReport,2,4,5,80\nTotal,2,4,5,", {0.1: 2}, 5, "hours"),
        ("Job,min_days,median,max_days,actual_days,level\nReport,1,2,6,3,0.8", {0.5: 2, 0.9: 6}, 3, "days"),
    ],
)
def test_sheets_of_estimates(load, sheet, stated, value, unit):
    (read,) = load(sheet)
    assert (read.title, read.value, read.scale.unit) == ("Report", value, unit)
    assert {level: read.curve.quantile(level) for level in stated} == stated
    assert len(load(sheet)) == 1


def test_a_missing_level_is_asked_for(load):
    sheet = "Task,Low,High,Actual\nCommute,20,40,25\nCommute,20,40,50"
    with pytest.raises(JournalError, match="How likely"):
        load(sheet)
    assert [(each.credence[1], each.value) for each in load(sheet, level="90")] == [(0.9, 25), (0.9, 50)]


def test_dates_revisions_and_peers(load):
    (read,) = load(
        "id,Task,Who,Date,Earliest,Latest,Actual,Level,Tags\n"
        "7,Launch,me,2025-01-09,15/03/2025,25/03/2025,02/04/2025,80,work\n"
        "7,Launch,me,2025-01-02,01/03/2025,21/03/2025,,80,\n"
        "7,Launch,Mira,2025-01-03,01/04/2025,30/04/2025,,80,\n"
    )
    assert (read.outcomes[1], read.estimate.interval) == ("1 Mar 2025 to 21 Mar 2025", "15 Mar to 25 Mar 2025")
    assert (read.value, list(read.heard), read.tags) == (date(2025, 4, 2).toordinal(), ["Mira"], ("work",))


def test_bad_rows_are_named(plan):
    problems = plan("Task,Low,High,Actual\nA,4,2,3\nB,1,,3\nC,1 h,2 h,3 km\nD,1,2,3", level="80").problems
    assert [problem.line for problem in problems] == [2, 3, 4]


def test_a_changed_value_is_noticed(plan, load):
    load("Task,Low,High,Actual,Level\nA,1,2,3,80")
    assert "has 3, and the file 30" in plan("Task,Low,High,Actual,Level\nA,1,2,30,80").questions[0].text


@pytest.mark.parametrize("cells", ["60,80,yes", "60%,80%,", ",,"])
def test_low_and_high_about_a_yes_no_forecast_are_not_an_interval(load, cells):
    assert load(f"Prediction,Probability,Low,High,Outcome\nRain,70%,{cells}")[0].credence == (0.7, 0.3)


def test_a_metaculus_distribution_arrives_as_its_curve(journal, tmp_path):
    points, said = np.linspace(0, 100, 201), stats.norm(43, 2)
    cdf = (0.98 * said.cdf(points) + 0.02 * points / 100).tolist()
    with zipfile.ZipFile(path := tmp_path / "data.zip", "w") as archive:
        header = "Question ID,Question Title,Question Type,Continuous Range"
        archive.writestr("question_data.csv", f'{header}\n1,How many?,numeric,"{points.tolist()}"')
        header = "Question ID,Forecaster ID,Start Time,Continuous CDF"
        archive.writestr("forecast_data.csv", f'{header}\n1,9,2025-01-05,"{cdf}"')
    (read,) = map(journal.show, journal.import_file(path).ids)
    assert [read.curve.under(value) for value in (40, 42.2, 45)] == approx(
        np.interp([40, 42.2, 45], points, cdf), abs=0.005
    )
    assert journal.import_file(path).ids == []
