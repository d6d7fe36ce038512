"""After any sequence of edits, nothing corrected, deleted or hidden prints, and a clean build gives the same.

Each fact holds a number of its own. Whether that may print is told from the master resume's text, by this file alone.
"""

import os
import random
import re
import shutil
from dataclasses import replace
from itertools import count

import pytest

from cvs import HEAD, pdf
from support import AGENT, MASTER, PERSON, nodes, note

FACT = re.compile(r"(?<![-\d])(?<!-[a-f])7\d{3}")  # An id such as `bullet-a7902` is none.
DEEDS = ["Shipped {} crates with Redis", "Tuned {} queries in SQL", "Answered {} calls", "Wrote {} Python scripts"]
JOBS = ["trackers/acme.md", "trackers/beta.md"]
SEEDS = range(int(os.environ.get("TAILOR_TEST_SEEDS", "3")))
STEPS = 24


def allowed_by(master):
    facts, hidden_below = set(), None
    for line in master.partition("## Private")[0].split("\n"):
        depth = len(line) - len(line.lstrip("#")) or 9 + len(line) - len(line.lstrip())
        if not line or (hidden_below and depth > hidden_below):
            continue
        comments = " ".join(re.findall(r"<!--.*?-->", line))
        only = re.findall(r"exclude only: \D*(\d+)", comments)
        hidden_below = depth if re.search(r"exclude(?! only)", comments) else None
        if not hidden_below:
            facts |= set(FACT.findall(re.sub(r"<!--.*?-->|%%.*?%%", "", line))) - set(only)
    return facts


def ask_for_copies(folder):
    folder.ok("generate_cover_letter", tracker_path=JOBS[0])
    folder.ok("export_document", tracker_path=JOBS[1], file_type="txt")


