"""What a warning or an error says, in a form that each face can word for its own user."""

from typing import Any, Self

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


def as_coded(message: str) -> dict[str, Any]:
    """The JSON form. A plain text has an empty code."""
    code, fields = (message.code, message.fields) if isinstance(message, Notice) else ("", {})
    return {"code": code, "fields": fields, "message": str(message)}


def from_coded(value: str | dict[str, Any]) -> str:
    if isinstance(value, str):
        return value
    return Notice(value["code"], value["message"], **value["fields"]) if value["code"] else str(value["message"])
