"""The further boards, and watching employers, against mocks of their APIs."""

import pytest

from web import job_posting, page

TEXT = "<p>At Globex you use SQL and Kubernetes.</p>"
WORKDAY = "globex.wd5.myworkdayjobs.com/wday/cxs/globex/Careers"
SMART = "api.smartrecruiters.com/v1/companies/Globex/postings"
LEVER = "api.lever.co/v0/postings/globex?mode=json"
PERSONIO = f"""<workzag-jobs><position><id>7</id><subcompany>Globex</subcompany><office>Bonn</office>
<additionalOffices><office>Berlin</office></additionalOffices><name>Engineer</name><jobDescriptions><jobDescription>
<name>Tasks</name><value><![CDATA[{TEXT}]]></value></jobDescription></jobDescriptions></position></workzag-jobs>"""
SMART_JOB = {
    "id": "7",
    "name": "Engineer",
    "company": {"name": "Globex"},
    "location": {"city": "Berlin", "country": "de"},
}
WORKDAY_JOB = {"title": "Engineer", "externalPath": "/job/Berlin/Engineer_R7", "locationsText": "2 Locations"}
WORKDAY_INFO = {"title": "Engineer", "jobDescription": TEXT, "location": "Bonn", "additionalLocations": ["Berlin"]}
# A job's link, the address of the list, the list, and what else is served.
BOARDS = {
    "workday": (
        "globex.wd5.myworkdayjobs.com/en-US/Careers/job/Berlin/Engineer_R7/apply",
        f"{WORKDAY}/jobs 0",
        {"total": 1, "jobPostings": [WORKDAY_JOB]},
        {f"{WORKDAY}/job/Berlin/Engineer_R7": {"jobPostingInfo": WORKDAY_INFO, "hiringOrganization": {"name": "21 G"}}},
    ),
    "smartrecruiters": (
        "jobs.smartrecruiters.com/Globex/7-engineer",
        f"{SMART}?limit=100&offset=0",
        {"totalFound": 1, "content": [SMART_JOB]},
        {f"{SMART}/7": {**SMART_JOB, "jobAd": {"sections": {"jobDescription": {"text": TEXT}}}}},
    ),
    "workable": (
        "apply.workable.com/globex/j/AB7/",
        "apply.workable.com/api/v1/widget/accounts/globex?details=true",
        {"name": "Globex", "jobs": [{"title": "Engineer", "shortcode": "AB7", "city": "Berlin", "description": TEXT}]},
        {},
    ),
    "personio": ("globex.jobs.personio.de/job/7?language=en", "globex.jobs.personio.de/xml", PERSONIO, {}),
    "recruitee": (
        "globex.recruitee.com/o/engineer",
        "globex.recruitee.com/api/offers/",
        {
            "offers": [
                {
                    "title": "Engineer",
                    "slug": "engineer",
                    "company_name": "Globex",
                    "city": "Berlin",
                    "requirements": TEXT,
                }
            ]
        },
        {},
    ),
    "teamtailor": (
        "globex.teamtailor.com/jobs/7-engineer",
        "globex.teamtailor.com/jobs.json",
        {
            "items": [
                {
                    "url": "https://jobs.globex.example/jobs/7-engineer",
                    "content_html": TEXT,
                    "_jobposting": job_posting(title="Engineer"),
                }
            ]
        },
        {},
    ),
}


def serve(web, board):
    link, address, listed, others = BOARDS[board]
    for place, body in {address: listed, **others}.items():
        web.serve(place, body)
    return link


def emptied(listed, value):
    if isinstance(listed, str):
        return f"<workzag-jobs>{'<position><id/><name/></position>' * len(value({}))}</workzag-jobs>"
    return {key: value(one[0]) if isinstance(one, list) else None for key, one in listed.items()}


@pytest.mark.parametrize("board", BOARDS)
def test_a_link_and_a_scan_give_the_same_job(folder, web, board):
    link = serve(web, board)
    (found,) = folder.ok("scan_company_board", url=link)["jobs"]
    scanned = folder.ok("import_board_job", candidate_token=found["candidate_token"])
    assert folder.ok("add_job_from_link", url=link)["job"] == scanned["job"]
    folder.ok("undo")
    for job in (scanned["job"], folder.ok("add_job_from_link", url=link)["job"]):
        assert (job["position"], job["company"], "Berlin" in job["location"]) == ("Engineer", "Globex", True)
        assert "you use SQL" in job["description"]


@pytest.mark.parametrize("board", BOARDS)
def test_empty_replies_nulls_and_errors(folder, web, board):
    link, address, listed, _ = BOARDS[board]
    web.serve(address, emptied(listed, lambda item: []))
    assert folder.ok("scan_company_board", url=link)["jobs"] == []
    web.serve(address, emptied(listed, lambda item: [dict.fromkeys(item), None]))
    assert not any(job["position"] for job in folder.ok("scan_company_board", url=link)["jobs"])
    for status, advice in ((404, "Check its name"), (429, "Try again later")):
        web.serve(address, status=status)
        assert advice in folder.refused("scan_company_board", "FETCH_ERROR", url=link)


