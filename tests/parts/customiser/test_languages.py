"""The page in every language, down to each error."""

import ast
import re
from string import Formatter

import pytest

from parts.customiser.app import create_app
from parts.customiser.uploads import Uploads
from parts.customiser.words import TEXT_FOLDER, Words
from rules_engine.sheets.language_files import translations
from rules_engine.sheets.options import languages
from tests.parts.customiser.english import (
    PROPER_NAMES,
    assigned,
    calls,
    english_in_code,
    has_words,
    modules,
)

TRANSLATED = [lang for lang in languages() if lang != "en"]
#: The code that reads and checks what the form sends.
BEHIND_THE_FIELDS = (
    *(f"parts/{it}/" for it in ("customiser", "settings", "lettering", "pictures", "planning")),
    *("parts/plouf/", "parts/plumbs/", "rules_engine/tables/", "rules_engine/art/"),
    *("rules_engine/plumbs/deck.py", "rules_engine/files/reading.py"),
)
#: Within that, what only the terminal runs: `--config`, `--part` and `validate`.
TERMINAL_ONLY = (
    "parts/settings/config.py",
    "parts/planning/selection.py",
    "parts/plumbs/design.py",
)
#: Each takes its message at this place among its arguments.
REPORTERS = dict.fromkeys(("InputError", "NearMissError", "TooLargeError", "note", "add"), 0)
REPORTERS["SettingError"] = 1


def faults(table, needed):
    def placeholders(template):
        return sorted(str(field) for _, *field in Formatter().parse(template) if field[0])

    return [
        *(f"missing: {text}" for text in needed if not table.get(text)),
        *(f"unused: {text}" for text in table if text not in needed),
        *(f"placeholders: {it}" for it in table if placeholders(it) != placeholders(table[it])),
        *(f"copied: {text}" for text in table if len(text) > 30 and table[text] == text),
    ]


@pytest.mark.parametrize("lang", TRANSLATED)
def test_every_label_and_template_is_translated_with_its_placeholders(lang):
    found = faults(translations(TEXT_FOLDER / f"{lang}.toml"), english_in_code())
    assert not found, f"under [from_english] in {TEXT_FOLDER / lang}.toml:\n" + "\n".join(found)


def test_a_missing_unused_or_mangled_translation_is_found():
    table = {"{a} is {b:g}": "{a} ist {b}", "{c!r} too": "auch {c!r}", "old": "alt"}
    assert faults(table, ["{a} is {b:g}", "{c!r} too", "new"]) == [
        "missing: new",
        "unused: old",
        "placeholders: {a} is {b:g}",
    ]


def plain_strings(source):
    """The errors and notes whose words are not in a template, and so cannot be translated."""
    tree = ast.parse(source)

    def is_plain(node, scope):
        if isinstance(node, ast.Name):
            given = assigned(node.id, scope) or assigned(node.id, tree) * node.id.isupper()
            return any(is_plain(each, scope) for each in given)
        if isinstance(node, ast.Call):
            return ast.unparse(node.func) == "str"
        texts = (it.value for it in ast.walk(node) if isinstance(it, ast.Constant))
        return any(isinstance(text, str) and has_words(text) for text in texts)

    return [
        ast.unparse(call)
        for call, called, scope in calls(tree)
        if (place := REPORTERS.get(called.removeprefix("kinds.").removeprefix("faults."))) in (0, 1)
        and is_plain(call.args[place], scope)
    ]


def test_no_error_at_a_field_is_a_plain_string():
    found = {
        name: plain_strings(source)
        for name, source in modules().items()
        if name.startswith(BEHIND_THE_FIELDS) and name not in TERMINAL_ONLY
    }
    assert {name: plain for name, plain in found.items() if plain} == {}
    bad = 'why = "no good"\nInputError(f"{x} is bad"), SettingError("a", why), note(str(error))'
    assert len(plain_strings(bad)) == 3


@pytest.fixture(scope="module")
def client():
    uploads = Uploads({})
    yield create_app({}, 80, None, uploads).test_client()
    uploads.close()


@pytest.mark.parametrize(
    ("header", "lang"),
    [("de-CH, en;q=0.5", "de"), ("nl, it;q=0.4, FR;q=0.8", "fr"), ("ja", "en"), ("*", "en")],
)
def test_the_page_takes_the_first_language_of_the_browser_that_it_has(client, header, lang):
    assert f'<html lang="{lang}">' in client.get("/", headers={"Accept-Language": header}).text


HEADER = "name,type,color,shape,points,count\n"
WRONG = [
    ({"scale": "9", "clearance": "x", "extruders": "2.5", "paper": "a3", "format": ""}, {}),
    ({"bed": "220", "lid_text": "a\nb\nc", "shade": {"red": "x"}, "back_offset": "1"}, {}),
    ({"bed": "round100"}, {}),
    ({"bed": "200x200x20"}, {}),
    ({"printer": "prusa", "spools": "blu", "lid_font": "Qqq", "card_thickness": "7"}, {}),
    ({"style": "kids", "nozzle": "0.6"}, {}),
    ({"nozzle": "0.2", "layer_height": "0.3"}, {}),
    ({"details": "eyes", "spools": "red,blue"}, {}),
    ({"color_name": {"red": "李"}}, {}),
    ({"lid_text": "李"}, {}),
    ({}, {"lid_font": "x"}),
    ({}, {"lid_picture": "<svg"}),
    ({"game": "plumbs"}, {"deck": "x,y"}),
    ({"game": "plumbs"}, {"deck": HEADER + "a,pip,red,bend,x,1\na,key,red,,,1.000\né,key,,,,0"}),
]
ENGLISH = re.compile(r"\b(the|is|not|and|or|use|has|of|to|with|row|unknown|set|clear)\b", re.I)


def said(client, lang, settings, files):
    """Every error, fix and note."""
    sent = {
        name: client.post("/file?name=x.y", data=text.encode("cp1252")).json
        for name, text in files.items()
    }
    request = {"settings": settings, "files": sent}
    answer = client.post("/settings", json=request, headers={"Accept-Language": lang})
    assert answer.status_code == 422, answer.text
    fixes = (fix["label"] for listed in answer.json["mends"].values() for fix in listed)
    notes = (note for listed in answer.json["notes"].values() for note in listed)
    return [*answer.json["errors"].values(), *fixes, *notes]


@pytest.mark.parametrize(("settings", "files"), WRONG)
def test_no_english_is_left_in_a_real_error(client, monkeypatch, settings, files):
    assert all(map(ENGLISH.search, said(client, "en", settings, files)))
    asked, translate = [], Words.translated
    monkeypatch.setattr(Words, "translated", lambda *it: asked.append(it[1]) or translate(*it))
    german = said(client, "de", settings, files)
    assert not [text for text in german if ENGLISH.search(text)]
    # So the search of the code misses nothing that is really shown.
    assert set(filter(has_words, asked)) - PROPER_NAMES <= set(english_in_code())


def test_numbers_have_the_languages_decimal_mark_and_typed_text_is_kept(client):
    error, fix = said(client, "fr", {"clearance": "0.9"}, {})
    assert "'0.9'" in error and "de 0,1 à 0,5 mm" in error and fix.endswith("sur 0,5 mm")
