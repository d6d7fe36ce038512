"""Random changes: where they touch different things, any one can be taken back as if it had never been made."""

import random
import re

import pytest
import tomlkit
import yaml

from tailor.career.markdown.private import shown_markdown
from tailor.operations.history.bursts import as_one_edit
from tailor.operations.history.formats import format_of
from tailor.operations.history.reverting import revert
from tailor.workspace.journal.changes import Edit

TRIALS = 120
KEYS = [f"k{number}" for number in range(6)]


def yaml_of(values, rng):
    """The same values in any layout. A comment belongs to a group, so every version has it."""
    lines = ["# At the top", "version: 1"]
    for group in ("first", "second"):
        lines.append(f"# About {group}")
        if own := {key: values[group, key] for key in KEYS if (group, key) in values}:
            style = rng.choice([True, False, None])
            dumped = yaml.safe_dump(own, default_flow_style=style, sort_keys=False, width=999, allow_unicode=True)
            lines += [f"{group}:", *(f"  {line}" for line in dumped.splitlines())]
    return "\n".join(lines) + "\n"


def toml_of(values, rng):
    groups = {group: {key: one for (of, key), one in values.items() if of == group} for group in ("first", "second")}
    return "# At the top\n" + tomlkit.dumps({"version": 1} | {name: own for name, own in groups.items() if own})


def any_value(rng):
    word = f"w{rng.randrange(10**9)}"
    return rng.choice([word, f"{word}, é: [x]", f"{word}\nmore", rng.randrange(10**9), [word, rng.randrange(10**9)]])


def with_values(values, changes):
    return {place: value for place, value in (values | dict(changes)).items() if value is not None}


def undone(path, before, made, now):
    reverted = revert(Edit(path, before.encode(), made.encode()), now.encode(), format_of(path, ()))
    return None if reverted.clashes else reverted.content.decode()


@pytest.mark.parametrize(
    ("path", "written", "read"),
    [("data/profiles/overrides/a.yaml", yaml_of, yaml.safe_load), ("tailor.toml", toml_of, tomlkit.loads)],
)
def test_keys_are_undone_one_by_one_with_their_types_and_comments(path, written, read):
    for rng in map(random.Random, range(TRIALS)):
        places = rng.sample([(group, key) for group in ("first", "second") for key in KEYS], 12)
        start = {place: any_value(rng) for place in places if rng.random() < 0.4}
        changes = [(place, None if place in start and rng.random() < 0.4 else any_value(rng)) for place in places[:5]]
        own, later = changes[: rng.randint(1, 2)], changes[2:]
        before, made, now = (written(with_values(start, some), rng) for some in ([], own, own + later))
        result = undone(path, before, made, now)
        assert result and read(result) == read(written(with_values(start, later), rng)), (before, made, now)
        assert re.findall("# A.*", result) == re.findall("# A.*", now)
        place, value = own[0]
        again = written(with_values(start, [*own, *later, (place, f"not {value}")]), rng)
        assert undone(path, before, made, again) is None


def changed_words(words, rng, places):
    """At each place a word is replaced, removed, or followed by another."""
    ways = (
        lambda word: [f"new{rng.randrange(10**6)}"],
        lambda word: [],
        lambda word: [word, f"x{rng.randrange(10**6)}"],
    )
    return {at: rng.choice(ways)(words[at]) for at in places}


def test_words_are_undone_one_by_one():
    for rng in map(random.Random, range(3 * TRIALS)):
        words = [f"{rng.choice(['the', 'a', 'team', 'ran'])}{at}{rng.choice(['', '', ',', '.'])}" for at in range(14)]
        places = rng.sample(range(0, 14, 2), 4)
        own, later = changed_words(words, rng, places[:2]), changed_words(words, rng, places[2:])
        before, made, now, wanted = (
            " ".join(new for at, word in enumerate(words) for new in some.get(at, [word])) + "\n"
            for some in ({}, own, own | later, later)
        )
        assert undone("data/notes.md", before, made, now) == wanted, (before, made, now)


def test_whatever_is_changed_later_an_undo_keeps_its_words_and_invents_none():
    taken_back = 0
    for rng in map(random.Random, range(3 * TRIALS)):
        versions = [[f"w{at}" for at in range(6)]]
        for _ in range(3):
            changes = changed_words(versions[-1], rng, rng.sample(range(len(versions[-1])), 2)[: rng.randint(1, 2)])
            versions.append([new for at, word in enumerate(versions[-1]) for new in changes.get(at, [word])])
        before, made, _, now = versions
        if result := undone("data/notes.md", *(" ".join(words) + "\n" for words in (before, made, now))):
            taken_back += 1
            wanted = (set(now) - (set(made) - set(before))) | (set(before) - set(made))
            assert sorted(result.split()) == sorted(wanted), versions
    assert taken_back > TRIALS


