"""An Excel file's first sheet as CSV, with what its cells show and link to."""

import csv
import io
import re
import warnings
import zipfile
from datetime import datetime
from typing import Any

from tailor.workspace.errors import invalid, size_in_words
from tailor.workspace.notices import Notice

_MOST_UNPACKED = 100 << 20
_MOST_COLUMNS = 200


def first_sheet_as_csv(data: bytes, name: str, most_rows: int) -> bytes:
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        with warnings.catch_warnings(action="ignore"):  # They are of formatting that it does not keep.
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True) if unpacked <= _MOST_UNPACKED else None
    except Exception:  # A damaged file raises whatever its zip or XML reader does.
        raise invalid(
            Notice("table_unreadable", f"{name} is no spreadsheet that can be read. Save it as CSV.", name=name)
        ) from None
    if not book or not book.worksheets:
        raise invalid(
            Notice(
                "table_unreadable",
                f"{name} has no sheet, or is past the limit of {size_in_words(_MOST_UNPACKED)} when unpacked.",
                name=name,
            )
        )
    sheet, text = book.worksheets[0], io.StringIO()
    rows = sheet.iter_rows(max_row=min(sheet.max_row, most_rows), max_col=min(sheet.max_column, _MOST_COLUMNS))
    csv.writer(text).writerows(map(_shown, row) for row in rows)
    return text.getvalue().encode()


def _shown(cell: Any) -> str:
    """A cell with a link is written as a Markdown link."""
    if isinstance(cell.value, datetime):
        return cell.value.date().isoformat()
    text = "" if cell.value is None else str(cell.value)
    if isinstance(cell.value, int | float) and (sign := re.search(r"[£€₹]|(?<!\[)\$", cell.number_format)):
        return sign[0] + text
    address = cell.hyperlink.target if cell.hyperlink else ""
    return f"[{text}]({address})" if address and address.startswith("http") else text
