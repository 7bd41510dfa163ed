"""Decks as .xlsx and .ods, which are written here as the formats' standards describe them."""

import re
import zipfile

import pytest

from rules_engine import InputError
from rules_engine.base.input_notes import collected
from rules_engine.plouf.count import read_count
from rules_engine.plumbs import load_deck

ROWS = [
    ["Our deck"],
    ["name", "type", "color", "shape", "points", "count"],
    ["Größeres „Rohr“; grün", "pipe", "red", "bend", 1500, 7.000000000000001],
    [12, "key", "", "", "", 2, "a note in the margin"],
]
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def pack(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return path


def xlsx(folder, rows=ROWS, more="", merged=(), prefix=""):
    def cell(value):
        if str(value).startswith("<c"):
            return value
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        if value.startswith("#"):
            return f'<c t="e"><v>{value}</v></c>'
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    grid = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + more
    sheets = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="s{n}"/>' for n in (1, 2))

    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    sheet = f"<worksheet><sheetData>{grid}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"

    def links(kind, **targets):
        each = (
            f'<Relationship Id="{k}" Type="{OFFICE}/{kind}" Target="{v}"/>'
            for k, v in targets.items()
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    members = {
        "_rels/.rels": links("officeDocument", book="xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(
            "worksheet", s1="worksheets/1.xml", s2="worksheets/2.xml"
        ),
        "xl/worksheets/1.xml": "<worksheet><sheetData/></worksheet>",
        "xl/worksheets/2.xml": re.sub("</?", rf"\g<0>{prefix}", sheet),
    }
    return pack(folder / "deck.xlsx", members)


def ods_row(cells, down=1, across=1):
    def cell(value):
        if str(value).startswith("<table:"):
            return value
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        if str(value).startswith("#"):
            kind += ' office:string-value=""'
        start = f'<table:table-cell table:number-columns-repeated="{across}"'
        if value == "":
            return f"{start}/>"
        return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    row = "".join(map(cell, cells))
    return f'<table:table-row table:number-rows-repeated="{down}">{row}</table:table-row>'


def ods(folder, rows=ROWS, more=""):
    # LibreOffice ends a formatted sheet like this.
    grid = "".join(map(ods_row, rows)) + more + ods_row([""], 1_000_000, 16_384)
    tables = f'<table:table table:name="S1"/><table:table table:name="S2">{grid}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>".replace(
            '"S1"/>', '"S1"></table:table>'
        ),
    }
    return pack(folder / "deck.ods", members)


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_deck_is_read_from_the_sheet_that_has_it(tmp_path, save):
    with collected() as notes:
        kinds = load_deck(save(tmp_path)).kinds
    assert [(k.name, k.points, k.count) for k in kinds] == [(ROWS[2][0], 1500, 7), ("12", 0, 2)]
    assert "only the sheet 'S2'" in notes[0]


@pytest.mark.parametrize("points", ["#REF!", 1.5])
@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_faulty_cell_is_named_with_its_row(tmp_path, save, points):
    with pytest.raises(InputError, match=f"row 5: points '{points}'"):
        load_deck(save(tmp_path, [*ROWS, ["b", "pipe", "red", "cap", points, 1]]))


@pytest.mark.parametrize(
    ("save", "more", "cause"),
    [
        (xlsx, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "200,000 cells"),
        (xlsx, " " * 10_000_001, "unpacks to more than 10,000,000"),
        (xlsx, "<row>", "cannot be read as .xlsx or .ods"),
        (ods, ods_row([1], 1_000_000, 1000), "200,000 cells"),
        (ods, ods_row([""], 1_000_000) + ods_row([1]), "200,000 cells"),
        (ods, ods_row(["x" * 100_000], 20_000), "too much text"),
        (ods, ods_row(['<text:s text:c="9000000000"/>']), "too much text"),
    ],
    ids=range(7),
)
def test_a_small_file_that_unpacks_to_much_is_refused(tmp_path, save, more, cause):
    path = save(tmp_path, more=more)
    assert path.stat().st_size < 20_000
    with pytest.raises(InputError, match=cause):
        load_deck(path)


def test_a_zip_file_that_is_no_workbook_or_is_cut_short_says_so(tmp_path):
    (tmp_path / "cut.xlsx").write_bytes(xlsx(tmp_path).read_bytes()[:-40])
    for path in (tmp_path / "cut.xlsx", pack(tmp_path / "letter.docx", {"word/a.xml": "<a/>"})):
        with pytest.raises(InputError, match="save it as CSV"):
            load_deck(path)


def ods_cell(attributes="", content="", tag="table-cell"):
    return f"<table:{tag} {attributes}>{content}</table:{tag}>"


def ods_number(number, more="", shown=None, tag="table-cell"):
    attributes = f'office:value-type="float" office:value="{number}" {more}'
    return ods_cell(attributes, f"<text:p>{shown or number}</text:p>", tag)


def ods_tall(text):
    attributes = 'office:value-type="string" table:number-rows-spanned="2"'
    return ods_cell(attributes, f"<text:p>{text}</text:p>")


FORMULA = 'table:formula="of:=[.E3]*2"'
COVERED = ods_cell(tag="covered-table-cell")


def with_points(cell):
    return [*ROWS, ["b", "pipe", "red", "cap", cell, 1]]


