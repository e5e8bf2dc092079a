from datetime import UTC, date, datetime

import pytest


def sheet(header, *cells):
    return "\n".join([f"proposition\t{header}", *(f"Row {at}\t{cell}" for at, cell in enumerate(cells))])


def with_credence(header, *cells):
    return sheet(f"credence\t{header}", *(f"60%\t{cell}" for cell in cells))


def open_question(plan):
    (question,) = (each for each in plan.questions if each.answer is None)
    assert not plan.ready
    return question


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("credence", ["70", "1", "0"], [0.7, 0.01, 0]),
        ("credence", ["0.7", "1", ".05", "1e-3"], [0.7, 1, 0.05, 0.001]),
        ("credence", ["0,7", "0,125"], [0.7, 0.125]),
        ("credence", ["12,500", "99,9"], [0.125, 0.999]),
        ("credence", ["70 %", "0,5%", "７０％", "%70", "~70%", "70 percent", "٧٠٪"], [0.7, 0.005, *[0.7] * 5]),
        (
            "credence",
            ["7:3", "1 in 2,000", "1/4", "30/70", "¾", "70%", "0.2"],
            [0.7, 0.0005, 0.25, 0.3, 0.75, 0.7, 0.2],
        ),
        ("Your Probability (%)", ["0.5", "70"], [0.005, 0.7]),
        ("%", ["1", "0"], [0.01, 0]),
        ("Confidence (0-100)", ["8", "9"], [0.08, 0.09]),
    ],
)
def test_credences(load, header, cells, expected):
    assert [each.credence[0] for each in load(sheet(header, *cells))] == expected


@pytest.mark.parametrize(
    ("header", "cells", "answer", "expected"),
    [
        ("credence", ["1", "0"], "fractions", [1, 0]),
        ("credence", ["1", "0"], "percents", [0.01, 0]),
        ("credence", ["0.7", "70"], "mixed", [0.7, 0.7]),
        ("credence", ["0.7", "70"], "percents", [0.007, 0.7]),
        ("Probability (%)", ["0.7", "0.2"], "fractions", [0.7, 0.2]),
    ],
)
def test_numbers_that_could_be_either_get_a_question(plan, load, header, cells, answer, expected):
    assert open_question(plan(sheet(header, *cells))).option == "--numbers"
    assert [each.credence[0] for each in load(sheet(header, *cells), numbers=answer)] == expected


@pytest.mark.parametrize("cell", ["", "nan", "-5%", "101", "likely", "60-70%", "<1%", "#DIV/0!", "3/2", "1e999"])
def test_a_bad_credence_is_a_problem_row(plan, cell):
    assert [problem[:2] for problem in plan(sheet("credence", "60%", cell)).problems] == [(3, "credence")]


@pytest.mark.parametrize("header", ["Confidence (1-5)", "Confidence (out of 10)", "P(no)", "Participation Rate"])
def test_a_column_that_is_no_credence_in_yes_is_not_taken_for_one(plan, header):
    assert header in plan(sheet(header, "4", "3")).blocker


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-31", "2025/3/31", "2025.03.31", "20250331", "31/03/2025", "3/31/2025", "31.3.25", "31. 3. 2025"),
        *("31 March 2025", "March 31st, 2025", "Mon, 31 Mar 2025", "31-Mar-25", "2025年3月31日", "２０２５-０３-３１"),
        *("45747", "2025-03-31 00:00:00", "3/31/2025 12:00 AM", "Monday 31/03/2025"),
    ],
)
def test_ways_to_write_a_date(load, cell):
    (read,) = load(with_credence("date\tdue", f"{cell}\t{cell}"))
    assert (read.history[0].at, read.due) == (datetime(2025, 3, 31).astimezone(), date(2025, 3, 31))


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-31T14:30:00Z", "2025-03-31 16:30+02:00", "31/03/2025 14:30 UTC", "31 Mar 2025 9:30 am EST"),
        *("Mon Mar 31 2025 16:30:00 GMT+0200 (Central European Summer Time)", "1743431400", "1743431400000"),
    ],
)
def test_ways_to_write_a_moment(load, cell):
    assert load(with_credence("date", cell))[0].history[0].at == datetime(2025, 3, 31, 14, 30, tzinfo=UTC)


