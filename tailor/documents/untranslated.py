"""Finds the printed lines that are not yet in their document's language."""

from tailor.career.tree.nodes import Node
from tailor.documents.resume import printed_wording
from tailor.language.locale import locale_of
from tailor.workspace.notices import Notice

_MOST_NAMED = 5


def untranslated(snapshot: Node) -> list[Node]:
    printed = (printed_wording(node) for node in snapshot.walk_active() if node.kind != "variant")
    return [node for node in printed if node.is_untranslated]


def untranslated_warning(snapshot: Node, name: str, original: str, language: str) -> list[str]:
    if not (nodes := untranslated(snapshot)):
        return []
    count = "1 text is" if len(nodes) == 1 else f"{len(nodes)} texts are"
    labels = ", ".join(node.label for node in nodes[:_MOST_NAMED])
    more = f" and {len(nodes) - _MOST_NAMED} more" if len(nodes) > _MOST_NAMED else ""
    return [
        Notice(
            "untranslated",
            f"{name}: {count} untranslated, and still in {locale_of(original)['name']}: {labels}{more}. An agent can "
            f"`translate` them; to do it yourself, run `tailor translate {language}`.",
            count=len(nodes),
            original=original,
            wanted=language,
        )
    ]