def test_a_board_in_pages_is_read_to_its_end_or_says_where_it_stopped(folder, web):
    def serve_page(start, total):
        jobs = [{**WORKDAY_JOB, "externalPath": f"/job/X/E_R{at}"} for at in range(start, min(start + 20, 45))]
        web.serve(f"{WORKDAY}/jobs {start}", {"total": total, "jobPostings": jobs})

    serve_page(0, 45)
    serve_page(20, 0)
    web.serve(f"{WORKDAY}/jobs 40", status=429)
    reply = folder.ok("scan_company_board", url=BOARDS["workday"][0], limit=100)
    assert (len(reply["jobs"]), "after 40 of 45 jobs" in reply["warnings"][0]) == (40, True)
    serve_page(40, 0)
    assert len(folder.ok("scan_company_board", url=BOARDS["workday"][0], limit=100)["jobs"]) == 45
    for start in (0, 1):
        web.serve(f"{SMART}?limit=100&offset={start}", {"totalFound": 2, "content": [{**SMART_JOB, "id": start + 1}]})
    assert len(folder.ok("scan_company_board", provider="smartrecruiters", board="Globex")["jobs"]) == 2


def test_an_employers_page_is_followed_to_the_board_in_it(folder, web):
    job = {"title": "Engineer", "content": TEXT, "pay_input_ranges": [{"min_cents": 6000000, "currency_type": "EUR"}]}
    web.serve("boards-api.greenhouse.io/v1/boards/globex/jobs/5?pay_transparency=true", job)
    script = '<script src="https://boards.greenhouse.io/embed/job_board/js?for=globex"></script>'
    added = folder.ok("add_job_from_link", url=web.serve("globex.example/jobs?gh_jid=5", page(body=script)))["job"]
    assert (added["position"], added["company"], added["salary"]["min"]) == ("Engineer", "Globex", 60000)
    frame = web.serve("globex.example/7", page(body=f'<iframe src="https://{serve(web, "personio")}"></iframe>'))
    assert folder.ok("add_job_from_link", url=frame)["job"]["location"] == "Bonn; Berlin"
    assert len(folder.ok("scan_company_board", url=frame)["jobs"]) == 1
    assert "no board" in folder.refused("watch_employer", url=web.serve("globex.example/about", page()))


def test_a_job_that_levers_api_hides_is_read_from_its_page(folder, web):
    job = folder.ok("add_job_from_link", url=web.serve(lever(1)["hostedUrl"][8:], page(job_posting())))["job"]
    assert (job["position"], job["closed"]) == ("Data Engineer", False)


def lever(number, title="Engineer", places=("Berlin",), text=TEXT):
    link = f"https://jobs.lever.co/globex/{number:08}-1234-1234-1234-123456789abc"
    categories = {"location": places[0], "allLocations": list(places)}
    return {"text": title, "hostedUrl": link, "categories": categories, "description": text}


def test_a_scan_keeps_a_second_place_a_country_and_a_region_and_counts_the_rest(folder, web):
    folder.ok("set_preferences", preferences={"places": ["Berlin"], "roles": ["Engineer"]})
    places = [("Paris", "Berlin"), ("Germany",), ("Europe",), ("Munich, Germany",), ("France",)]
    web.serve(LEVER, [*(lever(at, places=one) for at, one in enumerate(places)), lever(9, "Cook")])
    reply = folder.ok("scan_company_board", provider="lever", board="globex")
    assert [job["location"] for job in reply["jobs"]] == ["Paris; Berlin", "Germany", "Europe"]
    assert reply["left_out"] == {"place": 2, "role": 1}


def test_watching_shows_what_is_new_by_fit_and_what_has_gone_though_a_board_fails(folder, web):
    misfit = lever(1, "Surgeon", text="<h3>Requirements</h3><ul><li>Haskell</li><li>Fortran</li><li>COBOL</li></ul>")
    fit = lever(2, text="<h3>Requirements</h3><ul><li>SQL</li><li>Kubernetes</li><li>Redis</li></ul>")
    web.serve(LEVER, [misfit, fit])
    folder.ok("watch_employer", url=fit["hostedUrl"], name="Globex Inc.")
    assert len(folder.ok("watch_employer", url="jobs.lever.co/globex")["employers"]) == 1
    folder.ok("watch_employer", url="initech.recruitee.com")
    first = folder.ok("scan_watchlist", limit=1)
    assert ([job["position"] for job in first["jobs"]], first["left_out"]) == (["Engineer"], {"limit": 1})
    assert ["initech" in warning and "404" in warning for warning in first["warnings"]] == [True]
    added = folder.ok("import_board_job", candidate_token=first["jobs"][0]["candidate_token"])["job"]
    assert added["company"] == "Globex Inc."
    assert [job["position"] for job in folder.ok("scan_watchlist")["jobs"]] == ["Surgeon"]
    third = folder.ok("scan_watchlist")
    assert (third["jobs"], third["left_out"], third["vanished"]) == ([], {"seen": 1, "tracked": 1}, [])
    web.serve(LEVER, status=429)
    assert folder.ok("scan_watchlist")["vanished"] == []
    web.serve(LEVER, [misfit])
    last = folder.ok("scan_watchlist")
    assert (last["jobs"], [job["tracker_path"] for job in last["vanished"]]) == ([], [added["tracker_path"]])


def test_the_list_can_be_typed_by_hand_and_changed_in_the_shell(folder):
    folder.write(
        "data/watchlist.yaml", "# Mine\n- jobs.lever.co/globex\n- {url: initech.recruitee.com, name: Initech}\n"
    )
    assert folder.run("tailor", "watch", "initech", "--stop").stdout.startswith("jobs.lever.co/globex\n`tailor scan`")
    assert folder.read("data/watchlist.yaml").startswith("# Mine\nversion: 1\n")
    folder.write("data/watchlist.yaml", "employers: 3")
    assert "needs `employers:`" in folder.refused("scan_watchlist")
