"""Question files, built here in the layouts that people and services use."""

import io
import tracemalloc
from datetime import date, time, timedelta

import openpyxl
import pytest

from trucha_dsl.diagnostics import Findings
from trucha_dsl.loading.archives import unzipped, zipped
from trucha_dsl.loading.questions.cell_formats import shown
from trucha_dsl.loading.questions.conventions import conventions
from trucha_dsl.loading.questions.reading import read_questions
from trucha_dsl.loading.questions.rows import questions_in
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.wording.catalogue import catalogue
from trucha_dsl.wording.findings import diagnostic

RIVERS = ("Tajo", "Ebro", "Duero")


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows, prologue=""):
    spaces = " ".join(f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("table", "text"))
    content = f'{prologue}<doc {spaces}><table:table table:name="Hoja1">{rows}</table:table></doc>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def ods_row(*texts, repeated=1):
    cells = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in texts)
    filler = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}{filler}</table:table-row>'


def read(data, name="q.txt"):
    bank = read_questions(name, data.encode() if isinstance(data, str) else data, None, "es")
    for language in ("es", "en"):
        found = [diagnostic(each, catalogue(language)) for each in bank.findings]
    return bank.questions, found


@pytest.mark.parametrize(
    "data",
    [
        "Pregunta;Opción A;Opción B;Opción C;Respuesta correcta\n¿Río?;Tajo;Ebro;Duero;2",
        "Pregunta;A;B;C;Solución\r\n¿Río?;Tajo;Ebro;Duero;b)\r\n".encode("cp1252"),
        "Repaso\n\nCorrecta\tPregunta\tOpciones\nebro\t¿Río?\tTajo | Ebro | Duero\n\t\t\n".encode("utf-16"),
        "sep=:\nQuestion:Answer 1:Answer 2:Answer 3:Correct\n¿Río?:Tajo:Ebro:Duero:Ebro",
        '"My\nquiz",,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",Correct Answer(s)\n'
        "1,¿Río?,Tajo,Ebro,Duero,2\n2,,,,,",
        "¿Río?|Tajo|Ebro|Duero|B",
        "ID,Pregunta,A,B,C,Respuesta\n1,¿Río?,Tajo,Ebro,Duero,2.0\nTotal,,,,,2",
        "¿Río?\nA) Tajo\nB) Ebro\nC) Duero\nANSWER: B\n",
        "// uno\n::P1:: [html]<p>&iquest;Río?</p> {\n ~Tajo\n =Ebro\n ~%50%Duero#casi\n}",
        xlsx(Hoja=[["Quiz"], [], ["Question - max 120", "A", "B", "C", "Correct answer(s)"], ["¿Río?", *RIVERS, 2.0]]),
        ods(ods_row("Pregunta", *"ABC", "Respuesta") + ods_row("¿Río?", *RIVERS, "B") + ods_row(repeated=1048000)),
    ],
    ids=range(11),
)
def test_one_question_in_many_layouts(data):
    questions, found = read(data)
    assert [(each.text, each.choices, each.answers) for each in questions] == [("¿Río?", RIVERS, ("Ebro",))]
    assert [each for each in found if each.severity != "note"] == []


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("Pregunta;A;B;Respuesta\n1+1;2;3;2", "ambiguous-answer"),
        ("Pregunta;A;B;Respuesta\n¿Vocal?;b;a;a", "ambiguous-answer"),
        ("Pregunta;A;B;Respuesta\n2+2;4;5;4\n3+3;5;6;1", "ambiguous-answer"),
        ("Pregunta;A;B;Respuesta\n¿Río?;Tajo;Ebro;C", "choices"),
        ("Pregunta;A;B;Respuesta\n¿Río?;Ebro;Ebro;A", "choices"),
        ("Pregunta;A;B\n¿Río?;Tajo;Ebro", "question-columns"),
        ("¿Río?;Ebro;Geografía", "question-columns"),
        ("Pregunta,Respuesta\n¿Quién?,Jiménez, 1914", "question"),
        ("Pregunta;Respuesta\n¿Río?;#¡REF!", "question"),
        ("Pregunta;Tipo;Respuesta\n¿Te gusta?;Encuesta;Sí", "question-kind"),
        ("::a:: Une {=a -> b =c -> d}", "question-kind"),
        ("::a:: 7×8 {#56:1}", "question-kind"),
        ("Río {=Ebro ~Tajo}\nMar {=Rojo ~Azul}", "question"),
        ("¿Río?\nA. Tajo\nB. Ebro\nANSWER: C", "question"),
        ("", "question-file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "question-file"),
        (xlsx(Hoja=[["a", "b"]])[:900], "question-file"),
        (ods(ods_row("&a;", "b"), '<!DOCTYPE doc [<!ENTITY a "aaaa">]>'), "question-file"),
        (ods(ods_row("a", "b", repeated=10**12)), "limit"),
        (zipped({"xl/workbook.xml": " " * (31 << 20)}), "limit"),
        ("a;b\n" * 5001, "limit"),
    ],
    ids=range(21),
)
def test_refusals(data, code):
    assert [each.code for each in read(data)[1] if each.severity == "error"] == [code]


