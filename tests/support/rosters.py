import io
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.playing import ROOT

CASES = ROOT / "tests/fixtures/rosters"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return out.getvalue()


def ods(rows, repeat=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    empty = row(1_000_000, '<table:table-cell table:number-columns-repeated="1024"/>')
    table = "".join(row(repeat, "".join(map(cell, cells))) for cells in rows) + empty
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f'<office:spreadsheet><table:table table:name="A">{table}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def two_sheets():
    with ZipFile(io.BytesIO(ods([["Name"], ["Old Hand"]]))) as file:
        parts = {name: file.read(name).decode() for name in file.namelist()}
    cell = '<table:table-cell {} office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    merged = cell('table:number-columns-spanned="2"', "Name") + "<table:covered-table-cell/>" + cell("", "Club")
    rows = [merged, *("".join(cell("", word) for word in row.split()) for row in ("Ana Ruiz N", "Bo Chen S"))]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    second = f'</table:table><table:table table:name="Today">{table}</table:table>'
    return zipped(parts | {"content.xml": parts["content.xml"].replace("</table:table>", second)})
