import re

import pypdfium2
import pytest

from support import CONTEXT, MASTER, PDF, PERSON, SKELETON, TRACKER, Trees, latex, long_resume, note, pdf_pages

POSTING = "Requirements:\n- k8s and Postgres\n- Rust\n\nNice to have:\n- Kafka"


@pytest.fixture
def long(any_folder):
    any_folder.write(MASTER, long_resume())
    any_folder.write(TRACKER, note(description=POSTING))
    return any_folder


def lowest_text(path, page=0):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        text = document[page].get_textpage()
        return min(text.get_rect(index)[1] for index in range(text.count_rects()))


def test_what_the_job_wants_reaches_one_full_page_with_every_job_in_order(long):
    result = long.build()
    assert (result["pages"], result["warnings"]) == (1, [])
    assert re.search("Lead.*Ran Kafka.*Developer.*Ran Kubernetes.*Intern.*Ran PostgreSQL.*BSc", long.text())
    assert lowest_text(long / PDF) < 38 + 14
    assert "Rust" not in long.text()


@pytest.mark.parametrize("where", ["tracker", "workspace"])
def test_the_page_limit_can_be_raised(long, where):
    long.write(MASTER, long_resume(40).replace("with care", "with very great care, as ever"))
    long.build()
    if where == "tracker":
        long.write(TRACKER, note(description=POSTING, max_pages=2))
    else:
        long.configure("max_pages = 2")
    assert long.build()["pages"] == 2
    assert lowest_text(long / PDF, 1) < 38 + 90


def test_each_job_gets_its_own_resume_and_the_same_one_every_time(folder):
    folder.write(MASTER, long_resume(30).replace("Tidied Contoso shelf 29", "Reconciled payroll"))
    other = folder.write("trackers/b.md", note("Beta", job_id=2, description="You will reconcile our payroll."))
    results = folder.call("build_all")["results"]
    assert ["payroll" in folder.text(result["resume_pdf_path"]) for result in results] == [False, True]
    source = folder.bytes(results[1]["resume_tex_path"])
    folder.run("doit", "clean")
    folder.run("doit", "tailor", "--tracker", other)
    assert folder.bytes(results[1]["resume_tex_path"]) == source


def test_another_requirement_goes_before_a_repeated_one_and_required_before_nice(folder, quarry):
    tools = ["Docker", "Python", "Python 3", "Python scripts", "Terraform"]
    folder.write(MASTER, "# Ada\n## Experience\n### Dev | Firm | 2020\n" + "".join(f"- Used {t}.\n" for t in tools))
    folder.write(TRACKER, note(description="Must have:\n- Python\n- Terraform\nNice to have:\n- Docker"))
    for most, wanted in ((2, "Python Terraform"), (3, "Docker Python Terraform")):
        quarry.call("set_selection", id=quarry.id("Dev"), max_count=most, force=True)
        folder.build()
        assert " ".join(sorted(re.findall(r"Used (\w+)", folder.text()))) == wanted


@pytest.mark.parametrize(
    ("heading", "posting", "bullet"),
    [
        ("Experience", "You must be able to restore harpsichords.", "Restored a harpsichord for the museum."),
        ("Berufserfahrung", "Ihr Profil:\n- Sie haben Erfahrung mit Lohnpfändungen", "Bearbeitete die Pfändungen."),
        ("Expériences", "Vous assurez la pose des perfusions et des pansements.", "Réalisé les pansements du service."),
        ("Experience", "You will improve staff retention.", "Cut turnover on the ward."),
    ],
)
def test_it_serves_other_fields_and_languages(folder, heading, posting, bullet):
    filler = {"Berufserfahrung": "Räumte das Regal und die Kiste", "Expériences": "Rangé les rayons de la cave"}
    lines = "".join(f"- {filler.get(heading, 'Tidied the shelf')} {n}.\n" for n in range(70))
    folder.write(MASTER, f"# Ada\n## {heading}\n### Aa | Bb | 2020\n{lines}- {bullet}\n")
    folder.write(TRACKER, note(description=posting))
    assert folder.build()["pages"] == 1
    assert bullet in folder.text()


def test_a_workspace_extends_the_vocabulary(folder):
    folder.write(MASTER, long_resume(30).replace("Contoso shelf 29", "a zorb"))
    folder.write(TRACKER, note(description="You know FrobKit."))
    folder.build()
    assert "zorb" not in folder.text()
    folder.write("data/skills.toml", '[tools]\nFrobKit = ["zorb"]')
    folder.build()
    assert "zorb" in folder.text()
    folder.write("data/skills.toml", '[tools]\nFrobKit = "zorb"')
    assert "data/skills.toml, line 2" in folder.fail("VALIDATION_ERROR")["error"]


def test_marks_in_the_master_resume_pin_exclude_and_offer_variants(folder):
    master = long_resume(30).replace("Fabrikam shelf 29", "the attic <!-- pin -->")
    master = master.replace("Kafka for Northwind.", "Kafka for Northwind. %% exclude %%")
    folder.write(MASTER, master.replace("for Contoso.", "for Contoso.\n  - Ran clusters with Helm. <!-- variant -->"))
    folder.write(TRACKER, note(description="You know Kafka, Helm and Kubernetes."))
    folder.build()
    assert [words in folder.text() for words in ("attic", "Ran Kafka", "Helm", "Ran Kubernetes")] == [
        True,
        False,
        True,
        False,
    ]


def test_facts_that_alone_overflow_are_built_with_a_warning(any_folder):
    roles = "".join(f"### Temp | Firm {year} | {year}\n- Filed.\n" for year in range(2025, 1965, -1))
    any_folder.write(MASTER, f"# Ada\n## Experience\n{roles}")
    result = any_folder.build()
    assert (result["pages"], any_folder.text().count("Temp,")) == (2, 60)
    assert ["facts and pinned lines alone" in warning for warning in result["warnings"]] == [True]