@pytest.mark.parametrize(
    ("header", "more", "answer"),
    [("Respuesta (número)", "", "3"), ("Respuesta (texto)", "", "2"), ("Respuesta", "¿Río?;Tajo;Ebro;2", "3")],
)
def test_the_header_or_another_row_tells_what_a_number_means(header, more, answer):
    assert read(f"Pregunta;A;B;{header}\n¿Cuál?;2;3;2\n{more}")[0][0].answers == (answer,)


@pytest.mark.parametrize(
    ("rows", "severity"),
    [("Ebro;¿Río?\n56;¿7 × 8?", "warning"), ("¿Río?;Ebro\n7 × 8;56", "note"), ("Who?;¿Quién?\nWhy?;¿Por qué?", "note")],
)
def test_pairs_that_look_backwards_get_a_warning(rows, severity):
    assert [(each.code, each.severity) for each in read(rows)[1]] == [("question-columns", severity)]


def test_a_workbook_with_a_damaged_style_is_refused_with_nothing_printed(capsys):
    parts = unzipped("q.xlsx", xlsx(Hoja=[["¿Río?", "Ebro"]]))
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b'name="Normal" xfId="0"', b'name="Normal" xfId="7"')
    assert [each.severity for each in read(zipped(parts), "q.xlsx")[1]] == ["error"]
    assert capsys.readouterr().out == ""


def test_a_mistake_names_its_sheet_row_and_column():
    (found,) = read(xlsx(Ríos=[["Tema 1"], ["Pregunta", "Respuesta"], ["¿Río?"]]), "q.xlsx")[1]
    assert (found.file, found.line, found.column) == ("q.xlsx", 3, 2)
    assert found.message.startswith('sheet "Ríos", row 3, column B: ')


def test_what_is_not_read_is_told():
    rows = [["Pregunta", "Respuesta", "Pista", "Imagen"], ["a", "b", "c", "https://example.org/a.png"], ["Capital"]]
    _, found = read(xlsx(Uno=rows, Dos=rows))
    assert [(each.code, each.severity) for each in found] == [("left-out", "note")] * 2 + [("left-out", "warning")] * 2


@pytest.mark.parametrize(
    "layout", ["Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\n", "{n}? {{=yes ~no ~maybe}}\n\n"]
)
def test_a_right_answer_that_is_always_first_is_shuffled(layout):
    row = layout if "{" in layout else "{n}?,yes,no,maybe\n"
    questions, _ = read(("" if "{" in layout else layout) + "".join(row.format(n=n) for n in range(30)))
    assert {each.choices.index("yes") for each in questions} == {0, 1, 2}
    assert {each.answers for each in questions} == {("yes",)}


def test_the_kinds_of_gift():
    text = "$CATEGORY: $course$/top/Sumas\n\n1+1\\=2 {T}\n\nDos y {=dos =2####Fácil} son 4.\n\nPar {~%50%2 ~3 ~%50%4}"
    true, short, two = read(text)[0]
    assert (true.text, true.choices, true.answers) == ("1+1=2", ("Verdadero", "Falso"), ("Verdadero",))
    assert (short.text, short.answers, short.explanation) == ("Dos y _____ son 4.", ("dos", "2"), "Fácil")
    assert (two.answers, two.topics) == (("2", "4"), ("Sumas",))


def test_rows_that_are_in_no_file():
    (question,) = questions_in(Sheet.of([["Pregunta", "Respuesta"], [" 7 × 8 ", "56"]]), Findings())
    assert (question.text, question.answers) == ("7 × 8", ("56",))


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (56.0, "General", "56"),
        (0.1 + 0.2, "General", "0,3"),
        (-2.5, "0", "-3"),
        (0.25, "0%", "25%"),
        (7, "000", "007"),
        (1234.5, '#,##0.00\\ "€"', "1.234,50 €"),
        (1.5, "# ?/?", "1 1/2"),
        (True, "General", "Verdadero"),
        (date(1978, 12, 6), "mm-dd-yy", "06/12/1978"),
        (date(1978, 12, 6), '[$-C0A]d "de" mmmm "de" yyyy;@', "6 de diciembre de 1978"),
        (time(9, 5), "h:mm", "9:05"),
        (timedelta(hours=36, minutes=30), "[h]:mm:ss", "36:30:00"),
    ],
)
def test_a_cell_reads_as_it_shows(value, pattern, text):
    assert shown(value, pattern, conventions("es")) == text


@pytest.mark.parametrize("digits", [8, 5_000])
def test_a_reference_to_no_character_is_shown_as_in_a_browser(digits):
    (question,), _ = read(f"[html]a&#{'9' * digits};b {{T}}")
    assert question.text == "a\ufffdb"


def test_a_finding_on_every_row_does_not_copy_the_file_for_each():
    text = "Pregunta;Respuesta\n¿Río?;Ebro\n" + "".join(f"Tema {number}\n" for number in range(1_000))
    read("")  # the catalogues are loaded
    tracemalloc.start()
    _, found = read(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [each.line for each in found] == list(range(3, 1_003))
    assert peak < len(found) * len(text)
