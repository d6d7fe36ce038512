import pytest

from cvs import HEAD, REST, pdf
from models import ask
from support import MASTER, PERSON, Folder

# Only a bullet names the employer of the first role.
CV = f"""{HEAD}= Experience
*Senior Engineer* #h(1fr) 2021 – 2024
- Helped lead the move to Kubernetes, for Northwind.

*Analyst*, Contoso #h(1fr) 2018 – 2021
- Wrote SQL reports for the finance team.
- Kept the minutes.
- Ran the raffle.
- Trained the Director of Fabrikam.
{REST}"""
ROLE = "experience.senior_engineer-2021"


@pytest.fixture
def read(folder):
    (folder / MASTER).unlink()
    folder.ok("init_workspace", cv_path=folder.write("cv.pdf", pdf(CV)))
    return folder


def first_part(folder):
    return folder.ok("get_cv_reading")["parts"][0]


def test_doubts_come_first_and_go_once_their_entry_is_mended(read):
    assert first_part(read)["doubts"] == ["no employer was found for `Senior Engineer`"]
    assert "• Kept the minutes." in read.ok("get_cv_reading")["pages"][0]
    assert not read.ok("apply_overrides", values={f"{ROLE}.organization": "Northwind"})["proposed"]
    assert "### Senior Engineer | Northwind |" in read.read(MASTER)
    assert (first_part(read)["kind"], first_part(read)["doubts"]) == ("head", [])


@pytest.mark.parametrize(
    "values",
    [
        {"organization": "Globex"},
        {"organization": "North"},
        {"organization": "Fabrikam"},
        {"title": "Director"},
        {"organization": "Contoso"},
        {"start": "2014"},
        {"bullets": ["lead the move to Kubernetes, for Northwind."]},
        {"bullets": ["Ran the raffle."]},
    ],
)
def test_an_agents_mend_waits_unless_it_stands_whole_in_that_entrys_place(read, values):
    before = read.read(MASTER)
    assert read.ok("apply_overrides", values={f"{ROLE}.{name}": one for name, one in values.items()})["proposed"]
    assert read.read(MASTER) == before


def test_no_mend_brings_back_what_the_person_corrected_or_deleted(read):
    person, role = Folder(read.root, "", actor=PERSON), "experience.contoso-2018"
    kept = ["Wrote SQL reports for the finance team."]
    person.ok("apply_overrides", values={f"{role}.title": "Intern", f"{role}.bullets": kept})
    assert read.ok("apply_overrides", values={f"{role}.title": "Analyst"})["proposed"]
    assert read.ok("apply_overrides", values={f"{role}.bullets": [*kept, "Ran the raffle."]})["proposed"]


def test_a_model_mends_only_with_the_words_of_the_entrys_lines(read, model):
    mends = [
        {"path": f"{ROLE}.organization", "value": "Northwind"},
        {"path": f"{ROLE}.title", "value": "Staff Engineer"},
    ]
    model({"mends": mends})
    assert ask(read, "mend_cv")["summary"] == f"Mended {ROLE}.organization."
    assert "### Senior Engineer | Northwind |" in read.read(MASTER)