def scores(path):
    return [(kind.name, kind.color, kind.points) for kind in load_deck(path).kinds]


@pytest.mark.parametrize(
    ("save", "cell"),
    [
        (xlsx, "<c><f>E3*2</f><v></v></c>"),
        (xlsx, "<c><f>E3*2</f></c>"),
        (xlsx, '<c t="str"><f t="shared" si="0"/></c>'),
        (ods, ods_cell(FORMULA)),
        (ods, ods_cell(FORMULA + ' office:value-type="float"')),
    ],
)
def test_a_formula_with_no_saved_value_is_an_error_that_names_its_cell(tmp_path, save, cell):
    with pytest.raises(InputError, match=r"row 5: points in cell E5 is a formula .* save it$"):
        load_deck(save(tmp_path, with_points(cell)))
    with pytest.raises(InputError, match="name in cell A5 is a formula"):
        load_deck(save(tmp_path, [*ROWS, [cell] * 6]))
    with pytest.raises(InputError, match="count in cell B2 is a formula"):
        read_count(save(tmp_path, [["part", "count"], ["lid", cell]]))
    elsewhere = [*ROWS, ["b", "key", "", "", "", 1, cell], ["Total", "", "", "", "", cell]]
    assert len(load_deck(save(tmp_path, elsewhere))) == 10


@pytest.mark.parametrize(
    ("save", "cell", "points"),
    [
        (xlsx, "<c/>", 0),
        (xlsx, '<c t="str"><f>IF(1,"")</f><v></v></c>', 0),
        (xlsx, "<c><f>E3*2</f><v>3000</v></c>", 3000),
        (ods, ods_cell(FORMULA, "<text:p/>"), 0),
        (ods, ods_cell("", "<office:annotation><text:p>12</text:p></office:annotation>"), 0),
        (ods, ods_number(3000, FORMULA, shown="3,000"), 3000),
        (ods, ods_cell("", "<text:p>300</text:p>"), 300),
    ],
)
def test_an_empty_cell_and_a_saved_value_are_read_without_a_note(tmp_path, save, cell, points):
    with collected() as notes:
        assert scores(save(tmp_path, with_points(cell)))[-1] == ("b", "red", points)
    assert len(notes) == 1 and "only the sheet" in notes[0]


@pytest.mark.parametrize(
    ("save", "zero"), [(xlsx, "<c><f>E3*2</f><v>0</v></c>"), (ods, ods_number(0, FORMULA))]
)
def test_a_formula_that_was_saved_as_0_gets_a_note(tmp_path, save, zero):
    with collected() as notes:
        load_deck(save(tmp_path, [*with_points(zero), ["gone", "key", "", "", "", zero]]))
    assert "formula in E5, F6 has the saved value 0" in notes[0]
    assert notes[-1].endswith("a count of 0 leaves out 'gone' (row 6)")


@pytest.mark.parametrize(
    ("save", "cell", "options"),
    [
        (xlsx, "#REF!", {"prefix": "x:"}),
        (xlsx, "<c s='1'\nt='e'><f>A1</f><v>#N/A</v></c>", {}),
        (ods, ods_number(0, FORMULA, shown="Err:502"), {}),
        (ods, ods_number(0, FORMULA, shown="#DIV/0!"), {}),
    ],
)
def test_an_error_value_is_never_a_number_or_a_name(tmp_path, save, cell, options):
    with pytest.raises(InputError, match=r"row 5: points '(#|Err).*' must be a whole number"):
        load_deck(save(tmp_path, with_points(cell), **options))
    with pytest.raises(InputError, match="name in cell A5 is the error"):
        load_deck(save(tmp_path, [*ROWS, [cell, "key", "", "", "", 1]], **options))
    with pytest.raises(InputError, match="part in cell A2 is the error"):
        read_count(save(tmp_path, [["part", "count"], [cell, 1]], **options))


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    """The second row keeps a hidden 5, and the third card is two rows tall."""
    head, tall = ROWS[1], ["c", "pipe", "blue", "tee", "7", "9"]
    wanted = [("a", "red", 200), ("b", "red", 200), ("c", "blue", 7)]
    rows = [head, ["a", "pipe", "red", "bend", 200, 9], ["b", "pipe", "<c/>", "tee", 5, 9], tall]
    rows += [["<c/>"], ["Total", *["<c/>"] * 4, 27]]
    merged = ["C2:C3", "E2:E3", *(f"{column}4:{column}5" for column in "ABCDEF"), "A6:E6"]
    for prefix in ("", "x:"):
        assert scores(xlsx(tmp_path, rows, merged=merged, prefix=prefix)) == wanted
    first = ["a", "pipe", ods_tall("red"), "bend", ods_tall(200), 9]
    second = ["b", "pipe", COVERED, "tee", ods_number(5, tag="covered-table-cell"), 9]
    rows = [head, first, second, list(map(ods_tall, tall)), [COVERED] * 6]
    assert scores(ods(tmp_path, rows)) == wanted


def test_merged_ranges_cost_no_more_than_the_sheet(tmp_path):
    assert len(load_deck(xlsx(tmp_path, merged=["H1:XFD1048576"]))) == 9
    with pytest.raises(InputError, match="merged cells overlap"):
        load_deck(xlsx(tmp_path, merged=["A1:G4"] * 10_000))
