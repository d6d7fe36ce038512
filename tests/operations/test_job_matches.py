import pytest

from support import MASTER, MASTER_TEXT, PERSON, TRACKER, note


def report(folder, description=None, **fields):
    if description:
        folder.write(TRACKER, note(description=description, **fields))
    return folder.ok("analyze_job_match", job_db_id=1)["report"]


def parts(one):
    return {part["name"]: part for part in one["components"]}


def test_only_a_skills_own_name_matches(folder):
    folder.replace(MASTER, "Python, Go, SQL", "Go, Java, C++")
    one = report(folder, "You build go-to-market tools in JavaScript and C++.")
    assert (one["matched_skills"], "JavaScript" in one["missing_skills"]) == (["C++"], True)


def test_each_requirement_shows_both_sides(folder):
    one = report(folder, "## Requirements\n- You know Redis well.\n- At least one of Rust, Python, Scala")
    redis = next(item for item in one["evidence"] if item["requirement"] == "Redis")
    assert (redis["quote"], "hot paths to Redis" in redis["profile"]) == ("You know Redis well.", True)
    assert (one["score"], one["missing_skills"]) == (100, [])


@pytest.mark.parametrize(
    ("level", "wanted", "state"), [("B1", "Fluent", "partly"), ("B1", "Spoken", "met"), ("C1", "Fluent", "met")]
)
def test_a_middling_level_meets_fluency_only_in_part(folder, level, wanted, state):
    folder.write(MASTER, f"{MASTER_TEXT}\n## Languages\n- German: {level}\n")
    one = report(folder, sentence := f"{wanted} German is required.")
    (hard,) = (
        item for item in one["evidence"] if item["quote"] == sentence and item["component"] == "hard_requirements"
    )
    assert (hard["state"], one["blockers"]) == (state, [])


def test_plain_words_that_may_be_no_skill_are_not_called_missing(folder):
    one = report(folder, "You have experience with Redis, ZorbDB and an orchestrator.")
    assert (one["matched_skills"], one["missing_skills"]) == (["Redis"], ["ZorbDB"])


def test_what_the_posting_is_silent_on_does_not_count(folder):
    one = report(folder)
    assert [part["weight"] for part in one["components"]] == [40, 25, 15, 10, 10]
    assert (one["score"], one["confidence"], parts(one)["domain"]["status"]) == (100, 1, "UNKNOWN")
    one = report(folder, "It is a nice place.")
    assert (one["score"], one["outcome"]) == (None, "INSUFFICIENT_EVIDENCE")


def test_years_come_from_the_dates_and_overlaps_count_once(folder):
    folder.write(MASTER, MASTER_TEXT.replace("2018 – 2021", "2018-04 – 2024-01").replace("Analyst", "Engineer"))
    one = report(folder, "You have 16+ years of experience.")
    assert (one["evidence"][0]["state"], one["evidence"][0]["share"]) == ("partly", 0.5)


@pytest.mark.parametrize(
    ("sentence", "preferences", "kinds"),
    [
        ("We are not in a position to sponsor right now.", {"visa_need": True}, ["visa"]),
        ("We are not in a position to sponsor right now.", {"visa_need": False}, []),
        ("We are not in a position to sponsor right now.", {}, []),
        ("Fluent German is required.", {}, ["language"]),
        ("Fluent French is required.", {}, []),
        ("You must hold an active RN license.", {}, ["licence"]),
        ("An active Secret clearance is required.", {}, ["clearance"]),
        ("You must live in the United Kingdom.", {}, ["place"]),
        ("You must live in Canada.", {}, []),
        ("This is not a remote role.", {"remote": "only"}, ["place"]),
    ],
)
def test_a_blocker_quotes_its_sentence(folder, sentence, preferences, kinds):
    folder.write(MASTER, f"{MASTER_TEXT}\n## Languages\n- French (fluent)\n- German (basic)\n")
    folder.ok("set_preferences", preferences={"roles": ["Engineer"], **preferences})
    one = report(folder, f"We need Python. {sentence}")
    assert [(blocker["kind"], blocker["quote"]) for blocker in one["blockers"]] == [(kind, sentence) for kind in kinds]
    assert (one["outcome"] == "BLOCKED") is bool(kinds)


