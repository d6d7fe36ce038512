"""Text files as people save them: any common encoding and line end, written back the same way."""

import codecs
import re
import unicodedata
from dataclasses import dataclass, replace

from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_LINE_END = re.compile(r"\r*\n|\r")


@dataclass(frozen=True)
class SavedText:
    """A file's characters, with all that it takes to give back the same bytes."""

    raw: str
    encoding: str = "utf-8"
    bom: bytes = b""

    @property
    def text(self) -> str:
        """The characters, with line ends as `\\n`. Bytes that are not UTF-8 are read as Windows-1252."""
        text = _LINE_END.sub("\n", self.raw) if "\r" in self.raw else self.raw
        return text if text.isascii() else _STRAY_BYTE.sub(_as_windows_1252, text)

    @property
    def is_unicode(self) -> bool:
        return not _STRAY_BYTE.search(self.raw)

    @property
    def likely_encoding(self) -> str:
        return self.encoding if self.is_unicode else "cp1252"

    @property
    def raw_lines(self) -> list[str]:
        """The lines with their own ends. They match the lines of `text`, character for character."""
        return _LINE.findall(self.raw)

    @property
    def line_end(self) -> str:
        return "\r\n" if "\r\n" in self.raw else "\n"

    def with_lines_replaced(self, start: int, end: int, lines: list[str]) -> "SavedText":
        """Replace the lines from `start` to `end` with these, which get the file's line end."""
        line_end, raw = self.line_end, self.raw_lines
        above = "".join(raw[:start])
        if above and not above.endswith(("\n", "\r")):
            above += line_end
        return self.edited(above + "".join(line + line_end for line in lines) + "".join(raw[end:]))

    def with_text(self, text: str) -> "SavedText":
        """Each line that stays keeps its bytes, and a new one gets the file's line end."""
        line_end = self.line_end
        known = dict(zip(_LINE.findall(self.text), self.raw_lines, strict=True))
        return self.edited("".join(known.get(line) or line.replace("\n", line_end) for line in _LINE.findall(text)))

    def edited(self, raw: str) -> "SavedText":
        """Windows-1252 that gains a letter beyond ASCII becomes UTF-8 throughout, and not half of each."""
        if _mixes_encodings(raw) and not _mixes_encodings(self.raw):
            raw = _STRAY_BYTE.sub(_as_windows_1252, raw)
        return replace(self, raw=raw)

    @property
    def data(self) -> bytes:
        return self.bom + self.raw.encode(self.encoding, "surrogateescape")

    def encode(self, raw: str) -> bytes:
        return self.edited(raw).data


def decode(data: bytes, name: str) -> SavedText:
    bom, encoding = next(((bom, enc) for bom, enc in _BOMS if data.startswith(bom)), (b"", _guess_encoding(data)))
    try:
        raw = data[len(bom) :].decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError:
        raise invalid(
            Notice(
                "not_a_text_file",
                f"{name} is damaged: it is not valid {encoding.upper()} text. Save it as UTF-8.",
                name=name,
            )
        ) from None
    if "\0" in raw.rstrip("\0"):
        raise invalid(
            Notice("not_a_text_file", f"{name} is not a text file. Save it as plain text, in UTF-8.", name=name)
        )
    return SavedText(raw, encoding, bom)


def tidy(text: str) -> str:
    """Give one spelling to what looks the same: compose accents, and drop end-of-file and byte-order marks."""
    text = text.rstrip("\0\x1a")
    return text if text.isascii() else unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def _mixes_encodings(raw: str) -> bool:
    return bool(_STRAY_BYTE.search(raw)) and not _STRAY_BYTE.sub("", raw).isascii()


def _guess_encoding(data: bytes) -> str:
    head = data[:400]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[0::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return "utf-8"


def _as_windows_1252(match: re.Match[str]) -> str:
    return bytes([ord(match[0]) - 0xDC00]).decode("cp1252", "replace")
