"""What must hold of any chart or section, whatever the data."""

import re

import numpy as np

_NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b")


def check_chart(chart):
    """Gives all of its text."""
    texts = [chart.title, chart.sentence, chart.how_to_read, *(guide.label for guide in chart.guides)]
    assert chart.sentence.endswith((".", "?"))
    assert len(chart.sentence) < 220
    assert np.isfinite([guide.value for guide in chart.guides]).all()
    for axis in (chart.x, chart.y):
        assert axis.range is None or -np.inf < axis.range[0] < axis.range[1] < np.inf
    for series in chart.series:
        assert 0 < len(series.x) <= 2_000
        for values in (series.x, series.y, series.low, series.high, series.counts):
            assert values is None or (len(values) == len(series.x) and np.isfinite(values).all())
        for point in {0, len(series.x) // 2, len(series.x) - 1}:
            texts.append(series.hover(point) if series.hover else "")
            assert all(type(each) is int for each in (series.behind(point) if series.behind else ()))
    return _checked(texts)


def check_sections(sections):
    texts = []
    for section in sections:
        assert section.findings or section.charts or section.tables
        texts += [section.lead, section.footnote, *map(check_chart, section.charts)]
        texts += [text for each in (*section.findings, *section.figures) for text in each if isinstance(text, str)]
        for table in section.tables:
            assert {len(row) for row in table.rows} == {len(table.header)}
            assert len(table.behind) in (0, len(table.rows))
            texts += [table.sentence, *(cell for row in table.rows for cell in row)]
    return _checked(texts)


def _checked(texts):
    text = "\n".join(texts)
    assert not _NOT_A_NUMBER.search(text.replace("None of", "")), text
    return text
