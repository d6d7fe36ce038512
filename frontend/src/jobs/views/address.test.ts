import { expect, test } from "vitest";
import { asAddress, changesIn } from "./address";
import { changesBetween, withChanges, type View } from "./changes";

const SAVED: View = {
  name: "Mine",
  layout: "table",
  search: "data",
  filters: [{ field: "score", test: "at_least", value: "50", currency: null }],
  groups: [],
  sort: "score",
  descending: true,
  hidden: ["closes", "url"],
  widths: { company: 99 },
};

function addressOf(view: View): URLSearchParams {
  const values = Object.entries(asAddress(changesBetween(SAVED, view)));
  return new URLSearchParams(
    new URLSearchParams(values.filter((pair): pair is [string, string] => !!pair[1])).toString(),
  );
}

test.each<Partial<View>>([
  { filters: [] },
  { search: "" },
  { search: "-   { filters: [] }, data " },
  { filters: [{ field: "company", test: "contains", value: "a:b, 100%2C & “c”?#", currency: null }] },
  { filters: [...SAVED.filters, { field: "salary", test: "at_least", value: "", currency: "USD" }] },
  { sort: null, descending: false },
  { sort: "score", descending: false },
  { sort: "salary", hidden: ["url", "location"], widths: { company: 99, url: 300 } },
])("%j comes back from the address", (changed) => {
  const view = { ...SAVED, ...changed };
  expect(withChanges(SAVED, changesIn(addressOf(view)))).toEqual(view);
});

test("the address holds only what differs from the saved view", () => {
  expect(addressOf(SAVED).size).toBe(0);
  expect(addressOf({ ...SAVED, sort: "salary", hidden: ["url"] }).toString()).toBe("sort=-salary&show=closes");
});

test("what cannot be read in an address is left out", () => {
  const address = new URLSearchParams("filter=score:like:5,:is,closes:after:%25E0:dollars&widths=url:5,company:x");
  expect(changesIn(address)).toEqual({
    filters: [{ field: "closes", test: "after", value: "%E0", currency: null }],
    widths: {},
  });
});