def test_a_bullet_stays_under_its_own_role_whatever_is_added_and_deleted():
    def changed(roles, rng):
        roles, name = {role: list(bullets) for role, bullets in roles.items()}, f"n{rng.randrange(10**6)}"
        role, way = rng.choice(list(roles)), rng.randrange(4)
        if way == 0:
            pairs = list(roles.items())
            pairs.insert(rng.randint(0, len(pairs)), (name, []))
            return dict(pairs)
        if way == 1:
            del roles[role]
        elif way == 2 and roles[role]:
            roles[role].remove(rng.choice(roles[role]))
        else:
            roles[role].insert(rng.randint(0, len(roles[role])), f"{role}_{name}")
        return roles

    def markdown(roles):
        blocks = ("".join([f"### {role}\n", *(f"- {one}\n" for one in bullets)]) for role, bullets in roles.items())
        return "## Experience\n" + "\n".join(blocks)

    taken_back = 0
    for rng in map(random.Random, range(3 * TRIALS)):
        before = {f"r{role}": [f"r{role}_b{number}" for number in range(2)] for role in range(4)}
        made = changed(before, rng)
        texts = list(map(markdown, (before, made, changed(changed(made, rng), rng))))
        if result := undone("data/templates/full_resume.md", *texts):
            taken_back += 1
            old, new, now, kept = (set(filter(None, text.split("\n"))) for text in (*texts, result))
            assert kept == (now - (new - old)) | (old - new), texts
            for role, *bullets in map(str.split, result.replace("- ", "").split("### ")[1:]):
                assert all(bullet.startswith(f"{role}_") for bullet in bullets), texts
    assert taken_back > 2 * TRIALS


def test_only_the_undo_of_a_hiding_makes_words_print_that_were_hidden():
    def changed(lines, rng):
        lines, at, word = list(lines), rng.randrange(len(lines)), f"w{rng.randrange(10**6)}"
        words, is_hidden = lines[at]
        way = rng.choice(["hide", "hide", "first word", "last word", "rewrite", "add", "delete", "move"])
        lines[at : at + 1] = {
            "hide": [(words, not is_hidden)],
            "first word": [([word, *words[1:]], is_hidden)],
            "last word": [([*words[:-1], word], is_hidden)],
            "rewrite": [([f"{word}{letter}" for letter in "abcd"], is_hidden)],
            "add": [lines[at], ([f"{word}{letter}" for letter in "abcd"], rng.random() < 0.5)],
        }.get(way, [])
        if way == "move":
            lines.insert(rng.randint(0, len(lines)), (words, is_hidden))
        return lines or [([word], False)], way

    def markdown(lines):
        bullets = (f"- {' '.join(words)}{' <!-- exclude -->' * is_hidden}\n" for words, is_hidden in lines)
        return "# Ada\n## Experience\n### Cook | Inn | 2020\n" + "".join(bullets)

    def printing(text):
        return set(re.findall(r"w\d\w*", shown_markdown(text, "")))

    taken_back = 0
    for rng in map(random.Random, range(3 * TRIALS)):
        start = [([f"w{number}{letter}" for letter in "abcd"], rng.random() < 0.5) for number in range(2)]
        after, way = changed(start, rng)
        before, made, now = map(markdown, (start, after, changed(changed(after, rng)[0], rng)[0]))
        if result := undone("data/templates/full_resume.md", before, made, now):
            taken_back += 1
            newly_printing = printing(result) - printing(now)
            if way == "hide":
                freed = next(words for words, is_hidden in start if (words, is_hidden) not in after)
                others = {word for words, _ in start for word in words} - set(freed)
                assert not newly_printing & others, (before, made, now)
            else:
                assert newly_printing <= printing(before) - printing(made), (before, made, now)
    assert taken_back > TRIALS


@pytest.mark.parametrize("between", [" ", ""])
def test_of_two_sentences_typed_at_one_place_in_any_turns_each_comes_out_alone(between):
    sentences = ["Call Sam on Monday about it.", "Ask all about it all.", "They said the team is small."]
    for rng in map(random.Random, range(TRIALS)):
        first, second = rng.sample(sentences, 2)
        whole, typed, steps, text = (f" {first}", between + second), [0, 0], [], b"My thought.\n"
        while typed != list(map(len, whole)):
            who = rng.randrange(2)
            typed[who] = min(typed[who] + rng.randint(1, 4), len(whole[who]))
            old, text = text, f"My thought.{whole[0][: typed[0]]}{whole[1][: typed[1]]}".strip().encode() + b"\n"
            steps.append((who, Edit("data/notes.md", old, text)))
        for who in (0, 1):
            runs = (*(edit for typist, edit in steps if typist == who), Edit("data/notes.md", text, text))
            left = as_one_edit(runs, (), is_typing=True).old.decode().removeprefix("My thought.")
            assert left.strip(" \n") == whole[1 - who].strip(), steps