def test_jobs_are_put_in_date_order_and_a_maximum_drops_the_oldest(folder, quarry):
    folder.write(
        MASTER,
        "# Ada\n## Experience\n### Mid | Bb | 2018\n### Last | Cc | 2022\n### First | Aa | 2011\n### Third | Dd | 2020",
    )
    quarry.call("set_selection", id="experience", max_count=3)
    folder.build()
    assert re.findall(r"(\w+),", folder.text()) == ["Last", "Third", "Mid"]


def test_a_hand_edited_source_is_never_refitted(long):
    long.build()
    long.edit_source("A long story. " * 60)
    edited = long.bytes(long.source)
    result = long.build()
    assert (result["pages"], long.bytes(long.source)) == (2, edited)
    assert ["never refitted" in warning for warning in result["warnings"]] == [True]


@pytest.mark.tex
def test_a_built_in_theme_takes_one_compile_for_each_job_and_ones_own_a_bounded_search(tex_folder):
    command, calls = tex_folder.counting_pdflatex()
    tex_folder.write(MASTER, long_resume())
    paths = [tex_folder.write(f"trackers/{n}.md", note(job_id=n, description=f"shelf {n} Kafka")) for n in range(2, 6)]
    tex_folder.tailor(*paths, pdflatex_cmd=command)
    assert len(calls()) == 3 + len(paths)
    body = "{% for role in experience %}\\section*{{{ role.title }}}"
    body += "{% for b in role.bullets %}{{ b }}\n\n{% endfor %}{% endfor %}"
    tex_folder.write(f"{SKELETON}.j2", latex(body))
    assert tex_folder.build(pdflatex_cmd=command)["pages"] == 1
    assert len(calls()) <= 3 + len(paths) + 12
    assert 5 < tex_folder.text().count("Tidied") < 15


def test_the_explanation_says_what_was_kept_cut_and_lacking(folder):
    folder.write(MASTER, long_resume())
    folder.write(TRACKER, note(description=POSTING))
    folder.build()
    explained = folder.call("explain_tailoring", tracker_path=TRACKER)
    assert [(gap["name"], gap["level"]) for gap in explained["gaps"]] == [("Rust", "required")]
    assert {line["text"]: line["reason"] for line in explained["kept"]}[
        "Ran Kubernetes for Contoso."
    ] == "answers Kubernetes"
    assert explained["cut"]
    page = pdf_pages(folder / PDF)[0]
    assert all(line["text"] in page for line in explained["kept"])
    assert not any(line["text"] in page for line in explained["cut"])
    for text in (folder.read(CONTEXT), folder.run("tailor", "explain", TRACKER).stdout):
        assert all(words in text for words in ("answers Kubernetes", "answers no requirement", "Rust (required)"))


def test_a_wish_is_no_skill_and_a_plain_template_has_gaps_but_no_snapshot(folder):
    folder.write(MASTER, folder.read(MASTER) + "## Goals\nLearn Rust.")
    folder.write(TRACKER, note(description="You know Rust."))
    folder.build(resume_template_path=folder.write("mine.typ", "Words"))
    assert "- Rust (duty)" in folder.read(CONTEXT)
    assert "plain template" in folder.call("get_tree", tracker_path=TRACKER)["error"]["message"]
    assert not list(folder.root.rglob("snapshot.yaml"))


def test_a_megabyte_in_a_bullet_lands_and_is_cut(folder):
    folder.actor = PERSON
    Trees(folder).reword("Redis", "word " * 200_000)
    assert folder.build()["pages"] == 1
    assert "too long" in folder.read(CONTEXT)


class TestReadBack:
    @pytest.mark.tex
    @pytest.mark.parametrize(
        ("name", "engine"), [("Łucja Żak", "pdflatex"), ("Олена Приклад", "typst"), ("Rūta Ștefan", "typst")]
    )
    def test_a_name_that_pdflatex_cannot_set_gets_typst_unless_an_engine_was_asked_for(self, tex_folder, name, engine):
        tex_folder.replace(MASTER, "Ada Example", name)
        if engine == "typst":
            assert "U+0" in tex_folder.fail("COMPILE_ERROR")["error"]
        (tex_folder / "tailor.toml").unlink()
        assert tex_folder.build()["engine"] == engine
        assert name in tex_folder.text()

    def test_an_overflowing_header_is_reported(self, any_folder):
        any_folder.replace(MASTER, "Toronto, Canada", " | ".join(f"example.com/profile/{n}" for n in range(6)))
        assert ["header overflows" in warning for warning in any_folder.build()["warnings"]] == [True]

    def test_a_fallback_font_is_reported(self, folder):
        folder.replace(MASTER, "Ada Example", "林小雨")
        assert ["fallback font NotoSansSC" in warning for warning in folder.build()["warnings"]] == [True]

    def test_a_generated_source_that_loses_a_bullet_fails(self, folder):
        template = "{{ name }} #hide[{{ experience[0].bullets[0] }}]"
        assert (
            "does not read back"
            in folder.fail("COMPILE_ERROR", resume_template_path=folder.write("t.typ.j2", template))["error"]
        )

    def test_a_hand_written_source_is_only_warned(self, any_folder):
        any_folder.build()
        any_folder.replace(any_folder.source, "Ada Example", "Somebody")
        assert ["Ada Example cannot be read back" in warning for warning in any_folder.build()["warnings"]] == [True]

    @pytest.mark.tex
    def test_accents_that_come_apart_are_warned_of(self, tex_folder):
        tex_folder.write(SKELETON, latex("Müller"))
        assert sum("fontenc" in warning for warning in tex_folder.build()["warnings"]) == 1