NURSE = """\
# Jo Example
## Experience
### Registered Nurse | Elm Clinic | 2021-04 – present
- Worked with the nurse practitioner on discharge plans in Spring 2022.
### Barista | Oak Cafe | 2011 – 2020
- Made coffee.
## Certifications
- RN license, Oregon
- BLS, ACLS (expired 2022)
- CCRN (in progress)
"""


@pytest.mark.parametrize(
    ("sentence", "states"),
    [
        ("An active Nurse Practitioner license is required.", {"missing"}),
        ("You need ACLS and CCRN.", {"missing"}),
        ("You need BLS.", {"met"}),
        ("A current Oregon RN license is required.", {"met"}),
        ("A current California RN license is required.", {"partly"}),
        ("You know Java and Spring.", {"missing"}),
    ],
)
def test_only_what_is_held_counts(folder, sentence, states):
    folder.write(MASTER, NURSE)
    evidence = report(folder, sentence)["evidence"]
    assert {one["state"] for one in evidence if one["component"] in ("technical", "hard_requirements")} == states


def test_years_in_another_trade_do_not_count(folder):
    folder.write(MASTER, NURSE)
    one = report(folder, "You have 10 years of nursing experience.", position="Ward Nurse")
    years = one["evidence"][0]
    assert (years["state"], years["profile"]) == ("unknown", "at least 5 years in related roles, of 14.1")


def test_a_report_is_repeatable_and_never_changes(folder):
    first = report(folder)
    folder.now = folder.now.replace(day=9)
    folder.ok("add_job_note", job_db_id=1, text="Called them.")
    assert folder.ok("analyze_job_match", tracker_path=TRACKER)["report"] == first
    folder.replace(MASTER, " to Redis", "")
    second = report(folder)
    assert second["missing_skills"] == ["Redis"]
    assert folder.ok("get_match_report", report_id=first["report_id"])["report"] == first
    listed = folder.ok("list_match_reports", job_db_id=1)["reports"]
    assert [one["report_id"] for one in listed] == [second["report_id"], first["report_id"]]


def test_one_job_that_cannot_be_matched_stops_no_other(folder):
    folder.write("trackers/b.md", note(job_id=2, profile="nobody"))
    reports = {one["job_db_id"]: one for one in folder.ok("analyze_all_job_matches")["reports"]}
    assert (reports[1]["score"], "nobody" in reports[2]["problem"]) == (100, True)


DEFECT = {"fact": "structured_evidence_missing"}


@pytest.mark.parametrize(
    ("review", "reasons"),
    [
        ({"score": 86, "components": {"technical": 24.1}, "evidence": [DEFECT, {"fact": "Redis"}]}, None),
        ({"score": 85}, ["OVERALL_DELTA"]),
        ({"outcome": "WEAK_MATCH"}, ["OUTCOME_MISMATCH"]),
        ({"has_blockers": True}, ["BLOCKER_MISMATCH"]),
        ({"components": {"technical": 24}}, ["COMPONENT_DELTA"]),
        ({"evidence": [{**DEFECT, "outcome_changing": True}]}, ["EVIDENCE_DEFECT"]),
    ],
)
def test_when_a_review_disagrees(folder, review, reasons):
    one = report(folder)
    agreeing = {key: one[key] for key in ("report_id", "score", "outcome")} | {"summary": "review_consistent"}
    reply = folder.ok("submit_match_review", **agreeing | review)
    assert (reply["disagreement"] or {}).get("reasons") == reasons
    assert folder.ok("get_match_review", review_id=reply["review"]["review_id"]) == reply
    assert report(folder) == one


