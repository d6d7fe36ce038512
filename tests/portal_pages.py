"""One job as LinkedIn, Indeed, Workday and SEEK show it: among menus, messages and other jobs."""

DUTIES = ["Tailspin Freight moves parcels across the South.", "You will plan routes with SQL and talk to drivers."]
BODY = "".join(f"<p>{line}</p>" for line in DUTIES)
OTHERS = """<nav>Home My Network Jobs</nav><ul><li class="job-card"><h3>Java Architect</h3>Globex, $250,000/yr</li></ul>
<div>Messaging: Hi Ada, about your divorce</div>"""


def page(title, body):
    head = f"<head><meta charset=utf-8><title>{title}</title></head>"
    return f"<!doctype html><html>{head}<body>{OTHERS}{body}{OTHERS}</body></html>"


CARD = "job-details-jobs-unified-top-card__"
PAGES = {
    "linkedin": page(
        "(3) Route Planner | Tailspin Freight | LinkedIn",
        f"""<div class="{CARD}company-name"><a>Tailspin Freight</a></div>
<div class="t-24 {CARD}job-title"><h1>Route Planner</h1></div>
<div class="{CARD}tertiary-description-container"><span>Memphis, TN</span> · <span>2 days ago</span></div>
<div id="job-details">{BODY}</div>""",
    ),
    "linkedin guest": page(
        "Tailspin Freight hiring Route Planner in Memphis, TN | LinkedIn",
        f"""<h1 class="topcard__title">Route Planner</h1><a class="topcard__org-name-link">Tailspin Freight</a>
<span class="topcard__flavor--bullet">Memphis, TN</span><div class="show-more-less-html__markup">{BODY}</div>""",
    ),
    "indeed": page(
        "Jobs in Memphis | Indeed",
        f"""<h2 data-testid="jobsearch-JobInfoHeader-title">Route Planner<span> - job post</span></h2>
<div data-testid="inlineHeader-companyName"><style>a {{ color: red }}</style>Tailspin Freight</div>
<div data-testid="inlineHeader-companyLocation">Memphis, TN</div><div id="jobDescriptionText">{BODY}</div>""",
    ),
    "workday": page(
        "Route Planner",
        f"""<h2 data-automation-id="jobPostingHeader">Route Planner</h2>
<div data-automation-id="locations"><dt>locations</dt><dd>Memphis, TN</dd></div>
<div data-automation-id="jobPostingDescription">{BODY}</div>""",
    ),
    "seek": page(
        "Route Planner Job in Memphis - SEEK",
        f"""<h1 data-automation="job-detail-title">Route Planner</h1>
<span data-automation="advertiser-name">Tailspin Freight</span>
<span data-automation="job-detail-location">Memphis, TN</span><div data-automation="jobAdDetails">{BODY}</div>""",
    ),
}
ABOVE, BELOW = ["Home", "My Network", "Java Architect", "Globex", "$250,000/yr"], ["Java Architect", "$250,000/yr"]
LINKEDIN = ["Tailspin Freight logo", "Tailspin Freight", "Share", "Show more options", "Route Planner"]
LINKEDIN += ["Memphis, TN · 2 days ago · 40 applicants", "Easy Apply", "Save Route Planner at Tailspin Freight"]
INDEED = ["Route Planner - job post", "Tailspin Freight", "3.9 out of 5 stars", "Memphis, TN", "Full job description"]
WORKDAY = ["Route Planner page is loaded", "Route Planner", "locations", "Memphis, TN", "job requisition id", "R12"]
COPIED = {
    "linkedin copied": "\n".join([*ABOVE, *LINKEDIN, "About the job", *DUTIES, "Set alert for similar jobs", *BELOW]),
    "indeed copied": "\n".join([*ABOVE, *INDEED, *DUTIES, "Report job", *BELOW]),
    "workday copied": "\n".join([*WORKDAY, *DUTIES, "Similar Jobs (2)", *BELOW]),
}
