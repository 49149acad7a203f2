"""A table gives the same rows however it was saved, or a message that names the cause."""

import csv
import io
import random

import pytest

from bayeslib import Joint, LabelError
from bayeslib.data import layout, read_table

CLEAN = 'id,name,height,visits\n007,Zoë,1.5,1200\n012,"Roe, R",,3\n105,Al Li,-0.25,0\n'
ROWS = [
    {"id": "007", "name": "Zoë", "height": 1.5, "visits": 1200},
    {"id": "012", "name": "Roe, R", "height": None, "visits": 3},
    {"id": "105", "name": "Al Li", "height": -0.25, "visits": 0},
]
GERMAN = "id;name;height;visits\n007;Zoë;1,5;1.200\n012;Roe, R;;3\n105;Al Li;-0,25;0\n"


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, **options):
        file = tmp_path / "mine.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(str(file), **options)

    return saved_and_read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("1.5,1200", '£1.50,"$1,200"').replace("-0.25", "-£0.25"),
        GERMAN.replace("1,5", "1,50 €"),
        CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", ",\n").replace("visits,", "visits"),
        "," + CLEAN.replace("\n", "\n,"),
        "Visits in May,,,\nSaved by:,Jo,,\n,,,\n" + CLEAN,
        CLEAN.replace("1200", '"1,200"').replace("-", "−").replace(",,", ",NA,"),
        CLEAN.replace(",", ",  ").replace(",   R", ", R").replace("Al Li", "Al\xa0Li "),
        CLEAN.replace("ë", "e\u0308"),
        GERMAN,
        "sep=;\nVisits, May\n" + GERMAN.replace("1.200", "1\u202f200"),
        GERMAN.replace(";", "\t"),
        GERMAN.replace(";", " | "),
    ],
)
def test_the_rows_are_the_same_however_they_were_saved(read, content):
    assert repr(read(content)) == repr(ROWS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("1.5", "1,5"), "line 2: this row has too many entries"),
        ("a,b,c\nx,y,z\nx,1,5,\n", "line 3: this row has too many entries"),
        ("a,b\nx,y,z\nu,v,w\n", "line 2: this row has too many entries"),
        (CLEAN.replace(",,", ","), "line 3: this row has too few entries"),
        ('a,b\nx,"1,234"\n', "line 2: '1,234' in 'b' could be 1234 or 1.234.*decimal="),
        ("a;b\nx;987\ny;1.234\n", "line 3: '1.234' in 'b' could be 1.234 or 1234"),
        ("a;b;c\n0,5;0.5;1,234\n", "'1,234' in 'c' could be"),
        (CLEAN.replace("visits\n", "visits\n,,m,\n"), "line 2: 'm' .* row of units"),
        (CLEAN.replace("1200", "12oo"), r"line 2: '12oo' .* text=\['visits'\]"),
        ("a,b\nx,5%\ny,7%\n", "'5%' is not a plain number"),
        ("a,b\nx,y\nz,2\n", "'y' is not a plain number"),
        ("id,b\n1,5\n2,6\nTotal,11\n", "line 4: this looks like totals"),
        ("id,paid\na,$5\nb,£6\n", "'£6' is not a plain number"),
        (CLEAN + "Total,,,1203\n", "line 5: this looks like totals"),
        (CLEAN + ",Summe,1.25,1203\n", "line 5: this looks like totals"),
        ("a,b\nx,1\ny,2\n,\nFrom the census,\n", "line 5: this looks like totals or a note"),
        ("a,b\nx,1\nMean:,1\n", "line 3: this looks like totals"),
        ('a,b\nx,1.234\ny,"2,5"\n', "'1.234' in 'b' could be"),
        ("By:,Jo\n\na,b\nx,y\n", "line 1: .* header=1 .* header=3 if it is a title"),
        ("name\nDoe, Jane\nRoe, Richard\n", "line 1: .* header=1 .* quotation marks .* header=2"),
        ("name\nAl Li\nDoe, Jane\nBo Yu\n", "line 2: .* quotation marks"),
        ("paid\n5\n10\n20\n35\n", "line 5: this looks like totals"),
        ("who,paid\na,5\nb,10\nc,20\nAll,35\n", "line 5: this looks like totals"),
        ("who,paid\na,5\nb,10\n,15\n", "line 4: this looks like totals"),
        (CLEAN + CLEAN, "line 5: the names come again"),
        (CLEAN.partition("\n")[2], "line 1: .* '007' is a number.*header=1"),
        (CLEAN.replace("height", "name"), "two columns are called 'name'"),
        (CLEAN.replace("height", ""), "column 3 has no name"),
        ('a,b\nx,"good\ny,bad\n', "line 2: a quotation mark"),
        ("a,b\n", "rows below it"),
        ("", "a line of names"),
        (b"PK\3\4 and so on", "workbook.*CSV UTF-8"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        ("a,b\n1,2".encode("utf-16-le"), "CSV UTF-8"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(ValueError, match=rf"mine\.csv.*{cause}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "options", "rows"),
    [
        ("a;b\nx;1,234\n", {"decimal": ","}, [{"a": "x", "b": 1.234}]),
        ("a;b\nx;1,234\n", {"decimal": "."}, [{"a": "x", "b": 1234}]),
        ("rooms\n1\n2\n3+\n", {"text": ["rooms"]}, [{"rooms": n} for n in ("1", "2", "3+")]),
        ("a,2020\nx,1.234\n", {"header": 1}, [{"a": "x", "2020": 1.234}]),
        ("By:,Jo\n\na,b\nx,y\n", {"header": 3}, [{"a": "x", "b": "y"}]),
        ("Pets\na,b\nx,y\n", {"header": 2}, [{"a": "x", "b": "y"}]),
        ("Pets,\na,b\nx,y\n", {}, [{"a": "x", "b": "y"}]),
        ("Pets\n\na,b\nx,y\n", {}, [{"a": "x", "b": "y"}]),
        ('name\n"Doe, Jane"\nAl Li\n', {}, [{"name": "Doe, Jane"}, {"name": "Al Li"}]),
        (CLEAN.encode("cp1252"), {"encoding": "cp1252"}, ROWS),
        ("height\n1.234\n", {}, [{"height": 1.234}]),
        ("a;b\n0,5;1.200E+03\n", {}, [{"a": 0.5, "b": 1200}]),
        ("height\n1,5\n1,75\n", {}, [{"height": 1.5}, {"height": 1.75}]),
        ("n,b\n1,NA\n2,\n3,\n", {}, [{"n": 1, "b": "NA"}, *({"n": n, "b": None} for n in (2, 3))]),
        ('a,b\nx,"c;d,\ne;f\ng;h"\n', {}, [{"a": "x", "b": "c;d,\ne;f\ng;h"}]),
    ],
)
def test_each_remedy_works_and_an_odd_table_needs_none(read, content, options, rows):
    assert read(content, **options) == rows


def test_a_wrong_option_or_a_vast_file_is_refused(read, monkeypatch):
    with pytest.raises(LabelError, match="visits"):
        read(CLEAN, text=["vists"])
    with pytest.raises(ValueError, match="decimal must be"):
        read(CLEAN, decimal="comma")
    with pytest.raises(ValueError, match="another decimal mark"):
        read(CLEAN, decimal=",")
    monkeypatch.setattr(layout, "MOST_BYTES", 10)
    with pytest.raises(ValueError, match="over the limit"):
        read(CLEAN)


def test_a_random_table_comes_back_as_it_was_written(read):
    chance = random.Random(8)
    words = ["yes", "a, b", "c; d", 'the "best"', "x|y", None]
    for _ in range(200):
        rows = [
            {"n": n, "word": chance.choice(words), "size": chance.randrange(-999, 999) / 4}
            for n in range(chance.randint(1, 8))
        ]
        separator, mark = chance.choice([",.", ",,", ";.", ";,", "\t.", "\t,"])
        writer = csv.writer(text := io.StringIO(), delimiter=separator)
        writer.writerows([["A title, perhaps"]] * chance.randint(0, 1) + [list(rows[0])])
        writer.writerows([r["n"], r["word"], str(r["size"]).replace(".", mark)] for r in rows)
        assert read(text.getvalue()) == rows


def test_the_rows_make_a_joint_whose_numbers_are_numbers(read):
    joint = Joint.from_records(read("ill;test\n1;+\n0;+\n0;-\n0;\n"), ["ill", "test"])
    assert joint.probability(lambda ill: ill == 1) == pytest.approx(1 / 4)
