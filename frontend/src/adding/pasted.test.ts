import { expect, test } from "vitest";
import { readPasted } from "./pasted";

test("links are taken one to a line or side by side, and get a missing https://", () => {
  expect(readPasted(" https://a.example/1 \r\n\nhttp://b.example/2 www.c.example/jobs/3\n")).toEqual({
    links: ["https://a.example/1", "http://b.example/2", "https://www.c.example/jobs/3"],
  });
});

test("a posting keeps its lines, and the links within it", () => {
  const text = "Analyst at Initech\n\n- SQL\n  - Postgres\nhttps://initech.example/privacy";
  expect(readPasted(text)).toEqual({ text, url: null });
});

test("a link on the first line is the posting's own", () => {
  expect(readPasted("https://a.example/1\r\n\r\nAnalyst at Initech\n- SQL")).toEqual({
    text: "Analyst at Initech\n- SQL",
    url: "https://a.example/1",
  });
});

test.each(["Node.js/React\nWe need a developer.", "数据分析师\n负责报表。"])("%j is a posting", (text) => {
  expect(readPasted(text)).toEqual({ text, url: null });
});

test.each(["", " \n", "not-a-url", "javascript:alert(1)", "mailto:a@b", "https://", "https://a b"])(
  "%j is refused",
  (text) => expect(() => readPasted(text)).toThrow("begins with https://"),
);

test("the one bad link among several is named", () => {
  expect(() => readPasted("https://a.example/1\nhtps://b.example/2")).toThrow("“htps://b.example/2” is no web address");
});
