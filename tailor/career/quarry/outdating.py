"""A variant or translation stops printing once its original has changed a figure or a name."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from tailor.career.corrections import Corrections
from tailor.career.quarry.additions import OverlaidTree
from tailor.career.stated_terms import lost_terms, states
from tailor.career.tree.nodes import IDENTITY, Node, NodeIndex, Outdated
from tailor.language.inline import plain
from tailor.language.words import shortened
from tailor.workspace.notices import Notice


def hold_back_outdated(
    overlaid: OverlaidTree, base: Node, originals: Mapping[str, str], corrections: Corrections, *, is_translation: bool
) -> None:
    """Mark each outdated wording. Where it had replaced a line, the line's own wording prints again."""
    index, lines = NodeIndex(overlaid.tree), NodeIndex(base).nodes
    for node in list(index.nodes.values()):
        addition = overlaid.applied.get(node.id)
        is_added = addition is not None and bool(addition.text)
        if not is_added and node.kind != "variant":
            continue
        owner_id = index.parents[node.id].id if node.kind == "variant" else node.id
        owner_words = plain(originals.get(owner_id, ""))
        changed = []
        if addition and addition.text and addition.original and addition.under in ("", owner_id):
            was, now = plain(addition.original), plain(originals.get(addition.under or node.id, owner_words))
            if owner_words:
                changed = [term.typed for term in lost_terms(was, now) if term.is_sure]
            if not changed and was != now and not (addition.under or is_translation):
                changed = [shortened(was)]  # The person's newer line wins over a rewording of the older one.
        words = plain(originals.get(node.id, "")) if node.is_untranslated else node.words
        if (orphaned := corrections.lost_original_of(node.id)) and orphaned not in node.confirmed:
            changed.append(orphaned)
        if owner_id == IDENTITY:
            retracted = _retracted_terms_in_headline(words, owner_words, corrections)
        else:
            retracted = retracted_terms_in(words, owner_id, owner_words, corrections)
        changed += [one for one in retracted if one not in node.confirmed]
        if changed:
            node.outdated = Outdated(node.text, tuple(dict.fromkeys(changed)))
            if node.id in lines and node.kind != "variant":
                line = lines[node.id]
                node.set_text(line.text)
                node.untranslated = line.untranslated
                node.credit_to_person()


def retracted_terms_in(words: str, line_id: str, line_words: str, corrections: Corrections) -> list[str]:
    """What a wording of this line holds that the line, or the rest of the career, no longer does."""
    lost = (term for term in corrections.terms_lost_by(line_id) if states(words, term) and not states(line_words, term))
    return list(dict.fromkeys([*(term.typed for term in lost), *corrections.found_in(words, vouched_by=line_words)]))


def _retracted_terms_in_headline(words: str, first_words: str, corrections: Corrections) -> list[str]:
    """Headlines share words such as `Engineer`, so only a figure that one of them has lost tells against another."""
    figures = [term for term in corrections.terms_lost_by(IDENTITY) if term.kind == "figure"]
    lost = [term.typed for term in figures if states(words, term) and not states(first_words, term)]
    others = [one for one in corrections.retracted if IDENTITY not in (one.id, one.parent) or one.kind == "contact"]
    return [*lost, *replace(corrections, retracted=others).found_in(words, vouched_by=first_words)]


def outdated_warnings(tree: Node, name: str, options: str, only: Container[str] | None = None) -> Iterator[str]:
    """Warn of each outdated wording that would otherwise print. `options` tell `tailor edit` which tree is meant."""
    for parent in tree.walk_active():
        for node in parent.children:
            would_print = node.id in parent.selection.active and not node.data.excluded
            if node.outdated and would_print and (only is None or node.id in only):
                changed = ", ".join(f'"{one}"' for one in node.outdated.changed)
                words = shortened(plain(node.outdated.text))
                yield (
                    Notice(
                        "outdated_wording",
                        f'{name}: {node.id} ("{words}") does not print, because the career no longer says {changed}. '
                        "Reword it or, if it is still true, confirm it with "
                        f"`tailor edit {node.id} --confirm{options}`.",
                        id=node.id,
                        words=words,
                        changed=list(node.outdated.changed),
                    )
                )
