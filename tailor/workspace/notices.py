"""What a warning or an error says, in a form that each face can word for its own user."""

from typing import TYPE_CHECKING, Any, Self

NoticeField = str | int | float | bool | list[str] | None


class Notice(str):
    """As text it is the sentence for a shell or an agent. The dashboard words it from its code and fields instead."""

    code: str
    fields: dict[str, NoticeField]

    def __new__(cls, code: str, message: str, /, **fields: NoticeField) -> Self:
        notice = super().__new__(cls, message)
        notice.code, notice.fields = code, fields
        return notice

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.code, str(self)


if TYPE_CHECKING:
    StoredNotice = str
else:
    StoredNotice = Notice
    """For a field that msgspec stores. Any text may be put there, and each is read back by `decode_notice`."""


def as_notice(message: str, /, **fields: NoticeField) -> Notice:
    """The message with these fields too, unless it has its own by those names. A plain text has an empty code."""
    return reworded(message, message, **fields)


def reworded(original: str, message: str, /, **fields: NoticeField) -> Notice:
    """Another sentence with the original's code and fields, as when a file's name is put before it."""
    code, own = (original.code, original.fields) if isinstance(original, Notice) else ("", {})
    return Notice(code, message, **fields | own)


def as_coded(message: str) -> dict[str, Any]:
    """The JSON form. It is also msgspec's `enc_hook`."""
    if not isinstance(message, str):
        raise TypeError(f"{type(message).__name__} is no notice")
    notice = as_notice(message)
    return {"code": notice.code, "fields": notice.fields, "message": str(message)}


def from_coded(value: str | dict[str, Any]) -> str:
    if isinstance(value, str):
        return value
    return Notice(value["code"], value["message"], **value["fields"]) if value["code"] else str(value["message"])


def decode_notice(shape: type, value: Any) -> Notice:
    """msgspec's `dec_hook`. It takes a plain text too."""
    try:
        return as_notice(from_coded(value))
    except KeyError as error:
        raise ValueError(f"A notice needs {error}") from None