def test_a_time_without_a_zone_is_local_and_a_resolution_date_is_the_end_of_its_day(load, move_to_zone):
    move_to_zone("JST-9")
    (read,) = load(with_credence("date\toutcome\tresolved", "3/31/2025 2:30 PM\tyes\t3/31/2025"))
    assert read.history[0].at == datetime(2025, 3, 31, 5, 30, tzinfo=UTC)
    assert read.resolved_at == datetime(2025, 3, 31, 14, 59, 59, tzinfo=UTC)


def test_resolved_today_is_no_later_than_now(load, clock):
    assert load(with_credence("outcome\tresolved", "yes\t2026-01-15"))[0].resolved_at == clock.now


@pytest.mark.parametrize(
    "cell", ["2026-01-16", "31 March", "March 2025", "2025-02-30", "1 Jan 2025 9:00 IST", "1066-10-14"]
)
def test_a_date_that_is_partial_impossible_or_to_come_is_a_problem_row(plan, cell):
    assert [problem[:2] for problem in plan(with_credence("date", cell)).problems] == [(2, "date")]


def test_a_due_month_or_year_is_its_last_day(load):
    read = load(with_credence("due", "Feb 2028", "2030", "Q1 2027", "2027-04", "9999-12-31", "TBD"))
    ends = [date(2028, 2, 29), date(2030, 12, 31), date(2027, 3, 31), date(2027, 4, 30), date.max, None]
    assert [each.due for each in read] == ends


@pytest.mark.parametrize(
    ("cells", "answer", "expected"),
    [
        (["03/04/2025"], "day", date(2025, 4, 3)),
        (["03/04/2025"], "month", date(2025, 3, 4)),
        (["25-01-15"], "year", date(2025, 1, 15)),
    ],
)
def test_day_or_month_is_asked_where_both_fit(plan, load, cells, answer, expected):
    assert open_question(plan(with_credence("due", *cells))).key == "dates"
    assert load(with_credence("due", *cells), dates=answer)[0].due == expected


def test_day_or_month_is_settled_by_any_cell_that_fits_one_way(load):
    assert load(with_credence("date\tdue", "1/13/2025\t03/04/2025"))[0].due == date(2025, 3, 4)
    assert load(with_credence("due", "05/05/2025"))[1].due == date(2025, 5, 5)


def test_a_column_that_mixes_both_orders_is_not_guessed_at(plan):
    mixed = with_credence("due", "13/01/2025", "01/14/2025", "03/04/2025")
    assert open_question(plan(mixed, skip_problems=True)).key == "dates"
    assert [problem.line for problem in plan(mixed, dates="day").problems] == [3]


def test_outcome_words(load):
    words = {"YES": "yes", "y": "yes", "True": "yes", "1.0": "yes", "✔️": "yes", "✅ Yes": "yes", "No.": "no", "0": "no"}
    words |= {"✗": "no", "Didn’t happen": "no", "Annulled": "void", "pending": None, "": None}
    assert [each.resolution for each in load(with_credence("outcome", *words))] == list(words.values())


@pytest.mark.parametrize("word", ["sort of", "n/a", "0.5", "yes no", "x"])
@pytest.mark.parametrize("header", ["outcome", "resolution", "status"])
def test_an_unknown_outcome_is_never_taken_as_open(plan, header, word):
    assert [problem[:2] for problem in plan(with_credence(header, word)).problems] == [(2, header)]


@pytest.mark.parametrize(
    "table", ["outcome\nA,20%,right\nB,20%,wrong\nC,90%,right", "Correct?\nA,20%,y\nB,20%,n\nC,90%,y"]
)
@pytest.mark.parametrize(("answer", "expected"), [("happened", ["yes", "no", "yes"]), ("called", ["no", "yes", "yes"])])
def test_right_and_wrong(plan, load, table, answer, expected):
    assert open_question(plan(f"claim,p,{table}")).key == "right"
    assert [each.resolution for each in load(f"claim,p,{table}", right=answer)] == expected


def test_right_needs_no_question_from_half_up(load):
    assert [each.resolution for each in load("claim,p,result\nA,50%,Right\nB,90%,Wrong")] == ["yes", "no"]


def test_a_confidence_in_an_answer_gets_a_question(plan, load):
    text = "Question,Prediction,Confidence\nRain?,No,80%\nSun?,Yes,70%"
    assert open_question(plan(text)).key == "side"
    assert [each.credence[0] for each in load(text, side="answer")] == [0.2, 0.7]
