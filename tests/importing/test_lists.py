import pytest


@pytest.mark.parametrize(
    ("line", "title", "credence", "resolution"),
    [
        ("3. We move house: 60% ✓", "We move house", 0.6, "yes"),
        ("* Rent rises by more than 5%: 30% ❌", "Rent rises by more than 5%", 0.3, "no"),
        ("- 70% of seats stay empty – 2,5 % (void)", "70% of seats stay empty", 0.025, "void"),
        ("✅ If it rains, we stay home 80%", "If it rains, we stay home", 0.8, "yes"),
        ("- [ ] **I change teams** [15%]", "I change teams", 0.15, None),
        ("90%: The lift is repaired", "The lift is repaired", 0.9, None),
        ("1) ~~I run a 10k: 40%~~ - no", "I run a 10k", 0.4, "no"),
        ("A comet is seen (1 in 200) ✗", "A comet is seen", 0.005, "no"),
        ("The book is done: 0.7", "The book is done", 0.7, None),
        ("Snow\t60%", "Snow", 0.6, None),
        ("Snow,60%", "Snow", 0.6, None),
        ("• 引っ越す：60％", "引っ越す", 0.6, None),
    ],
)
def test_a_line(load, line, title, credence, resolution):
    (read,) = load(line)
    assert (read.title, read.credence[0], read.resolution) == (title, credence, resolution)


@pytest.mark.parametrize(
    "line",
    [
        "- Rent rises by 5%",
        "- We move: 60–70%",
        "- We move: 60% sort of",
        "- ~~We move: 60%~~",
        "- Chapter 3",
        "- A: 120%",
    ],
)
def test_a_line_that_could_be_misread_is_a_problem(plan, line):
    assert [problem.line for problem in plan(f"- Snow: 5%\n{line}").problems] == [2]


def test_headings_tags_notes_and_talk(plan, load):
    text = "# 2025\nLast year I got 85%\n## Home\n- We move by June: 60% #big ✓ only just\n- Snow: 5%"
    assert plan(text).left_out == ["Line 2 is not read as a forecast: “Last year I got 85%”."]
    move, _ = load(text)
    assert (move.tags, move.due, move.history[0].note) == (("Home", "big"), None, "only just")


def test_a_ticked_box_gets_a_question(plan, load):
    assert plan("- [x] Snow: 5%").blocker == "What does a ticked box mean?"
    assert load("- [x] Snow: 5%", ticks="happened")[0].resolution == "yes"
