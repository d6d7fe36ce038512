import type { Job } from "../model";
import { currenciesOf, yearlyPay, type Period } from "../pay";
import type { Terms } from "./filtering";

// For the tests of filtering, sorting and exporting.

function job(position: string, fields: Partial<Job>): Job {
  return {
    position,
    tracker_path: position,
    status: "New",
    pay: null,
    yearly_pay: null,
    custom: {},
    values: {},
    ...fields,
  } as Job;
}

function paid(max: number, currency: string | null, period: Period = "year") {
  const pay = { min: max, max, currency, period };
  return { pay, yearly_pay: yearlyPay(pay), salary: `${max} ${currency ?? ""}` };
}

export const JOBS = [
  job("Tokyo", { ...paid(9_000_000, "JPY"), closes: "2027-01-01", custom: { bonus: "¥500,000", call: "soon" } }),
  job("Austin", { ...paid(90_000, "USD"), closes: "2026-12-31", custom: { bonus: "9000", call: "2027-02-01" } }),
  job("Boston", { ...paid(160_000, "USD"), closes: "2027-01-02", custom: { bonus: "20k", call: "5 Jan 2027" } }),
  job("Hourly", { ...paid(100, "USD", "hour"), next_action_date: "2027-01-05", status: "Applied" }),
  job("Bare", { ...paid(150_000, null), next_action_date: "2027-01-05", status: "Rejected", terminal: true }),
  job("Grade", { salary: "GS-13", custom: { pay: "own" } }),
];

export const TERMS: Terms = {
  columns: [
    { id: "position", type: "text", currency: null },
    { id: "salary", type: "pay", currency: null },
    { id: "closes", type: "date", currency: null },
    { id: "next_action_date", type: "date", currency: null },
    { id: "bonus", type: "amount", currency: "USD", isOwn: true },
    { id: "call", type: "date", currency: null, isOwn: true },
    { id: "pay", type: "text", currency: null, isOwn: true },
  ],
  statuses: ["New", "Applied", "Rejected"],
  currencies: currenciesOf(JOBS),
};

export const titlesOf = (jobs: Job[]) => jobs.map((one) => one.position).join(" ");
