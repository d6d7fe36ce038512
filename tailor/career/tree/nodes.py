"""The tree of choices. The career holds every wording; a snapshot is the same tree with one job's choices made."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import Any, ClassVar, Literal

from tailor.language.inline import plain
from tailor.language.words import shortened
from tailor.workspace.digests import digest_of

NodeKind = Literal[
    "document",
    "identity",
    "contact",
    "section",
    "entry",
    "fact",
    "summary",
    "bullet",
    "variant",
    "skill_group",
    "skill",
    "letter",
    "part",
    "paragraph",
]
Tier = Literal["FIXED", "HYBRID", "OPEN"]

ROOT = "cv"
IDENTITY = "identity"
"""The id of the node that has the name and the headline."""
MARKS = ("pinned", "excluded", "locked")


@dataclass(frozen=True)
class Shape:
    tier: Tier
    fields: tuple[str, ...]
    """The fields of `Data` that hold the node's wording."""
    children: tuple[NodeKind, ...] = ()


SHAPES: dict[NodeKind, Shape] = {
    "document": Shape("HYBRID", (), ("identity", "section")),
    "identity": Shape("FIXED", ("name", "headline"), ("variant", "contact")),
    "contact": Shape("FIXED", ("text",)),
    "section": Shape("HYBRID", ("title",), ("summary", "entry", "fact", "bullet", "skill_group")),
    "entry": Shape("FIXED", ("title", "organization", "location", "dates"), ("bullet",)),
    "fact": Shape("FIXED", ("text",), ("bullet",)),
    "summary": Shape("OPEN", ("text",), ("variant",)),
    "bullet": Shape("HYBRID", ("text",), ("variant", "bullet")),
    "variant": Shape("HYBRID", ("text",)),
    "skill_group": Shape("HYBRID", ("title",), ("skill",)),
    "skill": Shape("HYBRID", ("text",)),
    "letter": Shape("HYBRID", (), ("part",)),
    "part": Shape("HYBRID", (), ("paragraph", "bullet")),
    "paragraph": Shape("OPEN", ("text",), ("variant",)),
}


def described(description: str, **options: Any) -> Any:
    metadata: dict[str, Any] = {key: options.pop(key) for key in ("ge", "pattern") if key in options}
    metadata["description"] = description
    return field(metadata=metadata, **options)


class StrictFields:
    # Plain dataclasses, so that a build with no file to validate never pays for importing pydantic.
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


@dataclass(frozen=True)
class Data(StrictFields):
    """Texts are inline Markdown. Which fields a node has follows from its kind."""

    text: str = ""
    name: str = ""
    headline: str = ""
    title: str = ""
    organization: str = ""
    location: str = ""
    dates: str = ""
    type: str = described("A section's or a letter part's type: experience, skills, opening and so on.", default="")
    paragraph: bool = described("Prints without a bullet mark.", default=False)
    pinned: bool = described("Always prints.", default=False)
    excluded: bool = described("Never prints.", default=False)
    locked: bool = described("An agent cannot change it without force.", default=False)


@dataclass
class Selection(StrictFields):
    active: list[str] = described("Children that are eligible (career) or print (snapshot).", default_factory=list)
    order: list[str] = described("Children that come first, in this order.", default_factory=list)
    max_count: int | None = described("At most how many children print.", default=None, ge=0)


@dataclass(frozen=True)
class CareerStamp(StrictFields):
    """What the career said of a snapshot's node when the snapshot was written. Written by tailor."""

    wording: str
    parent: str = ""
    marks: tuple[str, ...] = ()
    text: str = ""
    """For a translation, the original text. Only files of version 1 have it."""


@dataclass(frozen=True)
class Citation(StrictFields):
    """The lines that a generated paragraph of a letter cites. While it is unedited, it follows those lines."""

    wording: str
    ids: tuple[str, ...] = ()
    basis: str = ""
    """A digest of those lines."""


@dataclass(frozen=True)
class Outdated(StrictFields):
    """A wording that does not print until the person confirms or mends it."""

    text: str
    changed: tuple[str, ...]
    """The figures, names or lines that the career no longer has."""


@lru_cache(maxsize=4096)  # One reading of a career asks for each line's many times.
def _digest_of_wording(kind: NodeKind, *texts: str) -> str:
    return "w" + digest_of(kind, *texts)[:9]


