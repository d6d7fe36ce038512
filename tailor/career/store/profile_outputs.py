"""The files that are written from a profile: its CV's raw text, the generated profile and the final one."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from tailor.career.facts import facts_of, sources_of
from tailor.career.merge.reports import review_questions
from tailor.career.model import Profile
from tailor.career.store.profile_files import AS_PRINTED_VERSION, AsPrinted, ProfileFiles
from tailor.workspace import writes
from tailor.workspace.digests import digest, text_digest
from tailor.workspace.folder import MAX_FILE_BYTES
from tailor.workspace.notices import Notice
from tailor.workspace.storage.stored_files import encode_record
from tailor.workspace.yaml_text import as_yaml

VERSION = 1
_GENERATED = "Made from your CV and Markdown. Builds write it anew: put corrections in the override file."
_FINAL = "Your final profile. Builds write it anew: put corrections in the override file."


@dataclass
class WrittenOutputs:
    changed: bool = False
    warnings: list[str] = field(default_factory=list)


def write_outputs(files: ProfileFiles, paths: Iterable[str], now: datetime) -> WrittenOutputs:
    """Write those of `paths` that differ from what the inputs give. One that was edited is backed up first."""
    workspace, home, merged, written = files.workspace, files.home, files.merged, WrittenOutputs()
    # An open review makes no final files, and changes only those of a profile with a master resume.
    writes_final = not merged.open_conflicts or (merged.has_master and files.has_final)
    for path in paths:
        if path in (home.final, home.as_printed) and not writes_final:
            continue
        target, new = workspace.root / path, _content(files, path)
        old = workspace.read_if_there(target, limit=MAX_FILE_BYTES)
        if old == new:
            continue
        if old is not None and path.endswith(".yaml") and _was_edited(old):
            folder = workspace.root / home.folder / "backups"
            backup = workspace.name(writes.back_up(workspace, folder, os.path.basename(path), old, now))
            advice = f"Put corrections in {home.overrides}."
            written.warnings.append(
                Notice(
                    "generated_file_replaced",
                    f"{path} was edited, and is written anew; your version is {backup}. {advice}",
                )
            )
        if new is None:
            writes.remove(workspace, target, expect=digest(old or b""))
        else:
            writes.write(workspace, target, new)
        written.changed = True
    return written


def _content(files: ProfileFiles, path: str) -> bytes | None:
    """None for a file that should not exist."""
    home, merged = files.home, files.merged
    if path == home.raw_text:
        return merged.reading.text.encode("utf-8", "replace") if merged.reading else None
    if path == home.generated:
        questions = [question.model_dump() for question in review_questions(merged)]
        return _yaml_file(merged.generated, _GENERATED, review_required=questions)
    if path == home.final:
        return _yaml_file(merged.profile, _FINAL)
    return encode_record(AsPrinted(AS_PRINTED_VERSION, merged.profile))


def _yaml_file(profile: Profile, heading: str, **leading_fields: object) -> bytes:
    content = {"version": VERSION, **leading_fields, **facts_of(profile).model_dump(), "doubts": profile.warnings}
    content["sources"] = {path: str(at) for path, at in sources_of(profile).items()}
    body = f"# {heading}\n{as_yaml(content)}".encode()
    return _checksum_line(body) + b"\n" + body


def _was_edited(data: bytes) -> bool:
    first_line, _, body = data.partition(b"\n")
    return first_line.strip() != _checksum_line(body)


def _checksum_line(body: bytes) -> bytes:
    return f"# checksum {text_digest(body)[:12]}".encode()
