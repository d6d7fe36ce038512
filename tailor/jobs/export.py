"""Jobs as a spreadsheet. A stranger's text is never a formula in it."""

import csv
import io
from collections.abc import Sequence
from typing import Any

Rows = Sequence[Sequence[Any]]

_LONGEST_CELL = 32_767
_NARROWEST, _WIDEST = 14, 40


def as_csv(headings: Sequence[str], rows: Rows) -> bytes:
    """The file begins with a byte-order mark, so that Excel reads it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escape_formula, row) for row in (headings, *rows))
    return text.getvalue().encode("utf-8-sig", "replace")


def _escape_formula(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_xlsx(headings: Sequence[str], rows: Rows) -> bytes:
    import xlsxwriter

    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file := io.BytesIO(), options) as book:
        sheet, bold = book.add_worksheet("Jobs"), book.add_format({"bold": True})
        for index, heading in enumerate(headings):
            sheet.write_string(0, index, heading, bold)
            longest = max((len(str(row[index])) for row in rows), default=0)
            sheet.set_column(index, index, min(max(longest + 2, len(heading) + 4, _NARROWEST), _WIDEST))
        for number, row in enumerate(rows, start=1):
            for index, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, index, cell[:_LONGEST_CELL])
                elif cell is not None:
                    sheet.write(number, index, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(headings) - 1)
    return file.getvalue()
