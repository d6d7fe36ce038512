"""The reference pages that are written from the code: `python scripts/write_reference.py`."""

import json
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from tailor.career.quarry.file import QuarryFile
from tailor.career.tree.snapshot_file import TreeFile
from tailor.operations.registry import GROUPS, OPERATIONS
from tailor.operations.tool_sets import DEFAULT_TOOLS
from tailor.workspace.design import Design
from tailor.workspace.settings import Settings
from tailor.workspace.validating import type_adapter

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
_GENERATED = "<!-- Written by `python scripts/write_reference.py`. Change the code, not this page. -->"
_OPERATIONS_INTRO = """\
Each operation is an MCP tool of the same name, and `tailor call NAME JSON` in a shell. Requests are strict: an unknown
field or a wrong type is a `VALIDATION_ERROR`. An optional field may be null. Paths are relative to the workspace, or
absolute.

A job's id, as a number or as text, works wherever its `tracker_path` does, also in lists and items. So does `job_db_id`
in place of that field. A reply to `dry_run` also has `dry_run_result`, a sentence that says whether it passed.

A request that fails whole gives `{"error": {"code", "message", "retryable"}}`, and `tailor call` exits 2. In a batch,
an item fails alone.

| Code | Meaning |
|---|---|
| `VALIDATION_ERROR` | The request or a file is wrong, or placeholders remain |
| `FILE_NOT_FOUND`, `TEMPLATE_NOT_FOUND` | A file is missing or cannot be read |
| `COMPILE_ERROR` | The engine is missing, refused, failed or timed out, or its PDF does not read back |
| `FETCH_ERROR` | A job board cannot be reached, or its answer cannot be read |
| `MODEL_ERROR` | Every model provider failed |
| `ACCESS_DENIED` | Over HTTP: a wrong token, `Host` or `Origin` |
| `CONFLICT` | Someone else changed the same thing first |
| `INTERNAL_ERROR` | A file cannot be written, or the unexpected; `TAILOR_DEBUG=1` logs the traceback |"""


def pages() -> dict[str, str]:
    texts = {"operations.md": _operations(), "settings.md": _settings()}
    written = {name: "\n\n".join([_GENERATED, *blocks]) + "\n" for name, blocks in texts.items()}
    return {**written, "tree.schema.json": _json_schema(TreeFile), "quarry.schema.json": _json_schema(QuarryFile)}


def _json_schema(shape: type) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **type_adapter(shape).json_schema()}
    return json.dumps(schema, indent=1) + "\n"


def _settings() -> Iterator[str]:
    yield "# Settings"
    yield "`tailor.toml`, in the workspace's root, is optional. Keep no secrets in it."
    defaults = {f: "" if f.default in (None, Design()) else f"`{json.dumps(f.default)}`" for f in fields(Settings)}
    rows = [f"| `{f.name}` | {default} | {f.metadata['description']} |" for f, default in defaults.items()]
    yield "\n".join(["| Name | Default | Meaning |", "|---|---|---|", *rows])
    yield "## Design"
    yield "Under `[design]`, these override the values of the same names in [the theme](templates.md#themes)."
    rows = [f"| `{f.name}` | {f.metadata['description']} |" for f in fields(Design)]
    yield "\n".join(["| Name | Meaning |", "|---|---|", *rows])


def _operations() -> Iterator[str]:
    yield from ("# Operations", _OPERATIONS_INTRO)
    shapes: dict[str, Any] = {}
    listed = {
        group: [f"[{one.name}](#{one.name})" + " ✓" * (one.name in DEFAULT_TOOLS) for one in members]
        for group, members in GROUPS.items()
    }
    yield "\n".join(
        [
            "| Group | Operations; ✓ marks the default tools |",
            "|---|---|",
            *(f"| `{group}` | {', '.join(names)} |" for group, names in listed.items()),
        ]
    )
    for operation in OPERATIONS.values():
        yield from (f"## {operation.name}", operation.description)
        for label, model in (("Request", operation.request), ("Reply", operation.reply)):
            schema = model.model_json_schema()
            shapes |= schema.get("$defs", {})
            yield _table(label, schema, mark_optional=label == "Request")
    yield "## Shapes"
    for name, schema in sorted(shapes.items()):
        yield from (f"### {name}", _table("Field", schema, mark_optional=False))


def _table(label: str, schema: dict[str, Any], *, mark_optional: bool) -> str:
    rows = [
        f"| `{name}{'?' if mark_optional and name not in schema.get('required', []) else ''}` | {_type(field)} | "
        f"{' '.join(field.get('description', '').split())} |"
        for name, field in schema.get("properties", {}).items()
    ]
    return "\n".join([f"| {label} | Type | Meaning |", "|---|---|---|", *rows]) if rows else f"{label}: no fields."


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rsplit("/", 1)[1]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {_type(schema['items'])}" + (f", at most {schema['maxItems']}" if "maxItems" in schema else "")
    return str(schema.get("type", "any"))


if __name__ == "__main__":
    for page, text in pages().items():
        (FOLDER / page).write_text(text, encoding="utf-8", newline="\n")