class Person:
    """Does one thing at random at a time. An operation may refuse, but must not fail."""

    def __init__(self, folder, seed):
        self.folder, self.random, self._numbers = folder, random.Random(seed), count(7000)
        roles = [self.role(2020 - 3 * number) for number in range(3)]
        skills = f"## Skills\n- Tools: {self.name('Tool')}, {self.name('Tool')}, Redis\n"
        self.first_roles = "".join(roles)
        folder.write(
            MASTER, f"# Ada Example\nada@example.com\n\n## Experience\n{self.first_roles}{skills}\n## Private\n"
        )
        for number, tracker in enumerate(JOBS, start=1):
            folder.write(tracker, note(f"Employer {number}", job_id=number))
        ask_for_copies(folder)

    def name(self, stem):
        return f"{stem}{next(self._numbers)}"

    def deed(self):
        return self.random.choice(DEEDS).format(next(self._numbers)) + "."

    def role(self, year):
        return f"### Clerk | {self.name('Firm')} | {year} – {year + 2}\n- {self.deed()}\n- {self.deed()}\n\n"

    def corrected(self, text):
        return FACT.sub(lambda _: str(next(self._numbers)), text, count=1)

    def do(self, operation, actor=PERSON, **request):
        reply = replace(self.folder, actor=actor).call(operation, **request)
        assert reply.get("error", {}).get("code") in (None, "VALIDATION_ERROR", "CONFLICT"), reply
        return reply

    def pick(self, *kinds, **which):
        """A node with a fact in it, and its parent."""
        tree = self.folder.ok("get_tree", **which)["tree"]
        pairs = [(node, parent) for parent in nodes(tree) for node in parent.get("children", [])]
        fitting = [pair for pair in pairs if pair[0]["kind"] in kinds and FACT.search(str(pair[0]["data"]))]
        return self.random.choice(fitting) if fitting else (None, None)

    def edit_the_master(self):
        lines = self.folder.read(MASTER).split("\n")
        places = [at for at, line in enumerate(lines[: lines.index("## Private")]) if FACT.search(line)]
        at = self.random.choice(places)
        line = lines[at]
        choices = [[self.corrected(line)], [f"{line} <!-- exclude: why -->"], [re.sub(r" ?<!--.*?-->", "", line)]]
        choices += [[f"{line} %% really {next(self._numbers)} %%"]]
        if line.startswith("- ") and "Tools" not in line:
            choices += [[], [line, f"  - {self.deed()}"], [line, f"- {self.deed()}"], [self.corrected(line)]]
        if "only" in line:
            choices = choices[2:]
        lines[at : at + 1] = chosen = self.random.choice(choices)
        self.folder.write(MASTER, "\n".join(lines) + ("" if chosen else f"{line}\n"))

    def edit_the_career(self):
        node, parent = self.pick("bullet", "entry", "skill")
        field = "organization" if node["kind"] == "entry" else "text"
        way = self.random.choice(["correct", "correct", "delete", "excluded", "pinned", "move", "add", "tick"])
        if way == "correct":
            self.do("update_node", id=node["id"], data={field: self.corrected(node["data"][field])})
        elif way == "delete" and len(parent["children"]) > 1:
            self.do("delete_node", id=node["id"])
        elif way in ("excluded", "pinned"):
            self.do("update_node", id=node["id"], data={way: not node["data"].get(way)})
        elif way == "move":
            self.do("move_node", id=node["id"], index=0)
        elif way == "add" and node["kind"] == "entry":
            self.do("create_node", parent_id=node["id"], kind="bullet", data={"text": self.deed()}, active=True)
        else:
            self.toggle(node, parent)

    def toggle(self, node, parent, **which):
        is_on = node["id"] in parent["selection"]["active"]
        self.do("set_selection", id=parent["id"], **{"remove" if is_on else "add": [node["id"]]}, **which)

    def have_an_agent_reword(self):
        node, _ = self.pick("bullet")
        if node:
            reply = self.do("update_node", AGENT, id=node["id"], data={"text": f"Also {node['data']['text'].lower()}"})
            self.do("update_node", AGENT, id=reply.get("id", "none"), data={"pinned": True})

    def edit_a_snapshot(self):
        which = {"tracker_path": self.random.choice(JOBS)}
        node, parent = self.pick("bullet", **which)
        way = self.random.choice(["reword", "promote", "pin", "tick"])
        if not node or node["data"].get("excluded"):
            return
        if way == "pin":
            self.do("update_node", id=node["id"], data={"pinned": True}, **which)
        elif way == "tick":
            self.toggle(node, parent, **which)
        else:
            self.do("update_node", id=node["id"], data={"text": f"Indeed: {node['data']['text']}"}, **which)
        if way == "promote" and (variant := self.do("promote_variant", id=node["id"], **which).get("id")):
            self.do("update_node", id=variant, data={"pinned": True})
        if way == "reword" and self.random.random() < 0.5:
            fact = FACT.search(node["data"]["text"])[0]
            self.folder.write(MASTER, self.folder.read(MASTER).replace(fact, self.corrected(fact)))

    def edit_the_letter(self):
        request = {"parent_id": "letter-body", "kind": "paragraph", "data": {"text": "I keep bees."}, "active": True}
        self.do("create_node", tracker_path=JOBS[0], document="cover_letter", **request)

    def translate(self):
        node, _ = self.pick("bullet")
        if node:
            text = f"Dabei {FACT.search(node['data']['text'])[0]} Stück erledigt."
            self.do("translate", language="de", translations=[{"id": node["id"], "text": text}])
            self.do("set_job_fields", tracker_path=JOBS[1], custom={"document_language": "de"})

    def merge_a_cv(self):
        """It says what the career said at first, and has one role more."""
        roles = self.first_roles + self.role(self.random.randrange(1990, 2008))
        jobs = re.sub(r"### (.*) \| (.*) \| (.*)", r"*\1*, \2 #h(1fr) \3", roles)
        reply = self.do("build_profile", cv_path=self.folder.write("in/cv.pdf", pdf(f"{HEAD}= Experience\n{jobs}")))
        assert "error" not in reply, reply

    def edit_a_tracker(self):
        tracker, asked = self.random.choice(JOBS), self.random.choice(["SQL", "calls", "crates and Redis"])
        self.folder.write(tracker, re.sub("We need .*", f"We need {asked}.", self.folder.read(tracker)))

    def change_the_template(self):
        self.do("set_look", theme=self.random.choice(self.folder.ok("get_look")["themes"]))

    def change_the_settings(self):
        self.folder.configure(f"max_pages = {self.random.choice([1, 2])}")

    def undo(self):
        self.do("undo", force=True)

    def act(self):
        often = [self.edit_the_master, self.edit_the_career, self.edit_a_snapshot]
        others = [self.have_an_agent_reword, self.edit_the_letter, self.translate, self.merge_a_cv, self.undo]
        others += [self.edit_a_tracker, self.change_the_template, self.change_the_settings]
        self.random.choice([*often * 4, *others, self.undo])()


def outputs_of(folder):
    """After a build: the text of each document, source, copy and context, and of the export."""
    reply = folder.ok("build_all")
    assert reply["failed_count"] == 0, reply
    texts = {"export": str(folder.ok("export_json_resume")["resume"])}
    for name in folder.files():
        if (
            name.startswith("data/applications/")
            and "/backups/" not in name
            and name.endswith((".pdf", ".typ", ".txt", ".md"))
        ):
            texts[name] = folder.text(name) if name.endswith(".pdf") else folder.read(name)
    return texts


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_was_taken_back_prints_and_a_clean_build_gives_the_same(folder, seed):
    person = Person(folder, seed)
    for step in range(1, STEPS + 1):
        person.act()
        if step == STEPS or person.random.random() < 0.3:
            outputs, allowed = outputs_of(folder), allowed_by(folder.read(MASTER))
            leaks = {name: facts for name, text in outputs.items() if (facts := set(FACT.findall(text)) - allowed)}
            assert (leaks, len(outputs) >= 9) == ({}, True), f"step {step}"
    clean = replace(folder, root=shutil.copytree(folder.root, folder.root.with_name("clean")))
    assert clean.run("doit", "clean").returncode == 0
    shutil.rmtree(clean / ".tailor")
    assert not list(clean.root.glob("data/applications/*/resume/resume.pdf"))
    ask_for_copies(clean)
    assert outputs_of(clean) == outputs
