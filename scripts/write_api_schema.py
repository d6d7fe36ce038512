"""Write one JSON Schema of all requests and replies. The dashboard's TypeScript types are generated from it."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from tailor.operations.registry import OPERATIONS


class ForTypeScript(GenerateJsonSchema):
    notice_schema = {"tsType": 'import("../notices/notice").Notice'}  # noqa: RUF012

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Each title would become a type of its own."""
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """In a reply, a field that has a default is there too."""
        return self.mode == "serialization" or super().field_is_required(field, total)


def schema_of_operations() -> dict[str, Any]:
    models: list[tuple[Any, JsonSchemaMode]] = []
    for operation in OPERATIONS.values():
        models += [(operation.request, "validation"), (operation.reply, "serialization")]
    references, definitions = models_json_schema(models, schema_generator=ForTypeScript)
    operations = {
        name: _object(
            {"request": references[one.request, "validation"], "reply": references[one.reply, "serialization"]}
        )
        for name, one in OPERATIONS.items()
    }
    return {"title": "Operations", **_object(operations), **definitions}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(schema_of_operations()), encoding="utf-8")
