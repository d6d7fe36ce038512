import { expect, test } from "vitest";
import { amountIn, dayIn, numberIn } from "./typed";

test.each([
  ["150k", 150_000],
  ["150 K", 150_000],
  ["$150,000", 150_000],
  ["150.000 EUR", 150_000],
  ["CHF 95'000", 95_000],
  ["1,5m", 1_500_000],
  ["1.125m", 1_125_000],
  ["1,500k", 1_500_000],
  ["12,00,000", 1_200_000],
  ["1.234,56 €", 1234.56],
  ["42.50", 42.5],
  ["0.125", 0.125],
  ["64.1k", 64_100],
  ["-3", -3],
  ["", null],
  ["lots", null],
  ["60-70k", null],
  ["1.2.3", null],
  ["150kk", null],
])("the amount in “%s” is %s", (text, amount) => expect(amountIn(text)).toBe(amount));

test("a plain number may have three decimals", () => {
  expect(["1.234", "1,234", "2k", " "].map(numberIn)).toEqual([1.234, 1234, 2000, null]);
});

test.each([
  ["2027-01-05", "2027-01-05"],
  ["0027-01-05", "2027-01-05"],
  ["2027-01-05T10:00", "2027-01-05"],
  ["2027/1/5", "2027-01-05"],
  ["5.1.27", "2027-01-05"],
  ["01/01/2027", "2027-01-01"],
  ["31/01/2027", "2027-01-31"],
  ["01/31/27", "2027-01-31"],
  ["5 Jan 2027", "2027-01-05"],
  ["January 5th, 2027", "2027-01-05"],
  ["01/05/27", null],
  ["0202-01-05", null],
  ["2027-02-30", null],
  ["March 2027", null],
  ["soon", null],
])("the day in “%s” is %s", (text, day) => expect(dayIn(text)).toBe(day));

test("a day that could be two is read in the order that is given", () => {
  expect([dayIn("01/05/27", "month first"), dayIn("01/05/27", "day first")]).toEqual(["2027-01-05", "2027-05-01"]);
});
