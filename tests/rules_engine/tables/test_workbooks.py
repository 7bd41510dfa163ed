"""Decks as .xlsx and .ods, which are written here as the formats' standards describe them."""

import zipfile

import pytest

from rules_engine import InputError
from rules_engine.plumbs import load_deck
from rules_engine.plumbs.deck import check_deck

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


def xlsx(folder, rows=ROWS, more=""):
    def cell(value):
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        if value.startswith("#"):
            return f'<c t="e"><v>{value}</v></c>'
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    grid = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + more
    sheets = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="s{n}"/>' for n in (1, 2))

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
        "xl/worksheets/2.xml": f"<worksheet><sheetData>{grid}</sheetData></worksheet>",
    }
    return pack(folder / "deck.xlsx", members)


def ods_row(cells, down=1, across=1):
    def cell(value):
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
    kinds = load_deck(save(tmp_path)).kinds
    assert [(k.name, k.points, k.count) for k in kinds] == [(ROWS[2][0], 1500, 7), ("12", 0, 2)]
    assert "only the sheet 'S2'" in check_deck(save(tmp_path)).notes[0]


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
