import { expect, test } from "vitest";
import { idFor } from "./words";

test("an id is made of plain letters, and differs from those that are taken", () => {
  expect(idFor("Équipe & size", [])).toBe("equipe_size");
  expect(idFor("株式", ["own", "own_2"])).toBe("own_3");
});