@dataclass
class Node(StrictFields):
    id: str = described("Unique in the tree.", pattern=r"^[\w-]{1,80}$")
    kind: NodeKind = described("What the node is.")
    tier: Tier | None = described("Follows from the kind.", default=None)
    data: Data = field(default_factory=Data)
    selection: Selection = field(default_factory=Selection)
    source: CareerStamp | None = None
    by_agent: bool = described("An agent wrote this wording.", default=False)
    unsourced: bool = described("An agent forced in a fact that the career lacks.", default=False)
    flags: list[str] = described("What an earlier release noticed in this wording.", default_factory=list)
    untranslated: str = described("Written by tailor: a digest of the wording that awaits translation.", default="")
    confirmed: list[str] = described("Words that the person confirmed after the career changed.", default_factory=list)
    outdated: Outdated | None = None
    citation: Citation | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def shape(self) -> Shape:
        return SHAPES[self.kind]

    @property
    def is_fixed(self) -> bool:
        return self.shape.tier == "FIXED"

    @property
    def wording(self) -> dict[str, str]:
        return {name: getattr(self.data, name) for name in self.shape.fields}

    @property
    def wording_digest(self) -> str:
        return _digest_of_wording(self.kind, *[getattr(self.data, name) for name in SHAPES[self.kind].fields])

    @property
    def text(self) -> str:
        """The one field that can be reworded. For the identity, that is the headline."""
        return str(getattr(self.data, self._text_field))

    def set_text(self, text: str) -> None:
        self.set(**{self._text_field: text})

    def set(self, **fields: Any) -> None:
        self.data = replace(self.data, **fields)

    def copy_credit(self, other: "Node") -> None:
        """Take over who wrote the other's wording, and what was noted of it."""
        self.by_agent, self.unsourced, self.flags = other.by_agent, other.unsourced, other.flags

    def credit_to_person(self) -> None:
        self.by_agent, self.unsourced, self.flags = False, False, []

    @property
    def _text_field(self) -> str:
        return "headline" if self.kind == "identity" else next(iter(self.shape.fields), "text")

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(mark for mark in MARKS if getattr(self.data, mark))

    @property
    def is_withheld(self) -> bool:
        """Whether it is excluded, or is outdated and has no other wording to print."""
        return self.data.excluded or (self.outdated is not None and self.outdated.text == self.text)

    @property
    def is_generated(self) -> bool:
        return self.citation is not None and self.citation.wording == self.wording_digest

    @property
    def is_untranslated(self) -> bool:
        return bool(self.untranslated) and self.untranslated == self.wording_digest

    @property
    def words(self) -> str:
        """Its wording as plain text."""
        return plain(", ".join(filter(None, self.wording.values()))[:10_000])

    @property
    def heading(self) -> str:
        """What the lines under it are said to stand under: its title, with its employer or school."""
        return ", ".join(filter(None, (self.data.title, self.data.organization)))

    @property
    def label(self) -> str:
        """How a message names it."""
        words = self.words
        return f'{self.id} ("{shortened(words)}")' if words else self.id

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ordered(self) -> list["Node"]:
        rank = {child_id: index for index, child_id in enumerate(self.selection.order)}
        return sorted(self.children, key=lambda child: rank.get(child.id, len(rank))) if rank else self.children

    def active(self) -> list["Node"]:
        if not self.selection.active:
            return []
        active = set(self.selection.active)
        return [child for child in self.ordered() if child.id in active and not child.is_withheld]

    def variants(self) -> list["Node"]:
        """Its active variants."""
        return [child for child in self.active() if child.kind == "variant"]

    def preferred_variant(self) -> "Node | None":
        """The variant that is alone in this line's `order`. It always prints in place of the line."""
        return next((one for one in self.variants() if self.selection.order == [one.id]), None)

    def sub_bullets(self) -> list["Node"]:
        """Its active sub-bullets."""
        return [child for child in self.active() if child.kind == "bullet"] if self.kind in ("bullet", "fact") else []

    def choose_variant(self, variant_id: str | None) -> None:
        variants = {child.id for child in self.children if child.kind == "variant"}
        self.selection.active = [child_id for child_id in self.selection.active if child_id not in variants]
        if variant_id:
            self.selection.active.append(variant_id)

    def walk_active(self) -> Iterator["Node"]:
        yield self
        for child in self.active():
            yield from child.walk_active()

    def add(self, child: "Node", *, active: bool, index: int | None = None) -> None:
        self.children.insert(len(self.children) if index is None else index, child)
        self.set_active(child.id, active)

    def drop(self, child_id: str) -> None:
        self.children = [child for child in self.children if child.id != child_id]
        self.selection.order = [other for other in self.selection.order if other != child_id]
        self.set_active(child_id, False)

    def set_active(self, child_id: str, active: bool) -> None:
        if (child_id in self.selection.active) != active:
            others = [other for other in self.selection.active if other != child_id]
            self.selection.active = [*others, child_id] if active else others

    def copy(self) -> "Node":
        selection = Selection(list(self.selection.active), list(self.selection.order), self.selection.max_count)
        children = [child.copy() for child in self.children]
        return replace(self, selection=selection, flags=list(self.flags), children=children)

    def pruned(self, keeps: "Callable[[Node, Node], bool]") -> "Node":
        """A copy with only the nodes that `keeps` accepts, given each one's parent and the node."""
        children = [child.pruned(keeps) for child in self.children if keeps(self, child)]
        ids = {child.id for child in children}
        active = [one for one in self.selection.active if one in ids]
        order = [one for one in self.selection.order if one in ids]
        return replace(self, selection=Selection(active, order, self.selection.max_count), children=children)

    def without(self, ids: Container[str]) -> "Node":
        """A copy that lacks these nodes, and all under them."""
        return self.pruned(lambda parent, node: node.id not in ids)

    def rename(self, new_ids: Mapping[str, str]) -> None:
        for node in self.walk():
            node.id = new_ids.get(node.id, node.id)
            node.selection.active = [new_ids.get(child, child) for child in node.selection.active]
            node.selection.order = [new_ids.get(child, child) for child in node.selection.order]

    def as_dict(self, *, with_source: bool = False) -> dict[str, Any]:
        """Its own fields and its children's, without those that are empty."""
        selection = {key: value for key, value in vars(self.selection).items() if value or value == 0}
        fields = {
            "id": self.id,
            "kind": self.kind,
            "tier": self.shape.tier,
            "data": {key: value for key, value in vars(self.data).items() if value},
            "selection": {"active": [], **selection} if self.children or selection else None,
            "source": {k: v for k, v in vars(self.source).items() if v} if self.source and with_source else None,
            "by_agent": self.by_agent,
            "unsourced": self.unsourced,
            "flags": self.flags,
            "untranslated": self.untranslated if self.is_untranslated else "",
            "confirmed": self.confirmed,
            "outdated": {"text": self.outdated.text, "changed": list(self.outdated.changed)} if self.outdated else None,
            "citation": vars(self.citation) if self.citation and self.is_generated and with_source else None,
            "children": [child.as_dict(with_source=with_source) for child in self.children],
        }
        return {key: value for key, value in fields.items() if value}


