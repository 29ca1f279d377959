import pytest

from todo_widget.core.matching import match_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Load the data", " load  THE\xa0data. "),
        ("Load the data", "**Load** the _data_!"),
        ("Load the data", "~~**Load the data.**~~"),
        ("Load the data", "***Load*** *the* `data`:"),
        ("Load the data", "__Load the__ data…"),
        ("Fix load_data", "*Fix load_data*"),
        ("Compute a*b", "**Compute a*b**"),
        ("Café", "CAFE\u0301"),
        ("Straße", "STRASSE"),
        ("Don't re-run", "Don’t re‑run"),
        ("ＡＢＣ１", "abc1"),
        ("加载CSV数据", "加载 CSV 数据。"),
    ],
)
def test_same_key(one, other):
    assert match_key(one) == match_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a*b", "ab"),
        ("a*b*c", "abc"),
        ("a * b * c", "a b c"),
        ("C++", "C"),
        ("C#", "C"),
        ("x_1", "x1"),
        ("x²", "x2"),
        ("Fix __init__", "Fix init"),
        ("Read *.csv and *.tsv", "Read .csv and .tsv"),
        ("Train on 2023", "Train on 2024"),
        ("1.5", "15"),
        ("Use 1 2", "Use 12"),
        ("?", "!"),
    ],
)
def test_different_keys(one, other):
    assert match_key(one) != match_key(other)
