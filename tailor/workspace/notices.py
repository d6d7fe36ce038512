"""What a warning or an error says, in a form that each face can word for its own user."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Self

NoticeField = str | int | float | bool | Sequence[str] | None
"""A text among them may be a notice itself, such as the cause of an error."""

CODED = "coded"
"""The context in which pydantic dumps each notice as an object."""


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


def code_of(message: str) -> str:
    """A plain text has an empty code."""
    return message.code if isinstance(message, Notice) else ""


def as_notice(message: str, /, **fields: NoticeField) -> Notice:
    """The message with these fields too, unless it has its own by those names."""
    return reworded(message, message, **fields)


def reworded(original: str, message: str, /, **fields: NoticeField) -> Notice:
    """Another sentence with the original's code and fields, as when a file's name is put before it."""
    return Notice(code_of(original), message, **fields | (original.fields if isinstance(original, Notice) else {}))


def joined(messages: Sequence[str]) -> str:
    """One text of several, each of which keeps its code."""
    if len(parts := [as_notice(message) for message in messages if message]) < 2:
        return parts[0] if parts else ""
    return Notice("several", " ".join(parts), parts=parts)


def in_plain_words(message: str) -> Notice:
    """For a text that a page can show as it is, such as a person's own. One that has a code keeps it."""
    return as_notice(message) if code_of(message) else Notice("plain_words", message)


def as_coded(message: str) -> dict[str, Any]:
    """The JSON form. It is also an `enc_hook` for msgspec."""
    if not isinstance(message, str):
        raise TypeError(f"{type(message).__name__} is no notice")
    fields = _convert_inner(as_notice(message).fields, Notice, as_coded)
    return {"code": code_of(message), "fields": fields, "message": str(message)}


def from_coded(value: str | dict[str, Any]) -> str:
    """A text that was stored with no code stays a plain one."""
    if isinstance(value, str):
        return value
    return Notice(value["code"], value["message"], **_convert_inner(value["fields"], dict, from_coded))


def encode_notice(message: str) -> str | dict[str, Any]:
    """msgspec's `enc_hook` for what is stored. A plain text that was read is written back as it was."""
    coded = as_coded(message)
    return coded if coded["code"] else str(message)


def decode_notice(shape: type, value: Any) -> Any:
    """msgspec's `dec_hook`. It is also called for a field whose type is `object`."""
    if shape is object:
        return value
    try:
        return as_notice(from_coded(value))
    except (KeyError, AttributeError):
        raise ValueError("Expected a notice") from None


def _convert_inner(fields: dict[str, Any], kind: type, convert: Callable[[Any], Any]) -> dict[str, Any]:
    def converted(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(converted, value))
        return convert(value) if isinstance(value, kind) else value

    return {name: converted(value) for name, value in fields.items()}


class _ForPydantic:
    """In JSON a notice is its sentence, unless the caller asked for codes."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema  # A build with nothing to do never loads pydantic.

        def dump(message: str, info: core_schema.SerializationInfo[Any]) -> Any:
            return as_coded(message) if info.context == CODED else str(message)

        serializer = core_schema.plain_serializer_function_ser_schema(dump, info_arg=True)
        return core_schema.no_info_plain_validator_function(from_coded, serialization=serializer)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        generator = getattr(handler, "generate_json_schema", None)
        return dict(getattr(generator, "notice_schema", {"type": "string"}))


if TYPE_CHECKING:
    NoticeText = str
else:
    NoticeText = Annotated[Notice, _ForPydantic()]
    """For a field of a reply or a stored record. It takes any text, and keeps a notice's code and fields."""