class NodeIndex:
    """A tree's nodes and their parents, by id. It notices no change to the tree except through `add`."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.nodes = {node.id: node for node in root.walk()}
        self.parents = {child.id: node for node in self.nodes.values() for child in node.children}

    def add(self, parent: Node, node: Node, *, active: bool, index: int | None = None) -> None:
        parent.add(node, active=active, index=index)
        self.nodes[node.id], self.parents[node.id] = node, parent

    def ancestors(self, node_id: str) -> Iterator[Node]:
        while parent := self.parents.get(node_id):
            yield parent
            node_id = parent.id

    def above(self, node_id: str, kind: NodeKind) -> Node | None:
        return next((node for node in self.ancestors(node_id) if node.kind == kind), None)

    def is_active(self, node_id: str) -> bool:
        parent = self.parents.get(node_id)
        return bool(parent and node_id in parent.selection.active and not self.nodes[node_id].is_withheld)

    def activate(self, node_id: str) -> None:
        """Make the node active, and all its ancestors too."""
        for parent in self.ancestors(node_id):
            parent.set_active(node_id, True)
            node_id = parent.id


def new_id(kind: NodeKind, seed: object, taken: Container[str]) -> str:
    prefix = kind.removeprefix("skill_")
    candidates = (f"{prefix}-{digest_of(seed, attempt)[:5]}" for attempt in count())
    return next(candidate for candidate in candidates if candidate not in taken)