def test_a_disagreement_is_raised_once_and_settled(folder):
    review = {
        "report_id": report(folder)["report_id"],
        "score": 9,
        "outcome": "WEAK_MATCH",
        "summary": "score_adjustment",
    }
    for reviewer in ("a", "a", "b"):
        folder.ok("submit_match_review", **review, reviewer=reviewer)
    assert len(folder.ok("list_match_reviews")["reviews"]) == 2
    (one,) = folder.ok("list_match_disagreements")["disagreements"]
    key = {"disagreement_id": one["disagreement_id"]}
    assert folder.ok("acknowledge_match_disagreement", **key)["disagreement"]["status"] == "ACKNOWLEDGED"
    assert folder.ok("link_match_disagreement", **key, issue_id="T-7")["disagreement"]["status"] == "LINKED"
    assert "evidence[0]" in folder.refused("submit_match_review", **review, evidence=[{"fact": "I made this up"}])


def score(folder, **request):
    return folder.ok("evaluate_job", job_db_id=1, **request)


def test_a_new_weight_only_adds_up_again(folder, monkeypatch):
    folder.write(TRACKER, note(team="large"))
    folder.ok("set_score_criterion", id="team", weight=5, choices={"small": 1, "large": 0})
    assert folder.ok("list_jobs", sort="score")["jobs"][0]["score"] == 50
    monkeypatch.setattr("tailor.operations.matching.matcher.match_of", None)
    folder.ok("set_score_criterion", id="team", weight=15)
    assert folder.ok("list_jobs", sort="score")["jobs"][0]["score"] == 25


def test_a_knockout_needs_a_known_value(folder):
    folder.ok("set_preferences", preferences={"pay_floor": {"amount": 60000, "currency": "EUR"}})
    folder.ok("set_score_criterion", id="pay", knockout=True)
    assert (score(folder)["score"], score(folder)["knockouts"]) == (100, [])
    folder.write(TRACKER, note(salary="4,000 EUR per month"))
    assert (score(folder)["score"], score(folder)["knockouts"]) == (0, ["pay"])
    folder.write(TRACKER, note(salary="4,000 GBP per month"))
    assert score(folder)["knockouts"] == []


def test_an_agent_keeps_a_persons_evaluation(folder):
    folder.ok("set_score_criterion", id="kind_people", weight=5)
    agent, folder.actor = folder.actor, PERSON
    assert score(folder, evaluations=[{"criterion": "kind_people", "value": False, "reason": "a: b"}])["score"] == 50
    folder.actor = agent
    reply = score(folder, evaluations=[{"criterion": "kind_people", "value": True}])
    assert (reply["score"], reply["kept_fields"]) == (50, ["evaluations.kind_people"])
    bad = [{"criterion": "kind_people", "value": "purple"}]
    assert "true or false" in folder.refused("evaluate_job", job_db_id=1, evaluations=bad)


def test_a_commute_is_a_labelled_estimate_and_needs_a_home(folder):
    folder.write(TRACKER, note(location="Potsdam, Germany"))
    assert folder.ok("get_job", job_db_id=1)["commute"] is None
    folder.ok("set_preferences", preferences={"home": "Torstraße 1, 10119 Berlin"})
    commute = folder.ok("get_job", job_db_id=1)["commute"]
    assert 25 < commute["km"] < 45
    assert "estimate" in commute["basis"]


def test_the_board_keeps_its_comments_and_names_a_bad_line(folder):
    folder.write("data/board.yaml", "# Mine\ncriteria:\n  dogs:  # a must\n    weight: 2\n")
    folder.ok("set_score_criterion", id="cats", weight=1)
    assert folder.read("data/board.yaml").startswith("# Mine\ncriteria:\n  dogs:  # a must\n")
    folder.replace("data/board.yaml", "weight: 2", "weight: heavy")
    assert "data/board.yaml, line 4" in folder.refused("get_board")


def test_a_short_commute_earns_no_score_while_nothing_that_the_job_asks_is_known(folder):
    folder.ok("set_preferences", preferences={"home": "Berlin, Germany"})
    folder.write(TRACKER, note("Acme", "Baker", 1, "Requirements:\n- Tames dragons", location="Berlin, Germany"))
    (job,) = folder.ok("list_jobs", sort="score")["jobs"]
    assert (job["score"], job["known"]) == (None, 0)
    folder.ok("set_score_criterion", id="match", weight=0)
    assert score(folder)["score"] > 90
