"""Someone with the dashboard open."""

from playwright.sync_api import expect

from support import TRACKER

JOB, EDITOR = f"job?path={TRACKER}", f"editor?path={TRACKER}"
SOURCES, PREFERENCES = "career?part=sources", "career?part=preferences"


class Visitor:
    def __init__(self, context, link):
        self.context, self.link, self.faults, self.page = context, link, [], None
        origin = link.partition("/w/")[0]
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        context.on("request", lambda one: one.url.startswith((origin, "data:", "blob:")) or self.faults.append(one.url))

    def open(self, page):
        if not self.page or self.page.is_closed():
            self.page = self.context.new_page()
        self.page.goto(f"{self.link}#/{page}")
        return self

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, *names, within=None):
        for name in names:
            self.button(name, within).click()

    def field(self, label, within=None):
        return (within or self.page).get_by_role("textbox", name=label, exact=True)

    def choose(self, label, value, within=None):
        (within or self.page).get_by_role("combobox", name=label, exact=True).select_option(value)

    def sees(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()

    def is_saved(self):
        expect(self.page.locator("[data-saving]")).to_have_attribute("data-saving", "Saved")

    def is_at(self, step):
        expect(self.page.get_by_role("heading", name=f"Next step: {step}")).to_be_visible()

    def by_keys(self, name):
        """Tabs to a control and presses it. Returns how many keys that took."""
        target = self.page.get_by_role("button", name=name, exact=True).last
        expect(target).to_be_enabled()
        for count in range(1, 40):
            if target.evaluate("one => one === document.activeElement"):
                self.page.keyboard.press("Enter")
                return count
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    def row(self, title):
        return self.page.get_by_role("row").filter(has=self.page.get_by_role("link", name=title, exact=True))

    def cell(self, title, column):
        return self.row(title).locator(f"[data-column={column}]")

    def lists(self, *titles):
        expect(self.page.get_by_role("table").get_by_role("link")).to_have_text(list(titles))

    def set_in_place(self, holder, text):
        holder.get_by_role("button").last.click()
        holder.locator("input").fill(text)
        self.page.keyboard.press("Enter")

    def lane(self, status):
        return self.page.get_by_role("region", name=status, exact=True)

    def line(self, node_id):
        return self.page.locator(f"[data-node='{node_id}'] > .node-line")

    def text(self, node_id):
        return self.line(node_id).locator("textarea")

    def menu(self, node_id, item):
        self.line(node_id).get_by_role("button", name="More for").click()
        self.press(item)

    def type(self, area, words, after):
        area.evaluate(
            "(area, after) => { area.focus(); area.selectionStart = area.selectionEnd = "
            "area.value.indexOf(after) + after.length }",
            after,
        )
        self.page.keyboard.type(words)

    def download(self, *names, within=None):
        with self.page.expect_download() as download:
            self.press(*names, within=within)
        return download.value.suggested_filename, download.value.path()

    def drop(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator("input[type=file]").set_input_files(file)
