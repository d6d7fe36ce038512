"""Seeded sequences of changes. doit must run all that a clean build would do otherwise, and `status` must say so."""

import os
import random
import re
import shutil
from dataclasses import replace

import pytest

from support import APP, CONTEXT, MASTER, PARAGRAPHS, PDF, SNAPSHOT, TRACKER, note

SEEDS = range(int(os.environ.get("TAILOR_TEST_SEEDS", "2")))
STEPS = 14
OWN_TEMPLATE = "data/templates/resume_skeleton.typ.j2"


class Changes:
    def __init__(self, folder, seed):
        self.folder, self.random, self.fields = folder, random.Random(seed), {"cover_letter": "true"}
        self.settings = {}
        folder.write(TRACKER, note(**self.fields))

    def make_one(self):
        change = self.random.choice([getattr(self, name) for name in dir(self) if name.startswith("change_")])
        change()
        return change.__name__

    def number(self):
        return self.random.randrange(10, 99)

    def edit(self, name, pattern, new):
        if (self.folder / name).exists():
            self.folder.write(name, re.sub(pattern, new, self.folder.read(name), count=1))

    def set_field(self, **choices):
        name = self.random.choice(list(choices))
        self.fields[name] = self.random.choice(choices[name])
        self.folder.write(TRACKER, note(**self.fields))

    def change_a_fact(self):
        self.edit(MASTER, r"\d\d%", f"{self.number()}%")

    def change_a_private_comment(self):
        self.edit(MASTER, r"(<!--.*-->\n)?\Z", f"<!-- note {self.number()} -->\n")

    def change_the_posting(self):
        self.set_field(description=["We need SQL.", "We need Kubernetes and Go."], position=["Engineer", "Analyst"])

    def change_an_option(self):
        self.set_field(
            max_pages=[1, 2],
            format=[None, "germany"],
            hiring_manager=[None, "Kim Lee"],
            why=[None, "i like it"],
            document_language=[None, "de"],
        )

    def change_what_no_build_reads(self):
        self.set_field(status=["Reviewed", "Resume Written"], next_action=[None, "Call"])

    def change_the_status(self):
        self.set_field(status=["Reviewed", "Reviewed", "Applied"])

    def change_a_setting(self):
        name, values = self.random.choice(
            [("theme", ['"classic"', '"modern"']), ("paper", ['"a4"', '"letter"']), ("workers", [1, 2])]
        )
        self.settings[name] = self.random.choice(values)
        self.folder.configure(*(f"{name} = {value}" for name, value in self.settings.items()))

    def change_the_template(self):
        if self.random.random() < 0.3:
            (self.folder / OWN_TEMPLATE).unlink(missing_ok=True)
        else:
            self.folder.write("data/templates/part.j2", f"Part {self.random.randrange(2)}")
            self.folder.write(OWN_TEMPLATE, '{{ name }} {{ all_text }} {% include "part.j2" %} #include "read.typ"')
            self.folder.write("data/templates/read.typ", f"Read {self.random.randrange(2)}")

    def change_the_paragraphs(self):
        self.folder.write(PARAGRAPHS, f"I have kept bees in {self.random.choice(['Lyon', 'Kiel'])}.")

    def change_the_skills(self):
        self.folder.write("data/skills.toml", f'[tools]\nRedis = ["{self.random.choice(["SQL", "Go cache"])}"]')

    def change_the_source(self):
        self.edit(self.folder.source, r"\Z", f"\nBy hand {self.number()}")

    def change_the_snapshot(self):
        self.edit(SNAPSHOT, r"Wrote SQL reports.*", f"Wrote SQL reports {self.random.choice(['weekly', 'daily'])}.")

    def change_what_exists(self):
        (self.folder / self.random.choice([PDF, CONTEXT, SNAPSHOT, self.folder.source])).unlink(missing_ok=True)


def outputs_of(folder):
    names = [name for name in folder.files() if name.startswith(APP) and "/backups/" not in name]
    return {
        name: folder.text(name) if name.endswith(".pdf") else folder.read(name)
        for name in names
        if not name.endswith(".json")
    }


def states_of(folder):
    reply = folder.ok("get_build_status")
    return [(one["state"], one["reasons"]) for one in (*reply["results"], *reply["documents"])]


def is_up_to_date(folder):
    return all(state == "up_to_date" for state, _ in states_of(folder))


@pytest.mark.parametrize("seed", SEEDS)
def test_doit_misses_no_change_and_is_idle_after_a_build(folder, seed):
    changes, made = Changes(folder, seed), []
    folder.ok("build_all")
    for _ in range(STEPS):
        made.append(changes.make_one())
        before, seemed_current = outputs_of(folder), is_up_to_date(folder)
        forgetful = replace(folder, root=folder.root.with_name(f"without state {len(made)}"))
        shutil.copytree(folder.root, forgetful.root, ignore=shutil.ignore_patterns(".tailor"))
        assert folder.ok("build_all")["failed_count"] == forgetful.ok("build_all")["failed_count"] == 0, made
        assert outputs_of(folder) == outputs_of(forgetful), made
        assert not seemed_current or outputs_of(folder) == before, made
        assert is_up_to_date(folder), (made, states_of(folder))
        assert folder.ok("build_all")["results"][0]["up_to_date"], made


def test_what_no_build_reads_leaves_every_document_current(folder):
    changes = Changes(folder, 0)
    folder.ok("build_all")
    for change in [changes.change_what_no_build_reads] * 4 + [lambda: folder.configure("workers = 2")]:
        change()
        assert is_up_to_date(folder)
        assert folder.ok("build_all")["results"][0]["up_to_date"]
