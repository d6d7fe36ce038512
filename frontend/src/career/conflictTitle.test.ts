import { expect, test } from "vitest";
import type { Facts } from "../api/operations";
import { conflictTitle } from "./conflictTitle";

const facts = {
  experience: [{ id: "nexus_ai-2021", title: "CTO", organization: "[Nexus AI](https://example.com)" }],
  education: [{ id: "eth_zurich-2014", degree: "MSc", institution: "ETH Zürich" }],
  projects: [{ id: "flashinfer", name: "FlashInfer" }],
} as Facts;

test.each([
  ["experience.nexus_ai-2021.start", "Experience › CTO, Nexus AI › Start"],
  ["education.eth_zurich-2014.end", "Education › MSc, ETH Zürich › End"],
  ["projects.flashinfer.end", "Projects › FlashInfer › End"],
  ["experience.gone-2020.end", "Experience › End"],
  ["phone", "Phone"],
])("%s is titled %s", (field, title) => expect(conflictTitle(field, facts)).toBe(title));
